"""Reading a lesson of an author's own."""

import base64
from inspect import signature
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lib import plots
from retrieval_course.archives import zipped
from retrieval_course.lessons import lesson_paths, read_lesson
from retrieval_course.reading import read
from retrieval_course.site import bundle
from retrieval_course.site.browser import sketches
from retrieval_course.site.chapters import Chapter
from retrieval_course.site.markup import relink
from retrieval_course.site.pages import Page
from retrieval_course.site.sources import only_draws, prelude
from retrieval_course.spans import without_marks


def page(*cells):
    notebook, files = new_notebook(cells=[new_markdown_cell("# 20 · Mine"), *cells]), {}
    chapter = Chapter(read(Path("20-mine.ipynb"), notebook), notebook.cells, {})
    return Page(chapter, [], files).markdown(), files


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("a map.png", "attachment:a%20map.png"),
        ("a%20map.png", "attachment:a%20map.png"),
        ("map(1).png", "attachment:map(1).png"),
        ("a map.png", '<attachment:a map.png> "A title"'),
    ],
)
def test_a_pasted_picture_is_kept_with_its_description(name, address):
    pasted = {name: {"image/png": base64.b64encode(b"pixels").decode()}}
    text, files = page(new_markdown_cell(f"![A map]({address}) (north)", attachments=pasted))
    ((path, content),) = files.items()
    assert content == b"pixels" and f'<img src="{path}" alt="A map"' in text
    assert path.endswith(".png") and "> (north)" in text


def test_a_missing_picture_is_named_unless_it_is_only_quoted_as_code():
    with pytest.raises(ValueError, match=r"attachment:map\.png is missing"):
        page(new_markdown_cell("![A map](attachment:map.png)"))
    assert "`![A map](map.png)`" in page(new_markdown_cell("Write `![A map](map.png)`."))[0]


def test_printed_text_stays_text():
    printed = new_output("stream", text="<script>\n```\n# not a heading")
    text, _ = page(new_code_cell("print(title)", outputs=[printed]))
    assert '````{raw} html\n<pre class="printed sentences">&lt;script&gt;\n```\n' in text


def test_words_and_cells_that_are_only_for_jupyter_are_changed_or_left_out():
    reword = {"site": {"reword": {"Run the cell.": "Look."}}}
    text, _ = page(
        new_markdown_cell("Run the cell. It rises.", metadata=reword),
        new_markdown_cell("Restart the kernel.", metadata={"tags": ["jupyter"]}),
    )
    assert "Look. It rises." in text and "kernel" not in text


def test_code_that_looks_like_a_link_is_left_alone():
    text = "`scores[name](query)` and\n```python\nrules[0](hits)\n```\n"
    assert relink(f"{text}[`lib`](../lib)", []) == f"{text}`lib`"


def test_an_answer_gets_imports_and_functions_but_no_value_that_may_be_out_of_date():
    earlier = ["import math\nk = 5\ntotal = 0", "for n in [1]:\n    total += n\ndef f(): return 1"]
    exec(prelude(earlier, {"k", "total"}), names := {})
    assert names["k"] == 5 and {"math", "f"} <= set(names) and "total" not in names


@pytest.mark.parametrize("tags", [["screen"], ["screen", "jupyter"]])
def test_a_cell_that_needs_the_notebook_is_announced_before_the_text_that_asks_for_it(tags):
    judging = new_code_cell("judge()", metadata={"tags": tags})
    text, _ = page(new_markdown_cell("## Judge\n\nClick a grade."), judging)
    assert text.index("## Judge") < text.index("you can do it only") < text.index("Click a grade.")


def test_answers_with_the_last_releases_imports_are_marked_in_a_browser():
    answers = """if True:
        import pandas as pd
        from lib import datasets, evaluate, metrics, plots
        from lib.evaluation.statistics import sign_flip_means
        from lib.exercises.constructions import Construction
        from lib.exercises.feedback import correct
        from lib.exercises.questions import Number, Question
        from lib.plots import Plot

        def judge(hits) -> Plot:
            return correct("Good.", plots.rankings({"Yours": hits}))

        EXERCISES = [
            Question("sum", "A sum", lambda: [Number("Recall", metrics.recall([1], 4))]),
            Construction("drawn", "With a picture", judge),
            Question("table", "From a table", lambda: [Number("Mean", pd.Series([1]).mean())]),
        ]
    """
    mine = zipped({"retrieval_course/answers/lesson_20.py": answers.encode()})
    spec = {"lesson": "20", "prelude": "from lib.exercises import check", "arguments": ["x"]}
    solutions = {"sum": "x = 0.25", "drawn": "x = [1, 0]", "table": "x = 1"}
    tried = [(spec | {"name": name, "parts": ""}, code) for name, code in solutions.items()]
    kinds = bundle.try_out([bundle.code(), mine], tried, [])["kinds"]
    assert kinds == {"sum": ["number"], "drawn": ["list"], "table": None}


@pytest.mark.parametrize(
    ("later", "is_folded"),
    [
        (new_markdown_cell("Look at the bars."), True),
        (new_markdown_cell("`rows` has one row for each query."), False),
        (new_code_cell("len(rows)"), False),
        (new_code_cell("rows = 2\nrows"), True),
        (new_code_cell("def count(rows):\n    return len(rows)"), True),
    ],
)
def test_code_is_folded_only_if_the_figure_is_all_that_it_is_for(later, is_folded):
    assert only_draws([new_code_cell("rows = [1]\nplots.bars(rows)"), later], 0) == is_folded


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_the_words_that_the_site_replaces_are_still_in_their_cell(path):
    for cell in read_lesson(path).cells:
        for old in cell.metadata.get("site", {}).get("reword", {}):
            assert old in without_marks(cell.source)


@pytest.mark.parametrize("name", sketches.PLOTS)
def test_a_sketch_takes_the_arguments_of_the_plot_that_it_stands_for(name):
    def arguments(function):
        return [(p.name, p.kind, p.default) for p in signature(function).parameters.values()]

    assert arguments(sketches.find(name)) == arguments(getattr(plots, name))
