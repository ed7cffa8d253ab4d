"""The estimators and their bootstrap against R, and the example against Hernán and Robins."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
import reference_values
from studies import REFERENCE, effect, on_reference, run

from reporter.analysis.g_methods import estimators
from reporter.analysis.g_methods.effects import OutcomeAnalysis
from reporter.analysis.g_methods.estimators import Resample
from reporter.analysis.g_methods.models import Columns, ScoreModel
from reporter.analysis.variance import Variance
from reporter.record.g_methods import COMPARED
from reporter.stats.glm import fit_glm

R = reference_values.values("g_methods")
RISKS = reference_values.values("g_risks")
TERMS = [*REFERENCE["nhefs"]["score"]["terms"], "qsmk*smokeintensity"]
# R's name: whether it has censoring weights, and our name.
ESTIMATORS = {
    "ip_weighting": (False, "ip_weighting"),
    "ip_weighting_censoring": (True, "ip_weighting"),
    "standardization_all": (True, "g_formula"),
    "standardization_complete": (False, "g_formula"),
    "bang_robins_complete": (False, "bang_robins"),
    "bang_robins_censoring": (True, "bang_robins"),
    "aipw_complete": (False, "aipw"),
    "aipw_censoring": (True, "aipw"),
}


def weight_change(censoring, **resampling):
    design = {"method": "doubly_robust", "outcome_model": {"terms": TERMS}, "bootstrap": resampling}
    study = REFERENCE["nhefs"] | {
        "design": design | {"censoring_weights": censoring},
        "outcomes": {"wt82_71": {"type": "continuous", "methods": ["aipw", "bang_robins"]}},
    }
    return run(study, reference_values.table("nhefs"))


def analysis_of(done, outcome):
    designed = done.designs[0]
    everyone, columns = np.ones(len(designed.cohort), dtype=bool), Columns(designed)
    return OutcomeAnalysis(designed, outcome, columns, ScoreModel(designed, columns, everyone), everyone)


@cache
def r_counts():
    """R's resamples (Park and Miller's generator), as counts in the order of our cohort."""
    n, state, rows = R["n"], 20240101, []
    for _ in range(n * R["bootstrap"]["replicates"]):
        state = 16807 * state % 2147483647
        rows.append(n * state // 2147483647)
    assert [row + 1 for row in rows[:5]] == R["bootstrap"]["first_rows_drawn"]
    position = {str(seqn): row for row, seqn in enumerate(reference_values.table("nhefs").seqn)}
    order = [position[seqn] for seqn in weight_change(True, replicates=20).designs[0].cohort.ids]
    return [np.bincount(drawn, minlength=n)[order].astype(float) for drawn in np.reshape(rows, (-1, n))]


@cache
def with_r_resamples(censoring):
    counts = r_counts()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Variance, "resample", lambda self, seed, number: counts[number])
        patch.setattr(estimators, "WEIGHT_BOUND", np.inf)  # R extrapolates without limit
        return weight_change(censoring, replicates=len(counts), interval="percentile")


@pytest.mark.parametrize("name", ESTIMATORS)
def test_estimates_and_bootstrap_agree_with_r(name, monkeypatch):
    monkeypatch.setattr(estimators, "WEIGHT_BOUND", np.inf)
    (censoring, method), expected = ESTIMATORS[name], R["estimators"][name]
    done = with_r_resamples(censoring)
    found = next(e for e in done.results.effects if e.method == method)
    recorded = next(s for s in done.results.g_methods.outcomes[0].standardized if s.method == method)
    assert recorded.means == pytest.approx([expected["mean_control"], expected["mean_treated"]], rel=1e-6)
    assert found.estimate == pytest.approx(expected["estimate"], rel=1e-6)
    assert found.se == pytest.approx(expected["bootstrap_se"], rel=1e-6)
    assert found.ci == pytest.approx(expected["bootstrap_percentile_ci"], rel=1e-6)
    assert recorded.failed == 0
    assert recorded.erratic == (name == "bang_robins_censoring")
    analysis = analysis_of(done, "wt82_71")
    first = [np.diff(analysis.replicate(Resample(c))[method][:, 0])[0] for c in r_counts()[:3]]
    assert first == pytest.approx(expected["bootstrap_first_3"], rel=1e-6)


def test_bounded_weights_keep_bang_and_robins_s_estimate_and_tame_its_bootstrap():
    counts = r_counts()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Variance, "resample", lambda self, seed, number: counts[number])
        found = {e.method: e for e in weight_change(True, replicates=len(counts)).results.effects}
    unbounded = R["estimators"]["bang_robins_censoring"]
    assert found["bang_robins"].estimate == pytest.approx(unbounded["estimate"], rel=1e-6)
    assert found["bang_robins"].se == pytest.approx(found["aipw"].se, rel=0.05)
    assert unbounded["bootstrap_se"] > 2 * found["aipw"].se


def test_influence_function_agrees_with_r():
    design = {"method": "doubly_robust", "outcome_model": {"terms": TERMS}, "bootstrap": 20}
    analysis = analysis_of(on_reference("nhefs", design=design), "wt82_71")
    cohort = analysis.cohort
    predictions = analysis.model.predictions(cohort.counts, analysis.own.target(cohort))
    means, influence = analysis.own.influence(cohort, predictions)
    expected = R["aipw_influence_function"]
    assert means[1] - means[0] == pytest.approx(expected["estimate"], rel=1e-6)
    se = np.diff(influence, axis=0).std(ddof=1) * np.sqrt(len(cohort.counts))
    assert se == pytest.approx(expected["se"], rel=1e-6)


def test_outcome_model_is_r_s():
    done = with_r_resamples(True)
    analysis, cohort = analysis_of(done, "wt82_71"), done.designs[0].cohort
    columns, seen = analysis.model.columns, np.concatenate(analysis.outcome.rows)
    assert columns.observed.shape[1] == len(R["outcome_model"]["term"])
    untreated = analysis.model.predictions(np.ones(len(cohort)), np.ones(len(cohort)))[0][0]
    expected = R["outcome_model"]["prediction_for_seqn_24770"]
    assert untreated[cohort.ids == "24770"] == pytest.approx([expected], rel=1e-6)
    gradient = (columns.under[1] - columns.under[0]).mean(axis=0)
    cov = fit_glm(columns.observed[seen], analysis.outcome.y[seen], "linear").cov
    assert np.sqrt(gradient @ cov @ gradient) == pytest.approx(
        R["standardization_delta_method"]["se"], rel=1e-6
    )


def test_weights_give_r_s_robust_variance():
    for name, censoring in (("unstabilized", False), ("stabilized_with_censoring", True)):
        analysis = analysis_of(with_r_resamples(censoring), "wt82_71")
        variance = 0
        for weights, rows in zip(analysis.own.weights(analysis.cohort), analysis.outcome.rows, strict=True):
            w, y = weights[rows] / weights[rows].sum(), analysis.outcome.y[rows]
            variance += np.square(w * (y - w @ y)).sum()
        assert np.sqrt(variance) == pytest.approx(R["ip_weighting_robust"][name]["se"], rel=1e-6)


@pytest.mark.parametrize("target", ["ate", "att", "subset"])
@pytest.mark.parametrize("model", ["by_arm", "pooled"])
@pytest.mark.parametrize("kind", ["survival", "binary"])
def test_risks_agree_with_r(kind, model, target):
    survival = kind == "survival"
    design = {"method": "doubly_robust", "bootstrap": 20, "outcome_model": {"by_arm": model == "by_arm"}}
    if survival and model == "pooled":
        design["outcome_model"]["terms"] = ["hormon*age"]
    subset = [{"column": "age", "min": 60} if survival else {"column": "sex", "one_of": [1]}]
    design |= {"subset": subset} if target == "subset" else {"estimand": target}
    death = {"time": "dtime", "times": RISKS["times"]} if survival else {"methods": ["aipw", "bang_robins"]}
    outcomes = {"death": {"type": kind, **death}}
    results = on_reference("rotterdam" if survival else "nhefs", design=design, outcomes=outcomes).results
    expected = RISKS[kind][model][target]
    for method in expected["treated"]:
        means = np.array([s.means for s in results.g_methods.outcomes[0].standardized if s.method == method])
        control, treated = (np.atleast_1d(expected[arm][method]) for arm in ("control", "treated"))
        assert pytest.approx(np.array([control, treated]), rel=1e-6) == means.T
        ratios = [e.estimate for e in results.effects if (e.method, e.measure) == (method, "risk_ratio")]
        assert ratios == pytest.approx(treated / control, rel=1e-6)


def test_counts_act_as_repeated_rows_in_a_survival_replicate():
    outcomes = {"death": {"type": "survival", "time": "dtime", "times": RISKS["times"]}}
    done = on_reference("rotterdam", design={"method": "standardization", "bootstrap": 20}, outcomes=outcomes)
    counts = done.designs[0].cohort.ids.astype(float) % 3
    for method, means in analysis_of(done, "death").replicate(Resample(counts)).items():
        expected = [RISKS["survival_resampled"][arm][method] for arm in ("control", "treated")]
        assert means == pytest.approx(np.array(expected), rel=1e-6)


def test_example_reproduces_the_book():
    path = Path(__file__).parents[2] / "examples" / "nhefs-g-formula" / "study.yaml"
    results = run(path, None).results
    assert [round(arm.mean, 2) for arm in results.outcomes[0].after] == [1.66, 5.18]
    assert (results.effects[0].method, results.effects[0].analysis) == ("g_formula", "primary")
    assert round(results.effects[0].estimate, 2) == 3.52
    assert results.effects[0].ci == pytest.approx((2.6, 4.5), abs=0.1)
    for method, expected in (("ip_weighting_complete", 3.44), ("ip_weighting", 3.50)):
        assert round(effect(results, "wt82_71", analysis=COMPARED, method=method).estimate, 2) == expected
