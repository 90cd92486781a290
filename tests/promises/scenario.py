"""Some of everything that Trey stores."""

from datetime import UTC, date, datetime, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from games.leagues.access import OPERATOR, Actor
from games.leagues.corrections import restore, void
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import add_member, suspend
from games.leagues.members.merges import merge
from games.leagues.results import NewResult, record
from games.matches.clocks import end_idle_waits, run_clocks
from games.matches.paper_results import SeatResult
from games.models import League, Match, Variant
from tests.support.api import ok, sign_up
from tests.support.server import wait_until

THREE = [{"guest": name} for name in ("Bo", "Eve", "Flo")]
PUBLIC_LEAGUE = "crown"
BY = Actor.operator("an organiser")


def play_some_of_everything(server=None):
    """The paths whose answers must not change, and what a client of this database would hold."""
    ada, cy = sign_up("Ada", server), sign_up("Cy", server)
    spare, lost = (ok(ada.post("/players/me/tokens", {"label": n}), 201) for n in ("new", "lost"))
    assert ada.request("DELETE", f"/players/me/tokens/{lost['id']}").status_code == 204
    play_each_game(ada)
    held = {
        "tokens": {ada.token: ada.id, spare["token"]: ada.id, cy.token: cy.id},
        "revoked_token": lost["token"],
        **leave_a_lobby(ada, cy),
        **let_time_run_out(ada),
        **send_with_keys(ada),
        **run_a_league(ada, cy),
    }
    league = f"/leagues/{PUBLIC_LEAGUE}"
    matches = {
        match["id"]: match for match in (*ada.all("/matches"), *ada.all(f"{league}/matches"))
    }
    reviewed = [
        id
        for id, match in matches.items()
        if (match["game"], match["status"]) == ("threes", "finished") and match["state"]
    ]
    return held, [
        *(f"/matches/{id}/export" for id in matches),
        *(f"/matches/{id}/review" for id in reviewed),
        *(f"{league}/{part}" for part in ("members", "standings", "standings?season=first")),
        *(f"/players/{part}" for part in ("me", "me/tokens", "me/guests", f"{ada.id}/stats")),
        *("/leagues/back-room/members", "/variants/crown-rules", "/variants/threes"),
    ]


def play_each_game(ada):
    for variant in ("threes", "threes-lives", "three-man-dry"):
        ada.create(variant, [ada.seat, *THREE], seed=variant).play_out(calls=0.05, leaves=0.005)
        salted = ada.create(variant, [ada.seat, *THREE])
        salted.move("roll", salt="a-pinch")
        salted.play_out(most=12)
        ada.create(variant, THREE, real_dice=True).play_out(most=9).move("undo")
    against_a_bot = ada.create(seats=[ada.seat, {"bot": "perfect"}], rules={"target": 1})
    against_a_bot.move("roll", salt="a-grain")
    against_a_bot.play_out()
    ada.create().move("finish")
    for phase in ("react", "give", "crown"):
        table = ada.create("three-man", THREE, seed=phase)
        while table.match["state"]["phase"] != phase:
            table.play_out(most=1)
    turning = ada.create("three-man", THREE, real_dice=True, rules={"table": {"5:6": ["reverse"]}})
    for faces in ([3], [5, 6], [2, 4]):
        turning.move("roll", faces=faces)


def leave_a_lobby(ada, cy):
    lobby = ada.create(seats=[ada.seat, cy.seat, {"open": True}])
    lobby.join(cy)
    lobby.move("free", ada, seat=1)
    return {"lobby": {"id": lobby.id, "code": lobby.join_code}}


def let_time_run_out(ada):
    timed, idle = ada.create(rules={"move_seconds": 3600}), ada.create()

    def swept(table, sweep, event, **long_ago):
        def happened():
            sweep()
            return event in [each["type"] for each in table.events()]

        # The first sweep would take the time since the last one for an outage.
        happened()
        Match.objects.filter(id=table.id).update(**long_ago)
        wait_until(happened)

    swept(timed, run_clocks, "timed_out", deadline=timezone.now())
    swept(idle, end_idle_waits, "idled", moved_at=timezone.now() - timedelta(days=8))
    return {"timed_match": timed.id}


def send_with_keys(ada):
    def sent(key, path, body):
        answer = ada.post(path, body, {"Idempotency-Key": key})
        first = {"status": answer.status_code, "answer": answer.json()}
        return {"token": ada.token, "key": key, "path": path, "body": body, **first}

    created = sent("one", "/matches", {"variant": "threes", "seats": THREE})
    rolled = sent("two", f"/matches/{created['answer']['id']}/roll", {"seat": 0, "salt": "x"})
    return {"keys": [created, rolled]}


def run_a_league(ada, cy):
    league = League.objects.create(slug=PUBLIC_LEAGUE, name="The Crown", public=True)
    league.organisers.add(User.objects.create_user("organiser"))
    year = {"starts_on": date(2020, 1, 1), "ends_on": date(2020, 12, 31)}
    league.seasons.create(slug="first", name="First", points=[5, 2], **year)
    house = {"slug": "crown-rules", "name": "Crown rules", "game": "threes", "rules": {"target": 1}}
    variant = Variant.objects.create(league=league, **house)
    private = League.objects.create(slug="back-room", name="The Back Room", public=False)
    for client, joined in ((ada, league), (cy, league), (ada, private)):
        ok(client.post(f"/leagues/{joined.slug}/join", {"code": joined.join_code}))
    ranked = ada.create(variant.slug, [ada.seat, cy.seat], league=league.slug)
    ranked.join(cy)
    ranked.play_out()

    gil, twin, hal, ivy = (
        add_member(league, name, reference=f"card {number}", by=OPERATOR)
        for number, name in enumerate(("Gil", "Gill", "Hal", "Ivy"))
    )

    def report(day, *members):
        lines = [SeatResult(m, n, 4 * n) for n, m in enumerate(members, 1)]
        played_at = datetime(2020, 3, day, 20, tzinfo=UTC)
        return record(league, [NewResult(variant, lines, played_at)], OPERATOR)[0].match

    report(1, gil, hal, ivy)
    report(2, hal, twin)
    voided, restored = report(3, ivy, gil), report(4, ivy, hal)
    for match in (voided, restored):
        void(match, reason="Entered twice.", by=BY)
    restore(restored, reason="It was another night.", by=BY)
    merge(twin, gil, by=BY, reason="One person.")
    suspend(ivy, by=OPERATOR)
    code = issue_claim_code(hal, by=BY)
    return {
        "claim": {"code": code, "name": "Hal", "matches": 3},
        "private_league": {"slug": private.slug, "code": private.join_code},
    }
