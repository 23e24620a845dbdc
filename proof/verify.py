"""Every check on one chain, and what they came to."""

from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from method.constants import Constants
from proof.bundle import Bundle
from proof.chain import Kind
from proof.links import chain_faults, erasure_faults
from proof.replay import Replay
from proof.stamps import BadStamp, Roots, check_stamp
from proof.votes import grading_faults, votes_of_other_versions

_CLOCKS_DIFFER_BY = timedelta(minutes=5)


@dataclass
class Result:
    """`stamped` counts the tests that had a stamp before any of their evidence.

    `constants` are those that the chain brought and was checked by, in order.
    """

    faults: list[str] = field(default_factory=list)
    entries: Counter[Kind] = field(default_factory=Counter)
    hashes: list[str] = field(default_factory=list)
    stamped: int = 0
    erased: int = 0
    votes_of_other_versions: int = 0
    constants: list[Constants] = field(default_factory=list)


def verify(bundle: Bundle, roots: Roots = (), *, version: str | None = None) -> Result:
    """`version` is the installed method's. The votes that it made are graded again."""
    result = Result(
        faults=list(chain_faults(bundle)),
        entries=Counter(entry.kind for entry in bundle.entries),
        hashes=[entry.hash for entry in bundle.entries],
        erased=sum(len(entry.erased) for entry in bundle.entries),
    )
    if result.faults:  # what follows from a changed record would only bury its name
        return result
    try:
        result.faults += erasure_faults(bundle)
        if version:
            result.faults += grading_faults(bundle, version)
            result.votes_of_other_versions = votes_of_other_versions(bundle, version)
        replay = Replay(bundle)
        result.faults += replay.faults()
        result.constants = replay.applied
        result.faults += _stamp_faults(bundle, roots, result)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        result.faults.append(f"A record lacks a field or has a wrong one: {error!r}.")
    return result


def _stamp_faults(bundle: Bundle, roots: Roots, result: Result) -> Iterator[str]:
    unstamped: dict[str, int] = {}  # the positions of tests that have no evidence yet
    stamped: dict[str, datetime] = {}
    for entry in bundle.entries:
        facts = entry.record.facts
        if entry.kind is Kind.TEST:
            unstamped[entry.row] = entry.position
        elif entry.kind is Kind.STAMP:
            covered = bundle.entries[: entry.position - 1][facts["covers"] - 1]
            try:
                at = check_stamp(b64decode(facts["reply"]), covered.hash, roots)
            except BadStamp as error:
                yield f"{entry}: {error}"
                continue
            for test in [row for row, place in unstamped.items() if place <= covered.position]:
                stamped[test] = at
                del unstamped[test]
        elif entry.kind in (Kind.EVIDENCE, Kind.VERDICT):
            unstamped.pop(facts["test"], None)
            found = datetime.fromisoformat(facts.get("found_at") or facts["decided_at"])
            if stamped.get(facts["test"], found) > found + _CLOCKS_DIFFER_BY:
                yield f"{entry}: it is dated before the stamp on its test."
    result.stamped = len(stamped)
