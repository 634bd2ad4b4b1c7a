"""1.0.0's pages of topics. Their sentences now come from the store of facts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.language.question_words import stems, words_of
from scorekeeper.phrasing import listing, uncapitalised
from scorekeeper.rulebook.facts.finding import Cues
from scorekeeper.rulebook.facts.particulars import Setting
from scorekeeper.rulebook.facts.store import topics
from scorekeeper.rulebook.facts.telling import page_of
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import OPTIONS
from scorekeeper.session.next_hand import SetUp
from scorekeeper.session.state import Session

MOST_SENTENCES = 3


class Asker(NamedTuple):
    """Who is asking, and about what."""

    rules: Rules
    cues: Collection[str]
    """The question's concepts (with @), and its stems."""
    session: Session | None = None
    set_up: SetUp | None = None
    number: int | None = None
    """A table size that the question mentions."""

    def mentions(self, cues: str) -> bool:
        return _fit(cues, self.cues) > 0

    def names(self, player: str) -> bool:
        return any(stem in self.cues for stem in stems(words_of(player)) if len(stem) > 1)


class Page(NamedTuple):
    """`main` is said whatever was asked, and one of `details` first if the question has its cues."""

    main: Sequence[str]
    details: Mapping[str, str]
    """Cues → a sentence. Cues are alternatives; `a+b` needs both, and counts for more. Of equals, the first wins."""
    offer: str = ""
    """For a house rule that is off: what some tables do, and how to turn it on."""
    details_apply: bool = True
    """False where they describe the rule that is off."""

    def sentences(self, asker: Asker) -> list[str]:
        """The part that was asked about comes first."""
        fits = {text: fit for cues, text in self.details.items() if text and (fit := _fit(cues, asker.cues))}
        asked = sorted(fits, key=lambda text: -fits[text])
        main = [text for text in self.main if text]
        if not self.details_apply:
            there = [f"There, {uncapitalised(text)}" for text in asked[:1]]
            return [main[0], self.offer, *(there or main[1:2])]
        rest = [text for text in self.details.values() if text]
        ordered = list(dict.fromkeys([*asked[:1], *main[:1], *asked[1:2], *main[1:]]))
        ordered = ordered if len(ordered) > 1 or self.offer else list(dict.fromkeys(ordered + rest))[:2]
        return [*ordered[: MOST_SENTENCES - 1], self.offer] if self.offer else ordered[:MOST_SENTENCES]


def _fit(cues: str, present: Collection[str]) -> int:
    alternatives = (cue.split("+") for cue in cues.split())
    return max((len(parts) for parts in alternatives if all(part in present for part in parts)), default=0)


def offer(key: str, value: str = "on") -> str:
    """What some tables do, and the line that turns it on."""
    sentence = uncapitalised(OPTIONS[key].sentence(value)).rstrip(".")
    return f"At some tables {sentence}; `rules set {key}={value}` turns that on."


def offer_unless_set(rules: Rules, key: str, value: str = "on") -> str:
    return "" if rules.on(key) else offer(key, value)


def here(rules: Rules, key: str) -> str:
    """An option's sentence, opened with "Here,"."""
    return f"Here, {uncapitalised(rules.sentence(key))}"


def house_rule(rules: Rules, key: str, details: Mapping[str, str], value: str = "on", aside: str = "") -> Page:
    """The page of a rule that is simply in play or not."""
    if rules.on(key):
        return Page([here(rules, key), aside], details)
    return Page([here(rules, key), aside], details, offer(key, value), details_apply=False)


def in_play(rules: Rules, phrases: Mapping[str, str], conjunction: str = "and") -> str:
    """Option → phrase, listed for those options that are on."""
    return listing((phrase for key, phrase in phrases.items() if rules.on(key)), conjunction)


class Topic(NamedTuple):
    summary: str
    page: Callable[[Asker], Page]
    see_also: str


def _page_function(topic: str) -> Callable[[Asker], Page]:
    def page(asker: Asker) -> Page:
        concepts = [cue[1:] for cue in asker.cues if cue.startswith("@")]
        hinted = Cues(list(asker.cues), concepts).entries_hinted_at(topics()[topic])
        setting = Setting(asker.rules, asker.session, asker.set_up, asker.number)
        fact = page_of(topic, hinted, setting, MOST_SENTENCES)
        return Page([fact.sentence], {}, f"{fact.more} {fact.to_type}".strip())

    return page


# Each was a function of its topic's name.
globals().update({topic.replace("-", "_"): _page_function(topic) for topic in topics()})
title_page = _page_function("titles")
