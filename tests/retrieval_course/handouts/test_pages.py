"""Handouts and slides of small made-up lessons, awkward ones included."""

import re

import pandas as pd
import pytest
from nbformat import v4
from PIL import ExifTags, Image

from retrieval_course.handouts.code_cells import code_blocks, work_blocks
from retrieval_course.handouts.markdown import to_blocks
from retrieval_course.handouts.tables import table_block

POLL = "> **Predict.** Which?\n>\n> - **A.** Apples.\n> - **B.** Bananas."


def table(frame):
    return {"text/html": frame.to_html(), "text/plain": "plain twin"}


def test_a_handout_keeps_the_lesson_and_drops_the_machinery(printed, cells):
    verdict = {"text/plain": "To do. The bug is still there.\nexpected: 7"}
    pdf = printed(
        "handouts",
        cells.code("import secret_setup", "setup"),
        cells.text(
            "See [lesson 01](01-trial.ipynb).\n<details><summary>Aside</summary>Kept.</details>"
        ),
        cells.text(
            "### Exercise 1.1 · Mend\n\n<details><summary>Hint</summary>Look.</details>", "task"
        ),
        cells.code('def f():\n    return 6\n\ncheck(\n    "f", f\n)', "exercise", shows=[verdict]),
        cells.text(
            "<details><summary>Solution</summary>\n\nSeven.\n\n</details>", "solution", "slide"
        ),
        cells.code("progress(1)", "progress"),
    )
    for kept in ("See lesson 01.", "Kept.", "Mend", "Look.", "return 6", "expected: 7"):
        assert kept in pdf.text
    assert not re.search("secret_setup|ipynb|check|To do|Seven|progress", pdf.text)


def test_a_formula_inside_a_paragraph_is_not_lost(printed, cells):
    pdf = printed("handouts", cells.text("Before\n$$\\text{P@}K = \\text{inside}$$\nafter."))
    assert re.search(r"Before P@\S = inside after", pdf.text)


def test_formulas_keep_their_spacing():
    ((formula,),) = to_blocks([r"$$\text{R@}K \text{ now} \;\le\; 1$$"])
    assert formula["markup"] == '$ upright("R@")K upright("now") thick lt.eq thick 1 $'


def test_room_to_write_suits_the_exercise(cells):
    (numbers,) = work_blocks(cells.code('a = ...  # a share\nb = [(..., ...)]\ncheck("x", a, b)'))
    assert numbers["blanks"] == [{"name": "a", "note": "a share"}, {"name": "b", "note": ""}]
    code, function = work_blocks(cells.code('def f(x):\n    return ...\n\n\ncheck("x", f)'))
    assert code["text"] == "def f(x):"
    assert function["lines"] > numbers["lines"]


def test_a_figure_stands_in_for_its_call_only(cells):
    cell = cells.code('x = 1\ntitle = "t"\nplots.lines(\n    x, title\n)', shows=[cells.picture()])
    assert [block.get("text", block["kind"]) for block in code_blocks(cell)] == ["x = 1", "figure"]


@pytest.mark.parametrize("lines_before", range(17, 32, 4))
def test_a_figure_stays_with_its_lead_in(printed, cells, lines_before):
    pdf = printed(
        "handouts",
        cells.text("Filler.\n\n" * lines_before + "Look below."),
        cells.code("widgets.map()", "explore", shows=[cells.picture(600, 400)]),
    )
    assert any("Look below." in page and "is interactive" in page for page in pdf.pages)


@pytest.mark.parametrize("kind", ["handouts", "worksheets"])
@pytest.mark.parametrize("lines_before", [0, 26, 34, 40])
def test_a_predictions_evidence_comes_overleaf(printed, cells, kind, lines_before):
    pdf = printed(
        kind,
        cells.text("Filler.\n\n" * lines_before, "worksheet"),
        cells.text(POLL, "predict", "worksheet"),
        cells.code("widgets.predict(x)", "evidence", shows=[{"text/plain": "Proof"}]),
        cells.text("<details><summary>Answer</summary>Because.</details>", "reveal"),
    )
    assert "Apples" in pdf.pages[-2]
    assert re.search("Proof.*Because", pdf.pages[-1])
    assert not re.search("Proof|Because|widgets", pdf.pages[-2])


