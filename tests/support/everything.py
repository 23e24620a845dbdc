"""A row in every table of ours. A new model needs a line here."""

from django.contrib.auth.models import User

from analyses import keeping
from claims.models import Erasure
from intake.limits import spend_request
from intake.models import ReportRequest
from publishing.models import ApiClient, ListedCorrection
from quality.models import DriftAlert, Evaluation, Figures, Partner
from records.models import DataSet, Upload
from reports.methodology.keeping import keep_running
from reports.models import Job, Link, Service
from reports.storage import DatabaseStorage
from responses.models import Recheck, Removal, Reply
from tests.support.copies import store_once
from tests.support.published import fill, publish, report
from tests.support.reviewing import rule


def store_one_of_everything(name, user):
    made = fill(report(name))
    publish(made)
    ReportRequest.objects.create(key=name, name=name, subject=made.subject)
    spend_request(address=name)
    Job.objects.create(report=made, stage="find")
    made.leads.create(url="https://tern.example/", is_own=True)
    made.searches.create(service="Sitemaps", query="tern.example", outcome="nothing")
    made.visits.create(url="https://tern.example/", outcome="blocked")
    made.calls.create(stage="judge", prompt_version=1, input_tokens=1, output_tokens=1)
    DatabaseStorage().put(name, b"", seconds=60)
    DatabaseStorage().hold_off(name, seconds=60)
    claim, job = made.claims.first(), Job.objects.create(stage="recheck")
    keeping.start(subject=made.subject, document="https://tern.example/", said_on=None, address="")
    keep_running()
    made.local_work.create(stage="judge", model="tern", calls=1, tokens=1, seconds=1)
    Figures.objects.create(name=name, measured_at=made.created_at)
    DriftAlert.objects.create(mix="sources", divergence=1)
    claim.mentions.create(document=claim.document, start=0, end=2, dated=made.as_of, move="made")
    Link.objects.get_or_create(document=claim.document, probed_on=made.as_of)
    Service.objects.create(name=name)
    Reply.objects.create(kind="error", claim=claim, writer="A reader", text="See the news.")
    Recheck.objects.create(test=claim.test, asked_by=user, job=job)
    Removal.objects.create(reason="Asked for.", ordered_by=user)
    rule(claim, "uphold", by=user)
    ListedCorrection.objects.create(id=claim.reviews.get().pk, report=made)
    claim.disclosures.create(topic="other", listing="no_list", finding="unverified")
    made.subject.matches.create(source="sbti")
    Evaluation.objects.create(key=name, rows=1).predictions.create(row="1", answer="true")
    Partner.objects.create(name=name, token_hash=name).labels.create(verdict=claim.verdict)
    ApiClient.objects.create(name=name, token_hash=name)
    data = DataSet.objects.create(source="cdp", name=name, dated=made.as_of)
    Upload.objects.create(source="cdp", file_name=name, size=1, uploaded_by=user)
    company = data.companies.create(row=2, name=name)
    company.targets.create(kind="net_zero")
    company.emissions.create(row=2, year=2020, scope=1, tonnes=5)
    data.indicators.create(code="co2", title="CO₂").observations.create(year=2020, row=2)
    Erasure.objects.create(claim=made.claims.last(), reason="Asked for.", ordered_by=user)


def start_with_everything():
    """With a superuser called admin. For a test that only starts from it: it may be a copy."""

    def store():
        store_one_of_everything("Tern Rail", User.objects.create_superuser("admin"))

    store_once("one of everything", store, also=[User])
