"""Which of the cards in a question are played, and which lie on the pile."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.rulebook.mentions import Mention
from scorekeeper.rules.cards import JOKER, Card, Cards

# Patterns stay as text, since most questions name no play and compiling them takes time.
_FILLER = r"(?: (?:an?|the|his|her|their|my|your|that|those|these|some|another|red|black|run|straight|set|of|\w+s))*$"
_SAME_CLAUSE = r"\b[^,.;?]*$"
_PLAYED_ON = (
    r"\b(?:on|onto|upon|over|after|beats?|beating|against|vs|versus|tops?|kills?|takes?|trumps?|for|covers?"
    r"|follows?|answer|counters?|on top of|bombs?)" + _FILLER
)
_PILE_IS = (
    r"\b(?:(?:pile|table|top|top card|trick|stack|middle|last play|lead|it) (?:is|has|was|shows|says|:|at)|piles|theres"
    r"|there (?:is|are|was|were)|led|leads|opened with|facing)" + _SAME_CLAUSE
)
_LIES_THERE = (
    r"(?:(?:is|are|was|were|just|got|sitting|lying) )*(?:down|showing|up|out there|out|played|led"
    r"|(?:on|in) (?:the )?(?:table|pile|middle|top|stack)(?! of))\b"
)
_MINE = r"\b(?:with|i|ive|im|me|my|we|can|could|may|does|do|will|would)" + _SAME_CLAUSE
_SOMEONE_PLAYED = r"\b(?:played|put|puts|laid|dropped|threw|plays|has)" + _SAME_CLAUSE
_REVOLUTION = r"(an? |the )?(rev|revolution|kakumei|revolt|reversed|upside down)\b"
_LAST = r"\b(my|his|her|their) (last|final)\b|\b(go|going|goes|went) out\b|\b(finish|end) (on|with)\b"
_PASSED = (
    r"\b(i|ive|already|having) (already |had |have )?passed\b(?! (on |in )?(the )?(last|previous))|\bafter passing\b"
)
_OUT_OF_TURN = r"\bout of turn\b|\b(not|isnt|wasnt) (my|his|her|their) (turn|go)\b"


class NamedPlay(NamedTuple):
    """A play that a question describes."""

    play: Cards
    trick: list[Cards]
    is_direct: bool
    """As plain as "this on that"."""
    text: str

    @property
    def revolution(self) -> bool | None:
        if re.search(rf"\b(no|not in|without|outside( of)?|isnt|not) {_REVOLUTION}", self.text):
            return False
        would_start = re.search(rf"\b((start|cause|trigger|make)s?|is that|is it|as|for) {_REVOLUTION}", self.text)
        return True if re.search(rf"\b{_REVOLUTION}", self.text) and not would_start else None

    @property
    def circumstances(self) -> tuple[bool, bool, bool]:
        """Last cards, after passing, out of turn."""
        last, passed, out_of_turn = (_is_said(sign, self.text) for sign in (_LAST, _PASSED, _OUT_OF_TURN))
        return last, passed, out_of_turn


def _is_said(sign: str, text: str) -> bool:
    match = re.search(sign, text)
    return bool(match and not re.search(r"\b(not|isnt|arent|wasnt|never|without|wont) (\w+ )?$", text[: match.start()]))


def _between(words: list[str], found: Sequence[Mention], index: int) -> str:
    """The words from the mention before up to this one."""
    return " ".join(words[found[index - 1].end if index else 0 : found[index].start])


def _with_jokers(words: list[str], found: list[Mention]) -> list[Mention]:
    """A 9 "with a joker" is one play, if that still leaves a pile."""
    for index in range(1, len(found) if len(found) > 2 else 0):
        first, second = found[index - 1 : index + 1]
        if second.cards[0].rank == JOKER and re.fullmatch("with( an?| my| the)?", _between(words, found, index)):
            joined = first._replace(cards=first.cards + second.cards, end=second.end)
            return [*found[: index - 1], joined, *found[index + 1 :]]
    return found


def _pile_likeness(before: str, after: str) -> int:
    if re.search(r"\bwith" + _FILLER, before) and not re.search(r"(^|(opened|led|started) )with", before):
        return -3
    if re.search(_PLAYED_ON, before) and not re.search(r"\b(out|finish|end|finishing|ending) on" + _FILLER, before):
        return 3
    if re.search(_PILE_IS, before) and not re.search(r"\b(i|ive|can)" + _SAME_CLAUSE, before[-24:]):
        return 3
    is_mine = re.search(_MINE, before)
    if re.match(_LIES_THERE, after) and not (is_mine and after.startswith(("down", "up", "out", "on top"))):
        return 2
    if re.search(_SOMEONE_PLAYED, before) and not re.search(r"\b(then|answered|can|could|i)\b", before):
        return 1
    return -1 if is_mine else 0


def _sized(mention: Mention, other: Mention) -> Cards:
    if mention.is_uncounted and not other.is_uncounted and len(other.cards) > 1:
        return (Card(mention.cards[0].rank),) * len(other.cards)
    return mention.cards


def named_play(words: list[str], mentioned: list[Mention]) -> NamedPlay | None:
    found, text = _with_jokers(words, mentioned), " ".join(words)
    if len(found) == 1:
        return NamedPlay(found[0].cards, [], False, text)
    if not found or (len(found) > 2 and "then" not in words) or re.search(r"^or\b|\bthan\b", _between(words, found, 1)):
        return None
    if len(found) == 2 and re.search(r"\b(beaten by|topped by|loses? to|under)" + _FILLER, _between(words, found, 1)):
        return NamedPlay(_sized(found[1], found[0]), [_sized(found[0], found[1])], True, text)
    likeness = [_pile_likeness(_between(words, found, i), " ".join(words[m.end :])) for i, m in enumerate(found)]
    if max(likeness) <= 0 and likeness[-1] >= likeness[0]:
        return None
    # Told as a story, the play comes last.
    play = found[min(reversed(range(len(found))), key=likeness.__getitem__)]
    pile = [mention for mention in found if mention is not play]
    return NamedPlay(_sized(play, pile[-1]), [_sized(mention, play) for mention in pile], max(likeness) >= 2, text)
