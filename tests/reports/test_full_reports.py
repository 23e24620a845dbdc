"""Full depth: the register, the stop rule, and a report that goes on by itself."""

import json
from collections import Counter

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from claims.models import Claim, Watch
from engines.metering import BudgetSpent
from method import register
from method.subjects import Profile
from proof.chain import Kind
from proof.replay import Replay
from publishing.models import ListedClaim
from reports import jobs, resources, tasks
from reports.bundles import bundle_of
from reports.models import Edition, Job, ModelCall, Report
from reports.output import edition_json
from reports.progress import progress_of
from reports.requests import Terms, deepen_report, start_report
from tests.support.archives import DOMAIN, NAME, own, paper, write_archive
from tests.support.published import words
from tests.support.reports import AS_OF, publish
from tests.support.reviewing import rule, verified

FULL = 200


@pytest.fixture(autouse=True)
def _small_numbers(stand_in, monkeypatch):
    numbers = {"WHOLE_DOCUMENTS": 3, "BATCH_SIZE": 2, "ENOUGH_RESOLVED": 3, "MOST_CHECKED": 5}
    for name, value in numbers.items():
        monkeypatch.setattr(register, name, value)


def mill(pages=10, *, finding="confirmed"):
    """Each page has a fact, an opinion, a promise, and a prediction that nothing settles."""
    leaves = [
        own(
            f"notes/{n}",
            f"{2010 + n % 4}-03-{n + 1:02}",
            f"We will open the new weaving shed at site S{n} by 2015.",
            f"The price of wool in market M{n} will rise sharply by 2016.",
            f"We wove four thousand metres of cloth in batch B{n} last season.",
            "We think that our cloth is the finest on the whole of the coast.",
        )
        for n in range(pages)
    ]
    found = (f"Inspectors {finding} what the mill had said about S{n}." for n in range(pages))
    return [*leaves, paper("trade", "2017-06-01", *found)]


def statuses(edition, kind):
    return Counter(c["status"] for c in edition_json(edition)["claims"] if c["kind"] == kind)


def begin(folder, leaves, size=None):
    path = str(write_archive(folder, leaves))
    terms = Terms(Profile(NAME, domains=(DOMAIN,)), path, resources.open_web(path).identity, AS_OF)
    return start_report(terms=terms, size=size, seed=1, fictional=True, revisions={})


def run_until(is_reached):
    while not is_reached():
        jobs.run_job(Job.objects.due(timezone.now()).first().pk)


def test_it_registers_every_document_and_checks_each_kind_until_its_rule_is_met(tmp_path, client):
    leaves = mill()
    for n in range(10):
        leaves[n].lines.append(f"We will run every loom in hall H{n} on wind power by 2090.")
    edition = publish(tmp_path, leaves, size=FULL)
    result = edition_json(edition)
    assert (result["depth"], len(result["documents"])) == ("full", 10)
    assert statuses(edition, "promise") == {"checked": 4, "not_sampled": 6, "not_yet_due": 10}
    assert statuses(edition, "prediction") == {"checked": 5, "not_sampled": 5}
    assert statuses(edition, "factual") == {"checked": 3}
    assert statuses(edition, None) == {"opinion": 3}
    assert result["checkable_share"] == pytest.approx(4 / 5)
    for claim in result["claims"]:
        assert bool(claim["test"]) is (claim["status"] in ("checked", "not_yet_due"))
    checked = edition.claims.filter(kind="promise", status="checked")
    assert len({claim.document.published.year for claim in checked}) == 4
    assert "Of 10 promises that were due, 4 were drawn." in result["scores"]["promise"]["reasons"]
    left_out = edition.claims.filter(status="not_sampled")
    assert not Watch.objects.filter(claim__in=left_out).exclude(look_on=None).exists()
    assert not ListedClaim.objects.filter(pk__in=left_out).exclude(awaited_on=None).exists()
    assert verified() is True

    page = words(client.get("/subjects/marram-looms/editions/1/sample/"))
    assert "Threads that were due1010 Checked45 Resolved40 Not sampled65" in page
    assert "promises stopped because at least 3 were resolved" in page
    assert "predictions stopped at the limit of 5" in page
    report = words(client.get("/subjects/marram-looms/"))
    assert "80% of 15 statements in the first 3 documents" in report


def test_which_way_the_verdicts_go_changes_nothing_of_what_is_checked(tmp_path):
    def checked(finding):
        edition = publish(tmp_path / finding, mill(6, finding=finding), size=FULL)
        return sorted(edition.claims.filter(status="checked").values_list("quote", flat=True))

    assert checked("confirmed") == checked("refuted")


def test_a_page_gets_tests_in_each_round_that_takes_one_of_its_claims(tmp_path):
    lines = (f"We will open the new weaving shed at site S{n} by 2015." for n in range(4))
    edition = publish(tmp_path, [own("plan", "2012-01-05", *lines)], size=FULL)
    assert statuses(edition, "promise") == {"checked": 4}


