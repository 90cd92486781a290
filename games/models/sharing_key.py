import secrets

from django.db import models


def new_key() -> str:
    return secrets.token_hex(16)


class SharingKey(models.Model):
    """The `?key=` that opens some of a private league's pages.

    It is kept as it is, not hashed, because its organiser must be able to copy the links again.
    """

    class Opens(models.TextChoices):
        PAGES = "pages"
        #: Apart from the other, which an embed publishes.
        SCREEN = "screen"

    league = models.ForeignKey(
        "games.League", models.CASCADE, related_name="sharing_keys", db_index=False
    )
    opens = models.CharField(max_length=6, choices=Opens)
    key = models.CharField(max_length=32, default=new_key)
    #: Until the pages' key is first renewed, the links to variants' sheets do not depend on it.
    renewed = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_key_per_use", fields=["league", "opens"])]

    def __str__(self) -> str:
        return f"The key to the {self.opens}"
