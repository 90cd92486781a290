"""A chat bot for a league. Its chat is the terminal, where a line is `CHANNEL USER COMMAND`."""

import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from os import environ
from threading import Thread

import requests
from standardwebhooks import Webhook

API, LEAGUE = environ.get("TREY_URL", "http://127.0.0.1:8000") + "/api/v1", environ["LEAGUE"]
HEADERS = {"Authorization": f"Bearer {environ['LEAGUE_TOKEN']}"}
MEMBERS = f"/leagues/{LEAGUE}/members"


def say(channel, text):
    """Players choose their names, and a name may be `@everyone` or `[a link](...)`."""
    escaped = re.sub(r"[\\*_~`|<>#\[\]]", r"\\\g<0>", re.sub("@|:/", "\\g<0>\u200b", text))
    print(f"{channel}: {escaped}\n", end="", flush=True)


def api(method, path, body=None, **query):
    query["narrate"] = "true"
    answer = requests.request(method, API + path, params=query, json=body, headers=HEADERS)
    answer.raise_for_status()
    return answer.json()


def player(user):
    """The member whose reference is this chat id, who is added if there is none."""
    return api("POST", MEMBERS, {"name": user, "reference": user})["player"]["id"]


def hear(channel, user, command, *words):
    if command == "join":
        api("PATCH", f"{MEMBERS}/{player(user)}", {"name": " ".join(words) or user})
    elif command == "play" and words:
        match = {"variant": words[0], "league": LEAGUE, "reference": channel}
        api("POST", "/matches", match | {"seats": [{"player": player(u)} for u in words[1:]]})
    elif command == "standings":
        for row in api("GET", f"/leagues/{LEAGUE}/standings")["results"]:
            say(channel, f"{row['label']} {row['points']:g}")
    elif command in ("roll", "keep", "give", "crown", "hand_out", "react", "call", "foul", "leave"):
        for match in api("GET", "/matches", reference=channel, status="playing")["results"][:1]:
            seats = {each["player"]["id"]: each["seat"] for each in match["seats"]}
            move = {"seat": seats.get(player(user))}
            if command == "keep":
                move["faces"] = [int(face) for face in re.findall("[1-6]", "".join(words))]
            elif command == "foul":
                move["cause"] = words[0] if words else "rule"
            elif command in ("give", "crown", "hand_out") and words:
                to = [seats.get(player(each)) for each in words]
                move["to"] = to[0] if command == "crown" else to
            api("POST", f"/matches/{match['id']}/{command}", move)


class Deliveries(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        delivery = Webhook(environ["WEBHOOK_SECRET"]).verify(body, dict(self.headers))
        if delivery["type"] == "match.moved":
            match, events = delivery["data"]["match"], delivery["data"]["events"]
            is_latest = events[-1]["number"] == match["version"]
            prompt = match["prompt"] if is_latest and match["awaiting"] else None
            for text in filter(None, [*(event["text"] for event in events), prompt]):
                say(match["reference"], text)
        self.send_response(204)
        self.end_headers()


server = HTTPServer(("127.0.0.1", int(environ.get("BOT_PORT", 9000))), Deliveries)
Thread(target=server.serve_forever, daemon=True).start()
for words in filter(lambda words: len(words) > 2, map(str.split, sys.stdin)):
    try:
        hear(*words)
    except requests.HTTPError as refusal:
        say(words[0], refusal.response.json()["detail"])
