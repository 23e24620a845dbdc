import hashlib
import re

import pytest

from tests.support.published import draw, publish, report, words

pytestmark = pytest.mark.django_db
PAGE = "/subjects/tern-rail/editions/1/sample/"


def test_the_page_gives_what_is_needed_to_repeat_the_draw(client):
    tern = report()
    draw(tern, unreadable_first=True)
    publish(tern)
    page = words(client.get(PAGE))
    name, ticket = re.search(r"(41:\S+) gives (\w+)", page).groups()
    assert hashlib.sha256(name.encode()).hexdigest().startswith(ticket)
    assert "Places 2, 5, 8 are open only to plans" in page
    assert "up to 5 facts" in page
    assert "Drawn, unreadable" in page


def test_every_candidate_is_on_one_of_the_pages(client):
    tern = report()
    draw(tern, 130)
    publish(tern)
    lists = [words(client.get(PAGE, {"page": n})).partition("All 130")[2] for n in (1, 2)]
    assert sorted(map(int, re.findall(r"Notice (\d+)", " ".join(lists)))) == list(range(130))


def test_an_edition_shows_its_own_sample_after_the_report_is_extended(client):
    tern = report(size=15)
    draw(tern, 30)
    publish(tern, size=8)
    assert max(map(int, re.findall(r"Place (\d+)", words(client.get(PAGE))))) == 8
