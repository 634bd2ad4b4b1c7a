"""Results typed as text: a date on a line, then a hand on each line, first out first."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.league.evenings import Result
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import fault, is_total
from scorekeeper.sheets.tally import Reading, Tally, Where
from scorekeeper.spelling import fold

_SEPARATORS = re.compile(r"\s*(?:-+>|=>|[>＞→,，、;|\t]| [-–—] | (?:and|&) )\s*")
_NUMBERING = re.compile(r"^(?:(?:hand|round|game|deal|#) ?#?)?\d{1,4}(?:[.):,;\t]| -| )", re.I)
_NAME = re.compile(r"[^\W\d_][^:=/<>{}\[\]\"?@#]*")
_LAYOUTS = "Write a hand as Cy, Ana, Dee, Ben, or begin the file with a header such as Date,1st,2nd,3rd."


class _Line(NamedTuple):
    where: Where
    text: str
    is_spaced: bool
    names: list[str]


def _date_first(text: str) -> tuple[str, str]:
    """A date that opens the line, and the rest."""
    if not any(map(str.isdigit, text[:30])):
        return "", text
    ends = [match.start() for match in re.finditer(r"[\s,;:]|$", text[:41]) if 6 <= match.start() <= 40 or not match[0]]
    end = next((end for end in reversed(ends) if dates.readings(text[:end].strip("#=*-_ "))), 0)
    return text[:end].strip("#=*-_ "), text[end:].lstrip(" \t,;:-–") if end else text


def _parsed(lines: Iterable[tuple[int, str]]) -> list[_Line]:
    parsed, date = [], ""
    for number, raw in lines:
        text = re.sub(r"^date:? ", "", re.sub(r"[^\S\t]+", " ", raw).strip(), flags=re.I)
        found, text = _date_first(text)
        if found and text.lower().startswith(("at ", "@")) and not _SEPARATORS.search(text):
            text = ""
        date = found or date
        text = re.sub(r"\s*\([^()]{0,80}\)|\s+(#|//) .*", "", text[:2000]).strip()
        if not any(map(str.isalnum, text)) or re.match(r"#(?!\d)|//", text) or is_total(re.split("[:,;\t]", text)[0]):
            continue
        text = _NUMBERING.sub("", text.lstrip("-*•·– "))
        text = re.sub(r"(?<=\s)\d{1,2}[.)] ", ", ", text).rstrip(".")
        names = [name.strip('"“” ') for name in _SEPARATORS.split(text)]
        names = [name for name in names if name]
        parsed.append(_Line(Where(number, date), raw.strip(), len(names) < 3, names))
    return parsed


def _regrouped(words: list[str], long_names: set[str]) -> list[str]:
    """Words → names, keeping together any name of several words that is known from elsewhere."""
    names = []
    while words:
        size = next((n for n in (3, 2) if fold(" ".join(words[:n]).rstrip("!")) in long_names), 1) if long_names else 1
        names.append(" ".join(words[:size]))
        words = words[size:]
    return names


def _refuse_missing_commas(lines: list[_Line], known_names: Iterable[str]) -> None:
    known = set(map(fold, known_names))
    alone = known | {fold(name) for line in lines if not line.is_spaced for name in line.names}
    for line in lines:
        for name in () if line.is_spaced else line.names:
            if " " in name and fold(name) not in known and alone.issuperset(fold(name).split()):
                raise fault(line.where.line, f"{quoted(name)} looks like two players. Put a comma between them.")


def read_notes(text_lines: Iterable[tuple[int, str]], tally: Tally) -> Reading:
    lines = _parsed(text_lines)
    _refuse_missing_commas(lines, tally.hints.known_names)
    elsewhere = [*tally.hints.known_names, *(name for line in lines if not line.is_spaced for name in line.names)]
    long_names = {fold(name) for name in elsewhere if " " in name}
    for line in lines:
        if line.is_spaced:
            line.names[:] = _regrouped(" ".join(line.names).split(), long_names)
    mentions = Counter(key for line in lines for key in set(map(fold, line.names)))
    mentions.update(map(fold, tally.hints.known_names))

    def is_familiar(line: _Line) -> bool:
        return 2 * sum(mentions[fold(name)] > 1 for name in line.names) >= max(len(line.names), 1)

    # Above the first date, or with no dates above the first familiar names, strange words are a heading.
    first = next((n for n, line in enumerate(lines) if line.where.date or is_familiar(line)), 0)
    if first:
        tally.remarks.append(f"Left out as a heading: line {listing(line.where.line for line in lines[:first][:5])}.")
    for line in lines[first:]:
        names = [name.rstrip("!") for name in line.names]
        if "=" in "".join(names) or re.search(r"\w/\w", " ".join(names)):
            raise fault(line.where.line, f"{quoted(line.text)} is a tie, or not a finishing order. {_LAYOUTS}")
        is_prose = not is_familiar(line) and any(name.islower() or name.count(" ") > 2 for name in names)
        if (is_prose and line.is_spaced) or not all(map(_NAME.fullmatch, names)):
            raise fault(line.where.line, f"{quoted(line.text)} is not a date or a finishing order. {_LAYOUTS}")
        order = tuple(tally.player(name, line.where.line) for name in names)
        fouls = tuple(key for key, name in zip(order, line.names, strict=True) if name.endswith("!"))
        tally.add(line.where, Result(order, fouls[::-1]))
    return tally.reading("a line of text per hand")
