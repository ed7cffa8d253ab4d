"""Inputs on which an analysis can look right and be wrong."""

import re

import numpy as np
import pytest
import reference_values as ref
from pytest import approx
from studies import (
    REFERENCE,
    SIMULATED,
    as_in_r,
    effect,
    methods_in_full,
    on_reference,
    on_simulated,
    run,
    section,
    simulated,
    text,
    unhighlighted,
)

from reporter.errors import StudyError

NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b")


def codes(results):
    return [warning.code for warning in results.warnings]


def variable(results, name):
    return next(v for v in results.variables if v.name == name)


def test_rotterdam_is_balanced_in_the_mean_and_still_has_no_overlap():
    results = on_reference("rotterdam").results
    assert not results.imbalanced("after")
    [gap] = variable(results, "nodes").uncovered
    assert (gap.arm, gap.side, gap.limit, gap.of) == (0, "below", 1, 339)
    assert gap.n == approx(100, abs=3)  # which of several tied controls is taken is open
    assert "no_overlap" in codes(results)
    page = unhighlighted(text(results))
    assert f"In {gap.n} of 339" in section(page, "Results")
    assert "nodes was never below 1" in section(page, "Abstract")


def test_restricting_rotterdam_mends_it():
    results = on_reference("rotterdam", eligibility=[{"column": "nodes", "min": 1}], design=as_in_r()).results
    assert "no_overlap" not in codes(results)
    assert effect(results, "death").estimate == approx(0.69, abs=0.01)


