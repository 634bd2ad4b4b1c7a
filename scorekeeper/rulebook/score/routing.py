"""Questions about tonight's score and about earlier sessions: which one is asked, and of which sessions."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from scorekeeper.phrasing import agreeing, counted, figure, listing
from scorekeeper.rulebook.answer import Fact
from scorekeeper.rulebook.score import hands, points
from scorekeeper.rulebook.score import next_hand as coming
from scorekeeper.rulebook.score.question import ScoreQuestion
from scorekeeper.session.state import Session

History = Callable[[], Iterable[Session]]
"""Reads every session, which is done only for a question that needs them."""


def score_fact(asked: ScoreQuestion, session: Session | None, history: History) -> Fact | None:
    """`session` is the open one, else the latest."""
    if asked.has("cards") and asked.has("earlier", "all-time"):
        # Nobody's cards are on record.
        return None
    counts_evenings = (
        asked.has("evenings") and asked.has("often", "amount", "most") and not asked.has("tonight", "wins")
    )
    is_a_duel = len(asked.players) == 2 and asked.has("duel")
    is_of_now = asked.has("tonight", "hand-number", "latest", "points", "coming")
    if asked.has("earlier", "all-time") or counts_evenings or (session and is_a_duel and not is_of_now):
        fact = _of_records(asked, session, history) if _is_of_results(asked) else None
        return fact and fact._replace(topic="records")
    return _of_tonight(asked, session) if session else None


def _is_of_results(asked: ScoreQuestion) -> bool:
    return bool(asked.players) or asked.has(
        "place", "points", "when", "streak", "leading", "most", "order", "hands", "evenings"
    )


def _of_tonight(asked: ScoreQuestion, session: Session) -> Fact | None:
    if stranger := next((name for name in asked.players if name not in session.numbers), None):
        return Fact("standings", f"{stranger} has not played in {session.label}.")
    is_to_come = asked.hand is None or asked.hand > len(session.hands)
    if session.is_open and is_to_come and not asked.has("latest") and (fact := coming.next_hand(asked, session)):
        return fact
    if asked.has("swaps", "deals", "cards") and not asked.has("hand", "hands", "hand-number"):
        return None
    is_counting_hands = asked.has("hands", "hand") and asked.has("played", "left") and asked.place is None
    is_counting_hands &= asked.has("amount") or not asked.unknown_words
    is_it_the_last = asked.has("coming") and asked.has("latest") and not asked.has("who")
    if (is_counting_hands or is_it_the_last) and not asked.players and not asked.has("points", "who"):
        return coming.progress(asked, session)
    if (
        asked.has("amount")
        and asked.has("points")
        and asked.place is not None
        and not (asked.players or asked.has("who", "gap"))
    ):
        return points.of_a_place(asked.place, session)
    if not session.hands:
        is_of_the_score = asked.has("who") and asked.has("leading", "points", "hand-number")
        return Fact("standings", "No hands have been played yet.") if is_of_the_score or asked.players else None
    return _of_session(asked, session, "tonight" if session.is_open else f"in {session.label}")


def _of_session(asked: ScoreQuestion, session: Session, span: str) -> Fact | None:
    is_of_anyone = (asked.has("who") and asked.has("number")) or (asked.has("amount") and asked.has("tonight"))
    if asked.has("needs", "catch") and (asked.players or is_of_anyone):
        return points.what_it_takes(asked, session)
    if asked.has("hand-number", "latest") and (asked.is_of_someone or asked.is_past or not asked.has("points")):
        is_of_a_place = asked.has("who") and not asked.has("opens", "deals", "swaps")
        is_of_a_result = asked.players or asked.has("order") or is_of_a_place
        return hands.one_hand(asked, session, asked.hand or len(session.hands)) if is_of_a_result else None
    return (
        _of_many_hands(asked, [session], span)
        or _of_a_gap(asked, session)
        or _of_a_title(asked, session)
        or _of_points(asked, session)
    )


def _of_a_gap(asked: ScoreQuestion, session: Session) -> Fact | None:
    players = asked.players
    if asked.has("why") and asked.place == 1 and not asked.has("level"):
        return None
    if players and asked.has("why") and asked.has("points", "level") and asked.has("level", "on"):
        return points.why_level(asked, session)
    is_of_two = len(players) > 1 and asked.has("compares", "points", "leading", "duel")
    is_of_one = players and (asked.has("gap", "level") or (asked.has("amount") and asked.has("leading", "trailing")))
    is_of_places = asked.has("gap") and asked.has("place", "leading", "trailing", "points")
    return points.gap(asked, session) if is_of_two or is_of_one or is_of_places else None


def _of_a_title(asked: ScoreQuestion, session: Session) -> Fact | None:
    """Or of the win, which is a title's."""
    players, place, words = asked.players, asked.place, {tag.key for tag in asked.tags}
    is_by_points = asked.has("points", "overall") or not (asked.is_of_a_title or asked.is_past)
    is_the_win = place == 1 and (asked.has("why") or (not session.is_open and not is_by_points))
    if asked.is_of_someone and (asked.has("wins") or is_the_win or words & {"wins", "winner"}):
        return points.outcome(session)._replace(is_so=players[0] in session.winners if players else None)
    if place is not None and asked.is_of_someone and not is_by_points:
        if not session.is_open and place == -1 and "scum" not in words:
            return points.at_place(session, -1)
        is_now = session.is_open and asked.is_of_a_title and not asked.is_past
        return coming.titles(asked, session) if is_now else hands.one_hand(asked, session, len(session.hands))
    is_of_titles = (
        asked.has("title")
        and not asked.has("points")
        and (not asked.has("on") or "title" in asked.line or "rank" in asked.line)
        and (players or "everyone" in asked.line)
    )
    return coming.titles(asked, session) if is_of_titles and session.is_open and not asked.unknown_words else None


