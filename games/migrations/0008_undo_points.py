import django.db.models.deletion
from django.db import migrations, models

import games.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_league_edits"),
        ("players", "0002_programs"),
    ]

    operations = [
        migrations.CreateModel(
            name="UndoPoint",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match",
                        "first",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                ("first", models.PositiveIntegerField()),
                ("last", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("position", games.models.fields.CompactJSONField(null=True)),
            ],
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "-id"], name="seat_by_player_and_age"),
        ),
    ]
