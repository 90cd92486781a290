"""Carrying out a roster's plan: all of it, or none."""

from games.imports.rosters.planning import RowPlan, plan
from games.imports.rosters.roster import Entry
from games.leagues.access import Actor, check_may_change
from games.leagues.changes import changing
from games.leagues.members.claims import new_claim_code
from games.models import League, Membership
from players.models import Player

BATCH = 500


def import_roster(
    league: League, entries: list[Entry], by: Actor
) -> tuple[list[RowPlan], dict[Entry, str]]:
    """What was done with each row, and the claim codes of those who were added."""
    # Two imports at once, as from a double click, take turns, and the second adds nobody.
    with changing(league.id, by) as edit:
        steps = plan(league, entries)
        check_may_change(by, *(step.member for step in steps if step.member and step.changes))
        codes = {step.entry: new_claim_code() for step in steps if not step.member}
        save_members([_new_member(league, entry, digest) for entry, (_, digest) in codes.items()])
        updated = [member for step in steps if (member := _updated(step))]
        Membership.objects.bulk_update(updated, ["role", "reference", "imported_as"], BATCH)
        if any(step.outcome != "unchanged" for step in steps):
            edit.announce("members")
    return steps, {entry: code for entry, (code, _) in codes.items()}


def save_members(new: list[Membership]) -> None:
    Player.objects.bulk_create([member.player for member in new], BATCH)
    Membership.objects.bulk_create(new, BATCH)


def _new_member(league: League, entry: Entry, claim_digest: str) -> Membership:
    return Membership(
        league=league,
        player=Player(name=entry.name, kind=Player.Kind.MEMBER),
        role=entry.role or Membership.Role.PLAYER,
        reference=entry.reference,
        roster_name=entry.name,
        imported_as=[entry.name],
        claim_digest=claim_digest,
    )


def _updated(step: RowPlan) -> Membership | None:
    """A copy, so that the step still tells what the member was before."""
    member, name = step.member, step.entry.name
    if not member or (name in member.imported_as and not step.changes):
        return None
    fields = {"role": member.role, "reference": member.reference} | step.changes
    return Membership(id=member.id, imported_as=sorted({*member.imported_as, name}), **fields)
