"""Whether each vote follows from its test's terms and its judge's readings.

Only the method that made a verdict can say so. The others' votes are only counted.
"""

import json
from collections import defaultdict
from collections.abc import Iterator

from method.outcomes import Outcome, grade
from method.readings import Reading
from method.terms import Terms
from proof.bundle import Bundle
from proof.chain import Kind, Record
from proof.serializing import load


def grading_faults(bundle: Bundle, version: str) -> Iterator[str]:
    records = [entry.record for entry in bundle.entries]
    terms = {r.row: r.texts.get("terms") for r in records if r.kind is Kind.TEST}
    votes: defaultdict[str, list[Record]] = defaultdict(list)
    for vote in (record for record in records if record.kind is Kind.VOTE):
        votes[vote.facts["verdict"]].append(vote)
    for verdict in (record for record in records if record.kind is Kind.VERDICT):
        fixed, cast = terms.get(verdict.facts["test"]), votes[verdict.row]
        is_erased = any(vote.texts.get("readings") == "" for vote in cast)
        if verdict.facts["method_version"] == version and fixed and cast and not is_erased:
            yield from _faults(verdict, load(Terms, json.loads(fixed)), cast)


def votes_of_other_versions(bundle: Bundle, version: str) -> int:
    records = [entry.record for entry in bundle.entries]
    made_by = {r.row: r.facts["method_version"] for r in records if r.kind is Kind.VERDICT}
    return sum(made_by.get(r.facts["verdict"]) != version for r in records if r.kind is Kind.VOTE)


def _faults(verdict: Record, terms: Terms, votes: list[Record]) -> Iterator[str]:
    outcomes = []
    for vote in votes:
        readings = load(list[Reading], json.loads(vote.texts.get("readings", "[]")))
        outcomes.append(outcome := grade(terms, readings))
        if (vote.facts["answer"], vote.facts["on_time"]) != (outcome.verdict, outcome.on_time):
            yield f"{vote}: it is not what its terms and readings give, which is {outcome.verdict}."
    if text := verdict.texts.get("outcome"):
        told = load(Outcome, json.loads(text))
        if told.verdict != verdict.facts["answer"] or (told.verdict.side and told not in outcomes):
            yield f"{verdict}: its outcome is not what its votes give."
