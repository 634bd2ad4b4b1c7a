"""One record for each command. Help, the prompt, completion and "Nothing was saved" all follow from it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Source = Literal[
    "seated", "known", "sessions", "deleted", "settings", "options", "powers", "deeds", "presets", "topics"
]
"""What Tab can offer: see `cli/completion.py`."""
TABLE, RULES, CLUB, LEAGUE = "At the table", "Rules", "Several tables", "Across sessions"


class Command(NamedTuple):
    """What a command is. If it `saves`, a failure says that nothing was saved."""

    group: str
    code: str
    """Its module in `cli/commands/` and its function."""
    summary: str
    examples: Sequence[str] = ()
    saves: bool = False
    completes: Source | None = None
    """What Tab offers for its arguments."""
    at_prompt: bool = True


RECORDS = {
    "play": Command(
        TABLE, "live:play", "The live prompt, for the whole evening. Start here.",
        ["play", "play Ana Ben Cy Dee --rules party"], saves=True, completes="known", at_prompt=False,
    ),
    "start": Command(
        TABLE, "sessions:start", "Start a session, with the names clockwise.",
        ["start Ana Ben Cy Dee", "start Mary Jo, Ben, Cy --rules party --set twos=clears", "start --again"],
        saves=True, completes="known",
    ),
    "hand": Command(
        TABLE, "hands:hand", "Record a whole hand, in the order in which players went out.",
        ["hand cy ana dee", "hand 314", "hand ben! cy ana", "hand ana ... eli", "hand ana ben=cy dee"],
        saves=True, completes="seated",
    ),
    "out": Command(
        TABLE, "hands:out", "Record players as they go out; the hand closes by itself.",
        ["out cy", "out ana dee", "out ... eli"], saves=True, completes="seated",
    ),
    "redeal": Command(TABLE, "hands:redeal", "Drop a half-entered hand.", saves=True),
    "next": Command(TABLE, "table:next_hand", "Titles, swaps, dealer, lead and seats for the next hand."),
    "board": Command(
        TABLE, "board:board", "A live page of the score, for a TV or everyone's phone.",
        ["board", "board --share", "board --share --scoring"],
    ),
    "standings": Command(
        TABLE, "table:standings", "The standings of the open session, else the latest.", completes="sessions"
    ),
    "undo": Command(TABLE, "corrections:undo", "Take back the last change, or more.", ["undo", "undo 3"], saves=True),
    "redo": Command(TABLE, "corrections:redo", "Put back what undo took.", ["redo", "redo 2"], saves=True),
    "fix": Command(
        TABLE, "corrections:fix", "Enter a hand again, swap two places in it, or delete it.",
        ["fix 2 ana cy dee", "fix last --swap ana cy", "fix 2 --delete"], saves=True, completes="seated",
    ),
    "bonus": Command(
        TABLE, "points_and_comments:bonus", "Give points outside any hand.",
        ["bonus ana 2 --why revolution"],
        saves=True, completes="seated",
    ),
    "penalty": Command(
        TABLE, "points_and_comments:penalty", "Take points off.",
        ["penalty ben 1 --why peeking"], saves=True, completes="seated"
    ),
    "comment": Command(
        TABLE, "points_and_comments:comment", "Keep a line for the record, with the latest hand.",
        ["comment Ana went out on four kings", "comment What a comeback --hand 2"], saves=True,
    ),
    "join": Command(
        TABLE, "line_up:join", "Someone arrives, or comes back.", ["join Fay --after ben"],
        saves=True, completes="known",
    ),
    "leave": Command(
        TABLE, "line_up:leave", "Someone leaves or sits out, and keeps their points.", ["leave ben"],
        saves=True, completes="seated",
    ),
    "edit": Command(
        TABLE, "corrections:edit", "Change a session's name, date, seats or dealer.",
        ['edit --name "Boxing Day"', "edit --seats ana,cy,ben,dee --dealer cy"], saves=True, completes="sessions",
    ),
    "end": Command(TABLE, "sessions:end", "End the session, and name the winner.", saves=True),
    "resume": Command(
        TABLE, "sessions:resume", "Reopen a session; with none named, the last one played.",
        saves=True, completes="sessions",
    ),
    "rules": Command(
        RULES, "rules:show_rules", "The agreed rules in plain words; change, list or save them.",
        ["rules", "rules --rules tycoon", "rules set twos=clears equal=skips"],
    ),
    "rules set": Command(
        RULES, "rules:set_rules", "Change the open session's rules.", ["rules set twos=clears 8-giri=on"],
        saves=True, completes="settings",
    ),
    "rules add": Command(
        RULES, "rules:add", "Declare a power of the table's own: these cards do this.",
        ["rules add sixes --cards 6 --does skips", "rules add lady --cards QS --beats anything --does clears"],
        saves=True,
    ),
    "rules remove": Command(
        RULES, "rules:remove", "Drop one of the table's powers.", ["rules remove lady"], saves=True, completes="powers"
    ),
    "rules card": Command(RULES, "rules:card", "The agreed rules on one printable page.", ["rules card -o rules.html"]),
    "rules note": Command(
        RULES, "rules:note", "Keep a rule that no option or power can say.",
        ["rules note The Scum fetches the drinks"], saves=True,
    ),
    "rules options": Command(
        RULES, "rules:options", "What can be agreed on; name an option for its values.",
        ["rules options", "rules options twos", "rules options powers"], completes="options",
    ),
    "rules presets": Command(RULES, "rules:presets", "The sets of rules that --rules can name."),
    "rules save": Command(
        RULES, "rules:save", "Keep the table's rules, for --rules.", ["rules save friday", "rules save friday.toml"],
        saves=True,
    ),
    "ask": Command(
        RULES, "ask:ask", "Ask anything about the rules, and get this table's answer.",
        ["ask i passed can i get back in", 'ask "two 9s on two 7s?"', "ask"], completes="topics",
    ),
    "judge": Command(
        RULES, "judge:judge", "Is this play legal, why, and what follows?",
        ["judge 9 9 --on 7 7", "judge 3s --on joker --rules tycoon", 'judge "pair of twos" --last'],
    ),
    "club": Command(
        CLUB, "club:show_night", "A club night: who sits where, and its standings.",
        ["club", "club start Ana Ben Cy Dee Eli Fay Gus Hal", "hand 312 --table 2"],
    ),
    "club start": Command(
        CLUB, "club:start", "Draw the first round, for 6 to 128 players.",
        ["club start Ana Ben Cy Dee Eli Fay Gus Hal --tables 2", "club start --again"], saves=True, completes="known",
    ),
    "club next": Command(
        CLUB, "club:next_round", "End the round, and draw the next or a final.",
        ["club next", "club next --by standing", "club next --top 5", "club next --top-each 1"], saves=True,
    ),
    "club undo": Command(CLUB, "club:undo", "Take back the last draw, or the end.", saves=True),
    "club end": Command(CLUB, "club:end", "End the night, and name the winner.", saves=True),
    "history": Command(LEAGUE, "records:history", "The sessions, oldest first.", ["history --player ana --since 2026"]),
    "show": Command(LEAGUE, "table:show", "One session, hand by hand.", ["show last"], completes="sessions"),
    "stats": Command(
        LEAGUE, "records:stats", "The league table, or one player's record.",
        ["stats --since 2026 --sort presidencies", "stats ana"], completes="known",
    ),
    "players": Command(
        LEAGUE, "players:players", "Everyone who has played; rename or merge them.",
        ["players", "players merge Bobby Bob"]
    ),
    "players rename": Command(
        LEAGUE, "players:rename", "Change a name in every session.", ["players rename Ana Anna"],
        saves=True, completes="known",
    ),
    "players nickname": Command(
        LEAGUE, "players:nickname", "Give someone another name to be typed by.",
        ["players nickname Jonathan JJ", "players nickname Jonathan JJ --remove"], saves=True, completes="known",
    ),
    "players merge": Command(
        LEAGUE, "players:merge", "Count two names as one person, in every session.", ["players merge Bobby Bob"],
        saves=True, completes="known",
    ),
    "players unmerge": Command(
        LEAGUE, "players:unmerge", "Take a merge back.", ["players unmerge Bobby"], saves=True, completes="known"
    ),
    "players retire": Command(
        LEAGUE, "players:retire", "List someone apart in the league, until they play again.", ["players retire Gus"],
        saves=True, completes="known",
    ),
    "players unretire": Command(
        LEAGUE, "players:unretire", "Take a retirement back.", ["players unretire Gus"], saves=True, completes="known"
    ),
    "players remove": Command(
        LEAGUE, "players:remove", "Take out someone who has played no hand.", ["players remove Fya"],
        saves=True, completes="known",
    ),
    "import": Command(
        LEAGUE, "importing:import_file", "Bring in a score sheet, or another host's export.",
        ["import scores.xlsx --dry-run", "import points.csv --best high"], saves=True,
    ),
    "export": Command(
        LEAGUE, "exporting:export", "Data out, a recap for the group chat, or a page to share.",
        ["export --format text", "export last -o friday.html", "export --all -o league.json",
         'export --all --since 2026 --title "Season 3" -o season.html'], completes="sessions",
    ),
    "delete": Command(
        LEAGUE, "upkeep:delete", "Take sessions out of the history; restore brings them back.", ["delete 3"],
        saves=True, completes="sessions",
    ),
    "restore": Command(
        LEAGUE, "upkeep:restore", "Bring deleted sessions back.", ["restore 3"], saves=True, completes="deleted"
    ),
    "doctor": Command(LEAGUE, "upkeep:doctor", "Show where the data lives, and check all of it."),
    "replay": Command(
        LEAGUE, "live:replay", "Run a file of prompt lines, in throwaway storage.",
        ["replay sample_sessions/plain.txt"], at_prompt=False,
    ),
}  # fmt: skip
COMMANDS = {name: record for name, record in RECORDS.items() if " " not in name}

FLAG_COMPLETIONS: dict[str, Source] = {
    "--set": "settings",
    "--rules": "presets",
    "--does": "deeds",
    "--session": "sessions",
    "--player": "known",
    "--foul": "seated",
    "--after": "seated",
    "--dealer": "seated",
    "--with": "known",
    "--without": "seated",
}
"""A flag means the same with every command."""


def takes_a_table(name: str) -> bool:
    """Whether this command can be given `--table N`, during a club night."""
    is_of_one_table = RECORDS[name].group in (TABLE, RULES) or name in ("show", "export", "club")
    return is_of_one_table and name not in ("start", "board")


def command_named(words: Sequence[str]) -> str | None:
    """The command that these words begin with."""
    return next((name for name in (" ".join(words[:2]), *words[:1]) if name in RECORDS), None)


def subcommands_of(name: str) -> list[str]:
    return [other.removeprefix(f"{name} ") for other in RECORDS if other.startswith(f"{name} ")]
