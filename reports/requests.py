"""What can be asked for, and the rows that a request starts or takes up again."""

import hashlib
import json
import os
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, Max, OuterRef
from django.utils import timezone

from claims.models import Chain, Document, Evidence, FixedTest, Verdict, Vote
from method.sampling import DEPTHS
from method.subjects import Profile
from records.countries import edition_of_tables
from reports import resources, uploads
from reports.models import Candidate, Edition, Report
from reports.pipeline import advance
from reports.version import current_version
from subjects.models import Subject, Supplier
from subjects.scope import vouch_for

MOST_DOCUMENTS = 100
LARGEST_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exactly
_FRESH_SEEDS = 10**9


@dataclass(frozen=True)
class Terms:
    """What reports and analyses alike depend on. With no archive, the web is the live one."""

    profile: Profile
    archive_path: str
    archive_identity: str
    as_of: date

    def key(self, *more: object) -> str:
        """The archive counts by its contents, so moving it changes nothing."""
        method = [current_version(), settings.RELIABILITY_ENGINE]
        web = self.archive_identity or settings.RELIABILITY_SEARCH.get("name")
        parts = [asdict(self.profile), web, self.as_of, method, more]
        parts += edition_of_tables()
        return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()


def joining(terms: Terms, *, size: int | None) -> Terms:
    """A report on the live web as of today gives way to one that has yet to publish it."""
    if terms.archive_path or terms.as_of != timezone.now().date():
        return terms
    unfinished = Report.objects.public().unfinished().filter(name=terms.profile.name)
    for report in unfinished.exclude(editions__size=size or DEPTHS["full"]):
        if report.key == (earlier := replace(terms, as_of=report.as_of)).key():
            return earlier
    return terms


def stored_edition(terms: Terms, *, size: int | None, seed: int | None) -> Edition | None:
    """With no size, the largest. Not one followed past the date asked for, if there is another."""
    editions = Edition.objects.public().filter(report__key=terms.key())
    editions = editions if seed is None else editions.filter(report__seed=seed)
    editions = editions.filter(size=size or editions.aggregate(most=Max("size", default=0))["most"])
    return editions.filter(followed_to=None).first() or editions.last()


@transaction.atomic
def start_report(
    *,
    terms: Terms,
    size: int | None,
    seed: int | None,
    fictional: bool,
    revisions: Mapping[str, str],
) -> Report:
    """The report to work on next: one under way, a smaller one extended, or else a new one.

    A smaller one that is unfinished is returned as it is, because someone may be waiting for it.
    With no size, it is the largest or else a quick one, and may go on to full depth.
    """
    # This locks the subject, so two requests at the same moment make one report.
    subject = vouch_for(profile=terms.profile, fictional=fictional)
    alike = subject.reports.filter(key=terms.key()).exclude(state=Report.State.REPLACED)
    alike = alike if seed is None else alike.filter(seed=seed)
    if size is None:
        last = alike.order_by("-size", "-pk").first() or new_report(subject, terms, seed=seed)
        last.may_deepen = True
        if last.state == Report.State.FINISHED:
            last.state = Report.State.WORKING
        return _take_up(last, terms, revisions)
    if published := alike.filter(editions__size=size).first():
        return published
    report = alike.filter(size__lte=size).order_by("-size", "-pk").first()
    if report is None:
        larger = alike.first()
        report = new_report(subject, terms, seed=larger.seed if larger else seed, size=size)
    elif report.state == Report.State.FINISHED:
        report.size, report.state = size, Report.State.WORKING
    return _take_up(report, terms, revisions)


def requested_report(subject: Subject) -> Report | None:
    """The subject's report from the live web under the running method, in whatever state.

    One that was begun with other names or domains than the subject has now will not do, unless
    it was finished.
    """
    live = subject.reports.filter(archive_path="", method_version=current_version(), erased=False)
    live, profile = live.exclude(state=Report.State.REPLACED), subject.profile.in_order()
    return next(
        (r for r in live if r.state == Report.State.FINISHED or r.profile.in_order() == profile),
        None,
    )


@transaction.atomic
def request_report(*, subject: Subject) -> Report:
    """As `requested_report`, or else a new one for the workers. It loads no engine."""
    subject = Subject.objects.select_for_update(no_key=True).get(pk=subject.pk)
    if report := requested_report(subject):
        return report
    terms = Terms(subject.profile.in_order(), "", "", timezone.now().date())
    report = new_report(subject, terms)
    report.save()
    advance(report)
    return report


