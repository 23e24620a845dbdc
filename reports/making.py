"""Making a report or an analysis from start to finish, in this process."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from functools import partial
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from method.subjects import Profile
from reports import outside, requests, resources, upgrades
from reports.attend import ShowProgress, attend
from reports.deepening import goes_deeper
from reports.errors import ReportError
from reports.models import Edition, Report, Stage
from reports.requests import Terms
from reports.steps import find
from sources.web import Web
from subjects.lookup import configured_wikidata, look_up_subject
from subjects.models import Subject
from subjects.scope import covered_profile

# Opened anew for each stretch of work, because downloads draw progress bars of their own.
Display = Callable[[], AbstractContextManager[ShowProgress]]

_LOOK_UP = 120.0  # seconds; an operator can wait longer than a visitor


@contextmanager
def _silent() -> Iterator[ShowProgress]:
    yield lambda what, done, total: None


def make_report(
    *,
    subject: Profile,
    archive: Path | None,
    as_of: date,
    size: int | None,
    seed: int | None = None,
    fictional: bool = False,
    display: Display = _silent,
) -> Edition:
    """The stored edition that matches, or else a new one.

    With no size, it is the last edition of a report that goes on to full depth if it needs to.
    """
    subject = subject if archive else _looked_up(subject)
    terms, web = _terms(covered_profile(subject), archive, as_of)
    asked = {"name": terms.profile.name, "archive_identity": terms.archive_identity, "as_of": as_of}
    upgrades.remake(Report.objects.filter(**asked))
    terms = requests.joining(terms, size=size) if seed is None else terms
    stored = requests.stored_edition(terms, size=size, seed=seed)
    if stored and (size or _is_last(stored)):
        return stored
    # Whatever can be refused is refused here, before anything is stored.
    if web:
        _read_pages(web, as_of, display)
        _require_documents(web, terms)
    revisions = resources.prepare_engine()
    begun, is_new = timezone.now(), not Subject.objects.named(terms.profile.name).exists()
    edition = None
    while edition is None:
        report = requests.start_report(
            terms=terms, size=size, seed=seed, fictional=fictional, revisions=revisions
        )
        try:
            with display() as show:
                attend(report, show, up_to=size)
        except ReportError as error:
            is_paused = size is None and report.state == Report.State.PAUSED
            if is_paused and (last := requests.stored_edition(terms, size=None, seed=report.seed)):
                return last  # which is all that the budget has paid for
            if not (job := report.jobs.failed().filter(stage=Stage.SAMPLE).first()):
                raise
            if report.created_at >= begun:  # or else a visitor may be following it
                _discard_if_empty(report, with_subject=is_new)
            raise ReportError(job.error) from error
        seed = report.seed
        edition = requests.stored_edition(terms, size=size, seed=seed)
        covered_profile(subject)  # staff may have stepped in meanwhile
    return edition


def _is_last(edition: Edition) -> bool:
    return edition.report.size == edition.size and not goes_deeper(edition)


def make_analysis(
    *,
    addresses: Sequence[str],
    subject: Profile,
    archive: Path | None,
    as_of: date,
    extract_only: bool = False,
    matches: Sequence[str] = (),
    said_on: date | None = None,
    display: Display = _silent,
) -> Report:
    subject = subject if archive or extract_only else _looked_up(subject)
    profile = covered_profile(subject, needs_scope=not extract_only)
    terms, web = _terms(profile, archive, as_of)
    if web and not extract_only:
        _read_pages(web, as_of, display)
    # To list statements, the local engine needs only its smallest model, and fetches it on use.
    needs_models = not extract_only or settings.RELIABILITY_HOSTED
    revisions = resources.prepare_engine() if needs_models else {}
    report = requests.start_analysis(
        terms=terms,
        addresses=list(dict.fromkeys(addresses)),
        extract_only=extract_only,
        matches=list(matches),
        said_on=said_on,
        revisions=revisions,
    )
    with display() as show:
        attend(report, show)
    return report


def _looked_up(asked: Profile) -> Profile:
    """With no domain to vouch for it, a subject is one that is stored or that Wikidata knows."""
    if asked.domains:
        return asked
    wikidata = configured_wikidata(outside.fetcher(), outside.storage(), most_seconds=_LOOK_UP)
    found = look_up_subject(asked.name, wikidata=wikidata)
    return Profile(found.name, asked.aliases, found.profile.domains)


def _terms(profile: Profile, archive: Path | None, as_of: date) -> tuple[Terms, Web | None]:
    if archive is None:
        return Terms(profile, "", "", as_of), None
    path = os.path.realpath(archive)  # a worker may be running in another folder
    web = resources.open_web(path)
    return Terms(profile, path, web.identity, as_of), web


def _read_pages(web: Web, as_of: date, display: Display) -> None:
    with display() as show:
        resources.pages_as_of(web, as_of, partial(show, "Reading the archive"))


def _require_documents(web: Web, terms: Terms) -> None:
    example = ""
    for candidate in find.candidates(web, terms.profile, as_of=terms.as_of):
        if not candidate.error:
            return
        example = example or f"{candidate.url}: {candidate.error}"
    name = terms.profile.name
    if example:
        raise ReportError(f"None of the documents by {name} could be read. {example}")
    raise ReportError(
        f"The archive has no documents by {name} from {terms.as_of} or earlier. "
        "Check the name, --domain, --alias and --as-of."
    )


def _discard_if_empty(report: Report, *, with_subject: bool) -> None:
    """Nothing could be read, which may pass. The next run must begin afresh."""
    subject = report.subject
    if not (report.chain and report.chain.entries.exists()):
        requests.discard_report(report=report)
        if subject and with_subject and not subject.reports.exists():
            subject.delete()
