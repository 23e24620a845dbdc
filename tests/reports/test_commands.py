import json
from datetime import datetime, timedelta

import pytest
from django.core.management import load_command_class
from django.utils import timezone

from claims.models import Claim
from engines.interface import EngineUnavailable
from reports.models import Edition, Report
from reports.requests import request_report
from subjects.models import Subject
from tests.support.archives import DOMAIN, NAME, own, sample_leaves, write_archive
from tests.support.wikidata import organisation, politician, serve_wikidata
from tests.support.world import World

PAGE = f"https://{DOMAIN}/news/0"
CLAIM_FIELDS = {"id", "url", "quote", "verified", "kind", "status", "due", "test", "evidence"}
CLAIM_FIELDS |= {"votes", "verdict", "confidence", "on_time", "disagreement", "disclosure"}


@pytest.fixture
def run(stand_in, capsys, monkeypatch, tmp_path):
    """Runs a command as the command line does, and gives its status, output and errors."""
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    monkeypatch.chdir(tmp_path)
    write_archive(tmp_path / "web", sample_leaves(2))

    def run(*arguments):
        status, message = 0, ""
        try:
            load_command_class("reports", arguments[0]).run_from_argv(["reliability", *arguments])
        except SystemExit as stop:
            status, message = (1, stop.code) if isinstance(stop.code, str) else (stop.code, "")
        out, err = capsys.readouterr()
        return status, out, err + message

    return run


@pytest.fixture
def report(run):
    return lambda *more: run("report", NAME, f"--domain={DOMAIN}", "--archive=web", *more)


@pytest.fixture
def analyse(run):
    return lambda *more: run("analyse", *more, f"--subject={NAME}", f"--domain={DOMAIN}")


def test_report_prints_one_object_with_every_field(report, stand_in, monkeypatch):
    monkeypatch.setattr(stand_in, "is_plan", lambda *_: False)
    monkeypatch.setattr(stand_in, "same_claim", lambda *_: print("a library's chatter"))
    status, out, err = report("--json", "--seed=0", "--as-of=2024-06-30", "--depth=Quick")
    result = json.loads(out)
    assert status == 0
    assert "Researching: 5 of 5" in err
    assert (result["subject"], result["as_of"], result["candidates"]) == (NAME, "2024-06-30", 2)
    assert (result["seed"], result["model_revisions"]) == (0, {"stand-in": "1"})
    assert [(page["text"], page["error"]) for page in result["documents"]] == [(None, None)] * 2
    assert all(set(claim) >= CLAIM_FIELDS for claim in result["claims"])
    assert len({tuple(score) for score in result["scores"].values()}) == 1
    checked, _, opinion = result["claims"][:3]
    assert (opinion["kind"], opinion["test"], opinion["votes"]) == (None, None, [])
    assert (checked["verdict"], checked["due"], checked["on_time"]) == ("true", "2013-12-31", True)
    times = (checked["test"]["fixed_at"], checked["evidence"][0]["found_at"])
    assert datetime.fromisoformat(times[0]) <= datetime.fromisoformat(times[1])


def test_without_json_there_is_a_summary_with_the_notice(report):
    status, out, _ = report()
    assert status == 0
    assert "Machine-generated and unreviewed" in out
    assert "Promises: insufficient record.\n  2 resolved promises" in out


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--archive=nowhere", "does not exist"),
        ("--archive=broken", "index.jsonl"),
        ("--archive=", "blank"),
        ("--as-of=2023-02-30", "not a date"),
        ("--as-of=2999-01-01", "future"),
        ("--as-of=1990-01-01", "no documents"),
        ("--seed=-1", "whole number"),
        ("--seed=" + "9" * 5000, "whole number"),
        ("--documents=101", "from 8 to 100"),
        ("--depth=deep", "invalid choice"),
        ("--domain=not a domain", "not a domain"),
        ("--alias= ", "blank"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_gets_one_message_and_leaves_nothing(report, tmp_path, option, cause):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "index.jsonl").write_text("{not json\n")
    status, out, err = report("--json", option)
    assert (bool(status), out, err.count("Error: ")) == (True, "", 1)
    assert cause in err
    assert not Subject.objects.exists()
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", " ", "--archive=web"], "blank"),
        (["report", NAME, "--archive=web"], "--domain"),
        (["analyse", PAGE, "--subject=X", "--archive=web"], "--domain"),
        (["analyse", PAGE, "--subject=X", "--match="], "blank"),
    ],
)
def test_what_is_missing_from_a_command_is_named(run, arguments, cause):
    status, _, err = run(*arguments)
    assert status
    assert cause in err


