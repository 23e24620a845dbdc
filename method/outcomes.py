"""From a claim's terms and a judge's readings to an answer, and one sentence on what happened.

Every verdict comes from `grade`, whoever did the reading: either engine, or an official table.
Readings that can't both be right settle nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from method import figures
from method.answers import Side, Verdict
from method.grading import GRACE_DAYS, Grade, grade_delivery, last_day_of_grace
from method.periods import Period, spell, spell_period
from method.readings import Reading, Shows
from method.statements import Kind
from method.terms import Figure, Shape, Terms, Timing

_DELIVERIES = (Shows.DONE, Shows.IN_PLACE)
_ABSENCES = (Shows.NOT_YET, Shows.PLANNED)
_PROGRESS = (*_DELIVERIES, *_ABSENCES, Shows.CANCELLED, Shows.LESSER)
_WITNESSED = (*_DELIVERIES, Shows.CONTRADICTED)
_STOPS = (Shows.ENDED, Shows.CANCELLED, Shows.CONTRADICTED)


@dataclass(frozen=True)
class Outcome:
    """`on` is the day of the event, where the record gives it. `cites` are passages' numbers."""

    verdict: Verdict
    summary: str
    cites: tuple[int, ...] = ()
    on_time: bool | None = None
    on: date | None = None
    days_late: int | None = None


SILENT = Outcome(Verdict.UNRESOLVABLE, "Nothing that was found shows what happened.")


def grade(terms: Terms, readings: Sequence[Reading]) -> Outcome:
    if terms.parts and any(reading.part is not None for reading in readings):
        return _of_parts(terms, readings)
    readings = bearing(terms, readings)
    if terms.shape is Shape.FIGURE:
        outcome = _figure(terms, readings)
    elif terms.due is None:
        outcome = _fact(terms, readings)
    elif terms.shape is Shape.STATE:
        outcome = _state(terms.due, readings)
    else:
        outcome = _event(terms, terms.due, readings)
    return outcome if terms.kind is Kind.PROMISE else replace(outcome, on_time=None)


def can_show(terms: Terms) -> tuple[Shows, ...]:
    """The kinds of reading that count towards this test."""
    if terms.due is None:
        for_a_fact = (*_DELIVERIES, Shows.NEARLY, Shows.LESSER, Shows.CONTRADICTED)
        return (Shows.FIGURE, *for_a_fact) if terms.figure else for_a_fact
    if terms.figure:
        return (Shows.FIGURE, Shows.REVISED, *(() if terms.timing is Timing.OVER else _PROGRESS))
    if terms.shape is Shape.STATE:
        return (*_DELIVERIES, *_STOPS)
    return (*_PROGRESS, Shows.CONTRADICTED)


def bearing(terms: Terms, readings: Sequence[Reading]) -> list[Reading]:
    """The readings that count, oldest first, whatever order they were given in."""
    shown = _showing(readings, *can_show(terms))
    counted = [_so_far(r) for r in shown if _is_timely(terms, r)]
    return sorted(counted, key=lambda r: (r.dated or date.max, r.passage, repr(r)))


def _so_far(reading: Reading) -> Reading:
    """What was done "this year" was done by the day of the passage."""
    when, dated = reading.when, reading.dated
    if reading.shows in _WITNESSED and when and dated and when.first <= dated < when.last:
        return replace(reading, when=Period(when.first, dated))
    return reading


def _is_timely(terms: Terms, reading: Reading) -> bool:
    """Neither the time before a promise nor a passage's own future shows what came of it."""
    if terms.due is None:
        return True
    said_on, written, when = terms.said_on or date.min, reading.dated or date.max, reading.when
    if when is None:
        return written >= said_on
    if reading.shows is Shows.FIGURE:
        return written >= said_on and (when.last - written).days <= figures.SAME_PERIOD_DAYS
    if reading.shows in _WITNESSED and when.first > written:
        return False
    # A passage that only recalls an old plan does not show that it still stood.
    is_recalled = reading.shows is Shows.PLANNED and when.last < (reading.dated or date.min)
    return min(written, when.last) >= said_on and not is_recalled


