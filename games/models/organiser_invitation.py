from django.conf import settings
from django.db import models
from django.utils import timezone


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
