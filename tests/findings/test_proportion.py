"""What chance, missing values or one cut of a scale could make the paper overstate."""

import re

import numpy as np
import pytest
from studies import SIMULATED, on_simulated, section, simulated, supplement, text

from reporter.analysis.ticks import until_settled
from reporter.errors import StudyError
from reporter.findings.brief import Brief
from reporter.findings.claims import curves_cross
from reporter.findings.curves import curve_panels
from reporter.manuscript.language import grammar
from reporter.record.effects import Curve
from reporter.record.effects import Test as Check
from reporter.style import resources

ENGLISH = grammar(resources.TEMPLATES / "en")
COST, STROKE, DIED = ({name: SIMULATED["outcomes"][name]} for name in ("cost", "stroke", "died"))
WEIGHTING = {"method": "weighting"}


@pytest.mark.parametrize(
    ("label", "lacking"),
    [
        ("no prior stroke", "with prior stroke"),
        ("a tumor size of at least 2 cm", "with a tumor size below 2 cm"),
        ("a biopsy", "without a biopsy"),
        ("a singleton birth", "with a multiple birth"),
        ("an age of 18 years or older", "younger than 18 years"),
        ("aged 40 to 70 years", "who were not aged 40 to 70 years"),
        ("at least 1 positive node", "with no positive node"),
        ("being employed", "who were not employed"),
        ("at least 1 year of follow-up", None),
        ("no stroke and no cancer", None),
    ],
)
def test_those_who_failed_a_criterion_are_named_by_its_opposite(label, lacking):
    assert ENGLISH.lacking(ENGLISH.as_criterion(label)) == lacking


@pytest.mark.parametrize("with_event", [True, False])
def test_an_outcome_that_is_missing_after_the_primary_event_is_called_selected(with_event):
    data = simulated()
    lacking = data.stroke == 1 if with_event else data.id % 4 == 0
    data.loc[lacking, "cost"] = np.nan
    page = text(on_simulated(data, outcomes=STROKE | COST, design=WEIGHTING).results)
    assert ("missing mainly for patients who had stroke" in section(page, "Discussion")) == with_event


@pytest.mark.parametrize(
    ("early", "margin", "crossed"),
    [(0.04, 0.05, False), (0.04, 0.01, True), (0.1, 0.2, True), (0.01, 0.004, True), (0.01, 0.006, False)],
)
def test_curves_cross_only_by_more_than_chance_or_by_much(early, margin, crossed):
    died = on_simulated(outcomes=DIED).results.outcomes[0]

    def arm(own, risks):
        band = {"low": [r - margin for r in risks], "high": [r + margin for r in risks]}
        return own.model_copy(update={"curve": Curve(times=[1, 2], risks=risks, end=3, at_risk=[], **band)})

    after = [arm(died.after[0], [0.3, 0.4]), arm(died.after[1], [0.3 - early, 0.6])]
    tests = [Check(name="proportional_hazards", p=0.01)]
    assert curves_cross(died.model_copy(update={"after": after, "tests": tests}), 1) == crossed


def test_a_crossing_says_which_group_did_better_and_until_when():
    data, rng = simulated(3000), np.random.default_rng(4)
    # Weibull curves of one scale cross at that scale, and the one with the smaller shape falls first.
    data["years"], data["died"] = 2 * rng.weibull(np.where(data.drug == 1, 0.7, 2)) + 0.001, 1
    page = section(text(on_simulated(data, outcomes=DIED, design=WEIGHTING).results), "Results")
    assert (
        "was higher among users than among nonusers for about the first 2 years and lower thereafter" in page
    )


def test_steps_that_were_thinned_at_different_times_are_no_crossing():
    died = on_simulated(outcomes=DIED).results.outcomes[0]
    curves = (
        Curve(times=[start, 2], risks=risks, end=3, at_risk=[])
        for start, risks in ((0.11, [0.04, 0.3]), (0.13, [0.1, 0.5]))
    )
    after = [arm.model_copy(update={"curve": curve}) for arm, curve in zip(died.after, curves, strict=True)]
    tests = [Check(name="proportional_hazards", p=0.01)]
    assert not curves_cross(died.model_copy(update={"after": after, "tests": tests}), 1)


