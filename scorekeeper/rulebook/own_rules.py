"""Finding the table's own note or power that a question is about, even in other words."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from scorekeeper.language.card_phrases import mentions
from scorekeeper.language.question_words import stem_of, stems, words_of
from scorekeeper.rulebook.answer import Fact
from scorekeeper.rulebook.topics.vocabulary import vocabulary
from scorekeeper.rules.card_reader import RANK_WORDS
from scorekeeper.rules.house import Rules
from scorekeeper.rules.statements import power_sentence

SYNONYMS_FILE = Path(__file__).with_name("synonyms.txt")
_EMPTY_WORDS = re.findall(
    r"\w+",
    "a an the i you we he she it they me my our your his her their them is are am was be do doe did can may must "
    "to of in on at for with and or if so that this what who whos when where whi how which has have had get not "
    "no ani use allow ok there about rule card play game as but again whats happen everi all someon anyon "
    "everyon whoever need suppos should go goe dure while after befor one thing anyth someth mean say said",
)
_VAGUE = (
    "ELSEWHERE", "alias", "legal", "who", "why", "play", "everyone", "nobody", "rule", "meaning", "howmany", "should",
)  # fmt: skip
_TELLING = 2
"""The weight of a word that is the table's own, and no part of the game."""


@cache
def _kinds() -> dict[str, list[str]]:
    """Stem → the first word of each line of `synonyms.txt` that it is on."""
    kinds: dict[str, list[str]] = {}
    for line in SYNONYMS_FILE.read_text("utf-8").splitlines():
        for word in line.split() if not line.startswith("#") else ():
            kinds.setdefault(stem_of(word), []).append(line.split()[0])
    return kinds


def _ideas(text: str) -> dict[str, float]:
    """What a text is about, each with how much it tells one note from another."""
    words, known = words_of(text), vocabulary()
    ideas: dict[str, float] = {}
    for word in filter(str.isalnum, words):
        stem = stem_of(word)
        if stem in _kinds():
            ideas |= {f"kind {kind}": _TELLING for kind in _kinds()[stem]}
        elif stem not in _EMPTY_WORDS and word not in RANK_WORDS and not word[0].isdigit():
            ideas[stem] = 0.3 if stem in known.game_stems else _TELLING
    ideas |= {f"rank {card.rank}": 1.5 for mention in mentions(words) for card in mention.cards}
    return ideas | {f"@{concept}": 0.8 for concept in known.concepts(text, stems(words)) if concept not in _VAGUE}


def own_rules(rules: Rules) -> dict[str, str]:
    """The words of each note, and of each power's name and reminder → how to quote it."""
    notes = {note: f'The table\'s note says: "{note}".' for note in rules.notes}
    return notes | {f"{_without_cards(power.name)} {power.say}": power_sentence(power, rules) for power in rules.powers}


def _without_cards(name: str) -> str:
    """A power called "sixes" is not what every question about a 6 is asking for. `cards.py` says what they do."""
    return " ".join(word for word in words_of(name) if not mentions([word]))


def with_own_rule(
    question: str, rules: Rules, kind: str, fact: Fact | None, names_cards: bool
) -> tuple[str, Fact | None]:
    """An answer, with a note or power that the question may be about: in its place, before it, or after it."""
    own = own_rules(rules)
    text, _ = best_match(question, own)
    if text is None or (fact and own[text] in fact.sentence):
        return kind, fact
    # The rules know nothing of a note, so their "no" may be wrong.
    if fact is None or (kind == "fact" and fact.is_so is False and fact.topic != "swap" and text in rules.notes):
        return "own rule", Fact("house-rules", own[text])
    if kind == "page" and names_cards:
        return "own rule", Fact(fact.topic, own[text], more=rules.in_own_titles(fact.sentence))
    return kind, fact if fact.topic == "house-rules" else fact._replace(own_rule=own[text])


def best_match(question: str, texts: Collection[str]) -> tuple[str | None, bool]:
    """The text that shares most with the question, and whether it shares enough to be the answer by itself."""
    if not texts:
        return None, False
    asked = _ideas(question)
    shared = {text: [weight for idea, weight in _ideas(text).items() if idea in asked] for text in texts}
    best = max(shared, key=lambda text: sum(shared[text]))
    weight, whole = sum(shared[best]), sum(asked.values())
    is_enough = _TELLING in shared[best] or weight >= max(2, 0.7 * whole)
    return (
        best if is_enough or weight >= max(1.5, 0.25 * whole) or weight >= max(0.8, 0.6 * whole) else None
    ), is_enough


def own_words(rules: Rules) -> list[str]:
    """The words of the table's notes and powers are not typos."""
    words = stems(words_of(" ".join(own_rules(rules))))
    return [*words, *_kinds()] if rules.notes or rules.powers else words
