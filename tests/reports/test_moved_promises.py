from datetime import date

import pytest
from django.urls import reverse

from claims.models import Claim, Mention
from reports.following import looking
from reports.models import Edition, Job
from reports.output import analysis_json, edition_json
from responses.erasing import finding
from responses.erasing.carrying_out import erase
from tests.support.archives import own, paper
from tests.support.clock import on_day, set_day
from tests.support.published import words
from tests.support.reports import analyse, publish
from tests.support.reviewing import rule, run_errands, verified

SAID = [f"We will open the dye works at site D1 by {year}." for year in (2016, 2018, 2020)]
SEED = 1  # whose first two places miss the earliest statement
MOVED = [f"The dye works at site D1 has been postponed to {year}." for year in (2018, 2020)]
DONE = "The dye works at site D1 was delivered on 2021-02-10, for Quennell Farm."
TOLD = [SAID[0], *MOVED, DONE]
PAGES = [
    *(own(f"dye/{n}", f"{2015 + 2 * n}-03-01", line) for n, line in enumerate(SAID)),
    *(paper(f"moved/{n}", f"{2017 + 2 * n}-03-01", line) for n, line in enumerate(MOVED)),
    paper("dye/done", "2021-03-01", DONE),
    own("other", "2015-05-01", "We will build a canteen at site C2 by 2016."),
]


@pytest.fixture
def edition(stand_in, tmp_path):
    return publish(tmp_path, PAGES)


def by_quote(edition):
    return {claim["quote"]: claim for claim in edition_json(edition)["claims"]}


def counted(edition):
    claims = by_quote(edition)
    return [quote for quote in SAID if claims.get(quote, {}).get("status") == "checked"]


def test_only_the_earliest_statement_is_scored_and_the_others_point_to_it(edition):
    claims = by_quote(edition)
    assert counted(edition) == SAID[:1]
    assert [claims[quote]["repeat_of"] for quote in SAID[1:]] == [claims[SAID[0]]["id"]] * 2
    assert edition.verdicts.filter(test__claim__kind="promise").count() == 2  # with the canteen


def test_the_timeline_has_each_quote_in_order_and_no_other_promise(edition, client):
    claims = by_quote(edition)
    moves = list(zip(("made", "put_off", "put_off", "delivered"), TOLD, strict=True))
    assert [(each["move"], each["quote"]) for each in claims[SAID[0]]["timeline"]] == moves
    page = words(client.get(f"/claims/{claims[SAID[0]]['id']}/"))
    assert f"Put off 1 March 2017 Due 31 December 2018 {MOVED[0]}" in page
    assert "canteen" not in page
    report = words(client.get("/subjects/marram-looms/"))
    assert report.count("Made Mar 2015 Put off Mar 2017 Put off Mar 2019 Delivered Feb 2021") == 1


def test_an_analysis_shows_the_timeline_and_folds_nothing(stand_in, tmp_path):
    made = analysis_json(analyse(tmp_path, PAGES, addresses=[page.url for page in PAGES[:2]]))
    assert [(c["status"], len(c["timeline"])) for c in made["claims"]] == [("checked", 4)] * 2


def test_a_larger_sample_that_finds_an_earlier_statement_scores_that_one(
    stand_in, tmp_path, client
):
    small = publish(tmp_path, PAGES, size=2, seed=SEED)
    assert counted(small) in (SAID[1:2], SAID[2:])
    assert by_quote(small)[counted(small)[0]]["timeline"][-1]["quote"] == DONE
    large = publish(tmp_path, PAGES, size=5, seed=SEED)
    (later,) = counted(small)
    assert counted(large) == SAID[:1]
    assert (by_quote(large)[later]["status"], by_quote(large)[later]["verdict"]) == ("repeat", None)
    page = words(client.get(f"/claims/{by_quote(large)[later]['id']}/"))
    assert "This verdict no longer counts in the score" in page
    assert verified() is True


def test_when_the_earliest_is_withdrawn_the_next_is_checked_in_its_place(
    edition, admin_user, monkeypatch, client
):
    rule(Claim.objects.get(quote=SAID[0]), "withdraw", by=admin_user)
    waiting = by_quote(Edition.objects.current().get())[SAID[1]]
    assert waiting["status"] == "pending"
    assert SAID[0] not in [each["quote"] for each in waiting["timeline"]]
    assert "checked in its place" in words(client.get(f"/claims/{waiting['id']}/"))
    on_day(monkeypatch, date(2080, 1, 1), rounds=2)
    claims = by_quote(Edition.objects.current().get())
    assert (claims[SAID[1]]["status"], claims[SAID[2]]["repeat_of"]) == ("checked", waiting["id"])
    assert counted(edition) == SAID[:1]
    assert verified() is True


