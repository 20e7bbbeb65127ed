"""Open a saved notebook with a picture in place of each widget that its kernel no longer has."""

import uuid
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat import NotebookNode
from nbformat.v4 import new_output

from lib.language import N_, catalogue
from retrieval_course.copies import language_of

# As in lib.widgets, which would bring matplotlib and pandas into the server.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CARRY_ON = N_(
    "Python has restarted, so the controls here are off. "
    "To carry on, choose Run ▸ Run All Cells. Your answers stay as you typed them."
)
KERNEL_SECONDS = 3


class StillPictures(AsyncLargeFileManager):
    """Jupyter's own file handling. Only what is sent to the browser differs, never the file."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        """Read a file. Left as it is, a dead widget would show "model not found"."""
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            cells = [cell for cell in model["content"].cells if _widgets(cell)]
            if cells and (alive := await self._live_widgets(model["path"])) is not None:
                advice = catalogue(language_of(model["content"])).gettext(CARRY_ON)
                for cell in cells:
                    drop_dead_widgets(cell, alive, advice)
        return model

    async def _live_widgets(self, path: str) -> set[str] | None:
        """Ask the notebook's kernel for its widgets' ids. None means that it is too busy to say."""
        server: Any = self.parent
        sessions = await server.session_manager.list_sessions()
        kernels = [session["kernel"]["id"] for session in sessions if session["path"] == path]
        if not kernels:
            return set()
        client = server.kernel_manager.get_kernel(kernels[0]).client()
        client.session.session = str(uuid.uuid4())  # A kernel tells its callers apart by this.
        try:
            reply = await client.comm_info(reply=True, timeout=KERNEL_SECONDS)
        except TimeoutError:
            return None
        finally:
            client.shell_channel.stop()
        return set(reply["content"]["comms"])


def _widgets(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.get("outputs", []) if WIDGET_VIEW in output.get("data", {})]


def drop_dead_widgets(cell: NotebookNode, alive: set[str], advice: str) -> None:
    """Leave the picture that was saved with each dead widget, under a line on how to carry on."""
    dead = [out for out in _widgets(cell) if out.data[WIDGET_VIEW].get("model_id") not in alive]
    for output in dead:
        del output.data[WIDGET_VIEW]
    if dead:
        note = {"text/markdown": f"> {advice}", "text/plain": advice}
        cell.outputs.insert(0, new_output("display_data", note))
