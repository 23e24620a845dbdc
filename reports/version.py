"""The version of the method that this installation follows."""

import json
from functools import cache
from importlib.metadata import version
from pathlib import Path

from django.conf import settings

from engines.hosted.config import Config
from method.version import method_version

_RULE_FOLDERS = ("method", "sources", "engines", "reports/steps")
# What interpreters, editors and file managers leave lying about.
_LITTER = (".*", "*~", "#*", "*.pyc", "*.pyc.*", "*.orig", "*.rej", "*.bak", "Thumbs.db")


def current_version() -> str:
    return _installed_version(settings.RELIABILITY_HOSTED)


@cache
def _installed_version(hosted: Config | None) -> str:
    return version_of(Path(__file__).resolve().parent.parent, hosted)


def version_of(root: Path, hosted: Config | None = None) -> str:
    """The files are read, not imported, so that this loads no engine."""
    paths = (path for folder in _RULE_FOLDERS for path in (root / folder).rglob("*"))
    files = {
        path.relative_to(root).as_posix(): path.read_text("utf-8", errors="surrogateescape")
        for path in paths
        if path.is_file() and not any(map(path.match, _LITTER))
    }
    if hosted:
        files["hosted models"] = json.dumps(dict(hosted.models))
    return method_version(version("reliability-api"), files)
