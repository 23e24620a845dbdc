"""A full report: when one is called for, and which of its promises and predictions are checked."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from method.sampling import ticket
from method.statements import Kind

WHOLE_DOCUMENTS = 15
BATCH_SIZE = 20
ENOUGH_RESOLVED = 20
MOST_CHECKED = 150


@dataclass(frozen=True)
class Rule:
    """Of the first `whole_documents` every statement is kept, and of the rest only the dated
    promises and predictions. The other three numbers hold for each kind by itself.
    """

    whole_documents: int
    batch_size: int
    enough_resolved: int
    most_checked: int


@dataclass(frozen=True)
class Thread:
    """A promise or prediction that is due, as its earliest statement gives it.

    `place` says where that statement stands, and `year` is that of its page. Which way a verdict
    went is not here, so the rule can't depend on it.
    """

    id: str
    place: str
    year: int | None
    taken: bool = False
    resolved: bool = False


@dataclass(frozen=True)
class Batch:
    """The counts so far, and the threads to check next. With none, checking is over."""

    due: int
    checked: int
    resolved: int
    claims: list[str]


def rule_after(documents: int) -> Rule:
    """For a report that has kept every statement of this many documents already."""
    return Rule(max(WHOLE_DOCUMENTS, documents), BATCH_SIZE, ENOUGH_RESOLVED, MOST_CHECKED)


def needs_full_depth(*, claimed: Collection[Kind], scored: Collection[Kind]) -> bool:
    """Whether a kind has claims but no score. A sample with no claims at all is too small too."""
    return not scored or any(kind not in scored for kind in claimed)


def place_of(sha256: str, start: int | None) -> str:
    """It holds no words, so the order can be checked even after an erasure."""
    return f"{sha256}:{start}"


def in_order(threads: Iterable[Thread], *, seed: int) -> list[Thread]:
    """Each year's lowest ticket, then each year's second lowest, and so on.

    Threads that start at one place share a ticket, and stay in the order given.
    """
    seen: Counter[int | None] = Counter()
    rounds = []
    for thread in sorted(threads, key=lambda thread: ticket(seed, thread.place)):
        seen[thread.year] += 1
        rounds.append((seen[thread.year], thread))
    return [thread for _, thread in sorted(rounds, key=lambda pair: pair[0])]


def next_batch(threads: Collection[Thread], *, seed: int, rule: Rule) -> Batch:
    """For one kind's threads. Those that a smaller sample checked count like any other."""
    checked = sum(thread.taken for thread in threads)
    resolved = sum(thread.resolved for thread in threads)
    room = max(min(rule.batch_size, rule.most_checked - checked), 0)
    waiting = [thread.id for thread in in_order(threads, seed=seed) if not thread.taken]
    chosen = waiting[:room] if resolved < rule.enough_resolved else []
    return Batch(len(threads), checked, resolved, chosen)
