from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from analyses.models import Analysis
from claims.models import Claim, Document, LedgerEntry
from engines.hosted.config import Model
from reports import uploads
from reports.models import Edition, Report
from reports.version import current_version
from subjects.models import Subject
from tests.support.archives import NAME, own, paper
from tests.support.clock import on_day
from tests.support.internet import Reply
from tests.support.published import words
from tests.support.reports import publish
from tests.support.wikidata import organisation, politician, serve_wikidata

SAID = "We will open the <b>dye</b> works at site D7 by 2019."
TEXT = f"{SAID}\n\nWe think that our cloth is the finest on the coast.\n\nWe sold batch B8 abroad."
ARCHIVE = [
    own("news", "2015-03-01", "We think that the mill has had a very pleasant year."),
    paper("dye", "2020-06-01", "Inspectors confirmed the works at site D7."),
]


@pytest.fixture(autouse=True)
def _subject(stand_in, tmp_path, settings):
    settings.RELIABILITY_HOME = tmp_path / "home"
    publish(tmp_path / "pages", ARCHIVE, aliases=["The Looms"])


@pytest.fixture
def send(client):
    return lambda **fields: client.post("/analyse/", {"subject": NAME} | fields)


@pytest.fixture
def result(client, send, monkeypatch, django_capture_on_commit_callbacks):
    def finished(**fields):
        address = send(**fields).url
        with django_capture_on_commit_callbacks(execute=True):
            on_day(monkeypatch, timezone.localdate() + timedelta(days=1))
        return client.get(address)

    return finished


def spooled(settings):
    return list((settings.RELIABILITY_HOME / "uploads").glob("*"))


def test_pasted_text_is_checked_and_shown_in_private(result, client, settings):
    entries = LedgerEntry.objects.count()
    page = result(text=TEXT, subject=" the looms ", said_on="3 March 2018")
    assert "<mark>We will open the &lt;b&gt;dye&lt;/b&gt; works at site D7" in page.text
    for shown in ("Resolved true", "Limited evidence", "35 of 100", "3 March 2018, by the visitor"):
        assert shown in words(page)
    assert "We have not confirmed that Marram Looms said any of this" in words(page)
    assert "finest" not in page.text
    assert "finest" in client.get(f"{page.request['PATH_INFO']}?all").text
    assert page["X-Robots-Tag"] == "noindex, nofollow"
    assert spooled(settings) == []

    claim = Claim.objects.get(quote=SAID)
    assert (Edition.objects.count(), LedgerEntry.objects.count()) == (1, entries)
    assert client.get(f"/claims/{claim.public_id}/").status_code == 404
    for address in ("/search/?q=dye", "/api/v1/claims", "/feed.atom", "/subjects/marram-looms/"):
        assert "site D7" not in client.get(address).text
    data = client.get(f"{page.request['PATH_INFO']}result.json").json()
    assert (data["documents"][0]["text"], data["claims"][0]["verdict"]) == (None, "true")


def test_subtitles_give_each_quote_its_time_and_say_that_the_speaker_is_assumed(result):
    cues = "1\n00:01:05,000 --> 00:01:09,000\nWe will open the works at site D7 by 2019.\n"
    page = words(result(file=SimpleUploadedFile("notes.pdf", cues.encode())))
    assert "At 1:05" in page
    assert "The speaker is assumed" in page


def test_a_file_that_cannot_be_read_names_the_cause_and_is_deleted(result, settings):
    page = words(result(file=SimpleUploadedFile("a.txt", b"\x89PNG\r\n" + bytes(200))))
    assert "It could not be read" in page
    assert "image" in page
    assert spooled(settings) == []


def test_a_link_is_read_from_the_web_if_the_archive_lacks_it(result, live):
    leaf = own("later", "2018-03-01", SAID)
    live.serve(leaf.url, Reply(leaf.as_bytes()))
    assert "Resolved true" in words(result(link="marram.example/later"))


def test_only_so_many_claims_are_checked_and_promises_come_first(result, settings):
    settings.RELIABILITY_ANALYSIS_CLAIMS = 1
    assert "1 was over this site’s limit" in words(result(text=TEXT))
    assert Claim.objects.get(status="not_sampled").kind == "factual"


def test_the_form_says_if_a_recording_would_leave_the_site(client, settings):
    assert "recording is sent" not in words(client.get("/analyse/"))

    settings.RELIABILITY_HOSTED_WHISPER = Model("openai/ears", "")
    assert "A recording is sent whole" in words(client.get("/analyse/"))


