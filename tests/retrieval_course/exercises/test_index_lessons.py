"""Lessons 06 to 09 stay true for a learner who changes a size, or interrupts a cell."""

import re

import numpy as np
import pytest

from lib import datasets, widgets
from retrieval_course.answers import EXERCISES, lesson_00
from retrieval_course.exercises.feedback import Verdict
from retrieval_course.illustrations import controls
from retrieval_course.lessons import has_tag, lesson_path, read_lesson


class Learner:
    """Runs a lesson's cells, with `wordnet(n)` changed and any other edits."""

    def __init__(self, lesson, n, edits=None):
        cells = read_lesson(lesson_path(lesson)).cells
        self.cells = [
            c.source for c in cells if c.cell_type == "code" and not has_tag(c, "exercise")
        ]
        self.n, self.edits, self.names = n, edits or {}, {}

    def place(self, words):
        return next(i for i, source in enumerate(self.cells) if words in source)

    def run(self, words, up_to=None):
        """Run from the first cell that holds `words` to the first that holds `up_to`."""
        for source in self.cells[self.place(words) : self.place(up_to or words) + 1]:
            source = re.sub(r"wordnet\([\d_]+\)", f"wordnet({self.n})", source)
            for old, new in self.edits.items():
                source = source.replace(old, new)
            exec(source, self.names)
        return self.names


def interrupt(items, label):
    yield items[0]
    raise KeyboardInterrupt


def test_after_an_interrupted_sweep_no_old_chart_is_drawn(monkeypatch):
    pytest.importorskip("faiss", reason="faiss-cpu is not installed")
    learner = Learner(9, 256, {"(n, dimension), tuning,": "(n, dimension)[:2], tuning,"})
    learner.run("import", up_to="bench = FaissBench")
    learner.run("measure_all", up_to="figures.frontier")
    monkeypatch.setattr(widgets, "show_progress", interrupt)
    with pytest.raises(KeyboardInterrupt):
        learner.run("measure_all")
    for cell in ("figures.frontier", "groupby", "budgets(bench", "choice = "):
        with pytest.raises(ValueError, match="No results for these vectors yet"):
            learner.run(cell)


@pytest.mark.parametrize(("nlist", "nprobes"), [(32, [1, 2, 4, 8, 16, 32]), (10, [1, 2, 4, 8, 10])])
def test_the_sweep_follows_the_sizes_and_the_exercise_does_not(nlist, nprobes):
    learner = Learner(6, 400, {"nlist=128": f"nlist={nlist}"})
    sweep = learner.run("import", up_to="one_recall")["sweep"]
    assert sweep.index.tolist() == nprobes
    assert sweep.loc[nlist].tolist() == [1, 400 + nlist]  # every vector, and every centroid
    assert EXERCISES["keep-a-promise"].mark(40).verdict is Verdict.CORRECT


def test_the_costs_for_one_vector_follow_the_size():
    names = Learner(7, 150, {"[:200]": "[:5]"}).run("import", up_to="link bytes")
    for name, index in names["indexes"].items():
        links = sum(len(ids) for layer in index.layers for ids in layer.values())
        assert names["table"].loc[name, "link bytes"] == 4 * links // 150
        assert names["table"].loc[name, "build work"] == index.build_computations // 150


def test_each_query_of_the_stepping_control_needs_the_beam_that_the_text_says():
    names = Learner(7, 0).run("import", up_to="controls.graph_search")
    explorer = controls.graph_search(names["toy"], names["places"])
    menu = explorer.controls["query"]
    for choice, needed in enumerate([4, 8, 2]):
        menu.index = choice
        for ef_search in (needed // 2, needed):
            explorer.set(ef_search=ef_search)
            assert ("point has been found" in explorer.figure.alt) == (ef_search == needed)


def test_a_shortlist_deeper_than_the_stored_scores_is_refused():
    learner = Learner(8, 0)
    learner.run("import")
    names = learner.run("def rerank")
    with pytest.raises(ValueError, match="Depth 1000 is too deep: only 100"):
        names["rerank"](1000, names["cross_encoder"])


def test_a_wrong_turn_is_judged_as_the_task_says():
    for distances in np.random.default_rng(0).permuted([range(1, 6)] * 60, axis=1).tolist():
        first, left, start, right, _ = distances
        trapped = first == 1 and right < left < start
        assert (EXERCISES["wrong-turn"].mark(distances).verdict is Verdict.CORRECT) == trapped


def test_an_empty_frontier_is_not_blamed_on_one_cause():
    feedback = EXERCISES["write-frontier"].mark(lambda settings: [])
    assert feedback.verdict is Verdict.WRONG and "itself" not in feedback.message


def test_the_first_exercise_gives_the_real_results_of_its_query():
    collection, given = datasets.help_collection(), lesson_00.FIRST
    query = collection.query_id("exporting to xml")
    assert collection.hits(query, collection.run("bm25")[query][: given.k]) == given.hits
    assert len(collection.qrels[query]) == given.n_relevant
