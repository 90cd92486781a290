"""What waits for a player. The inbox lists it, and `player.wanted` tells of it.

Nothing is stored: each finder works its items out afresh, in a fixed number of statements, so an
item goes as soon as it is dealt with. To add a kind, name it in `Kind` and add to `FINDERS`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal, get_args
from uuid import UUID, uuid5

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games.leagues.access import shut_out
from games.matches.snapshots import SeatRow, Snapshot, read_matches
from games.models import Entrant, Match, Membership, Report, ReportSeat, Seat, Table, Tournament
from games.models.match import OPEN, IsAny
from games.models.membership import LEAGUE_NAME
from games.narration.cast import Cast
from games.narration.documents import document_of, narrated_match
from games.reports.documents import in_words, name_of, whole
from games.tournaments.progress import standing_matches
from players.api import shapes
from players.core.caller import Caller
from players.core.db import prepared
from players.core.pauses import with_pauses
from players.models import Player
from players.names import isolated

#: The most urgent first.
Kind = Literal["turn", "invitation", "report", "table"]
#: Whoever is at the table moves within this time, and needs no telling.
TELL_OF_A_TURN_AFTER = timedelta(seconds=10)


class InboxItem(Struct, frozen=True):
    """Something that waits for a player. `id` stays the same until it is dealt with, which for a
    `turn` is until play passes on. `league` is a slug. What does not apply is null.
    """

    id: UUID
    kind: Kind
    text: str
    match: UUID | None = None
    league: str | None = None
    tournament: UUID | None = None
    table: UUID | None = None
    report: UUID | None = None
    deadline: datetime | None = None


@dataclass(frozen=True)
class Wanted:
    """An item, and whom it waits for."""

    #: With an empty `text`. A sweep finds every item each second, and shows none of them.
    item: InboxItem
    text: Callable[[], str]
    player: shapes.Player
    #: The player, or a guest's host.
    account_id: UUID
    #: The league that the item is of, if the player is its member.
    league_id: int | None
    since: datetime
    #: When webhooks are told of it. None is never.
    tell_at: datetime | None
    #: A scorekeeper who acts for the player, and so has the item too.
    scorekeeper_id: UUID | None = None

    def with_text(self) -> InboxItem:
        return replace(self.item, text=self.text())

    def is_for(self, caller: Caller) -> bool:
        keeps_score = self.scorekeeper_id == caller.id and caller.has_scope("manage")
        return self.account_id == caller.id or keeps_score


@dataclass(frozen=True)
class Whose:
    """Whom to look for: these accounts with their guests, and every member of these leagues.

    A finder may also give the items of others at the same match or table.
    """

    accounts: Collection[UUID]
    leagues: Collection[int] = ()


def inbox_of(caller: Caller) -> list[InboxItem]:
    return [each.with_text() for each in own_among(find(Whose([caller.id])), caller)]


def find(whose: Whose) -> list[Wanted]:
    """By kind; then by deadline, with those that have none last; then the oldest first."""
    kinds = get_args(Kind)

    def urgency(wanted: Wanted) -> tuple[object, ...]:
        kind, deadline = kinds.index(wanted.item.kind), wanted.item.deadline
        return kind, deadline is None, deadline, wanted.since

    return sorted((wanted for finder in FINDERS for wanted in finder(whose)), key=urgency)


def own_among(found: Iterable[Wanted], caller: Caller) -> list[Wanted]:
    """A match that waits for several of the caller's seats is one item."""
    firsts: dict[tuple[UUID | None, ...], Wanted] = {}
    for wanted in found:
        if wanted.is_for(caller):
            firsts.setdefault((wanted.item.match, wanted.item.table, wanted.item.report), wanted)
    return list(firsts.values())


# A turn is known by its round, and by the last throw that another seat made.
OTHERS_LAST_THROWS = """
    SELECT (
        SELECT number FROM games_roll WHERE match_id = awaited.match AND seat <> awaited.seat
        ORDER BY number DESC LIMIT 1
    ) FROM unnest(%s::uuid[], %s::int[]) WITH ORDINALITY awaited (match, seat, n) ORDER BY n
"""


