from tests.support.api import ok, pointers, refusal
from tests.support.factories import LeagueFactory, VariantFactory, member_of

BUILT_IN = ["three-man", "three-man-dry", "threes", "threes-lives", "threes-long", "threes-moon"]


def slugs(client):
    return sorted(variant["slug"] for variant in client.all("/variants?limit=2"))


def test_the_built_in_variants_spell_out_every_option(anyone):
    assert slugs(anyone) == BUILT_IN
    assert ok(anyone.get("/variants/three-man-dry"))["rules"] == {
        "laps": 3,
        "races": True,
        "shed_drink": "nobody",
        "call_limit": None,
        "drink_cap": None,
        "forfeit_name": "point",
        "table": {},
        "move_seconds": None,
        "opening": "one_die",
        "shed_on": None,
        "after_shed": "crown",
        "give_in": "seconds",
        "backfire": "sum",
        "fouls": "off",
        "newcomer_hat": False,
        "notes": {},
    }


def test_a_retired_variant_can_be_read_but_not_played(ada):
    VariantFactory(slug="old", retired=True)
    assert slugs(ada) == BUILT_IN
    assert ok(ada.get("/variants/old"))["retired"]
    body = {"variant": "old", "seats": [ada.seat, {"guest": "Bo"}]}
    assert pointers(ada.post("/matches", body)) == ["#/variant"]


def test_a_private_leagues_house_variant_is_for_its_members(anyone, ada):
    member = member_of(VariantFactory(slug="ours", league=LeagueFactory(public=False)).league)
    assert "ours" in slugs(member)
    assert member.create("ours").match["variant"] == "ours"
    for outsider in (anyone, ada):
        assert slugs(outsider) == BUILT_IN
        assert refusal(outsider.get("/variants/ours")) == (404, "not_found")
    body = {"variant": "ours", "seats": [ada.seat, {"guest": "Bo"}]}
    assert pointers(ada.post("/matches", body)) == ["#/variant"]
