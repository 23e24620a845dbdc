"""The rule of method.counting, applied to stored claims."""

from collections.abc import Collection

from claims.models.claim import ClaimQuerySet
from method.counting import Said, counted_instead
from method.statements import LOOKING_AHEAD


def repeats_among(
    sample: ClaimQuerySet, *, withdrawn: Collection[int], threaded: Collection[str] = LOOKING_AHEAD
) -> dict[int, str]:
    """For each claim that is a repeat in this sample, the public id of the one that counts."""
    names = ("pk", "public_id", "kind", "document__published", "repeat_of", "displaces")
    rows = list(sample.order_by("pk").values_list(*names))
    ids = {pk: public_id for pk, public_id, *_ in rows}
    instead = counted_instead(
        Said(public_id, day, ids.get(repeat_of or displaces), pk in withdrawn, bool(displaces))
        for pk, public_id, kind, day, repeat_of, displaces in rows
        if kind in threaded
    )
    found = {
        pk: instead.get(public_id) if kind in threaded else ids.get(repeat_of)
        for pk, public_id, kind, _, repeat_of, _ in rows
    }
    return {pk: public_id for pk, public_id in found.items() if public_id}
