"""Whether a passage's figure can be set against a claim's, and how they compare."""

from engines.local.judging.looks import Look
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern, table
from engines.rules.language.names import subject_pattern
from engines.rules.language.numbers import Quantity, find_quantities
from engines.rules.language.terms import stems, stems_of
from engines.rules.reading.frames import Frame
from method import grading
from method.answers import Verdict
from method.grading import Bound
from method.periods import Period


def grade_amount(frame: Frame, look: Look) -> Verdict | None:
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


def period_of(look: Look, amount: Quantity) -> Period | None:
    """A figure belongs to the first date after it, or else to the last one before it."""
    dates = firm_dates(look.passage.quote, look.passage.dated, ahead=False)
    others = [q.start for q in find_quantities(look.passage.quote) if q.start > amount.start]
    after = [
        d for d in dates if amount.start < d.start < min(others, default=len(look.passage.quote))
    ]
    before = [d for d in dates if d.start < amount.start]
    return next((mention.period for mention in (*after[:1], *before[-1:])), None)
