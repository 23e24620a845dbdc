from django.core.management import call_command

from quality.models import Evaluation


def test_no_error_rate_is_off_a_narrow_screen(transactional_db, stand_in, open_page):
    call_command("evaluate")
    Evaluation.objects.update(engine="hosted")
    page = open_page(viewport={"width": 320, "height": 700})
    page.goto("/calibration/hosted/")
    edges = page.locator("table:has-text('Accused') td").evaluate_all(
        "cells => cells.map(cell => cell.getBoundingClientRect().right)"
    )
    assert 0 < max(edges) <= 320
