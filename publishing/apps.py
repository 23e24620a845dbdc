from django.apps import AppConfig
from django.db.models.signals import post_save


class PublishingConfig(AppConfig):
    name = "publishing"

    def ready(self) -> None:
        """The packages that store and erase claims are below this one, and can't call it."""
        from claims.models import Claim
        from publishing import search
        from responses.erasing import claims_erased

        post_save.connect(search.index_new, sender=Claim)
        claims_erased.connect(search.index_erased)
