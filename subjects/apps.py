from django.apps import AppConfig
from django.db.models.signals import post_migrate

from subjects.changes import watch_tables


class SubjectsConfig(AppConfig):
    name = "subjects"

    def ready(self) -> None:
        post_migrate.connect(watch_tables, sender=self)
