import json
import shutil
from html import escape
from urllib.parse import quote

import pytest

from engines.hosted.config import Model
from engines.hosted.prompts import PROMPTS
from engines.open_models import VECTORS
from method import grading
from reports.methodology import keeping
from reports.methodology.describing import describe
from reports.models import MethodVersion, Report
from reports.version import current_version, installed_rules, pack
from tests.support.archives import sample_leaves
from tests.support.processes import ROOT, finished
from tests.support.published import words
from tests.support.reports import publish

pytestmark = pytest.mark.django_db
OLD = "0.0.9+0123abcd"
ASK = """
import django; django.setup()
from django.test import Client
print(Client(HTTP_HOST="localhost").get("/api/methodology/").text)
"""


def test_the_page_has_every_prompt_in_full_and_the_api_has_the_same(client):
    page, data = client.get("/methodology/").text, client.get("/api/methodology/").json()["method"]
    assert data["version"] == current_version()
    for prompt, given in zip(PROMPTS.values(), data["prompts"], strict=True):
        assert (given["text"], given["fingerprint"]) == (prompt.text, prompt.fingerprint)
        assert escape(prompt.text) in page
        assert prompt.fingerprint in page


def test_the_models_include_the_word_vectors_and_whisper_but_no_address(client, settings):
    page = client.get("/methodology/").text
    assert all(f"<dd>{model}" in page for model in (VECTORS, settings.RELIABILITY_WHISPER))
    settings.RELIABILITY_HOSTED_WHISPER = Model("openai/ears", "http://127.0.0.1:9/inside")
    shown = client.get("/api/methodology/").text
    assert ("openai/ears" in shown, "9/inside" in shown) == (True, False)


def test_every_constant_is_explained_and_the_rules_follow_it(monkeypatch):
    monkeypatch.setattr(grading, "GRACE_DAYS", 45)
    described = describe(None, "")
    constants = {row["name"]: row for row in described["constants"]}
    assert constants["grading.GRACE_DAYS"]["value"] == 45
    assert "up to 45 days late" in " ".join(described["steps"][5]["rules"])
    assert [name for name, row in constants.items() if not row["meaning"]] == []


def test_every_step_names_files_and_prompts_that_exist():
    for step in describe(None, "")["steps"]:
        for part, names in (("files", installed_rules()), ("prompts", PROMPTS)):
            assert [b for b in step[part] if not any(n.startswith(b) for n in names)] == []


@pytest.mark.slow
def test_editing_a_prompt_changes_its_fingerprint_the_version_and_the_page(
    transactional_db, installation
):
    installation.share_test_database()
    shutil.copytree(ROOT / "engines", installation.folder / "engines")
    for package in ("reports", "method", "sources", "records"):  # the version's other folders
        shutil.copytree(ROOT / package, installation.folder / package)
    with (installation.folder / "engines/hosted/prompts/check.md").open("a") as file:
        file.write("Be brief.\n")
    after = json.loads(finished(installation.start_python("-c", ASK)).stdout)["method"]
    changed = [p for p in after["prompts"] if p["fingerprint"] != PROMPTS[p["name"]].fingerprint]
    assert [(p["name"], p["text"][-10:]) for p in changed] == [("check", "Be brief.\n")]
    assert after["version"] != current_version()


@pytest.fixture
def upgraded(stand_in, tmp_path):
    """A report whose version had other days of grace."""
    edition = publish(tmp_path, sample_leaves(2))
    kept = MethodVersion.objects.get()
    assert (kept.version, kept.files) == (current_version(), installed_rules())
    described = json.loads(
        json.dumps(kept.described).replace("31 days late", "<b>14</b> days late")
    )
    next(row for row in described["constants"] if "GRACE" in row["name"])["value"] = 14
    files = kept.files | {
        "method/grading.py": kept.files["method/grading.py"].replace("DAYS = 31", "DAYS = 14"),
        "method/panel.py": kept.files["method/panel.py"] + "# Only a comment.\n",
    }
    MethodVersion.objects.update(version=OLD, described=described, packed=pack(files))
    Report.objects.update(method_version=OLD)
    keeping.running().save()
    return edition


def test_a_report_links_to_the_version_that_made_it_which_stays_readable(upgraded, client):
    address = f"/methodology/versions/{OLD}/"
    assert f'href="{address}"' in client.get("/subjects/marram-looms/").text
    assert "up to &lt;b&gt;14&lt;/b&gt; days late" in client.get(address).text
    assert "GRACE_DAYS = 14" in client.get(f"{address}files/method/grading.py").text
    assert client.get(f"/api/methodology/versions/{OLD}").json()["version"] == OLD
    for missing in (
        f"{address}files/manage.py",
        "/methodology/versions/1+0/",
        "/methodology/changes/?from=%00x",
    ):
        assert client.get(missing).status_code == 404


def test_two_versions_show_what_differs_and_nothing_else(upgraded, client):
    found = client.get(f"/api/methodology/changes?from={OLD}").json()
    assert [(c["name"], c["before"], c["after"]) for c in found["changes"]] == [
        ("grading.GRACE_DAYS", {"value": 14}, {"value": 31})
    ]
    assert [file["name"] for file in found["files"]] == ["method/grading.py"]
    page = client.get(f"/methodology/changes/?from={quote(OLD)}").text
    assert "<del>-GRACE_DAYS = 14</del>" in page


def test_from_a_score_a_reader_reaches_each_steps_rules_prompts_and_pages(upgraded, client):
    fields = {"prompt_version": 3, "input_tokens": 1, "output_tokens": 1, "role": "judge 1"}
    upgraded.report.calls.create(stage="judge", model="acme/big", prompt="judge-clerk", **fields)
    address = "/subjects/marram-looms/editions/1/provenance/?kind=promise"
    assert address in client.get("/subjects/marram-looms/").text
    response = client.get(address)
    for shown in ("<b>14</b> days late", "acme/big as judge 1", "site S1", "[1] Trade news"):
        assert shown in words(response)
    assert "batch B1" not in response.text
    for link in ("#prompt-judge-clerk", "files/method/panel.py"):
        assert f"/methodology/versions/{OLD}/{link}" in response.text
