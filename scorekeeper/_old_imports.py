"""Keeps release 1.0.0's imports working, wherever its names have moved. `_compat/` loads only once one is used."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


def _missing_name(module: str, name: str) -> object:
    # Python itself asks every module for names with an underscore, and a package for each of its modules.
    folders = vars(sys.modules[module]).get("__path__")
    if (name.startswith("_") and name != "__all__") or (folders and PathFinder.find_spec(f"{module}.{name}", folders)):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    from scorekeeper._compat import find_name

    return find_name(module, name)


class _LivingModule(SourceFileLoader):
    """Loads a module as usual, and sends any name that it lacks to `_compat`."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_missing_name, module.__name__)
        super().exec_module(module)


class _VanishedModule(SourceFileLoader):
    """Stands in for a module that has no file any more."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_missing_name, module.__name__)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("scorekeeper."):
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec is None:
            from scorekeeper._compat import moved_names

            return ModuleSpec(name, _VanishedModule(name, "")) if moved_names(name) else None
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _LivingModule(name, spec.loader.path)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder)
