"""Hooks for the whole test run. They are up here because tests/conftest.py cannot see notebooks."""

import os
import re
import tempfile
from importlib.util import find_spec

import nbval.plugin
import pytest
from nbval.kernel import RunningKernel

IN_CI = os.environ.get("CI") == "true"


def pytest_configure(config):
    """Start nbval's kernels in empty folders, so that what lessons write is thrown away."""
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)

    def start_kernel(name, cwd, **options):
        return RunningKernel(name, cwd=tempfile.mkdtemp(dir=scratch.name), **options)

    nbval.plugin.RunningKernel = start_kernel


def pytest_collection_modifyitems(items):
    skip_faiss = find_spec("faiss") is None and not IN_CI
    for item in items:
        if not isinstance(item, nbval.plugin.IPyNbCell):
            continue
        # Pixels vary with the fonts installed. nbval ignores pictures, but not those inside HTML.
        # The first 32 letters hold the width and height, which do not vary, so they are compared.
        item.parent.sanitize_patterns[r"(?<=image/png;base64,.{32})[\w+/=]+"] = "PICTURE"
        if skip_faiss and item.path.name.startswith("09-"):
            item.add_marker(pytest.mark.skip("lesson 09 needs Faiss, which is not installed"))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Skip test files that import a package which pyproject.toml leaves out on some machines."""
    report = yield
    absent = re.search(r"No module named '(faiss|ir_measures|pytrec_eval)'", report.longreprtext)
    if report.failed and absent and not IN_CI:
        report.outcome = "skipped"
        report.longrepr = (str(collector.path), 1, f"{absent[1]} is not installed")
    return report
