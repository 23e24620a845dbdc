"""Each constant is changed in its module, as a later release would change it."""

import json
import lzma
import os
import shutil
from dataclasses import replace
from functools import partial
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from claims.counting import repeats_among
from method import answers, constants, evidence, panel, sampling, scores, signals
from proof import chain
from proof.bundle import parse_bundle
from proof.releases import FIRST_RELEASE
from proof.verify import verify
from reports import version
from reports.bundles import bundle_of, check_report
from reports.models import Edition
from reports.output import edition_json
from reports.steps import score, select
from tests.support.archives import own
from tests.support.processes import ROOT
from tests.support.published import words
from tests.support.reports import publish, published_sample
from tests.support.reviewing import rule

OLD_BUNDLE = Path(__file__).with_name("format-1.json")
LATER = "9.9.9+00000000"
MOSTLY = answers.Verdict.MOSTLY_TRUE
CHANGES = [
    (scores, "PRIOR_HELD", 7),
    (scores, "PRIOR_FAILED", 0.5),
    (scores, "FEWEST_CLAIMS", 1),
    (scores, "FEWEST_CLAIMS", 50),
    (scores, "RANGE_SHARE", 0.95),
    (scores, "RANGE_DEVIATIONS", 1.96),
    (scores, "LEVELS", (scores.LEVELS[0], scores.Level(scores.Confidence.HIGH, 5, None))),
    (answers, "_ANSWERS", answers._ANSWERS | {MOSTLY: replace(answers._ANSWERS[MOSTLY], worth=1)}),
    (sampling, "DEPTHS", {"quick": 5, "standard": 8, "full": 50}),
    (sampling, "PLACES_PER_PLAN", 1),
    (sampling, "FACTS_PER_DOCUMENT", 1),
    (panel, "FEWEST_JUDGES", 5),
    (signals, "LOW_AGREEMENT", 2.0),
    (signals, "AGREEMENT_PENALTY", 0.9),
    (signals, "NAMES_SHARE", 0.1),
    (signals, "NUMBERS_SHARE", 0.1),
    (signals, "RATING_SHARE", 0.9),
    (signals, "FLAGGED_RISK", 0.0),
    (signals, "FLAG_PENALTY", 0.1),
    (evidence, "CLASS_SHARE", 0.1),
    (evidence, "_CLASSES", {name: (name.label, 0.2) for name in evidence.SourceClass}),
]


@pytest.fixture
def edition(db, tmp_path):
    return published_sample(tmp_path)


