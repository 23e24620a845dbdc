"""From what a reader found to its vote. The dates and numbers are graded here, in code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from rapidfuzz import fuzz

from engines.local.dates import find_dates, spell, spell_period, without_dates
from engines.local.events import Event, is_news
from engines.local.frames import Frame
from engines.local.lexicon import has, pattern, table
from engines.local.looks import Look, surroundings
from engines.local.names import subject_pattern
from engines.local.numbers import Quantity, find_quantities
from engines.local.readers import Finding
from engines.local.terms import stems, stems_of
from method import grading, periods
from method.answers import Side, Verdict
from method.grading import Bound, Grade
from method.periods import Period
from method.subjects import Relation

# Finding against a claim takes more than finding for it.
_COVERAGE_AGAINST = 0.6
_COVERAGE_AGAINST_A_FACT = 0.8
_MASS_AGAINST = 1.6  # more than one ordinary word must single the thing out
_MASS_OF_A_MENTION = 1.5  # with less, only the deed itself will do
_STRENGTH_AGAINST = 0.7
_FOCUS_AGAINST = 0.5
_SAME_WORDS = 80  # of 100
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
    if frame.is_refraining or (
        frame.keys.mass < _MASS_OF_A_MENTION and not finding.look.is_the_deed
    ):
        return None
    point = _plan_point(frame, finding) if frame.looks_ahead else _fact_point(frame, finding)
    if point and point.side is Side.FAILED and not _is_fit_to_count_against(frame, finding):
        return None
    return point


def _is_fit_to_count_against(frame: Frame, finding: Finding) -> bool:
    """Whatever a model says, nothing counts against a claim unless plain code agrees that the
    passage is about this very deed."""
    look = finding.look
    if finding.strength < _STRENGTH_AGAINST:
        return False
    if look.amount:
        return look.coverage >= _COVERAGE_AGAINST
    needed = _COVERAGE_AGAINST if frame.looks_ahead else _COVERAGE_AGAINST_A_FACT
    # A later plan or launch may be the next of its kind, so it must have little else in it.
    may_recur = finding.event is Event.AHEAD or finding.event.happened
    focused = look.focus >= _FOCUS_AGAINST or not may_recur
    named = 2 * len(frame.head & frame.keys.found_in(surroundings(look.passage))) >= len(frame.head)
    singled_out = frame.keys.mass >= _MASS_AGAINST and named
    return look.is_the_deed and look.coverage >= needed and focused and singled_out


def weigh(points: Sequence[Point]) -> list[Point]:
    """The points that settle the matter, the deciding one first; or none, if they conflict."""
    held = sorted((p for p in points if p.side is Side.HELD), key=_best_first)
    failed = sorted((p for p in points if p.side is Side.FAILED), key=_plainest_first)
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


def _best_first(point: Point) -> tuple[bool, float, bool, bool, float]:
    """A passage that gives the timing outranks one that leaves it open."""
    look, grade = point.finding.look, point.grade
    own = look.passage.relation is Relation.OWN
    merit = point.finding.strength + look.coverage
    merit -= look.seen.toordinal() / 36_500 if look.seen else 0  # the nearer record reads better
    return grade.on_time is None, -(grade.verdict.worth or 0), not look.is_the_deed, own, -merit


def _plainest_first(point: Point) -> tuple[bool, bool, date]:
    """A stated miss says more than a later plan, and the first delivery is the one that counts."""
    look, event = point.finding.look, point.finding.event
    return (
        event is Event.AHEAD,
        event.happened,
        look.when.last if look.when else look.seen or date.max,
    )


def _outlasts(against: Point, held: Point) -> bool:
    """A later delivery overtakes a setback, and a thing can be done again after it is done."""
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
    if look.when is None or not look.is_the_deed:
        seen = min(look.seen or date.max, look.when.last if look.when else date.max)
        grade = grading.grade_existence(due=due, seen=seen)
        return Point(finding, grade, _say(f"exists_{_timing(grade)}", seen=spell(seen), **dates))
    grade = grading.grade_delivery(due=due, delivered=look.when)
    days = (look.when.first - due).days
    late = f"{'at least ' if look.when.days > 1 else ''}{days} day{'s' * (days != 1)}"
    when = spell_period(look.when)
    return Point(finding, grade, _say(f"done_{_timing(grade)}", when=when, late=late, **dates))


def _timing(grade: Grade) -> str:
    return "around" if grade == Grade(Verdict.TRUE) else grade.verdict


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
    loose = recorded.bound in (Bound.AT_LEAST, Bound.AT_MOST)
    return None if loose or _may_be_a_part(frame, look.clause, recorded) else verdict


def _may_be_a_part(frame: Frame, clause: str, recorded: Quantity) -> bool:
    """Whether the record adds a where, a who or a which that the claim doesn't have."""
    text = pattern("attribution").sub("", pattern("reporting").sub("", without_dates(clause)))
    text = subject_pattern(frame.question.subject).sub("it", text.replace(recorded.figure, ""))
    known = {*stems(frame.question.restatement), *stems_of("general_words"), "%"}
    scopes = [set(stems(found["scope"])) for found in pattern("scoped").finditer(text)]
    qualified = has("in_part", text) and not has("in_part", frame.question.restatement)
    extra_noun = not set(recorded.units) <= known | set(table("currencies").values())
    return qualified or extra_noun or any(scope and not scope & known for scope in scopes)


