from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def site_of(request: HttpRequest) -> str:
    """The setting comes first: behind a proxy, a request does not know its own scheme."""
    return (settings.RELIABILITY_SITE_URL or request.build_absolute_uri("/")).rstrip("/")


def address_of(request: HttpRequest, name: str, *arguments: object) -> str:
    return site_of(request) + reverse(name, args=arguments)
