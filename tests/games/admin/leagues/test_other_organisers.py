from datetime import date

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Q

from games.admin.leagues import corrections
from games.leagues import access
from games.leagues.access import Actor
from games.leagues.adjustments import add_adjustment
from games.leagues.corrections import void
from games.leagues.members.managers import create_league_token, set_manager
from games.leagues.members.merges import merge
from games.leagues.organisers import invite_organiser
from games.leagues.sharing_keys import Opens, sharing_key
from games.models import Correction, League, Match, Membership, Season, Table, Tournament, Variant
from games.models.adjustment import Adjustment
from games.models.league import OrganiserInvitation
from games.models.webhook import Webhook
from games.webhooks.endpoints import create_webhook
from players.models import Player
from tests.games.admin.leagues.walk import MARK, Walk, patterns, rows
from tests.games.admin.staff import organiser_of, superuser
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.leagues.club import Club
from tests.support.factories import VariantFactory


def league_with_everything(word):
    club = Club(name=f"{word} league", slug=f"{word}-league")
    organiser = organiser_of(club.league)
    User.objects.filter(id=organiser.user.id).update(username=f"{word}-organiser")
    ada, bo, twin = (f"{word}-{name}" for name in ("ada", "bo", "twin"))
    counted, voided = club.result(ada, bo), club.result(bo, ada)
    void(voided, f"{word} reason", Actor.operator(f"{word}-organiser"))
    merge(club[twin], club[ada], Actor.operator(f"{word}-organiser"))
    running = club.start(club.account(f"{word}-cy"), club.account(f"{word}-di"))
    club.account(f"{word}-ed", status="pending", reference=f"{word}-7")
    by = Actor.of_user(User.objects.get(id=organiser.user.id))
    penalty = add_adjustment(club[ada], -1, date(2024, 3, 6), f"{word} penalty", by)
    program, _ = create_league_token(club.league, f"{word} bot", by)
    set_manager(club[f"{word}-cy"], True, by)
    invite_organiser(club.league, by)
    night = StagedNight(club, ada, bo, name=f"{word} night", table_size=2)
    night.start()
    night.draw()
    for opens in Opens:
        sharing_key(club.league, opens, by)
    days = {"starts_on": "2024-01-01", "ends_on": "2024-12-31"}
    return organiser, {
        League: [club.league],
        Membership: [club[ada], club[twin], club[f"{word}-ed"], club[f"{word}-cy"], program],
        Webhook: [create_webhook(program.player_id, f"https://{word}-bot.example.org/")],
        Tournament: [night.tournament],
        Table: night.tables(1),
        Adjustment: [penalty],
        OrganiserInvitation: [club.league.invitations.get()],
        Season: [club.league.seasons.create(name=f"{word} season", slug=f"{word}-season", **days)],
        Match: [counted, voided, Match.objects.get(id=running.id)],
        Variant: [VariantFactory(league=club.league, name=f"{word} rules", slug=f"{word}-rules")],
        Correction: [club.league.corrections.first()],
        Player: [club[f"{word}-cy"].player],
        User: [organiser.user],
    }


@pytest.fixture
def walk(db):
    shared = rows()
    _, theirs = league_with_everything(MARK)
    insider, before = superuser(), rows()
    private = before.keys() - shared.keys()
    client, mine = league_with_everything("mine")
    league, member, variant = theirs[League][0], theirs[Membership][0], theirs[Variant][0]
    choices = {
        "league": league.id,
        "leagues": league.id,
        "into": member.id,
        "member": member.id,
        "their_matches": {"league__id__exact": league.id, "player": member.player_id},
        "variant": variant.slug,
    }
    choices |= {"variants": variant.id, "organisers": theirs[User][0].id, "member_1": member.id}
    secrets = [league.join_code.lower(), *(str(pk)[:8] for _, pk in private if type(pk) is not int)]
    secrets += league.sharing_keys.values_list("key", flat=True)
    return Walk(client, insider, theirs, mine, choices, secrets, (before, private))


def test_no_address_or_action_shows_or_changes_another_league(walk):
    assert walk.everywhere() == []
    assert walk.reached >= {name for name, _ in patterns()} - {"logout"}
    assert walk.reached >= {"games_league_void", "autocomplete", "suspend", "export_json", "retire"}
    assert walk.reached >= {"games_league_round", "games_league_table", "games_league_sharing"}


def test_the_walk_notices_a_screen_that_is_not_scoped(walk, monkeypatch):
    monkeypatch.setattr(admin.site.get_model_admin(Season), "within", lambda leagues: Q())
    monkeypatch.setattr(access, "may", lambda *_: True)
    findings = "\n".join(walk.everywhere(only="games_season_"))
    assert "leaked a name: GET /admin/games/season/ " in findings
    assert "changed Season: POST" in findings


def test_the_walk_notices_a_page_that_trusts_an_id_in_its_address(walk, monkeypatch):
    monkeypatch.setattr(corrections, "match_or_404", lambda *_: walk.theirs[Match][0])
    monkeypatch.setattr(access, "may", lambda *_: True)
    findings = "\n".join(walk.everywhere(only="games_league_void"))
    assert "changed Match: POST" in findings
    assert "changed a new link from Correction: POST" in findings
