import re

from django.utils import timezone

from games.leagues.access import OPERATOR, Actor
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import add_member
from games.models import Membership
from players.models import Player
from tests.games.admin.leagues.test_members import CODE, MEMBERS
from tests.games.admin.leagues.walk import Inputs
from tests.games.admin.staff import act, link, listed, words
from tests.support.api import ok


def page_of(organiser, member):
    return organiser.get(f"{MEMBERS}{member.id}/change/")


def test_only_a_member_who_never_played_is_deleted(club, organiser):
    club.result("Ada", "Bo")
    assert "Delete" not in words(page_of(organiser, club["Ada"]))
    assert "has had a seat" in words(organiser.post(f"{MEMBERS}{club['Ada'].id}/delete/"))
    path = link(page_of(organiser, club["Cy"]), "Delete")
    assert "Cy is deleted." in words(organiser.post(path, follow=True))
    assert club.league.memberships.count() == 2
    assert "Member deleted" in words(organiser.get("/admin/games/correction/"))


def test_adding_a_member_twice_with_one_form_adds_one_and_shows_the_code(club, organiser, cy):
    form = Inputs(organiser.get(f"{MEMBERS}add/").text).values | {"name": "Ada", "reference": "7"}
    organiser.post(f"{MEMBERS}add/", form)
    [code] = re.findall(CODE, words(organiser.post(f"{MEMBERS}add/", form, follow=True)))
    ok(cy.post(f"{club.path}/join", {"code": code}))
    assert club.league.memberships.get(player=cy.id).name == "Ada"
    assert club.league.memberships.count() == 1


def test_a_form_that_was_refused_can_be_sent_again(club, organiser):
    form = Inputs(organiser.get(f"{MEMBERS}add/").text).values | {"name": "Ada"}
    namesake = club["Ada"]
    assert "is a member already" in words(organiser.post(f"{MEMBERS}add/", form))
    namesake.delete()
    assert "Ada is now a member" in words(organiser.post(f"{MEMBERS}add/", form, follow=True))


def test_new_claim_codes_cancel_no_slip_without_asking(club, organiser):
    issue_claim_code(club["Ada"], Actor.operator("organiser"))
    printed, ids = club["Ada"].claim_digest, [club["Ada"].id, club["Bo"].id]
    warning = act(organiser, MEMBERS, "new_claim_codes", *ids)
    assert "already waiting for Ada. A new code cancels the old one" in words(warning)
    form = Inputs(warning.text).values | {"_selected_action": ids}
    for answer, codes, kept in [("keep", 1, True), ("replace", 2, False)]:
        organiser.post(MEMBERS, form | {"answer": answer})
        slips = words(organiser.post(MEMBERS, form | {"answer": answer}, follow=True))
        assert (len(re.findall(CODE, slips)), club["Ada"].claim_digest == printed) == (codes, kept)


def test_a_merge_and_its_undoing_say_beforehand_what_they_will_do(club, organiser):
    twin = add_member(club.league, "Twin", "scorekeeper", by=OPERATOR)
    issue_claim_code(twin, Actor.operator("organiser"))
    Membership.objects.filter(id=twin.id).update(status="suspended")
    path = f"{MEMBERS}{twin.id}/merge/?into={club['Ada'].id}"
    said = words(organiser.get(path))
    for what in ("Ada will be suspended", "Ada will become a scorekeeper", "will be cancelled"):
        assert what in said
    assert club["Ada"].status == "active"
    organiser.post(path)
    path = link(page_of(organiser, twin), "Undo the merge")
    assert "suspension that the merge gave" in words(organiser.get(path))
    organiser.post(path)
    assert (club["Ada"].status, club["Ada"].role) == ("active", "player")


def test_a_members_page_and_their_row_lead_to_exactly_their_matches(club, organiser):
    club.members["Namesake"] = add_member(club.league, "Sam", by=OPERATOR)
    club.season()
    theirs, later = (
        club.result("Sam", "Bo"),
        club.result("Bo", "Sam", at=club.season("2025-01-01", "2025-02-01").span[0]),
    )
    club.result("Samantha", "Bo")
    club.result("Namesake", "Bo")
    assert listed(organiser, link(page_of(organiser, club["Sam"]), "Their matches")) == [
        later,
        theirs,
    ]
    in_season = link(organiser.get(f"{organiser.home}/dashboard/?season=s1"), "Sam (2)")
    assert listed(organiser, in_season) == [theirs]
    assert "Matches of Sam (2)" in words(organiser.get(in_season))


def test_an_erased_player_is_not_offered(club, organiser):
    Player.objects.filter(id=club.account("Cy").id).update(erased_at=timezone.now())
    offered_one = club["Bo"]
    pages = [f"{organiser.home}/result/", f"{organiser.home}/adjustments/"]
    for path in [*pages, f"{MEMBERS}{club['Ada'].id}/merge/"]:
        offered = re.findall(r'<option value="(\d+)"', organiser.get(path).text)
        assert str(club["Cy"].id) not in offered
        assert str(offered_one.id) in offered
