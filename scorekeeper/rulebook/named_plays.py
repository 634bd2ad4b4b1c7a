"""The cards that a question mentions, and which of them is played on which."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.rules.card_reader import GROUP_WORDS, PLURAL_WORDS, RANK_WORDS, read_cards
from scorekeeper.rules.cards import JOKER, Card, Cards

_RANK = "(?:10|[2-9jqk])"
_PLURAL = f"(?:{'|'.join(PLURAL_WORDS)}|{_RANK}s)"
_NUMBER = "(?:two|three|four|five|six|[2-6])"
_SUIT = "(?: (?:of )?(?:club|diamond|heart|spade)s?)"
_ONE_CARD = (
    rf"(?:{'|'.join(RANK_WORDS)}|(?:{_RANK}[cdhs]?)+|(?:(?:[at]|{_RANK})[cdhs]){{2,}}|aa+|tt+|[qk]+a2?|ac|a(?= a\b)"
    rf"|(?<=\ba )a|(?<=\ban )a|(?<=[a-z0-9][cdhs] )(?:a[dhs]|t[cdhs])|(?:a[dhs]|t[cdhs])(?= {_RANK}[cdhs]\b)){_SUIT}?"
)
_NOT_A_CARD = (
    r"(?! (?:of (?:us|them|you|a kind|the same|my|his|her|those|these)|players?|people|ppl|persons|cards?|decks?|packs?"
    r"|points?|pts|hands?|rounds?|games?|times|minutes|mins|pairs?|best|more|others?|different|back|cut|stop|giri)\b)"
)
_GROUP = (
    rf"(?:(?:{'|'.join(GROUP_WORDS)}|{_NUMBER} of a kind) (?:of )?(?:my |his |her )?(?:{_PLURAL}|{_ONE_CARD})"
    rf"|{_NUMBER} (?:of my )?{_PLURAL}|{_PLURAL}(?<![\d]s)|{_ONE_CARD})\b{_NOT_A_CARD}"
)
_NOT_A_COUNT = "".join(f"(?<!{word} )" for word in ("other", "remaining", "missing", "off the", "up to", "all", "us"))
_MENTION = re.compile(
    rf"\b(?:{_NOT_A_COUNT}|(?!{_NUMBER}\b(?! {_PLURAL}))){_GROUP}(?: (?:(?:and|plus|\+) (?:an? |the |my )?|, (?={_RANK}\b(?: ,| and)))?{_GROUP})*"
)

_FILLER = r"(?: (?:an?|the|his|her|their|my|your|that|those|these|some|another|single|lone|run|straight|set|of|\w+s))*"
_PILE_BEFORE = re.compile(
    r"\b(?:on|onto|upon|over|after|beats?|beating|against|vs|versus|tops?|kills?|takes?|trumps?|than|for|covers?"
    rf"|follows?|answer|counters?|on top of|bombs?){_FILLER}$"
)
_PILE_TOLD = re.compile(
    r"\b(?:(?:pile|table|top|top card|trick|stack|middle|last play|lead|it) (?:is|has|was|shows|says|:|at)|piles|theres"
    r"|there (?:is|are|was|were)|led|leads|opened with|facing)\b[^,.;?]*$"
)
_OTHER_PLAYED = re.compile(r"\b(?:played|put|puts|laid|dropped|threw|plays|has)\b[^,.;?]*$")
_PILE_AFTER = re.compile(
    r" (?:(?:is|are|was|were|just|got|sitting|lying) )*(?:down|showing|up|out there|out|played|led"
    r"|(?:on|in) (?:the )?(?:table|pile|middle|top|stack)(?! of))\b"
)
_PLAY_BEFORE = re.compile(r"\b(?:with|i|ive|im|me|my|we|can|could|may|does|do|will|would)\b[^,.;?]*$")


class Mention(NamedTuple):
    cards: Cards
    start: int
    end: int
    is_uncounted: bool
    """A bare plural, such as "kings": as many as the other side has."""


class NamedPlay(NamedTuple):
    play: Cards
    trick: list[Cards]
    is_direct: bool
    """As plain as "this on that"."""
    revolution: bool | None
    last: bool
    passed: bool
    out_of_turn: bool


def mentions(text: str) -> list[Mention]:
    """`text` is a question's words, joined by spaces."""
    found = []
    for match in _MENTION.finditer(text):
        spoken = re.sub(r"\b(of )?(my|his|her) ", "", match[0])
        spoken = re.sub(
            r"^([2-6]) (?=\d+s$)",
            lambda count: ("two", "three", "four", "five", "six")[int(count[1]) - 2] + " ",
            spoken,
        )
        spoken = re.sub(r"^(\w+) of a kind( of)? (\w+?)s?$", r"\1 \3s", spoken)
        is_uncounted = bool(re.fullmatch(_PLURAL, spoken))
        try:
            cards = read_cards(f"two {spoken}" if spoken in PLURAL_WORDS else spoken)
        except Refusal:
            continue
        found.append(Mention(cards, match.start(), match.end(), is_uncounted))
    return found


