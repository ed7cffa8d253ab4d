"""A result that hangs on few events, on the bias correction or on tied scores is said to."""

import numpy as np
import pytest
from studies import SIMULATED, on_simulated, section, simulated, supplement, text

from reporter.findings.outcomes import correction_decides
from reporter.findings.ties import beyond_repeats
from reporter.manuscript.language import grammar
from reporter.masking import shareable
from reporter.record.effects import UNCORRECTED, SeedSpread
from reporter.style import resources

ENGLISH = grammar(resources.TEMPLATES / "en")
COST = {"cost": SIMULATED["outcomes"]["cost"]}
WEIGHTING = {"method": "weighting"}


def with_spread(results, low, high):
    """As multiples of the estimate."""
    estimate = results.effects[0].estimate
    spread = SeedSpread(seeds=20, low=low * estimate, high=high * estimate, significant=20)
    return results.model_copy(
        update={"outcomes": [results.outcomes[0].model_copy(update={"seed_spread": spread})]}
    )


@pytest.mark.parametrize(
    ("low", "high", "side"), [(0.8, 0.9, "further"), (1.1, 1.2, "nearer"), (0.9, 1.1, None)]
)
def test_an_estimate_beyond_every_repeat_matching_is_pointed_out(low, high, side):
    results = with_spread(on_simulated(outcomes=COST).results, low, high)
    main = text(results)
    assert beyond_repeats(results, results.outcomes[0]) == side
    assert ("in the main analysis)" in main + supplement(results)) == bool(side)
    assert ("may overstate the association" in main) == (side == "further")


def test_repeats_that_print_alike_have_no_range():
    results = with_spread(on_simulated(outcomes=COST).results, 1, 1.0001)
    assert "the mean difference was consistently" in supplement(results)
    assert "repeated" not in text(results)


def test_significance_that_turns_on_the_bias_correction_is_in_the_abstract():
    results = on_simulated(outcomes=COST, design={"caliper": "none", "bias_correction": True}).results
    assert not correction_decides(results)
    lost = {"ci": (-1.0, 5.0), "p": 0.2}
    effects = [e.model_copy(update=lost) if e.analysis == UNCORRECTED else e for e in results.effects]
    main = text(results.model_copy(update={"effects": effects}))
    assert "Without the bias correction" in section(main, "Abstract")
    assert "depended on whether the bias correction was applied" in section(main, "Discussion")


def test_a_significant_secondary_result_on_few_events_gives_their_number():
    data = simulated()
    data["rash"] = 1 * (data.groupby("drug").cumcount() < np.where(data.drug, 12, 2))
    outcomes = COST | {"rash": {"type": "binary", "label": "Rash"}}
    main = text(on_simulated(data, outcomes=outcomes, design=WEIGHTING).results)
    assert "rash (12 vs 2 events; weighted risk" in section(main, "Abstract")
    assert "the association with rash rested on few events." in main


def test_one_missing_outcome_is_no_limitation():
    data = simulated()
    data.loc[0, "cost"] = np.nan
    main = text(on_simulated(data, outcomes=COST, design=WEIGHTING).results)
    assert "were missing for 1 " in section(main, "Results")
    assert "were missing" not in section(main, "Discussion")


def test_the_largest_imbalance_is_named_though_its_values_are_masked():
    data = simulated()
    data["dialysis"] = 1 * (data.groupby("drug").cumcount() < np.where(data.drug, 3, 120))
    covariates = SIMULATED["covariates"] | {"dialysis": {"label": "Dialysis"}}
    results = on_simulated(data, outcomes=COST, covariates=covariates, design=WEIGHTING).results
    main = text(shareable(results.model_copy(update={"min_cell": 11})))
    before = next(line for line in main.splitlines() if line.startswith("Before weighting"))
    before = before.partition("After weighting")[0]
    assert "Dialysis was less common among users (≤6% vs 28.6%)" in before


def test_full_sets_are_not_said_to_vary():
    data = simulated()
    few = data[(data.drug == 0) | (data.groupby("drug").cumcount() < 30)]
    results = on_simulated(
        few, outcomes=COST, design={"ratio": 2, "caliper": "none", "bias_correction": False}
    ).results
    assert not results.design.matching.short_sets
    assert "varied in size" not in text(results) + supplement(results)


def test_regression_gives_one_interval_for_an_unadjusted_median():
    died = on_simulated(design={"method": "regression"}).results.outcomes[-1]
    assert [arm.median for arm in died.before] == [arm.median for arm in died.after]


