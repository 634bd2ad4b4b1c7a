"""A verdict in sentences that can be read aloud."""

from collections.abc import Sequence

from scorekeeper.phrasing import capitalised, counted, listing
from scorekeeper.rules.cards import JOKER, Card, Cards, rank_name, show
from scorekeeper.rules.dealing import decks
from scorekeeper.rules.firing import doing, is_option
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import FORBIDDEN_CARDS
from scorekeeper.rules.our_rulings import our_rulings
from scorekeeper.rules.pile import Pile, skips
from scorekeeper.rules.plays import Play, ladder, top_rank
from scorekeeper.rules.remedies import signs, ways_to_follow
from scorekeeper.rules.situation import Situation
from scorekeeper.rules.statements import barred_leads, shapes_of_a_play, statement
from scorekeeper.rules.verdict import Verdict, forbidden_card, opening_card

_OPTION_OF_REASON = {
    "equal": "equal", "equal-not-allowed": "equal", "completes-four": "completing", "spade-three": "spade-three",
    "trump-joker": "joker-power", "joker-not-wild": "joker-power", "bomb": "twos", "one-fewer": "twos",
    "runs-off": "runs", "already-passed": "passing", "suit-locked": "suit-lock", "larger": "larger",
    "needs-opening-card": "opening-card", "number-locked": "number-lock",
}  # fmt: skip
_DEED_OF_EFFECT = {"counter-revolution": ("revolution",), "jack-back": ("flips",), "skips": ("skips-each", "skips")}
"""Where an effect is not named as the `does` that brings it."""


def explain(
    verdict: Verdict, cards: Cards, rules: Rules, situation: Situation, trick: Sequence[Cards] = ()
) -> list[str]:
    """The verdict, then what follows or what would have done, then any ruling of ours that decided it."""
    sentences = [f"{'Legal' if verdict.legal else 'Not legal'}: {_why(verdict, cards, rules)}."]
    if verdict.legal and verdict.play:
        effects = [effect for effect in verdict.effects if effect != "reminder"]
        if follows := [_effect(effect, verdict, verdict.play, rules, situation) for effect in effects]:
            sentences.append(capitalised("; ".join(follows)) + ".")
        for power in verdict.fired:
            if power.say:
                sentences.append(f"{power.name}: {power.say.replace('{n}', str(verdict.play.size)).rstrip('.')}.")
    else:
        sentences.append(_remedy(verdict, rules, situation, trick))
    if verdict.reason == "lead" and situation.passed and not rules.on("passing"):
        sentences.append("That is for a new trick: whoever passes is out until the pile clears.")
    if rulings := our_rulings(verdict, rules, situation):
        sentences.append(f"Tables differ here; our ruling is that {listing(rulings)}.")
    return sentences


def not_applied(note: str) -> str:
    return f'The table\'s note "{note}" may bear on this, and was not applied.'


def too_many(card: Card, rules: Rules, decks: int) -> tuple[str, str]:
    """The sentence for an impossible card, and the option behind it."""
    if card.rank == JOKER and not rules.on("jokers"):
        return "Not legal: this table plays without jokers, so use natural cards.", "jokers"
    if card.rank not in (*ladder(rules), JOKER):
        return f"Not legal: a pack of {rules.get('pack')} has no {rank_name(card.rank)}s.", "pack"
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
    elif "needs-opening-card" in reasons:
        cause = "the first play must hold one card in particular"
    elif "suit-locked" in reasons:
        cause = "the suits may be locked"
    elif any(verdict.decided_by == "suit-order" for verdict in verdicts):
        cause = "the same rank needs a higher suit"
    else:
        cause = "a power here names some suits and not others"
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
    """The options' keys, and the names of the table's own powers."""
    pile, play, reason = verdict.pile, verdict.play, verdict.reason
    is_equal_run = reason == "equal-not-allowed" and play and play.is_run
    keys = ["runs" if is_equal_run else verdict.decided_by or _OPTION_OF_REASON.get(reason, "")]
    if reason in ("higher", "too-low"):
        keys += _ordering_options(pile, rules)
    if reason == "pile-cleared":
        keys.append(pile.cleared_by)
    if play and reason == "wrong-count" and play.is_set_of(top_rank(rules, pile.revolution)):
        keys.append("twos")
    if play and verdict.legal:
        used = {"runs": play.is_run, "joker-power": play.has_joker, "passing": situation.passed}
        keys += [key for key, is_used in used.items() if is_used]
        keys += [verdict.after.cleared_by] if "clears" in verdict.effects else []
    for effect in verdict.effects:
        deeds = () if effect == "clears" else _DEED_OF_EFFECT.get(effect, (effect,))
        keys += [power.name for deed in deeds for power in doing(deed, verdict.fired)]
        keys += [effect] if effect in ("suit-lock", "number-lock") else []
        keys += ["forbidden-finish"] if effect == "foul" and play and forbidden_card(play, pile, rules) else []
    keys += [power.name for power in verdict.fired if not is_option(power)]
    return [key for key in dict.fromkeys(keys) if key]


def _ordering_options(pile: Pile, rules: Rules) -> list[str]:
    keys = ["revolution"] if pile.revolution else []
    if pile.jack_back:
        keys.append(pile.flipped_by or "jack-back")
    if rules.on("top-card"):
        keys.append("top-card")
    return [*keys, pile.lower_by, pile.raised_by]


