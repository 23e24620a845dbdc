"""Asking for a second reading of a page, and for a rating of each judge's reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from engines.hosted.client import Task
from engines.hosted.config import Config, Seat
from engines.hosted.judging import shown_to_judges
from engines.hosted.parts import Piece, parts_of, surroundings
from engines.hosted.prompts import PROMPTS
from engines.hosted.replies import Fault, Shape
from engines.interface import Passage, Question
from method.quotes import LONGEST_QUOTE
from method.subjects import Profile
from method.terms import Terms
from sources.pages import Page

_MOST_SENTENCES = 300  # in one call, which is all that most documents need


class Marked(Shape):
    first: int
    last: int


class SecondReading(Shape):
    claims: list[Marked]


class Rating(Shape):
    n: int
    unsupported: float


class Ratings(Shape):
    ratings: list[Rating]


def second_reader(config: Config) -> Seat:
    """A judge's model that is not the first reader's, where the panel has one."""
    others = (seat for seat in config.judges if seat.model.name != config.reader.model.name)
    return replace(next(others, config.reader), role="second reader")


def second_reading_tasks(page: Page, subject: Profile) -> Iterator[Task[list[str]]]:
    said = [piece for part in parts_of(page, subject) for piece in part.numbered]
    for at in range(0, len(said), _MOST_SENTENCES):
        pieces = said[at : at + _MOST_SENTENCES]
        data = {
            "subject": {"name": subject.name},
            "page": {"title": page.title[:LONGEST_QUOTE], "published": page.published},
            "sentences": [
                {"n": n, **surroundings(piece.block), "text": piece.text}
                for n, piece in enumerate(pieces, start=1)
            ],
        }
        yield Task(PROMPTS["second-reader"], data, SecondReading, partial(_claims, pieces))


def rating_task(
    question: Question, terms: Terms, evidence: Sequence[Passage], reasonings: Sequence[str]
) -> Task[list[float]]:
    """The rater is not told who wrote each."""
    numbered = [{"n": n, "text": text} for n, text in enumerate(reasonings, start=1)]
    data = shown_to_judges(question, terms, evidence) | {"explanations": numbered}
    return Task(PROMPTS["grounding"], data, Ratings, partial(_ratings, len(reasonings)))


def _claims(pieces: Sequence[Piece], reply: SecondReading) -> list[str]:
    runs = dict.fromkeys((claim.first, claim.last) for claim in reply.claims)
    if not all(1 <= first <= last <= len(pieces) for first, last in runs):
        raise Fault(f"Sentence numbers run from 1 to {len(pieces)}, with `first` not after `last`.")
    return [" ".join(piece.text for piece in pieces[first - 1 : last]) for first, last in runs]


def _ratings(count: int, reply: Ratings) -> list[float]:
    ratings = sorted(reply.ratings, key=lambda rating: rating.n)
    if [rating.n for rating in ratings] != list(range(1, count + 1)):
        raise Fault(f"There must be one rating for each explanation, from 1 to {count}.")
    if not all(0 <= rating.unsupported <= 1 for rating in ratings):
        raise Fault("`unsupported` must be from 0 to 1.")
    return [round(rating.unsupported, 4) for rating in ratings]
