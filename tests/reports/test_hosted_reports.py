"""The real hosted engine and litellm, against a stand-in model on loopback."""

import json
import threading

import pytest
from django.urls import reverse

from claims.models import Verdict
from engines.hosted.config import from_environment
from engines.hosted.prompts import PROMPTS
from reports.errors import ReportError
from reports.models import Candidate, ModelCall, Report
from reports.output import edition_json
from reports.version import current_version
from tests.support import chat
from tests.support.archives import own, paper
from tests.support.internet import Reply
from tests.support.reports import publish

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
PLACES = ["Aldreth", "Brindle", "Cawood", "Dunwich"]
THINGS = ["weaving shed", "dye house", "visitor centre", "wool store"]
LEAVES = [
    leaf
    for place, thing in zip(PLACES, THINGS, strict=True)
    for leaf in (
        own(place, "2014-03-01", f"We will open the {place} {thing} by June 2015.", title=place),
        paper(place, "2015-05-20", f"Marram Looms opened the {place} {thing} on 4 May 2015."),
    )
]


@pytest.fixture(autouse=True)
def _hosted(stand_in, internet, settings, monkeypatch):
    monkeypatch.setattr("engines.hosted.client.sleep", lambda seconds: None)
    settings.RELIABILITY_HOSTED = from_environment(
        {"RELIABILITY_MODEL": chat.serve_model(internet)}
    )
    settings.RELIABILITY_JOBS_AT_ONCE = 4


def spoil(internet, prompt, reply, *, about=""):
    def answer(request):
        name, data = chat.asked(request)
        spoilt = name.startswith(prompt) and about in json.dumps(data.get("claim", data))
        return reply if spoilt else chat.answer(request)

    internet.serve(chat.PATH, answer)


def test_every_call_is_recorded_without_its_text_and_a_claim_takes_few(tmp_path, internet):
    result = edition_json(publish(tmp_path, LEAVES))
    assert result["engine"] == "hosted"
    assert [claim["verdict"] for claim in result["claims"]] == ["true"] * 4
    assert result["usage"]["calls"] == len(internet.requests) <= 8 * 4
    for call in ModelCall.objects.all():
        assert call.fingerprint == PROMPTS[call.prompt].fingerprint
        assert (call.model, call.outcome) == ("openai/stand-in", "ok")
        assert min(call.input_tokens, call.output_tokens, call.seconds) > 0
    assert "Aldreth" not in str(list(ModelCall.objects.values()))


def test_jobs_wait_for_their_models_side_by_side(tmp_path, internet):
    all_four = threading.Barrier(4, timeout=30)

    def answer(request):
        if chat.asked(request)[0] == "statements":
            all_four.wait()
        return chat.answer(request)

    internet.serve(chat.PATH, answer)
    assert publish(tmp_path, LEAVES).documents_read == 4
    assert not all_four.broken


def test_the_models_are_part_of_the_version_and_their_addresses_are_not(settings):
    versions = []
    for seat in ("openai/a@http://127.0.0.1:1", "openai/a@http://127.0.0.1:2", "openai/b"):
        settings.RELIABILITY_HOSTED = from_environment({"RELIABILITY_MODEL": seat})
        versions.append(current_version())
    assert versions[0] == versions[1] != versions[2]


def test_a_report_pauses_at_its_budget_and_goes_on_when_it_is_raised(tmp_path, settings, internet):
    settings.RELIABILITY_BUDGET_TOKENS = limit = 22_000  # enough to read every page
    with pytest.raises(ReportError, match=r"paused at its budget.*RELIABILITY_BUDGET_TOKENS"):
        publish(tmp_path, LEAVES)
    report, made = Report.objects.get(), len(internet.requests)
    assert "spending limit" in report.trouble
    sizes = [call.input_tokens + call.output_tokens for call in report.calls.all()]
    assert limit <= sum(sizes) < limit + max(sizes)
    assert not Verdict.objects.exists()
    with pytest.raises(ReportError, match="paused"):
        publish(tmp_path, LEAVES)
    assert len(internet.requests) == made

    settings.RELIABILITY_BUDGET_TOKENS = 10**6
    assert publish(tmp_path, LEAVES).report == report
    assert report.calls.filter(prompt="statements").count() == 4


def test_dollars_are_a_limit_too_and_staff_can_grant_another_budget(
    tmp_path, settings, admin_client
):
    settings.RELIABILITY_BUDGET_USD = 0.0001
    seat = settings.RELIABILITY_HOSTED.reader.model.address
    settings.RELIABILITY_HOSTED = from_environment({"RELIABILITY_MODEL": f"openai/gpt-4o@{seat}"})
    with pytest.raises(ReportError, match="RELIABILITY_BUDGET_USD"):
        publish(tmp_path, LEAVES)
    assert ModelCall.objects.get().cost > 0.0001
    asked = {"action": "resume", "_selected_action": Report.objects.get().pk}
    for _ in range(2):
        admin_client.post(reverse("admin:reports_report_changelist"), asked)
    assert list(Report.objects.values_list("state", "budgets")) == [("working", 2)]


@pytest.mark.parametrize("prompt", ["tests", "evidence", "judge"])
def test_a_claim_that_gets_only_bad_replies_is_left_unchecked(tmp_path, internet, prompt):
    spoil(internet, prompt, chat.completion("I like trains."), about="Cawood")
    claims = edition_json(publish(tmp_path, LEAVES))["claims"]
    left = [claim for claim in claims if claim["verdict"] != "true"]
    assert [(c["status"], c["verdict"], "Cawood" in c["quote"]) for c in left] == [
        ("pending", None, True)
    ]


def test_a_report_that_would_lack_most_verdicts_stops_and_all_are_tried_again(tmp_path, internet):
    spoil(internet, "judge", chat.completion("{", finish="length"))
    with pytest.raises(ReportError, match="Judging failed"):
        publish(tmp_path, LEAVES)
    assert not Verdict.objects.exists()
    chat.serve_model(internet)
    assert publish(tmp_path, LEAVES).scores["promise"]["checked"] == 4


def test_a_model_that_is_down_costs_no_page_its_place(tmp_path, internet):
    spoil(internet, "statements", Reply("Down", 503))
    with pytest.raises(ReportError, match="Extracting statements failed on attempt 6"):
        publish(tmp_path, LEAVES[:2])
    assert not Candidate.objects.exclude(error="").exists()
