from django.urls import path

from analyses.views import asking, result

urlpatterns = [
    path("analyse/", asking.analyse, name="analyse"),
    path("analyse/<slug:token>/", result.result, name="analysis"),
    path("analyse/<slug:token>/result.json", result.as_json, name="analysis-json"),
]
