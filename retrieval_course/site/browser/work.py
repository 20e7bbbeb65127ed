"""Write a learner's answers into the lessons' notebooks, and read them back from there."""

import ast
import base64
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lib.language import _
from retrieval_course.exercises.feedback import Verdict
from retrieval_course.site.browser import marking, typed, words
from retrieval_course.site.browser.marking import Spec

KEY = "retrieval_course_work"  # in the metadata of a notebook and of its answered cells
VERSION = 1
MAX_NOTEBOOK_BYTES = 30_000_000
_CHECK = re.compile(r"""^check\(\s*["']([\w-]+)["']""", re.MULTILINE)
_FEEDBACK = ("verdict", "opening", "message", "details", "note", "printed", "language")

# What a browser stores for an exercise, as `scripts/exercises.js` describes.
Item = dict[str, Any]


class _Refused(Exception):
    """Why nothing can be loaded, in words for the learner."""


def pack(lessons: list[dict[str, Any]]) -> str:
    """A zip file of the lessons' notebooks with their answers in place, in base64."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for lesson in lessons:
            notebook = json.loads(lesson["notebook"])
            notebook["metadata"][KEY] = {"version": VERSION, "choices": lesson["choices"]}
            cells = dict(_exercise_cells(notebook))
            for answer in lesson["answers"]:
                spec, item = answer["spec"], answer["item"]
                cell, source = cells[spec["name"]], cell_source(spec, item["typed"])
                cell["source"] = source.splitlines(keepends=True)
                cell["metadata"][KEY] = {"source": source, "item": _tidy(item)}
            archive.writestr(lesson["file"], json.dumps(notebook, indent=1))
    return base64.b64encode(content.getvalue()).decode()


def cell_source(spec: Spec, texts: list[str]) -> str:
    """An exercise's cell, which checks the very values that the page would."""
    call = f'check("{spec["name"]}", {", ".join(spec["arguments"])})'
    if not spec["fields"]:
        return f"{typed.as_code(texts[0]).rstrip()}\n\n{call}"
    answers, lines = marking.read_fields(spec, texts), [spec["given"]]
    for field, text in zip(spec["fields"], texts, strict=True):
        value = answers[field["place"]]
        literal = f"...  # {text!r}" if value is None else "..." if value is ... else repr(value)
        lines.append(f"{field['name']} = {literal}")
    return "\n".join([*lines, "", call]).lstrip()


def unpack(exercises: list[dict[str, Any]], files: list[tuple[str, str]]) -> dict[str, Any]:
    """The answers and choices in some zip files or notebooks, or the `problem` with one of them."""
    known = {exercise["spec"]["name"]: exercise for exercise in exercises}
    work: dict[str, Any] = {"answers": {}, "choices": {}, "strays": 0}
    for file, content in files:
        try:
            for notebook in _notebooks(base64.b64decode(content)):
                _add(work, notebook, known, file)
        except _Refused as refusal:
            return {"problem": str(refusal)}
        except Exception:  # zipfile and json raise a different error for each kind of damage.
            return {"problem": _(words.NOT_WORK).format(file=file)}
    return work


def _notebooks(content: bytes) -> list[Any]:
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return [json.loads(content)]  # Safari unpacks a download by itself.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # Hidden files are Jupyter's checkpoints, or what macOS adds.
        names = [n for n in archive.namelist() if n.endswith(".ipynb") and "/." not in f"/{n}"]
        if not names:
            raise ValueError("it holds no notebook")
        return [json.loads(archive.open(name).read(MAX_NOTEBOOK_BYTES)) for name in names]


def _add(work: dict[str, Any], notebook: Any, known: dict[str, Any], file: str) -> None:
    record = notebook["metadata"].get(KEY, {"version": VERSION, "choices": {}})
    if record["version"] != VERSION:
        raise _Refused(_(words.NEWER_WORK).format(file=file))
    work["choices"] |= {poll: int(place) for poll, place in record["choices"].items()}
    for name, cell in _exercise_cells(notebook):
        source, written = "".join(cell["source"]), cell["metadata"].get(KEY, {})
        if name not in known:
            work["strays"] += bool(written)
            continue
        spec, untouched = known[name]["spec"], known[name]["untouched"]
        if source == written.get("source") and len(written["item"]["typed"]) == len(untouched):
            item = _tidy(written["item"])
        else:  # The cell was edited in JupyterLab.
            item = {"typed": _as_typed(spec, source)}
        if item["typed"] is None:
            work["strays"] += 1
        elif item["typed"] != untouched:
            first = work["answers"].setdefault(name, item)
            if first["typed"] != item["typed"]:
                raise _Refused(_(words.TWO_ANSWERS).format(exercise=known[name]["number"]))


def _exercise_cells(notebook: Any) -> Iterator[tuple[str, Any]]:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (names := _CHECK.findall("".join(cell["source"]))):
            yield names[-1], cell


def _tidy(item: Item) -> Item:
    """Only what a page can show as text, whatever else a file may hold."""
    tidy: Item = {"typed": list(map(str, item["typed"]))}
    if item.get("at"):
        tidy["at"] = int(item["at"])
    if (feedback := item.get("feedback")) and feedback["verdict"] in Verdict.__members__:
        tidy["feedback"] = {key: str(feedback.get(key, "")) for key in _FEEDBACK}
    return tidy


def _as_typed(spec: Spec, source: str) -> list[str] | None:
    """What the page's boxes should hold for a cell, or None if its fields cannot be made out."""
    code = source[: [*_CHECK.finditer(source)][-1].start()].rstrip()
    if not spec["fields"]:
        return [code]
    values: dict[str, ast.expr] = {}
    with suppress(SyntaxError):
        for line in ast.parse(code).body:
            match line:
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(items)):
                    values |= dict(zip(map(ast.unparse, targets), items, strict=False))
                case ast.Assign([target], value):
                    values[ast.unparse(target)] = value
    if any(field["name"] not in values for field in spec["fields"]):
        return None
    return [_as_text(spec, field, values[field["name"]]) for field in spec["fields"]]


def _as_text(spec: Spec, field: dict[str, Any], value: ast.expr) -> str:
    word = value.value if isinstance(value, ast.Constant) else None
    if field["kind"] == "choice":
        return marking.find(spec).parts()[field["place"]].key_of(word) or ""
    if isinstance(word, str):
        return word
    constants = {node.value for node in ast.walk(value) if isinstance(node, ast.Constant)}
    return "" if constants == {...} else ast.unparse(value)
