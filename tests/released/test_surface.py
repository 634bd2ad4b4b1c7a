"""Nothing that a release offered may go."""

import importlib
import inspect
import json
from functools import reduce
from pathlib import Path

import pytest

from tests.tools import surface


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def still_fits(then, now):
    """Every call that fitted then fits now: the same parameters first, and a default for any new one."""
    kept = all(new in (old, old + "=") for old, new in zip(then, now, strict=False))
    return kept and len(now) >= len(then) and all(new.endswith("=") or new[0] == "*" for new in now[len(then) :])


@pytest.mark.parametrize(
    ("now", "fits"),
    [("a b= c=", True), ("a= b=", True), ("a", False), ("a b", False), ("b= a", False), ("a b= c", False)],
)
def test_the_check_of_signatures(now, fits):
    assert still_fits(["a", "b="], now.split()) == fits


def test_python_names_and_signatures(released):
    broken = []
    for name, then in released["python"].items():
        module, _, path = name.partition(":")
        outer, *members = path.removesuffix(".__new__").split(".")
        try:
            value = reduce(inspect.getattr_static, members, getattr(importlib.import_module(module), outer))
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
            continue
        if then is not None and not still_fits(then, surface.parameters(value)):
            broken.append(f"{name} took {then}")
    assert broken == []


def test_commands_and_flags(released):
    now = surface.flags()
    assert {name: flags for name, flags in released["flags"].items() if not set(flags) <= set(now[name])} == {}


def test_json_keys(released):
    now = surface.json_keys()
    gone = {line: set(keys.split()) - set(now[line].split()) for line, keys in released["json"].items()}
    assert {line: keys for line, keys in gone.items() if keys} == {}


def test_error_codes_and_their_exits(released):
    assert released["errors"].items() <= surface.error_codes().items()
