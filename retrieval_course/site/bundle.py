"""Pack the checker, the answers and the quizzes for the browser, unchanged."""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import lib
from lib import language, locations
from retrieval_course.archives import zipped

ROOT = Path(lib.__file__).parents[1]
PACKED = (
    "lib/__init__.py",
    "lib/_released.py",
    "lib/ann/*.py",
    "lib/datasets.py",
    "lib/language.py",
    "lib/locations.py",
    "lib/metrics/*.py",
    "lib/statistics.py",
    "retrieval_course/__init__.py",
    "retrieval_course/answers/*.py",
    "retrieval_course/exercises/*.py",
    "retrieval_course/faults/__init__.py",
    "retrieval_course/faults/cases.py",
    "retrieval_course/faults/signs.py",
    "retrieval_course/quizzes/*.py",
    "retrieval_course/site/__init__.py",
    "retrieval_course/site/browser/*.py",
)
# What lesson 18's cases are made from. Only a page that needs it fetches it.
DATA = ("documents.npy", "documents.tsv.gz", "qrels.txt", "queries.npy", "queries.tsv")
# The trial sees the standard library, numpy and the bundle: all that a browser will.
_TRIAL = """
import json, os, sys, numpy
standard = (p for p in sys.path if p.startswith(os.path.dirname(os.__file__)) or p.endswith("DLLs"))
sys.path = [sys.argv[1], *(p for p in standard if not p.endswith("-packages"))]
from retrieval_course.site.browser.trial import trial
json.dump(trial(*json.load(sys.stdin)), sys.stdout)
"""


def code() -> bytes:
    """A zip file whose bytes depend on nothing but the sources and the language in use."""
    paths = sorted(path for pattern in PACKED for path in ROOT.glob(pattern))
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    files["retrieval_course/answers/__init__.py"] = b""  # It would import every lesson's answers.
    return zipped(files | {"lib/bundled/": b""} | catalogue())


def catalogue() -> dict[str, bytes]:
    """The code's messages in the language in use. The lessons' hold the solutions, so stay out."""
    if language.current() == language.ENGLISH:
        return {}
    name = f"{language.current()}/code.mo"
    return {f"lib/bundled/locale/{name}": (locations.LOCALE / name).read_bytes()}


def data() -> bytes:
    """A zip file to unpack beside the code."""
    folder = locations.DATA / "help"
    return zipped({f"lib/bundled/data/help/{name}": (folder / name).read_bytes() for name in DATA})


def try_out(archives: list[bytes], exercises: list[Any], lessons: list[Any]) -> Any:
    """Run `browser.trial.trial` on some archives, as a browser would have them."""
    with tempfile.TemporaryDirectory() as scratch:
        for content in archives:
            zipfile.ZipFile(io.BytesIO(content)).extractall(scratch)
        done = subprocess.run(
            [sys.executable, "-c", _TRIAL, scratch],
            input=json.dumps([exercises, lessons]).encode(),
            cwd=scratch,
            capture_output=True,
        )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        raise ValueError(f"The checker does not run with numpy alone:\n{cause}")
    return json.loads(done.stdout)
