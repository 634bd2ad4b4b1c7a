"""Opening what people have saved, and saving for them."""

import codecs
import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path

from scorekeeper.errors import Refusal, StorageTrouble

MAX_BYTES = 50 * 1024 * 1024
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *([.:].*)?", re.IGNORECASE)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def check_size(name: str, size: int, state: str = "") -> None:
    if size > MAX_BYTES:
        raise Refusal("limit", f"{name} is over the limit of 50 MB{state}. Split it, and bring in the parts.")


def read_bytes(path: Path) -> bytes:
    try:
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode):
            check_size(path.name, status.st_size)
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal("unreadable-file", f"Cannot read {path}: {cause}. Check the name and the folder.") from None
    check_size(path.name, len(content))
    return content


def _encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    start = content[:400]
    if start.count(0) > len(start) // 8:
        return ("utf-16-le",) if start[1::2].count(0) > start[::2].count(0) else ("utf-16-be",)
    return "utf-8", "cp1252"


def decode(content: bytes, name: str) -> str:
    """Text with plain line ends, from any encoding that editors and spreadsheets commonly write."""
    for encoding in _encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding == "cp1252":
            _refuse_other_encoding(content, text, name)
        if "\0" in (text := text.rstrip("\0\x1a")):
            raise Refusal("unreadable-file", f"{name} holds NUL bytes, so it is not plain text. Save it again as text.")
        return text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise _not_text(name)


def _not_text(name: str) -> Refusal:
    return Refusal("unreadable-file", f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")


def _refuse_other_encoding(content: bytes, text: str, name: str) -> None:
    """Windows-1252 reads almost any bytes, so look for signs that it has read them wrongly."""
    if re.search(rb"[\xc2\xc3][\x80-\xbf]|[\xe2-\xe9][\x80-\xbf]{2}", content):
        raise Refusal("unreadable-file", f"{name} mixes UTF-8 with another encoding. Save it again as UTF-8.")
    # Whole words of accented letters are Cyrillic or Greek; these signs inside words are Japanese, Mac or DOS text.
    signs = "[‚ƒ†‡ˆ‰‹›˜¢¤¥¦§¨¬¯±µ¶¸¼½¾]"
    if re.search(rf"[^\x00-\x7f\xa0]{{4}}|[^\W\d]{signs}|{signs}[^\W\d]|[a-z][ŽŸ‘„]", text):
        raise _not_text(name)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path.name)


def _why_unwritable(path: Path) -> str | None:
    if sys.platform == "win32" and _WINDOWS_DEVICE.fullmatch(path.name):
        return "Windows keeps that name for a device"
    if path.is_dir():
        return "it is a folder"
    return None if path.parent.is_dir() else f"there is no folder {path.parent}"


def write_file(path: Path, content: bytes) -> None:
    """An existing file is replaced whole or not at all, and keeps its permissions."""
    if problem := _why_unwritable(path):
        raise Refusal("unwritable-file", f"Cannot write {path}: {problem}. Choose another name.")
    target = path.resolve()
    staged = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        with open(staged, "wb") as file:
            # Before there is anything in it to read.
            if target.exists():
                _copy_permissions(target, staged)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(staged, target)
    except OSError as error:
        remedy = "Free some space, or choose another folder."
        if isinstance(error, PermissionError):
            remedy = "If it is open in Excel or another program, close it there; or choose another name or folder."
        raise StorageTrouble("write-failed", f"Could not write {path}: {error.strerror}. {remedy}") from None
    finally:
        with suppress(OSError):
            staged.unlink()


def _copy_permissions(source: Path, target: Path) -> None:
    if sys.platform != "win32":
        status = source.stat()
        # Only root may give a file away, and some disks have no permissions at all.
        with suppress(OSError):
            os.chown(target, status.st_uid, status.st_gid)
        with suppress(OSError):
            target.chmod(stat.S_IMODE(status.st_mode))
