from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_remembered_choices"),
    ]

    operations = [
        migrations.AddField(
            model_name="sharingkey",
            name="renewed",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
