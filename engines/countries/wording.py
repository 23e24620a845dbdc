"""A statistic in words, and the terms that are fixed for it before any cell is looked at."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from engines.countries.names import name_of
from engines.countries.statistic import Form, Spot, Statistic
from method.grading import Bound
from method.periods import Period, months
from method.statements import Kind
from method.terms import PER_CENT, Ends, Figure, Shape, Terms
from sources.wordlists import DATA, load

_QUANTITIES = load(DATA / "indicators.toml")
_ENDS = {Bound.AT_LEAST: Ends.FLOOR, Bound.AT_MOST: Ends.CEILING}
_SCALES = ((9, " billion"), (6, " million"), (0, ""))


def figure(value: Decimal, digits: int = 5) -> str:
    power, word = next((each for each in _SCALES if value.adjusted() >= each[0]), _SCALES[-1])
    return f"{Decimal(f'{value.scaleb(-power):.{digits}g}').normalize():,f}{word}"


def measured(value: Decimal, statistic: Statistic) -> Figure:
    """A result of the statistic's sum, with its unit."""
    form, unit = statistic.form, _QUANTITIES[statistic.indicator]["unit"]
    if form is Form.PERCENT or (statistic.is_share and form is Form.LEVEL):
        return Figure(value, value, f"{figure(value)}{PER_CENT}", PER_CENT)
    unit = "times" if form is Form.RATIO else "percentage points" if statistic.is_share else unit
    return Figure(value, value, f"{figure(value)} {unit}", unit)


def quantity(statistic: Statistic) -> str:
    title = _QUANTITIES[statistic.indicator]["title"]
    if statistic.is_share:
        return title
    return f"{title} (land use {'included' if 'ghg' in statistic.indicator else 'excluded'})"


def place(spot: Spot) -> str:
    year = spot.year or "the latest year that had ended when the claim was made"
    return f"{name_of(spot.country) or spot.country} in {year}"


def terms_for(statistic: Statistic, *, said_on: date | None, as_of: date) -> Terms:
    """A change that names no end year runs up to the day that it was spoken of."""
    spot, other, form = statistic.spot, statistic.other, statistic.form
    if spot.year:
        period = months(spot.year, 1, 12)
    else:
        last = said_on or as_of
        period = Period(min(date(other.year, 1, 1), last) if other and other.year else last, last)
    thing = thing_of(statistic)
    if form is Form.ORDER:
        return Terms(Kind.FACTUAL, Shape.EVENT, thing, said_on, period)
    return Terms(Kind.FACTUAL, Shape.FIGURE, thing, said_on, period, figure=_claimed(statistic))


def thing_of(statistic: Statistic) -> str:
    spot, other, title = statistic.spot, statistic.other, quantity(statistic)
    title = title if title[1].isupper() else title[0].lower() + title[1:]
    own = f"{'the ' * statistic.is_share}{title} in {name_of(spot.country) or spot.country}"
    if other is None or statistic.form is Form.LEVEL:
        return own
    if statistic.form is Form.ORDER:
        return f"{own} being {'above' if statistic.sign > 0 else 'below'} that of {place(other)}"
    if statistic.form is Form.RATIO:
        return f"the ratio of {own} to that of {place(other)}"
    if other.country == spot.country:
        return f"the change from {other.year} in {own}"
    return f"the difference of {own} from that of {place(other)}"


def _claimed(statistic: Statistic) -> Figure:
    """A fall is negative. A change of at most so much lies between that and none."""
    is_signed, bound = statistic.form in (Form.PERCENT, Form.DIFFERENCE), statistic.bound
    is_a_fall = is_signed and statistic.sign < 0
    said = measured(-statistic.value if is_a_fall else statistic.value, statistic)
    if is_signed and bound is Bound.AT_MOST:
        return replace(said, low=min(said.low, Decimal(0)), high=max(said.high, Decimal(0)))
    ends = Ends.CEILING if is_a_fall and bound is Bound.AT_LEAST else _ENDS.get(bound, Ends.BOTH)
    return replace(said, ends=ends, is_rough=bound is Bound.ABOUT)
