import re

import pytest
from django.utils import timezone

from responses.models import Reply
from subjects.models import Subject
from tests.support.published import filled_edition

pytestmark = pytest.mark.django_db


def test_replies_come_25_a_page_with_the_representatives_first_and_none_lost(client):
    claim, confirmed = filled_edition().claims.first(), {"confirmed_at": timezone.now()}
    Subject.objects.update(mail_domains=["tern.example"])
    senders = [{}] * 26 + [
        {"email": "a@tern.example"},
        {"email": "a@mail.tern.example", **confirmed},
        {"email": "a@tern.example", **confirmed},
        {"mail_domain": "tern.example", **confirmed},
        {"state": "hidden"},
    ]
    Reply.objects.bulk_create(
        Reply(kind="reply", claim=claim, text=f"Message {n}.", **sender)
        for n, sender in enumerate(senders)
    )
    first, second = (client.get(f"/claims/{claim.public_id}/?page={n}").text for n in (1, 2))
    shown = [list(map(int, re.findall(r"Message (\d+)\.", page))) for page in (first, second)]
    assert shown == [[28, 29, *range(23)], [23, 24, 25, 26, 27]]
    assert 'href="?page=2#replies"' in first
    assert "hidden 1 message" in second
