"""The whole kit, built from the real lessons and read back with poppler.

To check one lesson against the rules alone, which is quick: `-k "rule and 04"`.
"""

import io
import re
from functools import cache
from unicodedata import normalize

import pptx
import pytest
import typst
from PIL import Image

from retrieval_course import lessons
from retrieval_course.class_file import ClassFile, plans
from retrieval_course.handouts import code_cells, pictures, typeset
from retrieval_course.handouts.appendices import terms
from retrieval_course.handouts.chapters import Chapter
from retrieval_course.handouts.documents import documents
from retrieval_course.handouts.kit import files, made
from retrieval_course.handouts.options import KINDS, Options
from retrieval_course.lessons import bundles, has_tag, lesson_number, lesson_path, lesson_paths
from retrieval_course.quizzes.variants import quiz_lessons
from retrieval_course.reading import read

PLANS = plans()
BOUND = [0, 18, 7]
read_lesson = cache(lessons.read_lesson)
chapter_of = cache(lambda path: Chapter(read(path)))
LESSONS = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.name[:2])


@pytest.fixture(scope="module", autouse=True)
def coarse_pictures():
    """Give each figure its true size on the page, but few pixels, which are most of the work."""

    @cache
    def coarse(stored):
        png = io.BytesIO()
        block = pictures.figure(stored)
        Image.open(io.BytesIO(block["png"])).reduce(8).save(png, "PNG")
        return block | {"png": png.getvalue()}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(code_cells, "figure", coarse)
        patch.setattr(typeset, "PIXELS_PER_INCH", 20)
        yield


@pytest.fixture(scope="module")
def kit(tmp_path_factory, read_pdf):
    folder = tmp_path_factory.mktemp("kit")
    # Moodle, Canvas and the solutions' PowerPoint files have their own tests. The workbook only
    # repeats the handouts, so a few lessons are enough to test its binding.
    whole = Options(only=[kind for kind in KINDS if kind not in ("moodle", "canvas", "workbook")])
    bound = documents(Options(only=["workbook"]), ClassFile().overridden(BOUND))
    for document in [*documents(whole, ClassFile()), *bound]:
        path = folder / document[0]
        if path.suffix == ".pdf" or path.parent.name == "slides":
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(made(document, whole, ClassFile()))
    return {p.relative_to(folder).as_posix(): read_pdf(p) for p in folder.rglob("*.pdf")}


def letters(text):
    """Ignore line breaks, hyphenation and punctuation."""
    return re.sub(r"[^a-z0-9]", "", text.lower())


def telling_pieces(solution, elsewhere):
    """The stretches of a solution, between its formulas, that no other cell also holds."""
    pieces = map(letters, re.split(r"\$.*?\$|<.*?>|```\w*|\]\(.*?\)|\n|\. ", solution))
    return [piece for piece in pieces if len(piece) >= 24 and piece not in elsewhere]


def figures_in(cells):
    return sum("image/png" in bundle for cell in cells for bundle in bundles(cell))


def prose_in(block):
    """The Markdown that a block shows, as Typst's markup."""
    rows = block["head"] + block["body"] if block.get("prose") else []
    inner = [b for key in ("before", "blocks", "task") for b in block.get(key, [])]
    pieces = [block.get("markup", ""), *block.get("items", []), *map(prose_in, inner)]
    return " ".join(pieces + [" ".join(cell) for row in rows for cell in row])


def as_read(markup):
    markup = re.sub(r"`.*?`", " ", markup)
    return re.sub(r'upright\("(.*?)"\)', r"\1", markup).replace("\\", "").replace("$", "")


