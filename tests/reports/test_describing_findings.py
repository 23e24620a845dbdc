import pytest

from method.levels import Level
from records.models import Source
from reports.output import edition_json
from tests.support import published, services
from tests.support.archives import DOMAIN, Leaf, own
from tests.support.published import checked, report, statement, words
from tests.support.reports import analyse, publish, publish_live
from tests.support.reviewing import rule, verified
from tests.support.world import World

SHED = own("news/shed", "2014-03-01", "We will open the solar shed at site S1 by 2015.")
WEIGHTY = [{"origin": name, "weight": 0.6, "proximity": 2, "signed_score": 0.37} for name in "ab"]


def listed(domain, **fields):
    Source.objects.create(domain=domain, by_staff=True, **fields)


def test_evidence_is_described_ordered_and_kept_as_it_was_found(db, tmp_path, client):
    listed("a.example", source_class="media")
    listed("b.example", source_class="institution", proximity=1)
    listed("c.example", is_anonymous=True)
    said = {
        "a": "Our reporter confirmed the shed at S1.",
        "b": "Inspectors confirmed S1, by our usual methodology.",
        "c": "Someone refuted all that about S1.",
        "d": "There is a bus to S1, by the way.",
    }
    leaves = [Leaf(f"https://{n}.example/", "2016-06-01", [text]) for n, text in said.items()]
    edition = publish(tmp_path, [SHED, *leaves])
    Source.objects.filter(by_staff=True).delete()
    (claim,) = edition_json(edition)["claims"]
    assert [claim[name] for name in ("type", "theme", "level")] == ["I9", "D5", "true"]
    names = ("source_class", "proximity", "open_method", "evidence_score")
    assert [[each[name] for name in names] for each in claim["evidence"]] == [
        ["institution", 1, True, 0.475],
        ["media", 2, False, 0.3],
    ]
    page = words(client.get(f"/claims/{claim['id']}/"))
    for shown in ("Energy", "is corroborated", "Media, unrated: weight 0.60", "score 0.30"):
        assert shown.replace(" ", "") in page.replace(" ", "")
    assert "solar shed" in words(client.get("/subjects/marram-looms/?type=i9&theme=D5"))
    assert "No claim matches" in words(client.get("/subjects/marram-looms/?theme=D3"))
    assert verified() is True


def test_what_is_said_on_a_satire_site_is_never_checked(db, tmp_path):
    listed(DOMAIN, is_satire=True)
    claim = analyse(tmp_path, [SHED]).claims.get()
    assert (claim.status, claim.test) == ("satire", None)


@pytest.mark.django_db(transaction=True)
def test_only_a_scientific_claim_is_also_looked_up_in_crossref(live, settings):
    settings.RELIABILITY_WAYBACK_URL = ""
    study = own("news/yarn", "2014-03-01", "We showed in a study that yarn Y1 lasts longer.")
    World(live, [SHED, study])
    abstract = "<jats:p>Our trials confirmed the life of Y1.</jats:p>"
    services.crossref(live, [{"DOI": "10.5555/y", "abstract": abstract}])
    claims = {claim["type"]: claim for claim in edition_json(publish_live())["claims"]}
    (found,) = claims["I6"]["evidence"]
    assert (found["url"], found["verified"]) == ("https://doi.org/10.5555/y", True)
    assert found["source_class"] == "scientific"
    assert len(live.asked(services.CROSSREF_URL)) == 1


def test_the_api_filters_by_the_level_that_it_shows_and_keeps_a_held_one_back(
    db, client, admin_user, settings
):
    made = report()
    checked(made, "Backed.", "true", evidence=WEIGHTY)
    checked(made, "One origin.", "true", evidence=WEIGHTY[:1] * 2)
    lacking = checked(made, "Lacking.", "true")
    against = [each | {"stance": "contradicts", "signed_score": -0.41} for each in WEIGHTY]
    held = checked(made, "Held.", "false", evidence=against)
    checked(made, "Unresolvable.")
    statement(made, "Lovely.", "opinion")
    statement(made, "Waiting.", "pending")
    published.publish(made)
    rule(lacking, "uphold", by=admin_user, missing_context=True)
    settings.RELIABILITY_HELD_ENGINES = ["local"]

    def found(query=""):
        return client.get(f"/api/v1/claims?{query}").json()["results"]

    levels = [claim["level"] for claim in found()]
    assert levels == [
        *("true", "mostly_true", "missing_context", None, "unverifiable", "opinion", None)
    ]
    for level in Level:
        assert [claim["level"] for claim in found(f"level={level}")] == [level] * (level in levels)
    assert [claim["quote"] for claim in found("corroborated=true")] == ["Backed."]
    assert len(found("corroborated=false")) == 3
    for address in ("/api/v1/evidence", f"/claims/{held.public_id}/"):
        assert "-0.41" not in client.get(address).text
    rule(lacking, "uphold", by=admin_user)
    assert found("level=missing_context") == []


def test_a_report_lists_a_model_that_only_some_evidence_needed(db, tmp_path):
    said = Leaf("https://a.example/", "2016-06-01", ["They confirmed S1, we read in translation."])
    made = edition_json(publish(tmp_path, [SHED, said]))
    assert made["model_revisions"] == {"stand-in": "1", "interpreter": "2"}
