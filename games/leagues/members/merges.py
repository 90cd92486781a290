"""Making two memberships of one person into one, and back into two."""

from games.leagues.corrections import log
from games.leagues.members.locks import family_of, hand_over, lock_members, seats_of, shares_a_table
from games.leagues.members.services import check_not_merged
from games.leagues.problems import MembershipConflict
from games.models import Correction, Match, Membership, Seat
from games.models.match import OPEN


def merge(duplicate: Membership, into: Membership, by: str, reason: str = "") -> Membership:
    """The membership that stays: `into`, unless only the other has an account to play with."""
    if duplicate.id == into.id or duplicate.league_id != into.league_id:
        raise MembershipConflict("Choose two different members of one league.")
    with lock_members(duplicate, into):
        for member in (duplicate, into):
            check_not_merged(member)
            if member.status == Membership.Status.PENDING:
                raise MembershipConflict(f"{member} is waiting for approval. Approve them first.")
        if shares_a_table(seats_of(duplicate), into.player_id):
            raise MembershipConflict(
                f"{duplicate} and {into} have shared a table, so they are two people."
            )
        if duplicate.has_account and not into.has_account:
            duplicate, into = into, duplicate
        _absorb(duplicate, into)
        log(into.league_id, Correction.Kind.MERGE, by, reason, member=duplicate, into=into)
    return into


def unmerge(duplicate: Membership, by: str, reason: str = "") -> None:
    """It gets back the results that it brought. Those since the merge stay where they are."""
    with lock_members(duplicate, *_merged_into(duplicate)):
        if not (above := _merged_into(duplicate)):
            raise MembershipConflict(f"{duplicate} is not merged into anyone.")
        # Suspension is of the person, so neither half escapes it.
        duplicate.status, duplicate.merged_into = above[-1].status, None
        duplicate.save(update_fields=["status", "merged_into"])
        hand_over(Seat.objects.filter(membership__in=family_of(duplicate)), duplicate)
        kind = Correction.Kind.UNMERGE
        log(duplicate.league_id, kind, by, reason, member=duplicate, into=above[0])


def _absorb(duplicate: Membership, into: Membership) -> None:
    if duplicate.status == Membership.Status.SUSPENDED:
        into.status = duplicate.status
    if duplicate.role == Membership.Role.SCOREKEEPER:
        into.role = duplicate.role
    into.save(update_fields=["status", "role"])
    duplicate.status, duplicate.merged_into = Membership.Status.MERGED, into
    duplicate.claim_digest = ""
    duplicate.save(update_fields=["status", "merged_into", "claim_digest"])
    hosted = Match.objects.filter(league=into.league_id, host=duplicate.player_id)
    hosted.filter(status__in=OPEN).update(host=into.player_id)
    hand_over(seats_of(duplicate), into)


def _merged_into(member: Membership) -> list[Membership]:
    """The one that it was merged into, then the one that that was, and so on."""
    above = Membership.objects.filter(absorbed=member.id).first()
    return [above, *_merged_into(above)] if above else []
