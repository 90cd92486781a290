import hashlib
import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.utils import timezone

from games.matches.sealed_secrets import forget_other_servers, keep_matches_sealed
from games.models import Match, Pulse
from games.rules.dice import secret_of_seed
from games.rules.replay import Mismatch
from games.rules.verify import verify
from tests.games.matches.test_clocks import CLOCK
from tests.games.matches.test_lost_time import has_a_fresh_clock, let_keys_age
from tests.support.api import ok, refusal

OLD, NEW = "an old key " * 4, "a new key " * 4


def stored_row(table):
    with connection.cursor() as cursor:
        cursor.execute("SELECT m::text FROM games_match m WHERE id = %s", [table.id])
        return cursor.fetchone()[0]


def reseal():
    call_command("reseal", stdout=(said := StringIO()))
    return said.getvalue()


def sweep(seconds_later=0):
    """As the clock process runs it, once the keys' last pulses are that much older."""
    Match.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    if seconds_later:
        let_keys_age(seconds_later)
    keep_matches_sealed()


def replacements(table):
    return [each for each in table.events() if each["type"] == "secret_replaced"]


def verified(table, tmp_path):
    (tmp_path / "match.json").write_text(json.dumps(table.read("/export")))
    call_command("verify", tmp_path / "match.json", stdout=(said := StringIO()))
    return said.getvalue()


@pytest.mark.parametrize("keys", [(), (NEW,)])
def test_a_secret_is_stored_only_sealed_until_the_match_is_over(ada, settings, keys):
    settings.DICE_KEYS = keys
    table, secret = ada.create(seed="s").play_out(most=3), secret_of_seed("s")
    assert secret.hex() not in stored_row(table)
    assert hashlib.sha256(secret).hexdigest() in stored_row(table)
    table.play_out()
    assert secret.hex() in stored_row(table)
    settings.DICE_KEYS, settings.SECRET_KEY = (), OLD
    assert verify(table.read("/export")) == (table.match["version"], None)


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


def test_a_secret_that_an_earlier_release_stored_in_clear_is_sealed_unasked(ada):
    table, secret = ada.create(seed="s"), secret_of_seed("s")
    Match.objects.update(secret=secret, sealed_secret=None, key_id="", commitment="")
    sweep()
    assert secret.hex() not in stored_row(table)
    assert table.play_out().match["dice"]["secret"] == secret.hex()


def test_an_old_secret_key_still_opens_its_matches_as_a_dice_key(ada, settings):
    table = ada.create()
    settings.DICE_KEYS, settings.SECRET_KEY = (NEW, settings.SECRET_KEY), OLD
    assert verify(table.play_out().read("/export")).unchecked_rolls is None


@pytest.mark.parametrize("variant", ["threes", "three-man-dry"])
def test_a_match_whose_key_is_gone_goes_on_from_a_new_secret(ada, settings, tmp_path, variant):
    table = ada.create(variant, rules=CLOCK)
    table.move("roll", salt="mine")
    commitments = [table.match["dice"]["commitment"]]
    for key in (OLD, NEW):
        table.play_out(most=3)
        rolls = sum(each["type"] == "rolled" for each in table.events())
        sweep()
        settings.SECRET_KEY = key
        Match.objects.update(deadline=timezone.now())
        sweep(seconds_later=55)
        assert table.read()["dice"]["commitment"] == commitments[-1]
        sweep(seconds_later=10)
        table.match = table.read()
        commitments.append(table.match["dice"]["commitment"])
        assert has_a_fresh_clock(table)
    told = [(each["old_commitment"], each["commitment"]) for each in replacements(table)]
    assert told == [tuple(commitments[:2]), tuple(commitments[1:])]
    assert table.play_out().match["status"] == "finished"
    said = verified(table, tmp_path)
    assert said.startswith("Verified in part")
    assert said.endswith(f"whose dice cannot be checked: {rolls}.\n")
    if variant == "threes":
        assert table.read("/review")["seats"]

    forged = table.read("/export")
    last = [each for each in forged["events"] if each["type"] == "rolled"][-1]
    last["dice"][0] = last["dice"][0] % 6 + 1
    with pytest.raises(Mismatch, match=f"Event {last['number']} is"):
        verify(forged)


def test_a_server_with_the_wrong_key_replaces_nothing_while_another_has_it(ada, settings):
    table, right = ada.create(), settings.SECRET_KEY
    sweep()
    for _ in range(3):
        settings.SECRET_KEY = OLD
        assert refusal(table.send("roll")) == (503, "unavailable")
        sweep(seconds_later=50)
        settings.SECRET_KEY = right
        sweep()
    assert replacements(table) == []


def test_after_an_outage_the_server_with_the_key_has_time_to_start(ada, settings):
    table = ada.create()
    sweep()
    settings.SECRET_KEY = OLD
    Pulse.objects.update(at=F("at") - timedelta(days=1))
    sweep(seconds_later=86_400)
    assert replacements(table) == []


def test_after_a_restore_a_lobby_gets_its_new_secret_at_once(ada, cy, settings, tmp_path):
    table = ada.create(seats=[ada.seat, cy.seat])
    sweep()
    settings.SECRET_KEY = OLD
    assert forget_other_servers() == 1
    sweep()
    table.join(cy)
    said = verified(table.play_out(), tmp_path)
    assert said.startswith("Verified: all")
    assert "went on from a new one" in said
