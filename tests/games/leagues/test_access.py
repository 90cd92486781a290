"""Every form of the rule for who may see a league says the same."""

import pytest

from games.leagues.access import (
    OPERATOR,
    may_see,
    shut_out,
    visible_leagues,
    visible_matches,
    visible_variants,
    visit_by_id,
)
from games.leagues.members.merges import merge, unmerge
from games.models import League, Membership
from players.core.problems import NotFound
from tests.games.leagues.club import Club
from tests.support.api import Client, ok, sign_up
from tests.support.factories import VariantFactory


def readers_of(club):
    """A client of every kind, and whether each is a member."""
    yield Client(), False
    yield sign_up("Stranger"), False
    yield Club().account("Elsewhere"), False
    for status in Membership.Status.values:
        into = club["Ada"] if status == "merged" else None
        yield (
            club.account(status, status=status, merged_into=into),
            status in ("active", "suspended"),
        )


@pytest.mark.parametrize("public", [True, False])
def test_the_statements_for_speed_agree_with_the_rule(db, public):
    club = Club(public=public)
    league, match = club.league, club.result("Ada", "Bo")
    variant = VariantFactory(league=league)
    for client, is_member in readers_of(club):
        viewer = client.id and Membership._meta.get_field("player").to_python(client.id)
        try:
            visit = visit_by_id(league.id, viewer)
        except NotFound:
            visit = None
        paths = [club.path, f"/matches/{match.id}", f"/variants/{variant.slug}"]
        paths.append(f"/players/{club['Ada'].player_id}")
        assert {
            league in visible_leagues(viewer),
            may_see(viewer, league.id),
            match in visible_matches(viewer),
            variant in visible_variants(viewer),
            visit is not None,
            not shut_out([(league.id, viewer)]),
            *(client.get(path).status_code == 200 for path in paths),
        } == {public or is_member}
        assert visit is None or visit.is_member == is_member


def test_a_league_that_hides_the_rosters_names_hides_a_merged_members(db, anyone):
    club = Club(public=True, shows_roster_names=False)
    phone = club.account("my phone")
    club.result("Lovelace", "Bo")
    merged = club["Lovelace"]
    paths = [f"/players/{merged.player_id}", f"/players/{merged.player_id}/stats"]

    def statuses(client):
        return {client.get(path).status_code for path in paths}

    merge(merged, club["my phone"], OPERATOR)
    assert (statuses(anyone), statuses(phone)) == ({404}, {200})
    routes = ["members", "standings", "stats", "matches", "export", "changes", "turns.csv"]
    routes += ["standings.csv", "results.csv", f"members/{merged.player_id}"]
    for route in routes:
        assert b"Lovelace" not in anyone.get(f"{club.path}/{route}").getvalue(), route
    League.objects.update(shows_roster_names=True)
    assert statuses(anyone) == {200}
    League.objects.update(shows_roster_names=False)
    unmerge(club["Lovelace"], OPERATOR)
    assert ok(anyone.get(paths[0]))["name"] == "Lovelace"
