"""The tables of bad requests. Each function gives those for one operation of the schema."""

import json
import re
from dataclasses import dataclass, field
from random import Random
from urllib.parse import quote

from tests.fuzz.contract import faults, resolved
from tests.fuzz.effort import EFFORT, SEED
from tests.fuzz.scene import NOWHERE

VALUES = [None, True, -1, 1.5, 2**63, 10**400, "3", "x" * 300, [], [True], [[1]], {"a": 1}]
#: A schema cannot say that these are no text.
BAD_TEXTS = ["a\0b", "\ud800"]
BODIES = {
    b"{": 400,
    b"{} {}": 400,
    b'{"a": NaN}': 400,
    b'{"a": "\xff"}': 400,
    b'{"\\udc00": 1}': 400,
    "{}".encode("utf-16"): 400,
    b'{"a":' * 5000 + b"1" + b"}" * 5000: 400,
    b'{"a": %s}' % (b"9" * 5000): 400,
    b'{"a": 1e999}': 400,
    b" " * 70_000: 413,
    b"null": 422,
    b"[]": 422,
    b'{"\\u0000": 1}': 422,
    b'{"": 1}': 422,
}
CONTENT_TYPES = {
    "text/plain": 415,
    "multipart/form-data; boundary=": 415,
    ";;/": 415,
    "application/json; charset=hex": 422,
    "application/json; charset=\0": 422,
    "application/json; charset*=nothing''%41": 422,
}
#: As they stand in a URL: a NUL, a lone surrogate, bytes that are no UTF-8, a line break.
IN_A_URL = ["%00", "%ED%A0%80", "%FF", "a%0Ab", "-" + "9" * 600]
BAD_HEADERS = {
    "Authorization": (401, ["Bearer", "Bearer \0", "Bearer \xed\xa0\x80", "Basic YTpi"]),
    "Host": (400, ["elsewhere.example", "\0"]),
    "Idempotency-Key": (422, ["", "\0", "\xed\xa0\x80", "k" * 256]),
    "If-Match": (412, ["\0", f'"{"9" * 5000}"', '"\xb2"']),
    "Last-Event-ID": (422, ["\0", "-1", "9" * 5000, "\xb2"]),
}
NEW_MATCH = {"variant": "threes", "seats": [{"guest": "Flo"}, {"guest": "Gus"}]}
#: The least that is not `invalid`, where that is more than nothing.
GOOD_BODIES = {
    **dict.fromkeys(("createMatch", "checkMatch"), NEW_MATCH),
    "keep": {"positions": [0]},
    "give": {"to": [1]},
    "crown": {"to": 1},
    "handOut": {"to": [1]},
    "foul": {"cause": "rule"},
    "previewVariant": {"game": "three_man"},
    **{name: {"seat": 1} for name in ("freeSeat", "removeSeat", "inviteBack")},
    "createWebhook": {"url": NOWHERE},
    "recoverPlayer": {"code": "OOOOOO"},
    **{name: {"name": "Flo"} for name in ("createPlayer", "renameMe", "renamePlayer")},
    **{name: {"code": "OOOOOO"} for name in ("joinByCode", "joinLeague")},
    **{name: {"results": [{}, {}]} for name in ("createResult", "createReport", "amendMatch")},
}


@dataclass
class Bad:
    status: int
    path: str
    body: bytes | dict
    headers: dict = field(default_factory=dict)
    method: str | None = None
    #: What the refusal must point at.
    pointer: str | None = None


def bad_fields(operation, path):
    good = GOOD_BODIES.get(operation.id, {})
    if operation.method in ("POST", "PATCH"):
        for body, pointer in _spoiled(operation.body, good):
            # A lone surrogate is not UTF-8, and so not JSON.
            malformed = "\\ud800" in json.dumps(body)
            yield Bad(400, path, body) if malformed else Bad(422, path, body, pointer=pointer)


def bad_bodies(operation, path):
    if operation.method in ("POST", "PATCH"):
        for body, status in _some(BODIES.items(), operation):
            yield Bad(status, path, body)
        for content_type, status in _some(CONTENT_TYPES.items(), operation):
            yield Bad(status, path, b"[]", {"Content-Type": content_type})


def bad_queries(operation, path):
    for name in operation.parameters("query").keys() - {"ticket", "reference"}:
        for value in IN_A_URL:
            yield Bad(422, f"{path}?{name}={value}", b"", pointer=f"#/{name}")
        for charset in _some(["hex", "utf-16", "unicode_escape", "undefined"], operation):
            headers = {"Content-Type": f"text/plain; charset={charset}"}
            yield Bad(422, f"{path}?{name}={quote('é')}\\ud800", b"", headers, pointer=f"#/{name}")
    if "ticket" in operation.parameters("query"):
        yield from (Bad(401, f"{path}?ticket={value}", b"") for value in IN_A_URL[2:])


def bad_paths(operation, path):
    if "{" in operation.path:
        for value in [*IN_A_URL, "00000000-0000-4000-8000-000000000000"]:
            junk = re.sub(r"{\w+}", value, operation.path)
            yield Bad(404, junk, GOOD_BODIES.get(operation.id, {}))


def bad_headers(operation, path):
    for name in ["Authorization", "Host", *operation.parameters("header")]:
        status, values = BAD_HEADERS.get(name, (None, []))
        for value in values:
            yield Bad(status, path, GOOD_BODIES.get(operation.id, {}), {name: value})


def odd_methods(operation, path):
    for method in _some(["PUT", "TRACE", "PROPFIND", "DISPATCH"], operation):
        yield Bad(405, path, b"", {"Accept": "image/png;q=x"}, method)


def _some(junk, operation):
    """Of what meets code that all routes share, each gets a third, or with more effort all."""
    junk = list(junk)
    count = min(len(junk), EFFORT * -(-len(junk) // 3))
    return Random(f"{SEED} {operation.id}").sample(junk, count)


def _spoiled(described, good, pointer="#"):
    """Copies of a good object with one field bad, at any depth, each with that field's pointer."""
    for name, part in resolved(described).get("properties", {}).items():
        here = f"{pointer}/{name}"
        for value in [*(value for value in VALUES if faults(part, value)), *BAD_TEXTS]:
            # A tournament's table stands in place of the other fields.
            others = {} if name == "table" and "seats" in good else good
            yield {**others, name: value}, here
        if "$ref" in part.get("items", {}) and name in good:
            for first, deeper in _spoiled(part["items"], {}, f"{here}/0"):
                yield {**good, name: [first, *good[name][1:]]}, deeper
        elif name == "rules":
            for game, options in zip(("threes", "three_man"), part["anyOf"], strict=True):
                chosen = {"game": game} if "game" in good else {"variant": game.replace("_", "-")}
                for rules, deeper in _spoiled(options, {}, here):
                    yield {**good, **chosen, name: rules}, deeper
