from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_limited_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="renamed_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("renamed_at__isnull", False)),
                fields=["renamed_at"],
                name="player_by_rename",
            ),
        ),
    ]
