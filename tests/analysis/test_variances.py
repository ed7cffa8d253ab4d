"""Variances and estimators that the R values lack, against statsmodels, lifelines and the jackknife."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from lifelines import CoxPHFitter
from pytest import approx
from scipy import stats
from studies import SIMULATED, as_in_r, effect, on_simulated, simulated

from reporter.analysis.weighting import STRATA

VISITS = {"visits": {"type": "count", "time": "years", "unit": "years"}}
THREE_GROUPS = {
    "treatment": {"column": "dose", "groups": ["none", "low", "high"], "control": "none"},
    "score": {"model": "multinomial"},
}


def sample_frame(run):
    designed = run.designs[0]
    sample = designed.sample
    rows = simulated().set_index("id").loc[designed.cohort.ids[sample.people].astype(int)].reset_index()
    return rows.assign(set=sample.sets, weight=sample.weights, logit=designed.score.logit[sample.people])


def test_replacement_clusters_on_set_and_person():
    run = on_simulated(design=as_in_r({"replace": True, "ratio": 2}))
    rows = sample_frame(run)
    model = sm.WLS(rows.cost, sm.add_constant(rows.drug), rows.weight)
    fit = model.fit(
        cov_type="cluster", cov_kwds={"groups": rows[["set", "id"]].to_numpy(), "use_correction": False}
    )
    found = effect(run.results, "cost")
    assert (found.estimate, found.se) == approx((fit.params.drug, fit.bse.drug))


@pytest.mark.filterwarnings("ignore:cov_type not fully supported")
def test_rate_ratio_is_that_of_a_clustered_poisson_model():
    run = on_simulated(design=as_in_r({"ratio": 2}), outcomes=VISITS)
    rows = sample_frame(run)
    x, family = sm.add_constant(rows.drug), sm.families.Poisson()
    model = sm.GLM(rows.visits, x, family, exposure=rows.years, var_weights=rows.weight)
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": rows.set, "use_correction": False})
    found = effect(run.results, "visits", "rate_ratio")
    assert (np.log(found.estimate), found.se) == approx((fit.params.drug, fit.bse.drug))


def test_regression_on_the_score():
    run = on_simulated(design=as_in_r({"method": "adjustment"}), outcomes=SIMULATED["outcomes"] | VISITS)
    rows = sample_frame(run)
    x = sm.add_constant(rows[["drug", "logit"]])
    fits = {
        "stroke": sm.GLM(rows.stroke, x, sm.families.Binomial()).fit(cov_type="HC0"),
        "visits": sm.GLM(rows.visits, x, sm.families.Poisson(), exposure=rows.years).fit(cov_type="HC0"),
    }
    for name, fit in fits.items():
        found = effect(run.results, name)
        assert (np.log(found.estimate), found.se) == approx((fit.params.drug, fit.bse.drug), rel=1e-5)
    cox = CoxPHFitter().fit(rows[["years", "died", "drug", "logit"]], "years", "died")
    assert effect(run.results, "died").estimate == approx(cox.hazard_ratios_.drug, rel=1e-4)


def test_crude_comparisons():
    frame, results = simulated(), on_simulated().results
    welch = stats.ttest_ind(frame.cost[frame.drug == 1], frame.cost[frame.drug == 0], equal_var=False)
    assert effect(results, "cost", analysis="crude").ci == approx(tuple(welch.confidence_interval()))
    table = sm.stats.Table2x2(pd.crosstab(frame.drug, frame.stroke).to_numpy()[::-1, ::-1])
    assert effect(results, "stroke", "risk_ratio", "crude").ci == approx(table.riskratio_confint())
    cox = CoxPHFitter().fit(frame[["years", "died", "drug"]], "years", "died")
    assert effect(results, "died", analysis="crude").se == approx(cox.standard_errors_.drug, rel=1e-4)


@pytest.mark.parametrize(
    "changes",
    [
        {"score": {"model": "probit"}, "design": {"method": "weighting", "estimand": "att"}},
        {"design": {"method": "weighting", "censoring_weights": True}},
        THREE_GROUPS | {"design": {"method": "weighting", "estimand": "ato"}},
    ],
)
def test_stacked_influence_is_the_derivative_of_the_whole_analysis(changes):
    """One more copy of a person, among many copies of everyone, moves the estimate by their influence."""
    from reporter.analysis.effects import observe

    frame = simulated(150)
    frame.loc[::4, "cost"] = np.nan
    changes = changes | {
        "data": {"repeated_rows": "keep"},
        "outcomes": {"cost": {"type": "continuous"}, "died": SIMULATED["outcomes"]["died"]},
    }
    designed = on_simulated(frame, **changes).designs[0]
    data = observe(designed, "cost")
    direct = np.bincount(data.sample.people, data.mean(1)[1] - data.mean(0)[1], len(frame))
    total = direct + sum(through(direct, False) for through in data.sample.through_models)
    many = pd.concat([frame] * 200, ignore_index=True)
    base = effect(on_simulated(many, **changes).results, "cost").estimate
    for person in np.argsort(-np.abs(total - direct))[:2]:
        one_more = pd.concat([many, frame.iloc[[int(designed.cohort.ids[person]) - 1]]], ignore_index=True)
        moved = effect(on_simulated(one_more, **changes).results, "cost").estimate - base
        assert 200 * moved == approx(total[person], rel=0.02)


def test_holm_adjusts_the_secondary_outcomes():
    results = on_simulated(outcomes=SIMULATED["outcomes"] | VISITS, multiplicity="holm").results
    secondary = [effect(results, name) for name in ("stroke", "died", "visits")]
    first, second, third = sorted(secondary, key=lambda e: e.p)
    by_hand = np.maximum.accumulate([3 * first.p, 2 * second.p, third.p]).clip(max=1)
    assert [e.p_adjusted for e in (first, second, third)] == approx(by_hand)
    assert effect(results, "cost").p_adjusted is None


def test_competing_events_are_censored_in_the_hazard_and_not_in_the_risk():
    from lifelines import AalenJohansenFitter

    spec = {"type": "survival", "time": "years", "unit": "years", "event": 1, "competing": 2, "times": [4]}
    frame = simulated()
    frame["years"] += np.arange(len(frame)) * 1e-7  # lifelines would jitter ties
    run = on_simulated(frame, outcomes={"cause": spec})
    rows = frame.set_index("id").loc[sample_frame(run).id]
    users = rows[rows.drug == 1]
    incidence = (
        AalenJohansenFitter(calculate_variance=False).fit(users.years, users.cause, 1).cumulative_density_
    )
    assert run.results.outcomes[0].after[1].risks[0].risk == approx(incidence.loc[:4].iloc[-1, 0])
    cox = CoxPHFitter().fit(rows.assign(event=rows.cause == 1)[["years", "event", "drug"]], "years", "event")
    assert effect(run.results, "cause").estimate == approx(cox.hazard_ratios_.drug, rel=1e-4)


def test_selection_by_association_uses_the_stated_rule():
    frame = simulated()
    frame["noise"] = np.random.default_rng(0).normal(size=len(frame))
    frame["patchy"] = frame.age.where(frame.id % 2 == 0)
    covariates = ["age", "noise", "patchy", "stage"]
    results = on_simulated(frame, covariates=covariates, rationale={"basis": "association"}).results
    screened = {c.variable: c for c in results.rationale.selection.candidates}
    assert screened["age"].correlation == approx(abs(frame.age.corr(frame.cost)))
    explained = sm.OLS(frame.cost, pd.get_dummies(frame.stage, dtype=float)).fit().rsquared
    assert screened["stage"].correlation == approx(explained**0.5)
    assert [screened[name].selected for name in ("age", "noise", "patchy")] == [True, False, False]
    assert results.n.analysed == len(frame)


@pytest.mark.parametrize("design", [{}, {"ratio": 2, "replace": True}, {"method": "full", "estimand": "ate"}])
def test_mahalanobis_matching_is_corrected_to_the_same_mean_logit(design):
    design = design | {"distance": "mahalanobis"}
    plain = sample_frame(on_simulated(design=design | {"bias_correction": False}))
    rows = sample_frame(on_simulated(design=design | {"bias_correction": True, "moments": 1}))
    assert list(rows.id) == list(plain.id)
    means = [np.average(arm.logit, weights=arm.weight) for _, arm in rows.groupby("drug")]
    assert means[0] == approx(means[1], abs=1e-6)
    # Of all weights with that mean, those nearest in entropy are the old ones times exp(a + b * logit).
    controls = rows.drug == 0
    tilt = np.log(rows.weight / plain.weight)[controls]
    assert abs(np.corrcoef(tilt, rows.logit[controls])[0, 1]) == approx(1)
    assert rows.weight[controls].sum() == approx(plain.weight[controls].sum())


@pytest.mark.parametrize("rows", [300, 2_800, 20_000])
def test_strata_are_the_fewest_that_close_the_gap(rows):
    def design(**more):
        study = {"design": {"method": "stratification"} | more, "outcomes": {"cost": {"type": "continuous"}}}
        return on_simulated(simulated(rows), **study).results.design

    chosen = design()
    assert abs(chosen.logit_gap) <= 0.2 and not chosen.gap_left
    assert all(abs(design(strata=fewer).logit_gap) > 0.2 for fewer in STRATA if fewer < chosen.strata_asked)
    assert rows < 1000 or design(strata=5).gap_wide
