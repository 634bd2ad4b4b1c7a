"""Results typed as text: a date on a line, then a hand on each line, or a player on each."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from scorekeeper.errors import Refusal
from scorekeeper.exchange.reading import Reading
from scorekeeper.league.evenings import Result
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets.cells import ONLY_TOTALS, fault, number
from scorekeeper.sheets.checks import run_one_way
from scorekeeper.sheets.direction import Direction
from scorekeeper.sheets.header import HEADER_SEARCH
from scorekeeper.sheets.names import is_english, is_no_name
from scorekeeper.sheets.numbered_names import hand_of, scores_of, show_places
from scorekeeper.sheets.ranking import Score, of_groups
from scorekeeper.sheets.readings import Scored, best_reading, is_a_total
from scorekeeper.sheets.tally import Tally
from scorekeeper.sheets.text_lines import Line, parsed
from scorekeeper.spelling import fold

_NAME = re.compile(r"[^\W\d_][^:=/<>{}\[\]\"?@#]*")

_BETWEEN_NAMES = str.maketrans("", "", " ,>")
_LINE_UP = re.compile("players|present|playing|who", re.IGNORECASE)
_LAYOUTS = "Write a hand as Cy, Ana, Dee, Ben, or begin the file with a header such as Date,1st,2nd,3rd."
_OF_SEATS = re.compile(r"\b(north|east|seats?|players|attendees|who)\b|東")
_OF_ORDER = re.compile(r"first|top|best|win|champ|1|place|order|out|result|finish|rank|last|bottom|los")


def read_notes(text_lines: Iterable[tuple[int, str]], tally: Tally) -> Reading:
    direction = Direction(tally)
    lines = _without_totals(list(parsed(direction.taken_from(text_lines), tally)), tally)
    _group_spaced_names(lines, tally.hints.known_names)
    cast = _Cast(lines, tally.hints.known_names)
    # Above the first date, or with no dates above the first familiar names, strange words are a heading.
    starts = (
        n for n, line in enumerate(lines) if line.where.date or cast.is_familiar(line) or line.entries or line.placed
    )
    first = next(starts, 0)
    headings, hands = lines[:first], _hands(lines[first:])
    if headings:
        tally.remarks.append(f"Left out as a heading: line {listing(line.where.line for line in headings[:5])}.")
    for line in headings:
        tally.headings.append(line.text)
        tally.skip(line.where.line, line.text, "It is a heading")
    _refuse_what_is_no_order(headings, lines[first:])
    numbers = _own_numbers(hands, tally)
    are_placed = not tally.hints.best and any(map(show_places, numbers.values()))
    for group in hands:
        where = group[0].where
        try:
            if len(group) == 1 and group[0].placed and fold(group[0].text).startswith("winner"):
                tally.skip(where.line, group[0].text, "It is a remark")
            elif group[0].placed:
                tally.add(where, _of_places(group, tally))
            elif where.line in numbers:
                tally.add(where, hand_of(numbers[where.line], where.line, tally, are_placed))
            elif not group[0].entries:
                if direction.is_upward(where.line):
                    group[0].names.reverse()
                _take_names(group[0], cast, tally)
        except Refusal as refusal:
            tally.at_fault(refusal, " / ".join(line.text for line in group))
    is_by_place = any(len(group) > 1 for group in hands)
    return tally.reading("a line of text per place" if is_by_place else "a line of text per hand")


def _without_totals(lines: list[Line], tally: Tally) -> list[Line]:
    kept = [line for line in lines if not line.sums_up]
    if lines and not kept:
        if lines[0].entries or any(points for _, _, points in lines[0].placed):
            raise fault(lines[0].where.line, ONLY_TOTALS)
        return lines
    for line in lines:
        if line.sums_up:
            tally.skip(line.where.line, line.text, "It is under a heading of totals")
    return kept


def _group_spaced_names(lines: Sequence[Line], known_names: Sequence[str]) -> None:
    """Words → names, keeping together any name of several words that is known from elsewhere."""
    known = set(map(fold, known_names))
    alone = known | {fold(name) for line in lines if not line.is_spaced for name in line.names}
    long_names = {name for name in alone if " " in name}
    for line in lines:
        if line.is_spaced:
            line.names[:] = _regrouped(re.sub(" ?= ?", "=", " ".join(line.names)).split(), long_names)
            continue
        for name in line.names:
            if " " in name and fold(name) not in known and alone.issuperset(fold(name).split()):
                raise fault(line.where.line, f"{quoted(name)} looks like two players. Put a comma between them.")


def _regrouped(words: list[str], long_names: set[str]) -> list[str]:
    names = []
    while words and long_names:
        size = next((n for n in (3, 2) if fold(" ".join(words[:n]).rstrip("!")) in long_names), 1)
        names.append(" ".join(words[:size]))
        words = words[size:]
    return names + words


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return fold(name).rstrip("!")


class _Cast:
    """Which words are named often enough to be players."""

    def __init__(self, lines: Sequence[Line], known_names: Sequence[str]) -> None:
        self.mentions = Counter(key for line in lines for key in set(map(fold, "=".join(line.names).split("="))))
        self.mentions.update(map(fold, known_names))
        # A remark may be made twice, so only lines that are mostly no English make anyone a regular.
        named = Counter(map(_key, chain.from_iterable(line.names for line in lines if not is_english(line.names))))
        self.regulars = {key for key, count in named.items() if count > 1 and not is_no_name(key.title())}
        self.regulars.update(map(fold, known_names))
        # The same words in another order are names, whatever else they are.
        orders = Counter(frozenset(order) for order in {tuple(map(fold, line.names)) for line in lines})
        self.regulars.update(key for names, count in orders.items() if count > 1 for key in names)
        self.has_plain_names = bool(named)
        self._lines = lines

    @cached_property
    def familiar_hands(self) -> Counter[str]:
        """How many each date has."""
        return Counter(line.where.date for line in self._lines if self.is_familiar(line))

    def is_familiar(self, line: Line) -> bool:
        return 2 * sum(self.mentions[fold(name)] > 1 for name in line.names) >= max(len(line.names), 1)

    def strangers(self, line: Line) -> list[str]:
        return [name for name in line.names if _key(name) not in self.regulars]


def _refuse_what_is_no_order(headings: Sequence[Line], lines: Sequence[Line]) -> None:
    """A register of who came, or a table whose header says nothing of places."""
    said = [line for line in headings if re.search("alphabetical|attendance|who (played|came)", line.text, re.I)]
    if said and all(list(map(fold, line.names)) == sorted(map(fold, line.names)) for line in lines):
        raise fault(said[0].where.line, "the names are in alphabetical order, so this says who came, and not who won.")
    for above, line in pairwise(lines):
        if len(above.names) > 2 and re.fullmatch(r"[-+]?\d+\w?([\s,;]+[-+]?\d+\w?){2,}", line.text):
            cause = (
                f"numbers under names make a table, which must begin in the first {HEADER_SEARCH} lines. Move it up."
            )
            raise fault(above.where.line, cause)
    for line in headings[-1:]:
        titles = fold(" ".join(line.names[1:]))
        is_a_header = len(line.names) > 2 and fold(line.names[0]) in ("date", "hand", "round", "game")
        if is_a_header and len(line.names) < 4 and not _OF_SEATS.search(titles) and not _OF_ORDER.search(titles):
            raise fault(line.where.line, "there are columns for two players, and a hand has at least three.")
        if is_a_header and (_OF_SEATS.search(titles) or not _OF_ORDER.search(titles)):
            cause = f"nothing in {quoted(line.text)} says who finished where. If they are places, head them 1st, 2nd."
            raise fault(line.where.line, cause)


def _hands(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines that each hold a player are one hand, until a name comes again or something stands between them."""
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _goes_on(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _goes_on(group: Sequence[Line], line: Line) -> bool:
    last = group[-1]
    if line.where.line != last.where.line + 1 or not (line.placed or len(line.entries) == 1):
        return False
    if any(set(each.names) & set(line.names) for each in group):
        return False
    if line.placed and last.placed:
        return len(group) == 1 or line.placed[0][1] != group[0].placed[0][1]
    return len(line.entries) == len(last.entries) == 1


def _own_numbers(hands: Sequence[Sequence[Line]], tally: Tally) -> dict[int, list[Score]]:
    """A hand's first line → its numbers. `Ana 10, Ben 8` may be a total, a running total, or have a 0 for absence."""
    scored: list[Scored] = []
    for group in (group for group in hands if group[0].entries):
        where, text = group[0].where, " / ".join(line.text for line in group)
        entries = [entry for line in group for entry in line.entries]
        if len(entries) == 1 and is_english([entries[0][0]]):
            tally.skip(where.line, text, "It is a heading")
            continue
        hand = where, scores_of(entries, where.line, tally)
        if where.number is None and is_a_total(hand, scored):
            tally.skip(where.line, text, "It is the sum of the hands above")
        else:
            scored.append(hand)
    return {where.line: scores for where, scores in best_reading(scored, tally)}


def _of_places(group: Sequence[Line], tally: Tally) -> Result:
    at, placed = group[0].where.line, [each for line in group for each in line.placed]
    hand = hand_of(scores_of([(name, place) for name, place, _ in placed], at, tally), at, tally, are_placed=True)
    points = {fold(name): number(given) for name, _, given in placed}
    if not run_one_way([value for name in hand.order if (value := points.get(name)) is not None]):
        raise fault(at, "the places from here on disagree with the points beside them. Mend one or the other.")
    return hand


def _take_names(line: Line, cast: _Cast, tally: Tally) -> None:
    """A finishing order, or a remark."""
    at, strangers = line.where.line, cast.strangers(line)
    if not strangers and line.text.translate(_BETWEEN_NAMES).isalpha() and not _LINE_UP.match(line.text):
        return tally.add(line.where, Result(tuple([tally.player(name, at) for name in line.names])))
    # With a capital on every word, a line is a remark only if it names no regular, in a sheet that has some.
    is_in_capitals = all(word[0].isupper() for word in " ".join(line.names).split()) and not line.text.isupper()
    may_be_prose = not is_in_capitals or (strangers == line.names and cast.has_plain_names)
    is_prose = bool(strangers) and may_be_prose and is_english(line.names)
    is_prose |= any(is_no_name(word) for name in strangers for word in name.split())
    if _LINE_UP.match(line.text) or (is_prose and len(line.names) - len(strangers) < 3):
        return tally.skip(at, line.text, "It is a remark")
    places = [int(place) for place in re.findall(r"\((\d{1,2})(?i:st|nd|rd|th)?\)", line.text)]
    if not run_one_way(places):
        raise fault(at, f"{quoted(line.text)} has numbers that go against its order. Give every name one, or none.")
    groups = [[name.strip().rstrip("!") for name in tied.split("=")] for tied in line.names]
    names = [name for tied in groups for name in tied]
    is_prose |= line.is_spaced and not cast.is_familiar(line) and any(n.islower() or n.count(" ") > 2 for n in names)
    if is_prose or not all(map(_NAME.fullmatch, names)):
        raise fault(at, f"{quoted(line.text)} is not a date or a finishing order. {_LAYOUTS}")
    if (
        len(names) > 2
        and max(cast.mentions[fold(name)] for name in names) < 2
        and cast.familiar_hands[line.where.date] > 1
    ):
        cause = f"{quoted(line.text)} names nobody who is in any other hand. If it is a remark, begin it with #."
        raise fault(at, f"{cause} If it is a hand, head the file 1st,2nd,3rd.")
    hand = of_groups([[tally.player(name, at) for name in tied] for tied in groups])
    fouls = tuple(tally.player(name.rstrip("!"), at) for name in line.names if name.endswith("!") and "=" not in name)
    return tally.add(line.where, hand._replace(fouls=fouls[::-1]))
