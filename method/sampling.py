"""The seeded draws: which documents are read, and which of their facts are checked.

Chance comes from SHA-256 rather than a random-number generator, so that anyone can repeat
a draw, in any language and on any platform.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

DEPTHS = {"quick": 8, "standard": 15, "full": 200}
PLACES_PER_PLAN = 3
FACTS_PER_DOCUMENT = 5


@dataclass(frozen=True)
class Candidate:
    url: str
    year: int | None
    is_plan: bool


@dataclass(frozen=True)
class Draw:
    """A candidate drawn for a place, counted from 1. An unreadable one yields it to the next."""

    url: str
    place: int
    for_plans: bool
    readable: bool


def ticket(seed: int, name: str) -> str:
    """A thing's lot in the draw. The lowest ticket goes first."""
    return hashlib.sha256(f"{seed}:{name}".encode()).hexdigest()


def plan_places(size: int, per_plan: int | None = None) -> int:
    """How many places of a sample go to plans and forecasts: a third, to the nearest."""
    per_plan = per_plan or PLACES_PER_PLAN
    return (2 * size + per_plan) // (2 * per_plan)


def draw_documents(
    candidates: Iterable[Candidate],
    *,
    size: int,
    seed: int,
    unreadable: Collection[str] = (),
    per_plan: int | None = None,
) -> list[Draw]:
    """Fill the places one by one, each from a year that has had the fewest so far.

    A larger sample begins with the smaller one, so extending a report keeps what it has.
    """
    left = sorted(set(candidates), key=lambda candidate: ticket(seed, candidate.url))
    taken: Counter[int | None] = Counter()
    draws: list[Draw] = []
    while left and (place := taken.total() + 1) <= size:
        wants_plan = plan_places(place, per_plan) > plan_places(place - 1, per_plan)
        plans = [candidate for candidate in left if candidate.is_plan] if wants_plan else []
        pool = plans or left
        years = {candidate.year for candidate in pool}
        year = min(years, key=lambda year: (taken[year], ticket(seed, f"{place}:{year}")))
        drawn = next(candidate for candidate in pool if candidate.year == year)
        left.remove(drawn)
        readable = drawn.url not in unreadable
        draws.append(Draw(drawn.url, place, for_plans=bool(plans), readable=readable))
        taken[year] += readable
    return draws


def draw_facts(quotes: Sequence[str], *, url: str, seed: int, most: int | None = None) -> set[int]:
    """The positions, among one document's checkable facts, of those that are checked."""
    order = sorted(range(len(quotes)), key=lambda i: ticket(seed, f"{url}:{quotes[i]}"))
    return set(order[: most or FACTS_PER_DOCUMENT])
