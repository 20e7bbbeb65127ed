"""The real lessons: no notice without an edit, and no old result without a notice."""

import re

import pytest

from lib import widgets
from lib.plots import Plot
from retrieval_course.lessons import has_tag, lesson_path, lesson_paths, read_lesson
from retrieval_course.stale.history import History
from retrieval_course.stale.statements import read_statements

# Smaller sizes for each lesson, and words from the cell at which to stop, to keep the tests quick.
SMALL = {
    6: (
        {"wordnet(20_000)": "wordnet(300)", "nlist=128": "nlist=8", ".queries": ".queries[:20]"},
        "help_collection",
    ),
    7: ({"wordnet(3_000)": "wordnet(80)", "[:200]": "[:5]"}, "progress(7)"),
    8: (
        {"wordnet(5_000)": "wordnet(260)", "[:200]": "[:5]", "(8, 16, 48)": "(8,)"},
        "help_collection",
    ),
    9: (
        {"wordnet(50_000)": "wordnet(256)", "(n, dimension), tuning": "(n, dimension)[:2], tuning"},
        "columns = ",
    ),
    16: ({"20_000": "600", "nlist=128": "nlist=32", "[:300]": "[:5]"}, "def work_to_reach"),
    17: (
        {'"Dense"] * 100': '"Dense"]', "50_000": "200", "range(1000)": "range(3)"},
        "def until_satisfied",
    ),
}
EDITS = [
    (6, "np.array([500, 500])", "np.array([1200, 300])"),
    (6, "wordnet(300), 10", "wordnet(400), 5"),
    (6, "nlist=8", "nlist=6"),
    (6, "nprobes = [1]", "nprobes = [2]"),
    (7, "wordnet(80)", "wordnet(100)"),
    (8, "wordnet(260)", "wordnet(300)"),
    (16, "noun.animal", "noun.plant"),
    (17, "0.8, 0.7, 0.1", "0.5, 0.9, 0.2"),
    (17, '"Dense", "Fused", 200', '"BM25", "Reranked", 200'),
]


@pytest.fixture
def lesson(notebook, monkeypatch):
    """Open a small version of a lesson, and run it."""
    monkeypatch.setattr(Plot, "png", lambda *_, **__: b"")

    def run(number):
        sizes, stop = SMALL[number]
        cells = read_lesson(lesson_path(number)).cells
        notebook.open(
            *(c.source for c in cells if c.cell_type == "code" and not has_tag(c, "exercise"))
        )
        del notebook.cells[place_of(notebook, stop) :]
        for old, new in sizes.items():
            assert any(old in source for source in notebook.cells)
            notebook.cells = [source.replace(old, new) for source in notebook.cells]
        assert notebook.run(*range(len(notebook.cells))) == []
        return notebook

    return run


def place_of(notebook, words):
    return next(place for place, source in enumerate(notebook.cells) if words in source)


def edit(notebook, old, new):
    place = place_of(notebook, old)
    notebook.cells[place] = notebook.cells[place].replace(old, new)
    return place


def as_text(shown):
    if hasattr(shown, "evidence"):
        return [as_text(item) for item in shown.evidence]
    shown = shown.figure if isinstance(shown, widgets.explorer.Explorer) else shown
    return shown.alt if isinstance(shown, Plot) else repr(shown)


@pytest.mark.parametrize(("number", "old", "new"), EDITS)
def test_after_an_edit_each_cell_is_right_or_has_a_notice(lesson, capsys, number, old, new):
    notebook = lesson(number)

    def run(place, may_fail):
        capsys.readouterr()
        notices = notebook.run(place, may_fail=may_fail)
        return notices, (capsys.readouterr().out, as_text(notebook.shown[place]))

    edited = edit(notebook, old, new)
    notebook.run(edited)
    later = range(edited + 1, len(notebook.cells))
    # From the bottom up, every cell meets the old results of those above it.
    skipping = {place: run(place, may_fail=True) for place in reversed(later)}
    in_order = {place: run(place, may_fail=False) for place in later}
    wrong = [place for place in later if skipping[place][1] != in_order[place][1]]
    assert wrong
    assert [notebook.cells[place] for place in wrong if not skipping[place][0]] == []
    assert [notices for notices, _ in in_order.values() if notices] == []


def test_skipping_the_cell_that_makes_the_truth_is_named(lesson):
    notebook = lesson(6)
    first = edit(notebook, "np.array([500, 500])", "np.array([1200, 300])")
    places = range(first, place_of(notebook, "ann_recall([true_ids]") + 1)
    (notice,) = notebook.run(*(p for p in places if p != place_of(notebook, "def nearest")))
    assert "`true_ids`, which was made before `query` changed" in notice


@pytest.mark.parametrize(("number", "result"), [(6, "recall_and_work"), (8, "by_size = ")])
def test_an_interrupted_build_is_noticed(lesson, monkeypatch, number, result):
    def interrupt(items, label):
        yield items[0]
        raise KeyboardInterrupt

    notebook = lesson(number)
    monkeypatch.setattr(widgets, "show_progress", interrupt)
    notebook.run(place_of(notebook, "datasets.wordnet"), may_fail=True)
    (notice,) = notebook.run(place_of(notebook, result))
    assert "did not finish" in notice


def test_the_budget_sliders_go_off_when_the_vectors_are_replaced(lesson):
    pytest.importorskip("faiss", reason="faiss-cpu is not installed")
    notebook = lesson(9)
    sliders = notebook.shown[place_of(notebook, "budgets(bench")]
    notebook.run(edit(notebook, "wordnet(256)", "wordnet(300)"))
    (notice,) = sliders.box.children
    assert "<code>words</code> has changed" in notice.value


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.name[:2])
def test_a_lesson_that_is_run_solved_and_run_again_gets_no_notice(path):
    """The history reads code without running it, so this needs no kernel."""
    cells = read_lesson(path).cells
    blank = {place: cell.source for place, cell in enumerate(cells) if cell.cell_type == "code"}
    solved = blank | {
        place - 1: re.search(r"```python\n(.*?)```", cell.source, re.DOTALL)[1]
        for place, cell in enumerate(cells)
        if has_tag(cell, "solution")
    }
    assert "watch_for_edits()" in next(iter(blank.values()))
    history = History()
    for place, source in [*blank.items(), *solved.items(), *reversed(solved.items())]:
        statements = read_statements(source)
        assert history.first_stale(history.used_by(statements)) is None, source
        history.record(str(place), statements, finished=True)
