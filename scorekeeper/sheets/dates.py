"""Dates as sheets spell them. Whether 03/06 is March or June is settled for a whole sheet at once."""

import calendar
import datetime
import re
from collections.abc import Mapping
from functools import cache, lru_cache

from scorekeeper.phrasing import quoted
from scorekeeper.sheets.faults import Fault
from scorekeeper.spelling import fold

_LANGUAGES = ["en", "fr", "de", "es", "ja"]
_WEEKDAY = re.compile(r"\(?\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b[.)]?,?")
_TIME = re.compile(r"(t|,? (at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|gmt)? ?([-+]\d\d:?\d\d)?$")
_SMALL_WORDS = re.compile(r"(?<=\d)(st|nd|rd|th|er)\b|\b(of|de|del|the|le|den|am|el)\b|\(.\)$|.曜日?$")
_OF_THE_FILE = re.compile(r"\b(exported|generated|updated|printed|created|modified|as of)\b", re.IGNORECASE)
_SHORT_DATE = re.compile(r"(?<![\d:])(\d\d)[-/.](\d\d?)[-/.](\d\d?)(?![\d/])")
_IN_FIGURES = re.compile(
    r"(?<![\w/.-])(20\d{1,3}[-/.]\w{1,3}[-/.]\w{1,3}|\d{1,3}[-/.]\w{1,3}[-/.]20\d{1,3}|\d\d?/\d\d?/\d\d)(?![\w/.-])"
)
_IN_WORDS = re.compile(
    r"\b\d\d?\w{0,2}\.? (?:of |de )?(?P<after>[a-z]{3,11})[.,]? (?:de )?20\d{1,3}\b"
    r"|\b(?P<before>[a-z]{3,11})\.? \d\d?\w{0,2},? 20\d{1,3}\b"
)
_WRITE_IT = "Write it like 2026-03-06."
_LONG_AGO_YEARS = 10
FIRST_PARTS = {"dmy": "day", "mdy": "month", "ymd": "year"}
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


@cache
def _words_for(*names: str) -> frozenset[str]:
    """Each word for these months or weekdays, in any of the languages."""
    from dateparser.languages.loader import default_loader

    locales = map(default_loader.get_locale, _LANGUAGES)
    return frozenset(fold(word) for locale in locales for name in names for word in locale.info[name.lower()])


def _is_weekday(word: str) -> bool:
    return word in _words_for(*calendar.day_name)


def time_in(cell: str) -> int | None:
    """Seconds since midnight."""
    match = re.search(r"(\d{1,2}):(\d\d)(?::(\d\d))? ?([ap])?", cell.lower()) if ":" in cell else None
    if not match:
        return None
    hour = int(match[1]) % 12 + 12 * (match[4] == "p") if match[4] else int(match[1])
    return hour * 3600 + int(match[2]) * 60 + int(match[3] or 0)


def _day(year: str, month: int | str, day: str) -> str | None:
    full_year = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 70 else 1900)
    try:
        return datetime.date(full_year, int(month), int(day)).isoformat() if full_year >= 1900 else None
    except ValueError:
        return None


@lru_cache(maxsize=256)
def readings(cell: str) -> dict[str, str]:
    """The date under each order, `dmy` and `mdy`, that gives one. Empty if this is no date."""
    parts = _parts(cell)
    if re.fullmatch("[12] [12] [24]", _shape(parts)):
        first, second, year = parts
        both = {"dmy": _day(year, second, first), "mdy": _day(year, first, second)}
        return {order: date for order, date in both.items() if date}
    date = _in_one_order(parts)
    return {"dmy": date, "mdy": date} if date else {}


def _parts(cell: str) -> list[str]:
    """A date's numbers and words, without any weekday, time or small words: "Fri 6th of March 26" → 6, march, 26."""
    text = _TIME.sub("", _WEEKDAY.sub("", fold(cell[:80])).strip(" ,:"))
    text = _SMALL_WORDS.sub(" ", text)
    parts = re.findall(r"[0-9]+|[^\W\d年月日]+|[^-/.,'\s年月日]", text)
    # A word before a whole date may be a weekday in another language.
    if re.fullmatch(r"m ([12] m|m [12]|[12] [12]) [24]|m 4 [12] [12]", _shape(parts)) and _is_weekday(parts[0]):
        parts = parts[1:]
    # In Japanese the year is first, however short it is.
    if "年" in text and _shape(parts).startswith("2 "):
        parts[0] = f"20{parts[0]}"
    return parts


def _shape(parts: list[str]) -> str:
    """Each number's count of digits, and "m" for a word, which may be a month: 6, march, 2026 → "1 m 4"."""
    return " ".join(str(len(part)) if re.fullmatch("[0-9]+", part) else "m" for part in parts)


def _in_one_order(parts: list[str]) -> str | None:
    """A date with the year first, or the month in words; or Excel's count of days."""
    shape = _shape(parts)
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


