"""Which statement of a promise counts, when a sample holds several."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Said:
    """`linked_to` is a statement of the same promise that was stored before this one."""

    id: str
    day: date | None
    linked_to: str | None = None
    withdrawn: bool = False


def counted_instead(promises: Iterable[Said]) -> dict[str, str]:
    """For each statement that gives way, the one that counts: the earliest that is not withdrawn.

    They are given in the order stored, which settles a tie. An undated one comes last.
    """
    roots: dict[str | None, str] = {}
    groups: defaultdict[str, list[Said]] = defaultdict(list)
    for said in promises:
        roots[said.id] = roots.get(said.linked_to, said.id)
        if not said.withdrawn:
            groups[roots[said.id]].append(said)
    instead = {}
    for group in groups.values():
        earliest = min(group, key=lambda said: said.day or date.max)
        instead |= {said.id: earliest.id for said in group if said is not earliest}
    return instead
