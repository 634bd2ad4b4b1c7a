"""A command's arguments and flags, read from its function's annotations, for help and for Tab."""

import inspect
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Annotated, NamedTuple, get_args, get_origin

import typer
from typer.models import OptionInfo


class Parameter(NamedTuple):
    """An argument, or a flag."""

    flags: Sequence[str]
    """Each spelling; none for an argument."""
    value: str
    """What stands for its value in help; empty for a switch."""
    help: str | None = None
    choices: Sequence[str] = ()
    is_required: bool = False
    takes_several: bool = False

    @property
    def label(self) -> str:
        return f"{', '.join(self.flags)} {self.value}".strip()


def parameters_of(function: Callable[..., None]) -> list[Parameter]:
    declared = inspect.signature(function).parameters.values()
    return [_described(each) for each in declared if each.annotation is not typer.Context]


def _described(declared: inspect.Parameter) -> Parameter:
    is_annotated = get_origin(declared.annotation) is Annotated
    kind, info = get_args(declared.annotation) if is_annotated else (declared.annotation, typer.Argument())
    kinds = (kind, *get_args(kind))
    choices = [member.value for each in kinds if isinstance(each, type(Enum)) for member in each.__members__.values()]
    takes_several = any(get_origin(each) is list for each in kinds)
    if not isinstance(info, OptionInfo):
        is_required = declared.default is declared.empty
        return Parameter((), info.metavar or declared.name.upper(), info.help, choices, is_required, takes_several)
    # In `Annotated`, the first spelling stands where a default otherwise would.
    spellings = [each for each in (info.default, *(info.param_decls or ())) if isinstance(each, str)]
    flags = [flag for each in spellings for flag in each.split("/")] or [f"--{declared.name.replace('_', '-')}"]
    value = "" if bool in kinds else info.metavar or "|".join(choices) or declared.name.upper()
    return Parameter(flags, value, info.help, choices, False, takes_several)
