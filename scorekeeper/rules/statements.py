"""What is so at a table, in sentences: the one source for `ask`, `rules`, the card, the board and the pages.

An option's own sentence knows nothing of the other rules. Here each is set right by the powers in force, and names
the actual cards. tests/rules/test_statements.py puts them to the referee.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scorekeeper.phrasing import listing
from scorekeeper.rules.cards import JOKER, rank_name
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.dealing import most_players
from scorekeeper.rules.firing import doing, in_force, is_option
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import FORBIDDEN_CARDS
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.plays import ladder, top_rank
from scorekeeper.rules.powers import Power, rank_and_suits


class Statement(NamedTuple):
    sentences: Sequence[str]
    holds: bool | None = None
    """Whether the thing that it is about is allowed or in play, if that is a matter of yes or no."""

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def statement(rules: Rules, subject: str) -> Statement:
    """`subject` is an option's key, or one of `SUBJECTS`."""
    if subject in SUBJECTS:
        return SUBJECTS[subject](rules)
    if subject in CATALOGUE and rules.on(subject):
        return Statement([power_sentence(CATALOGUE[subject], rules)], True)
    sentence = re.sub(r"(?<=dealer's )left|(?<=passes to the )left", rules.get("direction"), rules.sentence(subject))
    is_instead = _INSTEAD_OF_OPTIONS.get(subject) if not rules.on(subject) else None
    if is_instead and (powers := [power for power in in_force(rules).all if is_instead(power, rules)]):
        return Statement(_sentences_of(powers, rules), subject in ("twos", "four-clears"))
    return Statement([sentence], rules.on(subject))


def says(rules: Rules, *subjects: str) -> str:
    return " ".join(sentences_on(rules, subjects))


def sentences_on(rules: Rules, subjects: Iterable[str], besides: Iterable[str] = ()) -> list[str]:
    """With none said twice, and none that is said `besides`."""
    said = set(besides)
    found = (sentence for subject in subjects for sentence in statement(rules, subject).sentences)
    return [sentence for sentence in dict.fromkeys(found) if sentence not in said]


def house_sentences(rules: Rules) -> list[str]:
    """All that departs from the base game, but for the notes."""
    own = [power_sentence(power, rules) for power in rules.powers]
    return [*sentences_on(rules, rules.departures, besides=own), *named_own_powers(rules)]


def named_own_powers(rules: Rules) -> list[str]:
    return [f"{power.name}: {power_sentence(power, rules)}" for power in rules.powers]


def power_sentence(power: Power, rules: Rules) -> str:
    """What a power does at this table, whether it is an option, the catalogue's or the table's own."""
    if is_option(power):
        return _revolution(rules).sentences[0] if power.name == "revolution" else rules.sentence(power.name)
    sentence = _with_top_named(power, rules).sentence
    return f"{sentence[:-1]}{_after_a_revolution(rules)}." if "top" in (*power.cards, *power.on) else sentence


def powers_naming(rank: str, powers: Iterable[Power], rules: Rules, revolution: bool = False) -> list[Power]:
    wanted = {rank, "top"} if rank == top_rank(rules, revolution) else {rank}
    return [power for power in powers if any(rank_and_suits(item)[0] in wanted for item in power.cards)]


def _with_top_named(power: Power, rules: Rules) -> Power:
    def named(items: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(top_rank(rules, False) if item == "top" else item for item in items))

    return power._replace(cards=named(power.cards), on=named(power.on))


def _after_a_revolution(rules: Rules) -> str:
    usual, reversed_ = (rank_name(top_rank(rules, revolution)) for revolution in (False, True))
    return f" (in a revolution, {reversed_}s in place of {usual}s)" if in_force(rules).any_does("revolution") else ""


def _sentences_of(powers: Iterable[Power], rules: Rules) -> list[str]:
    return list(dict.fromkeys(power_sentence(power, rules) for power in powers))


