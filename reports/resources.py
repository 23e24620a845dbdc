"""The engine and the archive: one of each a process, and neither imported until it is needed."""

import re
import threading
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.module_loading import import_string

from engines.hosted.config import Config
from engines.interface import Engine
from reports.budget import JobMeter
from reports.errors import ReportError
from reports.models import Job, Report
from sources.pages import Page
from sources.web import Progress, Web

_loading = threading.RLock()  # jobs run in threads, and none of this should be done twice
_open: dict[tuple[str, str], Web] = {}  # by path and identity; at most one
_pages: dict[tuple[str, date], Sequence[Page]] = {}  # by identity and date; at most one


def engine() -> Engine:
    with _loading:
        return _engine(settings.RELIABILITY_ENGINE, settings.RELIABILITY_HOSTED)


def engine_for(job: Job, report: Report | None = None) -> Engine:
    """The engine, with its calls recorded against the job's report, or this one, and its budget."""
    return engine().metered(JobMeter(job, report or job.report))


def prepare_engine() -> Mapping[str, str]:
    """Have the models at hand, and give their revisions."""
    with _loading:
        return _prepared(settings.RELIABILITY_ENGINE, settings.RELIABILITY_HOSTED)


def open_web(path: str) -> Web:
    """The archive as it is on disk now."""
    from sources.archive import open_archive

    web = open_archive(Path(path), cache=settings.RELIABILITY_HOME / "cache" / "pages")
    key = (path, web.identity)
    if key not in _open:
        _open.clear()
        _open[key] = web
    return _open[key]


def web_of(report: Report) -> Web:
    """The archive as it was when the report was asked for."""
    if report.for_visitor:
        return web_today(report)
    path, identity = report.archive_path, report.archive_identity
    with _loading:
        web = _open[path, identity] if (path, identity) in _open else open_web(path)
    if web.identity != identity:
        raise ReportError(f"The archive {path} has changed since the report was started.")
    return web


def web_today(report: Report) -> Web:
    """The report's archive, with whatever has been added to it since."""
    with _loading:
        return open_web(report.archive_path)


def pages_as_of(web: Web, as_of: date, progress: Progress | None = None) -> Sequence[Page]:
    """The pages not published after the day. Always the same object: the engine indexes it once."""
    key = (web.identity, as_of)
    with _loading:
        if key not in _pages:
            pages = tuple(page for page in web.pages(progress) if page.is_out_by(as_of))
            _pages.clear()
            _pages[key] = pages
        return _pages[key]


def is_url(address: str) -> bool:
    return bool(re.match(r"\s*[a-z][a-z0-9+.-]+://", address, re.IGNORECASE))


@cache
def _engine(path: str, hosted: Config | None) -> Engine:
    if hosted:
        from engines.hosted.engine import HostedEngine

        return HostedEngine(hosted)
    cache_dir = settings.RELIABILITY_HOME / "cache" / "engine"
    return import_string(path)(models_dir=settings.RELIABILITY_MODELS_DIR, cache_dir=cache_dir)


@cache
def _prepared(path: str, hosted: Config | None) -> Mapping[str, str]:
    return _engine(path, hosted).prepare()
