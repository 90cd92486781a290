from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.leagues.access import OPERATOR, Actor
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import suspend
from games.leagues.members.merges import merge, unmerge
from games.models import Membership
from players.models import Player, Token
from tests.games.leagues.club import Club
from tests.support.api import ok, refusal, sign_up


def test_a_claim_binds_the_membership_and_its_results_to_the_account(club, ada):
    match = club.result("Lovelace", "Bo")
    assert club.column("wins") == {"Lovelace": 1, "Bo": 0}
    assert ok(club.claim(ada, "Lovelace"))["membership"]["status"] == "active"
    assert club.column("wins") == {"Ada": 1, "Bo": 0}
    assert ok(ada.get(f"/matches/{match.id}"))["seats"][0]["player"]["id"] == ada.id
    assert ok(ada.get(f"/players/{ada.id}/stats"))["threes"]["wins"] == 1
    assert not Player.objects.filter(name="Lovelace").exists()


def test_a_code_is_stored_hashed_works_once_and_only_in_its_league(club, open_club, ada, cy):
    replaced, code = (issue_claim_code(club["Bo"], Actor.operator("organiser")) for _ in range(2))
    assert code.replace("-", "") not in str(list(Membership.objects.values()))
    assert refusal(ada.post(f"{club.path}/join", {"code": replaced})) == (404, "not_found")
    assert refusal(ada.post(f"{open_club.path}/join", {"code": code})) == (403, "forbidden")
    ok(ada.post(f"{club.path}/join", {"code": code.lower()}))
    assert refusal(cy.post(f"{club.path}/join", {"code": code})) == (404, "not_found")


def test_a_new_phone_plays_on_in_a_running_match_and_the_lost_one_is_shut_out(club, cy):
    lost, bo = club.account("Lost"), club.account("Bo")
    running, with_a_guest = club.start(lost, bo), club.create(lost, lost, {"guest": "Gus"})
    ok(club.claim(cy, "Lost"))
    for path in [club.path, running.path, with_a_guest.path]:
        assert refusal(lost.get(path)) == (404, "not_found")
    assert refusal(running.send("leave", lost)) == (404, "not_found")
    assert lost.all("/matches") == lost.all("/leagues") == []
    assert running.move("leave", cy)["host"] == cy.id
    assert club.column("wins") == {"Bo": 1, "Cy": 0}


def test_an_organiser_who_presents_a_code_gains_nothing_beyond_the_league(club, open_club, di):
    ada = club.account("Ada")
    open_club.league.memberships.create(player_id=ada.id)
    club.result("Ada", "Bo")
    elsewhere = [ada.create("three-man"), open_club.create(ada, ada, {"guest": "Bo"})]
    elsewhere[0].move("finish")
    tokens = list(Token.objects.values_list("id", "player"))
    assert "token" not in club.claim(di, "Ada").content.decode()
    assert list(Token.objects.values_list("id", "player")) == tokens
    assert [match["league"] for match in di.all("/matches")] == [club.slug]
    assert refusal(elsewhere[1].send("roll", di)) == (403, "forbidden")
    assert ok(di.get(f"/players/{ada.id}/stats"))["three_man"] is None
    assert ok(ada.get(f"/players/{ada.id}/stats"))["three_man"]["matches"] == 1
    assert di.all("/players/me/guests") == []


def test_a_member_who_claims_a_second_membership_has_them_merged(club):
    ada, lost = club.account("Ada"), club.account("Lost", role="scorekeeper")
    club.result("Ada", "Bo")
    club.result("Lost", "Bo")
    assert ok(club.claim(ada, "Lost"))["membership"]["role"] == "scorekeeper"
    assert club.column("wins") == {"Ada": 2, "Bo": 0}
    unmerge(club["Lost"], Actor.operator("organiser"))
    assert club.column("wins")["Ada"] == 1
    assert refusal(lost.get(club.path)) == (404, "not_found")


def test_claiming_an_opponent_is_refused_and_uses_up_nothing(club):
    ada = club.account("Ada")
    club.result("Bo", "Ada")
    assert refusal(club.claim(ada, "Bo")) == (409, "membership_conflict")
    assert club["Bo"].claim_digest
    assert club.column("wins") == {"Bo": 1, "Ada": 0}


def test_a_claim_lifts_no_suspension_but_needs_no_approval(club):
    ada, cy = club.account("Ada"), club.account("Cy", status="pending")
    suspend(club["Ada"], by=OPERATOR)
    assert ok(club.claim(ada, "Spare"))["membership"]["status"] == "suspended"
    assert ok(club.claim(cy, "Cyril"))["membership"]["status"] == "active"


def test_an_account_that_was_merged_away_comes_back_only_by_a_claim(club):
    first, _ = club.account("First"), club.account("Second")
    club.result("First", "Bo")
    merge(club["First"], club["Second"], Actor.operator("organiser"))
    rejoined = first.post(f"{club.path}/join", {"code": club.league.join_code})
    assert refusal(rejoined) == (409, "membership_conflict")
    ok(club.claim(first, "Second"))
    assert club.column("wins") == {"First": 1, "Bo": 0}


@pytest.mark.django_db(transaction=True)
def test_of_several_who_present_one_code_at_once_exactly_one_gets_in():
    club = Club()
    club.result("Ada", "Bo")
    code = issue_claim_code(club["Ada"], Actor.operator("organiser"))

    def present(client):
        try:
            return client.post(f"{club.path}/join", {"code": code}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as threads:
        statuses = threads.map(present, [sign_up(f"Phone {n}") for n in range(5)])
    assert sorted(statuses) == [200, 404, 404, 404, 404]
