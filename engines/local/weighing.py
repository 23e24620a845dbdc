"""From what a reader found to its vote. The dates and numbers are graded here, in code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from engines.local.dates import find_dates, spell, spell_period
from engines.local.frames import Frame
from engines.local.lexicon import table
from engines.local.looks import Event, Look
from engines.local.names import proper_names, subject_pattern
from engines.local.readers import Finding
from method import grading
from method.answers import Side, Verdict
from method.grading import Bound, Grade
from method.periods import Period
from method.subjects import Relation

# Finding against a claim takes more than finding for it.
_COVERAGE_AGAINST = 0.6
_COVERAGE_AGAINST_A_FACT = 0.8
_MASS_AGAINST = 1.6  # more than one ordinary word must single the thing out
_CLEARLY_BETTER = 0.15
_SAME_TIME = timedelta(days=366)


@dataclass(frozen=True)
class Point:
    """What one finding means for the claim, and why. `reason` has `{cite}` for the passage."""

    finding: Finding
    grade: Grade
    reason: str

    @property
    def side(self) -> Side | None:
        return self.grade.verdict.side


def point_of(frame: Frame, finding: Finding) -> Point | None:
    """None if the finding has no bearing on the claim after all."""
    if frame.is_refraining:
        return None
    point = _plan_point(frame, finding) if frame.looks_ahead else _fact_point(frame, finding)
    needed = _COVERAGE_AGAINST if frame.looks_ahead else _COVERAGE_AGAINST_A_FACT
    too_general = frame.keys.mass < _MASS_AGAINST
    if point and point.side is Side.FAILED and (finding.look.coverage < needed or too_general):
        return None
    return point


def weigh(points: Sequence[Point]) -> list[Point]:
    """The points that settle the matter, the deciding one first; or none, if they conflict."""
    held = sorted((p for p in points if p.side is Side.HELD), key=_best_first)
    failed = sorted((p for p in points if p.side is Side.FAILED), key=_best_first)
    if held and any(_outlasts(against, held[0]) for against in failed):
        return []
    if held:
        return held
    # Once the thing turns out to exist, an earlier delay or trial is not the end of the story.
    open_ended = any(p.finding.event.happened for p in points if p.side is None)
    return [
        p
        for p in failed
        if not open_ended or p.finding.event in (Event.DONE, Event.AHEAD, Event.NOT_DONE)
    ]


def _best_first(point: Point) -> tuple[float, bool, float]:
    worth = point.grade.verdict.worth or 0
    return -worth, point.finding.look.passage.relation is Relation.OWN, -point.finding.strength


def _outlasts(against: Point, held: Point) -> bool:
    """A setback is overtaken by a later delivery, and a thing can be done again after it is done."""
    dated = held.finding.event is Event.DONE and held.finding.look.when is not None
    if against.finding.look.amount is None and (against.finding.event is Event.DONE or dated):
        return against.finding.look.coverage > held.finding.look.coverage + _CLEARLY_BETTER
    return (against.finding.look.seen or date.max) >= (held.finding.look.seen or date.min) or (
        against.finding.look.amount is not None
    )


def _say(name: str, **fields: object) -> str:
    return table("reasons")[name].format(cite="{cite}", **{k: _inert(v) for k, v in fields.items()})


def _inert(value: object) -> str:
    return str(value).replace("{", "(").replace("}", ")")


def _plan_point(frame: Frame, finding: Finding) -> Point | None:
    look, event, due = finding.look, finding.event, frame.question.due
    if due is None or look.seen is None:
        return None
    dates = {"due": spell(due), "seen": spell(look.seen), "grace": grading.GRACE_DAYS}
    if event.happened:
        return _target_point(frame, finding, due) if frame.quantity else _delivery(finding, due)
    if event is Event.CANCELLED:
        return Point(finding, Grade(Verdict.FALSE, on_time=False), _say("cancelled", **dates))
    if event is Event.LESSER:
        return Point(finding, Grade(Verdict.UNRESOLVABLE), _say("lesser", **dates))
    moved = look.when.first if look.when else date.min
    grade = grading.grade_absence(due=due, until=max(moved, look.seen))
    if grade.verdict is Verdict.UNRESOLVABLE:
        return Point(finding, grade, _say("too_soon", **dates)) if look.seen >= due else None
    if look.when and moved > look.seen:
        return Point(finding, grade, _say("put_off", when=spell_period(look.when), **dates))
    return Point(
        finding, grade, _say("still_ahead" if event is Event.AHEAD else "not_done", **dates)
    )


def _delivery(finding: Finding, due: date) -> Point:
    look = finding.look
    dates = {"due": spell(due), "grace": grading.GRACE_DAYS}
    if look.when is None or finding.event is not Event.DONE and look.when.days > 1:
        seen = min(look.seen or date.max, look.when.last if look.when else date.max)
        grade = grading.grade_existence(due=due, seen=seen)
        return Point(finding, grade, _say(f"exists_{grade.verdict}", seen=spell(seen), **dates))
    grade = grading.grade_delivery(due=due, delivered=look.when)
    days = (look.when.first - due).days
    late = f"{'at least ' if look.when.days > 1 else ''}{days} day{'s' * (days != 1)}"
    name = "done_around" if grade == Grade(Verdict.MOSTLY_TRUE) else f"done_{grade.verdict}"
    return Point(finding, grade, _say(name, when=spell_period(look.when), late=late, **dates))


def _target_point(frame: Frame, finding: Finding, due: date) -> Point | None:
    claimed, look = frame.quantity, finding.look
    if claimed is None or look.amount is None:
        return None
    verdict = _grade_amount(frame, look)
    figures = {"claimed": claimed.text, "recorded": look.amount.text}
    if verdict is Verdict.TRUE:
        point = _delivery(finding, due)
        if point.side is Side.FAILED and look.when and look.when.days > 31:
            return None
        return replace(point, reason=f"{point.reason} {_say('target_met', **figures)}")
    # A shortfall counts only as the final figure: not on the way to the date, nor long after.
    measured = look.when.last if look.when else look.seen
    if verdict is None or measured is None or measured < due - timedelta(days=grading.GRACE_DAYS):
        return None
    if verdict is Verdict.MOSTLY_TRUE and measured > grading.last_day_of_grace(due):
        return None
    return Point(finding, Grade(verdict, on_time=False), _say(f"amount_{verdict}", **figures))


def _grade_amount(frame: Frame, look: Look) -> Verdict | None:
    """None where the record's figure is too loose, or too narrow in scope, to count against."""
    claimed, recorded = frame.quantity, look.amount
    if claimed is None or recorded is None:
        return None
    verdict = grading.grade_number(
        claimed=claimed.value, recorded=recorded.value, bound=claimed.bound
    )
    if verdict is Verdict.TRUE:
        return verdict
    scope = subject_pattern(frame.question.subject).sub("it", look.passage.quote[recorded.start :])
    narrower = any(not frame.keys.found_in(name) for name in proper_names(scope))
    narrower |= not set(recorded.units) <= {*claimed.units, *frame.keys.weights}
    loose = recorded.bound in (Bound.AT_LEAST, Bound.AT_MOST)
    return None if narrower or loose else verdict


