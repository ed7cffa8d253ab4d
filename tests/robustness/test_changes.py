"""Sensitivity analyses that change the covariates, missing data or outcome, and subgroups of any outcome."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from studies import SIMULATED, methods_in_full, on_simulated, simulated

from reporter.errors import DoubtfulData, StudyError
from reporter.findings import ladder, sensitivity, subgroups
from reporter.findings.contrasts import contrasts
from reporter.findings.statements import Statement
from reporter.manuscript import subgroups as subgroup_exhibits
from reporter.manuscript.compose import page_of
from reporter.masking import shareable
from reporter.record.ranges import masked
from reporter.study.load import load_study
from reporter.style.journal import load_style

_, STROKE, DIED = SIMULATED["outcomes"].values()
EXTRA = {"label": "BMI", "role": "balance_only"}
BASE = {"covariates": SIMULATED["covariates"] | {"bmi": EXTRA}, "outcomes": {"died": DIED}}
IMPUTE = {"missing_covariates": "impute", "imputations": 2}
CANCER = {"column": "cause", "event": 1, "competing": 2, "label": "Cancer death"}


@cache
def cohort():
    frame, rng = simulated(400), np.random.default_rng(3)
    frame["bmi"] = np.where(rng.random(400) < 0.1, np.nan, rng.normal(26, 4, 400).round(1))
    frame.loc[rng.random(400) < 0.1, "marker"] = np.nan
    frame["start"] = pd.Timestamp("2010-01-01")
    frame["seen"] = frame.start + pd.to_timedelta((frame.years * 365).round() + 1, "D")
    frame["death"] = frame.seen.where(frame.died == 1)
    return frame


def study(**changes):
    return on_simulated(cohort().copy(), **BASE | changes).results


def modeling(*names):
    each = BASE["covariates"].items()
    return {"covariates": {n: c | {"role": "confounder" if n in names else "balance_only"} for n, c in each}}


def died(**changes):
    return {"outcomes": {"died": DIED | changes}}


DATED = {"time": {"start": "start", "events": "death", "last_seen": "seen"}, "report_in": "years"}
EVERY = modeling(*BASE["covariates"])
# Each variant, and the changes that make it a study of its own.
ALONE = {
    "added": ({"covariates": {"add": "bmi"}}, EVERY),
    "dropped": ({"covariates": {"drop": "marker"}}, modeling("age", "smoker", "stage")),
    "listed": ({"covariates": ["age", "bmi"]}, modeling("age", "bmi")),
    "imputed": ({"missing_covariates": "impute", "covariates": {"add": "bmi"}}, IMPUTE | EVERY),
    "landmark": ({"outcome": {"landmark": 1}}, died(landmark=1)),
    "censored": ({"outcome": {"censor_at": 3}}, died(censor_at=3)),
    "cancer": ({"outcome": CANCER}, died(**CANCER)),
    "dated": ({"outcome": DATED | {"label": "Dated"}}, {"outcomes": {"died": DATED | {"type": "survival"}}}),
    "regression": ({"design": {"method": "regression"}}, {"design": {"method": "regression"}}),
}


@cache
def varied():
    variants = [{"label": label, **variant} for label, (variant, _) in ALONE.items()]
    twice = {"label": "twice", "outcome": {"adjust": ["age"]}}
    return study(sensitivity=[*variants, twice], imputations=2)


def numbers(effects):
    return [(e.measure, e.estimate, e.ci, e.p) for e in effects]


def said(items):
    return [item for item in items if isinstance(item, Statement)]


@pytest.mark.parametrize("label", ALONE)
def test_a_variant_equals_the_same_study_as_a_primary_analysis(label):
    alone, variant = study(**ALONE[label][1]), next(v for v in varied().sensitivity if v.label == label)
    assert numbers(varied().estimates("died", variant.analysis)) == numbers(
        alone.headlines(alone.outcomes[0])
    )
    assert variant.eligible == [group.before for group in alone.groups]
    assert variant.events == [arm.events for arm in alone.outcomes[0].after]


def test_a_variant_with_adjust_gives_the_regression_and_the_primary_analysis_is_untouched():
    alone = study(**died(adjust=["age"]))
    assert numbers(varied().estimates("died", "sensitivity:twice")) == numbers(
        alone.estimates("died", "adjusted")
    )
    assert varied().estimates("died") == alone.estimates("died")


def test_complete_cases_and_no_landmark_beside_a_primary_analysis_that_has_both():
    variant = {"label": "B", "missing_covariates": "complete_cases", "outcome": {"landmark": 0}}
    results = study(**IMPUTE, **died(landmark=1), sensitivity=[variant])
    assert numbers(results.estimates("died", "sensitivity:B")) == numbers(varied().estimates("died")[:1])
    keys = [s.key for s in said(sensitivity.methods(page_of(results, load_style()).brief))]
    assert keys[2:4] == ["changes.step.no_landmark", "changes.step.complete"]


def test_the_table_runs_from_crude_to_fully_adjusted():
    rows = [
        row.facts.analysis.removeprefix("sensitivity:")
        for row in ladder.rows(varied(), contrasts(varied())[0])
    ]
    assert rows[:7] == ["crude", "listed", "dropped", "primary", "twice", "added", "imputed"]
    assert len(rows) == len(varied().sensitivity) + 2


def test_the_methods_say_what_each_changed():
    words = methods_in_full(varied())
    for expected in (
        "“added” added BMI to the covariates. It excluded patients with a missing value",
        "“dropped” left HbA1c out of the covariates",
        "missing data on HbA1c and BMI by multiple imputation with chained equations (2 data sets)",
        "at risk of death at 1 year, and counted time from that landmark",
        "“cancer” took cancer death as the outcome. It treated another event as a competing event",
    ):
        assert expected in words


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ({"covariates": {"add": "weight"}}, "weight is not a covariate.*balance_only"),
        ({"covariates": {"add": "age"}}, "adjusts for age already"),
        ({"covariates": {"drop": "bmi"}}, "does not adjust for bmi"),
        ({"covariates": list(SIMULATED["covariates"])}, "repeats the primary analysis"),
        ({"covariates": {"drop": "stage"}, "design": {"exact": "stage"}}, "still be matched on"),
        ({"missing_covariates": "complete_cases"}, "that of the primary analysis already"),
        ({"missing_covariates": "impute", "score": {"refine": True}}, "a different model"),
        ({"outcome": {"column": "cause", "event": 1}}, "needs its name"),
        ({"outcome": {"type": "binary"}}, "could not be compared"),
        ({"outcome": {"report_in": "days"}}, "primary outcome's unit"),
        ({"outcome": {"landmark": 3, "censor_at": 2}}, "later than the landmark"),
        ({"outcome": {"column": "smoker", "label": "X"}}, "smoker is an outcome"),
    ],
)
def test_what_cannot_work_is_refused(variant, message):
    with pytest.raises(StudyError, match=message):
        load_study(SIMULATED | BASE | {"sensitivity": [{"label": "B", **variant}]})


def test_the_column_of_a_variant_is_checked_and_the_answer_leaves_the_primary_outcome_alone():
    frame = simulated(200).assign(other=lambda f: f.cost.mask(f.id % 20 == 0, 9999))
    with pytest.raises(DoubtfulData, match=r"(?s)analysis “B”.*columns\.other\.missing"):
        on_simulated(frame, sensitivity=[{"label": "B", "outcome": {"column": "other", "label": "Other"}}])


def test_a_definition_that_counts_a_few_more_events_is_withheld():
    frame = simulated()
    for name, more in (("few", 3), ("many", 60)):
        frame[name] = frame.stroke
        frame.loc[frame.query("stroke == 0").groupby("drug").head(more).index, name] = 1
    variants = [{"label": name, "outcome": {"column": name, "label": name}} for name in ("few", "many")]
    full = on_simulated(
        frame, outcomes={"stroke": STROKE}, design={"method": "weighting"}, sensitivity=variants
    )
    shared = shareable(full.results.model_copy(update={"min_cell": 11}))
    assert not shared.estimates("stroke", "sensitivity:few")
    assert [q.reason for q in shared.sensitivity[0].inestimable] == ["masked"]
    assert shared.estimates("stroke", "sensitivity:many")


def test_the_size_of_a_cohort_with_other_gaps_is_withheld():
    shared = shareable(varied().model_copy(update={"min_cell": 5}))
    for variant in shared.sensitivity[:4]:
        assert all(map(masked, [*variant.eligible, *variant.analyzed])) and not variant.events


def test_subgroups_of_another_outcome_equal_those_of_the_study_that_it_leads():
    plan = {"by": "smoker", "outcomes": ["died", "stroke"], "curves": True}
    both = study(outcomes={"stroke": STROKE, "died": DIED}, subgroups=plan)
    alone = study(subgroups="smoker")
    assert [split.outcome for split in both.subgroups] == [None, "died"]
    assert both.subgroups[1].interactions == alone.subgroups[0].interactions
    for level, own in zip(both.subgroups[1].levels, alone.subgroups[0].levels, strict=True):
        assert both.estimates("died", level.analysis) == alone.estimates("died", level.analysis)
        assert level.events == own.events
    smokers = study(eligibility=[{"column": "smoker", "min": 1}])
    # A subgroup's numbers at risk are given at the times of the whole study's.
    own, ticks = smokers.outcomes[0], both.outcomes[1].ticks
    for arm, alone_arm in zip(both.subgroups[1].levels[1].curves.after, own.after, strict=True):
        at_risk = [n for tick, n in zip(own.ticks, alone_arm.curve.at_risk, strict=True) if tick in ticks]
        curve = alone_arm.curve.model_copy(update={"at_risk": at_risk})
        assert arm == alone_arm.model_copy(update={"curve": curve})
    page = page_of(both, load_style())
    assert [exhibit.id for exhibit in subgroup_exhibits.exhibits(page)] == [
        *("subgroups", "subgroups-forest", "subgroups-outcome-2"),
        *("subgroups-outcome-2-forest", "subgroups-outcome-2-curves-1"),
    ]
    assert said(subgroups.results(page.brief))[-1].see == ("subgroups-outcome-2-curves-1",)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"subgroups": {"by": "stage", "outcomes": "dead"}}, "dead is not an outcome"),
        ({"subgroups": {"outcomes": "died"}}, "subgroups.by: is required"),
        ({"subgroups": {"by": "stage", "curves": True}}, "needs a survival outcome"),
        ({"subgroups": {"by": "stage", "outcomes": "died", "curves": True}, "min_cell": 5}, "small counts"),
    ],
)
def test_subgroups_that_cannot_work_are_refused(changes, message):
    with pytest.raises(StudyError, match=message):
        load_study(SIMULATED | changes)
