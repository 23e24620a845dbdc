import re

import pytest

from subjects.models import Subject
from tests.support.published import addresses, fill, filled_edition, publish, report, words

pytestmark = pytest.mark.django_db


def previews(response):
    return re.findall(r'="(?:og:)?description" content="([^"]*)"', response.text)


def test_every_link_preview_opens_with_the_notice_and_names_the_engine(client):
    for page in addresses(publish(fill(report(engine="hosted")))):
        openings = [preview.partition(". ")[0] for preview in previews(client.get(page))]
        assert openings == ["Machine-generated and unreviewed (hosted engine)"] * 2


def test_a_fictional_subject_is_marked_on_every_page_where_it_shows(client):
    subject = Subject.objects.create(name="Tern Rail", fictional=True)
    for page in addresses(publish(fill(report(subject=subject)))):
        response = client.get(page)
        assert "Fictional This is sample data." in words(response)
        assert "<title>[Fictional]" in response.text
        assert previews(response)[0].startswith("A fictional subject.")
    assert "Tern Rail Fictional" in words(client.get("/"))
    assert "Tern Rail Fictional" in words(client.get("/?q=tern"))


def test_a_real_subject_is_not(client):
    pages = ["/", *addresses(filled_edition())]
    assert not any("fictional" in client.get(page).text.lower() for page in pages)
