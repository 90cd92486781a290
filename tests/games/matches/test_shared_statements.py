"""Moves that share a statement keep their own tokens, versions and answers."""

from uuid import UUID

from games.matches.moves import MoveRequest, decide
from games.matches.snapshots import read_match
from games.matches.store import sql
from games.rules.moves import Roll
from games.rules.verify import verify
from players.core.caller import Caller
from players.tokens import digest_of


def a_roll(table, salt=None):
    request = MoveRequest(UUID(table.id), Caller(UUID(table.host.id)), Roll(salt))
    return sql.fields_of(decide(read_match(request.match_id), request))


def test_one_write_moves_each_match_once_and_leaves_out_the_stale(ada):
    first, second, stale = (ada.create() for _ in range(3))
    changes = [a_roll(first, "won"), a_roll(stale, "late"), a_roll(first, "lost"), a_roll(second)]
    stale.move("roll")
    assert sql._write_all(changes) == [True, False, False, True]
    for table, salt in (first, "won"), (second, None), (stale, None):
        assert [event["salt"] for event in table.events() if event["type"] == "rolled"] == [salt]
        table.match = table.read()
        assert verify(table.play_out().read("/export"))


def test_one_read_gives_each_token_its_own_caller_and_match(ada, cy):
    hers, his = ada.create(), cy.create()
    asked = [(cy.token, his.id), ("revoked", hers.id), (ada.token, hers.id), (ada.token, ada.id)]
    rows = sql._read_all([{"digest": digest_of(token), "match": id} for token, id in asked])
    assert [row[0] and str(row[0]) for row in rows] == [cy.id, None, ada.id, ada.id]
    assert [str(sql.found_in(rows[n][5:], None).match.id) for n in (0, 2)] == [his.id, hers.id]
    assert rows[3][3] is None
