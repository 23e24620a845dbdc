import pytest

from method.comparing import Contrast, Reading, contrast


@pytest.mark.parametrize(
    ("low", "high", "engine", "version", "expected"),
    [
        (40, 60, "local", "1", Contrast.OVERLAPPING),
        (45, 50, "local", "1", Contrast.OVERLAPPING),
        (60, 90, "local", "1", Contrast.OVERLAPPING),
        (0, 40, "local", "1", Contrast.OVERLAPPING),
        (61, 90, "local", "1", Contrast.APART),
        (0, 39, "local", "1", Contrast.APART),
        (61, 90, "hosted", "1", Contrast.OTHER_METHOD),
        (61, 90, "local", "2", Contrast.OTHER_METHOD),
        (50, 90, "hosted", "2", Contrast.OVERLAPPING),
        (None, None, "local", "1", Contrast.NO_SCORE),
        (None, None, "hosted", "2", Contrast.NO_SCORE),
    ],
)
def test_only_a_gap_under_one_method_tells_scores_apart(low, high, engine, version, expected):
    one, other = Reading(40, 60, "local", "1"), Reading(low, high, engine, version)
    assert contrast(one, other) == contrast(other, one) == expected
