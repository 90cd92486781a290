from games.leagues.access import Actor
from games.leagues.members.merges import merge
from games.models import League
from tests.games.leagues.club import Club, body_of
from tests.support.api import ok
from tests.support.factories import VariantFactory


def test_a_private_leagues_house_rules_are_listed_only_to_its_members(anyone, cy):
    club = Club()
    ada, bo = club.account("Ada"), club.account("Bo")
    variant = VariantFactory(league=club.league).slug
    table = ada.create(variant, [ada.seat, {"open": True}], listed=True)
    for outsider in (anyone, cy):
        assert outsider.all("/matches/open") == []
        assert outsider.get(f"/matches/open?variant={variant}").status_code == 422
    assert [match["id"] for match in bo.all("/matches/open")] == [table.id]
    League.objects.update(public=True)
    assert len(anyone.all("/matches/open")) == 1


def test_an_account_that_was_merged_away_exports_none_of_the_leagues_matches(db):
    club = Club()
    old, bo, _ = (club.account(name) for name in ("Old phone", "Bo", "Secret Name"))
    table = club.start(old, bo).play_out()
    assert table.id.encode() in body_of(old.get("/players/me/export"))
    merge(club["Old phone"], club["Secret Name"], Actor.operator("organiser"))
    export = body_of(old.get("/players/me/export"))
    assert table.id.encode() not in export
    assert b"Secret Name" not in export


def test_a_reference_finds_only_the_matches_that_one_hosts(ada, cy):
    mine = ada.create(reference="channel 7")
    ada.create()
    cy.create(seats=[cy.seat, ada.seat], reference="channel 7")
    assert [match["id"] for match in ada.all("/matches?reference=channel 7")] == [mine.id]
    assert ok(cy.get(mine.path))["reference"] == "channel 7"
