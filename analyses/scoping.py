"""Whose words a document holds: a typed name, taken through the scope rules."""

from django.conf import settings
from django.utils import timezone

from intake import asking, limits
from subjects import directory
from subjects.lookup import LOOK_UP_FAILURES, NotASubject, store_item, whole_matches
from subjects.models import Scope, Subject

_NO_ANSWER = "That name could not be looked up just now. Try again later."
_NOT_COVERED = "is outside what this site covers, so its documents can’t be analysed."


class Unsettled(Exception):
    """The message is for the visitor. `choices` pairs a value to send with what to show for it."""

    def __init__(self, message: str, choices: list[tuple[str, str]] | None = None) -> None:
        super().__init__(message)
        self.choices = choices or []


def covered_subject(name: str, *, picked: str, address: str) -> Subject:
    """`picked` is a value from an earlier `choices`. Raises Unsettled or LimitReached."""
    kind, _, value = picked.partition(":")
    stored = _stored(name)
    if kind == "subject":
        stored = [subject for subject in stored if subject.slug == value] or stored
    if kind == "item" and not stored:
        subject = _looked_up(value, address)
    elif len(stored) > 1:
        choices = [(f"subject:{s.slug}", _shown(s.name, s.description)) for s in stored]
        raise Unsettled("Several subjects have that name. Choose one.", choices)
    elif stored:
        subject = _ruled_afresh(stored[0], address)
    else:
        subject = _looked_up(_only_match(name, address), address)
    if subject.is_waiting:
        asking.ask_for_subject(subject=subject, address=address)
        raise Unsettled(
            f"Staff have been asked whether {subject.name} is covered. Try again later."
        )
    if not subject.is_covered:
        raise Unsettled(f"{subject.name} {_NOT_COVERED}")
    return subject


def _stored(name: str) -> list[Subject]:
    """By its name or else an alias. A namesake that is not covered gives way to one that is."""
    found = list(Subject.objects.named(name) or directory.with_alias(name))
    return [subject for subject in found if subject.is_covered] or found[:1]


def _ruled_afresh(subject: Subject, address: str) -> Subject:
    """A person may have taken office since. If Wikidata is down, the earlier ruling stands."""
    try:
        is_by_rule = subject.scope == Scope.RULE_COVERED
        return _looked_up(subject.wikidata_id, address) if is_by_rule else subject
    except Unsettled:
        return subject


def _only_match(name: str, address: str) -> str:
    if not settings.RELIABILITY_WIKIDATA_URL:
        raise Unsettled("No subject of that name is on file. Check the spelling.")
    limits.spend_look_up(address=address)
    try:
        matches = asking.wikidata().search(name)
    except LOOK_UP_FAILURES as error:
        raise Unsettled(_NO_ANSWER) from error
    whole = whole_matches(name, matches)
    if len(whole) == 1:
        return whole[0].id
    if not matches:
        raise Unsettled("No organisation or person of that name was found. Check the spelling.")
    choices = [(f"item:{m.id}", _shown(m.label, m.description)) for m in whole or matches]
    raise Unsettled("Choose the one that you mean.", choices)


def _looked_up(item_id: str, address: str) -> Subject:
    limits.spend_look_up(address=address)
    today = timezone.localdate()
    try:
        if (item := asking.wikidata().item(item_id, today=today)) is None:
            raise Unsettled("That subject is no longer in Wikidata.")
        return store_item(item=item, today=today, asked_as=item_id)
    except LOOK_UP_FAILURES as error:
        raise Unsettled(_NO_ANSWER) from error
    except NotASubject as refusal:
        raise Unsettled(f"That is not a subject. {refusal}") from refusal


def _shown(name: str, description: str) -> str:
    return f"{name}: {description}" if description else name
