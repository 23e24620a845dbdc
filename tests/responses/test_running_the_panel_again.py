import pytest
from django.urls import reverse

from claims.models import Claim, Evidence
from responses.models import Recheck
from tests.support.archives import paper
from tests.support.internet import Reply
from tests.support.published import words
from tests.support.reviewing import run_errands, verified

pytestmark = pytest.mark.django_db(transaction=True)
ASIDE = "The shed has forty looms in it and a roof of slate."
NEWS = paper("late/1", "2025-01-06", "Auditors confirmed the shed at S7 had opened in 2019.", ASIDE)


@pytest.fixture
def again(live, staff, claim_of):
    """Runs the panel on S7, for which research found nothing, and gives the screen."""
    url = reverse("admin:responses_case_change", args=[claim_of("S7").public_id])
    live.serve(NEWS.url, Reply(NEWS.as_bytes()))

    def run(link=NEWS.url, **fields):
        for _ in range(2):
            staff.post(url, {"form": "recheck", "link": link, **fields})
        assert "not finished yet" in staff.get(url).text
        run_errands()
        return staff.get(url)

    return run


def test_a_link_gives_a_new_answer_that_changes_nothing_until_it_is_adopted(
    again, claim_of, decide, client
):
    claim, before = claim_of("S7"), Evidence.objects.count()
    screen = again(NEWS.url.removeprefix("https://"), words=ASIDE)
    assert (screen.context["panel"].answer, screen.context["new_decision"].verdict) == (
        "unresolvable",
        "true",
    )
    assert (Recheck.objects.count(), Evidence.objects.count()) == (1, before)

    decide(claim, "correct", answer="true")
    test = Claim.objects.get(pk=claim.pk).tests.get()
    assert [(e.number, e.verified) for e in test.evidence.all()] == [(1, True), (2, True)]
    assert [(v.engine, v.votes.count()) for v in test.verdicts.all()] == [
        ("scripted", 0),
        ("scripted", 3),
        ("staff", 0),
    ]
    page = words(client.get(reverse("claim", args=[claim.public_id])))
    assert "run again, on the same test" in page
    assert ASIDE in page
    assert verified() is True


def test_words_that_are_not_on_the_page_stay_unverified(again, live):
    bare = paper("late/2", "2025-01-06", ASIDE)
    live.serve(bare.url, Reply(bare.as_bytes()))
    screen = again(bare.url, words=ASIDE.replace("forty", "ninety"))
    assert [each.verified for each in screen.context["new_evidence"]] == [False]
    assert screen.context["new_votes"] == []


def test_a_link_that_is_blocked_down_or_the_claims_own_page_gives_no_run(again, live, claim_of):
    live.serve("https://fenced.example/robots.txt", Reply("User-agent: *\nDisallow: /"))
    live.serve("https://down.example/*", Reply("Oops", 500))
    source = claim_of("S7").document
    live.serve(source.url, Reply(paper("", "2019-03-01", *source.text.split("\n")).as_bytes()))
    for link, message in (
        ("fenced.example/a", "robots.txt does not allow"),
        ("down.example/a", "It failed, and changed nothing"),
        (source.url, "own page or a copy"),
    ):
        screen = again(link)
        assert message in screen.text
        assert screen.context["usable"] is None
