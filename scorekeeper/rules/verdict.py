"""Whether a play is legal and what follows, once every suit is known."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.rules.cards import JOKER, THREE_OF_SPADES, Card, Cards
from scorekeeper.rules.firing import EQUAL, doing, in_force, is_option
from scorekeeper.rules.house import Rules
from scorekeeper.rules.pile import Pile, completes, lay, skips
from scorekeeper.rules.plays import Play, best_suit, strength, top_rank
from scorekeeper.rules.powers import Power
from scorekeeper.rules.situation import Situation

LEGAL_REASONS = (
    "lead", "higher", "equal", "completes-four", "spade-three", "trump-joker", "bomb", "one-fewer", "power", "larger",
)  # fmt: skip
_REASON_OF_OPTION = {"spade-three": "spade-three", "joker-power": "trump-joker", "equal": "equal"}


class Verdict(NamedTuple):
    """The outcome of one play on one pile. `after` is the pile that it leaves."""

    reason: str
    pile: Pile
    play: Play | None
    after: Pile
    effects: tuple[str, ...] = ()
    fired: Sequence[Power] = ()
    decided_by: str = ""
    """The power or option that made it legal or restricted it, if one did."""

    @property
    def legal(self) -> bool:
        return self.reason in LEGAL_REASONS


def decide(cards: Cards, pile: Pile, rules: Rules, situation: Situation) -> Verdict:
    """The verdict on cards whose suits are all given."""
    play = pile.read(cards, rules, situation.last)
    if play is None:
        return Verdict("not-a-play", pile, None, pile)
    fired = pile.fired_by(play, rules, situation.last)
    reason, decided_by = _reason(play, pile, fired, rules, situation)
    if reason not in LEGAL_REASONS:
        return Verdict(reason, pile, play, pile, decided_by=decided_by)
    after = lay(pile, play, rules, situation.in_trick, situation.last)
    effects = _effects(play, pile, after, fired, rules, situation)
    occasion = pile.occasion(rules, situation.last)
    filling = [power for card in play.wild for power in in_force(rules).wild_powers(card, play.cards, occasion)]
    return Verdict(reason, pile, play, after, effects, list(dict.fromkeys(fired + filling)), decided_by)


def _reason(play: Play, pile: Pile, fired: Sequence[Power], rules: Rules, situation: Situation) -> tuple[str, str]:
    """The reason, and the name of any power behind it."""
    beating = next((power for power in fired if pile.top and _beats(power, play, pile.top)), None)
    if play.is_run and not rules.on("runs"):
        return "runs-off", ""
    if play.has_joker and play.rank != JOKER and rules.get("joker-power") != "wild":
        return "joker-not-wild", ""
    if forbidding := doing("forbidden", fired):
        return "restricted", forbidding[0].name
    answers_a_trump_joker = pile.cleared_by == "joker-power" and beating is not None and beating.name == "spade-three"
    if pile.cleared_by and not answers_a_trump_joker:
        return "pile-cleared", ""
    if completes(pile, play, rules):
        return "completes-four", ""
    is_lead = pile.last_play is None
    # A power takes the lead out of turn only if its `on` says so.
    may_jump_in = any(power.on or not is_lead for power in doing("out-of-turn", fired))
    if situation.out_of_turn and not may_jump_in:
        return "out-of-turn", ""
    if is_lead:
        return _lead(play, fired, rules, situation)
    if situation.passed and rules.get("passing") == "locked":
        return "already-passed", ""
    if pile.top is None:
        # Only transparent plays lie there, so there is nothing to beat.
        is_free = follows_lock(play, pile.lock) or any(power.beats for power in fired)
        return ("power" if is_free else "suit-locked"), ""
    if pile.equal_by and (play.is_run or not pile.top.is_set_of(play.rank)):
        beating = next((p for p in fired if _beats(p, play, pile.top) and not is_option(p)), None)
        if beating is None:
            return "restricted", pile.equal_by
    if beating:
        return _reason_of(beating, rules), beating.name
    return _comparison(play, pile, pile.top, fired, rules)


def _lead(play: Play, fired: Sequence[Power], rules: Rules, situation: Situation) -> tuple[str, str]:
    if barring := doing("no-lead", fired):
        return "restricted", barring[0].name
    if (card := opening_card(rules, situation)) and card not in play.cards:
        return "needs-opening-card", ""
    return "lead", ""


def opening_card(rules: Rules, situation: Situation) -> Card | None:
    """The card that this play must hold, if there is one."""
    return rules.leading_card if situation.opening and rules.on("opening-card") else None


def _beats(power: Power, play: Play, top: Play) -> bool:
    """Whether the power lets the play go on, whatever the order or a suit lock says."""
    if not power.beats or (top.rank == JOKER and JOKER not in power.on):
        return False
    larger_by = {"same-count": (0,), "one-fewer": (0, 1)}
    return power.beats == "anything" or (not top.is_run and top.size - play.size in larger_by[power.beats])


def _reason_of(power: Power, rules: Rules) -> str:
    return rules.get("twos") if power.name == "twos" else _REASON_OF_OPTION.get(power.name, "power")


def follows_lock(play: Play, lock: str) -> bool:
    if not lock:
        return True
    suits = play.suits
    return play.size <= len(lock) and all(suits.count(suit) <= lock.count(suit) for suit in suits)


def _comparison(play: Play, pile: Pile, top: Play, fired: Sequence[Power], rules: Rules) -> tuple[str, str]:
    is_larger = play.size > top.size and not play.is_run and rules.on("larger")
    margin = strength(play.rank, rules, pile.reverse) - strength(top.rank, rules, pile.reverse)
    if pile.raised_by and play.rank != JOKER:
        # A play that `beats` raised is above every natural rank.
        margin = -1
    if play.is_run != top.is_run:
        return "wrong-shape", ""
    if play.size != top.size and not is_larger:
        return "wrong-count", ""
    if margin < 0 and not (is_larger and rules.get("larger") == "any"):
        return "too-low", ""
    by_rank = ("larger", "") if is_larger else ("higher", "") if margin else _same_rank(play, pile, top, fired, rules)
    if by_rank[0] not in LEGAL_REASONS:
        return by_rank
    if not follows_lock(play, pile.lock):
        return "suit-locked", ""
    if pile.is_number_locked and not _is_one_rank_on(play, pile, top, rules):
        return "number-locked", ""
    return by_rank


def _same_rank(play: Play, pile: Pile, top: Play, fired: Sequence[Power], rules: Rules) -> tuple[str, str]:
    """It takes a higher suit, or a rule that allows a match."""
    by_suit = best_suit(play, rules) - best_suit(top, rules)
    if by_suit > 0:
        return "higher", "suit-order"
    allowed_by = next((power.name for power in fired if power.on in (("same-rank",), (EQUAL,))), pile.equal_by)
    if allowed_by and not play.is_run:
        return _REASON_OF_OPTION.get(allowed_by, "power"), allowed_by
    return ("too-low", "suit-order") if by_suit else ("equal-not-allowed", "")


def _is_one_rank_on(play: Play, pile: Pile, top: Play, rules: Rules) -> bool:
    """Jokers alone are the rank after the strongest."""
    if play.rank == JOKER:
        return bool(pile.raised_by) or top.rank == top_rank(rules, pile.reverse)
    return (
        not pile.raised_by and strength(play.rank, rules, pile.reverse) == strength(top.rank, rules, pile.reverse) + 1
    )


def forbidden_card(play: Play, pile: Pile, rules: Rules) -> str | None:
    """The entry of `forbidden-finish` that going out on this play breaks."""
    breaks = {
        "top": any(card.rank == top_rank(rules, pile.revolution) for card in play.cards),
        "joker": play.has_joker,
        "8": play.is_set_of("8"),
        "3S": play.cards == (THREE_OF_SPADES,),
    }
    return next((entry for entry in rules.get("forbidden-finish").split(",") if breaks.get(entry)), None)


def _effects(
    play: Play, pile: Pile, after: Pile, fired: Sequence[Power], rules: Rules, situation: Situation
) -> tuple[str, ...]:
    clears, last = bool(after.cleared_by), situation.last
    turned = after.revolution != pile.revolution and not (clears and rules.get("revolution") == "trick")
    flipping = {power.name for power in doing("flips", fired)} if after.jack_back and not pile.jack_back else set()
    happens = {
        "clears": clears,
        "skips": not clears and skips(pile, play, rules, last) > 0,
        "revolution": turned and after.revolution,
        "counter-revolution": turned and not after.revolution,
        "jack-back": "jack-back" in flipping,
        "flips": flipping - {"jack-back"},
        "reverses": doing("reverses", fired),
        "transparent": after.veil,
        "next-lower": after.lower_by,
        "next-equal": after.equal_by,
        "suit-lock": after.lock and not pile.lock,
        "number-lock": after.is_number_locked and not pile.is_number_locked,
        "pass-cards": doing("pass-cards", fired) and not last,
        "discard": doing("discard", fired) and not last,
        "foul": last and (forbidden_card(play, pile, rules) or doing("foul", fired)),
        "reminder": any(power.say for power in fired),
    }
    return tuple(effect for effect, does in happens.items() if does)
