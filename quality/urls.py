from django.urls import path

from quality.views import calibration, how_it_works, labels

urlpatterns = [
    path("how-it-works/", how_it_works.how_it_works, name="how-it-works"),
    path("calibration/", calibration.calibration, name="calibration"),
    path("calibration/<slug:engine>/", calibration.calibration, name="calibration"),
    path("api/methodology/calibration/labels", labels.labels),
]