def test_curves_of_early_events_leave_out_the_flat_years():
    data = simulated()
    data["days"] = np.where(data.died == 1, 10 * data.years, 2000)
    outcomes = {
        "died": {"type": "survival", "label": "Engraftment", "time": "days", "unit": "days", "times": [30]}
    }
    results = on_simulated(data, outcomes=outcomes).results
    (panel,) = curve_panels(Brief(results, ENGLISH), crude=False)
    assert np.quantile(data.days[data.died == 1], 0.9) < panel.last < 200
    assert "by which time most events had occurred" in text(results)


def test_where_odds_are_not_proportional_both_ends_of_the_scale_are_given():
    data = simulated(1500)
    spread = np.random.default_rng(2).normal(0, 1 + data.drug)
    data["grade"] = np.digitize(spread, [-0.7, 0.7])
    outcome = {"type": "ordinal", "label": "Pain severity", "levels": {0: "None", 1: "Some", 2: "Much"}}
    results = on_simulated(data, outcomes={"grade": outcome}, design=WEIGHTING).results
    low, high = (f"{e.estimate:.2f}" for e in results.estimates("grade", "cut_points"))
    said = section(text(results), "Results").split("proportional odds was not met")[1].split("\n")[0]
    assert f"was {low} (" in said and f"and {high} (" in said and "for some or much pain" in said


def test_key_points_give_the_estimates_of_four_groups():
    data = simulated(1200)
    data["site"] = data.id % 4
    groups = {0: "walkers", 1: "runners", 2: "cyclists", 3: "swimmers"}
    treatment = {"column": "site", "label": "sport", "groups": groups, "control": 0}
    study = {"treatment": treatment, "score": {"model": "multinomial"}, "design": WEIGHTING}
    results = on_simulated(data, outcomes=STROKE, **study).results
    points = section(text(results), "Key Points")
    assert all(f"{e.estimate:.2f} (95% CI" in points for e in results.headlines(results.outcomes[0]))


def test_the_abstract_gives_a_secondary_outcome_for_all_of_four_groups_or_for_none():
    data = simulated(1200)
    data["site"] = data.id % 4
    data["cost"] += 5 * (data.site == 3)
    groups = {0: "walkers", 1: "runners", 2: "cyclists", 3: "swimmers"}
    treatment = {"column": "site", "label": "sport", "groups": groups, "control": 0}
    study = {"treatment": treatment, "score": {"model": "multinomial"}, "design": WEIGHTING}
    abstract = section(text(on_simulated(data, outcomes=STROKE | COST, **study).results), "Abstract")
    said = [one for one in abstract.split("**Results:**")[1].split(". ") if "cost" in one.lower()]
    assert len(said) == 1 and len({name in said[0] for name in ("runners", "cyclists", "swimmers")}) == 1


def test_a_landmark_turn_of_phrase_leaves_other_sentences_alone():
    assert ENGLISH.fitted("4 who had death by 1 year") == "4 who had died by 1 year"
    assert ENGLISH.fitted("associated with death by 1 year") == "associated with death by 1 year"


@pytest.mark.parametrize("youngest", [15, 19])
def test_adults_who_were_not_are_left_to_the_author(youngest):
    data = simulated()
    data.loc[data.id % 20 == 0, "age"] = youngest
    page = text(on_simulated(data, outcomes=COST, population="adults with gout").results)
    assert ("some were younger than 18 years" in page) == (youngest < 18)