def _fact_point(frame: Frame, finding: Finding) -> Point | None:
    look, event = finding.look, finding.event
    independent = look.passage.relation is Relation.INDEPENDENT
    if frame.quantity:
        return _figure_point(frame, finding) if event.happened else None
    if frame.keys.mass < _MASS_OF_A_MENTION:
        return None
    scheduled = event is Event.AHEAD and _names_the_period(frame, look)
    if not event.happened and not scheduled:
        denies = event is Event.NOT_DONE and frame.verb and independent and _same_time(frame, look)
        return Point(finding, Grade(Verdict.FALSE), _say("denied")) if denies else None
    its_doing = frame.verb and (frame.ours or frame.brings_about or frame.ends_something)
    if not independent and (not its_doing or _says_it_again(frame, look)):
        return None
    if look.when and look.is_the_deed:
        reason = _say("confirmed", when=f" {spell_period(look.when)}")
        return Point(finding, Grade(Verdict.TRUE), reason) if _fits_date(frame, look.when) else None
    if (frame.period and not frame.verb and not _names_the_period(frame, look)) or not _recent(
        frame, look
    ):
        return None
    reason = _say("confirmed", when="") if look.is_the_deed else _say("confirmed_by_use")
    return Point(finding, Grade(Verdict.TRUE), reason)


def _figure_point(frame: Frame, finding: Finding) -> Point | None:
    look, verdict = finding.look, _grade_amount(frame, finding.look)
    if verdict is None or frame.quantity is None or look.amount is None:
        return None
    if frame.period and frame.period != periods.day(frame.question.said_on or date.min):
        comparable = _period_of(look, look.amount) == frame.period
    else:
        # A running total moves, so a figure from another day can agree but never disagree.
        comparable = verdict is Verdict.TRUE and _same_time(frame, look)
    repeats = look.passage.relation is not Relation.INDEPENDENT and verdict is Verdict.TRUE
    if not comparable or repeats:
        return None
    figures = {"claimed": frame.quantity.text, "recorded": look.amount.text}
    return Point(finding, Grade(verdict), _say(f"amount_{verdict}", **figures))


def _period_of(look: Look, amount: Quantity) -> Period | None:
    """A figure belongs to the first date after it, or else to the last one before it."""
    dates = find_dates(look.passage.quote, look.passage.dated, ahead=False)
    others = [q.start for q in find_quantities(look.passage.quote) if q.start > amount.start]
    after = [
        d for d in dates if amount.start < d.start < min(others, default=len(look.passage.quote))
    ]
    before = [d for d in dates if d.start < amount.start]
    return next((mention.period for mention in (*after[:1], *before[-1:])), None)


def _same_time(frame: Frame, look: Look) -> bool:
    said_on = frame.question.said_on
    return bool(said_on and look.seen and said_on <= look.seen <= said_on + _SAME_TIME)


def _names_the_period(frame: Frame, look: Look) -> bool:
    return look.when is not None and look.when == frame.period


def _says_it_again(frame: Frame, look: Look) -> bool:
    """The subject's other pages may show what it did. The same words again show nothing."""
    names = subject_pattern(frame.question.subject)
    one, other = (
        " ".join(sorted(set(stems(names.sub("", without_dates(text))))))
        for text in (frame.question.quote, look.passage.quote)
    )
    return fuzz.ratio(one, other) >= _SAME_WORDS and not is_news(look.passage)


def _recent(frame: Frame, look: Look) -> bool:
    """That a thing is so years later does not show that it was so when it was said. Nor does
    talk of it from before it is said to have happened."""
    said_on = frame.question.said_on
    if said_on is None or look.seen is None:
        return True
    earliest = frame.period.first if frame.period else said_on - _SAME_TIME
    return earliest <= look.seen <= said_on + 2 * _SAME_TIME


def _fits_date(frame: Frame, when: Period) -> bool:
    said_on, leeway = frame.question.said_on, timedelta(days=grading.GRACE_DAYS)
    if frame.period:
        return when.overlaps(Period(frame.period.first - leeway, frame.period.last + leeway))
    return said_on is None or when.first <= said_on + leeway
