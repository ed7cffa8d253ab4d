"""Medians, rates, bands, ticks and the log-rank test, against R, lifelines and brute force."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import reference_values as ref
from pytest import approx
from studies import REFERENCE, SIMULATED, as_in_r, on_simulated, run, simulated

from reporter.analysis import arms
from reporter.analysis.effects import analyse_outcome, observe
from reporter.analysis.sample import Sample
from reporter.analysis.ticks import ticks_with
from reporter.errors import StudyError
from reporter.stats.pooling import pool_signed_tests

DIED = SIMULATED["outcomes"]["died"] | {"times": [2, 5]}
COMPETING = DIED | {"column": "cause", "event": 1, "competing": 2}
DOSES = {
    "column": "dose",
    "groups": {"none": "nonusers", "low": "low users", "high": "high users"},
    "control": "none",
}
WEIGHTS = {"method": "weighting"}
STUDIES = {
    "pairs": {},
    "reused": {"design": {"replace": True, "ratio": 2}},
    "full": {"design": {"method": "full"}},
    "strata": {"design": {"method": "stratification"}},
    "weights": {"design": WEIGHTS},
    "large samples": {"design": WEIGHTS | {"small_sample": False}},
    "three groups": {"design": WEIGHTS, "treatment": DOSES, "score": {"model": "multinomial"}},
    "competing": {"design": WEIGHTS, "outcomes": {"died": COMPETING}},
    "landmark": {"outcomes": {"died": DIED | {"landmark": 1}}},
}


def with_gaps():
    frame = simulated()
    frame.loc[::7, "age"] = np.nan
    return frame


@cache
def built(name):
    if name == "imputed":
        settings = {"missing_covariates": "impute", "imputations": 4, "design": WEIGHTS}
        return on_simulated(with_gaps(), outcomes={"died": DIED, "cost": {"type": "continuous"}}, **settings)
    return on_simulated(**{"outcomes": {"died": DIED}} | STUDIES[name])


def named(outcome, name, group=1):
    return next(test for test in outcome.tests if (test.name, test.group) == (name, group))


def at(curve, values, times):
    return np.append(0, values)[np.searchsorted(curve.times, times, side="right")]


def halfway(times, risks):
    return next((time for time, risk in zip(times, risks, strict=True) if risk >= 0.5), None)


def as_r_has_it(key, times=()):
    """R's own sets or weights, with the score taken as known."""
    frame, study = ref.table("rotterdam"), REFERENCE["rotterdam"]
    if key == "whole_years":
        frame["dtime"] = np.ceil(frame.dtime / 365.25)
    death = study["outcomes"]["death"] | {"times": list(times)}
    designed = run(study | {"design": as_in_r(WEIGHTS), "outcomes": {"death": death}}, frame).designs[0]
    if key in ("crude", "ATE", "whole_years"):
        sample = Sample.of_everyone(designed.cohort.arm) if key == "crude" else designed.sample
        sample = replace(sample, through_models=())
    else:
        rows, sets = ref.members("rotterdam", key)
        place = {int(pid): person for person, pid in enumerate(designed.cohort.ids)}
        people = np.array([place[pid] for pid in frame.pid[rows]])
        sample = Sample.of_sets(designed.cohort.arm, people, sets, "sets", "att")
    return analyse_outcome(replace(designed, sample=sample), "death").facts


@pytest.mark.parametrize(
    "key", ["crude", "ATE", "caliper_pooled", "caliper_pooled_3to1", "full", "whole_years"]
)
def test_medians_bands_rates_and_tests_agree_with_r(key):
    expected = ref.values("medians")[key]
    outcome = as_r_has_it(key, [time for arm in expected["arms"] for time in arm["times"]])
    for arm, wanted in zip(outcome.after, expected["arms"], strict=True):
        assert [arm.median.time, *arm.median.ci] == wanted["median"]
        assert arm.rate == approx(wanted["rate"], rel=1e-6)
        assert at(arm.curve, arm.curve.low, wanted["times"]) == approx(wanted["low"], rel=1e-6)
        assert at(arm.curve, arm.curve.high, wanted["times"]) == approx(wanted["high"], rel=1e-6)
    assert named(outcome, "logrank").p == approx(expected["logrank_p"], rel=1e-5)
    assert named(outcome, "proportional_hazards").slope == approx(expected["slope"], rel=1e-5)
    low, high = outcome.follow_up_quartiles
    assert [low, outcome.median_follow_up, high] == expected["follow_up"]