def not_a_date(line: int, text: str) -> Fault:
    return Fault(line, f"{quoted(text)} {'has no year' if lacks_year(text) else 'is not a whole date'}", _WRITE_IT)


def settle(cells: Mapping[str, int], order: str | None) -> tuple[dict[str, str], str | None]:
    """Each spelling (with its first line) → its date; and the order, if any date depended on it."""
    if order == "ymd":
        return {cell: _with_year_first(cell, line) for cell, line in cells.items()}, order
    days, used = _day_or_month_first(cells, order)
    if order is None and (rival := _likelier_with_year_first(days)):
        cell = next(iter(rival))
        remedy = f"Add --date-order ymd if the year is first, or --date-order {used or 'dmy'}."
        raise Fault(cells[cell], f"{quoted(cell)} could be {rival[cell]} or {days[cell]}", remedy, "date_order")
    return days, used


def _day_or_month_first(cells: Mapping[str, int], order: str | None) -> tuple[dict[str, str], str | None]:
    read = {cell: readings(cell) for cell in cells}
    for cell, options in read.items():
        if not options:
            raise not_a_date(cells[cell], cell)
    if order is None:
        order = next((next(iter(options)) for options in read.values() if len(options) == 1), None)
    doubtful = [cell for cell, options in read.items() if len(set(options.values())) > 1]
    if doubtful and order is None:
        cause = f"{quoted(doubtful[0])} could be {' or '.join(read[doubtful[0]].values())}"
        raise Fault(cells[doubtful[0]], cause, "Add --date-order dmy or --date-order mdy.", "date_order")
    chosen = order or "dmy"
    for cell, options in read.items():
        if chosen not in options:
            cause = f"{quoted(cell)} cannot have the {FIRST_PARTS[chosen]} first"
            raise Fault(cells[cell], cause, "Use one order for every date.")
    return {cell: options[chosen] for cell, options in read.items()}, order if doubtful else None


def _short_year_first(cell: str) -> str | None:
    """25/04/11 as 11 April 2025."""
    match = _SHORT_DATE.search(fold(cell))
    return _day(match[1], match[2], match[3]) if match else None


def _with_year_first(cell: str, line: int) -> str:
    spelt = set(readings(cell).values())
    if day := _short_year_first(cell) or (spelt.pop() if len(spelt) == 1 and not _SHORT_DATE.search(cell) else None):
        return day
    raise Fault(line, f"{quoted(cell)} is no date with the year first", _WRITE_IT)


def _likelier_with_year_first(days: Mapping[str, str]) -> dict[str, str]:
    """The dates read year first, if that brings together what is years apart, or makes recent what is long ago."""
    rival = {cell: day for cell in days if (day := _short_year_first(cell))}
    if not rival or len(rival) < len(days) or max(rival.values()) > datetime.date.today().isoformat():
        return {}
    years, rival_years = ([int(day[:4]) for day in each.values()] for each in (days, rival))
    spread, rival_spread = max(years) - min(years), max(rival_years) - min(rival_years)
    is_closer = spread > 1 and rival_spread < spread
    is_more_recent = min(rival_years) - max(years) >= _LONG_AGO_YEARS
    return rival if is_closer or is_more_recent else {}


def lacks_year(cell: str) -> bool:
    """As "3 Jan", "Friday 11 April" and "4月6日" do."""
    day = _WEEKDAY.sub("", cell.lower()).strip()
    is_spelt = re.fullmatch(
        r"\d{1,2}\w{0,2}\.? \w{3,10}|\w{3,10} \d{1,2}\w{0,2}|\d{1,2}/\d{1,2}|\d{1,2}月\d{1,2}日", day
    )
    return bool(is_spelt and readings(f"2020年{day}" if "月" in day else f"{day} 2020"))


def is_nearly_a_date(text: str) -> bool:
    """For a line with no date in it: whether it has one with no year, a misspelt month, or a day that never was."""
    text = fold(text[:200]).strip("#=*-_: ")
    if not any(map(str.isdigit, text)) or _OF_THE_FILE.search(text):
        return False
    if lacks_year(text) or _IN_FIGURES.search(text):
        return True
    from rapidfuzz.distance import OSA

    months = _words_for(*calendar.month_name[1:])
    words = (match["after"] or match["before"] for match in _IN_WORDS.finditer(text))
    return any(OSA.distance(word, month) <= 1 for word in words for month in months if len(month) > 3 or word == month)


def within(text: str) -> str | None:
    """The date in a heading such as "Cards night 6 March 2026"."""
    words = text[:200].split() if any(map(str.isdigit, text)) and not _OF_THE_FILE.search(text[:200]) else []
    spans = (
        " ".join(words[start : start + size]).strip(",:()*#_=") for size in (5, 4, 3, 1) for start in range(len(words))
    )
    return next((span for span in spans if not span.isdigit() and readings(span)), None)
