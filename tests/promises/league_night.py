"""Some of what release 1.1 added to the database, made through the API and the commands."""

from games.leagues.sharing_keys import sharing_key
from games.models import League
from tests.promises.releases import SETTINGS
from tests.promises.scenario import BY, THREE
from tests.support.api import Client, ok

LEAGUE = "/leagues/lantern"
LAST_YEAR = (
    "date,first,second,third\n2020-03-14,Gil,Hal,Ivy\n2020-03-21,Ivy,Jo,Kit\n2020-03-28,Kit,Gil,Lu"
)


def run_a_night(server, ada):
    """As `play_some_of_everything` answers."""
    for arguments in (("add_league", "lantern"), ("results", "lantern", _sheet(server))):
        assert server.trey(*arguments).returncode == 0
    token = server.trey("league_token", "lantern", "Bot").stdout.splitlines()[-1]
    bot = Client(token, server=server)
    ok(ada.post(f"{LEAGUE}/join", ok(bot.get(f"{LEAGUE}/code"))))
    people = [each["player"]["id"] for each in bot.all(f"{LEAGUE}/members")]
    penalty = {"player": people[0], "points": -1.5, "on": "2020-04-01", "reason": "Late."}
    ok(bot.post(f"{LEAGUE}/adjustments", penalty), 201)
    cup, night = _a_finished_cup(bot, people), _half_a_night(bot, people)
    party = _a_party(ada)
    league = League.objects.get(slug="lantern")
    held = {
        "settings": SETTINGS,
        "league_token": token,
        "night": night,
        "recovery_code": ok(ada.post("/players/me/recovery-code"), 201)["code"],
        "screen_key": sharing_key(league, "screen", BY),
        "sheet": LAST_YEAR,
        # Last, so that it has nothing to send.
        "webhook": ok(bot.post("/players/me/webhooks", {"url": server.url}), 201)["id"],
    }
    return held, [
        *(f"{LEAGUE}/{part}" for part in ("standings", "stats", "adjustments", "changes")),
        *(f"{each}{part}" for each in (cup, night) for part in ("", "/rounds", "/standings")),
        *(f"/matches/{each['id']}/export" for each in (party, *ada.all(f"{LEAGUE}/matches"))),
    ]


def finish_round(manager, tournament):
    """Paper results, in seat order, for the tables of the latest round that have none."""
    tables = manager.all(f"{tournament}/rounds")[-1]["tables"]
    return [_report(manager, table) for table in tables if not table["match"]]


def start_round(manager, tournament):
    number = ok(manager.post(f"{tournament}/rounds"), 201)["number"]
    return ok(manager.post(f"{tournament}/rounds/{number}/start"))


def _sheet(server):
    (server.folder / "results.csv").write_text(LAST_YEAR)
    return server.folder / "results.csv"


def _tournament(bot, people, **shape):
    made = ok(bot.post(f"{LEAGUE}/tournaments", {"variant": "threes", **shape}), 201)
    path = f"/tournaments/{made['id']}"
    ok(bot.post(f"{path}/entrants", {"players": people}))
    return path


def _places(players):
    return [{"player": id, "place": n, "total": 3 * n} for n, id in enumerate(players, 1)]


def _report(manager, table):
    result = {"variant": "threes", "table": table["id"], "results": _places(table["players"])}
    return ok(manager.post(f"{LEAGUE}/results", result), 201)


def _a_finished_cup(bot, people):
    cup = _tournament(bot, people, name="The cup", format="knockout", table_size=4)
    while ok(bot.get(cup))["status"] != "finished":
        last = start_round(bot, cup)["tables"][-1]
        match = finish_round(bot, cup)[-1]
    amended = {"reason": "Read upside down.", "results": _places(last["players"][::-1])}
    ok(bot.post(f"/matches/{match['id']}/amend", amended), 201)
    return cup


def _half_a_night(bot, people):
    night = _tournament(bot, people, name="Tuesday", format="mixer", table_size=3, rounds=2)
    _report(bot, start_round(bot, night)["tables"][0])
    return night


def _a_party(ada):
    party = ada.create("three-man", [ada.seat, *THREE], late_arrivals=True, reference="channel 7")
    party.play_out(most=6).move("join", ada, guest="Max")
    return party.play_out(most=6).move("remove", ada, seat=1)
