"""The Python names that a release promises, and whether they can still be called as they were.

They are all that is public in the models, the rules and the strategy; and, of the service packages,
each function and class that the release itself, or its tests, used from outside that package.
"""

import ast
import inspect
import re
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from pkgutil import resolve_name, walk_packages

from django.db.models import Model

WHOLE = ("games.models", "players.models", "games.rules", "games.strategy")
SERVICES = ("games.play", "games.leagues", "games.stats", "players")
NOT_SERVICES = ("players.api", "players.core.api", "players.management", "players.migrations")
PLAIN_TYPES = {"str", "int", "bool", "float", "bytes", "None", "UUID", "datetime"}


def promised_names(source):
    """Each as "module:name", with its arguments if it takes any. `source` is the release's tree."""
    used, promised = names_used_from_outside(source), {}
    for module in modules_of(*WHOLE, *SERVICES):
        whole, exported = module.__name__.startswith(WHOLE), getattr(module, "__all__", [])
        for name in (*exported, *names_defined_in(module)):
            path, value = f"{module.__name__}:{name}", getattr(module, name)
            if whole or (path in used and callable(value)):
                # A service's answer is only read, so its fields may come in any order.
                is_called = whole or inspect.isroutine(value) or f"{path}()" in used
                promised[path] = arguments_of(value) if is_called else None
                promised |= members_of(path, value) if name not in exported else {}
    return promised


def broken_names(promised, find=resolve_name):
    for path, old in promised.items():
        try:
            value = find(path)
        except (ImportError, AttributeError):
            yield f"{path} is gone"
            continue
        if old is not None:
            yield from (f"{path}: {each}" for each in broken_calls(old, arguments_of(value) or []))


def broken_calls(old, new):
    by_name = {each["name"]: each for each in new}
    kinds = {each["kind"] for each in new}
    for place, was in enumerate(old):
        name, now = was["name"], by_name.get(was["name"])
        if was["kind"].startswith("VAR_"):
            if was["kind"] not in kinds:
                yield f"*{name} is gone"
        elif now is None:
            yield f"{name} is gone"
        elif was["kind"] != "KEYWORD_ONLY" and (now["kind"], new.index(now)) != (
            was["kind"],
            place,
        ):
            yield f"{name} has moved"
        elif "default" in was and was["default"] != now.get("default"):
            yield f"the default of {name} changed"
        elif "takes" in now and (lost := set(was.get("takes", [])) - set(now["takes"])):
            yield f"{name} no longer takes {' or '.join(sorted(lost))}"
    for name in by_name.keys() - {each["name"] for each in old}:
        if "default" not in by_name[name] and not by_name[name]["kind"].startswith("VAR_"):
            yield f"{name} is new and required"


def arguments_of(value):
    if not callable(value) or not (inspect.isroutine(value) or inspect.isclass(value)):
        return None
    try:
        return [argument(each) for each in inspect.signature(value).parameters.values()]
    except ValueError:
        return None


def argument(parameter):
    described = {"name": parameter.name, "kind": parameter.kind.name}
    if (default := parameter.default) is not Parameter.empty:
        plain = default is None or isinstance(default, str | int | float)
        described["default"] = default if plain else "..."
    written = parameter.annotation
    written = written if isinstance(written, str) else inspect.formatannotation(written)
    if parameter.annotation is not Parameter.empty and written not in ("Any", "object"):
        described["takes"] = sorted(PLAIN_TYPES & set(re.findall(r"\w+", with_none(written))))
    return described


def with_none(annotation):
    return annotation.replace("Optional[", "None | [").replace("NoneType", "None")


def members_of(path, owner):
    """A class's own methods, properties and constants, and a model's fields and relations."""
    if not inspect.isclass(owner):
        return {}
    names = [name for name in vars(owner) if not name.startswith("_") and name != "pk"]
    if issubclass(owner, Model):
        names = [name for name in names if not name.startswith(("get_next_", "get_previous_"))]
    found = {name: getattr(owner, name) for name in names}
    return {
        f"{path}.{name}": arguments_of(value) if inspect.isroutine(value) else None
        for name, value in found.items()
    }


def modules_of(*packages):
    for package in map(import_module, packages):
        yield package
        for each in walk_packages(package.__path__, f"{package.__name__}."):
            if not each.name.startswith(NOT_SERVICES):
                yield import_module(each.name)


def names_defined_in(module):
    names = []
    for statement in ast.parse(Path(module.__file__).read_text()).body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                names.append(name)
    return [name for name in names if not name.startswith("_")]


def names_used_from_outside(source):
    used = set()
    for file in set(source.rglob("*.py")) - set(source.glob("benchmarks/**/*.py")):
        user = ".".join(file.relative_to(source).parts)
        home = next((package for package in SERVICES if user.startswith(f"{package}.")), None)
        if user.startswith(NOT_SERVICES):
            home = None
        used |= {each for each in names_used_in(file) if not (home and each.startswith(home))}
    return used


def names_used_in(file):
    nodes, imported = list(ast.walk(ast.parse(file.read_text()))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                imported[each.asname or each.name] = f"{node.module}.{each.name}"
                yield f"{node.module}:{each.name}"
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=module), attr=name) if module in imported:
                yield f"{imported[module]}:{name}"
            case ast.Call(func=ast.Name(id=name)) if name in imported:
                yield ":".join(imported[name].rsplit(".", 1)) + "()"
