import errno
import io
import json
import os
import re
import signal
import stat
import subprocess
import sys
import webbrowser
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lib import locations
from retrieval_course import cli
from retrieval_course.answers import LESSONS
from retrieval_course.checker import progress
from retrieval_course.exercises.record import Record
from retrieval_course.lessons import lesson_paths, read_lesson
from retrieval_course.start import start

NAMES = ["00-first.ipynb", "01-second.ipynb"]
QUESTIONS = ["# Độ phủ 召回率", "answer = ..."]
ANSWERS = ["It is 0.8", "The answer is B"]


@pytest.fixture(autouse=True)
def no_other_servers(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path_factory.mktemp("runtime")))


@pytest.fixture
def opened(monkeypatch):
    names = []
    monkeypatch.setattr("retrieval_course.start.open_lab", lambda _, name: names.append(name))
    return names


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    """Two read-only lessons, and a stray notebook that is not a lesson."""
    source = tmp_path / "bundled"
    source.mkdir()
    cells = [
        new_markdown_cell("# Độ phủ 召回率"),
        new_code_cell("answer = ...", metadata={"tags": ["exercise"]}),
        new_markdown_cell("It is 0.8", metadata={"tags": ["slide", "solution"]}),
        new_markdown_cell("The answer is B", metadata={"tags": ["reveal"]}),
    ]
    for name in [*NAMES, "Untitled.ipynb"]:
        nbformat.write(new_notebook(cells=cells), source / name)
        (source / name).chmod(0o444)
    (source / "glossary.md").write_text("# Glossary")
    monkeypatch.setattr(locations, "NOTEBOOKS", source)
    return source


@pytest.fixture
def folder(tmp_path, bundled):
    return tmp_path / "khoá học" / "week 1"


def sources(path):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells]


def test_copies_are_whole_and_writable(folder, capsys):
    assert start(folder, launch=False) == 0
    assert sorted(path.name for path in folder.glob("[!.]*")) == [*NAMES, "glossary.md"]
    for path in folder.glob("*.ipynb"):
        assert sources(path) == QUESTIONS + ANSWERS
        assert path.stat().st_mode & stat.S_IWUSR
    assert f"{folder}: 2 added, 0 already there" in capsys.readouterr().out


@pytest.mark.parametrize("solutions", [True, False])
@pytest.mark.parametrize("work", [b"my own work", b""])
def test_a_second_run_adds_and_never_overwrites(folder, capsys, work, solutions):
    start(folder, launch=False)
    (folder / NAMES[0]).write_bytes(work)
    (folder / NAMES[1]).unlink()
    start(folder, launch=False, solutions=solutions)
    assert (folder / NAMES[0]).read_bytes() == work
    assert "answer = ..." in sources(folder / NAMES[1])
    printed = capsys.readouterr().out
    assert "1 added, 1 already there" in printed
    assert ("may still hold their solutions" in printed) is not solutions


def test_student_copies_keep_the_exercise_and_lose_the_solution(folder, capsys):
    start(folder, launch=False, solutions=False)
    assert sources(folder / NAMES[0]) == QUESTIONS
    assert "for learning, not secure grading" in capsys.readouterr().out


def test_a_tilde_that_the_shell_left_means_home(bundled, tmp_path, monkeypatch):
    monkeypatch.chdir(bundled)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    start(Path("~/course"), launch=False)
    assert (tmp_path / "course" / NAMES[0]).is_file()


def test_a_terminal_that_cannot_spell_the_folder(folder, monkeypatch):
    terminal = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(terminal, encoding="ascii"))
    assert cli.main(["start", str(folder), "--no-launch"]) == 0
    assert b"2 added" in terminal.getvalue()


