"""Whether a play is legal and what follows, once every suit is known."""

from collections import Counter
from typing import NamedTuple

from scorekeeper.rules.cards import JOKER, THREE_OF_SPADES, Cards
from scorekeeper.rules.house import Rules
from scorekeeper.rules.pile import Pile, completes, has_twos_power, is_spade_three, is_trump, lay, skips
from scorekeeper.rules.plays import Play, strength, top_rank
from scorekeeper.rules.situation import Situation

LEGAL_REASONS = ("lead", "higher", "equal", "completes-four", "spade-three", "trump-joker", "bomb", "one-fewer")


class Verdict(NamedTuple):
    reason: str
    pile: Pile
    play: Play | None
    after: Pile
    effects: tuple[str, ...] = ()

    @property
    def legal(self) -> bool:
        return self.reason in LEGAL_REASONS


def decide(cards: Cards, pile: Pile, rules: Rules, situation: Situation) -> Verdict:
    play = pile.read(cards, rules)
    reason = _reason(play, pile, rules, situation) if play else "not-a-play"
    if not play or reason not in LEGAL_REASONS:
        return Verdict(reason, pile, play, pile)
    after = lay(pile, play, rules, situation.in_trick)
    return Verdict(reason, pile, play, after, _effects(play, pile, after, rules, situation))


def _reason(play: Play, pile: Pile, rules: Rules, situation: Situation) -> str:
    if play.is_run and not rules.on("runs"):
        return "runs-off"
    if play.has_joker and play.rank != JOKER and rules.get("joker-power") != "wild":
        return "joker-not-wild"
    if pile.cleared_by and not is_spade_three(pile, play, rules):
        return "pile-cleared"
    if completes(pile, play, rules):
        return "completes-four"
    if situation.out_of_turn:
        return "out-of-turn"
    if pile.top is None:
        return "lead"
    if situation.passed and rules.get("passing") == "locked":
        return "already-passed"
    return _special_power(play, pile, pile.top, rules) or _comparison(play, pile, pile.top, rules)


def _special_power(play: Play, pile: Pile, top: Play, rules: Rules) -> str | None:
    """Plays that ignore count, order and suit lock."""
    if is_spade_three(pile, play, rules):
        return "spade-three"
    if top.rank == JOKER:
        return None
    if is_trump(play, rules):
        return "trump-joker"
    if has_twos_power(pile, play, rules):
        if rules.get("twos") == "bomb" and play.size == 1:
            return "bomb"
        if rules.get("twos") == "one-fewer" and not top.is_run and top.size - play.size in (0, 1):
            return "one-fewer"
    return None


def _comparison(play: Play, pile: Pile, top: Play, rules: Rules) -> str:
    if play.is_run != top.is_run:
        return "wrong-shape"
    if play.size != top.size:
        return "wrong-count"
    margin = strength(play.rank, rules, pile.reverse) - strength(top.rank, rules, pile.reverse)
    if margin < 0:
        return "too-low"
    if margin == 0 and (play.is_run or not rules.on("equal")):
        return "equal-not-allowed"
    if pile.lock and Counter(play.suits) - Counter(pile.lock):
        return "suit-locked"
    return "higher" if margin else "equal"


def forbidden_card(play: Play, pile: Pile, rules: Rules) -> str | None:
    """The entry of `forbidden-finish` that going out on this play breaks."""
    breaks = {
        "top": any(card.rank == top_rank(rules, pile.revolution) for card in play.cards),
        "joker": play.has_joker,
        "8": play.is_set_of("8"),
        "3S": play.cards == (THREE_OF_SPADES,),
    }
    return next((entry for entry in rules.get("forbidden-finish").split(",") if breaks.get(entry)), None)


def _effects(play: Play, pile: Pile, after: Pile, rules: Rules, situation: Situation) -> tuple[str, ...]:
    clears = bool(after.cleared_by)
    turned = after.revolution != pile.revolution and not (clears and rules.get("revolution") == "trick")
    happens = {
        "clears": clears,
        "skips": not clears and skips(pile, play, rules) > 0,
        "revolution": turned and after.revolution,
        "counter-revolution": turned and not after.revolution,
        "jack-back": after.jack_back and not pile.jack_back,
        "suit-lock": bool(after.lock) and not pile.lock,
        "pass-cards": rules.on("seven-pass") and play.is_set_of("7") and not situation.last,
        "discard": rules.on("ten-discard") and play.is_set_of("10") and not situation.last,
        "foul": situation.last and forbidden_card(play, pile, rules) is not None,
    }
    return tuple(effect for effect, does in happens.items() if does)
