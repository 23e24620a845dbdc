"""Which of a reader's findings count, and which prevail when they differ."""

import re
from collections.abc import Sequence
from datetime import date

from engines.local.judging.fact_points import fact_point
from engines.local.judging.looks import Look
from engines.local.judging.plan_points import plan_point
from engines.local.judging.points import MASS_OF_A_MENTION, Point
from engines.local.judging.readers import Finding
from engines.rules.language.clauses import find_deed
from engines.rules.language.lexicon import has
from engines.rules.language.terms import stems
from engines.rules.reading.events import Event
from engines.rules.reading.frames import Frame
from method.answers import Side
from method.subjects import Relation

# Finding against a claim takes more than finding for it.
_COVERAGE_AGAINST = 0.6
_COVERAGE_AGAINST_A_FACT = 0.8
_MASS_AGAINST = 1.6  # more than one ordinary word must single the thing out
_STRENGTH_AGAINST = 0.7
_FOCUS_AGAINST = 0.5
_STILL_THE_PLAN = 730  # days
_A_MONTH = 31
_DIRECT = 0.35
_WORDS_OF_A_HEADING = 4
_CLEARLY_BETTER = 0.15


def point_of(frame: Frame, finding: Finding) -> Point | None:
    """None if the finding has no bearing on the claim after all."""
    if frame.is_refraining or (
        frame.keys.mass < MASS_OF_A_MENTION and not finding.look.is_the_deed
    ):
        return None
    if not _is_in_its_own_words(frame, finding.look):
        return None
    point = plan_point(frame, finding) if frame.looks_ahead else fact_point(frame, finding)
    if point and point.side is Side.FAILED and not _is_fit_to_count_against(frame, finding):
        return None
    return point


def _is_in_its_own_words(frame: Frame, look: Look) -> bool:
    """A reader must be able to see the point in the quote itself: a fitting title is not enough,
    and nor is a heading that only names the topic."""
    labelled = frame.keys.is_labelled_in(look.clause)
    if look.event is None and len(stems(look.clause)) <= _WORDS_OF_A_HEADING:
        return False
    return look.direct >= _DIRECT or (labelled and look.is_the_deed)


def _is_fit_to_count_against(frame: Frame, finding: Finding) -> bool:
    """Whatever a model says, nothing counts against a claim unless plain code agrees that the
    passage is about this very deed."""
    look = finding.look
    if finding.strength < _STRENGTH_AGAINST:
        return False
    if look.amount and finding.event.happened:
        return look.coverage >= _COVERAGE_AGAINST
    needed = _COVERAGE_AGAINST if frame.looks_ahead else _COVERAGE_AGAINST_A_FACT
    # A later plan or launch may be the next of its kind, so it must have little else in it.
    may_recur = finding.event is Event.AHEAD or finding.event.happened
    if _looks_ahead(finding) and (_is_a_sequel(frame, finding) or has("vague", look.clause)):
        return False
    is_narrow = look.focus >= _FOCUS_AGAINST or _dates_the_very_thing(frame, look)
    focused = not may_recur or (is_narrow and not _is_a_sequel(frame, finding))
    found = frame.keys.found_in(look.naming)
    named = 2 * len(frame.head & found) >= len(frame.head) and not frame.stages - found
    singled_out = frame.keys.mass >= _MASS_AGAINST and named
    return look.is_the_deed and look.coverage >= needed and focused and singled_out


def _dates_the_very_thing(frame: Frame, look: Look) -> bool:
    """A passage with other things in it will do, if it says when this one became available."""
    if not (look.when and frame.question.due and has("first_available", look.clause)):
        return False
    if frame.keys.versions - frame.keys.found_in(look.clause):
        return False
    is_soon = (look.when.last - frame.question.due).days <= _STILL_THE_PLAN
    return is_soon and look.when.days <= _A_MONTH and look.coverage >= _COVERAGE_AGAINST_A_FACT


def _looks_ahead(finding: Finding) -> bool:
    """A plan to do a thing, or not to."""
    refuses = finding.event is Event.NOT_DONE and find_deed(finding.look.clause) is not None
    return refuses or finding.event is Event.AHEAD


def _is_a_sequel(frame: Frame, finding: Finding) -> bool:
    """A version number that the claim lacks, or a plan from years later, is another matter."""
    look, question = finding.look, frame.question
    versions = {term for term in stems(look.clause) if re.fullmatch(r"\d+(?:\.\d+)+", term)}
    if versions and not versions & set(stems(question.restatement)):
        return not has("release_notes", look.clause) and not _dates_the_very_thing(frame, look)
    years_on = question.due and look.seen and (look.seen - question.due).days > _STILL_THE_PLAN
    return _looks_ahead(finding) and bool(years_on)


def weigh(points: Sequence[Point]) -> list[Point]:
    """The points that settle the matter, the deciding one first; or none, if they conflict."""
    held = sorted((p for p in points if p.side is Side.HELD), key=_best_first)
    failed = sorted((p for p in points if p.side is Side.FAILED), key=_plainest_first)
    if any(p.finding.event.happened for p in failed):
        # A dated report of the deed itself outranks passing signs of the thing.
        held = [p for p in held if p.finding.look.is_the_deed]
    if held and any(_outlasts(against, held[0]) for against in failed):
        return []
    if held:
        return held
    # Once the thing turns out to exist, an earlier delay or trial is not the end of the story.
    open_ended = any(p.finding.event.happened for p in points if p.side is None)
    return [
        p
        for p in failed
        if not open_ended or p.finding.event not in (Event.PUT_OFF, Event.CANCELLED)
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