def test_only_the_earliest_forecast_of_a_thread_is_scored_even_if_it_is_found_later(tmp_path):
    leaves = [
        own(f"{year}", f"{year}-01-05", f"The price of wool in M1 will rise by {year + 2}.")
        for year in range(2010, 2016)
    ]
    first = publish(tmp_path, leaves, size=1, seed=3)
    assert first.claims.get().due.year > 2012
    full = publish(tmp_path, leaves, size=FULL, seed=3)
    claims = edition_json(full)["claims"]
    (scored,) = (claim for claim in claims if claim["status"] == "checked")
    assert scored["due"] == "2012-12-31"
    assert [c["repeat_of"] for c in claims if c is not scored] == [scored["id"]] * 5
    assert statuses(first, "prediction") == {"checked": 1}
    assert verified() is True


def test_with_no_depth_a_quick_edition_comes_first_and_the_full_one_keeps_it(tmp_path, monkeypatch):
    full = publish(tmp_path, mill(), size=None)
    quick = full.report.editions.get(number=1)
    assert (quick.depth, full.depth, full.number) == ("quick", "full", 2)
    before = edition_json(quick)["claims"]
    assert edition_json(full)["claims"][: len(before)] == before
    assert statuses(full, "promise") == {"checked": 8, "not_sampled": 2}
    assert list(Edition.objects.current()) == [full]
    assert verified() is True
    monkeypatch.delattr("reports.resources.engine")
    assert publish(tmp_path, mill(), size=None) == full
    assert publish(tmp_path, mill(), size=8) == quick


def test_it_stays_quick_if_every_kind_with_claims_has_a_score_until_staff_extend_it(tmp_path):
    leaves = mill(9)
    for leaf in leaves[:-1]:
        del leaf.lines[1:]
    report = publish(tmp_path, leaves, size=None).report
    assert (report.depth, report.state) == ("quick", "finished")
    assert deepen_report(report=report)
    assert not deepen_report(report=report)
    run_until(lambda: report.editions.filter(size=FULL).exists())


def test_a_quick_report_goes_on_only_when_it_is_asked_for_with_no_depth(tmp_path):
    quick = publish(tmp_path, mill(2))
    assert Edition.objects.get() == quick
    full = publish(tmp_path, mill(2), size=None)
    assert (full.report, full.depth) == (quick.report, "full")


def test_asking_for_quick_does_not_wait_for_a_report_that_goes_on(tmp_path):
    report = begin(tmp_path, mill(2))
    assert publish(tmp_path, mill(2)) == Edition.objects.get()
    report.refresh_from_db()
    assert (report.depth, report.state) == ("full", "working")
    assert [step.state for step in progress_of(report)][:3] == ["done", "working", "waiting"]
    assert progress_of(report)[-1].state == "waiting"


def spend(report, tokens):
    call = {"role": "reader", "model": "m", "prompt": "p", "prompt_version": 1, "outcome": "ok"}
    return ModelCall.objects.create(
        report=report, stage="extract", input_tokens=tokens, output_tokens=0, **call
    )


def command(tmp_path, capsys):
    options = (f"--domain={DOMAIN}", f"--archive={tmp_path}", f"--as-of={AS_OF}", "--json")
    call_command("report", NAME, *options)
    out, err = capsys.readouterr()
    return json.loads(out)["depth"], err


def test_it_does_not_go_on_if_reading_alone_would_use_up_the_budget(tmp_path, settings, capsys):
    spend(begin(tmp_path, mill()), 800)
    settings.RELIABILITY_BUDGET_TOKENS = 1000
    depth, warning = command(tmp_path, capsys)
    assert (depth, Report.objects.get().state) == ("quick", "finished")
    assert "would use up the budget" in warning
    settings.RELIABILITY_BUDGET_TOKENS = 2000
    assert command(tmp_path, capsys)[0] == "full"


def test_if_the_budget_runs_out_on_the_way_the_quick_edition_is_printed(
    tmp_path, settings, capsys, stand_in, monkeypatch
):
    report = begin(tmp_path, mill(9))
    run_until(report.editions.exists)
    spend(report, settings.RELIABILITY_BUDGET_TOKENS)
    monkeypatch.setattr(stand_in, "read_statements", lambda *_, **__: _out_of_budget())
    depth, warning = command(tmp_path, capsys)
    assert (depth, Report.objects.get().state) == ("quick", "paused")
    assert "RELIABILITY_BUDGET_TOKENS" in warning


def _out_of_budget():
    raise BudgetSpent("It is spent.")


def test_a_full_report_leaves_room_in_the_queue_for_others(tmp_path, monkeypatch):
    sent = []
    monkeypatch.setattr(tasks._run_job, "delay", sent.append)
    report = begin(tmp_path, mill(12), size=FULL)
    run_until(report.jobs.filter(stage="extract").exists)
    tasks.send_due()
    tasks.send_due()
    assert len(sent) == 8
    errand = Job.objects.create(stage="drift")
    tasks._run_job(sent[0])
    assert sent[8:] == [errand.pk, sent[7] + 1]


