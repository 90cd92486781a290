"""Results that members send in, and confirming or rejecting one."""

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games import models
from games.api.leagues.base import LeagueResource
from games.api.leagues.results import NewResult, result_in
from games.leagues.access import Actor
from games.reports.documents import Report, reports_seen_by, whole
from games.reports.lifecycle import NO_SUCH_REPORT, confirm_report, reject_report, send_report
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource, id_in_path
from players.core.api.fields import Body
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of
from players.core.problems import Forbidden, NotFound

STATUSES = models.Report.Status.values


class ReportQuery(PageQuery):
    status = serializers.ListField(
        child=serializers.ChoiceField(STATUSES), required=False, help_text="Any of these."
    )


class LeagueReports(LeagueResource):
    @documented("listReports", query=ReportQuery, answer=Page[Report])
    def list(self, request: Request, slug: str) -> Reply:
        """List a league's reports

        Newest first. A member gets those that they are in, and a scorekeeper or a manager all.
        """
        query, league = self.query(ReportQuery), self._own_league()
        seen = reports_seen_by(self.actor, league)
        rows = whole(seen.filter(status__in=query.get("status") or STATUSES))
        order = ("-created_at", "-id")
        return reply(page_of(request, query, rows, order, lambda page: [*map(Report.of, page)]))

    @documented("createReport", body=NewResult, answer=Report, status=201)
    @idempotent
    def create(self, request: Request, slug: str) -> Reply:
        """Report a result of your own

        For a member who is in it, if the league has `member_reports`. It counts once it is
        confirmed. If it agrees with another player's pending report, the answer is that report,
        which is confirmed if you may confirm it.
        """
        league = self._own_league()
        report = send_report(league, result_in(league, self.body(NewResult)), self.actor)
        return reply(Report.of(report), 201, location=self.link(f"reports/{report.id}"))

    def _own_league(self) -> models.League:
        """Ask before reading the body, so that a refusal says nothing of members or tables."""
        if not (visit := self.visit()).is_member:
            raise Forbidden("Reports are for the league's members. Join it first.")
        return visit.league


class Reports(Resource):
    @documented("getReport", answer=Report)
    def retrieve(self, request: Request, id: str) -> Reply:
        """Read a report

        For those who are in it, and for scorekeepers and managers.
        """
        report = self._report()
        seen = reports_seen_by(Actor.of_caller(self.caller), report.league)
        if found := whole(seen.filter(id=report.id)).first():
            return reply(Report.of(found))
        raise NotFound(NO_SUCH_REPORT)

    @documented("confirmReport", answer=Report)
    @action(detail=True, methods=["post"])
    @idempotent
    def confirm(self, request: Request, id: str) -> Reply:
        """Confirm a report

        For one of its `confirmers`, or a scorekeeper or a manager who is not in it. It becomes one
        match, however often it is confirmed.
        """
        report, _ = self._report(), self.body(Body)
        return reply(Report.of(confirm_report(report, Actor.of_caller(self.caller))))

    @documented("rejectReport", answer=Report)
    @action(detail=True, methods=["post"])
    @idempotent
    def reject(self, request: Request, id: str) -> Reply:
        """Reject a report

        For its sender, or anyone who could confirm it.
        """
        report, _ = self._report(), self.body(Body)
        return reply(Report.of(reject_report(report, Actor.of_caller(self.caller))))

    def _report(self) -> models.Report:
        """To anyone outside its league, it does not exist."""
        own = models.Report.objects.filter(
            league__in=models.Membership.objects.leagues_of(self.caller.id)
        )
        if report := own.filter(id=id_in_path(self.kwargs["id"], "report")).first():
            return report
        raise NotFound(NO_SUCH_REPORT)
