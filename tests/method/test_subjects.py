import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.subjects import Profile

TERN = Profile("Tern Rail", ("Tern",), ("tern.example",), ("ternfund.example",))
labels = st.text("abc1", min_size=1, max_size=8)


@pytest.mark.parametrize(
    ("host", "relation"),
    [
        ("tern.example", "own"),
        ("News.TERN.example.", "own"),
        ("www.ternfund.example", "affiliated"),
        ("tern.example.press.example", "independent"),
        ("", "independent"),
    ],
)
def test_a_host_is_the_subjects_own_an_affiliates_or_independent(host, relation):
    assert TERN.relation_of(host) == relation


def test_the_name_comes_before_its_aliases():
    assert TERN.names == ("Tern Rail", "Tern")


@settings(derandomize=True)
@given(labels)
def test_a_subdomain_is_owned_and_a_name_that_only_ends_alike_is_not(label):
    assert TERN.relation_of(f"{label}.tern.example") == "own"
    assert TERN.relation_of(f"{label}tern.example") == "independent"
