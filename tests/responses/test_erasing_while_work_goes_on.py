"""An erasure can come at any point in a report's life, and its ledger must verify after."""

import pytest

from claims.models import Claim, Document
from reports.models import Job, Report
from reports.steps import extract, fix_test, judge, research, select
from responses import rechecks
from responses.erasing.carrying_out import erase
from responses.erasing.finding import of_subject, of_words
from responses.erasing.plan import CannotErase
from responses.models import Reply
from subjects.models import Scope, Subject
from tests.support.archives import DOMAIN, sample_leaves
from tests.support.published import report
from tests.support.reports import publish
from tests.support.reviewing import run_errands, verified

NAME = "Quill Harrowgate"


@pytest.fixture
def erase_words(stand_in, admin_user):
    return lambda words=NAME: erase(lambda: of_words(words), reason="Asked.", by=admin_user)


@pytest.fixture
def erase_during(erase_words, monkeypatch):
    """Erases once: after the step's first job has done its work, and before that is stored."""

    def arrange(step, *words):
        run = step.run

        def interrupted(job):
            monkeypatch.setattr(step, "run", run)
            save = run(job)
            erase_words(*words)
            return save

        monkeypatch.setattr(step, "run", interrupted)

    return arrange


def named_in_a_claim():
    leaves = sample_leaves(2)
    leaves[0].lines[0] = f"We will have {NAME} open site S0 by 2013."
    return leaves


@pytest.mark.parametrize("step", [select, fix_test, research, judge])
def test_a_job_in_hand_does_not_put_back_what_was_erased(step, erase_during, tmp_path):
    erase_during(step)
    edition = publish(tmp_path, named_in_a_claim())
    assert not Claim.objects.filter(quote__contains=NAME).exists()
    assert not edition.claims.filter(quote="", tests__verdicts__isnull=False).exists()
    assert edition.verdicts.count() == 4
    assert verified() is True


def test_a_sample_that_has_lost_an_address_keeps_its_places_when_extended(erase_words, tmp_path):
    leaves = sample_leaves(6)
    first = publish(tmp_path, leaves, size=2)
    drawn = list(first.drawn)
    for row in (*drawn, first.report.candidates.filter(place=None).first()):
        erase_words(row.url)
    larger = publish(tmp_path, leaves, size=4)
    assert list(first.drawn) == list(larger.drawn)[:2] == drawn
    assert [(row.place, bool(row.url)) for row in larger.drawn][2:] == [(3, True), (4, True)]
    assert verified() is True


def test_a_page_whose_address_goes_before_it_is_read_yields_its_place(erase_during, tmp_path):
    erase_during(extract, f"{DOMAIN}/news/0")
    assert publish(tmp_path, sample_leaves(2)).documents_read == 1
    assert verified() is True


def test_erasing_twice_and_then_extending_leaves_a_sound_ledger(erase_words, tmp_path):
    leaves = sample_leaves(4)
    for leaf in leaves[::2]:
        leaf.title = f"A day with {NAME}"
    publish(tmp_path, leaves, size=2)
    for words in (NAME, "weaving shed", "Inspectors confirmed"):
        erase_words(words)
    assert all(document.as_page().blocks for document in Document.objects.all())
    assert publish(tmp_path, leaves, size=4).report == Report.objects.get()
    assert verified() is True


@pytest.mark.parametrize(
    "path", ["Zo%C3%AB%20Harrowgate", "a?q=%22zo%c3%ab+harrowgate%22", "zoë-harrowgate"]
)
def test_words_are_found_in_an_address_however_it_is_encoded(path, erase_words, db):
    Reply.objects.create(kind="challenge", text="See.", link=f"https://{DOMAIN}/{path}")
    erase_words("Zoë Harrowgate")
    assert Reply.objects.get().link == ""


def test_a_recheck_that_was_erased_while_it_waited_ends_quietly(erase_words, admin_user, tmp_path):
    test = publish(tmp_path, sample_leaves(1)).verdicts.first().test
    recheck = rechecks.ask_for(test=test, link="", words=NAME, by=admin_user)
    erase_words()
    run_errands()
    assert Job.objects.get(pk=recheck.job_id).state == Job.State.DONE


def test_a_subjects_erasure_waits_for_a_worker_but_not_for_one_that_has_died(db):
    stopped = report()
    Subject.objects.update(scope=Scope.REFUSED)  # so no timer looks at its jobs again
    Job.objects.create(report=stopped, state="running", lease_until="2999-01-01T00:00Z")
    with pytest.raises(CannotErase, match="still busy"):
        of_subject(stopped.subject)
    Job.objects.update(lease_until="2001-01-01T00:00Z")
    assert of_subject(stopped.subject).rows_of(Report) == [stopped.pk]
