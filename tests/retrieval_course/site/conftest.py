"""One draft of the whole site, a browser, and a careless host that keeps sites in sub-folders."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler
from importlib.util import find_spec

import pytest
from filelock import FileLock

from retrieval_course import extras
from retrieval_course.cli import main
from retrieval_course.site.serving import Server
from tests.retrieval_course.site.learner import SHARE_PYTHON

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True},
    "laptop": {"viewport": {"width": 1366, "height": 768}},
}
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE_MS = 120_000
SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"


class Careless(SimpleHTTPRequestHandler):
    """Gets wrong the types that real hosts do."""

    def guess_type(self, path):
        is_wrong = path.endswith((".js", ".json", ".wasm"))
        return "text/plain" if is_wrong else super().guess_type(path)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """A folder that every worker of this run shares, and its address."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "served"
    folder.mkdir(exist_ok=True)
    with Server(("127.0.0.1", 0), partial(Careless, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def build(served, missing_tool):
    """Build a draft with the real command, unless one has that name already. Give its folder."""
    if not extras.is_installed("site") or not shutil.which("npm"):
        missing_tool("the site needs npm and the site extra")

    def build(name, *flags):
        with FileLock(served[0] / f"{name}.lock"):
            if not (served[0] / name).exists():
                assert main(["site", str(served[0] / name), "--draft", *flags]) == 0
        return served[0] / name

    return build


@pytest.fixture(scope="session")
def site(build):
    return build("course")


@pytest.fixture(scope="module")
def browser(missing_tool):
    if not find_spec("playwright"):
        missing_tool("playwright is not installed")
    from playwright.sync_api import expect, sync_playwright

    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        missing_tool("no Chromium found; set CHROMIUM to its path")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
    expect.set_options(timeout=None)


def visiting(browser, served):
    """Open a file in a new profile. A script's error, or a request that strays, fails the test.

    The browser asks to save data unless told otherwise, so Python starts only for a check.
    """
    pages, faults = [], []

    def visit(path, screen="laptop", script=SAVE_DATA, **options):
        context = browser.new_context(**SCREENS[screen], **options, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(script)
        pages.append(page := context.new_page())
        page.site = f"{served[1]}/{path.parent.relative_to(served[0]).as_posix()}/"
        page.requested = []
        context.on("request", lambda request: page.requested.append(request.url))
        context.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("dialog", lambda dialog: dialog.accept())
        page.goto(page.site + path.name)
        return page

    yield visit
    for page in pages:
        faults += [u for u in page.requested if not u.startswith((page.site, "data:", "blob:"))]
        page.context.close()
    assert not faults


visit = pytest.fixture(visiting, name="visit")
long_visit = pytest.fixture(visiting, name="long_visit", scope="module")


@pytest.fixture(scope="module")
def keeper(site, long_visit):
    return long_visit(site / "about.html", "phone")


@pytest.fixture
def tab(keeper):
    """Open a page in a phone's new tab. All share one Python, and each test starts with no work."""
    keeper.evaluate("localStorage.clear()")
    opened = []

    def tab(name):
        with keeper.expect_popup() as popup:
            keeper.evaluate("void open('about:blank')")
        opened.append(page := popup.value)
        page.add_init_script(SHARE_PYTHON)
        page.site = keeper.site
        page.goto(keeper.site + name)
        return page

    yield tab
    for page in opened:
        page.close()


@pytest.fixture(scope="session")
def serious_faults(site):
    """What axe-core finds wrong with a page."""
    from retrieval_course.site.downloads import npm, unpack

    checksum = "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
    axe = unpack(npm("axe-core", "4.14.1", checksum))["axe.min.js"].decode()

    def serious_faults(page):
        page.evaluate(axe)
        return page.evaluate(
            """async () => (await axe.run({resultTypes: ['violations'], preload: false})).violations
                .filter(fault => ['serious', 'critical'].includes(fault.impact))
                .map(fault => [fault.id, fault.nodes.slice(0, 3).map(node => node.html)])"""
        )

    return serious_faults
