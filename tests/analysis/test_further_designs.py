"""Describe tables, further limits on matches and three-way matching, from the study file to the text."""

import re
from functools import cache

import numpy as np
import pytest
from scipy import stats
from studies import SIMULATED, effect, on_simulated, simulated, supplement, text

from reporter.analysis.few_values import exposures
from reporter.errors import StudyError
from reporter.manuscript.compose import compose
from reporter.masking import shareable
from reporter.study.load import load_study
from reporter.style.journal import load_style

COST = {"outcomes": {"cost": SIMULATED["outcomes"]["cost"]}}
DETAILS = {"describe": {"Operative details": {"minutes": {"unit": "min"}, "drain": {}, "conversion": {}}}}
GROUPS = {"none": "nonusers", "low": "low-dose users", "high": "high-dose users"}
THREE = COST | {
    "treatment": {"column": "dose", "label": "dose", "groups": GROUPS, "control": "none"},
    "score": {"model": "multinomial"},
    "design": {"method": "three_way"},
}
TESTED = {"balance": {"p_values": True}}
LIMITED = {"design": {"exact": ["hospital"], "calipers": {"age": 5}}}


def cohort():
    frame, rng = simulated(), np.random.default_rng(2)
    frame["hospital"] = [f"Saint {number}" for number in rng.integers(0, 12, 600)]
    frame["minutes"] = np.where(rng.random(600) < 0.1, np.nan, rng.normal(180 + 30 * frame.drug, 40).round())
    frame["drain"] = (np.arange(600) % 50 == 0).astype(int)
    frame["conversion"] = np.where(frame.drug == 1, rng.random(600) < 0.3, np.nan)
    return frame


def matched(run, frame):
    """The rows of the matched people, with their sets."""
    sample = run.designs[0].sample
    ids = run.designs[0].cohort.ids[sample.people].astype(int)
    return frame.set_index("id").loc[ids].assign(set=sample.sets)


def rows(results, name):
    return {cells[0]: cells[1:] for cells in compose(results, load_style()).exhibits[name].sheet()}


@cache
def described():
    return on_simulated(cohort(), **COST, **DETAILS, **TESTED)


def test_described_columns_change_nothing_else():
    plain, results = on_simulated(cohort(), **COST).results, described().results
    assert (results.effects, results.flow, results.balance) == (plain.effects, plain.flow, plain.balance)
    assert not any(v.before.test for v in plain.variables) and not plain.score.c_statistics


def test_the_described_table_holds_the_matched_people():
    people, table = matched(described(), cohort()), rows(described().results, "describe-1")
    minutes = people.pivot(index="set", columns="drug", values="minutes")
    cells = table["Minutes, mean (SD), min"]
    assert cells[4:6] == [f"{minutes[g].mean():.1f} ({minutes[g].std():.1f})" for g in (1, 0)]
    test = described().results.analyses["describe"].variables[0].after.test
    assert test.p == pytest.approx(stats.ttest_rel(minutes[1], minutes[0], nan_policy="omit").pvalue)
    converted = people.conversion.dropna()
    assert table["Conversion"][4:] == [
        f"{converted.sum():.0f} ({100 * converted.mean():.1f})",
        "NA",
        "NA",
        "NA",
    ]
    paper = text(described().results)
    assert "No patient was excluded for lacking these data." in paper
    assert "which we did not use to judge balance" in paper


def test_small_counts_take_their_p_values_with_them():
    run = described()
    shared = shareable(run.results.model_copy(update={"min_cell": 11}), exposures(run.designs, 11))
    _, drain, conversion = shared.analyses["describe"].variables
    assert shared.variables[0].after.test and not (
        drain.before.test or drain.after.test or conversion.after.test
    )
    cells = rows(shared, "describe-1")["Drain"]
    assert not any(re.match(r"([1-9]|10) \(", cell) for cell in cells) and cells[0] == "1-20"


def test_imputation_leaves_described_columns_alone():
    frame = cohort()
    frame.loc[::9, "marker"] = np.nan
    settings = THREE | DETAILS | TESTED | {"missing_covariates": "impute", "imputations": 2}
    results = on_simulated(frame, **settings).results
    minutes = results.analyses["describe"].variables[0]
    assert sum(arm.missing for arm in minutes.before.arms) == frame.minutes.isna().sum()
    assert results.outcomes[0].overall.contrasts == 2 and "These data were not imputed" in text(results)


@pytest.mark.parametrize(
    "design", [{}, {"method": "optimal", "ratio": 2}, {"method": "full"}, {"replace": True}]
)
def test_matches_keep_to_their_hospital_and_age(design):
    frame = cohort()
    frame.loc[:6, "hospital"] = None
    run = on_simulated(frame, **COST, design=LIMITED["design"] | design)
    people = matched(run, frame)
    links = people[people.drug == 1].merge(people[people.drug == 0], on="set")
    assert len(links) > 50 and (links.hospital_x == links.hospital_y).all()
    assert 4 < (links.age_x - links.age_y).abs().max() < 5.001
    results = run.results
    assert results.flow.exclusions[0].by_variable == {"hospital": 7}
    assert "Saint" not in results.model_dump_json() and len(results.variables) == 4
    if not design:
        assert "exact matches on hospital, which was not in the propensity score" in text(results)
        assert "Matches were allowed to differ by no more than 5 years in age." in text(results)


