from django.urls import path

from reports.views import bundle, claim, compare, report, sample, statements

_EDITION = "subjects/<slug:slug>/editions/<int:number>/"

urlpatterns = [
    path("subjects/<slug:slug>/", report.report, name="subject"),
    path(_EDITION, report.report, name="edition"),
    path(f"{_EDITION}statements/", statements.statements, name="statements"),
    path(f"{_EDITION}sample/", sample.sample, name="sample"),
    path(f"{_EDITION}bundle.json", bundle.bundle, name="bundle"),
    path("compare/", compare.compare, name="compare"),
    path("claims/<slug:public_id>/", claim.claim, name="claim"),
]
