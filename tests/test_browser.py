"""A learner's first two days, in a real Chromium. Set CHROMIUM to a browser not on PATH."""

import os
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect, sync_playwright

from retrieval_course.lessons import lesson_paths

BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE_MS = 180_000
NOTEBOOK = "jupyterapp.shell.currentWidget"


@pytest.fixture
def page(missing_tool):
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else BROWSER_NAMES
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        missing_tool(f"no Chromium found as {', '.join(names)}; set CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=NO_BACKGROUND_NETWORKING
        )
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def wait_until_in_front(page, name):
    page.wait_for_function(
        f"""name => window.jupyterapp && {NOTEBOOK}?.context?.path === name
            && {NOTEBOOK}.sessionContext.session?.kernel?.status === 'idle'""",
        arg=name,
    )


def run_all(page, name):
    """Run the lesson in front, and check that every cell ran without an error or a warning."""
    wait_until_in_front(page, name)
    # Cleared first, so that a stored output cannot pass for a fresh one.
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    cells = page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    return cells


def select(page, index):
    """Scroll to a cell, since JupyterLab draws only those that are in view."""
    page.evaluate(f"index => {{ {NOTEBOOK}.content.activeCellIndex = index }}", index)
    page.evaluate(f"index => {NOTEBOOK}.content.scrollToItem(index)", index)
    return page.locator(f"#{page.evaluate(f'{NOTEBOOK}.id')} .jp-Cell.jp-mod-active")


def test_run_all_then_a_slider_redraws_its_figure(page, start_lab, tmp_path):
    page.goto(start_lab(tmp_path / "course").url)
    run_all(page, "00-start-here.ipynb")

    lesson = "01-recall-at-k.ipynb"
    command(page, "docmanager:open", path=lesson)
    cells = run_all(page, lesson)

    first = next(i for i, cell in enumerate(cells) if "explore" in cell["metadata"].get("tags", []))
    cell = select(page, first)
    figure = cell.locator("img.widget-image")
    choice = cell.get_by_role("button", name="A", exact=True)
    expect(choice).to_be_visible(timeout=30_000)
    expect(figure).to_have_count(0)  # It is a prediction's evidence, even after Run All.
    choice.click()
    expect(figure).to_be_visible(timeout=30_000)

    # The address changes on any update, so the pixels are what is compared.
    pixels = """image => {
        if (!image.complete || !image.naturalWidth) return null;
        const canvas = document.createElement('canvas');
        canvas.width = image.naturalWidth;
        canvas.height = image.naturalHeight;
        canvas.getContext('2d').drawImage(image, 0, 0);
        return canvas.toDataURL();
    }"""
    image = figure.element_handle()
    before = page.wait_for_function(pixels, arg=image).json_value()
    cell.locator(".noUi-handle").first.press("ArrowLeft")
    page.wait_for_function(
        f"([image, before]) => ![null, before].includes(({pixels})(image))",
        arg=[image, before],
        polling=200,
        timeout=30_000,
    )


SMALL_LESSON = [
    """import pandas as pd
from lib import plots, widgets
from retrieval_course.prediction import predict
from retrieval_course.checker import check, progress
def draw(hits): return plots.rankings({"Secret": [1] * hits})
text, table = "Secret", pd.DataFrame({"Secret": [0.93]})""",
    'widgets.slide("Hits", [1, 2], draw)',
    "predict(text, table, draw(3), widgets.slide(text, [1, 2], draw))",
    'check("count-hits", lambda ranking, relevant: len(set(ranking) & relevant))',
    "progress(0)",
]
EXPLORER, PREDICTION, EXERCISE, PROGRESS = 1, 2, 3, 4
CARRY_ON = "To carry on, choose Run"


def test_predict_save_stop_and_come_back(page, start_lab, tmp_path):
    expect.set_options(timeout=60_000)
    page.set_viewport_size({"width": 1366, "height": 2000})  # Every cell is in view.
    folder = tmp_path / "course"
    folder.mkdir()
    path = folder / lesson_paths()[2].name
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [new_code_cell(source) for source in SMALL_LESSON]
    nbformat.write(new_notebook(cells=cells, metadata=kernel), path)
    lab = start_lab(folder)
    page.goto(lab.url)
    wait_until_in_front(page, lesson_paths()[0].name)
    command(page, "docmanager:open", path=path.name)
    run_all(page, path.name)

    # Evidence of every kind is kept out of the page until a choice is made.
    prediction = select(page, PREDICTION).locator(".jp-OutputArea")
    expect(prediction.get_by_role("button")).to_have_text(["A", "B", "C"])
    assert "Secret" not in prediction.inner_html()
    expect(prediction.locator("img, table")).to_have_count(0)
    prediction.get_by_role("button", name="B").click()
    for evidence in ["pre", "table", ".widget-html img", ".noUi-handle", "img.widget-image"]:
        expect(prediction.locator(evidence)).to_be_visible()
    expect(prediction.get_by_role("button", name="A")).to_be_disabled()

    # While the kernel lives, a reload keeps the controls.
    command(page, "docmanager:save")
    page.reload()
    wait_until_in_front(page, path.name)
    expect(select(page, EXPLORER).locator(".noUi-handle")).to_be_visible()
    expect(page.get_by_text(CARRY_ON)).to_have_count(0)

    page.goto("about:blank")
    lab.process.terminate()
    lab.process.wait(60)
    saved = path.read_bytes()
    lab = start_lab(folder)
    assert "1 of 2  00-start-here" in lab.log.read_text()
    page.goto(lab.url)
    expect_still_pictures(page, path.name)
    page.reload()  # Now there is a kernel, but not the one that made the widgets.
    expect_still_pictures(page, path.name)
    assert path.read_bytes() == saved
    command(page, "docmanager:save")
    page.reload()
    expect_still_pictures(page, path.name)

    exercise = select(page, EXERCISE)
    command(page, "notebook:run-cell")
    expect(exercise).to_contain_text("Run All Above Selected Cell")
    command(page, "notebook:run-all-above")
    expect(select(page, EXPLORER).locator(".noUi-handle")).to_be_visible()
    expect(page.get_by_text(CARRY_ON)).to_have_count(0)
    progress = select(page, PROGRESS)
    command(page, "notebook:run-cell")
    expect(progress).to_contain_text("Passed 1 of 2")
    assert [cell.source for cell in nbformat.read(path, 4).cells] == SMALL_LESSON

    # After a restart, each control says how to bring it back.
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    for place in (EXPLORER, PREDICTION):
        stopped = select(page, place).locator(".control.jupyter-widgets-disconnected")
        expect(stopped).to_be_visible()
        expect(stopped.locator("img:visible, button:visible")).to_have_count(0)
        assert "Run the cells" in stopped.evaluate("e => getComputedStyle(e, '::before').content")


def expect_still_pictures(page, name):
    wait_until_in_front(page, name)
    expect(select(page, EXPLORER).locator(".jp-OutputArea img")).to_be_visible()
    prediction = select(page, PREDICTION)
    expect(prediction.locator("summary")).to_be_visible()
    expect(prediction.locator(".evidence")).to_have_count(4)
    expect(prediction.locator(".evidence:visible")).to_have_count(0)
    expect(page.get_by_text(CARRY_ON)).to_have_count(2)
    expect(page.get_by_text("model not found")).to_have_count(0)
