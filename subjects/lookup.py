"""Subjects from Wikidata: finding the item, applying the rules and storing the outcome."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import Truncator

from method.scope import Outcome, Ruling, Trait, rule_on
from method.subjects import Profile
from sources.net.fetcher import Fetcher
from sources.net.storage import Storage
from sources.services.wikidata import MOST_SECONDS, Item, Match, Wikidata
from sources.web import Outage, SourceError
from subjects.identifiers import clean_isin, clean_lei, first_valid
from subjects.models import LONGEST_DESCRIPTION, SET_BY_RULE, Scope, Subject, Supplier
from subjects.names import clean_item_id, clean_name
from subjects.scope import OutOfScope, name_keys, out_of_scope, stored_subject
from subjects.search import is_same_name
from subjects.websites import domains_of

LOOK_UP_FAILURES = (Outage, SourceError)

_MOST_ALIASES = 20
_SHORTEST_ALIAS = 3  # shorter ones match too much else on a page
_SCOPES = {
    Outcome.COVERED: Scope.RULE_COVERED,
    Outcome.WAITING: Scope.WAITING,
    Outcome.REFUSED: Scope.RULE_REFUSED,
    Outcome.NOT_A_SUBJECT: Scope.RULE_REFUSED,
}
_RESEMBLES = Ruling(Outcome.WAITING, "It may be the same as another subject that is on file.")
_NAMELESS = Ruling(Outcome.WAITING, "Wikidata gives no name for it that can be used in English.")
_VOUCH = "To vouch that it is in scope, give its website, as in --domain example.org."


class NotASubject(OutOfScope):
    """The item is neither a person nor an organisation. Nothing is stored, so it bars no name."""


def configured_wikidata(
    fetcher: Fetcher, storage: Storage, *, most_seconds: float = MOST_SECONDS
) -> Wikidata | None:
    """None when the operator has switched it off."""
    base, identified = settings.RELIABILITY_WIKIDATA_URL, bool(settings.RELIABILITY_CONTACT)
    if not base:
        return None
    return Wikidata(fetcher, storage, base, identified=identified, most_seconds=most_seconds)


def look_up_subject(name: str, *, wikidata: Wikidata | None) -> Subject:
    """The covered subject of that name or Wikidata id, stored or else looked up.

    Raises OutOfScope, also when the look-up fails. Call it outside any transaction.
    """
    try:
        item_id = clean_item_id(name)
        subject = Subject.objects.filter(wikidata_id=item_id).first()
    except ValidationError:
        item_id, subject = "", stored_subject(Profile(name))
        if subject and subject.is_waiting and wikidata:
            subject = None  # a visitor may have picked an obscure namesake
    if subject is None:
        if wikidata is None:
            raise OutOfScope(f"No subject called {name!r} is stored, and Wikidata is off. {_VOUCH}")
        subject = _from_wikidata(name, item_id, wikidata)
    if not subject.is_covered:
        raise out_of_scope(subject)
    return subject


def store_item(*, item: Item, today: date, asked_as: str = "") -> Subject:
    """The item's subject, made or brought up to date. Raises NotASubject.

    What staff decided or entered stays. `asked_as` is an id that may have been merged into it.
    """
    # Another request may store the item, or take its slug, between the look and the write.
    for _ in range(2):
        with suppress(IntegrityError):
            return _store(item, today, asked_as)
    return _store(item, today, asked_as)


def whole_matches(name: str, matches: list[Match]) -> list[Match]:
    """Those that have it as a whole label or alias. Wikidata also gives those that begin so."""
    return [m for m in matches if is_same_name(name, m.label) or is_same_name(name, m.matched)]


def _from_wikidata(name: str, item_id: str, wikidata: Wikidata) -> Subject:
    today = timezone.localdate()
    try:
        item = wikidata.item(item_id or _only_match(name, wikidata), today=today)
    except LOOK_UP_FAILURES as error:
        raise OutOfScope(f"{name!r} could not be looked up. {error} {_VOUCH}") from error
    if item is None:
        raise OutOfScope(f"Wikidata has no item {name!r}. {_VOUCH}")
    try:
        return store_item(item=item, today=today, asked_as=item_id)
    except NotASubject as error:
        raise OutOfScope(f"{item.name} ({item.id}) is not covered. {error} {_VOUCH}") from error


def _only_match(name: str, wikidata: Wikidata) -> str:
    matches = wikidata.search(name)
    if not matches:
        raise OutOfScope(f"Nothing in Wikidata is called {name!r}. Check the spelling. {_VOUCH}")
    whole = whole_matches(name, matches)
    if len(whole) == 1:
        return whole[0].id
    listed = "".join(
        f"\n  {m.id}  {m.label}: {m.description}".rstrip(": ") for m in whole or matches
    )
    problem = "Several items in Wikidata are" if whole else "Nothing in Wikidata is exactly"
    raise OutOfScope(f"{problem} called {name!r}. Give one of these ids as the name:{listed}")


@transaction.atomic
def _store(item: Item, today: date, asked_as: str) -> Subject:
    profile = _profile(item)
    ruling = rule_on(replace(item.facts, has_website=bool(profile.domains)), today=today)
    subject = _known(item, profile, asked_as)
    if subject is None:
        if ruling.outcome is Outcome.NOT_A_SUBJECT:
            raise NotASubject(ruling.reason)
        subject = Subject(scope=Scope.WAITING, supplied_by=Supplier.WIKIDATA)
    if ruling.outcome is Outcome.COVERED and profile.name == item.id:
        ruling = _NAMELESS
    if ruling.outcome is Outcome.COVERED and _resembles_one_staff_barred(subject, profile):
        ruling = _RESEMBLES
    fields: dict[str, object] = {"wikidata_id": item.id, "rule_reason": ruling.reason}
    if Trait.HUMAN in item.facts.kinds:
        fields["is_person"] = True
    if _rules_decide(subject, ruling):
        fields["scope"] = _SCOPES[ruling.outcome]
    if subject.supplied_by == Supplier.WIKIDATA:
        fields |= {each: list(getattr(profile, each)) for each in Subject.SUPPLIED}
    texts = {
        "name": profile.name,
        "description": Truncator(item.description).chars(LONGEST_DESCRIPTION),
        "wikipedia_title": item.wikipedia_title[:255],
        "isin": first_valid(item.isins, clean_isin),
        "lei": first_valid(item.leis, clean_lei),
    }
    fields |= {each: value for each, value in texts.items() if not getattr(subject, each)}
    if changed := {
        each: value for each, value in fields.items() if getattr(subject, each) != value
    }:
        for each, value in changed.items():
            setattr(subject, each, value)
        subject._change_reason = "Looked up in Wikidata"  # type: ignore[attr-defined]
        subject.save()
    return subject


def _known(item: Item, profile: Profile, asked_as: str) -> Subject | None:
    """By its id or, among those that have none, by a name and a domain together."""
    locked = Subject.objects.select_for_update(no_key=True)
    for item_id in filter(None, (item.id, asked_as)):
        if subject := locked.filter(wikidata_id=item_id).first():
            return subject
    for subject in Subject.objects.filter(wikidata_id="", fictional=False):
        if _share_a_name(subject, profile) and _share_a_domain(subject, profile):
            return locked.get(pk=subject.pk)
    return None


def _rules_decide(subject: Subject, ruling: Ruling) -> bool:
    if subject.scope == Scope.OPERATOR:
        return ruling.outcome is Outcome.REFUSED
    return subject.scope in SET_BY_RULE


def _resembles_one_staff_barred(subject: Subject, profile: Profile) -> bool:
    """A name alone tells nothing where Wikidata says that the two are different things."""
    by_staff = Subject.objects.barred().exclude(scope=Scope.RULE_REFUSED, consent_withdrawn_on=None)
    return not subject.is_covered and any(
        _share_a_domain(barred, profile)
        or (not barred.wikidata_id and _share_a_name(barred, profile))
        for barred in by_staff.exclude(pk=subject.pk)
    )


def _share_a_name(subject: Subject, profile: Profile) -> bool:
    return bool(name_keys(subject.profile) & name_keys(profile))


def _share_a_domain(subject: Subject, profile: Profile) -> bool:
    return bool(set(subject.domains) & set(profile.domains))


def _profile(item: Item) -> Profile:
    name = _usable(item.name) or item.id
    aliases = dict.fromkeys(map(_usable, item.aliases))
    kept = [alias for alias in aliases if len(alias) >= _SHORTEST_ALIAS and alias != name]
    own, affiliates = domains_of(item)
    return Profile(name, tuple(sorted(kept[:_MOST_ALIASES])), tuple(sorted(own)), tuple(affiliates))


def _usable(name: str) -> str:
    try:
        return clean_name(name)
    except ValidationError:
        return ""
