from urllib.parse import urlencode

from games.models import Match


def ids(client, **query):
    return [match["id"] for match in client.all(f"/matches?{urlencode({'limit': 2, **query})}")]


def test_the_list_has_what_the_token_hosts_sits_in_or_is_invited_to_newest_first(ada, cy, di):
    hosted = ada.create(seats=[cy.seat, di.seat])
    invited = cy.create(seats=[cy.seat, ada.seat])
    cy.create()
    with_a_guest = di.create(seats=[di.seat, {"open": True}])
    with_a_guest.move("join", ada, code=with_a_guest.join_code, guest="Bo")
    assert ids(ada) == [with_a_guest.id, invited.id, hosted.id]


def test_matches_made_in_the_same_instant_are_each_listed_once(ada):
    made = {ada.create().id for _ in range(5)}
    Match.objects.update(created_at="2026-03-01T19:30:00Z")
    assert sorted(ids(ada)) == sorted(made)


def test_the_list_is_filtered(ada, cy):
    first, second = ada.create("three-man"), ada.create("threes-long", [ada.seat, cy.seat])
    assert ids(ada, status="waiting") == ids(ada, player=cy.id) == [second.id]
    assert ids(ada, game="three_man") == ids(ada, variant="three-man") == [first.id]
    assert ids(ada, since=second.match["created_at"]) == [second.id]
    assert ids(ada, until=second.match["created_at"]) == [first.id]


def test_a_page_takes_the_same_statements_however_many_rows(ada, django_assert_num_queries):
    for _ in range(2):
        for _ in range(6):
            ada.create()
        with django_assert_num_queries(3):
            ada.get("/matches")
