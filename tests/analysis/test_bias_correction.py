"""The default pairs are plain. Inexact matches are corrected at any size, and every further analysis says what it did."""

import numpy as np
import pytest
import repeated
import statsmodels.api as sm
from pytest import approx
from scipy import special, stats
from studies import (
    SIMULATED,
    as_in_r,
    effect,
    methods_in_full,
    on_simulated,
    section,
    simulated,
    supplement,
    text,
)

from reporter.analysis.bias_correction import bias_corrected
from reporter.analysis.sample import Sample
from reporter.errors import StudyError
from reporter.masking import shareable

COST = {"cost": SIMULATED["outcomes"]["cost"]}
ROWS = 6000
LARGEST = {"order": "largest"}


def large(frame=None, **changes):
    return on_simulated(
        simulated(ROWS) if frame is None else frame, **{"outcomes": COST, "design": LARGEST} | changes
    )


def pairs(run, frame):
    """The logits and costs of the treated and of their controls."""
    designed = run.designs[0]
    people, arm = designed.sample.people, designed.sample.arm
    cost = frame.set_index("id").cost[designed.cohort.ids[people].astype(int)].to_numpy()
    return [(designed.score.logit[people][arm == a], cost[arm == a]) for a in (1, 0)]


@pytest.mark.parametrize("design", [LARGEST, {"method": "optimal"}, LARGEST | {"ratio": 2}])
def test_the_default_interval_holds_the_true_effect_where_the_plain_one_misses(design):
    frame = simulated(150_000)
    # Little noise, so that one cohort shows the bias.
    risk = 0.04 * frame.age + 0.2 * frame.marker + 0.4 * frame.smoker + 0.2 * frame.stage.str.len()
    frame["cost"] = 2 * frame.drug + 3 * risk + np.random.default_rng(2).normal(size=len(frame))
    default, plain = (
        effect(large(frame, design=design | more).results, "cost")
        for more in ({}, {"bias_correction": False})
    )
    assert default.ci[0] < 2 < default.ci[1]
    assert plain.ci[0] > 2


def test_the_correction_also_suits_a_risk_that_climbs_steeply_with_the_score():
    designed = large(simulated(150_000)).designs[0]
    sample = designed.sample
    risk = special.expit(-3 + 1.5 * designed.score.logit[sample.people])
    mean_only, _ = bias_corrected(sample.untilted(), designed.score.logit, 1)
    left, left_by_mean_only = ((2 * sample.arm - 1) * one.weights @ risk for one in (sample, mean_only))
    assert abs(left) < left_by_mean_only / 10


@pytest.mark.parametrize(
    ("controls", "moments"),
    [(np.linspace(-4, 4, 200), 3), (np.linspace(-0.5, 0.4, 200), 1), (np.tile([-1.0, 0.5], 100), 1)],
    ids=["wide", "too narrow for the variance", "two values"],
)
def test_moments_that_the_controls_cannot_reach_are_given_up(controls, moments):
    logit = np.column_stack([np.linspace(-2, 2, 200), controls]).ravel()
    plain = Sample.of_sets(np.tile([1, 0], 200), np.arange(400), np.repeat(np.arange(200), 2), "sets", "att")
    sample, reached = bias_corrected(plain, logit, 3)
    assert reached == moments
    assert np.average(controls, weights=sample.weights[1::2]) == approx(0, abs=1e-9)
    assert bias_corrected(plain, logit + 5 * plain.arm, 3) is None


def test_matches_too_far_apart_to_correct_are_called_unreliable_or_refused():
    frame = simulated(200).assign(given=lambda f: 0.2 + 0.4 * f.drug + f.given / 10)
    score = {"model": "supplied", "column": "given", "estimated_by": "a forest"}
    results = large(frame, score=score, design={"method": "optimal"}).results
    assert "confidence intervals unreliable" in section(text(results), "Abstract")
    with pytest.raises(StudyError, match="too far apart"):
        large(frame, score=score, design={"method": "optimal", "bias_correction": True})


