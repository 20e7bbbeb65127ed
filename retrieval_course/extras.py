"""The optional packages that the kit and the website need, by the extra that installs them."""

from importlib.util import find_spec

_HANDOUTS = ("manimgx_fonts_cjk", "pptx", "pypandoc", "text2qti", "typst")
MODULES = {
    "handouts": _HANDOUTS,
    "site": (*_HANDOUTS, "babel", "furo", "myst_parser", "pip", "platformdirs", "sphinx"),
}


def is_installed(extra: str) -> bool:
    """Say whether every package of an extra is there."""
    return all(map(find_spec, MODULES[extra]))


def require(extra: str) -> None:
    """Refuse to run the command of this name without its extra, and say how to get that."""
    if not is_installed(extra):
        raise ValueError(
            f"This needs the {extra} extra. In the course's folder, run "
            f"`uv run --extra {extra} retrieval-course {extra} DIR`, "
            f'or first `pip install ".[{extra}]"`.'
        )
