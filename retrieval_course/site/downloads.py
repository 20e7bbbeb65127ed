"""The few files that the site takes from package registries, each pinned by its checksum.

npm and pip fetch them, so the user's own registry, proxy and certificates apply.
"""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from retrieval_course.archives import unzipped, zipped


class Package(NamedTuple):
    """A file, and the command that downloads it into the current folder."""

    file: str
    sha256: str
    command: tuple[str, ...]


def npm(name: str, version: str, sha256: str) -> Package:
    """One version of a package on npm."""
    file = f"{name.lstrip('@').replace('/', '-')}-{version}.tgz"
    return Package(file, sha256, ("npm", "pack", "--ignore-scripts", f"{name}@{version}"))


PYODIDE_VERSION = "314.0.8"
PYODIDE = npm(
    "pyodide", PYODIDE_VERSION, "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
MATHS_FONT = npm(
    "@fontsource/stix-two-math",
    "5.3.0",
    "948de1b5470fbbd745fedbe6135797454fe833d94feecc6f2073cd771fe2f5fd",
)
PLATFORM = "pyemscripten_2026_0_wasm32"  # PYODIDE's, with Python 3.14
_PIP: tuple[str, ...] = (
    sys.executable,
    "-m",
    "pip",
    "download",
    "--no-deps",
    "--only-binary=:all:",
)
_PIP += ("--python-version=3.14", f"--platform={PLATFORM}")
# PyPI's only numpy for that platform is a release candidate, which may be deleted. Pyodide's own
# distribution has another, and keeps it.
NUMPY = Package(
    f"numpy-2.6.0rc1-cp314-cp314-{PLATFORM}.whl",
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    (*_PIP, "numpy==2.6.0rc1"),
)
DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
# What a browser never uses: half of the wheel.
_UNUSED = re.compile(r"/(tests|f2py|include|_examples)/|\.(pyi|pxd|a)$")


def cache_folder() -> Path:
    """Where downloads and frames are kept between builds."""
    chosen = os.environ.get("RETRIEVAL_COURSE_CACHE")
    folder = Path(chosen).absolute() if chosen else user_cache_path("retrieval-course")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def fetch(package: Package) -> bytes:
    """A package's file, from the cache if a true copy is there."""
    kept = cache_folder() / package.file
    if _is_true_copy(kept, package):
        return kept.read_bytes()
    tool, *arguments = package.command
    if not (program := shutil.which(tool)):
        raise ValueError(
            f"The first build needs {tool}, to download {package.file}. Install Node.js, "
            f"or copy that file to {kept.parent}."
        )
    print(f"Downloading {package.file}...")
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        done = subprocess.run(
            [program, *arguments], cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            raise ValueError(f"Cannot download {package.file}:\n{done.stderr.strip()}")
        if not _is_true_copy(new := Path(scratch, package.file), package):
            raise ValueError(f"The download of {package.file} has the wrong checksum.")
        new.replace(kept)
    return kept.read_bytes()


def _is_true_copy(path: Path, package: Package) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == package.sha256


def unpack(package: Package) -> dict[str, bytes]:
    """The files of an npm package, by name."""
    with tarfile.open(fileobj=io.BytesIO(fetch(package))) as archive:
        opened = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): file.read() for name, file in opened if file}


def numpy_wheel(lock: bytes) -> bytes:
    """Either numpy, from the cache if one is there. `lock` has the checksum of Pyodide's."""
    listed = json.loads(lock)["packages"]["numpy"]
    file = listed["file_name"]
    wheels, causes = [NUMPY, Package(file, listed["sha256"], (*_PIP, DISTRIBUTION + file))], []
    for wheel in sorted(wheels, key=lambda w: not _is_true_copy(cache_folder() / w.file, w)):
        try:
            return fetch(wheel)
        except ValueError as error:
            causes.append(str(error))
    raise ValueError("\n".join(causes))


def _trimmed(wheel: bytes) -> bytes:
    return zipped(
        {name: file for name, file in unzipped(wheel).items() if not _UNUSED.search(name)}
    )


def borrowed_files() -> dict[str, bytes]:
    """Python, numpy and the maths font, by their places in the site."""
    pyodide, font = unpack(PYODIDE), unpack(MATHS_FONT)
    runtime = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
    return {f"python/{name}": pyodide[name] for name in runtime} | {
        "python/pyodide.js": pyodide["pyodide.mjs"],
        "python/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "python/numpy.zip": _trimmed(numpy_wheel(pyodide["pyodide-lock.json"])),
        "_static/maths.woff2": font["files/stix-two-math-latin-400-normal.woff2"],
        "_static/maths-licence.txt": font["LICENSE"],
    }
