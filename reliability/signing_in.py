"""The admin's sign-in page, with a limit on wrong passwords."""

import unicodedata
from datetime import timedelta

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from intake import limits
from intake.addresses import address_of

_PERIOD = timedelta(minutes=15)
# The limit on a name stops guessing from many addresses. It is higher, as it lets others lock it.
_MOST = {"sign-ins": 10, "sign-ins as": 50}


def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return admin.site.login(request)
    name = unicodedata.normalize("NFKC", request.POST.get("username", "").strip())  # as Django does
    holders = {"sign-ins": address_of(request), "sign-ins as": f"name {name}"}
    message = "There have been too many wrong passwords."
    try:
        with transaction.atomic():  # counted first, so that guesses sent at once all count
            spent = [
                limits.spend(k, holders[k], most, _PERIOD, message) for k, most in _MOST.items()
            ]
    except limits.LimitReached as limit:
        return limit.mark(render(request, "intake/limit.html", {"limit": limit}))
    response = admin.site.login(request)
    if response.status_code == 302:
        limits.give_back(spent)
    return response
