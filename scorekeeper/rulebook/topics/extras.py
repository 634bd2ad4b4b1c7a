"""Topics about the house rules that are simply on or off, and those that have no option."""

from scorekeeper.phrasing import listing, uncapitalised
from scorekeeper.rulebook.powers import explained
from scorekeeper.rulebook.topics.pages import Asker, Page, here, house_rule, offer
from scorekeeper.rules.catalogue import CATALOGUE

_LEADS = "Whoever clears the pile leads the next trick."


def four_clears(asker: Asker) -> Page:
    rules = asker.rules
    details = {
        "@triple": "It takes four or more; three of a kind is not enough.",
        "@JOKERS": "Wild jokers count toward the four.",
        "@beat wait @pass": "Nothing can be played on it.",
        "@who @lead": _LEADS,
    }
    return house_rule(rules, "four-clears", details, aside=here(rules, "revolution") if rules.on("revolution") else "")


def completing(asker: Asker) -> Page:
    details = {
        "@outofturn @pass @PASSING": "Anyone may complete a four, out of turn or after passing.",
        "@JOKERS": "The cards you add must be natural, though jokers already on the pile count.",
        "@REVOLUTION @flip": "A completed four is no revolution.",
        "@lock @SUIT-LOCK": "A completed four ignores a suit lock.",
        "five @howmany": "Any number of cards will do, if they make exactly four.",
    }
    return house_rule(
        asker.rules, "completing", details, aside="Play only in turn." if not asker.rules.on("completing") else ""
    )


def eight_cut(asker: Asker) -> Page:
    details = {
        "@anytime @higher anyth": "The 8s must be a legal play, so they cannot cut a higher card.",
        "@RUNS": "An 8 inside a run does nothing.",
        "@who @lead": _LEADS,
        "@REVOLUTION @flip": "8s clear in a revolution too, where they must be lower than the pile.",
        "@pair @set @triple": "A set of 8s clears just as one does.",
    }
    return house_rule(asker.rules, "eight-cut", details)


def jack_back(asker: Asker) -> Page:
    details = {
        "@howlong @clear": "The flip ends when the pile clears.",
        "@REVOLUTION": "A revolution and jack-back together cancel out.",
        "second anoth": "A second jack flips nothing.",
        "@JOKERS @TWOS @rank2": "Jokers stay on top, and 2s keep any power that they have.",
        "@RUNS": "A jack inside a run does nothing.",
    }
    return house_rule(asker.rules, "jack-back", details)


def spade_three(asker: Asker) -> Page:
    rules = asker.rules
    details = {
        "@pair two both @set": "It works only alone, and only on a lone joker.",
        "normal ordinari otherwis rest": "Against anything but a lone joker it is an ordinary 3.",
        "trump": "It beats even a trump joker.",
        "@who @lead @clear": _LEADS,
    }
    unused = "No jokers are in play, though; `rules set jokers=2` adds them."
    return house_rule(
        rules, "spade-three", details, aside=unused if rules.on("spade-three") and not rules.on("jokers") else ""
    )


def card_effects(asker: Asker) -> Page:
    rules = asker.rules
    cues = {
        "five-skip": "@rank5 @skip five 5",
        "seven-pass": "@rank7 watashi seven 7",
        "ten-discard": "@rank10 sute ten 10",
    }
    asked = [key for key, cue in cues.items() if asker.mentions(cue)]
    if not asked and asker.mentions("@give @discard"):
        asked = ["seven-pass" if asker.mentions("@give") else "ten-discard"]
    details = {
        "@lastcard @goout @endon": "Last cards pass and discard nothing.",
        "@RUNS": "A card inside a run has no effect.",
        "@JOKERS": "Jokers in the set count in full.",
        "@skip+@howmany @skip+@pass": "Skips add up, and count only players still in the trick.",
        "@pair @triple @howmany": "It happens once for each card played.",
    }
    if len(asked) == 1:
        return house_rule(rules, asked[0], details)
    off = [key for key in cues if not rules.on(key)]
    rule = "Here, " + "; ".join(uncapitalised(rules.sentence(key))[:-1] for key in cues) + "."
    switch = (
        "At some tables each 5 skips a player, each 7 passes a card on and each 10 discards one; "
        f"`rules set {' '.join(f'{key}=on' for key in off)}` turns that on."
    )
    return Page([rule], details, (switch if off else ""), details_apply=len(off) < len(cues))


def runs(asker: Asker) -> Page:
    rules = asker.rules
    beaten = "A run is beaten by one of the same length that starts higher, never by a longer one or by a set."
    details = {
        "@beat longer @higher abov": beaten,
        "wrap @rank2 @rankA": f"A run goes from {'2 up to ace' if rules.on('top-card') else '3 up to 2'}, "
        "and does not wrap round.",
        "@suit @suitname @howmany @limit": "A run needs three or more cards, all of one suit.",
        "@JOKERS": "A wild joker may fill a run, and makes the strongest one it can.",
        "@bomb": "A bomb or a trump joker beats a run.",
        "@REVOLUTION @special @rank8": "Cards in a run have no effects of their own, and a run is never a revolution.",
    }
    aside = beaten if rules.on("runs") else "Every play must be one card or a set of one rank."
    return house_rule(rules, "runs", details, aside=aside)


