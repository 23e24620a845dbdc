import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.sentences import sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["It ships on Feb. 8, 2030.", "Dr. A. J. Voss agrees."],
        ["We grind grains, e.g. Durum, in the U.S. Midwest.", "It pays."],
        ["We opened in the U.S.", "The rest came later."],
        ["We released 1.39.", "Version 1.40 is next."],
        ["We hired 12.", "Three stayed."],
        ["Wir öffnen am 31. März 2030 z. B. in Bonn.", "Das ist gut."],
        ["“Is it done?” she asked.", "“It is.”", "Nobody argued."],
        ["« C’est fini. »", "Il est parti."],
        ["It was finished.", "iPhones can now order flour."],
        ["That has been improved.", "grindctl now starts at once."],
        ["We sell oats, rye, etc. and more... in bulk."],
        ["Orrin Mills Ltd. Chairman Ada Voss spoke.", "(Nobody left.)", "So it goes."],
        ["1. Mend the roof.", "It takes 5 ms.", "Then rest."],
        ["A heading", "Its text."],
    ],
)
def test_text_is_split_where_a_reader_would(sentences):
    text = (" " if sentences[0] != "A heading" else "\n").join(sentences)
    assert [text[span.start : span.end] for span in sentence_spans(text)] == sentences


@settings(derandomize=True, deadline=None)
@given(st.text("aB1 .?!”“»)\n", max_size=40))
def test_sentences_cover_the_text_in_order_without_outer_space(text):
    parts = [text[span.start : span.end] for span in sentence_spans(text)]
    assert all(part and part == part.strip() for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
