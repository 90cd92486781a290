"""The error codes, commands and settings of the code that is imported, as JSON.

A later release keeps its promise if its own description holds all of this one.
"""

import json
import os
import runpy
from importlib import import_module
from pkgutil import iter_modules
from unittest import mock

from django.core.management import BaseCommand, get_commands, load_command_class
from django.test import RequestFactory
from django.urls import get_resolver
from rest_framework.settings import api_settings

from config.settings import environment
from games.rules.refusals import Refusal
from players.core.problems import Problem

OUR_APPS = ("config", "games", "players")
#: Django's commands that the manual tells an operator to run.
BORROWED_COMMANDS = ("changepassword", "createsuperuser", "migrate", "shell", "spectacular")


def losses(old, new, at=""):
    """Keys and list items may be added. Anything else stays as it was."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            where = f"{at} {key}".strip()
            yield from losses(value, new[key], where) if key in new else [f"{where} is gone"]
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{at} has lost {each}" for each in old if each not in new)
    elif old != new:
        yield f"{at} was {json.dumps(old)}, and is {json.dumps(new)}"


def error_codes():
    """Each code that the code can raise, with the statuses that carry it."""
    # Loading the routes imports every module that refuses a request.
    fault = get_resolver().resolve_error_handler(500)(RequestFactory().get("/api/v1/matches"))
    codes = {json.loads(fault.content)["code"]: {fault.status_code}}
    for kind in descendants(Problem):
        if hasattr(kind, "code"):
            codes.setdefault(kind.code, set()).add(kind.status)
    for kind in descendants(Refusal):
        answer = api_settings.EXCEPTION_HANDLER(kind("Why."), {})
        codes.setdefault(kind.code, set()).add(answer.status_code)
    return {code: sorted(statuses) for code, statuses in codes.items()}


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def commands():
    everyones = {each.dest for each in BaseCommand().create_parser("trey", "any")._actions}
    described = {name: {} for name in BORROWED_COMMANDS if name in get_commands()}
    for name, app in get_commands().items():
        if app in OUR_APPS and name != "makemigrations":
            actions = load_command_class(app, name).create_parser("trey", name)._actions
            described[name] = arguments([each for each in actions if each.dest not in everyones])
    return described


def arguments(actions):
    """`needs` is one value, so that a new argument cannot be made a required one."""
    by_place = [each for each in actions if not each.option_strings]
    described = {f"argument {place}": takes(each) for place, each in enumerate(by_place, 1)}
    described |= {flag: takes(each) for each in actions for flag in each.option_strings}
    return described | {"needs": sum(each.required for each in actions)}


def takes(action):
    default = None if action.default is None else str(action.default)
    return {"values": action.nargs, "default": default, "choices": list(action.choices or [])}


def settings():
    """Each variable that the settings read, with its default and what it may be."""
    read = {}

    class Unset(dict):
        def get(self, name, default=None):
            read.setdefault(name, {})
            return default

    def noting(reader):
        def noted(name, default="", *rest, **limits):
            value = reader(name, default, *rest, **limits)
            read[name] = {"default": default}
            if reader.__name__ == "integer":
                read[name] |= reader.__kwdefaults__ | limits
            if reader.__name__ == "choice":
                read[name]["choices"] = list(rest[0])
            return value

        return noted

    kinds = ("text", "parsed", "flag", "integer", "choice")
    readers = {kind: noting(getattr(environment, kind)) for kind in kinds}
    with (
        mock.patch.multiple(environment, **readers),
        mock.patch.object(os, "environ", Unset()),
        mock.patch.object(os, "cpu_count", return_value=64),
    ):
        for module in iter_modules(import_module("config.settings").__path__):
            runpy.run_path(f"{module.module_finder.path}/{module.name}.py")
    ours = {name: each for name, each in read.items() if name.startswith(("TREY_", "DATABASE_"))}
    return json.loads(json.dumps(ours, default=str))


def lost_settings(old, new):
    """A range may widen."""
    for name, was in old.items():
        kept = {key: value for key, value in was.items() if key in ("default", "choices")}
        yield from losses({name: kept}, new)
        now = was | new.get(name, {})
        if "least" in was and (now["least"] > was["least"] or now["most"] < was["most"]):
            yield f"the range of {name} shrank"