@pytest.mark.parametrize(("rows", "told"), [(400, False), (8000, True)])
def test_a_spread_that_differs_by_half_is_told_once_it_is_beyond_chance(rows, told):
    data = simulated(rows)
    data["age"] = 60 + np.random.default_rng(3).normal(0, np.where(data.drug == 1, 12.2, 10))
    covariates = {"age": SIMULATED["covariates"]["age"]}
    page = text(on_simulated(data, outcomes=COST, covariates=covariates, design=WEIGHTING).results)
    assert (
        "age had a similar mean in the groups but differed in spread" in section(page, "Discussion")
    ) == told
    assert "spread of age" not in section(page, "Abstract")


def test_a_mothers_traits_are_not_those_of_her_infant():
    data = simulated()
    data["age"] += 5 * data.drug
    covariates = {"age": {"label": "Maternal age", "unit": "years"}, "smoker": {"label": "Paternal smoking"}}
    data.loc[(data.drug == 1) & (data.id % 2 == 0), "smoker"] = 1
    page = text(on_simulated(data, outcomes=COST, covariates=covariates, people="infants").results)
    assert re.search(
        r"paternal smoking \([^)]*\) was more common among users than among nonusers, "
        r"whereas maternal age \([^)]*\) was higher",
        page,
    )


def test_a_missing_exposure_is_named_by_what_was_measured():
    data = simulated()
    data.loc[data.id <= 30, "marker"] = np.nan
    study = {
        "columns": {"marker": {"label": "Hemoglobin level"}},
        "derive": {"low": "marker < 6"},
        "treatment": {"column": "low", "label": "anemia", "treated_name": "cases", "control_name": "others"},
        "covariates": ["age"],
    }
    page = text(on_simulated(data, outcomes=COST, design=WEIGHTING, **study).results)
    assert "excluded 30 with missing data on hemoglobin level" in page


@pytest.mark.parametrize(("late", "whole_axis"), [(0, False), (25, True)])
def test_the_axis_is_kept_where_few_late_events_move_the_curve(late, whole_axis):
    """The 25 are under 5% of the events, but strike nearly half of the 60 who are left."""
    early = np.linspace(0.01, 1, 600)
    follow_up = np.concatenate([early, np.full(1340, 2.0), np.linspace(10, 15, 60)])
    events = np.concatenate([early, np.linspace(10, 15, 60)[:late]])
    assert (until_settled([1], follow_up, events) == 15) == whole_axis


def test_an_unsigned_difference_of_two_categories_is_said_to_be_so():
    covariates = {
        "age": SIMULATED["covariates"]["age"],
        "smoker": {"label": "Smoking", "type": "categorical"},
    }
    page = text(on_simulated(outcomes=COST, covariates=covariates).results)
    assert "covers all of its categories and is unsigned" in page
    assert "more than 2 categories" not in page


def test_a_median_follow_up_that_rests_on_the_last_few_people_gives_way_to_the_longest():
    data = simulated().sort_values("years")
    data["died"] = 1
    data.iloc[-3:, data.columns.get_loc("died")] = 0
    data.iloc[-3:, data.columns.get_loc("years")] = 3 * data.years.max()
    page = text(on_simulated(data, outcomes=DIED, design=WEIGHTING).results)
    longest = re.search(r"maximum follow-up of ([\d.]+) years", section(page, "Abstract"))
    assert float(longest[1]) == pytest.approx(data.years.max(), abs=0.05)
    assert "potential follow-up of" not in page


@pytest.mark.parametrize(
    ("times", "reason"),
    [([1], "it rests on a single time point"), ([0.5, 1], "several comparisons were made")],
)
def test_the_reason_for_caution_counts_the_times_at_which_crossing_curves_differed(times, reason):
    data = simulated(1500)
    draws = np.random.default_rng(2).exponential(size=len(data))
    data["years"], data["died"] = (
        3 * draws ** np.where(data.drug == 1, 0.6, 1) * np.where(data.drug == 1, 1.15, 1),
        1,
    )
    page = text(
        on_simulated(data, outcomes={"died": DIED["died"] | {"times": times}}, design=WEIGHTING).results
    )
    assert f"interpreted with caution because {reason}" in page


