from django.urls import path, register_converter
from django.urls.converters import StringConverter

from quality.views import calibration, how_it_works, labels, methodology, provenance


class _Version(StringConverter):
    regex = r"[\w.+-]{1,100}"


register_converter(_Version, "version")

urlpatterns = [
    path("how-it-works/", how_it_works.how_it_works, name="how-it-works"),
    path("calibration/", calibration.calibration, name="calibration"),
    path("calibration/<slug:engine>/", calibration.calibration, name="calibration"),
    path("methodology/", methodology.page, name="methodology"),
    path("methodology/changes/", methodology.changes, name="method-changes"),
    path("methodology/versions/<version:version>/", methodology.version, name="method-version"),
    path(
        "methodology/versions/<version:version>/files/<path:name>",
        methodology.rule_file,
        name="method-file",
    ),
    path(
        "subjects/<slug:slug>/editions/<int:number>/provenance/",
        provenance.of_edition,
        name="provenance",
    ),
    path("api/methodology/", methodology.as_json, name="methodology-json"),
    path("api/methodology/changes", methodology.changes_as_json),
    path("api/methodology/versions/<version:version>", methodology.version_as_json),
    path("api/methodology/calibration/labels", labels.labels),
]