def used_before_defined(slides, glossary_names):
    """The terms that are not in bold on the first slide to show them."""
    undefined = []
    for name in glossary_names:
        spellings = "|".join(re.escape(s.strip()) for s in re.split("[(),]", name) if s.strip())
        term = re.compile(rf"(?<![\w@-])({spellings})(e?s)?(?![\w@-])", re.IGNORECASE)
        for slide in slides:
            # Of a figure's description, only the title is seen.
            titles = [block.get("alt", "").split(". ")[0] for block in slide.blocks]
            text = as_read(" ".join([slide.title, *titles, *map(prose_in, slide.blocks)]))
            if slide.role != "objectives" and term.search(text):
                if not any(map(term.search, re.findall(r"#strong\[(.*?)\]", text))):
                    undefined.append((name, slide.title))
                break
    return undefined


@LESSONS
def test_rule_slides_have_titles_of_their_own_and_notes(path):
    for cell in read_lesson(path).cells:
        given = cell.metadata.get("slide", {})
        if has_tag(cell, "evidence"):
            assert given.get("title"), cell.source
        elif any(has_tag(cell, tag) for tag in ("slide", "predict", "reveal")):
            assert given.get("title") and given.get("notes"), cell.source
    slides = chapter_of(path).deck.slides
    titles = [slide.title for slide in slides]
    assert [title for title in titles if titles.count(title) > 1] == []
    assert slides[0].role == "objectives"


@LESSONS
def test_rule_a_term_is_defined_on_the_first_slide_that_uses_it(path):
    names = [as_read(term["english"]) for term in terms([int(path.name[:2])])]
    # The K of "cut-off (K)" is a symbol, and no spelling of the term.
    names = [name.removesuffix(" (K)") for name in names]
    assert used_before_defined(chapter_of(path).deck.slides, names) == []


def test_the_check_of_terms_sees_an_early_use(write_lesson, cells):
    folder = write_lesson(
        cells.text("## One\n\nA **hit** raises the RR.", "slide"),
        cells.text("## Two\n\n**Reciprocal rank** counts hits.", "slide"),
    )
    slides = chapter_of(folder / "01-trial.ipynb").deck.slides
    names = ["hit", "reciprocal rank (RR)", "unused"]
    assert used_before_defined(slides, names) == [("reciprocal rank (RR)", "One")]


@LESSONS
def test_rule_paper_and_slides_never_say_to_click(path):
    chapter = chapter_of(path)
    slides = [block for slide in chapter.deck.slides for block in slide.blocks]
    text = " ".join(map(prose_in, chapter.handout + chapter.worksheet + slides))
    orders = r"\b(?:Click|Drag|Slide|Press) |Shift\+Enter|\bsliders?\b|When you have chosen"
    assert re.findall(rf".{{,30}}(?:{orders}|[Rr]un th\w+ (?:next )?cells?\b).{{,30}}", text) == []


@LESSONS
def test_rule_a_worksheet_is_short_and_mentions_no_code(path, tmp_path, read_pdf):
    blocks = chapter_of(path).worksheet
    blocks = [inner for b in blocks for inner in b.get("before", []) + b.get("blocks", [b])]
    assert 1 <= sum(block["kind"] == "exercise" for block in blocks) <= 4
    text = " ".join(map(prose_in, blocks))
    calls = r"\w[(\[]|^(lib|evaluate|check)$"
    assert [code for code in re.findall("`(.*?)`", text) if re.search(calls, code)] == []
    assert not re.search(r"\b(pandas|numpy)\b", text)
    for paper in ("a4", "letter"):
        chosen = ClassFile().overridden([lesson_number(path)])
        (pdf,) = files(Options(only=["worksheets"], paper=paper), chosen).values()
        (tmp_path / "sheet.pdf").write_bytes(pdf)
        assert 2 <= len(read_pdf(tmp_path / "sheet.pdf").pages) <= 4, paper


