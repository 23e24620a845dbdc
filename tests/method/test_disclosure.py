import random

import pytest

from method.ambition import Cut, compare
from method.disclosure import Listing, Topic, finding_on, topic_of

SENTENCES = {
    "offset_neutrality": [
        "Our parcels travel CO₂-neutral, as we offset what the vans emit.",
        "The coffee is carbon neutral through the purchase of verified credits.",
        "We reached net zero last year by buying offsets.",
        "Every ticket's emissions are fully offset.",
        "The shoes are climate neutral because we plant trees.",
        "We not only offset our flights, we are carbon neutral.",
        "The tour is climate neutral, as we offset its carbon cost.",
        "Nos colis sont neutres en carbone grâce à la compensation.",
        "Unser Käse ist klimaneutral durch CO2-Zertifikate.",
    ],
    "net_zero": [
        "We will be NET\u2011ZERO by 2045.",
        "We will reach net zero without offsets.",
        "We will reach net zero through real cuts, not through offsets.",
        "Without carbon credits we will reach net zero.",
        "We aim for net zero; offsets will not count towards it.",
        "Our net-zero plan doesn't rely on carbon offsets.",
        "We will reach net zero in 2040, offsetting only residual emissions.",
        "We will cut emissions by 90% and, no later than 2050, reach net zero.",
        "Executive compensation is tied to our net-zero target.",
        "We will reach net zero by 2050, cutting 90% and offsetting the rest.",
        "We will reach net zero and offset no more than 10% of our emissions.",
        "Nous visons zéro émission nette en 2050, sans compensation.",
        "Wir erreichen Netto-Null bis 2040 ohne Kompensation.",
    ],
    "reduction": [
        "Our greenhouse gas emissions fell by a fifth.",
        "We will halve our carbon footprint by 2030.",
        "Our sales rose while emissions fell.",
        "Our emissions rose in 2020 but have since fallen by 9%.",
        "Emissions grew last year, but we will halve them by 2030.",
        "The new kiln emits 30% less CO2.",
        "Nous avons réduit nos émissions de 12 %.",
        "Wir haben unsere Treibhausgasemissionen um 8 % gesenkt.",
    ],
    "other": [
        "The depot is carbon neutral without offsets.",
        "We will be carbon neutral by 2030.",
        "We cut prices on our carbon-neutral range.",
        "Our emissions rose while costs fell.",
        "We cut prices, and our carbon footprint increased.",
        "Nos émissions ont augmenté alors que nos coûts ont baissé.",
        "We have no net-zero target.",
        "We send net zero waste to landfill.",
        "The world must reach net zero.",
        "Our cups are made of recycled paper.",
        "We are carbon neutral and pay fair compensation to our growers.",
        "Our carbon-neutral range grew, which offset weaker sales.",
        "Offset printing at our plant is carbon neutral.",
        "We sell offsets to firms that want to be carbon neutral.",
        "We left the Net-Zero Banking Alliance.",
        "The Net Zero by 2050 scenario needs more copper.",
        "Wir nutzen nur Ökostrom.",
    ],
    None: [
        "Higher sales offset the cost of the new line.",
        "We cut fares by 10%.",
        "The frame is carbon fibre, which reduces its weight.",
        "The business climate has improved.",
        "The compiler now emits fewer warnings.",
        "Global carbon emissions fell in 2020.",
        "We want sustainable growth.",
    ],
}


@pytest.mark.parametrize(
    ("sentence", "topic"), [(each, topic) for topic, all in SENTENCES.items() for each in all]
)
def test_a_sentence_is_sorted_by_the_first_rule_that_applies(sentence, topic):
    assert topic_of(sentence) == topic
    assert topic_of(sentence.upper().replace(" ", "\u00a0")) == topic


@pytest.mark.parametrize(
    ("topic", "findings"),
    [
        ("offset_neutrality", ["flagged", "flagged", "flagged", None, "flagged"]),
        ("net_zero", ["verified", "disputed", "disputed", None, None]),
        ("reduction", [*["partially_true"] * 3, None, "partially_true"]),
        ("other", [*["unverified"] * 3, None, "unverified"]),
    ],
)
def test_the_finding_follows_from_the_topic_and_the_list(topic, findings):
    listings = ["validated", "not_validated", "absent", "doubtful", "no_list"]
    assert [finding_on(Topic(topic), Listing(each)) for each in listings] == findings


@pytest.mark.parametrize(
    ("other", "outcome"),
    [
        (Cut("1+2", "absolute", 2010, 2030, 60), "first"),
        (Cut("1+2", "absolute", 2025, 2030, 30), "second"),
        (Cut("1+2", "absolute", 2019, 2030, 46.2), "level"),
        (Cut("1+2", "intensity", 2020, 2030, 80), "intensity"),
        (Cut("3", "absolute", 2020, 2030, 80), "other_scopes"),
        (Cut("1+2", "", 2020, 2030, 80), "missing_figures"),
        (Cut("1+2", "absolute", None, 2030, 80), "missing_figures"),
        (Cut("1+2", "absolute", 2030, 2030, 80), "missing_figures"),
    ],
)
def test_the_steeper_yearly_cut_is_the_more_ambitious(other, outcome):
    assert compare(Cut("1+2", "absolute", 2020, 2030, 42), other) == outcome


def test_the_order_of_two_targets_changes_nothing():
    draw, mirror = random.Random(4), {"first": "second", "second": "first", "level": "level"}
    for _ in range(200):
        one, other = (
            Cut("1", "absolute", draw.randint(2010, 2024), 2030, draw.randint(1, 99)) for _ in "ab"
        )
        assert compare(other, one) == mirror[compare(one, other)]
