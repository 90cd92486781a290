"""Players, their tokens and sign-in codes, and the answers that are stored for them."""

import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Upper
from django.utils import timezone

from players.names import LONGEST_NAME


class Player(models.Model):
    """Whoever can sit in a seat."""

    class Kind(models.TextChoices):
        ACCOUNT = "account", "Account"
        GUEST = "guest", "Guest"
        BOT = "bot", "Bot"
        MEMBER = "member", "League member with no account"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.ACCOUNT)
    host = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="guests",
        db_index=False,
        help_text="The account whose token acts for this guest.",
    )
    #: What makes this the same guest of its host, or the same bot, from one match to the next.
    identity = models.TextField(blank=True, editable=False)
    allowance = models.PositiveSmallIntegerField(
        default=1,
        help_text="Multiplies this account's limits on requests, open matches and guests. "
        "Raise it for an account that serves many people, such as a chat bot's.",
    )
    #: The account of a league token. It never plays, and its token makes no other.
    is_program = models.BooleanField(default=False, db_default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    #: When matches last came to show them differently: by a name, a promotion or an erasure.
    renamed_at = models.DateTimeField(null=True, blank=True, editable=False)
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="only_a_guest_has_a_host",
                condition=Q(kind="guest", host__isnull=False)
                | Q(kind__in=["account", "bot", "member"], host__isnull=True),
            ),
            models.CheckConstraint(name="a_player_has_a_name", condition=~Q(name="")),
            models.CheckConstraint(
                name="an_allowance_is_at_least_one",
                condition=Q(allowance__gte=1),
                violation_error_message="The allowance is at least 1.",
            ),
            models.UniqueConstraint(name="one_guest_per_identity", fields=["host", "identity"]),
            models.UniqueConstraint(
                name="one_bot_per_identity", fields=["identity"], condition=Q(kind="bot")
            ),
        ]
        indexes = [
            models.Index(name="player_by_age", fields=["-created_at", "-id"]),
            models.Index(
                name="player_by_rename",
                fields=["renamed_at"],
                condition=Q(renamed_at__isnull=False),
            ),
            models.Index(Upper("name"), name="player_by_name"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def reference(self) -> str | None:
        """A client's own id for this guest."""
        how, _, reference = self.identity.partition(":")
        return reference if how == "reference" else None


class Token(models.Model):
    """The way in of one device or app. Only the SHA-256 of the token is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey("players.Player", models.CASCADE, related_name="tokens")
    digest = models.BinaryField(unique=True)
    label = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    #: None if it holds the whole account.
    scopes = ArrayField(models.TextField(), null=True)
    #: In UTC. A move does not set it, so that a move stays two statements.
    last_used_on = models.DateField(null=True)

    def __str__(self) -> str:
        return self.label or "Unnamed token"


class SignInCode(models.Model):
    """A code that is exchanged for a new token. Only its SHA-256 is kept.

    A device's or an app's code has an expiry, and dies with the token that made it. A recovery
    code has neither.
    """

    player = models.ForeignKey("players.Player", models.CASCADE, related_name="sign_in_codes")
    digest = models.BinaryField(unique=True)
    made_by = models.ForeignKey("players.Token", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    expires_at = models.DateTimeField(null=True)
    #: Those of the token that it gives, and that token once it has been given.
    scopes = ArrayField(models.TextField(), null=True)
    gave = models.ForeignKey("players.Token", models.CASCADE, null=True, related_name="+")
    #: What an OAuth code is bound to. All are empty in any other code.
    app = models.TextField(blank=True, db_default="")
    redirect_uri = models.TextField(blank=True, db_default="")
    challenge = models.TextField(blank=True, db_default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_recovery_code_per_player", fields=["player"], condition=Q(expires_at=None)
            )
        ]

    def __str__(self) -> str:
        return "Device code" if self.expires_at else "Recovery code"


class StoredAnswer(models.Model):
    """The first success of a request that had an `Idempotency-Key`."""

    pk = models.CompositePrimaryKey("player", "key")
    player = models.ForeignKey("players.Player", models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    #: A hash of the request's path and body.
    fingerprint = models.BinaryField()
    status = models.PositiveSmallIntegerField()
    body = models.BinaryField()
    etag = models.TextField(blank=True)
    location = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
