import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("game", "0003_stand_ins_and_outages"),
    ]

    operations = [
        migrations.AlterModelOptions(name="user", options={}),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=432)),
            ],
        ),
        migrations.CreateModel(
            name="MergedGuest",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="unaware_of_name",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="erased_finishes",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="likeness_as_written",
            field=models.TextField(db_default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="likeness_in_any_case",
            field=models.TextField(db_default="", editable=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(db_index=True, max_length=24),
        ),
        migrations.AlterField(
            model_name="player",
            name="user",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["likeness_as_written"], name="alike_as_written"),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["likeness_in_any_case"], name="alike_in_any_case"),
        ),
        migrations.AddField(
            model_name="formername",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_names",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="mergedguest",
            name="into",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="merged_guests",
                to="game.player",
            ),
        ),
    ]
