"""Requests and commands made in this process, each with its cost, and the list of all there are."""

import io
import os
import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django import test
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.core.management import call_command, get_commands
from django.db import connection
from django.urls import get_resolver, resolve

from benchmarks.processes import CpuMeter, family_of

PARAMETER = re.compile(r"([\w-]+)/<(?:\w+:)?(\w+)>|<(?:\w+:)?(\w+)>")


class Walker:
    """Stands in for a server, so that the tests' API clients can go through it."""

    def __init__(self) -> None:
        #: The worst of each step: its seconds of CPU, its statements and its bytes.
        self.costs: dict[str, tuple[float, ...]] = {}
        self.walked: set[str] = set()
        #: Sets apart steps that share their route with others.
        self.aside = ""
        self.browser = test.Client(SERVER_NAME="localhost")
        with connection.cursor() as cursor:
            backend = cursor.execute("SELECT pg_backend_pid()").fetchone()[0]
        status = Path(f"/proc/{backend}/status").read_text()
        self.postgres = int(re.findall(r"PPid:\s+(\d+)", status)[0])
        connection.force_debug_cursor, connection.queries_log = True, deque()

    def request(
        self, method: str, path: str, headers: Any = None, data: Any = b"", note: str = ""
    ) -> Any:
        """An event stream is measured until it opens."""
        address, _, query = path.partition("?")
        match, headers = resolve(address), dict(headers or {})
        kind = headers.pop("Content-Type", "application/x-www-form-urlencoded")
        route = _name_of(match.route, method if hasattr(match.func, "actions") else "")
        asked = "&".join(each.partition("=")[0] for each in query.split("&"))
        with self._measuring(route, f"{'?' * bool(query)}{asked}{note}") as sizes:
            response = self.browser.generic(method, path, data, kind, True, headers=headers)
            if not response.streaming:
                sizes.append(len(response.content))
            elif "event-stream" not in response["Content-Type"]:
                sizes.extend(map(len, response.streaming_content))
            response.close()
        return response

    def command(self, name: str, *arguments: object, note: str = "") -> str:
        """Less the start of Python and of Django, which every command pays for."""
        printed = io.StringIO()
        with self._measuring(f"trey {name}", note) as sizes:
            call_command(name, *map(str, arguments), stdout=printed, stderr=printed)
            files = [each for each in arguments if isinstance(each, Path)]
            sizes += [len(printed.getvalue()), *(each.stat().st_size for each in files)]
        return printed.getvalue()

    @contextmanager
    def _measuring(self, route: str, note: str) -> Iterator[list[int]]:
        sizes: list[int] = []
        connection.queries_log.clear()
        meter, ended = CpuMeter(self._processes()), _cpu_of_ended_children()
        yield sizes
        cpu = sum(meter.read(self._processes()).values()) + _cpu_of_ended_children() - ended
        cost, step = (cpu, len(connection.queries_log), sum(sizes)), route + note + self.aside
        self.costs[step] = tuple(map(max, cost, self.costs.get(step, cost)))
        self.walked.add(route)

    def _processes(self) -> dict[str, list[int]]:
        return {"Trey": [os.getpid()], "PostgreSQL": family_of(self.postgres)}


def every_route() -> list[str]:
    """A route of the API is listed for each of its methods, and a page once."""
    views = extract_views_from_urlpatterns(get_resolver().url_patterns)
    return [
        _name_of(route, method.upper())
        for view, route, *_ in views
        for method in getattr(view, "actions", [""])
        if method not in ("head", "options")
    ]


def every_command() -> list[str]:
    own = ("config", "games", "players")
    return [f"trey {name}" for name, app in get_commands().items() if app in own]


def address_of(route: str, values: Mapping[str, object]) -> str:
    """A parameter's value is found by the word before it, or else by its own name."""

    def filled(found: re.Match[str]) -> str:
        before, name = found[1], found[2] or found[3]
        value = values.get(before, values.get(name, f"no-value-for-{name}"))
        return f"{before}/{value}" if before else str(value)

    return PARAMETER.sub(filled, route.split()[-1])


def _name_of(route: str, method: str) -> str:
    path = simplify_regex(route.replace("/?$", "$").replace("\\.", "."))
    return f"{method} {path}".strip()


def _cpu_of_ended_children() -> float:
    return os.times().children_user + os.times().children_system