def _fact_point(frame: Frame, finding: Finding) -> Point | None:
    look, event = finding.look, finding.event
    independent = look.passage.relation is Relation.INDEPENDENT
    if frame.quantity:
        return _figure_point(frame, finding) if event.happened else None
    if not event.happened:
        denies = (
            event is Event.NOT_DONE and frame.is_deed and independent and _same_time(frame, look)
        )
        return Point(finding, Grade(Verdict.FALSE), _say("denied")) if denies else None
    if not independent and not frame.is_deed:
        return None
    if frame.period and look.when and not look.when.overlaps(_widened(frame.period)):
        return None
    if not look.when and (frame.period and not frame.is_deed or not _recent(frame, look)):
        return None
    if look.when and not frame.period and not _near_the_claim(frame, look.when):
        return None
    when = f" {spell_period(look.when)}" if look.when else ""
    return Point(finding, Grade(Verdict.TRUE), _say("confirmed", when=when))


def _figure_point(frame: Frame, finding: Finding) -> Point | None:
    look, verdict = finding.look, _grade_amount(frame, finding.look)
    if verdict is None or frame.quantity is None or look.amount is None:
        return None
    stated = [m.period for m in find_dates(look.passage.quote, look.passage.dated, ahead=False)]
    if (
        frame.period
        and frame.period.days > 1
        or frame.period
        and frame.period.last != frame.question.said_on
    ):
        comparable = stated == [frame.period]
    else:
        # A running total moves, so a figure from another day can agree but never disagree.
        comparable = (
            verdict is Verdict.TRUE
            and _same_time(frame, look)
            and look.amount.value == frame.quantity.value
        )
    repeats = look.passage.relation is not Relation.INDEPENDENT and verdict is Verdict.TRUE
    if not comparable or repeats:
        return None
    figures = {"claimed": frame.quantity.text, "recorded": look.amount.text}
    return Point(finding, Grade(verdict), _say(f"amount_{verdict}", **figures))


def _same_time(frame: Frame, look: Look) -> bool:
    said_on = frame.question.said_on
    return bool(said_on and look.seen and said_on <= look.seen <= said_on + _SAME_TIME)


def _recent(frame: Frame, look: Look) -> bool:
    """That a thing is so years later does not show that it was so when it was said."""
    said_on = frame.question.said_on
    return not (said_on and look.seen) or abs(look.seen - said_on) <= 2 * _SAME_TIME


def _near_the_claim(frame: Frame, when: Period) -> bool:
    said_on = frame.question.said_on
    return said_on is None or when.overlaps(
        Period(said_on - _SAME_TIME, said_on + timedelta(days=7))
    )


def _widened(period: Period) -> Period:
    grace = timedelta(days=grading.GRACE_DAYS)
    return Period(period.first - grace, period.last + grace)