def _order(pile: Pile) -> str:
    """Why the order is not the usual one."""
    if pile.raised_by:
        return f", which {pile.raised_by} puts above every natural rank"
    if pile.lower_by:
        return f", as {pile.lower_by} has this play go {'lower' if pile.reverse else 'higher'}"
    is_jacks = pile.flipped_by in ("", "jack-back")
    if pile.revolution and pile.jack_back:
        return f", as the revolution and {'the jacks' if is_jacks else pile.flipped_by} cancel out"
    if pile.jack_back:
        return " while the jacks flip the order" if is_jacks else f" while {pile.flipped_by} flips the order"
    return " in a revolution" if pile.revolution else ""


def _why(verdict: Verdict, cards: Cards, rules: Rules) -> str:
    pile, play, top = verdict.pile, verdict.play, verdict.pile.top
    if play is None:
        runs = " or a run of three or more in one suit" if rules.on("runs") else ""
        return f"{show(cards)} is not a set of one rank{runs}"
    mine, theirs = play.spoken, top.spoken if top else ""
    if top and pile.veil:
        theirs += f" (seen through {pile.veil.spoken})"
    if verdict.reason == "power":
        by = f"under {verdict.decided_by}, {mine} may be played on {theirs}"
        return by if top else "the lead was transparent, so anything may be played"
    if verdict.decided_by == "suit-order":
        return f"the rank is the same, and this play has the {'higher' if verdict.legal else 'lower'} suit"
    if (
        verdict.reason == "restricted"
        and (power := rules.power_called(verdict.decided_by))
        and "forbidden" in power.does
    ):
        return f"under {power.name}, {mine} may not be played{power.occasion_in_words}"
    if verdict.reason == "restricted":
        rule = f"only the same rank may follow {theirs}" if top else f"{mine} may not be led"
        return f"under {verdict.decided_by}, {rule}"
    if verdict.reason == "needs-opening-card" and rules.leading_card:
        return f"the first play must hold the {rules.leading_card.spoken}"
    if verdict.reason == "wrong-count" and rules.on("larger") and not play.is_run:
        return f"{mine} cannot be played on {theirs}, as it takes at least as many cards"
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
        "equal-not-allowed": f"{mine} {does} not beat {'a run from the same card' if play.is_run else 'the same rank'}",
        "larger": f"{mine} may go on {theirs}, as a larger set beats a smaller one here",
        "suit-locked": f"the trick is locked to {signs(pile.lock)}",
        "number-locked": f"the ranks are locked, so only the very next rank may follow {theirs}",
    }[verdict.reason]


def _remedy(verdict: Verdict, rules: Rules, situation: Situation, trick: Sequence[Cards]) -> str:
    pile, top = verdict.pile, verdict.pile.top
    if verdict.reason in ("out-of-turn", "already-passed"):
        wait = "their turn" if verdict.reason == "out-of-turn" else "the next trick"
        ways_in = statement(rules, "out-of-turn" if verdict.reason == "out-of-turn" else "completing")
        return f"They must wait for {wait}." + (f" {ways_in.text}" if ways_in.holds else "")
    if top is None:
        return leads(rules, situation) if not pile.veil else "Any other play will do, in any suits that are locked."
    ways = ways_to_follow(pile, rules, trick or [top.cards], decks(rules, situation.table_size))
    if not ways:
        return "Whoever cleared it leads the next trick." if pile.cleared_by else "Nothing beats that pile."
    return f"It would take {', or '.join(way.words for way in ways)}."


def leads(rules: Rules, situation: Situation) -> str:
    """What may be led."""
    card, barred = opening_card(rules, situation), listing(power.name for power in barred_leads(rules))
    limits = (f", if it holds the {card.spoken}" if card else "") + (f", but for what {barred} bars" if barred else "")
    return f"Any {shapes_of_a_play(rules)}, may be led{limits}."


def _effect(effect: str, verdict: Verdict, play: Play, rules: Rules, situation: Situation) -> str:
    if effect == "clears":
        cause = "the skips come back to this player, so " if verdict.after.is_skipped_round else ""
        leader = _after_a_finisher(rules, situation) if situation.last else "they lead again"
        return f"{cause}the pile clears, and {leader}"
    if effect == "skips":
        count = skips(verdict.pile, play, rules, situation.last)
        if count == 1:
            return "the next player is skipped, which is not a pass"
        return f"the next {count} players still in the trick are skipped, and the pile clears if nobody else is left"
    if effect == "foul":
        entry = forbidden_card(play, verdict.pile, rules)
        cards = FORBIDDEN_CARDS[entry] if entry else play.spoken
        return f"going out on {cards} is a foul, so the play stands and they go to the bottom"
    beneath = verdict.after.top
    lasts = {"hand": "the hand ends", "toggle": "another four or the hand's end", "off": "another or the hand's end"}
    until = lasts.get(rules.get("revolution"))
    return {
        "revolution": f"it is a revolution, so the order is reversed until {until or 'another four or a clear'}",
        "counter-revolution": "it is a counter-revolution, so the revolution is over",
        "jack-back": "the order is flipped until the pile clears",
        "flips": "the order is flipped until the pile clears",
        "reverses": "play now goes round the other way",
        "transparent": f"the next player must still beat {beneath.spoken}" if beneath else "anything may follow it",
        "next-lower": f"the next play must be {'lower' if verdict.after.reverse else 'higher'}",
        "next-equal": "the next play must be of the same rank",
        "suit-lock": f"the rest of the trick is locked to {signs(verdict.after.lock)}",
        "number-lock": "the ranks are locked, so each later play in the trick must be exactly one rank on",
        "pass-cards": f"they give the next player {counted(play.size, 'card')}",
        "discard": f"they throw away {counted(play.size, 'card')}",
    }[effect]


def _after_a_finisher(rules: Rules, situation: Situation) -> str:
    if rules.on("after-out") and situation.scum_holds_cards is not False:
        return rules.in_own_titles("the Scum leads if they still hold cards, or else the next player who does")
    return "the next player with cards leads"
