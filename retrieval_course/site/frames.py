"""Have a lesson's controls and narrow figures drawn, and keep them while they are current."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from lib import language, locations
from retrieval_course.archives import unzipped
from retrieval_course.lessons import PARTS, bundles, has_tag, part_of
from retrieval_course.site.bundle import ROOT, catalogue
from retrieval_course.site.downloads import cache_folder

STATES = 250  # for a control, unless it is a draft
DRAFT_STATES = 1  # which leaves each input its first setting and the farther end
PACKAGES = ("lib", "retrieval_eval", "retrieval_course")
# No lesson calls these folders, so an edit to them leaves the pictures current.
UNCALLED = ("commands", "grading", "handouts", "quizzes", "site")
INDEX = "controls.json"
TASKS = {"drawing": "Drawing the pictures", "wording": "Translating the labels"}
# For a cell: its controls' records, its narrow figures by their alt text, and what it printed.
# In another language, "translations" gives the text of each stored output by its English.
Drawn = dict[str, Any]


def draw(
    name: str, lesson: list[NotebookNode], *, draft: bool
) -> tuple[dict[int, Drawn], dict[str, bytes]]:
    """What each code cell drew, by its place in the lesson, and the pictures.

    Beyond the core, a draft stops at the last control.
    """
    is_quick = draft and part_of(int(name[:2])) is not PARTS[0]
    wanted = (has_tag(c, "explore") or (_has_figure(c) and not is_quick) for c in lesson)
    return _cached("drawing", name, lesson, list(wanted), draft)


def reworded(
    name: str, lesson: list[NotebookNode], drawn: dict[int, Drawn], *, draft: bool
) -> dict[int, Drawn]:
    """What each cell drew, with the same pictures, and its words in the language in use."""
    wanted = [bool(bundles(cell)) and not has_tag(cell, "progress") for cell in lesson]
    said, _ = _cached("wording", name, lesson, wanted, draft)
    return {place: _in_words(lesson[place], drawn.get(place, {}), said[place]) for place in said}


def _in_words(cell: NotebookNode, drawn: Drawn, said: dict[str, Any]) -> Drawn:
    stored = bundles(cell)
    alts = [bundle["text/plain"] for bundle in stored if "image/png" in bundle]
    printed = [output.text for output in cell.outputs if output.output_type == "stream"]
    feedback = [stored[0]["text/plain"]] if stored and has_tag(cell, "exercise") else []
    kinds = [(alts, said["alts"]), (printed, [said["printed"]]), (feedback, said["feedback"])]
    # Outputs are paired by their order. Where the counts differ, they stay in English.
    translations = {
        english: text
        for old, new in kinds
        if len(old) == len(new)
        for english, text in zip(old, new, strict=True)
    }
    controls = []
    for record, words in zip(drawn.get("controls", []), said["controls"], strict=True):
        states = [old | new for old, new in zip(record["states"], words["states"], strict=True)]
        controls.append(record | words | {"states": states})
        translations[record["states"][0]["alt"]] = states[0]["alt"]
    narrow = {translations.get(alt, alt): path for alt, path in drawn.get("narrow", {}).items()}
    return drawn | {"controls": controls, "narrow": narrow, "translations": translations}


def _cached(
    module: str, name: str, lesson: list[NotebookNode], wanted: list[bool], draft: bool
) -> tuple[dict[int, Any], dict[str, bytes]]:
    """What a module gives for each code cell up to the last that is `wanted`, and its files."""
    last = max((place for place, is_wanted in enumerate(wanted) if is_wanted), default=-1)
    places = [place for place in range(last + 1) if lesson[place].cell_type == "code"]
    cells = [{"source": lesson[p].source, "explore": has_tag(lesson[p], "explore")} for p in places]
    job = json.dumps({"cells": cells, "limit": DRAFT_STATES if draft else STATES})
    folder = cache_folder() / ("draft-frames" if draft else "frames") / name
    kept = folder / language.current() / f"{_fingerprint(job)}.zip"
    if not zipfile.is_zipfile(kept):
        print(f"{TASKS[module]} of {name}...\n", end="")  # In one piece, among threads.
        _run(module, job, kept)
    files = unzipped(kept.read_bytes())
    return dict(zip(places, json.loads(files.pop(INDEX)), strict=False)), files


def _has_figure(cell: NotebookNode) -> bool:
    return any("image/png" in bundle for bundle in bundles(cell))


def _fingerprint(job: str) -> str:
    """A digest of everything that decides what the frames show."""
    here = Path(__file__).parent
    ours = [here / f"{name}.py" for name in ("drawing", "pictures", "states", "subsets", "wording")]
    sources = sorted(path for name in PACKAGES for path in ROOT.glob(f"{name}/**/*.py"))
    called = [path for path in sources if path.relative_to(ROOT).parts[1] not in UNCALLED]
    digest = hashlib.sha256(b"".join([job.encode(), *catalogue().values()]))
    for path in [*called, *ours, locations.DATA / "SHA256SUMS"]:
        digest.update(path.read_bytes())
    digest.update(" ".join(map(version, ("matplotlib", "numpy", "pandas"))).encode())
    return digest.hexdigest()[:16]


def _run(module: str, job: str, kept: Path) -> None:
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        result = Path(scratch, "frames.zip")
        done = subprocess.run(
            [sys.executable, "-m", f"{__package__}.{module}", result, INDEX],
            input=job,
            cwd=scratch,
            env=os.environ | {"PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2] or "Python stopped"
            raise ValueError(f"cannot draw its pictures. {cause}")
        for outdated in kept.parent.glob("*.zip"):
            outdated.unlink()
        result.replace(kept)
