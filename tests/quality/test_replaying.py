import json
from dataclasses import replace

import pytest
from django.core.management import call_command

from claims.models import Claim, LedgerEntry
from reports.errors import ReportError
from sources.web import Outage
from tests.support.archives import sample_leaves
from tests.support.reports import publish
from tests.support.reviewing import rule


@pytest.fixture
def edition(stand_in, tmp_path):
    return publish(tmp_path, sample_leaves(3))


def replay(capsys, *arguments):
    call_command("replay", *arguments, "--json")
    return json.loads(capsys.readouterr().out)


def test_an_unchanged_method_changes_nothing_even_after_a_correction(edition, capsys, admin_user):
    rule(Claim.objects.get(quote__contains="S2"), "correct", by=admin_user, answer="mixed")
    result = replay(capsys)
    assert (result["edition"], result["judged"], result["changes"]) == (2, 7, [])


def test_a_changed_judge_is_listed_and_nothing_is_stored(edition, capsys, stand_in, monkeypatch):
    judge, entries = stand_in.judge, LedgerEntry.objects.count()

    def kinder(self, question, test, evidence):
        if "S2" in question.quote:
            evidence = [replace(evidence[0], quote="It was partly confirmed.")]
        return judge(self, question, test, evidence)

    monkeypatch.setattr(stand_in, "judge", kinder)
    (change,) = replay(capsys, "marram looms", "--edition", "1")["changes"]
    assert (change["before"]["verdict"], change["after"]["verdict"]) == ("false", "mixed")
    call_command("replay")
    assert "Resolved false, not on time -> Mixed" in capsys.readouterr().out
    assert (LedgerEntry.objects.count(), edition.report.editions.count()) == (entries, 1)


def test_a_model_that_is_down_is_an_error_and_not_a_change(edition, stand_in, monkeypatch):
    def down(*arguments):
        raise Outage("The model is down.")

    monkeypatch.setattr(stand_in, "judge", down)
    with pytest.raises(ReportError, match=r"changed nothing\. The model is down"):
        call_command("replay")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["Nobody"], "no published report on Nobody"), (["--edition", "4"], "editions 1 to 1")],
)
def test_a_report_that_is_not_there_is_named(edition, arguments, message):
    with pytest.raises(ReportError, match=message):
        call_command("replay", *arguments)
