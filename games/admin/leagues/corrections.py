"""The log of corrections. It can only be read."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.admin.leagues.screen import LeagueScreen
from games.admin.member_names import Names, set_apart
from games.models import Correction, Seat
from players.names import isolated

IN_FINISHING_ORDER = Seat.objects.select_related("player").order_by("place", "number")


@admin.register(Correction)
class CorrectionAdmin(LeagueScreen[Correction]):
    allows = ("view",)
    blurb = "Who amended, voided or merged what, when and why."
    tab = "Corrections"

    list_display = fields = ("when", "league", "kind", "about", "why", "who")
    list_display_links = None
    list_filter = ["league", "kind"]
    search_fields = [
        "reason",
        "note",
        "by",
        "deleted_name",
        "by_player__name",
        "member__roster_name",
        "member__player__name",
    ]
    actions = None

    def get_queryset(self, request: HttpRequest) -> Any:
        corrections: Any = super().get_queryset(request)
        return (
            corrections.with_names()
            .select_related("league")
            .prefetch_related(Prefetch("match__seats", IN_FINISHING_ORDER))
            .annotate(played_at=Coalesce("match__played_at", "match__created_at"))
        )

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        names = Names(*{correction.league_id for correction in listing.result_list})
        for correction in listing.result_list:
            correction.names = names
        return listing

    @admin.display(ordering="at")
    def when(self, correction: Correction) -> str:
        at = correction.at.astimezone(correction.league.zone)
        return f"{at.day} {at:%b %Y, %H:%M %Z}"

    @admin.display(ordering="by")
    def who(self, correction: Correction) -> str:
        return set_apart(correction.who)

    @admin.display(description="Reason")
    def why(self, correction: Correction) -> str:
        return set_apart(correction.reason) if correction.reason else ""

    def about(self, correction: Any) -> str:
        league_id = correction.league_id
        names = getattr(correction, "names", None) or Names(league_id)
        parts: list[str] = []
        if match_id := correction.match_id:
            page = reverse("admin:games_match_change", args=[match_id])
            at = correction.played_at.astimezone(correction.league.zone)
            seats = correction.match.seats.all()
            players = ", ".join(isolated(names.of_player(league_id, s.player)) for s in seats)
            label = f"The match of {at.day} {at:%b %Y, %H:%M:%S} ({players})"
            parts.append(format_html('<a href="{}">{}</a>', page, label))
        if member := correction.member:
            page = reverse("admin:games_membership_change", args=[member.id])
            link = format_html('<a href="{}">{}</a>', page, names.of_member(member))
            parts.append(str(member) if member.player.is_program else link)
        elif correction.deleted_player or correction.kind == Correction.Kind.DELETE_MEMBER:
            parts.append(f"{isolated(correction.deleted_name or 'A member')} (deleted)")
        if correction.into:
            word = "from" if correction.kind == Correction.Kind.UNMERGE else "into"
            parts.append(f"{word} {names.of_member(correction.into)}")
        named = format_html_join(" ", "{}", zip(parts))
        return format_html_join(": ", "{}", zip(filter(None, [named, correction.note])))
