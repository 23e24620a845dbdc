"""Whether each record is as it was when it was chained, and is in its place."""

from collections.abc import Iterator

from proof import chain
from proof.bundle import NOTICE, Bundle, Entry


def chain_faults(bundle: Bundle) -> Iterator[str]:
    if bundle.notice != NOTICE:
        yield "The notice was changed."
    previous, position = chain.NOTHING_BEFORE, 0
    for entry in bundle.entries:
        yield from _content_faults(entry)
        if entry.hash != chain.link(entry.previous, entry.position, entry.digest):
            yield f"{entry} was moved, or its hashes were changed."
        elif entry.position > position + 1:
            yield f"An entry is missing, or out of order, before {entry}."
        elif (entry.previous, entry.position) != (previous, position + 1):
            yield f"{entry} does not follow from the entry before it."
        previous, position = entry.hash, entry.position
    if not bundle.entries:
        yield "The chain has no entries."
    elif previous != bundle.head:
        yield f"The chain ends at {bundle.entries[-1]}, which is not its head."


def erasure_faults(bundle: Bundle) -> Iterator[str]:
    """No text may be gone but those that a later erasure names, and none of those may be back."""
    ordered: dict[str, set[str]] = {}
    for entry in reversed(bundle.entries):
        if differing := entry.erased ^ ordered.get(str(entry.position), set()):
            yield f"{entry}: the erasures do not account for its {', '.join(sorted(differing))}."
        if entry.kind is chain.Kind.ERASURE:
            for position, names in entry.record.facts["erased"].items():
                ordered.setdefault(position, set()).update(names)


def _content_faults(entry: Entry) -> Iterator[str]:
    if entry.facts is None:
        yield f"{entry} was removed."
    elif entry.digest != chain.digest(entry.record, entry.seals):
        yield f"{entry} was changed."
    elif changed := sorted(filter(lambda name: not _is_intact(entry, name), _names(entry))):
        yield f"{entry} was changed, in its {', '.join(changed)}."


def _names(entry: Entry) -> set[str]:
    return {*entry.texts, *entry.salts, *entry.seals}


def _is_intact(entry: Entry, name: str) -> bool:
    if name not in entry.texts or name not in entry.seals:
        return False
    if name in entry.erased:
        return not entry.texts[name]
    return chain.seal(entry.salts[name], entry.texts[name]) == entry.seals[name]
