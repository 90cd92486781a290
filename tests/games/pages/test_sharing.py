"""A league's public pages, and the keys that open a private league's."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from games.leagues.access import OPERATOR
from games.leagues.sharing_keys import Opens, renew_sharing_key, sharing_key
from games.models import Tournament
from games.tournaments.lifecycle import cancel, edit_tournament, reopen
from players.core.problems import Forbidden
from tests.games.admin.staff import link, organiser_of, words
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.leagues.club import Club

pytestmark = pytest.mark.django_db
EIGHT = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def pages_of(club, night):
    ends = ["", "tournaments/", f"tournaments/{night.id}/", "embed/", "calendar.ics", "screen/"]
    return [f"{club.path}/{end}" for end in ends]


def test_the_front_page_leads_to_the_public_leagues_alone(client):
    Club(public=True, name="Open house")
    Club(name="Back room")
    listed = client.get(link(client.get("/"), "Leagues"))
    assert client.get(link(listed, "Open house")).status_code == 200
    assert "Back room" not in listed.text


def test_a_leagues_page_opens_on_its_current_season_and_leads_to_all_time(client):
    club, now = Club(public=True), timezone.now()
    club.season((now - timedelta(days=9)).date(), (now + timedelta(days=9)).date())
    club.result("Veteran", "Bo")
    club.result("Newcomer", "Bo", at=now - timedelta(days=1))
    for path in f"{club.path}/", f"{club.path}/embed/":
        page = client.get(path)
        assert ("Newcomer" in page.text, "Veteran" in page.text) == (True, False)
        assert "Veteran" in client.get(path + link(page, "All time")).text


def test_each_key_opens_its_own_pages_until_it_is_renewed(client):
    club = Club()
    *pages, screen = everything = pages_of(club, StagedNight(club, "Ada", "Bo"))

    def opened_by(key):
        return [path for path in everything if client.get(path, {"key": key}).status_code == 200]

    assert opened_by("") == []
    keys = {opens: sharing_key(club.league, opens, OPERATOR) for opens in Opens}
    assert (opened_by(keys[Opens.PAGES]), opened_by(keys[Opens.SCREEN])) == (pages, [screen])
    assert opened_by("é\x00") == opened_by(sharing_key(Club().league, Opens.PAGES, OPERATOR)) == []
    assert client.get(screen).content == client.get("/leagues/nothing/screen/").content
    assert client.get(f"{screen}stream", {"key": keys[Opens.PAGES]}).status_code == 404
    renew_sharing_key(club.league, Opens.PAGES, OPERATOR)
    assert (opened_by(keys[Opens.PAGES]), opened_by(keys[Opens.SCREEN])) == ([], [screen])
    for service in sharing_key, renew_sharing_key:
        with pytest.raises(Forbidden):
            service(club.league, Opens.SCREEN, club.actor(service.__name__, role="scorekeeper"))


def test_the_organisers_links_work_and_a_renewal_sent_twice_renews_once(client):
    club = Club()
    club.season()
    StagedNight(club, "Ada", "Bo")
    organiser, home = organiser_of(club.league), f"/admin/games/league/{club.league.id}"
    links = organiser.get(f"{home}/sharing/").context["links"]
    for address in links.values():
        page = client.get(address)
        assert (page["Referrer-Policy"], page["X-Robots-Tag"]) == ("no-referrer", "noindex")
    standings = client.get(links["standings"])
    assert client.get(f"{club.path}/{link(standings, 's1')}").status_code == 200
    nights = client.get(link(standings, "Nights and cups"))
    assert "2 entered" in words(client.get(link(nights, "Quiz night")))
    first, second = (
        organiser.post(f"{home}/renew-key/screen/", {"form_key": "a" * 32}, follow=True)
        for _ in range(2)
    )
    assert links["screen"] != first.context["links"]["screen"] == second.context["links"]["screen"]


def test_the_embed_alone_may_be_framed(client):
    club = Club(public=True)
    paths = ["/", "/leagues/", "/play/", "/admin/login/", *pages_of(club, StagedNight(club))]
    framed = [path for path in paths if "X-Frame-Options" not in client.get(path)]
    assert framed == [f"{club.path}/embed/"]
    assert "frame-ancestors" not in client.get(framed[0])["Content-Security-Policy"]


def test_a_cup_shows_its_bracket_then_its_winner_and_never_a_draft(client):
    club = Club(public=True)
    cup = StagedNight(club, *EIGHT, name="The cup", format="knockout", table_size=2)
    path = f"{club.path}/tournaments/{cup.id}/"
    cup.play()
    assert "Semi-finals To be decided To be decided Final To be decided" in words(client.get(path))
    cup.play()
    cup.draw()
    assert "Final To be decided" in words(client.get(path))
    cup.tournament.drawn.filter(started_at=None).delete()
    cup.play()
    assert "Won by Ada" in words(client.get(path))
    assert "Final Table 1 1 Ada 2 " in words(client.get(path))
    assert "Past winners Ada The cup" in words(client.get(f"{club.path}/tournaments/"))
    assert client.get(f"{Club(public=True).path}/tournaments/{cup.id}/").status_code == 404


def test_the_calendar_has_the_dated_nights_with_their_names_as_text(client):
    club, at = (
        Club(public=True, name="Q, A; B"),
        datetime(timezone.now().year + 1, 5, 6, 19, tzinfo=UTC),
    )
    night = StagedNight(club, starts_at=at)
    Tournament.objects.update(name="Cup\r\nEND:VEVENT\x07, é; \\n" + "長" * 40)
    cancel(StagedNight(club, name="Off", starts_at=at + timedelta(days=7)).tournament, OPERATOR)
    StagedNight(club, name="Undated")
    feed = client.get(f"{club.path}/calendar.ics")
    first, second = Calendar.from_ical(feed.content).events
    assert (first["uid"], first.start, second["status"]) == (str(night.id), at, "CANCELLED")
    assert first["summary"] == "Q, A; B: Cup END:VEVENT , é; \\n" + "長" * 40
    assert max(map(len, feed.content.split(b"\r\n"))) <= 75
    coming = words(client.get(f"{club.path}/tournaments/"))
    assert ("Undated" in coming, "Off" in coming) == (True, False)


def test_the_calendar_is_never_empty_and_tells_of_each_change_to_a_night(client):
    club, at = Club(public=True), timezone.now() + timedelta(days=7)

    def feed():
        return Calendar.from_ical(client.get(f"{club.path}/calendar.ics").content)

    assert [each.name for each in feed().walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]
    night = StagedNight(club, starts_at=at).tournament
    Tournament.objects.update(created_at=at - timedelta(days=30))
    (before,) = feed().events
    edit_tournament(night, OPERATOR, table_size=3)
    assert feed().events == [before]
    edit_tournament(night, OPERATOR, starts_at=at + timedelta(days=1))
    (moved,) = feed().events
    assert (before["sequence"], moved["sequence"]) == (0, 1)
    assert moved["dtstamp"].dt > before["dtstamp"].dt
    cancel(night, OPERATOR), reopen(night, OPERATOR)
    assert [(each["sequence"], each["status"]) for each in feed().events] == [(3, "CONFIRMED")]


def test_every_page_shows_names_as_an_outsider_may_see_them_and_as_text(client):
    club = Club(public=True, shows_roster_names=False)
    club.account("<i>Nick</i>", roster_name="Full Name", reference="ref-007")
    night = StagedNight(club, "<i>Nick</i>", "Bo", rounds=1)
    for step in (lambda: None), night.play:
        step()
        pages = "".join(client.get(path).text for path in pages_of(club, night))
        assert "&lt;i&gt;Nick" in pages
        assert not [s for s in ("<i>", "Full Name", "ref-007", club.league.join_code) if s in pages]
