"""Which statement of a promise or prediction counts, when a sample holds several."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Said:
    """`linked_to` is a statement in the same thread that was stored before this one."""

    id: str
    day: date | None
    linked_to: str | None = None
    withdrawn: bool = False
    displaces: bool = False  # it came before all that were stored, by its day and then its due date


def counted_instead(statements: Iterable[Said]) -> dict[str, str]:
    """For each statement that gives way, the one that counts: the earliest that is not withdrawn.

    They are given in the order stored. Of one day's, the last to displace the others counts, or
    else the first. An undated one comes last, and a repeat never before the one that it repeats.
    """
    roots: dict[str | None, str] = {}
    days: dict[str | None, date] = {}
    groups: defaultdict[str, list[Said]] = defaultdict(list)
    for said in statements:
        not_before = date.min if said.displaces else days.get(said.linked_to, date.min)
        days[said.id] = max(said.day or date.max, not_before)
        roots[said.id] = roots.get(said.linked_to, said.id)
        if not said.withdrawn:
            group = groups[roots[said.id]]
            group.insert(0 if said.displaces else len(group), said)
    instead: dict[str, str] = {}
    for group in groups.values():
        earliest = min(group, key=lambda said: days[said.id])
        instead |= {said.id: earliest.id for said in group if said is not earliest}
    return instead