def _plays_of(powers: Iterable[Power], rules: Rules) -> list[str]:
    """As in "a lone 2"."""
    named = (_with_top_named(power, rules) for power in powers)
    return list(
        dict.fromkeys(power.play_in_words + ("" if is_option(power) else power.occasion_in_words) for power in named)
    )


def _except(sentence: str, rules: Rules, powers: Iterable[Power], *others: str) -> list[str]:
    """A rule, with the plays that break it. `others` that are empty are left out."""
    ways = [*(f"with {play}" for play in _plays_of(powers, rules)), *filter(None, others)]
    return [f"{sentence[:-1]}, except {listing(ways, 'or')}." if ways else sentence]


def _to_complete_a_four(rules: Rules) -> str:
    return "to complete a four" if rules.on("completing") else ""


def _names(rank: str) -> Callable[[Power, Rules], object]:
    return lambda power, rules: powers_naming(rank, [power], rules)


_INSTEAD_OF_OPTIONS: dict[str, Callable[[Power, Rules], object]] = {
    "twos": _names("2"),
    "eight-cut": _names("8"),
    "jack-back": _names("J"),
    "spade-three": lambda power, _: not {"3", "3S", "black 3"}.isdisjoint(power.cards),
    "five-skip": lambda power, rules: _names("5")(power, rules) and {"skips", "skips-each"} & set(power.does),
    "four-clears": lambda power, _: "clears" in power.does and not power.cards and power.count and power.fits_size(4),
}
"""An option → which powers make its sentence for "off" untrue. Theirs are said in its place."""


def _card_order(rules: Rules) -> Statement:
    if rules.on("pack"):
        return Statement([f"From low to high, the cards run {' '.join(ladder(rules))}."])
    return Statement([rules.sentence("top-card")])


def _decks(rules: Rules) -> Statement:
    one, two = (most_players(rules, count) for count in (1, 2))
    third = f", and three above {two}" if rules.on("pack") else ""
    return Statement(
        [rules.sentence("decks") if rules.on("decks") else f"One deck, or two above {one} players{third}."]
    )


def _first_lead(rules: Rules) -> Statement:
    card = rules.leading_card
    sentence = OPTIONS["first-lead"].sentence(card.rank + card.suit if card else rules.get("first-lead"))
    return Statement([sentence.replace("left", rules.get("direction"))])


def _direction(rules: Rules) -> Statement:
    return Statement([rules.sentence("direction"), *_sentences_of(doing("reverses", in_force(rules).all), rules)])


def _passing(rules: Rules) -> Statement:
    """Whether one may play again after a pass."""
    exception = "" if rules.on("passing") else _to_complete_a_four(rules)
    return Statement(_except(rules.sentence("passing"), rules, (), exception), rules.on("passing"))


def _equal(rules: Rules) -> Statement:
    """Whether the same rank may be played."""
    powers = [power for power in in_force(rules).all if not is_option(power)]
    about_it = [power for power in powers if power.on == ("same-rank",) or "next-equal" in power.does]
    allowing = [power for power in about_it if "forbidden" not in power.does]
    if rules.on("equal"):
        opening = rules.sentence("equal")
        opening = "An equal rank may be played." if about_it and rules.get("equal") == "allowed" else opening
    elif any(power == Power(power.name, on=("same-rank",), does=power.does, say=power.say) for power in allowing):
        opening = "An equal rank may be played."
    elif rules.on("suit-order"):
        opening = "An equal rank may be played in a higher suit."
    elif allowing:
        opening = "An equal rank may be played only in some cases."
    else:
        beating = [power for power in powers if power.beats]
        return Statement(_except(rules.sentence("equal"), rules, beating, _to_complete_a_four(rules)), False)
    return Statement([opening, *_sentences_of(about_it, rules)], True)


