"""Play a match of either game to its end: python play.py [variant or preset]. No library needed."""

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

API = os.environ.get("TREY_URL", "http://127.0.0.1:8000") + "/api/v1"


def post(path: str, body: dict[str, Any], token: str = "") -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with urlopen(Request(API + path, json.dumps(body).encode(), headers)) as response:
        return json.load(response)


def choose(match: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A legal move, from `awaiting` alone. A real front end asks the player here."""
    awaited = match["awaiting"][0]
    action, body = awaited["actions"][0], {"seat": awaited["seat"]}
    if action == "keep":
        body["positions"] = awaited["must_keep"] or [0]
    elif action == "give":
        body["to"] = awaited["targets"][:1]
    elif action == "crown":
        body["to"] = awaited["targets"][0]
    elif action == "hand_out":
        body["to"] = awaited["targets"][:1] * awaited["count"]
    return action, body


def terms_of(slug: str) -> dict[str, Any]:
    """A preset is played by sending its rules with a variant of its game."""
    with urlopen(f"{API}/presets?game=three_man") as response:
        presets = {each["slug"]: each["rules"] for each in json.load(response)["results"]}
    return (
        {"variant": "three-man", "rules": presets[slug]} if slug in presets else {"variant": slug}
    )


me = post("/players", {"name": "Ada"})
terms = terms_of(sys.argv[1] if len(sys.argv) > 1 else "threes")
seats = [{"player": me["id"]}, {"guest": "Bo"}]
match = post("/matches", {**terms, "seats": seats}, me["token"])
while match["status"] == "playing":
    action, body = choose(match)
    match = post(f"/matches/{match['id']}/{action}", body, me["token"])
    for event in match["events"]:
        if event["type"] == "rolled":
            print(match["seats"][event["seat"]]["player"]["name"], "throws", *event["dice"])
print("The match is", match["status"])
