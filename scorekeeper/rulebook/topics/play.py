"""Topics about playing a trick, in the base game and its common house rules."""

from scorekeeper.rulebook.topics.pages import Asker, Page, here, house_rule, in_play, offer, offer_unless_set

_CLEARING_PLAYS = {
    "twos": "2s",
    "eight-cut": "8s",
    "four-clears": "four of a kind",
    "completing": "a completed four",
    "spade-three": "the 3 of spades on a joker",
}


def plays(asker: Asker) -> Page:
    rules = asker.rules
    rank = "the same or a higher rank" if rules.on("equal") else "a higher rank"
    powers = ["2s"] if rules.get("twos") in ("bomb", "one-fewer") else []
    if rules.on("jokers") and rules.get("joker-power") == "trump":
        powers.append("a lone joker")
    exception = f" (only {' and '.join(powers)} may break that)" if powers else ""
    lead = f"A lead is any one card or a set of one rank{', or a run' if rules.on('runs') else ''}."
    count = f"You must play exactly as many cards as were led{exception}, so a larger set does not beat a smaller one."
    follow = f"Each player then plays exactly as many cards, of {rank}, or passes."
    if rules.on("larger"):
        count, follow = (
            here(rules, "larger"),
            f"Each player then plays as many cards, of {rank}, or a larger set, or passes.",
        )
    return Page(
        [lead, follow],
        {
            "@lead+@pass @start+@pass": "The leader may not pass.",
            "@howmany @PLAYS+match @beat more bigger @single+@pair @triple+@pair @same": count,
            "hous kicker combo combin differ mix add two+pair poker @same+@pair": "A set is all one rank, so two "
            "pairs, a full house and odd cards together are not plays.",
            "@split all+@triple all+@quad": "You may split a set, and play only part of it.",
            "@direction": "Play goes to the left.",
            "next jump exact": "Any higher rank will do, not just the next one up.",
            "@lead @start": lead,
        },
    )


def equal(asker: Asker) -> Page:
    rules = asker.rules
    skips = rules.get("equal") == "skips"
    details = {
        "@skip+@pass @skip+@comeback @skip+@PASSING": "A skip costs one turn and is not a pass, so that player may "
        "still play in the trick.",
        "@skip+@howmany back @people alreadi": "Skips add up and count only players still in the trick; if they come "
        "back to whoever made them, the pile clears.",
        "@pair @triple": "The number of cards must match as well, so an equal pair counts like an equal card.",
        "@RUNS": "A run may never be matched.",
    }
    if rules.get("equal") == "allowed":
        return Page([here(rules, "equal")], {}, offer("equal", "skips"))
    aside = "Being skipped is not passing." if skips else ""
    return house_rule(rules, "equal", details, "skips", aside)


def passing(asker: Asker) -> Page:
    rules = asker.rules
    rule = here(rules, "passing")
    if rules.on("completing") and not rules.on("passing"):
        rule = rule[:-1] + ", except to complete a four."
    may = "You may pass even when you could play, and you must when you cannot."
    asks_return = asker.mentions("@comeback @lock reenter enter @howlong @round")
    leader = "The leader may not pass."
    return Page(
        [rule, may, leader],
        {
            "@lead @start @LEAD": leader,
            "@skip+count @EQUAL": "Being skipped is not a pass.",
            "@comeback @lock reenter enter @howlong @round @pass+@session": rule,
            "@holdback have+to must forc sandbag cant noth cannot unabl": may,
            "@pickup penalti": "Passing costs nothing, and nobody ever picks up cards.",
            "@clear": "Once the pile clears, everyone is back in.",
            "@howmany twice": "There is no limit on how often you pass.",
        },
        offer_unless_set(rules, "passing", "re-enter") if asks_return else "",
    )


def clearing(asker: Asker) -> Page:
    at_once = in_play(asker.rules, _CLEARING_PLAYS)
    leads = "Whoever clears the pile leads the next trick, with anything they like."
    return Page(
        [
            "When all the others have passed in a row, the last to play clears the pile.",
            leads,
            f"Here it can also be cleared at once, by {at_once}." if at_once else "",
        ],
        {
            "@goout @GOING-OUT @lastcard": "If whoever cleared it has gone out, the next player with cards leads.",
            "@who @lead": leads,
            "@pickup where discard": "Cleared cards are out of the hand, and nobody picks them up.",
            "own": "You do not play on your own cards: the pile clears, and you lead afresh.",
        },
    )


