from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone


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
