"""Redis, and Celery workers started as the docs say. With DATABASE_URL set, PostgreSQL too."""

import pytest

from claims.models import Claim, Verdict, Vote
from reports.models import Edition
from reports.requests import request_report
from subjects.models import Subject
from tests.support import services
from tests.support.archives import DOMAIN, NAME, sample_leaves
from tests.support.processes import wait_until
from tests.support.world import World


@pytest.mark.slow
@pytest.mark.both_databases
def test_workers_share_a_report_and_do_nothing_twice(
    transactional_db, installation, redis_url, internet
):
    world = World(internet, sample_leaves(8))
    installation.share_test_database().env |= {
        "CELERY_BROKER_URL": redis_url,
        "STAND_IN_PORT": str(internet.port),
        "TAVILY_API_KEY": services.TAVILY_KEY,
        "RELIABILITY_WIKIDATA_URL": "off",
        "RELIABILITY_CROSSREF_URL": "off",
    }
    for worker in [installation.start_worker(), installation.start_worker()]:
        assert any("ready" in line for line in worker.stderr)
    request_report(subject=Subject.objects.create(name=NAME, domains=[DOMAIN], scope="staff"))
    doctor = installation.run("doctor", "--wait=60")
    assert doctor.returncode == 0, doctor.stdout
    assert "The redis broker" in doctor.stdout

    edition = wait_until(Edition.objects.filter(report__state="finished").first)
    assert (edition.depth, edition.documents_read) == ("full", 8)
    steps = edition.report.jobs
    assert len(set(steps.values_list("holder", flat=True))) == 2
    assert set(steps.values_list("state", "attempts")) == {("done", 1)}
    assert Verdict.objects.count() == Claim.objects.filter(status="checked").count() > 0
    assert Vote.objects.count() == 3 * Verdict.objects.exclude(test__evidence=None).count()
    assert len(internet.asked(world.leaves[0].url)) == 1
