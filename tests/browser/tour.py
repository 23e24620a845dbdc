"""A site that starts empty and fills up, and each of its pages in every state that looks different.

Each function asks for its pages through `see`, which checks that a page is in the state meant.
"""

from datetime import date, timedelta
from unittest import mock

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.test import Client, override_settings
from django.utils import timezone

from claims.models import Claim, Watch
from companies.findings import store_findings
from records.sample import import_sample
from reports.jobs import run_job
from reports.methodology import keeping
from reports.models import Job, Link, MethodVersion, Report
from reports.version import pack
from responses.erasing import finding
from responses.erasing.carrying_out import erase
from responses.models import Reply
from subjects.models import Subject
from tests.support import published, reports
from tests.support.archives import NAME, own, paper, sample_leaves
from tests.support.reviewing import REPLY, rule
from tests.support.wikidata import organisation, politician, serve_wikidata

_LOOMS = "/subjects/marram-looms/"
_OLD = "0.0.9+0123abcd"
_MOVED = [
    own("dye/1", "2015-03-01", "We will open the dye works at site D1 by 2016."),
    own("dye/2", "2017-03-01", "We will open the dye works at site D1 by 2018."),
    paper("dye", "2017-06-01", "Inspectors refuted the date for site D1."),
]


def tour(folder, internet):
    """Every response, by what was asked for and what it shows."""
    client, seen = Client(raise_request_exception=False), {}

    def see(address, shows, post=None, *, using=client):
        ask = using.get if post is None else using.post
        response = ask(address, post, follow=True)
        assert shows in published.words(response), f"{address} does not show “{shows}”"
        seen[f"{address}, showing “{shows}”"] = response
        return response

    _an_empty_site(see)
    _errors(see)
    reports.publish(folder, [*sample_leaves(), *_MOVED], size=15, fictional=True)
    staff = User.objects.create_superuser("staff")
    _asking(see, internet)
    _analysing(see)
    _official_data(see)
    _reports(see)
    _replying(see, staff)
    _decisions(see, staff)
    _the_method(see)
    return seen


def _claim(code):
    claim = Claim.objects.get(quote__regex=rf"{code} ", repeat_of=None, private=False)
    return claim, f"/claims/{claim.public_id}/"


def _an_empty_site(see):
    see("/", "No reports yet")
    see("/coming-due/", "0 claims")
    see("/corrections/", "There were none")
    see("/companies/", "No subject has a record")
    see("/indicators/", "not imported any")
    see("/countries/", "none yet")
    see("/calibration/hosted/", "never been measured")
    see("/search/?q=wool", "Nothing was found")


def _errors(see):
    see("/nowhere/", "Page not found")
    see("/requests/", "could not be read", {"item": "?"})
    see("/requests/", "could not be accepted", {}, using=Client(enforce_csrf_checks=True))
    for error, shows in ((RuntimeError, "went wrong"), (PermissionDenied, "not open to you")):
        with mock.patch("intake.views.home.SearchForm", side_effect=error):
            see("/", shows)


def _asking(see, internet):
    gull = organisation("Q1", "Gull Bus", "https://gull.example")
    serve_wikidata(internet, [gull, politician("Q2", "Ann Lee")])
    see("/?q=marram", "1 match")
    see("/?q=gull", "Ask for a report on Gull Bus")
    see("/requests/", "There is a problem", {"name": ""})
    see("/requests/", "Not covered", {"item": "Q2"})
    see("/requests/", "Waiting for staff", {"name": "Wren Air"})
    see("/requests/", "is being made", {"item": "Q1"})
    begun = Report.objects.filter(name="Gull Bus")
    Job.objects.filter(report__in=begun).update(state="failed", public_cause="The site is down.")
    begun.update(state="failed")
    see("/subjects/gull-bus/progress/", "could not be finished")
    begun.update(method_version=_OLD)
    see("/subjects/gull-bus/progress/", "No report is under way")
    with override_settings(RELIABILITY_REQUESTS_PER_ADDRESS=0):
        see("/requests/", "A limit has been reached", {"name": "Owl Post"})


def _analysing(see):
    see("/analyse/", "There is a problem", {})
    text = "We will open the new weaving shed at site S0 by 2013.\n\nWe think that wool is lovely."
    sent = see("/analyse/", "Progress", {"subject": NAME, "text": text, "said_on": "1 May 2012"})
    while job := Job.objects.due(timezone.now()).filter(report__private=True).first():
        run_job(job.pk)
    see(f"{sent.wsgi_request.path}?all", "Resolved true")
    see("/analyse/expired/", "No analysis is here")


