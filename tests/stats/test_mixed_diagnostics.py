"""Checks for serial correlation, on data whose covariance is known."""

from dataclasses import replace

import numpy as np
import pytest

from reporter.errors import NotEstimable
from reporter.stats.mixed import (
    Model,
    Observations,
    fit_mixed,
    projected_variogram,
    semivariogram,
    serial_check,
)


def cohort(n, serial=1.0, slope_sd=0.0, visits=8, jitter=0.7):
    """Intercept variance 1, measurement error 0.3, exponential correlation of range 1."""
    rng = np.random.default_rng(5)
    time = np.arange(visits) + jitter * rng.random((n, visits))
    root = np.linalg.cholesky(
        serial * np.exp(-np.abs(time[:, :, None] - time[:, None])) + 0.3 * np.eye(visits)
    )
    y = (root @ rng.normal(size=(n, visits, 1)))[..., 0] + rng.normal(size=(n, 1))
    y += slope_sd * rng.normal(size=(n, 1)) * time
    x = np.column_stack([np.ones(y.size), time.ravel()])
    return Observations(y.ravel(), x, np.repeat(np.arange(n), visits), time.ravel())


def true_variogram(lag):
    return 1.3 - np.exp(-lag)


def test_the_check_tells_serial_correlation_from_a_random_slope():
    slopes_only = cohort(500, serial=0, slope_sd=1)
    check = serial_check(slopes_only, "slope")
    assert check.p > 0.05
    for serial in (serial_check(slopes_only, "intercept"), serial_check(cohort(500, slope_sd=1), "slope")):
        assert serial.observed > serial.expected and serial.p < 5e-7


def test_projection_from_an_intercept_centres_each_subject():
    data = cohort(30)
    r = (data.y - np.polyval(np.polyfit(data.time, data.y, 1), data.time)).reshape(30, 8)
    r -= r.mean(axis=1, keepdims=True)
    check = serial_check(data, "intercept")
    assert (check.observed, check.expected) == pytest.approx(
        ((r[:, 1:] * r[:, :-1]).sum() / (r**2).sum(), -1 / 8)
    )


def test_semivariogram_and_fitted_curves_recover_the_truth():
    data = cohort(1500)
    fit = fit_mixed(data, Model("intercept", "exponential", nugget=True))
    variogram = semivariogram(data, [fit])
    assert variogram.n_pairs.sum() == 1500 * 28 and len(variogram.lag) == 10
    for curve in (variogram.semivariance, variogram.fitted[0]):
        assert curve == pytest.approx(true_variogram(variogram.lag), rel=0.06)
    assert variogram.total_variance == pytest.approx(2.3, rel=0.06)


def test_projected_variogram_sees_through_random_slopes():
    data = cohort(1500, slope_sd=1)
    fit = fit_mixed(data, Model("slope", "exponential", nugget=True))
    variogram = projected_variogram(data, fits=[fit])
    assert semivariogram(data).semivariance[-1] > 10
    for expected in (true_variogram(variogram.lag), variogram.fitted[0]):
        assert (np.abs(variogram.semivariance - expected) < 3 * variogram.se).all()
    assert variogram.se.max() < 0.06


def test_projected_variogram_is_exact_for_residuals_with_exactly_known_moments():
    time = np.arange(6.0)
    lag = np.abs(time[:, None] - time)
    v = np.interp(lag, [0, 3], [1, 0]) + 0.3 * np.eye(6) + 2 + 5 * np.outer(time, time)
    y = np.sqrt(6) * np.vstack([np.linalg.cholesky(v).T, -np.linalg.cholesky(v).T])
    data = Observations(y.ravel(), np.ones((72, 1)), np.arange(72) // 6, np.tile(time, 12))
    variogram = projected_variogram(data)
    assert variogram.lag.tolist() == [1, 2, 3]
    assert variogram.semivariance == pytest.approx(0.3 + variogram.lag / 3)


def test_a_model_without_serial_correlation_has_a_level_projected_curve():
    data = cohort(50, slope_sd=1)
    fit = fit_mixed(data, Model("slope"))
    assert projected_variogram(data, fits=[fit]).fitted[0] == pytest.approx(fit.residual_variance)


def test_weights_act_as_copies_of_subjects():
    data = cohort(40, jitter=0)
    weighted = replace(data, weights=1.0 + (data.subjects < 15))
    rows = np.r_[0:320, 0:120]
    copied = Observations(data.y[rows], data.x[rows], np.arange(440) // 8, data.time[rows])
    assert serial_check(weighted, "slope").observed == pytest.approx(serial_check(copied, "slope").observed)
    for method in (semivariogram, projected_variogram):
        assert method(weighted).semivariance == pytest.approx(method(copied).semivariance)


def test_lags_that_differ_by_rounding_share_a_bin():
    data = cohort(10, jitter=0)
    assert semivariogram(replace(data, time=data.time * 0.1)).n_pairs.tolist() == [70, 60, 50, 40, 30, 20, 10]


@pytest.mark.parametrize(
    ("method", "enough"),
    [(semivariogram, 2), (projected_variogram, 4), (lambda d: serial_check(d, "slope"), 4)],
)
def test_needs_enough_visits(method, enough):
    method(cohort(20, visits=enough, jitter=0))
    short = cohort(20, visits=enough - 1, jitter=0)
    with pytest.raises(NotEstimable, match="too_few_visits"):
        method(replace(short, x=short.x[:, :1]))
