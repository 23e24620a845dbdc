from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.statements import Kind, Status, checkable_share, status_by_date


@pytest.mark.parametrize(
    ("due", "status"),
    [
        (date(2024, 4, 30), "pending"),
        (date(2024, 5, 1), "not_yet_due"),
        (date(2030, 1, 1), "not_yet_due"),
        (None, "no_time_limit"),
    ],
)
def test_a_promise_can_be_checked_once_its_date_has_passed(due, status):
    assert status_by_date(due, as_of=date(2024, 5, 1)) == status


@pytest.mark.parametrize("status", Status)
def test_a_statement_is_checkable_if_a_public_record_could_settle_it(status):
    checkable = {"pending", "checked", "not_yet_due", "not_sampled", "repeat"}
    assert checkable_share([status]) == (status in checkable)


def test_no_statements_give_no_share_rather_than_nought():
    assert checkable_share([]) is None


def test_every_status_and_kind_has_words_of_its_own():
    assert len({s.label for s in Status}) == len({s.meaning for s in Status}) == len(Status)
    assert [kind.label for kind in Kind] == ["Fact", "Promise", "Prediction"]


@settings(derandomize=True)
@given(st.integers(0, 30), st.integers(1, 30))
def test_the_share_counts_every_statement(checked, vague):
    statuses = [Status.CHECKED] * checked + [Status.VAGUE] * vague
    assert checkable_share(iter(statuses)) == checked / (checked + vague)