def suit_lock(asker: Asker) -> Page:
    details = {
        "@howlong @clear @end": "The lock lasts until the pile clears.",
        "@JOKERS": "A joker stands for any suit, but a play with one never starts a lock.",
        "@pair @triple @same partial": "Every suit must match: two hearts and a spade are not a heart and two spades.",
        "@bomb @TWOS @COMPLETING": "A bomb, one-fewer 2s, a trump joker, the 3 of spades on a joker and a completed "
        "four ignore the lock.",
        "@higher none": "You must still beat the pile, and pass if you lack the suits.",
    }
    return house_rule(asker.rules, "suit-lock", details)


def forbidden_finish(asker: Asker) -> Page:
    rules = asker.rules
    top, flipped = ("ace", "2") if rules.on("top-card") else ("2", "3")
    lowest = "last" if rules.on("foul-order") else "first"
    stands = f"A foul is not taken back, and of several who foul, the {lowest} is lowest."
    details = {
        "@REVOLUTION @flip": f"The top rank is the {top}, or the {flipped} in a revolution that is already in force.",
        "@RUNS": "A run that holds the top rank or a joker counts too, but an 8 inside a run does not.",
        "both @lower @lowest stand stay": stands,
    }
    if not rules.on("forbidden-finish"):
        return Page([here(rules, "forbidden-finish")], details, offer("forbidden-finish", "top,joker,8,3S"), False)
    rule = here(rules, "forbidden-finish").replace("the top rank", f"the top rank (normally the {top})")
    return Page([rule, "Any other last play is fine.", stands], details)


def bankruptcy(asker: Asker) -> Page:
    rules = asker.rules
    drops = "They drop out the moment someone else goes out cleanly, and take the lowest place left."
    details = {
        "@firsthand": "Nobody is bankrupt in the first hand.",
        "@FORBIDDEN-FINISH": "Someone who goes out on a foul bankrupts nobody, and ranks below a bankrupt President.",
        "keep @before still": drops,
    }
    reigning = next(iter(asker.set_up.titles), "") if asker.set_up else ""
    aside = f"This hand, {reigning} is the one at risk." if reigning else drops
    return house_rule(rules, "bankruptcy", details, aside=aside if rules.on("bankruptcy") else "")


def other_variants(asker: Asker) -> Page:
    rules = asker.rules
    powers = {
        "@rank9 9 nine @direction": "nine-reverse",
        "@rankQ bomber queen @discard": "queen-bomber",
        "transpar see invis glass @rank3": "transparent-threes",
    }
    if power := next((name for cues, name in powers.items() if asker.mentions(cues)), None):
        return Page([explained(CATALOGUE[power], rules)], {})
    variants = {
        "gekokujo gekokujou mirror @scum": ("gekokujō", "if the Scum goes out first, all the ranks mirror"),
        "number+lock": ("number lock", "after two plays one rank apart, each must be one further"),
        "4+stop four+stop": ("4-stop", "4s cancel a cut by 8s, and clear the pile in their place"),
        "must forc @pass": ("must-play", "you may not pass when you can play"),
    }
    asked = [variant for cues, variant in variants.items() if asker.mentions(cues)]
    if not asked:
        names = listing(name for name, _ in variants.values())
        more = "`rules options powers` lists many more that can be switched on, and `rules add` declares your own."
        return Page([f"Other tables play {names}: not in play here.", more], {})
    name, meaning = asked[0]
    note = "`rules note` keeps it with your rules, if the table wants it."
    return Page([f"Under {name}, {meaning}.", "That is not in play here.", note], {})


def house_rules(asker: Asker) -> Page:
    rules = asker.rules
    agreed = listing([*map(rules.setting, rules.departures), *(power.name for power in rules.powers)])
    said = " ".join(rules.house_sentences)
    changes = (
        f"This table changes the base game: {said}"
        if len(rules.house_sentences) <= 2
        else f"This table plays {agreed}."
    )
    notes = "; ".join(f'"{note}"' for note in rules.notes)
    return Page(
        [
            changes if agreed else "This table plays the base game, with no options changed.",
            f"Its notes say: {notes}." if notes else "",
            "`rules` shows it all in plain words.",
        ],
        {
            "popular common usual": "The commonest house rules are twos=clears, equal=skips and revolution=hand.",
            "preset": "`rules presets` lists the ready-made sets of rules.",
            "chang add new own @midhand when": "House rules are agreed before the first deal; `rules set` changes one, "
            "and `rules note` keeps your own.",
        },
    )
