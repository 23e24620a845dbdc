import pytest

from subjects.models import Subject
from tests.support import published

pytestmark = pytest.mark.usefixtures("live")  # a name with no report is looked up
MARKUP = '"><xmp a="{{ 1 }}{0}">'


def test_markup_in_any_stored_text_is_shown_and_never_obeyed(client, admin_client):
    subject = Subject.objects.create(name=f"Tern {MARKUP}", fictional=True)
    report = published.report(
        subject=subject, engine=MARKUP, domains=[MARKUP], model_revisions={MARKUP: MARKUP}
    )
    page = published.document(f"https://example.org/{MARKUP}", MARKUP)
    texts = dict.fromkeys(["restatement", "hedge", "speaker"], f"Also {MARKUP}")
    published.draw(report, title=MARKUP, site=page.url)
    published.statement(report, MARKUP, "unverified_quote", document=page)
    published.checked(
        report,
        MARKUP,
        "true",
        document=page,
        headings=[MARKUP, MARKUP],
        evidence=[{"document": page, "quote": MARKUP, "context": MARKUP}],
        reasoning=f"{MARKUP} [1] {MARKUP}",
        **texts,
    )
    pages = ["/", f"/?q=tern{MARKUP}", *published.addresses(published.publish(report))]
    responses = [client.get(address) for address in pages]
    responses += [admin_client.get(f"/admin/claims/{model}/") for model in ("claim", "vote")]
    for response in responses:
        assert "&lt;xmp" in response.text
        assert "<xmp" not in response.text
