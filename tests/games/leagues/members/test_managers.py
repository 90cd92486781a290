import pytest

from games.leagues.access import OPERATOR, Actor, Power, leagues_run_by, may
from games.leagues.members import managers
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.managers import (
    create_league_token,
    league_tokens,
    revoke_league_token,
    set_manager,
)
from games.leagues.members.memberships import delete_member, edit_member, suspend
from games.leagues.members.merges import merge, preview_merge, unmerge
from games.leagues.organisers import set_organisers
from games.leagues.problems import MembershipConflict
from games.models import Variant
from players.core.problems import Forbidden, LimitReached, Problem
from tests.games.leagues.club import paper_result, refused_at
from tests.support.api import Client, ok, refusal
from tests.support.factories import OLGA


def test_a_manager_is_an_active_member_with_an_account_and_keeps_their_role(club):
    club.account("Waiting", status="pending")
    for name in ["No account", "Waiting"]:
        with pytest.raises(MembershipConflict, match="cannot be a manager"):
            set_manager(club[name], True, OLGA)
    mo = club.actor("Mo")
    set_manager(club["Mo"], True, OLGA)
    assert (club["Mo"].role, list(leagues_run_by(mo))) == ("player", [club.league])
    suspend(club["Mo"], by=OPERATOR)
    assert not may(mo, Power.KEEP_SCORE, club.league.id)


@pytest.mark.parametrize("name", ["Mo", "Other"])
def test_no_manager_changes_merges_or_issues_a_code_for_a_manager(club, name):
    mo, _ = club.actor("Mo", manages=True), club.actor("Other", manages=True)
    merge(club["Old"], club[name], OLGA)
    for deed in [
        lambda: edit_member(club[name], mo, name="X"),
        lambda: suspend(club[name], mo),
        lambda: delete_member(club[name], mo),
        lambda: issue_claim_code(club[name], mo),
        lambda: preview_merge(club[name], club["Ada"], mo),
        lambda: merge(club[name], club["Ada"], mo),
        lambda: merge(club["Ada"], club[name], mo),
        lambda: unmerge(club["Old"], mo),
    ]:
        with pytest.raises(Forbidden, match="is a manager"):
            deed()


def test_a_manager_cannot_merge_into_themselves_by_presenting_their_own_code(club):
    client = club.account("Mo", manages=True)
    code = issue_claim_code(club["Ada"], Actor(player_id=club["Mo"].player_id))
    assert refusal(client.post(f"{club.path}/join", {"code": code})) == (409, "membership_conflict")
    ok(club.claim(client, "Ada"))
    assert club["Mo"].manages


def test_managing_never_passes_by_claim_or_merge(club, ada):
    for name in "ABC":
        club.account(name, manages=True)
    ok(club.claim(ada, "A"))
    ok(club.claim(club.account("Member"), "B"))
    merge(club["C"], club["Member"], OLGA)
    assert not club.league.memberships.filter(manages=True).exists()
    for name in "BC":
        unmerge(club[name], OLGA)
    assert not club.league.memberships.filter(manages=True).exists()
    assert club.logged().count("unmanager") == 3


def test_a_claim_code_from_before_does_not_unseat_a_new_manager(club, ada):
    club.account("Mo")
    code = issue_claim_code(club["Mo"], OLGA)
    set_manager(club["Mo"], True, OLGA)
    assert refusal(ada.post(f"{club.path}/join", {"code": code})) == (404, "not_found")


def test_a_league_token_manages_until_it_is_revoked(club):
    program, token = create_league_token(club.league, "Chat bot", OLGA)
    client, actor = Client(token), Actor(player_id=program.player_id)
    ok(client.get(club.path))
    issue_claim_code(club["Ada"], actor)
    assert club.league.corrections.first().who == "Chat bot"
    waiting = club.create(client, "Ada", {"open": True})
    revoke_league_token(program, OLGA)
    assert refusal(client.get(club.path)) == (401, "unauthenticated")
    assert not (league_tokens(club.league))
    assert not (may(actor, Power.KEEP_SCORE, club.league.id))
    assert club.league.matches.get(id=waiting.id).status == "abandoned"
    for member in (program, club["Ada"]):
        with pytest.raises(Problem, match="not a league token"):
            revoke_league_token(member, OLGA)


def test_a_league_token_is_no_member_to_list_seat_claim_or_merge(club, open_club):
    program, token = create_league_token(club.league, "Chat bot", OLGA)
    club.members["Bot"] = program
    assert not club.league.memberships.listed().exists()
    seats, threes = club.seats("Ada", "Bot"), Variant.objects.get(slug="threes")
    assert refused_at(paper_result, club.league, threes, seats) == "results/1/player"
    for deed in [
        lambda: issue_claim_code(program, OLGA),
        lambda: merge(club["Ada"], program, OLGA),
        lambda: set_manager(program, False, OLGA),
        lambda: delete_member(program, OLGA),
    ]:
        with pytest.raises(MembershipConflict, match="league token"):
            deed()
    joined = Client(token).post(f"{open_club.path}/join", {"code": open_club.league.join_code})
    assert refusal(joined) == refusal(club.claim(Client(token), "Ada")) == (403, "forbidden")


def test_a_league_has_only_so_many_tokens(club, monkeypatch):
    monkeypatch.setattr(managers, "MOST_LEAGUE_TOKENS", 1)
    first, _ = create_league_token(club.league, "One", OLGA)
    with pytest.raises(LimitReached):
        create_league_token(club.league, "Two", OLGA)
    revoke_league_token(first, OLGA)
    create_league_token(club.league, "Two", OLGA)


@pytest.mark.parametrize("how", ["revoked", "unmade", "suspended", "merged", "no organiser"])
def test_a_code_that_takes_an_account_or_a_scorekeeper_dies_with_its_issuers_power(club, cy, how):
    program = create_league_token(club.league, "Bot", OLGA)[0]
    mo, olive = club.actor("Mo", manages=True), club.organiser("olive")
    issuer = {"revoked": Actor(player_id=program.player_id), "no organiser": olive}.get(how, mo)
    club.account("Ada"), club.account("Di")
    edit_member(club["Sam"], OLGA, role="scorekeeper")
    codes = {name: issue_claim_code(club[name], issuer) for name in ("Ada", "Sam", "Plain")}
    organisers = issue_claim_code(club["Di"], OLGA)
    {
        "revoked": lambda: revoke_league_token(program, OLGA),
        "unmade": lambda: set_manager(club["Mo"], False, OLGA),
        "suspended": lambda: suspend(club["Mo"], OLGA),
        "merged": lambda: merge(club["Mo"], club["Ada"], OLGA),
        "no organiser": lambda: set_organisers(club.league, [], OLGA),
    }[how]()

    def join(code):
        return cy.post(f"{club.path}/join", {"code": code}).status_code

    assert [join(code) for code in (*codes.values(), organisers)] == [404, 404, 200, 200]
    if how in ("revoked", "unmade", "no organiser"):
        assert any("2 claim codes were cancelled" in note for note in club.logged("note"))
