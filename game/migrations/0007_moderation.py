import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from openskill.models import PlackettLuce

POINTS_PER_MU = 40


def mark_registered(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    bests = apps.get_model("game", "Best").objects.using(schema_editor.connection.alias)
    bests.filter(player__user__isnull=False).update(tier=2)


def correct_ratings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Earlier releases left the points of a hidden run where they were."""
    alias = schema_editor.connection.alias
    changes, ratings = (
        apps.get_model("game", name).objects.using(alias) for name in ("RatingChange", "Rating")
    )
    spoilt = changes.filter(attempt__result__hidden=True).values_list("attempt__race", flat=True)
    for race in set(spoilt):
        rows = changes.filter(attempt__race=race).select_related("attempt__result")
        placed = rows.order_by("attempt__result__time_ms", "attempt__result__finished_at", "pk")
        racers = {change.attempt.player_id: change for change in placed}
        today = ratings.in_bulk(racers)
        results = {key: getattr(change.attempt, "result", None) for key, change in racers.items()}
        honest = [key for key, result in results.items() if not (result and result.hidden)]
        finishers = [key for key in honest if (result := results[key]) and not result.unranked]
        points = {}
        if len(honest) > 1:
            model = PlackettLuce()
            teams = [
                [
                    model.rating(
                        model.mu + (racers[key].before - 1_500) / POINTS_PER_MU, today[key].sigma
                    )
                ]
                for key in honest
            ]
            ranks = [finishers.index(key) if key in finishers else len(honest) for key in honest]
            for key, [outcome] in zip(honest, model.rate(teams, ranks=list(ranks)), strict=True):
                after = 1_500 + round(POINTS_PER_MU * (outcome.mu - model.mu))
                points[key] = after if key in finishers else min(after, racers[key].before)
        for key, change in racers.items():
            void = key not in points
            correction = points.get(key, change.before) - change.after
            changes.filter(pk=change.pk).update(correction=correction, void=void)
            ratings.filter(pk=key).update(
                points=today[key].points + correction,
                mu=today[key].mu + correction / POINTS_PER_MU,
                races=today[key].races - void,
            )


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_game_night"),
    ]

    operations = [
        migrations.CreateModel(
            name="Act",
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
                        choices=[
                            ("hide", "Hid runs"),
                            ("show", "Showed runs"),
                            ("rename", "Changed a name"),
                            ("bar", "Barred a player"),
                            ("unbar", "Lifted a bar"),
                            ("dismiss", "Dismissed reports"),
                            ("reopen", "Reopened reports"),
                        ],
                        max_length=8,
                    ),
                ),
                ("done_at", models.BigIntegerField()),
                ("former_name", models.CharField(blank=True, max_length=24)),
                ("new_name", models.CharField(blank=True, max_length=24)),
            ],
            options={
                "verbose_name": "moderation log entry",
                "verbose_name_plural": "moderation log entries",
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=24)),
                ("made_at", models.BigIntegerField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="best",
            name="ranking",
        ),
        migrations.AddField(
            model_name="best",
            name="tier",
            field=models.PositiveSmallIntegerField(db_default=1),
        ),
        migrations.RunPython(mark_registered, migrations.RunPython.noop),
        migrations.AddField(
            model_name="player",
            name="barred",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Keeps them off the public leaderboards and the ratings.",
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="correction",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="sigma",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="void",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="best",
            index=models.Index(
                fields=["board", "score", "finished_at", "result", "tier"], name="ranking"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(("barred", True)), fields=["id"], name="barred"),
        ),
        migrations.AddField(
            model_name="act",
            name="operator",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="act",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="acts", to="game.player"
            ),
        ),
        migrations.AddField(
            model_name="act",
            name="results",
            field=models.ManyToManyField(related_name="+", to="game.result"),
        ),
        migrations.AddField(
            model_name="act",
            name="undoes",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="undone_by",
                to="game.act",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="closed_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="game.act",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports_made",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="result",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="game.result",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("reporter", "result"), name="one_report_of_a_run"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("result", None)),
                fields=("reporter", "player", "name"),
                name="one_report_of_a_name",
            ),
        ),
        migrations.RunPython(correct_ratings, migrations.RunPython.noop),
    ]
