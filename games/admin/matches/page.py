"""A match's page: the facts that every match has, and its play as its own game tells it."""

from typing import Any

from django.http import HttpRequest

from games.admin.leagues.match_rows import listing
from games.admin.leagues.pages import back_to, tabs
from games.admin.matches.cast import listed
from games.admin.member_names import Names, set_apart
from games.admin.registry import GAME_SCREENS
from games.leagues.results import pushed_over_cap
from games.matches import documents
from games.matches.snapshots import read_match
from games.models import Match
from games.rules.registry import WORDINGS
from games.stats.reviews.panel import review_panel

ABANDONED_BECAUSE = {
    "called_off": "It was called off.",
    "idle": "Nobody moved for too long.",
    "deserted": "Too few players were left.",
}


def match_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    snapshot = read_match(match.id)
    screens = GAME_SCREENS[match.game]
    in_league = Names(match.league_id)
    seated = [in_league.of_player(match.league_id, seat.player) for seat in snapshot.seats]
    awaited = [set_apart(seated[each.seat]) for each in snapshot.awaiting]
    return {
        **tabs(match.league, "Matches"),
        "title": match.variant.name,
        "original": match,
        # What the API would show anyone, so that a secret or a code cannot reach the page early.
        "shown": documents.Match.of(snapshot),
        "zone": match.league.time_zone if match.league else "UTC",
        "awaited": listed(awaited) if awaited else "",
        "why_abandoned": _why_abandoned(match),
        "wording": WORDINGS[match.game](snapshot.referee.rules),
        "host": match.host and in_league.of_player(match.league_id, match.host),
        "corrections": match.corrections.with_names() if match.league else [],
        "replaced_by": Match.objects.filter(replaces=match).only("voided").first(),
        "over_the_cap": listing(match.league, pushed_over_cap(match))
        if match.league and match.voided
        else [],
        "back_here": back_to(request.path),
        "play_template": screens.template,
        "play": screens.context(snapshot, request.GET.get("page", "1")),
        "review": review_panel(match, seated),
    }


def _why_abandoned(match: Match) -> str:
    if match.status != Match.Status.ABANDONED:
        return ""
    ending = match.events.filter(type="abandoned").order_by("-number").first()
    return ABANDONED_BECAUSE.get(ending.data["reason"], "") if ending else ""
