"""PostgreSQL itself refuses what no code should ever try."""

import pytest
from django.db import DatabaseError, connection
from django.db.models import ProtectedError

from games.models import Variant
from players.models import Player


@pytest.mark.parametrize(
    ("sql", "refusal"),
    [
        ("UPDATE games_event SET type = 'x'", "Cannot update or delete"),
        ("DELETE FROM games_event", "Cannot update or delete"),
        ("UPDATE games_roll SET dice = '{3}'", "Cannot update"),
        ("INSERT INTO games_event SELECT * FROM games_event", "games_event_pkey"),
        ("INSERT INTO games_roll SELECT * FROM games_roll", "games_roll_pkey"),
        *(
            (
                "INSERT INTO games_roll (match_id, number, round, seat, dice) "
                f"SELECT match_id, 2, 1, 0, '{dice}' FROM games_roll",
                "faces_from_one_to_six",
            )
            for dice in ("{7}", "{0,1}", "{}", "{1,NULL}")
        ),
        ("UPDATE games_seat SET number = 0", "one_seat_per_number"),
        ("UPDATE games_seat SET player_id = (SELECT host_id FROM games_match)", "sits_twice"),
        ("UPDATE games_seat SET player_id = NULL", "only_an_open_seat_is_empty"),
        ("UPDATE games_match SET secret = NULL, sealed_secret = NULL", "have_a_secret"),
        ("UPDATE games_match SET status = 'finished'", "finish_time"),
        ("UPDATE games_match SET ranked = true", "leagues_match_is_ranked"),
        ("UPDATE players_player SET host_id = NULL", "only_a_guest_has_a_host"),
    ],
)
def test_the_database_refuses(ada, sql, refusal):
    ada.create().move("roll")
    with pytest.raises(DatabaseError, match=refusal), connection.cursor() as cursor:
        cursor.execute(sql)


def test_deleting_a_player_or_a_variant_never_takes_history_with_it(ada):
    ada.create()
    for rows in (Player.objects.filter(name="Bo"), Variant.objects.filter(slug="threes")):
        with pytest.raises(ProtectedError):
            rows.delete()
