"""What differs between two versions of the method."""

from collections.abc import Iterator
from difflib import unified_diff

from method.version import digest_of_file
from reports.methodology.describing import Json
from reports.models import MethodVersion

_TABLES = {
    "formulas": ("Formula", "formula"),
    "constants": ("Constant", "value"),
    "confidence_levels": ("Confidence level", "fewest_claims", "widest_range"),
    "verdicts": ("Verdict", "label", "value"),
    "source_weights": ("Source weight", "weight"),
    "models": ("Model", "model"),
    "prompts": ("Prompt", "version", "fingerprint"),
}
_MOST_LINES = 400  # of one file's changes


def differences(before: MethodVersion, after: MethodVersion) -> Json:
    return {
        "from": before.version,
        "to": after.version,
        "changes": list(_changes(before.described, after.described)),
        "files": list(_files(before.files, after.files)),
    }


def _changes(before: Json, after: Json) -> Iterator[Json]:
    for table, (what, *columns) in _TABLES.items():
        old, new = (
            {row["name"]: {c: row.get(c) for c in columns} for row in described.get(table, [])}
            for described in (before, after)
        )
        for name in old | new:
            if old.get(name) != new.get(name):
                yield {"what": what, "name": name, "before": old.get(name), "after": new.get(name)}


def _files(before: dict[str, str], after: dict[str, str]) -> Iterator[Json]:
    """Those that changed in meaning, which are the ones that change the version."""
    for name in sorted(before | after):
        old, new = before.get(name, ""), after.get(name, "")
        if old == new or (old and new and _means_the_same(name, old, new)):
            continue
        lines = list(unified_diff(old.splitlines(), new.splitlines(), n=2, lineterm=""))[2:]
        yield {
            "name": name,
            "state": "changed" if old and new else "added" if new else "removed",
            "lines": lines[:_MOST_LINES] if old and new else [],
            "is_cut": bool(old and new) and len(lines) > _MOST_LINES,
        }


def _means_the_same(name: str, old: str, new: str) -> bool:
    try:
        return digest_of_file(name, old) == digest_of_file(name, new)
    except (SyntaxError, ValueError):  # it was written for another Python
        return False