@LESSONS
def test_rule_a_list_of_results_has_the_hits_of_its_figure(path):
    cells = [c for c in read_lesson(path).cells if "results" in c.metadata.get("slide", {})]
    blocks = [block for slide in chapter_of(path).deck.slides for block in slide.blocks]
    lists = [block for block in blocks if block["kind"] == "results"]
    for cell, block in zip([c for c in cells if has_tag(c, "slide")], lists, strict=True):
        described = " ".join(bundle.get("text/plain", "") for bundle in bundles(cell))
        for column in (column for column in block["columns"] if column["lines"][0]["rank"]):
            lines = [line for line in column["lines"] if line["rank"]]
            ranks = ", ".join(line["rank"] for line in lines if line["mark"] == "hit")
            expected = f"a list of {len(lines)}, " + (
                f"hits at rank {ranks}" if ranks else "no hits"
            )
            if cell.metadata.slide.results.get("graded"):
                expected = "grades " + " ".join(line["label"] or "unjudged" for line in lines)
            assert re.search(f"{expected}[.;]", described)


def test_the_kit_holds_every_document(kit):
    names = [f"{path.stem}.pdf" for path in lesson_paths()]
    with_quiz = [name for name in names if int(name[:2]) in quiz_lessons()]
    assert set(kit) == {
        *("workbook.pdf", "formula-sheet.pdf", "keys/answer-key.pdf", "exam.pdf", "keys/exam.pdf"),
        *(f"packs/{name}.pdf" for name in PLANS),
        *(kind + name for kind in ("handouts/", "worksheets/") for name in names),
        *(kind + name for kind in ("slides/", "keys/notes-", "keys/solutions-") for name in names),
        *(kind + name for kind in ("quizzes/", "keys/quiz-") for name in with_quiz),
    }


def test_solutions_are_in_the_key_and_nowhere_else(kit):
    cells = [cell for path in lesson_paths() for cell in read_lesson(path).cells]
    elsewhere = letters("".join(c.source for c in cells if not has_tag(c, "solution")))
    key = letters(kit["keys/answer-key.pdf"].text)
    for_learners = letters("".join(pdf.text for name, pdf in kit.items() if "keys/" not in name))
    for deck in kit["workbook.pdf"].path.parent.glob("slides/*.pptx"):
        slides = [s for s in pptx.Presentation(deck).slides if s.has_notes_slide]
        for_learners += letters("".join(s.notes_slide.notes_text_frame.text for s in slides))
    for cell in (cell for cell in cells if has_tag(cell, "solution")):
        pieces = telling_pieces(cell.source, elsewhere)
        assert any(piece in key for piece in pieces), cell.source
        assert [piece for piece in pieces if piece in for_learners] == []


def test_no_raw_tex_markup_or_checker_noise(kit):
    tex = r"\\(frac|text|sum|log|begin|times|max|min|le|ge|quad|sqrt)|\$\$|\$\w\$|[_^]\{"
    noise = r"</?(details|summary|table)|#strong|```|\.ipynb\)|To do\.|check\(\"|Passed 0"
    for name, pdf in kit.items():
        assert not re.search(f"{tex}|{noise}", pdf.text), name


@LESSONS
def test_no_figure_or_exercise_is_lost(kit, path):
    cells = read_lesson(path).cells
    handout, slides = kit[f"handouts/{path.stem}.pdf"], kit[f"slides/{path.stem}.pdf"]
    on_paper = [c for c in cells if not has_tag(c, "setup") and not has_tag(c, "screen")]
    assert handout.figures() == figures_in(on_paper) > 0
    drawn = [c for c in cells if has_tag(c, "slide") and "results" not in c.metadata.slide]
    assert slides.figures() >= figures_in(c for c in drawn if not has_tag(c, "explore"))
    assert handout.text.count("is interactive") == sum(has_tag(c, "explore") for c in on_paper)
    for task in (cell for cell in cells if has_tag(cell, "task")):
        assert letters(task.source.splitlines()[0]) in letters(handout.text)
        assert letters(task.source.splitlines()[0]) in letters(slides.text)


@LESSONS
def test_each_poll_is_followed_by_its_evidence_and_then_its_answer(kit, path):
    pages = kit[f"slides/{path.stem}.pdf"].pages
    polls = [number for number, page in enumerate(pages) if re.search(r"Predict\b.* A\.", page)]
    assert len(polls) == sum(has_tag(cell, "predict") for cell in read_lesson(path).cells)
    for number in polls:
        assert "The answer is" not in pages[number]
        answer = next(n for n in range(number, len(pages)) if "The answer is" in pages[n])
        assert "Evidence" in pages[answer - 1]


