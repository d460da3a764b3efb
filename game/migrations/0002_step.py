import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """New names in Python only: the table and its rows are not touched."""

    dependencies = [("game", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Move", "game_move"),
        migrations.RenameModel("Move", "Step"),
        migrations.AlterField(
            "Step",
            "attempt",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="steps",
                to="game.attempt",
            ),
        ),
    ]
