"""Small pieces of English."""

from collections.abc import Iterable

YES = ("y", "yes", "yeah", "yep", "yup", "yes please")
NO = ("n", "no", "nope", "nah")


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """'Ana, Ben and Cy'."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def figure(number: float) -> str:
    """With decimals only where there are any."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str, plural: str = "") -> str:
    """'1 hand', '2,000 hands'."""
    amount = f"{count:,}" if isinstance(count, int) else figure(count)
    return f"{amount} {noun if abs(count) == 1 else plural or noun + 's'}"


def agreeing(subjects: Iterable[object], singular: str, plural: str) -> str:
    """'Ana wins' or 'Ana and Ben win'."""
    words = list(subjects)
    return f"{listing(words)} {singular if len(words) == 1 else plural}"


def ordinal(number: int) -> str:
    ending = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def quoted(text: str) -> str:
    """What someone typed, cut short enough for a message."""
    return f'"{text}"' if len(text) <= 50 else f'"{text[:47]}..."'
