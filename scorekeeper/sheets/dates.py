"""Dates as sheets spell them. Whether 03/06 is March or June is settled for a whole sheet at once."""

import datetime
import re
from collections.abc import Mapping
from functools import lru_cache

from scorekeeper.phrasing import quoted
from scorekeeper.sheets.cells import fault
from scorekeeper.spelling import fold

_LANGUAGES = ["en", "fr", "de", "es", "ja"]
_WEEKDAY = re.compile(r"\(?\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b[.)]?,?")
_TIME = re.compile(r"(t|,? (at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|gmt)? ?([-+]\d\d:?\d\d)?$")

_OF_THE_FILE = re.compile(r"\b(exported|generated|updated|printed|created|modified|as of)\b", re.IGNORECASE)
_EXCEL_DAY_ZERO = datetime.date(1899, 12, 30)


@lru_cache(maxsize=1024)
def _spelt(text: str) -> datetime.datetime | None:
    """dateparser is slow, so it is asked about each word once, and not about each date."""
    import dateparser

    settings = {"STRICT_PARSING": any(map(str.isdigit, text)), "PARSERS": ["absolute-time"]}
    found: datetime.datetime | None = dateparser.parse(text, languages=_LANGUAGES, settings=settings)
    return found


def _month(word: str) -> int | None:
    date = _spelt(f"28 {word} 2020") if len(word) >= 3 else None
    return date.month if date else None


def _is_weekday(word: str) -> bool:
    return word.isalpha() and not _month(word) and (word in "月火水木金土" or _spelt(word) is not None)


def time_in(cell: str) -> int | None:
    """Seconds into the evening, in which the small hours come last."""
    match = re.search(r"(\d{1,2}):(\d\d)(?::(\d\d))? ?([ap])?", cell.lower()) if ":" in cell else None
    if not match:
        return None
    hour = int(match[1]) % 12 + 12 * (match[4] == "p") if match[4] else int(match[1])
    return (hour + 24 * (hour < 6)) * 3600 + int(match[2]) * 60 + int(match[3] or 0)


def _day(year: str, month: int | str, day: str) -> str | None:
    full_year = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 70 else 1900)
    try:
        return datetime.date(full_year, int(month), int(day)).isoformat() if full_year >= 1900 else None
    except ValueError:
        return None


@lru_cache(maxsize=256)
def readings(cell: str) -> dict[str, str]:
    """The date under each order, `dmy` and `mdy`, that gives one. Empty if this is no date."""
    text = _TIME.sub("", _WEEKDAY.sub("", fold(cell[:80])).strip(" ,:"))
    text = re.sub(r"(?<=\d)(st|nd|rd|th|er)\b|\b(of|de|del|the|le|den|am|el)\b|\(.\)$|.曜日?$", " ", text)
    parts = re.findall(r"[0-9]+|[^\W\d年月日]+|[^-/.,'\s年月日]", text)
    shape = " ".join(str(len(part)) if re.fullmatch("[0-9]+", part) else "m" for part in parts)
    if re.fullmatch(r"m ([12] m|m [12]|[12] [12]) [24]|m 4 [12] [12]", shape) and _is_weekday(parts[0]):
        parts, shape = parts[1:], shape[2:]
    if "年" in text and shape.startswith("2 "):
        parts[0], shape = f"20{parts[0]}", f"4{shape[1:]}"
    if re.fullmatch("[12] [12] [24]", shape):
        first, second, year = parts
        both = {"dmy": _day(year, second, first), "mdy": _day(year, first, second)}
        return {order: date for order, date in both.items() if date}
    date = _plain(parts, shape)
    return {"dmy": date, "mdy": date} if date else {}


def _plain(parts: list[str], shape: str) -> str | None:
    if re.fullmatch("4 [12] [12]", shape):
        return _day(parts[0], parts[1], parts[2])
    if shape == "8":
        return _day(parts[0][:4], parts[0][4:6], parts[0][6:])
    if re.fullmatch(r"5( \d+)?", shape) and 20000 < int(parts[0]) < 80000:
        return (_EXCEL_DAY_ZERO + datetime.timedelta(int(parts[0]))).isoformat()
    for pattern, (year, month, day) in (
        ("[12] m [24]", (2, 1, 0)),
        ("m [12] [24]", (2, 0, 1)),
        ("4 m [12]", (0, 1, 2)),
    ):
        if re.fullmatch(pattern, shape) and (number := _month(parts[month])):
            return _day(parts[year], number, parts[day])
    return None


def settle(cells: Mapping[str, int], order: str | None) -> tuple[dict[str, str], str | None]:
    """Each spelling (with its first line) → its date; and the order, if any date depended on it."""
    read = {cell: readings(cell) for cell in cells}
    for cell, options in read.items():
        if not options:
            raise fault(cells[cell], f"{quoted(cell)} is not a whole date. Write it like 2026-03-06.")
    if order is None:
        order = next((next(iter(options)) for options in read.values() if len(options) == 1), None)
    doubtful = [cell for cell, options in read.items() if len(set(options.values())) > 1]
    if doubtful and order is None:
        cell = doubtful[0]
        raise fault(
            cells[cell],
            f"{quoted(cell)} could be {' or '.join(read[cell].values())}. Add --date-order dmy or --date-order mdy.",
            "needs-date-order",
        )
    chosen = order or "dmy"
    for cell, options in read.items():
        if chosen not in options:
            first = "day" if chosen == "dmy" else "month"
            raise fault(cells[cell], f"{quoted(cell)} cannot have the {first} first. Use one order for every date.")
    return {cell: options[chosen] for cell, options in read.items()}, order if doubtful else None


def lacks_year(cell: str) -> bool:
    """As "3 Jan" and "4月6日" do."""
    is_spelt = re.fullmatch(
        r"\d{1,2}\w{0,2}\.? \w{3,10}|\w{3,10} \d{1,2}\w{0,2}|\d{1,2}/\d{1,2}|\d{1,2}月\d{1,2}日", cell
    )
    return bool(is_spelt and readings(f"2020年{cell}" if "月" in cell else f"{cell} 2020"))


def within(text: str) -> str | None:
    """The date in a heading such as "Cards night 6 March 2026"."""
    words = text[:200].split() if any(map(str.isdigit, text)) and not _OF_THE_FILE.search(text[:200]) else []
    spans = (
        " ".join(words[start : start + size]).strip(",:()*#_=") for size in (5, 4, 3, 1) for start in range(len(words))
    )
    return next((span for span in spans if not span.isdigit() and readings(span)), None)
