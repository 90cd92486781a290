from django.db import models

from games.models.fields import CompactJSONField


class UndoPoint(models.Model):
    """A step of a match with real dice, and the position before it, so that undo replays nothing.

    Once the match is over only its last is kept. The log is the truth, and these can be rebuilt.
    """

    pk = models.CompositePrimaryKey("match", "first")
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="+", db_index=False)
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    #: None for a step that is nobody's move, which undo stops at.
    seat = models.PositiveSmallIntegerField(null=True)
    position = CompactJSONField(null=True)

    def __str__(self) -> str:
        return f"Events {self.first} to {self.last}"
