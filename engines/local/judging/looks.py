"""What plain code can see in a passage, for one claim: whose deed, which stage, when, how much.

Every judge starts from this, so none of them compares dates or numbers by feel.
"""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from engines.interface import Passage, Question
from engines.rules.language import verbs
from engines.rules.language.clauses import first_verb, in_the_past, split_clauses
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.names import (
    mentions_subject,
    proper_names,
    subject_pattern,
)
from engines.rules.language.numbers import Quantity, find_quantities
from engines.rules.language.terms import stem, stems, tokens
from engines.rules.reading.events import Event, is_the_deed, read_event, read_timing
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from method.periods import Period
from method.statements import Kind
from method.subjects import Relation

_NEGATED_WORDS = 3


@dataclass(frozen=True)
class Look:
    """`event` is what the grammar of `clause` says, and `is_the_deed` whether its verb is the
    claim's, so that `when` dates the deed itself. `seen` is the last day that it speaks for.

    `coverage` is the share of the claim's key terms that the passage has with its surroundings,
    `direct` the share in `naming` (the clause, with what it leans on), and `focus` the share of
    the clause that they make up.
    """

    passage: Passage
    clause: str
    naming: str
    event: Event | None
    is_the_deed: bool
    coverage: float
    direct: float
    focus: float
    when: Period | None
    seen: date | None
    is_lesser: bool
    amount: Quantity | None


def look_at(frame: Frame, passage: Passage) -> Look | None:
    """None if the passage can't settle this claim, whatever a model might make of it."""
    look = _look_at(frame, replace(passage, match=None))
    if look is None or passage.match is None:
        return look
    # Research measures its match against a whole claim, so a part needs its own.
    is_whole = len(frames_of(frame.question)) == 1
    return replace(look, passage=passage, coverage=passage.match if is_whole else look.coverage)


@lru_cache(maxsize=4096)
def _look_at(frame: Frame, passage: Passage) -> Look | None:
    text, keys = _in_sentence_case(passage.quote), frame.keys
    if (
        text.rstrip('"”)').endswith("?")
        or has("addressed_to_machine", text)
        or has("hearsay", text)
        or _is_on_a_timetable(passage)
    ):
        return None
    clause = _main_clause(frame, text, passage.dated)
    # In "this service has ended", the words that name the thing are in the title or just before.
    told = pattern("in_version").sub("", clause)
    opening = without_dates(told).split(" ", 1)[0]
    is_done = in_the_past(clause) or has("in_version", clause)
    naming = surroundings(passage) if opening.lower() in words("stand_ins") and is_done else clause
    direct, around = keys.found_in(naming), keys.found_in(surroundings(passage))
    if not frame.looks_ahead:
        direct |= keys.versions & keys.found_in(passage.title)  # notes seldom repeat their version
    undated = keys.found_in(without_dates(surroundings(passage))) if keys.labels else around
    if _is_another_thing(frame, clause, undated) or _is_another_doer(frame, passage, clause):
        return None
    event, amount = read_event(frame, clause, text, passage.dated), _amount(frame, text)
    if event is None and (has("put_off", text) or has("cancelled", text)):
        return None
    if (event is None or event.happened) and _is_negated(frame, clause):
        return None
    if event is None and amount and not has("doubtful", clause):
        event = Event.DONE
    when, seen = read_timing(passage, clause, event)
    if frame.looks_ahead and _is_too_early(frame.question, when, seen):
        return None
    return Look(
        passage,
        clause,
        naming,
        event,
        is_the_deed=is_the_deed(frame, told, event) or (amount is not None and event is not None),
        coverage=keys.share(direct, around),
        direct=keys.share(direct),
        focus=keys.focus_of(subject_pattern(frame.question.subject).sub("", without_dates(clause))),
        when=when,
        seen=seen,
        is_lesser=bool(_stages(clause) - _stages(f"{frame.question.restatement} {frame.topic}")),
        amount=amount,
    )


def surroundings(passage: Passage) -> str:
    return f"{passage.quote} {passage.context} {passage.title}"


def _is_on_a_timetable(passage: Passage) -> bool:
    """Under the heading of a year to come, "bridge opened" is a goal, however past it sounds."""
    if passage.dated is None or passage.quote.endswith(".") or not in_the_past(passage.quote):
        return False
    above = firm_dates(passage.context, passage.dated, ahead=True)
    return any(m.period and m.period.first > passage.dated for m in above)


def _in_sentence_case(text: str) -> str:
    """A Headline With Capitals hides its verbs."""
    first, *rest = text.split(" ")
    if len(rest) < 3 or sum(word.islower() and len(word) > 3 for word in rest):
        return text
    return " ".join([first, *(w.lower() if w.istitle() and verbs.base(w) else w for w in rest)])


def _main_clause(frame: Frame, text: str, dated: date | None) -> str:
    """The clause with most of the claim in it, or the whole sentence if that one tells nothing."""
    clauses = split_clauses(text) or [text]
    best = max(clauses, key=lambda clause: frame.keys.share(frame.keys.found_in(clause)))
    return best if read_event(frame, best, best, dated) else text