def _turns_and_invitations(whose: Whose) -> Iterator[Wanted]:
    if not (moved_at := _open_matches(whose)):
        return
    snapshots = read_matches(sorted(moved_at))
    # Whoever is no longer in a private league cannot open a match that their guests are in.
    guests = {
        (each.match.league_id, seat.account_id)
        for each in snapshots
        if each.match.league_id and each.match.private
        for seat in each.seats
        if seat.player and seat.player.host_id
    }
    hidden = shut_out(guests)
    awaited = [
        (each, move)
        for each in snapshots
        for move in each.awaiting
        if (each.match.league_id, each.seats[move.seat].account_id) not in hidden
    ]
    match_ids, seats = [each.match.id for each, _ in awaited], [move.seat for _, move in awaited]
    throws = prepared.rows(OTHERS_LAST_THROWS, [match_ids, seats])
    for (snapshot, move), (throw,) in with_pauses(zip(awaited, throws, strict=True)):
        assert snapshot.position
        since, is_a_race = moved_at[snapshot.match.id], "react" in move.actions
        which = f"{snapshot.position.state.round} {throw} {is_a_race}"
        tell_at = None if is_a_race else since + TELL_OF_A_TURN_AFTER
        yield _at_a_seat("turn", snapshot, snapshot.seats[move.seat], which, since, tell_at)
    tables = Table.objects.filter(id__in=[id for each in snapshots if (id := each.match.table_id)])
    closed = set(tables.filter(round__closes_at__lte=timezone.now()).values_list("id", flat=True))
    for snapshot in with_pauses(snapshots):
        since = snapshot.match.created_at
        for seat in snapshot.seats:
            if seat.status == "invited" and snapshot.match.table_id not in closed:
                yield _at_a_seat("invitation", snapshot, seat, "", since, since)


def _open_matches(whose: Whose) -> dict[UUID, datetime]:
    """Each with the time of its last move."""
    players = Player.objects.filter(Q(id__in=whose.accounts) | Q(host__in=whose.accounts))
    seated = Seat.objects.filter(
        IsAny(F("player"), ArraySubquery(players.values("id"))),
        place=None,
        status__in=[Seat.Status.IN, Seat.Status.INVITED],
        match__status__in=OPEN,
    )
    matches = Match.objects.filter(status__in=OPEN).values_list("id", "moved_at")
    return dict(
        seated.values_list("match", "match__moved_at").union(
            matches.filter(host__in=whose.accounts, scorekept=True),
            matches.filter(league__in=whose.leagues),
        )
    )


def _at_a_seat(
    kind: Kind,
    snapshot: Snapshot,
    seat: SeatRow,
    which: str,
    since: datetime,
    tell_at: datetime | None,
) -> Wanted:
    """`which` tells this item from the seat's earlier ones."""
    match, player = snapshot.match, seat.player
    assert player
    item = InboxItem(
        uuid5(match.id, f"{kind} {player.id} {which}"),
        kind,
        text="",
        match=match.id,
        league=match.league,
        tournament=match.tournament_id,
        table=match.table_id,
        deadline=match.deadline,
    )
    is_scorekept = kind == "turn" and match.host_keeps_score and seat.membership_id
    return Wanted(
        item,
        partial(_seat_text, kind, snapshot, seat),
        shapes.Player(player.id, player.name, player.kind),
        account_id=player.host_id or player.id,
        league_id=match.league_id if seat.membership_id else None,
        since=since,
        tell_at=tell_at,
        scorekeeper_id=match.host_id if is_scorekept else None,
    )


def _seat_text(kind: Kind, snapshot: Snapshot, seat: SeatRow) -> str:
    document = document_of(snapshot)
    cast, game = Cast.of(document), snapshot.referee.game.name
    if others := [each.number for each in snapshot.seats if each.player and each is not seat]:
        game += f" with {cast.names(others)}"
    if kind == "turn":
        return f"{game}: {narrated_match(document)['prompt']}"
    return f"{cast.name(seat.number)} is invited to {game}."


