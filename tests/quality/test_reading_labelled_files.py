import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quality.evaluating.rows import read_cases
from quality.suites import BUNDLED, labeller_of
from sources.web import SourceError

ROW = {
    "id": "a",
    "claim": "Côte Rail ran 1,200 trains; a record.",
    "claim_date": "2021-03-04",
    "evidence": [{"text": 'It ran "1,200".\nMore follow.', "url": "https://news.example/1"}],
    "label": "mostly_true",
}
CSV = (
    "ID{s}Claim{s}Claim date{s}Evidence 1{s}URL 1{s}Evidence 2{s}Label\r\n\r\n"
    'a{s}"Côte Rail ran 1,200 trains; a record."{s}04.03.2021{s}"It ran ""1,200"".\r\nMore follow."'
    "{s}https://news.example/1{s}{s}Mostly True\r\n{s}{s}{s}\r\n"
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "rows").write_bytes(text.encode(encoding))
        return read_cases(tmp_path / "rows")

    return read


@pytest.mark.parametrize(
    ("above", "separator", "encoding"),
    [("", ",", "utf-8-sig"), ("sep=;\r\n", ";", "cp1252"), ("Our labels\r\n\r\n", "\t", "utf-16")],
)
def test_a_spreadsheets_csv_gives_what_json_lines_give(read, above, separator, encoding):
    (case,) = read(json.dumps(ROW))
    assert (case.said_on, case.label, len(case.evidence)) == (date(2021, 3, 4), "mostly_true", 1)
    assert read(above + CSV.format(s=separator), encoding) == [case]


def test_typography_and_the_spelling_of_a_date_make_no_difference(read):
    typed = {"claim_date": "March 4, 2021", "claim": ROW["claim"].replace(" ", "\xa0")}
    assert read(json.dumps(ROW | typed)) == read(json.dumps(ROW))


def test_labels_that_a_program_made_into_booleans_are_read(read):
    assert read('{"claim": "x", "evidence": [], "label": false}')[0].label == "false"
    assert read('claim,evidence,label\nx,"[""y""]",TRUE')[0].evidence[0].text == "y"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": "a"}, "also that of line 1"),
        ({"claim": " "}, "no “claim”"),
        ({"claim": "x" * 2001}, "over 2,000"),
        ({"label": "half"}, "not one of true, mostly_true"),
        ({"claim_date": "03/04/2021"}, "like 2024-06-30"),
        ({"due": "2021-02-30"}, "real date"),
        ({"due": "9999-12-31"}, "no real deadline"),
        ({"kind": "promise"}, "needs a “due”"),
        ({"evidence": [{"quote": "x"}]}, "no “text”"),
        ({"evidence": ["x"] * 101}, "more than 100"),
    ],
)
def test_a_bad_row_is_named_by_its_line(read, change, cause):
    with pytest.raises(SourceError, match=f"line 3: .*{cause}"):
        read(f"{json.dumps(ROW)}\n\n{json.dumps(ROW | {'id': 'b'} | change)}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("claim,evidence\n", "has no rows"),
        ("text,label\nx,true", "a column “claim”"),
        ("claim,label\nx,true", "line 2: it has no “evidence”"),
        ('claim,evidence\n"a\nb",c\nIt ran 1,200,d', "line 4: it has 3 cells"),
        ('claim,evidence\n"a,b\nc,d', "line 2: unexpected end"),
        ('{"claim": "x", "evidence": []}\n{"claim": ', "line 2: it is not JSON"),
    ],
)
def test_a_bad_file_gets_its_cause(read, text, cause):
    with pytest.raises(SourceError, match=cause):
        read(text)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    field=st.sampled_from([*ROW, "due", "kind", "theme"]),
    value=st.recursive(st.none() | st.text() | st.floats(), st.lists, max_leaves=3),
)
def test_any_value_in_any_field_is_read_or_refused(read, field, value):
    with suppress(SourceError):
        (case,) = read(json.dumps(ROW | {field: value}))
        assert case.id
        assert "\0" not in case.id + case.claim + case.theme


def test_the_bundled_suite_is_fictional_model_labelled_and_has_every_answer():
    cases = read_cases(BUNDLED)
    assert labeller_of(cases) == "model"
    assert (len({case.label for case in cases}), len({case.suite for case in cases})) == (6, 7)
    assert all(".example/" in passage.url for case in cases for passage in case.evidence)