def test_verdicts_on_the_subjects_own_word_are_counted_beside_the_score(tmp_path):
    leaves = mill(3)
    del leaves[-1].lines[0]
    leaves.append(own("results", "2017-01-05", "Our accounts confirmed the shed at S0 as open."))
    score = publish(tmp_path, leaves).shown_scores["promise"]
    assert (score["checked"], score["own_word"]) == (3, 1)
    assert "1 of the verdicts rests on the subject’s own word alone." in score["reasons"]
    assert verified() is True


def test_it_verifies_after_a_review_and_after_the_rule_has_changed(
    tmp_path, admin_user, monkeypatch
):
    edition = publish(tmp_path, mill(6), size=FULL)
    monkeypatch.setattr(register, "WHOLE_DOCUMENTS", 1)
    monkeypatch.setattr(register, "ENOUGH_RESOLVED", 50)
    rule(edition.claims.filter(kind="promise", status="checked")[0], "withdraw", by=admin_user)
    assert Edition.objects.first().shown_scores["promise"]["checked"] == 3
    assert verified() is True


def test_a_replay_catches_a_round_that_broke_the_order_or_the_rule(tmp_path):
    bundle = bundle_of(publish(tmp_path, mill(6), size=FULL).report)
    first, *_, last = (entry for entry in bundle.entries if entry.kind is Kind.ROUND)

    def faults(old, new):
        entries = [entry for each in bundle.entries if (entry := new if each is old else each)]
        return " ".join(Replay(bundle.model_copy(update={"entries": entries})).faults())

    def taking(claims):
        batch = first.facts["promise"] | {"claims": claims}
        return first.model_copy(update={"facts": first.facts | {"promise": batch}})

    passed_over = Claim.objects.filter(kind="promise", status="not_sampled")[0].public_id
    assert faults(None, None) == ""
    assert "not what the seeded order" in faults(first, taking([passed_over]))
    assert "no round took its claim" in faults(first, taking([]))
    assert "before the stop rule was met" in faults(last, None)


def test_a_claim_that_was_taken_cannot_be_passed_off_as_not_sampled(tmp_path):
    lines = ["We will run every loom in hall H1 on wind power by 2090."]
    publish(tmp_path, [own("plan", "2012-01-05", *lines)], size=FULL)
    Claim.objects.update(status="not_sampled")
    assert "though it was taken" in verified()


def test_a_longer_register_costs_two_queries_a_statement_and_its_pages_none(tmp_path, client):
    def queries(count):
        lines = [f"We will open the new shed at site S{n} by 2015." for n in range(count)]
        with CaptureQueriesContext(connection) as making:
            edition = publish(tmp_path / f"{count}", [own("plan", "2012-01-05", *lines)], size=FULL)
        made = sum("claims_" in query["sql"] for query in making)
        with CaptureQueriesContext(connection) as showing:
            edition_json(edition)
            for page in ("", "sample/", "statements/", "bundle.json"):
                address = f"/subjects/marram-looms/editions/{edition.number}/{page}"
                assert client.get(address).status_code == 200
        return made, len(showing)

    few, many = queries(10), queries(60)
    assert many[0] - few[0] < 2 * 50 + 15  # each is stored, and indexed for search
    assert many[1] <= few[1]


@pytest.mark.parametrize(
    ("line", "read"),
    [("We wove four thousand metres in batch B{}.", 3), ("We will open site S{} by 2015.", 6)],
)
def test_a_later_document_is_read_twice_only_for_a_promise_or_prediction(
    tmp_path, stand_in, monkeypatch, line, read
):
    pages = []
    monkeypatch.setattr(stand_in, "read_again", lambda *given: pages.append(given))
    publish(tmp_path, [own(f"{n}", "2012-01-05", line.format(n)) for n in range(6)], size=FULL)
    assert len(pages) == read


def test_its_pages_load_only_the_statements_that_they_show(tmp_path, client, monkeypatch):
    def plan(year):
        lines = (f"We will open the shed at site S{n} by {year + 3}." for n in range(60))
        return own(f"{year}", f"{year}-01-05", *lines)

    publish(tmp_path, [plan(2012), plan(2013)], size=FULL)
    loaded = set()
    real = Claim.from_db

    def load(*row, **options):
        loaded.add(claim := real(*row, **options))
        return claim

    monkeypatch.setattr(Claim, "from_db", load)
    page = words(client.get("/subjects/marram-looms/"))
    assert ("(55)" in page, "(60)" in page, len(loaded)) == (True, True, 5)
    assert "115 statements" in words(client.get("/subjects/marram-looms/editions/1/statements/"))
    assert len(loaded) == 5 + 50
