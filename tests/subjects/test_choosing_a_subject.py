import pytest
from django import forms

from subjects.forms import SubjectField
from subjects.models import Subject

pytestmark = pytest.mark.django_db


@pytest.fixture
def field(monkeypatch):
    """For more subjects than a list holds."""
    monkeypatch.setattr("subjects.forms.MOST_IN_A_LIST", 2)
    Subject.objects.create(name="Société Fluviale S.A.", aliases=["Fluvia"])
    Subject.objects.create(name="Tern Rail", wikidata_id="Q1")
    Subject.objects.create(name="Tern Rail", wikidata_id="Q2")
    Subject.objects.create(name="Auk Air", scope="refused")
    made = SubjectField()
    made.offer(Subject.objects.covered(), blank="Any")
    return made


def test_a_few_subjects_are_a_list_and_many_are_a_box(field):
    assert isinstance(field.widget, forms.TextInput)
    field.offer(Subject.objects.filter(name="Auk Air"), blank="Any")
    assert list(field.widget.choices) == [("", "Any"), ("auk-air", "Auk Air")]


def test_a_slug_or_a_whole_name_chooses_however_it_is_typed(field):
    typed = ["societe-fluviale-sa", " Societe-Fluviale-SA ", "SOCIETE FLUVIALE", "fluvia"]
    assert {field.clean(each).name for each in typed} == {"Société Fluviale S.A."}
    assert field.clean("tern-rail-2").wikidata_id == "Q2"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Tern Rail", "Type one of: tern-rail, tern-rail-2"),
        ("Societe", "Type its whole name"),
        ("Auk Air", "No subject here"),
        ("a\0", "Null characters"),
    ],
)
def test_nothing_is_guessed(field, typed, message):
    with pytest.raises(forms.ValidationError, match=message):
        field.clean(typed)
