"""The version of the method that this installation follows."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from method.version import method_version

_RULE_FOLDERS = ("method", "sources", "engines", "reports/steps")
# What interpreters, editors and file managers leave lying about.
_LITTER = (".*", "*~", "#*", "*.pyc", "*.pyc.*", "*.orig", "*.rej", "*.bak", "Thumbs.db")


@cache
def current_version() -> str:
    return version_of(Path(__file__).resolve().parent.parent)


def version_of(root: Path) -> str:
    """The files are read, not imported, so that this loads no engine."""
    paths = (path for folder in _RULE_FOLDERS for path in (root / folder).rglob("*"))
    files = {
        path.relative_to(root).as_posix(): path.read_text("utf-8", errors="surrogateescape")
        for path in paths
        if path.is_file() and not any(map(path.match, _LITTER))
    }
    return method_version(version("reliability-api"), files)
