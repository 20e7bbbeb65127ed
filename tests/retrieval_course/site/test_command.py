"""An instructor's options, and builds that go wrong."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lib import locations
from retrieval_course.archives import zipped
from retrieval_course.cli import main
from retrieval_course.lessons import lesson_path, read_lesson
from retrieval_course.reading import read
from retrieval_course.site import downloads

TITLE = '<b>Tìm</b> & *IR* $1$ {{x}} `a` "q" &amp; <script>alert(1)</script>'
LESSON = lesson_path(4)
SEED = "8675309123"
CLASS = f"""version = 1
title = "The flag wins"
lessons = [4]
exercises = ["4.1", "4.3"]
solutions = true
seed = {SEED}
skip.4 = ["ap-is-an-area"]
"""


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def site(build, tmp_path_factory):
    (path := tmp_path_factory.mktemp("class") / "class.toml").write_text(CLASS)
    return build("one-lesson", "--class", str(path), "--title", TITLE, "--no-solutions")


def test_the_title_is_text_everywhere(site, visit):
    page = visit(site / "index.html")
    assert page.title() == TITLE
    assert page.locator("h1").evaluate("heading => heading.firstChild.data") == TITLE
    for name in (f"{LESSON.stem}.html", "search.html"):
        page.goto(page.site + name)
        assert page.title().endswith(f" - {TITLE}")
        assert page.locator(".sidebar-brand-text").inner_text() == TITLE


def test_only_the_chosen_lesson_is_there_or_linked(site):
    assert [path.stem for path in site.rglob("[0-9][0-9]-*")] == [LESSON.stem] * 3
    assert not any(lesson_path(5).stem in p.read_text("utf-8") for p in site.glob("*.html"))


def test_no_solution_or_answer_is_in_the_page_or_its_notebook(site):
    for path in (site / f"{LESSON.stem}.html", site / "notebooks" / LESSON.name):
        text = path.read_text("utf-8")
        assert "Hint" in text and "Why." not in text and "The answer is" not in text


def test_the_handout_does_not_answer_the_prediction(site, missing_tool):
    if not shutil.which("pdftotext"):
        missing_tool("pdftotext is not installed")
    pdf = site / "handouts" / f"{LESSON.stem}.pdf"
    text = subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
    assert "Predict" in text and "The answer is" not in text and "AP rises by" not in text


def test_the_page_has_only_what_the_class_takes_and_no_file_has_the_seed(site):
    page = (site / f"{LESSON.stem}.html").read_text("utf-8")
    assert re.findall(r"<h3>Exercise (\S+)", page) == ["4.1", "4.3"]
    assert "ap-is-an-area" in {section.key for section in read(LESSON).sections}
    assert 'id="ap-is-an-area"' not in page and "ap-is-an-area" in page  # Practice is told of it.
    assert not [path for path, content in snapshot(site).items() if SEED.encode() in content]


def test_someone_with_only_the_site_can_install_and_start_the_notebooks(site, tmp_path):
    (wheel,) = site.glob("*.whl")
    assert f"--from ./{wheel.name} " in (site / "jupyter.html").read_text("utf-8")
    install = ["install", "--quiet", "--no-index", "--no-deps", "--target", tmp_path / "in", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    started = "from retrieval_course.cli import main; main(['start', '--no-launch'])"
    loaded = "from lib import datasets; datasets.help_collection(); print(datasets.DATA)"
    env = os.environ | {"PYTHONPATH": str(tmp_path / "in")}
    command = [sys.executable, "-c", f"{started}; {loaded}"]
    assert str(tmp_path / "in") in subprocess.check_output(
        command, cwd=tmp_path, env=env, text=True
    )
    (copy,) = (tmp_path / "my-course").glob("*.ipynb")
    assert copy.name == LESSON.name and "Why." not in copy.read_text("utf-8")


def test_a_lesson_that_fails_is_named_and_the_earlier_site_stays(
    site, tmp_path, monkeypatch, capsys
):
    before, lesson = snapshot(site), read_lesson(LESSON)
    lesson.cells.insert(1, new_code_cell("1 / 0"))
    nbformat.write(lesson, tmp_path / LESSON.name)
    shutil.copy(locations.NOTEBOOKS / "glossary.md", tmp_path)
    monkeypatch.setattr(locations, "NOTEBOOKS", tmp_path)
    assert main(["site", str(site), "--draft"]) == 1
    assert f"{LESSON.name}: cannot draw its pictures. ZeroDivisionError" in capsys.readouterr().err
    assert snapshot(site) == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--lessons", "99"], "no lesson 99"), (["--title", " "], "empty"), ([], "index.html")],
)
def test_bad_input_is_refused_before_any_work(build, tmp_path, capsys, flags, message):
    if not flags:
        (tmp_path / "index.html").write_text("mine")
    before = snapshot(tmp_path)
    assert main(["site", str(tmp_path), *flags]) == 1
    printed = capsys.readouterr()
    assert message in printed.err and "Drawing" not in printed.out
    assert snapshot(tmp_path) == before


def test_a_download_is_verified_and_then_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRIEVAL_COURSE_CACHE", str(tmp_path))

    def package(script):
        checksum = hashlib.sha256(b"true").hexdigest()
        return downloads.Package("a.zip", checksum, (sys.executable, "-c", script))

    with pytest.raises(ValueError, match="wrong checksum"):
        downloads.fetch(package("open('a.zip', 'w').write('false')"))
    assert not list(tmp_path.iterdir())
    assert downloads.fetch(package("open('a.zip', 'w').write('true')")) == b"true"
    offline = package("exit('no network')")
    assert downloads.fetch(offline) == b"true"
    (tmp_path / "a.zip").write_text("damaged")
    with pytest.raises(ValueError, match="no network"):
        downloads.fetch(offline)


def test_numpy_comes_from_pyodides_distribution_once_pypi_has_dropped_it(
    served, tmp_path, monkeypatch
):
    pytest.importorskip("pip", reason="the site extra is not installed")
    name, content = (
        f"numpy-2.4.6-cp314-cp314-{downloads.PLATFORM}.whl",
        zipped(
            {
                "numpy-2.4.6.dist-info/METADATA": b"Name: numpy\nVersion: 2.4.6",
                "numpy-2.4.6.dist-info/WHEEL": b"Wheel-Version: 1.0",
            }
        ),
    )
    (served[0] / name).write_bytes(content)
    monkeypatch.setenv("RETRIEVAL_COURSE_CACHE", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "DISTRIBUTION", f"{served[1]}/")

    def lock(expected):
        listed = {"file_name": name, "sha256": hashlib.sha256(expected).hexdigest()}
        return json.dumps({"packages": {"numpy": listed}}).encode()

    with pytest.raises(ValueError, match=r"(?s)Cannot download numpy-2\.6.*wrong checksum"):
        downloads.numpy_wheel(lock(b"another"))
    assert downloads.numpy_wheel(lock(content)) == content
    monkeypatch.setattr(subprocess, "run", None)  # The next build asks nobody.
    assert downloads.numpy_wheel(lock(content)) == content