def _of_parts(terms: Terms, readings: Sequence[Reading]) -> Outcome:
    parts = [
        grade(replace(terms, parts=()), [r for r in readings if r.part in (at, None)])
        for at in range(len(terms.parts))
    ]
    told = (
        f"for {name}, {part.summary[0].lower()}{part.summary[1:-1]}"
        for name, part in zip(terms.parts, parts, strict=True)
    )
    summary = f"F{'; '.join(told)[1:]}."
    cites = tuple(dict.fromkeys(number for part in parts for number in part.cites))
    sides = {part.verdict.side for part in parts}
    if None in sides:
        return Outcome(Verdict.UNRESOLVABLE, summary, cites)
    if len(sides) > 1:
        return Outcome(Verdict.MIXED, summary, cites, False if terms.kind is Kind.PROMISE else None)
    worst = min(parts, key=lambda part: (part.verdict.worth or 0, part.on_time is True))
    return replace(worst, summary=summary, cites=cites)


def _unsettled(summary: str, *readings: Reading) -> Outcome:
    return Outcome(Verdict.UNRESOLVABLE, summary, _numbers(readings))


def _conflict(*readings: Reading) -> Outcome:
    return _unsettled("The sources that were found disagree about what happened.", *readings)


def _numbers(readings: Sequence[Reading]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(reading.passage for reading in readings))


def _showing(readings: Sequence[Reading], *shows: Shows) -> list[Reading]:
    return [reading for reading in readings if reading.shows in shows]


def _as_of(reading: Reading) -> str:
    return f", as of {spell(reading.dated)}" if reading.dated else ""


def _event(terms: Terms, due: date, readings: Sequence[Reading]) -> Outcome:
    delivered = [r for r in _showing(readings, *_DELIVERIES) if r.latest]
    delivered = [r for r in delivered if not any(_pins(other, r) for other in delivered)]
    delivered.sort(key=lambda r: (r.latest, r.shows is not Shows.DONE))
    kept = [r for r in delivered if _delivery(due, r).verdict.side is Side.HELD]
    if kept:
        # A plan from before the delivery was overtaken by it. One from after it belies it.
        absent = [r for r in _showing(readings, *_ABSENCES, Shows.CANCELLED) if _absent_on(r)]
        sound = [
            r for r in kept if all((_absent_on(a) or due) <= (r.latest or due) for a in absent)
        ]
        sound = [r for r in sound if r.shows is Shows.DONE and _delivery(due, r).on_time] or sound
        if opposed := _opposed(terms, readings):
            return _conflict(kept[0], opposed[0])
        if not sound:
            return _conflict(kept[0], absent[-1])
        outcome = _delivered(due, sound[0])
        overdue = [r for r in absent if (_absent_on(r) or due) > due]
        if overdue and outcome.on_time is None:
            summary = f"{outcome.summary[:-1]}, and was still to come after it was due."
            return Outcome(Verdict.MOSTLY_TRUE, summary, _numbers([sound[0], overdue[-1]]), False)
        return outcome
    if failure := _failure(terms, due, readings, delivered):
        lesser = [
            r
            for r in _showing(readings, Shows.LESSER)
            if (r.latest or date.max) <= last_day_of_grace(due)
        ]
        if not lesser:
            return failure
        summary = f"Only a trial or a part of it came in time, and {failure.summary[0].lower()}"
        cites = (lesser[0].passage, *failure.cites)
        verdict = Verdict.MOSTLY_FALSE
        return replace(failure, verdict=verdict, summary=summary + failure.summary[1:], cites=cites)
    return _open_event(readings, delivered)


def _pins(exact: Reading, loose: Reading) -> bool:
    """Whether one passage gives the very day of what another places only in a period."""
    if not (exact.when and loose.when and exact.shows is loose.shows is Shows.DONE):
        return False
    return exact.when.days == 1 < loose.when.days and loose.when.overlaps(exact.when)


def _absent_on(reading: Reading) -> date | None:
    """The last day on which the passage shows that the thing had not come."""
    if reading.shows is Shows.NOT_YET and reading.when:
        return min(reading.when.first, reading.dated or date.max)
    return reading.dated


def _delivery(due: date, reading: Reading) -> Grade:
    """That a thing exists never shows that it was late."""
    when = reading.when if reading.shows is Shows.DONE else None
    return grade_delivery(due=due, delivered=when or Period(date.min, reading.latest or date.max))