def test_the_pairs_are_the_same_and_the_estimate_is_that_of_weighted_least_squares():
    corrected, plain = large(design=LARGEST | {"moments": 3, "small_sample": False}), large(design=as_in_r())
    sample = corrected.designs[0].sample
    assert np.array_equal(sample.people, plain.designs[0].sample.people)
    (treated, treated_cost), (control, control_cost) = pairs(corrected, simulated(ROWS))
    weights = sample.weights[sample.arm == 0]
    for power in (1, 2, 3):
        assert np.average(control**power, weights=weights) == approx(np.mean(treated**power), abs=1e-9)
    # Of all weights with those moments, the nearest in entropy have a logarithm that is a cubic.
    assert np.log(weights) == approx(np.polyval(np.polyfit(control, np.log(weights), 3), control), abs=1e-9)
    assert "logit of the propensity score had the same mean, variance, and skewness" in text(
        corrected.results
    )
    n = len(treated)
    fit = sm.WLS(
        np.r_[treated_cost, control_cost], sm.add_constant(np.repeat([1.0, 0], n)), np.r_[np.ones(n), weights]
    ).fit(cov_type="cluster", cov_kwds={"groups": np.tile(np.arange(n), 2), "use_correction": False})
    found = effect(corrected.results, "cost")
    assert (found.method, found.estimate, found.se) == ("weighted", approx(fit.params[1]), approx(fit.bse[1]))


def test_the_gap_is_the_two_sample_statistic_of_the_logit():
    run = large(design=as_in_r())
    (treated, _), (control, _) = pairs(run, simulated(ROWS))
    expected = (treated.mean() - control.mean()) / (np.r_[treated, control].std() * np.sqrt(2 / len(treated)))
    assert run.results.design.logit_gap == approx(expected)
    assert f"in the mean logit of the score was {expected:.2g} standard errors" in methods_in_full(
        large().results
    )


@pytest.mark.parametrize("rows", [120, 2_999, 3_001, 60_000])
def test_the_default_is_plain_pairs_at_every_size(rows):
    results = large(simulated(rows), design={}, outcomes=SIMULATED["outcomes"]).results
    assert (results.design.matching.order, results.design.weighted) == ("closest", False)
    assert [outcome.methods[0] for outcome in results.outcomes] == ["paired_t", "agresti_min", "cox"]
    assert not results.design.gap_left


@pytest.mark.parametrize(
    "design",
    [LARGEST | {"ratio": 2}, {"caliper": "none"}, {"method": "optimal"}, {"distance": "mahalanobis"}],
)
def test_inexact_matches_in_a_small_cohort_are_corrected_and_the_plain_estimate_is_printed(design):
    study = {"outcomes": SIMULATED["outcomes"], "frame": simulated(900)}
    results, plain = (
        large(design=design | more, **study).results for more in ({}, {"bias_correction": False})
    )
    assert results.design.matching.bias_corrected
    for name in SIMULATED["outcomes"]:
        found, expected = effect(results, name, analysis="uncorrected"), effect(plain, name)
        assert (found.method, found.estimate, found.ci) == (expected.method, expected.estimate, expected.ci)
    assert [v.uncorrected for v in results.variables] == [v.after for v in plain.variables]
    paper = text(results)
    assert (
        f"Without the bias correction, the mean difference was {effect(plain, 'cost').estimate:.1f} euros"
        in paper + supplement(results)
    )
    assert "After matching and weighting," in section(paper, "Abstract")
    assert "(weighted risk, " in paper
    smokers = next(v for v in results.variables if v.name == "smoker").after.arms[0]
    assert f"{smokers.counts[1]} \\[{100 * smokers.shares[1]:.1f}\\]" in paper


def test_estimators_of_plain_pairs_stand_beside_the_headline_and_are_named_so():
    outcomes = {"cost": COST["cost"] | {"methods": ["paired_t", "wilcoxon"]}}
    run = large(outcomes=outcomes, unmeasured={"rosenbaum": True})
    results = run.results
    assert effect(results, "cost") == effect(large().results, "cost")
    (_, treated), (_, control) = pairs(run, simulated(ROWS))
    assert effect(results, "cost", method="paired_t").ci == approx(
        stats.ttest_rel(treated, control).confidence_interval()
    )
    assert "uncorrected_estimator" in [warning.code for warning in results.warnings]
    paper = text(results)
    assert "The bias correction did not apply to the paired t test or the signed rank test." in paper
    assert "The conclusion was the same with the paired t test and the signed rank test (eTable" in paper
    details = supplement(results)
    assert "Mean difference, euros (paired t, no bias correction)" in details
    assert "signed rank test, without the bias correction." in details
    # The weighted means are not those whose difference it is.
    means = next(line for line in details.splitlines() if "Mean (SD), euros (no bias correction)" in line)
    assert f"| {treated.mean():.1f} (" in means and f"| {control.mean():.1f} (" in means


