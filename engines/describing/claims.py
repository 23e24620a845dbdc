"""A statement's type and theme, and what its type adds to the research."""

import re
from collections import Counter
from collections.abc import Sequence

from engines.describing.words import plain, words_of
from engines.interface import Aim, Query
from method.statements import LOOKING_AHEAD, Status
from method.topics import ClaimType, Theme

LONG_AGO = 10  # years
_YEAR = re.compile(r"(?<![\w.,$€£])(?:1[5-9]|20)\d\d(?![\w%]|[.,]\d)")
# A share, a sum of money, or a number with its thousands marked. Other counts are in the lists.
_FIGURE = re.compile(r"\d ?[%€$£]|[€$£] ?\d|(?<![\d.,])\d{1,3}(?:[., ]\d{3})+(?!\d|\.\d)")
_VIEWS = (Status.OPINION, Status.VAGUE, Status.COUNTERFACTUAL)
_IN_ORDER = (
    ClaimType.SCIENTIFIC,
    ClaimType.LEGAL,
    ClaimType.ATTRIBUTION,
    ClaimType.CAUSAL,
    ClaimType.COMPARATIVE,
    ClaimType.STATISTICAL,
    ClaimType.HISTORICAL,
    ClaimType.INTERPRETATION,
    ClaimType.EVENT,
)
_OWN_WORDS = 3  # how many words around a statement one of its own is worth
_ENOUGH = 2


def type_of(text: str, *, kind: str, status: str, language: str, year: int | None) -> ClaimType:
    """The first type that fits. `year` is when it was said."""
    if kind in LOOKING_AHEAD:
        return ClaimType.PREDICTIVE_OR_PROMISE
    if status in _VIEWS:
        return ClaimType.INTERPRETATION
    text, lists = plain(text), words_of(language).types
    years = [int(found) for found in _YEAR.findall(text)]
    by_digits = {
        ClaimType.STATISTICAL: bool(_FIGURE.search(text)),
        ClaimType.HISTORICAL: bool(year and years and year - max(years) >= LONG_AGO),
    }
    fitting = (each for each in _IN_ORDER if by_digits.get(each) or lists[each].search(text))
    return next(fitting, ClaimType.FACTUAL_DEFINITION)


def theme_of(text: str, *, around: Sequence[str], language: str) -> Theme:
    """The theme with the most words in it and `around` it. A tie goes to the one named first."""
    tally: Counter[Theme] = Counter()
    for part, worth in ((plain(text), _OWN_WORDS), (plain(" ".join(around)), 1)):
        lists = words_of(language).themes.items()
        found = {theme: list(pattern.finditer(part)) for theme, pattern in lists}
        for theme in sorted(filter(found.get, found), key=lambda each: found[each][0].start()):
            tally[theme] += worth * len({match[0] for match in found[theme]})
    best = (theme for theme, count in tally.most_common(1) if count >= _ENOUGH)
    return next(best, Theme.OTHER)


def steered(queries: Sequence[Query], claim_type: str, *, language: str | None) -> list[Query]:
    """With a second query for where claims of this type are settled, if there is such a place."""
    searches = {each.value: text for each, text in words_of(language).searches.items()}
    if not queries or claim_type not in searches:
        return list(queries)
    first, *rest = queries
    return [first, Query(f"{first.text} {searches[claim_type]}", Aim.FOR), *rest]
