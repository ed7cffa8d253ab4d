"""What the Methods say, and where, judged by keys and slots alone."""

from functools import cache

import numpy as np
import pytest
from studies import SIMULATED, on_simulated, simulated

from reporter.findings import g_methods, imputation, limitations, methods
from reporter.findings.brief import Brief
from reporter.findings.caveats import Weight
from reporter.findings.outcome_names import named
from reporter.findings.statements import Gap, Statement
from reporter.manuscript.language import grammar
from reporter.record.effects import SeedSpread
from reporter.style.resources import TEMPLATES

COST, STROKE, DIED = (SIMULATED["outcomes"][name] for name in ("cost", "stroke", "died"))


def brief_of(results, **changes):
    return Brief(results.model_copy(update=changes), grammar(TEMPLATES / "en"))


def said(results, **changes):
    return [item for item in methods.methods(brief_of(results, **changes)) if isinstance(item, Statement)]


def keys(statements, detail=False):
    return [statement.key for statement in statements if statement.detail == detail]


def slots(statements, key):
    (found,) = (statement.slots for statement in statements if statement.key == key)
    return found


@cache
def matched():
    return on_simulated(outcomes={"died": DIED | {"times": [3]}}).results


@cache
def twelve():
    frame, rng = simulated(), np.random.default_rng(1)
    outcomes = {"cost": COST, "died": DIED, "again": DIED | {"column": "died", "label": "Relapse"}}
    for index in range(9):
        frame[f"y{index}"] = (rng.random(len(frame)) < (0.02 if index < 2 else 0.4)).astype(int)
        outcomes[f"y{index}"] = {"type": "binary"}
    return on_simulated(frame, outcomes=outcomes).results


@cache
def imputed():
    frame = simulated(300)
    frame.loc[:170, "marker"] = np.nan
    return on_simulated(frame, outcomes={"cost": COST}, missing_covariates="impute", imputations=2).results


@cache
def standardized():
    design = {"method": "standardization", "bootstrap": 20}
    return on_simulated(design=design, outcomes={"cost": COST, "stroke": STROKE}).results


def test_the_four_items_stay_in_the_main_text_and_the_machinery_leaves_it():
    found = said(matched())
    assert set(keys(found)) >= {
        "methods.covariates.clinical_knowledge",
        "methods.score.model",
        "methods.matching.algorithm.nearest",
        "methods.balance.compared",
        "estimators.cox.sentence",
    }
    assert set(keys(found, detail=True)) >= {
        "methods.matching.ties",
        "methods.matching.caliper_width",
        "methods.survival.proportional_hazards_test",
        "methods.software.libraries",
    }


def test_twelve_outcomes_take_one_sentence_for_each_estimator_and_one_for_the_curves():
    found = said(twelve())
    assert [key.split(".")[1] for key in keys(found) if key.startswith("estimators.")] == [
        "paired_t",
        "cox",
        "agresti_min",
    ]
    mcnemar = slots(found, "estimators.agresti_min.sentence")
    assert (mcnemar["x"].key, mcnemar["x"].slots["but"], mcnemar["exact"]) == (
        "outcome_names.of_kind",
        [],
        False,
    )
    assert "methods.analysis.partly_exact" in keys(found)
    assert slots(found, "methods.survival.curves.kaplan_meier")["x"] is None


def test_a_kind_of_outcome_is_named_with_its_exceptions_or_not_at_all():
    results = twelve()
    binary = results.outcomes[3:]
    assert named(results, binary[1:]).slots["but"] == binary[:1]
    assert named(results, binary[:4]).slots["outcomes"] == binary[:4]
    assert named(results, results.outcomes).key == "outcome_names.all"


def test_an_older_record_is_not_credited_with_what_it_lacks():
    (outcome,) = matched().outcomes
    new = {"methods.survival.logrank", "methods.survival.rates"}
    assert new <= {statement.key for statement in said(matched())}
    after = [arm.model_copy(update={"median": None, "rate": None}) for arm in outcome.after]
    old = outcome.model_copy(update={"after": after, "tests": [], "follow_up_quartiles": None})
    found = said(matched(), outcomes=[old])
    assert not any(s.key in new or "median" in s.key or "proportional" in s.key for s in found)


@pytest.mark.parametrize(
    ("study_type", "setting", "stated"),
    [
        (None, None, True),
        (None, "We used a registry.", True),
        (None, "This retrospective cohort study used a registry.", False),
        ("retrospective cohort study", "This Retrospective Cohort Study used a registry.", False),
        ("retrospective cohort study", "We used a registry.", True),
    ],
)
def test_the_design_is_named_once(study_type, setting, stated):
    opening = said(matched(), study_type=study_type, setting=setting)[0]
    assert (opening.slots["we"].key == "methods.study_type.designed") == stated


