import pytest

from games.models import Variant
from tests.games.admin.staff import VARIANTS, act, organiser_of, superuser, variant_form, words
from tests.support.factories import LeagueFactory, VariantFactory

pytestmark = pytest.mark.django_db


def test_a_copy_starts_from_its_source_in_the_organisers_league():
    league, source = LeagueFactory(), Variant.objects.get(slug="three-man-dry")
    organiser, path = organiser_of(league), f"{VARIANTS}add/?copy={source.pk}"
    form = organiser.get(path).context["adminform"].form
    assert organiser.post(path, {f.name: f.value() for f in form if f.value()}).status_code == 302
    copy = league.house_variants.get()
    assert (copy.slug, copy.game, copy.rules) == ("three-man-dry-copy", "three_man", source.rules)
    assert not copy.built_in


@pytest.mark.parametrize("built_in", [True, False])
def test_an_organiser_reads_a_variant_for_everyone_but_cannot_change_it(built_in):
    variant, organiser = VariantFactory(built_in=built_in), organiser_of(LeagueFactory())
    path = f"{VARIANTS}{variant.pk}"
    assert "The first player to earn 3 marks wins." in words(organiser.get(f"{path}/change/"))
    assert organiser.post(f"{path}/change/", variant_form()).status_code == 403
    assert organiser.post(f"{path}/delete/", {"post": "yes"}).status_code == 403
    act(organiser, VARIANTS, "retire", variant.pk)
    assert not Variant.objects.get(pk=variant.pk).retired


def test_an_organisers_variant_belongs_to_one_of_their_leagues():
    organiser = organiser_of(LeagueFactory())
    for league in ("", LeagueFactory().pk):
        response = organiser.post(f"{VARIANTS}add/?game=threes", variant_form(league=league))
        assert list(response.context["adminform"].form.errors) == ["league"]


def test_a_played_variant_keeps_its_slug_game_and_league_and_its_matches_their_rules(ada):
    variant, admin = VariantFactory(slug="pub"), superuser()
    table = ada.create("pub")
    sent = variant_form(target=9, league=LeagueFactory().pk) | {"game": "three_man"}
    assert admin.post(f"{VARIANTS}{variant.pk}/change/?game=three_man", sent).status_code == 302
    variant.refresh_from_db()
    assert (variant.slug, variant.game, variant.league) == ("pub", "threes", None)
    assert (variant.rules["target"], table.read()["rules"]["target"]) == (9, 3)


def test_a_played_variant_is_retired_and_only_an_unplayed_one_is_deleted(ada):
    played, unplayed, admin = VariantFactory(), VariantFactory(), superuser()
    ada.create(played.slug)
    assert admin.post(f"{VARIANTS}{played.pk}/delete/", {"post": "yes"}).status_code == 403
    act(admin, VARIANTS, "delete_selected", played.pk, unplayed.pk, post="yes")
    assert admin.post(f"{VARIANTS}{unplayed.pk}/delete/", {"post": "yes"}).status_code == 302
    act(admin, VARIANTS, "retire", played.pk)
    left = Variant.objects.filter(built_in=False)
    assert list(left.values_list("pk", "retired")) == [(played.pk, True)]


def test_deleting_a_leagues_last_allowed_variant_does_not_allow_them_all():
    league = LeagueFactory()
    variant = VariantFactory(league=league)
    league.variants.add(variant)
    response = organiser_of(league).post(f"{VARIANTS}{variant.pk}/delete/", {"post": "yes"})
    assert response.status_code == 403
    assert list(league.variants.all()) == [variant]


def test_a_short_name_clashes_only_with_those_in_sight():
    league, path = LeagueFactory(slug="tuesday"), f"{VARIANTS}add/?game=threes"
    for slug in ("house", "house-tuesday"):
        VariantFactory(slug=slug, league=LeagueFactory())
    organiser = organiser_of(league)
    saved = words(organiser.post(path, variant_form(league=league.pk), follow=True))
    assert "Front ends ask for it as “house-tuesday-2”." in saved
    assert "exists" not in saved
    own = variant_form(league=league.pk, slug="house-tuesday-2")
    assert "already exists" in words(organiser.post(path, own))
    assert league.house_variants.get().slug == "house-tuesday-2"
