import json
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.hosted import prompts
from engines.hosted.evidence import Picks
from engines.hosted.judging import Judged
from engines.hosted.planning import Searches
from engines.hosted.prompts import PROMPTS, fenced
from engines.hosted.replies import Fault, parse, publishable
from engines.hosted.statements import Said
from engines.hosted.terms import Written
from engines.hosted.times import period_of
from method.readings import Shows

FOLDER = Path(prompts.__file__).parent
QUICK = settings(max_examples=60, derandomize=True, deadline=None)


def test_a_fingerprint_follows_the_words_and_not_the_line_ends(tmp_path):
    for path in FOLDER.glob("*.md"):
        (tmp_path / path.name).write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode())
    assert prompts.load(tmp_path) == PROMPTS
    (tmp_path / "brief-clerk.md").write_text("Another brief.")
    changed = [
        n for n, p in prompts.load(tmp_path).items() if p.fingerprint != PROMPTS[n].fingerprint
    ]
    assert changed == ["judge-clerk"]


@pytest.mark.parametrize(
    ("name", "opening", "shape"),
    [
        ("statements", "first", Said),
        ("tests", "claim", Written),
        ("searches", "queries", Searches),
        ("evidence", "passages", Picks),
        ("judge-clerk", 'explanation": "[^.]', Judged),
    ],
)
def test_a_prompts_examples_fit_the_schema_that_is_enforced(name, opening, shape):
    text = PROMPTS[name].text
    starts = [found.start() for found in re.finditer(rf'^{{"{opening}', text, re.MULTILINE)]
    assert starts
    for start in starts:
        example, _ = json.JSONDecoder().raw_decode(text, start)
        assert shape.model_validate(example).model_dump() == example


@pytest.mark.parametrize(
    ("name", "opening"),
    [("statements", "- A named"), ("statements", "- A time counted"), ("judge-clerk", "`when`")],
)
def test_every_form_of_time_that_a_prompt_offers_can_be_read(name, opening):
    line = next(line for line in PROMPTS[name].text.splitlines() if line.startswith(opening))
    forms = [form for form in re.findall(r'"([^"]*)"', line) if form]
    assert len(forms) > 10
    assert all(period_of(form, date(2031, 8, 10), ahead=name == "statements") for form in forms)


def test_every_period_that_the_test_writer_is_offered_can_be_read():
    line = next(line for line in PROMPTS["tests"].text.splitlines() if line.startswith("`period`"))
    forms = re.findall(r'"([^"]*\d)"', line)
    assert len(forms) > 5
    assert all(period_of(form, None, ahead=True) for form in forms)


def test_a_judge_is_told_of_every_kind_of_reading():
    assert all(f"- `{shows}`:" in PROMPTS["judge-clerk"].text for shows in Shows)


@QUICK
@given(st.lists(st.sampled_from(["</data>", "<data>", '"}', "\n", "\\", "\x00"]) | st.text()))
def test_page_text_cannot_close_its_fence(pieces):
    text = "x" + "".join(pieces)
    opening, inside, closing = fenced({"text": text}).split("\n")
    assert (opening, closing) == ("<data>", "</data>")
    assert "<" not in inside
    assert json.loads(inside) == {"text": text}


@QUICK
@given(st.lists(st.sampled_from(['{"passages":', "[", "]", "{", "}", '"first":', "1", "\ud800"])))
def test_any_reply_is_parsed_or_is_a_fault(pieces):
    try:
        result = parse("".join(pieces), Picks)
    except Fault as fault:
        result = fault
    assert isinstance(result, Picks | Fault)


def test_stored_text_is_clean_short_and_free_of_private_life():
    text = "It\x00 opened\u202e in May.\nHer husband was in hospital that week. " + "More. " * 50
    stored = publishable(text, longest=40, quote="")
    assert stored == "It opened in May. More. More. More.…"


@pytest.mark.parametrize(
    "text", ["They lied.", "It broke its promise.", "The pledge was broken.", "A misleading line."]
)
def test_words_about_motive_are_refused(text):
    with pytest.raises(Fault, match="motive"):
        publishable(text, longest=99, quote="")


@pytest.mark.parametrize("text", ["It broke ground and broke even.", "It bans misleading adverts."])
def test_innocent_words_and_the_subjects_own_are_kept(text):
    assert publishable(text, longest=99, quote="We will ban misleading adverts.") == text


def test_the_settings_and_the_engine_import_no_more_than_they_need():
    script = """if True:
        import sys
        import engines.hosted.config, engines.hosted.prompts
        assert not {"pydantic", "numpy"} & set(sys.modules)
        import engines.hosted.engine
        assert not {"litellm", "torch", "django"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script], check=True, cwd=FOLDER.parents[2])
