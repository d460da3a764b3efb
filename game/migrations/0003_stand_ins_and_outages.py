import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_step"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="ended_by_host",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="outage",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="stand_in",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.player",
            ),
        ),
    ]
