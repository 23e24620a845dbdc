"""Records what this release promises, for every later one to be tested against.

    uv run python -m tests.releases.record

It writes the folder that is named for the version in pyproject.toml.
"""

import json
import lzma
import os
import tempfile
import tomllib
from pathlib import Path

import django

HERE = Path(__file__).parent


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    from django.conf import settings

    from reliability.backups import back_up
    from reliability.launch import prepare_database
    from tests.releases.stored import readings, store
    from tests.releases.surface import surface
    from tests.support.reports import STAND_IN

    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    (folder := HERE / project["version"]).mkdir(exist_ok=True)
    settings.RELIABILITY_ENGINE = STAND_IN
    prepare_database()
    with tempfile.TemporaryDirectory() as scratch:
        edition, addresses = store(Path(scratch, "pages"))
        back_up(backup := Path(scratch, "backup"))
        (folder / "backup.xz").write_bytes(lzma.compress(backup.read_bytes()))
        _write(folder / "readings.json", readings(addresses))
        parts = {part: " ".join(sorted(names)) for part, names in surface(edition).items()}
        _write(folder / "surface.json", parts)
    print(f"Recorded in {folder}.")


def _write(path, data):
    lines = (f"{json.dumps(key)}: {json.dumps(data[key])}" for key in sorted(data))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
