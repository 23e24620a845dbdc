import hashlib
import re

import pytest

from reports.version import _installed_version, _rules_in, _version, current_version
from sources.fingerprints import code_version


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return _version(_rules_in(tmp_path), hosted=None)

    return write


def test_the_version_is_a_release_and_eight_digits():
    assert re.fullmatch(r"\d+\.\d+\.\d+\+[0-9a-f]{8}", current_version())


@pytest.mark.parametrize(
    "name", ["method/a.py", "sources/data/b.toml", "engines/local/en/c.txt", "reports/steps/d.py"]
)
def test_a_changed_rule_changes_it_and_line_ends_do_not(write, name):
    first = write(name, "days = 31\n")
    assert write(name, "days  =  31\r\n\r\n") == first
    assert write(name, "days = 30\n") != first


@pytest.mark.parametrize(
    "name", ["reports/views.py", "method/__pycache__/a.pyc", "method/.a.py.swp", "method/a.py~"]
)
def test_files_that_cannot_change_a_result_are_left_out(write, name):
    assert write("method/a.py", "days = 31") == write(name, "days = 30")


def test_the_version_that_is_kept_in_the_home_is_the_one_worked_out(settings, tmp_path):
    settings.RELIABILITY_HOME = tmp_path
    ask = _installed_version.__wrapped__
    assert ask(None) == current_version()
    (kept,) = (tmp_path / "cache" / "versions").iterdir()
    assert (kept.read_text(), ask(None)) == (current_version(), current_version())
    kept.write_text(current_version()[:-3])
    assert ask(None) == current_version()


@pytest.mark.parametrize("opening", [b"\x40\0\0\0", b"\xff\xfe"])
def test_weights_count_by_their_hash_alone_in_the_version_and_the_caches(tmp_path, opening):
    path = tmp_path / "engines" / "weights" / "reader.safetensors"
    path.parent.mkdir(parents=True)
    seen = []
    for gap in (b" ", b"\n"):  # in a text, this would make no difference
        path.write_bytes(weights := opening + b"7" * 100_000 + gap + b"7")
        (text,) = _rules_in(tmp_path).values()
        assert text == f"A binary file. SHA-256: {hashlib.sha256(weights).hexdigest()}\n"
        seen += [_version(_rules_in(tmp_path), None), code_version(tmp_path, ["engines"], [])]
    assert len(set(seen)) == 4
