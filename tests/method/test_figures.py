from dataclasses import replace

import pytest

from method.figures import compare, gap, same_period, same_unit
from tests.method.cases import figure, span


@pytest.mark.parametrize(
    ("claimed", "recorded", "verdict"),
    [
        ("1020", "1000", "true"),
        ("1021", "1000", "mostly_true"),
        ("1100", "1000", "mostly_true"),
        ("1101", "1000", "false"),
        ("1.2E6", "1249000", "true"),
        ("1000", "1400", "false"),
        ("~1100", "1000", "true"),
        ("~1200", "1000", "mostly_true"),
        ("~1201", "1000", "false"),
        ("5", "-5", "false"),
    ],
)
def test_a_number_is_graded_by_its_share_of_the_record(claimed, recorded, verdict):
    assert compare(figure(claimed), figure(recorded)) == verdict


@pytest.mark.parametrize(
    ("claimed", "recorded", "verdict"),
    [
        (">500", "9000", "true"),
        (">500", "460", "mostly_true"),
        (">500", "400", "false"),
        ("<500", "3", "true"),
        ("<500", "600", "false"),
        ("<-30%", "-42%", "true"),
        ("<-30%", "-12%", "false"),
        ("400..500", "450", "true"),
        ("400..500", "540", "mostly_true"),
        ("400..500", "600", "false"),
        ("400..500", "300", "false"),
        (">400..500", "600", "true"),
        (">400..500", "380", "mostly_true"),
    ],
)
def test_a_bound_can_be_beaten_and_a_range_is_measured_from_its_nearer_end(
    claimed, recorded, verdict
):
    assert compare(figure(claimed), figure(recorded)) == verdict


@pytest.mark.parametrize(
    ("claimed", "recorded", "verdict"),
    [("0.5%", "0.3%", "mostly_true"), ("0.5%", "0.29%", "false"), ("0.5", "0.3", "false")],
)
def test_a_rate_within_a_fifth_of_a_point_is_mostly_true_at_worst(claimed, recorded, verdict):
    assert compare(figure(claimed), figure(recorded)) == verdict


@pytest.mark.parametrize(
    ("claimed", "recorded", "verdict"),
    [
        ("1200", ">800", "unresolvable"),
        ("1200", "<2000", "unresolvable"),
        ("1200", "<800", "false"),
        ("1200", ">2000", "false"),
        ("1200", "800..2000", "unresolvable"),
        ("1200", "800..1190", "unresolvable"),
        ("1200", "700..800", "false"),
        (">1000", ">5000", "true"),
        (">1000", "<5000", "unresolvable"),
        (">1000", "<500", "false"),
        ("<1000", ">10", "unresolvable"),
    ],
)
def test_a_recorded_bound_or_range_settles_only_what_all_of_it_would(claimed, recorded, verdict):
    assert compare(figure(claimed), figure(recorded)) == verdict


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [("£", "£", True), ("£", "", True), ("£", "$", False), ("%", "", False)],
)
def test_a_figure_with_no_unit_may_be_in_any_but_per_cent(one, other, alike):
    assert same_unit(*(replace(figure("5"), unit=unit) for unit in (one, other))) is alike


@pytest.mark.parametrize(
    ("period", "alike"),
    [("2020-12-27/2021-12-25", True), ("2021-02/2022-01", False), ("2021-07/2021-12", False)],
)
def test_a_year_of_whole_weeks_is_the_same_year(period, alike):
    assert same_period(span("2021"), span(period)) is alike


@pytest.mark.parametrize(
    ("claimed", "recorded", "told"),
    [
        ("440..460", "431", "2% under"),
        ("440..460", "450", "in line with"),
        ("2.25%", "6.9%", "4.65 points over"),
        ("3%", "2%", "1 point under"),
        ("0", "7", "7 over"),
    ],
)
def test_the_gap_is_told_in_per_cent_or_for_a_rate_in_points(claimed, recorded, told):
    assert gap(figure(claimed), figure(recorded)) == told
