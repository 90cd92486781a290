from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """An admin form that has been acted on, so that sending it again does nothing."""

    #: The SHA-256 of the form's own random key, its address and all that was typed into it.
    digest = models.CharField(primary_key=True, max_length=64)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
