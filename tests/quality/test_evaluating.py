import json

import pytest
from django.core.management import call_command

from engines.hosted.config import from_environment
from quality.models import Evaluation, Prediction
from quality.templatetags.figures import percent
from reports.errors import ReportError
from sources.web import Outage
from tests.support import chat
from tests.support.published import words

FINDINGS = {"confirmed": "true", "refuted": "true", "ignored": "false", "": "unresolvable"}
ROWS = [
    {"id": f"r{n}", "claim": f"We wove batch B{n}.", "label": label, "theme": "<Cloth>"}
    | {"evidence": [f"Inspectors {finding} B{n}."] * bool(finding)}
    for n, (finding, label) in enumerate(FINDINGS.items())
]


@pytest.fixture
def evaluate(stand_in, tmp_path, capsys):
    def run(*options, rows=ROWS):
        path = tmp_path / "mill.jsonl"
        path.write_text("\n".join(map(json.dumps, rows or ())))
        call_command("evaluate", *([path] if rows else []), "--json", *options)
        return json.loads(capsys.readouterr().out)

    return run


def test_it_gives_a_verdict_for_each_row_and_stores_the_run_without_its_text(evaluate):
    result = evaluate()
    assert [tuple(each.values()) for each in result["predictions"]] == [
        ("r0", "true", pytest.approx(0.9)),
        ("r1", "false", pytest.approx(0.9)),
        ("r2", "unresolvable", None),
        ("r3", "unresolvable", None),
    ]
    assert result["metrics"]["false_accusation_rate"] == 0.5
    assert Evaluation.objects.get().method_version == result["method_version"]
    assert "wove" not in str([*Evaluation.objects.values(), *Prediction.objects.values()])


def test_the_control_gives_each_claim_evidence_that_is_not_its_own(evaluate, stand_in, monkeypatch):
    seen, judge = [], stand_in.judge

    def watched(self, question, test, evidence):
        seen.append((question.quote[-3:-1], evidence[0].quote[-3:-1]))
        return judge(self, question, test, evidence)

    monkeypatch.setattr(stand_in, "judge", watched)
    assert evaluate()["metrics"]["controls"]["swapped_evidence"]["claims"] == 3
    assert sorted(claim for claim, evidence in seen if claim != evidence) == ["B0", "B1", "B2"]
    seen.clear()
    assert evaluate(rows=[row | {"label": None} for row in ROWS])["metrics"] is None
    assert all(claim == evidence for claim, evidence in seen)


def test_a_failure_is_no_verdict_and_the_next_run_does_only_what_is_left(
    evaluate, stand_in, monkeypatch
):
    asked, write = [], stand_in.write_tests

    def flaky(self, questions):
        asked.append(questions[0].quote[-3:-1])
        if asked == ["B0", "B1"]:
            raise Outage("The model is down.")
        return write(self, questions)

    monkeypatch.setattr(stand_in, "write_tests", flaky)
    with pytest.raises(ReportError, match=r"such as r1. The model is down"):
        evaluate()
    assert Evaluation.objects.get().metrics is None
    assert evaluate() == evaluate()
    assert asked == ["B0", "B1", "B2", "B1"]


@pytest.mark.slow
def test_a_hosted_panel_runs_the_bundled_suite_within_a_budget(evaluate, internet, settings):
    settings.RELIABILITY_HOSTED = from_environment(
        {"RELIABILITY_MODEL": chat.serve_model(internet)}
    )
    settings.RELIABILITY_JOBS_AT_ONCE, settings.RELIABILITY_BUDGET_TOKENS = 4, 100_000
    with pytest.raises(ReportError, match="RELIABILITY_BUDGET_TOKENS"):
        evaluate(rows=None)
    assert 0 < Prediction.objects.count() < 42
    settings.RELIABILITY_BUDGET_TOKENS = 10**7
    result = evaluate(rows=None)
    assert (result["engine"], result["labelled_by"]) == ("hosted", "model")
    assert (result["metrics"]["claims"], result["usage"]["calls"]) == (42, len(internet.requests))


def test_the_page_shows_a_run_under_whoever_labelled_it_and_says_when_it_is_old(
    evaluate, client, monkeypatch, settings, tmp_path
):
    monkeypatch.setattr("tests.support.engine.ScriptedEngine.name", "hosted")
    assert "never been measured" in words(client.get("/calibration/hosted/"))
    for options, group in (((), "unstated"), (("--labelled-by", "people"), "people")):
        evaluate(*options, "--figures", tmp_path / "figures.json")
        page = client.get("/calibration/hosted/")
        assert [each.file for each in page.context["groups"][group]] == ["mill.jsonl"]
    for shown in ("50% of 2 sound claims", "reliability evaluate mill.jsonl", "<Cloth>", "Murphy"):
        assert shown in words(page)
    assert "<Cloth>" not in page.text
    assert "another version" not in words(page)
    assert "wove" not in (tmp_path / "figures.json").read_text()
    Evaluation.objects.update(method_version="0.0.1+00000000")
    assert "another version of the method" in words(client.get("/calibration/hosted/"))
    assert client.get("/calibration/other/").status_code == 404


def test_the_summary_compares_the_panel_with_its_controls(stand_in, capsys):
    call_command("evaluate")
    out = capsys.readouterr().out
    for line in ("The panel", "Alone: First", "Always unresolvable", "other claims' evidence"):
        assert line in out


def test_a_models_labels_cannot_be_published_as_peoples(evaluate):
    with pytest.raises(ReportError, match="a model gave labels"):
        evaluate("--labelled-by", "people", rows=None)
    assert not Evaluation.objects.exists()


def test_figures_are_not_written_for_rows_with_no_labels(evaluate, tmp_path):
    with pytest.raises(ReportError, match="nothing to write"):
        evaluate("--figures", tmp_path / "out.json", rows=[ROWS[0] | {"label": None}])


def test_files_with_like_names_each_keep_their_place_on_the_page(evaluate, client):
    for name, rows in (("mill 1.csv", ROWS[:1]), ("Mill-1.csv", ROWS[:2])):
        evaluate(rows=rows)
        Evaluation.objects.filter(name="mill.jsonl").update(name=name, engine="hosted")
    listed = client.get("/calibration/hosted/").context["groups"]["unstated"]
    pages = [client.get("/calibration/hosted/", {"set": each.slug}) for each in listed]
    assert [page.context["chosen"].file for page in pages] == ["Mill-1.csv", "mill 1.csv"]


@pytest.mark.parametrize(
    ("row", "said"),
    [(3, "no claim was decided"), (2, "no claim is labelled true"), (0, "never abstained")],
)
def test_a_figure_that_a_run_cannot_give_is_explained(evaluate, client, row, said):
    evaluate(rows=[ROWS[row]])
    Evaluation.objects.update(engine="hosted")
    in_full = words(client.get("/calibration/hosted/")).partition("In full")[2]
    assert said in in_full
    assert "–" not in in_full.partition("Raw Brier")[0]


def test_a_rare_error_is_never_rounded_away():
    shown = [percent(share) for share in (0, 0.0004, 0.9996, 1)]
    assert shown == ["0%", "under 0.1%", "over 99.9%", "100%"]


def test_a_new_install_shows_the_shipped_figures_in_their_groups(db, client):
    page = client.get("/calibration/")
    groups = page.context["groups"]
    assert [each.file for each in groups["people"]] == ["averitec.dev.jsonl", "liar_plus.dev.jsonl"]
    assert [each.file for each in groups["model"]] == ["fictional-suite.jsonl"]
    assert "Schlichtkrull" in words(page)
