"""Put a command's finished files in a folder, and never at the cost of a user's own file.

An error or Ctrl-C puts the earlier files back. A kill or a power cut may leave some files missing,
but never half a file or a mixture of two runs, and the next run mends it.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from retrieval_eval.disk import write_draft

VERSION = 2

Checksums = dict[str, str]


@dataclass(frozen=True)
class Publisher:
    """A folder, and the name within it of the record of what one command has written there.

    >>> site = Publisher(getfixture("tmp_path"), ".site.json")
    >>> site.publish({"index.html": b"Hello"})
    >>> list(site.own_files())
    ['index.html']
    """

    folder: Path
    record: str

    @property
    def scratch(self) -> Path:
        """Where files wait on their way in and out. The name is fixed, for the next run to find."""
        return self.folder / f"{self.record}.building"

    def own_files(self) -> Checksums:
        """The files that the command wrote, and that nobody has changed since."""
        own = {}
        for name, known in _read_record(self.folder / self.record).items():
            path = self.folder / name
            is_inside = ".." not in Path(name).parts and not Path(name).anchor
            is_plain_file = is_inside and path.is_file() and not path.is_symlink()
            if is_plain_file and (checksum := _checksum(path.read_bytes())) in known:
                own[name] = checksum
        return own

    def check(self, names: Iterable[str]) -> Checksums:
        """Refuse a name that is taken by anything but our own file, and give `own_files`."""
        own = self.own_files()
        for name in names:
            path = self.folder / name
            if blocking := next((parent for parent in path.parents if parent.is_file()), None):
                raise ValueError(f"{blocking} is a file, where this command needs a folder.")
            if os.path.lexists(path) and name not in own:
                raise ValueError(
                    f"{path} was not written by this command, or has been changed since. "
                    "Move it, or choose another place for the new files."
                )
        return own

    def publish(self, files: Mapping[str, bytes], *, keep_earlier: bool = False) -> None:
        """Write `files`, in order. The command's other files go, unless `keep_earlier` is true."""
        old = self.check(files)
        new = old.copy() if keep_earlier else {}
        new |= {name: _checksum(content) for name, content in files.items()}
        leaving = [name for name in reversed(old) if old[name] != new.get(name)]
        arriving = [name for name in files if new[name] != old.get(name)]

        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(parents=True)
        try:
            # Every old file leaves before a new one arrives.
            moves = [(self.folder / n, self.scratch / f"old-{i}") for i, n in enumerate(leaving)]
            for number, name in enumerate(arriving):
                draft = self.scratch / f"new-{number}"
                write_draft(draft, files[name])
                moves.append((draft, self.folder / name))
            self._swap(moves, old, new)
        finally:
            shutil.rmtree(self.scratch, ignore_errors=True)

    def _swap(self, moves: list[tuple[Path, Path]], old: Checksums, new: Checksums) -> None:
        begun = []
        try:
            self._write_record(old, new)  # Wherever we stop, the files of both runs are ours.
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                begun.append((source, target))
                source.replace(target)
            for folder in {path.parent for move in moves for path in move}:
                _flush_folder(folder)
        except BaseException:  # Ctrl-C, or a file that a viewer on Windows holds open.
            for source, target in reversed(begun):
                if not source.exists():
                    target.replace(source)
            self._write_record(old)
            raise
        self._write_record(new)

    def _write_record(self, *runs: Checksums) -> None:
        written = {name: [run[name] for run in runs if name in run] for r in runs for name in r}
        record, draft = self.folder / self.record, self.scratch / "record"
        text = json.dumps({"version": VERSION, "written": written}, indent=1)
        write_draft(draft, f"{text}\n".encode())
        draft.replace(record)
        _flush_folder(record.parent)


def _read_record(path: Path) -> dict[str, list[str]]:
    """Each file's checksums. Before version 2, the kit and the marks kept one, not a list."""
    if not path.exists():
        return {}
    with suppress(ValueError):
        match json.loads(path.read_bytes()):
            case {"written": dict(written), **rest} if rest.get("version", 1) in (1, VERSION):
                return {name: s if isinstance(s, list) else [s] for name, s in written.items()}
    raise ValueError(
        f"{path} is damaged, or comes from a newer release of the course. "
        "Choose another place for the new files."
    )


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _flush_folder(folder: Path) -> None:
    """Make the renames in a folder last. Windows and some network disks offer no way to ask."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
