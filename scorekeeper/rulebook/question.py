"""A question, read once for all the ways of answering it."""

import re
from collections.abc import Sequence
from functools import cached_property

from scorekeeper.language.card_phrases import Mention, mentions
from scorekeeper.language.lexicon import words_in
from scorekeeper.language.question_tags import with_players_marked
from scorekeeper.language.question_words import words_of
from scorekeeper.rulebook import own_rules
from scorekeeper.rulebook.plays.description import described
from scorekeeper.rulebook.topics import model
from scorekeeper.rulebook.topics.index import TOPICS
from scorekeeper.rulebook.topics.model import OFF_TOPIC
from scorekeeper.rules.house import Rules

# Words of other subjects that are also said in passing at this table.
_SMALL_TALK = (
    r"\b(lol|hi|hey|hello|thanks|thank you|are you|in hearts|in spades|trumps|league|raise|bet|all in|snap|outside"
    r"|stand on|hit on|weekend|(like|as) (its|in|one does in) \w+)\b"
)
_ASKS_WHAT_FOLLOWS = (
    r"\b(does|will|would|do) (that|it|this|they|the pile) (\w+ )?(clear|burn|skip|start|make|cut|reverse|flip|end)\b"
    r"|\bwhat happens\b|\bfoul\b|\bwho (goes|leads|plays)\b"
)
_ABOUT_THE_RULES = {
    "REVOLUTION", "JOKERS", "TWOS", "RUNS", "PASSING", "CLEARING", "BANKRUPTCY", "JOINING", "skip", "pass", "clear",
    "OTHER-VARIANTS", "EIGHT-CUT", "JACK-BACK", "SUIT-LOCK", "EQUAL", "COMPLETING", "FORBIDDEN-FINISH",
    "quad", "outofturn", "midhand", "MISTAKES",
}  # fmt: skip


class Reading:
    def __init__(self, text: str, rules: Rules, players: Sequence[str]) -> None:
        self.text, self.players = text, players
        marked, fitted = with_players_marked(text, players), model.model()
        self.question = model.read_question(marked, {*fitted.familiar, *own_rules.own_words(rules)})
        self.words = _mended(words_of(marked), self.question.words)
        self.mentioned = mentions(self.words)
        self.play = described(self.words, self.mentioned, players)
        ranked = model.likelihoods(self.question, fitted)
        self.chances = dict(ranked)
        self.topic = model.choose(self.question, ranked)
        if self.is_elsewhere and self.chances[OFF_TOPIC] > 0.03:
            self.topic = None
        self.nearest = [name for name, chance in ranked if name in TOPICS and name != self.topic and chance > 0.01]

    @cached_property
    def is_elsewhere(self) -> bool:
        """Whether it names another game, or another subject."""
        if (self.question.strange or "country" in self.question.concepts) and re.search(
            r"\b(president of|score (in|of|at)) ", " ".join(self.words)
        ):
            return True
        if "ELSEWHERE" not in self.question.concepts:
            return False
        plain = re.sub(_SMALL_TALK, "", " ".join(self.words))
        return "ELSEWHERE" in model.read_question(plain, (), correct=False).concepts

    @property
    def describes_a_trick(self) -> bool:
        play = self.play
        if not (play and play.trick) or (self.is_elsewhere and self.chances[OFF_TOPIC] > 0.3):
            return False
        is_of_the_swap = ("swap" in play.concepts and self.topic == "swap") or "wrap" in self.question.stems[:4]
        is_a_four_in_parts = "brings" in play.concepts and len(play.play) < 4
        asks_what_to_play = re.search(
            r"\b(what|which)( \w+)? (beats|can (i|he|she|you)|should|do i|goes)\b", " ".join(self.words)
        )
        if is_of_the_swap or is_a_four_in_parts or (asks_what_to_play and not play.is_asked):
            return False
        return (
            play.is_direct
            or play.is_asked
            or self.topic == "ruling"
            or bool(play.concepts & {"played", "led", "plays"})
        )

    @property
    def describes_a_lead(self) -> bool:
        play = self.play
        if not play or play.trick or self.is_elsewhere or self.words[0] in ("who", "what", "whats", "when", "how"):
            return False
        is_a_handful = len({card.rank for card in play.play}) > 1 and (
            bool(play.concepts & {"plays", "played"}) or play.play[0].suit != ""
        )
        is_asked = (play.is_led or is_a_handful) and not re.search(
            r"\b(who|have to|has to|must|should|lead again)\b", " ".join(self.words)
        )
        is_after_a_clear = "cleared" in play.concepts and bool(play.earlier)
        return is_asked or is_after_a_clear or (self.topic == "ruling" and not self.asks_what_follows)

    @property
    def is_about_finishing(self) -> bool:
        return bool(self.play and self.play.situation.last and not self.play.is_led)

    @property
    def asks_what_follows(self) -> bool:
        return bool(re.search(_ASKS_WHAT_FOLLOWS, " ".join(self.words)))

    @property
    def names_cards(self) -> bool:
        """A bare number may be points, or the number of a hand."""

        def is_bare_number(mention: Mention) -> bool:
            before, word = self.words[mention.start - 1 : mention.start], self.words[mention.start]
            is_number = word.isdigit() or word in ("two", "three", "four", "five")
            return is_number and mention.end - mention.start == 1 and before not in (["a"], ["an"])

        return not all(map(is_bare_number, self.mentioned))

    @property
    def is_of_a_rule(self) -> bool:
        return bool(self.question.concepts & _ABOUT_THE_RULES) or "happens" in self.words

    def names_in_answer(self, answer: str) -> bool:
        """Such an answer has the table's own titles already."""
        return any(name in answer for name in self.players)


def _mended(typed: list[str], corrected: list[str]) -> list[str]:
    """The topic model mends slips toward its own words. A word that `talk` knows is left as it was typed."""
    if typed == corrected:
        return typed
    known = words_in("questions/cards", "questions/plays", "questions/scores", "places")
    return [word if word in known else meant for word, meant in zip(typed, corrected, strict=True)]
