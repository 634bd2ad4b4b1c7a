"""Topics about the session as a whole: score, winner, comings and goings, mistakes and advice."""

from scorekeeper.phrasing import agreeing, listing
from scorekeeper.rulebook.score.points import everyones
from scorekeeper.rulebook.topics.pages import Asker, Page, here
from scorekeeper.rules.places import MAX_PLAYERS, MIN_PLAYERS, points


def scoring(asker: Asker) -> Page:
    rules, session = asker.rules, asker.session
    size = asker.number or (len(session.present) if session else 5)
    size = size if MIN_PLAYERS <= size <= MAX_PLAYERS else 5
    sized = f"With {size} players, the places score {', '.join(map(str, points(rules, size)))}."
    rows = session.standings if session and session.hands else []
    now = f"So far: {everyones(rows)}." if rows else ""
    return Page(
        [here(rules, "points"), sized, now],
        {
            "@firsthand": rules.sentence("first-hand"),
            "@points @SCORING": now if any(asker.names(row.player) for row in rows) else "",
            "@placed @vice @president @scum @citizen": sized,
            "zero+sum negat": "With `rules set points=zero-sum`, five players score 2, 1, 0, -1, -2."
            if rules.get("points") != "zero-sum"
            else "",
            "trick leftov": "Only the finishing place scores; tricks and leftover cards do not.",
            "miss sat": "A hand that you miss is neither a win nor a loss.",
            "@who far now current whats+the+score": now,
        },
    )


def winning(asker: Asker) -> Page:
    rules, session = asker.rules, asker.session
    winners = session.winners if session else []
    now = f"If play stops now, {agreeing(winners, 'wins', 'share the win')}." if winners else ""
    rule = here(rules, "winner")
    if not rules.on("winner"):
        rule = rule[:-1] + ", whatever the points say (`rules set winner=points` changes that)."
    open_end = "Stop when you like, or set a limit with `rules set end=hands:10`."
    ends = rules.sentence("end") if rules.on("end") else open_end
    return Page(
        [rule, now, ends], {"when @end @howmany @howlong forev first+to": ends, "who+now who+is whos who+ahead": now}
    )


def standings(asker: Asker) -> Page:
    rows = asker.session.standings if asker.session and asker.session.hands else []
    now = f"So far: {everyones(rows)}." if rows else "No hand has been played at an open table."
    return Page([now, 'Ask "how far behind is Ben" or "who won hand 2"; `standings` shows it all.'], {})


def records(asker: Asker) -> Page:
    examples = '"who won last time" or "Ana against Ben, head to head"'
    return Page([f"For earlier sessions, ask {examples}.", "`history` and `stats` show them all."], {})


def joining(asker: Asker) -> Page:
    rules = asker.rules
    place = "at the bottom, as Scum" if rules.on("newcomer") else "in the middle, just below the upper half"
    enters = f"A newcomer, or anyone back after missing a hand, enters {place}: type `join NAME`."
    leaves = "When someone leaves, those below them move up a rank, and they keep their points: type `leave NAME`."
    return Page(
        [enters, leaves],
        {
            "@leave home @points quit drop takes+over": leaves,
            "@midhand+@leave @midhand+home @midhand+quit @goout": "Someone who leaves in mid-hand keeps a place "
            "already earned, or takes the lowest free one.",
            "@midhand": "Someone who arrives during a hand is dealt into the next.",
            "@comeback back": enters,
            "both two sever": "Several newcomers enter together, in the order named.",
        },
    )


def mistakes(asker: Asker) -> Page:
    return Page(
        [
            "The rules set no penalty for mistakes or cheating, so the table decides.",
            "The usual fix is to take back an illegal play if it is caught at once, and to deal again if the hand "
            "is spoilt.",
        ],
        {
            "@deal misdeal miss floor found": "After a misdeal or a lost card, it is usual to deal again; `redeal` "
            "drops a half-entered hand.",
            "cheat hide hid peek caught lie look": "Many tables make a cheat the Scum; to record that, mark them as a "
            "foul, as in `out Ken!`.",
            "@outofturn": "Nobody may play out of turn"
            + (", except to complete a four." if asker.rules.on("completing") else "."),
            "@banned back": "An illegal play is usually taken back; `judge` says whether it was one.",
            "record enter type typo @SCORING": "`undo` takes back the last entry, and `fix NUMBER` corrects any hand.",
        },
    )


def tips(asker: Asker) -> Page:
    best = "an ace" if asker.rules.on("top-card") else "a 2"
    keep = f"Keep {best} to win the lead when it matters."
    shed = "Lead your low cards early, while you can, and plan which card you will go out on."
    return Page(
        [keep, shed, "And give the President the best chair."],
        {
            "@lead @lowest @single stuck": shed,
            "@split @pair": "Avoid breaking up a set unless it wins you the lead.",
            "@give @SWAP": "Give back low cards that belong to no set.",
            "@pass @holdback": "Passing to save a high card is often worth it, if you will need the lead later.",
        },
    )


def ruling(asker: Asker) -> Page:
    examples = listing(('"two 9s on two 7s?"', "`judge 9 9 --on 7 7`"), "or")
    return Page([f"For a ruling, name the play and the pile, as in {examples}.", "It follows this table's rules."], {})
