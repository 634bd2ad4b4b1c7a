"""The topics of `ask`."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.rulebook.topics import evening, extras, play, table
from scorekeeper.rulebook.topics.pages import Asker, Page


class Topic(NamedTuple):
    """One subject that `ask` can speak on."""

    summary: str
    page: Callable[[Asker], Page]
    see_also: str


TOPICS = {
    "overview": Topic("the game in brief", table.overview, "plays titles tips"),
    "names": Topic("what else it is called", table.names, "overview titles"),
    "players": Topic("how many can play", table.players, "deck joining"),
    "deck": Topic("which cards are used", table.deck, "dealing jokers"),
    "dealing": Topic("who deals, and how many", table.dealing, "deck lead"),
    "card-order": Topic("which card is higher", table.card_order, "twos revolution"),
    "suits": Topic("whether suits matter", table.suits, "suit-lock runs"),
    "lead": Topic("who starts a hand", table.lead, "clearing plays"),
    "plays": Topic("what beats what", play.plays, "equal passing runs"),
    "equal": Topic("playing the same rank", play.equal, "plays passing"),
    "passing": Topic("passing, and playing again", play.passing, "clearing equal"),
    "clearing": Topic("when everyone passes", play.clearing, "passing going-out"),
    "going-out": Topic("playing your last card", play.going_out, "forbidden-finish titles"),
    "titles": Topic("President to Scum", table.title_page, "swap seats"),
    "swap": Topic("who gives which cards", table.swap, "titles lead"),
    "seats": Topic("who sits where", table.seats, "titles dealing"),
    "twos": Topic("what 2s can do", play.twos, "card-order clearing"),
    "jokers": Topic("what jokers can do", play.jokers, "spade-three deck"),
    "revolution": Topic("a four flips the order", play.revolution, "four-clears jack-back"),
    "four-clears": Topic("a four clears the pile", extras.four_clears, "revolution completing"),
    "completing": Topic("jumping in to make four", extras.completing, "four-clears equal"),
    "eight-cut": Topic("8s clear the pile", extras.eight_cut, "clearing forbidden-finish"),
    "jack-back": Topic("jacks flip the order", extras.jack_back, "revolution card-order"),
    "spade-three": Topic("what beats a joker", extras.spade_three, "jokers forbidden-finish"),
    "card-effects": Topic("5s, 7s and 10s", extras.card_effects, "eight-cut other-variants"),
    "runs": Topic("sequences in one suit", extras.runs, "plays suit-lock"),
    "suit-lock": Topic("being held to a suit", extras.suit_lock, "suits runs"),
    "forbidden-finish": Topic("banned last cards", extras.forbidden_finish, "going-out bankruptcy"),
    "bankruptcy": Topic("the President's fall", extras.bankruptcy, "titles forbidden-finish"),
    "scoring": Topic("points for each place", evening.scoring, "winning titles"),
    "winning": Topic("who wins, and when to stop", evening.winning, "scoring"),
    "standings": Topic("tonight's score", evening.standings, "scoring winning records"),
    "records": Topic("earlier sessions", evening.records, "standings"),
    "joining": Topic("arriving and leaving", evening.joining, "titles players"),
    "mistakes": Topic("misdeals and cheating", evening.mistakes, "house-rules ruling"),
    "tips": Topic("playing well", evening.tips, "overview twos"),
    "house-rules": Topic("what is in play here", extras.house_rules, "other-variants"),
    "other-variants": Topic("what other tables play", extras.other_variants, "house-rules"),
    "ruling": Topic("is this play legal?", evening.ruling, "plays card-order"),
}
