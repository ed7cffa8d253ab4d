"""What qualifies a result stands beside it, in the abstract, the tables and the figures too."""

import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from lifelines import KaplanMeierFitter
from studies import (
    SIMULATED,
    as_in_r,
    effect,
    on_reference,
    on_simulated,
    run,
    section,
    simulated,
    supplement,
    text,
)

from reporter.errors import StudyError
from reporter.manuscript.compose import compose
from reporter.manuscript.language import grammar
from reporter.style.figures import figure_style
from reporter.style.journal import load_style
from reporter.style.resources import TEMPLATES

english = grammar(TEMPLATES / "en")

DIED, STROKE = SIMULATED["outcomes"]["died"], SIMULATED["outcomes"]["stroke"]
WEIGHTING = {"method": "weighting"}
THREE_GROUPS = {
    "treatment": {
        "column": "dose",
        "groups": {"none": "nonusers", "low": "low-dose users", "high": "high-dose users"},
        "control": "none",
    },
    "score": {"model": "multinomial"},
    "design": WEIGHTING,
}


def exhibit(results, name):
    return compose(results, load_style()).exhibits[name]


def drawn(figure):
    with figure_style():
        return figure.draw()


def words_in(figure):
    return " ".join(label.get_text() for axes in drawn(figure).axes for label in axes.texts)


@pytest.fixture(scope="module")
def nhefs():
    folder = Path(__file__).parents[2] / "examples/nhefs"
    study = yaml.safe_load((folder / "study.yaml").read_text(encoding="utf-8")) | {"design": as_in_r()}
    return run(study | {"data": {"path": str(folder / "nhefs.csv"), "id": "seqn"}}, None).results


def test_imbalance_among_those_with_the_outcome_reaches_the_abstract(nhefs):
    worst = nhefs.outcomes[0].balance_after_loss["education"].size
    abstract = section(text(nhefs), "Abstract")
    assert f"the groups differed in education (standardized difference, {worst:.2f})" in abstract
    assert "differed in education, which may have biased the estimate" in section(text(nhefs), "Discussion")
    swapped = [
        o.model_copy(update={"role": role})
        for o, role in zip(nhefs.outcomes, ("secondary", "primary"), strict=True)
    ]
    page = text(nhefs.model_copy(update={"outcomes": swapped}))
    assert "those with data on weight change, the groups differed in" in section(page, "Discussion")
    assert "biased" not in section(page, "Abstract")


def test_missing_outcomes_by_group_in_the_text_and_the_flow(nhefs):
    assert "missing for 24 quitters and 16 continuing smokers" in text(nhefs)
    boxes = words_in(exhibit(nhefs, "flow"))
    assert boxes.count("39 not analyzed") == 2
    assert "24 with no data 15 whose match had no data" in boxes


def test_one_reason_for_exclusion_is_one_line_and_overlap_is_noted():
    frame = simulated()
    frame.loc[:19, "age"] = frame.loc[10:29, "marker"] = np.nan
    results = on_simulated(frame).results
    boxes = words_in(exhibit(results, "flow"))
    assert boxes.count("30 excluded") == boxes.count("30 ") == 1
    assert "some lacked more than 1" in boxes
    assert "30 with missing covariate data (most often age)" in text(results)
    frame = simulated()
    frame.loc[:19, "age"] = frame.loc[20:29, "marker"] = np.nan
    assert "some lacked" not in words_in(exhibit(on_simulated(frame).results, "flow"))


def test_follow_up_is_given_by_group_and_the_abstract_has_the_last_time():
    frame = simulated()
    results = on_simulated(design=WEIGHTING, outcomes={"died": DIED | {"times": [5, 3]}}).results
    abstract = section(text(results), "Abstract")
    row = next(
        cells for cells in exhibit(results, "all-estimates").body if cells[0] == "Median follow-up, years"
    )
    for arm in (0, 1):
        group = frame[frame.drug == arm]
        median = KaplanMeierFitter().fit(group.years, 1 - group.died).median_survival_time_
        assert results.outcomes[0].after[arm].median_follow_up == median
        assert row[5 - arm] == f"{median:.1f}"
    assert f"median potential follow-up of {results.outcomes[0].median_follow_up:.1f} years" in abstract
    assert "At 5 years, weighted survival was" in abstract
    assert " 3 years" not in abstract


