"""The end of step 1 on the live web: read a shortlist of what was listed, and keep as candidates
the pages in which the subject speaks. All that it reads is later open to research.
"""

from math import ceil

from reports import outside, resources
from reports.errors import PagesDown
from reports.models import Candidate, Job, Report
from reports.steps import Save
from reports.steps.find import candidate_of
from reports.steps.trail import Trail, pause_asked, too_much_failed
from sources.addresses import page_key
from sources.live.leads import Lead, shortlist

OWN_PAGES = 150
OTHER_PAGES = 60
_BATCH = 10


def items(report: Report) -> list[str]:
    if report.private:
        return []
    own, others = (report.leads.filter(is_own=is_own).count() for is_own in (True, False))
    pages = min(own, OWN_PAGES) + min(others, OTHER_PAGES)
    return [str(batch) for batch in range(ceil(pages / _BATCH))]


def run(job: Job) -> Save:
    report, engine, trail = job.report, resources.engine(), Trail(job.report)
    start = int(job.item) * _BATCH
    opened = outside.live_web().open_all(_shortlist(report)[start : start + _BATCH])
    pause = pause_asked(opened)
    if (pause or too_much_failed(opened)) and not job.is_last_attempt:
        raise PagesDown("Some of the pages that were listed would not load.", retry_after=pause)
    trail.note(opened)
    pages = [each.page for each in opened if each.page and each.page.is_out_by(report.as_of)]
    found = [(page, c) for page in pages if (c := candidate_of(engine, page, report.profile))]

    def save() -> None:
        # Several addresses can lead to one page, and it must have only one ticket in the draw.
        urls = list(report.candidates.values_list("url", flat=True))
        seen = set(map(page_key, urls))
        earlier = report.visits.filter(test=None, document__url__in=urls)
        seen |= set(earlier.values_list("document__text", flat=True))
        fresh = []
        for page, candidate in found:
            if not seen & (marks := {page_key(page.url), page.text}):
                seen |= marks
                candidate.report = report
                fresh.append(candidate)
        Candidate.objects.bulk_create(fresh)
        trail.save(keep_pages=True)

    return save


def _shortlist(report: Report) -> list[Lead]:
    return [
        lead
        for is_own, size in ((True, OWN_PAGES), (False, OTHER_PAGES))
        for lead in shortlist(
            report.leads.filter(is_own=is_own).as_leads(), size=size, seed=report.seed
        )
    ]
