from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_migrate, post_save


class PublishingConfig(AppConfig):
    name = "publishing"

    def ready(self) -> None:
        """The packages that store and erase claims are below this one, and can't call it."""
        from claims.models import Claim
        from claims.recording import findings_stored
        from publishing import relisting, search
        from reports.models import Edition
        from responses.erasing import claims_erased
        from subjects.models import Subject

        post_save.connect(search.index_new, sender=Claim)
        claims_erased.connect(search.index_erased)
        findings_stored.connect(relisting.after_findings)
        m2m_changed.connect(relisting.after_publishing, sender=Edition.claims.through)
        post_save.connect(relisting.after_saving, sender=Edition)
        post_save.connect(relisting.after_editing, sender=Subject)
        claims_erased.connect(relisting.after_findings)
        post_migrate.connect(relisting.catch_up, sender=self)