@pytest.mark.parametrize("kind", ["handouts", "worksheets"])
def test_no_page_holds_only_the_key_points(printed, cells, kind):
    lengths = set()
    for lines_before in range(24, 52, 3):
        pdf = printed(
            kind,
            cells.text("Filler.\n\n" * lines_before, "worksheet"),
            cells.text("## Key points"),
            cells.text("- One.\n- Two.\n- Three.", "worksheet"),
            cells.code("progress(1)", "progress"),
        )
        assert re.search("Filler.*Key points.*Three", pdf.pages[-1])
        lengths.add(len(pdf.pages))
    assert lengths == {1, 2}


@pytest.mark.parametrize("kind", ["handouts", "worksheets", "slides"])
def test_what_is_for_the_screen_stays_off_paper_and_slides(printed, cells, kind):
    both = ("slide", "worksheet")
    pdf = printed(
        kind,
        cells.text("## Empty now"),
        cells.text("Click here.", "screen"),
        cells.code("install()", "screen", shows=[{"text/plain": "Installed"}]),
        cells.text('## Kept\n\nLook. <span class="screen">Slide **K**.</span> It rises.', *both),
        cells.text('- Stays.\n- <span class="screen">Drag it.</span>\n- Too.', *both),
        cells.text("### Exercise 1.1 · Move it\n\nFind the best K.", "task", "screen", "worksheet"),
        cells.code('best_k = ...\ncheck("k", best_k)', "exercise"),
    )
    assert "Look. It rises." in pdf.text
    assert "• Stays. • Too." in pdf.text
    assert re.search("[Nn]eeds the notebook", pdf.text)
    assert not re.search("Empty now|Click|[Ii]nstall|Slide|Drag|best.k", pdf.text)


@pytest.mark.parametrize("kind", ["handouts", "worksheets", "slides"])
def test_an_instructors_own_pictures_are_printed(printed, write_lesson, cells, kind):
    photo = Image.new("RGB", (3000, 1000), "red")
    sideways = Image.Exif()
    sideways[ExifTags.Base.Orientation] = 6
    photo.save(write_lesson() / "my photo.JPG", exif=sideways)
    pasted = cells.text("Before\n![A box](attachment:a%20b.png) after.", "slide", "worksheet")
    pasted.attachments = {"a b.png": {"image/png": cells.picture()["image/png"]}}
    pdf = printed(kind, pasted, cells.text("![Me](my%20photo.JPG)", "slide", "worksheet"))
    assert pdf.figure_sizes() == [(600, 200), (667, 2000)]
    assert re.search(r"Before .*after\.", pdf.text)
    assert pdf.overflowing(42, 6) == []


@pytest.mark.parametrize("kind", ["handouts", "worksheets", "workbook"])
def test_terms_are_translated_only_on_request(printed, cells, kind):
    lesson = cells.text("Text.", "worksheet")
    assert not re.search("ngưỡng cắt|截斷名次", printed(kind, lesson).text)
    translated = printed(kind, lesson, terms=True).text
    assert "cut-off (K) ngưỡng cắt 截斷名次" in translated
    assert "model-written" in translated
    assert "centroid" not in translated  # It belongs to another lesson.


def test_the_workbook_ends_with_a_glossary_the_licences_and_the_formulas(printed):
    _, contents, _, *rest, formulas = printed("workbook").pages
    assert re.search("Glossary 4 .*licences .*Formula sheet", contents)
    assert "cut-off (K) How far down the ranking we look 01" in rest[0]
    assert "Mozilla Public License" in " ".join(rest)
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in " ".join(rest)
    assert "NDCG@3" in formulas


def test_a_multiindex_keeps_its_shape():
    frame = pd.DataFrame(
        [[1, 2], [3, 4]],
        pd.MultiIndex.from_product([["AP"], ["a", "b"]], names=["metric", "run"]),
        pd.MultiIndex.from_product([["mean"], ["low", "high"]]),
    )
    block = table_block(frame.to_html())
    assert [[" ".join(cell) for cell in row] for row in block["head"] + block["body"]] == [
        ["", "", "mean", "mean"],
        ["metric", "run", "low", "high"],
        ["AP", "a", "1", "2"],
        ["", "b", "3", "4"],
    ]
    assert block["index"] == 2


