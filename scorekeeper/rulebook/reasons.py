"""The rule that decided an answer, for when someone asks why."""

from collections.abc import Sequence

from scorekeeper.phrasing import listing
from scorekeeper.rulebook.router import Answer
from scorekeeper.rulebook.topics.index import TOPICS
from scorekeeper.rulebook.topics.pages import Asker
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.plays import ladder
from scorekeeper.rules.referee import Ruling
from scorekeeper.session.next_hand import set_up
from scorekeeper.session.state import Session

_SAME_COUNT = "A play must have the same number of cards as the one before."
_BASIC_RULES = {
    "lead": "Whoever leads may play any one card, or any set of one rank.",
    "wrong-count": _SAME_COUNT,
    "wrong-shape": "A set goes only on a set, and a run only on a run.",
    "not-a-play": "A play is one card, or several of one rank.",
    "out-of-turn": "Everyone plays in turn, going left.",
}
"""A ruling's reason → the rule behind it, where that is no option."""
_OPTIONS_OF_TOPICS = {
    "dealing": ("dealer",),
    "lead": ("later-lead",),
    "swap": ("swap",),
    "standings": ("points", "winner"),
    "records": ("points", "winner"),
}


def reason_for(given: Answer, rules: Rules, session: Session | None, players: Sequence[str]) -> str:
    """`players` are those whom the answer was about."""
    if given.ruling:
        return _reason_for_ruling(given.ruling, rules)
    if given.topic is None:
        return ""
    if not given.is_of_the_score:
        page = TOPICS[given.topic].page(Asker(rules, ()))
        return rules.in_own_titles(" ".join(page.sentences(Asker(rules, ()))[:2]))
    titles = set_up(session, session.present).titles if session and given.topic != "standings" else {}
    holders = listing(f"{name} is {titles[name]}" for name in players if name in titles)
    rule = " ".join(map(rules.sentence, _OPTIONS_OF_TOPICS.get(given.topic, ())))
    return " ".join(
        [
            rule or "Titles go by the order in which players went out of the last hand.",
            *([f"{holders}."] if holders else []),
        ]
    )


def _reason_for_ruling(ruling: Ruling, rules: Rules) -> str:
    keys = [setting.partition("=")[0] for setting in ruling.settings]
    house = [rules.sentence(key) for key in keys if key in OPTIONS]
    house += [power.sentence for power in rules.powers if power.name in keys]
    order = f"A play must be of a higher rank than the one before. From low to high: {' '.join(ladder(rules))}."
    basic = order if ruling.reason in ("higher", "too-low") else _BASIC_RULES.get(ruling.reason, "")
    return " ".join([ruling.sentences[0], *filter(None, [basic]), *house])
