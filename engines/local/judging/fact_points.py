"""What a finding means for a claim about the past or present."""

from datetime import date, timedelta

from rapidfuzz import fuzz

from engines.local.judging.amounts import grade_amount, period_of
from engines.local.judging.looks import Look
from engines.local.judging.points import MASS_OF_A_MENTION, Point, say
from engines.local.judging.readers import Finding
from engines.rules.language.clauses import main_verb
from engines.rules.language.dates import spell_period, without_dates
from engines.rules.language.lexicon import has
from engines.rules.language.names import mentions_subject, subject_pattern
from engines.rules.language.terms import stem, stems
from engines.rules.reading.events import Event, is_news
from engines.rules.reading.frames import Frame
from method import grading, periods
from method.answers import Verdict
from method.grading import Grade
from method.periods import Period
from method.subjects import Relation

_COVERAGE_OF_A_DESCRIPTION = 0.7
_YEARS_OF_A_STATE, _YEARS_OF_A_LAUNCH = 2, 6
_FOCUS_OF_A_DESCRIPTION = 0.3
_SAME_WORDS = 80  # of 100
_SAME_TIME = timedelta(days=366)


def fact_point(frame: Frame, finding: Finding) -> Point | None:
    look, event = finding.look, finding.event
    independent = look.passage.relation is Relation.INDEPENDENT
    if frame.quantity:
        return _figure_point(frame, finding) if event.happened else None
    if frame.keys.mass < MASS_OF_A_MENTION or _has_only_its_label(frame, look):
        return None
    scheduled = event is Event.AHEAD and _names_the_period(frame, look)
    if not event.happened and not scheduled:
        denies = event is Event.NOT_DONE and frame.verb and independent and _same_time(frame, look)
        return Point(finding, Grade(Verdict.FALSE), say("denied")) if denies else None
    if not frame.verb and not _describes_the_same(look):
        return None
    its_doing = frame.verb and (frame.ours or frame.brings_about or frame.ends_something)
    if not independent and (not its_doing or _says_it_again(frame, look)):
        return None
    if frame.verb and not look.is_the_deed and not _is_a_sign_of_it(frame, look):
        return None
    if look.when and look.is_the_deed:
        reason = say("confirmed", when=f" {spell_period(look.when)}")
        return Point(finding, Grade(Verdict.TRUE), reason) if _fits_date(frame, look.when) else None
    if (frame.period and not frame.verb and not _names_the_period(frame, look)) or not _recent(
        frame, look
    ):
        return None
    reason = say("confirmed", when="") if look.is_the_deed else say("confirmed_by_use")
    return Point(finding, Grade(Verdict.TRUE), reason)


def _figure_point(frame: Frame, finding: Finding) -> Point | None:
    look, verdict = finding.look, grade_amount(frame, finding.look)
    if verdict is None or frame.quantity is None or look.amount is None:
        return None
    if frame.period and frame.period != periods.day(frame.question.said_on or date.min):
        comparable = period_of(look, look.amount) == frame.period
    else:
        # A running total moves, so a figure from another day can agree but never disagree.
        comparable = verdict is Verdict.TRUE and _same_time(frame, look)
    repeats = look.passage.relation is not Relation.INDEPENDENT and verdict is Verdict.TRUE
    if not comparable or repeats:
        return None
    figures = {"claimed": frame.quantity.text, "recorded": look.amount.text}
    return Point(finding, Grade(verdict), say(f"amount_{verdict}", **figures))


def _has_only_its_label(frame: Frame, look: Look) -> bool:
    """That version 2.1 came out does not show what was in it."""
    keys = frame.keys
    told = {key for key in keys.weights if not keys.is_detail(key)} - keys.labels
    return bool(keys.labels and told) and not told & keys.found_in(look.passage.quote)


def _is_a_sign_of_it(frame: Frame, look: Look) -> bool:
    """Talk of a thing shows a deed only if the deed was to make it, and the thing is that one:
    it has its own name, or is spoken of as the subject's."""
    quote = look.passage.quote
    is_ours = mentions_subject(quote, frame.question.subject) or (
        look.passage.relation is not Relation.INDEPENDENT and has("first_person", quote)
    )
    in_full = frame.head <= frame.keys.found_in(quote)
    return not frame.tells_of_a_plan and (frame.is_named or (is_ours and in_full))


def _describes_the_same(look: Look) -> bool:
    covered = min(look.coverage, look.direct) >= _COVERAGE_OF_A_DESCRIPTION
    return covered and look.focus >= _FOCUS_OF_A_DESCRIPTION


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
    # The same deed told again, with no word of when, adds nothing either.
    verb = stem(main_verb(frame.question.quote) or frame.verb)
    retold = look.event is Event.DONE and verb in stems(look.clause)
    placed = look.when is not None or bool(frame.keys.labels)
    same = fuzz.ratio(one, other) >= _SAME_WORDS or (retold and not placed)
    return same and not is_news(look.passage)


def _recent(frame: Frame, look: Look) -> bool:
    """Talk of a thing from before it is said to have happened shows nothing. Nor does its being
    so years later show that it was so at the time, though a launch leaves a longer trace.
    """
    said_on = frame.question.said_on
    if said_on is None or _is_of_that_version(frame, look):
        return True
    if look.seen is None:
        return look.passage.relation is Relation.INDEPENDENT or frame.is_named
    # A like deed years later is more likely the next of its kind than a memory of this one.
    done_again = look.is_the_deed and look.event is Event.DONE
    is_fresh = has("just_now", frame.question.quote) or has("announcing", frame.question.quote)
    recalled = done_again and not is_fresh
    earliest = frame.period.first if frame.period else said_on - _SAME_TIME * 2 * recalled
    lasting = frame.ours and frame.brings_about and not done_again
    years = _YEARS_OF_A_LAUNCH if lasting else _YEARS_OF_A_STATE
    return earliest <= look.seen <= said_on + years * _SAME_TIME


def _is_of_that_version(frame: Frame, look: Look) -> bool:
    """The notes on a version show what it had, however long ago that was."""
    return look.is_the_deed and not frame.keys.versions.isdisjoint(stems(look.passage.title))


def _fits_date(frame: Frame, when: Period) -> bool:
    said_on, leeway = frame.question.said_on, timedelta(days=grading.GRACE_DAYS)
    if frame.period:
        return when.overlaps(Period(frame.period.first - leeway, frame.period.last + leeway))
    return said_on is None or when.first <= said_on + leeway
