import shutil
from datetime import date

import pytest

from method.subjects import Profile
from reports.errors import ReportError
from reports.making import make_report
from reports.models import Edition, Job, Report
from reports.output import edition_json
from subjects.models import Scope, Subject
from subjects.scope import OutOfScope
from tests.support.archives import NAME, own, sample_leaves
from tests.support.reports import AS_OF, publish

pytestmark = pytest.mark.usefixtures("stand_in")


def test_a_stored_report_comes_back_with_no_work_even_if_the_archive_moved(tmp_path, monkeypatch):
    first = publish(tmp_path / "here", sample_leaves(2))
    shutil.move(tmp_path / "here", tmp_path / "there")
    monkeypatch.delattr("reports.resources.engine")
    jobs = Job.objects.count()
    subject = Profile(NAME.upper())
    assert make_report(subject=subject, archive=tmp_path / "there", as_of=AS_OF, size=8) == first
    assert Job.objects.count() == jobs


@pytest.mark.parametrize(
    "change",
    [{"seed": 0}, {"as_of": date(2024, 1, 1)}, {"aliases": ["ML"]}, {"leaves": sample_leaves(2)}],
    ids=lambda change: next(iter(change)),
)
def test_any_change_in_the_request_makes_a_new_report(tmp_path, change):
    first = publish(tmp_path, sample_leaves(1))
    second = publish(tmp_path, **{"leaves": sample_leaves(1)} | change)
    assert second.report != first.report
    assert (first.number, second.number) == (1, 2)


def test_a_new_method_version_makes_a_new_report(tmp_path, monkeypatch):
    first = publish(tmp_path, sample_leaves(1))
    monkeypatch.setattr("reports.requests.current_version", lambda: "9.9.9+00000000")
    second = publish(tmp_path, sample_leaves(1))
    assert second.report.method_version == "9.9.9+00000000" != first.report.method_version


def test_extending_publishes_a_new_edition_and_leaves_the_old_as_it_was(tmp_path):
    leaves = sample_leaves(16)
    for leaf in leaves:
        del leaf.lines[1:]
    quick = publish(tmp_path, leaves, seed=None)
    before = edition_json(quick)
    standard = publish(tmp_path, leaves, seed=None, size=15)
    after = edition_json(standard)
    assert Report.objects.get() == standard.report
    assert (standard.number, standard.depth, standard.documents_read) == (2, "standard", 15)
    assert after["documents"][:8] == before["documents"]
    assert after["claims"][: len(before["claims"])] == before["claims"]
    grown = {"ledger_head": after["ledger_head"]}  # the editions share one chain
    assert edition_json(publish(tmp_path, leaves, seed=None)) == before | grown
    assert list(Edition.objects.current()) == [standard]


def test_when_extending_the_fact_already_there_counts_though_it_is_later(tmp_path):
    line = "We opened the new weaving shed at site S1 long ago."
    leaves = [own(f"{year}", f"{year}-01-05", line) for year in (2016, 2017, 2018)]
    seed = next(
        seed
        for seed in range(20)
        if publish(tmp_path, leaves, size=1, seed=seed).drawn.get().year > 2016
    )
    first = publish(tmp_path, leaves, size=1, seed=seed).claims.get()
    claims = publish(tmp_path, leaves, size=3, seed=seed).claims
    assert claims.get(status="checked") == first
    assert claims.filter(repeat_of=first).count() == 2


def test_the_earlier_edition_is_served_while_an_extension_fails(tmp_path, stand_in, monkeypatch):
    quick = publish(tmp_path, sample_leaves(3), size=1)
    monkeypatch.delattr(stand_in, "judge")
    with pytest.raises(ReportError):
        publish(tmp_path, sample_leaves(3), size=3)
    assert publish(tmp_path, sample_leaves(3), size=1) == quick == Edition.objects.current().get()
    assert not Edition.objects.holding(quick.report.claims.last()).exists()


def test_a_smaller_sample_asked_for_later_does_not_displace_the_larger(tmp_path):
    larger = publish(tmp_path, sample_leaves(3), size=3, seed=None)
    smaller = publish(tmp_path, sample_leaves(3), size=1, seed=None)
    assert (smaller.documents_read, smaller.report.seed) == (1, larger.report.seed)
    assert list(Edition.objects.current()) == [larger]


def test_once_a_subject_is_refused_its_stored_report_is_not_given_out(tmp_path):
    publish(tmp_path, sample_leaves(1))
    Subject.objects.update(scope=Scope.REFUSED)
    assert not Edition.objects.public().exists()
    with pytest.raises(OutOfScope):
        publish(tmp_path, sample_leaves(1))
