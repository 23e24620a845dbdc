"""Each folder here was written by `record` for a release. Once that is out, it never changes."""

import json
import lzma
from pathlib import Path

import pytest

from tests.releases.stored import store
from tests.releases.surface import surface
from tests.support.processes import finished

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.xz"))
RESTORE_AND_READ = """
import json, sys
from reliability.launch import launch
launch(["restore", "backup"])
from tests.releases.stored import readings
print(json.dumps(readings(sys.argv[1:])))
"""


def lost(before, now):
    missing = {part: set(names) - set(now.get(part, ())) for part, names in before.items()}
    return {part: names for part, names in missing.items() if names}


def test_no_command_flag_setting_route_or_field_of_any_release_is_gone(stand_in, tmp_path):
    now = surface(store(tmp_path / "pages")[0])
    assert RELEASES
    for release in RELEASES:
        promised = json.loads((release / "surface.json").read_text("utf-8"))
        assert lost({part: names.split() for part, names in promised.items()}, now) == {}


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_what_a_release_stored_is_upgraded_verifies_and_reads_the_same(installation, release):
    stored = lzma.decompress((release / "backup.xz").read_bytes())
    (installation.folder / "backup").write_bytes(stored)
    before = json.loads((release / "readings.json").read_text("utf-8"))
    done = finished(installation.start_python("-c", RESTORE_AND_READ, *before.keys() - {"heads"}))
    assert done.returncode == 0, done.stderr
    *_, verdict, now = done.stdout.splitlines()
    assert verdict == "Verified."
    assert lost(before, json.loads(now)) == {}