def test_until_it_is_finished_the_address_shows_its_progress(send, client):
    page = words(client.get(send(text=TEXT).url))
    assert "The analysis is being made" in page
    assert "Drawing the sample" not in page


def test_it_is_deleted_with_its_text_when_it_expires(result, client, monkeypatch):
    address = result(text=TEXT).request["PATH_INFO"]
    on_day(monkeypatch, Analysis.objects.get().expires_at.date() + timedelta(days=1))
    assert client.get(address).status_code == 404
    assert not Report.objects.filter(private=True).exists()
    assert not Document.objects.filter(text__contains="finest").exists()


def test_a_visitor_can_delete_it_before_it_is_read(
    send, client, settings, django_capture_on_commit_callbacks
):
    address = send(text=TEXT).url
    assert len(spooled(settings)) == 1
    with django_capture_on_commit_callbacks(execute=True):
        assert client.post(address, {"delete": "1"}, follow=True).status_code == 404
    assert (spooled(settings), Analysis.objects.count()) == ([], 0)


def test_it_shares_the_limit_on_requests_and_keeps_what_was_typed(send, settings):
    settings.RELIABILITY_REQUESTS_PER_ADDRESS = 1
    assert send(text=TEXT).status_code == 302
    refused = send(text="We sold batch B9.")
    assert (refused.status_code, "We sold batch B9." in refused.text) == (429, True)
    assert len(spooled(settings)) == 1


def test_bad_input_is_named_and_starts_nothing(send, monkeypatch):
    monkeypatch.setattr("analyses.forms.LARGEST_PAGE", 2**20)
    for fields, message in [
        ({}, "Give a link, a file or some text"),
        ({"text": TEXT, "link": "marram.example"}, "Give just one"),
        ({"link": "file:///notes.txt"}, "Give one link to a public web page"),
        ({"text": "x" * 200_001}, "200,000 characters or fewer"),
        ({"file": SimpleUploadedFile("a.mp3", b"x" * 2**20 + b"x")}, "over the limit of 1 MiB"),
        ({"file": SimpleUploadedFile("a.pdf", b"")}, "That file is empty"),
        ({"text": TEXT, "said_on": "2999-01-01"}, "can’t be in the future"),
        ({"text": TEXT, "subject": ""}, "Type the name"),
    ]:
        assert message in words(send(**fields))
    assert not Analysis.objects.exists()


def test_a_subject_that_is_refused_gets_no_analysis_and_loses_those_it_had(send, client):
    address = send(text=TEXT).url
    Subject.objects.update(scope="refused")
    assert "outside what this site covers" in words(send(text=TEXT, subject="The Looms"))
    assert client.get(address).status_code == 404


def test_a_new_name_goes_through_the_scope_rules(send, live):
    namesakes = [organisation(q, "Tern Rail", f"https://{q.lower()}.example") for q in ("Q1", "Q2")]
    serve_wikidata(live, [*namesakes, politician("Q4", "Ann Lee")])
    assert "outside what this site covers" in words(send(text=TEXT, subject="Ann Lee"))
    assert 'value="item:Q2"' in send(text=TEXT, subject="Tern Rail").text
    assert send(text=TEXT, subject="Tern Rail", picked="item:Q2").status_code == 302
    assert Analysis.objects.get().report.domains == ["q2.example"]
    assert Report.objects.public().count() == 1


def test_a_document_of_too_many_statements_is_refused_and_not_kept(result, monkeypatch):
    monkeypatch.setattr("reports.steps.extract.MOST_FROM_A_VISITOR", 2)
    assert "more than 2 statements" in words(result(text=TEXT))
    assert not Document.objects.filter(text__contains="batch B8").exists()


def test_one_that_an_upgrade_interrupted_is_made_again_at_its_address(
    send, client, django_capture_on_commit_callbacks
):
    address = send(text=TEXT).url
    Report.objects.filter(private=True).update(method_version="0.0.1+00000000")
    with django_capture_on_commit_callbacks(execute=True):
        assert "Progress" in words(client.get(address))
    again = Report.objects.get(private=True)
    assert again.method_version == current_version()
    assert again.jobs.unfinished().exists()
    assert uploads.path_of(again.candidates.get().url).exists()


def test_one_that_an_upgrade_interrupted_after_its_upload_was_read_says_so(send, client):
    address = send(text=TEXT).url
    uploads.discard(Report.objects.get(private=True).candidates.get().url)
    Report.objects.filter(private=True).update(method_version="0.0.1+00000000")
    assert "upgraded before the analysis was finished" in words(client.get(address))
