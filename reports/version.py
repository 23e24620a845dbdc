"""The version of the method that this installation follows."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path

from django.conf import settings

from engines.hosted.config import Config
from method.version import method_version

_RULE_FOLDERS = ("method", "sources", "engines", "reports/steps", "records/data")
# What interpreters, editors and file managers leave lying about.
_LITTER = (".*", "*~", "#*", "*.pyc", "*.pyc.*", "*.orig", "*.rej", "*.bak", "Thumbs.db")


def current_version() -> str:
    return _installed_version(settings.RELIABILITY_HOSTED)


@cache
def installed_rules() -> Mapping[str, str]:
    """As they were when this process first asked, which is what it runs."""
    return _rules_in(Path(__file__).resolve().parent.parent)


def version_of(root: Path, hosted: Config | None = None) -> str:
    return _version(_rules_in(root), hosted)


@cache
def _installed_version(hosted: Config | None) -> str:
    return _version(installed_rules(), hosted)


def _rules_in(root: Path) -> dict[str, str]:
    """The files are read, not imported, so that this loads no engine."""
    paths = (path for folder in _RULE_FOLDERS for path in (root / folder).rglob("*"))
    return {
        path.relative_to(root).as_posix(): path.read_text("utf-8", errors="surrogateescape")
        for path in paths
        if path.is_file() and not any(map(path.match, _LITTER))
    }


def _version(files: Mapping[str, str], hosted: Config | None) -> str:
    models = {"hosted models": json.dumps(dict(hosted.models))} if hosted else {}
    return method_version(version("reliability-api"), {**files, **models})
