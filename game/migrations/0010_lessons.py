from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0009_days_and_frozen_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="lesson",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
    ]
