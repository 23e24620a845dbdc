"""Where partners send labels. A request is stored whole or not at all."""

import json
from typing import Any

from django.db import transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from claims.models import Verdict
from claims.standing import Standing
from method import answers
from quality.models import Partner, PartnerLabel
from responses.queue import reviewable
from sources.tables import plain_name

MOST_LABELS = 500
_LARGEST_BODY = 200_000


class _Refused(Exception):
    pass


@csrf_exempt  # no cookie counts here
def labels(request: HttpRequest) -> JsonResponse:
    if request.method != "POST":
        return _error("Use POST.", 405, Allow="POST")
    if (partner := Partner.objects.bearing(request).first()) is None:
        message = "Send a partner's token, as “Authorization: Bearer TOKEN”."
        return _error(message, 401, **{"WWW-Authenticate": "Bearer"})
    if len(body := request.read(_LARGEST_BODY + 1)) > _LARGEST_BODY:
        return _error(f"The body is over {_LARGEST_BODY:,} bytes.", 413)
    try:
        given = _checked(_items(body))
    except _Refused as refusal:
        return _error(f"{refusal} Nothing was stored.", 400)
    with transaction.atomic():
        for verdict, answer in sorted(given.items(), key=lambda pair: pair[0].pk):
            PartnerLabel.objects.update_or_create(
                partner=partner, verdict=verdict, defaults={"answer": answer}
            )
    return JsonResponse({"stored": len(given)})


def _items(body: bytes) -> list[dict[str, Any]]:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise _Refused("The body is not JSON.") from None
    items = data.get("labels") if isinstance(data, dict) else None
    if not (isinstance(items, list) and items and all(isinstance(i, dict) for i in items)):
        raise _Refused('Send {"labels": [{"claim": "ID", "label": "true"}]}.')
    if len(items) > MOST_LABELS:
        raise _Refused(f"Send at most {MOST_LABELS} labels at a time.")
    return items


def _checked(items: list[dict[str, Any]]) -> dict[Verdict, str]:
    """Each label goes beside the machine's own verdict under the test in force."""
    ids = [str(item.get("claim")).strip() for item in items]
    known = reviewable().with_verdicts().filter(public_id__in=filter(str.isalnum, ids))
    claims, given = {claim.public_id: claim for claim in known}, {}
    for at, (public_id, item) in enumerate(zip(ids, items, strict=True)):
        if (answer := plain_name(str(item.get("label")))) not in list(answers.Verdict):
            raise _Refused(f"labels[{at}].label must be one of {', '.join(answers.Verdict)}.")
        shown = Standing.now(claims[public_id]).verdict if public_id in claims else None
        if shown is None:
            raise _Refused(f"labels[{at}].claim is not the id of a claim with a published verdict.")
        given[shown.test.unaided] = answer
    return given


def _error(message: str, status: int, **headers: str) -> JsonResponse:
    return JsonResponse({"error": message}, status=status, headers=headers)
