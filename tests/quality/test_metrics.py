import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import calibration, linear_model
from sklearn import metrics as sk

from method.answers import GRADED, Verdict
from method.scaling import fit_scale
from quality.measuring.metrics import metrics_of
from quality.measuring.outcome import Outcome

NONE = "unresolvable"
# Odd hundredths, so that none is on a band's edge, where scikit-learn takes the lower band.
SURE = st.integers(0, 49).map(lambda n: (2 * n + 1) / 100)
ROWS = st.tuples(st.sampled_from(Verdict), st.sampled_from(Verdict), SURE)


def outcomes(*rows):
    return [Outcome(str(n), Verdict(a), Verdict(b), *rest) for n, (a, b, *rest) in enumerate(rows)]


def test_a_case_that_can_be_worked_by_hand():
    m = metrics_of(
        outcomes(
            ("true", "true", 0.9),
            ("true", "mostly_true", 0.9),
            ("true", "false", 0.6),
            ("false", "false", 0.6),
            ("mixed", NONE),
            (NONE, NONE),
        )
    )
    wanted = {
        "coverage": 4 / 6,
        "right": 3 / 4,
        "exact": 2 / 4,
        "accuracy": 2.5 / 4,
        "false_accusation_rate": 1 / 3,
        "unfounded_accusation_rate": 1 / 5,
        "selective_brier": (0.01 + 0.01 + 0.36 + 0.16) / 4,
        "raw_brier": (0.54 + 0.5) / 6,
        "abstention_correctness": 1 / 2,
        "expected_calibration_error": 0.1,
        "macro_f1": (4 / 5 + 2 / 3 + 0 + 2 / 3) / 4,
    }
    assert {name: m[name] for name in wanted} == pytest.approx(wanted, abs=1e-6)
    assert m["murphy"] == {
        "reliability": 0.01,
        "resolution": 0.0625,
        "uncertainty": 0.1875,
        "remainder": 0,
    }
    assert [point["claims"] for point in m["curve"]] == [4, 4, 4, 2, 2, 2, 2, 2, 2, 0]
    assert (m["brier_interval"], m["platt"], m["curve"][-1]["brier"]) == (None, None, None)
    assert [each["id"] for each in m["abstentions"]] == ["4", "5"]
    always = m["controls"]["commonest_label"]
    assert (always["label"], always["right"], always["selective_brier"]) == ("true", 0.5, 0.25)


def test_a_panel_that_decides_nothing_has_no_accuracy_rather_than_none_right():
    m = metrics_of(outcomes(("false", NONE)))
    assert m["coverage"] == 0
    assert {m[name] for name in ("right", "murphy", "false_accusation_rate")} == {None}


def test_each_judge_is_measured_alone_over_all_the_claims():
    votes = (("Bold", Verdict.FALSE, 0.8), ("Shy", Verdict.UNRESOLVABLE, 0.5))
    rows = outcomes(("true", NONE, 0, "", "", votes), ("true", NONE))
    controls = metrics_of(rows, [Verdict.FALSE, Verdict.UNRESOLVABLE])["controls"]
    assert [(j["name"], j["coverage"], j["false_accusation_rate"]) for j in controls["judges"]] == [
        ("Bold", 0.5, 0.5),
        ("Shy", 0, 0),
    ]
    assert controls["swapped_evidence"] == {"claims": 2, "unresolvable": 0.5, "failed": 0.5}


def test_the_interval_is_as_wide_as_theory_says():
    rows = outcomes(*[("true", "true", 1.0)] * 300, *[("true", "false", 1.0)] * 100)
    reach = 1.96 * (0.25 * 0.75 / 400) ** 0.5
    assert metrics_of(rows)["brier_interval"] == pytest.approx(
        [0.25 - reach, 0.25 + reach], abs=0.006
    )


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(ROWS, min_size=1, max_size=30), st.sampled_from(GRADED))
def test_the_figures_agree_with_scikit_learn(rows, label):
    rows = outcomes(*rows, (label, "true", 0.75))
    m, committed = metrics_of(rows), [each for each in rows if each.verdict != NONE]
    labels, verdicts = ([str(getattr(r, name).side) for r in rows] for name in ("label", "verdict"))
    right = [int(each.label.side == each.verdict.side) for each in committed]
    sure = [each.confidence for each in committed]
    f1 = sk.f1_score(labels, verdicts, labels=sorted(set(labels)), average="macro", zero_division=0)
    shares, means = calibration.calibration_curve(right, sure, n_bins=10, pos_label=1)
    assert [m["macro_f1"], m["selective_brier"]] == pytest.approx(
        [f1, sk.brier_score_loss(right, sure, pos_label=1)], abs=1e-6
    )
    assert [band["right"] for band in m["bands"]] == pytest.approx(list(shares), abs=1e-6)
    assert [band["confidence"] for band in m["bands"]] == pytest.approx(list(means), abs=1e-6)
    pairs = [each.label.value for each in rows], [each.verdict.value for each in rows]
    matrix = sk.confusion_matrix(*pairs, labels=list(map(str, Verdict))).tolist()
    assert [list(row.values()) for row in m["confusion"].values()] == matrix


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(SURE, st.booleans()), min_size=50, max_size=80))
def test_platt_scaling_agrees_with_scikit_learn(pairs):
    right = sum(is_right for _, is_right in pairs)
    targets = [(right + 1) / (right + 2) if r else 1 / (len(pairs) - right + 2) for _, r in pairs]
    points = [[sure] for sure, _ in pairs]
    theirs = linear_model.LogisticRegression(C=1e6, tol=1e-9, max_iter=1000).fit(
        points * 2, [1] * len(pairs) + [0] * len(pairs), targets + [1 - t for t in targets]
    )
    ours = fit_scale(pairs)
    wanted = list(theirs.predict_proba(points)[:, 1])
    assert [ours(sure) for sure, _ in pairs] == pytest.approx(wanted, abs=1e-3)
    assert fit_scale(pairs[:49]) is None
