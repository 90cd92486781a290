import pytest

from config.database.url import names_a_pooler, parse_url
from config.errors import BadValue

PLACE = "ada:hunter2@db.example.org:6543"
ADDRESS = {"user": "ada", "password": "hunter2", "host": "db.example.org", "port": "6543"}


@pytest.mark.parametrize(
    ("url", "more"),
    [
        (f"postgres://{PLACE}/trey?sslmode=require&supa=base-pooler.x", {"sslmode": "require"}),
        (f"postgresql://{PLACE}/trey?pgbouncer=true&connection_limit=1&schema=public", {}),
        (f"postgresql+psycopg://{PLACE}/trey?options=endpoint%3Dx", {"options": "endpoint=x"}),
        ("jdbc:postgresql://db.example.org:6543/trey?user=ada&password=hunter2", {}),
        ("postgresql://ada:a?b&c@db.example.org:6543/trey", {"password": "a?b&c"}),
        ("host=db.example.org port=6543 user=ada password=hunter2 dbname=trey", {}),
    ],
)
def test_a_url_is_taken_as_a_host_hands_it_out(url, more):
    assert parse_url(url) == ADDRESS | {"dbname": "trey"} | more
    assert names_a_pooler(url) == ("pgbouncer" in url)


@pytest.mark.parametrize(
    ("url", "saying"),
    [
        (f"postgres://{PLACE}", "names no database"),
        (f"postgres://{PLACE}/?sslmode=require", "names no database"),
        (f"postgres://{PLACE}/trey?sslaccept=strict", "parameter 'sslaccept'"),
        (f"postgres://{PLACE}/trey?schema=dice", "search_path"),
        (f"mysql://{PLACE}/trey", "does not begin with postgresql://"),
        ("postgres://ada:hunter2/x@db.example.org/trey", "port is not a number"),
        ("postgres://ada:12/hunter2@db.example.org/trey", "@ after a /"),
        ("postgres://ada:x@hunter2@db.example.org/trey", "host has an @"),
        ("postgres://ada:x/y?hunter2=z@db.example.org/trey", "cannot be read"),
        ("postgres://ada:%hunter2@db.example.org/trey", "% as %25"),
    ],
)
def test_a_refusal_names_the_part_at_fault_and_never_the_password(url, saying):
    with pytest.raises(BadValue, match=saying) as refusal:
        parse_url(url)
    assert "hunter2" not in str(refusal.value)
