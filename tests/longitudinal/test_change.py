"""A difference that was there at baseline is no effect of the trial."""

import pytest
from repeated import cohort, on_cohort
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
