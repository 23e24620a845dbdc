"""How sure the close reader must be of a sighting, for any judge to weigh it."""

from dataclasses import dataclass
from datetime import date

from engines.interface import Passage, Question
from engines.local.naming import NAMED, coverage, is_a_trend
from engines.local.sightings import Sighting
from engines.rules.language.lexicon import has
from method.answers import Side
from method.readings import Shows
from method.statements import Kind
from method.terms import Terms

_NAMED_AGAINST = 0.6
_DOUBTFUL = 0.05  # how far short of `close_bar` the other judges may go, but not against a claim
_CERTAIN, _SURER = 0.9, 0.08


@dataclass(frozen=True)
class Bar:
    """How sure a judge must be. Finding against a claim takes more than finding for it."""

    ordinary: float
    against: float

    def passes(self, sighting: Sighting, sureness: float) -> bool:
        return sureness >= (self.against if sighting.side is Side.FAILED else self.ordinary)


def is_worth_weighing(
    question: Question, terms: Terms, sighting: Sighting, passage: Passage
) -> bool:
    """The passage must name the thing at least in part, and more fully to find against a figure."""
    reading = sighting.reading
    least = _NAMED_AGAINST if reading.figure and sighting.side is Side.FAILED else NAMED
    # "GDP" and "output" are one measure, with no word in common.
    is_a_synonym = reading.figure and has("measure_name", f"{terms.thing} {passage.quote}")
    is_named = coverage(question, terms, reading.part, passage) >= least or bool(
        is_a_synonym and sighting.sureness >= _CERTAIN and len(terms.names) < 2
    )
    # Research has matched a plain fact's words already, and two models have now read it.
    is_named = is_named or (terms.kind is Kind.FACTUAL and not reading.figure)
    leeway = 0 if sighting.side is Side.FAILED else _DOUBTFUL
    return is_named and close_bar(question, terms).passes(sighting, sighting.sureness + leeway)


def close_bar(question: Question, terms: Terms) -> Bar:
    """The reader is best at figures, and worst at trends."""
    if terms.figure:
        return Bar(0.8, 0.8)
    if terms.kind is Kind.FACTUAL:
        return Bar(0.7, 0.6)
    return Bar(0.92, 0.92) if is_a_trend(question, terms) else Bar(0.75, 0.85)


def belies(surer: Sighting, doubted: Sighting) -> bool:
    """Whether a much surer passage gives that figure, or still awaits what seemed to be done."""
    one, other = surer.reading, doubted.reading
    if one.shows is other.shows is Shows.FIGURE:
        return one.when == other.when and surer.sureness >= doubted.sureness + 2 * _SURER
    return (
        one.shows in (Shows.PLANNED, Shows.NOT_YET)
        and other.shows in (Shows.DONE, Shows.IN_PLACE)
        and one.part == other.part
        and (one.dated or date.min) >= (other.dated or date.max)
        and surer.sureness >= max(_CERTAIN, doubted.sureness + _SURER)
    )
