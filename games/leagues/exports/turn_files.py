"""Flat turns as JSON Lines or CSV: a league's, or one player's own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from uuid import UUID

from django.db.models import Q, QuerySet
from msgspec import to_builtins
from msgspec.json import Encoder

from games.leagues.exports.csv_files import BOM, Cell, csv_lines
from games.leagues.standings.results import in_order_of_play
from games.leagues.standings.roster import roster_of
from games.leagues.statistics.coverage import Coverage
from games.models import Match, Season, Seat
from games.stats.season_points import Calendars
from games.stats.threes.logged_matches import logged_matches
from games.stats.threes.turn_rows import TurnRow, turn_rows
from players.core.pauses import with_pauses

ROWS_A_PIECE = 200


def league_turns(
    coverage: Coverage, inside: bool, on_read: Callable[[int], object] = bool
) -> Iterator[TurnRow]:
    names = {id: member.name for id, member in roster_of(coverage.league, inside).items()}
    return _turns_of(coverage.matches(), names, on_read)


def own_turns(player_id: UUID, matches: QuerySet[Match]) -> Iterator[TurnRow]:
    """Their own seat's, in those of `matches` that they finished, counted or not."""
    seated = Seat.objects.filter(player=player_id).values("match")
    finished = matches.filter(id__in=seated, game="threes", status=Match.Status.FINISHED)
    return (row for row in _turns_of(finished, {}, bool) if row.player == player_id)


def in_seasons_called(slug: str, player_id: UUID) -> Q:
    """Each of a player's leagues may have a season of that name."""
    seasons = Season.objects.filter(slug=slug, league__memberships__player=player_id)
    found = Q(pk__in=[])
    for season in seasons.select_related("league"):
        start, end = season.span
        found |= Q(league=season.league_id, played_at__gte=start, played_at__lt=end)
    return found


def as_json_lines(rows: Iterable[TurnRow]) -> Iterator[bytes]:
    return map(Encoder().encode_lines, _pieces(rows))


def as_csv(rows: Iterable[TurnRow]) -> Iterator[bytes]:
    yield BOM + csv_lines([TurnRow.__struct_fields__])
    for piece in _pieces(rows):
        yield csv_lines(map(_cells, piece))


def _turns_of(
    matches: QuerySet[Match], names: dict[UUID, str], on_read: Callable[[int], object]
) -> Iterator[TurnRow]:
    calendars = Calendars()
    for match in logged_matches(in_order_of_play(matches)):
        yield from turn_rows(match, calendars, names)
        on_read(1)


def _pieces(rows: Iterable[TurnRow]) -> Iterator[list[TurnRow]]:
    rest = iter(rows)
    return with_pauses(iter(lambda: list(islice(rest, ROWS_A_PIECE)), []))


def _cells(row: TurnRow) -> Iterable[Cell]:
    cells: dict[str, Cell] = to_builtins(row) | {"kept": " ".join(map(str, row.kept))}
    return cells.values()
