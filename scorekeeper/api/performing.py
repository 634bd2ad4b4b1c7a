"""Intents, carried out through the keeper. Each gives its news in a plain sentence."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorekeeper.api.results import AlreadyPlaced
from scorekeeper.api.table import Table
from scorekeeper.club.night import Night
from scorekeeper.phrasing import agreeing, listing
from scorekeeper.rules.statements import power_sentence, says
from scorekeeper.session.state import Session
from scorekeeper.talk import intents as do
from scorekeeper.talk.typed_commands import intent_of
from scorekeeper.views import night_sentences, plain, sentences
from scorekeeper.views.steps import in_steps

if TYPE_CHECKING:
    from scorekeeper.api.keeper import Scorekeeper


def perform(intent: do.Intent, keeper: "Scorekeeper", session: int | None) -> str:
    """At the table of this `session`, else at the one last played."""
    match intent:
        case do.Typed():
            return perform(intent_of(intent), keeper, session)
        case do.Start(names):
            started = keeper.start(*names, again=not names).session
            return f"{sentences.title_of(started)}: {listing(started.line_up)}."
        case do.DeleteSession(number):
            keeper.delete(number)
            return f"Session {number} is deleted."
        case do.Name("rename", player, name):
            return "{} is now {}, in every session.".format(*keeper.players.rename(player, name))
        case do.Name(_, player, name):
            return "{1} now means {0}.".format(*keeper.players.nickname(player, name))
        case do.Step(command, count):
            return _step(command, count, keeper if session is None else keeper.table(session))
        case do.Club():
            return _of_the_club(intent, keeper)
        case do.Look():
            return "\n".join(_look(intent, keeper, session))
    if session is not None:
        table = keeper.table(session)
    elif intent.words[0] in ("join", "rules"):
        table = keeper.table_to_join()
    else:
        table = keeper.table_for(*_names_in(intent))
    return _of_a_hand(intent, table) or _at_the_table(intent, table)


def _names_in(intent: do.Intent) -> Sequence[str]:
    match intent:
        case do.Hand(order) | do.Out(order) | do.Fix(order=order) | do.Leave(order):
            return order
        case do.Points(player=player):
            return [player]
    return ()


def _of_the_club(intent: do.Club, keeper: "Scorekeeper") -> str:
    club = keeper.club
    if intent.action == "end":
        return f"Ends the night. {night_sentences.outcome(club.end())}"
    if intent.action == "start":
        drawn = club.start(again=True, tables=intent.tables)
    elif intent.action == "undo":
        drawn = club.undo()
    else:
        drawn = club.next(by=intent.by or "mixed", top=intent.top, top_each=intent.top_each, tables=intent.tables)
    night = drawn.night
    seats = (
        [f"{night_sentences.stage(night)}.", about_the_night(do.AboutTheNight("seats"), night, None)] if night else []
    )
    return " ".join([*drawn.remarks, *seats])


def about_the_night(asked: do.AboutTheNight, night: Night, table: int | None) -> str:
    match asked.what:
        case "seats" if asked.player:
            return night_sentences.seat_of(night, asked.player)
        case "seats":
            return " ".join(night_sentences.seats_at(night, each) for each in ([table] if table else night.tables))
        case "qualified":
            return night_sentences.who_qualified(night)
        case "any-table":
            return "Each line now finds its table by the names in it."
    best = listing(f"{row.player} {night_sentences.score(row)}" for row in night.standings[:5] if row.hands)
    return night_sentences.outcome(night) + (f" The best: {best}." if best else "")


def _step(command: str, count: int, stepper: "Scorekeeper | Table") -> str:
    if command == "undo":
        return f"Takes back {in_steps(stepper.undo(count).before, count)}."
    return f"Puts back {in_steps(stepper.redo(count).after, count)}."


def _hand(session: Session, number: int) -> str:
    return f"Hand {number}: {sentences.finishing_order(session, session.hands[number - 1])}."


def _of_a_hand(intent: do.Intent, table: Table) -> str | None:
    match intent:
        case do.Hand(order, flags):
            _, after, played = table.hand(*order, **flags)
            return _hand(after, played.before or len(after.hands))
        case do.Out(order, is_new, flags):
            result = table.out(*order, new=is_new, **flags)
            if isinstance(result, AlreadyPlaced):
                return f"Hand {len(result.session.hands)} is already closed. Nothing was recorded."
            after = result.after
            if after.progress is None:
                return _hand(after, len(after.hands))
            return " ".join(sentences.going_out(after, step, after.progress.so_far) for step in result.event.steps)
        case do.Fix(number, order, how, flags):
            _, after, fixed = table.fix(number, *order, swap=how == "swap", delete=how == "delete", **flags)
            return f"Corrects h{_hand(after, fixed.number)[1:]}" if fixed.hand else f"Deletes hand {fixed.number}."
        case do.Redeal():
            return f"Hand {len(table.redeal().after.hands) + 1} begins again."
    return None


def _at_the_table(intent: do.Intent, table: Table) -> str:
    match intent:
        case do.Join(names, after, flags):
            joining = table.join(*names, after=after, **flags)
            joined = joining.after.named([player.number for player in joining.event.players])
            where = f" table {joining.after.club.table}" if joining.after.club else ""
            return agreeing(joined, "joins", "join") + where + (f", on {after}'s left." if after else ".")
        case do.Leave(names, flags):
            _, session, left = table.leave(*names, **flags)
            return f"{agreeing(session.named(left.numbers), 'leaves', 'leave')}."
        case do.Points(command, player, points, why):
            _, session, adjusted = (table.bonus if command == "bonus" else table.penalty)(player, points, why)
            return sentences.adjustment(session, adjusted).rstrip(".") + "."
        case do.Comment(text, flags):
            return f"Kept: {table.comment(text, **flags).event.text}"
        case do.SetRules(settings):
            before, session, _ = table.set_rules(settings)
            already = "That is so already. " if before.rules == session.rules else ""
            return already + says(session.rules, *settings)
        case do.AddPower(name, fields):
            rules = table.add_power(name, **fields).after.rules
            return power_sentence(rules.powers[-1], rules)
        case do.RemovePower(name):
            table.remove_power(name)
            return f"{name} is no longer in play."
        case do.AddNote(text):
            return f"A note: {table.add_note(text).event.text}"
    assert isinstance(intent, do.End)
    ended = table.end()
    return f"Ends {ended.label}. {sentences.outcome(ended)}"


def _look(look: do.Look, keeper: "Scorekeeper", session: int | None) -> list[str]:
    if look.what == "club":
        return night_sentences.in_lines(keeper.club.night())
    if look.what == "stats":
        league = keeper.export(everything=True, format="text").content.splitlines()
        return [line for line in league if not look.player or look.player in line]
    if look.what == "recap":
        return keeper.export(session=session, format="text").content.splitlines()
    views = {"standings": plain.standings, "show": plain.hand_by_hand, "rules": plain.house_rules}
    return views.get(look.what, plain.what_next)(keeper.table(session).session)
