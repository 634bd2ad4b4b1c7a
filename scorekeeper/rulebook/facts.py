"""Looking a question up in `facts.txt`, whose head explains its format."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scorekeeper.rulebook.topics.pages import offer
from scorekeeper.rules.house import Rules

_WAYS_TO_ASK = {
    "CAN": "can|could|may|allowed|ok|okay|legal|possible|cant|cannot|permitted|able to",
    "MUST": "have to|has to|must|need to|needs to|forced|gotta|required|obliged|got to|supposed to|hafta",
}
_TRUTH = {"yes": True, "no": False, "is": None}


class Fact(NamedTuple):
    topic: str
    sentence: str
    is_so: bool | None = None
    """Whether what was asked about holds, if that is a matter of yes or no."""
    more: str = ""
    is_of_the_score: bool = False
    """Whether it was worked out from who is playing and how they have done."""
    is_of_the_win: bool = False
    """Whether it says who would win if play stopped now."""


class Entry(NamedTuple):
    topic: str
    cue: str
    answers: list[str]


@cache
def entries() -> list[Entry]:
    found: list[Entry] = []
    topic = ""
    for line in Path(__file__).with_name("facts.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            topic = line.strip("[]")
        elif line.startswith("? "):
            found.append(Entry(topic, line[2:], []))
        elif line and not line.startswith("#"):
            found[-1].answers.append(line)
    return found


def facts_for(words: list[str], concepts: Collection[str], rules: Rules) -> Iterator[Fact]:
    """Each that fits, in the file's order."""
    text = f" {' '.join(words)} "

    def has(choice: str) -> bool:
        if choice in _WAYS_TO_ASK:
            return any(map(has, _WAYS_TO_ASK[choice].split("|")))
        return choice[1:] in concepts if choice[0] == "@" else f" {choice} " in text

    for entry in entries():
        if all(any(map(has, part.lstrip("!").split("|"))) != (part[0] == "!") for part in entry.cue.split(" & ")):
            yield from filter(None, [under(entry, rules)])


def under(entry: Entry, rules: Rules) -> Fact | None:
    """Its first answer whose conditions these rules meet."""
    for line in entry.answers:
        head, _, body = line.partition(": ")
        *conditions, truth = head.split()
        if all(rules.get(key) in values.split("|") for key, values in (each.split("=") for each in conditions)):
            sentence, _, setting = body.partition(" +")
            sentence = re.sub(r"\{(.*?)\}", lambda key: rules.sentence(key[1]), sentence)
            return Fact(entry.topic, sentence, _TRUTH[truth], offer(*setting.split("=")) if setting else "")
    return None