def test_models_that_cannot_be_had_stop_a_report_before_it_starts(report, monkeypatch):
    def unavailable():
        raise EngineUnavailable("Name a folder of models.")

    monkeypatch.setattr("reports.resources.prepare_engine", unavailable)
    status, _, err = report()
    assert (status, err.splitlines()[-1]) == (1, "Error: Name a folder of models.")
    assert not Subject.objects.exists()


def test_an_analysis_is_private_and_neither_caps_nor_folds(analyse, tmp_path):
    lines = [f"We wove {n} thousand metres of cloth in batch B1 last season." for n in range(2, 9)]
    write_archive(tmp_path / "web", [own("news/0", "2020-01-05", *lines)])
    result = json.loads(analyse(PAGE, "--archive=web", "--json")[1])
    assert [claim["status"] for claim in result["claims"]] == ["checked"] * 7
    assert lines[0] in result["documents"][0]["text"]
    assert (result["scores"], result["candidates"]) == (None, None)
    assert [*Subject.objects.all(), *Edition.objects.all(), *Claim.objects.public()] == []


def test_an_analysis_keeps_addresses_as_given_and_goes_on_past_bad_ones(analyse):
    given = [f"{PAGE.replace('marram', 'MARRAM')}#top", f"{PAGE}99", "./web/2.html", "gone.txt"]
    status, out, _ = analyse(*given, given[0], "--archive=web", "--json")
    result = json.loads(out)
    assert status == 0
    assert [(page["url"], bool(page["error"])) for page in result["documents"]] == [
        *zip(given, [False, True, False, True], strict=True)
    ]
    assert {claim["url"] for claim in result["claims"]} == {given[0], given[2]}


def test_a_page_given_under_two_addresses_is_not_said_to_be_empty(analyse):
    _, out, _ = analyse("web/0.html", "./web/0.html", "--extract-only")
    assert "./web/0.html\n  The same text as web/0.html." in out
    assert "No statements" not in out


def test_an_analysis_of_nothing_readable_says_so_and_fails(analyse):
    status, out, err = analyse("gone.txt", "--extract-only", "--json")
    assert status == 1
    assert "does not exist" in json.loads(out)["documents"][0]["error"]
    assert "No document could be read" in err


def test_match_forgives_typography_and_leaves_the_rest_pending(analyse):
    result = json.loads(analyse(PAGE, "--archive=web", "--json", "--match=site\u00a0 S0")[1])
    checked, pending = result["claims"][:2]
    assert (checked["status"], pending["status"], pending["test"]) == ("checked", "pending", None)
    assert "No statement" in analyse(PAGE, "--archive=web", "--match=nothing like it")[2]


def test_extract_only_needs_no_judges_scope_or_archive(run, monkeypatch):
    monkeypatch.delattr("reports.resources.prepare_engine")
    status, out, _ = run("analyse", "web/0.html", "--subject=Anyone", "--extract-only")
    assert status == 0
    assert "Not checked yet (promise, due 2013-12-31)" in out


def test_text_reaches_the_terminal_as_text(analyse):
    _, out, err = analyse("[bold]a\x1b[2Jb.txt", "--extract-only")
    assert "[bold]a" in out
    assert "\x1b" not in out + err


@pytest.mark.django_db(transaction=True)
def test_with_no_domain_and_no_archive_the_subject_is_looked_up(run, live):
    World(live, sample_leaves(2))
    serve_wikidata(
        live, [organisation("Q1", NAME, f"https://{DOMAIN}"), politician("Q2", "Ann Lee")]
    )
    result = json.loads(run("report", NAME.lower(), "--json")[1])
    assert (result["subject"], result["domains"]) == (NAME, [DOMAIN])
    assert result["supplied_by"] == "wikidata"
    assert json.loads(run("report", "Q1", "--json")[1]) == result
    status, out, err = run("analyse", PAGE, "--subject=Ann Lee")
    assert (status, out) == (1, "")
    assert "Ann Lee is not covered" in err


@pytest.mark.django_db(transaction=True)
def test_a_command_joins_the_report_that_a_visitor_asked_for_the_day_before(run, live, monkeypatch):
    World(live, sample_leaves(1))
    subject = Subject.objects.create(name=NAME, domains=[DOMAIN])
    yesterday = timezone.now() - timedelta(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: yesterday)
        asked = request_report(subject=subject)
    assert run("report", NAME)[0] == 0
    editions = [(each.report, each.depth) for each in Edition.objects.all()]
    assert editions == [(asked, "full"), (asked, "quick")]
