"""Defaults, invariances, sparse data, and the settings that are refused."""

import numpy as np
import pytest
from studies import SIMULATED, effect, on_simulated, simulated, supplement, text

from reporter.analysis.g_methods import bootstrap
from reporter.analysis.sample import Sample
from reporter.errors import StudyError
from reporter.manuscript.compose import compose
from reporter.record.g_methods import COMPARED
from reporter.study.load import load_study
from reporter.style.journal import load_style

OUTCOMES = SIMULATED["outcomes"]
COST, STROKE, DIED = ({name: OUTCOMES[name]} for name in ("cost", "stroke", "died"))


def g_method(frame=None, outcomes=OUTCOMES, more=(), **design):
    design = {"method": "standardization", "bootstrap": 30} | design
    return on_simulated(frame, design=design, outcomes=outcomes, **dict(more)).results


def codes(results):
    return [notice.code for notice in results.warnings]


@pytest.mark.parametrize(("method", "own"), [("standardization", "g_formula"), ("doubly_robust", "aipw")])
def test_the_method_alone_is_enough(method, own):
    assert on_simulated(design={"method": method}, outcomes=COST).results.g_methods.replicates == 500
    results = on_simulated(design={"method": method, "bootstrap": 20}).results
    assert results.g_methods.by_arm
    assert results.design.weighting.censoring
    for name in OUTCOMES:
        effects = [e for e in results.effects if e.outcome == name]
        assert (effects[0].method, effects[0].analysis) == (own, "primary")
        assert {e.method for e in effects} == {"g_formula", "aipw", "ip_weighting", "unadjusted"}
        assert all(e.se > 0 for e in effects)
    frame, (time,) = simulated(), results.outcomes[2].times
    assert (frame.years >= time).groupby(frame.drug).mean().min() >= 0.1
    assert "default_time" in codes(results)


def test_workers_row_order_and_other_outcomes_change_nothing(monkeypatch):
    expected = g_method()
    assert g_method(simulated().sample(frac=1, random_state=0)).effects == expected.effects
    assert g_method(outcomes=STROKE).effects == [e for e in expected.effects if e.outcome == "stroke"]
    assert g_method(more={"seed": 2}).effects[0].se != expected.effects[0].se
    monkeypatch.setattr(bootstrap, "THREADS_FROM", 0)
    for workers in (2, 5):
        monkeypatch.setattr(bootstrap, "WORKERS", workers)
        assert g_method().effects == expected.effects


def test_progress_is_reported():
    told = []
    assert bootstrap.resampled(np.sum, Sample.of_everyone(np.zeros(7, int)), 20, 1, told.append) == [7] * 20
    assert len(told) == 10


def test_units_do_not_matter():
    frame = simulated()
    changed = g_method(frame.assign(cost=frame.cost * 1e-9 + 1e-6, age=frame.age * 1e6 + 1e9), COST).effects[
        0
    ]
    expected = g_method(frame, COST).effects[0]
    assert (changed.estimate * 1e9, changed.se * 1e9) == pytest.approx(
        (expected.estimate, expected.se), rel=1e-6
    )


def test_a_single_missing_outcome_needs_no_setting():
    frame = simulated()
    frame.loc[0, "cost"] = np.nan
    results = g_method(frame, COST, method="doubly_robust")
    assert results.g_methods.outcomes[0].failed == 0
    assert results.effects[0].estimate == pytest.approx(g_method(None, COST).effects[0].estimate, abs=0.1)


def test_without_censoring_weights_the_analysis_is_that_of_complete_cases():
    frame = simulated()
    frame.loc[frame.age > 70, "cost"] = np.nan
    settings = {"method": "doubly_robust", "more": {"score": {"model": "probit"}}, "bootstrap": 20}
    kept = g_method(frame, COST, censoring_weights=False, **settings)
    dropped = g_method(frame.dropna(), COST, **settings)
    assert kept.effects[0].estimate == pytest.approx(dropped.effects[0].estimate, rel=1e-8)


