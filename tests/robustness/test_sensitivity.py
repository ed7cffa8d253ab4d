"""Sensitivity analyses: their numbers, and whether the paragraph about them is true."""

import re

import pytest
from studies import SIMULATED, as_in_r, effect, on_simulated, section, simulated, supplement, text
from subsets import thorough

from reporter import methods
from reporter.audit import audit_file
from reporter.errors import StudyError
from reporter.findings.contrasts import contrasts
from reporter.manuscript.compose import compose
from reporter.style.figures import figure_style
from reporter.style.journal import load_style
from reporter.verbs.stored import load_results

COST, STROKE, DIED = SIMULATED["outcomes"].values()
DESIGNS = {
    "Ratio": {"ratio": 2, "caliper": "none"},
    "Reuse": {"replace": True, "distance": "mahalanobis", "exact": "smoker"},
    "Optimal": {"method": "optimal"},
    "Full": {"method": "full"},
    "Overlap": {"method": "weighting", "estimand": "ato"},
    "Capped": {"method": "weighting", "stabilized": True, "truncate": 0.01, "trim": 0.1},
    "Strata": {"method": "stratification"},
    "Adjusted": {"method": "adjustment"},
}
VARIANTS = [{"label": label, "design": design} for label, design in DESIGNS.items()] + [
    {"label": "Spline", "score": {"terms": ["spline(age)"]}},
    {"label": "Given", "score": {"model": "supplied", "column": "given", "estimated_by": "a forest"}},
    {"label": "Older", "eligibility": [{"column": "age", "min": 60}]},
]
OVERLAP = VARIANTS[4]


def numbers(e):
    return e.model_dump(exclude={"analysis"})


def paragraph(results):
    return text(results).split("## Sensitivity Analys")[1].split("\n#")[0]


@pytest.mark.parametrize(
    ("primary", "variants"),
    [
        *((name, VARIANTS[place::3]) for place, name in enumerate(SIMULATED["outcomes"])),
        *(thorough(name, VARIANTS) for name in SIMULATED["outcomes"]),
    ],
)
def test_each_estimate_is_that_of_the_same_study_run_by_itself(primary, variants):
    # No id, so that the order of rows rests on outcomes which the repeated analysis does not estimate.
    outcomes = SIMULATED["outcomes"] | {primary: SIMULATED["outcomes"][primary] | {"role": "primary"}}
    common = {"outcomes": outcomes, "data": {}, "frame": simulated().round({"age": -1, "marker": 0})}
    results = on_simulated(**common, sensitivity=variants).results
    for variant, facts in zip(variants, results.reviewer.sensitivity, strict=True):
        alone = on_simulated(**common, **{key: variant[key] for key in variant if key != "label"}).results
        assert numbers(effect(results, primary, analysis=facts.analysis)) == numbers(effect(alone, primary))
        assert facts.imbalanced == [variable.name for variable in alone.imbalanced("after")]
        assert facts.analyzed == [arm.n for arm in alone.by_role[0].after]
    plain = on_simulated(**common).results
    assert results.effects[: len(plain.effects)] == plain.effects


@pytest.mark.parametrize("own", ["Ratio", "Overlap", "Strata", "Adjusted", "Robust"])
def test_the_audit_still_reads_the_design_that_ran(own, tmp_path):
    designs = DESIGNS | {"Robust": {"method": "doubly_robust", "bootstrap": 20}}
    others = [{"label": label, "design": design} for label, design in designs.items() if label != own]
    results = on_simulated(design=designs[own], sensitivity=others, subgroups=["stage", "smoker"]).results
    (tmp_path / "paper.qmd").write_text(text(results), "utf-8")
    audit = audit_file(tmp_path / "paper.qmd")
    assert (audit.design, audit.complete) == (methods.DESIGNS[results.design.method].audited_as, True)
    assert not audit.balance_tests
    results.save(tmp_path / "results.json")
    assert load_results(tmp_path / "results.json") == results


def test_every_setting_of_a_variant_shows_in_the_methods():
    designs = [
        *DESIGNS.values(),
        *({"caliper": width} for width in (0.1, {"width": 0.1, "scale": "logit"})),
        *(
            {key: value}
            for key, value in (("order", "random"), ("distance", "raw_score"), ("exact", "stage"))
        ),
        {"method": "full", "estimand": "ate"},
        {"method": "stratification", "strata": 4},
        {"method": "weighting"},
        {"method": "weighting", "censoring_weights": True},
    ]
    variants = [{"label": f"No {index}", "design": design} for index, design in enumerate(designs)]
    described = re.findall(
        r"The sensitivity analysis labeled “No \d+” (.*)",
        supplement(on_simulated(sensitivity=variants).results),
    )
    assert len(set(described)) == len(designs)