def _with_jokers(text: str, found: list[Mention]) -> list[Mention]:
    """A 9 "with a joker" is one play, if that still leaves a pile."""
    for index in range(1, len(found) if len(found) > 2 else 0):
        first, second = found[index - 1 : index + 1]
        if second.cards[0].rank == JOKER and re.fullmatch(r" with (an? |my |the )?", text[first.end : second.start]):
            return [
                *found[: index - 1],
                first._replace(cards=first.cards + second.cards, end=second.end),
                *found[index + 1 :],
            ]
    return found


def _pile_likeness(text: str, found: Sequence[Mention], index: int) -> int:
    before = text[found[index - 1].end if index else 0 : found[index].start].rstrip()
    after = text[found[index].end :]
    if re.search(rf"\bwith{_FILLER}$", before) and not re.search(r"\b(opened|led|started) with", before):
        return -3
    if _PILE_BEFORE.search(before) and not re.search(rf"\b(out|finish|end|finishing|ending) on{_FILLER}$", before):
        return 3
    is_mine = bool(_PLAY_BEFORE.search(before))
    if _PILE_TOLD.search(before) and not re.search(r"\b(i|ive|can)\b[^,.;?]*$", before[-24:]):
        return 3
    if _PILE_AFTER.match(after) and not is_mine:
        return 2
    if _OTHER_PLAYED.search(before) and not re.search(r"\b(then|answered|can|could)\b", before):
        return 1
    return -1 if is_mine else 0


def _sized(mention: Mention, other: Mention) -> Cards:
    if mention.is_uncounted and not other.is_uncounted and len(other.cards) > 1:
        return (Card(mention.cards[0].rank),) * len(other.cards)
    return mention.cards


def named_play(text: str) -> NamedPlay | None:
    found = _with_jokers(text, mentions(text))
    if not found or (len(found) > 2 and " then " not in text):
        return None
    likeness = [_pile_likeness(text, found, index) for index in range(len(found))]
    # Told as a story, the play comes last.
    played = min(reversed(range(len(found))), key=likeness.__getitem__)
    play, pile = found[played], [mention for index, mention in enumerate(found) if index != played]
    if pile and (max(likeness) <= 0 or re.fullmatch(r" or (an? |the )?", text[found[0].end : found[1].start])):
        return None
    in_revolution = re.search(r"\b(rev|revolution|kakumei|revolt|reversed|upside down)\b", text)
    denied = re.search(r"\b(no|not in|without|outside( of)?|isnt|not) (an? |the )?(rev|revolution|kakumei)\b", text)
    return NamedPlay(
        _sized(play, pile[-1]) if pile else play.cards,
        [_sized(mention, play) for mention in pile],
        is_direct=bool(pile) and max(likeness) >= 2,
        revolution=False if denied else True if in_revolution and not _asks_to_start(text) else None,
        last=bool(
            re.search(
                r"\b(my|his|her|their) (last|final)\b|\b(go|going|goes|went) out\b|\b(finish|end) (on|with)\b", text
            )
        ),
        passed=bool(
            re.search(r"\b(i|ive|he|she|already|having) (already |had |have |has )?passed\b|\bafter passing\b", text)
        ),
        out_of_turn=bool(re.search(r"\bout of turn\b|\b(not|isnt|wasnt) (my|his|her|their) (turn|go)\b", text)),
    )


def _asks_to_start(text: str) -> bool:
    return bool(
        re.search(r"\b(start|starts|cause|causes|trigger|triggers|make|makes|is that|is it|as|for) (an? )?rev", text)
    )
