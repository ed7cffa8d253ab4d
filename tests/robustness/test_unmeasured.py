"""E-values, Rosenbaum bounds and negative controls."""

import math
from dataclasses import replace

import numpy as np
import pytest
import reference_values
from scipy import stats
from studies import (
    REFERENCE,
    SIMULATED,
    effect,
    on_reference,
    on_simulated,
    section,
    simulated,
    supplement,
    text,
)

from reporter.analysis.sample import Sample
from reporter.analysis.unmeasured import rosenbaum_bounds
from reporter.errors import StudyError
from reporter.stats import unmeasured

VALUES = reference_values.values("sensitivity")
COST, STROKE, DIED = SIMULATED["outcomes"].values()
CONVERSIONS = {
    "risk_ratio": float,
    "odds_ratio_common_outcome": unmeasured.risk_ratio_from_odds,
    "hazard_ratio_common_outcome": unmeasured.risk_ratio_from_hazards,
    "standardized_mean_difference": unmeasured.risk_ratio_from_standardized,
}
BOUNDS = {"rosenbaum": True}


def bias_factor(strength):
    """The most that a confounder of this strength on both sides can move a risk ratio."""
    return strength**2 / (2 * strength - 1)


@pytest.mark.parametrize("case", VALUES["e_values"], ids=lambda case: f"{case['scale']}-{case['estimate']}")
def test_e_values_agree_with_r(case):
    ratio, low, high = map(CONVERSIONS[case["scale"]], (case["estimate"], *case["ci"]))
    found = ratio, unmeasured.e_value(ratio), unmeasured.e_value_of_interval(low, high)
    assert found == pytest.approx((case["risk_ratio"], case["e_value"], case["e_value_ci"]), rel=1e-9)


def test_a_hazard_ratio_of_a_common_outcome_is_converted_first():
    assert round(unmeasured.e_value(unmeasured.risk_ratio_from_hazards(0.807)), 2) == 1.59
    assert round(unmeasured.e_value(0.807), 2) == 1.78
    results = on_reference("rotterdam").results
    (found,), hazard = results.reviewer.e_values, effect(results, "death").estimate
    assert found.conversion == "common"
    assert bias_factor(found.estimate) == pytest.approx((1 - 0.5**hazard**-0.5) / (1 - 0.5**hazard**0.5))
    assert "because the outcome was common" in supplement(results)


def rare_stroke():
    frame = simulated(3000)
    frame.loc[frame.id % 4 > 0, "stroke"] = 0
    return frame


@pytest.mark.parametrize(
    ("frame", "changes", "conversion", "ratio"),
    [
        (None, {"outcomes": {"stroke": STROKE}}, "none", lambda e, o: e),
        (None, {"outcomes": {"visits": {"type": "count", "time": "years"}}}, "none", lambda e, o: e),
        (
            None,
            {"outcomes": {"stroke": STROKE}, "design": {"method": "adjustment"}},
            "common",
            lambda e, o: e**0.5,
        ),
        (
            rare_stroke,
            {"outcomes": {"stroke": STROKE}, "design": {"method": "adjustment"}},
            "rare",
            lambda e, o: e,
        ),
        (
            None,
            {"outcomes": {"cost": COST}},
            "standardized",
            lambda e, o: math.exp(0.91 * e / simulated().groupby("drug").cost.var().mean() ** 0.5),
        ),
        (
            None,
            {"outcomes": {"stroke": STROKE | {"methods": "abadie_imbens"}}, "design": {"replace": True}},
            "baseline_risk",
            lambda e, o: o.after[1].mean / o.after[0].mean,
        ),
    ],
)
def test_each_measure_reaches_the_risk_ratio_scale(frame, changes, conversion, ratio):
    results = on_simulated(frame and frame(), **changes).results
    (outcome,), (found,) = results.outcomes, results.reviewer.e_values
    expected = ratio(results.headlines(outcome)[0].estimate, outcome)
    assert found.conversion == conversion
    assert bias_factor(found.estimate) == pytest.approx(max(expected, 1 / expected))
    where = section(text(results), "Results") if found.effect.excludes_null else supplement(results)
    assert f"{found.estimate:.2f}" in where


def test_an_interval_that_holds_the_null_needs_no_confounder():
    results = on_simulated(outcomes={"stroke": STROKE}).results
    paper = text(results)
    assert results.reviewer.e_values[0].interval == 1
    assert "for the point estimate and 1 for the confidence interval, which included the null." in supplement(
        results
    )
    assert "E-value" not in paper


@pytest.mark.parametrize(
    "changes",
    [
        {"unmeasured": {"e_value": False}},
        {"outcomes": {"died": DIED | {"methods": "rmst", "horizon": 5}}},
        {"outcomes": {"stroke": STROKE}, "frame": simulated().assign(stroke=lambda f: f.stroke * f.drug)},
    ],
)
def test_no_e_value_is_claimed_where_there_is_none(changes):
    results = on_simulated(**changes).results
    assert not (results.reviewer and results.reviewer.e_values)
    assert "E-value" not in text(results)


