"""What to ask a search engine about a claim: a few keywords, for it and against it."""

import re
from collections.abc import Iterator

from engines.interface import Aim, Query, Question
from engines.rules.claims import claim_of
from engines.rules.language.gist import is_in_glossary, terms_in
from engines.rules.language.lexicon import is_english, table, words
from engines.rules.language.names import subject_pattern
from engines.rules.language.terms import stem, tokens
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from method.statements import Kind

# Some search engines, Wikipedia's among them, want every word of a query on the page.
_TERMS = 5
_CORE_TERMS = 3
_TELLING = 0.5  # the least weight of a key that is worth searching for


def plan_searches(question: Question) -> list[Query]:
    """No two queries are the same. A promise of two things has queries for each."""
    if not is_english(question.language):
        return _in_two_languages(question)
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


def _in_two_languages(question: Question) -> list[Query]:
    """In the claim's language, and in English as far as the glossary goes."""
    frame, gist = claim_of(question)
    spelled = [w for w in re.findall(r"[\w-]+", gist.thing) if terms_in(w, gist.language)]
    names = [w for w in spelled if not gist.names.isdisjoint(terms_in(w, gist.language))]
    kept = [*names, *(word for word in spelled if word not in names)][:_TERMS]
    own = " ".join(word for word in spelled if word in kept)
    english = " ".join([*filter(is_in_glossary, gist.terms), *names][:_TERMS])
    subject = question.subject.name
    when = question.due or (frame.period.last if frame.period else question.said_on)
    cue, year = table("search_words", gist.language), when.year if when else ""
    is_plan = frame.looks_ahead
    found = [
        (Aim.FOR, 1, own),
        (Aim.FOR, 1, f"{english} {year}"),
        (Aim.AGAINST, 1, f"{own} {cue['late' if is_plan else 'disputed']}"),
        (Aim.FOR, 2, f"{own} {cue['done'] if question.kind is Kind.PROMISE else year}"),
        (Aim.AGAINST, 2, f"{own} {cue['dropped'] if is_plan else year}"),
    ]
    unique = {" ".join(f"{subject} {text}".split()): (aim, turn) for aim, turn, text in found[::-1]}
    return [Query(text, *rest) for text, rest in reversed(unique.items())]
