import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.privacy import drop_private
from tests.sources.pages_for_tests import lines_of, page_with

PRIVATE = [
    "Her husband Tom runs a garage.",
    "Ada Voss’s teenage son was there too.",
    "She is married with two children.",
    "He and his partner are expecting twins.",
    "Our chair is going through a divorce.",
    "Tom Berg, a father of three, joined in May.",
    "Ada is on maternity leave until June.",
    "Mr Berg was diagnosed with Parkinson’s disease last year.",
    "Our head miller, Ada Voss, is recovering from heart surgery.",
    "Tom Berg has type 2 diabetes.",
    "She suffered a stroke in March.",
    "He has been in hospital since Tuesday.",
    "Ada Voss is undergoing chemotherapy.",
    "Our founder stepped down for health reasons.",
    "I have been struggling with depression.",
    "He is expected to make a full recovery.",
    "She lives in Tarn with a cat.",
    "Tom Berg, who lives at 3 Weir Road, was elected.",
    "His home address is 3 Weir Road.",
    "The keys are kept at her cottage.",
    "The chief executive is on holiday in Crete until Friday.",
    "She is staying at the Grand Hotel this week.",
    "Ada Voss spends her weekends in Tarn.",
    "Voss files for divorce.",
    "Voss is expecting a baby in June.",
    "Berg was spotted on holiday in Crete.",
    "Tom Berg bought a £2m house in Tarn.",
    "Inside Ada Voss’s $5 million Tarn home.",
    "Son épouse et leurs deux fils vivent à Lyon.",
    "Notre directrice, Anne Roux, souffre d’un cancer.",
    "Il habite au 4 rue du Moulin.",
    "Seine Frau und seine Tochter waren dabei.",
    "Unser Geschäftsführer ist an Krebs erkrankt.",
    "Er wohnt in der Mühlstraße 4.",
]
BUSINESS = [
    "We won a contract to supply Tarn Hospital.",
    "Orrin’s family of products keeps growing.",
    "Orrin’s parent company approved it.",
    "Its child process runs a health check on the home page.",
    "The cancer drug trial will end in 2030.",
    "Our office is at 3 Weir Road, Tarn.",
    "She said that the hospital had treated 900 patients for flu.",
    "We will give all staff six months of parental leave.",
    "Children under five eat free, and families get a discount.",
    "We will build 400 homes for people who live in Tarn.",
    "The parser lives in the Core module.",
    "Orrin Mills has a cancer screening scheme for staff.",
    "Orrin Mills is recovering from a poor harvest.",
    "I keep it in my home directory.",
    "He is engaged in talks with the bank.",
    "Orrin Mills is staying in the Baking Alliance.",
    "Tarn is expecting a baby boom.",
    "Notre maison mère a signé un contrat avec l’hôpital.",
    "Unsere Tochtergesellschaft beliefert das Krankenhaus.",
]


@pytest.mark.parametrize("sentence", PRIVATE)
def test_a_sentence_about_private_life_is_dropped(sentence):
    assert drop_private(f"Sales rose. {sentence} Costs fell.") == "Sales rose. Costs fell."


@pytest.mark.parametrize("sentence", BUSINESS)
def test_business_stays(sentence):
    assert drop_private(sentence) == sentence


def test_a_block_is_split_where_a_sentence_went_so_that_no_quote_spans_the_gap():
    html = "<p>Sales rose. Her husband is unwell. Costs fell.</p>"
    assert lines_of(html) == ["Sales rose.", "Costs fell."]


def test_no_part_of_a_page_keeps_private_life():
    secret = "Her husband Quentin is unwell"
    html = (
        f"<h2>{secret}</h2><p>{secret}:</p><ul><li>Oats</li></ul>"
        f"<blockquote>Good flour.<footer>{secret}</footer></blockquote>"
    )
    page = page_with(html, title=secret, head=f'<meta name="author" content="{secret}">')
    assert "Oats" in page.text
    assert "Quentin" not in repr(page)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PRIVATE + BUSINESS), max_size=6))
def test_exactly_the_business_sentences_are_left(sentences):
    kept = [sentence for sentence in sentences if sentence in BUSINESS]
    assert drop_private(" ".join(sentences)) == " ".join(kept)