def _matching_skips(rules: Rules) -> Statement:
    """Whether playing the same rank skips anyone."""
    skipping = [*doing("skips", in_force(rules).all), *doing("skips-each", rules.powers)]
    return _equal(rules)._replace(holds=any(power.name == "equal" or power.on == ("same-rank",) for power in skipping))


def _revolution(rules: Rules) -> Statement:
    """Whether there can be one."""
    powers = [power for power in doing("revolution", in_force(rules).all) if not is_option(power)]
    own = [rules.sentence("revolution")] if rules.on("revolution") or not powers else []
    if rules.get("revolution") == "trick" and rules.on("four-clears"):
        own = ["Four of a kind makes no revolution, since it clears the pile and so ends its own."]
        return Statement([*own, *_sentences_of(powers, rules)], bool(powers))
    return Statement([*own, *_sentences_of(powers, rules)], bool(powers) or rules.on("revolution"))


def _making_a_revolution(rules: Rules) -> Statement:
    powers = [power for power in doing("revolution", in_force(rules).all) if not is_option(power)]
    four = ["A revolution takes four or more of one rank in a single play."] if rules.on("revolution") else []
    return Statement([*four, *_sentences_of(powers, rules)], None if powers else False)


def _larger(rules: Rules) -> Statement:
    """Whether a larger set may go on a smaller one."""
    if rules.on("larger"):
        return Statement([rules.sentence("larger")], True)
    beating = [power for power in in_force(rules).all if power.beats == "anything" and power.count != "1"]
    return Statement(_except(rules.sentence("larger"), rules, beating, _to_complete_a_four(rules)), False)


def _same_count(rules: Rules) -> Statement:
    """Whether a play must have as many cards as the one before."""
    beating = [power for power in in_force(rules).all if power.beats in ("anything", "one-fewer")]
    sentence = f"You must play {'at least' if rules.on('larger') else 'exactly'} as many cards as the play before."
    return Statement(_except(sentence, rules, beating, _to_complete_a_four(rules)), not rules.on("larger"))


def _out_of_turn(rules: Rules) -> Statement:
    """Whether anything may be played out of turn."""
    plays = _plays_of(doing("out-of-turn", in_force(rules).all), rules)
    ways = [*(f"with {play}" for play in plays), *filter(None, [_to_complete_a_four(rules)])]
    if not ways:
        return Statement(["Nobody may play out of turn."], False)
    return Statement([f"You may play out of turn, but only {listing(ways, 'or')}."], True)


def _completing(rules: Rules) -> Statement:
    jumping = doing("out-of-turn", in_force(rules).all) if not rules.on("completing") else ()
    return Statement(_except(rules.sentence("completing"), rules, jumping), rules.on("completing"))


def _forbidden_finish(rules: Rules) -> Statement:
    """Whether any last play is a foul."""
    listed = rules.get("forbidden-finish").split(",") if rules.on("forbidden-finish") else []
    fouling = doing("foul", in_force(rules).all)
    top = f"{rank_name(top_rank(rules, False))}s"
    plays = [*(top if item == "top" else FORBIDDEN_CARDS[item] for item in listed), *_plays_of(fouling, rules)]
    if not plays:
        return Statement([rules.sentence("forbidden-finish")], False)
    moves = _after_a_revolution(rules) if "top" in listed or any("top" in each.cards for each in fouling) else ""
    return Statement([f"Going out on {listing(plays, 'or')} is a foul, which sends you to the bottom{moves}."], True)


def shapes_of_a_play(rules: Rules) -> str:
    return "one card, a set of one rank, or a run" if rules.on("runs") else "one card, or a set of one rank"


def barred_leads(rules: Rules) -> list[Power]:
    """The powers under which something may not be led."""
    forbidding = [power for power in doing("forbidden", rules.powers) if power.on in ((), ("lead",))]
    return [*doing("no-lead", rules.powers), *(power for power in forbidding if not power.on_count)]


