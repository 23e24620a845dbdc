from dataclasses import replace

import pytest

from reports.models import Report
from tests.support.archives import own
from tests.support.reports import analyse

pytestmark = pytest.mark.usefixtures("stand_in")
PLAN = own("plan", "2019-01-05", "We will open the new weaving shed at site S1 in FY2021.")
CALENDAR = own("about", "2018-04-02", "Our financial year ends on 30 June, as it always has.")


def year_end(folder, *leaves):
    analyse(folder, leaves, extract_only=True)
    return Report.objects.get().profile.year_end


def test_a_page_is_read_by_the_calendar_that_another_of_the_subjects_pages_gives(tmp_path):
    assert year_end(tmp_path, PLAN, CALENDAR) == 6


def test_another_organisations_calendar_is_not_the_subjects(tmp_path):
    theirs = replace(CALENDAR, url="https://other.example/about")
    assert year_end(tmp_path, PLAN, theirs) is None
