"""Refusals that come from how a tournament stands."""

from players.core.problems import Conflict

NO_SUCH_TOURNAMENT = "There is no such tournament, or its league is private."
NO_SUCH_ROUND = "This tournament has no such round."


class TournamentOver(Conflict):
    code = "tournament_over"


class TournamentConflict(Conflict):
    code = "tournament_conflict"


class CannotDraw(Conflict):
    code = "cannot_draw"


class DraftWaiting(Conflict):
    code = "draft_waiting"


class DrawOutdated(CannotDraw):
    """What the draw was made from changed while it was being made."""


class TableTaken(Conflict):
    code = "table_taken"


class RoundDepends(Conflict):
    code = "round_depends"