def _delivered(due: date, reading: Reading) -> Outcome:
    graded = _delivery(due, reading)
    when = reading.when if reading.shows is Shows.DONE else None
    if when is None:
        told = f"It had happened by {spell(reading.latest or due)}"
    else:
        told = f"It happened {spell_period(when)}"
    late = (when.first - due).days if when and when.first > due else None
    is_exact = when is not None and when.days == 1
    if late:
        told += (
            f", {'' if is_exact else 'at least '}{late:,} day{'s' * (late > 1)} after it was due"
        )
    elif graded.on_time:
        told += ", within the time given"
    on = when.last if when and is_exact else None
    return Outcome(
        graded.verdict, f"{told}.", (reading.passage,), graded.on_time, on, late if on else None
    )


def _opposed(terms: Terms, readings: Sequence[Reading]) -> list[Reading]:
    """What goes against a forecast must be for the end of its period: until then it might turn."""
    due = terms.due or date.max
    return [
        r
        for r in _showing(readings, Shows.CONTRADICTED)
        if r.when and r.when.first <= due and abs(r.when.last - due).days <= GRACE_DAYS
    ]


def _failure(
    terms: Terms, due: date, readings: Sequence[Reading], delivered: Sequence[Reading]
) -> Outcome | None:
    def failed(summary: str, reading: Reading) -> Outcome:
        return Outcome(Verdict.FALSE, summary, (reading.passage,), on_time=False)

    grace = last_day_of_grace(due)
    if delivered and _delivery(due, delivered[0]).verdict is Verdict.FALSE:
        return _delivered(due, delivered[0])
    # Once it may have been delivered, a later plan or its end is no sign that it never was.
    first_seen = (delivered[0].latest if delivered else None) or date.max
    before = [r for r in readings if not delivered or (r.dated or date.max) < first_seen]
    plans = [r for r in _showing(before, Shows.PLANNED) if r.when]
    last_planned = max((r.dated for r in plans if r.dated), default=date.min)
    for reading in _showing(before, Shows.CANCELLED):
        if (reading.dated or date.min) >= last_planned:  # or else it was taken up again
            return failed(f"It was called off{_as_of(reading)}.", reading)
    plans = [r for r in plans if r.dated] or plans
    if plans and (when := plans[-1].when) and when.first > grace:
        return failed(f"It was put off, and was then due {spell_period(when)}.", plans[-1])
    for reading in reversed(_showing(before, *_ABSENCES)):
        if (day := _absent_on(reading)) and day > grace:
            return failed(f"It was still to come on {spell(day)}, well after it was due.", reading)
    for reading in _opposed(terms, readings):
        told = spell_period(reading.when) if reading.when else ""
        return failed(f"The record shows otherwise {told}.", reading)
    return None


def _open_event(readings: Sequence[Reading], delivered: Sequence[Reading]) -> Outcome:
    if delivered and (day := delivered[0].latest):
        told = f"It had happened by {spell(day)}, but the record does not show whether in time."
        return _unsettled(told, delivered[0])
    for reading in reversed(_showing(readings, *_ABSENCES, Shows.LESSER)):
        state = "Only a trial or a part of it had come"
        state = state if reading.shows is Shows.LESSER else "It was still to come"
        return _unsettled(f"{state}{_as_of(reading)}, and nothing later was found.", reading)
    return SILENT


def _state(due: date, readings: Sequence[Reading]) -> Outcome:
    early = due - timedelta(days=GRACE_DAYS)
    ends = _showing(readings, *_STOPS)
    broken = [r for r in ends if (r.latest or date.max) < early]
    in_force = _showing(readings, *_DELIVERIES)
    lasted = [r for r in in_force if (r.latest or date.min) >= early]
    lasted += [r for r in _showing(ends, Shows.ENDED) if r.when and r.when.first >= early]
    if broken and lasted:
        return _conflict(broken[0], lasted[0])
    if broken:
        reading = min(broken, key=lambda r: r.latest or due)
        told = spell_period(reading.when) if reading.when else f"by {spell(reading.dated or due)}"
        on = reading.latest if reading.when and reading.when.days == 1 else None
        summary = f"It ended {told}, though it was to last until {spell(due)}."
        return Outcome(Verdict.FALSE, summary, (reading.passage,), False, on)
    if lasted:
        summary = f"It was still so at the end of its term, on or about {spell(due)}."
        return Outcome(Verdict.TRUE, summary, (lasted[0].passage,), True)
    if in_force:
        told = f"It was so{_as_of(in_force[-1])}, but nothing shows that it lasted to the end."
        return _unsettled(told, in_force[-1])
    return SILENT