def _of_points(asked: ScoreQuestion, session: Session) -> Fact | None:
    place = asked.place
    if asked.players:
        is_asked = asked.has("points", "where", "leading", "trailing", "place", "overall")
        is_hinted = not asked.unknown_words and (asked.has("on") or "doing" in asked.line)
        return points.of_player(asked, session) if is_asked or is_hinted else None
    if asked.has("who"):
        if asked.has("trailing") or (asked.has("fewest") and asked.has("points")):
            return points.at_place(session, -1)
        if asked.has("leading") and not asked.has("points"):
            return points.outcome(session)
        if place or (asked.has("most", "leading") and asked.has("points")):
            return points.at_place(session, place or 1)
    is_of_the_rule = asked.has("hand", "hands", "asking", "needs", "number") and not asked.is_past
    is_the_table = asked.has("points") and (asked.has("tonight") or (place is None and not is_of_the_rule))
    return points.all_points(session) if is_the_table else None


def _of_many_hands(asked: ScoreQuestion, sessions: Sequence[Session], span: str) -> Fact | None:
    is_of_someone = asked.is_of_someone
    if asked.has("streak") and (is_of_someone or asked.has("most")):
        return hands.longest_streak(asked, sessions, span)
    if asked.has("average") and (is_of_someone or asked.has("place")):
        return hands.average(asked, sessions, span)
    if (
        len(asked.players) == 2
        and (asked.has("duel") or (asked.has("often") and asked.has("compares")))
        and not asked.has("points")
    ):
        return hands.duel(asked.players[0], asked.players[1], sessions, span)
    is_counted = (
        asked.has("often", "most", "fewest") or (asked.has("amount") and asked.has("hands")) or " been " in asked.line
    )
    if (
        is_counted
        and is_of_someone
        and asked.place is not None
        and not asked.has("points")
        and asked.is_of_a_title | asked.has("often")
    ):
        return hands.how_often(asked, sessions, span)
    return None


