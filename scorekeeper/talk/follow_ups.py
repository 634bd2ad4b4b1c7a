"""A short question that leans on the last one → the whole question that it stands for."""

from collections.abc import Sequence

from scorekeeper.language.card_phrases import mentions
from scorekeeper.language.lexicon import lexicon_of
from scorekeeper.language.question_tags import question_tags
from scorekeeper.language.question_words import words_of
from scorekeeper.language.tags import Clause
from scorekeeper.phrasing import ordinal
from scorekeeper.rules.card_reader import read_cards
from scorekeeper.rules.cards import Card, Cards, set_name, show
from scorekeeper.talk.context import Asked
from scorekeeper.talk.cues import strays, tagged
from scorekeeper.talk.exact import Line
from scorekeeper.talk.grammar.notation import Mark
from scorekeeper.talk.grammar.slots import SPEAKER, SPOKEN_OF
from scorekeeper.talk.meanings.corrections import hand_named
from scorekeeper.talk.meanings.said import Said, Unclear
from scorekeeper.talk.references import with_replaced

WHY = "why"
"""What `whole_question` gives for "why?", which is answered from the last answer itself."""
_PLACES = {-1: "last", -2: "vice scum", 0: "citizen"}
_TITLES = {1: "president", 2: "vice president", -1: "scum"}
_MOST_WORDS = 12
_CIRCUMSTANCES = ("passed", "revolution", "ended", "last", "out-of-turn")
_TIMES = ("earlier", "all-time", "tonight", "overall")


def whole_question(line: Line) -> str | None:
    """None if the line is no follow-up, or has no part that the last question could take."""
    # A count is likelier than a rank, and a rank, which keeps the last count, than a single card.
    parses = sorted(map(Said, line.parses("follow-up")), key=lambda said: [not said.has(k) for k in ("count", "rank")])
    parses.sort(key=lambda said: said.has("added"))
    asked = line.scene.context.question
    if asked is None:
        return None
    readings = filter(None, [*parses[:1], _by_its_parts(line, asked)])
    return next(filter(None, (_with_part(said, asked, line) for said in readings)), None)


def _with_part(said: Said, asked: Asked, line: Line) -> str | None:
    if said.has("why"):
        return WHY
    if asked.play and asked.hands != line.scene.hands:
        if said.has("under", "count", "turned"):
            raise Unclear("That trick is over. Name both plays, as in: can I play a 9 on a 7?")
        return None
    if said.has("added"):
        return _with_added(asked, said.values("text")[0])
    if asked.play:
        return _of_a_ruling(said, asked)
    if said.has("cards", "rank", "count"):
        return _with_other_cards(said, asked)
    return _of_the_score(said, Line(asked.text, line.scene))


def _by_its_parts(line: Line, asked: Asked) -> Said | None:
    """For a short line that the grammar does not take, but which has just one new part and no subject of its own."""
    words, tags = words_of(line.text), Clause(tagged(line.tokens))
    if not words or len(words) > _MOST_WORDS:
        return None
    cards = mentions(words)
    known = lexicon_of(words, "questions/plays" if asked.play else "questions/scores")
    around = Clause(question_tags(words, known, cards=cards))
    if (
        "why" in words[:2]
        and not (cards or tags.players)
        and len(strays(tags, "question", "not", "asking", "they")) < 2
    ):
        return Said([Mark("why")])
    leans = words[0] in ("and", "ok", "okay", "or", "but") or not {"it", "they", "instead", "if"}.isdisjoint(words)
    if asked.play and len(cards) == 1 and leans and not (tags.has("change", "new-rule") or around.has("last", "lead")):
        is_the_pile = around.has("pile", "lies") or any(
            tag.has("onto") and tag.end <= cards[0].start for tag in around.tags
        )
        part = Mark("rank", cards[0].cards[0].rank) if cards[0].is_uncounted else Mark("cards", show(cards[0].cards))
        return Said([Mark("under"), part] if is_the_pile else [part])
    if not (asked.play or cards) and words[0] == "and" and len(tags.players) == 1 and len(words) <= 4:
        # In "and behind Dee", she takes the place of whoever was named second.
        return Said(
            [Mark("player", tags.players[0]), *([Mark("second")] if tags.tags[1:2] != tags.all("player") else [])]
        )
    return None


