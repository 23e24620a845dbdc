from django.urls import path

from publishing import exports

urlpatterns = [
    path(
        "subjects/<slug:slug>/editions/<int:number>/claims.csv",
        exports.claims_csv,
        name="edition-csv",
    ),
]
