"""The site's routes, after a trivial view that its pages are compared with."""

from django.http import HttpResponse
from django.urls import path

from reliability import urls

urlpatterns = [path("trivial/", lambda request: HttpResponse("Hello.")), *urls.urlpatterns]
