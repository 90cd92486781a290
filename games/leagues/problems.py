"""Refusals that come from how a league and its members stand."""

from players.core.problems import Conflict, WrongCode

NO_SUCH_LEAGUE = "There is no such league, or it is private. Check the slug, token and any code."
NO_SUCH_MEMBER = "This league has no such member. Give the id of a member's player."


class NoLeagueWithThatCode(WrongCode):
    """A wrong code, answered as if the league did not exist, which to an outsider it does not."""

    status, code = 404, "not_found"


class MembershipConflict(Conflict):
    code = "membership_conflict"
