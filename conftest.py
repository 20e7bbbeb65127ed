"""How pytest runs the notebooks. It lives up here because tests/conftest.py cannot see them."""

import os
import tempfile
from importlib.util import find_spec

import nbval.plugin
import pytest
from nbval.kernel import RunningKernel


def pytest_configure(config):
    """Start nbval's kernels in empty folders, so that what lessons write is thrown away."""
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)

    def start_kernel(name, cwd, **options):
        return RunningKernel(name, cwd=tempfile.mkdtemp(dir=scratch.name), **options)

    nbval.plugin.RunningKernel = start_kernel


def pytest_collection_modifyitems(items):
    skip_faiss = find_spec("faiss") is None and os.environ.get("CI") != "true"
    for item in items:
        if not isinstance(item, nbval.plugin.IPyNbCell):
            continue
        # Pixels vary with the fonts installed. nbval ignores pictures, but not those inside HTML.
        item.parent.sanitize_patterns[r"data:image/png;base64,[\w+/=]+"] = "PICTURE"
        if skip_faiss and item.path.name.startswith("09-"):
            item.add_marker(pytest.mark.skip("lesson 09 needs Faiss, which is not installed"))
