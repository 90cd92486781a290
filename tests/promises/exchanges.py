"""The status, error code and headers with which a real server answers one request of each kind."""

import re

from tests.support.api import Client, sign_up

#: A server needs these, so that a few requests reach its limits.
TIGHT_LIMITS = {"TREY_RATE_LIMITS": "on", "TREY_RATE_WRONG_CODES": "1/hour", "TREY_MAX_GUESTS": 9}
ORIGIN = {"Origin": "https://front-end.example"}
#: A compressed answer has a weak ETag, as it would from any proxy that compressed it.
PLAIN = {"X-Request-Id": "mine", "Accept-Encoding": "identity"}
#: These belong to the connection, and any proxy changes them.
UNPROMISED = {"connection", "content-length", "date", "server", "transfer-encoding"}
ID = r"[0-9a-f]{8}-[0-9a-f-]{27}"


def exchanges(server, league):
    """`league` is the slug of a public one."""
    return {name: described(server, answer) for name, answer in _answers(server, league)}


def described(server, answer):
    headers = {
        name.lower(): _form_of(name.lower(), value.replace(server.url, ""))
        for name, value in answer.headers.items()
        if name.lower() not in UNPROMISED
    }
    if answer.status_code == 204 or answer.request.method == "OPTIONS":
        headers.pop("content-type", None)
    refused = answer.headers.get("Content-Type") == "application/problem+json"
    code = answer.json()["code"] if refused else None
    answer.close()
    return {"status": answer.status_code, "code": code, "headers": headers}


def _form_of(name, value):
    if name == "etag":
        return [re.sub(r'"[^"]+"', '"<tag>"', value)]
    if name == "retry-after":
        return [re.sub(r"\d+", "<seconds>", value)]
    return sorted(each.strip() for each in re.sub(ID, "<id>", value).split(","))


def _answers(server, league):
    ida, jo, anyone = sign_up("Ida", server), sign_up("Jo", server), Client(server=server)

    def ask(client, method, path, body=None, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return client.request(method, path, body, ORIGIN | PLAIN | named)

    new = {"variant": "threes", "seats": [ida.seat, {"guest": "Bo"}], "real_dice": True}
    yield "sign up", ask(anyone, "POST", "/players", {"name": "Kit"})
    yield "create", (created := ask(ida, "POST", "/matches", new, Idempotency_Key="a"))
    yield "create again", ask(ida, "POST", "/matches", new, Idempotency_Key="a")
    match, throw = f"/matches/{created.json()['id']}", {"faces": [1, 2, 3, 4, 5]}
    yield "read", (read := ask(ida, "GET", match))
    yield "read unchanged", ask(ida, "GET", match, If_None_Match=read.headers["ETag"])
    yield "list", ask(ida, "GET", "/matches")
    yield "export", ask(ida, "GET", f"{match}/export")
    yield "ticket", ask(ida, "POST", f"{match}/ticket")
    yield "own data", ask(ida, "GET", "/players/me/export")
    for part in ("standings", "standings.csv", "results.csv", "export"):
        yield f"league {part}", ask(anyone, "GET", f"/leagues/{league}/{part}")
    wanted = {"Access_Control_Request_Method": "POST"}
    yield "preflight", ask(anyone, "OPTIONS", f"{match}/roll", **wanted)
    watching = ORIGIN | {"X-Request-Id": "mine"}
    yield "stream", server.get(f"/api/v1{match}/stream", headers=watching, stream=True)

    yield "no token", ask(anyone, "POST", f"{match}/roll", throw)
    yield "bad token", ask(Client("trey_wrong", server=server), "POST", f"{match}/roll", throw)
    yield "not one's match", ask(jo, "POST", f"{match}/roll", throw)
    yield "with the wrong seat", ask(ida, "POST", f"{match}/roll", {"seat": 1, **throw})
    yield "wrong move", ask(ida, "POST", f"{match}/keep", throw)
    yield "stale", ask(ida, "POST", f"{match}/roll", throw, If_Match='"1"')
    yield "key reused", ask(ida, "POST", f"{match}/roll", throw, Idempotency_Key="a")
    yield "move", ask(ida, "POST", f"{match}/roll", throw, Idempotency_Key="b")
    yield "move again", ask(ida, "POST", f"{match}/roll", throw, Idempotency_Key="b")
    yield "illegal move", ask(ida, "POST", f"{match}/keep", {"faces": [6]})
    yield "not JSON", ask(ida, "POST", f"{match}/keep", b"{")
    yield "not sent as JSON", ask(ida, "POST", f"{match}/keep", b"a", Content_Type="text/plain")
    yield "unknown field", ask(ida, "POST", f"{match}/keep", {"colour": "red"})
    yield "too large", ask(ida, "POST", f"{match}/keep", b" " * 2**21)
    yield "wrong method", ask(ida, "GET", f"{match}/keep")
    yield "no route", ask(ida, "GET", "/nothing")
    yield "no match", ask(ida, "GET", "/matches/00000000-0000-4000-8000-000000000000")
    yield "started already", ask(ida, "POST", f"{match}/start")
    yield "not over", ask(ida, "POST", f"{match}/rematch")
    yield "finish", ask(ida, "POST", f"{match}/finish")
    yield "over", ask(ida, "POST", f"{match}/roll", throw)
    crowd = {"variant": "three-man", "seats": [{"guest": f"Guest {n}"} for n in range(10)]}
    yield "too many guests", ask(jo, "POST", "/matches", crowd)
    yield "wrong code", ask(jo, "POST", f"/leagues/{league}/join", {"code": "wrong"})
    yield "too many codes", ask(jo, "POST", f"/leagues/{league}/join", {"code": "wrong"})
    yield "erase", ask(jo, "DELETE", "/players/me")
