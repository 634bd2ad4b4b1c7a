"""A question's words → tags. Its slips have been mended already, and its players stand as `player0`, `player1`..."""

import re
from collections.abc import Sequence

from scorekeeper.language.card_phrases import Mention
from scorekeeper.language.lexicon import Lexicon
from scorekeeper.language.tags import Tag
from scorekeeper.spelling import fold

_PLAYER = re.compile(r"player([0-9]{1,4})")
# A player may be called Jack or May: "a jack" is still a card, and "may I" still a question.
_BEFORE_A_WORD = ("a", "an", "the", "my", "his", "her", "one", "two", "three", "four", "of")
_AFTER_A_VERB = ("i", "we", "it", "a", "an", "the", "that", "this", "he", "she", "my", "you", "be", "on", "with")


def with_players_marked(text: str, players: Sequence[str]) -> str:
    """Each name as its place in `players`, so that a name in any script, or of several words, is one plain word."""
    folded = fold(text)
    present = {fold(name): at for at, name in enumerate(players) if fold(name) in folded}
    if not present:
        return text
    names = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
    plain = text if text.isascii() else folded

    def marked(match: re.Match[str]) -> str:
        before, after = plain[: match.start()].lower().split()[-1:], plain[match.end() :].lower().split()[:1]
        name = match["name"].lower()
        is_card = name in ("jack", "king", "queen", "ace", "joker") and (
            not match["name"][0].isupper() or any(word in _BEFORE_A_WORD for word in before)
        )
        is_verb = name in ("will", "may", "can", "end", "win") and any(
            word in _AFTER_A_VERB or (word in present and not before) for word in after
        )
        is_letter = len(name) == 1 and name.isascii() and not match["name"].isupper()
        if is_card or is_verb or is_letter:
            return match[0]
        return f" player{present[name]} " + ("s " if match["owns"] else "")

    return re.sub(rf"(?<![a-z0-9])(?P<name>{names})(?P<owns>['’]?s)?(?![a-z0-9])", marked, plain, flags=re.IGNORECASE)


def question_tags(
    words: Sequence[str], known: Lexicon, players: Sequence[str] = (), cards: Sequence[Mention] = ()
) -> list[Tag]:
    """A tag's start and end are indexes of words. That of some cards has `cards`, with their index in the list."""
    starts = {mention.start: at for at, mention in enumerate(cards)}
    tags, at = [], 0
    while at < len(words):
        end, meanings = known.phrase_at(words, at, min([len(words), *(start for start in starts if start > at)]))
        player = _PLAYER.fullmatch(words[at])
        if at in starts:
            end, meanings = cards[starts[at]].end, {"cards": str(starts[at])}
        elif player:
            meanings = {"player": players[int(player[1])] if int(player[1]) < len(players) else words[at]}
        elif not words[at].isalnum():
            meanings = {"break": words[at]}
        elif words[at].isdigit() and end == at + 1 and len(words[at]) < 6:
            meanings["number"] = words[at]
        phrase = " ".join(words[at:end])
        tags.append(Tag(phrase, meanings, at, end))
        at = end
    return tags