@LESSONS
def test_powerpoint_has_the_slides_of_the_pdf(kit, path):
    pdf = kit[f"slides/{path.stem}.pdf"]
    slides = pptx.Presentation(pdf.path.with_suffix(".pptx")).slides
    for slide, page in zip(slides, pdf.pages, strict=True):
        assert letters(normalize("NFKC", page)).startswith(letters(slide.shapes.title.text))


@pytest.mark.parametrize(("name", "plan"), PLANS.items())
def test_a_pack_binds_its_plans_worksheets_and_the_formula_sheet(kit, name, plan):
    pack = kit[f"packs/{name}.pdf"]
    assert list(map(int, re.findall(r"Worksheet (\d\d)", pack.text))) == list(plan.lessons)
    assert "NDCG@3" in pack.pages[-1]
    pages = re.findall(r"\(page (\d+)\)", pack.pages[0])
    for number, page in zip(plan.lessons, pages, strict=True):
        assert f"Worksheet {number:02}" in pack.pages[int(page) - 1]


@LESSONS
def test_key_points_never_open_a_page_and_evidence_always_does(kit, path):
    for kind, top in (("handouts", 62), ("worksheets", 0)):
        pages = kit[f"{kind}/{path.stem}.pdf"].pages_below(top)
        assert [page for page in pages if page.startswith("Key points")] == []
        asked = [number for number, page in enumerate(pages) if "evidence is overleaf" in page]
        assert all(pages[number + 1].startswith("The evidence") for number in asked)
        assert asked or kind == "worksheets" or path.name.startswith("00")


def test_the_workshop_takes_sixteen_pages_at_most(kit):
    assert len(kit["packs/three-hours.pdf"].pages) <= 16


def test_nothing_runs_into_the_margins(kit):
    margins = {"slides/": (42, 6), "keys/solutions-": (42, 6), "handouts/": (72, 30)}
    margins |= {"quizzes/": (51, 24), "exam": (51, 24), "keys/": (39, 18), "worksheets/": (45, 18)}
    for name, pdf in kit.items():
        if start := next((start for start in margins if name.startswith(start)), None):
            assert pdf.overflowing(*margins[start]) == [], name


def test_the_margin_check_sees_overflow(tmp_path, read_pdf):
    pages = b"Fine #pagebreak() #rect(width: 110%) #pagebreak() #move(dy: 26cm)[Low]"
    (tmp_path / "bad.pdf").write_bytes(typst.compile(pages, ignore_system_fonts=True))
    assert read_pdf(tmp_path / "bad.pdf").overflowing(57, 45) == [2, 3]


def test_the_workbook_binds_the_handouts_and_its_contents_are_right(kit):
    workbook = kit["workbook.pdf"]
    paths = [lesson_path(number) for number in BOUND]
    handouts = [kit[f"handouts/{path.stem}.pdf"] for path in paths]
    assert workbook.figures() == sum(handout.figures() for handout in handouts)
    first = next(n for n, page in enumerate(workbook.pages) if page.startswith("Lesson 00 Start"))
    contents = letters("".join(workbook.pages[:first]))
    for path, handout in zip(paths, handouts, strict=True):
        title = "lesson" + letters(read_lesson(path).cells[0].source.splitlines()[0])
        assert f"{title}{first + 1}" in contents
        assert letters(workbook.pages[first]).startswith(title)
        assert workbook.pages[first].endswith(f" {first + 1}")
        first += len(handout.pages)


def test_page_shapes(kit):
    assert kit["workbook.pdf"].size() == (595, 842)
    width, height = kit[f"slides/{lesson_paths()[0].stem}.pdf"].size()
    assert width * 9 == height * 16
