"""A learner's first minutes, in a real Chromium. Set CHROMIUM to a browser that is not on PATH."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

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


def run_all(page, name):
    """Run the lesson in front, and check that every cell ran without an error or a warning."""
    page.wait_for_function(
        f"""name => window.jupyterapp && {NOTEBOOK}?.context?.path === name
            && {NOTEBOOK}.sessionContext.session?.kernel?.status === 'idle'""",
        arg=name,
    )
    # Cleared first, so that a stored output cannot pass for a fresh one.
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    cells = page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    return cells


def test_run_all_then_a_slider_redraws_its_figure(page, start_lab, tmp_path):
    page.goto(start_lab(tmp_path / "course").url)
    run_all(page, "00-start-here.ipynb")

    lesson = "01-recall-at-k.ipynb"
    page.evaluate(
        "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }", lesson
    )
    cells = run_all(page, lesson)

    # JupyterLab draws only the cells that are in view.
    first = next(i for i, cell in enumerate(cells) if "explore" in cell["metadata"].get("tags", []))
    page.evaluate(f"index => {{ {NOTEBOOK}.content.activeCellIndex = index }}", first)
    page.evaluate(f"index => {NOTEBOOK}.content.scrollToItem(index)", first)
    cell = page.locator(f"#{page.evaluate(f'{NOTEBOOK}.id')} .jp-Cell.jp-mod-active")
    figure = cell.locator("img.widget-image")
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
