"""Pack the course as a wheel, so that someone who has only the site can run its notebooks.

It holds what a learner needs: the code, the data, and the lessons as this site gives them out.
"""

import base64
import hashlib
import io
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import distribution
from zipfile import ZIP_STORED

import nbformat
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from lib import language, locations
from retrieval_course.archives import zipped
from retrieval_course.reading import glossary
from retrieval_course.site.bundle import ROOT, catalogue
from retrieval_course.translation import translated

# Named by kind, so that a class file or marks that someone keeps beside the code stay private.
CODE = ["lib/**/*.py", "retrieval_course/**/*.py", "retrieval_eval/**/*.py"]
CODE += ["retrieval_eval/reports/templates/*"]
_NO_DATE = datetime(1980, 1, 1, tzinfo=UTC)  # The same course gives the same bytes.
WHEEL = (
    "Wheel-Version: 1.0\nGenerator: retrieval-course\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
)


def wheel(notebooks: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The file's name and its content."""
    installed = distribution("retrieval-course")
    name = f"retrieval_course-{installed.version}"
    paths = sorted(path for pattern in CODE for path in ROOT.glob(pattern))
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    files |= {f"lib/bundled/data/{n}": (locations.DATA / n).read_bytes() for n in _data()}
    files |= {f"lib/bundled/notebooks/{n}": content for n, content in notebooks.items()}
    files["lib/bundled/notebooks/glossary.md"] = glossary.SOURCE.read_bytes()
    files |= catalogue() | _lessons_catalogue(notebooks)
    for part in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{name}.dist-info/{part}"] = (installed.read_text(part) or "").encode()
    files[f"{name}.dist-info/WHEEL"] = WHEEL.encode()
    record = f"{name}.dist-info/RECORD"
    lines = [f"{path},sha256={_digest(content)},{len(content)}" for path, content in files.items()]
    files[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    # The data is compressed already.
    return f"{name}-py3-none-any.whl", zipped(files, ZIP_STORED)


def _lessons_catalogue(notebooks: Mapping[str, bytes]) -> dict[str, bytes]:
    """The translation of these English notebooks and of nothing else, such as a solution."""
    if (code := language.current()) == language.ENGLISH:
        return {}
    kept, file = Catalog(creation_date=_NO_DATE, revision_date=_NO_DATE, fuzzy=False), io.BytesIO()

    def keep(message: str) -> str:
        kept.add(message, language.catalogue(code, "lessons").gettext(message))
        return message

    for content in notebooks.values():
        translated(nbformat.reads(content.decode(), as_version=4), keep)
    write_mo(file, kept)
    return {f"lib/bundled/locale/{code}/lessons.mo": file.getvalue()}


def _data() -> list[str]:
    listed = (locations.DATA / "SHA256SUMS").read_text("utf-8").splitlines()
    return sorted({"README.md", "SHA256SUMS", *(line.split(maxsplit=1)[1] for line in listed)})


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