def test_the_crude_curves_agree_with_lifelines():
    from lifelines import KaplanMeierFitter
    from lifelines.utils import median_survival_times

    for arm, (_, people) in zip(
        built("weights").results.outcomes[0].before, simulated().groupby("drug"), strict=True
    ):
        fit = KaplanMeierFitter().fit(people.years, people.died)
        limits = 1 - fit.confidence_interval_.loc[arm.curve.times].to_numpy()
        assert np.c_[arm.curve.high, arm.curve.low] == approx(limits)
        assert arm.median.time == fit.median_survival_time_
        assert list(arm.median.ci) == median_survival_times(fit.confidence_interval_).iloc[0].tolist()
        assert [risk.risk for risk in arm.risks] == approx(list(1 - fit.predict([2, 5])))
        assert arm.rate == approx(people.died.sum() / people.years.sum())
        assert set(arm.curve.censored) <= set(people.years[people.died == 0])
        assert 30 < len(arm.curve.censored) <= arms.CENSORING_MARKS + 1


@pytest.mark.parametrize("name", STUDIES)
def test_the_band_and_the_median_follow_the_limits_taken_afresh_at_every_step(name):
    data = observe(built(name).designs[0], "died")
    for index, arm in enumerate(built(name).results.outcomes[0].after):
        curve = arm.curve
        exact = np.array([arms._risk(data, index, time).ci for time in curve.times])
        drawn = np.array(curve.times) <= curve.thins_at
        error = np.abs(np.c_[curve.low, curve.high] - exact).max(axis=1) / np.ptp(exact, axis=1)
        assert error[drawn].max() < 0.05
        if name == "competing":
            assert arm.median is None
        else:
            assert list(arm.median.ci) == [halfway(curve.times, limit) for limit in exact.T[::-1]]


@pytest.mark.parametrize("name", [*STUDIES, "imputed"])
def test_each_curve_passes_through_its_stated_risks_and_limits(name):
    outcome = built(name).results.outcomes[0]
    assert {2, 5} <= set(outcome.ticks) and outcome.main_time == 5
    assert all(0 < named(outcome, "logrank", group).p < 1 for group in range(1, len(outcome.after)))
    for arm in (*outcome.before, *outcome.after):
        curve = arm.curve
        found = np.transpose([at(curve, values, [2, 5]) for values in (curve.risks, curve.low, curve.high)])
        assert found == approx(np.array([[risk.risk, *risk.ci] for risk in arm.risks]))
        assert len(curve.at_risk) == len(outcome.ticks) and curve.at_risk[0] == arm.n


def test_a_rate_counts_no_competing_event_and_a_landmark_restarts_the_clock():
    users = simulated().query("drug == 1")
    assert built("competing").results.outcomes[0].before[1].rate == approx(
        (users.cause == 1).sum() / users.years.sum()
    )
    late = users.query("years > 1")
    assert built("landmark").results.outcomes[0].before[1].rate == approx(
        late.died.sum() / (late.years - 1).sum()
    )


def test_a_median_that_is_not_reached_and_a_group_without_events():
    frame = simulated()
    frame.loc[frame.drug == 1, "died"] = 0
    outcome = on_simulated(frame, outcomes={"died": DIED}).results.outcomes[0]
    assert outcome.after[1].median.model_dump() == {"time": None, "ci": (None, None)}
    assert outcome.after[1].rate == 0 and "logrank" not in {test.name for test in outcome.tests}


def test_a_median_without_a_variance_is_not_given():
    frame = simulated()
    frame.loc[frame.drug == 1, ["years", "died"]] = 3, 1
    assert on_simulated(frame, outcomes={"died": DIED}).results.outcomes[0].after[1].median is None