@pytest.mark.parametrize(("kind", "side"), [("handouts", 72), ("slides", 42)])
def test_a_huge_table_fits_and_loses_nothing(printed, cells, kind, side):
    columns = pd.MultiIndex.from_product([["left", "right"], [f"column {n}" for n in range(9)]])
    values = [[100_000 + 100 * y + x for x in range(18)] for y in range(12)]
    frame = pd.DataFrame(values, [f"<b>$#{y}*" for y in range(12)], columns)
    pdf = printed(kind, cells.code("frame", "slide", shows=[table(frame)]))
    assert (
        sorted(map(int, re.findall(r"\b1\d{5}\b", pdf.text))) == frame.to_numpy().ravel().tolist()
    )
    assert "<b>$#11*" in pdf.text
    assert pdf.overflowing(side, 6) == []


@pytest.mark.parametrize(("kind", "side"), [("handouts", 72), ("slides", 42)])
def test_long_lines_and_formulas_fit(printed, cells, kind, side):
    pdf = printed(
        kind,
        cells.text("$$" + " + ".join(["x_i"] * 19) + "$$", "slide"),
        cells.code("ids", "slide", shows=[{"text/plain": "word " * 60 + "\n" + "x" * 200}]),
    )
    assert pdf.overflowing(side, 6) == []


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\\begin{align} a \\end{align}", "raw TeX"),
        ("$\\nosuchcommand{x}$", "cannot be typeset"),
        ("<div>Text</div>", "HTML <div>"),
        ("![a map](map.png)", "picture map.png is missing"),
        ("![a map](attachment:map.png)", "picture attachment:map.png is missing"),
        ("![a map](01-trial.ipynb)", "Save it as PNG or JPEG"),
        ("![a map](https://example.org/map.png)", "Paste it into the cell"),
        ("- ![a map](map.png)", "Give it a line of its own"),
        ('<span class="screen">Never closed.', "HTML <span"),
        ("A private letter: \U0010fffd", r"no installed font has .*U\+10FFFD"),
    ],
)
def test_what_would_print_wrongly_is_refused(printed, cells, source, message):
    with pytest.raises(ValueError, match=f"01-trial.*{message}"):
        printed("handouts", cells.text(source))


@pytest.mark.parametrize("kind", ["workbook", "answer-key"])
def test_a_document_of_many_lessons_names_the_one_at_fault(printed, cells, kind):
    with pytest.raises(ValueError, match=r"^01-trial\.ipynb: the HTML <div>"):
        printed(kind, cells.text("<div>Text</div>"))


def test_missing_or_failed_outputs_are_refused(cells):
    with pytest.raises(ValueError, match="no stored output"):
        code_blocks(cells.code("plots.lines(x)"))
    error = v4.new_output("error", ename="KeyError", evalue="", traceback=[])
    with pytest.raises(ValueError, match="KeyError"):
        code_blocks(v4.new_code_cell("x", outputs=[error]))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (
            "handouts",
            "Trial One. Two. Three. Next Four. Exercise 1.1 · Add Given. Aside. Hint Look.",
        ),
        ("worksheets", "Trial Two. Next Exercise 1.1 · Add Given. Hint Look."),
        (
            "slides",
            "One. Three. Four. Lesson 01 · Trial 2 Exercise 1.1 · Add Your turn Given. Less",
        ),
    ],
)
def test_marks_choose_the_sentences_for_each_medium(printed, cells, kind, expected):
    slide, sheet, both = (f'<span class="{c}">' for c in ("slide", "worksheet", "slide worksheet"))
    text = f"{slide}One.</span> {sheet}Two.</span> {slide}Three.</span>"
    text += f"\n\n## Next\n\n{slide}Four.</span>"
    hint = "<details><summary>Hint</summary>Look.</details>"
    task = f"### Exercise 1.1 · Add\n\n{both}Given.</span> Aside.\n\n{hint}"
    body = cells.text(text, "slide", "worksheet"), cells.text(task, "task", "worksheet")
    assert expected in printed(kind, *body).text


@pytest.mark.parametrize(
    ("kind", "place"), [("handouts", "glossary.md, beside the notebooks"), ("workbook", "page 4")]
)
def test_a_link_to_the_glossary_says_where_it_is(printed, cells, kind, place):
    pdf = printed(kind, cells.text("See the [glossary](glossary.md)."))
    assert f"See the glossary ({place})." in pdf.text
