"""A judge: one reader's findings, weighed into a vote with its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass

from engines.interface import Passage, Question
from engines.local.judging.accounts import assertion_of, is_exchange
from engines.local.judging.bearing import bearing_on
from engines.local.judging.hearsay import witnesses
from engines.local.judging.looks import Look, look_at
from engines.local.judging.points import Point
from engines.local.judging.readers import Finding, InferenceReader, Reader
from engines.local.judging.scoring import better_backed, strength_kept
from engines.local.judging.weighing import point_of, weigh
from engines.rules.language.lexicon import is_english, table
from engines.rules.reading.events import Event
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from method.answers import Side, Verdict
from method.grading import Grade
from method.panel import Ballot
from method.statements import Kind
from method.subjects import Relation

_ABSTAINING = 0.5
_SUREST = 0.9
_OWN_WORD = 0.9  # what a finding keeps of its strength when only the subject's pages show it


@dataclass(frozen=True)
class _View:
    grade: Grade
    confidence: float
    reasoning: str


def points_of(reader: Reader, frame: Frame, evidence: Sequence[Passage]) -> list[Point]:
    looks = [look for passage in evidence if (look := look_at(frame, passage))]
    looks = [look for look in looks if frame.looks_ahead or _could_count(frame, look)]
    points = (point_of(frame, finding) for finding in reader.read(frame, looks))
    return [point for point in points if point]


def vote(
    reader: Reader, question: Question, evidence: Sequence[Passage], across: Sequence[Point] = ()
) -> Ballot:
    """`across` are this judge's points on passages that the English rules can't read."""
    frames = frames_of(question) if is_english(question.language) else ()
    english = [passage for passage in evidence if frames and is_english(passage.language)]
    sound = witnesses(english)
    prose = [p for p in sound if question.kind is not Kind.FACTUAL or not is_exchange(p.quote)]
    points = [points_of(reader, frame, prose) for frame in frames] or [[]]
    points[0] += across
    scored = isinstance(reader, InferenceReader)
    views = [_view(found, evidence, scored=scored) for found in points]
    view = views[0] if len(views) == 1 else _of_parts(frames, views)
    if question.kind is Kind.FACTUAL and frames and not any(points):
        view = _taken_whole(reader, question, sound, evidence) or view
    aside = [at for at, passage in enumerate(evidence) if passage in set(english) - set(sound)]
    note = (
        " " + table("account_reasons")["set_aside"].format(cite=_cite(aside, "and"))
        if aside
        else ""
    )
    on_time = view.grade.on_time if question.kind is Kind.PROMISE else None
    return Ballot(
        reader.name, view.grade.verdict, round(view.confidence, 2), view.reasoning + note, on_time
    )


def _could_count(frame: Frame, look: Look) -> bool:
    """No model is asked about a passage that would show nothing whatever it said."""
    events = (look.event or Event.IN_PLACE, Event.IN_PLACE, Event.LESSER)
    return any(point_of(frame, Finding(look, event)) for event in events)


def _taken_whole(
    reader: Reader, question: Question, sound: Sequence[Passage], evidence: Sequence[Passage]
) -> _View | None:
    """For a fact that no passage settles as a deed or a figure."""
    claim = assertion_of(question)
    accounts = bearing_on(claim, sound)
    if not accounts or not (opinion := reader.consider(claim, accounts)):
        return None
    cited = sorted({evidence.index(account.passage) for account in opinion.accounts})
    reasoning = opinion.reason.replace("{cite}", _cite(cited, joined_by="and"))
    return _View(Grade(opinion.verdict), opinion.confidence, reasoning)


def _view(points: list[Point], evidence: Sequence[Passage], *, scored: bool) -> _View:
    reasons = table("reasons")

    def cite(*cited: Point) -> str:
        return _cite(sorted({evidence.index(point.finding.look.passage) for point in cited}))

    plain = weigh(points)
    deciding = plain or (weigh(better_backed(points)) if scored else [])
    if not deciding:
        held, failed = ([p for p in points if p.side is side] for side in (Side.HELD, Side.FAILED))
        if held and failed:
            reasoning = reasons["conflict"].format(held=cite(held[0]), failed=cite(failed[0]))
        else:
            notes = [p.reason.replace("{cite}", cite(p)) for p in points if p.side is None][:2]
            everything = _cite(range(len(evidence)))
            reasoning = " ".join(notes) or reasons["nothing"].format(cite=everything)
        return _View(Grade(Verdict.UNRESOLVABLE), _ABSTAINING, reasoning)
    first, *others = deciding
    grade = first.grade
    reasoning = first.reason.replace("{cite}", cite(first)) + " " + first.finding.grounds
    if others:
        reasoning += " " + reasons["agrees"].format(cite=cite(others[0]))
    if not plain:
        against = next(point for point in points if point.side not in (first.side, None))
        reasoning += " " + reasons["outscored"].format(cite=cite(against))
    trials = [point for point in points if point.finding.look.is_lesser]
    if first.side is Side.FAILED and first.finding.event is Event.NOT_DONE and trials:
        grade = Grade(Verdict.MOSTLY_FALSE, on_time=False)
        reasoning += " " + reasons["lesser"].format(cite=cite(trials[0]))
    outside = any(p.finding.look.passage.relation is Relation.INDEPENDENT for p in deciding)
    strength = max(point.finding.strength for point in deciding)
    strength *= strength_kept(deciding) if scored else 1
    return _View(grade, _SUREST * strength * (1 if outside else _OWN_WORD), reasoning)


def _of_parts(frames: Sequence[Frame], views: Sequence[_View]) -> _View:
    """A promise of two things needs a finding on each."""
    reasoning = " ".join(
        table("reasons")["part"].format(part=frame.rest, reason=view.reasoning)
        for frame, view in zip(frames, views, strict=True)
    )
    sides = {view.grade.verdict.side for view in views}
    if None in sides:
        return _View(Grade(Verdict.UNRESOLVABLE), _ABSTAINING, reasoning)
    worst = min((view.grade for view in views), key=lambda grade: grade.verdict.worth or 0)
    grade = worst if len(sides) == 1 else Grade(Verdict.MIXED, on_time=False)
    return _View(grade, min(view.confidence for view in views), reasoning)


def _cite(positions: Sequence[int], joined_by: str = "or") -> str:
    *most, last = (f"[{position + 1}]" for position in positions)
    return f"{', '.join(most)} {joined_by} {last}" if most else last
