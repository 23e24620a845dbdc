"""The real server, with workers that are down, doubled or failing."""

import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from email import message_from_string

import pytest

from reports.models.job import MOST_ATTEMPTS, MOST_INTERRUPTIONS
from tests.support import services
from tests.support.archives import sample_leaves, write_archive
from tests.support.faults.visitor import Visitor
from tests.support.processes import PATIENCE, finished, wait_until
from tests.support.reviewing import REPLY
from tests.support.world import World

pytestmark = pytest.mark.slow

ITEM, PASSWORD = "Q4242", "warp and weft"
UNFINISHED_MAIL = "SELECT count(*) FROM reports_job WHERE stage = 'mail' AND state <> 'done'"
LATEST_HOUR = "SELECT max(until) FROM intake_allowance WHERE \"limit\" = 'replies'"


def send_at_once(urls, path, addresses):
    """A reply from each address, shared out among the servers. Counts the answers."""
    with Visitor(urls[0]) as first:
        first.read(path)
    ready = threading.Barrier(len(addresses))

    def send(number, address):
        own = {"text": f"It opened in week {number}.", "email": f"w{number}@tern.example"}
        with Visitor(urls[number % len(urls)], address=address) as visitor:
            visitor.cookies = first.cookies
            ready.wait(PATIENCE)
            return visitor.submit(path, **REPLY | own).status_code

    with ThreadPoolExecutor(len(addresses)) as threads:
        return Counter(threads.map(send, range(len(addresses)), addresses))


def letters(site):
    files = (path.read_text() for path in site.home.glob("mail/*"))
    return [
        message_from_string(each) for text in files for each in text.split(f"{'-' * 79}\n")[:-1]
    ]


@pytest.fixture
def claim(site, tmp_path):
    """The id of a claim in a small, published report."""
    site.archive = write_archive(tmp_path / "small", sample_leaves(1))
    site.start_report_command().output()
    return site.value("SELECT public_id FROM claims_claim WHERE status = 'checked'")


def test_fifty_replies_at_once_are_all_stored_and_each_is_answered_once(site, claim):
    path = f"/claims/{claim}/reply/"
    urls = [site.start_server(RELIABILITY_PROXIES="1") for _ in range(2)]
    for _ in range(2):
        site.start_worker(FAULTS_DELIVER_TWICE="1").says("ready")

    assert send_at_once(urls, path, [f"192.0.2.{n}" for n in range(50)]) == {302: 50}
    assert sorted(site.column("SELECT text FROM responses_reply")) == sorted(
        f"It opened in week {number}." for number in range(50)
    )
    wait_until(lambda: site.value(UNFINISHED_MAIL) == 0)
    addresses = site.column("SELECT email FROM responses_reply")
    assert sorted(letter["To"] for letter in letters(site)) == sorted(addresses)

    # One address has ten an hour, however they race. The hour may turn meanwhile.
    hour = site.value(LATEST_HOUR)
    answers = send_at_once(urls, path, ["198.51.100.7"] * 14)
    assert answers.keys() <= {302, 429}
    assert answers[302] == 10 or site.value(LATEST_HOUR) != hour
    assert site.value("SELECT count(*) FROM responses_reply") == 50 + answers[302]
    assert "Verified." in site.start("verify").output()


def test_a_mail_whose_worker_died_on_sending_it_comes_again_under_the_same_id(on_sqlite):
    site = on_sqlite
    site.set_trap("mail", "working")
    with Visitor(site.start_server()) as visitor:
        visitor.submit("/challenges/", **REPLY, email="ann@tern.example")
    site.start_worker()
    site.caught().process.kill()
    site.start_worker()
    wait_until(lambda: site.value(UNFINISHED_MAIL) == 0)
    first, second = letters(site)
    assert first["Message-ID"] == second["Message-ID"]


@pytest.fixture
def progress(site, internet):
    """The address of the progress page of a subject on the live web, which has no report yet."""
    World(internet, sample_leaves(1))
    site.env |= {
        "STAND_IN_PORT": str(internet.port),
        "TAVILY_API_KEY": services.TAVILY_KEY,
        "RELIABILITY_WIKIDATA_URL": "off",
        "RELIABILITY_CROSSREF_URL": "off",
    }
    return f"/subjects/{site.chore('add_subject_and_staff', ITEM, PASSWORD)}/progress/"


def test_a_step_that_keeps_failing_or_kills_its_worker_ends_visibly_and_is_retried(site, progress):
    url, worker = site.start_server(), site.start_worker()
    with Visitor(url) as visitor, Visitor(url) as staff:
        staff.submit("/admin/login/", username="editor", password=PASSWORD)

        def see_it_stopped_then_resume(step, cause, fault):
            wait_until(lambda: site.state() == "failed")
            page = visitor.read(progress)
            assert "could not be finished" in page
            assert f"The step “{step}” failed." in page
            assert cause not in page
            assert cause in staff.read("/admin/reports/job/?state__exact=failed")
            reports = staff.read("/admin/reports/report/?state__exact=failed")
            (chosen,) = re.findall(r'name="_selected_action" value="(\d+)"', reports)
            fault.unlink()
            staff.submit("/admin/reports/report/", action="resume", _selected_action=chosen)

        (broken := site.home / "broken-select").touch()
        (deadly := site.home / "deadly-score").touch()
        visitor.submit("/requests/", item=ITEM)
        wait_until(lambda: site.state() == "failed")
        assert (
            site.value("SELECT attempts FROM reports_job WHERE stage = 'select'") == MOST_ATTEMPTS
        )
        see_it_stopped_then_resume("Selecting claims", "The test broke this step.", broken)

        for death in range(2):
            assert worker.wait() < 0
            assert site.state() == "working"
            if death:  # the rest would be the same
                site.column(
                    f"UPDATE reports_job SET interruptions = {MOST_INTERRUPTIONS - 1} "
                    "WHERE stage = 'score' RETURNING id"
                )
            worker = site.start_worker()
        see_it_stopped_then_resume("Scoring", "The process that was running it stopped.", deadly)

        assert site.outcome()["rows"]["Verdict"] > 0
        assert visitor.get(progress).headers["Location"] == progress.removesuffix("progress/")


def test_the_site_serves_while_the_workers_are_down_and_a_timer_runs_alone(site, progress, claim):
    url = site.start_server()
    if site.redis:
        site.redis.crash()
    with Visitor(url) as visitor:
        for path in ("/", "/readyz", progress.removesuffix("progress/"), f"/claims/{claim}/"):
            visitor.read(path)
        reply = visitor.submit(f"/claims/{claim}/reply/", **REPLY, email="ann@tern.example")
        assert REPLY["text"] in visitor.read(reply.headers["Location"])
        visitor.submit("/requests/", item=ITEM)
        assert "is being made" in visitor.read(progress)
        assert not site.broker_file.exists()

        if site.redis:
            site.redis.start()
        site.column("UPDATE intake_allowance SET until = '2001-01-01 00:00:00' RETURNING id")
        timer = site.installation.start("timer")  # from cold, with nothing of the tests in it
        wait_until(lambda: site.value("SELECT count(*) FROM intake_allowance") == 0)
        assert site.messages_waiting() >= 2
        assert site.value(UNFINISHED_MAIL) == 1

        site.start_worker()
        wait_until(lambda: visitor.get(progress).is_redirect)
    assert [letter["To"] for letter in letters(site)] == ["ann@tern.example"]
    assert site.value("SELECT count(*) FROM reports_job WHERE stage = 'drift'") == 1
    timer.terminate()
    stopped = finished(timer)
    assert (stopped.returncode, stopped.stderr) == (0, "")
