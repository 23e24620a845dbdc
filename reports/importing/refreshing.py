"""Downloading official data, when asked and on the timer."""

from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from records import importing
from records.models import DataSet
from reports import outside
from reports.errands import ask_daily
from reports.models import Errand, Job
from reports.steps import Save
from sources.official.contents import KNOWN, File
from sources.official.downloads import Downloads
from sources.web import SourceError


def download(source: str, given: importing.Given) -> list[importing.Reading]:
    """Raises SourceError or Outage."""
    files = _files(source)
    if given.name and len(files) > 1:
        raise SourceError("Each chart is a data set of its own, so one name won't do for all.")
    return [importing.read(source, file, replace(given, downloaded=True)) for file in files]


def _files(source: str) -> list[File]:
    config, publisher = settings.RELIABILITY_RECORDS, DataSet.Publisher(source)
    if not (base := config["addresses"].get(source)):
        why = "is switched off" if source in config["addresses"] else "has no open address"
        raise SourceError(f"{source} {why}. Name a file to import.")
    downloads = Downloads(outside.fetcher(), service=publisher.label, base=base, gap=config["gap"])
    if source == DataSet.Publisher.OWID:
        return downloads.owid(config["charts"] or KNOWN["owid"]["charts"])
    if source == DataSet.Publisher.CLIMATE_TRACE:
        # A year is whole only some months after it ends.
        return [downloads.climate_trace((timezone.localdate() - timedelta(days=90)).year - 1)]
    return [downloads.sbti() if source == DataSet.Publisher.SBTI else downloads.action_tracker()]


@transaction.atomic
def store_all(readings: list[importing.Reading]) -> list[importing.Outcome]:
    return [importing.store(each) for each in readings]


def start_stale() -> None:
    config = settings.RELIABILITY_RECORDS
    for source in config["refresh"]:
        ask_daily(Errand.REFRESH, source, every=config["days"])


def run(job: Job) -> Save:
    readings = download(job.item, importing.Given())

    def save() -> None:
        store_all(readings)

    return save
