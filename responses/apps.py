from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

REVIEWERS = "Reviewers"


class ResponsesConfig(AppConfig):
    name = "responses"

    def ready(self) -> None:
        post_migrate.connect(_make_group, sender=self)


def _make_group(app_config: AppConfig, using: str, **details: Any) -> None:
    """Only when it is missing, so that an operator's changes to it stay."""
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    create_permissions(app_config, verbosity=0, using=using)
    group, is_new = Group.objects.using(using).get_or_create(name=REVIEWERS)
    if is_new:
        of_cases = {"content_type__app_label": app_config.label, "content_type__model": "case"}
        group.permissions.set(Permission.objects.using(using).filter(**of_cases))
