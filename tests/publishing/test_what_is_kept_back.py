from datetime import date

import pytest

from subjects.models import Subject
from tests.support.published import checked, publish, report, statement, words
from tests.support.reviewing import rule

pytestmark = pytest.mark.django_db

DUE = {"status": "not_yet_due", "due": date(2090, 1, 1)}
FEEDS = ["/feed.atom", "/subjects/tern-rail/feed.atom", "/corrections/feed.atom"]
FEEDS += ["/coming-due.ics", "/subjects/tern-rail/coming-due.ics"]
LISTS = ["/search/?q=will", "/coming-due/", "/sitemap-claims-1.xml", "/sitemap-subjects-1.xml"]


def sent(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return response.text.replace("\r\n ", "")


def head_of(client, claim):
    return sent(client, f"/claims/{claim.public_id}/").partition("</head>")[0]


def test_nothing_held_withdrawn_private_or_uncovered_is_in_any_output(client, admin_user, settings):
    settings.RELIABILITY_HELD_ENGINES = ["local"]
    made, gone, unfinished, analysis = map(report, ["Tern Rail", "Secret Air", "Secret Bus", "Auk"])
    analysis.private, analysis.subject = True, None
    for number in range(5):
        checked(made, f"We will open line {number}.", "true")
    held, mended, voided = (checked(made, f"We will {x}.", "false") for x in ("dig", "sow", "mow"))
    statement(made, "We will reap.", **DUE)
    withdrawn = [
        checked(made, "We will secretly hum.", "true"),
        statement(made, "We will be secret.", **DUE),
    ]
    hidden = [statement(r, "We will keep a secret.", **DUE) for r in (gone, unfinished, analysis)]
    theirs = checked(gone, "We will fly in secret.", "true")
    first, _ = publish(made), publish(gone)
    for claim in (mended, withdrawn[0], theirs):
        rule(claim, "correct", answer="mixed", by=admin_user)
    rule(voided, "void", by=admin_user)
    for claim in withdrawn:
        rule(claim, "withdraw", by=admin_user)
    Subject.objects.filter(pk=gone.subject_id).update(consent_withdrawn_on=date(2025, 1, 1))

    outputs = {address: sent(client, address) for address in FEEDS + LISTS}
    outputs |= {claim.public_id: head_of(client, claim) for claim in (held, voided, *withdrawn)}
    for address, text in outputs.items():
        assert "secret" not in text.lower(), address
        assert "Resolved false" not in text.replace(">Resolved false</option>", ""), address
        assert "ClaimReview" not in text, address
        assert f"Promises: {first.scores['promise']['score']}" not in text, address
        assert "likely between" not in text, address
        assert not any(claim.public_id in text for claim in (*hidden, theirs)), address
    assert not any(claim.public_id in outputs[a] for claim in withdrawn for a in LISTS)
    assert all("We will reap." in outputs[a] for a in ("/coming-due.ics", *LISTS[:2]))
    assert outputs["/corrections/feed.atom"].count("Tern Rail: claim withdrawn") == 2
    assert "Promises: held for review" in outputs["/feed.atom"]
    for answer in ("false", "mostly_false", "graded", "unresolvable"):
        assert "We will dig" not in sent(client, f"/search/?answer={answer}")
    for name in ("feed.atom", "coming-due.ics"):
        for slug in ("secret-air", "secret-bus"):
            assert client.get(f"/subjects/{slug}/{name}").status_code == 404

    rule(held, "uphold", by=admin_user)
    assert "We will dig" in sent(client, "/search/?answer=false")
    assert "ClaimReview" in head_of(client, held)


def test_the_notice_and_the_marks_travel_with_the_words(client, admin_user):
    made = report(subject=Subject.objects.create(name="Tern Rail", fictional=True))
    judged, voided = checked(made, "We will dig.", "true"), checked(made, "We will mow.", "true")
    unverified = statement(made, "We will sow.", "unverified_quote")
    statement(made, "We will reap.", **DUE)
    publish(made)
    rule(voided, "void", by=admin_user)
    review = head_of(client, judged).partition("ld+json")[2]
    for text in (review, head_of(client, unverified), *(sent(client, a) for a in FEEDS)):
        assert "[Fictional] " in text
        assert "A fictional subject. Machine-generated and unreviewed (local engine)." in text
    assert "unverified quote “We will sow.”" in head_of(client, unverified)
    assert "unverified quote “We will sow.”" in words(
        client.get(f"/claims/{unverified.public_id}/")
    )
    page = words(client.get("/search/?q=sow"))
    assert all(mark in page for mark in ("Machine-generated", "Fictional", "Unverified"))
