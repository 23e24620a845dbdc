"""Transcribing a recording that was given for analysis. A public report never does."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from django.conf import settings

from reports import outside
from reports.budget import JobMeter
from reports.models import Job
from sources.pages import Page
from sources.speech.moments import names_recording
from sources.speech.recordings import LARGEST_RECORDING, is_recording
from sources.web import Outage, UnreadablePage

if TYPE_CHECKING:
    from sources.speech.hearing import Listener

_DOWNLOAD_SECONDS = 300


def read_recorded_file(path: Path, job: Job) -> Page | None:
    """None if the file is not a recording, or can't be opened. Raises UnreadablePage."""
    try:
        file = path.open("rb") if path.is_file() else BytesIO()
    except (OSError, ValueError):
        return None
    with file:
        return _transcribed(file, path.resolve().as_uri(), job)


def read_recorded_link(url: str, job: Job) -> Page | None:
    """None if the address is not that of a recording. Raises UnreadablePage."""
    if not names_recording(url):
        return None
    try:
        response = outside.fetcher().get(url, limit=LARGEST_RECORDING, timeout=_DOWNLOAD_SECONDS)
    except Outage as error:
        raise UnreadablePage(str(error)) from None
    return _transcribed(BytesIO(response.body), url, job)


def _transcribed(file: BinaryIO, url: str, job: Job) -> Page | None:
    if not is_recording(file.read(64)):
        return None
    from sources.speech.hearing import read_recording

    return read_recording(file, url=url, listener=_listener(job))


def _listener(job: Job) -> "Listener":
    if model := settings.RELIABILITY_HOSTED_WHISPER:
        from engines.listeners.hosted import HostedListener

        return HostedListener(model, JobMeter(job, job.report))
    return _local_listener(settings.RELIABILITY_WHISPER, settings.RELIABILITY_MODELS_DIR)


@cache
def _local_listener(name: str, folder: Path | None) -> "Listener":
    from engines.listeners.local import LocalListener

    return LocalListener(name, folder=folder)