def _leads(rules: Rules) -> Statement:
    barred = listing(_plays_of(barred_leads(rules), rules), "or")
    return Statement([f"You may lead any {shapes_of_a_play(rules)}{', but not ' if barred else ''}{barred}."])


def _turns(rules: Rules) -> Statement:
    count = "at least as many cards" if rules.on("larger") else "as many cards"
    rank = "the same or a higher rank" if _equal(rules).holds else "a higher rank"
    return Statement([f"Going {rules.get('direction')}, each player plays {count}, of {rank}, or passes."])


def _any_higher(rules: Rules) -> Statement:
    """Whether any higher rank will do."""
    until = ", until two plays in a row are one rank apart" if rules.on("number-lock") else ""
    sentences = [f"Any higher rank will do, not just the next one up{until}."]
    return Statement([*sentences, *([rules.sentence("number-lock")] if until else [])], True)


def _suits(rules: Rules) -> Statement:
    """Whether suits have a part in what beats what."""
    if rules.on("suit-order"):
        return Statement([rules.sentence("suit-order")], True)
    if rules.on("suit-lock"):
        return Statement(
            ["No suit beats another, but two plays in a row of the same suits lock the trick to them."], True
        )
    suited = [power for power in in_force(rules).all if any(rank_and_suits(item)[1] for item in power.cards)]
    return Statement(_except("Suits do not matter: no suit beats another, and only ranks count.", rules, suited), False)


def _clearing_plays(rules: Rules) -> Statement:
    """Whether any play clears the pile at once."""
    powers = doing("clears", in_force(rules).all)
    plays = [*_plays_of(powers, rules), *(["a completed four"] if rules.on("completing") else [])]
    return Statement([f"The pile is also cleared at once by {listing(plays, 'or')}."] if plays else [], bool(plays))


def _beating_jokers(rules: Rules) -> Statement:
    """Whether a card of another rank can go on a joker."""
    beating = [power for power in in_force(rules).all if power.beats and JOKER in power.on]
    larger = "with a larger set" if rules.get("larger") == "any" and rules.get("joker-power") != "trump" else ""
    return Statement(_except("No card beats a joker.", rules, beating, larger), bool(beating or larger))


def _wild_cards(rules: Rules) -> Statement:
    """Whether any card is wild."""
    jokers = [rules.sentence("joker-power")] if rules.on("jokers") and rules.get("joker-power") == "wild" else []
    sentences = [*jokers, *_sentences_of(in_force(rules).wild, rules)]
    return Statement(sentences or ["No card is wild."], bool(sentences))


def _special_cards(rules: Rules) -> Statement:
    """Whether any card has a power."""
    powers = [power for power in in_force(rules).all if power.name != "equal"]
    others = [
        key for key, is_on in (("joker-power", rules.on("jokers")), ("completing", rules.on("completing"))) if is_on
    ]
    sentences = list(dict.fromkeys([*map(rules.sentence, others), *_sentences_of(powers, rules)]))
    return Statement(sentences or ["No card has any special power."], bool(sentences))


SUBJECTS: dict[str, Callable[[Rules], Statement]] = {
    "top-card": _card_order,
    "decks": _decks,
    "first-lead": _first_lead,
    "direction": _direction,
    "passing": _passing,
    "equal": _equal,
    "larger": _larger,
    "revolution": _revolution,
    "completing": _completing,
    "forbidden-finish": _forbidden_finish,
    "same-count": _same_count,
    "matching-skips": _matching_skips,
    "making-a-revolution": _making_a_revolution,
    "out-of-turn": _out_of_turn,
    "leads": _leads,
    "turns": _turns,
    "any-higher": _any_higher,
    "suits": _suits,
    "clearing-plays": _clearing_plays,
    "beating-jokers": _beating_jokers,
    "wild-cards": _wild_cards,
    "special-cards": _special_cards,
}
"""The options whose sentences turn on other rules, and then the subjects that are no one option's."""