@pytest.mark.parametrize("kind", ["continuous", "binary"])
@pytest.mark.parametrize("name", ["lalonde", "nhefs"])
def test_rosenbaum_bounds_agree_with_r_on_its_pairs(name, kind):
    saved = VALUES["rosenbaum"][name]
    outcome, expected = saved["outcomes"][kind], saved[kind]
    run = on_reference(name, outcomes={outcome: {"type": kind}})
    designed = run.designs[0]
    ids = reference_values.table(reference_values.FILES[name])[REFERENCE[name]["data"]["id"]].astype(str)
    position = {id_: row for row, id_ in enumerate(designed.cohort.ids)}
    rows, sets = reference_values.members(name, saved["design"])
    order = np.argsort(sets, kind="stable")
    people = np.array([position[id_] for id_ in ids[rows[order]]])
    pairs = Sample.of_sets(designed.cohort.arm, people, sets[order], "sets", "att")
    # R's bounds are for treatment raising the outcome, whichever way the estimate points.
    upward = [e.model_copy(update={"estimate": 2.0}) for e in run.results.effects]
    found = rosenbaum_bounds(replace(designed, sample=pairs), run.updated(effects=upward).results)
    assert [b.gamma for b in found.bounds] == expected["gamma"]
    assert [b.p_lower for b in found.bounds] == pytest.approx(expected["p_lower"], rel=1e-6, abs=0)
    assert [b.p_upper for b in found.bounds] == pytest.approx(expected["p_upper"], rel=1e-6, abs=0)
    assert found.gamma_one_sided == pytest.approx(expected["gamma_at_p_05"])


def test_the_sign_test_agrees_with_r_on_fixed_counts():
    expected = VALUES["rosenbaum"]["fixed_counts"]
    test = unmeasured.SignTest(expected["treated_only"], expected["control_only"])
    assert [test.p(g) for g in expected["gamma"]] == pytest.approx(expected["p_upper"], rel=1e-6, abs=0)
    assert [test.p(1 / g) for g in expected["gamma"]] == pytest.approx(expected["p_lower"], rel=1e-6, abs=0)
    assert test.odds_at(0.05) == pytest.approx(expected["gamma_at_p_05"], rel=1e-6)


def test_bounds_for_survival_count_who_had_the_event_first():
    run = on_simulated(outcomes={"died": DIED}, unmeasured=BOUNDS)
    designed, found = run.designs[0], run.results.reviewer.rosenbaum
    frame = simulated().set_index("id").loc[designed.cohort.ids[designed.sample.people].astype(int)]
    first = [0, 0]
    for _, pair in frame.groupby(designed.sample.sets):
        earliest = pair[(pair.years == pair.years.min()) & (pair.died == 1)]
        if len(earliest) == 1:
            first[earliest.drug.iloc[0]] += 1
    assert (found.direction, found.pairs) == ("lower", sum(first))
    chance = found.gamma_two_sided / (1 + found.gamma_two_sided)
    assert stats.binomtest(first[0], sum(first), chance, "greater").pvalue == pytest.approx(0.025)
    assert f"a factor (Γ) of more than {found.gamma_two_sided:.2f}" in text(run.results)


def test_negating_the_outcome_turns_the_bounds_round():
    frame = simulated()
    up, down = (
        on_simulated(frame.assign(cost=sign * frame.cost), unmeasured=BOUNDS).results.reviewer.rosenbaum
        for sign in (1, -1)
    )
    assert (up.direction, down.direction) == ("higher", "lower")
    assert up.bounds == down.bounds


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (simulated(), "even when no unmeasured confounding was assumed"),
        (simulated().assign(stroke=0), "could not be computed"),
    ],
)
def test_bounds_without_a_finding_say_so(frame, words):
    assert words in text(on_simulated(frame, outcomes={"stroke": STROKE}, unmeasured=BOUNDS).results)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"unmeasured": BOUNDS, "design": {"ratio": 2}}, "needs pairs"),
        ({"unmeasured": BOUNDS, "missing_covariates": "impute"}, "one set of pairs"),
        (
            {"unmeasured": {"e_value": True}, "outcomes": {"died": DIED | {"methods": "rmst", "horizon": 5}}},
            "has no E-value",
        ),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(changes, message):
    with pytest.raises(StudyError, match=message):
        on_simulated(**changes)


@pytest.mark.parametrize(("control", "flagged"), [("cost", True), ("stroke", False)])
def test_a_negative_control_is_interpreted(control, flagged):
    outcomes = {"died": DIED, control: SIMULATED["outcomes"][control] | {"role": "negative_control"}}
    results = on_simulated(outcomes=outcomes, unmeasured={"e_value": False}).results
    paper = text(results)
    assert ("suggests residual bias" in section(paper, "Abstract")) == flagged
    assert ("that bias remained" in section(paper, "Discussion")) == flagged
    assert ("although this does not exclude residual bias" in paper) != flagged
    assert any(warning.code == "negative_control" for warning in results.warnings) == flagged
