"""A question → this table's answer. The most exact way of answering that fits is taken, and a topic's page last."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.language.question_words import stems, words_of
from scorekeeper.phrasing import listing
from scorekeeper.rulebook import own_rules
from scorekeeper.rulebook.cards import CardQuestion
from scorekeeper.rulebook.facts import Fact, facts_for
from scorekeeper.rulebook.polarity import opened
from scorekeeper.rulebook.powers import explained, named_power
from scorekeeper.rulebook.question import Reading
from scorekeeper.rulebook.score.question import score_questions
from scorekeeper.rulebook.score.routing import History, score_fact
from scorekeeper.rulebook.topics.index import TOPICS
from scorekeeper.rulebook.topics.model import OFF_TOPIC
from scorekeeper.rulebook.topics.pages import Asker, here
from scorekeeper.rules.card_reader import RANK_WORDS
from scorekeeper.rules.house import Rules, bare, option_called
from scorekeeper.rules.options import FINE_POINTS, Option
from scorekeeper.session.next_hand import set_up, situation_at
from scorekeeper.session.state import Session
from scorekeeper.spelling import MAX_TEXT, fold

if TYPE_CHECKING:
    from scorekeeper.rules.referee import Ruling

_SIZE = (
    r"\b(\w+) (?:of us|players?|people|ppl|persons|friends)\b"
    r"|\b(?:with|of|for|is|are|were|us) (?:just |only )?(\w+)\b(?! (?:card|deck|pack|point|hand|round|joker|of))"
)


class Answer(NamedTuple):
    """`topic` is None if the question was not understood. `related` are other topics to try."""

    topic: str | None
    text: str
    related: list[str]
    ruling: "Ruling | None" = None
    is_of_the_score: bool = False
    """Whether it was worked out from who is playing and how they have done."""


def answer(
    text: str, rules: Rules, session: Session | None = None, history: History = tuple, known: Sequence[str] = ()
) -> Answer:
    """`session` is the open one, else the latest. `known` are the league's players, whom the question may name."""
    if len(text) > MAX_TEXT:
        raise Refusal("limit", f"A question has at most {MAX_TEXT} characters, and that has {len(text):,}. Shorten it.")
    if not text.strip(" ?"):
        return Answer(None, f"Ask in your own words, or name a topic: {', '.join(TOPICS)}.", list(TOPICS))
    is_open = bool(session and session.is_open)
    session = session.under(rules) if session and is_open and rules != session.rules else session
    table = session if is_open else None
    read = Reading(text, rules, list(dict.fromkeys([*(session.numbers if session else ()), *known])))
    if read.describes_a_trick:
        return _ruling(read, rules, table)
    if power := named_power(text, rules):
        topic = "house-rules" if power in rules.powers else "other-variants"
        return Answer(topic, explained(power, rules), TOPICS[topic].see_also.split())
    if topic_named := _indexed(text):
        return _page(topic_named, read, rules, table, is_whole=True)
    own = own_rules.own_rules(rules)
    note, is_the_answer = own_rules.best_match(text, own)
    fact = None if is_the_answer else _fact(read, rules, session, history)
    if note and (is_the_answer or not (fact or read.topic) or (fact and fact.is_so is False and fact.topic != "swap")):
        return Answer("house-rules", own[note], read.nearest[:3])
    found = _without_notes(read, fact, rules, table)
    if not note or found.topic == "house-rules" or own[note] in found.text:
        return found
    # A topic's page knows nothing of what this table has given these cards to do.
    is_of_its_cards = read.names_cards and not (fact or found.ruling)
    return found._replace(text=f"{own[note]} {found.text}" if is_of_its_cards else f"{found.text} {own[note]}")