@transaction.atomic
def deepen_report(*, report: Report) -> bool:
    """Have the workers extend a finished report to full depth. Says whether they will."""
    report.lock()
    alike = Report.objects.public().filter(key=report.key, seed=report.seed)
    if (
        report.state != Report.State.FINISHED
        or report.method_version != current_version()
        or report != alike.order_by("size").last()
        or report.is_full
    ):
        return False
    report.size, report.state = DEPTHS["full"], Report.State.WORKING
    report.save(update_fields=["size", "state"])
    advance(report)
    return True


@transaction.atomic
def start_analysis(
    *,
    terms: Terms,
    addresses: list[str],
    extract_only: bool,
    matches: list[str],
    said_on: date | None,
    revisions: Mapping[str, str],
) -> Report:
    """A new private analysis, or the same one if it was left unfinished."""
    stamps = [_stamp(address) for address in addresses]
    key = terms.key(stamps, extract_only, sorted(matches), said_on)
    report = Report.objects.unfinished().filter(private=True, key=key).first()
    if report is None:
        options = {"extract_only": extract_only, "matches": matches, "said_on": said_on}
        report = _new_analysis(terms, key, addresses, **options)
    return _take_up(report, terms, revisions)


@transaction.atomic
def request_analysis(*, subject: Subject, address: str, said_on: date | None) -> Report:
    """One for the workers. Its evidence comes from where that of the subject's report did."""
    current = Edition.objects.current().filter(report__subject=subject).first()
    archive = current.report.archive_path if current else ""
    terms = Terms(subject.profile.in_order(), archive, "", timezone.now().date())
    report = _new_analysis(
        terms, secrets.token_hex(32), [address], said_on=said_on, for_visitor=True
    )
    advance(report)
    return report


@transaction.atomic
def discard_report(*, report: Report) -> None:
    """Delete an analysis, or a report that has no claims, and the pages that only it had read."""
    claims = report.claims.all()
    evidence = Evidence.objects.filter(test__claim__in=claims)
    documents = {
        *report.candidates.values_list("document", flat=True),
        *report.visits.values_list("document", flat=True),
        *evidence.values_list("document", flat=True),
        *claims.values_list("mentions__document", flat=True),
    }
    for address in report.candidates.values_list("url", flat=True) if report.private else ():
        transaction.on_commit(partial(uploads.discard, address))
    # From the leaves up: a trigger needs a row's parents to see that it is private.
    Vote.objects.filter(verdict__test__claim__in=claims).delete()
    Verdict.objects.filter(test__claim__in=claims).delete()
    evidence.delete()
    FixedTest.objects.filter(claim__in=claims).delete()
    claims.delete()
    report.delete()
    Chain.objects.filter(pk=report.chain_id or 0).delete()
    unused = Document.objects.filter(
        pk__in=documents - {None}, candidates=None, claims=None, visits=None, mentions=None
    )
    unused.exclude(Exists(Evidence.objects.filter(document=OuterRef("pk")))).delete()


def new_report(
    subject: Subject, terms: Terms, *, seed: int | None = None, size: int | None = None
) -> Report:
    as_stored = terms.profile == subject.profile.in_order()
    return Report(
        subject=subject,
        fictional=subject.fictional,
        chain=Chain.objects.create(),
        supplied_by=subject.supplied_by if as_stored else Supplier.OPERATOR,
        key=terms.key(),
        seed=secrets.randbelow(_FRESH_SEEDS) if seed is None else seed,
        size=size or DEPTHS["quick"],
        may_deepen=size is None,
        **_fields(terms),
    )


def _new_analysis(terms: Terms, key: str, addresses: list[str], **options: object) -> Report:
    fields = _fields(terms) | options | {"archive_path": terms.archive_path}
    report = Report.objects.create(private=True, key=key, size=len(addresses), **fields)
    Candidate.objects.bulk_create(
        Candidate(report=report, url=address, turn=place, place=place)
        for place, address in enumerate(addresses, start=1)
    )
    return report


def _take_up(report: Report, terms: Terms, revisions: Mapping[str, str]) -> Report:
    report.archive_path = terms.archive_path
    report.note_engine(resources.engine().name, revisions)
    report.save()
    advance(report)
    return report


def _fields(terms: Terms) -> dict[str, Any]:
    return {
        "name": terms.profile.name,
        "aliases": list(terms.profile.aliases),
        "domains": list(terms.profile.domains),
        "affiliates": list(terms.profile.affiliates),
        "archive_identity": terms.archive_identity,
        "as_of": terms.as_of,
        "method_version": current_version(),
    }


def _stamp(address: str) -> object:
    """Tells a file from another of the same name, and from itself once it has been edited."""
    if resources.is_url(address) or not os.path.isfile(address):  # noqa: PTH113 (never raises)
        return address
    path = Path(address)
    return [address, path.resolve(), path.stat().st_size, path.stat().st_mtime_ns]