def with_rare_stage(treated):
    frame = simulated()
    frame.loc[[*frame.index[frame.drug == 1][:treated], *frame.index[frame.drug == 0][:30]], "stage"] = "IV"
    return frame


def test_replicates_that_lose_a_level_in_one_group_are_counted_and_reported():
    results = g_method(with_rare_stage(1), COST, bootstrap=60)
    cohort = on_simulated(with_rare_stage(1), outcomes=COST).designs[0].cohort
    alone = (cohort.covariates["stage"].values == 3) & (cohort.arm == 1)
    absent = sum(
        not Sample.of_everyone(np.zeros(len(cohort), int)).uncertainty.resample(1, number)[alone].any()
        for number in range(60)
    )
    assert 0 < results.g_methods.outcomes[0].failed == absent
    assert "failed_replicates" in codes(results)
    assert f"For cost, {absent} of the 60 bootstrap samples gave no estimate" in supplement(results)
    assert (
        g_method(with_rare_stage(1), COST, outcome_model={"by_arm": False}).g_methods.outcomes[0].failed == 0
    )


def test_a_level_that_one_group_lacks_is_never_predicted():
    frame = with_rare_stage(2)
    frame.loc[(frame.stage == "IV") & (frame.drug == 1), "cost"] = np.nan
    results = g_method(frame, COST)
    assert not results.estimates("cost")
    assert "outcome_model" in codes(results)
    assert "Some covariate values were absent from a group" in text(results)
    assert effect(results, "cost", analysis=COMPARED, method="ip_weighting_complete").se > 0


def test_a_level_without_events_has_a_risk_of_zero():
    frame = simulated()
    frame.loc[frame.stage == "I", ["stroke", "died"]] = 0
    results = g_method(frame, STROKE | DIED, more={"covariates": ["stage"]})
    by_cell = frame.groupby(["drug", "stage"]).stroke.mean().unstack()
    expected = by_cell @ frame.stage.value_counts(normalize=True)[by_cell.columns]
    assert [arm.mean for arm in results.outcomes[0].after] == pytest.approx(expected.tolist(), abs=1e-8)
    assert [(o.separated, o.failed) for o in results.g_methods.outcomes] == [(True, 0)] * 2


@pytest.mark.parametrize(
    ("change", "outcomes", "reason"),
    [
        (lambda f: f.assign(stroke=f.stroke * f.drug), STROKE, "no_events_in_arm"),
        (lambda f: f.assign(stroke=1), STROKE, "all_events"),
        (lambda f: f.assign(stroke=(f.age > 65).astype(int)), STROKE, "overfitted"),
        (lambda f: f.assign(cost=f.cost.where(f.drug == 0)), COST, "too_few"),
        (lambda f: f.assign(cost=f.age + f.drug), COST, "no_variation"),
        (lambda f: f.assign(died=f.died * (1 - f.drug)), DIED, "no_events_in_arm"),
        (lambda f: f, {"died": DIED["died"] | {"times": [50]}}, "beyond_follow_up"),
    ],
)
@pytest.mark.parametrize("method", ["standardization", "doubly_robust"])
def test_what_cannot_be_estimated_says_why(method, change, outcomes, reason):
    results = g_method(change(simulated()), outcomes, method=method, bootstrap=20)
    assert {f.reason for f in results.outcomes[0].inestimable if f.analysis == "primary"} == {reason}
    draft = compose(results, load_style())
    assert f"could not be estimated. {draft.page.say('failed.because', reason=reason)}" in draft.main()
    assert draft.page.templates.has(f"failed.because.{reason}")


