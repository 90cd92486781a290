import pytest

from games.leagues.sharing_keys import Opens, renew_sharing_key, sharing_key
from games.models import Variant
from games.pages.variants import sheet_links
from tests.games.admin.staff import VARIANTS, organiser_of, superuser, words
from tests.support.factories import OLGA, LeagueFactory, VariantFactory

pytestmark = pytest.mark.django_db


def test_the_index_links_to_the_sheets_of_every_public_variant_in_use(client):
    VariantFactory(name="Open house", league=LeagueFactory(public=True))
    hidden = [VariantFactory(league=LeagueFactory()), VariantFactory(retired=True)]
    index = client.get("/variants/")
    assert not [variant for variant in hidden if variant.name in words(index)]
    for variant in Variant.objects.exclude(pk__in=[variant.pk for variant in hidden]):
        for link in sheet_links(variant).values():
            assert f'href="{link}"' in index.text
            assert variant.name in words(client.get(link))


def test_three_man_has_its_table_and_no_score_sheet(client):
    sheet = words(client.get("/variants/three-man-dry/rules/"))
    assert "Who takes one point" in sheet
    assert "[3][6] Three Man, Everyone" in sheet
    assert "drink" not in sheet
    assert client.get("/variants/three-man/score-sheet/").status_code == 404


def test_a_score_sheet_follows_the_scoring(client):
    lives = client.get("/variants/threes-lives/score-sheet/")
    assert "Lives lost" in words(lives)
    assert lives.text.count('class="box"') == 3 * 8
    VariantFactory(slug="sum", rules={"scoring": "total", "target": 4})
    assert "Player 1 2 3 4 Roll-off Sum" in words(client.get("/variants/sum/score-sheet/"))


@pytest.mark.parametrize("sheet", ["Rule sheet", "Score sheet"])
def test_a_private_leagues_sheet_is_for_its_organisers_and_whoever_has_the_link(client, sheet):
    league = LeagueFactory()
    variant, other = VariantFactory.create_batch(2, league=league)
    link, organiser = sheet_links(variant)[sheet], organiser_of(league)
    path, other_key = link.partition("?")[0], sheet_links(other)[sheet].partition("?")[2]
    assert link in organiser.get(f"{VARIANTS}{variant.pk}/change/").text
    assert client.get(link).headers["Cache-Control"] == "private, no-cache"
    for reader, address in ((client, link), (organiser, path), (superuser(), path)):
        assert variant.name in words(reader.get(address))
    for address in (path, f"{path}?key=", f"{path}?{other_key}", f"{path}?key=%C3%A9%00"):
        assert client.get(address).status_code == 404
    assert organiser_of(LeagueFactory()).get(path).status_code == 404


def test_renewing_the_key_to_a_leagues_pages_ends_the_links_to_its_sheets(db, client):
    variant = VariantFactory(league=LeagueFactory())
    for _ in range(2):
        link = sheet_links(variant)["Rule sheet"]
        sharing_key(variant.league, Opens.PAGES, OLGA)
        renew_sharing_key(variant.league, Opens.SCREEN, OLGA)
        assert client.get(link).status_code == 200
        renew_sharing_key(variant.league, Opens.PAGES, OLGA)
        assert client.get(link).status_code == 404
