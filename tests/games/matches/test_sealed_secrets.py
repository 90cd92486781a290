import hashlib
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.models import Match
from games.rules.dice import secret_of_seed
from games.rules.verify import verify
from tests.support.api import ok, refusal

OLD, NEW = "an old key " * 4, "a new key " * 4


def stored_row(table):
    with connection.cursor() as cursor:
        cursor.execute("SELECT m::text FROM games_match m WHERE id = %s", [table.id])
        return cursor.fetchone()[0]


def reseal():
    call_command("reseal", stdout=(said := StringIO()))
    return said.getvalue()


def test_a_secret_is_stored_only_sealed_until_the_match_is_over(ada, settings):
    settings.DICE_KEYS = (NEW,)
    table, secret = ada.create(seed="s").play_out(most=3), secret_of_seed("s")
    assert secret.hex() not in stored_row(table)
    assert hashlib.sha256(secret).hexdigest() in stored_row(table)
    table.play_out()
    assert secret.hex() in stored_row(table)
    settings.DICE_KEYS = ()
    assert verify(table.read("/export")) == table.match["version"]


def test_matches_from_before_a_key_and_from_under_an_older_one_play_on(ada, settings):
    unsealed = ada.create()
    settings.DICE_KEYS = (OLD,)
    older = ada.create()
    settings.DICE_KEYS = (NEW, OLD)
    for table in (unsealed, older):
        assert verify(table.play_out().read("/export"))


def test_without_its_key_a_match_is_read_and_abandoned_but_not_rolled(ada, settings):
    settings.DICE_KEYS = (OLD,)
    table = ada.create()
    commitment = table.match["dice"]["commitment"]
    settings.DICE_KEYS = (NEW,)
    refused = table.send("roll", salt="mine")
    assert refusal(refused) == (503, "unavailable")
    assert "TREY_DICE_KEY" in refused.json()["detail"]
    assert table.read()["version"] == table.match["version"]
    ended = table.move("finish")
    assert ended["status"] == "abandoned"
    assert ended["dice"] == {"source": "server", "commitment": commitment, "secret": None}
    with pytest.raises(CommandError, match="not in TREY_DICE_KEY: 1"):
        reseal()
    settings.DICE_KEYS = (NEW, OLD)
    assert "now public: 1" in reseal()
    settings.DICE_KEYS = ()
    assert verify(table.read("/export"))


def test_a_keep_that_a_bot_would_answer_waits_for_the_key_but_an_erasure_does_not(
    ada, cy, settings
):
    settings.DICE_KEYS = (OLD,)
    table = ada.create(seats=[ada.seat, {"bot": "easy"}, cy.seat])
    table.join(cy)
    table.move("roll")
    settings.DICE_KEYS = ()
    assert refusal(table.send("keep", positions=[0, 1, 2, 3, 4])) == (503, "unavailable")
    assert ada.request("DELETE", "/players/me").status_code == 204
    assert ok(cy.get(table.path))["status"] == "abandoned"


def test_after_resealing_the_old_key_can_go(ada, settings):
    tables = [ada.create(seed="s")]
    settings.DICE_KEYS = (OLD,)
    tables.append(ada.create(seed="s"))
    settings.DICE_KEYS = (NEW, OLD)
    assert "newest key: 2" in reseal()
    assert "newest key: 0" in reseal()
    settings.DICE_KEYS = (NEW,)
    for table in tables:
        assert secret_of_seed("s").hex() not in stored_row(table)
        assert verify(table.play_out().read("/export"))


def test_a_sealed_secret_opens_only_for_its_own_match(ada, settings):
    settings.DICE_KEYS = (NEW,)
    target, decoy = ada.create(), ada.create()
    sealed = Match.objects.get(id=target.id).sealed_secret
    Match.objects.filter(id=decoy.id).update(sealed_secret=sealed)
    assert decoy.move("finish")["dice"]["secret"] is None
