"""Setting up a table by question and answer. Enter takes each default."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.cli import completion
from scorekeeper.cli.console import NO, YES
from scorekeeper.cli.desk import Desk
from scorekeeper.cli.prompt.keyboard import Keyboard
from scorekeeper.cli.prompt.lines import split
from scorekeeper.cli.starting import show_start
from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.house import Rules, read_value
from scorekeeper.rules.options import COMMON_HOUSE_RULES, OPTIONS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.session.names import fitting, table_names
from scorekeeper.session.table_checks import check_line_up
from scorekeeper.views import live
from scorekeeper.views.screen import BLANK

_Answer = TypeVar("_Answer")
_QUESTIONS = {
    "twos": ("Do 2s clear the pile?", "clears"),
    "equal": ("Does matching a rank skip the next player?", "skips"),
    "revolution": ("Does four of a kind start a revolution?", "hand"),
}


class Interview:
    """Asks who is playing and under which rules, and starts the session."""

    def __init__(self, desk: Desk, keyboard: Keyboard) -> None:
        self.desk = desk
        self.keyboard = keyboard
        self.last = desk.keeper.in_view()
        self.known = desk.keeper.players.names()
        self.offered = {name: preset.rules for name, preset in PRESETS.items()} | desk.keeper.saved_rules()
        if self.last:
            self.offered = {"same": self.last.rules} | self.offered

    def run(self) -> None:
        names = self._players()
        rules = self._rules()
        has_newcomers = any(name not in self.known for name in names)
        if has_newcomers and self.desk.ask("Explain the game in thirty seconds?", default=False):
            self.desk.show(lambda width: live.thirty_seconds(rules, width))
            self.keyboard.answer("Enter to start: ")
        self.desk.show(lambda _: [BLANK])
        show_start(self.desk, self.desk.keeper.start(*names, rules=rules))

    def _until_understood(
        self, question: str, read: Callable[[str], _Answer], complete: Callable[[str], list[str]]
    ) -> _Answer:
        while True:
            answer = self.keyboard.answer(question, complete)
            if answer.lower() in ("quit", "exit"):
                raise EOFError
            try:
                return read(answer)
            except Refusal as refusal:
                self.desk.complain(refusal.message, "red")

    def _players(self) -> list[str]:
        usual = self.last.line_up if self.last else []

        def read(answer: str) -> list[str]:
            words = split(answer)
            names = table_names(words[1:] if words[:1] == ["start"] else words) or usual
            check_line_up(names)
            return names

        self.desk.show(lambda _: live.who_is_playing(usual, self.known))
        return self._until_understood("Players: ", read, lambda typed: completion.matches(self.desk, "known", typed))

    def _rules(self) -> Rules:
        choices = list(self.offered)
        self.desk.show(lambda width: live.which_rules(choices, width))
        name = self._until_understood(
            f"Rules [{choices[0]}]: ", lambda answer: _picked(answer, choices), lambda typed: _starting(typed, choices)
        )
        rules = self.offered[name]
        for key in COMMON_HOUSE_RULES if name != "same" else ():
            if key != "twos" or not (rules.on("top-card") or rules.on("twos-cut")):
                rules = rules.changed({key: self._house_rule(key, rules)})
        return rules

    def _house_rule(self, key: str, rules: Rules) -> str:
        (question, usual), option, current = _QUESTIONS[key], OPTIONS[key], rules.get(key)

        def read(answer: str) -> str:
            if answer.lower() in YES:
                return current if rules.on(key) else usual
            return option.default if answer.lower() in NO else read_value(option, answer or current)

        prompt = f"{question} [{'Y/n' if rules.on(key) else 'y/N'}] "
        return self._until_understood(prompt, read, lambda typed: _starting(typed, list(option.choices)))


def _starting(typed: str, choices: Sequence[str]) -> list[str]:
    return fitting(typed, choices) if typed else list(choices)


def _picked(answer: str, choices: Sequence[str]) -> str:
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)} | {"": choices[0]}
    fits = [numbered[answer]] if answer in numbered else fitting(answer, choices)
    if len(fits) != 1:
        raise Refusal("unknown-rules", f"For {quoted(answer)}, type a number, or {listing(fits or choices, 'or')}.")
    return fits[0]
