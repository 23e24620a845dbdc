from dataclasses import replace

import pytest

from tests.support.archives import own
from tests.support.reports import analyse

pytestmark = pytest.mark.usefixtures("stand_in")
PLAN = own("plan", "2019-01-05", "We will open the new weaving shed at site S1 in FY2021.")
CALENDAR = own("about", "2018-04-02", "Our financial year ends on 30 June, as it always has.")


def test_a_page_is_read_by_the_calendar_that_another_of_the_subjects_pages_gives(tmp_path):
    assert analyse(tmp_path, [PLAN, CALENDAR], extract_only=True).profile.year_end == 6


def test_another_organisations_calendar_is_not_the_subjects(tmp_path):
    theirs = replace(CALENDAR, url="https://other.example/about")
    assert analyse(tmp_path, [PLAN, theirs], extract_only=True).profile.year_end is None
