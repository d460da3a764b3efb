import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0007_moderation"),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mode", models.CharField(max_length=24)),
                ("starts_at", models.BigIntegerField()),
                ("ends_at", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=12, unique=True)),
                ("former_codes", models.JSONField(default=list)),
                ("name", models.CharField(max_length=60)),
                ("closed", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("founded_at", models.BigIntegerField()),
                ("seen_at", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="ClubMonth",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_day", models.IntegerField()),
                ("days", models.JSONField(default=dict)),
                ("scored_days", models.BigIntegerField(default=0)),
                ("table", models.JSONField(default=list)),
                ("leader", models.BigIntegerField(null=True)),
                ("version", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=24)),
                ("name_imposed", models.BooleanField(default=False)),
                ("joined_at", models.BigIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("removed_at", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="day",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="frozen_name",
            field=models.CharField(db_default="", default="", max_length=24),
        ),
        migrations.AddField(
            model_name="member",
            name="generated_name",
            field=models.CharField(db_default="", default="", max_length=24),
        ),
        migrations.AddField(
            model_name="room",
            name="generated_names",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("day__isnull", False)),
                fields=["player", "day"],
                name="daily_attempts",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "mode", "finished_at", "unranked", "hidden"],
                name="runs_in_a_period",
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="owned_clubs",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="challenges",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="club",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="room",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="founded_club",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="founded_in",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="clubmonth",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="months",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="club_memberships",
                to="game.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="clubmonth",
            constraint=models.UniqueConstraint(fields=("club", "first_day"), name="one_month_each"),
        ),
        migrations.AddIndex(
            model_name="membership",
            index=models.Index(
                fields=["club", "player", "removed", "name", "joined_at"], name="members"
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("club", "player"), name="one_membership_each"
            ),
        ),
    ]
