"""Making a league, and changing its settings."""

from collections.abc import Iterable
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.leagues.access import Actor, Power, check_may
from games.leagues.changes import changing
from games.leagues.validation import set_checked
from games.models import League, Variant
from games.models.league import new_join_code, time_zones
from players.core.problems import Invalid

#: Beside `variants`, which takes variants or their slugs. With none, any may be played.
SETTINGS = (
    *("slug", "name", "public", "time_zone", "needs_approval", "shows_roster_names"),
    *("scorekeepers_only", "member_reports", "weekly_cap", "weekly_pair_cap"),
)


@transaction.atomic
def create_league(slug: str, by: Actor, **settings: Any) -> League:
    check_may(by, Power.RUN_SERVER)
    league = League()
    _save(league, {"name": slug, **settings, "slug": slug})
    return league


def edit_league(league: League, by: Actor, **settings: Any) -> League:
    with changing(league.id, by) as edit:
        if _save(League.objects.get(id=league.id), settings):
            edit.announce("settings")
        league.refresh_from_db()
    return league


def renew_join_code(league: League, by: Actor) -> str:
    with changing(league.id, by):
        league.join_code = new_join_code()
        league.save(update_fields=["join_code"])
    return league.join_code


def variants_on_offer(league: League | None) -> QuerySet[Variant]:
    """Everyone's and the league's own. A retired one only if it is chosen already."""
    usable = Variant.objects.filter(Q(league=None) | Q(league=league))
    kept = Q(id__in=league.variants.values("id")) if league else Q()
    return usable.filter(Q(retired=False) | kept)


def _save(league: League, settings: dict[str, Any]) -> bool:
    """Whether anything changed."""
    variants = settings.pop("variants", None)
    zone = settings.get("time_zone", league.time_zone)
    if zone != league.time_zone and zone not in dict(time_zones()):
        raise Invalid.at("time_zone", detail="Give a zone such as Europe/Dublin, or UTC.")
    if settings.get("public") and not league.public:
        # Until now only members and holders of a key saw them. Publishing them is its own choice.
        settings.setdefault("shows_roster_names", False)
    changed = set_checked(league, settings, SETTINGS)
    if {"weekly_cap", "weekly_pair_cap"}.intersection(changed):
        league.caps_set_at = timezone.now()
        changed.append("caps_set_at")
    try:
        with transaction.atomic():
            league.save(update_fields=changed if league.pk else None)
    except IntegrityError:
        raise Invalid.at("slug", detail="Another league has that short name.") from None
    chose = variants is not None and _choose_variants(league, variants)
    return chose or bool(changed)


def _choose_variants(league: League, variants: Iterable[Variant | str]) -> bool:
    offered = {variant.slug: variant for variant in variants_on_offer(league)}
    slugs = [each if isinstance(each, str) else each.slug for each in variants]
    for number, slug in enumerate(slugs):
        if slug not in offered:
            raise Invalid.at("variants", number, detail=f"Give any of {', '.join(offered)}.")
    before = set(league.variants.values_list("slug", flat=True))
    league.variants.set([offered[slug] for slug in slugs])
    return before != set(slugs)
