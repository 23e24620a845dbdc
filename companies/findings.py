"""Making disclosure findings, and making them again when what they lacked has come."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction

from claims.models import Claim
from companies import matching
from companies.countries import is_about_a_country
from companies.models import COMPANY_SOURCES, Disclosure
from companies.register import Result, Sought
from method.disclosure import Listing, Topic, finding_on, topic_of
from method.subjects import Profile
from records.models import Company, DataSet, Target
from subjects.models import Subject
from subjects.scope import OutOfScope, stored_subject

_Found = Mapping[DataSet, Result]


def store_findings(claims: Iterable[Claim], *, profile: Profile, subject: Subject | None) -> None:
    """For claims that have just been stored. An analysis has a profile and no subject."""
    topics = [(c, topic) for c in claims if c.verified and (topic := topic_of(c.quote))]
    topics = [(c, topic) for c, topic in topics if not is_about_a_country(c.quote, profile)]
    if not topics:
        return
    subject = subject or _stored(profile)
    if subject and subject.is_person:
        return
    lists = matching.current_lists(fictional=bool(subject and subject.fictional))
    if subject:
        found = matching.find_or_ask(subject, lists)
    else:
        wanted = Sought(profile.name, profile.aliases)
        found = {each: matching.find(wanted, each, None) for each in lists}
    basis = _basis(found)
    Disclosure.objects.bulk_create(_finding(claim.pk, topic, basis) for claim, topic in topics)


@transaction.atomic
def bring_up_to_date(subject: Subject, *, to_current_list: bool = False) -> int:
    """Add a finding wherever one lacked a list or a match, or rests on a match that has changed.

    Any other goes on citing its version, unless `to_current_list`. Returns how many were added.
    """
    # The lock keeps two callers from adding the same finding.
    subject = Subject.objects.select_for_update(no_key=True).get(pk=subject.pk)
    stored = Disclosure.objects.filter(claim__subject=subject)
    if subject.is_person:
        stored.delete()
        subject.matches.all().delete()
        return 0
    found = matching.find_or_ask(subject, matching.current_lists(fictional=subject.fictional))
    in_force = {each.claim_id: each for each in stored.select_related("data_set")}.values()
    if not in_force:
        return 0
    basis = _basis(found)
    cited = {each.data_set for each in in_force if each.data_set}
    match = matching.answers_of([subject]).get((subject.pk, DataSet.Publisher.SBTI))
    then = {each: matching.find(matching.sought(subject), each, match) for each in cited}
    added = []
    for old in in_force:
        new = _finding(old.claim_id, Topic(old.topic), basis)
        stands = not to_current_list and _stands(old, new, then, subject)
        if not stands and _cited(new) != _cited(old):
            added.append(new)
    return len(Disclosure.objects.bulk_create(added))


def on_import(instance: DataSet, created: bool, **signal: Any) -> None:
    if created and instance.source in COMPANY_SOURCES:
        transaction.on_commit(_bring_all_up_to_date, robust=True)


def on_subject_saved(instance: Subject, raw: bool, **signal: Any) -> None:
    if not raw:
        covered = Subject.objects.covered().filter(pk=instance.pk)
        transaction.on_commit(lambda: [bring_up_to_date(each) for each in covered], robust=True)


def _bring_all_up_to_date() -> None:
    for subject in Subject.objects.covered().filter(is_person=False):
        bring_up_to_date(subject)


def _stored(profile: Profile) -> Subject | None:
    try:
        return stored_subject(profile)
    except OutOfScope:  # several have the name, so none of their codes can be used
        return None


def _basis(found: _Found) -> dict[str, Any]:
    rows = [result.row.pk for result in found.values() if result.row]
    reporters = Company.objects.filter(pk__in=rows, emissions__isnull=False)
    basis: dict[str, Any] = {"reporter": reporters.order_by("data_set__dated", "pk").last()}
    sbti = next((each for each in found if each.source == DataSet.Publisher.SBTI), None)
    if sbti is None:
        return basis | {"listing": Listing.NO_LIST}
    if (row := found[sbti].row) is None:
        listing = Listing.DOUBTFUL if found[sbti].doubts else Listing.ABSENT
        return basis | {"listing": listing, "data_set": sbti}
    targets = Target.objects.filter(company=row.pk, kind=Target.Kind.NET_ZERO, validated=True)
    listing = Listing.VALIDATED if targets.exists() else Listing.NOT_VALIDATED
    return basis | {"listing": listing, "data_set": sbti, "company_id": row.pk}


def _finding(claim: int, topic: Topic, basis: dict[str, Any]) -> Disclosure:
    fields = basis if topic is Topic.REDUCTION else basis | {"reporter": None}
    finding = finding_on(topic, basis["listing"]) or ""
    return Disclosure(claim_id=claim, topic=topic, finding=finding, **fields)


def _stands(old: Disclosure, new: Disclosure, then: _Found, subject: Subject) -> bool:
    """`then` is how the subject matches today, in the versions that its findings cite."""
    if not (old.finding and old.data_set) or old.data_set.fictional != subject.fictional:
        return False
    result = then[old.data_set]
    same_row = not result.doubts and (result.row.pk if result.row else None) == old.company_id
    figures = [each.reporter.key if each.reporter else None for each in (old, new)]
    return same_row and figures[0] == figures[1]


def _cited(finding: Disclosure) -> tuple[object, ...]:
    return finding.listing, finding.data_set_id, finding.company_id, finding.reporter_id
