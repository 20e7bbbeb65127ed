"""A module for each command: its docstring is the help, and `configure` adds its flags.

Each imports its heavy or optional packages only when it runs.
"""

import os
import sys
from pathlib import Path

# nbformat loads jsonschema, which would spend over a second compiling this optional grammar of
# web addresses. No notebook needs it, and None makes its import fail at once.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def folder(text: str) -> Path:
    """Read a DIR argument. A shell on Windows leaves ~ as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on "~x")
