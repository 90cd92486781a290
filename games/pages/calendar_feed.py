"""A league's nights and deadlines as an iCalendar feed, for a calendar to subscribe to."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from uuid import uuid5

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from games.models import League, Tournament, TournamentRound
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
    for night, own in _events(league):
        page = reverse("tournament", args=[league.slug, night.id]) + key_query(request, league)
        calendar.add_component(event := Event())
        for name, value in (own | _shared(night, address(request, page))).items():
            event.add(name, value)
    if not calendar.subcomponents:
        # RFC 5545 wants one component at least, and a time zone puts nothing in anyone's diary.
        offsets = {"DTSTART": datetime(1970, 1, 1), "TZOFFSETFROM": ZERO, "TZOFFSETTO": ZERO}  # noqa: DTZ001
        calendar.add_component(zone := Timezone(tzid="UTC"))
        zone.add_component(standard := TimezoneStandard())
        for name, value in offsets.items():
            standard.add(name, value)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _events(league: League) -> Iterator[tuple[Tournament, dict[str, object]]]:
    """Each with its tournament. A deadline is a moment, so it has no end and takes up no time."""
    since = timezone.now() - KEPT_FOR
    dated = league.tournaments.filter(starts_at__gte=since).select_related("variant")
    for night in reversed(dated.order_by("-starts_at")[:MOST_EVENTS]):
        assert night.starts_at
        start, summary = night.starts_at.astimezone(UTC), _text(f"{league.name}: {night.name}")
        when = {"dtstart": start, "dtend": start + USUAL_LENGTH}
        yield night, {"uid": str(night.id), "summary": summary, **when}
    rounds = TournamentRound.objects.filter(tournament__league=league, closes_at__gte=since)
    started = rounds.exclude(started_at=None).select_related("tournament__variant").defer("plan")
    for drawn in reversed(started.order_by("-closes_at")[:MOST_EVENTS]):
        assert drawn.closes_at
        night, uid = drawn.tournament, uuid5(drawn.tournament_id, str(drawn.number))
        summary = _text(f"{league.name}: {night.name}, deadline for {drawn.in_a_sentence}")
        when = {"dtstart": drawn.closes_at.astimezone(UTC)}
        yield night, {"uid": str(uid), "summary": summary, "transp": "TRANSPARENT", **when}


def _shared(night: Tournament, page: str) -> dict[str, object]:
    return {
        "dtstamp": (night.calendar_changed_at or night.created_at).astimezone(UTC),
        "sequence": night.calendar_sequence,
        "description": _text(f"{night.variant.name}. {night.get_format_display()}."),
        "url": page,
        "status": "CANCELLED" if night.status == night.Status.CANCELLED else "CONFIRMED",
    }


def _text(typed: str) -> str:
    """icalendar escapes what has a meaning, but passes on the controls that the format forbids."""
    return " ".join("".join(c if c >= " " and c != "\x7f" else " " for c in typed).split())