def test_under_imputation_the_median_is_that_of_the_pooled_curve_and_quantiles_occur():
    pooled = built("imputed")
    outcome, each = pooled.results.outcomes[0], [analyse_outcome(d, "died") for d in pooled.designs]
    for index, arm in enumerate(outcome.after):
        curve = arm.curve
        crossed = [halfway(curve.times, y) for y in (curve.risks, curve.high, curve.low)]
        assert [arm.median.time, *arm.median.ci] == crossed
        assert arm.rate == approx(np.mean([one.facts.after[index].rate for one in each]))
    p_values = [named(one.facts, "logrank").p for one in each]
    assert named(outcome, "logrank").p == approx(pool_signed_tests(p_values, [-1] * 4))
    frame = with_gaps()
    assert set(pooled.results.variables[0].after.arms[1].quantiles) <= set(frame.age)
    assert set(pooled.results.outcomes[1].after[1].quartiles) <= set(frame.cost)


def test_quartiles_are_weighted_and_skewness_decides_unless_the_study_does():
    frame = simulated().assign(stay=lambda d: np.exp(d.cost / 4).round())
    outcomes = {"stay": {"type": "continuous"}, "cost": {"type": "continuous"}}
    found = on_simulated(frame, outcomes=outcomes, design=WEIGHTS)
    data = observe(found.designs[0], "stay")
    rows = data.rows(0)
    expected = np.percentile(
        data.y[rows], (25, 50, 75), weights=data.sample.weights[rows], method="inverted_cdf"
    )
    assert found.results.outcomes[0].after[0].quartiles == tuple(expected)
    assert [o.skewed for o in found.results.outcomes] == [True, False]
    outcomes["stay"]["summary"], outcomes["cost"]["summary"] = "mean", "median"
    assert [o.skewed for o in on_simulated(frame, outcomes=outcomes).results.outcomes] == [False, True]


@pytest.mark.parametrize(
    ("times", "end", "unit", "expected"),
    [
        ([12, 36, 60], 130, "months", list(range(0, 121, 12))),
        ([12, 36, 60], 60, "months", [0, 12, 24, 36, 48, 60]),
        ([12, 36, 60], 230, "months", [0, 12, 36, 60, 108, 144, 180, 216]),
        ([], 40, "months", [0, 6, 12, 18, 24, 30, 36]),
        ([], 5, "months", [0, 1, 2, 3, 4, 5]),
        ([1, 3, 5], 10.5, "years", list(range(11))),
        ([5, 10, 25], 19, "years", [0, 5, 10, 15]),
        ([365, 730], 1500, "days", [0, 365, 730, 1095, 1460]),
        ([30, 365], 400, "days", [0, 30, 100, 150, 200, 250, 300, 365, 400]),
        ([0.3], 1, "years", [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]),
        ([1], 0, None, [0]),
    ],
)
def test_ticks_hold_the_stated_times(times, end, unit, expected):
    assert ticks_with(times, end, unit) == expected


@pytest.mark.parametrize(("setting", "time"), [({}, 5), ({"main_time": 2}, 2)])
def test_a_headline_that_is_a_risk_is_that_of_the_main_time(setting, time):
    results = on_simulated(
        outcomes={"died": DIED | setting},
        design={"method": "standardization", "bootstrap": 50},
        subgroups=["smoker"],
        sensitivity=[{"label": "Older", "eligibility": [{"column": "age", "min": 50}]}],
    ).results
    outcome = results.outcomes[0]
    repeats = [e for e in results.effects if e.analysis.startswith(("subgroup", "sensitivity"))]
    leads = [*results.headlines(outcome), results.reviewer.e_values[0].effect, *repeats]
    assert [e.time for e in leads] == [time] * 5
    assert all(not (arm.rate or arm.median or arm.curve.low or arm.curve.censored) for arm in outcome.after)
    assert results.sensitivity[0].events == list(simulated().query("age >= 50").groupby("drug").died.sum())
    by_level = simulated().groupby(["smoker", "drug"]).died.sum().unstack()
    assert [level.events for level in results.subgroups[0].levels] == by_level.to_numpy().tolist()


def test_the_main_time_must_be_a_stated_one():
    with pytest.raises(StudyError, match="must be one of times"):
        on_simulated(outcomes={"died": DIED | {"main_time": 3}})


def test_the_order_of_rows_changes_nothing():
    shuffled = on_simulated(
        simulated().sample(frac=1, random_state=1), outcomes={"died": DIED}, **STUDIES["full"]
    )
    assert shuffled.results.outcomes == built("full").results.outcomes
