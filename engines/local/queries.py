"""What to ask a search engine about a claim: a few keywords, for it and against it."""

import re
from collections.abc import Iterator

from engines.interface import Aim, Query, Question
from engines.local.language.lexicon import table, words
from engines.local.language.names import subject_pattern
from engines.local.language.terms import stem, tokens
from engines.local.reading.frames import Frame
from engines.local.reading.framing import frames_of
from method.statements import Kind

# Some search engines, Wikipedia's among them, want every word of a query on the page.
_TERMS = 5
_CORE_TERMS = 3
_TELLING = 0.5  # the least weight of a key that is worth searching for


def plan_searches(question: Question) -> list[Query]:
    """No two queries are the same. A promise of two things has queries for each."""
    queries: dict[str, Query] = {}
    found = (query for frame in frames_of(question) for query in _queries(frame))
    for query in sorted(found, key=lambda query: query.round):
        queries.setdefault(query.text.casefold(), query)
    return list(queries.values())


def _queries(frame: Frame) -> Iterator[Query]:
    question = frame.question
    when = question.due or (frame.period.last if frame.period else question.said_on)
    fields = {
        "subject": re.sub(r"^[Tt]he ", "", question.subject.name),
        "terms": _terms(frame, _TERMS),
        "core": _terms(frame, _CORE_TERMS),
        "year": when.year if when else "",
        "year_after": when.year + 1 if when else "",
    }
    form = question.kind.value
    if frame.ends_something and question.kind is Kind.PROMISE:
        form = "ending"
    for aim, turn, wording in table("searches")[form]:
        yield Query(" ".join(wording.format(**fields).split()), Aim(aim), turn)


def _terms(frame: Frame, most: int) -> str:
    """The weightiest of the claim's words, as it spells them and in its order."""
    text = subject_pattern(frame.question.subject).sub("", frame.query)
    weights = frame.keys.weights
    spelled: dict[str, str] = {}
    for word in tokens(text):
        if stem(word) in weights and word.lower() not in words("stop_words"):
            spelled.setdefault(stem(word), word)
    ranked = sorted(spelled, key=lambda key: -weights[key])
    kept = ([key for key in ranked if weights[key] >= _TELLING] or ranked)[:most]
    return " ".join(word for key, word in spelled.items() if key in kept)
