from django.urls import path

from intake.views import ask, home, progress

urlpatterns = [
    path("", home.home, name="home"),
    path("requests/", ask.ask, name="ask"),
    path("requests/<slug:token>/", ask.outcome, name="request"),
    path("subjects/<slug:slug>/progress/", progress.progress, name="progress"),
]
