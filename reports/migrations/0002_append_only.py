from typing import Any

from django.db import migrations

from claims.triggers import Guard, install, remove

GUARDS = [Guard(f"reports_edition{part}") for part in ("", "_claims", "_verdicts", "_withdrawn")]


def _install(apps: Any, editor: Any) -> None:
    install(editor.connection, GUARDS)


def _remove(apps: Any, editor: Any) -> None:
    remove(editor.connection, GUARDS)


class Migration(migrations.Migration):
    dependencies = [("reports", "0001_initial"), ("claims", "0002_append_only")]
    operations = [migrations.RunPython(_install, _remove)]
