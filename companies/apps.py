from django.apps import AppConfig
from django.db.models.signals import post_save


class CompaniesConfig(AppConfig):
    name = "companies"

    def ready(self) -> None:
        from companies.findings import on_import, on_subject_saved

        post_save.connect(on_import, sender="records.DataSet")
        post_save.connect(on_subject_saved, sender="subjects.Subject")
