from django.urls import path

from companies import views

urlpatterns = [
    path("companies/", views.companies, name="companies"),
    path("companies/compare/", views.compare, name="compare-companies"),
    path("subjects/<slug:slug>/targets/", views.company, name="company"),
]
