"""What the paper says of a g-method, and how the audit reads it."""

import re
from itertools import cycle

import numpy as np
import pytest
from studies import SIMULATED, on_simulated, section, simulated, supplement, text
from subsets import by_default

import reporter
from reporter.audit import audit_file
from reporter.manuscript.compose import compose
from reporter.style.journal import load_style

OUTCOMES = SIMULATED["outcomes"]
COST = {"cost": OUTCOMES["cost"]}
SUBSET = [{"column": "age", "min": 60}]


def incomplete():
    frame = simulated()
    frame.loc[:40, "cost"] = np.nan
    frame.loc[30:60, "marker"] = np.nan
    return frame


def paper(design, **more):
    return text(on_simulated(incomplete(), design={"bootstrap": 20} | design, **more).results)


OPTIONS = [
    ({}, {}, "fitted separately among users and among nonusers"),
    ({"estimand": "att"}, {}, "standardized to the covariate distribution of the users"),
    (
        {"subset": SUBSET},
        {},
        "The estimates apply to patients aged 60 years or older",
    ),
    ({"outcome_model": {"by_arm": False}}, {}, "does not vary with any covariate or, in a Cox model"),
    ({"outcome_model": {"terms": ["drug*stage"]}}, {}, "the product of the exposure with stage"),
    ({"censoring_weights": False}, {}, "describe only those in whom it was recorded"),
    ({"bootstrap": {"replicates": 40, "interval": "percentile"}}, {}, "2.5th to the 97.5th percentile"),
    (
        {},
        {"score": {"model": "supplied", "column": "given", "estimated_by": "logistic regression"}},
        "as known",
    ),
    ({}, {"missing_covariates": "impute", "imputations": 2}, "from each imputed data set"),
    ({}, {"subgroups": ["smoker"]}, "refitted every model in each"),
]
METHODS = ("standardization", "doubly_robust")
# Both methods run plain, and then take the options in turn.
USUAL = [(METHODS[1], *OPTIONS[0]), *((method, *option) for method, option in zip(cycle(METHODS), OPTIONS))]


@pytest.mark.parametrize(
    ("method", "design", "more", "sentence"),
    by_default(((method, *option) for method in METHODS for option in OPTIONS), USUAL),
)
def test_each_option_is_stated_and_the_audit_is_complete(tmp_path, method, design, more, sentence):
    results = on_simulated(incomplete(), design={"bootstrap": 20, "method": method} | design, **more).results
    written = text(results)
    assert sentence in written + supplement(results)
    (tmp_path / "paper.qmd").write_text(written, encoding="utf-8")
    audit = audit_file(tmp_path / "paper.qmd")
    assert (audit.design, audit.complete) == ("outcome_model", True)


@pytest.mark.parametrize("everyone", [0, 1])
def test_wilson_limits_are_not_claimed_for_percentile_intervals(everyone):
    frame = simulated()
    frame.loc[frame["drug"] == 1, "stroke"] = everyone
    design = {"method": "standardization", "bootstrap": {"replicates": 40, "interval": "percentile"}}
    results = on_simulated(frame, design=design).results
    assert {e.interval for e in results.estimates("stroke")} == {"score"}
    assert "score" not in {e.interval for e in results.estimates("died")}
    methods = supplement(results)
    assert "Where a group’s estimated risk was 0 or 1, the bootstrap gave it no uncertainty, so" in methods
    assert "Confidence intervals and *P* values for risk differences" not in methods


def test_the_estimators_have_the_names_digits_and_units_of_the_text():
    results = on_simulated(design={"method": "doubly_robust", "bootstrap": 20}, outcomes=COST).results
    draft = compose(results, load_style())
    found, written = draft.exhibits["estimators"], section(draft.main(), "Results")
    assert found.body[1][1:4] == draft.exhibits["outcomes"].body[0][1:4]
    assert found.columns[3].title == "Difference (95% CI), euros" and len(found.rows) == 4
    for name, *_, difference in found.body[1:]:
        method = name.removesuffix(" (doubly robust)").lower()
        assert re.search(rf"{difference.split()[0]} euros \([^)]*\) with {method}", written)


def test_standardization_shows_standardized_values_and_claims_no_balance():
    results = on_simulated(incomplete(), design={"method": "standardization", "bootstrap": 20}).results
    written, (cost, stroke, died) = text(results), results.outcomes
    assert f"adjusted mean, {cost.after[1].mean:.1f} vs {cost.after[0].mean:.1f} euros" in written
    counts = f"{stroke.before[1].events}/{stroke.before[1].n}"
    assert f"Stroke, adjusted % | {100 * stroke.after[1].mean:.1f} |" in written
    assert f"Observed No./total | {counts} |" in written
    assert "Standardized Cumulative Incidence of Death" in written
    curve, risk = died.after[1].curve, died.after[1].risks[0]
    assert curve.risks[curve.times.index(risk.time)] == pytest.approx(risk.risk)
    assert "fter weighting" not in written and "weighted cohort" not in written
    for condition in (
        "confounding",
        "could have been in either group",
        "well defined",
        "measurements were accurate",
    ):
        assert condition in supplement(results)


def test_agreement_follows_the_estimates():
    results = on_simulated(design={"method": "standardization", "bootstrap": 20}, outcomes=COST).results
    assert "3 methods gave similar estimates" in text(results)
    moved = {"estimate": 0.2, "ci": (-0.6, 1.0), "p": 0.6}
    effects = [e.model_copy(update=moved) if e.method == "ip_weighting" else e for e in results.effects]
    written = text(results.model_copy(update={"effects": effects}))
    assert "gave different estimates" in section(written, "Results")
    assert "to 1.0) with inverse probability weighting" in section(written, "Abstract")
    assert "However, the association was not statistically significant with inverse" in section(
        written, "Abstract"
    )
    assert "−0.6 to 1.0) with inverse probability weighting" in section(written, "Results")
    assert "reassuring" not in written


def test_terms_of_the_score_alone_are_not_claimed_for_the_outcome_model():
    design, more = {"method": "standardization"}, {"score": {"terms": ["spline(age)"]}, "outcomes": COST}
    said = ("entered as linear terms", "Only the propensity score model included a restricted cubic spline")
    apart, shared = (paper(design | {"outcome_model": {"terms": t}}, **more) for t in ([], ["spline(age)"]))
    assert all(words in apart and words not in shared for words in said)


def test_a_learner_and_bang_robins_are_described():
    written = paper(
        {"method": "doubly_robust", "outcome_model": {"learner": "tree", "folds": 3}}, outcomes=COST
    )
    assert "cross-fitted over 3 folds" in written and "from the influence function" in written
    written = paper(
        {"method": "doubly_robust"}, outcomes={"cost": COST["cost"] | {"methods": ["bang_robins"]}}
    )
    assert "We used the estimator of Bang and Robins, in which the weight" in written
    assert "augmented" not in written


@pytest.mark.parametrize("method", ["standardization", "doubly_robust"])
@pytest.mark.usefixtures("blank_figures")
def test_design_needs_no_outcome(tmp_path, method):
    study = SIMULATED | {"design": {"method": method, "subset": SUBSET}}
    built = reporter.design(study, data=simulated().drop(columns=list(OUTCOMES)), out=tmp_path / "d", to=[])
    assert not built.results.effects
    assert "among patients aged 60 years or older" in next((tmp_path / "d").glob("*.qmd")).read_text("utf-8")
