"""A league's nights as an iCalendar feed, which a phone's calendar can subscribe to."""

from datetime import UTC, datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from games.models import League, Tournament
from games.pages.league_pages import address, key_query, league_page

#: A night has no set end, and a calendar needs one.
USUAL_LENGTH = timedelta(hours=3)
KEPT_FOR = timedelta(days=366)
MOST_EVENTS = 500
ZERO = timedelta(0)


@league_page
def calendar_feed(request: HttpRequest, league: League) -> HttpResponse:
    # Imported late, since it would add 2.6 MB to every process and few ever serve a calendar.
    from icalendar import Calendar, Event, Timezone, TimezoneStandard

    calendar = Calendar()
    calendar.add("prodid", "-//Trey//League nights//EN")
    calendar.add("version", "2.0")
    calendar.add("name", _text(league.name))
    calendar.add("x-wr-calname", _text(league.name))
    dated = league.tournaments.filter(starts_at__gte=timezone.now() - KEPT_FOR)
    for night in reversed(dated.select_related("variant").order_by("-starts_at")[:MOST_EVENTS]):
        page = reverse("tournament", args=[league.slug, night.id]) + key_query(request, league)
        calendar.add_component(event := Event())
        for name, value in _properties(league, night, address(request, page)).items():
            event.add(name, value)
    if not calendar.subcomponents:
        # RFC 5545 wants one component at least, and a time zone puts nothing in anyone's diary.
        offsets = {"DTSTART": datetime(1970, 1, 1), "TZOFFSETFROM": ZERO, "TZOFFSETTO": ZERO}  # noqa: DTZ001
        calendar.add_component(zone := Timezone(tzid="UTC"))
        zone.add_component(standard := TimezoneStandard())
        for name, value in offsets.items():
            standard.add(name, value)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _properties(league: League, night: Tournament, page: str) -> dict[str, object]:
    assert night.starts_at
    start = night.starts_at.astimezone(UTC)
    return {
        "uid": str(night.id),
        "dtstamp": (night.calendar_changed_at or night.created_at).astimezone(UTC),
        "sequence": night.calendar_sequence,
        "dtstart": start,
        "dtend": start + USUAL_LENGTH,
        "summary": _text(f"{league.name}: {night.name}"),
        "description": _text(f"{night.variant.name}. {night.get_format_display()}."),
        "url": page,
        "status": "CANCELLED" if night.status == night.Status.CANCELLED else "CONFIRMED",
    }


def _text(typed: str) -> str:
    """icalendar escapes what has a meaning, but passes on the controls that the format forbids."""
    return " ".join("".join(c if c >= " " and c != "\x7f" else " " for c in typed).split())
