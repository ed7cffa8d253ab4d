"""What stated priors do to a Bayesian study, and its default under each design."""

import math

import numpy as np
import pytest
import studies
from bayesian.sampled import COST, DIED, SHORTER, STROKE, VISITS, WEIGHTING, audited, run_briefly
from scipy import special

from reporter.analysis.bayesian.priors import ScorePriors
from reporter.analysis.bayesian.scores import Scores


def test_informative_priors_decide_the_result_and_certainty_is_never_printed(tmp_path):
    priors = {
        "effect": {"stroke": {"low": 2.99, "high": 3.01}},
        "score": {"stage=II": {"mean": 1, "sd": 0.001}},
    }
    found = run_briefly(SHORTER | {"priors": priors}, STROKE)
    results = found.results
    assert studies.effect(results, "stroke", analysis="bayesian_two_step_nearest").ci == pytest.approx(
        (2.99, 3.01), abs=0.003
    )
    assert (
        studies.effect(results, "stroke", analysis="bayesian_two_step_nearest_default_priors").estimate < 1.5
    )
    section = found.designs[0].study.bayesian
    (score,) = Scores(found.designs, section, ScorePriors(tuple(section.priors.score.items()))).posteriors
    place = [c.term and c.term.levels for c in results.score.coefficients].index(["II"])
    assert score.coef[..., place] == pytest.approx(1, abs=0.01)
    text = audited(results, tmp_path)[1]
    assert results.bayesian.analyses[0].posteriors[0].above == 1
    assert "more than 99% that the risk was higher among users" in studies.section(text, "Results")
    assert "stage (II) (mean, 1.00; SD, 0.00100)" in studies.supplement(results).replace("\\", "")


@pytest.mark.parametrize(
    ("method", "outcomes", "read_as", "name"),
    [
        ("adjustment", DIED, "outcome_model", "cut_spline"),
        ("doubly_robust", STROKE, "outcome_model", "two_step_weighting"),
        ("stratification", VISITS | DIED, "stratification", "two_step_stratification"),
    ],
)
def test_the_default_suits_every_kind_of_design(tmp_path, method, outcomes, read_as, name):
    design = {"method": method} | ({"bootstrap": 20} if method == "doubly_robust" else {})
    results = run_briefly(SHORTER, outcomes, design=design).results
    for outcome in outcomes:
        bayesian = studies.effect(results, outcome, analysis=f"bayesian_{name}")
        same = studies.effect(results, outcome, bayesian.measure)
        assert math.log(bayesian.estimate / same.estimate) == pytest.approx(0, abs=same.se)
    assert audited(results, tmp_path)[0] == read_as


def test_a_prior_that_conflicts_with_the_data_is_reported(tmp_path):
    priors = {
        "effect": {"cost": {"mean": -3, "sd": 0.5}, "stroke": {"low": 0.3, "high": 1.5}},
        "score": {"smoker": {"mean": 0.4, "sd": 0.5}, "age": {"mean": -0.05, "sd": 0.02}},
    }
    results = run_briefly(SHORTER | {"priors": priors}, COST | STROKE, design=WEIGHTING).results
    cost, stroke = results.bayesian.effect_agreements
    plain = studies.effect(results, "cost")
    assert cost.alone.estimate == pytest.approx(plain.estimate, abs=plain.se / 2)
    z = (plain.estimate + 3) / math.hypot(0.5, np.ptp(cost.alone.ci) / 3.92)
    assert -special.ndtri(cost.p / 2) == pytest.approx(z, rel=0.1) and not stroke.conflicts
    age = next(c for c in results.score.coefficients if c.term and c.term.variables == ["age"])
    z = (age.estimate + 0.05) / math.hypot(0.02, age.se)
    assert -special.ndtri(results.bayesian.score_agreements[1].p / 2) == pytest.approx(z, rel=0.1)
    warned = [w.message.split(":")[0] for w in results.warnings if w.code == "prior_conflict"]
    assert warned == ["bayesian.priors.effect.cost", "bayesian.priors.score.age"]
    text = audited(results, tmp_path)[1]
    alone = (
        f"conflicted with the data; with weakly informative priors, it was {cost.alone.estimate:.1f} euros"
    )
    assert alone in studies.section(text, "Abstract")
    assert "under an informative prior (median, " in studies.section(text, "Abstract")
    assert "Bayesian" not in studies.section(text, "Key Points")
    assert "The data conflicted with the informative prior for cost" in text
    assert "the data conflicted with the prior for age (" in text and "for cost, the prior conflicted" in text


def test_the_abstract_is_silent_on_a_conflict_in_an_estimate_that_it_does_not_quote():
    priors = {"effect": {"cost": {"mean": 2, "sd": 1}, "stroke": {"low": 4, "high": 8}}}
    text = studies.text(run_briefly({"methods": ["cut"], "priors": priors}, COST | STROKE).results)
    assert "conflict" not in studies.section(text, "Abstract")
    assert "dominated the estimate. The data conflicted with this prior" in text
    assert "dominated the Bayesian estimate and conflicted with the data" in text
    assert "For stroke, the informative prior" in text
    assert "For cost, the informative prior" not in text and "informative prior for cost" not in text
