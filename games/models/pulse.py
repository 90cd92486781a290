from django.db import models


class Pulse(models.Model):
    """One row: when a server last ran the clocks. A gap shows that nobody could move."""

    at = models.DateTimeField()
    #: The same moment by the database's clock, which all servers share.
    database_at = models.DateTimeField(null=True)
    #: By the id of each dice key that a server has held lately: when, in seconds since 1970.
    keys_held_at = models.JSONField(default=dict)
    #: A write has been refused since, as on a full disk.
    writes_refused = models.BooleanField(db_default=False)

    def __str__(self) -> str:
        return self.at.isoformat()
