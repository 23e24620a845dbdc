"""Taking in a reply, and confirming its sender's address."""

import json
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from claims.models import Claim
from intake import limits
from responses import mail
from responses.models import Reply

CONFIRM_WITHIN = timedelta(days=7)
REPLIES_TO_ONE_EMAIL = 30  # a day, so that the form can't be used to flood someone's mailbox


def receive(
    *,
    kind: Reply.Kind,
    claim: Claim | None,
    fields: Mapping[str, str],
    filtered: bool,
    browser: str,
    address: str,
    site: str,
) -> Reply:
    """The same form sent again from the same browser gives the same reply. Raises LimitReached.

    `browser` is a secret of the sender's, so that no one gets a status page by copying a reply.
    """
    parts = json.dumps([browser, kind, claim and claim.pk, fields], sort_keys=True)
    sending = salted_hmac("reply", parts, algorithm="sha256").hexdigest()
    sent = Reply.objects.filter(sending=sending)
    try:
        with transaction.atomic():
            if earlier := sent.first():
                return earlier
            reply = Reply.objects.create(
                sending=sending, kind=kind, claim=claim, filtered=filtered, site=site, **fields
            )
            _spend(address, reply.email)
            mail.queue(mail.RECEIVED, reply)
            return reply
    except IntegrityError:  # the two clicks came at the same moment
        return sent.get()


def can_confirm(reply: Reply) -> bool:
    return bool(reply.email) and timezone.now() < reply.received_at + CONFIRM_WITHIN


def confirm(reply: Reply) -> None:
    if can_confirm(reply) and not reply.confirmed_at:
        reply.confirmed_at = timezone.now()
        reply.save(update_fields=["confirmed_at"])


def _spend(address: str, email: str) -> None:
    most = settings.RELIABILITY_REPLIES_PER_ADDRESS
    message = f"Your network address has reached its limit: {most} an hour."
    limits.spend("replies", address, most, limits.HOUR, message)
    if email:
        message = f"That email address has been given {REPLIES_TO_ONE_EMAIL} times today."
        limits.spend("emails", email.lower(), REPLIES_TO_ONE_EMAIL, limits.DAY, message)
