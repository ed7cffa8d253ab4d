"""A difference that was there at baseline is no effect of the trial."""

import numpy as np
import pytest
from repeated import cohort, differences, on_cohort
from scipy import stats
from studies import section, text

VISITS = {"column": "month", "label": "Time", "unit": "months", "type": "categorical"}


def trial(head_start, effect):
    data = cohort()
    data["pain"] += data.drug * (head_start + (0.2 + effect) * data.month)
    return on_cohort(data, {"covariates": {}}, time=VISITS, randomized=True)


def test_the_difference_in_change_is_that_of_a_t_test_on_each_persons_change():
    data = cohort().query("month in (0, 12)")
    results = on_cohort(data, {"covariates": {}}, time=VISITS, random=["intercept"])
    wide = data.pivot(index=["drug", "id"], columns="month", values="pain")
    gained = wide[12] - wide[0]
    expected = stats.ttest_ind(gained[1], gained[0])
    (change,) = results.longitudinal.changes
    assert change.estimate == pytest.approx(gained[1].mean() - gained[0].mean())
    assert change.ci == pytest.approx(tuple(expected.confidence_interval()), rel=1e-4)
    own = [e.estimate for e in results.longitudinal.own_changes]
    assert own == pytest.approx([gained[0].mean(), gained[1].mean()])


@pytest.mark.parametrize(
    ("head_start", "effect", "credited"), [(-4, 0, False), (0, -0.3, True), (-4, -0.3, True)]
)
def test_a_trial_is_credited_only_with_what_changed(head_start, effect, credited):
    page = text(trial(head_start, effect))
    assert ("resulted in lower" in section(page, "Key Points")) == credited
    assert ("largely present at baseline" in section(page, "Abstract")) != credited
    assert "For the change from baseline to 12 months" in section(page, "Results")


def test_a_difference_that_the_change_does_not_bear_out_is_qualified():
    rng = np.random.default_rng(5)
    data = cohort()
    data["pain"] = rng.normal(0, 1.5, len(data))
    data["pain"] -= data.groupby(["drug", "month"]).pain.transform("mean")
    data["pain"] -= data.drug * (0.2 + 0.025 * data.month)
    page = text(on_cohort(data, {"covariates": {}}, time=VISITS, randomized=True, random=["intercept"]))
    assert "part of the difference was present at baseline" in section(page, "Abstract")


@pytest.mark.parametrize("spread", [1, 3])
def test_groups_of_unlike_spread_get_the_intervals_of_welch(spread):
    data = cohort()
    data["pain"] = np.random.default_rng(1).normal(0, 1, len(data)) * np.where(data.drug, spread, 1)
    results = on_cohort(data, {"covariates": {}}, time=VISITS, randomized=True, random=["intercept"])
    assert ("robust (sandwich)" in section(text(results), "Methods")) == (spread > 1)
    if spread > 1:
        last = data[data.month == 12].groupby("drug").pain
        found = [arm.fitted.se for arm in results.longitudinal.visits[-1].arms]
        assert found == pytest.approx(list(last.sem()), rel=0.01)
        assert differences(results)[-1].se == pytest.approx(np.hypot(*last.sem()), rel=0.01)


def test_times_are_counted_from_what_their_label_names():
    page = text(on_cohort(time=VISITS | {"label": "Time since surgery"}))
    assert "12 months after surgery" in section(page, "Methods")


def test_the_baseline_table_of_a_trial_opens_with_its_outcome():
    data = cohort()
    table = (
        text(on_cohort(data, time=VISITS, randomized=True)).partition("Pain, mean (SD)")[2].partition("\n")[0]
    )
    assert f"{data.query('month == 0 and drug == 1').pain.mean():.1f} (" in table
