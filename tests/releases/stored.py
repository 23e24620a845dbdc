"""A small, fictional database, and what its owner can read from it."""

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from claims.models import Chain, Claim
from records.sample import import_sample
from responses.models import Reply
from tests.support.published import addresses, words
from tests.support.reports import publish
from tests.support.reviewing import REPLY, rule

REASON = "The log of the inspectors shows otherwise."


def store(folder):
    """A report with a reply, a correction and a withdrawal. Gives it, and addresses to read."""
    editor = User.objects.create_user("editor", is_staff=True)
    import_sample()
    edition = publish(folder, fictional=True)
    corrected, withdrawn = (edition.claims.get(quote__contains=code) for code in ("S2 ", "B1 "))
    Client(HTTP_HOST="localhost").post(f"/claims/{corrected.public_id}/reply/", REPLY)
    rule(corrected, "correct", answer="true", reason=REASON, by=editor)
    rule(withdrawn, "withdraw", reason=REASON, by=editor)
    pages = [*addresses(edition), Reply.objects.get().status_url, "/search/?q=weaving"]
    pages += [f"/corrections/{timezone.now().year}/"]
    reports = [f"/api/v1/reports/{edition.report.subject.slug}/{number}" for number in (1, 3)]
    return edition, [*pages, *reports]


def readings(places):
    """For each address, the stored words and findings that it shows, however they are laid out."""
    site = Client(HTTP_HOST="localhost")
    texts = [REASON, REPLY["text"], *Claim.objects.values_list("quote", flat=True)]
    found = {"heads": list(Chain.objects.values_list("head", flat=True))}
    for address in places:
        response = site.get(address)
        if address.startswith("/api/"):
            shown = _findings(response.json())
        else:
            page = words(response)
            shown = {text for text in texts if text in page}
        found[address] = [f"status {response.status_code}", *sorted(shown)]
    return found


def _findings(report):
    for kind, score in report["scores"].items():
        yield f"{kind} {score['checked']} {score['score']} {score['low']} {score['high']}"
    for claim in report["claims"]:
        yield f"{claim['id']} {claim['status']} {claim['due']} {claim['verdict']}"
        yield from (f"{claim['id']} {vote['judge']} {vote['verdict']}" for vote in claim["votes"])
        yield from (f"{claim['id']} {each['url']} {each['quote']}" for each in claim["evidence"])
