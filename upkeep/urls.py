from django.urls import path

from upkeep import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("terms/", views.terms, name="terms"),
    path("crawler/", views.crawler, name="crawler"),
]