def test_subgroups_and_variants_go_by_their_own_matches_and_say_so():
    younger = {"label": "Younger", "eligibility": [{"column": "age", "max": 50}]}
    frame = simulated(ROWS).assign(old=lambda f: (f.age > 50).astype(int))
    covariates = SIMULATED["covariates"] | {"old": {"role": "balance_only"}}
    results = large(frame, covariates=covariates, subgroups=["old"], sensitivity=[younger]).results
    repeats = [*results.reviewer.subgroups[0].levels, *results.reviewer.sensitivity]
    assert [effect(results, "cost", analysis=one.analysis).method for one in repeats] == [
        "paired_t",
        "weighted",
        "paired_t",
    ]
    assert "applied, in 1 of the 2 subgroups" in supplement(results)
    assert "Unlike the primary analysis, it had no bias correction" in supplement(results)


def test_a_corrected_variant_reports_an_estimate_that_carries_the_correction():
    stroke = SIMULATED["outcomes"]["stroke"] | {"methods": ["conditional_logistic"]}
    variant = {"label": "M", "design": {"distance": "mahalanobis"}}
    results = on_simulated(outcomes={"stroke": stroke}, sensitivity=[variant]).results
    alone = on_simulated(outcomes={"stroke": stroke}, design=variant["design"]).results
    found, expected = effect(results, "stroke", analysis="sensitivity:M"), effect(alone, "stroke")
    assert (found.method, found.ci) == ("weighted", expected.ci)


def test_imputed_data_sets_on_both_sides_of_the_limit_are_analyzed_alike():
    frame = simulated(ROWS)
    frame.loc[::3, "age"] = np.nan
    run = large(frame, missing_covariates="impute", imputations=6, design=LARGEST | {"caliper": 0.1})
    gaps = [designed.facts.logit_gap for designed in run.designs]
    assert min(gaps) < 0.2 < max(gaps)
    assert len({designed.facts.matching.bias_corrected for designed in run.designs}) == 1
    assert len(run.results.estimates("cost")) == 1


def test_a_mixed_model_after_corrected_pairs_takes_the_weights():
    results = repeated.on_cohort(repeated.cohort(ROWS), top={"design": LARGEST})
    assert results.design.matching.bias_corrected
    paper = text(results)
    assert "contribution to the likelihood was weighted" in paper
    assert "random intercept for each matched pair" not in paper


def test_a_shared_record_names_the_correction_without_its_gap():
    shared = shareable(large().results.model_copy(update={"min_cell": 11}))
    assert shared.design.logit_gap is None
    methods = methods_in_full(shared)
    assert "we applied a bias correction" in methods and "mean logit" not in methods


@pytest.mark.parametrize(
    ("design", "warned"),
    [
        ({}, False),
        ({"ratio": 2}, False),
        (LARGEST | {"ratio": 2, "bias_correction": False}, True),
        ({"method": "stratification"}, False),
        ({"method": "stratification", "strata": 5}, True),
    ],
)
def test_a_wide_gap_that_is_left_uncorrected_is_in_the_paper(design, warned):
    results = large(design=design).results
    assert ("residual_confounding" in [warning.code for warning in results.warnings]) == warned
    page, size = text(results), f"was {results.design.logit_gap:.2g} standard errors"
    assert ("still differed in their mean propensity score" in page) == warned
    assert (
        f"remained between the groups in the mean logit of the score {size}" in methods_in_full(results)
    ) == warned
    assert ("intervals unreliable" in section(page, "Abstract")) == warned


def test_another_design_under_bayesian_draws_is_corrected_in_every_draw_and_says_so():
    bayesian = {"methods": {"method": "approximate", "design": "optimal"}, "chains": 2, "draws": 100}
    results = large(
        simulated(600), design={"method": "weighting", "estimand": "att"}, bayesian=bayesian
    ).results
    assert results.bayesian.analyses[0].design.bias_corrected
    assert "optimal matching on its logit with a bias correction by entropy balancing" in methods_in_full(
        results
    )
