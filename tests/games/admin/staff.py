"""Signed-in admin clients, and reading the pages that they get."""

import html
import json
import re
from itertools import count

from django.contrib.auth.models import User
from django.test import Client

from games.rules.registry import GAMES
from games.rules.three_man.table import DEFAULT_SHED_ON
from tests.support.factories import member_of

VARIANTS, MATCHES = "/admin/games/variant/", "/admin/games/match/"
PLAYERS, ACCOUNTS = "/admin/players/player/", "/admin/auth/user/"
_numbers = count()


def organiser_of(*leagues, **fields):
    client = Client()
    client.user = User.objects.create(username=f"staff-{next(_numbers)}", is_staff=True, **fields)
    client.user.leagues.set(leagues)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client


def superuser():
    return organiser_of(is_superuser=True)


def words(response):
    """What a reader of the page sees, with each die as [face] or [face, kept]."""
    assert response.status_code == 200, response
    drawn = re.sub(r'<svg class="die[^>]*aria-label="([^"]*)"[^>]*>', r"[\1]", response.text)
    inline = re.sub(r"</?(bdi|svg|rect|path)\b[^>]*>", "", drawn)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def link(response, text):
    """Where the first link with this text leads."""
    addresses = re.findall(
        rf'<a [^>]*?href="([^"]*)"[^>]*>(?:<bdi>)?{re.escape(text)}<', response.text
    )
    assert addresses, f"No link says {text}"
    return html.unescape(addresses[0])


def listed(client, path):
    return list(client.get(path).context["cl"].result_list)


def act(client, path, action, *ids, **fields):
    return client.post(path, {"action": action, "index": 0, "_selected_action": ids, **fields})


def downloaded(response):
    return json.loads(b"".join(response.streaming_content))


def match_page(client, table, query=""):
    return client.get(f"{MATCHES}{table.id}/change/{query}")


def variant_form(game="threes", **changes):
    """What the browser sends for the usual rules, with these changes."""
    usual = GAMES[game].rules_type().spelled_out()
    ticks = {f"shed_on_{roll.replace(':', '_')}": True for roll in DEFAULT_SHED_ON}
    fields = {
        "name": "House",
        "slug": "house",
        **usual,
        "table": None,
        "notes": None,
        **ticks,
        **changes,
    }
    return {
        name: value for name, value in fields.items() if value is not None and value is not False
    }


def league_match(league, *names, **fields):
    """A running match that a scorekeeper hosts."""
    seats = [member_of(league, name).seat for name in names or ("Ada", "Bo")]
    keeper = member_of(league, "Keeper", role="scorekeeper")
    return keeper.create(seats=seats, league=league.slug, **fields)
