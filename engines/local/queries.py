"""What to ask a search engine about a claim: a few keywords, for it and against it."""

import re

from engines.interface import Aim, Query, Question
from engines.rules.language.lexicon import table, words
from engines.rules.language.names import subject_pattern
from engines.rules.language.terms import tokens
from method.statements import Kind
from method.terms import Terms

# Some search engines, Wikipedia's among them, want every word of a query on the page.
_TERMS = 5
_CORE_TERMS = 3


def plan_searches(question: Question, terms: Terms) -> list[Query]:
    """No two queries are the same. A promise of two things has queries for each."""
    when = terms.period.last if terms.period else terms.said_on
    form = "guidance" if terms.figure and terms.kind is Kind.PROMISE else terms.kind.value
    queries: dict[str, Query] = {}
    for aim, turn, wording in sorted(table("searches")[form], key=lambda row: row[1]):
        for thing in terms.parts or [terms.thing]:
            text = wording.format(
                subject=re.sub(r"^[Tt]he ", "", question.subject.name),
                terms=_keywords(question, terms, thing, _TERMS),
                core=_keywords(question, terms, thing, _CORE_TERMS),
                year=when.year if when else "",
                year_after=when.year + 1 if when else "",
            )
            text = " ".join(text.split())
            queries.setdefault(text.casefold(), Query(text, Aim(aim), turn))
    return list(queries.values())


def _keywords(question: Question, terms: Terms, thing: str, most: int) -> str:
    """Its names before its other words, as it spells them and in its order."""
    spelled = dict.fromkeys(tokens(subject_pattern(question.subject).sub("", thing)))
    plain = [w for w in spelled if w.lower() not in words("stop_words") | words("fillers")]
    kept = sorted(plain, key=lambda word: word not in terms.names)[:most]
    return " ".join(word for word in plain if word in kept)
