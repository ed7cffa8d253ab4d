"""What an author would otherwise rewrite: directions, order, and saying each thing once."""

import re

import pytest
from studies import SIMULATED, on_simulated, section, simulated, supplement, text

from reporter.audit import audit_file
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight, ranked
from reporter.findings.curves import curve_panels
from reporter.findings.limitations import limitations
from reporter.manuscript.language import grammar
from reporter.record.effects import SeedSpread
from reporter.style import resources

ENGLISH = grammar(resources.TEMPLATES / "en")
COST, DIED = ({name: SIMULATED["outcomes"][name]} for name in ("cost", "died"))


@pytest.mark.parametrize(
    ("groups", "said"),
    [
        (["men with gout", "men without gout"], ["had gout", "did not"]),
        (["men who took aspirin", "men who did not take aspirin"], ["took aspirin", "did not"]),
        (["men given A", "men given B"], ["were given A", "were given B"]),
        (["men with T1", "men without surgery"], ["had T1", "did not have surgery"]),
        (["smokers", "nonsmokers"], ["were smokers", "were nonsmokers"]),
        (["older men", "younger men"], []),
        (["men whose wives smoked", "men whose wives did not"], []),
    ],
)
def test_a_group_follows_its_count_as_what_it_did_or_was(groups, said):
    assert ENGLISH.predicates(groups, "men") == said


@pytest.mark.parametrize(
    ("label", "adjective"),
    [
        ("Black race", "Black"),
        ("Age 80 years or older", "aged 80 years or older"),
        ("Married", "married"),
        ("Current smoking", "current smokers"),
        ("Self-employment", "self-employed"),
        ("Passive smoking", None),
        ("Urgent", None),
        ("Diabetes", None),
    ],
)
def test_only_what_people_can_be_is_an_adjective(label, adjective):
    assert ENGLISH.as_adjective(label) == adjective


@pytest.mark.parametrize(
    ("bare", "fitted"),
    [
        ("had a lower mean education (7 vs 10 years).", "had fewer years of education (mean, 7 vs 10)."),
        (
            "defined it as pain score at 30 minutes above 0.",
            "defined it as a pain score above 0 at 30 minutes.",
        ),
        ("defined as albumin below 3 g/dL.", "defined as an albumin below 3 g/dL."),
        ("defined as platelets below 100.", "defined as platelets below 100."),
        ("The outcome was hospital stay.", "The outcome was length of hospital stay."),
        ("The outcome was length of stay.", "The outcome was length of stay."),
    ],
)
def test_labels_get_the_words_that_they_need(bare, fitted):
    assert ENGLISH.fitted(bare) == fitted


@pytest.mark.parametrize("treated", [0, 1])
def test_baseline_differences_point_the_way_that_the_data_do(treated):
    data = simulated()
    data["marker"] += 3 * data.drug
    covariates = {
        "marker": {"label": "Marker", "summary": "mean"},
        "age": {"label": "Age", "summary": "mean"},
    }
    treatment = {"column": "drug", "treated": treated, "treated_name": "cases", "control_name": "others"}
    study = {"covariates": covariates, "treatment": treatment, "design": {"method": "regression"}}
    results = section(text(on_simulated(data, outcomes=COST, **study).results), "Results")
    own, other = (data[data.drug == arm].mean(numeric_only=True) for arm in (treated, 1 - treated))
    assert (
        f"were {'older' if own.age > other.age else 'younger'} (mean, {own.age:.1f} vs {other.age:.1f}"
        in results
    )
    assert f"had a {'higher' if treated else 'lower'} mean marker" in results


def test_limitations_are_counted_by_topic_and_the_gravest_leads():
    weights = {
        "excluded": 1,
        "unmeasured": 1,
        "censoring": 1,
        "imprecise": 3,
        "imbalance": 2,
        "few_at_risk": 1,
    }
    found = list(limitations(ranked(Caveat(kind, Weight(weight)) for kind, weight in weights.items())))
    assert [(one.key.split(".")[1], one.connective) for one in found] == [
        ("opening", ""),
        ("imprecise", "1"),
        ("few_at_risk", ""),
        ("unmeasured", "2"),
        ("imbalance", ""),
        ("excluded", "last"),
    ]


def test_what_every_analysis_assumes_is_in_the_supplement():
    results = on_simulated(outcomes=DIED).results
    assert "censoring was unrelated" in supplement(results)
    assert not re.search("censoring was unrelated|Assumptions|Further Checks", text(results))
    assert "There was no evidence of nonproportional hazards" in section(text(results), "Results")