def _of_records(asked: ScoreQuestion, current: Session | None, history: History) -> Fact | None:
    sessions = sorted((each for each in history() if each.hands), key=lambda each: (each.date, each.number))
    earlier = [each for each in sessions if not (current and current.is_open and each.number == current.number)]
    if asked.has("earlier") and not asked.has("all-time"):
        if not earlier:
            return Fact("records", "There is no earlier session on record.", to_type="`import` brings in an old sheet.")
        return _of_last_time(asked, earlier, current)
    if not sessions:
        return Fact("records", "No hands are on record yet.")
    if asked.has("evenings") and not asked.has("points") and not asked.has("hand", "hands"):
        return _evenings_won(asked, sessions)
    if fact := _of_many_hands(asked, sessions, "since records began"):
        return fact
    if len(asked.players) == 2 and not asked.has("points"):
        return hands.duel(asked.players[0], asked.players[1], sessions, "since records began")
    if (
        asked.has("points")
        and asked.has("most", "fewest")
        and (asked.has("evenings") or "record" in asked.line or "score" in asked.line)
    ):
        rows = [
            (row, each)
            for each in sessions
            for row in each.standings
            if row.hands and row.player in (asked.players or [row.player])
        ]
        row, then = (min if asked.has("fewest") else max)(rows, key=lambda pair: pair[0].points, default=(None, None))
        if row and then:
            return Fact("records", f"{row.player} holds that, with {counted(row.points, 'point')} on {then.date}.")
    if asked.place is not None and asked.is_of_a_title and not asked.has("points"):
        return hands.how_often(asked, sessions, "since records began")
    totals: dict[str, float] = {}
    for row in (row for each in sessions for row in each.standings):
        totals[row.player] = totals.get(row.player, 0) + row.points
    names = [name for name in asked.players if name in totals] or sorted(totals, key=lambda name: -totals[name])[:10]
    told = ", ".join(f"{name} {figure(totals[name])}" for name in names)
    return Fact(
        "records", f"Points in all {counted(len(sessions), 'session')}: {told}.", to_type="`stats` has the ratings."
    )


def _of_last_time(asked: ScoreQuestion, earlier: Sequence[Session], current: Session | None) -> Fact | None:
    last = earlier[-1]
    when = f"That was {last.label}, on {last.date}."
    if asked.has("when"):
        return Fact("records", f"The last session was on {last.date}.", more=points.outcome(last).sentence)
    if absent := next((name for name in asked.players if name not in last.numbers), None):
        return Fact("records", f"{absent} did not play last time.", more=when)
    if (
        asked.has("compares")
        and len(asked.players) == 1
        and current
        and current is not last
        and asked.players[0] in current.numbers
    ):
        now, then = (
            next(row.points for row in each.standings if row.player == asked.players[0]) for each in (current, last)
        )
        is_so = (now > then) != any(tag.key in ("worse", "lower") for tag in asked.tags)
        return Fact(
            "records",
            f"{asked.players[0]} has {counted(now, 'point')} tonight, against {figure(then)} last time.",
            is_so,
        )
    if asked.has("hands") and not asked.players and asked.place is None:
        return Fact("records", f"There were {counted(len(last.hands), 'hand')} last time.", more=when)
    fact = _of_session(asked, last, "last time") or points.all_points(last)
    return fact._replace(more=when)


def _evenings_won(asked: ScoreQuestion, sessions: Sequence[Session]) -> Fact:
    over = [each for each in sessions if not each.is_open]
    wins = Counter(name for each in over for name in each.winners)
    if asked.place is None and not asked.players:
        return Fact("records", f"{counted(len(sessions), 'session is', 'sessions are')} on record.")
    if asked.players:
        told = listing(f"{name} has won {wins[name] or 'none'}" for name in asked.players)
        return Fact("records", f"{told} of {counted(len(over), 'finished session')}.", wins[asked.players[0]] > 0)
    if not wins:
        return Fact("records", "No session has been won yet.")
    most = max(wins.values())
    names = [name for name in wins if wins[name] == most]
    return Fact("records", f"{agreeing(names, 'has', 'have')} won the most sessions: {most} of {len(over)}.")