def _official_data(see):
    for name in ("Tarnwick Energy Co-operative", "Skelder Cement"):
        Subject.objects.create(name=name, fictional=True)
    import_sample()
    made = published.report(subject=Subject.objects.get(name="Tarnwick Energy Co-operative"))
    claim = published.checked(made, "We have a net-zero target for the whole business.", "true")
    store_findings([claim], profile=made.profile, subject=made.subject)
    published.publish(made)
    see(f"/claims/{claim.public_id}/", "Climate disclosure")
    see("/companies/", "Validated")
    see("/subjects/tarnwick-energy-co-operative/targets/", "Validated")
    see("/companies/compare/?first=tarnwick-energy-co-operative&second=skelder-cement", "ambitious")
    see("/indicators/", "Freshness")
    see("/countries/", "Fictional")
    see("/countries/xta/", "Year by year")


def _reports(see):
    made = published.fill(published.report())
    long = "x" * 300
    page = published.document(f"https://example.org/{long}", "")
    claim = published.checked(made, long, "true", "true", "mixed", document=page)
    for test in (None, claim.test):
        made.searches.create(test=test, service="Tavily", query=long, outcome="failed")
        made.visits.create(test=test, url=f"{page.url}?{test}", outcome="failed", reason="Down.")
    published.publish(made)
    today = date(2025, 3, 1)
    Watch.objects.update_or_create(claim=claim, defaults={"source": "gone", "noticed_on": today})
    cited = claim.test.evidence.get().document
    Link.objects.create(document=cited, probed_on=today, missing_since=today, is_dead=True)

    see("/", "Recent reports")
    see(_LOOMS, "Promises and predictions over time")
    see("/subjects/tern-rail/?kind=rumour", "There is a problem")
    see(f"{_LOOMS}editions/1/statements/", "Opinion")
    see("/subjects/tern-rail/editions/1/sample/", "What we could not read")
    see("/subjects/tern-rail/editions/1/provenance/?kind=promise", "pages cited")
    see(f"/claims/{claim.public_id}/", "Dead link")
    see(_claim("D1")[1], "This promise over time")
    see(_claim("H1")[1], "Not yet due")
    see(_claim("S7")[1], "Unresolvable")
    see("/search/?q=line", "Resolved true")
    see("/coming-due/", "hall H1")
    see("/compare/?subject=marram-looms&subject=tern-rail", "can’t tell")
    see("/compare/?name1=Tern+Rial&name2=", "There is a problem")


def _replying(see, staff):
    claim, address = _claim("S2")
    see(f"{address}reply/", "There is a problem", {"link": "no link", "email": "a@"})
    see(f"{address}error/", "Report an error")
    fields = REPLY | {"link": "example.org/news", "email": "press@example.org"}
    status = see(f"{address}reply/", "We have your message", fields).wsgi_request.path
    reply = Reply.objects.get()
    see(f"/replies/confirm/{reply.email_token}/", "Is this yours?")
    see("/challenges/", "We have your message", REPLY)
    see("/challenges/", "Challenges so far")
    with override_settings(RELIABILITY_HELD_ENGINES=["scripted"]):
        see(address, "Held for review")
        see(_LOOMS, "Held for review")
        see(f"{_LOOMS}editions/1/bundle.json", "not ready")
    rule(claim, "correct", answer="true", by=staff, replies=[reply.pk])
    see(status, "Staff have answered")
    see(address, "Verdict corrected")


def _decisions(see, staff):
    for code, action, shows in (("S0", "withdraw", "Staff withdrew"), ("S1", "void", "Superseded")):
        claim, address = _claim(code)
        rule(claim, action, by=staff)
        see(address, shows)
    _, address = _claim("S3")
    erase(lambda: finding.of_words("weaving shed at site S3"), reason="Private.", by=staff)
    see(address, "staff erased text")
    see(f"{_LOOMS}editions/1/", "Not current")

    subject = Subject.objects.get(name="Tarnwick Energy Co-operative")
    subject.consent_withdrawn_on = timezone.localdate() - timedelta(days=1)
    subject.save()
    erase(lambda: finding.of_subject(subject), reason="Consent was withdrawn.", by=staff)
    see(f"/claims/{subject.claims.get().public_id}/", "This was removed")
    see(f"/corrections/{timezone.localdate().year}/", "Removals")


def _the_method(see):
    kept = MethodVersion.objects.get()
    files = kept.files | {"method/grading.py": "GRACE_DAYS = 14\n"}
    MethodVersion.objects.update(version=_OLD, packed=pack(files))
    keeping.keep_running()
    see("/how-it-works/", "Known limits")
    see("/calibration/", "Against labels by people")
    see("/methodology/", "Self-audit")
    see(f"/methodology/versions/{_OLD}/", "earlier version")
    see(f"/methodology/changes/?from={_OLD.replace('+', '%2B')}", "GRACE_DAYS")
    see("/methodology/versions/0.0.1+00000000/", "has no text")
    see("/api/v1/docs", "Shapes")
    see("/privacy/", "Privacy")
    see("/terms/", "Terms")
    see("/crawler/", "robots.txt")
    see("/admin/login/", "Username")
