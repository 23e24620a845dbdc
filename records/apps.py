from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RecordsConfig(AppConfig):
    name = "records"

    def ready(self) -> None:
        from records.registry import list_shipped

        post_migrate.connect(list_shipped, sender=self)
