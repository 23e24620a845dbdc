import logging
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.mail import send_mail
from django.utils import timezone

from claims.models import Claim, Document
from intake.limits import spend_request
from intake.models import Allowance, ReportRequest
from reports import holders
from reports.models import Job, Report
from responses.models import Reply
from subjects.models import Subject
from tests.support.clock import on_day
from tests.support.published import checked, report, statement

pytestmark = pytest.mark.django_db

# Each row of templates/upkeep/kept.html, with the tables that hold what it describes.
TABLES = {
    "addresses": "intake.Allowance",
    "requests": "intake.ReportRequest intake.HistoricalReportRequest",
    "messages": "responses.Reply responses.HistoricalReply responses.Recheck",
    "emails": "responses.Reply",
    "analyses": (
        "analyses.Analysis reports.Report reports.Candidate reports.Search reports.Visit "
        "reports.Lead claims.Document claims.Claim claims.FixedTest claims.Evidence claims.Vote "
        "claims.Verdict claims.Mention companies.Disclosure"
    ),
    "caches": "reports.CacheEntry reports.Host",
    "errors": "reports.Job",
    "calls": "reports.ModelCall reports.LocalWork",
    "tokens": (
        "publishing.ApiClient publishing.HistoricalApiClient quality.Partner "
        "quality.HistoricalPartner quality.PartnerLabel"
    ),
    "staff": (
        "auth.User sessions.Session admin.LogEntry claims.Review claims.Label claims.Erasure "
        "responses.Removal records.HistoricalSource records.Upload companies.HistoricalMatch"
    ),
    "subjects": "subjects.Subject subjects.HistoricalSubject claims.Watch companies.Match",
}
# A new model goes here only if it can hold nothing that a visitor sent, and nothing about anyone.
IMPERSONAL = """
    auth.Group auth.Permission contenttypes.ContentType claims.Chain claims.LedgerEntry
    quality.Evaluation quality.Prediction records.Source reports.Edition reports.Link
    reports.Service reports.MethodVersion quality.DriftAlert records.DataSet records.Company
    records.Target records.Emissions records.Indicator records.Observation quality.Figures
    publishing.CurrentEdition publishing.ListedClaim publishing.ListedPassage
    publishing.ListedCorrection
"""


@pytest.fixture
def after(monkeypatch):
    today = timezone.localdate()
    return lambda days: on_day(monkeypatch, today + timedelta(days=days))


def test_every_table_is_on_the_privacy_page_or_holds_nothing_personal(client):
    tables = {model._meta.label for model in apps.get_models() if not model._meta.proxy}
    assert tables == {*" ".join(TABLES.values()).split(), *IMPERSONAL.split()}
    page = client.get("/privacy/").text
    assert [row for row in TABLES if f'id="kept-{row}"' not in page] == []


def test_only_replies_and_staff_have_a_column_for_an_email_or_network_address():
    kinds = ("EmailField", "GenericIPAddressField")
    fields = (field for model in apps.get_models() for field in model._meta.fields)
    found = {str(field) for field in fields if type(field).__name__ in kinds}
    assert found == {"responses.Reply.email", "auth.User.email"}


def test_an_email_goes_once_decided_or_never_confirmed_and_a_representative_stays_one(after):
    subject = Subject.objects.create(name="Tern Rail", mail_domains=["tern.example"])
    claim, now = statement(report(subject=subject), "We will open it."), timezone.now()
    decided = {"state": "answered", "decided_at": now + timedelta(days=10), "confirmed_at": now}
    for email, fields in {
        "never@post.example": {},
        "waiting@post.example": {"confirmed_at": now},
        "press@tern.example": decided,
        "reader@post.example": decided,
    }.items():
        Reply.objects.create(kind="reply", claim=claim, email=email, text="See this.", **fields)
    for days, kept in [(29, 4), (31, 3), (39, 3), (41, 1)]:
        after(days)
        assert Reply.objects.exclude(email="").count() == kept
    stored = str([*Reply.objects.values(), *Reply.history.values()])
    assert (stored.count("@"), stored.count("post.example")) == (1, 1)
    assert [r.is_from_representative for r in Reply.objects.all()] == [False, False, True, False]


