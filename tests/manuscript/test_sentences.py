"""The text says what ran and what was found."""

import re
from dataclasses import replace

import pytest
from pytest import approx
from studies import SIMULATED, as_in_r, effect, methods_in_full, on_simulated, section, simulated, text

from reporter.analysis.effects import analyse_outcome
from reporter.analysis.primary import design_record
from reporter.analysis.sample import Sample
from reporter.findings.estimates import verdict
from reporter.methods import with_estimators
from reporter.record.effects import Effect


def with_outcome(name, **settings):
    return {"outcomes": SIMULATED["outcomes"] | {name: SIMULATED["outcomes"][name] | settings}}


def weighting(**settings):
    return {"design": {"method": "weighting", **settings}}


OPTIONS = [
    {},
    {"seed": 2},
    {"eligibility": [{"column": "age", "min": 40}]},
    {"eligibility": [{"column": "age", "above": 40}]},
    {"covariates": ["age", "smoker"]},
    with_outcome("cost"),
    with_outcome("cost") | {"multiplicity": "holm"},
    *({"rationale": {"basis": basis}} for basis in ("all_measured", "association")),
    {"rationale": {"basis": "association", "threshold": 0.05}},
    {"rationale": {"basis": "association", "max_missing": 0.1}},
    {"rationale": {"basis": "prior_studies", "text": "They are listed in the protocol."}},
    *(
        {"rationale": {"basis": "clinical_knowledge", "strategy": s}}
        for s in ("outcome", "both", "treatment")
    ),
    *({"score": {"model": model}} for model in ("probit", "firth", "discriminant", "gam", "tree")),
    {"score": {"model": "tree", "folds": 3}},
    {"score": {"model": "supplied", "column": "given", "estimated_by": "logistic regression"}},
    *(
        {"score": {"terms": [t]}}
        for t in ("age^2", "spline(age)", {"spline": "age", "knots": 3}, "age*smoker")
    ),
    {"score": {"refine": True}},
    *({"design": {"order": order}} for order in ("smallest", "largest", "random")),
    *(
        {"design": {"caliper": c}}
        for c in ("none", 0.1, {"width": 0.1, "scale": "logit"}, {"width": 0.1, "scale": "score"})
    ),
    *({"design": {"distance": distance}} for distance in ("raw_score", "mahalanobis")),
    {"design": {"distance": "mahalanobis", "mahalanobis_on": ["age"]}},
    {"design": {"distance": "mahalanobis", "bias_correction": False}},
    {"design": {"bias_correction": True}},
    *(
        {"design": d}
        for d in (
            {"ratio": 2},
            {"replace": True},
            {"exact": ["smoker"]},
            {"trim": 0.1},
            {"trim": "common_support"},
        )
    ),
    *(
        {"design": {"method": method}}
        for method in ("optimal", "full", "weighting", "stratification", "adjustment")
    ),
    {"design": {"method": "full", "estimand": "ate"}},
    {"design": {"method": "stratification", "strata": 4}},
    {"design": {"method": "stratification", "estimand": "att"}},
    {"design": {"method": "adjustment", "distance": "raw_score"}},
    *(weighting(estimand=estimand) for estimand in ("att", "ato")),
    *(
        weighting(**{key: value})
        for key, value in (("stabilized", True), ("truncate", 0.01), ("censoring_weights", True))
    ),
    *(
        {"balance": b}
        for b in ({"threshold": 0.2}, {"denominator": "pooled_before"}, {"denominator": "treated_before"})
    ),
    *(with_outcome("cost", methods=[method]) for method in ("wilcoxon", "gee", "linear_mixed", "weighted")),
    *(
        with_outcome("stroke", methods=[m])
        for m in ("exact_mcnemar", "conditional_logistic", "logistic_mixed", "nnt")
    ),
    with_outcome("stroke", role="primary"),
    *(with_outcome("died", methods=[method]) for method in ("stratified_cox", "stratified_logrank")),
    *(with_outcome("died", methods=["rmst"], horizon=horizon) for horizon in (3, 4)),
    *(with_outcome("died", times=times) for times in ([3], [3, 5])),
]


def test_every_analysis_option_changes_the_methods():
    seen, one = {}, {"outcomes": {"stroke": SIMULATED["outcomes"]["stroke"]}}
    # The options of an outcome need all three, and so does the study that they are set against.
    for changes in OPTIONS:
        methods = methods_in_full(on_simulated(simulated(300), **one | changes).results)
        assert seen.setdefault(methods, changes) == changes