def going_out(asker: Asker) -> Page:
    rules = asker.rules
    ends = "The hand ends when one player is left holding cards; they are last, and need not play them out."
    finish = here(rules, "forbidden-finish") if rules.on("forbidden-finish") else "You may go out on any legal play."
    return Page(
        [
            "When you play your last card you are out, and take the highest place still free.",
            "The others play on until one is left holding cards.",
        ],
        {
            "onli @end still left": ends,
            "@beat @comeback": "Your last play stands even if someone beats it.",
            "@lead @start @who+@pile @CLEARING": "If nobody beats your last play, the next player with cards leads.",
            "announc call say": "There is nothing to announce.",
            "@endon @pair": finish,
        },
    )


def twos(asker: Asker) -> Page:
    rules = asker.rules
    power = rules.get("twos")
    if rules.on("top-card"):
        switch = "Some tables put 2s on top and let them clear; `rules set top-card=2 twos=clears` turns that on."
        return Page(["Here the ace is high, so the 2 is the lowest card and has no power."], {}, switch)
    against_sets = {
        "bomb": "One 2 is enough for any set or run, except jokers.",
        "one-fewer": "One 2 beats a single or a pair, two 2s beat a pair or a triple, and so on.",
    }.get(power, "It takes as many 2s as there are cards to beat, so one 2 does not beat a pair.")
    details = {
        "@pair @triple @howmany @set @bomb both": against_sets,
        "@JOKERS"
        + (" what+beat anyth+beat" if rules.on("jokers") else ""): "A joker beats a 2, and 2s never beat jokers.",
        "@REVOLUTION @flip": "In a revolution the power of the 2s passes to the 3s." if rules.on("twos") else "",
        "@lead @start": "2s may be led like any other card.",
        "@pair+@clear": "Only a lone 2 clears; a set of 2s is simply the highest set." if power == "clears" else "",
        "@wild": "2s are not wild.",
    }
    if power == "plain":
        wanted = (
            "one-fewer"
            if asker.mentions("fewer")
            else "bomb"
            if asker.mentions("@pair @triple @bomb @anytime")
            else "clears"
        )
        rule = "Here a 2 is simply the highest natural card: it has no special power, and does not clear the pile."
        return Page([rule], details, offer("twos", wanted))
    return Page([here(rules, "twos"), "Whoever clears the pile leads the next trick."], details)


def jokers(asker: Asker) -> Page:
    rules = asker.rules
    power = here(rules, "joker-power")
    beaten = "Only the 3 of spades beats a lone joker." if rules.on("spade-three") else "No card beats a joker."
    details = {
        "@wild @pair @triple @set": rules.sentence("joker-power"),
        "@higher @highest @beat @rank2 @REVOLUTION @flip": "Jokers rank above every other card, even in a revolution.",
        "@RUNS": "A joker in a run makes the strongest run it can." if not rules.on("joker-power") else "",
        "@status @quad count": (
            "A set filled with jokers has the rank of its natural cards, and counts in full."
            if not rules.on("joker-power")
            else ""
        ),
        "@suit": "All jokers are equal.",
        "anyth+@beat": beaten,
        "@howmany": rules.sentence("jokers"),
    }
    if not rules.on("jokers"):
        switch = "Some tables add them as the top rank, often wild too; `rules set jokers=2` turns that on."
        return Page([here(rules, "jokers")], details, switch, details_apply=False)
    return Page([power, rules.sentence("jokers")], details)


def revolution(asker: Asker) -> Page:
    rules = asker.rules
    mode = rules.get("revolution") if rules.on("revolution") else "toggle"
    back = "Another four changes nothing." if mode == "hand" else "Another four of a kind flips the order back."
    lasts = {
        "hand": "It lasts until the hand ends, through any clears.",
        "toggle": "It lasts until another four or the end of the hand, through any clears.",
        "trick": "It lasts until another four, or until the pile clears.",
    }[mode]
    top, bottom = ("2s", "aces") if rules.on("top-card") else ("3s", "2s")
    order = f"In a revolution {top} are highest and {bottom} lowest, and jokers stay on top."
    wild = rules.get("joker-power") == "wild"
    details = {
        "back counter anti undo second anoth cancel": back,
        "@howlong @nexthand @clear @end": lasts,
        "@JOKERS+@quad @JOKERS+count @JOKERS+four": "Jokers that fill a set count in full toward the four."
        if wild
        else "Jokers cannot fill a set, so they do not count toward the four.",
        "@triple @RUNS @howmany @enough @people person choic": "It takes four or more of one rank in a single play, "
        "never a run or a completed four, and then it always happens.",
        "@highest @lowest @JOKERS @TWOS @rank3 @rank2": order,
        "immedi right+away straight+away": "The order is reversed at once, within the same trick.",
    }
    return house_rule(rules, "revolution", details, "toggle", order if rules.on("revolution") else "")
