import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone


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
