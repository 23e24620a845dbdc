"""Whether a subject may be reported on, and under which names and domains."""

from dataclasses import replace

from django.db import transaction

from method.subjects import Profile
from subjects.models import Scope, Subject, Supplier
from subjects.names import name_key


class OutOfScope(Exception):
    """The message says why, for the user."""


def covered_profile(asked: Profile, *, needs_scope: bool = True) -> Profile:
    """The profile to use for the subject as it was asked for. Nothing is stored.

    Domains or aliases that are given replace those that the operator gave before, so that a slip
    can be mended. They only add to those from staff or Wikidata.
    """
    stored = stored_subject(asked)
    _refuse_if_barred(asked, stored)
    if stored is None:
        if needs_scope and not asked.domains:
            raise OutOfScope(
                f"No subject called {asked.name!r} is stored. To vouch that it is in scope, give "
                "its website, as in --domain example.org; or have staff add it in the admin."
            )
        return asked.in_order()
    if stored.is_waiting and needs_scope and not asked.domains:
        raise out_of_scope(stored)
    known = stored.profile
    if _is_the_operators(stored):
        aliases, domains = asked.aliases or known.aliases, asked.domains or known.domains
    else:
        aliases, domains = asked.aliases + known.aliases, asked.domains + known.domains
    return replace(known, aliases=aliases, domains=domains).in_order()


def stored_subject(asked: Profile) -> Subject | None:
    """The subject that is meant, whatever its scope. Domains tell namesakes apart."""
    fitting = namesakes = list(Subject.objects.named(asked.name).order_by("wikidata_id"))
    if asked.domains:
        fitting = [each for each in namesakes if set(each.domains) & set(asked.domains)]
        # Other domains mend or add to a subject that no item defines. Else they make a namesake.
        fitting = fitting or [s for s in namesakes if not s.wikidata_id or _is_the_operators(s)][:1]
    if len(fitting) > 1:
        fitting = [each for each in fitting if each.is_covered] or fitting
        same = [each for each in fitting if each.profile.in_order() == asked.in_order()]
        if len(fitting) > 1 and not same:
            listed = "; ".join(map(_told_apart, fitting))
            raise OutOfScope(
                f"Several subjects are called {asked.name!r}: {listed}. Give the Wikidata id of "
                "one as the name, or a --domain that only it has."
            )
        fitting = same or fitting
    return fitting[0] if fitting else None


@transaction.atomic
def vouch_for(*, profile: Profile, fictional: bool = False) -> Subject:
    """Store the subject on the operator's word. Lists from staff or Wikidata stay as they are."""
    lists = {"aliases": list(profile.aliases), "domains": list(profile.domains)}
    by = {"scope": Scope.OPERATOR, "supplied_by": Supplier.OPERATOR}
    locked = Subject.objects.select_for_update(no_key=True)
    if stored := stored_subject(profile):
        subject = locked.get(pk=stored.pk)
    else:
        subject, _ = locked.get_or_create(
            key=name_key(profile.name),
            wikidata_id="",
            defaults={"name": profile.name, "fictional": fictional, **by, **lists},
        )
    if subject.is_waiting and profile.domains:
        subject.scope = Scope.OPERATOR
        subject.save()
    if _is_the_operators(subject) and subject.profile != profile:
        subject.aliases, subject.domains = lists["aliases"], lists["domains"]
        subject.save()
    return subject


def out_of_scope(subject: Subject) -> OutOfScope:
    """For the operator, who may know more than a visitor is told."""
    if subject.is_waiting:
        advice = "They decide in the admin. Or vouch for it with --domain."
        parts = (f"{subject.name} waits for staff.", subject.rule_reason, advice)
        return OutOfScope(" ".join(filter(None, parts)))
    if subject.consent_withdrawn_on:
        why = ": its consent was withdrawn."
    elif subject.scope == Scope.RULE_REFUSED:
        why = f". {subject.rule_reason} If you mean another of that name, staff can add it."
    else:
        why = (
            ": staff refused it." if subject.scope == Scope.REFUSED else ": no consent is on file."
        )
    return OutOfScope(f"{subject.name} is not covered{why}")


def name_keys(profile: Profile) -> set[str]:
    return set(map(name_key, profile.names))


def _refuse_if_barred(asked: Profile, stored: Subject | None) -> None:
    for barred in Subject.objects.barred():
        if barred == stored:
            raise out_of_scope(barred)
        names, domains = name_keys(asked), set(asked.domains)
        # What a covered subject is known by stands against a namesake, or else a visitor could
        # bar it by asking for one. Only the operator's own word yields, and only to staff.
        by_staff = barred.scope != Scope.RULE_REFUSED or bool(barred.consent_withdrawn_on)
        if stored and not stored.is_waiting and not (by_staff and _is_the_operators(stored)):
            names, domains = names - name_keys(stored.profile), domains - set(stored.domains)
        if names & name_keys(barred.profile) or (by_staff and domains & set(barred.domains)):
            raise out_of_scope(barred)


def _is_the_operators(subject: Subject) -> bool:
    return subject.scope == Scope.OPERATOR and subject.supplied_by == Supplier.OPERATOR


def _told_apart(subject: Subject) -> str:
    return ", ".join(filter(None, [subject.wikidata_id, subject.description, *subject.domains]))
