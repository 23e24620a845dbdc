"""What a finding means for a promise or a prediction. Dates are graded here, in code."""

from dataclasses import replace
from datetime import date, timedelta

from engines.local.judging.amounts import grade_amount
from engines.local.judging.points import Point, say
from engines.local.judging.readers import Finding
from engines.rules.language.dates import spell, spell_period
from engines.rules.language.lexicon import has
from engines.rules.reading.events import Event
from engines.rules.reading.frames import Frame
from method import grading
from method.answers import Side, Verdict
from method.grading import Grade


def plan_point(frame: Frame, finding: Finding) -> Point | None:
    look, event, due = finding.look, finding.event, frame.question.due
    if due is None or look.seen is None:
        return None
    dates = {"due": spell(due), "seen": spell(look.seen), "grace": grading.GRACE_DAYS}
    # What is only planned gets talked about too, so a mere mention shows no delivery.
    if event is Event.IN_PLACE and not look.is_the_deed and not has("arrived", look.clause):
        return None
    if event.happened:
        return _target_point(frame, finding, due) if frame.quantity else _delivery(finding, due)
    if event is Event.CANCELLED:
        return Point(finding, Grade(Verdict.FALSE, on_time=False), say("cancelled", **dates))
    if event is Event.LESSER:
        return Point(finding, Grade(Verdict.UNRESOLVABLE), say("lesser", **dates))
    moved = look.when.first if look.when else date.min
    grade = grading.grade_absence(due=due, until=max(moved, look.seen))
    if grade.verdict is Verdict.UNRESOLVABLE:
        return Point(finding, grade, say("too_soon", **dates)) if look.seen >= due else None
    if look.when and moved > look.seen:
        return Point(finding, grade, say("put_off", when=spell_period(look.when), **dates))
    return Point(
        finding, grade, say("still_ahead" if event is Event.AHEAD else "not_done", **dates)
    )


def _delivery(finding: Finding, due: date) -> Point:
    look = finding.look
    dates = {"due": spell(due), "grace": grading.GRACE_DAYS}
    if look.when is None or not look.is_the_deed:
        seen = min(look.seen or date.max, look.when.last if look.when else date.max)
        grade = grading.grade_existence(due=due, seen=seen)
        return Point(finding, grade, say(f"exists_{_timing(grade)}", seen=spell(seen), **dates))
    grade = grading.grade_delivery(due=due, delivered=look.when)
    days = (look.when.first - due).days
    late = f"{'at least ' if look.when.days > 1 else ''}{days} day{'s' * (days != 1)}"
    when = spell_period(look.when)
    return Point(finding, grade, say(f"done_{_timing(grade)}", when=when, late=late, **dates))


def _timing(grade: Grade) -> str:
    return "around" if grade == Grade(Verdict.TRUE) else grade.verdict


def _target_point(frame: Frame, finding: Finding, due: date) -> Point | None:
    claimed, look = frame.quantity, finding.look
    if claimed is None or look.amount is None:
        return None
    verdict = grade_amount(frame, look)
    figures = {"claimed": claimed.text, "recorded": look.amount.text}
    if verdict is Verdict.TRUE:
        point = _delivery(finding, due)
        if point.side is Side.FAILED and look.when and look.when.days > 31:
            return None
        return replace(point, reason=f"{point.reason} {say('target_met', **figures)}")
    # A shortfall counts only as the final figure: not on the way to the date, nor long after.
    measured = look.when.last if look.when else look.seen
    if verdict is None or measured is None or measured < due - timedelta(days=grading.GRACE_DAYS):
        return None
    if verdict is Verdict.MOSTLY_TRUE and measured > grading.last_day_of_grace(due):
        return None
    return Point(finding, Grade(verdict, on_time=False), say(f"amount_{verdict}", **figures))
