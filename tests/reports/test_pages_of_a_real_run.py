import re
from html import unescape
from urllib.parse import urldefrag, urljoin

import pytest

from tests.support.published import addresses
from tests.support.reports import publish

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_links_from_the_home_page_reach_every_statement_and_none_is_dead(client, tmp_path):
    edition = publish(tmp_path, fictional=True)
    pages, links = {}, ["/"]
    while links:
        address, fragment = urldefrag(links.pop())
        if address not in pages:
            response = client.get(address)
            assert response.status_code == 200, address
            pages[address] = response.text
            targets = re.findall(r'<a [^>]*href="([^"]*)"', response.text)
            assert not any(".example" in target for target in targets)
            links += [urljoin(address, unescape(target)) for target in targets]
        assert not fragment or f'id="{fragment}"' in pages[address], (address, fragment)
    assert edition.claims.count() > 10
    assert set(addresses(edition)) <= set(pages)
