from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.rules.language.numbers import find_quantities


@pytest.mark.parametrize(
    ("text", "value", "bound", "unit"),
    [
        ("We ran 12,480 trains.", "12480", "exact", "train"),
        ("We sold about 1.5 million tickets.", "1500000", "about", "ticket"),
        ("We spent more than £40m.", "40000000", "at_least", "pound"),
        ("Fewer than 3 per cent were late.", "3", "at_most", "%"),
        ("It hired three hundred and twenty-two drivers.", "322", "exact", "driver"),
        ("Half a million meals were served.", "500000", "exact", "meal"),
        ("We put up 80 Christmas lights.", "80", "exact", "light"),
    ],
)
def test_an_amount_has_a_value_a_bound_and_a_unit(text, value, bound, unit):
    (amount,) = find_quantities(text)
    assert (amount.value, amount.bound, amount.units[-1]) == (Decimal(value), bound, unit)


@pytest.mark.parametrize(
    "text", ["Timetable 4.2 improves things.", "In 2019 trains ran.", "Route 66 stops here."]
)
def test_versions_years_and_names_are_not_amounts(text):
    assert find_quantities(text) == []


@settings(derandomize=True)
@given(st.integers(2, 10**12))
def test_a_count_with_separators_is_read_exactly(count):
    (amount,) = find_quantities(f"We carried {count:,} parcels.")
    assert amount.value == count
