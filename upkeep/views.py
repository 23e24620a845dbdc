from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from method.following import SOURCE_DAYS
from reports import outside
from sources.net import fetcher, robots
from upkeep import holdings


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return _page(
        request,
        "privacy",
        "Privacy",
        recipients=holdings.recipients(),
        cookies=holdings.cookies(),
        mail_is_filed=holdings.mail_is_filed(),
        is_hosted=bool(settings.RELIABILITY_HOSTED or settings.RELIABILITY_HOSTED_WHISPER),
    )


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    return _page(
        request,
        "terms",
        "Terms of use",
        requests_a_day=settings.RELIABILITY_REQUESTS_PER_ADDRESS,
        replies_an_hour=settings.RELIABILITY_REPLIES_PER_ADDRESS,
    )


@require_safe
def crawler(request: HttpRequest) -> HttpResponse:
    return _page(
        request,
        "crawler",
        "Our crawler",
        product=robots.PRODUCT,
        user_agent=fetcher.user_agent(outside.contact()),
        gap=fetcher.GAP,
        longest_delay=robots.LONGEST_DELAY,
        source_days=SOURCE_DAYS,
        links_a_night=settings.RELIABILITY_LINKS_A_NIGHT,
        uses_wayback=bool(settings.RELIABILITY_WAYBACK_URL),
    )


def _page(request: HttpRequest, name: str, title: str, **context: object) -> HttpResponse:
    shared = {"page_title": title, "operator": settings.RELIABILITY_OPERATOR}
    return render(request, f"upkeep/{name}.html", shared | {"kept": holdings.periods()} | context)
