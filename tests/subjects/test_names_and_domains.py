import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from subjects.models import Scope, Subject
from subjects.names import clean_domain, clean_name, name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sønder Værft", "SONDER VAERFT"),
        ("Café Müller", "cafe  muller "),
        ("Anna’s Looms", "Anna's Looms"),
        ("Anna´s Looms", "Annas Looms"),
        ("Straße–Nord", "STRASSE-NORD"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("C++ Guild", "C Guild"), ("東京", "京都")])
def test_different_names_keep_different_keys(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize("name", ["", "  \t", "\u200b", "--", "a\x1b[2Jb", "a\udcffb", "x" * 201])
def test_a_blank_or_unprintable_name_is_refused(name):
    with pytest.raises(ValidationError):
        clean_name(name)


@pytest.mark.parametrize(
    "typed",
    [
        "mill.example",
        " MILL.Example. ",
        "https://www.Mill.example/news?page=2",
        "www.mill.example:8443/",
        "*.mill.example",
    ],
)
def test_a_domain_is_taken_as_people_type_it(typed):
    assert clean_domain(typed) == "mill.example"


def test_a_domain_in_another_alphabet_is_stored_as_it_appears_in_addresses():
    assert clean_domain("Bücher.example") == "xn--bcher-kva.example"


@pytest.mark.parametrize(
    "typed", ["", "org", "a b.example", "https://", "http://[x", "a.com,b.com"]
)
def test_what_is_not_a_domain_is_refused(typed):
    with pytest.raises(ValidationError, match="not a domain"):
        clean_domain(typed)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(max_size=12), st.sampled_from(["", ".example", "é.example/x"]))
def test_any_text_gives_a_plain_host_name_or_a_clear_refusal(text, ending):
    try:
        domain = clean_domain(text + ending)
    except ValidationError:
        return
    assert "." in domain
    assert set(domain) <= set("abcdefghijklmnopqrstuvwxyz0123456789.-_")


def test_a_slug_is_unique_and_outlives_a_change_of_name(db):
    names = ("Sønder A/S", "Sonder a s", "東京")
    subjects = [Subject.objects.create(name=name) for name in names]
    assert [subject.slug for subject in subjects] == ["sonder-a-s", "sonder-a-s-2", "subject"]
    subjects[0].name = "Northern Yards"
    subjects[0].save()
    assert Subject.objects.named("northern yards").get().slug == "sonder-a-s"
    assert subjects[0].history.count() == 2


def test_what_staff_type_is_tidied_and_checked(db):
    subject = Subject(name=" Tern  Mill ", domains=["HTTPS://www.tern.example/", " "], aliases=None)
    subject.full_clean()
    subject.save()
    assert (subject.name, subject.domains, subject.aliases) == ("Tern Mill", ["tern.example"], [])
    with pytest.raises(ValidationError) as caught:
        Subject(name="tern mill", domains="x.example", scope=Scope.CONSENT).full_clean()
    assert set(caught.value.message_dict) == {"name", "domains", "consent_given_on"}
