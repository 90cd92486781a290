"""Each release's database, restored and served by this code."""

import json
import re
from datetime import datetime

import psycopg
import pytest
from django.utils import timezone

from games.rules.verify import verify
from tests.promises.between_nights import report_a_win, tables_of
from tests.promises.exchanges import TIGHT_LIMITS, exchanges
from tests.promises.league_night import finish_round, start_round
from tests.promises.releases import RELEASES
from tests.promises.scenario import PUBLIC_LEAGUE
from tests.promises.surface import losses
from tests.promises.test_surface import frozen
from tests.promises.test_surface import releases as frozen_releases
from tests.support.api import Client, Table, ok, refusal, sign_up
from tests.support.server import Server, wait_until

STORED = sorted(folder.parent for folder in RELEASES.glob("*/trey.backup"))
WITH_CREDENTIALS = [each for each in STORED if (each / "credentials.json").exists()]
WITH_A_NIGHT = [e for e in WITH_CREDENTIALS if '"night"' in (e / "credentials.json").read_text()]
WITH_FIXTURES = [e for e in WITH_A_NIGHT if '"fixtures"' in (e / "credentials.json").read_text()]
releases = pytest.mark.parametrize("release", STORED, ids=lambda r: r.name)
full_releases = pytest.mark.parametrize("release", WITH_CREDENTIALS, ids=lambda r: r.name)
night_releases = pytest.mark.parametrize("release", WITH_A_NIGHT, ids=lambda r: r.name)
season_releases = pytest.mark.parametrize("release", WITH_FIXTURES, ids=lambda r: r.name)
A_TOKEN_FOR_ADA = """
from players.tokens import issue_token
print(issue_token(Player.objects.get(name="Ada").id)[1])
"""


def answers_of(release):
    return json.loads((release / "answers.json").read_text())


def credentials_of(release):
    return json.loads((release / "credentials.json").read_text())


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old.keys() & new.keys()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def drop_mean_totals(statistics):
    """Since 1.2 they count totals from paper, as the standings always did."""
    if isinstance(statistics, dict):
        statistics.pop("mean_total", None)
        statistics = list(statistics.values())
    for each in statistics if isinstance(statistics, list) else ():
        drop_mean_totals(each)


@pytest.fixture(scope="module")
def serve(tmp_path_factory, postgres):
    """One server for each database, with its answers read before any test moves in it."""
    servers = {}

    def served(release):
        if release not in servers:
            empty, folder = postgres.new_database("template0"), tmp_path_factory.mktemp("release")
            own = credentials_of(release)["settings"] if release in WITH_A_NIGHT else {}
            servers[release] = server = Server(folder, DATABASE_URL=empty, **TIGHT_LIMITS, **own)
            restored = server.trey("restore", release / "trey.backup")
            assert restored.returncode == 0, restored.stderr
            server.ada = Client(token_for_ada(release, server), server=server.start())
            server.answers = {path: server.ada.get(path) for path in answers_of(release)}
        return servers[release]

    yield served
    for server in servers.values():
        server.close()


def token_for_ada(release, server):
    if release in WITH_CREDENTIALS:
        return next(iter(credentials_of(release)["tokens"]))
    return re.search(r"trey_\S+", server.trey("shell", "-c", A_TOKEN_FOR_ADA).stdout)[0]


@releases
def test_a_releases_exports_still_verify(release):
    ended = [e for e in answers_of(release).values() if "events" in e and e["finished_at"]]
    assert {each["game"] for each in ended} == {"threes", "three_man"}
    assert all(verify(export).events == export["version"] for export in ended)


@full_releases
def test_a_releases_database_holds_the_rare_events(release):
    events = [event for each in answers_of(release).values() for event in each.get("events", [])]
    rare = {"timed_out", "freed", "idled", "reversed", "reported", "undone"}
    assert rare <= {event["type"] for event in events}
    assert any(event.get("salt") for event in events)
    assert any(each.get("voided") for each in answers_of(release).values())


