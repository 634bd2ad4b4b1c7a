"""Durable writes: stage every file first, and only then put any in place."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

Notify = Callable[[str], None]


def cause(error: OSError) -> str:
    return error.strerror or str(error)


def temporary(path: Path) -> Path:
    """Where a file is staged."""
    return path.with_name(path.name + ".tmp")


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        # A drive that is not there is its own parent.
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folders([folder.parent])


def sync(descriptor: int) -> None:
    """Push a file, or a folder's list of names, all the way to the disk."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On macOS fsync stops at the drive's cache. Some network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folders(folders: Iterable[Path]) -> None:
    if sys.platform != "win32":
        for folder in dict.fromkeys(folders):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                sync(descriptor)
            finally:
                os.close(descriptor)


def stage(path: Path, content: bytes) -> None:
    """Write and sync a file under its temporary name."""
    make_folder(path.parent)
    with open(temporary(path), "wb") as file:
        file.write(content)
        file.flush()
        sync(file.fileno())


def put_in_place(path: Path) -> None:
    """Rename a staged file over the real one."""
    # Windows refuses to replace a file while a reader or a virus scanner has it open.
    for _ in range(40 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return os.replace(temporary(path), path)
        time.sleep(0.05)
    return os.replace(temporary(path), path)


class Commit:
    """The files of one change. The last one staged decides: until it is in place, the others mean nothing."""

    def __init__(self, notify: Notify, on_saved: Callable[[], None] | None = None) -> None:
        self.notify = notify
        self.on_saved = on_saved
        self.files: list[list[Path]] = []
        self.markers: list[Path] = []
        """They are made before the first file is in place, and outlast a change that is cut off."""

    def stage(self, copies: list[Path], content: bytes) -> None:
        self.files.append(copies)
        for path in copies:
            stage(path, content)

    def finish(self) -> None:
        if not self.files:
            return
        *earlier, (deciding, *deciding_twins) = self.files
        # A file that is here already changes only one copy before the decision, so its twin is the way back.
        spared = {copies[0]: copies[1] for copies in earlier if all(path.exists() for path in copies)}
        before = [path for copies in earlier for path in (copies[:1] if copies[0] in spared else copies)]
        after = [*spared.values(), *deciding_twins]
        old_contents = {path: path.read_bytes() if path.exists() else None for path in before}
        try:
            for path in self.markers:
                path.touch()
            sync_folders(path.parent for path in self.markers)
            for path in before:
                put_in_place(path)
            sync_folders(path.parent for path in before)
            put_in_place(deciding)
        finally:
            # Asked of the disk, since Ctrl-C may strike between the rename and the next line.
            if os.path.lexists(temporary(deciding)):
                self._roll_back(old_contents, spared)
            elif self.on_saved:
                self.on_saved()
        try:
            for path in after:
                put_in_place(path)
            sync_folders(path.parent for path in (deciding, *after))
            self.files = []
            _remove(self.markers)
        except OSError as error:
            # The change now stands, and an error would invite a retry that doubles it.
            self.notify(f"That was saved, but the disk did not confirm both copies ({cause(error)}). Run `doctor`.")

    def _roll_back(self, old_contents: Mapping[Path, bytes | None], twins: Mapping[Path, Path]) -> None:
        """Put back each file that was replaced. If one cannot be, the markers stay, to say that it does not count."""
        with suppress(OSError):
            for path, content in old_contents.items():
                if not os.path.lexists(temporary(path)):
                    _put_back(path, content, twins.get(path))
            sync_folders(path.parent for path in old_contents)
            _remove(self.markers)


def _put_back(path: Path, content: bytes | None, twin: Path | None) -> None:
    if content is None:
        path.unlink()
        return
    try:
        stage(path, content)
        put_in_place(path)
    except OSError:
        if twin is None or twin.read_bytes() != content:
            raise
        # A full disk still lets a file go, and any release mends a missing copy from its twin.
        path.unlink()


@contextmanager
def committing(notify: Notify, on_saved: Callable[[], None] | None = None) -> Iterator[Commit]:
    """All that is staged in the block is put in place after it, or none."""
    commit = Commit(notify, on_saved)
    try:
        yield commit
        commit.finish()
    finally:
        _remove(temporary(path) for copies in commit.files for path in copies)


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
