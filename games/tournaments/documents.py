"""A tournament as JSON, for one kind of reader or for its league's export."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast
from uuid import UUID

from games import models
from games.leagues import tournament_shapes as shapes
from games.leagues.members.names import told_apart
from games.stats.season_points import PARTS
from games.stats.totals import mean_total
from games.tournaments.draw import why_no_draw
from games.tournaments.progress import Progress, Sitting, Stage, entrants_of, name_of, through_from
from games.tournaments.standings import Record, standings
from players.api.shapes import Player
from players.core.pauses import with_pauses


def summary_of(tournament: models.Tournament, is_member: bool = True) -> shapes.Tournament:
    return View(tournament, is_member).tournament


def views_of(tournaments: Sequence[models.Tournament], is_member: bool) -> list["View"]:
    """Of one league's. Each part is read for them all at once."""
    source = Source(tournaments)
    return [View(each, is_member, source=source) for each in tournaments]


@dataclass(frozen=True)
class Source:
    """The rows of some of a league's tournaments. Each kind is read when it is first asked for."""

    tournaments: Sequence[models.Tournament]

    @cached_property
    def progress(self) -> dict[UUID, Progress]:
        return {each.tournament.id: each for each in Progress.of_each(self.tournaments)}

    @cached_property
    def entrants(self) -> dict[UUID, list[models.Entrant]]:
        return entrants_of(self.tournaments)

    @cached_property
    def in_knockout(self) -> set[UUID]:
        rounds = models.TournamentRound.objects.filter(tournament__in=self.tournaments)
        started = rounds.filter(knockout=True).exclude(started_at=None)
        return set(started.values_list("tournament", flat=True))

    @cached_property
    def members(self) -> dict[UUID, models.Membership]:
        """By player."""
        entered = models.Entrant.objects.filter(tournament__in=self.tournaments).values("player")
        members = self.tournaments[0].league.memberships.filter(player__in=entered)
        return {member.player_id: member for member in members.select_related("player")}


class View:
    """Each part is read when it is first asked for.

    `is_member` is for members and organisers, and `with_draft` for those who may manage it.
    """

    def __init__(
        self,
        stored: models.Tournament,
        is_member: bool = True,
        with_draft: bool = False,
        source: Source | None = None,
    ) -> None:
        self.stored, self.is_member, self.with_draft = stored, is_member, with_draft
        self._source = source or Source([stored])

    @cached_property
    def tournament(self) -> shapes.Tournament:
        stored, entrants = self.stored, self._source.entrants[self.stored.id]
        members = self._members_of(entrants)
        labels = told_apart(members.values(), self.is_member)
        who = [self._who(each, members) for each in entrants]
        own = {
            "league": stored.league.slug,
            "variant": stored.variant.slug,
            "takes_entrants": not stored.is_over and stored.id not in self._source.in_knockout,
            "winners": [each.player_id for each in entrants if each.won],
            "entrants": [
                shapes.Entrant(**e, label=labels.get(e["player"].id, e["name"])) for e in who
            ],
        }
        rest = (name for name in shapes.Tournament.__struct_fields__ if name not in own)
        return shapes.Tournament(**cast(Any, own), **{name: getattr(stored, name) for name in rest})

    @cached_property
    def rounds(self) -> list[shapes.TournamentRound]:
        stages = self.progress.stages if self.with_draft else self.progress.started
        return [self._round(stage) for stage in stages]

    @cached_property
    def standings(self) -> list[shapes.TournamentStanding]:
        return [self._row(record) for record in standings(self.progress)]

    @cached_property
    def names(self) -> dict[UUID, str]:
        """By player, with namesakes told apart."""
        return told_apart(self._members.values(), self.is_member)

    @property
    def tables_out(self) -> list[tuple[shapes.TournamentRound, shapes.TournamentTable]]:
        playing = (each for each in self.rounds if each.status == "playing")
        return [
            (each, table) for each in playing for table in each.tables if table.status != "over"
        ]

    @property
    def unseated(self) -> list[UUID]:
        """Those who have arrived since the draft was drawn."""
        draft = self.progress.draft
        if draft is None or draft.round.knockout or not self.with_draft:
            return []
        return self.progress.players(sorted(set(self.progress.active) - set(draft.present)))

    @property
    def why_no_draw(self) -> str | None:
        return why_no_draw(self.progress)

    @cached_property
    def progress(self) -> Progress:
        return self._source.progress[self.stored.id]

    @cached_property
    def _members(self) -> dict[UUID, models.Membership]:
        return self._members_of(list(self.progress.entrants.values()))

    def _members_of(self, entrants: Sequence[models.Entrant]) -> dict[UUID, models.Membership]:
        # Since the members were read, someone may have entered, or a claim changed their player.
        known = self._source.members
        return {e.player_id: known.get(e.player_id) or e.membership for e in entrants}

    def _who(self, entrant: models.Entrant, members: dict[UUID, models.Membership]) -> Any:
        member = members[entrant.player_id]
        name = member.name_for(self.is_member)
        return {"player": Player.of(member.player), "name": name, "status": entrant.status}

    def _round(self, stage: Stage) -> shapes.TournamentRound:
        tables = [self._table(stage, sitting) for sitting in with_pauses(stage.contests)]
        over = all(table.status in ("over", "closed") for table in tables)
        absent = [each for sitting in stage.sittings for each in sitting.table.absent_ids]
        if stage.is_draft:
            absent = []
        return shapes.TournamentRound(
            number=stage.round.number,
            name=name_of(self.progress, stage),
            status="draft" if stage.is_draft else "over" if over else "playing",
            knockout=stage.round.knockout,
            final=stage.is_final,
            tables=tables,
            byes=self.progress.players(stage.byes),
            absent=self.progress.players(absent),
            by_lot=self.progress.players(stage.round.by_lot_ids),
            closes_at=stage.round.closes_at,
            walkovers=[] if stage.is_draft else self.progress.players(stage.walkovers),
        )

    def _table(self, stage: Stage, sitting: Sitting) -> shapes.TournamentTable:
        progress, table = self.progress, sitting.table
        scores = [progress.scores.get(table.id, {}).get(each) for each in table.present_ids]
        status = sitting.match_status or ("closed" if self.stored.is_over else "empty")
        return shapes.TournamentTable(
            id=table.id,
            number=table.number,
            players=progress.players(table.present_ids),
            match=sitting.match_id,
            status=cast(shapes.TableStatus, "over" if sitting.is_played else status),
            places=[score.place if score else None for score in scores],
            totals=[score.total if score and score.turns else None for score in scores],
            through=progress.players(through_from(progress, stage, sitting)),
        )

    def _row(self, record: Record) -> shapes.TournamentStanding:
        return shapes.TournamentStanding(
            rank=record.rank,
            **self._who(self.progress.entrants[record.entrant], self._members),
            matches=record.matches,
            wins=record.wins,
            byes=record.byes,
            points=round(record.points / PARTS, 2),
            opponents_points=round(float(record.opponents_points / PARTS), 2),
            mean_total=mean_total(record.total, record.turns),
            reached=record.reached,
            tie_break=record.tie_break,
        )
