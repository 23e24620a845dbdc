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
    can be mended. They only add to those that staff entered.
    """
    key = name_key(asked.name)
    for barred in Subject.objects.barred():
        if key in map(name_key, barred.profile.names):
            raise OutOfScope(f"{barred.name} is not covered: {_why_barred(barred)}.")
    stored = Subject.objects.named(asked.name).first()
    if stored is None:
        if needs_scope and not asked.domains:
            raise OutOfScope(
                f"No subject called {asked.name!r} is stored. To vouch that it is in scope, give "
                "its website, as in --domain example.org; or have staff add it in the admin."
            )
        return _in_order(asked)
    known = stored.profile
    if stored.scope == Scope.OPERATOR:
        aliases, domains = asked.aliases or known.aliases, asked.domains or known.domains
    else:
        aliases, domains = asked.aliases + known.aliases, asked.domains + known.domains
    return _in_order(replace(known, aliases=aliases, domains=domains))


@transaction.atomic
def vouch_for(*, profile: Profile, fictional: bool = False) -> Subject:
    """Store the subject on the operator's word. What staff have entered is left as it is."""
    lists = {"aliases": list(profile.aliases), "domains": list(profile.domains)}
    by = {"scope": Scope.OPERATOR, "supplied_by": Supplier.OPERATOR}
    subject, _ = Subject.objects.select_for_update(no_key=True).get_or_create(
        key=name_key(profile.name),
        defaults={"name": profile.name, "fictional": fictional, **by, **lists},
    )
    if subject.scope == Scope.OPERATOR and subject.profile != profile:
        subject.aliases, subject.domains = lists["aliases"], lists["domains"]
        subject.save()
    return subject


def _why_barred(subject: Subject) -> str:
    if subject.consent_withdrawn_on:
        return "its consent was withdrawn"
    return "staff refused it" if subject.scope == Scope.REFUSED else "no consent is on file"


def _in_order(profile: Profile) -> Profile:
    """The same profile whatever order its parts were typed in."""
    aliases = sorted(set(profile.aliases) - {profile.name})
    return replace(profile, aliases=tuple(aliases), domains=tuple(sorted(set(profile.domains))))