@pytest.mark.parametrize("times", [[], [3]])
def test_hazards_that_cross_are_caveated_and_the_advice_is_new(times):
    frame = simulated(1500)
    frame["years"] = np.where(frame.drug, (frame.years / 3) ** 0.4 * 3, frame.years)
    results = on_simulated(frame, outcomes={"died": DIED | {"times": times}}).results
    # The power stretches times under 3 years and shortens those beyond.
    assert "appeared lower among users early in follow-up and higher later" in section(
        text(results), "Abstract"
    )
    assert "the curves for death crossed" in section(text(results), "Discussion")
    advice = next(n.message for n in results.warnings if n.code == "non_proportional_hazards")
    assert ("Consider times" in advice) == (not times)
    assert not re.search("not proportional|crossed|not constant", text(on_simulated().results))


def test_the_range_of_the_weights_says_that_it_leaves_out_censoring():
    results = on_reference("nhefs", design=WEIGHTING | {"censoring_weights": True, "truncate": 0.01}).results
    assert "The largest propensity score weight was" in supplement(results)
    note = "the treatment weights, before any weighting for missing outcomes"
    lost = [outcome.model_copy(update={"missing": [3, 2]}) for outcome in results.outcomes]
    assert "The largest treatment weight was" in supplement(results.model_copy(update={"outcomes": lost}))
    assert note not in supplement(results)
    assert note in supplement(results.model_copy(update={"outcomes": lost}))
    assert "at the 1st and 99th percentiles" in text(results)


def test_a_weighted_risk_is_marked_and_weighted_columns_their_effective_size():
    results = on_simulated(design={"method": "full"}, outcomes={"stroke": STROKE}).results
    rows = {cells[0]: cells for cells in exhibit(results, "outcomes").body}
    controls = results.outcomes[0].after[0]
    assert rows["Stroke, weighted %"][2] == f"{100 * controls.mean:.1f}"
    assert rows["Unweighted No./total"][2] == f"{controls.events}/{controls.n}"
    users, nonusers = (column.title for column in exhibit(results, "baseline").columns[4:6])
    assert "ESS" not in users
    assert nonusers.endswith(f"; ESS\u00a0=\u00a0{results.groups[0].effective_size:.0f})")


def test_competing_events_are_counted_and_the_hazard_is_cause_specific():
    outcome = DIED | {"column": "cause", "event": 1, "competing": [2], "competing_label": "transplant"}
    frame = simulated(2000)
    page = text(on_simulated(frame, design=WEIGHTING, outcomes={"died": outcome}).results)
    nonusers, users = frame[frame.cause == 2].groupby("drug").size()
    assert f"Transplant, a competing event, occurred in {users} users and {nonusers} nonusers." in page
    assert re.search(r"a lower rate of death \(cause-specific (HR|hazard ratio)", page)


def test_the_crude_estimate_is_of_the_headline_measure():
    for name, words in (("stroke", "relative risk"), ("died", "hazard ratio")):
        results = on_simulated(outcomes={name: SIMULATED["outcomes"][name]}).results
        crude = effect(results, name, effect(results, name).measure, "crude")
        assert f"he unadjusted {words} in the whole cohort was {crude.estimate:.2f} (" in text(results)


def test_the_gap_on_follow_up_clears_with_the_definitions():
    results, gap = on_simulated().results, "when follow-up began and ended"
    assert gap in text(results)
    assert gap not in compose(results, load_style(), own_text={"definitions": "From the chart."}).main()
    assert gap not in text(on_simulated(outcomes={"stroke": STROKE}).results)


def test_standardization_claims_no_adjustment_for_a_covariate_outside_the_model():
    covariates = SIMULATED["covariates"] | {"age": {"role": "balance_only"}}
    design = {"method": "standardization", "bootstrap": {"replicates": 50}}
    page = text(on_simulated(design=design, covariates=covariates, outcomes={"stroke": STROKE}).results)
    assert "The analysis did not adjust for age, in which the groups also differed." in page


