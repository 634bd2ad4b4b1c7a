"""Keeping a spreadsheet from running someone's text as a formula, and reading such text back."""

import re

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r]")
_FIGURES = re.compile(r"\d[\d\W]*")
_AFTER_SEMICOLON = r"""(?=['" ]*[=+\-@＝＋－＠])"""


def defused(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, even one that starts a new cell at each semicolon."""
    text = re.sub(f";{_AFTER_SEMICOLON}", ";'", text) if ";" in text else text
    return "'" + text if _FORMULA.match(text) else text


def undefused(text: str) -> str:
    """Text as it was before `defused`, or before a spreadsheet marked a number as text."""
    if ";'" in text:
        text = re.sub(f";'{_AFTER_SEMICOLON}", ";", text)
    if text[:2] == '="' and text[-1] == '"' and text.count('"') == 2:
        return text[2:-1].strip()
    return text[1:] if text[:1] == "'" and (_FORMULA.match(text, 1) or _FIGURES.fullmatch(text, 1)) else text
