"""Durable writes: stage every file first, and only then put any in place."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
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
        earlier = [path for copies in self.files[:-1] for path in copies]
        deciding, *others = self.files[-1]
        fresh = [path for path in earlier if not path.exists()]
        try:
            for path in self.markers:
                path.touch()
            sync_folders(path.parent for path in self.markers)
            for path in earlier:
                put_in_place(path)
            sync_folders(path.parent for path in earlier)
            put_in_place(deciding)
        except OSError:
            _remove(fresh)
            raise
        finally:
            # Asked of the disk, since Ctrl-C may strike between the rename and the next line.
            if self.on_saved and not os.path.lexists(temporary(deciding)):
                self.on_saved()
        try:
            for path in others:
                put_in_place(path)
            sync_folders(path.parent for path in (deciding, *others))
            self.files = []
            _remove(self.markers)
        except OSError as error:
            # The change now stands, and an error would invite a retry that doubles it.
            self.notify(f"That was saved, but the disk did not confirm both copies ({cause(error)}). Run `doctor`.")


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