def _with_added(asked: Asked, addition: str) -> str | None:
    words = words_of(addition)
    known = lexicon_of(words, "questions/plays" if asked.play else "questions/scores")
    concepts = {concept for at in range(len(words)) for concept in known.phrase_at(words, at, len(words))[1]}
    if concepts.isdisjoint(_CIRCUMSTANCES if asked.play else _TIMES) or concepts & {"who", "amount"}:
        return None
    return f"{asked.text.rstrip('?')}{', if' if asked.play else ''} {addition}?"


def _of_a_ruling(said: Said, asked: Asked) -> str | None:
    play, trick = asked.play, list(asked.trick)
    if said.has("turned") and trick:
        play, trick = trick[-1], [play]
    elif said.has("cards", "rank", "count"):
        under = next(iter(said.split_at("under")), Said([]))
        play = _changed(play, Said(said.marks[: len(said.marks) - len(under.marks)]))
        trick = [_changed(trick[-1] if trick else play, under)] if under.marks else trick
    else:
        return None
    earlier = f"It went {', then '.join(map(_spoken, trick))}. " if trick[1:] else ""
    action = f"play {_spoken(play)} on {_spoken(trick[-1])}" if trick else f"lead {_spoken(play)}"
    return f"{earlier}Can I {', '.join([action, *asked.circumstances])}?".replace("as last cards", "as my last cards")


def _changed(cards: Cards, said: Said) -> Cards:
    if given := said.value("cards"):
        return read_cards(given)
    if not said.has("rank", "count"):
        return cards
    return (Card(said.value("rank") or cards[0].rank),) * int(said.value("count") or len(cards))


def _spoken(cards: Cards) -> str:
    is_a_plain_set = len(set(cards)) == 1 and not cards[0].suit
    return set_name(cards[0].rank, len(cards)) if is_a_plain_set else show(cards)


def _with_other_cards(said: Said, asked: Asked) -> str | None:
    words = words_of(asked.text)
    found = mentions(words)
    if not found:
        return None
    mention = found[-1] if said.has("under") else found[0]
    cards = _changed(mention.cards, said)
    named = f"{cards[0].spoken}s" if mention.is_uncounted and not said.has("count") else _spoken(cards)
    start = mention.start - (words[mention.start - 1 : mention.start] in (["a"], ["an"], ["the"]))
    return " ".join([*words[:start], named, *words[mention.end :]]).replace(" ?", "?")


def _of_the_score(said: Said, last: Line) -> str | None:
    context, tags = last.scene.context, Clause(tagged(last.tokens))
    named = [(tag.start, tag.end) for tag in tags.all("player")]
    if said.has("by-how-much"):
        return _by_how_much(tags.players or context.players)
    if said.has("turned"):
        turned = dict(zip(named, tags.values("player")[::-1], strict=True))
        return with_replaced(last, turned) if len(named) == 2 else None
    in_hand = f" in hand {context.hand}" if context.hand else ""
    if said.has("hand", "ago", "step"):
        steps = said.values("step")
        number = (context.hand or last.scene.hands) + int(steps[0]) if steps else hand_named(said, last.scene)[0]
        hands = {(tag.start, tag.end): f"hand {number}" for tag in tags.all("hand-number", "latest")}
        return with_replaced(last, hands) if hands else f"{last.text.rstrip('?')} in hand {number}?"
    if player := said.value("player"):
        player = {SPEAKER: "I", SPOKEN_OF: "they"}.get(player, player)
        other = f"Where did {player} come{in_hand}?" if in_hand else f"How many points has {player}?"
        return with_replaced(last, {named[-1 if said.has("second") else 0]: player}) if named else other
    if place := said.value("place"):
        word, places = _PLACES.get(int(place)) or ordinal(int(place)), tags.all("place")
        if any(title in tag.key for tag in places for title in _TITLES.values()):
            word = _TITLES.get(int(place), word)
        if places and named:
            return with_replaced(last, {(places[0].start, places[0].end): word})
        return f"Who came {word}{in_hand}?" if in_hand else f"Who is {word}?"
    return None


def _by_how_much(players: Sequence[str]) -> str:
    if len(players) > 1:
        return f"How far is {players[0]} ahead of {players[1]}?"
    return f"How far is {players[0]} from the lead, in points?" if players else "How big is the lead?"
