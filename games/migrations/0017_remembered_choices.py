import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_webhooks_of_tokens"),
    ]

    operations = [
        migrations.CreateModel(
            name="RememberedChoices",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("roster", "Roster"), ("results", "Results")], max_length=10
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("choices", models.JSONField()),
                ("at", models.DateTimeField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remembered_choices",
                        to="games.league",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("league", "kind", "digest"), name="one_memory_of_a_sheets_headings"
                    )
                ],
            },
        ),
    ]
