"""The example, as a process of its own. The test is its chat, and its job process."""

import os
import socket
import subprocess
import sys
import threading

from games.leagues.access import OPERATOR
from games.leagues.members.managers import create_league_token
from games.models import Match, Variant
from games.rules.three_man.table import DEFAULT_TABLE
from games.webhooks.endpoints import create_webhook
from tests.games.leagues.club import Club
from tests.games.webhooks.receiver import send_what_is_due
from tests.support.api import Client, ok
from tests.support.server import ROOT, wait_until

ESCAPED = "@\u200ball \\*Ada\\*"


def escaped(text):
    return text.replace("@all *Ada*", ESCAPED).replace("://", ":/\u200b/")


def test_the_example_plays_both_games_in_a_ranked_league(start_server, orm_database_url):
    server, club = start_server(DATABASE_URL=orm_database_url), Club()
    program, token = create_league_token(club.league, "Bot", OPERATOR)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    secret = create_webhook(program.player_id, f"http://127.0.0.1:{port}/").secret
    given = {"LEAGUE": club.slug, "LEAGUE_TOKEN": token, "WEBHOOK_SECRET": secret}
    environment = os.environ | given | {"TREY_URL": server.url, "BOT_PORT": str(port)}
    command = [sys.executable, ROOT / "docs/examples/chat_bot.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    bot, said = subprocess.Popen(command, env=environment, **pipes), []
    threading.Thread(target=lambda: [said.append(line) for line in bot.stdout]).start()

    def hears(text):
        return wait_until(lambda: any(text in line for line in said))

    def start(channel, variant, users):
        """The match, and its users in the order that their seats were drawn."""
        bot.stdin.write(f"{channel} u1 play {variant} {users}\n")
        row = wait_until(Match.objects.filter(reference=channel).first)
        return row, [seat.membership.reference for seat in row.seats.order_by("number")]

    def play(channel, variant, most):
        row, users = start(channel, variant, "u1 u2")
        for _ in range(most):
            match = ok(Client(token).get(f"/matches/{row.id}"))
            if not match["awaiting"]:
                break
            awaited = match["awaiting"][0]
            targets = [users[seat] for seat in awaited.get("targets", [])]
            words = match["state"]["rolled"] if "keep" in awaited["actions"] else targets[:1]
            move = [channel, users[awaited["seat"]], awaited["actions"][0], *map(str, words)]
            bot.stdin.write(" ".join(move) + "\n")
            wait_until(Match.objects.filter(id=row.id, version__gt=match["version"]).exists)
        send_what_is_due()
        return ok(Client(token).get(f"/matches/{row.id}?narrate=true"))

    try:
        bot.stdin.write("pub u1 join Ada\npub u1 join @all *Ada*\npub u2 join http://bo.test\n")
        threes = play("pub", "threes", most=200)
        assert (threes["status"], threes["ranked"]) == ("finished", True)
        hears(" wins the match.")
        three_man = play("snug", "three-man-dry", most=8)
        hears(f"snug: {escaped(three_man['prompt'])}")
        bot.stdin.write("snug onlooker leave\nsnug onlooker roll\nsnug u2 keep 3\n")
        bot.stdin.write("bar u2 standings\n")
        hears(f"bar: {ESCAPED} ")
        assert "Three Man" in [line for line in said if line.startswith("snug")][-1]
        assert Match.objects.get(reference="snug").version == three_man["version"]

        table = {roll: ["take_hat", "hand_out", "hand_out", "pass"] for roll in DEFAULT_TABLE}
        rules = {"opening": "none", "fouls": "hat", "shed_on": [], "table": table}
        Variant.objects.create(slug="kind", name="Kind", game="three_man", rules=rules)
        yard, (first, second, third) = start("yard", "kind", "u1 u2 u3")
        moves = [f"{first} foul dice", f"{third} foul", f"{first} roll"]
        moves += [f"{first} hand_out {second}", f"{first} hand_out {second} {third}"]
        bot.stdin.writelines(f"yard {line}\n" for line in [*moves, "u1 standings"])
        hears(f"yard: {ESCAPED} ")
        hears("yard: Hand out exactly 2")
        state = ok(Client(token).get(f"/matches/{yard.id}"))["state"]
        assert (state["drinks"], state["three_man"], state["roller"]) == ([1, 1, 2], 0, 1)
        assert not any(raw in line for raw in ("@all", " *Ada", "://") for line in said)
    finally:
        bot.kill()
        bot.wait()
