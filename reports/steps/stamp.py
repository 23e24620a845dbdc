"""The end of step 4: have an authority stamp the chain as far as its latest test."""

from base64 import b64encode

from django.conf import settings

from claims import ledger
from claims.models import LedgerEntry
from proof.chain import Kind, Record
from reports import outside
from reports.errors import ReportError
from reports.models import Job, Report
from reports.steps import Save
from sources.web import Outage

_SERVICE = "The timestamp authority"
_LARGEST_REPLY = 100_000


def items(report: Report) -> list[str]:
    if not (settings.RELIABILITY_TSA_URL and report.chain_id):
        return []
    entries = LedgerEntry.objects.filter(chain=report.chain_id)
    last = entries.filter(kind=Kind.TEST).last()
    if last is None or entries.filter(kind=Kind.STAMP, row=last.position).exists():
        return []
    return [str(last.position)]


def run(job: Job) -> Save:
    return stamp(job.report, job.item)


def stamp(report: Report, position: str) -> Save:
    entries = LedgerEntry.objects.filter(chain=report.chain_id)
    reply = stamp_of(entries.get(position=position).hash) if settings.RELIABILITY_TSA_URL else b""

    def save() -> None:
        if reply and not entries.filter(kind=Kind.STAMP, row=position).exists():
            facts = {"covers": int(position), "reply": b64encode(reply).decode()}
            ledger.append(report.chain_id, [Record(Kind.STAMP, position, facts)])

    return save


def stamp_of(head: str) -> bytes:
    from proof import stamps  # the web process has no use for its libraries

    trust, request = settings.RELIABILITY_TSA_ROOTS, stamps.request_for(head)
    try:
        roots = stamps.read_roots(trust) if trust else []
    except stamps.BadStamp as error:
        raise ReportError("RELIABILITY_TSA_ROOTS names no file of certificates.") from error
    response = outside.fetcher().call(
        settings.RELIABILITY_TSA_URL,
        service=_SERVICE,
        headers={"Content-Type": "application/timestamp-query"},
        body=request.as_bytes(),
        gap=1,
        limit=_LARGEST_REPLY,
    )
    if response.status != 200:
        raise Outage(f"{_SERVICE} answered with status {response.status}.")
    try:
        stamps.check_stamp(response.body, head, roots, nonce=request.nonce)
    except stamps.BadStamp as error:
        raise Outage(f"{_SERVICE} sent a stamp that can't be used. {error}") from error
    return response.body
