import ast
import json
import os
import re
import sys
import tomllib
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from method.answers import Verdict
from reports.models import Edition
from tests.support.processes import ROOT, Installation, finished

PAGES = ("/", "/methodology/", "/calibration/", "/companies/", "/api/v1/docs", "/admin/login/")


def test_the_demo_publishes_once_marks_its_subject_as_fictional_and_makes_no_account(
    stand_in, capsys
):
    for _ in range(2):
        call_command("demo", "--no-serve")
    assert Edition.objects.get().report.subject.fictional
    assert capsys.readouterr().out.count("(fictional)") == 2
    assert not User.objects.exists()


@pytest.fixture
def installed(tmp_path):
    """The real settings, in another folder. In CI, TEST_PYTHON has the wheel and nothing else."""
    with Installation(tmp_path, python=os.environ.get("TEST_PYTHON", sys.executable)) as made:
        del made.env["DJANGO_SETTINGS_MODULE"]
        if "TEST_PYTHON" in os.environ:
            del made.env["PYTHONPATH"]
        if folder := os.environ.get("RELIABILITY_MODELS_DIR"):
            made.env["RELIABILITY_MODELS_DIR"] = folder
        yield made


@pytest.mark.slow
@pytest.mark.models
def test_the_real_demo_finds_three_scores_and_all_six_answers_and_serves_them(installed):
    making = installed.start("demo", "--no-serve")
    progress = making.communicate(timeout=1800)[1]  # it may have to download the models
    assert making.returncode == 0, progress
    serving = installed.start("demo", "--port=0", "--no-worker")
    site = next(line for line in serving.stdout if line.startswith("Reliability is at")).split()[3]

    def read(address):
        with urlopen(urljoin(site, address), timeout=60) as response:
            return response.read().decode(errors="replace")

    report = json.loads(read("/api/v1/reports/tarnwick-energy/1"))
    assert all(score["score"] is not None for score in report["scores"].values())
    assert {claim["verdict"] for claim in report["claims"]} == {None, *Verdict}
    failed = [claim["quote"] for claim in report["claims"] if claim["verdict"] == "false"]
    things = ["rapid chargers", "Skelder bypass", "heat network", "storage heaters", "branch line"]
    assert sorted(thing for quote in failed for thing in things if thing in quote) == sorted(things)
    assert len(failed) == len(things)
    [ahead] = [claim for claim in report["claims"] if claim["status"] == "not_yet_due"]
    assert [entry["move"] for entry in ahead["timeline"]] == ["made", "put_off"]
    judged = sum(bool(claim["verdict"]) for claim in report["claims"])
    assert f"None of {judged} verdicts" in installed.run("replay").stdout

    pages = "".join(map(read, [*PAGES, report["page"], ahead["page"]]))
    files = set(re.findall(r'"(/static/[^"]+)"', pages))
    assert {"site", "admin", "django_htmx"} <= {file.split("/")[2] for file in files}
    assert all(map(read, files))


@pytest.mark.slow
def test_whatever_the_code_imports_is_installed_with_it(installed):
    """Many libraries are imported only on first use, which the demo never comes to."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    names = set(project["tool"]["importlinter"]["root_packages"])
    for path in [path for package in names for path in (ROOT / package).rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    wanted = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
    script = f"import importlib.util as u; print([n for n in {wanted} if not u.find_spec(n)])"
    assert finished(installed.start_python("-c", script)).stdout == "[]\n"
