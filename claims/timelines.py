"""The timeline of a promise or prediction: storing its entries, and which of them may be shown."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from claims.models import Claim, Evidence, Mention, Verdict
from claims.models.document import BLOT
from claims.models.following import UPDATE
from claims.standing import Standing
from method.readings import Reading, Shows
from method.terms import Terms
from method.timelines import Move, timeline

_BY_COMPARISON = (Move.BROUGHT_FORWARD, Move.PUT_OFF, Move.WEAKENED, Move.REVISED, Move.RESTATED)


def store_timeline(verdict: Verdict, terms: Terms, readings: Sequence[Reading]) -> None:
    """From the readings that the verdict rests on, so that the two can't disagree."""
    if readings and terms.due:
        quoted = {each.number: each for each in Evidence.objects.filter(test=verdict.test)}
        Mention.objects.bulk_create(_entries(verdict.test.claim, terms, readings, quoted, verdict))


def store_threads(claims: Sequence[Claim], repeats: Mapping[int, str]) -> None:
    """For claims with no verdict, from what the subject said later. `repeats` gives, for each
    statement that is not counted, the public id of the one that is."""
    later: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.pk in repeats:
            later[repeats[claim.pk]].append(claim)
    for claim in claims:
        if claim.public_id in later and not claim.verdict and (terms := claim.terms_in_force):
            _store_thread(claim, terms, dict(enumerate(later[claim.public_id])))


def _store_thread(claim: Claim, terms: Terms, later: Mapping[int, Claim]) -> None:
    readings = [_reading(at, said, each) for at, each in later.items() if (said := each.terms)]
    if not (entries := _entries(claim, terms, readings, later, None)):
        return
    stored = Mention.objects.filter(claim=claim, verdict=None).exclude(move=UPDATE)
    hidden = set(stored.filter(hidden=True).values_list("document", "start"))
    for entry in entries:
        entry.hidden = (entry.document_id, entry.start) in hidden
    stored.delete()
    Mention.objects.bulk_create(entries)


def _reading(number: int, said: Terms, statement: Claim) -> Reading:
    shows = Shows.REVISED if said.figure else Shows.PLANNED
    day = said.said_on or statement.document.published
    return Reading(number, shows, day, said.period, said.figure)


def _entries(
    claim: Claim,
    terms: Terms,
    readings: Sequence[Reading],
    quoted: Mapping[int, Claim | Evidence],
    verdict: Verdict | None,
) -> list[Mention]:
    """The claim itself comes first. It makes no timeline alone."""
    moves = [(quoted[e.passage], e.move, e.dated, e.due) for e in timeline(terms, readings)]
    made = (claim, Move.MADE, terms.said_on or claim.document.published, terms.due)
    return [
        Mention(
            claim=claim,
            verdict=verdict,
            document_id=words.document_id,
            start=words.start,
            end=words.end,
            dated=dated,
            due=due,
            move=move,
        )
        for words, move, dated, due in ([made, *moves] if moves else [])
        if words.start is not None and words.end is not None
    ]


def timeline_of(standing: Standing) -> list[Mention]:
    """Its claim comes from `with_following`. A verdict shows its own timeline and no other.

    The entries that belong to no verdict are a thread's, or were stored before tests had terms.
    """
    claim = standing.claim
    test = standing.verdict.test if standing.verdict else claim.test
    owner = None
    if standing.withdrawn or not claim.quote:
        return []
    if test and test.stored_terms is not None and (standing.verdict or standing.held):
        if (told := standing.verdict and standing.verdict.told_by) is None:
            return []
        owner = told.pk
    entries = [m for m in _readable(claim) if m.verdict_id == owner and m.move != UPDATE]
    _forget_what_is_gone(entries)
    return entries if len(entries) > 1 else []


def updates_of(standing: Standing) -> list[Mention]:
    return [] if standing.withdrawn else [m for m in _readable(standing.claim) if m.move == UPDATE]


def _readable(claim: Claim) -> list[Mention]:
    return [mention for mention in claim.mentions.all() if BLOT not in mention.quote]


def _forget_what_is_gone(entries: list[Mention]) -> None:
    """No promise is called put off or weakened by comparison with words that were taken off.

    A date is compared with the last one given, so the doubt lasts until an entry gives another.
    """
    previous, in_doubt = None, False
    for entry in entries:
        in_doubt = in_doubt or entry.follows != previous
        if in_doubt and entry.move in _BY_COMPARISON:
            entry.move = Move.RESTATED if previous else Move.MADE
        previous, in_doubt = entry.pk, in_doubt and entry.due is None
