from dataclasses import replace

import pytest

from engines.rules.threads import same_claim, same_promise
from tests.engines.cases import question

FIRST = "We will open <the Keld depot> [in May 2021]."


def are_one(first, second, on="2021-04-02", kind="promise"):
    one = question(f"{kind} | {first}", on="2021-01-10")
    other = question(f"{kind} | {second}", on=on, path="later")
    assert None not in (one.due, other.due)
    assert same_promise(one, other) == same_promise(other, one)
    return same_promise(one, other)


@pytest.mark.parametrize(
    ("first", "second", "on"),
    [
        (FIRST, "We hope to open <the Keld depot> [by October 2021].", "2021-04-02"),
        (FIRST, "<The Keld depot> will open [on 3 March 2022].", "2021-11-02"),
        (FIRST, "The opening of <the Keld depot> is planned [for July 2021].", "2021-04-02"),
        (
            "We will reach <net zero> [by 2030].",
            "We aim to reach <net zero> [by 2040].",
            "2024-01-10",
        ),
        (
            "We will install {+500} <chargers> [by 2025].",
            "We will install {+300} <chargers> [by 2025].",
            "2023-01-10",
        ),
        (
            "We will close <the Marl ticket office> [in June 2021].",
            "We will shut <the Marl ticket office> [in March 2022].",
            "2021-09-01",
        ),
    ],
)
def test_one_undertaking_is_one_promise_whatever_its_date_hedge_or_amount(first, second, on):
    assert are_one(first, second, on)


@pytest.mark.parametrize(
    "second",
    [
        "open <the Marl depot>",
        "open <the Keld depot cafe>",
        "open <the second Keld depot>",
        "open <a trial of the Keld depot>",
        "close <the Keld depot>",
        "repaint <the Keld depot>",
    ],
)
def test_another_thing_deed_or_stage_is_another_promise(second):
    assert not are_one(FIRST, f"We will {second} [in July 2021].")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("release <Waypoint 1.1>", "release <Waypoint 1.2>"),
        ("release <the Waypoint beta>", "release <Waypoint>"),
        ("open <phase one of the Keld line>", "open <phase two of the Keld line>"),
        ("plant {+500} <trees>", "plant {+500} <trees>"),
        ("open <a new ticket office>", "open <a new ticket office>"),
        ("publish <our annual safety review>", "publish <our annual safety review>"),
    ],
)
def test_the_next_of_its_kind_is_another_promise(first, second):
    assert not are_one(f"We will {first} [in 2021].", f"We will {second} [in 2022].", "2022-01-20")


@pytest.mark.parametrize("second", ["{+900} <chargers> [by 2030]", "{+200} <chargers> [by 2023]"])
def test_a_step_towards_a_target_is_not_the_target(second):
    assert not are_one("We will install {+500} <chargers> [by 2025].", f"We will install {second}.")


@pytest.mark.parametrize(
    ("second", "is_one"),
    [
        ("We now expect <inflation> of {5%} [in 2022].", True),
        ("We now expect <inflation> of {3%} [in 2023].", False),
        ("We now expect <core inflation> of {3%} [in 2022].", False),
    ],
)
def test_a_forecast_keeps_its_quantity_and_period_however_it_is_revised(second, is_one):
    assert are_one("<Inflation> will be {3%} [in 2022].", second, kind="prediction") is is_one


@pytest.mark.parametrize("has_terms", [True, False])
@pytest.mark.parametrize(
    ("second", "is_one"),
    [
        ("We plan to open <the Keld freight depot> [in June 2022].", True),
        ("We will open <a freight depot at Keld> [by June 2023].", False),
        ("We will open <a freight depot at Kelm> [by June 2022].", False),
        ("We will close <the freight depot at Keld> [by June 2022].", False),
    ],
)
def test_a_promise_made_twice_is_one_claim_until_its_date_place_or_deed_changes(
    second, is_one, has_terms
):
    first = "We will open <a freight depot at Keld> [by June 2022]."
    both = [question(f"promise | {text}") for text in (first, second)]
    assert same_claim(*(q if has_terms else replace(q, terms=None) for q in both)) is is_one


@pytest.mark.parametrize(
    ("count", "year", "is_one"), [(800, 2020, True), (700, 2020, False), (800, 2019, False)]
)
def test_a_fact_is_another_claim_with_another_figure_or_period(count, year, is_one):
    first = question("fact | We carried {800} <bicycles> [in 2020].")
    second = question(f"fact | [In {year}] we carried {{{count}}} <bicycles>.")
    assert same_claim(first, second) is is_one