def test_grammar_of_labels():
    assert ENGLISH.singular("patients given licorice") == "patient given licorice"
    assert not ENGLISH.is_plural("restricted mean survival over 5 years")
    assert (
        ENGLISH.sentence("Eligibility required no prior stroke.") == "Those with prior stroke were excluded."
    )
    assert ENGLISH.without_article("a low score") == "low score"
    assert ENGLISH.without_article("A positive") == "A positive"
    assert not any(map(ENGLISH.names_treated, ["men with high-grade tumors", "Black recipients"]))
    assert ENGLISH.names_treated("statin users")


@pytest.mark.parametrize(("share", "moved"), [(0.9, False), (0.2, True)])
def test_significance_lost_with_precision_alone_is_not_put_down_to_confounding(share, moved):
    results = on_simulated(outcomes=COST).results
    (crude,) = results.estimates("cost", "crude")
    small = {"estimate": 0.1, "ci": (0.05, 0.15), "p": 0.001}
    wider = {"estimate": 0.1 * share, "ci": (0.1 * share - 0.12, 0.1 * share + 0.12), "p": 0.2}
    effects = [e.model_copy(update=small if e is crude else wider) for e in results.effects]
    abstract = section(text(results.model_copy(update={"effects": effects})), "Abstract")
    assert ("after adjustment." in abstract) == moved
    assert ("the confidence interval did not exclude" in abstract) != moved and "was wide" not in abstract


def test_imbalance_that_the_design_made_is_not_said_to_have_remained():
    results = on_simulated(outcomes=COST).results
    first, *rest = results.variables
    sizes = {"before": 0.02, "after": 0.4}
    changed = {when: getattr(first, when).model_copy(update={"smd": smd}) for when, smd in sizes.items()}
    main = text(results.model_copy(update={"variables": [first.model_copy(update=changed), *rest]}))
    assert "were larger after matching than before" in section(main, "Abstract")
    assert "was larger than before matching" in section(main, "Results")
    assert "remained" not in section(main, "Abstract")


@pytest.mark.parametrize(
    ("kind", "said"), [("secondary analysis of a randomized trial", True), ("nonrandomized study", False)]
)
def test_a_trials_data_do_not_lend_its_authority(kind, said):
    main = text(on_simulated(outcomes=COST, study_type=kind).results)
    assert ("This comparison was observational" in section(main, "Abstract")) == said


@pytest.mark.parametrize(("gamma", "said"), [(1.04, True), (1.8, False)])
def test_significance_that_slight_hidden_bias_would_remove_is_a_limitation(gamma, said):
    results = on_simulated(outcomes=COST, unmeasured={"rosenbaum": True}).results
    bounds = results.reviewer.rosenbaum.model_copy(update={"gamma_two_sided": gamma})
    reviewer = results.reviewer.model_copy(update={"rosenbaum": bounds})
    main = text(results.model_copy(update={"reviewer": reviewer}))
    assert ("Even a weak unmeasured confounder" in section(main, "Discussion")) == said


@pytest.mark.parametrize(
    ("design", "note"),
    [
        ({}, "for either member were excluded"),
        (WEIGHTING, "Patients with missing outcome data were excluded."),
    ],
)
def test_the_table_says_who_went_with_a_missing_outcome(design, note):
    data = simulated()
    data.loc[::15, "cost"] = np.nan
    assert note in text(on_simulated(data, outcomes=COST, design=design).results)


@pytest.mark.parametrize("frail", [True, False])
def test_a_higher_risk_among_the_unmatched_is_told(frail):
    data = simulated()
    apart = data.index[data.drug == 1][:40]
    data.loc[apart, "age"] = 130 + np.arange(40) / 10
    data["rash"] = 1 * (np.arange(len(data)) % 5 == 0)
    if frail:
        data.loc[apart, "rash"] = 1
    covariates = {"age": {"real": list(data.age[apart])}}
    outcomes = {"rash": {"type": "binary", "label": "Rash"}}
    results = on_simulated(data, outcomes=outcomes, covariates=covariates).results
    everyone, matched = results.outcomes[0].before[1], results.outcomes[0].after[1]
    risk = 100 * (everyone.events - matched.events) / (everyone.n - matched.n)
    assert (f"the risk of rash was {risk:.1f}% in those who could not be matched" in text(results)) == frail
