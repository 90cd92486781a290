import re

from django.core.files.uploadedfile import SimpleUploadedFile

from games.leagues.access import OPERATOR
from games.leagues.members.memberships import add_member
from tests.games.admin.staff import act, words
from tests.support.api import ok

MEMBERS = "/admin/games/membership/"
CODE = r"\b[A-Z2-9]{4}-[A-Z2-9]{4}-[A-Z2-9]{4}\b"


def upload(organiser, content):
    return organiser.post(
        f"{organiser.home}/roster/", {"file": SimpleUploadedFile("a.csv", content)}, follow=True
    )


def test_a_new_member_gets_a_claim_code_that_is_shown_once(club, organiser, cy):
    sent = {"league": club.league.id, "name": "Ada", "role": "scorekeeper"}
    [code] = re.findall(CODE, words(organiser.post(f"{MEMBERS}add/", sent, follow=True)))
    assert code not in words(organiser.get(f"{organiser.home}/claim-codes/"))
    assert ok(cy.post(f"{club.path}/join", {"code": code}))["membership"]["role"] == "scorekeeper"


def test_a_namesake_needs_a_reference_of_their_own(club, organiser):
    add_member(club.league, "Ada", reference="007", by=OPERATOR)
    sent = {"league": club.league.id, "name": "ada", "role": "player"}
    assert "is a member already" in words(organiser.post(f"{MEMBERS}add/", sent))
    assert "reference of Ada" in words(organiser.post(f"{MEMBERS}add/", sent | {"reference": "7"}))
    assert organiser.post(f"{MEMBERS}add/", sent | {"reference": "8"}).status_code == 302


def test_a_member_is_renamed_but_an_account_keeps_its_own_name(club, organiser):
    club.account("Cy")
    for name in ("Ada", "Cy"):
        organiser.post(f"{MEMBERS}{club[name].id}/change/", {"name": "New", "role": "scorekeeper"})
    assert (club["Ada"].player.name, club["Cy"].player.name) == ("New", "Cy")
    assert (club["Cy"].roster_name, club["Cy"].role) == ("New", "scorekeeper")


def test_members_are_approved_suspended_and_declined(club, organiser):
    for name in ("Cy", "Di"):
        club.account(name, status="pending")
    assert "2 people are waiting" in words(organiser.get(f"{organiser.home}/dashboard/"))
    act(organiser, MEMBERS, "approve", club["Cy"].id)
    act(organiser, MEMBERS, "suspend", club["Cy"].id)
    act(organiser, MEMBERS, "decline", club["Cy"].id, club["Di"].id)
    assert "Cy is not waiting for approval" in words(organiser.get(MEMBERS))
    assert club.league.memberships.get().status == "suspended"


def test_the_buttons_on_a_members_page_work(club, organiser):
    sent = {"action": "new_claim_codes", "_selected_action": club["Ada"].id}
    assert re.search(CODE, words(organiser.post(MEMBERS, sent, follow=True)))


def test_a_merge_is_confirmed_logged_and_undone(club, organiser):
    club.result("Ada", "Bo")
    club.result("Twin", "Bo")
    page = act(organiser, MEMBERS, "merge_two", club["Ada"].id, club["Twin"].id).url
    assert "shared a table" in words(organiser.post(page, {"into": club["Bo"].id}))
    organiser.post(page, {"into": club["Ada"].id, "reason": "One person"})
    assert club.column("wins") == {"Ada": 2, "Bo": 0}
    log = words(organiser.get("/admin/games/correction/"))
    assert f"Members merged Twin into Ada One person {organiser.user}" in log
    organiser.post(f"{MEMBERS}{club['Twin'].id}/unmerge/")
    assert club.column("wins") == {"Ada": 1, "Twin": 1, "Bo": 0}


def test_a_roster_is_previewed_and_then_imported_once(club, organiser):
    preview = upload(organiser, b"name\nAda\nBo")
    assert "2 added" in words(preview)
    assert not club.league.memberships.exists()
    address = preview.redirect_chain[-1][0]
    for codes in (2, 0):
        page = words(organiser.post(address, {"import": "Import"}, follow=True))
        assert len(re.findall(CODE, page)) == codes
    assert club.league.memberships.count() == 2


def test_a_bad_upload_is_explained(organiser):
    path = f"{organiser.home}/roster/"
    assert "Line 2: the name is missing" in words(upload(organiser, b"name,role\n,player"))
    assert "The file is empty" in words(upload(organiser, b""))
    assert "Choose a file" in words(organiser.post(path))
    assert "no longer good" in words(organiser.post(f"{path}?upload=x", follow=True))
