"""The three ways of deciding that a passage is about a claim's thing, and what it says happened.

They fail differently, which is what makes a panel of them worth having.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from engines.local import verbs
from engines.local.clauses import find_deed
from engines.local.dates import without_dates
from engines.local.frames import Frame
from engines.local.lexicon import has, pattern, words
from engines.local.looks import Event, Look, surroundings
from engines.local.models import Pair, PairModel
from engines.local.names import subject_pattern
from engines.local.terms import stems, stems_of

_CLOSE_ENOUGH_TO_TRIM = 0.65
_FEWEST_WORDS = 2


@dataclass(frozen=True)
class Finding:
    """What one reader takes a passage to show, and how sure it is, from 0 to 1."""

    look: Look
    event: Event
    strength: float


class Reader(Protocol):
    name: str

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]: ...


class RuleReader:
    """Trusts a passage that has nearly all of the claim's key terms, and reads its grammar."""

    name = "Rule judge"
    _COVERAGE = 0.6
    _COVERAGE_AGAINST = 0.7
    _DIRECT = 0.4

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]:
        return [
            _finding(look, look.event, look.coverage)
            for look in looks
            if look.event
            and look.coverage >= (self._COVERAGE if look.event.happened else self._COVERAGE_AGAINST)
            and look.direct >= self._DIRECT
            and _goes_the_same_way(frame, look)
        ]


class InferenceReader:
    """Asks an inference model whether the passage says that the thing was, or was not, done."""

    name = "Inference judge"
    _ENTAILS = 0.6

    def __init__(self, model: PairModel) -> None:
        self._model = model

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]:
        pairs = [(_premise(frame, look), _hypothesis(frame, look)) for look in looks]
        return [
            _finding(look, look.event or Event.IN_PLACE, answer.entails)
            for look, answer in zip(looks, self._model.infer(pairs), strict=True)
            if answer.entails >= self._ENTAILS
        ]


class MeaningReader:
    """Takes the passages that a reranker finds closest, and has a second model read each one
    under its title and heading."""

    name = "Meaning judge"
    _CLOSEST = 4
    _RELEVANCE = 0.3
    _ENTAILS = 0.6

    def __init__(self, reranker: PairModel, model: PairModel) -> None:
        self._reranker, self._model = reranker, model

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]:
        scores = self._reranker.relevance([relevance_pair(frame, look) for look in looks])
        ranked = sorted(zip(scores, range(len(looks)), strict=True), key=lambda pair: -pair[0])
        close = [looks[i] for score, i in ranked[: self._CLOSEST] if score >= self._RELEVANCE]
        asked = [(look, way) for look in close for way in _hypotheses(frame, look)]
        answers = self._model.infer([(_in_context(frame, look), way) for look, way in asked])
        best: dict[Look, float] = {}
        for (look, _), answer in zip(asked, answers, strict=True):
            best[look] = max(best.get(look, 0), answer.entails)
        return [
            _finding(look, look.event or Event.IN_PLACE, entails)
            for look, entails in best.items()
            if entails >= self._ENTAILS
        ]


def relevance_pair(frame: Frame, look: Look) -> Pair:
    return query_of(frame), f"{look.passage.title}: {look.passage.quote}"


def query_of(frame: Frame) -> str:
    return f"{frame.said()} {frame.topic}".strip()


def _finding(look: Look, event: Event, strength: float) -> Finding:
    return Finding(look, Event.LESSER if event.happened and look.is_lesser else event, strength)


def _goes_the_same_way(frame: Frame, look: Look) -> bool:
    """Closing a route and opening it have the same key terms."""
    if look.event is Event.AHEAD and (deed := find_deed(look.clause)):
        alike = {deed.verb, frame.verb or "be"} <= {"be", *words("delivery_verbs")}
        return alike or deed.verb == frame.verb
    ends = bool(set(stems(look.clause)) & stems_of("ending_verbs")) or has("ending", look.clause)
    return not (look.event and look.event.happened) or ends == frame.ends_something


def _premise(frame: Frame, look: Look) -> str:
    """Dates are left out: a model takes any other date for a contradiction."""
    return without_dates(look.passage.quote)


def _in_context(frame: Frame, look: Look) -> str:
    above = (look.passage.title, look.passage.context)
    lines = [without_dates(line).rstrip(".:") + "." for line in above if line]
    return " ".join([*lines, _premise(frame, look)])


def _hypothesis(frame: Frame, look: Look) -> str:
    """The claim in the tense that the passage has, and with its name for the subject."""
    frame = _trimmed(frame, look)
    named = subject_pattern(frame.question.subject).search(look.passage.quote)
    first_person = has("first_person", look.passage.quote)
    who = named.group() if named and not first_person else "We" if first_person else "Someone"
    if look.event is Event.AHEAD:
        text = frame.planned(who)
    elif look.event in (Event.NOT_DONE, Event.PUT_OFF, Event.CANCELLED):
        text = frame.denied(who)
    else:
        text = frame.said(who)
    if frame.ours and not frame.verb:
        text = subject_pattern(frame.question.subject).sub(who, text, count=1)
    return _with_their_number(frame, look, text) + "."


def _hypotheses(frame: Frame, look: Look) -> list[str]:
    """Reports of a launch seldom use the promise's verb, so also ask whether the thing is there."""
    ways = [_hypothesis(frame, look)]
    frame = _trimmed(frame, look)
    delivers = frame.ours and frame.verb in words("delivery_verbs") and not frame.ends_something
    delivers |= frame.looks_ahead and not frame.verb
    if delivers and (look.event is None or look.event.happened):
        ways.append(_with_their_number(frame, look, f"{frame.rest} is available."))
    return ways


def _trimmed(frame: Frame, look: Look) -> Frame:
    """The claim without the adjectives and closing phrase that the passage has no word of.

    A model refuses a whole claim for one unmentioned detail. Names, numbers and stages stay.
    """
    if look.coverage < _CLOSE_ENOUGH_TO_TRIM:
        return frame
    present = set(stems(surroundings(look.passage)))

    def is_detail(text: str) -> bool:
        keys = set(stems(text))
        marked = keys & (frame.keys.names | frame.keys.labels) or has("defining", text)
        return not marked and not keys & present

    def trim(text: str) -> str:
        while (tail := pattern("closing_phrase").search(text)) and is_detail(tail.group()):
            if len(stems(text[: tail.start()])) < _FEWEST_WORDS:
                break
            text = text[: tail.start()]
        kept = [
            w for w in text.split() if not (stems(w) and verbs.is_describing(w) and is_detail(w))
        ]
        return " ".join(kept) if stems(" ".join(kept)) else text

    return replace(
        frame, doer=frame.doer if frame.ours else trim(frame.doer), rest=trim(frame.rest)
    )


def _with_their_number(frame: Frame, look: Look, text: str) -> str:
    """The model is asked whether this is the same quantity, never whether the figure is right."""
    if frame.quantity and look.amount:
        return text.replace(frame.quantity.figure, look.amount.figure, 1)
    return text