def test_staff_can_take_an_entry_off_a_timeline(edition, admin_client):
    wrong = Mention.objects.filter(move="delivered").values_list("pk", flat=True)
    chosen = {"action": "hide", "_selected_action": list(wrong)}
    admin_client.post(reverse("admin:claims_mention_changelist"), chosen)
    assert [each["quote"] for each in by_quote(edition)[SAID[0]]["timeline"]] == TOLD[:3]


def test_an_entry_stays_off_under_a_later_verdict_until_staff_put_it_back(
    edition, admin_user, admin_client
):
    (hidden,) = Mention.objects.filter(move="delivered").values_list("pk", flat=True)
    Mention.objects.filter(pk=hidden).update(hidden=True)
    rule(Claim.objects.get(quote=SAID[0]), "void", by=admin_user)
    run_errands()
    latest = Edition.objects.current().get()
    assert [each["quote"] for each in by_quote(latest)[SAID[0]]["timeline"]] == TOLD[:3]
    chosen = {"action": "show", "_selected_action": [Mention.objects.last().pk]}
    admin_client.post(reverse("admin:claims_mention_changelist"), chosen)
    assert [each["quote"] for each in by_quote(latest)[SAID[0]]["timeline"]] == TOLD


def test_an_entry_whose_words_are_erased_leaves_the_timeline(edition, admin_user):
    erase(lambda: finding.of_words("Quennell Farm"), reason="Asked for.", by=admin_user)
    assert [each["quote"] for each in by_quote(edition)[SAID[0]]["timeline"]] == TOLD[:3]


@pytest.mark.parametrize(
    ("year", "moves"),
    [(2015, ["made", "put_off", "delivered"]), (2017, ["made", "restated", "delivered"])],
)
def test_nothing_is_put_off_by_comparison_with_an_entry_that_was_taken_off(edition, year, moves):
    Mention.objects.filter(dated__year=year).update(hidden=True)
    assert [each["move"] for each in by_quote(edition)[SAID[0]]["timeline"]] == moves


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("sizes", [(2,), (1, 2)])
def test_of_two_statements_with_one_date_the_one_due_first_counts(stand_in, tmp_path, order, sizes):
    pages = [own(f"dye/{n}", "2015-03-01", SAID[said]) for n, said in enumerate(order)]
    for size in sizes:
        edition = publish(tmp_path, pages, size=size)
    assert counted(edition) == SAID[:1]
    assert verified() is True


AHEAD = [
    own(f"dye/{n}", f"{2015 + n}-03-01", f"We will open the dye works at site D1 by {2090 + n}.")
    for n in range(2)
]


def test_a_statement_that_comes_to_count_has_its_test_fixed_before_it_is_due(
    stand_in, tmp_path, admin_user, monkeypatch
):
    publish(tmp_path, AHEAD)
    rule(Claim.objects.get(due__year=2090), "withdraw", by=admin_user)
    on_day(monkeypatch, date(2080, 1, 1), rounds=2)
    claim = Claim.objects.with_verdicts().get(due__year=2091)
    assert (claim.test.fixed_at.year, claim.verdict) == (2080, None)
    assert claim.watch.look_on == date(2092, 1, 1)
    assert verified() is True


def test_a_check_is_dropped_if_a_larger_sample_displaces_its_claim_meanwhile(
    stand_in, tmp_path, monkeypatch
):
    seed = next(
        seed
        for seed in range(20)
        if publish(tmp_path, AHEAD, size=1, seed=seed).claims.filter(due__year=2091).exists()
    )
    later = Claim.objects.get(due__year=2091)
    set_day(monkeypatch, date(2092, 1, 1))
    save = looking.run(Job.objects.create(stage="follow", item=str(later.pk), state="done"))
    publish(tmp_path, AHEAD, size=2, seed=seed)
    save()
    later = Claim.objects.with_verdicts().get(pk=later.pk)
    assert (later.verdict, later.watch.look_on) == (None, None)
