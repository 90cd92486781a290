"""A league's match, when those in its seats are promoted, suspended or gone."""

from games.leagues.access import OPERATOR
from games.leagues.members.memberships import suspend
from tests.support.api import Client, ok, refusal


def promoted(table, seat):
    guest = table.match["seats"][seat]["player"]["id"]
    return Client(ok(table.host.post(f"/players/{guest}/promote"))["token"], guest)


def test_promoting_a_guest_does_not_rank_a_match_with_an_outsider_in_it(open_club):
    ada, bo = open_club.account("Ada"), open_club.account("Bo")
    table = open_club.create(ada, ada, {"guest": "Gus"}, bo)
    promoted(table, 1)
    started = table.join(bo)
    assert (started["status"], started["ranked"]) == ("playing", False)


def test_a_guest_promoted_in_a_private_match_plays_it_out_and_sees_no_more(club):
    ada = club.account("Ada")
    table = club.create(ada, {"guest": "Gus"}, ada)
    gus = promoted(table, 0)
    table.clients[gus.id] = gus
    ok(gus.get(table.path))
    assert refusal(gus.get(club.path)) == (404, "not_found")
    assert table.play_out().match["status"] == "finished"
    assert refusal(gus.get(table.path)) == (404, "not_found")


def test_a_waiting_match_is_ranked_again_once_its_guest_has_gone(club):
    ada = club.account("Ada")
    for way in ("leave", "free"):
        table = club.create(ada, ada, {"guest": "Gus"}, {"open": True})
        assert not table.read()["ranked"]
        for match in (table.move(way, seat=1), table.read()):
            assert (match["ranked"], match["unranked_reason"]) == (True, None)


def test_a_rematch_opens_the_seat_of_a_suspended_member(club):
    ada, bo = club.account("Ada"), club.account("Bo")
    table = club.create(ada, ada, bo, {"guest": "Gus"})
    table.move("finish")
    suspend(club["Bo"], by=OPERATOR)
    seats = ok(table.send("rematch"), 201)["seats"]
    assert [seat["status"] for seat in seats] == ["in", "open", "in"]


def test_only_members_find_its_three_man_among_the_open_matches(open_club, anyone, cy):
    ada = open_club.account("Ada")
    for variant in ("threes", "three-man"):
        open_club.create(ada, ada, {"open": True}, variant=variant, listed=True)

    def games(client):
        return {match["game"] for match in client.all("/matches/open")}

    assert games(anyone) == games(cy) == {"threes"}
    assert games(open_club.account("Bo")) == {"threes", "three_man"}
