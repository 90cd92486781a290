"""Checking a league's standings against its matches, with nothing but its export."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from msgspec import UNSET, convert

from games.leagues.exports.file_reading import (
    ExportedLeague,
    ExportedMatch,
    ExportedSeason,
    read_league,
)
from games.leagues.filters import Span
from games.leagues.standings.records import BestOf, Totals
from games.leagues.standings.results import Placing, Result, Scored, by_place
from games.leagues.standings.skills import RATED_BY, Skill
from games.leagues.standings.table import Ranked, ranked
from games.models.season import usual_tie_breaks
from games.rules.replay import Mismatch
from games.stats.season_points import PARTS, Calendar
from games.stats.totals import TOTAL_EVENTS
from players.names import isolated

TAKEN_AS_STATED = (
    "Not checked, because the file is the only witness: who sat where, which matches are ranked "
    "or voided, the seasons, adjustments and walkovers, and that no match is left out."
)


def verify_standings(document: dict[str, Any]) -> list[str]:
    """What was checked and what was not. Raises `Mismatch`. Verify the matches first."""
    export = read_league(document)
    if export.after is not None:
        return ["Not checked: the standings, since this file has only the matches that changed."]
    try:
        _check(export)
        _check_names(export)
    except Mismatch as mismatch:
        if export.changed_meanwhile:
            again = "The league was corrected while this file was written, so export it again."
            raise Mismatch(f"{mismatch} {again}") from None
        raise
    rated = export.rated_by == RATED_BY
    checked = f"matches, wins, points, mean totals{', ratings' if rated else ''} and order"
    unchecked = ["accuracy and luck"]
    if not rated:
        unchecked.append("ratings, which another release worked out")
    if export.tournaments:
        unchecked.append("the tournaments' own standings")
    return [
        f"Verified: the {checked} of all {len(export.standings)} rows of the standings.",
        f"Not checked: {'; '.join(unchecked)}.",
        TAKEN_AS_STATED,
        *_named_otherwise(export),
    ]


def _check(export: ExportedLeague) -> None:
    season = _season_of(export)
    totals = _totals(export, season)
    listed = [row.player.id for row in export.standings]
    if len(set(listed)) < len(listed):
        raise Mismatch("The standings list a player twice.")
    if missing := totals.records.keys() - set(listed):
        raise Mismatch(f"The standings lack player {min(missing)}, who has a result or points.")
    for row in export.standings:
        if row.player.id not in totals.records:
            raise Mismatch(f"The standings list {row.player.name}, who has no result or points.")
        if export.rated_by != RATED_BY:
            totals.records[row.player.id].skill = Skill(row.rating, 0)
    minimum, tie_breaks = (season.minimum_matches, season.tie_breaks) if season else (0, None)
    records = [totals.records[id] for id in listed]
    table = ranked(records, minimum, usual_tie_breaks() if tie_breaks is None else tie_breaks)
    right = {each.record.player_id: _figures(each, export.rated_by == RATED_BY) for each in table}
    # A wrong figure says more than the wrong ranks that follow from it.
    for field in next(iter(right.values()), ()):
        for row in export.standings:
            what = f"In the standings, {row.player.name}'s `{field}`"
            if getattr(row, field) is not UNSET:
                _same(what, getattr(row, field), right[row.player.id][field])
    if (ranks := [row.rank for row in export.standings]) != sorted(ranks):
        raise Mismatch("The rows of the standings are not in the order of their ranks.")


def _check_names(export: ExportedLeague) -> None:
    """Changing the names of two rows would alter the table as surely as changing its figures."""
    members = {member.player.id: member for member in export.members}
    for number, row in enumerate(export.standings, 1):
        if (member := members.get(row.player.id)) is None:
            raise Mismatch(f"The standings list {row.player.name}, who is not a member.")
        for shown, own in (row.player.name, member.player.name), (row.name, member.name):
            if shown != own:
                raise Mismatch(f"Row {number} of the standings says {shown}, but it is {own}'s.")
        namesake = f"{isolated(row.name or '')} ("
        if row.label and row.label != row.name and not row.label.startswith(namesake):
            raise Mismatch(f"Row {number} of the standings is labelled as another: {row.label}.")


def _named_otherwise(export: ExportedLeague) -> list[str]:
    """No fault, since a copy that is kept up to date has former names in its older matches."""
    names = {row.player.id: row.player.name for row in export.standings}
    seated = (seat.player for match in export.matches for seat in match.seats if seat.player)
    others = {each.id: each.name for each in seated if names.get(each.id, each.name) != each.name}
    return [
        f"Not checked: that {names[id]} in the standings is {other} in the matches, renamed."
        for id, other in others.items()
    ]


def _figures(row: Ranked, is_rated: bool) -> dict[str, object]:
    record = row.record
    skill = {"rating_mean": record.skill.mean, "rating_deviation": record.skill.deviation}
    return {
        "matches": record.matches,
        "wins": record.wins,
        "adjustment": record.adjusted / PARTS,
        "walkovers": record.walkovers,
        "dropped_points": record.dropped_points,
        "points": record.points,
        "mean_total": record.mean_total,
        "rating": record.rating,
        **(skill if is_rated else {}),
        "qualified": row.qualified,
        "rank": row.rank,
        "tie_break": row.tie_break,
    }


def _season_of(export: ExportedLeague) -> ExportedSeason | None:
    season = next((each for each in export.seasons if each.slug == export.season), None)
    if export.season is not None and season is None:
        raise Mismatch(f"The export is of the season {export.season!r}, which it does not list.")
    return season


def _span_of(export: ExportedLeague, season: ExportedSeason | None) -> Span:
    asked, term = Span(export.since, export.until), season and export.term(season)
    return asked.within(term.start, term.end) if term else asked


def _totals(export: ExportedLeague, season: ExportedSeason | None) -> Totals:
    """A copy that is kept up to date may hold matches that no longer fit its filter."""
    totals, calendar, span = Totals(), export.calendar(), _span_of(export, season)
    if season:
        totals.best_of = BestOf.of(season.best_matches, season.best_nights, export.league.time_zone)
    results = sorted(_results(export, calendar), key=lambda r: (r.played_at, r.created_at, r.id))
    for result in results:
        if result.played_at in span:
            totals.add(result, calendar)
    for each in export.adjustments:
        if export.midnight(each.on) in span and not (export.tournament or export.variant):
            totals.record_of(each.player.id).adjusted += round(each.points * 100) * PARTS // 100
    if len({each.table for each in export.walkovers}) < len(export.walkovers):
        raise Mismatch("A table's walkover is in the file twice.")
    for number, won in enumerate(export.walkovers, 1):
        _same(f"Walkover {number}: its `points`", won.points, calendar.for_a_win(won.at))
        if won.at in span:
            totals.add_walkover(won.player.id, won.at, won.tournament, calendar)
    totals.drop_the_worst()
    return totals


def _results(export: ExportedLeague, calendar: Calendar) -> Iterator[Result]:
    """Those that count, at any time. Each match's `season` and `points` are checked on the way."""
    seen = set[UUID]()
    for number, match in enumerate(export.matches, 1):
        if match.id in seen:
            raise Mismatch(f"Match {number} is in the file twice.")
        seen.add(match.id)
        at, points, counts = match.played_at, None, _counts(match, export)
        stands = match.status == "finished" and not match.voided
        if at and stands and (match.ranked or counts):
            placings = _placings(match, number)
            if match.ranked:
                points = calendar.points(at, [each.place for each in placings])
            if counts:
                yield Result(
                    match.id,
                    at,
                    match.created_at,
                    by_place(placings, _scored(match)),
                    match.ranked,
                    tournament=match.tournament,
                )
        if match.season is not UNSET:
            _same(f"Match {number}: its `season`", match.season, calendar.season_at(at))
        if match.points is not UNSET:
            _same(f"Match {number}: its `points`", match.points, points)


def _counts(match: ExportedMatch, export: ExportedLeague) -> bool:
    """As `Filter.counted` decides, but for the date."""
    chosen = match.tournament == export.tournament if export.tournament else match.ranked
    return chosen and export.variant in (None, match.variant)


def _placings(match: ExportedMatch, number: int) -> list[Placing]:
    """By seat."""
    placings = [
        Placing(seat.player.id, seat.place) for seat in match.seats if seat.player and seat.place
    ]
    if len({each.player_id for each in placings}) < len(match.seats):
        raise Mismatch(f"Match {number} does not have a player of its own in each seat.")
    return placings


def _scored(match: ExportedMatch) -> list[Scored]:
    """The match is finished, so its log has been verified."""
    undos = (event for event in match.events if event["type"] == "undone")
    undone = {number for undo in undos for number in range(undo["first"], undo["last"] + 1)}
    scored = [event for event in match.events if event["type"] in TOTAL_EVENTS]
    return convert([event for event in scored if event["number"] not in undone], list[Scored])


def _same(what: str, found: object, right: object) -> None:
    if found != right:
        raise Mismatch(f"{what} is {found}, but the file's matches and rules give {right}.")
