"""What the evidence scores add, for the one judge that is given them."""

from collections.abc import Sequence

from engines.local.judging.points import Point
from method.answers import Side

# More than any passage from an unlisted source can score, so that it takes a better source.
_CLEAR_LEAD = 0.3
_AT_STAKE = 0.15  # the share of the judge's confidence that rests on the scores
_STRONG = 0.5


def backing(points: Sequence[Point]) -> float | None:
    """The best score in the direction of its own point. None if none of them was scored."""
    scores = [
        max(-score if point.side is Side.FAILED else score, 0)
        for point in points
        if (score := point.finding.look.passage.score) is not None
    ]
    return max(scores, default=None)


def better_backed(points: Sequence[Point]) -> list[Point]:
    """Of points that conflict, all but the side that scores clearly lower; or none."""
    held, failed = ([p for p in points if p.side is side] for side in (Side.HELD, Side.FAILED))
    ours, theirs = backing(held), backing(failed)
    if ours is None or theirs is None or abs(ours - theirs) <= _CLEAR_LEAD:
        return []
    return [point for point in points if point not in (failed if ours > theirs else held)]


def strength_kept(deciding: Sequence[Point]) -> float:
    best = backing(deciding)
    return 1 if best is None else 1 - _AT_STAKE * (1 - min(best / _STRONG, 1))
