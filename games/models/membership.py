from typing import Any
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone

from players.name_search import SearchKey, name_contains
from players.names import LONGEST_NAME, isolated

LONGEST_REFERENCE = 64
#: `Membership.name`, in SQL.
LEAGUE_NAME = Coalesce(NullIf("roster_name", Value("")), "player__name")


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> "MembershipQuerySet":
        """Those who may play."""
        return self.filter(status=Membership.Status.ACTIVE)

    def admitted(self) -> "MembershipQuerySet":
        """Those who see the league from the inside."""
        return self.filter(status__in=[Membership.Status.ACTIVE, Membership.Status.SUSPENDED])

    def people(self) -> "MembershipQuerySet":
        """Without the accounts of league tokens, which are in no list of players."""
        return self.filter(player__is_program=False)

    def listed(self) -> "MembershipQuerySet":
        return self.admitted().people()

    def seatable(self) -> "MembershipQuerySet":
        """Those who can be put in a new result."""
        return self.active().people().filter(player__erased_at=None)

    def scorekeepers(self) -> "MembershipQuerySet":
        """Those with a scorekeeper's powers today, which managers have too."""
        return self.active().filter(Q(role=Membership.Role.SCOREKEEPER) | Q(manages=True))

    def managers(self) -> "MembershipQuerySet":
        return self.active().filter(manages=True)

    def by_name(self) -> "MembershipQuerySet":
        return self.annotate(name_order=SearchKey(LEAGUE_NAME)).order_by("name_order", "id")

    def search(self, text: str) -> "MembershipQuerySet":
        """For insiders: it looks in the roster's names and references, and in accounts' names."""
        columns = ("roster_name", "player__name", "reference")
        return self.filter(Q(*(name_contains(column, text) for column in columns), _connector=Q.OR))

    def leagues_of(self, player_id: UUID | None) -> models.QuerySet["Membership", Any]:
        """The ids of the leagues that this player may see from the inside."""
        if player_id is None:
            return self.none().values("league")
        return self.admitted().filter(player=player_id).values("league")


class Membership(models.Model):
    """A player's place in a league.

    A seat keeps the membership that it was taken under. Its player follows claims and merges.
    """

    class Role(models.TextChoices):
        PLAYER = "player"
        SCOREKEEPER = "scorekeeper"

    class Status(models.TextChoices):
        ACTIVE = "active"
        PENDING = "pending", "Waiting for approval"
        SUSPENDED = "suspended"
        MERGED = "merged", "Merged into another member"

    league = models.ForeignKey("games.League", models.PROTECT, related_name="memberships")
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="memberships")
    role = models.CharField(
        max_length=12,
        choices=Role,
        default=Role.PLAYER,
        help_text="A scorekeeper may seat any members and enter their moves, with real dice too.",
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    manages = models.BooleanField(
        "manager",
        default=False,
        help_text="Their token may do for this league what an organiser does here.",
    )
    roster_name = models.CharField(
        "name on the roster",
        max_length=LONGEST_NAME,
        blank=True,
        help_text="The name that the organiser gave. Their own account may have another.",
    )
    reference = models.CharField(
        max_length=LONGEST_REFERENCE,
        blank=True,
        help_text="Your club's own number for this member, which tells namesakes apart.",
    )
    #: The names that roster files have given them, so that a rename does not get them added again.
    imported_as = ArrayField(models.TextField(), default=list, blank=True, editable=False)
    #: The SHA-256 of the claim code that is waiting to be used, if there is one.
    claim_digest = models.CharField(max_length=64, blank=True, editable=False)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, editable=False, related_name="absorbed"
    )
    # What undoing its merge gives back. Each is cleared when the one that stayed is changed.
    status_before_merge = models.CharField(max_length=10, blank=True, editable=False)
    merge_suspended = models.BooleanField(default=False, editable=False)
    merge_promoted = models.BooleanField(default=False, editable=False)
    merge_named = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField("joined", default=timezone.now, editable=False)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        verbose_name = "member"
        constraints = [
            models.UniqueConstraint(name="one_membership_per_league", fields=["league", "player"]),
            models.UniqueConstraint(
                name="one_member_per_reference",
                fields=["league", "reference"],
                condition=~Q(reference=""),
                violation_error_message="Another member of this league has that reference.",
            ),
            models.CheckConstraint(
                name="a_merged_member_is_merged_into_another",
                condition=Q(status="merged", merged_into__isnull=False)
                | Q(status__in=["active", "pending", "suspended"], merged_into__isnull=True),
            ),
            models.CheckConstraint(
                name="a_manager_is_a_member_in_their_own_right",
                condition=Q(manages=False) | Q(status__in=["active", "suspended"]),
            ),
        ]

    def __str__(self) -> str:
        name = isolated(self.name)
        return f"{name} ({isolated(self.reference)})" if self.reference else name

    @property
    def name(self) -> str:
        """What this league calls them."""
        return self.roster_name or self.player.name

    def name_for(self, is_member: bool) -> str:
        return self.name if is_member or self.league.shows_roster_names else self.player.name

    @property
    def keeps_score(self) -> bool:
        appointed = self.manages or self.role == Membership.Role.SCOREKEEPER
        return appointed and self.status == Membership.Status.ACTIVE

    @property
    def has_account(self) -> bool:
        return self.player.kind == "account" and self.player.erased_at is None