def _stages(text: str) -> set[str]:
    unnumbered = re.sub(r"(?<=[a-z])\d", "", text)
    return {
        stem(tokens(found.group())[0]) for found in pattern("lesser_stage").finditer(unnumbered)
    }


def _is_another_thing(frame: Frame, clause: str, around: set[str]) -> bool:
    """The beta of version 2 is not settled without that number, nor by the beta of version 3."""
    labels = frame.keys.labels
    if labels and not labels & around:
        return True
    if any(_is_anothers_version(frame, clause, version) for version in frame.keys.versions):
        return True
    terms, stages = stems(clause), _stages(frame.said())
    numbered = [at for at, term in enumerate(terms) if re.fullmatch(r"\d+(?:\.\d+)+", term)]
    staged = [at for at, term in enumerate(terms) if term in stages]
    nearest = {terms[min(numbered, key=lambda at: abs(at - stage))] for stage in staged if numbered}
    return bool(labels and nearest) and not nearest & labels


def _is_anothers_version(frame: Frame, clause: str, version: str) -> bool:
    """Version 2.0 of one product says nothing about version 2.0 of another."""
    number = rf"{re.escape(version)}(?:\.0)?(?![.\d]*\d)"
    owned = pattern("version_owner").pattern.replace("VERSION", number)
    owners = {name for found in re.finditer(owned, clause) for name in found.groups() if name}
    names = {name for name in owners if not verbs.is_known(name.lower())}
    claim = frame.question
    known = set(stems(" ".join((claim.restatement, claim.title, *claim.subject.names))))
    return bool(stems(" ".join(names))) and known.isdisjoint(stems(" ".join(names)))


def _is_another_doer(frame: Frame, passage: Passage, clause: str) -> bool:
    """A rival's launch, or another site's "we", says nothing about the subject."""
    subject, keys = frame.question.subject, frame.keys
    told = pattern("reporting").sub("", without_dates(clause))
    verb = first_verb(told)
    doer = told[: verb.start()] if verb else ""
    if frame.ours and _is_a_stranger(frame, doer, told[len(doer) :]):
        return True
    # A forecast is about the world only if it says what it is about: "strong growth" is ours.
    of_the_world = frame.question.kind is Kind.PREDICTION and (
        bool(frame.doer or frame.quantity or frame.is_named) or has("outside", frame.rest)
    )
    if passage.relation is not Relation.INDEPENDENT or of_the_world:
        return False
    if mentions_subject(passage.quote, subject):
        return False
    if has("first_person", doer) and frame.ours:
        return True
    thing = subject_pattern(subject).sub("it", f"{frame.doer} {frame.rest}")
    distinctive = frame.is_named and any(name.istitle() for name in proper_names(thing))
    has_its_names = distinctive and keys.names <= keys.found_in(passage.quote)
    return not (has_its_names or mentions_subject(surroundings(passage), subject))


def _is_a_stranger(frame: Frame, doer: str, rest: str) -> bool:
    """In "Rival Ltd, which competes with Acme, opened a shop", Acme is not the doer."""
    subject = frame.question.subject
    head = pattern("apposition").split(doer)[0]
    if has("rival", head) or (has("rival", doer) and not mentions_subject(head, subject)):
        return True
    if not proper_names(head) or mentions_subject(head, subject) or frame.keys.found_in(doer):
        return False
    by = pattern("acting_by").search(rest)
    return not has("bystander", rest) and not (by and mentions_subject(rest[by.end() :], subject))


def _is_negated(frame: Frame, clause: str) -> bool:
    """A "not" just before the thing, which the grammar's few patterns did not account for."""
    after = (
        clause[found.end() :].split()[:_NEGATED_WORDS]
        for found in pattern("denial").finditer(clause)
    )
    telling = {key for key in frame.keys.weights if not frame.keys.is_detail(key)}
    return not frame.ends_something and any(telling & set(stems(" ".join(w))) for w in after)


def _is_too_early(question: Question, when: Period | None, seen: date | None) -> bool:
    """Nothing from before a plan was stated can show what became of it, nor can undated words.
    An undated plan is taken to be from the start of the year before it fell due."""
    said_on = question.said_on or (question.due and date(max(question.due.year - 1, 1), 1, 1))
    if seen is None or said_on is None:
        return seen is None
    return seen < said_on or (when is not None and when.last < said_on)


def _amount(frame: Frame, text: str) -> Quantity | None:
    """The passage's figure for what the claim counts. Two candidates would be a guess."""
    claimed = frame.quantity
    if claimed is None:
        return None
    alike = [quantity for quantity in find_quantities(text) if quantity.measures_same_as(claimed)]
    if len(alike) > 1:
        alike = [a for a in alike if not has("comparing", text[max(a.start - 50, 0) : a.start])]
    if len(alike) > 1 and frame.looks_ahead:
        alike = [amount for amount in alike if amount.value == claimed.value]
    return alike[0] if len(alike) == 1 else None
