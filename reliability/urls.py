from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Reliability admin"

urlpatterns = [
    path("", include("intake.urls")),
    path("", include("reports.urls")),
    path("", include("quality.urls")),
    path("admin/", admin.site.urls),
]
