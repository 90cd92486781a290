"""Sending, confirming and rejecting a report, and closing those that events have overtaken.

Each runs under the league's lock, so two confirmations at once make one match.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.leagues.access import OPERATOR, Actor, Power, may
from games.leagues.changes import changing
from games.leagues.results import NewResult, preview, record
from games.matches.league_terms import check_before_deadline
from games.matches.paper_results import PaperMatch, SeatResult
from games.matches.weekly_caps import Diary
from games.models import Entrant, League, Match, Membership, Report, ReportSeat, Seat, Table
from games.reports.documents import whole
from games.tournaments.changes import is_stopped
from games.tournaments.progress import standing_matches
from games.tournaments.table_results import record_table_result
from games.tournaments.tables import as_it_stands, check_free
from players.core.problems import Conflict, Forbidden, Invalid, LimitReached, NotFound

Status = Report.Status

#: These three are for each sender in a league. A day's rejected reports are kept, to be counted.
MOST_PENDING, MOST_A_DAY, REJECTED_KEPT = 50, 100, 100
#: Or two members could fill old weeks' caps, and alter a season that is over.
OLDEST = timedelta(days=14)
#: A report with no date may be of the match that another player reported this long ago.
LATELY = timedelta(days=2)
NO_SUCH_REPORT = "There is no such report, or it is another's."
TWIN = "That day has the same result already. Confirm this one only if they played again."


class ReportConflict(Conflict):
    code = "report_conflict"


def send_report(league: League, result: NewResult, by: Actor) -> Report:
    """If another player has sent the same, this gives theirs, confirmed if this sender may."""
    # Before the lock too, so that nobody without the right can keep the league waiting.
    _sender_in(league, by)
    with changing(league.id, by, power=None):
        league = League.objects.get(id=league.id)
        sender = _sender_in(league, by)
        table = result.table and as_it_stands(result.table)
        if table:
            check_free(table, even_if_waiting=True)
            check_before_deadline(table.round.closes_at)
        match = preview(league, replace(result, table=table))
        _check_may_report(sender, match, table)

        pending = whole(league.reports.pending().naming(sender.player_id).filter(table=table))
        waiting = list(pending.order_by("created_at"))
        alike = [each for each in waiting if _agrees(each, result, match, sender)]
        for report in alike:
            if _is_confirmer(report, by):
                return _confirm(report, by)
        for report in alike:
            # A table has one result, but two people may well play twice in a day.
            if table or report.sender.player_id != sender.player_id:
                return report
        for report in waiting:
            if table and report.sender.player_id == sender.player_id:
                _decide(report, Status.REJECTED, by, note="Its sender has sent another instead.")

        _make_room_for_another(sender)
        places = {seat.player_id: seat.place for seat in match.seats}
        has_twin = not table and (alike or _twins(league, match, places))
        return _store(sender, result, match, TWIN if has_twin else "")


def _sender_in(league: League, by: Actor) -> Membership:
    if (sender := league.memberships.seatable().filter(player=by.player_id).first()) is None:
        raise Forbidden("Only the league's active members report their results. Join it first.")
    if not league.member_reports:
        raise Forbidden("Members do not report results in this league. Tell a scorekeeper.")
    return sender


def _check_may_report(sender: Membership, match: PaperMatch, table: Table | None) -> None:
    if all(seat.player_id != sender.player_id for seat in match.seats):
        raise Forbidden("You report only a match that you played in. Ask one of its players.")
    if table and len(match.seats) < len(table.present_ids):
        detail = "Place everyone at the table. If someone did not play, ask the organiser."
        raise Invalid.at("results", detail=detail)
    if match.played_at.date() < (timezone.now() - OLDEST).date():
        detail = f"That is over {OLDEST.days} days ago. Ask the organiser to enter it."
        raise Invalid.at("played_at", detail=detail)


def _agrees(report: Report, result: NewResult, match: PaperMatch, sender: Membership) -> bool:
    """A total that only one of the two gives is no disagreement."""
    if report.places != {seat.player_id: seat.place for seat in match.seats}:
        return False
    totals = {s.player_id: (s.total, s.turns) for s in match.seats if s.total is not None}
    given = (seat for seat in report.seats.all() if seat.total is not None)
    if any(totals.get(s.player_id, (s.total, s.turns)) != (s.total, s.turns) for s in given):
        return False
    if result.table:
        return True
    if (report.variant, report.friendly) != (result.variant, result.friendly):
        return False
    if result.played_at is None and report.sender.player_id != sender.player_id:
        return match.played_at - report.played_at < LATELY
    zone = report.league.zone
    return report.played_at.astimezone(zone).date() == match.played_at.astimezone(zone).date()


def _twins(league: League, played: PaperMatch | Report, places: dict[UUID, int]) -> list[UUID]:
    at = played.played_at
    return [entry.id for entry in Diary(league, [at], places).alike(at, places)]


def _make_room_for_another(sender: Membership) -> None:
    seats = ReportSeat.objects.filter(player=sender.player_id, is_sender=True)
    sent = Report.objects.filter(league=sender.league_id, id__in=seats.values("report"))
    if sent.pending().count() >= MOST_PENDING:
        raise LimitReached(
            f"You have {MOST_PENDING} reports waiting. Have some confirmed, or take them back."
        )
    if sent.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
        raise LimitReached(f"You have sent {MOST_A_DAY} reports in a day. Send this one tomorrow.")
    rejected = sent.filter(status=Status.REJECTED).order_by("-created_at")
    Report.objects.filter(id__in=rejected[REJECTED_KEPT:].values("id")).delete()


def _store(sender: Membership, result: NewResult, match: PaperMatch, note: str) -> Report:
    report = Report.objects.create(
        league_id=sender.league_id,
        variant=result.variant,
        tournament_id=match.columns["tournament_id"],
        table=result.table,
        played_at=match.played_at,
        friendly=result.friendly,
        reference=result.reference,
        note=note,
    )
    ReportSeat.objects.bulk_create(
        ReportSeat(
            report=report,
            membership_id=seat.membership_id,
            player_id=seat.player_id,
            is_sender=seat.player_id == sender.player_id,
            place=seat.place,
            total=seat.total,
            turns=seat.turns,
        )
        for seat in match.seats
    )
    return _as_it_stands(report)


def confirm_report(report: Report, by: Actor) -> Report:
    """Confirming it again changes nothing. Only an organiser confirms one that was rejected."""
    with changing(report.league_id, by, power=None):
        report = _as_it_stands(report)
        if not (_is_confirmer(report, by) or _is_neutral_scorekeeper(report, by)):
            raise Forbidden(
                "A report is confirmed by an active member whom it places below its sender, or by "
                "a scorekeeper who is not in it. Ask one of them."
            )
        if report.status == Status.REJECTED and not may(by, Power.ORGANISE, report.league_id):
            raise ReportConflict(
                f"{report.note or 'This report has been rejected.'} "
                "Send a new report, or ask the organiser."
            )
        return report if report.status == Status.CONFIRMED else _confirm(report, by)


def reject_report(report: Report, by: Actor) -> Report:
    """Its sender may too, to take it back. Rejecting it again changes nothing."""
    with changing(report.league_id, by, power=None):
        report = _as_it_stands(report)
        is_sender = report.sender.player_id == by.player_id
        if not (is_sender or _is_confirmer(report, by) or _is_neutral_scorekeeper(report, by)):
            raise Forbidden(
                "A report is rejected by its sender, or by someone who could confirm it. "
                "If it is wrong, tell the organiser."
            )
        if report.status == Status.CONFIRMED:
            raise ReportConflict("This report has been confirmed. Ask the organiser to correct it.")
        return report if report.status == Status.REJECTED else _decide(report, Status.REJECTED, by)


def _as_it_stands(report: Report) -> Report:
    if found := whole(Report.objects.filter(id=report.id)).first():
        return found
    raise NotFound(NO_SUCH_REPORT)


def _is_confirmer(report: Report, by: Actor) -> bool:
    is_named = any(seat.player_id == by.player_id for seat in report.confirmers)
    return is_named and report.league.memberships.seatable().filter(player=by.player_id).exists()


def _is_neutral_scorekeeper(report: Report, by: Actor) -> bool:
    return by.player_id not in report.places and may(by, Power.KEEP_SCORE, report.league_id)


def _confirm(report: Report, by: Actor) -> Report:
    """The server records it, so the match has no host, as if an organiser had entered it."""
    league, at, reference = report.league, report.played_at, report.reference
    members = {m.player_id: m for m in league.memberships.filter(player__in=report.places)}
    seats = [
        SeatResult(members[s.player_id], s.place, s.total, s.turns) for s in report.seats.all()
    ]
    try:
        if report.table:
            match_id = record_table_result(
                report.table,
                seats,
                OPERATOR,
                played_at=at,
                reference=reference,
                even_if_waiting=True,
            ).id
        elif report.tournament:
            raise ReportConflict("Its table is no longer in the draw. Record it as a new result.")
        else:
            result = NewResult(report.variant, seats, at, report.friendly, reference)
            match_id = _entered_since(report) or record(league, [result], OPERATOR)[0].id
    except Invalid as refusal:
        detail = f"This report no longer fits the league. {refusal.errors[0].detail}"
        raise ReportConflict(detail) from None
    return _decide(report, Status.CONFIRMED, by, match_id)


def _entered_since(report: Report) -> UUID | None:
    """The same result, if a scorekeeper has entered it while the report waited."""
    twins = Match.objects.filter(id__in=_twins(report.league, report, report.places))
    entered = twins.filter(dice=Match.Dice.REPORTED, created_at__gt=report.created_at)
    own = entered.filter(reports=None, replaces=None, tournament=None, friendly=report.friendly)
    return own.values_list("id", flat=True).first()


def _decide(
    report: Report, status: str, by: Actor, match_id: UUID | None = None, note: str = ""
) -> Report:
    members = Membership.objects.filter(league=report.league_id, player=by.player_id)
    report.status, report.match_id, report.note = status, match_id, note
    report.decider, report.decider_login = members.first() if by.player_id else None, by.name
    report.decided_at = timezone.now()
    report.save()
    return report


def close_overtaken(league_id: int, tournament_id: UUID | None) -> None:
    """After a change to the league's members or to one tournament, under the league's lock.

    A report that agrees with the result that its table now has is confirmed by it.
    """
    pending = Report.objects.pending().filter(league=league_id)
    if reports := list(
        whole(pending.filter(tournament=tournament_id) if tournament_id else pending)
    ):
        for report, note, match_id in list(_overtaken(reports)):
            _decide(
                report, Status.CONFIRMED if match_id else Status.REJECTED, Actor(), match_id, note
            )


def _overtaken(reports: list[Report]) -> Iterator[tuple[Report, str, UUID | None]]:
    """Each with the reason, and the match that bears it out if there is one."""
    players = {player for report in reports for player in report.places}
    members = reports[0].league.memberships.seatable().filter(player__in=players)
    seatable = set(members.values_list("player", flat=True))
    tables = [report.table for report in reports if report.table]
    entrants = Entrant.objects.filter(id__in={id for table in tables for id in table.entrant_ids})
    player_of = dict(entrants.values_list("id", "player"))
    played = standing_matches().filter(table__in=tables, status=Match.Status.FINISHED)
    result_at = dict(played.values_list("table", "id"))

    def fits(report: Report, table: Table | None) -> bool:
        """Someone may play and withdraw before the report is confirmed."""
        if table is None:
            return False
        gone = {player_of[each] for each in table.withdrawn_ids}
        return report.places.keys() - gone == {player_of[each] for each in table.present_ids}

    for report in reports:
        if report.table_id and (match_id := result_at.get(report.table_id)):
            places = dict(Seat.objects.filter(match=match_id).values_list("player", "place"))
            if places == report.places:
                yield report, "", match_id
            else:
                yield report, "Its table has been given another result.", None
        elif len(report.places) < len(report.seats.all()):
            yield report, "Two of its players have been merged into one.", None
        elif not report.places.keys() <= seatable:
            yield report, "One of its players is no longer an active member.", None
        elif report.tournament and is_stopped(report.tournament):
            yield report, "Its tournament has been ended.", None
        elif report.tournament and not fits(report, report.table):
            yield report, "Its players are no longer those of its table.", None
