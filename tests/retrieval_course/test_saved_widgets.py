"""What a server with no kernel sends of a saved widget. tests/test_browser.py has the rest."""

import asyncio
from types import SimpleNamespace
from unittest import mock

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from retrieval_course import saved_widgets
from retrieval_course.copies import STAMP


def test_the_advice_is_in_the_language_of_the_copy(tmp_path, monkeypatch):
    widget = new_output("display_data", {saved_widgets.WIDGET_VIEW: {"model_id": "gone"}})
    cells, metadata = [new_code_cell(outputs=[widget])], {STAMP: {"language": "vi"}}
    nbformat.write(new_notebook(cells=cells, metadata=metadata), tmp_path / "04.ipynb")
    monkeypatch.setattr(
        saved_widgets, "catalogue", lambda code: SimpleNamespace(gettext=lambda _: f"In {code}")
    )
    files = saved_widgets.StillPictures(root_dir=str(tmp_path))
    files.notary.db_file, files.notary.secret = ":memory:", b"test"
    monkeypatch.setattr(files, "_live_widgets", mock.AsyncMock(return_value=set()))
    advice, dead = asyncio.run(files.get("04.ipynb"))["content"].cells[0].outputs
    assert advice.data["text/plain"] == "In vi" and dead.data == {}
