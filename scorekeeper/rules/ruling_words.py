"""A verdict in sentences that can be read aloud."""

from scorekeeper.phrasing import capitalised, counted, listing
from scorekeeper.rules.cards import JOKER, SUIT_SIGNS, Card, Cards, rank_name, set_name, show
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import FORBIDDEN_CARDS
from scorekeeper.rules.pile import Pile, has_twos_power, skips
from scorekeeper.rules.plays import Play, ladder, strength, top_rank
from scorekeeper.rules.situation import Situation
from scorekeeper.rules.verdict import Verdict, forbidden_card

_POWERS = ("completes-four", "spade-three", "trump-joker", "bomb", "one-fewer")
_OPTION_OF_REASON = {
    "equal": "equal", "equal-not-allowed": "equal", "completes-four": "completing", "spade-three": "spade-three",
    "trump-joker": "joker-power", "joker-not-wild": "joker-power", "bomb": "twos", "one-fewer": "twos",
    "runs-off": "runs", "already-passed": "passing", "suit-locked": "suit-lock",
}  # fmt: skip
_OPTION_OF_EFFECT = {
    "revolution": "revolution", "counter-revolution": "revolution", "jack-back": "jack-back",
    "suit-lock": "suit-lock", "pass-cards": "seven-pass", "discard": "ten-discard", "foul": "forbidden-finish",
}  # fmt: skip


def explain(verdict: Verdict, cards: Cards, rules: Rules, situation: Situation) -> list[str]:
    sentences = [f"{'Legal' if verdict.legal else 'Not legal'}: {_why(verdict, cards, rules)}."]
    if verdict.legal and verdict.play:
        follows = [_effect(effect, verdict, verdict.play, rules, situation) for effect in verdict.effects]
        if follows:
            sentences.append(capitalised("; ".join(follows)) + ".")
    else:
        sentences.append(_remedy(verdict, rules))
    if verdict.reason == "lead" and situation.passed and not rules.on("passing"):
        sentences.append("That is for a new trick: whoever passes is out until the pile clears.")
    if rulings := _our_rulings(verdict, rules, situation):
        sentences.append(f"Tables differ here; our ruling is that {listing(rulings)}.")
    return sentences


def too_many(card: Card, rules: Rules, decks: int) -> tuple[str, str]:
    """The sentence for an impossible card, and the option behind it."""
    if card.rank == JOKER and not rules.on("jokers"):
        return "Not legal: this table plays without jokers, so use natural cards.", "jokers"
    held = decks * (int(rules.get("jokers")) if card.rank == JOKER else 1 if card.suit else 4)
    what = f"{held} of the {card}" if card.suit else counted(held, rank_name(card.rank))
    holds = "one deck holds" if decks == 1 else f"{decks} decks hold"
    return f"Not legal: {holds} only {what}, counting any on the pile.", "jokers" if card.rank == JOKER else "decks"


def needs_suits(cards: Cards, verdicts: list[Verdict]) -> str:
    reasons = {verdict.reason for verdict in verdicts}
    if "spade-three" in reasons:
        cause = "only the 3 of spades beats a joker"
    elif "not-a-play" in reasons:
        cause = "a run must be of one suit"
    else:
        cause = "the suits may be locked"
    return f"Whether {show(cards)} is legal turns on the suits, as {cause}. Give every card's suit, as in 9h or 3s."


def other_verdict(verdict: Verdict, other: Verdict | None) -> list[str]:
    """What a revolution from before these plays would change."""
    opening = "If an earlier revolution is in force,"
    if other is None:
        return [f"{opening} it turns on the suits."]
    if other.legal != verdict.legal:
        return [f"{opening} it is {'legal' if other.legal else 'not legal'}."]
    changes = {
        "foul": ("it is a foul", "it is no foul"),
        "clears": ("it clears the pile", "it does not clear the pile"),
        "revolution": ("it starts one", "it ends that one" if other.effects else "the order stays reversed"),
    }
    differing = [e for e in changes if (e in other.effects) != (e in verdict.effects)]
    return [f"{opening} {listing(changes[e][e not in other.effects] for e in differing)}."] if differing else []


def deciding_options(verdict: Verdict, rules: Rules, situation: Situation) -> list[str]:
    pile, play = verdict.pile, verdict.play
    keys = [_OPTION_OF_REASON.get(verdict.reason, "")]
    if verdict.reason in ("higher", "too-low"):
        keys += ["revolution" * pile.revolution, "jack-back" * pile.jack_back, "top-card" * rules.on("top-card")]
    if verdict.reason == "pile-cleared":
        keys.append(pile.cleared_by)
    if play and verdict.reason == "wrong-count" and play.is_set_of(top_rank(rules, pile.revolution)):
        keys.append("twos")
    if play and verdict.legal:
        keys += ["runs" * play.is_run, "joker-power" * play.has_joker, "passing" * situation.passed]
        keys.append(verdict.after.cleared_by * ("clears" in verdict.effects))
        if "skips" in verdict.effects:
            keys.append("five-skip" * (rules.on("five-skip") and play.is_set_of("5")))
    keys += [_OPTION_OF_EFFECT.get(effect, "") for effect in verdict.effects]
    return [key for key in dict.fromkeys(keys) if key]


