"""Finished reports for tests: the real pipeline, over a tiny archive, with the stand-in engine."""

from datetime import date

from django.test import override_settings

from method.subjects import Profile
from reports.making import make_analysis, make_report
from reports.models import Edition
from tests.support.archives import DOMAIN, NAME, sample_leaves, write_archive
from tests.support.copies import store_once

AS_OF = date(2024, 6, 30)
STAND_IN = "tests.support.engine.ScriptedEngine"


def publish(folder, leaves=None, *, name=NAME, domain=DOMAIN, aliases=(), **options):
    """Write an archive into `folder` and give the Edition made from it. Needs the database.

    `options` are those of `make_report`: size, seed, as_of, fictional.
    """
    archive = write_archive(folder, sample_leaves(domain=domain) if leaves is None else leaves)
    subject = Profile(name, tuple(aliases), (domain,))
    options = {"as_of": AS_OF, "size": 8, "seed": 1} | options
    with override_settings(RELIABILITY_ENGINE=STAND_IN):
        return make_report(subject=subject, archive=archive, **options)


def published_sample(folder, count=None):
    """As `publish` on `sample_leaves`, for a test that only starts from it: it may be a copy."""
    leaves = sample_leaves() if count is None else sample_leaves(count)
    store_once(("sample", count), lambda: publish(folder, leaves))
    edition = Edition.objects.select_related("report").get(report__name=NAME)
    edition.report.archive_path = str(write_archive(folder, leaves).resolve())
    edition.report.save(update_fields=["archive_path"])
    return edition


def analyse(folder, leaves=None, **options):
    """As `publish`, but gives the Report of a private analysis of the first page."""
    leaves = sample_leaves(2) if leaves is None else leaves
    options = {"addresses": [leaves[0].url], "as_of": AS_OF} | options
    subject = Profile(NAME, domains=(DOMAIN,))
    with override_settings(RELIABILITY_ENGINE=STAND_IN):
        return make_analysis(subject=subject, archive=write_archive(folder, leaves), **options)


def publish_live(**options):
    """The Edition made from the live web. Needs the `live` fixture and a database that commits."""
    options = {"as_of": AS_OF, "size": 8, "seed": 1} | options
    return make_report(subject=Profile(NAME, domains=(DOMAIN,)), archive=None, **options)
