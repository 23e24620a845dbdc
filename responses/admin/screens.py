from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse


def screen(
    model_admin: admin.ModelAdmin, request: HttpRequest, template: str, title: str, **context: Any
) -> TemplateResponse:
    shared = model_admin.admin_site.each_context(request)
    context |= shared | {"title": title, "opts": model_admin.opts, "is_nav_sidebar_enabled": False}
    return TemplateResponse(request, f"admin/responses/{template}.html", context)


def permitted(request: HttpRequest, *names: str) -> User:
    """The user, who must have at least one of these permissions."""
    if not any(request.user.has_perm(f"responses.{name}") for name in names):
        raise PermissionDenied
    return cast(User, request.user)
