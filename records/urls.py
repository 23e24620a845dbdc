from django.urls import path, re_path

from records.views import countries

urlpatterns = [
    path("indicators/", countries.indicators, name="indicators"),
    path("countries/", countries.countries, name="countries"),
    re_path(r"^countries/(?P<code>[A-Za-z]{3})/$", countries.country, name="country"),
]
