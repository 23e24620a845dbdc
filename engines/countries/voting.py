"""The sum that grades a statistic, and the votes that report it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from engines.countries.statistic import Cell, Form, Spot, Statistic
from engines.countries.wording import claimed, figure, measured, place, quantity
from method.answers import Verdict
from method.grading import Bound, grade_number
from method.panel import Ballot

JUDGES = ("rule on the quantity", "rule on the country and year", "rule on the figure")
CONFIDENCE = 0.95
# How far a cell may have been revised, once the table is this much later than the claim.
REVISION, REVISED_AFTER = Decimal("0.05"), timedelta(days=365)
OLDEST_LATEST = 3  # years from a table's last figure to a claim that names no end year
SOURCES_DIFFER = 1  # points, between two sound estimates of one change in emissions
_OPPOSITE = {Bound.AT_LEAST: Bound.AT_MOST, Bound.AT_MOST: Bound.AT_LEAST}


@dataclass(frozen=True)
class Sum:
    verdict: Verdict
    working: str


def work_out(statistic: Statistic, one: Decimal, other: Decimal | None) -> Sum:
    form, sign = statistic.form, statistic.sign
    if other is None:
        return _graded(statistic, one, "The table has")
    first, second = figure(one), figure(other)
    is_in_order = (one - other) * sign > 0
    if form is Form.ORDER:
        relation = "equal to" if one == other else "above" if one > other else "below"
        verdict = Verdict.TRUE if is_in_order else Verdict.FALSE
        return Sum(verdict, f"{first} is {relation} {second}.")
    if form is Form.LEVEL:
        level = _graded(statistic, one, "The table has")
        if is_in_order or level.verdict is Verdict.FALSE:
            return level
        unsure = "It moved the other way in that year, and the claim may count from an earlier one."
        return Sum(Verdict.UNRESOLVABLE, f"{level.working} {unsure}")
    if form is Form.DIFFERENCE:
        return _graded(statistic, one - other, f"{first} − {second} is")
    if other <= 0:
        return Sum(Verdict.UNRESOLVABLE, f"Nothing can be measured as a share of {second}.")
    if form is Form.RATIO:
        return _graded(statistic, one / other, f"{first} ÷ {second} is")
    return _graded(statistic, (one - other) / other * 100, f"({first} − {second}) ÷ {second} is")


def _graded(statistic: Statistic, recorded: Decimal, lead: str) -> Sum:
    is_signed = statistic.form in (Form.PERCENT, Form.DIFFERENCE)
    said, bound = statistic.value, statistic.bound
    if is_signed and statistic.sign < 0:
        said, bound = -said, _OPPOSITE.get(bound, bound)
    working = f"{lead} {measured(recorded, statistic, statistic.form)}."
    if is_signed and recorded * said < 0:
        return Sum(Verdict.FALSE, f"{working} That is the other direction.")
    if (bound is Bound.AT_LEAST and recorded >= said) or (
        bound is Bound.AT_MOST and recorded <= said
    ):
        working += " That meets the claim’s bound."
    elif recorded:
        working += f" The claim is off by {abs((said - recorded) / recorded):.1%} of that."
    verdict = grade_number(claimed=said, recorded=recorded, bound=bound)
    if verdict is Verdict.FALSE and _is_a_fair_rounding(said, recorded, bound):
        rounded = "It is the record rounded to one digit: too coarse to be true, but not wrong."
        return Sum(Verdict.UNRESOLVABLE, f"{working} {rounded}")
    return Sum(verdict, working)


def _is_a_fair_rounding(said: Decimal, recorded: Decimal, bound: Bound) -> bool:
    """As "1%" is of 0.67%. Noughts before the point may be exact, so "100" is not of 67."""
    half_a_step = Decimal(5).scaleb(said.adjusted() - 1)
    is_one_digit = abs(said) < 10 and len(said.as_tuple().digits) == 1
    is_a_point = bound in (Bound.EXACT, Bound.ABOUT)
    return is_one_digit and is_a_point and abs(said - recorded) < half_a_step


def ballots(
    statistic: Statistic,
    cells: Sequence[Cell],
    *,
    said_on: date | None,
    dated: date | None,
    numbers: Sequence[int],
) -> list[Ballot]:
    """`cells` are the evidence, in order: the one spoken of, the one that it is measured from,
    and any other year that the claim could have meant. `numbers` are how they are cited, and
    `dated` is the table's date."""
    answer = answer_of(statistic, cells, said_on, dated)
    cited = " and ".join(
        f"{place(Spot(cell.country, cell.year))} [{number}]"
        for number, cell in zip(numbers, cells, strict=True)
    )
    checks = (
        f"The claim was read as being about this quantity: {quantity(statistic)}.",
        f"It needs the table’s {'cells' if len(cells) > 1 else 'cell'} for {cited}.",
        f"It says that the figure is {claimed(statistic)}.",
    )
    confidence = 0 if answer.verdict is Verdict.UNRESOLVABLE else CONFIDENCE
    sources = "".join(f"[{number}]" for number in numbers)
    return [
        Ballot(judge, answer.verdict, confidence, f"{check} {answer.working} {sources}")
        for judge, check in zip(JUDGES, checks, strict=True)
    ]


