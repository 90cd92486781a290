from django.db import models
from django.utils import timezone

from games.models.membership import Membership

LONGEST_REASON = 500


class CorrectionQuerySet(models.QuerySet["Correction"]):
    def with_names(self) -> "CorrectionQuerySet":
        """So that a page of the log is one query."""
        own = Membership.objects.filter(
            league=models.OuterRef("league"), player=models.OuterRef("by_player")
        )
        named = self.annotate(by_roster_name=models.Subquery(own.values("roster_name")))
        return named.select_related("member__player", "into__player", "by_player")


class Correction(models.Model):
    """A line in a league's log of what was done to its results, by whom and when."""

    class Kind(models.TextChoices):
        VOID = "void", "Match voided"
        RESTORE = "restore", "Match restored"
        MERGE = "merge", "Members merged"
        UNMERGE = "unmerge", "Merge undone"
        CLAIM_CODE = "claim_code", "Claim code issued"
        CLAIM = "claim", "Membership claimed"
        AMEND = "amend", "Match amended"
        COUNT = "count", "Match counted"
        ADJUST = "adjust", "Points adjusted"
        UNADJUST = "unadjust", "Adjustment deleted"
        DELETE_MEMBER = "delete_member", "Member deleted"
        MANAGER = "manager", "Manager appointed"
        UNMANAGER = "unmanager", "Manager removed"
        TOKEN = "token", "League token made"
        REVOKE_TOKEN = "revoke_token", "League token revoked"
        INVITE = "invite", "Organiser's link made"
        UNINVITE = "uninvite", "Organiser's link cancelled"
        ORGANISER = "organiser", "Organiser added"
        UNORGANISER = "unorganiser", "Organiser removed"
        IMPORT = "import", "Results imported"
        VOID_IMPORT = "void_import", "Import voided"
        ABSENT = "absent", "Marked absent"
        PRESENT = "present", "Marked present"
        WITHDRAW = "withdraw", "Entrant withdrawn"
        REMOVE_SEAT = "remove_seat", "Removed from a match"
        RESEAT = "reseat", "Round reseated"
        DEADLINE = "deadline", "Deadline moved"
        DROP_ROUND = "drop_round", "Round taken back"
        END_NIGHT = "end_night", "Tournament ended early"
        REOPEN_NIGHT = "reopen_night", "Tournament reopened"
        ADD_SEASON = "add_season", "Season added"
        EDIT_SEASON = "edit_season", "Season changed"
        DELETE_SEASON = "delete_season", "Season deleted"

    league = models.ForeignKey("games.League", models.PROTECT, related_name="corrections")
    kind = models.CharField("what", max_length=20, choices=Kind)
    match = models.ForeignKey(
        "games.Match", models.PROTECT, null=True, blank=True, related_name="corrections"
    )
    member = models.ForeignKey(
        "games.Membership", models.SET_NULL, null=True, blank=True, related_name="corrections"
    )
    into = models.ForeignKey(
        "games.Membership",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="merged into",
    )
    #: Who `member` was, once they are deleted. Erasure finds the name by the id.
    deleted_name = models.TextField(blank=True, default="", db_default="")
    deleted_player = models.UUIDField(null=True, blank=True)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    #: The server's own words. They name no member, since names can be erased.
    note = models.TextField(blank=True)
    #: An admin account's name, as text so that it outlasts the account. Empty for a token.
    by = models.CharField("who", max_length=150, blank=True)
    #: The account whose token did it. With neither, it was a member presenting a claim code.
    by_player = models.ForeignKey(
        "players.Player", models.PROTECT, null=True, blank=True, related_name="+"
    )
    at = models.DateTimeField("when", default=timezone.now)

    objects = CorrectionQuerySet.as_manager()

    class Meta:
        ordering = ["-at", "-id"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def who(self) -> str:
        if self.by_player is None:
            return self.by or "the member"
        return getattr(self, "by_roster_name", "") or self.by_player.name
