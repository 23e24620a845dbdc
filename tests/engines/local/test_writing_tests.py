import pytest
from engines.local.criteria import write_test
from engines.rules.reading.repeats import same_claim

from method.answers import GRADED
from tests.engines.cases import question


def test_a_promise_s_test_names_the_thing_its_stage_and_both_dates():
    test = write_test(question("We will open a depot at Keld by June 2022."))
    assert list(test) == list(GRADED)
    assert all("opened a depot at Keld" in criterion for criterion in test.values())
    assert "30 June 2022" in test["true"]
    assert "A trial" in test["true"]
    assert "31 July 2022" in test["mostly_true"]


def test_a_promised_trial_is_met_by_a_trial():
    test = write_test(question("We will begin a trial of battery trains in 2022."))
    assert "the one it names (trial)" in test["true"]


def test_a_figure_s_test_gives_the_ranges_that_the_method_allows():
    test = write_test(question("We carried 1,000 bicycles in 2020."))
    assert "in 2020" in test["true"]
    assert "between 980 and 1,020" in test["true"]
    assert "between 909 and 1,111" in test["mostly_true"]


def test_a_target_s_test_is_a_lower_bound():
    test = write_test(question("We will plant 1,000 oaks by the end of 2022."))
    assert "980 or more" in test["true"]


def test_a_promise_made_twice_is_one_claim_until_its_date_or_place_changes():
    first = question("We will open a freight depot at Keld by June 2022.")
    assert same_claim(first, question("We plan to open the Keld freight depot in June 2022."))
    assert not same_claim(first, question("We will open a freight depot at Keld by June 2023."))
    assert not same_claim(first, question("We will open a freight depot at Kelm by June 2022."))
    assert not same_claim(first, question("We will close the freight depot at Keld by June 2022."))


@pytest.mark.parametrize("view", ["We expect that", "Orrery Rail predicts that", "We believe that"])
def test_a_forecast_is_not_met_by_the_subject_s_having_made_it(view):
    test = write_test(question(f"{view} the council will open the Keld bypass by May 2023."))
    assert all("“the council will open the Keld bypass by May 2023”" in c for c in test.values())
