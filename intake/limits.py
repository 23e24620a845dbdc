"""How much visitors may ask for. Each count is one conditional UPDATE, so none can be overrun."""

import math
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from intake.models import Allowance

LOOK_UPS_AN_HOUR = 60
RETRIES_A_DAY = 3

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class LimitReached(Exception):
    """The message is for the visitor."""

    def __init__(self, message: str, until: datetime) -> None:
        super().__init__(message)
        self.until = until

    def mark(self, response: HttpResponse) -> HttpResponse:
        response.status_code = 429
        response["Retry-After"] = max(math.ceil((self.until - timezone.now()).total_seconds()), 1)
        return response


@transaction.atomic
def spend_request(*, address: str) -> None:
    """Counts against both limits or neither."""
    each, everyone = (
        settings.RELIABILITY_REQUESTS_PER_ADDRESS,
        settings.RELIABILITY_REQUESTS_PER_DAY,
    )
    closed = "" if each and everyone else "This site is not taking new requests at present."
    full = "The site has taken all the new requests that it can for today."
    spend("requests in all", "", everyone, DAY, closed or full)
    yours = f"Your network address has reached its limit of new requests: {each} a day."
    spend("requests", address, each, DAY, closed or yours)


def spend_look_up(*, address: str) -> None:
    message = f"Your network address has looked up {LOOK_UPS_AN_HOUR} names this hour."
    spend("look-ups", address, LOOK_UPS_AN_HOUR, HOUR, message)


@transaction.atomic
def spend_retry(*, address: str, report_id: int) -> None:
    spend_request(address=address)
    message = f"This report has been tried again {RETRIES_A_DAY} times today."
    spend("retries", str(report_id), RETRIES_A_DAY, DAY, message)


def forget_addresses() -> None:
    """Delete the counts of periods that are over."""
    Allowance.objects.filter(until__lte=timezone.now()).delete()


def spend(limit: str, holder: str, most: int, period: timedelta, message: str) -> int:
    """Raises LimitReached. What it returns is for `give_back`."""
    forget_addresses()
    now = timezone.now()
    until = now + period - (now - _EPOCH) % period
    # With the period in the key, one address's rows can't be linked to each other.
    hashed = holder and salted_hmac(f"{limit} {until}", holder, algorithm="sha256").hexdigest()
    row, _ = Allowance.objects.get_or_create(limit=limit, holder=hashed, until=until)
    if not Allowance.objects.filter(pk=row.pk, used__lt=most).update(used=F("used") + 1):
        raise LimitReached(message, until)
    return row.pk


def give_back(spent: Iterable[int]) -> None:
    Allowance.objects.filter(pk__in=spent, used__gt=0).update(used=F("used") - 1)