def test_a_conclusion_that_holds():
    results = on_simulated(sensitivity=[OVERLAP, {"label": "Ratio", "design": as_in_r({"ratio": 3})}]).results
    words = paragraph(results)
    assert re.search(r"CI[^)]*\) with overlap weighting and .*CI[^)]*\) with 1:3 matching", words)
    assert "the groups were too dissimilar" in words.split("In the analysis using 1:3 matching")[1]
    assert "varied across" not in text(results)


def test_imbalance_in_a_sensitivity_analysis_is_reported():
    results = on_simulated(
        sensitivity=[{"label": "Wide", "design": as_in_r({"ratio": 2, "caliper": "none"})}]
    ).results
    assert "Imbalance remained in the analysis using 1:2 matching with no caliper" in paragraph(results)


def test_a_reversal_reaches_the_abstract_and_the_limitations():
    frame = simulated(1500)
    frame.loc[(frame.stage == "I") & (frame.drug == 1), "cost"] -= 4
    early = {"label": "Early", "eligibility": [{"column": "stage", "one_of": "I"}]}
    results = on_simulated(frame, sensitivity=[OVERLAP, early]).results
    paper = text(results)
    assert "was reversed in 1 of 2 sensitivity analyses (a cohort restricted to" in section(paper, "Abstract")
    assert "significant in the opposite direction in the analysis using a cohort restricted" in paragraph(
        results
    )
    assert "whereas both sensitivity analyses apply to different populations" in paragraph(results)
    assert "reversed in a sensitivity analysis, so its direction depends" in paper


def test_significance_that_comes_and_goes():
    weighting, matching = {"method": "weighting"}, {"method": "nearest"}
    lost, gained = (
        on_simulated(
            outcomes={"stroke": STROKE}, design=own, sensitivity=[{"label": "B", "design": other}]
        ).results
        for own, other in ((weighting, matching), (matching, weighting))
    )
    assert re.search(
        "(but not|no longer) statistically significant in the analysis using nearest-neighbor",
        paragraph(lost),
    )
    assert re.search("(reached|was) statistical(ly)? significan", paragraph(gained))
    assert all(
        re.search("significance.* depended on the method", section(text(r), "Discussion"))
        for r in (lost, gained)
    )


def test_a_longer_restricted_mean_agrees_with_a_lower_hazard():
    outcomes = {"died": DIED | {"methods": "rmst", "horizon": 6}}
    results = on_simulated(outcomes=outcomes, sensitivity=[OVERLAP, VARIANTS[7]]).results
    assert [e.measure for e in results.effects[-2:]] == ["rmst_difference", "hazard_ratio"]
    assert "remained significant in both sensitivity analyses" in section(text(results), "Abstract")
    assert re.search(
        r"regression on the propensity score \(adjusted (HR|hazard)",
        paragraph(results),
    )
    with figure_style():
        figure = compose(results, load_style()).exhibits["sensitivity-forest"].draw()
    assert [axes.get_xscale() for axes in figure.axes] == ["linear", "log"]


def test_analyses_that_fail_are_reported_and_not_counted():
    frame = simulated().assign(stroke=lambda f: f.stroke * ((f.drug == 0) | (f.age < 65)))
    variants = [
        {"label": "Narrow", "design": {"caliper": 1e-9}},
        {"label": "Nobody", "eligibility": [{"column": "age", "min": 170}]},
        {"label": "Older", "eligibility": [{"column": "age", "min": 65}]},
    ]
    results = on_simulated(frame, outcomes={"stroke": STROKE}, sensitivity=variants).results
    words = paragraph(results)
    assert [facts.failure for facts in results.reviewer.sensitivity] == ["design", "cohort", None]
    assert [warning.code for warning in results.warnings].count("sensitivity_failed") == 2
    assert "No estimate is given for" in words
    assert "sensitivity" not in section(text(results), "Abstract")
    assert "65 years or older because one of the groups compared had no events" in words
    assert "“Narrow”" in words
    assert "“Nobody”" in words


