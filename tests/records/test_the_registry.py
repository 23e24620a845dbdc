import pytest

from records import registry
from records.models import Source
from records.registry import describe_source, list_shipped, shipped

pytestmark = pytest.mark.django_db
ADD = "/admin/records/source/add/"
MEDIA = {"source_class": "media", "proximity": 2}
RATED = {"editorial_standards": 90, "fact_checking": 80, "transparency": 70}


@pytest.mark.parametrize(
    ("url", "source_class", "weight"),
    [
        ("https://www.EPA.gov./a", "institution", 0.95),
        ("https://www.ons.gov.uk:443/x", "database", 0.85),
        ("https://uk.reuters.com/", "media", 0.6),
        ("https://notreuters.com/", "other", 0.3),
        ("https://reuters.com.example/gov", "other", 0.3),
        ("https://reuters.com@blog.example/", "other", 0.3),
        ("https://[broken/", "other", 0.3),
        ("", "other", 0.3),
    ],
)
def test_the_longest_ending_of_the_host_decides(url, source_class, weight):
    source = describe_source(url)
    assert (source.source_class, source.weight, source.is_rated) == (source_class, weight, False)


def test_every_shipped_entry_is_valid_and_has_a_row():
    assert Source.objects.count() == len(shipped())
    for row in Source.objects.all():
        row.clean_fields()


def test_staff_add_and_rate_a_source_by_a_pasted_address(admin_client, admin_user):
    admin_client.post(ADD, {"domain": "https://WWW.Bücher.example/news"} | MEDIA | RATED)
    source = describe_source("https://shop.bücher.example/a")
    assert (source.weight, source.is_rated) == (0.68, True)
    assert source.history.get().history_user == admin_user


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"domain": "not a domain"}, "is not a domain"),
        ({"domain": "www.reuters.com"}, "already exists"),
        ({"transparency": 50}, "all three ratings"),
        (RATED | {"transparency": 101}, "less than or equal to 100"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(admin_client, typed, message):
    assert message in admin_client.post(ADD, {"domain": "a.example"} | MEDIA | typed).text


def test_an_upgrade_changes_only_what_staff_have_not_edited(admin_client, monkeypatch):
    page = f"/admin/records/source/{Source.objects.get(domain='reuters.com').pk}"
    admin_client.post(f"{page}/change/", MEDIA | RATED)
    assert admin_client.post(f"{page}/delete/", {"post": "yes"}).status_code == 403
    newer = {name: {"source_class": "ngo"} for name in ("reuters.com", "ft.com", "new.example")}
    monkeypatch.setattr(registry, "shipped", lambda: newer)
    list_shipped()
    classes = dict(Source.objects.values_list("domain", "source_class"))
    assert classes == {"reuters.com": "media", "ft.com": "ngo", "new.example": "ngo"}
    assert describe_source("https://reuters.com/").weight == 0.68