def _signs(suits: str) -> str:
    return "".join(SUIT_SIGNS[suit] for suit in suits)


def _order(pile: Pile) -> str:
    if pile.revolution and pile.jack_back:
        return ", as the revolution and the jacks cancel out"
    return " in a revolution" if pile.revolution else " while the jacks flip the order" if pile.jack_back else ""


def _why(verdict: Verdict, cards: Cards, rules: Rules) -> str:
    pile, play, top = verdict.pile, verdict.play, verdict.pile.top
    if play is None:
        runs = " or a run of three or more in one suit" if rules.on("runs") else ""
        return f"{show(cards)} is not a set of one rank{runs}"
    mine, theirs = play.spoken, top.spoken if top else ""
    beats, does = ("beats", "does") if play.is_run or play.size <= 2 else ("beat", "do")
    return {
        "lead": f"{mine} may be led",
        "higher": f"{mine} {beats} {theirs}{_order(pile)}",
        "equal": f"{mine} may be played on the same rank",
        "completes-four": f"{mine} can complete the four, whoever's turn it is",
        "spade-three": "the 3 of spades beats a lone joker",
        "trump-joker": f"a lone joker trumps {theirs}",
        "bomb": f"a lone {rank_name(play.rank)} is a bomb, and beats {theirs}",
        "one-fewer": f"{rank_name(play.rank)}s beat a set of their own size or one card larger",
        "runs-off": "this table does not play runs",
        "joker-not-wild": "jokers are not wild here, so they cannot be mixed with other cards",
        "pile-cleared": f"{theirs} cleared the pile, and nothing can be played on that",
        "out-of-turn": "it is not this player's turn",
        "already-passed": "whoever passes is out until the pile clears",
        "wrong-shape": f"{mine} cannot be played on {theirs}, as sets and runs do not mix",
        "wrong-count": f"{mine} cannot be played on {theirs}, as the number of cards must match",
        "too-low": f"{mine} {does} not beat {theirs}{_order(pile)}",
        "equal-not-allowed": f"{mine} {does} not beat the same rank",
        "suit-locked": f"the trick is locked to {_signs(pile.lock)}",
    }[verdict.reason]


def _remedy(verdict: Verdict, rules: Rules) -> str:
    pile, top = verdict.pile, verdict.pile.top
    if verdict.reason in ("out-of-turn", "already-passed"):
        wait = "their turn" if verdict.reason == "out-of-turn" else "the next trick"
        return f"They must wait for {wait}{', unless they complete a four' if rules.on('completing') else ''}."
    if top is None:
        return "Any one card, or a set of one rank, may be led."
    enough = _enough(pile, top, rules)
    if not enough:
        return "Whoever cleared it leads the next trick." if pile.cleared_by else "Nothing beats that pile."
    return f"It would take {', or '.join(enough)}."


def _enough(pile: Pile, top: Play, rules: Rules) -> list[str]:
    """The plays that would have been legal."""
    ways = ["the 3 of spades"] if rules.on("spade-three") and top.is_lone(JOKER) else []
    if pile.cleared_by:
        return ways
    may_match = rules.on("equal") and not top.is_run
    ranks = ladder(rules)[: len(ladder(rules)) - top.size + 1] if top.is_run else ladder(rules)
    to_beat = strength(top.rank, rules, pile.reverse) - may_match
    better = [
        rank for rank in (ranks[::-1] if pile.reverse else ranks) if strength(rank, rules, pile.reverse) > to_beat
    ]
    if better:
        least = top._replace(rank=better[0]).spoken
        onward = "" if len(better) == 1 else " or lower" if pile.reverse else " or higher"
        ways.append(least + onward + (f" in {_signs(pile.lock)}" if pile.lock else ""))
    if rules.on("completing") and not top.is_run and top.rank != JOKER and pile.in_a_row < 4:
        ways.append(f"{set_name(top.rank, 4 - pile.in_a_row)} to complete the four")
    if top.rank == JOKER:
        return ways + [top.spoken] * (may_match and 2 * top.size <= int(rules.get("jokers")))
    power = top_rank(rules, pile.revolution)
    if rules.get("twos") == "bomb" and (top.size > 1 or pile.jack_back or pile.lock):
        ways.append(f"a lone {power}")
    if rules.get("twos") == "one-fewer" and not top.is_run and (top.size > 1 or pile.jack_back or pile.lock):
        ways.append(set_name(power, max(top.size - 1, 1)))
    if rules.on("jokers") and rules.get("joker-power") == "trump":
        ways.append("a lone joker")
    elif not top.is_run and top.size <= int(rules.get("jokers")):
        ways.append(set_name(JOKER, top.size))
    return ways


