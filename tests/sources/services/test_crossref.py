from datetime import date

import pytest

from sources.services.crossref import Crossref
from sources.web import Outage
from tests.support import services
from tests.support.internet import Reply, json_reply

WORK = {
    "DOI": "10.5555/Wool<1>",
    "title": ["Wool &amp; <i>wear</i>"],
    "issued": {"date-parts": [[2015, 3, 9]]},
    "abstract": "<jats:p>It lasted 10<jats:sup>6</jats:sup> rubs.</jats:p><jats:p>So p &lt; 0.05.",
}


def search(fetcher):
    crossref = Crossref(fetcher, base="https://api.crossref.org", contact="desk@operator.example")
    return crossref.abstracts("wool wear", until=date(2020, 1, 1), limit=5)


def test_each_abstract_becomes_a_page_and_odd_works_are_passed_over(internet, fetcher):
    undated = WORK | {"DOI": "10.5555/b", "title": None, "issued": {"date-parts": [[None]]}}
    services.crossref(internet, [WORK, {"DOI": "10.5555/c"}, WORK | {"DOI": "//x"}, undated, WORK])
    first, second = search(fetcher)
    assert (first.url, first.title) == ("https://doi.org/10.5555/wool%3C1%3E", "Wool & wear")
    assert first.text.splitlines() == ["It lasted 10^6 rubs.", "So p < 0.05."]
    assert (first.published, second.published) == (date(2015, 3, 9), None)
    assert internet.asked(services.CROSSREF_URL)[0].param("mailto") == "desk@operator.example"


@pytest.mark.parametrize("reply", [Reply("No", 403), Reply("<html>"), json_reply({"message": []})])
def test_a_failure_is_never_an_empty_result(internet, fetcher, reply):
    internet.serve(services.CROSSREF_URL, reply)
    with pytest.raises(Outage, match="Crossref"):
        search(fetcher)
