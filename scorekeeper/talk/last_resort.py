"""Offers for a line that could not be read, from words that it has in any order."""

from scorekeeper.language.lexicon import lexicon
from scorekeeper.talk.clauses import Clause
from scorekeeper.talk.house_rules import is_announced
from scorekeeper.talk.scene import Doubt, Meaning


def suggested(whole: Clause, is_question: bool) -> Meaning | None:
    is_request = any("you" in tag.key for tag in whole.all("polite")) or is_announced(whole)
    if whole.has("elsewhen", "joke", "mine") or (is_question and not is_request) or whole.tags[0].key == "my":
        return None
    words = {word for tag in whole.tags for word in tag.key.split()}
    for command, wanted in lexicon().suggestions:
        is_personal = "NAME" in command
        if len(whole.players) != is_personal or (is_personal and whole.has("not", "guess")):
            continue
        if all(words & choice for choice in wanted):
            return Meaning(
                [[whole.players[0] if word == "NAME" else word for word in command.split("_")]], Doubt.LIKELY
            )
    return None
