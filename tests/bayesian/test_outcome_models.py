"""The second step's posteriors, against closed forms, quadrature and other libraries' likelihoods."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from lifelines import CoxPHFitter
from numpy.testing import assert_allclose
from scipy import special, stats

from reporter.analysis.bayesian.likelihoods import likelihood
from reporter.analysis.observed import Observed
from reporter.analysis.sample import Sample
from reporter.errors import NotEstimable
from reporter.methods import OUTCOME_TYPES
from reporter.stats.bayes import Normal

SHARES = [0.025, 0.5, 0.975]
FLAT = Normal(0, 100)


def quantiles(data, prior):
    found = likelihood(data)
    return np.array([found.quantile(prior, share) for share in SHARES])


def on_grid(grid, density):
    return np.interp(SHARES, (np.cumsum(density) - density / 2) / density.sum(), grid)


def pairs(count):
    people = np.arange(2 * count)
    return Sample.of_sets(1 - people % 2, people, people // 2, "sets", "att")


def weighted(arm, weights):
    return Sample(arm, np.arange(len(arm)), weights, "robust")


def paired_values(count):
    rng = np.random.default_rng(0)
    return rng.normal(size=2 * count) + rng.normal(0, 3, count).repeat(2) + np.tile([1, 0], count)


def test_under_a_flat_prior_pairs_give_the_paired_t_interval():
    y = paired_values(8)
    expected = stats.ttest_rel(y[::2], y[1::2]).confidence_interval()
    assert_allclose(
        quantiles(Observed(OUTCOME_TYPES["continuous"], pairs(8), y), FLAT)[::2], expected, atol=0.005
    )


@pytest.mark.parametrize("prior", [Normal(0, 0.3), Normal(-6, 0.5), Normal(2, 0.01)])
def test_pairs_match_the_normal_model_integrated_over_its_variance(prior):
    y = paired_values(12)
    effect = np.linspace(-6, 6, 1501) * prior.sd + prior.mean
    sd = np.exp(np.linspace(-2, 4, 150))[:, None, None]
    density = np.exp(stats.norm.logpdf(y[::2] - y[1::2], effect[:, None], sd).sum(axis=2)).sum(axis=0)
    expected = on_grid(effect, density * stats.norm.pdf(effect, prior.mean, prior.sd))
    assert_allclose(
        quantiles(Observed(OUTCOME_TYPES["continuous"], pairs(12), y), prior), expected, atol=0.01 * prior.sd
    )


@pytest.mark.parametrize("kind", ["binary", "count"])
def test_weighted_ratios_follow_the_beta_posterior_of_the_effective_events(kind):
    rng = np.random.default_rng(1)
    arm, weights = np.arange(150) % 2, rng.gamma(3, 2, 150)
    time = rng.uniform(1, 3, 150) if kind == "count" else np.ones(150)
    y = 1.0 * (rng.poisson(0.1 * time) if kind == "count" else rng.random(150) < 0.1 + 0.2 * arm)
    model = sm.GLM(y, sm.add_constant(arm), sm.families.Poisson(), exposure=time, var_weights=weights)
    power = model.fit().cov_params()[1, 1] / model.fit(cov_type="HC0").cov_params()[1, 1]
    control, treated = power * np.bincount(arm, weights * y)
    at_risk = np.bincount(arm, weights * time)
    expected = special.logit(stats.beta.ppf(SHARES, treated, control)) - np.log(at_risk[1] / at_risk[0])
    assert_allclose(
        quantiles(Observed(OUTCOME_TYPES[kind], weighted(arm, weights), y, time), FLAT), expected, atol=0.005
    )


def test_a_group_without_events_gives_the_binomial_posterior_of_where_the_events_fell():
    arm, y = np.repeat([1, 0], [20, 40]), np.repeat([0.0, 1], [54, 6])
    data, effect = (
        Observed(OUTCOME_TYPES["binary"], weighted(arm, np.full(60, 7.0)), y),
        np.linspace(-15, 5, 4001),
    )
    density = stats.binom.pmf(0, 6, special.expit(effect + np.log(20 / 40))) * stats.norm.pdf(effect, 0, 2.5)
    assert_allclose(quantiles(data, Normal(0, 2.5)), on_grid(effect, density), atol=0.02)
    assert likelihood(data).sparse
    with pytest.raises(NotEstimable, match="no_events"):
        likelihood(Observed(OUTCOME_TYPES["binary"], data.sample, 0 * y))


def test_the_hazard_ratio_matches_a_partial_likelihood_summed_event_by_event():
    rng = np.random.default_rng(2)
    arm, weights = np.arange(120) % 2, rng.gamma(3, 2, 120)
    time, event = rng.exponential(np.exp(-0.7 * arm)), rng.random(120) < 0.5
    frame = pd.DataFrame({"arm": arm, "w": weights, "time": time, "event": event})
    fit = CoxPHFitter().fit(frame, "time", "event", weights_col="w", robust=True)
    power = fit.variance_matrix_.iloc[0, 0] / fit.standard_errors_.iloc[0] ** 2
    effect = np.linspace(-2, 3, 2001)
    risk = weights * np.exp(effect[:, None] * arm)
    log = sum(
        weights[i] * (effect * arm[i] - np.log(risk[:, time >= time[i]].sum(axis=1)))
        for i in np.flatnonzero(event)
    )
    expected = on_grid(effect, np.exp(power * (log - log.max())) * stats.norm.pdf(effect, -0.2, 0.4))
    data = Observed(OUTCOME_TYPES["survival"], weighted(arm, weights), 1.0 * event, time)
    assert_allclose(quantiles(data, Normal(-0.2, 0.4)), expected, atol=0.003)