def test_table_1_counts_the_ones_of_a_yes_or_no_column():
    row = next(cells for cells in exhibit(on_simulated().results, "baseline").body if cells[0] == "Smoking")
    assert row[1].startswith(f"{simulated().query('drug == 1').smoker.sum()} (")


def test_imputed_tables_of_covariates_say_that_they_are_averages():
    frame = simulated()
    frame.loc[:29, "marker"] = np.nan
    results = on_simulated(frame, missing_covariates="impute", outcomes={"stroke": STROKE}).results
    draft = compose(results, load_style())
    assert "averages across the imputed data sets" in section(draft.main(), "Abstract")
    for name in ("unmatched", "diagnostics"):
        assert "averages over" in draft.exhibit(draft.exhibits[name])
        assert "Rubin" not in draft.exhibit(draft.exhibits[name])
    smoking = next(cells for cells in draft.exhibits["unmatched"].body if cells[0] == "Smoking")
    assert re.fullmatch(r"[\d.]+%", smoking[1])


def test_a_favorable_outcome_has_a_probability():
    outcomes = {"stroke": STROKE | {"label": "Remission", "favorable": True}}
    page = text(on_simulated(simulated(2000), outcomes=outcomes).results)
    assert "probability of remission" in section(page, "Abstract")
    assert not re.search("risk of remission|remission occurred", page)
    with pytest.raises(StudyError, match="no effect on a survival outcome"):
        on_simulated(outcomes={"died": DIED | {"favorable": True}})


def test_three_groups_have_a_subheading_for_each_comparison():
    results = on_simulated(**THREE_GROUPS, outcomes={"died": DIED | {"times": [3]}}).results
    rows = exhibit(results, "all-estimates").body
    labels = [cells[0] for cells in rows]
    for group, name in ((1, "Low"), (2, "High")):
        below = rows[labels.index(f"{name}-dose users vs nonusers") + 1]
        assert below[0] == "Hazard ratio"
        assert below[-2].startswith(f"{effect(results, 'died', group=group).estimate:.2f} (")
    assert rows[labels.index("Survival at 3 years, % (95% CI)")][5].startswith(
        f"{100 - 100 * results.outcomes[0].after[0].risks[0].risk:.1f} ("
    )
    assert "multiple comparisons across the 3 groups" in text(results)


def test_a_thin_tail_ends_with_the_numbers_at_risk():
    results = on_simulated(design=WEIGHTING, outcomes={"died": DIED}).results
    axes = drawn(exhibit(results, "survival-1")).axes[0]
    assert [line.get_xdata()[-1] for line in axes.lines if line.get_gid() == "curve"] == [8, 8]
    assert "shown up to 8 years." in text(results)
    assert "Each curve ends" not in text(results)


def test_curves_end_with_ten_at_risk():
    frame = simulated()
    frame.loc[frame.groupby("drug").years.idxmax(), "years"] = 10.5  # numbers at risk then go on to 10 years
    results = on_simulated(frame, design=WEIGHTING, outcomes={"died": DIED}).results
    axes = drawn(exhibit(results, "survival-1")).axes[0]
    for line, arm in zip([line for line in axes.lines if line.get_gid() == "curve"], (1, 0), strict=True):
        assert line.get_xdata()[-1] == frame.years[frame.drug == arm].nlargest(10).min()
    assert axes.get_ylabel() == "Survival, %"
    assert "Each curve ends when fewer than 10 patients remain at risk." in text(results)


def test_only_death_from_any_cause_is_the_opposite_of_survival():
    assert all(map(english.is_death, ("Death", "all-cause mortality", "30-day mortality", "death by 1992")))
    assert not any(map(english.is_death, ("cancer death", "death or stroke", "death by suicide")))


def test_ordinals():
    printed = [english.ordinal(number) for number in ("1", "2", "11", "93", "0.1", "97.5")]
    assert printed == ["1st", "2nd", "11th", "93rd", "0.1th", "97.5th"]
