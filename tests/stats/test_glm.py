import pickle

import numpy as np
import pytest
import reference_values as reference
from numpy.testing import assert_allclose
from regression_cases import model_matrix, numerical_influence, row_weights, score_model
from scipy.optimize import linprog
from scipy.special import expit

from reporter.errors import NotEstimable
from reporter.stats.columns import independent_columns
from reporter.stats.glm import fit_glm
from reporter.stats.multinomial import fit_multinomial
from reporter.stats.newton import Separation

pytestmark = pytest.mark.filterwarnings("error")


def sample(n=400, seed=0):
    rng = np.random.default_rng(seed)
    x = np.column_stack([np.ones(n), rng.normal(size=(n, 3))])
    return x, rng.random(n) < expit(x @ [-0.5, 1, -0.5, 0]), rng


def standard_errors(fit):
    return np.sqrt(np.diag(fit.cov))


def influence(fit, x):
    return np.column_stack([fit.influence_on(x, unit) for unit in np.eye(x.shape[1])])


@pytest.mark.parametrize("family", ["logistic", "probit"])
@pytest.mark.parametrize("study", reference.FILES)
def test_score_models_agree_with_r(study, family):
    expected = reference.values("scores")[study][family]
    fit = fit_glm(*score_model(study), family)
    assert_allclose(fit.coef, expected["estimate"], rtol=1e-6, atol=1e-9)
    assert_allclose(standard_errors(fit), expected["se"], rtol=1e-6)
    assert fit.loglik == pytest.approx(expected["loglik"], rel=1e-9)
    if family == "logistic":
        assert_allclose(fit.linear_predictor, expected["logit"], atol=1e-9)
    else:
        assert_allclose(fit.fitted[:20], expected["score_first_20"], rtol=1e-6)


@pytest.mark.parametrize(("family", "outcome"), [("linear", "re78"), ("poisson", "educ")])
def test_weighted_fits_with_squared_earnings_agree_with_r(family, outcome):
    expected = reference.values("regression")["glm"][family]
    frame = reference.table("lalonde")
    x = model_matrix(frame, expected["term"])
    offset = np.log(frame["age"].to_numpy()) if family == "poisson" else None
    fit = fit_glm(x, frame[outcome].to_numpy(), family, weights=row_weights(len(x)), offset=offset)
    assert_allclose(fit.coef, expected["estimate"], rtol=1e-6)
    assert_allclose(standard_errors(fit), expected["se"], rtol=1e-6)
    assert_allclose(np.linalg.norm(influence(fit, x), axis=0), expected["se_hc0"], rtol=1e-6)
    assert fit.loglik == pytest.approx(expected["loglik"], rel=1e-9)


def test_firth_agrees_with_logistf_under_separation():
    expected = reference.values("regression")["firth"]
    frame = reference.table("lalonde").assign(separating=lambda d: (d.treat == 1) & (d.age > 40))
    fit = fit_glm(model_matrix(frame, expected["term"]), frame["treat"].to_numpy(), firth=True)
    assert_allclose(fit.coef, expected["estimate"], rtol=1e-6)


def test_firth_adds_a_half_to_each_cell_of_a_two_by_two_table():
    y = np.repeat([0.0, 1.0], [7, 4])
    fit = fit_glm(np.column_stack([np.ones(11), y]), y, firth=True)
    assert np.exp(fit.coef[1]) == pytest.approx(7.5 * 4.5 / 0.25)


@pytest.mark.parametrize("family", ["logistic", "probit", "linear", "poisson"])
def test_influence_is_the_derivative_in_the_weight(family):
    x, y, _ = sample()
    weights, gradient = row_weights(len(x)), np.array([1, -2, 0.5, 3])
    fit = fit_glm(x, y, family, weights=weights)
    expected = numerical_influence(lambda w: fit_glm(x, y, family, weights=w).coef, weights, range(5))
    assert_allclose(influence(fit, x)[:5], expected, rtol=1e-5, atol=1e-9)
    assert_allclose(fit.influence_on(x, gradient)[:5], expected @ gradient, rtol=1e-5, atol=1e-9)


@pytest.mark.parametrize("family", ["logistic", "linear"])
def test_a_penalty_identifies_collinear_columns(family):
    x, y, _ = sample()
    x = np.column_stack([x, x[:, 1]])
    penalty = np.diag([0, 3.0, 0, 0, 1])
    fit = fit_glm(x, y, family, penalty=penalty)
    assert_allclose((y - fit.fitted) @ x, penalty @ fit.coef, atol=1e-9)


def test_whole_weights_repeat_rows_and_their_scale_is_irrelevant():
    x, y, rng = sample()
    counts = rng.poisson(1, len(x))
    expected = fit_glm(x.repeat(counts, axis=0), y.repeat(counts)).coef
    for scale in (1e-9, 1.0, 1e9):
        assert_allclose(fit_glm(x, y, weights=counts * scale).coef, expected, rtol=1e-9)


def test_a_wild_start_reaches_the_same_fit():
    x, y, _ = sample()
    assert_allclose(fit_glm(x, y, start=np.array([60, -90, 50, 20.0])).coef, fit_glm(x, y).coef, rtol=1e-9)


def test_identical_rows_get_identical_scores():
    x, y, _ = sample(1001)
    eta = fit_glm(np.tile(x, (5, 1)), np.tile(y, 5)).linear_predictor.reshape(5, -1)
    assert (eta == eta[0]).all()


