"""A league, and the invitations to organise it."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from players.codes import new_code

JOIN_CODE_LENGTH = 8


def new_join_code() -> str:
    return new_code(JOIN_CODE_LENGTH)


@cache
def time_zones() -> list[tuple[str, str]]:
    """From the tzdata package, which every host has, and not from this host's own files."""
    known = files("tzdata").joinpath("zones").read_text().split()
    names = sorted(name for name in known if "/" in name and name[:4] != "Etc/")
    return [(name, name.replace("_", " ")) for name in ["UTC", *names]]


class League(models.Model):
    slug = models.SlugField(
        "short name", unique=True, help_text="Part of the league's web address."
    )
    name = models.CharField(max_length=80)
    public = models.BooleanField(
        default=False, help_text="Anyone may see a public league's standings and Threes matches."
    )
    shows_roster_names = models.BooleanField(
        "outsiders see the roster's names",
        default=True,
        help_text="If not, those outside a public league see the name of a member's own account.",
    )
    time_zone = models.CharField(
        max_length=64,
        choices=time_zones,
        default="UTC",
        help_text="Seasons and weeks begin at midnight here.",
    )
    organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="leagues",
        blank=True,
        help_text="The admin accounts that run this league.",
    )
    join_code = models.CharField(
        max_length=JOIN_CODE_LENGTH,
        default=new_join_code,
        editable=False,
        help_text="Anyone who has this code can join. Renew it if it gets about.",
    )
    needs_approval = models.BooleanField(
        "joining needs approval",
        default=False,
        help_text="Those who use the join code wait until an organiser approves them.",
    )
    variants = models.ManyToManyField(
        "games.Variant",
        related_name="allowed_in",
        blank=True,
        help_text="The variants that its matches may use. With none chosen, any may be.",
    )
    scorekeepers_only = models.BooleanField(
        "only scorekeepers' matches count",
        default=False,
        help_text="Matches that players start among themselves are kept, but not ranked.",
    )
    member_reports = models.BooleanField(
        "members report their own results",
        default=False,
        db_default=False,
        help_text="A result that a player sends in counts once an opponent confirms it.",
    )
    weekly_cap = models.PositiveSmallIntegerField(
        "most matches a week for a player",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Further matches from Monday to Sunday are not ranked. Empty means no cap.",
    )
    weekly_pair_cap = models.PositiveSmallIntegerField(
        "most matches a week for a pair",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="The same, for any two players at one table. Empty means no cap.",
    )
    #: When a cap last changed. A merge judges only the matches that were entered since.
    caps_set_at = models.DateTimeField(default=timezone.now, db_default=Now(), editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class OrganiserInvitation(models.Model):
    """A link that makes one person an organiser. Only its SHA-256 is kept, until it is used."""

    league = models.ForeignKey("games.League", models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"Link made by {self.made_by}"
