"""Kernels that a library could stand in for, against that library on data where it is right."""

import numpy as np
import pytest
import statsmodels.api as sm
from lifelines import KaplanMeierFitter
from lifelines.utils import restricted_mean_survival_time
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from statsmodels.discrete.conditional_models import ConditionalLogit

from reporter.stats.cox import fit_cox, stratified_logrank
from reporter.stats.curves import kaplan_meier
from reporter.stats.glm import fit_glm
from reporter.stats.imputation import nelson_aalen
from reporter.stats.learners import discriminant_logit
from reporter.stats.mixed import set_mixed_model
from reporter.stats.multinomial import fit_multinomial
from reporter.stats.set_models import conditional_logistic, gee
from reporter.stats.unmeasured import heterogeneity

N = 240
rng = np.random.default_rng(0)
X = sm.add_constant(rng.normal(size=(N, 2)))
GROUPS = (X[:, 1:2] * [0, 0.5, 1] + rng.gumbel(size=(N, 3))).argmax(axis=1)
SETS, TREATED = np.sort(rng.integers(60, size=N)), np.arange(N) % 2 == 0
Y = rng.normal(size=60)[SETS] + TREATED + rng.normal(size=N)
EVENT, TIME, DIED = (Y > 0.5) * 1.0, np.ceil(rng.exponential(9 * np.exp(-Y / 2))), rng.random(N) < 0.7
Z = sm.add_constant(TREATED * 1.0)


def test_probit_and_discriminant_scores():
    y = (GROUPS == 2) * 1.0
    assert_allclose(fit_glm(X, y, "probit").coef, sm.Probit(y, X).fit(disp=0).params)
    prior = np.log(y.mean() / (1 - y.mean()))
    theirs = LinearDiscriminantAnalysis().fit(X[:, 1:], y).decision_function(X[:, 1:])
    assert_allclose(discriminant_logit(X, y == 1) - prior, (theirs - prior) * (N - 2) / N)


def test_the_multinomial_score_even_with_an_outlier_that_overflows_in_statsmodels():
    theirs = sm.MNLogit(GROUPS, X).fit(disp=0)
    fit = fit_multinomial(np.vstack([X, [1, 9999, 0]]), np.append(GROUPS, 2))
    assert_allclose(fit.coef, theirs.params.T, rtol=1e-6)
    assert_allclose(np.sqrt(np.diag(fit.cov)), theirs.bse.T.ravel(), rtol=1e-6)


@pytest.mark.filterwarnings("ignore:Dropped")
def test_models_on_sets_of_unequal_size():
    def exchangeable(y, family):
        return sm.GEE(y, Z, SETS, family=family, cov_struct=sm.cov_struct.Exchangeable()).fit(ddof_scale=0)

    conditional = ConditionalLogit(EVENT, Z[:, 1:], groups=SETS).fit(method="newton")
    for ours, scale, theirs in [
        (gee(Y, TREATED, SETS, "linear"), float, exchangeable(Y, sm.families.Gaussian())),
        (gee(EVENT, TREATED, SETS, "logistic"), np.log, exchangeable(EVENT, sm.families.Binomial())),
        (conditional_logistic(EVENT, TREATED, SETS), np.log, conditional),
    ]:
        assert_allclose([scale(ours.value), ours.se], [theirs.params[-1], theirs.bse[-1]], rtol=1e-6)
    mixed = sm.MixedLM(Y, Z, SETS).fit()
    assert set_mixed_model(Y, TREATED, SETS)[0].value == pytest.approx(mixed.params[1], rel=1e-5)


def test_survival_with_ties():
    fit = fit_cox(TIME, DIED, Z[:, 1:], strata=SETS)
    theirs = sm.PHReg(TIME, Z[:, 1:], DIED, strata=SETS, ties="efron").fit()
    assert_allclose([fit.coef[0], fit.cov[0, 0] ** 0.5], [theirs.params[0], theirs.bse[0]], rtol=1e-6)
    expected = sm.duration.survdiff(TIME, DIED, TREATED, strata=SETS // 6)
    assert_allclose(stratified_logrank(TIME, DIED, TREATED, SETS // 6), expected, rtol=1e-6)
    area = restricted_mean_survival_time(KaplanMeierFitter().fit(TIME, DIED), 10)
    assert kaplan_meier(TIME, DIED).restricted_mean(10)[0] == pytest.approx(area)


@pytest.mark.filterwarnings("error")
def test_what_the_libraries_compute_holds_at_the_edges():
    time, event = np.array([2, 0, 2, 5, 2.0]), np.array([1, 1, 0, 0, 1]) == 1
    assert_allclose(nelson_aalen(time, event), [0.7, 0.2, 0.7, 0.7, 0.7])
    assert not nelson_aalen(time, np.zeros(5, dtype=bool)).any()
    assert not len(nelson_aalen(time[:0], event[:0]))
    assert heterogeneity(np.full(3, 0.1), np.array([0.1, 0.2, 0.3])) == (0, 1)
    assert heterogeneity(1e8 + np.array([0, 10.0]), np.array([3, 4.0]))[0] == pytest.approx(4)
