import pytest

from games.rules.three_man.table import DEFAULT_TABLE
from tests.games.admin.staff import (
    ACCOUNTS,
    MATCHES,
    PLAYERS,
    VARIANTS,
    act,
    league_match,
    superuser,
    words,
)
from tests.support.factories import LeagueFactory, VariantFactory

pytestmark = pytest.mark.django_db
JUNK = [
    "%00",
    "junk",
    "-1",
    "9" * 30,
    "%C2%B2",
    "9999-12-31",
    "0001-01-01",
    "%ED%A0%80",
    "http://[",
]
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_an_address_is_never_a_server_error(ada, junk):
    admin, table = superuser(), ada.create()
    filters = [
        "q",
        "p",
        "o",
        "since",
        "season",
        "player",
        "variant",
        "game__exact",
        "voided__exact",
    ]
    paths = [
        *(f"{screen}{junk}/change/" for screen in (VARIANTS, MATCHES, PLAYERS, ACCOUNTS)),
        *(f"{MATCHES}{junk}/export/", f"{MATCHES}{junk}/history/", f"{PLAYERS}{junk}/token/"),
        *(f"{MATCHES}?{name}={junk}" for name in [*filters, "league__isnull", junk]),
        *(f"{screen}?q={junk}" for screen in (VARIANTS, PLAYERS, ACCOUNTS)),
        *(
            f"{VARIANTS}add/?game=threes&{name}={junk}"
            for name in ("game", "copy", "league", "preset")
        ),
        f"{VARIANTS}preview/?game={junk}",
        f"{MATCHES}{table.id}/change/?page={junk}",
        f"{PLAYERS}{ada.id}/change/?_changelist_filters={junk}",
        f"/admin/autocomplete/?app_label=games&model_name=match&field_name=host&term={junk}&page={junk}",
        *(f"/admin/login/?next={junk}", f"/admin/r/1/{junk}/"),
        *(f"/variants/?page={junk}", f"/variants/{junk}/rules/"),
    ]
    assert [path for path in paths if admin.get(path).status_code >= 500] == []


@pytest.mark.parametrize("ticked", ["junk", "\x00"])
def test_a_junk_id_among_the_ticked_rows_is_refused(ticked):
    for screen, action in ((MATCHES, "export_json"), (VARIANTS, "retire")):
        assert act(superuser(), screen, action, ticked).status_code == 400


@pytest.mark.parametrize("game", ["threes", "three_man"])
def test_markup_in_a_name_stays_text(game):
    league = LeagueFactory(name=MARKUP, public=True)
    rules = {"forfeit_name": "<img src=x>", "notes": dict.fromkeys(DEFAULT_TABLE, MARKUP)}
    rules = rules if game == "three_man" else {}
    variant = VariantFactory(name=MARKUP, league=league, game=game, rules=rules)
    table = league_match(league, MARKUP, MARKUP, variant=variant.slug).play_out(most=25)
    player, admin = f"{PLAYERS}{table.match['seats'][0]['player']['id']}", superuser()
    for path in [
        *("/admin/", VARIANTS, MATCHES, PLAYERS, f"{player}/change/", f"{player}/token/"),
        *(f"{MATCHES}{table.id}/change/", f"{VARIANTS}{variant.pk}/change/"),
        *("/variants/", f"/variants/{variant.slug}/rules/"),
    ]:
        page = admin.get(path)
        assert MARKUP in words(page), path
        assert "<img src=x" not in page.text, path
