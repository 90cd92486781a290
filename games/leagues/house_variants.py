"""Making, changing, retiring and deleting variants: a league's own, or those for everyone."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q

from games.leagues.access import Actor, Power, leagues_run_by, may
from games.leagues.changes import changing
from games.leagues.validation import set_checked
from games.matches.problems import refusal_of
from games.models import League, Variant
from games.rules.options import InvalidRules
from players.core.problems import Conflict, Forbidden, Invalid

FIELDS = ("name", "slug", "league", "rules", "retired")
LONGEST_SLUG = 50


class VariantInUse(Conflict):
    code = "variant_in_use"


def may_change(actor: Actor, league_id: int | None) -> bool:
    """Whether it may make or change the variants of this league or, with None, everyone's."""
    return may(actor, Power.ORGANISE, league_id)


def is_fixed(variant: Variant) -> bool:
    """Front ends and exports know it by its short name, and its matches by its league."""
    return variant.built_in or variant.matches.exists()


def can_be_deleted(variant: Variant) -> bool:
    # A league whose last allowed variant is deleted would allow them all.
    return not is_fixed(variant) and not variant.allowed_in.exists()


def create_variant(game: str, by: Actor, **fields: Any) -> Variant:
    """Read its slug back: the league's own may have been added to it."""
    variant = Variant(game=game)
    _fill(variant, fields)
    _check_may_change(by, variant)
    _store(variant, by)
    return variant


@transaction.atomic
def edit_variant(variant: Variant, by: Actor, **changes: Any) -> None:
    variant.refresh_from_db()
    _check_may_change(by, variant)
    before = variant.slug, variant.league_id
    _fill(variant, changes)
    _check_may_change(by, variant)
    if (variant.slug, variant.league_id) != before and is_fixed(variant):
        raise VariantInUse("It is built in or has been played, so its short name and league stay.")
    if variant.league_id:
        for other in variant.allowed_in.exclude(id=variant.league_id).order_by("id"):
            with changing(other.id, by, Power.ORGANISE) as edit:
                other.variants.remove(variant)
                edit.announce("settings")
    _store(variant, by)


def retire_variant(variant: Variant, by: Actor) -> None:
    _check_may_change(by, variant)
    variant.retired = True
    variant.save(update_fields=["retired"])


def delete_variant(variant: Variant, by: Actor) -> None:
    _check_may_change(by, variant)
    if not can_be_deleted(variant):
        raise VariantInUse("It has been played, or a league allows it. Retire it instead.")
    variant.delete()


def _check_may_change(actor: Actor, variant: Variant) -> None:
    if not may_change(actor, variant.league_id):
        whose = "another league's" if variant.league_id else "for everyone"
        raise Forbidden(f"That variant is {whose}. Copy it to make one of your own.")


def _store(variant: Variant, by: Actor) -> None:
    others = Variant.objects.exclude(id=variant.id or 0)
    in_sight = others.filter(Q(league=None) | Q(league__in=leagues_run_by(by)))
    if in_sight.filter(slug=variant.slug).exists():
        raise Invalid.at("slug", detail="A variant with this short name already exists.")
    for slug in _short_names(variant.slug, variant.league):
        variant.slug = slug
        try:
            with transaction.atomic():
                return variant.save()
        except IntegrityError:
            if not others.filter(slug=slug).exists():
                raise


def _short_names(wanted: str, league: League | None) -> Iterator[str]:
    """The API finds a variant by its short name alone, so no two share one. Where a league out
    of sight has the one that is wanted, this league's own short name is added to it."""
    yield wanted
    own = f"-{league.slug[:20]}" if league else ""
    for ending in chain([own], (f"{own}-{number}" for number in count(2))):
        yield wanted[: LONGEST_SLUG - len(ending)] + ending


def _fill(variant: Variant, fields: dict[str, Any]) -> None:
    set_checked(variant, fields, FIELDS)
    try:
        variant.rules = variant.parsed_rules().spelled_out()
    except InvalidRules as invalid:
        raise refusal_of(invalid) from None
