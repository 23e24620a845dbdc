import pytest

from reports.models import Edition
from tests.support.published import publish, report

pytestmark = pytest.mark.django_db


def test_one_subject_s_many_editions_keep_no_other_off_the_list():
    quiet, busy = publish(report("Tern Rail")), report("Marram Looms")
    *_, last = (publish(busy, size) for size in range(1, 12))
    assert Edition.objects.current().first_few(1) == [last]
    assert Edition.objects.current().first_few(2) == [last, quiet]
