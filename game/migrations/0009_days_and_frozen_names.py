from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    attempts, races, members, players = (
        apps.get_model("game", name).objects.using(schema_editor.connection.alias)
        for name in ("Attempt", "Race", "Member", "Player")
    )
    day = races.filter(id=OuterRef("race")).values("daily")
    attempts.filter(race__daily__isnull=False).update(day=Subquery(day))
    name = players.filter(id=OuterRef("player")).values("name")
    members.filter(room__locked=True).update(frozen_name=Subquery(name))


class Migration(migrations.Migration):
    dependencies = [("game", "0008_clubs")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
