"""Some of what release 1.2 added to the database: house rules, an app, reports and fixtures."""

from games.models import League, Variant
from tests.promises.scenario import THREE
from tests.support.api import Client, ok, sign_up

LEAGUE = "/leagues/ferry"
HOUSE_RULES = {
    "opening": "none",
    "after_shed": "table",
    "shed_on": ["1:2"],
    "give_in": "drinks",
    "backfire": "throw_doubled",
    "fouls": "hat",
    "newcomer_hat": True,
    "table": {"4:5": ["take_hat", "across", "others"], "6:6": ["hand_out", "hand_out"]},
    "notes": {"6:6": "Make up a rule"},
}
#: A report must be of the last two weeks, so the tests send theirs on the day that they run.
LONG_PAST, FAR_AHEAD = "2020-03-01", "2200-03-01"


def play_a_season(server, ada):
    """As `play_some_of_everything` answers."""
    assert server.trey("add_league", "ferry").returncode == 0
    bot = Client(server.trey("league_token", "ferry", "Bot").stdout.splitlines()[-1], server=server)
    ok(bot.request("PATCH", LEAGUE, {"member_reports": True}))
    always = {"name": "Always", "starts_on": "2020-01-01", "ends_on": "2200-12-31"}
    ok(bot.post(f"{LEAGUE}/seasons", {**always, "slug": "always", "best_matches": 2}), 201)
    members = {each.id: each for each in (ada, *(sign_up(n, server) for n in ("Di", "Ed", "Jo")))}
    for member in members.values():
        ok(member.post(f"{LEAGUE}/join", ok(bot.get(f"{LEAGUE}/code"))))
    fixtures, party = _fixtures(bot, ada, members), _a_party_by_house_rules(ada)
    held = {
        "app_token": ada.limited("play").token,
        "fixtures": fixtures,
        "house_match": party.id,
        "member_tokens": {id: each.token for id, each in members.items()},
    }
    return held, [
        *(f"{LEAGUE}/{part}" for part in ("reports", "standings?season=always", "seasons")),
        *(f"{fixtures}{part}" for part in ("", "/rounds", "/standings")),
        *(f"/matches/{each['id']}/export" for each in ada.all(f"{LEAGUE}/matches")),
        "/variants/ferry-rules",
    ]


def tables_of(player, fixtures):
    """For each round, this player's table and the other."""
    rounds = player.all(f"{fixtures}/rounds")
    return [sorted(each["tables"], key=lambda t: player.id not in t["players"]) for each in rounds]


def report_a_win(winner, table):
    places = [{"player": id, "place": 1 if id == winner.id else 2} for id in table["players"]]
    return winner.post(f"{LEAGUE}/reports", {"table": table["id"], "results": places})


def _fixtures(bot, ada, members):
    """Ada's first table is confirmed, her second reported and her third open. Of the others'
    tables, the first is overdue and the second a walkover.
    """
    shape = {"name": "Spring", "variant": "threes", "format": "mixer", "table_size": 2, "rounds": 3}
    made = ok(bot.post(f"{LEAGUE}/tournaments", {**shape, "walkovers_count": True}), 201)
    path = f"/tournaments/{made['id']}"
    ok(bot.post(f"{path}/entrants", {"players": list(members)}))
    ok(bot.post(f"{path}/schedule", {"first_closes_at": FAR_AHEAD, "every_days": 7}))
    (first, _), (second, stood_up), _ = tables_of(ada, path)
    report = ok(report_a_win(ada, first), 201)
    ok(members[report["confirmers"][0]].post(f"/reports/{report['id']}/confirm"))
    ok(report_a_win(ada, second), 201)
    ok(bot.post(f"{path}/rounds/2/absent", {"players": stood_up["players"][:1]}))
    ok(bot.request("PATCH", f"{path}/rounds/1", {"closes_at": LONG_PAST}))
    return path


def _a_party_by_house_rules(ada):
    """It stops with drinks to hand out."""
    house = {"slug": "ferry-rules", "name": "Ferry rules", "game": "three_man"}
    Variant.objects.create(league=League.objects.get(slug="ferry"), rules=HOUSE_RULES, **house)
    party = ada.create("ferry-rules", [ada.seat, *THREE], league="ferry", real_dice=True)
    party.move("roll", faces=[4, 5])
    party.move("foul", seat=2, cause="rule")
    party.move("roll", faces=[6, 6])
    party.move("hand_out", to=[1, 2])
    party.move("roll", faces=[6, 6])
    return party
