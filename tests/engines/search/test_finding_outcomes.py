from engines.search.index import SentenceIndex
from engines.search.passages import find_passages, passage_of
from tests.engines.cases import DEPOT, SUBJECT, page, question

REVENUE = "promise | We expect <revenue> of {+£40 million} [in 2021]."
SAME_EACH_YEAR = (
    "Orrery Rail runs freight and passenger trains across the northern uplands, and has done so "
    "ever since the quarries first opened. The directors present their report and the audited "
    "accounts, and thank the staff for all that they have done in a busy year."
)


def found(claim, *pages, source=None, limit=20):
    asked = question(claim)
    source = source or page(asked.quote)
    hits = find_passages(asked, asked.terms, source, SentenceIndex([source, *pages]), limit=limit)
    return [passage_of(hit, SUBJECT) for hit in hits]


def post(on, body, **details):
    return page(body, on=on, path=on, **details)


def test_a_row_comes_with_its_heading_and_its_header():
    table = (
        "<h2>Results</h2><table><tr><th>£ million</th><th>2021</th><th>2020</th></tr>"
        "<tr><td>Wages</td><td>11.0</td><td>10.2</td></tr>"
        "<tr><td>Revenue</td><td>42.5</td><td>35.1</td></tr></table>"
    )
    best = found(REVENUE, post("2022-02-01", table))[0]
    assert best.quote == "Revenue | 42.5 | 35.1"
    assert best.context == "Results › £ million | 2021 | 2020"


def test_pages_from_soon_after_the_due_date_come_first_and_none_from_before_the_claim():
    days = ["2020-02-01", "2021-08-01", "2022-02-01", "2025-02-01"]
    pages = [post(on, f"Revenue was £{30 + n} million.") for n, on in enumerate(days)]
    dates = [str(each.dated) for each in found(REVENUE, *pages)]
    assert dates[0] == "2022-02-01"
    assert sorted(dates) == days[1:]


def test_a_result_comes_before_another_forecast_and_before_talk_with_no_figure():
    result = "Revenue was £42 million."
    body = f"Revenue matters greatly. We forecast revenue of £50 million. {result}"
    assert found(REVENUE, post("2022-02-01", body))[0].quote == result


def test_next_year_s_report_is_no_copy_of_this_year_s():
    guidance, result = question(REVENUE).quote, "Revenue was £42 million in 2021."
    source = post("2021-03-10", f"{SAME_EACH_YEAR} {guidance}", title="Annual report 2020")
    later = post("2022-03-10", f"{SAME_EACH_YEAR} {result}", title="Annual report 2021")
    assert found(REVENUE, later, source=source)[0].quote == result


def test_the_claim_s_own_page_and_its_copies_are_no_evidence():
    body = f"{SAME_EACH_YEAR} {question(DEPOT).quote} The Keld depot has long been wanted."
    assert found(DEPOT, page(body, host="mirror.example"), source=page(body)) == []


def test_the_same_words_again_count_only_well_after_the_due_date():
    again = f"The puffins are back on the cliffs, and so are the crowds. {question(DEPOT).quote}"
    source = page(f"{SAME_EACH_YEAR} {question(DEPOT).quote}")
    passages = found(DEPOT, post("2022-01-10", again), post("2023-01-10", again), source=source)
    assert [each.dated.year for each in passages if "depot" in each.quote] == [2023]


def test_one_long_page_does_not_crowd_out_the_others():
    chatter = " ".join(f"The Keld freight depot has bay {n}." for n in range(40))
    other = "Work on the depot has stopped."
    passages = found(DEPOT, post("2022-07-01", chatter), post("2022-07-02", other))
    assert other in [each.quote for each in passages]


def test_no_more_are_given_than_were_asked_for():
    pages = [post(f"2022-07-0{n}", f"The Keld depot handled {n} trains.") for n in range(1, 6)]
    assert len(found(DEPOT, *pages, limit=3)) == 3
