import pytest

from players.models import StoredAnswer, Token
from tests.support.api import ok, refusal
from tests.support.factories import LeagueFactory, member_of

UNAUTHENTICATED, NOT_FOUND = (401, "unauthenticated"), (404, "not_found")


@pytest.fixture
def member(db):
    return member_of(LeagueFactory(slug="club", public=False))


def ended_match(member):
    table = member.create(league="club")
    table.move("finish")
    return table


def ticket_for(client, path, headers=None):
    return ok(client.post(f"{path}/ticket", headers=headers))["ticket"]


def test_a_private_match_takes_a_members_token_or_ticket(member, anyone, cy):
    table = ended_match(member)
    path, ticket = f"{table.path}/stream", ticket_for(member, table.path)
    for response in member.get(path), anyone.get(f"{path}?ticket={ticket}"):
        assert table.id.encode() in b"".join(response.streaming_content)
    assert refusal(anyone.get(path)) == refusal(cy.get(path)) == NOT_FOUND


def test_only_those_who_may_read_a_match_get_a_ticket(member, anyone, cy):
    path = f"{ended_match(member).path}/ticket"
    assert refusal(anyone.post(path)) == UNAUTHENTICATED
    assert refusal(cy.post(path)) == NOT_FOUND


def test_a_ticket_is_good_for_its_one_stream_and_nothing_else(member, anyone):
    table, another = ended_match(member), ended_match(member)
    ticket, own = ticket_for(member, table.path), ticket_for(member, "/players/me")
    assert refusal(anyone.get(f"{another.path}/stream?ticket={ticket}")) == UNAUTHENTICATED
    assert refusal(anyone.get(f"/players/me/stream?ticket={ticket}")) == UNAUTHENTICATED
    assert refusal(anyone.get(f"{table.path}/stream?ticket={own}")) == UNAUTHENTICATED
    assert refusal(anyone.get(f"{table.path}?ticket={ticket}")) == (422, "invalid")
    as_a_token = {"Authorization": f"Bearer {ticket}"}
    assert refusal(anyone.get(table.path, as_a_token)) == UNAUTHENTICATED


def test_a_ticket_dies_with_its_token(member, anyone):
    table = ended_match(member)
    ticket = ticket_for(member, table.path)
    Token.objects.filter(player=member.id).delete()
    assert refusal(anyone.get(f"{table.path}/stream?ticket={ticket}")) == UNAUTHENTICATED


def test_a_ticket_that_was_altered_is_refused(member, anyone):
    table = ended_match(member)
    ticket = ticket_for(member, table.path)
    for altered in ticket[:33] + "0" * 32, ticket[:-1], ticket.upper(), "%C3%A9":
        assert refusal(anyone.get(f"{table.path}/stream?ticket={altered}")) == UNAUTHENTICATED


def test_a_ticket_is_neither_stored_nor_cached(member):
    for path in ended_match(member).path, "/players/me":
        response = member.post(f"{path}/ticket", headers={"Idempotency-Key": path})
        assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store")
    assert not StoredAnswer.objects.exists()


def test_a_players_stream_needs_a_token_or_a_ticket(anyone):
    assert refusal(anyone.get("/players/me/stream")) == UNAUTHENTICATED
