from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_program",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
