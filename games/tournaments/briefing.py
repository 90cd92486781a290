"""What the draw of the next round is made from."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random
from uuid import UUID

from django.utils import timezone

from games.leagues.seasons import RANKED_GAMES, matches_of, season_on
from games.leagues.standings.ratings import Skill
from games.leagues.standings.table import standings
from games.models import Seat, Tournament
from games.stats.season_points import PARTS
from games.strategy.pausing import with_pauses
from games.tournaments.advancing import seeding, still_in
from games.tournaments.draws.brief import Brief, Seating
from games.tournaments.progress import Progress, Stage
from games.tournaments.standings import by_points

#: Of a season's matches, or of all if there is no season, the latest are looked through.
MOST_MATCHES_RECALLED = 2000


def brief_for(progress: Progress, seed: int) -> Brief:
    tournament = progress.tournament
    past = tuple(_seating(stage) for stage in progress.started)
    if progress.next_is_knockout:
        seeds = seeding(progress) or _seeds(progress, seed)
        left = still_in(progress) if progress.knockout else seeds
        return Brief("knockout", tuple(left), tournament.table_size, past, seeding=tuple(seeds))
    entrants, season = progress.active, _met_this_season(progress)
    if tournament.format == Tournament.Format.SWISS and past:
        table = by_points(progress, progress.started)
        standing = {each.entrant: (each.points / PARTS, each.rank) for each in table}
        return Brief("swiss", tuple(entrants), tournament.table_size, past, season, standing)
    mixer = tournament.format == Tournament.Format.MIXER
    planned = progress.started[-1].round.plan if past else []
    return Brief(
        "mixer",
        tuple(entrants),
        tournament.table_size,
        past,
        season,
        rounds_left=(tournament.rounds or 0) - len(past) if mixer else 1,
        plan=tuple(Seating.of(*each) for each in planned),
    )


def _seating(stage: Stage) -> Seating:
    return Seating.of((sitting.table.present_ids for sitting in stage.contests), stage.byes)


def _seeds(progress: Progress, seed: int) -> list[int]:
    """By the standings at a cut, and otherwise by all-time rating. By lot among equals."""
    tournament, seeds = progress.tournament, progress.active
    Random(seed).shuffle(seeds)
    if tournament.cut:
        rank = {each.entrant: each.rank for each in by_points(progress, progress.started)}
        return sorted(seeds, key=rank.__getitem__)[: tournament.cut]
    rating = {row.player.id: row.rating for row in standings(tournament.league)}
    players, unrated = progress.entrants, Skill().rating
    return sorted(seeds, key=lambda each: -rating.get(players[each].player_id, unrated))


def _met_this_season(progress: Progress) -> Counter[tuple[int, int]]:
    """Outside this tournament."""
    tournament, entrant_of = progress.tournament, progress.entrant_of
    season = season_on(tournament.league, timezone.now())
    played = matches_of(tournament.league, season).filter(status="finished", voided=False)
    elsewhere = played.filter(game__in=RANKED_GAMES).exclude(tournament=tournament)
    latest = elsewhere.order_by("-played_at")[:MOST_MATCHES_RECALLED]
    seats = Seat.objects.filter(match__in=latest.values("id")).values_list("match", "player")
    tables: dict[UUID, list[int]] = defaultdict(list)
    for match_id, player_id in with_pauses(seats):
        if player_id in entrant_of:
            tables[match_id].append(entrant_of[player_id])
    pairs = (combinations(sorted(table), 2) for table in with_pauses(tables.values()))
    return Counter(pair for table in pairs for pair in table)
