"""All that exists only for a Python name that release 1.0.0 had. Nothing live imports it.

`moved.py` says where each old name is now, and the other files adapt those that no longer have a live twin.
`_old_imports.py` comes here only when an import or a name would otherwise fail.
"""

import sys
from importlib import import_module

from scorekeeper._compat.moved import MOVED


def moved_names(module: str) -> dict[str, tuple[str, str]]:
    """Each name that has left this module → its module and its name today."""
    entries = ((new, entry) for old, new, names in MOVED if module == f"scorekeeper.{old}" for entry in names.split())
    return {entry.partition("=")[0]: (f"scorekeeper.{new}", entry.rpartition("=")[2]) for new, entry in entries}


def find_name(module: str, name: str) -> object:
    """What this name of 1.0.0's stands for today. `__all__` is made up, so that `import *` has such names too."""
    moved = moved_names(module)
    if name in moved:
        return getattr(import_module(moved[name][0]), moved[name][1])
    if name == "__all__" and moved:
        return [*moved, *(each for each in vars(sys.modules[module]) if not each.startswith("_"))]
    raise AttributeError(f"module {module!r} has no attribute {name!r}")
