import pytest
from django.core.management import call_command

from method.answers import Verdict
from reports.models import Edition
from reports.output import edition_json


def test_the_demo_publishes_once_and_marks_its_subject_as_fictional(stand_in, capsys):
    for _ in range(2):
        call_command("demo", "--no-serve")
    assert Edition.objects.get().report.subject.fictional
    assert capsys.readouterr().out.count("(fictional)") == 2


@pytest.mark.slow
@pytest.mark.models
@pytest.mark.django_db
def test_the_real_engine_finds_three_scores_and_all_six_answers_in_the_demo(capsys):
    call_command("demo", "--no-serve")
    report = edition_json(Edition.objects.get())
    assert all(score["score"] is not None for score in report["scores"].values())
    assert {claim["verdict"] for claim in report["claims"]} == {None, *Verdict}
    failed = [claim["quote"] for claim in report["claims"] if claim["verdict"] == "false"]
    things = ["rapid chargers", "Skelder bypass", "heat network", "storage heaters", "branch line"]
    assert sorted(thing for quote in failed for thing in things if thing in quote) == sorted(things)
    assert len(failed) == len(things)
    [ahead] = [claim for claim in report["claims"] if claim["status"] == "not_yet_due"]
    assert [entry["move"] for entry in ahead["timeline"]] == ["made", "put_off"]
    call_command("replay")
    assert f"None of {Edition.objects.get().verdicts.count()} verdicts" in capsys.readouterr().out
