"""The warnings that go with a subject's words wherever they are sent."""

from django.utils.text import Truncator

from claims.models import Claim
from claims.standing import Standing
from reports.models import Report
from subjects.models import Subject


def titled(subject: Subject, title: str) -> str:
    return f"{'[Fictional] ' if subject.fictional else ''}{subject.name}: {title}"


def quoted(claim: Claim, longest: int = 700) -> str:
    words = Truncator(" ".join(claim.quote.split())).chars(longest)
    return f"{'' if claim.verified else 'unverified quote '}“{words}”"


def noticed(subject: Subject, notice: str) -> str:
    return f"A fictional subject. {notice}" if subject.fictional else notice


def notice_of(standing: Standing, engine: str) -> str:
    """`engine` is the report's, which stands in until there is a verdict."""
    engine = standing.verdict.engine if standing.verdict else engine
    subject = subject_of(standing.claim)
    return noticed(subject, standing.notice) if standing.notice else unreviewed(subject, engine)


def unreviewed(subject: Subject, engine: str) -> str:
    return noticed(subject, f"Machine-generated and unreviewed ({engine} engine).")


def subject_of(row: Claim | Report) -> Subject:
    assert row.subject is not None  # only a private analysis has none
    return row.subject
