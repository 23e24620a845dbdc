"""The version of the method that this installation follows."""

import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from django.conf import settings

from engines.hosted.config import Config
from method.version import DIGITS, method_version
from sources.fingerprints import files_in

_RULE_FOLDERS = ("method", "sources", "engines", "reports/steps", "records/data")
_VERSION = re.compile(rf".+\+[0-9a-f]{{{DIGITS}}}")  # which a half-written file does not match


def current_version() -> str:
    return _installed_version(settings.RELIABILITY_HOSTED)


def installed_rules() -> Mapping[str, str]:
    return json.loads(zlib.decompress(packed_rules()))


@cache
def packed_rules() -> bytes:
    """As they were when this process first asked, which is what it runs. Packed, they are small."""
    return pack(_rules_in(Path(__file__).resolve().parent.parent))


def pack(rules: Mapping[str, str]) -> bytes:
    return zlib.compress(json.dumps(rules, sort_keys=True).encode())


@cache
def _installed_version(hosted: Config | None) -> str:
    """Parsing the files takes seconds, so the answer is kept under a hash of their text."""
    asked = [version("reliability-api"), dict(hosted.models) if hosted else None]
    key = hashlib.sha256(packed_rules() + json.dumps(asked, sort_keys=True).encode()).hexdigest()
    path = settings.RELIABILITY_HOME / "cache" / "versions" / key
    with suppress(OSError, ValueError):
        if _VERSION.fullmatch(kept := path.read_text("utf-8")):
            return kept
    worked_out = _version(installed_rules(), hosted)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(worked_out, "utf-8")
    return worked_out


def _rules_in(root: Path) -> dict[str, str]:
    """The files are read, not imported, so that this loads no engine."""
    return files_in(root, _RULE_FOLDERS)


def _version(files: Mapping[str, str], hosted: Config | None) -> str:
    models = {"hosted models": json.dumps(dict(hosted.models))} if hosted else {}
    return method_version(version("reliability-api"), {**files, **models})
