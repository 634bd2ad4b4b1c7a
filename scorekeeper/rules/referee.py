"""A ruling on a play that someone describes."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.rules import ruling_words as words
from scorekeeper.rules.cards import JOKER, Card, Cards, show
from scorekeeper.rules.dealing import decks
from scorekeeper.rules.house import Rules
from scorekeeper.rules.pile import Pile
from scorekeeper.rules.places import MAX_PLAYERS
from scorekeeper.rules.situation import Situation
from scorekeeper.rules.unknown_suits import Pack, possible_piles
from scorekeeper.rules.verdict import Verdict, decide

MAX_TRICK = 60
_ORDINARY = Situation()


class Ruling(NamedTuple):
    """Whether a play is legal, why, and what follows."""

    legal: bool
    reason: str
    effects: tuple[str, ...]
    play: Cards
    trick: Sequence[Cards]
    sentences: list[str]
    """The verdict first, fit to be read aloud."""
    settings: list[str]
    """The house rules that decided it."""

    @property
    def reading(self) -> str:
        """How the cards were understood."""
        return show(self.play) + (f" on {', then '.join(map(show, self.trick))}" if self.trick else ", led")

    @property
    def message(self) -> str:
        return " ".join(self.sentences)


def judge(
    play: Cards, trick: Sequence[Cards], rules: Rules, situation: Situation = _ORDINARY, revolution: bool | None = None
) -> Ruling:
    """`revolution` says whether one is in force now; None works it out from the trick."""
    _check(play, trick, situation)
    deck_count = decks(rules, situation.table_size)
    if card := _surplus_card(play, trick, rules, deck_count):
        sentence, option = words.too_many(card, rules, deck_count)
        return Ruling(False, "too-many-copies", (), play, trick, [sentence], [rules.setting(option)])

    pack = Pack(deck_count, [*trick, play])

    def verdicts(earlier: bool, now: bool | None) -> list[Verdict]:
        return [
            decide(cards, pile if now is None else pile._replace(revolution=now), rules, situation)
            for pile, taken in possible_piles(trick, rules, pack, earlier)
            for cards, _ in pack.fillings(play, taken)
        ]

    # Where the trick alone doesn't lead to the stated order, it began in a revolution.
    unaided = possible_piles(trick, rules, pack, False)[0][0].revolution
    possible = verdicts(revolution is not None and revolution != unaided, revolution)
    verdict = _certain(possible)
    if verdict is None:
        raise Refusal("needs-suits", words.needs_suits(play, possible))

    sentences = words.explain(verdict, play, rules, situation)
    if revolution and not rules.on("revolution"):
        sentences.append("That takes your word for the revolution: these rules have revolution=off.")
    if revolution is None and _may_follow_revolution(rules, verdict.pile):
        sentences += words.other_verdict(verdict, _certain(verdicts(True, None)))
    settings = [rules.setting(key) for key in words.deciding_options(verdict, rules, situation)]
    return Ruling(verdict.legal, verdict.reason, verdict.effects, play, trick, sentences, settings)


def _check(play: Cards, trick: Sequence[Cards], situation: Situation) -> None:
    if len(trick) > MAX_TRICK:
        raise Refusal("limit", f"A trick has at most {MAX_TRICK} plays. Give only the latest ones.")
    for cards in (play, *trick):
        if not cards or not all(card.is_real for card in cards):
            raise Refusal("unreadable-cards", "A play is one or more real cards. `read_cards` makes them from text.")
    if situation.in_trick is not None and not 1 <= situation.in_trick <= MAX_PLAYERS:
        raise BadUsage(f"A trick has 1 to {MAX_PLAYERS} players left in it. Count them again.")


def _surplus_card(play: Cards, trick: Sequence[Cards], rules: Rules, deck_count: int) -> Card | None:
    """A card of the play that the decks hold too few of, counting those on the pile."""
    seen = [card for cards in (*trick, play) for card in cards]
    copies, of_rank = Counter(seen), Counter(card.rank for card in seen)
    for card in play:
        if card.suit and copies[card] > deck_count:
            return card
        if of_rank[card.rank] > deck_count * (int(rules.get("jokers")) if card.rank == JOKER else 4):
            return Card(card.rank)
    return None


def _certain(verdicts: list[Verdict]) -> Verdict | None:
    """What holds whatever the missing suits are, or None if legality turns on them."""
    if len({verdict.legal for verdict in verdicts}) > 1:
        return None
    # The reason to give is one that better suits would not have cured.
    best = min(verdicts, key=lambda v: (v.reason in ("not-a-play", "suit-locked"), bool(v.pile.lock)))
    return best._replace(effects=tuple(e for e in best.effects if all(e in v.effects for v in verdicts)))


def _may_follow_revolution(rules: Rules, pile: Pile) -> bool:
    if rules.get("revolution") == "trick":
        return bool(pile.top and pile.top.size >= 4)
    return rules.on("revolution")