def _fact(terms: Terms, readings: Sequence[Reading]) -> Outcome:
    held = [
        r
        for r in _showing(readings, *_DELIVERIES, Shows.NEARLY)
        if not (terms.period and r.shows is Shows.DONE and r.when) or terms.period.overlaps(r.when)
    ]
    failed = _showing(readings, Shows.CONTRADICTED, Shows.LESSER)
    if held and failed:
        return _conflict(held[0], failed[0])
    for shows, verdict, summary in (
        (_DELIVERIES, Verdict.TRUE, "The record bears it out."),
        ((Shows.NEARLY,), Verdict.MOSTLY_TRUE, "The record bears it out, but for a detail."),
        ((Shows.LESSER,), Verdict.MOSTLY_FALSE, "The record shows only something lesser."),
        ((Shows.CONTRADICTED,), Verdict.FALSE, "The record says otherwise."),
    ):
        if found := _showing([*held, *failed], *shows):
            return Outcome(verdict, summary, _numbers(found))
    return SILENT


def _figure(terms: Terms, readings: Sequence[Reading]) -> Outcome:
    assert terms.figure
    recorded = _showing(readings, Shows.FIGURE)
    if found := figures.settling(terms, recorded):
        if len({figures.verdict_of(terms, reading).side for reading in found}) > 1:
            return _conflict(*found)
        assert found[0].figure
        against = f"{figures.gap(terms.figure, found[0].figure)} {_stated(terms.figure)}"
        return _measured(terms, f"{_recorded(terms, found[0])}, {against}.", found[:1])
    if found := figures.by_quarters(terms, recorded):
        shown = ", ".join(reading.figure.words for reading in found if reading.figure)
        summary = f"The year’s quarters came in at {shown}, against {_stated(terms.figure)}."
        return _measured(terms, summary, found)
    if terms.due is None:
        return _fact(terms, readings)
    # A target may be reported as met, put off or dropped, with no figure given.
    if (outcome := _event(terms, terms.due, readings)).cites:
        return _all_but_met(terms, outcome, readings) or outcome
    for reading in reversed(_showing(readings, Shows.REVISED)):
        if reading.figure and is_revision(terms, reading):
            told = f"It was last put at {figures.spoken(reading.figure)}{_as_of(reading)}"
            return _unsettled(f"{told}, and no outcome was found.", reading)
    return SILENT


def _all_but_met(terms: Terms, outcome: Outcome, readings: Sequence[Reading]) -> Outcome | None:
    """A target that the record had come close to does not fail for being called unmet."""
    if outcome.verdict.side is not Side.FAILED:
        return None
    until = max(r.dated or date.max for r in readings if r.passage in outcome.cites)
    for reading in _showing(readings, Shows.FIGURE):
        is_close = figures.verdict_of(terms, reading).side is Side.HELD
        if is_close and outcome.on is None and (reading.latest or date.min) <= until:
            told = f"{_recorded(terms, reading)}, but gives no figure for the due date."
            return _unsettled(told, reading)
    return None


def is_revision(terms: Terms, reading: Reading) -> bool:
    """Whether a later forecast is for the same period."""
    if not (terms.period and reading.when):
        return False
    if terms.timing is Timing.OVER:
        return figures.same_period(terms.period, reading.when)
    return terms.period.last == reading.when.last


def _stated(figure: Figure) -> str:
    return f"what was stated ({figures.spoken(figure)})"


def _recorded(terms: Terms, reading: Reading) -> str:
    assert reading.figure
    when = f" {spell_period(reading.when)}" if reading.when else ""
    return f"The record puts {terms.thing} at {figures.spoken(reading.figure)}{when}"


def _measured(terms: Terms, summary: str, readings: Sequence[Reading]) -> Outcome:
    verdict = figures.verdict_of(terms, readings[0])
    is_later = terms.timing is not Timing.OVER and (readings[0].latest or date.min) > (
        terms.due or date.max
    )
    on_time = {Verdict.TRUE: None if is_later else True, Verdict.FALSE: False}.get(verdict)
    return Outcome(verdict, summary, _numbers(readings), on_time)