def test_a_file_in_the_way_is_named_and_kept(bundled, tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    with pytest.raises(ValueError, match="notes is a file"):
        start(notes, launch=False)
    with pytest.raises(ValueError, match=r"Cannot copy the lessons: .*notes"):
        start(notes / "course", launch=False)
    assert notes.read_text() == "mine"


def test_a_read_only_folder_is_refused_even_when_complete(folder, monkeypatch):
    start(folder, launch=False)
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root.
    with pytest.raises(ValueError, match="cannot save work in"):
        start(folder, launch=False)


@pytest.mark.parametrize("restore", [[], [0]])
def test_a_full_disk_changes_nothing(folder, monkeypatch, restore):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder.mkdir(parents=True)
    (folder / NAMES[0]).write_text("mine")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ValueError, match="No space left on device"):
        start(folder, launch=False, restore=restore)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {NAMES[0]: "mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_being_killed_in_the_middle_of_a_file_leaves_no_half_lesson(tmp_path):
    # The system kills the command outright as its first file reaches 100 bytes.
    program = """
import resource, signal, sys, pathlib, retrieval_course.commands.start as module
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
module.start(pathlib.Path(sys.argv[1]), launch=False)
"""
    status = subprocess.run([sys.executable, "-B", "-c", program, tmp_path]).returncode
    assert status == -signal.SIGXFSZ
    (draft,) = tmp_path.iterdir()
    assert draft.name.startswith(".")
    assert draft.stat().st_size == 100

    os.utime(draft, (0, 0))
    start(tmp_path, launch=False, lessons=[0])
    assert not draft.exists() and read_lesson(tmp_path / "00-start-here.ipynb").cells


@pytest.mark.parametrize("links", [True, False])
def test_restoring_keeps_every_earlier_copy(folder, monkeypatch, capsys, links):
    def as_on_a_usb_stick(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not links:
        monkeypatch.setattr(os, "link", as_on_a_usb_stick)
    start(folder, launch=False)
    fresh = (folder / NAMES[1]).read_bytes()
    for work in [b"Monday", b"Tuesday"]:
        (folder / NAMES[1]).write_bytes(work)
        start(folder, launch=False, restore=[1, 1])
    assert {path.name for path in folder.glob("[!0]*")} == {"glossary.md", ".start.json"}
    assert {path.name: path.read_bytes() for path in folder.glob("01*")} == {
        NAMES[1]: fresh,
        "01-second-old-1.ipynb": b"Monday",
        "01-second-old-2.ipynb": b"Tuesday",
    }
    assert "Yours is now 01-second-old-2.ipynb" in capsys.readouterr().out


def test_the_originals_cannot_be_restored(bundled):
    with pytest.raises(ValueError, match="holds the original lessons"):
        start(bundled, launch=False, restore=[0])


def test_a_folder_stays_without_solutions_until_they_are_asked_for(folder):
    start(folder, launch=False, solutions=False, lessons=[0])
    start(folder, launch=False)
    (folder / NAMES[0]).write_text("ruined")
    start(folder, launch=False, restore=[0, 1])
    assert [sources(folder / name) for name in NAMES] == [QUESTIONS, QUESTIONS]
    start(folder, launch=False, restore=[0], solutions=True)
    start(folder, launch=False, restore=[0, 1])
    assert [sources(folder / name) for name in NAMES] == [QUESTIONS + ANSWERS, QUESTIONS]


def test_only_the_lessons_asked_for_are_copied(folder):
    with pytest.raises(ValueError, match=r"no lesson 2: they run from 0 to 1"):
        start(folder, launch=False, lessons=[1, 2])
    assert not folder.exists()
    start(folder, launch=False, lessons=[1])
    assert [path.name for path in folder.glob("*.ipynb")] == [NAMES[1]]


def test_real_student_copies_hold_no_outputs_and_no_answers(tmp_path):
    start(tmp_path, launch=False, solutions=False)
    for original in lesson_paths():
        copy = read_lesson(tmp_path / original.name)
        nbformat.validate(copy)
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)
        text = "".join(cell.source for cell in copy.cells)
        assert not re.search("The answer is [A-D]\\b|<summary>(Solution|Answer)", text)
        assert "<summary>Hint" in text


def edit(path, *, saved_at=None, stamp=True):
    notebook = read_lesson(path)
    notebook.cells[1].source = "answer = 0.8"
    notebook.metadata.language_info = {"name": "python", "version": "3.11.2"}
    if not stamp:
        del notebook.metadata["retrieval_course"]
    nbformat.write(notebook, path)
    if saved_at:
        os.utime(path, (saved_at, saved_at))


@pytest.mark.parametrize("solutions", [True, False])
@pytest.mark.parametrize("stamp", [True, False])
def test_a_copy_is_outdated_by_our_changes_and_not_by_the_learners(
    folder, bundled, capsys, stamp, solutions
):
    start(folder, launch=False, solutions=solutions)
    for name in NAMES:
        edit(folder / name, stamp=stamp)
    corrected = read_lesson(bundled / NAMES[1])
    corrected.cells[0] = new_markdown_cell("# Corrected")
    (bundled / NAMES[1]).chmod(0o644)
    nbformat.write(corrected, bundled / NAMES[1])
    start(folder, launch=False)
    assert "newer versions of these lessons: 01.\n  For a fresh copy, add --restore 1" in (
        capsys.readouterr().out
    )
    start(folder, launch=False, restore=[1])
    assert "newer" not in capsys.readouterr().out


@pytest.mark.parametrize("damage", [b"", b'{"cells": [', b"[]", b"{}", b"\xff", b'{"nbformat": 4}'])
def test_an_unreadable_copy_is_named_kept_and_not_opened(folder, capsys, opened, damage):
    folder.mkdir(parents=True)
    (folder / NAMES[0]).write_bytes(damage)
    start(folder)
    assert "These copies cannot be read: 00." in capsys.readouterr().out
    assert (folder / NAMES[0]).read_bytes() == damage
    assert opened == [NAMES[1]]


def test_the_lesson_saved_last_is_opened(folder, opened):
    start(folder)
    edit(folder / NAMES[1], saved_at=2e8)  # Long before the untouched copy was made.
    start(folder)
    start(folder, lessons=[0])
    start(folder, restore=[0])
    edit(folder / NAMES[0], saved_at=1e8)
    start(folder)
    edit(folder / NAMES[0], saved_at=3e8)
    start(folder)
    assert [name[:2] for name in opened] == ["00", "01", "00", "00", "01", "00"]


def test_progress_lists_the_lessons_begun_and_the_next_step(folder, capsys):
    start(folder, launch=False)
    assert "passed" not in capsys.readouterr().out
    record = Record(folder)
    record.add("first-query", "CORRECT")
    record.add("count-hits", "WRONG")
    start(folder, launch=False)
    assert "each:\n  1 of 2  00-first\nNext: exercise 0.2, Count" in capsys.readouterr().out

    edit(folder / NAMES[1])
    start(folder, launch=False)
    assert "Next: exercise 1.1," in capsys.readouterr().out

    for exercise in LESSONS[0] + LESSONS[1]:
        record.add(exercise.name, "CORRECT")
    start(folder, launch=False)
    assert "passed every exercise" in capsys.readouterr().out

    record.path.write_text("{")
    start(folder, launch=False)
    assert ".progress.json cannot be read" in capsys.readouterr().out

    record.path.write_text('{"version": 2, "passes": []}')
    start(folder, launch=False)
    printed = capsys.readouterr().out
    assert "from a newer release" in printed and "Delete" not in printed


def test_the_cores_last_lesson_comes_before_lesson_07(tmp_path, capsys):
    for lesson in (7, 18):
        Record(tmp_path).add(LESSONS[lesson][0].name, "CORRECT")
    start(tmp_path, launch=False, lessons=[7, 18])
    printed = capsys.readouterr().out
    assert printed.index("18-find") < printed.index("07-hnsw")
    assert "Next: exercise 18.2," in printed


def test_restoring_a_deleted_lesson_says_so(folder, capsys):
    start(folder, launch=False)
    (folder / NAMES[1]).unlink()
    start(folder, launch=False, restore=[1])
    assert f"{NAMES[1]} was not in this folder. You now have a fresh" in capsys.readouterr().out
    assert sources(folder / NAMES[1]) == QUESTIONS + ANSWERS


def test_the_glossary_follows_the_courses_until_the_learner_edits_it(folder, bundled):
    start(folder, launch=False)
    (bundled / "glossary.md").write_text("# Longer")
    start(folder, launch=False)
    assert (folder / "glossary.md").read_text() == "# Longer"
    (folder / "glossary.md").write_text("# Mine")
    (bundled / "glossary.md").write_text("# Longer still")
    start(folder, launch=False)
    assert (folder / "glossary.md").read_text() == "# Mine"


def test_a_folder_obeys_its_class_from_then_on_and_never_holds_the_seed(tmp_path, capsys):
    path, folder = tmp_path / "class.toml", tmp_path / "course"
    path.write_text(
        'version = 1\nlessons = [4]\nexercises = ["4.1", "4.3"]\nsolutions = false\n'
        'seed = 271828182845\nskip.4 = ["ap-is-an-area"]'
    )
    assert cli.main(["start", str(folder), "--no-launch", "--class", str(path)]) == 0
    assert "keep it from students" in capsys.readouterr().out
    assert not any(b"271828182845" in file.read_bytes() for file in folder.iterdir())
    (copy,) = folder.glob("*.ipynb")
    first, text = copy.read_bytes(), "\n".join(sources(copy))
    assert re.findall(r"^### Exercise (\S+)", text, re.M) == ["4.1", "4.3"]
    assert text.count('check("') == 2 and "<summary>Solution" not in text
    assert re.findall(r"## (.*)\n\n> \*\*Your class skips", text) == ["AP is an area"]
    exec(re.search(r"^progress\(.*", text, re.M)[0], {"progress": progress})
    assert re.findall(r"\d of \d|4\.\d", capsys.readouterr().out) == ["0 of 2", "4.1", "4.3"]

    Record(folder).add(LESSONS[4][0].name, "CORRECT")
    start(folder, launch=False)
    assert f"1 of 2  {copy.stem}\nNext: exercise 4.3," in capsys.readouterr().out
    assert list(folder.glob("*.ipynb")) == [copy]
    start(folder, launch=False, restore=[4])
    assert copy.read_bytes() == first
    start(folder, launch=False, restore=[4], solutions=True)
    assert "".join(sources(copy)).count("<summary>Solution") == 2


def test_a_new_class_that_cannot_be_remembered_is_named(tmp_path, capsys):
    path, folder = tmp_path / "class.toml", tmp_path / "course"
    path.write_text("version = 1\nlessons = [0]")
    folder.mkdir()
    (folder / ".class.toml").write_text("edited")
    start(folder, launch=False, class_path=path)
    assert "give --class each time" in capsys.readouterr().out
    assert (folder / ".class.toml").read_text() == "edited"


def test_every_command_that_a_lesson_gives_works_after_the_readmes_install():
    for path in lesson_paths():
        for cell in read_lesson(path).cells:
            assert not re.search("(?<!uv run )retrieval-course start", cell.source), path.name


def test_an_install_without_lessons_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(locations, "NOTEBOOKS", tmp_path)
    with pytest.raises(ValueError, match="no lessons"):
        start(tmp_path / "course")


def ask(lab, path, token="", body=None):
    headers = {"Authorization": f"token {token}"} if token else {}
    request = Request(f"{lab.origin}/api/{path}", body, headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return json.load(response)


def test_a_lab_is_private_is_reused_and_stops_at_ctrl_c(tmp_path, start_lab, monkeypatch, capsys):
    """One story, because a server is slow to start."""
    other_kernel = tmp_path / "jupyter" / "kernels" / "python3" / "kernel.json"
    other_kernel.parent.mkdir(parents=True)
    other_kernel.write_text(json.dumps({"argv": ["another-python"], "display_name": "Another"}))
    no_token = {"IdentityProvider": {"token": ""}, "ServerApp": {"token": ""}}
    folder, lesson = tmp_path / "khoá học", "00-start-here.ipynb"
    lab = start_lab(folder, no_token)

    # It keeps its token and our Python, whatever the user set.
    assert f"/lab/tree/{lesson}?token=" in lab.url
    assert ask(lab, f"contents/{lesson}", lab.token)["writable"]
    with pytest.raises(HTTPError, match="403"):
        ask(lab, f"contents/{lesson}")
    kernel = ask(lab, "kernelspecs", lab.token)["kernelspecs"]["python3"]
    assert kernel["spec"]["argv"][0] == sys.executable

    # It is reused for its own folder alone.
    pages = []
    monkeypatch.setattr(webbrowser, "open", pages.append)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.initialize_server", second_server)
    monkeypatch.setattr("retrieval_course.start.lesson_paths", lambda: lesson_paths()[:2])
    assert start(folder, lessons=[0]) == 0
    assert pages == [f"{lab.origin}/lab/tree/{lesson}"]
    assert f"already running here: {lab.url}" in capsys.readouterr().out
    with pytest.raises(RuntimeError, match="second server"):
        start(folder / "inner", lessons=[0])

    # A lesson that is open in it is not restored.
    session = {"path": lesson, "type": "notebook", "kernel": {"name": "python3"}}
    ask(lab, "sessions", lab.token, json.dumps(session).encode())
    with pytest.raises(ValueError, match="is running in JupyterLab, so nothing was restored"):
        start(folder, launch=False, restore=[0, 1])
    assert list(folder.glob("*-old-*")) == []
    start(folder, launch=False, restore=[1])
    assert len(list(folder.glob("01-*-old-1.ipynb"))) == 1

    if sys.platform == "win32":
        return  # Windows cannot send Ctrl-C to one process.
    (listing,) = (tmp_path / "runtime").glob("jpserver-*.json")
    listed, kernels = json.loads(listing.read_bytes()), lab.process.children()
    lab.process.send_signal(signal.SIGINT)
    assert lab.process.wait(60) == 0
    assert kernels and psutil.wait_procs(kernels, timeout=10)[1] == []
    assert "Traceback" not in lab.log.read_text(errors="replace")

    # A server that was killed may still have a process id and a file, but does not answer.
    listing.write_text(json.dumps(listed | {"pid": os.getpid()}))
    with pytest.raises(RuntimeError, match="second server"):
        start(folder, lessons=[0])


def second_server(_):
    raise RuntimeError("a second server")
