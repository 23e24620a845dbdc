"""What would earn each graded answer, written from a claim's terms."""

from decimal import Decimal

from method.answers import GRADED, Verdict
from method.figures import RATE_POINTS, plain
from method.grading import GRACE_DAYS, Bound, last_day_of_grace, tolerance
from method.periods import spell, spell_period
from method.terms import PER_CENT, Ends, Figure, Shape, Stage, Terms, Timing

_NO_PARTS = "This answer can’t be given, as the claim is about one thing."


def criteria(terms: Terms) -> dict[Verdict, str]:
    if terms.figure:
        true, mostly_true, mostly_false, false = _figure(terms, terms.figure)
    elif terms.due is None:
        true, mostly_true, mostly_false, false = _fact(terms)
    elif terms.shape is Shape.STATE:
        true, mostly_true, mostly_false, false = _state(terms)
    else:
        true, mostly_true, mostly_false, false = _event(terms)
    parts = " and ".join(f"“{part}”" for part in terms.parts)
    mixed = f"Of {parts}, one holds and another fails." if parts else _NO_PARTS
    return dict(zip(GRADED, (true, mostly_true, mixed, mostly_false, false), strict=True))


def _event(terms: Terms) -> tuple[str, ...]:
    assert terms.due
    due, grace = spell(terms.due), spell(last_day_of_grace(terms.due))
    stage = "The trial stage is enough." if terms.stage is Stage.TRIAL else "A trial is not enough."
    return (
        f"The record shows that “{terms.thing}” came about by {due}. {stage}",
        f"It came about after {due}, and by {grace}.",
        f"Only a trial or a smaller thing had come by {grace}, and the thing itself had not.",
        f"It was called off, put off past {grace}, or still to come after that day, "
        "or the opposite came about.",
    )


def _state(terms: Terms) -> tuple[str, ...]:
    assert terms.due
    due = spell(terms.due)
    return (
        f"The record shows that “{terms.thing}” still held on {due}, "
        f"or at most {GRACE_DAYS} days before.",
        "This answer can’t be given: a lasting state either lasts or ends early.",
        "This answer can’t be given: a state that ends early is false.",
        f"It ended more than {GRACE_DAYS} days before {due}.",
    )


def _fact(terms: Terms) -> tuple[str, ...]:
    when = f", {spell_period(terms.period)}" if terms.period else ""
    return (
        f"Another page bears out “{terms.thing}”{when}.",
        "Another page bears it out, but for a detail.",
        "The record shows only a lesser or different thing.",
        "The record contradicts it.",
    )


def _figure(terms: Terms, figure: Figure) -> tuple[str, ...]:
    close, near = tolerance(Bound.ABOUT if figure.is_rough else Bound.EXACT)
    notes = [terms.basis, terms.baseline and f"measured from {terms.baseline}"]
    noted = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    rate = f", or within {RATE_POINTS} of a point" if figure.unit == PER_CENT else ""
    lesser = "This answer can’t be given: the figure is graded by how close it came."
    dropped = ""
    if terms.due is None:
        lesser = "The record gives no figure, and shows only a lesser or different thing."
    elif terms.timing is not Timing.OVER:
        grace = spell(last_day_of_grace(terms.due))
        lesser = f"With no figure on record, only a part had come by {grace}, and the rest had not."
        dropped = f" With no figure on record, it was dropped, or put off past {grace}."
    return (
        f"The figure first reported for “{terms.thing}”{noted}{_when(terms)} is "
        f"{_band(figure, close)}, or rounds to the {figure.words} stated.",
        f"It is outside that, but {_band(figure, near)}{rate}.",
        lesser,
        f"It is further than that from the {figure.words} stated.{dropped}",
    )


def _when(terms: Terms) -> str:
    if terms.period is None:
        return ""
    if terms.timing is Timing.OVER:
        return f" {spell_period(terms.period)}"
    return f" {'by' if terms.timing is Timing.BY else 'on or about'} {spell(terms.period.last)}"


def _band(figure: Figure, share: Decimal) -> str:
    """The recorded values of which the claim lies within this share."""
    low = _amount(min(figure.low / (1 + share), figure.low / (1 - share)), figure.unit)
    high = _amount(max(figure.high / (1 + share), figure.high / (1 - share)), figure.unit)
    if figure.ends is Ends.BOTH:
        return f"from {low} to {high}"
    return f"{low} or more" if figure.ends is Ends.FLOOR else f"{high} or less"


def _amount(value: Decimal, unit: str) -> str:
    digits = plain(value)
    for power, name in ((6, "million"), (9, "billion"), (12, "trillion")):
        if abs(value) >= 10**power:
            digits = f"{plain(value.scaleb(-power))} {name}"
    return with_unit(digits, unit)


def with_unit(digits: str, unit: str) -> str:
    if unit == PER_CENT:
        return digits + unit
    return f"{digits} {unit}".strip() if unit[:1].isalpha() else unit + digits
