from dataclasses import replace
from datetime import date

import pytest

from method.sampling import draw_facts
from reports.models.job import JobQuerySet
from tests.support.archives import own
from tests.support.reports import publish

pytestmark = pytest.mark.usefixtures("stand_in")
PROMISE = "We will open the new weaving shed at site S1 by 2020, as the board agreed."


def fact(number):
    return f"We wove nine hundred metres of cloth in batch B{number} during the winter."


def test_a_quote_that_is_not_on_the_page_is_marked_and_counts_for_nothing(tmp_path):
    line = "We are misquoted as having woven batch B1 during the winter."
    bad, good = publish(tmp_path, [own("a", "2019-01-05", line, fact(2))]).claims.all()
    assert (bad.status, bad.verified, bad.start, bad.test) == (
        "unverified_quote",
        False,
        None,
        None,
    )
    assert good.document.text[good.start : good.end] == good.quote == fact(2)


def test_the_pages_own_typography_is_what_is_stored(tmp_path, stand_in, monkeypatch):
    line, read = "We wove the mill’s batch B1 — all of it — in the winter.", stand_in._statement

    def plainly(self, *given):
        return replace(read(self, *given), quote=line.replace("’", "'").replace("—", "-"))

    monkeypatch.setattr(stand_in, "_statement", plainly)
    assert publish(tmp_path, [own("a", "2019-01-05", line)]).claims.get().quote == line


@pytest.mark.parametrize(
    ("as_of", "status"), [(date(2020, 12, 31), "not_yet_due"), (date(2021, 1, 1), "checked")]
)
def test_a_promise_is_checked_only_once_its_day_has_passed(tmp_path, as_of, status):
    edition = publish(tmp_path, [own("a", "2019-01-05", PROMISE)], as_of=as_of)
    assert edition.claims.get().status == status


@pytest.mark.parametrize("order", ["pk", "-pk"])
def test_of_repeats_the_earliest_counts_in_whatever_order_jobs_run(tmp_path, monkeypatch, order):
    due = JobQuerySet.due
    monkeypatch.setattr(JobQuerySet, "due", lambda self, now: due(self, now).order_by(order))
    days = {"a": "2019-05-01", "b": None, "c": "2017-05-01", "d": "2018-05-01"}
    leaves = [own(path, day, PROMISE, title=f"Note {path}") for path, day in days.items()]
    claims = publish(tmp_path, leaves).claims
    counted = claims.get(status="checked")
    assert counted.document.url.endswith("/c")
    assert [claim.repeat_of for claim in claims.filter(status="repeat")] == [counted] * 3


def test_facts_are_capped_by_the_seeded_draw_and_promises_are_not(tmp_path):
    facts = [fact(number) for number in range(8)]
    leaf = own("a", "2019-01-05", *facts, PROMISE)
    claims = publish(tmp_path, [leaf], seed=5).claims
    drawn = {facts[position] for position in draw_facts(facts, url=leaf.url, seed=5)}
    assert {claim.quote for claim in claims.filter(status="checked")} == drawn | {PROMISE}
    assert claims.filter(status="not_sampled", tests=None).count() == 3
