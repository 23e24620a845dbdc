"""A statistic in words, and the test that is fixed for it before any cell is looked at."""

from decimal import Decimal

from engines.countries.names import name_of
from engines.countries.statistic import Form, Spot, Statistic
from method.answers import Verdict
from method.grading import FEWEST_DIGITS, Bound, tolerance
from sources.wordlists import DATA, load

_QUANTITIES = load(DATA / "indicators.toml")
_BOUNDS = {Bound.ABOUT: "about ", Bound.AT_LEAST: "at least ", Bound.AT_MOST: "at most "}
_SCALES = ((9, " billion"), (6, " million"), (0, ""))


def figure(value: Decimal, digits: int = 5) -> str:
    power, word = next((each for each in _SCALES if value.adjusted() >= each[0]), _SCALES[-1])
    return f"{Decimal(f'{value.scaleb(-power):.{digits}g}').normalize():,f}{word}"


def measured(value: Decimal, statistic: Statistic, form: Form) -> str:
    """With its unit."""
    if form is Form.RATIO:
        return f"{figure(value)} times"
    if form is Form.PERCENT or (statistic.is_share and form is Form.LEVEL):
        return f"{figure(value)}%"
    unit = "percentage points" if statistic.is_share else _QUANTITIES[statistic.indicator]["unit"]
    return f"{figure(value)} {unit}"


def quantity(statistic: Statistic) -> str:
    title = _QUANTITIES[statistic.indicator]["title"]
    if statistic.is_share:
        return title
    return f"{title} (land use {'included' if 'ghg' in statistic.indicator else 'excluded'})"


def place(spot: Spot) -> str:
    year = spot.year or "the latest year that had ended when the claim was made"
    return f"{name_of(spot.country) or spot.country} in {year}"


def claimed(statistic: Statistic) -> str:
    """What is said of the first cell."""
    form, side = statistic.form, "above" if statistic.sign > 0 else "below"
    amount = _BOUNDS.get(statistic.bound, "") + measured(statistic.value, statistic, form)
    if statistic.other is None:
        return amount
    other = f"the figure for {place(statistic.other)}"
    wordings = {
        Form.LEVEL: f"{amount}, and {side} {other}",
        Form.ORDER: f"{side} {other}",
        Form.RATIO: f"{amount} {other}",
    }
    return wordings.get(form, f"{amount} {side} {other}")


def criteria(statistic: Statistic) -> dict[Verdict, str]:
    table = f"In the official table “{quantity(statistic)}”, the figure for {place(statistic.spot)}"
    said, unused = claimed(statistic), "Not given: one figure is either near enough or not."
    if statistic.form is Form.ORDER:
        true, mostly, false = f"{table} is {said}.", unused, f"{table} is not {said}."
    else:
        close, near = (f"{share:.0%}" for share in tolerance(statistic.bound))
        beaten = "Beating the bound counts. " * (statistic.bound in (Bound.AT_LEAST, Bound.AT_MOST))
        true = (
            f"{table} is {said}. {beaten}The claim may be off by up to {close} of what is recorded,"
            f" or equal it when that is rounded to the claim’s digits, {FEWEST_DIGITS} at least."
        )
        mostly = f"{table} is not {said}, but the claim is off by no more than {near}."
        false = f"{table} is not {said}, and the claim is off by more than {near}."
    return {
        Verdict.TRUE: true,
        Verdict.MOSTLY_TRUE: mostly,
        Verdict.MIXED: unused,
        Verdict.MOSTLY_FALSE: unused,
        Verdict.FALSE: false,
    }
