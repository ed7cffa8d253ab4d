"""Hazard ratios for early and late follow-up, and strata of a score with few values."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.duration.hazard_regression import PHReg
from studies import on_simulated, section, text

from reporter.masking import shareable

STUDY = {
    "data": {},
    "treatment": {"column": "drug", "label": "the drug"},
    "covariates": {"a": {"label": "Diabetes"}, "b": {"label": "Stage", "type": "categorical"}},
    "outcomes": {"died": {"type": "survival", "label": "death", "time": "years", "unit": "years"}},
    "design": {"method": "nearest"},
}


def fading(n=2400, early=3.0):
    rng = np.random.default_rng(4)
    a, b = rng.binomial(1, 0.3, n), rng.integers(1, 5, n)
    drug = rng.binomial(1, 1 / (1 + np.exp(1.6 - 0.15 * a - 0.3 * b)))
    ratio, hazard = np.where(drug, early, 1.0), rng.exponential(size=n) / 0.1
    years = np.where(hazard < 2 * ratio, hazard / ratio, hazard - 2 * ratio + 2)
    end = rng.uniform(4, 9, n)
    return pd.DataFrame(
        {"a": a, "b": b, "drug": drug, "years": np.minimum(years, end), "died": (years < end).astype(int)}
    )


def periods(results):
    return next(t for t in results.outcomes[0].tests if t.name == "proportional_hazards").periods


def test_they_are_those_of_cox_models_with_late_entry():
    run = on_simulated(fading(), **STUDY)
    early, late = periods(run.results)
    design, split = run.designs[0], early.time
    rows, outcome = design.sample.people, design.cohort.outcomes["died"]
    time, died, drug = outcome.time[rows], outcome.values[rows], design.sample.arm[:, None]
    stayed = time > split
    first = PHReg(np.minimum(time, split), drug, died * ~stayed, ties="efron").fit()
    second = PHReg(time[stayed], drug[stayed], died[stayed], ties="efron").fit()
    for found, fit in ((early, first), (late, second)):
        assert found.estimate == pytest.approx(np.exp(fit.params[0]))
        assert found.se == pytest.approx(fit.bse[0], rel=0.1)
    assert split == 2 and early.ci[0] < 3 < early.ci[1] and late.ci[0] < 1 < late.ci[1]
    page = text(run.results)
    assert f"was {early.estimate:.2f} (95% CI" in page and "in the first 2 years and" in page
    assert "post hoc" in section(page, "Methods")
    assert not periods(shareable(run.results.model_copy(update={"min_cell": 11})))


def test_a_constant_ratio_is_not_split():
    results = on_simulated(fading(early=1.0), **STUDY).results
    assert not periods(results) and "post hoc" not in text(results)


def test_each_of_a_few_scores_is_a_stratum_so_every_covariate_is_balanced():
    results = on_simulated(fading(), **STUDY | {"design": {"method": "stratification"}}).results
    assert len(results.design.strata) == 8
    assert all(abs(v.smd_after) < 1e-9 for v in results.balance)
    assert "8 strata, one for each value" in text(results)
