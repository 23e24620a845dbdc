"""Terms and readings about a fictional ferry company, written briefly or drawn from a seed."""

import random
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from method.periods import Period, months
from method.readings import Reading, Shows
from method.statements import Kind
from method.terms import Ends, Figure, Shape, Terms, Timing

SAID, DUE = date(2021, 2, 10), date(2021, 6, 30)


def span(text):
    """ "2021", "2021-06", "2021-06-30", or two of those joined by "/"."""
    first, _, last = text.partition("/")
    if last:
        return Period(span(first).first, span(last).last)
    year, *rest = map(int, first.split("-"))
    if len(rest) == 2:
        return Period(date(year, *rest), date(year, *rest))
    return months(year, *(rest * 2 or (1, 12)))


def figure(text):
    """ "5", "5..7", ">5" for a floor, "<5" for a ceiling, "~5" for about, and "5%"."""
    low, _, high = text.strip("<>~%").partition("..")
    ends = {">": Ends.FLOOR, "<": Ends.CEILING}.get(text[0], Ends.BOTH)
    unit = "%" if text.endswith("%") else ""
    return Figure(Decimal(low), Decimal(high or low), text, unit, ends, "~" in text)


def measure(claimed, period="2021", timing=Timing.OVER, kind=Kind.PROMISE):
    when = period and span(period)
    return Terms(kind, Shape.FIGURE, "berths", SAID, when, figure=figure(claimed), timing=timing)


def read(*lines):
    """Each line is "SHOWS DATED [WHEN [FIGURE]]", with "-" for none. Each is one passage."""
    return [_reading(number, *line.split()) for number, line in enumerate(lines, start=1)]


def _reading(number, shows, dated, when="-", recorded=None):
    day = None if dated == "-" else date.fromisoformat(dated)
    period = None if when == "-" else span(when)
    return Reading(number, Shows(shows), day, period, recorded and figure(recorded))


EVENT = Terms(Kind.PROMISE, Shape.EVENT, "the quay opens", SAID, span("2021-06"))
STATE = replace(EVENT, shape=Shape.STATE, thing="fares stay frozen")
FACT = Terms(Kind.FACTUAL, Shape.EVENT, "the quay opened", SAID, span("2019"))
PARTS = replace(EVENT, parts=("the quay", "the ramp"))
TARGET = measure(">1000", "2021-06", Timing.BY)
FORECAST = measure("1000", kind=Kind.PREDICTION)
LEVEL = measure("~1000", "2021-06", Timing.AT, Kind.PREDICTION)
COUNT = measure("1000", "2020", kind=Kind.FACTUAL)
EVERY = (EVENT, STATE, FACT, PARTS, TARGET, FORECAST, LEVEL, COUNT)


def drawn(terms, shows=tuple(Shows), count=300):
    """Lists of readings, sensible or not, that crowd around the days on which a grade turns."""
    dice = random.Random(15)
    days = [DUE + timedelta(n) for n in (-400, -141, -140, -60, -32, -31, 0, 1, 31, 32, 200, 600)]
    periods = [None, span("2020"), span("2021"), span("2021-06")]
    periods += [Period(day - timedelta(n), day) for day in days for n in (0, 45)]
    figures = [figure(text) for text in ("600", "950", "1000", "1500", ">700", "<3000")]

    def one():
        kind = dice.choice(shows)
        return Reading(
            dice.randint(1, 6),
            kind,
            dice.choice([None, *days]),
            dice.choice([None, dice.choice(periods), terms.period]),
            dice.choice(figures) if kind in (Shows.FIGURE, Shows.REVISED) else None,
            dice.choice([None, *range(len(terms.parts))]),
        )

    return [[one() for _ in range(dice.randint(1, 5))] for _ in range(count)]
