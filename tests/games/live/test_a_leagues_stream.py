import pytest

from games.leagues.access import OPERATOR
from games.leagues.league_settings import edit_league
from games.live.updates import PAGE
from games.matches.store.league_changes import append_changes
from tests.games.leagues.club import Club
from tests.support.api import ok, refusal
from tests.support.streams import Reader


@pytest.fixture
def club(hasty):
    return Club()


def test_it_sends_what_the_list_has_and_resumes_by_either_position(hasty, club):
    ada, path = club.account("Ada"), f"{club.path}/stream"
    append_changes(club.league.id, "members", [None] * (PAGE + 5))
    with (
        Reader(hasty, f"{path}?after=0", ada.token) as from_the_start,
        Reader(hasty, f"{path}?after=0", ada.token, last_event_id=PAGE) as resumed,
        Reader(hasty, f"{path}?after={10**12}", ada.token) as ahead,
        Reader(hasty, path, ada.token) as from_now,
    ):
        assert from_now.next(comments=True).id == PAGE + 5
        match = club.result("Ada", "Bo")
        listed = [("change", c["number"], c) for c in ada.all(f"{club.path}/changes?limit=200")]
        assert listed[-1][2]["match"] == str(match.id)
        for reader, after in (
            (from_the_start, 0),
            (resumed, PAGE),
            (ahead, PAGE + 5),
            (from_now, PAGE + 5),
        ):
            assert [reader.next() for _ in listed[after:]] == listed[after:]


def test_a_ticket_opens_its_own_leagues_stream_and_tells_nothing_of_others(hasty, club):
    ada, other = club.account("Ada"), Club(public=True)
    ticket = ok(ada.post(f"{club.path}/ticket"))["ticket"]
    with Reader(hasty, f"{club.path}/stream?ticket={ticket}") as reader:
        append_changes(club.league.id, "settings")
        assert reader.next().data["type"] == "settings"
    for path in other.path, Club().path, "/leagues/nowhere", "/players/me":
        assert refusal(ada.get(f"{path}/stream?ticket={ticket}")) == (401, "unauthenticated")


def test_an_outsider_is_told_no_private_match_and_is_shut_out_with_the_league(hasty):
    club = Club(public=True)
    ada, path = club.account("Ada"), f"{club.path}/stream"
    with Reader(hasty, path) as outsider, Reader(hasty, path, ada.token) as member:
        table = club.create(ada, ada, {"guest": "Gus"}, variant="three-man")
        table.move("finish")
        assert (member.next().data["match"], outsider.next().data["match"]) == (table.id, None)
        edit_league(club.league, OPERATOR, public=False)
        assert member.next().data["type"] == "settings"
        assert outsider.rest() == []


def test_it_ends_with_its_readers_membership_though_no_change_says_so(hasty, club):
    ada = club.account("Ada")
    with Reader(hasty, f"{club.path}/stream", ada.token) as reader:
        club.league.memberships.update(status="pending")
        assert reader.rest() == []
