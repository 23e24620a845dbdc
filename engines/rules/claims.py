"""A claim as it is set against text in another language: its gist, its repeats and its searches."""

from dataclasses import dataclass, replace
from functools import lru_cache

from engines.interface import Aim, Query, Question
from engines.rules.language.foreign import dates_in
from engines.rules.language.gist import Gist, gist_of, is_in_glossary
from engines.rules.language.lexicon import LANGUAGE, has, is_english, table
from engines.rules.language.names import mentions_subject
from engines.rules.reading.foreign import claimed_clause, foreign_terms, is_refraining
from engines.rules.reading.restating import split_topic
from method.periods import Period
from method.statements import Kind
from method.terms import Shape, Stage, Terms

_SEARCH_TERMS = 5  # some search engines want every word of a query on the page


@dataclass(frozen=True)
class Claim:
    """`is_ours` says that the subject is the doer. `period` is the one that a fact names."""

    gist: Gist
    is_ours: bool
    is_refraining: bool
    period: Period | None


@lru_cache(maxsize=4096)
def claim_of(question: Question, terms: Terms | None = None) -> Claim:
    """The terms name the thing, and the claim's words give the deed where the terms have none."""
    terms, is_ours = terms or question.terms, question.kind is not Kind.PREDICTION
    if is_english(question.language):
        language, text = LANGUAGE, split_topic(question.restatement or question.quote)[0]
        is_ours = is_ours and mentions_subject(text, question.subject)
        refrains = has("denial", text) or is_refraining(text, language)
    else:
        language, text = str(question.language), claimed_clause(question)
        refrains = is_refraining(text, language)
    gist = gist_of(text, language, question.subject)
    if terms:
        gist = _as_fixed(gist, question, terms)
        refrains = refrains or terms.shape is Shape.STATE
    dates = [] if question.due else dates_in(text, language, question.said_on, ahead=False)
    return Claim(gist, is_ours, refrains, next((m.period for m in dates if m.period), None))


def _as_fixed(said: Gist, question: Question, terms: Terms) -> Gist:
    """Terms that a person or a model wrote for a French or German claim may be in English."""
    if not is_english(question.language) and (question.due or question.kind is Kind.FACTUAL):
        read = foreign_terms(question)
        if (read.thing, read.names, read.stage) == (terms.thing, terms.names, terms.stage):
            return said
    gists = [
        gist_of(terms.thing, language, question.subject, terms.names)
        for language in (said.language, LANGUAGE)
    ]
    gist = max(gists, key=lambda g: len(g.deeds) + sum(map(is_in_glossary, g.terms)))
    return replace(
        gist,
        deeds=gist.deeds or said.deeds,
        amounts=said.amounts,
        is_lesser=gist.is_lesser or terms.stage is Stage.TRIAL,
    )


def same_claim_across(one: Question, other: Question) -> bool:
    """In another language, or across two, it takes the very same terms."""
    if (one.kind, one.due) != (other.kind, other.due):
        return False
    ours, theirs = _particulars(one), _particulars(other)
    return ours == theirs and bool(ours[0])


@lru_cache(maxsize=4096)
def _particulars(question: Question) -> tuple[object, ...]:
    claim = claim_of(question)
    values = [amount.value for amount in claim.gist.amounts]
    return claim.gist.everything, claim.gist.deeds, claim.period, claim.is_refraining, values


def searches_across(question: Question, terms: Terms) -> list[Query]:
    """In the claim's language, and in English as far as the glossary goes."""
    gist = claim_of(question, terms).gist
    spelled, names = gist.spelled, gist.spelled_names
    kept = [*names, *(word for word in spelled if word not in names)][:_SEARCH_TERMS]
    own = " ".join(word for word in spelled if word in kept)
    english = " ".join([*filter(is_in_glossary, gist.terms), *names][:_SEARCH_TERMS])
    when = terms.period.last if terms.period else terms.said_on
    cue, year = table("search_words", str(question.language)), when.year if when else ""
    found = [
        (Aim.FOR, 1, own),
        (Aim.FOR, 1, f"{english} {year}"),
        (Aim.AGAINST, 1, f"{own} {cue['late' if terms.due else 'disputed']}"),
        (Aim.FOR, 2, f"{own} {cue['done'] if terms.kind is Kind.PROMISE else year}"),
        (Aim.AGAINST, 2, f"{own} {cue['dropped'] if terms.due else year}"),
    ]
    queries: dict[str, Query] = {}
    for aim, turn, words in found:
        text = " ".join(f"{question.subject.name} {words}".split())
        queries.setdefault(text, Query(text, aim, turn))
    return list(queries.values())