def said(*arguments):
    call_command("verify", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def rechained(data):
    """As a forger would, who can work out hashes as well as anyone."""
    previous = chain.NOTHING_BEFORE
    for entry in data["entries"]:
        record = chain.Record(entry["kind"], entry["row"], entry["facts"])
        entry |= {"digest": chain.digest(record, entry["seals"]), "previous": previous}
        previous = entry["hash"] = chain.link(previous, entry["position"], entry["digest"])
    return data | {"head": previous}


def facts_in(data, kind):
    return next(entry["facts"] for entry in data["entries"] if entry["kind"] == kind)


def test_what_is_stored_verifies_and_reads_the_same_whichever_constant_changes(edition, client):
    slug, old = edition.report.subject.slug, parse_bundle(json.loads(OLD_BUNDLE.read_bytes()))

    def shown(name):  # which keeps the page cache from answering
        pages = (
            f"/subjects/{slug}/editions/1/{part}?{name}" for part in ("", "sample/", "claims.csv")
        )
        responses = list(map(client.get, pages))
        assert [response.status_code for response in responses] == [200] * 3
        stored = edition_json(Edition.objects.get())
        return [
            stored["scores"],
            stored["depth"],
            *(r.getvalue().count(b",0.75,") for r in responses),
            words(responses[1]),
        ]

    before = shown("")
    for module, name, value in CHANGES:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(module, name, value)
            assert constants.installed() != edition.constants, name
            assert check_report(edition.report, []).faults == [], name
            assert verify(old).faults == [], name
            assert shown(name) == before, name


def test_a_correction_carries_the_version_and_constants_that_scored_it(
    edition, monkeypatch, client, admin_user
):
    head, report = bundle_of(edition.report).entries, edition.report
    monkeypatch.setattr(scores, "PRIOR_HELD", 20)
    monkeypatch.setattr(sampling, "DEPTHS", {"quick": 5})
    monkeypatch.setattr(version, "_installed_version", lambda hosted: LATER)
    report.note_engine(report.engine, {"a newer model": "abc"})
    report.save()
    rule(edition.claims.get(quote__contains="S2 "), "correct", answer="true", by=admin_user)
    second, first = Edition.objects.all()
    assert (first.method_version, second.method_version) == (report.method_version, LATER)
    assert [each.constants.scoring.prior_held for each in (first, second)] == [2, 20]
    assert ["a newer model" in each.model_revisions for each in (first, second)] == [False, True]
    assert (edition_json(second)["method_version"], second.depth) == (LATER, "quick")
    pages = [f"/subjects/{report.subject.slug}/editions/{number}/" for number in (1, 2)]
    assert [LATER in client.get(f"{page}provenance/").text for page in pages] == [False, True]
    shown = ["Drawn and first checked under" in client.get(page).text for page in pages]
    assert shown == [False, True]
    assert bundle_of(report).entries[: len(head)] == head
    assert "scores.PRIOR_HELD is 2, not 20" in said()
    monkeypatch.undo()
    assert "scores.PRIOR_HELD is 20, not 2" in said()


def test_a_bundle_that_brings_its_own_constants_gets_no_plain_pass(db, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scores, "PRIOR_HELD", 500)
        forged = publish(tmp_path)
    (path := tmp_path / "bundle.json").write_text(bundle_of(forged.report).as_text(), "utf-8")
    *_, difference, conclusion = said(str(path)).splitlines()
    assert difference.endswith("DIFFER from the installed ones: scores.PRIOR_HELD is 500, not 2.")
    assert conclusion.startswith("Verified, but by constants that differ")


def test_with_the_installed_constants_nothing_is_said_of_them(edition):
    assert "constants" not in said()


def test_an_edition_cannot_show_other_constants_than_it_is_checked_by(edition):
    data = json.loads(bundle_of(edition.report).as_text())
    facts_in(data, "edition")["constants"]["scores.PRIOR_HELD"] = 3
    (fault,) = verify(parse_bundle(rechained(data))).faults
    assert "its constants are not those that were in force" in fault


def test_constants_that_make_no_sense_are_a_fault(edition):
    text = bundle_of(edition.report).as_text()
    for name in ("scores.PRIOR_HELD", "scores.LEVELS", "sampling.PLACES_PER_PLAN"):
        for value in (None, "nan", "1e300", -1, [], {}, "two", 10**400):
            data = json.loads(text)
            facts_in(data, "constants")[name] = value
            facts_in(data, "edition")["constants"][name] = value
            assert verify(parse_bundle(rechained(data))).faults, (name, value)


def test_the_constants_of_the_first_release_never_change():
    assert chain.seal("", json.dumps(FIRST_RELEASE.facts))[:16] == "fa869ebc6e9f18cc"


@pytest.mark.slow
def test_the_first_release_is_restored_by_code_whose_constants_were_all_edited(installation):
    code = installation.folder / "code"
    shutil.copytree(ROOT / "method", code / "method")
    for module, name, value in CHANGES:
        if isinstance(value, int | float):
            with (code / "method" / Path(module.__file__).name).open("a") as file:
                file.write(f"{name} = {value}\n")
    stored = (ROOT / "tests" / "releases" / "0.1.0" / "backup.xz").read_bytes()
    (installation.folder / "backup").write_bytes(lzma.decompress(stored))
    done = installation.run("restore", "backup", PYTHONPATH=f"{code}{os.pathsep}{ROOT}")
    assert done.returncode == 0, done.stderr
    assert "release 0.1.0's constants, which DIFFER" in done.stdout
    assert "scores.PRIOR_HELD is 2, not 7" in done.stdout
    assert done.stdout.endswith("\nVerified.\n")


def test_an_edition_from_before_predictions_had_threads_keeps_the_one_that_it_scored(db, tmp_path):
    said = "The price of wool in market M1 will rise sharply by 2016."
    leaves = [own(f"notes/{n}", f"{2010 + n}-03-01", said) for n in range(6)]
    with pytest.MonkeyPatch.context() as patch:
        for module in (constants, select):
            patch.setattr(module, "LOOKING_AHEAD", {"promise"})
        patch.setattr(score, "repeats_among", partial(repeats_among, threaded={"promise"}))
        scored = publish(tmp_path, leaves, size=1, seed=3).claims.get()
        larger = publish(tmp_path, leaves, size=6, seed=3)
    assert scored.document.published.year > 2010
    assert list(larger.repeats.values()) == [scored.public_id] * 5
    assert check_report(larger.report, []).faults == []
