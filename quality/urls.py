from django.urls import path

from quality import views

urlpatterns = [path("how-it-works/", views.how_it_works, name="how-it-works")]
