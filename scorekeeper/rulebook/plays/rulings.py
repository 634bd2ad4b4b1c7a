"""A described play → the referee's ruling, or a question back where the description leaves a doubt."""

from collections.abc import Sequence

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import uncapitalised
from scorekeeper.rulebook.answer import Fact
from scorekeeper.rulebook.plays.description import Described
from scorekeeper.rules.cards import Cards, show
from scorekeeper.rules.firing import in_force
from scorekeeper.rules.house import Rules
from scorekeeper.rules.referee import Ruling, judge
from scorekeeper.session.next_hand import situation_at
from scorekeeper.session.state import Session


def ruling_on(play: Described, rules: Rules, session: Session | None, with_effects: bool) -> Fact:
    try:
        found = play.doubt or _ruling(play, rules, session)
    except Refusal as refusal:
        found = refusal.message if refusal.code == "needs-suits" else "That pile is not a play that I can read."
    if isinstance(found, str):
        return Fact("ruling", found, to_type="`judge 9h 9s --on 7c 7d` is the surest way to ask.")
    return Fact("ruling", _in_words(found, with_effects), ruling=found)


def _in_words(ruling: Ruling, with_effects: bool) -> str:
    """Where what follows from the play was asked, that is part of the first sentence."""
    verdict, *rest = ruling.sentences
    if with_effects and ruling.legal:
        follows = uncapitalised(rest.pop(0)) if set(ruling.effects) - {"reminder"} else "nothing else follows from it."
        verdict = f"{verdict[:-1]}; {follows}"
    return " ".join([verdict, *rest, f"(Read as {ruling.reading}.)"])


def _ruling(play: Described, rules: Rules, session: Session | None) -> Ruling | str:
    earlier, trick = play.earlier, play.trick
    # A four, and then plays of another size, were two tricks.
    fours = [at for at in range(1, len(trick)) if len(trick[at - 1]) >= 4 > len(trick[at])]
    if fours:
        earlier, trick = [*earlier, *trick[: fours[-1]]], trick[fours[-1] :]
    revolution = _revolution(play, earlier, trick, rules)
    if not _could_have_happened(trick, rules, revolution):
        return f"I read the pile as {', then '.join(map(show, trick))}, which cannot be. What is on top?"
    known = situation_at(session)
    situation = play.situation._replace(
        table_size=known.table_size,
        in_trick=known.in_trick,
        nobody_is_out=known.nobody_is_out,
        scum_holds_cards=known.scum_holds_cards,
    )
    if _was_skipped(play, trick, rules, session):
        situation = situation._replace(out_of_turn=True)
    ruling = judge(play.play, trick, rules, situation, revolution)
    return _unaccounted(play, ruling, trick, rules) or ruling


def _revolution(play: Described, earlier: Sequence[Cards], trick: Sequence[Cards], rules: Rules) -> bool | None:
    said, mode = play.revolution, rules.get("revolution")
    fours = sum(len(cards) >= 4 and len({card.rank for card in cards}) <= 2 for cards in earlier)
    if not in_force(rules).any_does("revolution") and (said.is_hearsay or fours or any(len(c) >= 4 for c in trick)):
        return None
    if mode == "trick" and (said.has_cleared_since or fours):
        return False
    if mode == "hand" and said.is_on is False and fours > 1:
        return True
    if said.is_on is None and fours and mode in ("hand", "toggle"):
        return mode == "hand" or fours % 2 == 1
    return said.is_on


def _could_have_happened(trick: Sequence[Cards], rules: Rules, revolution: bool | None) -> bool:
    """If the plays before this one were not legal themselves, the story has probably been misread."""
    try:
        # Without their suits, cards in a row may have been played one at a time.
        if trick and not trick[0][0].suit and judge(trick[0], [], rules).reason == "runs-off":
            return False
        return any(
            all(judge(trick[at], trick[:at], rules, revolution=order).legal for at in range(1, len(trick)))
            for order in {None, revolution}
        )
    except Refusal as refusal:
        return refusal.code == "needs-suits"


def _was_skipped(play: Described, trick: Sequence[Cards], rules: Rules, session: Session | None) -> bool:
    """Whether the play before skipped the very player who now plays."""
    seats = session.line_up[:: -1 if rules.on("direction") else 1] if session else []
    before, player = play.players
    if not (trick and before in seats and player == seats[(seats.index(before) + 1) % len(seats)]):
        return False
    return "skipped" not in play.concepts and "skips" in judge(trick[-1], trick[:-1], rules).effects


def _unaccounted(play: Described, ruling: Ruling, trick: Sequence[Cards], rules: Rules) -> str:
    """A flip or a lock that the plays named do not bring about would change the verdict unseen."""
    if "flipped" in play.concepts and not any(card.rank == "J" for cards in trick for card in cards):
        return "Which plays are in the trick? Name the jack too, as in: a jack, then a 9, can I play a 6?"
    if "locked" in play.concepts and rules.on("suit-lock") and len(trick) < 2 and ruling.reason in ("higher", "equal"):
        return "By rank it would do, but only in the suits that are locked. For a ruling, name the last two plays."
    return ""
