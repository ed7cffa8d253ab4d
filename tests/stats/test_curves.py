import numpy as np
import pytest
import reference_values as reference
from numpy.testing import assert_allclose
from regression_cases import clustered_se, matched, numerical_influence, row_weights

from reporter.errors import NotEstimable
from reporter.stats.curves import cumulative_incidence, follow_up_quartiles, kaplan_meier, time_reaching

SURVIVAL = reference.values("survival")


def rotterdam():
    d = reference.table("rotterdam")
    return d.dtime.to_numpy(float), (d.death * (1 + (d.age > 70))).to_numpy(), row_weights(len(d))


@pytest.mark.parametrize("design", SURVIVAL["matched"])
def test_survival_and_restricted_means_agree_with_r(design):
    expected = SURVIVAL["matched"][design]
    m = matched("rotterdam", design)
    difference = np.zeros(len(m))
    for name, rows, sign in [("treated", m.z.to_numpy(), 1), ("control", ~m.z.to_numpy(), -1)]:
        arm = m[rows]
        curve = kaplan_meier(arm.dtime.to_numpy(), arm.death.to_numpy() == 1, arm.w.to_numpy())
        survival, influence = zip(*(curve.at(day) for day in SURVIVAL["days"]), strict=True)
        assert_allclose(survival, expected[name]["survival"], rtol=1e-9)
        assert_allclose([clustered_se(phi, arm.set) for phi in influence], expected[name]["se_robust"], 1e-9)
        mean, phi = curve.restricted_mean(SURVIVAL["rmst_horizon"])
        assert mean == pytest.approx(expected[name]["rmst"], rel=1e-9)
        difference[rows] = sign * phi
    assert clustered_se(difference, m.set) == pytest.approx(expected["rmst_difference"]["se"], rel=1e-9)


def median(curve):
    return time_reaching(curve.times, 1 - curve.survival, 0.5)


def test_incidence_and_medians_agree_with_r():
    expected = reference.values("regression")["curves"]
    time, cause, weights = rotterdam()
    curve = cumulative_incidence(time, cause, weights)
    incidence, influence = zip(*(curve.at(day) for day in expected["days"]), strict=True)
    assert_allclose(incidence, expected["incidence"], rtol=1e-9)
    assert_allclose(np.linalg.norm(influence, axis=1), expected["se"], rtol=1e-9)
    assert median(kaplan_meier(time, cause > 0, weights)) == expected["weighted_median"]
    assert follow_up_quartiles(time, cause > 0)[1] == expected["median_follow_up"]


def test_curves_agree_with_lifelines():
    from lifelines import AalenJohansenFitter, KaplanMeierFitter

    time, cause, _ = rotterdam()
    curve = kaplan_meier(time, cause > 0)
    assert_allclose(curve.survival, KaplanMeierFitter().fit(time, cause > 0).predict(curve.times))
    untied = time + np.arange(len(time)) / len(time)
    curve = cumulative_incidence(untied, cause)
    expected = AalenJohansenFitter(calculate_variance=False).fit(untied, cause, 1).cumulative_density_
    assert_allclose(curve.incidence, expected.loc[curve.times].to_numpy().ravel(), atol=1e-12)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("t", [0.5, 3, 3.5, 6, 9])
def test_influence_is_the_derivative_in_the_weight_even_where_no_one_is_left(t):
    time, cause = np.array([1, 2, 2, 2, 3, 3, 4, 5, 6, 6.0]), np.array([1, 0, 2, 1, 1, 0, 2, 0, 1, 2])
    weights = row_weights(10)
    for estimate in (
        lambda w: kaplan_meier(time, cause > 0, w).at(t),
        lambda w: kaplan_meier(time, cause > 0, w).restricted_mean(t),
        lambda w: cumulative_incidence(time, cause, w).at(t),
    ):
        expected = numerical_influence(lambda w, f=estimate: f(w)[0], weights, range(10))
        assert_allclose(estimate(weights)[1], expected, atol=1e-8)


def test_without_censoring_the_curve_gives_the_sample_mean_and_median():
    time = np.array([0, 2, 3, 8, 9, 14.0])
    curve = kaplan_meier(time, np.ones(6, dtype=bool))
    assert curve.restricted_mean(20)[0] == pytest.approx(time.mean())
    assert median(curve) == np.median(time)


def test_nothing_is_estimated_past_the_last_weighted_follow_up():
    time, cause, weights = np.array([1, 2, 3, 9.0]), np.array([1, 0, 0, 0]), np.array([1, 1, 1, 0.0])
    curve = kaplan_meier(time, cause > 0, weights)
    assert curve.at(3)[0] == pytest.approx(2 / 3)
    for ask in (curve.at, curve.restricted_mean, cumulative_incidence(time, cause, weights).at):
        with pytest.raises(NotEstimable, match="beyond_follow_up"):
            ask(4)
    assert median(curve) is None


def test_variances_by_cumulative_sums_are_those_of_the_influences():
    time, cause = np.array([0, 2, 2, 2, 3, 3, 4, 5, 6, 6.0]), np.array([1, 0, 2, 1, 1, 0, 2, 0, 1, 2])
    weights, factors = row_weights(10), np.arange(1.0, 11)
    curve = cumulative_incidence(time, cause, weights)
    expected = [factors @ curve.at(t)[1] ** 2 for t in curve.times]
    assert_allclose(curve.variances(factors * weights**2), expected)
