"""A test's terms as the fields of a form, for staff who replace a test that they void."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms

from claims.models import Claim
from method.criteria import with_unit
from method.periods import Period
from method.statements import Kind
from method.terms import Ends, Figure, Shape, Stage, Terms, Timing
from responses.fields import StaffWords

_SHAPES = {
    Shape.EVENT: "An event, or a fact with no figure",
    Shape.FIGURE: "A figure",
    Shape.STATE: "Something that is to last",
}
_STAGES = {Stage.FULL: "The thing itself", Stage.TRIAL: "A trial or a preview is enough"}
_ENDS = {
    Ends.BOTH: "Too high and too low are both wrong",
    Ends.FLOOR: "At least this: more is as good",
    Ends.CEILING: "At most this: less is as good",
}
_TIMINGS = {
    Timing.OVER: "A total or a rate for the whole period",
    Timing.AT: "A level at the period’s end",
    Timing.BY: "To be reached at any time up to then",
}
_SCALES = {"trillion": 12, "billion": 9, "million": 6, "thousand": 3}
_NUMBER = re.compile(
    rf"(-?(?:\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,18}})(?:\.\d{{1,18}})?)(?: ({'|'.join(_SCALES)}))?"
)
_YEARS = range(1000, 9000)


class _Number(forms.CharField):
    """It keeps the digits that were typed, since those decide how a record is rounded."""

    def prepare_value(self, value: Any) -> Any:
        return _spelled(value) if isinstance(value, Decimal) else value

    def clean(self, value: Any) -> Decimal | None:
        if not (text := " ".join(super().clean(value).lower().replace("−", "-").split())):
            return None
        if not (number := _NUMBER.fullmatch(text)):
            raise forms.ValidationError(f"{self.label}: give a number, like 4.5 or 1.2 million.")
        return Decimal(number[1].replace(",", "")).scaleb(_SCALES.get(number[2], 0))


class _Day(forms.DateField):
    def __init__(self, label: str, initial: date | None, help_text: str) -> None:
        super().__init__(
            label=label,
            initial=initial,
            help_text=help_text,
            required=False,
            widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            error_messages={"invalid": f"{label}: give a date, like 2031-06-30."},
        )

    def validate(self, value: date | None) -> None:
        if value and value.year not in _YEARS:
            raise forms.ValidationError(self.error_messages["invalid"])


def starting_terms(claim: Claim) -> Terms:
    """Those in force or, where there are none, what the claim itself gives."""
    if terms := claim.terms_in_force or claim.terms:
        return terms
    said_on, kind = claim.document.published, Kind(claim.kind)
    period = Period(min(said_on or claim.due, claim.due), claim.due) if claim.due else None
    thing = claim.restatement or claim.quote or "[Erased]"
    return Terms(kind if period else Kind.FACTUAL, Shape.EVENT, thing, said_on, period)


def fields_for(terms: Terms) -> dict[str, forms.Field]:
    period, figure, lines = terms.period, terms.figure, "One a line."
    first, last = (period.first, period.last) if period else (None, None)
    return {
        "thing": StaffWords(
            "The thing",
            1000,
            initial=terms.thing,
            help_text="What is to happen or be so, or the quantity that is measured.",
        ),
        "names": StaffWords(
            "Names that identify it", 1000, rows=2, initial="\n".join(terms.names), help_text=lines
        ),
        "parts": StaffWords(
            "Its parts, if it joins several",
            1000,
            rows=2,
            initial="\n".join(terms.parts),
            help_text=lines,
        ),
        "shape": _choice("Shape", _SHAPES, terms.shape),
        "stage": _choice("Stage", _STAGES, terms.stage),
        "first": _Day("First day of its period", first, "Empty for one day."),
        "last": _Day("Last day of its period", last, "It is due on this day."),
        "low": _Number(
            label="The figure, or the low end of its range",
            required=False,
            initial=figure and figure.low,
            help_text="From here on, for a figure only. A fall is negative.",
        ),
        "high": _Number(
            label="The high end of its range",
            required=False,
            initial=figure.high if figure and figure.high != figure.low else None,
        ),
        "unit": StaffWords(
            "Unit", 40, initial=figure and figure.unit, help_text="Such as %, £ or tonnes."
        ),
        "ends": _choice("Which ends bind", _ENDS, figure.ends if figure else Ends.BOTH),
        "about": _choice(
            "Precision",
            {"": "As stated", "about": "“About” the figure"},
            "about" if figure and figure.is_rough else "",
        ),
        "timing": _choice("How it belongs to its period", _TIMINGS, terms.timing),
        "basis": StaffWords("Basis", 200, initial=terms.basis, help_text="Such as “adjusted”."),
        "baseline": StaffWords("Measured from", 200, initial=terms.baseline),
    }


def terms_from(data: Mapping[str, Any], *, before: Terms) -> Terms:
    """Raises a ValidationError that names the field at fault."""
    first, last = data["first"] or data["last"], data["last"]
    is_figure, parts = data["shape"] == Shape.FIGURE, _lines(data["parts"])
    low, high = data["low"], data["low"] if data["high"] is None else data["high"]
    needs_a_day = before.kind is not Kind.FACTUAL or first
    faults = [
        ("thing", not data["thing"], "Say what the test is about."),
        ("parts", len(parts) == 1, "Give two parts or more, or none."),
        ("last", needs_a_day and not last, "Give the last day of its period."),
        ("first", last and first > last, "A period can’t end before it begins."),
        ("low", is_figure and low is None, "Give the figure."),
        ("high", is_figure and low is not None and low > high, "The high end is below the low."),
        ("shape", not is_figure and low is not None, "Choose “A figure”, or empty the figure."),
    ]
    if errors := {name: message for name, applies, message in faults if applies}:
        raise forms.ValidationError(errors)
    return replace(
        before,
        thing=data["thing"],
        names=_lines(data["names"]),
        parts=parts,
        shape=Shape(data["shape"] or Shape.EVENT),
        stage=Stage(data["stage"] or Stage.FULL),
        period=last and Period(first, last),
        figure=_figure(low, high, data, before.figure) if is_figure else None,
        timing=Timing(data["timing"] or Timing.OVER),
        basis=data["basis"],
        baseline=data["baseline"],
    )


def _figure(low: Decimal, high: Decimal, data: Mapping[str, Any], before: Figure | None) -> Figure:
    """It keeps the subject's own words only while it is the figure that they gave."""
    figure = Figure(low, high, "", data["unit"], Ends(data["ends"] or "both"), bool(data["about"]))
    if before and replace(before, words="") == figure:
        return before
    ends = (with_unit(_spelled(end), figure.unit) for end in dict.fromkeys((low, high)))
    return replace(figure, words=" to ".join(ends))


def _spelled(number: Decimal) -> str:
    is_scaled = int(number.as_tuple().exponent) > 0
    for word, power in _SCALES.items():
        if is_scaled and number.adjusted() >= power:
            return f"{number.scaleb(-power):,f} {word}"
    return f"{number:,f}"


def _choice(label: str, choices: Mapping[Any, str], initial: str) -> forms.ChoiceField:
    options = [(str(value), words) for value, words in choices.items()]
    return forms.ChoiceField(label=label, choices=options, initial=str(initial), required=False)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())
