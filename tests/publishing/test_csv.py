import csv
import io

import pytest

from subjects.models import Subject
from tests.support.published import fill, publish, report, statement

ADDRESS = "/subjects/tern-rail/editions/1/claims.csv"

pytestmark = pytest.mark.django_db


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_the_report_links_to_a_file_that_is_written_as_excel_expects(client):
    made = fill(report(subject=Subject.objects.create(name="Tern Rail", fictional=True)))
    statement(made, 'Our café is "best",\nby far.', "unverified_quote", public_id="1234567e89")
    publish(made)
    assert ADDRESS in client.get("/subjects/tern-rail/").text
    response = client.get(ADDRESS)
    assert response.content.startswith(b"\xef\xbb\xbfsubject,")
    assert response.content.count(b"\r\n") == response.content.count(b"\n") == 12
    first, *_, last = found = rows(response)
    assert (first["due"], first["label"], first["value"]) == ("2022-12-31", "Resolved true", "1")
    assert (last["quote"], last["verified"]) == ('Our café is "best", by far.', "no")
    assert last["id"] == "'1234567e89"
    marks = {(row["fictional"], row["notice"]) for row in found}
    assert marks == {
        ("yes", "A fictional subject. Machine-generated and unreviewed (local engine).")
    }


def test_no_cell_can_start_a_formula(client):
    written = {
        "=1+1": "'=1+1",
        "\t+44 lines": "'+44 lines",
        "\r\n- a bullet": "'- a bullet",
        "@SUM(A1)": "'@SUM(A1)",
        "＝1+1": "'＝1+1",
        "Fares fell;=1+1": "Fares fell;'=1+1",
        "Two plus two = four; no more.": "Two plus two = four; no more.",
    }
    made = report()
    for quote in written:
        statement(made, quote, "opinion")
    publish(made)
    assert [row["quote"] for row in rows(client.get(ADDRESS))] == list(written.values())
