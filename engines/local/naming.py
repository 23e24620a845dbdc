"""What code can tell from a passage's words alone: whose it is, and how far it names the thing."""

import re
from functools import lru_cache

from engines.interface import Passage, Question
from engines.rules.language.dates import find_dates, without_dates
from engines.rules.language.figures import FigureMention
from engines.rules.language.lexicon import has, pattern
from engines.rules.language.names import mentions_subject, proper_names, subject_pattern
from engines.rules.language.terms import stems, stems_of
from engines.rules.reading.restating import split_topic
from engines.search.likeness import in_context
from method.statements import Kind
from method.subjects import Profile, Relation
from method.terms import Terms

NAMED = 0.3  # the least coverage of a passage that tells of an event
_NEAR = 7  # words before a figure that say whose it is
_AROUND = 0.8  # what a word counts for when only the title or the context has it


def may_witness(question: Question, terms: Terms, passage: Passage) -> bool:
    """Another's page must be speaking of the subject, and the subject can't vouch for the world."""
    around = f"{passage.title} {in_context(passage)}"
    # A forecast's restatement names the subject only as the forecaster.
    about = terms.thing if terms.kind is Kind.PREDICTION else question.restatement
    is_ours = terms.kind is Kind.PROMISE or mentions_subject(about, question.subject)
    is_ours = is_ours or terms.thing.startswith("its ")
    if passage.relation is Relation.INDEPENDENT:
        named = terms.names and set(stems(" ".join(terms.names))) <= set(stems(around))
        if named or mentions_subject(around, question.subject):
            return True
        if is_ours:
            return False
        # Its "inflation" or "revenue" is another country's or firm's, for all that we know.
        _, names = _claimed(question.restatement or question.quote, question.subject)
        wanted, words = _telling(terms.thing), set(stems(around))
        if terms.due or terms.figure:
            return bool(names & words and not terms.due) or (len(wanted) > 2 and wanted <= words)
        return True
    if terms.kind is not Kind.FACTUAL:
        return True
    is_later = bool(passage.dated and terms.said_on and passage.dated > terms.said_on)
    return is_later and (is_ours or bool(terms.names))


def is_about_the_same(question: Question, passage: Passage) -> bool:
    """What a search finds on another's page must name the subject, or what the claim names."""
    around = f"{passage.title} {in_context(passage)}"
    _, names = _claimed(question.restatement or question.quote, question.subject)
    is_ours = passage.relation is not Relation.INDEPENDENT
    return is_ours or mentions_subject(around, question.subject) or bool(names & set(stems(around)))


def is_a_trend(question: Question, terms: Terms) -> bool:
    """A forecast of how things will go in a period, and not of a deed to be done by a date."""
    if terms.kind is not Kind.PREDICTION or terms.figure:
        return False
    dates = find_dates(question.quote, terms.said_on, ahead=True)
    return not any(m.link == "by" and m.period and m.period.last == terms.due for m in dates)


def names_it(question: Question, terms: Terms, passage: Passage) -> bool:
    parts = range(len(terms.parts)) if terms.parts else [None]
    return any(coverage(question, terms, part, passage) >= NAMED for part in parts)


def coverage(question: Question, terms: Terms, part: int | None, passage: Passage) -> float:
    """The share of the thing's words that the passage has, or of the whole claim's if that is more.

    A model takes one version or place for the next. So the passage must have the thing's numbers
    and, where the thing has a name, that or another of the claim's names.
    """
    wanted = _telling(terms.thing if part is None else terms.parts[part])
    if terms.figure:  # its basis is compared apart, under any of its names
        wanted = _telling(pattern("basis").sub("", terms.thing)) or wanted
    claimed, its_names = _claimed(question.restatement or question.quote, question.subject)
    own = set(stems(passage.quote))
    around = own | set(stems(f"{passage.title} {passage.context}"))
    names = set(stems(" ".join(terms.names))) & wanted
    numbers = {name for name in names if name[0].isdigit()}
    names -= {name for name in names if has("measure_name", name)}
    if not numbers <= around or (names and around.isdisjoint(names | its_names)):
        return 0.0
    thing, claim = (
        sum(1 if word in own else _AROUND * (word in around) for word in words) / (len(words) or 1)
        for words in (wanted, claimed)
    )
    if part is not None or terms.figure:
        return thing
    return max(thing, claim) if names or len(wanted) > 1 else (thing + 2 * claim) / 3


def is_narrower(question: Question, passage: Passage, mention: FigureMention) -> bool:
    """Whether the words before a figure name a segment or place that the claim does not."""
    clauses = re.split(r"[,;:] | and (?=[a-z])", passage.quote[: mention.start])
    clause = next((each for each in reversed(clauses) if len(stems(each)) > 1), "")
    near = without_dates(clause).split()[-_NEAR:]
    names = proper_names(pattern("measure_name").sub("it", " ".join(near)))
    known = " ".join((question.restatement, question.quote, *question.subject.names))
    return any(name[:5].lower() not in known.lower() for name in names)


@lru_cache(maxsize=64)
def _claimed(text: str, subject: Profile) -> tuple[frozenset[str], frozenset[str]]:
    """The claim's words and its names, without its dates and the subject's own name."""
    text = subject_pattern(subject).sub("it", without_dates(split_topic(text)[0]))
    names = " ".join(proper_names(text))
    return _telling(pattern("forecasting").sub(" ", text)), _telling(names)


@lru_cache(maxsize=64)
def _telling(thing: str) -> frozenset[str]:
    return frozenset(stems(thing)) - stems_of("fillers")