def _without_notes(read: Reading, fact: Fact | None, rules: Rules, table: Session | None) -> Answer:
    if read.describes_a_lead and not (fact and read.is_about_finishing):
        return _ruling(read, rules, table)
    if fact:
        # What was answered rightly before the score had topics of its own keeps the topic that it had.
        is_of_the_win = read.topic == "winning" and fact.is_of_the_win
        is_new = fact.topic == "standings" and not is_of_the_win and read.topic != "scoring"
        topic = fact.topic if is_new or fact.topic == "records" or read.topic in (None, "ruling") else str(read.topic)
        sentence = opened(fact.sentence, fact.is_so, read.words, read.players)
        said = " ".join(filter(None, [sentence, fact.more]))
        said = said if read.names_in_answer(said) else rules.in_own_titles(said)
        return Answer(topic, said, _related(topic, read), is_of_the_score=fact.is_of_the_score)
    if read.topic is None:
        nearest = list(dict.fromkeys([*read.nearest, "overview", "house-rules"]))[:3]
        return Answer(None, f"I don't know that one. The nearest topics are {listing(nearest)}.", nearest)
    return _page(read.topic, read, rules, table)


def _fact(read: Reading, rules: Rules, session: Session | None, history: History) -> Fact | None:
    if read.is_elsewhere:
        return None
    may_be_chat = read.chances[OFF_TOPIC] > 0.15
    may_be_of_the_score = not (read.names_cards or read.is_of_a_rule)
    for asked in score_questions(read.words, read.players, rules.title_names) if may_be_of_the_score else ():
        bearable = 1 + len(asked.tags) // 5 if asked.players or not may_be_chat else 0
        if asked.unknown_words <= bearable and (fact := score_fact(asked, session, history)):
            return fact._replace(is_of_the_score=True)
    if read.chances[OFF_TOPIC] > 0.5 and (read.question.strange or len(read.words) > 8):
        return None
    size = situation_at(session if session and session.is_open else None).table_size
    is_of_other_things = read.topic in ("swap", "dealing", "deck", "players", "seats", "scoring", "tips")
    is_of_other_things &= "deal with" not in " ".join(read.words)
    fact = None if is_of_other_things else CardQuestion(read.words, read.mentioned, rules, size).fact()
    return fact or next(facts_for(read.words, read.question.concepts, rules), None)


def _related(topic: str, read: Reading) -> list[str]:
    nearest = [name for name in read.nearest if name != topic]
    return list(dict.fromkeys([*nearest[:1], *TOPICS[topic].see_also.split()]))[:3]


def _ruling(read: Reading, rules: Rules, table: Session | None) -> Answer:
    from scorekeeper.rulebook.plays.rulings import in_words, ruled

    assert read.play
    found = ruled(read.play, rules, table)
    if isinstance(found, str):
        return Answer("ruling", found, _related("ruling", read))
    return Answer("ruling", in_words(found, read.asks_what_follows), _related("ruling", read), found)


def _page(topic: str, read: Reading, rules: Rules, table: Session | None, is_whole: bool = False) -> Answer:
    """A question gets the sentence that answers it and one more. A topic's name gets all of its page."""
    asker = _asker(read, rules, table)
    page = TOPICS[topic].page(asker)
    sentences = page.sentences(asker)
    option = _named_option(read.text)
    if option and option.key in FINE_POINTS:
        sentences = [here(rules, option.key), *sentences[:1]]
    elif not is_whole and page.details_apply and topic not in ("overview", "house-rules"):
        sentences = sentences[:2]
    said = " ".join(sentences)
    return Answer(
        topic, said if topic in ("names", "house-rules") else rules.in_own_titles(said), _related(topic, read)
    )


def _named_option(text: str) -> Option | None:
    name = re.sub(r"^(what is|what's|whats|explain|what does) (the )?| (rule|mean|do)$", "", fold(text).strip(" ?？.!"))
    option = option_called(name.partition("=")[0])
    return option if option and (option.key in FINE_POINTS or bare(name) == bare(text.strip(" ?？.!"))) else None


def _indexed(text: str) -> str | None:
    """A topic's id, or an option's name."""
    name = text.strip(" ?？.!")
    option = _named_option(text)
    return next((topic for topic in TOPICS if bare(topic) == bare(name)), option.topic if option else None)


def _asker(read: Reading, rules: Rules, table: Session | None) -> Asker:
    cues = {*read.question.stems, *stems(words_of(read.text)), *(f"@{concept}" for concept in read.question.concepts)}
    said = (RANK_WORDS.get(word, word) for match in re.findall(_SIZE, " ".join(read.words)) for word in match)
    number = next((int(word) for word in said if word.isdigit() and len(word) < 3), None)
    return Asker(rules, cues, table, set_up(table, table.under_way.dealt) if table else None, number)
