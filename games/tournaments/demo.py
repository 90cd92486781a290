"""A finished cup and a night in progress, for the demo league."""

from django.db import transaction

from games.leagues.access import OPERATOR
from games.leagues.demo import VARIANT, birds_of, play_out, scorekeeper_of
from games.matches.store.league_changes import lock_league
from games.models import League, Table, Tournament
from games.tournaments.draw import draw_round
from games.tournaments.entrants import enter
from games.tournaments.lifecycle import create_tournament
from games.tournaments.rounds import start_round
from games.tournaments.tables import start_table_match


@transaction.atomic
def add_demo_tournaments(league: League) -> None:
    """Whichever of the two it lacks."""
    lock_league(league.id)
    if cup := _begin(league, name="The Golden Egg Cup", format="knockout", table_size=2):
        while not cup.is_over:
            _play(league, _next_tables(cup))
            cup.refresh_from_db()
    if night := _begin(league, name="Roost night", format="mixer", table_size=3, rounds=3, cut=3):
        _play(league, _next_tables(night))
        _play(league, _next_tables(night)[:-2])


def _begin(league: League, **settings: object) -> Tournament | None:
    """The demo knows its own by their host, since anything else about them can be edited."""
    own = league.tournaments.filter(matches__host=scorekeeper_of(league).id)
    birds = [bird.player_id for bird in birds_of(league)]
    if own.filter(format=settings["format"]).exists() or len(birds) < 2:
        return None
    tournament = create_tournament(league, OPERATOR, variant=VARIANT, **settings)
    enter(tournament, birds, OPERATOR)
    return tournament


def _next_tables(tournament: Tournament) -> list[Table]:
    drawn = draw_round(tournament, OPERATOR)
    start_round(tournament, drawn.number, OPERATOR)
    return list(drawn.tables.all())


def _play(league: League, tables: list[Table]) -> None:
    host = scorekeeper_of(league)
    for table in tables:
        play_out(league, start_table_match(host, table.id).match_id)