def test_a_calendar_year_and_its_square_fit_like_the_centred_year():
    x, y, rng = sample()
    year = rng.integers(2019, 2022, len(x))
    raw, centred = (np.column_stack([x, t, t**2]) for t in (year, year - 2020))
    assert independent_columns(raw).all()
    first, second = fit_glm(raw, y), fit_glm(centred, y)
    assert_allclose(first.linear_predictor, second.linear_predictor, atol=1e-7)
    assert first.cov[-1, -1] == pytest.approx(second.cov[-1, -1], rel=1e-6)


def test_the_later_of_collinear_columns_is_dropped():
    rng = np.random.default_rng(0)
    n = 5000
    admitted, stay, other = rng.integers(730_000, 740_000, n), rng.integers(1, 4, n), rng.normal(size=n)
    columns = [
        np.ones(n),
        admitted,
        np.zeros(n),
        admitted + stay,
        stay,
        np.full(n, 0.1),
        other * 1e-12,
        other,
    ]
    assert independent_columns(np.column_stack(columns)).tolist() == [1, 1, 0, 1, 0, 0, 1, 0]


@pytest.mark.parametrize("family", ["logistic", "probit", "poisson"])
@pytest.mark.parametrize("size", [1, 5, 150])
def test_a_level_without_events_is_named(family, size):
    x, y, _ = sample()
    level = np.isin(np.arange(len(x)), np.flatnonzero(~y)[:size])
    with pytest.raises(Separation) as caught:
        fit_glm(np.column_stack([x, level, x[:, 1] ** 2 * 1e9]), y, family)
    assert caught.value.columns == (4,)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.reason, copy.columns) == ("not_converged", (4,))


def test_both_of_two_separating_levels_are_named():
    x, _, rng = sample(20_000)
    y = rng.random(len(x)) < 0.005
    levels = np.zeros((len(x), 2))
    levels[np.flatnonzero(y)[:3], 0] = levels[np.flatnonzero(~y)[:30], 1] = 1
    with pytest.raises(Separation) as caught:
        fit_glm(np.column_stack([x, levels]), y)
    assert caught.value.columns == (4, 5)


@pytest.mark.parametrize("family", ["logistic", "probit"])
def test_complete_separation_names_the_column_that_does_it(family):
    x, _, _ = sample()
    with pytest.raises(Separation) as caught:
        fit_glm(x + np.array([0, 0, 2000, 0]), x[:, 2] > 0.3, family)
    assert caught.value.columns == (2,)


@pytest.mark.parametrize("family", ["logistic", "probit"])
def test_extreme_scores_are_not_separation(family):
    x, y, _ = sample()
    expected = fit_glm(x[1:], y[1:], family).coef
    x[0, 1], y[0] = 1e7, True
    assert_allclose(fit_glm(x, y, family).coef, expected, rtol=1e-6)


def test_separation_is_found_exactly_when_a_linear_programme_finds_it():
    rng = np.random.default_rng(1)
    verdicts = []
    for _ in range(150):
        x = np.column_stack([np.ones(25), rng.normal(size=(25, 2)), rng.random((25, 2)) < 0.3])
        y = rng.random(25) < expit(x @ [0, 2, -1, 1, 0])
        signed = x * (2 * y - 1)[:, None]
        separated = linprog(-signed.sum(axis=0), -signed, np.zeros(25), bounds=(-1, 1)).fun < -1e-7
        verdicts.append(separated)
        if separated:
            with pytest.raises(Separation):
                fit_glm(x, y)
        else:
            assert_allclose((y - fit_glm(x, y).fitted) @ x, 0, atol=1e-8)
    assert 20 < sum(verdicts) < 130


def test_data_without_an_estimate_give_the_reason():
    x, y, _ = sample()
    for arguments, reason in [
        ((x, np.zeros(len(x))), "no_events"),
        ((x, np.ones(len(x))), "all_events"),
        ((np.column_stack([x, np.zeros(len(x))]), y), "no_variation"),
        ((x[:4], y[:4], "linear"), "too_few"),
    ]:
        with pytest.raises(NotEstimable, match=reason):
            fit_glm(*arguments)


def test_multinomial_agrees_with_r():
    expected = reference.values("scores")["multinomial"]
    frame = reference.table("nhefs_complete")
    fit = fit_multinomial(model_matrix(frame, expected["term"]), frame["exercise"].to_numpy())
    levels = expected["levels"].values()
    assert_allclose(fit.coef, [level["estimate"] for level in levels], rtol=1e-6, atol=1e-9)
    assert_allclose(standard_errors(fit).reshape(2, -1), [level["se"] for level in levels], rtol=1e-6)
    assert_allclose(fit.probabilities[:5], expected["probabilities_first_5"], rtol=1e-6)
    assert fit.loglik == pytest.approx(expected["loglik"], rel=1e-9)


def test_multinomial_influence_is_the_effect_of_adding_and_removing_a_row():
    x, _, rng = sample(100)
    x, groups = np.tile(x, (100, 1)), np.tile(rng.integers(3, size=100), 100)
    gradient = rng.normal(size=(2, 4))
    added = fit_multinomial(np.vstack([x, x[0]]), np.append(groups, groups[0])).coef
    removed = fit_multinomial(x[1:], groups[1:]).coef
    found = fit_multinomial(x, groups).influence_on(x, gradient)
    assert found[0] == pytest.approx(((added - removed) * gradient).sum() / 2, rel=1e-4)


@pytest.mark.parametrize("absent", [0, 1, 2])
def test_multinomial_names_a_level_that_one_group_lacks(absent):
    x, _, rng = sample()
    groups = rng.integers(3, size=len(x))
    with pytest.raises(Separation) as caught:
        fit_multinomial(np.column_stack([x, (groups != absent) & (rng.random(len(x)) < 0.1)]), groups)
    assert caught.value.columns == (4,)
