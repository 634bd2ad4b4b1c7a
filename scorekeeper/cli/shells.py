"""Tab in a shell. Typer's scripts call the program, but its replies mangle names with spaces or apostrophes."""

import os
import re
import shlex
from collections.abc import Sequence

from scorekeeper.cli.completion import line_completions
from scorekeeper.cli.desk import Desk
from scorekeeper.errors import Refusal

_WORD = re.compile(r"""(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|[^\s\\'"])+(?P<open>['"].*|\\)?|(?P<only>['"].*)""")


def _unquoted(word: str) -> str:
    """What a word that may be unfinished stands for. A quote that opens within it is an apostrophe, as in O'N."""
    match = _WORD.fullmatch(word)
    if match and match["only"]:
        return word[1:]
    unfinished = (match and match["open"]) or ""
    return "".join(shlex.split(word.removesuffix(unfinished))) + unfinished.rstrip("\\")


def _offers(words: Sequence[str]) -> list[str]:
    """For the last of these words."""
    *before, typed = map(_unquoted, words)
    home = None
    for index, word in reversed(list(enumerate(before))):
        if word == "--home" or word.startswith("--home="):
            size = 1 if "=" in word else 2
            home = "".join(before[index : index + size]).removeprefix("--home").removeprefix("=")
            del before[index : index + size]
    if home == "":
        return []
    flag, equals, value = typed.partition("=")
    if flag.startswith("--") and equals:
        return [f"{flag}={offer}" for offer in line_completions(Desk(home), [*before, flag], value)]
    return line_completions(Desk(home), [word for word in before if word != "--json"], typed)


def for_bash() -> str:
    """Bash inserts a reply as it stands, in place of what follows the last `=`, `:` or open quote."""
    line = os.environ.get("COMP_WORDS", "")
    pieces = line.split("\n") if "\n" in line else [match[0] for match in _WORD.finditer(line)]
    words: list[str] = []
    for piece in [*pieces, ""][1 : int(os.environ.get("COMP_CWORD", "1")) + 1]:
        if words and (piece in ("=", ":") or words[-1].endswith(("=", ":"))):
            words[-1] += piece
        else:
            words.append(piece)
    typed, offers = words[-1], _offers(words)
    match = _WORD.fullmatch(typed)
    if match and match["only"]:
        return "\n".join(offer.replace("'", "'\\''") if typed[0] == "'" else offer for offer in offers)
    if match and (match["open"] or "")[:1] == "'":
        # O'N: end the quote that bash sees, put a real apostrophe, and open another for bash to close.
        return "\n".join("''\\''" + offer.partition("'")[2] for offer in offers)
    if (len(pieces) > 2 and pieces[-2] == "=") or typed.endswith(("=", ":")) or ":" in pieces[-2:]:
        kept = max(typed.rfind("="), typed.rfind(":")) + 1
        offers = [offer[kept:] for offer in offers]
    return "\n".join(re.sub(r"([^\w=,:.@%+/\x80-\U0010ffff-])", r"\\\1", offer) for offer in offers)


def _offers_for_line(is_word_begun: bool | None = None) -> list[str]:
    """For the shells that pass the line as one text."""
    line = os.environ.get("_TYPER_COMPLETE_ARGS", "")
    words = [match[0] for match in _WORD.finditer(line)][1:]
    if is_word_begun is None:
        is_word_begun = bool(words) and line.endswith(words[-1])
    return _offers(words if words and is_word_begun else [*words, ""])


def complete(request: str) -> tuple[str, int]:
    """What to print, and the exit code, for the value that a script gave `_SCOREKEEPER_COMPLETE`."""
    if request == "complete_bash":
        return for_bash() + "\n", 0
    if request == "complete_zsh":
        return for_zsh() + "\n", 0
    if request == "complete_fish":
        offers = _offers_for_line()
        if os.environ.get("_TYPER_COMPLETE_FISH_ACTION") == "is-args":
            # With a failure, fish offers files.
            return "", 0 if offers else 1
        return "".join(f"{offer}\n" for offer in offers), 0
    # PowerShell drops the space that ends a line, and wants a description after each offer.
    offers = _offers_for_line(bool(os.environ.get("_TYPER_COMPLETE_WORD_TO_COMPLETE")))
    return "".join(f"{offer}::: \n" for offer in offers), 0


def for_zsh() -> str:
    """Zsh runs the reply. With -U it keeps offers that differ from what was typed in case or accents."""
    offers = _offers_for_line()
    if not offers:
        return "_files"
    no_space = "-S '' " if all(offer.endswith("=") for offer in offers) else ""
    # Without a menu, -U would put what the offers have in common in place of what was typed.
    menu = "compstate[insert]=menu; " if len(offers) > 1 else ""
    return f"{menu}compadd -U {no_space}-- {shlex.join(offers)}"


def confirm_install(desk: Desk, arguments: Sequence[str]) -> None:
    """Typer's installer for PowerShell lets it run any script from then on, which nobody should get unawares."""
    import shellingham

    try:
        shell = arguments[0] if arguments else shellingham.detect_shell()[0]
    except shellingham.ShellDetectionFailure:
        return
    if shell not in ("powershell", "pwsh"):
        return
    change = "Installing completion sets PowerShell's execution policy to Unrestricted for your account."
    if not (desk.can_ask and desk.ask(f"{change} Go on?", default=False)):
        remedy = "To leave the policy alone, run `scorekeeper --show-completion >> $PROFILE`."
        raise Refusal("not-here", f"{change} Nothing was changed. {remedy}")
