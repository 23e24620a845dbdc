import time
from datetime import date
from urllib.request import urlopen

import feedparser
import pytest

from claims.models import Claim, Verdict
from reports.models import Edition, Job
from reports.output import edition_json
from responses.queue import queue
from subjects.models import Subject
from tests.support.archives import DOMAIN, NAME, own, paper, write_archive
from tests.support.clock import on_day
from tests.support.processes import wait_until
from tests.support.published import words
from tests.support.reports import publish
from tests.support.reviewing import rule, run_errands, verified

PROMISE = "We will light the towpath at lock L9 by 2090."
KEPT = [f"We will open the weaving shed at site S{n} by 2020." for n in range(5)]
PAGES = [
    own("plans", "2019-03-01", *KEPT, PROMISE),
    paper("sheds", "2021-02-01", *(f"Inspectors confirmed the shed at S{n}." for n in range(5))),
]
MISSED = paper("towpath", "2090-12-30", "Inspectors refuted the lights at lock L9.")


@pytest.fixture
def edition(stand_in, tmp_path):
    return publish(tmp_path, PAGES)


def promise():
    return Claim.objects.with_verdicts().get(quote=PROMISE)


def current():
    return Edition.objects.current().get()


def shown(edition):
    return next(claim for claim in edition_json(edition)["claims"] if claim["quote"] == PROMISE)


def page(client):
    return words(client.get(f"/claims/{promise().public_id}/"))


def test_a_promise_that_is_not_due_has_its_test_fixed_now_and_its_page_says_so(edition, client):
    claim = shown(edition)
    assert (claim["status"], claim["next_check"]) == ("not_yet_due", "2091-01-01")
    assert claim["test"]["true"]
    assert "already fixed, before anyone could know the outcome" in page(client)
    assert "It will be checked on 1 January 2091" in page(client)


def test_once_it_is_due_it_is_checked_and_the_score_and_the_feed_change_with_no_one_asking(
    edition, tmp_path, monkeypatch, client
):
    test = promise().test
    write_archive(tmp_path, [*PAGES, MISSED])
    on_day(monkeypatch, date(2090, 12, 31))
    assert (promise().verdict, current()) == (None, edition)

    on_day(monkeypatch, date(2091, 1, 1))
    assert (promise().verdict.answer, promise().test) == ("false", test)
    assert (edition.scores["promise"]["score"], current().scores["promise"]["score"]) == (78, 70)
    assert (current().cause, current().as_of) == ("follow_up", date(2091, 1, 1))
    assert shown(current())["next_check"] is None
    latest = feedparser.parse(client.get("/feed.atom").content).entries[0].summary
    assert all(part in latest for part in (PROMISE, "Resolved false", "Promises: 70"))
    assert verified() is True


def test_the_earlier_edition_stays_as_it_was_and_is_what_its_date_asks_for(
    stand_in, tmp_path, monkeypatch
):
    first = publish(tmp_path, [*PAGES, MISSED])
    on_day(monkeypatch, date(2091, 1, 1))
    assert shown(current())["verdict"] == "false"
    then = shown(first)
    assert (then["status"], then["verdict"], then["evidence"]) == ("not_yet_due", None, [])
    assert publish(tmp_path, [*PAGES, MISSED]) == first


def test_while_it_is_unresolvable_it_is_checked_ever_less_often_and_only_a_change_is_published(
    edition, tmp_path, monkeypatch, client
):
    days = [date(2091, 1, 1)]
    for _ in range(3):
        on_day(monkeypatch, days[-1])
        days.append(promise().watch.look_on)
    assert days[1:] == [date(2091, 2, 1), date(2091, 3, 5), date(2091, 5, 8)]
    assert (Edition.objects.count(), promise().test.verdicts.count()) == (2, 1)
    assert "checked again on 8 May 2091" in page(client)
    report = words(client.get("/subjects/marram-looms/"))
    assert "1 due, no outcome on record" in report
    assert "the score would be 80; if not, 70" in report

    silent = current()
    write_archive(tmp_path, [*PAGES, paper("lit", "2091-04-01", "A walker confirmed lock L9.")])
    on_day(monkeypatch, days[-1])
    assert (current().number, shown(current())["verdict"]) == (3, "true")
    assert (shown(silent)["verdict"], shown(silent)["evidence"]) == ("unresolvable", [])
    assert verified() is True


