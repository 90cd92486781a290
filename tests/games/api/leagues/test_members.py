from uuid import uuid4

from games.models import Membership
from players.models import StoredAnswer
from tests.support.api import Client, ok, pointers, refusal

KEY = {"Idempotency-Key": "once"}


def names(club, query=""):
    return [member["name"] for member in club.boss.all(f"{club.path}/members{query}")]


def test_a_new_member_comes_with_a_claim_code_and_keeps_the_leagues_name(club, di):
    made = club.send("POST", "/members", {"name": "Diana K", "role": "scorekeeper"})
    member = ok(made, 201)
    assert made["Cache-Control"] == "no-store"
    code = member.pop("claim_code")
    assert member == ok(club.boss.get(made["Location"]))
    ok(club.send("POST", "/join", {"code": code}, di))
    claimed = ok(club.send("GET", f"/members/{di.id}"))
    assert claimed == member | {"player": {"id": di.id, "name": "Di", "kind": "account"}}
    assert (claimed["name"], claimed["role"], claimed["manages"]) == (
        "Diana K",
        "scorekeeper",
        False,
    )


def test_a_reference_that_is_there_gives_that_member_and_no_code(club):
    first = ok(club.send("POST", "/members", {"name": "Ada", "reference": "u1"}), 201)
    again = ok(club.send("POST", "/members", {"name": "Another", "reference": "u1"}))
    assert again == first | {"claim_code": None}
    assert names(club) == ["Boss", "Ada"]


def test_a_repeat_gets_the_same_claim_code_which_the_database_cannot_tell(club):
    for part, body in [
        ("/members", {"name": "Ada"}),
        (f"/members/{club.id_of('Bo')}/claim-code", {}),
    ]:
        key = {"Idempotency-Key": part}
        first, repeat = (club.send("POST", part, body, headers=key) for _ in range(2))
        assert (first.status_code, first.json()) == (repeat.status_code, repeat.json())
        assert repeat["Cache-Control"] == "no-store"
        stored = bytes(StoredAnswer.objects.get(key=part).body)
        assert first.json()["claim_code"].encode() not in stored
    assert names(club) == ["Boss", "Bo", "Ada"]


def test_a_repeat_with_another_token_of_the_account_adds_nobody(club):
    second = Client(ok(club.boss.post("/players/me/tokens"), 201)["token"])
    ok(club.send("POST", "/members", {"name": "Ada"}, headers=KEY), 201)
    repeat = club.send("POST", "/members", {"name": "Ada"}, second, headers=KEY)
    assert refusal(repeat) == (422, "idempotency_mismatch")
    assert names(club) == ["Boss", "Ada"]


def test_a_member_is_changed_field_by_field(club):
    ada = f"/members/{club.id_of('Ada')}"
    changes = {"name": "Ada L", "role": "scorekeeper", "status": "suspended", "reference": "7"}
    changed = ok(club.send("PATCH", ada, changes))
    assert changed.items() >= changes.items()
    assert ok(club.send("PATCH", ada, {"reference": None})) == changed | {"reference": None}
    assert names(club, "?status=suspended") == ["Ada L"]
    assert pointers(club.send("PATCH", ada, {"manages": True})) == ["#/manages"]


def test_only_a_manager_sees_and_approves_those_who_wait(club):
    hopeful, plain = club.account("Hopeful", status="pending"), club.account("Plain")
    assert names(club, "?status=pending") == ["Hopeful"]
    assert club.send("GET", "/members?status=pending", by=plain).status_code == 403
    assert club.send("GET", f"/members/{hopeful.id}", by=plain).status_code == 404
    ok(club.send("PATCH", f"/members/{hopeful.id}", {"status": "active"}))
    assert names(club) == ["Boss", "Hopeful", "Plain"]


def test_only_a_member_who_never_had_a_seat_is_deleted(club):
    club.report("Ada", "Bo")
    cy = f"/members/{club.id_of('Cy')}"
    assert refusal(club.send("DELETE", f"/members/{club.id_of('Ada')}"))[0] == 409
    assert [club.send("DELETE", cy).status_code for _ in range(2)] == [204, 404]
    assert names(club) == ["Boss", "Ada", "Bo"]


def test_a_merge_is_made_logged_and_undone(club):
    club.report("Ada", "Bo")
    club.report("A. Da", "Bo")
    twin, ada = club.id_of("A. Da"), club.id_of("Ada")
    merge = f"/members/{twin}/merge"
    assert pointers(club.send("POST", merge, {"into": str(uuid4())})) == ["#/into"]
    assert ok(club.send("POST", merge, {"into": ada}))["name"] == "Ada"
    assert club.points() == {"Ada": 6, "Bo": 2}
    (logged,) = club.boss.all(f"{club.path}/corrections")
    assert (logged["kind"], logged["member"]["player"]) == ("merge", twin)
    back = ok(club.send("POST", f"/members/{twin}/unmerge"))
    assert (back["name"], back["status"]) == ("A. Da", "active")
    assert club.points() == {"Ada": 3, "A. Da": 3, "Bo": 2}


def test_no_manager_changes_merges_or_issues_a_code_for_a_manager(club):
    other, ada = club.account("Other", manages=True), club.id_of("Ada")
    before = list(Membership.objects.order_by("id").values())
    for manager in other.id, club.boss.id:
        for method, part, body in [
            ("PATCH", manager, {"status": "suspended"}),
            ("DELETE", manager, None),
            ("POST", f"{manager}/claim-code", {}),
            ("POST", f"{manager}/merge", {"into": ada}),
            ("POST", f"{ada}/merge", {"into": manager}),
        ]:
            assert refusal(club.send(method, f"/members/{part}", body)) == (403, "forbidden"), part
    assert list(Membership.objects.order_by("id").values()) == before