@pytest.mark.parametrize(("smd", "failed"), [(0.3, False), (0.6, True)])
def test_a_design_that_failed_is_the_first_caveat(smd, failed):
    results = on_simulated(outcomes=COST).results
    first, *rest = results.variables
    worse = first.model_copy(update={"after": first.after.model_copy(update={"smd": smd})})
    main = text(results.model_copy(update={"variables": [worse, *rest]}))
    assert ("However, adjustment did not make the groups comparable" in section(main, "Key Points")) == failed


def test_a_difference_that_rounds_to_the_threshold_is_only_narrowly_balanced():
    results = on_simulated(outcomes=COST, design={"method": "weighting", "estimand": "ato"}).results
    first, *rest = results.variables
    close = first.model_copy(update={"after": first.after.model_copy(update={"smd": 0.09991})})
    assert "although only narrowly for age" in text(results.model_copy(update={"variables": [close, *rest]}))


@pytest.mark.parametrize(("kind", "said"), [("historically controlled study", True), ("cohort study", False)])
def test_earlier_controls_reach_the_conclusions(kind, said):
    main = text(on_simulated(outcomes=COST, study_type=kind).results)
    assert ("Other changes over time" in section(main, "Abstract")) == said


@pytest.mark.parametrize("times", [1.5, 3])
def test_the_abstract_gives_a_crude_estimate_that_adjustment_halved(times):
    results = on_simulated(outcomes=COST).results
    size = times * results.effects[0].estimate
    crude = {"estimate": size, "ci": (size - 1, size + 1)}
    effects = [e.model_copy(update=crude) if e.analysis == "crude" else e for e in results.effects]
    abstract = section(text(results.model_copy(update={"effects": effects})), "Abstract")
    assert ("before matching, the mean difference" in abstract.lower()) == (times > 2)


def test_imputed_numbers_at_risk_start_at_the_number_matched():
    data = simulated()
    data.loc[::7, "marker"] = None
    for seed in (1, 2, 3):
        study = {"missing_covariates": "impute", "imputations": 2, "seed": seed, "design": {"caliper": 0.02}}
        (outcome,) = on_simulated(data, outcomes=DIED, **study).results.outcomes
        assert [arm.curve.at_risk[0] for arm in outcome.after] == [arm.n for arm in outcome.after]


def test_times_from_a_landmark_say_so_wherever_they_stand():
    main = text(on_simulated(outcomes={"died": DIED["died"] | {"landmark": 1, "times": [3]}}).results)
    assert all("3 years after the landmark" in section(main, part) for part in ("Abstract", "Results"))
    assert "Times are counted from the landmark at 1 year." in main


def test_a_paper_with_one_covariate_audits_complete(tmp_path):
    study = {"covariates": {"age": SIMULATED["covariates"]["age"]}, "rationale": {"basis": "all_measured"}}
    main = text(on_simulated(outcomes=COST, **study).results)
    (tmp_path / "paper.qmd").write_text(main, encoding="utf-8")
    assert "conditional on age" in main and not audit_file(tmp_path / "paper.qmd").missing


@pytest.mark.parametrize(
    ("label", "plural"), [("spider angiomas", True), ("cancer of the pancreas", False), ("pancreas", False)]
)
def test_labels_that_end_in_as_can_be_plural(label, plural):
    assert ENGLISH.is_plural(label) == plural


@pytest.mark.parametrize(("significant", "said"), [(0, "in none of 20"), (6, "in only 6 of 20"), (19, None)])
def test_repeats_that_often_disagree_are_counted_in_the_conclusions(significant, said):
    results = on_simulated(outcomes=COST).results
    estimate = results.effects[0].estimate
    spread = SeedSpread(seeds=20, low=0.9 * estimate, high=1.1 * estimate, significant=significant)
    outcome = results.outcomes[0].model_copy(update={"seed_spread": spread})
    main = text(results.model_copy(update={"outcomes": [outcome]}))
    found = re.search(r"significant (in [^.]*20) repeats", section(main, "Abstract"))
    assert (found and found[1]) == said
    assert "equally close matches" in section(main, "Discussion")


def test_unadjusted_groups_have_one_interval_for_their_median():
    (outcome,) = on_simulated(
        outcomes={"died": DIED["died"] | {"times": []}}, design={"method": "adjustment"}
    ).results.outcomes
    assert [arm.median for arm in outcome.after] == [arm.median for arm in outcome.before]