@pytest.mark.parametrize(
    ("label", "had", "merged"),
    [
        ("vascular invasion", "invasion", True),
        ("anemia at entry", "anemia", True),
        ("depth of invasion", "invasion", False),
    ],
)
def test_groups_that_only_have_and_lack_the_exposure_are_named_together(label, had, merged):
    groups = [
        group.model_copy(update={"name": f"patients {word} {had}"})
        for group, word in zip(matched().groups, ("without", "with"), strict=True)
    ]
    found = keys(said(matched(), people="patients", treatment=label, groups=groups))
    assert ("methods.exposure.with_and_without" in found) == merged


def test_the_estimand_is_plain_in_the_main_text_and_named_in_the_supplement():
    assert "methods.estimand.term" in keys(said(matched()), detail=True)


def test_follow_up_is_a_detail_unless_it_is_that_of_the_primary_outcome():
    assert "methods.survival.follow_up" in keys(said(matched()))
    assert "methods.survival.follow_up" in keys(said(twelve()), detail=True)


@pytest.mark.parametrize(("changed", "decides"), [(0, False), (3, True)])
def test_ties_that_decide_significance_are_a_limitation(changed, decides):
    (outcome,) = matched().outcomes
    significant = 20 - changed if matched().headlines(outcome)[0].excludes_null else changed
    spread = SeedSpread(seeds=20, low=0.5, high=0.9, significant=significant)
    brief = brief_of(matched(), outcomes=[outcome.model_copy(update={"seed_spread": spread})])
    assert any(caveat.kind in ("ties", "ties_seldom") for caveat in limitations.caveats(brief)) == decides


@pytest.mark.parametrize(("known", "gap"), [(False, "follow_up"), (True, "follow_up_span")])
def test_only_the_study_can_say_that_the_exposure_was_known(known, gap):
    results = on_simulated(treatment=SIMULATED["treatment"] | {"known_at_start": known}).results
    assert ("methods.exposure.known_at_start" in keys(said(results))) == known
    assert [item.key for item in methods.methods(brief_of(results)) if isinstance(item, Gap)] == [gap]


def test_a_caliper_from_other_software_is_rounded():
    found = said(on_simulated(design={"caliper": 0.1678505966}, outcomes={"cost": COST}).results)
    assert slots(found, "methods.matching.algorithm.nearest")["caliper"].slots["width"] == 0.168


def test_a_mostly_imputed_covariate_reaches_the_abstract():
    weights = {caveat.kind: caveat.weight for caveat in imputation.caveats(brief_of(imputed()))}
    assert (weights["mostly_imputed"], weights["few_imputations"]) == (Weight.MODERATE, Weight.MINOR)
    assert len(list(imputation.in_cohort(brief_of(imputed())))) <= 3


@pytest.mark.parametrize(("size", "weight"), [(0.13, Weight.MINOR), (0.3, Weight.MODERATE)])
def test_imbalance_that_the_average_hides_weighs_by_its_size(size, weight):
    results = imputed()
    balanced = next(v.name for v in results.variables if v not in results.imbalanced("after"))
    first = results.imputation.balance[0]
    largest = first.largest.model_copy(update={"smd": size})
    spread = first.model_copy(update={"variable": balanced, "largest": largest, "imbalanced": 1})
    brief = brief_of(results, imputation=results.imputation.model_copy(update={"balance": [spread]}))
    assert {c.kind: c.weight for c in imputation.caveats(brief)}["imputed_imbalance"] == weight


@pytest.mark.parametrize(("outcome", "weight"), [("cost", Weight.MODERATE), ("stroke", Weight.MINOR)])
def test_disagreement_weighs_more_for_the_primary_outcome(outcome, weight):
    effects = [
        e.model_copy(update={"estimate": e.estimate + 5 * e.se})
        if (e.outcome, e.method) == (outcome, "ip_weighting")
        else e
        for e in standardized().effects
    ]
    brief = brief_of(standardized(), effects=effects)
    weights = {caveat.kind: caveat.weight for caveat in g_methods.caveats(brief)}
    assert weights["g_disagreement"] == weight and "g_shared_errors" not in weights
    assert [s.key for s in g_methods.abstract(brief)] == [
        f"g.abstract.{'estimates' if outcome == 'cost' else 'agreed'}"
    ]


def test_a_bootstrap_without_trouble_is_not_mentioned():
    found = [item.key for item in g_methods.results(brief_of(standardized()))]
    assert found[:4] == ["g.heading", "g.comparison.agreed", "g.comparison.estimates", "g.others.agreed"]
    assert not any(key.startswith("g.replicates") for key in found)


@pytest.mark.parametrize("short", [0, 3])
def test_weights_are_a_detail_where_every_set_is_full(short):
    results = matched()
    matching = results.design.matching.model_copy(update={"ratio": 2, "short_sets": short})
    design = results.design.model_copy(update={"matching": matching, "weighted": True})
    found = said(results, design=design)
    assert ("methods.matching.short_sets" in keys(found)) == bool(short)
    assert "methods.matching.weights" in keys(found, detail=not short)
    assert slots(found, "estimators.cox.sentence")["weighted"] == bool(short)


def test_a_cross_sectional_study_has_no_baseline():
    found = said(matched(), study_type="cross-sectional study")
    assert not slots(found, f"methods.covariates.{matched().rationale.basis}")["baseline"]
