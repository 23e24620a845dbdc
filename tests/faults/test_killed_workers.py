import random
import signal
import time
from collections import Counter

import pytest

from tests.support.processes import wait_until

pytestmark = pytest.mark.slow

STAGES = ["find", "sample", "extract", "select", "fix_test", "research", "judge", "score"]
KILLS = 20


def set_random_traps(site, chance):
    """Every stage gets one, and one job is killed more often than it has attempts."""
    stages = [*STAGES, *["select"] * 3]
    stages += chance.choices(STAGES, k=KILLS - len(stages) - 2)
    for stage in stages:
        phase = chance.choice(["working", "storing", "storing"])
        site.set_trap(stage, phase, after=round(2 ** chance.uniform(0, 5)))
    for stage in ("extract", "judge"):  # between the commit and the next messages
        site.set_trap(stage, "stored")


def test_a_report_is_the_same_after_twenty_kills(site, undisturbed):
    chance, landed = random.Random(10), Counter()
    set_random_traps(site, chance)
    site.begin_report()
    workers = [site.start_worker(), site.start_worker()]
    for _ in range(KILLS):
        caught = site.caught()
        state = site.value(f"SELECT state FROM reports_job WHERE id = {caught.job}")
        landed["transaction" if caught.in_transaction else state] += 1
        victims = [caught.process]
        caught.process.kill()
        caught.release()
        if chance.random() < 0.25:  # and the other, wherever it happens to be
            time.sleep(chance.uniform(0, 0.5))
            victims = workers
        assert {victim.kill() for victim in victims} == {-signal.SIGKILL}
        workers = [each if each.is_alive() else site.start_worker() for each in workers]

    assert site.outcome() == undisturbed
    assert landed["transaction"] >= 8
    assert landed["running"] >= 2
    assert landed["done"] == 2
    assert site.value("SELECT sum(interruptions) FROM reports_job") >= KILLS - 2
    assert site.value("SELECT interruptions FROM reports_job WHERE stage = 'select'") >= 4
    assert set(site.column("SELECT attempts FROM reports_job WHERE report_id > 0")) == {1}


def test_a_report_is_the_same_when_every_message_comes_twice(site, undisturbed):
    for _ in range(2):
        site.start_worker("--pool=threads", "--concurrency=3", FAULTS_DELIVER_TWICE="1")
    site.begin_report()

    wait_until(lambda: site.state() != "working")
    steps = site.column("SELECT id FROM reports_job WHERE report_id > 0")
    wait_until(lambda: Counter(site.deliveries()) >= Counter(steps * 2))
    assert set(site.column("SELECT attempts + interruptions FROM reports_job")) <= {0, 1}
    assert site.outcome() == undisturbed