@releases
def test_a_releases_database_migrates_and_answers_the_same(release, serve):
    for path, old in answers_of(release).items():
        new = ok(serve(release).answers[path])
        # A running clock starts afresh.
        if old.get("deadline"):
            old["deadline"] = new["deadline"]
        # Reading the answers is a use of a token.
        if path == "/players/me/tokens":
            for token in old["results"]:
                token.pop("last_used_on", None)
        if release.name < "1.2" and path.endswith("/stats"):
            drop_mean_totals(old)
        assert as_far_as(old, new) == old, path


def test_a_changed_or_missing_field_is_noticed_and_a_new_one_is_not():
    old = {"seats": [{"place": 1}]}
    assert as_far_as(old, {"seats": [{"place": 1, "name": "Ada"}], "more": 1}) == old
    for new in ({"seats": [{"place": 2}]}, {"seats": [{}]}, {"seats": []}, {}):
        assert as_far_as(old, new) != old


@full_releases
def test_the_time_since_its_server_stopped_costs_nobody_a_move_or_a_match(release, serve):
    ada, old = serve(release).ada, answers_of(release)
    timed = f"/matches/{credentials_of(release)['timed_match']}"
    wait_until(lambda: datetime.fromisoformat(ok(ada.get(timed))["deadline"]) > timezone.now())
    for match in (each for each in old.values() if each.get("status") in ("waiting", "playing")):
        assert ok(ada.get(f"/matches/{match['id']}"))["version"] == match["version"]


def signed_in(server, held):
    answers = {token: Client(token, server=server).get("/players/me") for token in held["tokens"]}
    return {token: answer.json().get("id") for token, answer in answers.items()}


def repeats(server, sent):
    headers = {"Idempotency-Key": sent["key"]}
    again = Client(sent["token"], server=server).post(sent["path"], sent["body"], headers)
    first = sent["status"], sent["answer"]
    return (again.status_code, as_far_as(sent["answer"], again.json())) == first


@full_releases
def test_its_tokens_still_sign_in_and_a_revoked_one_does_not(release, serve):
    server, held = serve(release), credentials_of(release)
    assert signed_in(server, held) == held["tokens"]
    revoked = Client(held["revoked_token"], server=server).get("/players/me")
    assert refusal(revoked) == (401, "unauthenticated")


@full_releases
def test_its_idempotency_keys_still_give_their_first_answers(release, serve):
    assert [repeats(serve(release), sent) for sent in credentials_of(release)["keys"]] == [True] * 2


@full_releases
def test_its_claim_code_and_join_codes_still_let_people_in(release, serve):
    held, newcomer = credentials_of(release), sign_up("Newcomer", serve(release))
    ok(newcomer.post(f"/leagues/{PUBLIC_LEAGUE}/join", {"code": held["claim"]["code"]}))
    assert len(newcomer.all("/matches")) == held["claim"]["matches"]
    private = f"/leagues/{held['private_league']['slug']}"
    assert refusal(newcomer.get(private)) == (404, "not_found")
    ok(newcomer.post(f"{private}/join", {"code": held["private_league"]["code"]}))
    ok(newcomer.get(private))
    ok(newcomer.post(f"/matches/{held['lobby']['id']}/join", {"code": held["lobby"]["code"]}))


@night_releases
def test_its_night_goes_on_to_the_end_on_its_league_token(release, serve):
    held = credentials_of(release)
    bot, night = Client(held["league_token"], server=serve(release)), held["night"]
    assert [each["id"] for each in bot.all("/players/me/webhooks")] == [held["webhook"]]
    finish_round(bot, night)
    start_round(bot, night)
    finish_round(bot, night)
    assert ok(bot.get(night))["status"] == "finished"


@night_releases
def test_its_recovery_code_and_screen_key_still_open(release, serve):
    server, held = serve(release), credentials_of(release)
    back = ok(Client(server=server).post("/players/recover", {"code": held["recovery_code"]}), 201)
    assert back["name"] == "Ada"
    screens = (f"/leagues/lantern/screen/?key={key}" for key in (held["screen_key"], "wrong"))
    assert [server.get(screen).status_code for screen in screens] == [200, 404]


@night_releases
def test_its_imported_sheet_is_known_again(release, serve, tmp_path):
    (tmp_path / "results.csv").write_text(credentials_of(release)["sheet"])
    server, matches = serve(release), "/leagues/lantern/matches"
    before = len(server.ada.all(matches))
    assert server.trey("results", "lantern", tmp_path / "results.csv").returncode == 0
    assert len(server.ada.all(matches)) == before