def test_a_learner_mends_a_model_that_misses_a_curve():
    frame = simulated(3000)
    bend = np.abs(frame.age - 60) > 10
    drug = np.random.default_rng(0).random(len(frame)) < np.where(bend, 0.6, 0.2)
    frame = frame.assign(drug=drug.astype(int), cost=frame.cost - 2 * frame.drug + 2 * drug + 8 * bend)
    results = g_method(frame, COST, method="doubly_robust", outcome_model={"learner": "tree"})
    learnt, linear = results.effects[0], effect(results, "cost", analysis=COMPARED, method="g_formula")
    assert abs(learnt.estimate - 2) < 3 * learnt.se < abs(linear.estimate - 2) / 2
    assert "gave different estimates" in text(results)


def test_a_subset_names_levels_by_value_or_label():
    covariates = SIMULATED["covariates"] | {"stage": {"levels": {"I": "Early", "II": "Late", "III": "Late"}}}
    for typed in ("I", "early"):
        subset = [{"column": "stage", "none_of": [typed]}, {"column": "smoker", "one_of": [True]}]
        results = g_method(None, COST, {"covariates": covariates}, subset=subset)
        assert results.g_methods.target == len(simulated().query("stage != 'I' and smoker == 1"))


@pytest.mark.parametrize(
    ("subset", "message"),
    [
        ({"column": "age", "min": 200}, "too few to compare"),
        ({"column": "age", "one_of": [50]}, "age is continuous"),
        ({"column": "stage", "one_of": ["V"]}, "Its levels are I, II, III"),
    ],
)
def test_an_impossible_subset_is_refused(subset, message):
    with pytest.raises(StudyError, match=message):
        g_method(None, COST, subset=[subset])


@pytest.mark.parametrize(
    ("design", "more", "message"),
    [
        ({"method": "weighting", "bootstrap": 50}, {}, "no effect with method: weighting"),
        ({"outcome_model": {"terms": ["drug*age"], "by_arm": True}}, {}, "set by_arm: false"),
        ({"outcome_model": {"terms": ["drug^2"]}}, {}, "drug is not a covariate"),
        ({"outcome_model": {"folds": 3}}, {}, "no effect without learner"),
        ({"outcome_model": {"learner": "tree"}}, {"outcomes": COST}, "Use method: doubly_robust"),
        ({"method": "doubly_robust", "outcome_model": {"learner": "tree"}}, {}, "died is a survival outcome"),
        ({"subset": [{"column": "cost", "min": 1}]}, {}, "cost is not a covariate"),
        (
            {"bootstrap": {"interval": "percentile"}},
            {"missing_covariates": "impute"},
            "pools standard errors",
        ),
        ({}, {"outcomes": {"cause": DIED["died"] | {"event": 1, "competing": [2]}}}, "competing event"),
        ({}, {"outcomes": DIED, "subgroups": ["smoker"]}, "needs times"),
    ],
)
def test_settings_that_make_no_sense_are_refused(design, more, message):
    with pytest.raises(StudyError, match=message):
        load_study(SIMULATED | {"design": {"method": "standardization"} | design} | more)


def test_an_extreme_score_does_not_widen_an_estimate_that_does_not_use_it():
    frame = simulated(1500)
    frame["drug"] = (
        frame.age + np.random.default_rng(0).normal(0, frame.age.std() / 3, 1500) > frame.age.median()
    ) * 1
    frame.loc[frame.age.nsmallest(40).index[-1], "drug"] = 1
    results = g_method(frame, COST, {"covariates": ["age"]}, bootstrap=200)
    df = {e.method: e.df for e in results.effects}
    # By brute force: how far the standardized difference moves with each person's outcome.
    x = np.column_stack([np.ones(1500), frame.age])
    moves = np.concatenate([x.mean(axis=0) @ np.linalg.pinv(x[frame.drug == arm]) for arm in (0, 1)])
    shares = np.concatenate([m / np.abs(m).sum() for m in np.split(moves, [(frame.drug == 0).sum()])])
    expected = (shares**2).sum() ** 2 / (shares**4).sum()
    assert df["g_formula"] == pytest.approx(1 / (1 / expected + 1 / 199))
    assert df["ip_weighting"] < 5
