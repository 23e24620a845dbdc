from datetime import date

import pytest
from django.db import OperationalError

from method import sampling
from reports.errors import ReportError
from reports.models import Report
from reports.models.job import MOST_ATTEMPTS
from reports.steps import extract
from subjects.models import Subject
from tests.support.archives import Leaf, own, sample_leaves
from tests.support.reports import publish

pytestmark = pytest.mark.usefixtures("stand_in")
FACT = "We wove nine hundred metres of cloth in batch B77 during the winter."
GARBLED = "This garbled paragraph is one on which the stand-in engine fails."


def test_the_stored_candidates_and_seed_are_enough_to_repeat_the_draw(tmp_path):
    edition = publish(tmp_path, sample_leaves(12), seed=7)
    listed = [sampling.Candidate(c.url, c.year, c.is_plan) for c in edition.report.candidates.all()]
    drawn = sampling.draw_documents(listed, size=8, seed=7)
    assert (len(listed), edition.candidates_found, edition.documents_read) == (12, 12, 8)
    assert [(c.url, c.place, c.for_plans) for c in edition.drawn] == [
        (draw.url, draw.place, draw.for_plans) for draw in drawn
    ]
    assert sum(c.for_plans for c in edition.drawn) == 3


def test_a_page_from_after_the_reports_date_is_not_a_candidate(tmp_path):
    edition = publish(tmp_path, sample_leaves(4), as_of=date(2013, 3, 1))
    assert [c.year for c in edition.report.candidates.all()] == [2012, 2013]


def test_each_kind_of_bad_page_is_recorded_and_replaced(tmp_path):
    bad = [
        own("empty", None, raw=b""),
        own("crash", "2003-01-05", FACT, GARBLED),
        own("fremd", "2004-01-05", "Wir werden im Sommer eine neue Halle eröffnen.", language="de"),
    ]
    elsewhere = Leaf("https://elsewhere.example/empty", raw=b"")
    edition = publish(tmp_path, [*sample_leaves(9), *bad, elsewhere], size=9)
    errors = {c.url: c.error for c in edition.report.candidates.exclude(error="")}
    assert errors.keys() == {leaf.url for leaf in bad}
    assert "engine failed" in errors[bad[1].url]
    assert "language (de)" in errors[bad[2].url]
    assert bad[1].url in {c.url for c in edition.drawn}
    assert [c.place for c in edition.drawn.readable()] == list(range(1, 10))
    assert {claim.document for claim in edition.claims.all()} == {
        c.document for c in edition.drawn.readable()
    }


@pytest.mark.parametrize("seed", range(3))
def test_pages_that_drop_out_of_a_redrawn_sample_leave_no_claims(tmp_path, seed):
    leaves = sample_leaves(12)
    for leaf in leaves[:10:2]:
        leaf.lines.append(GARBLED)
    edition = publish(tmp_path, leaves, size=3, seed=seed)
    read = {c.url for c in edition.drawn.readable()}
    assert len(read) == 3
    assert {claim.document.url for claim in edition.report.subject.claims.all()} == read


def test_a_database_that_is_down_is_never_recorded_as_the_page_s_fault(tmp_path, monkeypatch):
    def down(job, url):
        raise OperationalError("the server closed the connection")

    job = publish(tmp_path, sample_leaves(1)).report.jobs.get(stage="extract")
    job.attempts = MOST_ATTEMPTS
    monkeypatch.setattr(extract, "read_document", down)
    assert job.is_last_attempt
    with pytest.raises(OperationalError):
        extract.run(job)


@pytest.mark.parametrize("fault", [MemoryError, OSError])
def test_a_fault_of_the_machine_takes_no_page_out_of_the_draw(
    tmp_path, stand_in, monkeypatch, fault
):
    def fail(self, page, subject):
        raise fault

    monkeypatch.setattr(stand_in, "is_plan", fail)
    with pytest.raises(fault):
        publish(tmp_path, sample_leaves(1))


def test_a_crash_while_looking_at_one_page_sinks_nothing(tmp_path, stand_in, monkeypatch):
    monkeypatch.setattr(stand_in, "is_plan", lambda self, page, _: bool(1 / int(page.url[-1])))
    edition = publish(tmp_path, sample_leaves(3))
    assert edition.documents_read == 2
    assert "ZeroDivisionError" in edition.report.candidates.get(url__endswith="0").error


@pytest.mark.parametrize(
    ("leaves", "message"),
    [
        (sample_leaves(1, domain="other.example"), "no documents by Marram Looms"),
        ([own("empty", None, raw=b"")], "None of the documents"),
        ([own("crash", "2020-01-05", FACT, GARBLED)], "None of the documents.*engine failed"),
    ],
)
def test_with_nothing_to_read_no_report_or_subject_is_left(tmp_path, leaves, message):
    with pytest.raises(ReportError, match=message):
        publish(tmp_path, leaves)
    assert not Report.objects.exists()
    assert not Subject.objects.exists()
