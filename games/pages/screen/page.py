"""The screen's page. Its script fetches the same page again whenever the league changes."""

from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

import segno
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from games.leagues.change_feed import latest_numbers
from games.leagues.filters import Filter
from games.leagues.seasons import current_season
from games.leagues.standings.memo import Memos
from games.leagues.standings.revisions import version_of
from games.leagues.standings.roster import roster_of
from games.leagues.standings.table import standings_of
from games.models import League, Tournament
from games.pages import programme
from games.pages.league_pages import address, screen_page, show
from games.pages.named_rounds import NamedRound, NamedTournament
from games.pages.screen import layout
from games.pages.screen.layout import Slide, slides
from games.pages.tournaments import check_in_path
from players.names import sort_key

#: Beside a night, the season gives way sooner to tonight's standings.
MOST_OF_A_SEASON, MOST_BESIDE_A_NIGHT = 64, 30
NIGHTS_TO_COME = 4
PAGES = Memos[bytes](kept=32)


class Line(NamedTuple):
    rank: int
    name: str
    points: float
    withdrew: bool = False


@screen_page
def screen(request: HttpRequest, league: League) -> HttpResponse:
    """Every open screen asks at the same moment, so the page is drawn once for them all."""

    def version() -> object:
        # Which night is tonight's, and which season it is, change with the clock alone.
        minute = timezone.now().replace(second=0, microsecond=0)
        return version_of(league.id), latest_numbers([league.id]), minute

    # The address holds the host and the key, which are both in the page.
    key = league.id, request.build_absolute_uri()
    return HttpResponse(PAGES.get(key, version, lambda _: _drawn(request, league)))


def _drawn(request: HttpRequest, league: League) -> bytes:
    tournament = _asked_for(request, league) or programme.tonight(league)
    board = _night(request, league, tournament) if tournament else _between_nights(request, league)
    return show(request, league, "screen/screen.html", **board).content


def _asked_for(request: HttpRequest, league: League) -> Tournament | None:
    try:
        return league.tournaments.filter(id=UUID(request.GET.get("tournament", ""))).first()
    except ValueError:
        return None


def _night(request: HttpRequest, league: League, tournament: Tournament) -> dict[str, Any]:
    named = NamedTournament(tournament, is_member=False)
    current, following = _rounds_in_view(named)
    code = named.tournament.takes_entrants and _qr_code(address(request, check_in_path(tournament)))
    board = {"named": named, "current": current, "following": following, "code": code}
    if current is None:
        here = sorted(named.here, key=lambda person: sort_key(person.name))
        main = slides("check_in", "", here, layout.NAMES_BESIDE_THE_CODE) or [Slide("check_in")]
        return board | {"main": main, "side": _season(league, layout.ROWS)}
    if named.winners:
        main = [Slide("winners", entries=named.winners)]
    else:
        main = layout.table_slides(current, following)
    rows = layout.ROWS_ABOVE_THE_CODE if code else layout.ROWS
    table = named.standings()
    lines = [Line(row.rank, name, row.points, row.status == "withdrawn") for row, name in table]
    runners_up = [
        line
        for line, (row, _) in zip(lines, table, strict=True)
        if current.round.final
        and row.reached == current.round.number
        and row.player.id not in named.tournament.winners
    ]
    season = _season(league, rows, MOST_BESIDE_A_NIGHT)
    # A knockout is not decided by points, and its bracket says how it stands.
    says_little = tournament.format == "knockout" or (season and not named.view.progress.scores)
    return board | {
        "main": main + layout.bracket_slides(named),
        "side": ([] if says_little else slides("ranking", "Tonight", lines, rows)) + season,
        "runners_up": runners_up,
        "side_code": code and "Scan to check in",
    }


def _rounds_in_view(named: NamedTournament) -> tuple[NamedRound | None, NamedRound | None]:
    """The first two that have tables out, or else the last. Only a mixer can have two."""
    playing = [each for each in named.rounds if each.tables_out] or named.rounds[-1:]
    return next(iter(playing), None), next(iter(playing[1:]), None)


def _between_nights(request: HttpRequest, league: League) -> dict[str, Any]:
    coming = programme.to_come(league)[:NIGHTS_TO_COME]
    return {
        "main": _season(league, layout.ROWS) or [Slide("idle")],
        "side": slides("to_come", "Coming up", list(coming), NIGHTS_TO_COME),
        "code": _qr_code(address(request, f"{reverse('play')}#/league/{league.slug}")),
        "side_code": "Scan to play",
    }


def _season(league: League, rows: int, most: int = MOST_OF_A_SEASON) -> list[Slide]:
    season, roster = current_season(league), roster_of(league, False)
    lines = [
        Line(
            row.rank,
            roster[row.player.id].label if row.player.id in roster else row.name,
            row.points,
        )
        for row in standings_of(league, Filter(season), is_member=False)[:most]
    ]
    return slides("ranking", season.name if season else "All time", lines, rows)


@lru_cache(maxsize=32)
def _qr_code(link: str) -> SafeString:
    """The drawing holds none of the link's text, so it is safe as it is."""
    drawn = segno.make_qr(link, error="l").svg_inline(omitsize=True, light="#fff", border=4)
    return SafeString(drawn)