def test_many_ties_report_the_spread_over_seeds():
    frame = ref.table("rotterdam")
    frame = frame.assign(age=frame.age // 20, nodes=np.digitize(frame.nodes, [1, 4]))
    results = run(REFERENCE["rotterdam"] | {"covariates": ["age", "nodes", "meno"]}, frame).results
    spread = results.outcomes[0].seed_spread
    assert spread.high - spread.low > 0.05
    assert f"ranged from {spread.low:.2f} to {spread.high:.2f}" in text(results)


def test_a_balance_only_column_can_fail_the_balance():
    frame = simulated().assign(year=lambda f: 1990 + 5 * f.drug + f.id % 8)
    results = on_simulated(
        frame, covariates=SIMULATED["covariates"] | {"year": {"role": "balance_only"}}
    ).results
    assert "year" not in results.score.covariates
    assert [v.name for v in results.imbalanced("after")] == ["year"]


def test_lalonde_stays_imbalanced_and_the_abstract_says_so():
    results = on_reference("lalonde", design=as_in_r()).results
    assert results.n.treated == 117
    assert re.search(
        r"the groups (still )?differed in [^(]*\(largest standardized difference, 0.27\)",
        section(text(results), "Abstract"),
    )
    assert "refine" in next(w.message for w in results.warnings if w.code == "imbalance")


def test_refinement_balances_lalonde_and_records_each_step():
    results = on_reference("lalonde", score={"refine": True}).results
    steps = results.score.refinement
    assert steps[0].imbalanced > 0 == steps[-1].imbalanced == len(results.imbalanced("after"))
    assert [step.added for step in steps[1:]] == results.score.terms


def test_more_treated_than_controls_never_swaps_the_groups():
    results = on_simulated(treatment={"column": "drug", "treated": 0}, design={"caliper": "none"}).results
    assert [(group.before, group.after) for group in results.groups] == [(180, 180), (420, 180)]
    assert results.design.estimand == "att_matched"
    assert re.search(r"may not apply to the 240 unmatched .*\(57.1%\)", text(results))


@pytest.mark.parametrize("levels", [("a", "b", "c", "d"), (1.5, 1.5, 2.5, 2.5)])
def test_groups_with_nothing_in_common_are_never_balanced(levels):
    frame = simulated().assign(ward=lambda f: np.array(levels)[2 * f.drug + f.id % 2])
    spec = {"role": "balance_only"} | ({"type": "continuous"} if levels[0] == 1.5 else {})
    results = on_simulated(frame, covariates=SIMULATED["covariates"] | {"ward": spec}).results
    after = variable(results, "ward").after
    assert (after.smd, after.disjoint) == (None, True)
    assert results.imbalanced("after")[0].name == "ward"
    assert "| No overlap |" in text(results)


def test_constant_and_collinear_covariates_are_left_out_by_name():
    frame = simulated().assign(site=1, months=lambda f: 12 * f.age)
    results = on_simulated(frame, covariates=["age", "site", "months"]).results
    assert [(d.term.variables, d.reason) for d in results.score.dropped] == [
        (["site"], "constant"),
        (["months"], "collinear"),
    ]
    assert variable(results, "site").after.smd is None
    methods = methods_in_full(results)
    assert "We left site out of the propensity score model because it was constant" in methods
    assert "We left months out of the propensity score model because it was collinear" in methods


def test_a_level_in_one_group_is_named_with_its_counts():
    frame = simulated()
    frame.loc[frame[frame.drug == 0].index[:3], "stage"] = "IV"
    with pytest.raises(StudyError, match=r"stage = IV \(0 treated, 3 control\).*firth"):
        on_simulated(frame)
    assert on_simulated(frame, score={"model": "firth"}).results.n.treated > 150


def test_separation_by_a_number_is_named():
    frame = simulated().assign(dose_mg=lambda f: 10 * f.drug + f.id % 9 / 10)
    with pytest.raises(StudyError, match=r"perfectly predicted by .*dose_mg"):
        on_simulated(frame, covariates=["age", "dose_mg"])


@pytest.mark.parametrize("design", [{}, {"method": "weighting"}, {"method": "full"}])
def test_scores_at_0_and_1(design):
    frame = simulated().assign(x=lambda f: np.where(f.id % 2, (2 * f.drug - 1) * 2000.0, f.drug) + f.marker)
    results = on_simulated(frame, covariates=["x"], design=design).results
    assert results.overlap.extreme >= 300
    assert "overlapped only in part" in text(results)
    assert not NOT_A_NUMBER.search(text(results))


def test_no_matches():
    with pytest.raises(StudyError, match="none of the 180 treated patients has a control within the caliper"):
        on_simulated(design={"caliper": 1e-12})


@pytest.mark.parametrize("design", [{}, {"ratio": 2}, {"method": "weighting"}, {"method": "adjustment"}])
def test_no_events_in_one_group(design):
    frame = simulated().assign(stroke=lambda f: f.stroke * (1 - f.drug), died=lambda f: f.died * f.drug)
    results = on_simulated(frame, design=design).results
    assert not any(e.is_ratio for e in results.effects)
    page = text(results)
    assert "hazard ratio for death could not be estimated" in page and "One group had no events." in page
    assert not NOT_A_NUMBER.search(page)


def test_no_discordant_pairs():
    frame = simulated().assign(stroke=lambda f: f.smoker)
    results = on_simulated(frame, design={"exact": ["smoker"]}).results
    assert not results.estimates("stroke")
    assert "The outcome did not differ within any matched set" in text(results)


def test_a_single_pair():
    frame = simulated().assign(ward=lambda f: f.drug + f.id / 1e4)
    frame.loc[[frame.drug.idxmax(), frame.drug.idxmin()], "ward"] = 0.5
    frame["score"] = frame.ward / 2 + 0.1
    score = {"model": "supplied", "column": "score", "estimated_by": "logistic regression"}
    results = on_simulated(frame, score=score).results
    assert results.n.treated == 1
    assert not [e for e in results.effects if e.analysis == "primary"]
    assert "1 (0.6%) was matched, giving 1 pair (" in text(results)
    assert not NOT_A_NUMBER.search(text(results))


def test_a_missing_outcome_costs_only_that_outcome():
    results = run(REFERENCE["nhefs"], ref.table("nhefs")).results
    weight, death = results.outcomes
    assert results.n.analysed == 1629
    assert death.after[1].n == results.n.treated == weight.after[1].n + weight.sets_dropped
    assert (
        f"missing for {weight.missing[1]} treated participants and {weight.missing[0]} control participants; "
        f"the analysis used the {weight.after[1].n} pairs" in unhighlighted(text(results))
    )


def test_missing_covariates_are_counted_and_compared():
    frame = simulated()
    frame.loc[frame.age > 70, "marker"] = np.nan
    lost = int((frame.age > 70).sum())
    page = text(on_simulated(frame).results)
    assert f"we excluded {lost} with missing data on HbA1c" in page
    assert re.search(
        r"missing covariate data differed from those included, most notably in age \(mean, ", page
    )


def test_conditional_and_marginal_hazard_ratios_are_told_apart():
    outcomes = {"died": SIMULATED["outcomes"]["died"] | {"methods": ["stratified_cox", "cox"]}}
    results = on_simulated(outcomes=outcomes).results
    assert [e.method for e in results.estimates("died")] == ["cox", "stratified_cox"]
    found = section(text(results), "Results")
    assert found.index("marginal hazard ratio") < found.index("conditional hazard ratio")


@pytest.mark.parametrize(
    "name", ["distance", "weights", "Intercept", "class", "年齢 (歳)", "__import__('os')", "a*b^2"]
)
def test_any_column_name_works_in_a_term(name):
    frame, terms = (
        simulated().rename(columns={"age": name}),
        [{"square": name}, {"product": [name, "smoker"]}],
    )
    found = on_simulated(frame, covariates=[name, "smoker"], score={"terms": terms}).results
    plain = on_simulated(covariates=["age", "smoker"], score={"terms": ["age^2", "age*smoker"]}).results
    assert found.effects == plain.effects


@pytest.mark.parametrize("method", ["nearest", "optimal"])
def test_every_constraint_holds_with_exact_strata_a_ratio_and_a_caliper(method):
    design = {"method": method, "ratio": 4, "exact": ["stage", "smoker"], "caliper": 0.2}
    designed = on_simulated(design=design).designs[0]
    sample, cohort = designed.sample, designed.cohort
    assert len(set(sample.people)) == len(sample.people)
    for number in range(sample.set_count):
        treated, *controls = people = sample.people[sample.sets == number]
        assert list(cohort.arm[people]) == [1] + [0] * len(controls)
        assert 1 <= len(controls) <= 4
        assert (
            np.abs(designed.score.logit[controls] - designed.score.logit[treated]).max()
            <= designed.facts.caliper_width
        )
        assert all(np.ptp(cohort.covariates[name].values[people]) == 0 for name in design["exact"])


def test_trimming_and_truncation_do_what_they_say():
    design = {"method": "weighting", "trim": 0.2, "truncate": 0.05, "stabilized": True}
    designed = on_simulated(design=design).designs[0]
    score, arm, sample = designed.score.values, designed.cohort.arm, designed.sample
    kept = (score >= 0.2) & (score <= 0.8)
    share = arm[kept].mean()
    weights = np.where(arm == 1, share / score, (1 - share) / (1 - score))[kept]
    assert list(sample.people) == list(np.flatnonzero(kept))
    assert sample.weights == approx(weights.clip(*np.quantile(weights, [0.05, 0.95])))
    assert designed.facts.estimand == "ate_restricted"


def test_table_1_quantiles_are_values_that_occur_or_midpoints():
    results = on_simulated().results
    users = simulated().query("drug == 1").marker
    summary = variable(results, "marker").before.arms[1]
    assert [summary.percentile(p) for p in (25, 50, 75)] == approx(
        np.percentile(users, (25, 50, 75), method="averaged_inverted_cdf")
    )