def answer_of(
    statistic: Statistic, cells: Sequence[Cell], said_on: date | None, dated: date | None
) -> Sum:
    if gap := next((cell for cell in cells if cell.value is None), None):
        missing = f"The table has no figure for {place(Spot(gap.country, gap.year))}"
        return Sum(Verdict.UNRESOLVABLE, f"{missing}, so no sum can be done.")
    values = [cell.value for cell in cells if cell.value is not None]
    one, other = values[0], values[1] if len(values) > 1 else None
    answer = work_out(statistic, one, other)
    if answer.verdict is not Verdict.FALSE:
        return answer
    doubt = statistic.doubt
    if len(cells) > 2:
        doubt = f"The claim names no end year, and would hold for {cells[2].year}."
    elif said_on and dated and dated - said_on > REVISED_AFTER and _is_near(statistic, one, other):
        doubt = "The table is over a year later than the claim, and may have been revised since."
    elif statistic.is_loose and _is_near(statistic, one, other):
        doubt = "The claim leaves its unit or its end year open, which could account for that."
    elif statistic.may_count_land and (statistic.form is not Form.LEVEL or statistic.value > one):
        doubt = "The claim may count land use, which is large there, and the table leaves it out."
    elif statistic.form is Form.PERCENT and other and _is_within_a_point(statistic, one, other):
        doubt = "It is within a point of the table’s figure, and sound estimates differ by as much."
    if not doubt:
        return answer
    working = f"{answer.working} {doubt} So it is not counted as wrong."
    return replace(answer, verdict=Verdict.UNRESOLVABLE, working=working)


def _is_within_a_point(statistic: Statistic, one: Decimal, other: Decimal) -> bool:
    return abs(statistic.sign * statistic.value - (one - other) / other * 100) <= SOURCES_DIFFER


def _is_near(statistic: Statistic, one: Decimal, other: Decimal | None) -> bool:
    """Whether a small change to the first cell would let the claim hold."""
    shifts = (1 + REVISION * step / 10 for step in range(-10, 11))
    return any(work_out(statistic, one * by, other).verdict is not Verdict.FALSE for by in shifts)


def cells_for(
    statistic: Statistic,
    series: dict[str, dict[int, Decimal]],
    *,
    said_on: date | None,
    as_of: date,
) -> list[Cell]:
    """`series` is each country's figures by year. A year that had not ended by `as_of` has none."""

    def cell(country: str, year: int) -> Cell:
        return Cell(country, year, series.get(country, {}).get(year) if year < as_of.year else None)

    spot, other = statistic.spot, statistic.other
    base = [cell(other.country, other.year)] if other and other.year else []
    if spot.year:
        return [cell(spot.country, spot.year), *base]
    last = min(said_on or as_of, as_of).year - 1
    years = [year for year in series.get(spot.country, {}) if base[0].year < year <= last]
    if not years or max(years) <= last - OLDEST_LATEST:
        return [Cell(spot.country, last, None), *base]
    # An undated page may be of any age.
    meant = [year for year in years if not said_on or year > last - OLDEST_LATEST]
    ends = [cell(spot.country, year) for year in sorted(meant, reverse=True)]
    holding = [
        end
        for end in ends
        if end.value is not None
        and base[0].value is not None
        and work_out(statistic, end.value, base[0].value).verdict is not Verdict.FALSE
    ]
    return [ends[0], *base, *([] if ends[0] in holding else holding[:1])]
