"""Results typed as text: a date on a line, then a hand on each line, first out first."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import fault, is_summary, number
from scorekeeper.sheets.numbered_names import Entry, entries_in, hand_of, placed_in, show_places
from scorekeeper.sheets.ranking import of_groups
from scorekeeper.sheets.tally import Reading, Tally, Where
from scorekeeper.spelling import fold
from scorekeeper.talk.lexicon import lexicon

_SEPARATORS = re.compile(r"\s*(?:-+>|=>|[>＞→,，、;|\t]| [-–—] | (?:and|&) )\s*")
_NUMBERING = re.compile(
    r"^(?:(?:hand|round|game|deal|manche|partie|runde|spiel|mano|ronda|partida|[#hrg第]) ?#?)?"
    r"\d{1,4}(?:回戦?)?(?: ?[.):：,;\t]| -| )",
    re.I,
)
_NAME = re.compile(r"[^\W\d_][^:=/<>{}\[\]\"?@#]*")
_LAYOUTS = "Write a hand as Cy, Ana, Dee, Ben, or begin the file with a header such as Date,1st,2nd,3rd."


class _Line(NamedTuple):
    where: Where
    text: str
    is_spaced: bool
    names: list[str]
    entries: Sequence[Entry] = ()
    placed: Sequence[tuple[str, str, str]] = ()


def _date_first(text: str) -> tuple[str, str]:
    """A date that opens the line, and the rest."""
    if not any(map(str.isdigit, text[:30])):
        return "", text
    ends = [match.start() for match in re.finditer(r"[\s,;:]|$", text[:41]) if 6 <= match.start() <= 40 or not match[0]]
    end = next((end for end in reversed(ends) if dates.readings(text[:end].strip("#=*-_ "))), 0)
    return text[:end].strip("#=*-_ "), text[end:].lstrip(" \t,;:-–") if end else text


def _parsed(lines: Iterable[tuple[int, str]], tally: Tally) -> list[_Line]:
    parsed, date = [], ""
    for line, raw in lines:
        text = re.sub(r"^date:? ", "", re.sub(r"[^\S\t]+", " ", raw).strip(), flags=re.I)
        found, text = _date_first(text)
        if found and text.lower().startswith(("at ", "@")) and not _SEPARATORS.search(text):
            text = ""
        if not found and len(entries_in(text[:2000])) < 3 and (found := dates.within(text) or ""):
            tally.skip(line, raw.strip(), "It is a heading, of which only the date is read")
            text = ""
        date = found or date
        text = re.sub(r"\s+(#|//) .*", "", text[:2000]).strip()
        if not any(map(str.isalnum, text)):
            continue
        count = _NUMBERING.match(text.lstrip("-*•·–# ") + " ")
        where = Where(line, date, number=number(re.sub(r"\D", "", count[0])) if count else None)
        rest = _NUMBERING.sub("", text.lstrip("-*•·–# ") + " ").strip()
        if re.match(r"#(?!\d)|//", text) or is_summary(re.split("[:,;\t]", text)[0]) or not rest:
            tally.skip(line, raw.strip(), "It is no hand")
        elif entries := entries_in(rest):
            parsed.append(_Line(where, raw.strip(), False, [name for name, _ in entries], entries))
        elif (placed := placed_in(text)) and not re.match("hand|round|game|deal", text, re.I):
            parsed.append(_Line(Where(line, date), raw.strip(), False, [each[0] for each in placed], placed=placed))
        else:
            rest = re.sub(r"(?<=\s)\d{1,2}[.)] ", ", ", re.sub(r"\s*\([^()]{0,80}\)", "", rest)).rstrip(".")
            names = [name for name in (name.strip('"“” ') for name in _SEPARATORS.split(rest)) if name]
            parsed.append(_Line(where, raw.strip(), len(names) < 3, names))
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
    lines = _parsed(text_lines, tally)
    _refuse_missing_commas(lines, tally.hints.known_names)
    elsewhere = [*tally.hints.known_names, *(name for line in lines if not line.is_spaced for name in line.names)]
    long_names = {fold(name) for name in elsewhere if " " in name}
    for line in lines:
        if line.is_spaced:
            line.names[:] = _regrouped(re.sub(" ?= ?", "=", " ".join(line.names)).split(), long_names)
    mentions = Counter(
        key for line in lines for key in {fold(n).strip() for name in line.names for n in name.split("=")}
    )
    mentions.update(map(fold, tally.hints.known_names))

    def is_familiar(line: _Line) -> bool:
        return 2 * sum(mentions[fold(name)] > 1 for name in line.names) >= max(len(line.names), 1)

    # Above the first date, or with no dates above the first familiar names, strange words are a heading.
    first = next(
        (n for n, line in enumerate(lines) if line.where.date or is_familiar(line) or line.entries or line.placed), 0
    )
    if first:
        tally.remarks.append(f"Left out as a heading: line {listing(line.where.line for line in lines[:first][:5])}.")
    for line in lines[:first]:
        tally.skip(line.where.line, line.text, "It is a heading")
    # A remark may be made twice, so only lines that are mostly no English make anyone a regular.
    named = Counter(fold(name).rstrip("!") for line in lines if not _is_english(line.names) for name in line.names)
    regulars = {key for key, count in named.items() if count > 1}.union(map(fold, tally.hints.known_names))
    # The same words in another order are names, whatever else they are.
    orders = Counter(frozenset(order) for order in {tuple(map(fold, line.names)) for line in lines})
    regulars.update(key for names, count in orders.items() if count > 1 for key in names)
    are_placed = not tally.hints.best and any(show_places(line.entries) for line in lines)
    _refuse_a_register(lines[:first], lines[first:])
    for group in _hands(lines[first:]):
        try:
            _take(group, regulars, is_familiar(group[0]), are_placed, tally)
        except Refusal as refusal:
            tally.at_fault(refusal, " / ".join(line.text for line in group))
    return tally.reading(
        "a line of text per place" if any(line.placed for line in lines) else "a line of text per hand"
    )


def _is_english(names: Sequence[str]) -> bool:
    words = [fold(word).strip("!:").replace("'", "") for name in names for word in name.split()]
    return 2 * sum(len(word) > 1 and lexicon().is_ordinary(word) for word in words) > len(words)


def _is_no_name(word: str) -> bool:
    """With a capital, "Bear" may be somebody. "Left" is not."""
    is_only_a_thing = lexicon().phrases.get(fold(word), {}).keys() <= {"everyday"}
    return _is_english([word]) and (word.islower() or not is_only_a_thing)


def _refuse_a_register(headings: Sequence[_Line], lines: Sequence[_Line]) -> None:
    said = [line for line in headings if re.search("alphabetical|attendance|who (played|came)", line.text, re.I)]
    if said and all(list(map(fold, line.names)) == sorted(map(fold, line.names)) for line in lines):
        raise fault(said[0].where.line, "the names are in alphabetical order, so this says who came, and not who won.")


def _hands(lines: Sequence[_Line]) -> list[list[_Line]]:
    """Lines that each hold a place are one hand, until a name comes again or something stands between them."""
    groups: list[list[_Line]] = []
    for line in lines:
        last = groups[-1] if groups else []
        is_next = last and last[-1].placed and line.placed and line.where.line == last[-1].where.line + 1
        places = [each.placed[0][1] for each in last] if is_next else []
        starts_again = places[1:] and line.placed[0][1] == places[0]
        if is_next and not starts_again and not any(set(each.names) & set(line.names) for each in last):
            last.append(line)
        else:
            groups.append([line])
    return groups


def _take(group: list[_Line], regulars: set[str], is_familiar: bool, are_placed: bool, tally: Tally) -> None:
    line, at = group[0], group[0].where.line
    if line.placed or line.entries:
        entries = [*line.entries, *((name, place) for each in group for name, place, _ in each.placed)]
        return tally.add(line.where, hand_of(entries, at, tally, are_placed or bool(line.placed)))
    strangers = [name for name in line.names if fold(name).rstrip("!") not in regulars]
    is_prose = bool(strangers) and _is_english(line.names)
    is_prose |= any(_is_no_name(word) for name in strangers for word in name.split())
    is_line_up = fold(line.text).startswith(("players", "present", "playing", "who"))
    if is_line_up or (is_prose and sum(fold(name).rstrip("!") in regulars for name in line.names) < 3):
        return tally.skip(at, line.text, "It is a remark")
    places = [int(place) for place in re.findall(r"\((\d{1,2})(?i:st|nd|rd|th)?\)", line.text)]
    if places not in (sorted(places), sorted(places, reverse=True)):
        raise fault(at, f"{quoted(line.text)} has numbers that go against its order. Give every name one, or none.")
    groups = [[name.strip().rstrip("!") for name in tied.split("=")] for tied in line.names]
    names = [name for tied in groups for name in tied]
    is_prose |= line.is_spaced and not is_familiar and any(name.islower() or name.count(" ") > 2 for name in names)
    if is_prose or not all(map(_NAME.fullmatch, names)):
        raise fault(at, f"{quoted(line.text)} is not a date or a finishing order. {_LAYOUTS}")
    hand = of_groups([[tally.player(name, at) for name in tied] for tied in groups])
    fouls = tuple(tally.player(name.rstrip("!"), at) for name in line.names if name.endswith("!") and "=" not in name)
    return tally.add(line.where, hand._replace(fouls=fouls[::-1]))
