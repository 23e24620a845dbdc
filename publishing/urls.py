from django.urls import path

from publishing import exports
from publishing.views import calendar, feeds, lists, sitemap

urlpatterns = [
    path(
        "subjects/<slug:slug>/editions/<int:number>/claims.csv",
        exports.claims_csv,
        name="edition-csv",
    ),
    path("search/", lists.search, name="search"),
    path("coming-due/", lists.coming_due, name="coming-due"),
    path("coming-due.ics", calendar.calendar, name="calendar"),
    path("subjects/<slug:slug>/coming-due.ics", calendar.calendar, name="subject-calendar"),
    path("feed.atom", feeds.site, name="site-feed"),
    path("subjects/<slug:slug>/feed.atom", feeds.subject, name="subject-feed"),
    path("corrections/feed.atom", feeds.corrections, name="corrections-feed"),
    path("robots.txt", sitemap.robots),
    path("sitemap.xml", sitemap.index, name="sitemap"),
    path("sitemap-<slug:section>-<int:number>.xml", sitemap.part, name="sitemap-part"),
]