def test_without_a_primary_estimate_nothing_is_said_to_hold():
    frame = simulated().assign(died=lambda f: f.died * f.drug)
    results = on_simulated(frame, outcomes={"died": DIED}, sensitivity=[OVERLAP], subgroups="smoker").results
    assert not re.search(
        "(was|were) similar in (a|the) |remained (statistically |non)?significant", text(results)
    )
    assert "to test whether the association differed" in text(results)


@pytest.mark.parametrize(
    ("variants", "message"),
    [
        ([OVERLAP, OVERLAP], "names an earlier analysis"),
        ([{"label": "Same"}], "repeats the primary"),
        ([{"label": "Same", "design": {"caliper": 0.2, "estimand": "att"}}], "repeats the primary"),
        ([{"label": "Typo", "eligibility": [{"column": "stage", "one_of": "IX"}]}], "Typo"),
    ],
)
def test_a_mistaken_variant_is_refused(variants, message):
    with pytest.raises(StudyError, match=message):
        on_simulated(sensitivity=variants)


def test_a_design_that_cannot_analyze_the_outcome_is_refused():
    with pytest.raises(StudyError, match="cannot analyze count outcomes"):
        on_simulated(
            outcomes={"visits": {"type": "count", "time": "years"}},
            sensitivity=[{"label": "G", "design": {"method": "standardization"}}],
        )


@pytest.mark.parametrize(
    "changes",
    [
        {"missing_covariates": "impute", "imputations": 2},
        {"design": {"method": "doubly_robust", "bootstrap": 20}},
        {"design": {"method": "standardization", "bootstrap": 20}, "outcomes": {"died": DIED | {"times": 3}}},
    ],
    ids=["imputation", "doubly_robust", "standardization"],
)
def test_repeats_under_imputation_and_g_methods_equal_studies_of_their_own(changes):
    frame = simulated().assign(marker=lambda f: f.marker.where(f.id % 9 > 0))
    subset = {"method": "standardization", "bootstrap": 20, "subset": [{"column": "age", "min": 60}]}
    variants = [{"label": "Subset", "design": subset}]
    results = on_simulated(frame, **changes, sensitivity=variants, subgroups="smoker").results
    name = results.by_role[0].name
    for analysis, own in {
        "sensitivity:Subset": {"design": subset},
        "subgroup:smoker=Yes": {"eligibility": [{"column": "smoker", "one_of": 1}]},
    }.items():
        alone = on_simulated(frame, **changes | own).results
        assert numbers(effect(results, name, analysis=analysis)) == numbers(effect(alone, name))
    assert "the association among patients aged 60 years or older" in supplement(results)
    assert not contrasts(results)[0].variants[0].same_target
    assert results.reviewer.e_values[0].effect == effect(results, name)


def test_a_variant_that_changes_nothing_is_no_evidence():
    idle = {"label": "Adults", "eligibility": [{"column": "age", "min": 18}]}
    wide = {"label": "Wide", "design": {"caliper": {"width": 0.2000001}}}
    results = on_simulated(outcomes={"cost": COST}, sensitivity=[idle, wide, OVERLAP]).results
    assert [v.identical for v in results.reviewer.sensitivity] == [True, True, False]
    assert re.search(
        r"In a sensitivity analysis, [^;]*\) with overlap weighting\.", section(text(results), "Abstract")
    )
    assert re.search(
        "18 years or older and matching within a caliper .* had the same sample", paragraph(results)
    )
    alone = text(on_simulated(outcomes={"cost": COST}, sensitivity=[wide]).results)
    assert "sensitivity" not in section(alone, "Abstract")


def test_the_checklist_cites_the_primary_analysis_alone(tmp_path):
    further = {"sensitivity": VARIANTS[:3], "subgroups": ["smoker"], "unmeasured": {"rosenbaum": True}}
    quotes = []
    for changes in ({}, further):
        (tmp_path / "paper.qmd").write_text(
            text(on_simulated(outcomes={"died": DIED}, **changes).results), "utf-8"
        )
        items = audit_file(tmp_path / "paper.qmd").items
        quotes.append(
            {key: {e.where for e in items[key].evidence} for key in ("2a", "2b", "2c", "2d", "3", "4")}
        )
    assert quotes[0] == quotes[1]
    assert "sign test" not in str(items["4"])
