import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.settings import rates as rate_settings
from players.core.problems import RateLimited
from players.core.rates.counters import BoundedMemory, spend
from tests.support.api import ok, sign_up


def test_sixty_people_sign_up_from_one_network_and_each_mistypes_the_code_twice(ada, rates):
    for _ in range(4):
        table = ada.create("three-man", [ada.seat, *[{"open": True}] * 15])
        for _ in range(15):
            person = sign_up()
            for typo in "OOOOOO", "111111":
                assert person.post("/matches/join", {"code": typo}).status_code == 403
            ok(person.post("/matches/join", {"code": table.join_code}))


def test_a_script_makes_thirty_thousand_moves_before_it_has_to_wait(rates):
    for _ in range(30_000):
        spend("account", "a script")
    with pytest.raises(RateLimited):
        spend("account", "a script")


def test_full_memory_forgets_the_idlest_counter_and_keeps_a_busy_one():
    memory = BoundedMemory(most=3)
    for stranger in range(100):
        memory.incr("busy", 60)
        memory.incr(f"stranger {stranger}", 60)
    assert (memory.get("busy"), memory.get("stranger 0"), len(memory.counters)) == (100, 0, 3)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TREY_RATE_ACCOUNT", "plenty"),
        ("TREY_RATE_PAGES", "0/minute"),
        ("TREY_RATE_LOGINS", "1/second;5/minute"),
        ("TREY_REDIS_URL", "localhost:6379"),
    ],
)
def test_a_bad_setting_is_named_at_the_start(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"{name} must be like"):
        runpy.run_path(rate_settings.__file__)