def test_deaths_that_compete_do_not_pass_for_all_deaths():
    relapse = {
        "label": "relapse",
        "column": "cause",
        "event": 1,
        "competing": [2],
        "competing_label": "death",
    }
    main = text(on_simulated(outcomes={"relapse": DIED["died"] | relapse}).results)
    assert "Death without prior relapse, a competing event, occurred in" in main


def test_medians_that_point_against_the_standardized_difference_give_way_to_means():
    frame = simulated()
    frame["age"] += 60 - frame.groupby("drug").age.transform("median") - 0.5 * frame.drug
    frame.loc[(frame.drug == 1) & (frame.age > 62), "age"] += 4
    covariates = {"age": SIMULATED["covariates"]["age"] | {"summary": "median"}}
    main = text(on_simulated(frame, outcomes=COST, covariates=covariates).results)
    assert frame.groupby("drug").age.median().idxmax() == 0 and "were older (mean, " in main


def test_a_large_group_s_curve_does_not_end_before_a_small_group_s():
    frame = simulated()
    frame = frame[(frame.drug == 0) | (frame.id <= 80)].copy()
    frame.loc[frame.index[frame.drug == 1][:4], "years"] = 9.7
    results = on_simulated(frame, outcomes=DIED, design={"method": "regression"}).results
    [panel] = curve_panels(Brief(results, ENGLISH), crude=True)
    assert panel.curves[0].thins_at < panel.curves[1].thins_at and panel.ends[0] >= panel.ends[1]


@pytest.mark.parametrize(
    ("label", "word"),
    [("vaccine uptake", "probability"), ("collection of results", "probability"), ("poor adherence", "risk")],
)
def test_nobody_is_at_risk_of_what_they_gain(label, word):
    outcome = {"stroke": {"type": "binary", "label": label}}
    abstract = section(text(on_simulated(simulated(2000), outcomes=outcome).results), "Abstract")
    assert set(re.findall(rf"(risk|probability) of {label}", abstract)) == {word}


def test_a_few_long_follow_ups_leave_the_drawn_curve_its_ticks():
    frame = simulated()
    frame.loc[:4, "years"] = 45
    [outcome] = on_simulated(frame, outcomes=DIED, design={"method": "weighting"}).results.outcomes
    assert outcome.ticks[:5] == [0, 2.5, 5, 7.5, 10]


def test_key_points_count_those_whose_outcome_is_known():
    frame = simulated()
    results = on_simulated(frame.assign(cost=frame.cost.where(frame.id > 40)), outcomes=COST).results
    analyzed = sum(arm.n for arm in results.outcomes[0].after)
    assert analyzed < sum(group.after for group in results.groups)
    assert f"of {analyzed} matched patients with outcome data" in text(results)


@pytest.mark.parametrize(("high", "in_main"), [(1.1, False), (3, True)])
def test_repeat_matchings_are_reported_for_a_secondary_outcome_too(high, in_main):
    results = on_simulated(outcomes=COST | {"stroke": SIMULATED["outcomes"]["stroke"]}).results
    [lead] = results.headlines(results.outcomes[1])
    spread = SeedSpread(
        seeds=20, low=lead.estimate, high=high * lead.estimate, significant=20 * lead.excludes_null
    )
    outcomes = [results.outcomes[0], results.outcomes[1].model_copy(update={"seed_spread": spread})]
    results = results.model_copy(update={"outcomes": outcomes})
    assert ["for stroke ranged from" in page for page in (text(results), supplement(results))] == [
        in_main,
        not in_main,
    ]


def test_estimators_that_must_agree_are_no_check_on_each_other():
    study = {
        "covariates": {"stage": SIMULATED["covariates"]["stage"]},
        "design": {"method": "standardization"},
    }
    main = text(on_simulated(outcomes=COST, **study).results)
    assert "necessarily gave the same estimate" in main and "similar estimates" not in main


def test_a_caveat_about_two_of_three_groups_names_them():
    groups = {"none": "nonusers", "low": "low-dose users", "high": "high-dose users"}
    relapse = {"label": "relapse", "column": "cause", "event": 1, "competing": [2], "times": [0.3]}
    results = on_simulated(
        treatment={"column": "dose", "label": "statin dose", "groups": groups, "control": "none"},
        score={"model": "multinomial"},
        design={"method": "weighting"},
        outcomes={"relapse": DIED["died"] | relapse},
    ).results
    said = r"differed between (low|high)-dose users and nonusers, the difference in cumulative incidence"
    assert re.search(said, section(text(results), "Discussion"))
