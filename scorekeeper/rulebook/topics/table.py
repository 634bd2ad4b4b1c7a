"""Topics about getting ready: the game, the cards, the deal, titles and the swap."""

from scorekeeper.phrasing import counted, uncapitalised
from scorekeeper.rulebook.topics.pages import Asker, Page, here, in_play, offer, offer_unless_set
from scorekeeper.rules.dealing import cards_in_play, deal, decks
from scorekeeper.rules.option_values import TITLE_SETS, stored_card
from scorekeeper.rules.places import MAX_PLAYERS, MIN_PLAYERS, titles
from scorekeeper.session import instructions


def _as_one(sentences: list[str]) -> str:
    return "; ".join(sentence.rstrip(".") for sentence in sentences) + "." if sentences else ""


def _table_size(asker: Asker) -> int | None:
    if asker.number and MIN_PLAYERS <= asker.number <= MAX_PLAYERS:
        return asker.number
    return len(asker.set_up.seats) if asker.set_up else None


def overview(asker: Asker) -> Page:
    swap = (
        ", and before the next hand the Scum pays the President in cards" if asker.rules.get("swap") != "none" else ""
    )
    return Page(
        [
            "The aim is to be the first to get rid of all your cards.",
            "Someone leads a card or a set of one rank, and each player in turn plays as many cards of a higher rank, "
            "or passes; the last to play clears the pile and leads again.",
            f"First out is President and last is Scum{swap}.",
        ],
        {
            "@team": "There are no teams: everyone plays for themselves.",
            "@duration @howlong": "A session usually takes 20 to 45 minutes.",
            "hard complic luck kind loud fair unfair": "It is lively, learnt in a minute and unfair on purpose.",
            "@round+@meaning differ+trick": "A hand is one deal, a trick is one pile from lead to clear, and a session "
            "is one evening; people say round for both of the first two.",
        },
    )


def names(asker: Asker) -> Page:
    return Page(
        [
            "President is also called Scum, Asshole, Capitalism, Tycoon, Daifugō, Daihinmin, Trouduc and Arschloch.",
            "They are one game, played with different house rules.",
        ],
        {
            "japan japanes": "In Japan it is Daifugō or Daihinmin.",
            "franc french trouduc": "In France it is Trouduc.",
            "german germani arschloch": "In Germany it is Arschloch.",
            "tycoon persona p5": "Tycoon is this game with jokers, revolutions and bankruptcy, as in `--rules tycoon`.",
        },
    )


def players(asker: Asker) -> Page:
    size = asker.number
    verdict = ""
    if size and size < MIN_PLAYERS:
        verdict = "It takes at least three players."
    elif size == MIN_PLAYERS:
        verdict = "Three can play, as President, Citizen and Scum, with one pair swapping."
    elif size and size > 8:
        verdict = f"{size} can play, with two decks." if size <= MAX_PLAYERS else f"{size} need two tables."
    return Page(
        [
            verdict,
            "The game is for 4 to 8 players, and best with 5 to 7.",
            "It works from 3 up to 16, with a second deck above 8.",
        ],
        {},
    )


def deck(asker: Asker) -> Page:
    rules, size = asker.rules, _table_size(asker)
    count = ("one ordinary deck", "two ordinary decks", "three ordinary decks")[decks(rules, size) - 1]
    jokers = f"with {counted(int(rules.get('jokers')), 'joker')} a deck" if rules.on("jokers") else "with no jokers"
    return Page(
        [
            f"{f'For {size} players, use' if size else 'Use'} {count} {jokers}, and deal all "
            f"{cards_in_play(rules, size)} cards.",
            "`rules set decks=2` changes that." if rules.on("decks") else "A second deck comes in above 8 players.",
        ],
        {"@remove": "Take nothing out" + ("." if rules.on("jokers") else " but the jokers.")},
    )


def dealing(asker: Asker) -> Page:
    rules, size = asker.rules, _table_size(asker)
    who = _as_one(
        ["The first player named deals the first hand", f"after that, {uncapitalised(rules.sentence('dealer'))}"]
    )
    named = instructions.deal(asker.set_up, rules) if asker.set_up and not asker.number else ""
    each = ""
    if size and not named:
        cards, extra = deal(rules, size)
        each = f"With {size} players everyone gets {cards} cards" + (f", and {extra} get one more." if extra else ".")
    everything = "All the cards are dealt, starting on the dealer's left, and uneven hands are fine."
    everything = here(rules, "leftovers") if rules.on("leftovers") else everything
    return Page(
        [named or who, who, everything],
        {
            "@howmany size each": each or named or everything,
            "more fewer less extra uneven even leftov @pickup @direction all whole": everything,
        },
    )


def card_order(asker: Asker) -> Page:
    rules = asker.rules
    ranks = "2 3 4 5 6 7 8 9 10 J Q K A" if rules.on("top-card") else "3 4 5 6 7 8 9 10 J Q K A 2"
    flips = in_play(rules, {"revolution": "a revolution", "jack-back": "jack-back"}, "or")
    return Page(
        [
            f"From low to high, the cards run {ranks}{', then jokers' if rules.on('jokers') else ''}.",
            "Suits do not rank.",
            f"The order is reversed by {flips}." if flips else "",
        ],
        {},
        offer_unless_set(rules, "top-card", "ace") if asker.mentions("@rankA+@lowest @rank2 @TWOS") else "",
    )