@pytest.mark.parametrize(("per_year", "unit"), [(365.25, "days"), (12, "months")])
def test_rates_are_per_person_year_whatever_the_unit_of_a_long_follow_up(per_year, unit):
    def rates(factor, unit):
        data = simulated().assign(years=lambda rows: rows.years * factor)
        outcome = {key: value for key, value in DIED["died"].items() if key != "times"} | {"unit": unit}
        page = section(text(on_simulated(data, outcomes={"died": outcome}).results), "Results")
        return re.search(r"[\d.]+ vs [\d.]+ per \d+ person-\w+", page)[0]

    assert rates(per_year, unit) == rates(1, "years")
    assert rates(1, "days").endswith("person-days")


def test_the_outer_bands_of_an_exposure_end_where_eligibility_did():
    study = {
        "derive": {"band": 'cut(cost, [12], ["cheap", "dear"])'},
        "treatment": {"column": "band", "treated": "dear", "label": "cost"},
        "eligibility": [{"column": "cost", "min": 5, "max": 30}],
    }
    page = text(on_simulated(outcomes=STROKE, covariates=["marker"], **study).results).replace("\\", "")
    assert "cheap (5 to <12) or dear (12 to 30)" in page


def test_the_authors_definition_is_in_the_text_and_the_rule_in_the_supplement():
    settings = {"derive": {"costly": "cost > 0"}, "defined_as": {"costly": "any bill at all"}}
    results = on_simulated(
        outcomes={"costly": {"type": "binary", "label": "a costly stay"}}, **settings
    ).results
    assert "defined as any bill at all" in section(text(results), "Abstract")
    assert "above 0" not in text(results) and "above 0" in supplement(results)
    with pytest.raises(StudyError, match="stroke is not under derive"):
        on_simulated(defined_as={"stroke": "an infarct"})


def test_the_coding_of_a_status_is_left_to_the_table_of_definitions():
    outcomes = {"gone": DIED["died"] | {"label": "death"}}
    results = on_simulated(derive={"gone": "died > 0"}, outcomes=outcomes).results
    assert "above 0" not in text(results) and "above 0" in supplement(results)


def test_a_crude_estimate_is_never_called_one_at_baseline():
    data = simulated(3000)
    data["cost"] = data.age + np.random.default_rng(0).normal(0, 5, len(data))
    abstract = section(
        text(on_simulated(data, outcomes=COST, design={"method": "regression"}).results), "Abstract"
    )
    assert "Before adjustment, the mean difference" in abstract


@pytest.mark.parametrize("design", [{"method": "full"}, {"ratio": 3}, {"replace": True}, WEIGHTING])
def test_the_note_on_square_brackets_goes_with_the_brackets(design):
    page = text(on_simulated(outcomes=COST, design=design).results)
    table = page.partition("{#tbl-baseline")[2].partition("{#tbl-")[0]
    assert "Standardized" in table or "SMD" in table
    assert ("square brackets" in table) == bool(re.search(r"\d \\\[\d+\.\d\\\] *\|", table))


def test_a_mothers_race_is_not_said_of_her_infant():
    data = simulated()
    data["race"] = np.where(np.arange(len(data)) % np.where(data.drug, 2, 8), "White", "Black")
    settings = {"people": "infants", "covariates": {"race": {"label": "Maternal race"}, "age": {}}}
    found = section(text(on_simulated(data, outcomes=COST, **settings).results), "Results")
    assert "maternal race (" in found and not re.search("often (White|Black)", found)


@pytest.mark.parametrize(
    ("label", "name", "said"),
    [
        ("stenting", "stent recipients", "receiving stenting"),
        ("trainee involvement", "patients treated with a trainee", "trainee involvement"),
    ],
)
def test_only_what_was_given_is_said_to_be_received(label, name, said):
    treatment = SIMULATED["treatment"] | {"label": label, "treated_name": name}
    assert f"the probability of {said} conditional" in text(
        on_simulated(treatment=treatment, outcomes=COST).results
    )
