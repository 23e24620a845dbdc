"""Reading a table's cells for a statistic, and the votes that report what was read."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from engines.countries.statistic import Cell, Form, Spot, Statistic
from engines.countries.wording import figure, measured, place, quantity
from method.answers import Verdict
from method.outcomes import Outcome, grade
from method.panel import Ballot, vote
from method.readings import Account, Reading, Shows
from method.terms import Ends, Terms

JUDGES = ("rule on the quantity", "rule on the country and year", "rule on the figure")
CONFIDENCE = 0.95
# How far a cell may have been revised, once the table is this much later than the claim.
REVISION, REVISED_AFTER = Decimal("0.05"), timedelta(days=365)
OLDEST_LATEST = 3  # years from a table's last figure to a claim that names no end year
SOURCES_DIFFER = 1  # points, between two sound estimates of one change in emissions


def ballots(
    statistic: Statistic,
    terms: Terms,
    cells: Sequence[Cell],
    *,
    dated: date | None,
    numbers: Sequence[int],
) -> list[Ballot]:
    """`cells` are the evidence, in order: the one spoken of, the one that it is measured from,
    and any other year that the claim could have meant. `numbers` are how they are cited, and
    `dated` is the table's date."""
    cited = " and ".join(
        f"{place(Spot(cell.country, cell.year))} [{number}]"
        for number, cell in zip(numbers, cells, strict=True)
    )
    said = f"the figure is {terms.figure.words}" if terms.figure else "one is above the other"
    checks = (
        f"The claim was read as being about this quantity: {quantity(statistic)}.",
        f"It needs the table’s {'cells' if len(cells) > 1 else 'cell'} for {cited}.",
        f"It says that {said}.",
    )
    reading, working = _read(statistic, terms, cells, dated)
    judged = zip(JUDGES, (f"{check} {working}" for check in checks), strict=True)
    if reading is None:
        outcome = Outcome(Verdict.UNRESOLVABLE, working, tuple(numbers))
        return [Ballot(judge, outcome.verdict, 0, why, outcome=outcome) for judge, why in judged]
    readings = (replace(reading, passage=numbers[0], dated=dated),)
    return [vote(terms, Account(judge, readings, CONFIDENCE, why)) for judge, why in judged]


def _read(
    statistic: Statistic, terms: Terms, cells: Sequence[Cell], dated: date | None
) -> tuple[Reading | None, str]:
    """What the cells show and the sum behind it, or else why they settle nothing."""
    if gap := next((cell for cell in cells if cell.value is None), None):
        missing = f"The table has no figure for {place(Spot(gap.country, gap.year))}"
        return None, f"{missing}, so no sum can be done."
    values = [cell.value for cell in cells if cell.value is not None]
    one, other = values[0], values[1] if len(values) > 1 else None
    reading, working = _sum(statistic, terms, one, other)
    if reading is None:
        return None, working
    if _fails(statistic, terms, one, other):
        if len(cells) > 2:
            doubt = f"The claim names no end year, and would hold for {cells[2].year}."
        else:
            doubt = _doubt(statistic, terms, reading, one, other, dated)
        if doubt:
            return None, f"{working} {doubt} So it is not counted as wrong."
    elif statistic.form is Form.LEVEL and other is not None and (one - other) * statistic.sign <= 0:
        unsure = "It moved the other way in that year, and the claim may count from an earlier one."
        return None, f"{working} {unsure}"
    return reading, working


def _sum(
    statistic: Statistic, terms: Terms, one: Decimal, other: Decimal | None
) -> tuple[Reading | None, str]:
    form, first = statistic.form, figure(one)
    if other is None or form is Form.LEVEL:
        result, lead = one, "The table has"
    elif form is Form.ORDER:
        relation = "equal to" if one == other else "above" if one > other else "below"
        shows = Shows.IN_PLACE if (one - other) * statistic.sign > 0 else Shows.CONTRADICTED
        return Reading(1, shows, None, terms.period), f"{first} is {relation} {figure(other)}."
    elif form is Form.DIFFERENCE:
        result, lead = one - other, f"{first} − {figure(other)} is"
    elif other <= 0:
        return None, f"Nothing can be measured as a share of {figure(other)}."
    elif form is Form.RATIO:
        result, lead = one / other, f"{first} ÷ {figure(other)} is"
    else:
        result = (one - other) / other * 100
        lead = f"({first} − {figure(other)}) ÷ {figure(other)} is"
    recorded = measured(result, statistic)
    return Reading(1, Shows.FIGURE, None, terms.period, recorded), f"{lead} {recorded.words}."


def _fails(statistic: Statistic, terms: Terms, one: Decimal, other: Decimal | None) -> bool:
    reading, _ = _sum(statistic, terms, one, other)
    return reading is not None and grade(terms, [reading]).verdict is Verdict.FALSE


def _doubt(
    statistic: Statistic,
    terms: Terms,
    reading: Reading,
    one: Decimal,
    other: Decimal | None,
    dated: date | None,
) -> str:
    """How another sound reading could give the figure that was claimed."""
    shifts = (1 + REVISION * step / 10 for step in range(-10, 11))
    is_near = not all(_fails(statistic, terms, one * by, other) for by in shifts)
    recorded = reading.figure.low if reading.figure else None
    if recorded is not None and _is_a_fair_rounding(terms, recorded):
        return "It is the record rounded to one digit, which is too coarse to be true."
    if is_near and terms.said_on and dated and dated - terms.said_on > REVISED_AFTER:
        return "The table is over a year later than the claim, and may have been revised since."
    if is_near and statistic.is_loose:
        return "The claim leaves its unit or its end year open, which could account for that."
    if statistic.may_count_land and (statistic.form is not Form.LEVEL or statistic.value > one):
        return "The claim may count land use, which is large there, and the table leaves it out."
    is_a_change = statistic.form is Form.PERCENT and recorded is not None
    if is_a_change and abs(statistic.sign * statistic.value - (recorded or 0)) <= SOURCES_DIFFER:
        return "It is within a point of the table’s figure, and sound estimates differ by as much."
    return statistic.doubt


def _is_a_fair_rounding(terms: Terms, recorded: Decimal) -> bool:
    """As "1%" is of 0.67%. Noughts before the point may be exact, so "100" is not of 67."""
    if not (said := terms.figure) or said.ends is not Ends.BOTH or said.low != said.high:
        return False
    is_one_digit = abs(said.low) < 10 and len(said.low.as_tuple().digits) == 1
    return is_one_digit and abs(said.low - recorded) < Decimal(5).scaleb(said.low.adjusted() - 1)


def cells_for(
    statistic: Statistic,
    terms: Terms,
    series: dict[str, dict[int, Decimal]],
    *,
    as_of: date,
) -> list[Cell]:
    """`series` is each country's figures by year. A year that had not ended by `as_of` has none."""

    def cell(country: str, year: int) -> Cell:
        return Cell(country, year, series.get(country, {}).get(year) if year < as_of.year else None)

    spot, other, said_on = statistic.spot, statistic.other, terms.said_on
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
        and not _fails(statistic, terms, end.value, base[0].value)
    ]
    return [ends[0], *base, *([] if ends[0] in holding else holding[:1])]