def _tables(whose: Whose) -> Iterator[Wanted]:
    """A table's match or report takes its place. Past its deadline, it waits for the organiser."""
    entered = Entrant.objects.filter(
        Q(player__in=whose.accounts) | Q(tournament__league__in=whose.leagues),
        tournament__status=Tournament.Status.RUNNING,
    )
    unplayed = Table.objects.filter(
        ~Exists(standing_matches().filter(table=OuterRef("id"))),
        ~Exists(Report.objects.pending().filter(table=OuterRef("id"))),
        ~Q(round__closes_at__lte=timezone.now()),
        round__tournament__in=entered.values("tournament"),
        round__started_at__isnull=False,
        entrant_ids__overlap=ArraySubquery(entered.values("id")),
    )
    unplayed = unplayed.select_related("round__tournament__league").defer("round__plan")
    in_order = unplayed.order_by("round__number", "id")
    tables = [table for table in in_order if len(table.present_ids) > 1]
    member = Membership.objects.filter(
        league=OuterRef("tournament__league"), player=OuterRef("player")
    )
    entrants = (
        Entrant.objects.select_related("player")
        .annotate(name=Subquery(member.values(name=LEAGUE_NAME)))
        .in_bulk({id for table in tables for id in table.present_ids})
    )
    for table in with_pauses(tables):
        present = [entrants[id] for id in table.present_ids if id in entrants]
        names = [each.name for each in present]
        for seat, entrant in enumerate(present):
            yield _at_a_table(table, entrant.player, partial(_table_text, table, names, seat))


def _table_text(table: Table, names: list[str], seat: int) -> str:
    cast = Cast(names)
    others = cast.names(other for other in range(len(names)) if other != seat)
    return (
        f"{isolated(table.round.tournament.name)}, round {table.round.number}: "
        f"{cast.name(seat)} is at table {table.number}, with {others}."
    )


def _at_a_table(table: Table, player: Player, text: Callable[[], str]) -> Wanted:
    round, tournament = table.round, table.round.tournament
    assert round.started_at
    item = InboxItem(
        uuid5(table.id, str(player.id)),
        "table",
        text="",
        league=tournament.league.slug,
        tournament=tournament.id,
        table=table.id,
        deadline=round.closes_at,
    )
    return Wanted(
        item,
        text,
        shapes.Player.of(player),
        account_id=player.id,
        league_id=tournament.league_id,
        since=round.started_at,
        tell_at=round.started_at,
    )


def _reports(whose: Whose) -> Iterator[Wanted]:
    theirs = ReportSeat.objects.filter(player__in=whose.accounts).values("report")
    leagues = Membership.objects.filter(player__in=whose.accounts).values("league")
    wanted = Q(league__in=leagues, id__in=theirs) | Q(league__in=whose.leagues)
    for report in with_pauses(whole(Report.objects.pending().filter(wanted))):
        for seat in report.confirmers:
            item = InboxItem(
                uuid5(report.id, str(seat.player_id)),
                "report",
                text="",
                league=report.league.slug,
                tournament=report.tournament_id,
                table=report.table_id,
                report=report.id,
            )
            yield Wanted(
                item,
                partial(_report_text, report),
                shapes.Player.of(seat.player),
                account_id=seat.player_id,
                league_id=report.league_id,
                since=report.created_at,
                tell_at=report.created_at,
            )


def _report_text(report: Report) -> str:
    names = [name_of(seat) for seat in report.seats.all()]
    told = in_words(report, [*map(Cast(names).name, range(len(names)))])
    return f"{told} {report.note}".strip()


FINDERS: tuple[Callable[[Whose], Iterable[Wanted]], ...] = (
    _turns_and_invitations,
    _reports,
    _tables,
)