def test_counts_of_addresses_and_expired_sessions_go_though_no_one_visits(after, admin_client):
    spend_request(address="203.0.113.9")
    after(1)
    assert (Allowance.objects.count(), Session.objects.count()) == (0, 1)
    after(15)
    assert not Session.objects.exists()


def test_an_old_request_goes_with_its_history_unless_its_subject_has_a_newer_report(after):
    ReportRequest.objects.create(key="typed", name="Someone", reason="Not matched.")
    ReportRequest.objects.create(key="dropped").delete()
    subject = Subject.objects.create(name="Tern Rail")
    in_use = subject.requests.create(key="tern")
    after(179)
    assert ReportRequest.objects.count() == 2
    report(subject=subject)
    after(181)
    assert list(ReportRequest.objects.all()) == [in_use]
    assert set(ReportRequest.history.values_list("id", flat=True)) == {in_use.pk}
    after(361)
    assert not (ReportRequest.objects.exists())
    assert not (ReportRequest.history.exists())


def test_a_failed_jobs_error_goes_and_its_public_cause_stays(after):
    Job.objects.create(stage="mail", state="failed", error="Some words", public_cause="Down.")
    after(29)
    assert Job.objects.get(stage="mail").error
    after(31)
    assert Job.objects.values_list("error", "public_cause").get(stage="mail") == ("", "Down.")


def test_an_analysis_by_command_goes_with_its_text_unless_it_is_being_made(after):
    def analysis(**fields):
        day = timezone.localdate()
        return Report.objects.create(private=True, name="Tern", as_of=day, size=1, **fields)

    claim = checked(old := analysis(), "We will open it.", "true")
    old.candidates.create(url=claim.document.url, document=claim.document)
    in_hand = analysis(attendant=holders.me())
    after(89)
    assert Claim.objects.exists()
    after(91)
    assert list(Report.objects.all()) == [in_hand]
    assert not (Claim.objects.exists())
    assert not (Document.objects.exists())


def test_mail_files_go(after, settings, tmp_path):
    settings.RELIABILITY_HOME = tmp_path
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.EMAIL_FILE_PATH = tmp_path / "mail"
    send_mail("Hello", "Text", None, ["reader@post.example"])
    for days, kept in [(29, 1), (31, 0)]:
        after(days)
        assert len(list(tmp_path.glob("mail/*"))) == kept


def test_old_entries_leave_the_log_whole_while_it_is_open(after, settings, tmp_path):
    settings.RELIABILITY_HOME = tmp_path
    path, form = tmp_path / "steps.log", settings.LOGGING["formatters"]["plain"]
    handler = logging.FileHandler(path)
    handler.setFormatter(logging.Formatter(form["format"], style=form["style"]))

    def log(words, days):
        at = (timezone.now() + timedelta(days=days)).timestamp()
        handler.emit(logging.makeLogRecord({"msg": f"Failed\n  {words}", "created": at}))

    log("first", 0)
    log("second", 10)
    after(29)
    assert "first" in path.read_text()
    after(31)
    log("third", 0)
    handler.close()
    assert path.read_text().splitlines()[1::2] == ["  second", "  third"]


@pytest.mark.parametrize("task", ["start_due", "send_due", "delete_expired", "forget_addresses"])
def test_a_task_of_the_timer_that_fails_stops_no_deleting(after, monkeypatch, task):
    Session.objects.create(session_key="old", expire_date=timezone.now())
    monkeypatch.setattr(f"reliability.timer.{task}", lambda *given, **named: 1 / 0)
    with pytest.raises(ExceptionGroup, match="division by zero"):
        after(2)
    assert not Session.objects.exists()
