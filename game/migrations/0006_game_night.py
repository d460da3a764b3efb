from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_account_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="clear_wins",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="load",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="points",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="race",
            name="other_puzzles",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="race",
            name="series",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="handicap",
            field=models.CharField(db_default="off", default="off", max_length=8),
        ),
        migrations.AddField(
            model_name="room",
            name="held",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="rotation",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="series_played",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="room",
            name="series_races",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
    ]
