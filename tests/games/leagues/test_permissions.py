"""Every service, tried by every kind of actor: who may, and what the league's readers are told."""

from datetime import date

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction

from games.leagues import adjustments, corrections, league_settings, organisers, seasons
from games.leagues.access import Actor
from games.leagues.members import claims, managers, merges
from games.leagues.members import memberships as members
from games.models import LeagueChange, Match, Variant
from players.core.problems import Forbidden
from tests.games.leagues.club import Club, paper_result
from tests.support.factories import OLGA

DAY = date(2025, 3, 6)
RANKS = ["scorekeeper", "manager", "organiser", "superuser"]


def actors_of(club):
    other = Club()
    shut_out = User.objects.create(username="gone", is_active=False, is_superuser=True)
    return {
        "nobody": Actor.of_user(AnonymousUser()),
        "shut out": Actor.of_user(shut_out),
        "player": club.actor("Pat"),
        "suspended manager": club.actor("Sus", manages=True, status="suspended"),
        "another's manager": other.actor("Mo", manages=True),
        "another's organiser": other.organiser("omar"),
        "scorekeeper": club.actor("Sam", role="scorekeeper"),
        "manager": club.actor("Mo", manages=True),
        "organiser": club.organiser(),
        "superuser": Actor.of_user(User.objects.create(username="root", is_superuser=True)),
    }


def deeds_in(club):
    """By the least rank that may do it: each deed, and the changes that it appends."""
    league, season, seats = club.league, club.season(), club.seats("Bo", "Ada")
    threes, root = Variant.objects.get(slug="threes"), User.objects.get(username="root")
    voided, capped = club.result("Ada", "Bo"), club.result("Ada", "Bo")
    corrections.void(voided, "Wrong", OLGA)
    match = club.result("Cy", "Di")
    running = Match.objects.get(id=club.start(club.account("X"), club.account("Y")).id)
    club.account("Waiting", status="pending")
    merges.merge(club["Addie"], club["Ada"], OLGA)
    bonus = adjustments.add_adjustment(club["Ada"], 1, DAY, "Cake", OLGA)
    program, _ = managers.create_league_token(league, "Bot", OLGA)
    organisers.invite_organiser(league, Actor.of_user(root))
    link, spare = league.invitations.get(), club["Spare"]
    days = {"starts_on": DAY, "ends_on": DAY}
    return {
        "scorekeeper": [(lambda by: paper_result(league, threes, seats, by=by), "result")],
        "manager": [
            (lambda by: league_settings.edit_league(league, by, name="New"), "settings"),
            (lambda by: league_settings.renew_join_code(league, by), ""),
            (lambda by: seasons.create_season(league, by, name="New", **days), "settings"),
            (lambda by: seasons.edit_season(season, by, points=[9]), "settings"),
            (lambda by: seasons.delete_season(season, by), "settings"),
            (lambda by: members.enrol(league, "New", by=by), "members"),
            (lambda by: members.add_member(league, "New", by=by), "members"),
            (lambda by: members.rename_member(spare, "New", by), "members"),
            (lambda by: members.suspend(spare, by), "members"),
            (lambda by: members.approve(club["Waiting"], by), "members"),
            (lambda by: members.decline(club["Waiting"], by), "members"),
            (lambda by: members.delete_member(spare, by), "members"),
            (lambda by: claims.issue_claim_code(spare, by), ""),
            (lambda by: merges.preview_merge(spare, club["Ada"], by), ""),
            (lambda by: merges.merge(spare, club["Ada"], by), "members"),
            (lambda by: merges.unmerge(club["Addie"], by), "members"),
            (lambda by: corrections.void(match, "Why", by), "voided"),
            (lambda by: corrections.restore(voided, "Why", by), "restored"),
            (lambda by: corrections.amend(match, seats, "Why", by), "voided result"),
            (lambda by: corrections.count_match(capped, by), "restored"),
            (lambda by: corrections.abandon(running, by), ""),
            (lambda by: adjustments.add_adjustment(spare, 1, DAY, "Why", by), "adjusted"),
            (lambda by: adjustments.delete_adjustment(bonus, by), "adjusted"),
        ],
        "organiser": [
            (lambda by: managers.set_manager(club["Pat"], True, by), "members"),
            (lambda by: managers.create_league_token(league, "New", by), ""),
            (lambda by: managers.revoke_league_token(program, by), ""),
            (lambda by: organisers.invite_organiser(league, by), ""),
            (lambda by: organisers.cancel_invitation(link, by), ""),
        ],
        "superuser": [
            (lambda by: league_settings.create_league("new", by), ""),
            (lambda by: organisers.appoint_organiser(league, "omar", "", by), ""),
            (lambda by: organisers.set_organisers(league, [], by), ""),
            (lambda by: organisers.set_leagues(root, [league], by), ""),
        ],
    }


def test_each_deed_takes_its_rank_and_appends_its_change(db):
    club = Club(weekly_cap=1)
    actors = actors_of(club)
    deeds = deeds_in(club)
    changes = LeagueChange.objects.filter(league=club.league).order_by("number")
    seen = changes.count()
    for least, of_that_rank in deeds.items():
        allowed = RANKS[RANKS.index(least) :]
        for deed, appends in of_that_rank:
            for name in actors.keys() - allowed:
                with pytest.raises(Forbidden):
                    deed(actors[name])
            for name in {least, allowed[-1]}:
                with transaction.atomic():
                    deed(actors[name])
                    assert [change.type for change in changes[seen:]] == appends.split()
                    transaction.set_rollback(True)
