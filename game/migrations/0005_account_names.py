from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from game.names import MAX_NAME_LENGTH, likeness, name_key


def settle_accounts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The first release let an account's username and its player's name come apart."""
    alias = schema_editor.connection.alias
    players, users, former_names = (
        apps.get_model("game", name).objects.using(alias)
        for name in ("Player", "User", "FormerName")
    )
    taken = set(users.values_list("username", flat=True))
    for player in players.exclude(user=None).select_related("user").order_by("user"):
        user, key = player.user, name_key(player.name)
        if key != user.username:
            # The next change of name joins them, and must not end the sign-in that they know.
            former_names.create(user=user, key=user.username)
            if key in taken:
                player.name, player.unaware_of_name = user.username[:MAX_NAME_LENGTH], True
                player.save(using=alias)
                players.filter(ghost_of=player).update(name=player.name)
            taken.add(key)
        user.likeness_as_written, user.likeness_in_any_case = likeness(player.name)
        user.save(using=alias, update_fields=["likeness_as_written", "likeness_in_any_case"])
    for user in users.filter(player=None):
        user.likeness_as_written, user.likeness_in_any_case = likeness(user.username)
        user.save(using=alias, update_fields=["likeness_as_written", "likeness_in_any_case"])


class Migration(migrations.Migration):
    """Apart from the tables' changes, which PostgreSQL cannot mix with these in a transaction."""

    dependencies = [("game", "0004_identity")]

    operations = [migrations.RunPython(settle_accounts, migrations.RunPython.noop)]