def test_the_panel_does_not_sit_again_on_sources_that_it_has_seen(edition, tmp_path, monkeypatch):
    split = paper("split", "2090-12-30", "Walkers disputed the lights at lock L9.")
    write_archive(tmp_path, [*PAGES, split])
    on_day(monkeypatch, date(2091, 1, 1))
    on_day(monkeypatch, date(2091, 2, 1))
    assert promise().watch.looked_on == date(2091, 2, 1)
    assert (promise().test.verdicts.count(), promise().test.evidence.count()) == (1, 1)


def test_a_check_that_fails_gives_no_verdict_and_is_tried_the_next_day(
    edition, tmp_path, monkeypatch
):
    (tmp_path / "index.jsonl").unlink()
    on_day(monkeypatch, date(2091, 1, 1))
    assert promise().verdict is None
    assert "index.jsonl" in Job.objects.failed().get(stage="follow").error
    (item,) = queue()
    assert (item.why, item.since.date()) == (["Following it up keeps failing"], date(2091, 1, 1))
    write_archive(tmp_path, [*PAGES, MISSED])
    on_day(monkeypatch, date(2091, 1, 2))
    assert promise().verdict.answer == "false"
    assert Job.objects.filter(stage="follow").count() == 1
    assert queue() == []


@pytest.mark.parametrize("action", ["withdraw", "correct"])
def test_the_machine_leaves_alone_what_staff_have_decided(
    edition, tmp_path, monkeypatch, admin_user, action
):
    write_archive(tmp_path, [*PAGES, MISSED])
    if action == "correct":
        on_day(monkeypatch, date(2091, 1, 1))
    rule(promise(), action, by=admin_user, answer="unresolvable")
    before = Verdict.objects.count()
    write_archive(tmp_path, [*PAGES, paper("more", "2091-01-20", "Others refuted lock L9.")])
    on_day(monkeypatch, date(2092, 1, 1))
    assert (Verdict.objects.count(), promise().watch.look_on) == (before, None)


def test_a_subject_that_is_no_longer_covered_is_not_followed(edition, monkeypatch):
    Subject.objects.update(scope="refused")
    on_day(monkeypatch, date(2091, 1, 1))
    assert not Job.objects.filter(stage__in=["follow", "reread"]).exists()


def test_a_voided_test_is_researched_as_far_as_the_follow_up_was(
    edition, tmp_path, monkeypatch, admin_user
):
    write_archive(tmp_path, [*PAGES, MISSED])
    on_day(monkeypatch, date(2091, 1, 1))
    rule(promise(), "void", by=admin_user)
    run_errands()
    assert (promise().test.number, promise().verdict.answer) == (2, "false")
    assert verified() is True


def test_a_label_goes_beside_the_verdict_that_the_follow_up_gave(
    edition, tmp_path, monkeypatch, admin_user
):
    on_day(monkeypatch, date(2091, 1, 1))
    write_archive(tmp_path, [*PAGES, MISSED])
    on_day(monkeypatch, date(2091, 2, 1))
    rule(promise(), "uphold", by=admin_user)
    assert [label.answer for label in promise().verdict.labels.all()] == ["false"]


@pytest.mark.slow
def test_a_real_worker_checks_what_has_fallen_due_since_the_report(
    transactional_db, installation, tmp_path
):
    installation.share_test_database()
    archive = write_archive(tmp_path / "pages", PAGES)
    asked = [NAME, "--domain", DOMAIN, "--archive", archive, "--as-of", "2019-06-01"]
    assert installation.run("report", *asked).returncode == 0
    url = installation.start("serve", "--port=0").stdout.readline().split()[3]
    wait_until(lambda: time.sleep(0.3) or b"Promises: 78" in urlopen(f"{url}feed.atom").read())