def _effect(effect: str, verdict: Verdict, play: Play, rules: Rules, situation: Situation) -> str:
    if effect == "clears":
        cause = "the skips come back to this player, so " * (verdict.after.cleared_by in ("equal", "five-skip"))
        return f"{cause}the pile clears, and {'the next player with cards' if situation.last else 'they'} " + (
            "leads" if situation.last else "lead again"
        )
    if effect == "skips":
        count = skips(verdict.pile, play, rules)
        if count == 1:
            return "the next player is skipped, which is not a pass"
        return f"the next {count} players still in the trick are skipped, and the pile clears if nobody else is left"
    if effect == "foul":
        entry = forbidden_card(play, verdict.pile, rules) or "top"
        return f"going out on {FORBIDDEN_CARDS[entry]} is a foul, so the play stands and they go to the bottom"
    until = {"hand": "the hand ends", "toggle": "another four or the hand's end"}.get(rules.get("revolution"))
    return {
        "revolution": f"it is a revolution, so the order is reversed until {until or 'another four or a clear'}",
        "counter-revolution": "it is a counter-revolution, so the revolution is over",
        "jack-back": "the order is flipped until the pile clears",
        "suit-lock": f"the rest of the trick is locked to {_signs(verdict.after.lock)}",
        "pass-cards": f"they give the next player {counted(play.size, 'card')}",
        "discard": f"they throw away {counted(play.size, 'card')}",
    }[effect]


def _our_rulings(verdict: Verdict, rules: Rules, situation: Situation) -> list[str]:
    """The rulings on rules that meet which bore on this case."""
    pile, play, effects = verdict.pile, verdict.play, verdict.effects
    if play is None:
        return []
    legal, compared = verdict.legal, verdict.reason in ("higher", "too-low")
    top = top_rank(rules, pile.revolution)
    holds_top = any(card.rank == top for card in play.cards)
    bans_top = legal and situation.last and "top" in rules.get("forbidden-finish")
    top_counts = legal and (has_twos_power(pile, play, rules) or (bans_top and holds_top))
    effect_ranks = {"5": "five-skip", "7": "seven-pass", "8": "eight-cut", "10": "ten-discard", "J": "jack-back"}
    effect_ranks[top] = "twos"
    has_effect = {card.rank for card in play.cards if card.rank in effect_ranks and rules.on(effect_ranks[card.rank])}
    clears, is_four = "clears" in effects, play.size >= 4 and rules.on("revolution")
    skipped = skips(pile, play, rules)
    applies = {
        "jokers stay on top in any order": compared
        and pile.reverse
        and JOKER in (play.rank, pile.top and pile.top.rank),
        "jokers count in full in the set that they fill": legal
        and play.has_joker
        and not play.is_run
        and bool(has_effect or is_four),
        "a revolution hands the top rank's power and ban to the new top rank": top_counts and pile.revolution,
        "jack-back does not move the top rank's power or ban": top_counts and pile.jack_back,
        "a revolution and jack-back cancel out": compared and pile.revolution and pile.jack_back,
        "a play is judged in the order that held before it": bans_top
        and verdict.after.revolution != pile.revolution
        and play.rank in (top, top_rank(rules, not pile.revolution)),
        "cards in a run have no effects of their own": legal and play.is_run and bool(has_effect or is_four),
        "a run can still be a forbidden finish": play.is_run and "foul" in effects,
        "this play ignores a suit lock": verdict.reason in _POWERS and bool(pile.lock),
        "a joker makes the strongest run it can": play.is_run and play.has_joker and (legal or compared),
        "a play that clears skips nobody and flips nothing": clears
        and verdict.after.cleared_by not in ("equal", "five-skip")
        and bool(skipped or (play.is_set_of("J") and has_effect)),
        "a play that clears ends the trick at once": verdict.reason == "pile-cleared",
        "the 3 of spades may answer a trump joker": verdict.reason == "spade-three" and bool(pile.cleared_by),
        "skips add up": "skips" in effects and skipped > 1,
        "a second jack flips nothing": legal and pile.jack_back and play.is_set_of("J"),
        "last cards pass and discard nothing": legal
        and situation.last
        and not play.is_run
        and bool(has_effect & {"7", "10"}),
        "a revolution that ends with its own trick only clears": clears
        and is_four
        and rules.get("revolution") == "trick",
    }
    return [ruling for ruling, does in applies.items() if does]