@pytest.mark.parametrize("settings", [COST | LIMITED | DETAILS, THREE | DETAILS])
def test_row_order_does_not_matter_without_ids(settings):
    frame = cohort().assign(
        age=lambda f: (f.age // 10) * 10.0, marker=lambda f: f.marker.round(), cost=np.arange(600) % 9
    )
    covariates = {"age": {"type": "continuous"}, "stage": {}}
    first, second = (
        on_simulated(f, **settings, data={}, covariates=covariates).results for f in (frame, frame[::-1])
    )
    assert (first.effects, first.analyses) == (second.effects, second.analyses)


def test_triplets():
    frame = cohort()
    frame.loc[::20, "cost"] = np.nan
    run = on_simulated(frame, **THREE)
    results, people = run.results, matched(run, frame)
    cost = people.pivot(index="set", columns="dose", values="cost").dropna()
    assert {g.after for g in results.groups} == {
        len(people) // 3
    } and results.design.estimand == "ate_matched"
    for group, dose in ((1, "low"), (2, "high")):
        gaps, found = cost[dose] - cost["none"], effect(results, "cost", group=group)
        assert (found.estimate, found.se) == pytest.approx((gaps.mean(), gaps.sem()))
    age = people.groupby("dose").age
    expected = (age.mean()["high"] - age.mean()["low"]) / np.sqrt(age.var()[["high", "low"]].mean())
    assert results.variables[0].after.pairs[2].smd == pytest.approx(expected)
    assert [h.arm for h in results.overlap.further] == [2, 0]
    paper = text(results)
    for words in (
        "matched 1:1:1",
        "without replacement",
        "caliper of 0.2 SD",
        f"the {len(cost)} triplets in which",
    ):
        assert words in paper
    assert (
        "The overall difference among the 3 groups" in paper
        and "High-dose users vs low-dose" in supplement(results)
    )
    other = on_simulated(frame, **THREE | {"treatment": THREE["treatment"] | {"control": "high"}})
    assert set(matched(other, frame).index) == set(people.index)


def test_masked_strata_have_no_made_up_limits():
    results = on_simulated(**COST, design={"method": "stratification", "strata": 5}).results
    ranges = [
        cells[0] for cells in rows(shareable(results.model_copy(update={"min_cell": 5})), "strata").values()
    ]
    assert re.fullmatch(r"Up to 0\.\d+", ranges[1]) and re.fullmatch(r"0\.\d+ or more", ranges[-1])


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"describe": {"A": ["age"]}}, "age is a covariate"),
        ({"describe": {"A": ["cost"]}}, "cost is an outcome"),
        ({"describe": {"A": ["x"], "B": ["x"]}}, "x is in the table A"),
        ({"describe": {"A": []}}, "list the columns"),
        ({"design": {"exact": ["stroke"]}}, "stroke is an outcome"),
        ({"design": {"exact": ["big"]}, "derive": {"big": "cost > 20"}}, "a part of the outcome cost"),
        ({"design": {"calipers": {"height": 5}}}, "height is not a covariate"),
        ({"design": {"calipers": {"age": 5}, "exact": ["age"]}}, "matched exactly"),
        ({"design": {"method": "weighting", "calipers": {"age": 5}}}, "has no effect"),
        ({"design": {"method": "three_way"}}, "exactly three"),
        (THREE | {"design": {"method": "nearest"}}, "method: three_way"),
        (THREE | {"design": {"method": "three_way", "ratio": 2}}, "has no effect"),
    ],
)
def test_refusals(settings, why):
    with pytest.raises(StudyError, match=why):
        load_study(SIMULATED | settings)


def test_refusals_that_need_the_data():
    with pytest.raises(StudyError, match="a caliper needs a number"):
        on_simulated(**COST, design={"calipers": {"stage": 1}})
    with pytest.raises(StudyError, match="fewer than 10 triplets"):
        on_simulated(simulated(90), **THREE)
    frame = cohort()
    frame.loc[0, "hospital"] = None
    with pytest.raises(StudyError, match="hospital is missing in 1 of 600 rows"):
        on_simulated(frame, **COST, **LIMITED, missing_covariates="impute")


def test_corrected_triplets_agree_in_both_log_odds_whichever_group_is_the_reference():
    asked = THREE | {"design": {"method": "three_way", "caliper": "none", "bias_correction": True}}
    run = on_simulated(**asked)
    designed, weights = run.designs[0], run.designs[0].sample.person_weights
    log_odds, cost = designed.score.log_odds, designed.cohort.outcomes["cost"].values
    each = [weights * (designed.cohort.arm == arm) for arm in range(3)]
    for own in each:
        assert np.average(log_odds, 0, own) == pytest.approx(log_odds[weights > 0].mean(axis=0), abs=1e-6)
    expected = np.average(cost, weights=each[2]) - np.average(cost, weights=each[0])
    assert effect(run.results, "cost", group=2).estimate == pytest.approx(expected)
    assert "Without the bias correction, the mean difference for high-dose users was" in text(
        run.results
    ) + supplement(run.results)
    other = on_simulated(**asked | {"treatment": THREE["treatment"] | {"control": "high"}})
    assert np.sort(other.designs[0].sample.weights) == pytest.approx(np.sort(designed.sample.weights))