@season_releases
def test_it_holds_a_match_by_house_rules_to_play_on(release):
    match = answers_of(release)[f"/matches/{credentials_of(release)['house_match']}/export"]
    assert {"handed_out", "fouled", "noted"} <= {event["type"] for event in match["events"]}
    assert [each["actions"] for each in match["awaiting"]] == [["hand_out"]]


@season_releases
def test_its_apps_token_is_still_limited(release, serve):
    app = Client(credentials_of(release)["app_token"], server=serve(release))
    assert ok(app.get("/players/me"))["name"] == "Ada"
    assert refusal(app.post("/players/me/tokens")) == (403, "insufficient_scope")


@season_releases
def test_its_reports_and_fixtures_go_on_and_a_past_deadline_holds(release, serve):
    server, held = serve(release), credentials_of(release)
    members = {id: Client(token, id, server) for id, token in held["member_tokens"].items()}
    ada = next(iter(members.values()))
    app = Client(held["app_token"], ada.id, server)
    (_, overdue), _, (open_table, _) = tables_of(ada, held["fixtures"])
    late = report_a_win(members[overdue["players"][0]], overdue)
    assert refusal(late) == (409, "deadline_passed")
    [pending] = ada.all("/leagues/ferry/reports?status=pending")
    for report in pending, ok(report_a_win(app, open_table), 201):
        loser = members[report["confirmers"][0]]
        assert report["id"] in [each["report"] for each in loser.all("/players/me/inbox")]
        assert ok(loser.post(f"/reports/{report['id']}/confirm"))["match"]
    best = ada.all("/leagues/ferry/standings?season=always")[0]
    assert (best["name"], best["points"], best["dropped_points"]) == ("Ada", 6, 3)


@releases
def test_its_matches_play_on(release, serve):
    ada = serve(release).ada
    running = ada.all("/matches?status=playing")
    assert {match["game"] for match in running} == {"threes", "three_man"}
    for match in running:
        table = Table(ada, match).play_out(most=15)
        assert table.match["version"] > match["version"]
        if table.match["status"] == "playing":
            table.move("finish")
        verify(table.read("/export"))


@pytest.fixture(scope="module")
def answered(serve):
    return exchanges(serve(WITH_CREDENTIALS[-1]), PUBLIC_LEAGUE)


@frozen_releases
def test_each_kind_of_request_gets_the_same_status_code_and_headers(release, answered):
    assert list(losses(frozen("exchanges", release), answered)) == []


def test_a_lost_header_and_a_changed_one_are_noticed(answered):
    headers = {**answered["create"]["headers"], "cache-control": ["public"]}
    del headers["location"]
    assert set(losses(frozen("exchanges")["create"]["headers"], headers)) == {
        "location is gone",
        "cache-control has lost private",
        "cache-control has lost no-cache",
    }


def test_tokens_or_keys_hashed_in_another_way_would_be_noticed(serve):
    release = WITH_CREDENTIALS[0]
    server, held = serve(release), credentials_of(release)
    grown = "UPDATE players_{0} SET {1} = {1} || 'x'::bytea"
    shrunk = "UPDATE players_{0} SET {1} = substr({1}, 1, length({1}) - 1)"
    with psycopg.connect(server.database_url, autocommit=True) as database:
        for hashed, works in (
            (("token", "digest"), lambda: any(signed_in(server, held).values())),
            (
                ("storedanswer", "fingerprint"),
                lambda: any(repeats(server, k) for k in held["keys"]),
            ),
        ):
            database.execute(grown.format(*hashed))
            worked = works()
            database.execute(shrunk.format(*hashed))
            assert (worked, works()) == (False, True)


def test_a_league_of_the_first_release_shows_outsiders_no_more_names_than_it_did(serve):
    outsider, league = Client(server=serve(RELEASES / "1.0.0-full")), f"/leagues/{PUBLIC_LEAGUE}"
    assert ok(outsider.get(league))["shows_roster_names"] is False
    members = outsider.all(f"{league}/members")
    assert [each["name"] for each in members] == [each["player"]["name"] for each in members] != []