def suits(asker: Asker) -> Page:
    rules = asker.rules
    uses = in_play(rules, {"runs": "a run must be of one suit", "spade-three": "the 3 of spades beats a joker"})
    follow = here(rules, "suit-lock") if rules.on("suit-lock") else "You never have to follow suit."
    return Page(
        [
            "No suit beats another: only ranks count, and a set may mix suits.",
            follow,
            f"Also, {uses}." if uses else "",
        ],
        {"follow match": follow},
    )


def lead(asker: Asker) -> Page:
    rules = asker.rules
    named = instructions.lead(asker.set_up, rules) if asker.set_up else ""
    first, later = rules.sentence("first-lead"), rules.sentence("later-lead")
    by_card = rules.get("first-lead") != "dealers-left"
    card = stored_card(rules.get("first-lead")).spoken if by_card else ""
    duty = "must play it in the first play" if rules.on("opening-card") else "may lead anything"
    opens = f"The holder of the {card} {duty}."
    return Page(
        [named and f"This hand: {named}", first, later],
        {
            "@nexthand+everi @nexthand+alway" if named else "@nexthand @lasthand @president @scum everi": later,
            "@firsthand @clubthree": first,
            "@clubthree+have+to @clubthree+must includ": opens if by_card else "",
            "both @pack": "Of two holders, the first from the dealer's left leads." if by_card else "",
            "@SWAP": "The lead comes after the swap.",
            "@pile @clear": "Within a hand, whoever clears the pile leads the next trick.",
        },
    )


def title_page(asker: Asker) -> Page:
    rules, size = asker.rules, _table_size(asker)
    named = ", ".join(instructions.titles(asker.set_up)) if asker.set_up and not asker.number else ""
    sized = f"With {size} players, from first out to last: {', '.join(titles(rules, size))}." if size else ""
    general = (
        "First out is President and second is Vice President; last is Scum, next to last is Vice Scum, "
        "and anyone between is a Citizen."
    )
    others = "; ".join(f"{name} is {', '.join(words)}" for name, words in TITLE_SETS.items() if name != "english")
    return Page(
        [
            f"This hand: {named}." if named else sized,
            general if size != MIN_PLAYERS else "",
            "Each hand's finishing order gives the next one's titles.",
        ],
        {
            "@firsthand": "Nobody has a title in the first hand.",
            "@rank3+@people @rank3+@vice": "Three players are President, Citizen and Scum.",
            "@country @call nicer kinder heimin hinmin fugo monarch nobl beggar": "`rules set titles=` takes five "
            f"names of your own, or a set: {others}.",
        },
    )


def swap(asker: Asker) -> Page:
    rules = asker.rules
    if rules.get("swap") == "none":
        return Page([here(rules, "swap")], {}, offer("swap", "2,1"))
    swaps = asker.set_up.swaps if asker.set_up else []
    # Whoever the question names comes first.
    swaps = sorted(swaps, key=lambda trade: not (asker.names(trade.giver) or asker.names(trade.taker)))
    trades = [instructions.swap(trade, rules) for trade in swaps]
    if asker.set_up and asker.session and (unmade := instructions.unmade_swaps(asker.set_up, asker.session)):
        is_about_them = any(map(asker.names, asker.set_up.unranked)) or asker.mentions("@vice @vicescum")
        trades.insert(0 if is_about_them else len(trades), unmade.replace("None between", "There is no swap between"))
    first = "The first hand has no swap."
    back = f"The higher rank gives back as many: {'their lowest' if rules.on('swap-return') else 'any they like'}."
    best = "Best means highest in the normal order, jokers on top, even if that breaks up a set; there is no choice."
    best = here(rules, "swap-pick") if rules.on("swap-pick") else best
    cap = "Nobody gives more cards than the smallest hand dealt."
    is_capped = bool(swaps) and max(trade.cards for trade in swaps) < int(rules.get("swap")[0])
    pairs = rules.get("swap").count(",") + 1
    return Page(
        [trades[0], _as_one(trades[1:]), cap if is_capped else best]
        if trades
        else [first if asker.set_up else "", rules.sentence("swap"), back],
        {
            "get+back give+back back return @receive+@president @lowest+@president @lowest+@choose": back,
            "@split @holdback instead @choose+@scum @JOKERS @highest+@meaning @TWOS": best,
            "@firsthand": first,
            "when befor after": "The swap comes after the deal and before the lead, from the second hand on.",
            "@citizen": "Citizens swap nothing." if pairs <= 2 else "Pairs swap from the outside in.",
            "@people+@rank3 @people+three @people+3": "Three players have just one pair, President and Scum.",
            "@deal+more": cap,
        },
    )


def seats(asker: Asker) -> Page:
    rules = asker.rules
    named = instructions.seats(asker.set_up) if asker.set_up else ""
    chair = "The President takes the best chair, and the Scum ends up on their right." if rules.on("seats") else ""
    return Page([here(rules, "seats"), named, chair], {}, offer_unless_set(rules, "seats", "by-rank"))