def test_swapping_the_groups_on_fixed_sets_reverses_numbers_and_wording():
    run = on_simulated(design=as_in_r())
    designed, sample = run.designs[0], run.designs[0].sample
    cohort = replace(designed.cohort, arm=1 - designed.cohort.arm)
    treatment = designed.study.treatment.model_copy(
        update={"treated_name": "nonusers", "control_name": "users"}
    )
    swapped = replace(
        designed,
        cohort=cohort,
        study=designed.study.model_copy(update={"treatment": treatment}),
        sample=Sample.of_sets(cohort.arm, sample.people, sample.sets, "sets", "att"),
    )
    analysed = [analyse_outcome(swapped, name) for name in SIMULATED["outcomes"]]
    found = {
        "outcomes": [one.facts for one in analysed],
        "effects": [e for one in analysed for e in one.effects],
    }
    results = design_record(swapped, run.results.provenance).model_copy(update=found)
    for name in SIMULATED["outcomes"]:
        for one, other in zip(run.results.estimates(name), results.estimates(name), strict=True):
            flipped = [1 / x if one.is_ratio else -x for x in (one.estimate, *one.ci[::-1])]
            assert [other.estimate, *other.ci, other.p] == approx([*flipped, one.p])
    before, after = (section(text(with_estimators(one)), "Results") for one in (run.results, results))
    assert "higher among users than among nonusers (23.5 vs 21.3 euros; difference, 2.2 euros" in before
    assert "lower among nonusers than among users (21.3 vs 23.5 euros; difference, −2.2 euros" in after
    assert "longer survival (hazard ratio" in before
    assert "shorter survival (hazard ratio" in after


@pytest.mark.parametrize(
    ("ci", "p", "expected"),
    [
        ((1.1, 2), 0.01, "higher"),
        ((0.9, 2), 0.2, "inconclusive"),
        ((1.01, 2), 0.06, "mixed"),
        ((0.99, 2), 0.04, "mixed"),
    ],
)
def test_a_claim_needs_both_the_interval_and_the_test(ci, p, expected):
    assert (
        verdict(Effect(outcome="y", measure="risk_ratio", method="m", estimate=1.4, se=1, ci=ci, p=p))
        == expected
    )


def test_a_split_verdict_claims_neither():
    results = on_simulated(outcomes={"stroke": {"type": "binary"}}).results
    split = [e.model_copy(update={"p": 0.049}) for e in results.effects]
    page = text(results.model_copy(update={"effects": split}))
    for part in ("Key Points", "Abstract", "Results"):
        assert "but the evidence for a difference was inconclusive" in section(page, part)
    assert not re.search(r"significantly (higher|lower|associated)|(higher|lower) risk|did not differ", page)


def test_printed_numbers_are_the_records():
    results = on_simulated().results
    ratio, users = effect(results, "stroke", "risk_ratio"), results.outcomes[1].after[1]
    page = section(text(results), "Results")
    assert f"({users.events} [{100 * users.events / users.n:.1f}%] vs " in page
    assert f"{ratio.estimate:.2f}; 95% CI, {ratio.ci[0]:.2f} to {ratio.ci[1]:.2f}" in page


def test_nothing_is_invented_or_overstated():
    page = text(on_simulated().results)
    assert not re.search(r"\b(caused|reduced|no effect|prespecified|approved|randomi[sz]ed)\b", page)
    assert page.count("{.gap}") >= 6


def test_abbreviations_are_defined_once_in_the_abstract_and_once_in_the_text():
    outcomes = {"stroke": {"type": "binary"}, "died": {"type": "binary"}}
    page = text(on_simulated(outcomes=outcomes).results)
    assert [section(page, part).count(r"relative risk \[RR\]") for part in ("Abstract", "Results")] == [1, 1]
    assert "RR, " in section(page, "Results")


@pytest.mark.parametrize("design", [{}, {"method": "weighting"}, {"method": "adjustment"}])
def test_labels_that_start_with_a_digit_or_are_plural(design):
    labels = {"cost": "90-day costs", "stroke": "30-day stroke", "died": "5-year death"}
    page = text(
        on_simulated(
            simulated(2000),
            design=design,
            outcomes={name: spec | {"label": labels[name]} for name, spec in SIMULATED["outcomes"].items()},
            treatment={"column": "drug", "label": "5-HT3 antagonists"},
        ).results
    )
    prose = "\n".join(line for line in page.split("# References")[0].splitlines() if not line.startswith("|"))
    assert not re.search(r"(^|[a-z)]\. |\*\* )\d", prose, re.M)
    assert "mean 90-day costs were significantly higher" in prose.lower()
    assert "5-HT3 antagonists were associated" in prose
