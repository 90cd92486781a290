"""Importing by a path in the table of moved modules."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from players.core.moved_modules import MOVED

OLD_MODULES = frozenset(path.partition(":")[0] for path in MOVED)


class OldPaths(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that holds nothing but stale bytecode has a spec with no origin.
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Gone(), is_package=True)
        spec.loader = _StillThere(name, spec.origin)
        return spec


class _Gone(Loader):
    def exec_module(self, module: ModuleType) -> None:
        _forward_from(module)


class _StillThere(SourceFileLoader):
    """A module that has lost some names, or has become a package."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward_from(module)


def _forward_from(module: ModuleType) -> None:
    old = module.__name__

    def moved(name: str) -> Any:
        if path := MOVED.get(f"{old}:{name}"):
            return resolve_name(path)
        if old in MOVED and name == "__all__":
            return [each for each in vars(import_module(MOVED[old])) if each[0] != "_"]
        if old in MOVED and name[0] != "_" and not _is_a_submodule(module, name):
            return getattr(import_module(MOVED[old]), name)
        raise AttributeError(f"module {old!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = moved


def _is_a_submodule(module: ModuleType, name: str) -> bool:
    """`from package import module` asks for an attribute before it looks for a module."""
    path = f"{module.__name__}.{name}"
    return path in OLD_MODULES or bool(PathFinder.find_spec(path, vars(module).get("__path__", [])))


sys.meta_path.insert(0, OldPaths())
