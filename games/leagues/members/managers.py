"""Managers, whose tokens run a league, and league tokens, which are managers that never play."""

from django.db.models import QuerySet

from games.leagues.access import Actor, Power
from games.leagues.changes import changing
from games.leagues.members.claims import cancel_orphaned_codes
from games.leagues.members.locks import lock_members
from games.leagues.members.names import checked_name
from games.leagues.problems import MembershipConflict
from games.matches.handover import leave_waiting_matches, lock_tables
from games.matches.voiding import NothingToChange
from games.models import Correction, League, Membership
from players.core.problems import LimitReached
from players.models import Player
from players.tokens import issue_token, revoke_all_tokens

MOST_LEAGUE_TOKENS = 20


def set_manager(member: Membership, manages: bool, by: Actor) -> None:
    with lock_members(member, by=by, power=Power.ORGANISE) as edit:
        if member.manages == manages:
            return
        if manages and not (member.has_account and member.status == Membership.Status.ACTIVE):
            raise MembershipConflict(
                f"{member} cannot be a manager. That takes an active member who has an account."
            )
        # Whoever holds a claim code from before could otherwise shut the new manager out.
        note = "A claim code was cancelled." if manages and member.claim_digest else ""
        member.manages, member.claim_digest = manages, "" if manages else member.claim_digest
        member.save(update_fields=["manages", "claim_digest"])
        kind = Correction.Kind.MANAGER if manages else Correction.Kind.UNMANAGER
        edit.log(
            kind, note=note if manages else cancel_orphaned_codes(member.league_id), member=member
        )
        edit.announce("members")


def league_tokens(league: League) -> QuerySet[Membership]:
    programs = league.memberships.filter(manages=True, player__is_program=True)
    return programs.select_related("player").order_by("id")


def create_league_token(league: League, name: str, by: Actor) -> tuple[Membership, str]:
    """The program's membership, and its only token, which cannot be had again."""
    with changing(league.id, by, Power.ORGANISE) as edit:
        if league_tokens(league).count() >= MOST_LEAGUE_TOKENS:
            raise LimitReached(
                f"A league has at most {MOST_LEAGUE_TOKENS} league tokens. Revoke one first."
            )
        program = Player.objects.create(name=checked_name(name))
        _, token = issue_token(program.id, "League token")
        # Only after its token, since a program is refused any.
        program.is_program = True
        program.save(update_fields=["is_program"])
        member = league.memberships.create(
            player=program, role=Membership.Role.SCOREKEEPER, manages=True
        )
        edit.log(Correction.Kind.TOKEN, member=member)
    return member, token


def revoke_league_token(member: Membership, by: Actor) -> None:
    """Its account stays, since matches and the log name it. Its waiting matches are called off."""
    with changing(member.league_id, by, Power.ORGANISE) as edit:
        live = league_tokens(member.league).filter(id=member.id)
        if not live.update(manages=False, status=Membership.Status.SUSPENDED):
            raise NothingToChange(f"{member} is not a league token that is in use.")
        member.refresh_from_db()
        lock_tables(member.league_id, [member.player_id])
        revoke_all_tokens(member.player_id)
        leave_waiting_matches(member)
        note = cancel_orphaned_codes(member.league_id)
        edit.log(Correction.Kind.REVOKE_TOKEN, note=note, member=member)
