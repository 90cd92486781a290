"""Fixtures: a mixer whose rounds are all started at once, each with a deadline."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from games.leagues.access import Actor
from games.leagues.changes import changing
from games.models import Correction, League, Match, Table, Tournament, Variant
from games.models.season import YEARS
from games.models.tournament import MOST_ROUNDS
from games.tournaments import draw
from games.tournaments.changes import changing_tournament, check_not_over, publish
from games.tournaments.entrants import enter
from games.tournaments.lifecycle import create_tournament, revise_in_the_calendar, seasons_points
from games.tournaments.problems import CannotDraw, DrawOutdated
from games.tournaments.progress import Progress, standing_matches
from players.core.problems import Invalid

LONGEST_GAP = 366
END_OF_A_DAY = time(23, 59)


def create_round_robin(
    league: League,
    by: Actor,
    *,
    name: str,
    variant: Variant | str,
    players: Sequence[UUID],
    first_closes_at: datetime,
    every_days: int,
) -> Tournament:
    """Everyone meets everyone once, at tables of two, and walkovers count."""
    if not 2 <= len(players) <= MOST_ROUNDS:
        detail = f"Choose 2 to {MOST_ROUNDS} members. For more, make a list for each division."
        raise Invalid.at("players", detail=detail)
    with changing(league.id, by):
        tournament = create_tournament(
            league,
            by,
            name=name,
            variant=variant,
            format=Tournament.Format.MIXER,
            table_size=2,
            # With an odd number, each has a bye.
            rounds=len(players) - 1 + len(players) % 2,
            points=seasons_points(league, _checked(league, first_closes_at, "first_closes_at")),
            walkovers_count=True,
        )
        enter(tournament, players, by)
        draw.with_a_proposal(
            tournament,
            by,
            lambda proposal: schedule(tournament, proposal, first_closes_at, every_days, by),
            all_rounds=True,
        )
    return tournament


def schedule(
    tournament: Tournament,
    proposal: draw.Proposal | None,
    first_closes_at: datetime | date,
    every_days: int,
    by: Actor,
) -> None:
    """Start all of a mixer's rounds that are left, from a proposal for `all_rounds`."""
    league = tournament.league
    first = _checked(league, first_closes_at, "first_closes_at")
    if not 1 <= every_days <= LONGEST_GAP:
        raise Invalid.at("every_days", detail=f"Give 1 to {LONGEST_GAP} days.")
    with changing_tournament(tournament, by):
        check_not_over(tournament)
        progress = Progress.of(tournament)
        if tournament.format != Tournament.Format.MIXER:
            raise CannotDraw(
                "Only a mixer is drawn ahead. Give each round its deadline as it comes."
            )
        if progress.next_is_knockout:
            raise CannotDraw("Every round has been started. Move their deadlines one by one.")
        drawn = draw.store(tournament, proposal, by)
        assert proposal
        if len(proposal.brief.entrants) < len(progress.active):
            raise DrawOutdated("Entrants kept arriving while the fixtures were drawn. Try again.")
        drawn.started_at, drawn.closes_at = timezone.now(), first
        drawn.save(update_fields=["started_at", "closes_at"])
        for gaps, later in enumerate(proposal.later, 1):
            closes_at = later_by_the_clock(league, first, timedelta(days=gaps * every_days))
            draw.create_round(
                tournament,
                later,
                number=drawn.number + gaps,
                seed=drawn.seed,
                started_at=drawn.started_at,
                closes_at=_checked(league, closes_at, "first_closes_at"),
            )
        revise_in_the_calendar(tournament)
        publish(tournament)


def later_by_the_clock(league: League, moment: datetime, gap: timedelta) -> datetime:
    """Whole days keep the hour, across a change of the league's clocks."""
    return (moment.astimezone(league.zone) + gap).astimezone(UTC)


def move_deadline(
    tournament: Tournament,
    number: int,
    closes_at: datetime | date | None,
    by: Actor,
    *,
    later_ones_too: bool = False,
) -> None:
    """None takes the deadline away. Later rounds can be moved by as much as this one."""
    league = tournament.league
    new = _checked(league, closes_at, "closes_at") if closes_at else None
    with changing_tournament(tournament, by) as log:
        check_not_over(tournament)
        progress = Progress.of(tournament)
        drawn = progress.stage(number).round
        if (old := drawn.closes_at) == new:
            return
        deadlines, where = {drawn: new}, drawn.in_a_sentence
        if later_ones_too and old and new:
            gap = new.astimezone(league.zone) - old.astimezone(league.zone)
            for later in (stage.round for stage in progress.stages[number:]):
                if later.closes_at:
                    moved = later_by_the_clock(league, later.closes_at, gap)
                    deadlines[later] = _checked(league, moved, "closes_at")
            where += " and those after it" * (len(deadlines) > 1)
        for each, deadline in deadlines.items():
            each.closes_at = deadline
            each.save(update_fields=["closes_at"])
        if drawn.started_at:
            was, now = (_in_words(league, each) for each in (old, new))
            log(Correction.Kind.DEADLINE, f"{where}, from {was} to {now}")
            revise_in_the_calendar(tournament)
            publish(tournament)


def overdue_tables(league: League) -> QuerySet[Table]:
    """Those past their deadline at which play has not begun, the longest overdue first."""
    begun = standing_matches().exclude(status=Match.Status.WAITING).filter(table=OuterRef("id"))
    tables = Table.objects.filter(
        ~Exists(begun),
        round__tournament__league=league,
        round__tournament__status=Tournament.Status.RUNNING,
        round__started_at__isnull=False,
        round__closes_at__lte=timezone.now(),
        entrant_ids__len__gt=F("absent_ids__len") + 1,
    )
    related = tables.select_related("round__tournament").defer("round__plan")
    return related.order_by("round__closes_at", "round", "number")


def _checked(league: League, deadline: datetime | date, name: str) -> datetime:
    """A day stands for its last minute."""
    if deadline.year not in YEARS:
        raise Invalid.at(name, detail=f"Keep to the years {YEARS[0]} to {YEARS[-1]}.")
    if not isinstance(deadline, datetime):
        deadline = datetime.combine(deadline, END_OF_A_DAY, league.zone)
    return deadline.astimezone(UTC)


def _in_words(league: League, deadline: datetime | None) -> str:
    return f"{deadline.astimezone(league.zone):%Y-%m-%d %H:%M}" if deadline else "none"
