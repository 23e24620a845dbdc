from datetime import date

import pytest

from method.subjects import Profile
from subjects.models import Scope, Subject
from subjects.scope import OutOfScope, covered_profile, vouch_for

pytestmark = pytest.mark.django_db
DAY = date(2024, 1, 1)


def test_an_unknown_subject_needs_someone_to_vouch_for_it():
    with pytest.raises(OutOfScope, match="--domain"):
        covered_profile(Profile("Tern Mill"))
    assert covered_profile(Profile("Tern Mill"), needs_scope=False) == Profile("Tern Mill")
    assert not Subject.objects.exists()


def test_a_stored_subject_is_found_however_its_name_is_typed():
    profile = Profile("Zoë’s Mill", ("ZM",), ("zoe.example",))
    assert vouch_for(profile=profile).scope == Scope.OPERATOR
    assert covered_profile(Profile("zoe's MILL")) == profile


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"scope": Scope.REFUSED}, "refused"),
        ({"scope": Scope.CONSENT}, "no consent"),
        ({"consent_given_on": DAY, "consent_withdrawn_on": DAY}, "withdrawn"),
    ],
)
@pytest.mark.parametrize("name", ["tern mill", "The Tern"])
def test_no_one_can_vouch_for_a_subject_that_is_barred(fields, why, name):
    Subject.objects.create(name="Tern Mill", aliases=["The Tern"], **fields)
    assert not Subject.objects.covered().exists()
    with pytest.raises(OutOfScope, match=why):
        covered_profile(Profile(name, domains=("tern.example",)))


def test_consent_on_file_brings_a_subject_into_scope():
    Subject.objects.create(name="Tern Mill", scope=Scope.CONSENT, consent_given_on=DAY)
    assert covered_profile(Profile("Tern Mill")).name == "Tern Mill"


def test_the_operator_can_mend_a_mistyped_domain():
    vouch_for(profile=Profile("Tern Mill", ("Tern",), ("tren.example",)))
    vouch_for(profile=covered_profile(Profile("Tern Mill", domains=("tern.example",))))
    assert Subject.objects.get().profile == Profile("Tern Mill", ("Tern",), ("tern.example",))


def test_what_staff_entered_is_added_to_but_never_overwritten():
    Subject.objects.create(name="Tern Mill", domains=["tern.example"])
    profile = covered_profile(Profile("Tern Mill", domains=("blog.example",)))
    assert profile.domains == ("blog.example", "tern.example")
    assert vouch_for(profile=profile).domains == ["tern.example"]
