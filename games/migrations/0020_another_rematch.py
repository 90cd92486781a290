"""A match may have another rematch, once the last is called off or was played without someone."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_one_record_of_changes"),
        ("players", "0004_limited_tokens"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="match",
            name="one_rematch_per_match",
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("rematch_of__isnull", False)),
                fields=["rematch_of"],
                name="rematch_by_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("rematch_of__isnull", False), ("status", "waiting")),
                fields=("rematch_of",),
                name="one_waiting_rematch_per_match",
            ),
        ),
    ]
