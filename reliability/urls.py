from django.contrib import admin
from django.urls import include, path

from reliability.signing_in import sign_in

admin.site.site_header = admin.site.site_title = "Reliability admin"

urlpatterns = [
    path("", include("intake.urls")),
    path("", include("reports.urls")),
    path("", include("companies.urls")),
    path("", include("quality.urls")),
    path("", include("upkeep.urls")),
    path("", include("responses.urls")),
    path("", include("records.urls")),
    path("", include("analyses.urls")),
    path("", include("publishing.urls")),
    path("api/v1/", include("publishing.api.urls")),
    path("admin/login/", sign_in),
    path("admin/", admin.site.urls),
]
