import numpy as np
import pytest
import reference_values as reference
from numpy.testing import assert_allclose
from regression_cases import clustered_se, matched, row_weights

from reporter.errors import NotEstimable
from reporter.stats.cox import PartialLikelihood, fit_cox, stratified_logrank
from reporter.stats.newton import Separation
from reporter.stats.risk_sets import RiskSets

pytestmark = pytest.mark.filterwarnings("error")
SURVIVAL = reference.values("survival")
MATCHED = [*((name, "matched") for name in SURVIVAL["matched"]), ("caliper_pooled", "whole_years")]


def matched_arrays(design, section):
    m = matched("rotterdam", design)
    time = m.dtime.to_numpy(float) if section == "matched" else np.ceil(m.dtime.to_numpy() / 365.25)
    return time, m.death.to_numpy() == 1, m.z.to_numpy(), m.w.to_numpy(), m.set.to_numpy()


def cohort_fit(**options):
    d = reference.table("rotterdam")
    time, x = np.ceil(d.dtime.to_numpy() / 365.25), d[["hormon", "age", "nodes"]].to_numpy(float)
    return fit_cox(time, d.death.to_numpy() == 1, x, weights=row_weights(len(d)), **options)


@pytest.mark.parametrize("ties", ["efron", "breslow"])
@pytest.mark.parametrize(("design", "section"), MATCHED)
def test_matched_hazard_ratios_agree_with_r(design, section, ties):
    time, event, z, w, sets = matched_arrays(design, section)
    expected = SURVIVAL[section][design]
    fit, robust = fit_cox(time, event, z[:, None], weights=w, ties=ties), expected["cox_robust"][ties]
    assert_allclose(
        [fit.coef[0], clustered_se(fit.influence[:, 0], sets), fit.cov[0, 0] ** 0.5],
        [robust["log_estimate"], robust["log_se"], robust["log_se_model_based"]],
        rtol=1e-6,
    )
    fit, within = fit_cox(time, event, z[:, None], strata=sets, ties=ties), expected["cox_stratified"][ties]
    assert_allclose(
        [fit.coef[0], fit.cov[0, 0] ** 0.5], [within["log_estimate"], within["log_se"]], rtol=1e-6
    )


@pytest.mark.parametrize(("design", "section"), MATCHED)
def test_stratified_logrank_agrees_with_r(design, section):
    time, event, z, _, sets = matched_arrays(design, section)
    expected = SURVIVAL[section][design]["logrank_stratified"]
    assert stratified_logrank(time, event, z, sets) == pytest.approx((expected["chisq"], expected["p"]))


@pytest.mark.parametrize("ties", ["efron", "breslow"])
@pytest.mark.parametrize("model", ["plain", "stratified"])
def test_weighted_adjusted_fit_with_heavy_ties_agrees_with_r(model, ties):
    values = reference.values("regression")
    expected = values["cox"][model][ties]
    strata = reference.table("rotterdam").pid.to_numpy() // 7 if model == "stratified" else None
    fit = cohort_fit(strata=strata, ties=ties)
    assert_allclose(fit.coef, expected["estimate"], rtol=1e-6)
    assert_allclose(np.sqrt(np.diag(fit.cov)), expected["se"], rtol=1e-6)
    assert fit.loglik == pytest.approx(expected["loglik"], rel=1e-9)
    assert_allclose(fit.influence[np.array(values["sampled_rows"]) - 1], expected["dfbeta"], 1e-6, 1e-12)
    assert fit.proportional_hazards().p == pytest.approx(expected["zph_p"], rel=1e-6)


def test_baseline_hazard_agrees_with_r():
    expected = [0, *reference.values("regression")["cox"]["baseline_years_1_to_10"]]
    d = reference.table("rotterdam")
    time, x = np.ceil(d.dtime.to_numpy() / 365.25), d[["hormon", "age", "nodes"]].to_numpy(float)
    sets = RiskSets(time, d.death.to_numpy() == 1, row_weights(len(d)), None, efron=False)
    baseline = PartialLikelihood(sets, x[sets.rows].T, cohort_fit(ties="breslow").coef).baseline()
    for times in (np.arange(11.0), np.arange(11) + 0.5):
        assert_allclose(baseline(times), expected, rtol=1e-6)


def test_robust_hazards_test_keeps_its_size_when_every_row_is_repeated():
    rng = np.random.default_rng(0)
    people = np.arange(200).repeat(3)
    statistics = []
    for _ in range(300):
        z = rng.random(200) < 0.5
        time = rng.exponential(np.exp(-0.7 * z))
        test = fit_cox(
            np.minimum(time, 1)[people], (time < 1)[people], z[people, None]
        ).proportional_hazards()
        assert test.influence.sum() == pytest.approx(test.score)
        statistics.append(test.score / clustered_se(test.influence, people))
    # Three standard errors of a standard deviation from 300 draws.
    assert np.std(statistics) == pytest.approx(1, abs=0.12)


def test_rows_of_no_weight_count_for_nothing():
    time, event, z, w, _ = matched_arrays("full", "whole_years")
    kept = np.arange(len(z)) % 3 > 0
    fit = fit_cox(time, event, z[:, None], weights=w * kept)
    expected = fit_cox(time[kept], event[kept], z[kept, None], weights=w[kept])
    assert_allclose(fit.influence[kept], expected.influence, atol=1e-12)
    assert not fit.influence[~kept].any()


@pytest.mark.parametrize(
    ("time", "event", "z", "strata", "reason"),
    [
        ([1, 2, 3, 4], [0, 0, 0, 0], [1, 0, 1, 0], None, "no_events"),
        ([1, 2, 3, 4], [1, 0, 1, 0], [1, 0, 1, 0], None, "no_events_in_arm"),
        ([1, 2, 3, 4], [1, 1, 1, 1], [1, 1, 1, 1], None, "no_variation"),
        ([1, 2, 3, 4], [1, 1, 1, 1], [1, 1, 0, 0], None, "not_converged"),
        ([1, 2, 3, 4], [1, 1, 1, 1], [1, 0, 1, 0], [0, 0, 1, 1], "not_converged"),
        ([1, 2, 4, 3], [0, 1, 1, 0], [1, 0, 1, 0], [0, 0, 1, 1], "no_discordant"),
    ],
)
def test_data_without_a_hazard_ratio_give_the_reason(time, event, z, strata, reason):
    with pytest.raises(NotEstimable) as caught:
        fit_cox(np.array(time), np.array(event), np.array(z)[:, None], strata=strata and np.array(strata))
    assert caught.value.reason == reason


def test_a_level_without_events_is_named():
    time, event, z, _, _ = matched_arrays("full", "matched")
    with pytest.raises(Separation) as caught:
        fit_cox(time, event, np.column_stack([z, ~event & (np.arange(len(z)) < 20)]))
    assert caught.value.columns == (1,)


def test_one_event_time_cannot_show_a_trend():
    fit = fit_cox(np.ones(4), np.array([1, 1, 0, 0]), np.array([[1], [0], [1], [0]]))
    with pytest.raises(NotEstimable, match="too_few"):
        fit.proportional_hazards()
