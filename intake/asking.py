"""What a request does. Only new work costs an allowance: a report, or a task for staff."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from intake import limits
from intake.models import ReportRequest, ReportRequestQuerySet
from reports import outside
from reports.jobs import resume_report
from reports.models import Report
from reports.requests import request_report, requested_report
from sources.services.wikidata import Item, Wikidata
from sources.web import SourceError
from subjects.lookup import LOOK_UP_FAILURES, NotASubject, configured_wikidata, store_item
from subjects.models import Scope, Subject
from subjects.names import LONGEST_NAME, name_key

_NOT_LOOKED_UP = "It could not be looked up in Wikidata."
_NOT_MATCHED = "The name was not matched to an item in Wikidata."


class NoSuchItem(Exception):
    pass


def wikidata() -> Wikidata:
    """Raises SourceError when it is switched off."""
    if (service := configured_wikidata(outside.fetcher(), outside.storage())) is None:
        raise SourceError("Wikidata is switched off, by RELIABILITY_WIKIDATA_URL.")
    return service


def ask_for_item(*, item_id: str, address: str) -> ReportRequest:
    """Raises LimitReached or NoSuchItem. Call it outside any transaction."""
    stored = Subject.objects.filter(wikidata_id=item_id).first()
    # The rules are run afresh before each new report, since a person may have taken office.
    if stored and (stored.scope != Scope.RULE_COVERED or requested_report(stored)):
        return ask_for_subject(subject=stored, address=address)
    if declined := _open(item_id).filter(declined=True).first():
        return declined
    limits.spend_look_up(address=address)
    today = timezone.localdate()
    try:
        item = _item(item_id, today)
    except LOOK_UP_FAILURES:
        if stored:
            return ask_for_subject(subject=stored, address=address)
        return _ask_staff(item_id, address, wikidata_id=item_id, reason=_NOT_LOOKED_UP)
    with transaction.atomic():  # so that a request over the limit leaves no subject behind
        try:
            subject = store_item(item=item, today=today, asked_as=item_id)
        except NotASubject as refusal:
            fields = _declined(item, refusal)
            return ReportRequest.objects.update_or_create(fields, key=item_id, subject=None)[0]
        for earlier in _open(item_id):
            _link(earlier, subject)
        return ask_for_subject(subject=subject, address=address)


@transaction.atomic
def ask_for_subject(*, subject: Subject, address: str) -> ReportRequest:
    # The lock makes requests at the same moment take turns, so that only the first one pays.
    subject = Subject.objects.select_for_update(no_key=True).get(pk=subject.pk)
    key = subject.wikidata_id or _typed(subject.name)
    request = subject.requests.filter(key=key).first()
    if subject.is_covered and not requested_report(subject):
        limits.spend_request(address=address)
        request_report(subject=subject)
    elif subject.is_waiting and not request:
        limits.spend_request(address=address)
    return request or subject.requests.create(
        key=key, name=subject.name, wikidata_id=subject.wikidata_id
    )


def ask_by_name(*, name: str, address: str) -> ReportRequest:
    """`name` has been through the private-life filter."""
    return _ask_staff(_typed(name), address, name=name, reason=_NOT_MATCHED)


@transaction.atomic
def try_again(*, report: Report, address: str) -> None:
    report.lock()
    if report.state == Report.State.FAILED:
        limits.spend_retry(address=address, report_id=report.pk)
        resume_report(report=report)


def look_up_again(*, request: ReportRequest) -> None:
    """For staff, who have no limit. Raises NoSuchItem, or one of LOOK_UP_FAILURES."""
    today = timezone.localdate()
    item = _item(request.wikidata_id, today)
    with transaction.atomic():
        try:
            subject = store_item(item=item, today=today, asked_as=request.wikidata_id)
        except NotASubject as refusal:
            request.declined, request.reason = True, str(refusal)
            request.save()
            return
        _link(request, subject)
        if subject.is_covered:
            request_report(subject=subject)


@transaction.atomic
def _ask_staff(key: str, address: str, **fields: str) -> ReportRequest:
    request, is_new = ReportRequest.objects.get_or_create(fields, key=key, subject=None)
    if is_new:
        limits.spend_request(address=address)
    return request


def _item(item_id: str, today: date) -> Item:
    if (item := wikidata().item(item_id, today=today)) is None:
        raise NoSuchItem(f"Wikidata has no item {item_id}.")
    return item


def _open(key: str) -> ReportRequestQuerySet:
    return ReportRequest.objects.filter(key=key, subject=None)


def _link(request: ReportRequest, subject: Subject) -> None:
    request.subject, request.declined, request.reason = subject, False, ""
    request.name = request.name or subject.name
    request.save()


def _declined(item: Item, refusal: NotASubject) -> dict[str, object]:
    name = item.name[:LONGEST_NAME]
    return {"name": name, "wikidata_id": item.id, "declined": True, "reason": str(refusal)}


def _typed(name: str) -> str:
    """A key that no item's id can equal."""
    return f"name:{name_key(name)}"
