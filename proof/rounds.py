"""The stop rule's decisions, as a chain records them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from method.register import Batch, Rule
from method.statements import Kind as ClaimKind
from proof.chain import Kind, Record

KINDS = (ClaimKind.PROMISE, ClaimKind.PREDICTION)


@dataclass(frozen=True)
class Round:
    """A batch for each kind, in the sample of that `size`. The last round takes no claim.

    It carries its rule, so a later release checks it by the numbers that made it.
    """

    size: int
    rule: Rule
    batches: Mapping[ClaimKind, Batch]

    @classmethod
    def from_facts(cls, facts: Any) -> Self:
        batches = {kind: Batch(**facts[kind]) for kind in KINDS}
        return cls(facts["size"], Rule(**facts["rule"]), batches)

    @property
    def claims(self) -> list[str]:
        return [public_id for batch in self.batches.values() for public_id in batch.claims]

    def as_record(self, number: int) -> Record:
        batches = {kind.value: asdict(batch) for kind, batch in self.batches.items()}
        facts = {"size": self.size, "rule": asdict(self.rule), **batches}
        return Record(Kind.ROUND, str(number), facts)
