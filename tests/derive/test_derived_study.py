"""Whole studies: the same numbers as from columns made beforehand, and what the paper says of them."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import repeated
import studies

import reporter
from reporter.manuscript.compose import compose
from reporter.manuscript.definitions import in_words
from reporter.masking import shareable
from reporter.record.ranges import masked
from reporter.style.journal import load_style


@cache
def raw():
    rng, frame = np.random.default_rng(5), studies.simulated(500)
    n, day = len(frame), pd.Timedelta(days=1)
    frame["op"] = pd.Timestamp("2010-01-01") + rng.integers(0, 1500, n) * day
    frame["birth"] = frame.op - (frame.age * 365.25).round() * day
    frame["weight"], frame["height"] = rng.normal(75, 10, n).round(1), rng.normal(170, 8, n).round(1)
    frame["days"] = np.ceil(frame.years * 365.25)
    end = frame.op + frame.days * day
    frame["death"], frame["seen"] = end.where(frame.died == 1), end.where(frame.died == 0)
    frame["relapse_day"] = np.ceil(frame.days * rng.random(n)).where(rng.random(n) < 0.3)
    frame["relapse"] = frame.op + pd.to_timedelta(frame.relapse_day, "D")
    frame["home"] = frame.op + rng.integers(1, 30, n) * day
    frame["leak"] = (rng.random(n) < 0.2).astype(int)
    return frame.drop(columns="age")


def made_beforehand():
    frame = raw().copy()
    ages = zip(frame.birth, frame.op, strict=True)
    frame["age"] = [op.year - born.year - ((op.month, op.day) < (born.month, born.day)) for born, op in ages]
    frame["bmi"] = frame.weight / (frame.height / 100) ** 2
    frame["log_marker"] = np.log(frame.marker)
    frame["group"] = pd.cut(frame.age, [0, 55, 65, 200], right=False, labels=["<55", "55 to <65", "≥65"])
    frame["advanced"] = frame.stage.isin(["II", "III"]).astype(int)
    frame["exposed"] = (frame.dose != "none").astype(int)
    frame["stay"] = (frame.home - frame.op).dt.days
    frame["complication"] = frame.leak | frame.stroke
    frame["recent"] = (frame.op >= "2011-01-01").astype(int)
    frame["failed"] = (frame.relapse.notna() | frame.death.notna()).astype(int)
    frame["free"] = frame.relapse_day.fillna(frame.days)
    return frame


DERIVE = {
    "age": "age(birth, op)",
    "bmi": "weight / (height / 100)^2",
    "log_marker": "log(marker)",
    "group": "cut(age, [55, 65])",
    "advanced": 'stage in ["II", "III"]',
    "exposed": 'dose != "none"',
    "stay": "days(op, home)",
    "complication": "leak or stroke",
    "recent": "op >= 2011-01-01",
}
SHARED = {
    "data": {"id": "id"},
    "people": "patients",
    "treatment": {"column": "exposed", "label": "statin use"},
    "eligibility": [{"column": "bmi", "min": 18.5}],
    "covariates": {"age": {}, "bmi": {}, "log_marker": {}, "advanced": {}, "group": {"role": "balance_only"}},
    "rationale": studies.RATIONALE,
    "design": {"exact": ["advanced"]},
}
FURTHER = {
    "subgroups": ["group"],
    "sensitivity": [{"label": "Recent", "eligibility": [{"column": "recent", "one_of": 1}]}],
}
OTHERS = {"stay": {"type": "continuous", "label": "Hospital stay"}, "complication": {"type": "binary"}}
YEARS = {"type": "survival", "report_in": "years", "times": [3]}
OS = YEARS | {"label": "overall survival", "event_label": "death"}
OS |= {"time": {"start": "op", "events": "death", "last_seen": "seen"}}
DFS = YEARS | {"label": "relapse or death", "time": OS["time"] | {"events": ["relapse", "death"]}}
COLUMNS = {
    "op": {"label": "Date of surgery"},
    "seen": {"label": "Last contact"},
    "home": {"label": "Discharge"},
}
DERIVED = SHARED | {"derive": DERIVE, "columns": COLUMNS}


def numbers(results):
    return [
        results.to_frame().fillna("").to_numpy().tolist(),
        [(row.smd_before, row.smd_after) for row in results.balance],
        [(o.before, o.after) for o in results.outcomes],
    ]


@cache
def whole():
    return studies.run(DERIVED | FURTHER | {"outcomes": {"dfs": DFS, "os": OS} | OTHERS}, raw()).results


def test_derived_columns_give_exactly_the_numbers_of_columns_made_beforehand():
    outcomes = {
        "dfs": YEARS | {"column": "failed", "time": "free", "unit": "days"},
        "os": YEARS | {"column": "died", "time": "days", "unit": "days"},
    }
    plain = studies.run(SHARED | FURTHER | {"outcomes": outcomes | OTHERS}, made_beforehand()).results
    assert {e.analysis.split(":")[0] for e in plain.effects} == {
        "primary",
        "crude",
        "subgroup",
        "sensitivity",
    }
    assert numbers(whole()) == numbers(plain)


def test_the_order_of_the_rows_does_not_matter():
    study = DERIVED | {"data": {}, "outcomes": {"os": OS} | OTHERS}
    shuffled = raw().sample(frac=1, random_state=1)
    assert numbers(studies.run(study, shuffled).results) == numbers(studies.run(study, raw()).results)


LANDMARK = DERIVED | {"outcomes": {"os": OS | {"landmark": 1, "censor_at": 6}} | OTHERS}


@cache
def at_landmark():
    early = {"type": "binary", "label": "relapse by 3 years", "within": 1096}
    early["time"] = {"start": "op", "events": "relapse", "last_seen": ["seen", "death"]}
    more = {"dfs": DFS | {"landmark": 1}, "early": early}
    return studies.run(LANDMARK | {"outcomes": LANDMARK["outcomes"] | more}, raw()).results


def test_a_landmark_gives_the_analysis_of_those_who_reached_it():
    frame = made_beforehand().query("days > 365.25")
    frame = frame.assign(
        died=frame.died * (frame.days <= 2191.5), days=frame.days.clip(upper=2191.5) - 365.25
    )
    outcomes = {"os": YEARS | {"column": "died", "time": "days", "unit": "days"}} | OTHERS
    plain = studies.run(SHARED | {"outcomes": outcomes}, frame).results
    assert [e for e in at_landmark().effects if e.outcome in outcomes] == plain.effects


@pytest.mark.usefixtures("blank_figures")
def test_a_design_needs_no_outcome_and_is_that_of_the_build(tmp_path):
    blind = raw().drop(columns=["death", "seen", "relapse", "home", "leak", "stroke"])
    study = DERIVED | {"outcomes": {"dfs": DFS, "os": OS} | OTHERS}
    assert reporter.design(study, data=blind, out=tmp_path / "a", to="").results.balance == whole().balance
    designed = reporter.design(LANDMARK, data=raw().drop(columns="home"), out=tmp_path / "b", to="").results
    assert (designed.balance, designed.outcomes) == (at_landmark().balance, [])


def test_the_methods_define_the_exposure_and_each_outcome():
    methods = studies.section(studies.text(whole()), "Methods") + studies.supplement(whole())
    for sentence in (
        "The exposure was statin use, defined as [dose]{.gap} other than “none”",
        "We defined overall survival as the time from the date of surgery to death.",
        "Patients with no event were censored at last contact.",
        "the time from the date of surgery to relapse or death, whichever came first",
        "We calculated hospital stay as the number of days from the date of surgery to discharge.",
        "We defined complication as [leak]{.gap} or stroke.",
    ):
        assert sentence in methods


def test_the_paper_counts_those_who_did_not_reach_a_landmark_or_a_time():
    frame, text = made_beforehand().query("bmi >= 18.5"), studies.text(at_landmark())
    left = frame.query("days > 365.25")
    lost = left.query("days < 1096 and relapse_day.isna()")
    for sentence in (
        "restricted to patients who were still in follow-up at 1 year after the date of surgery "
        "and had not died by then. The propensity score was estimated in this cohort.",
        "times are counted from the landmark at 1 year",
        f"{len(frame) - len(left)} who had died by 1 year",
        "no longer at risk at the landmark were left out of the analysis of relapse or death only",
        "whose follow-up ended before 1096 days without the event were left out",
        "was censored at 6 years after the date of surgery",
    ):
        assert sentence in text
    short = [f.short for f in at_landmark().flow.definitions.follow_up if f.short]
    assert short == [(left.free <= 365.25).sum(), len(lost)]


def test_a_small_loss_is_masked():
    study = DERIVED | {"outcomes": {"os": {"type": "binary", "within": 800, "time": OS["time"]}} | OTHERS}
    results = studies.run(study, raw()).results.model_copy(update={"min_cell": 11})
    assert 0 < results.flow.definitions.follow_up[0].short < 11
    shared = shareable(results)
    assert masked(shared.flow.definitions.follow_up[0].short)
    assert re.search(
        r"For fewer than 11 .* and fewer than 11 .* follow-up ended before 800 days", studies.text(shared)
    )
    assert shared.flow.definitions.derived == results.flow.definitions.derived


WORDS = {
    "weight / (height / 100)^2": "weight in kg divided by the square of (height in cm divided by 100)",
    "(weight + height) * 2": "(weight in kg plus height in cm) multiplied by 2",
    "weight - (height - 100)": "weight in kg minus (height in cm minus 100)",
    "log(weight) + 1": "(the natural logarithm of weight in kg) plus 1",
    "60 <= weight < 90": "weight of at least 60 kg and weight below 90 kg",
    "leak and (smoker or not stroke)": "leak and (smoker or no stroke)",
    "not (leak or smoker)": "the absence of (leak or smoker)",
    "leak + 2 * (weight > 90)": "leak plus (2 multiplied by (1 for weight above 90 kg, otherwise 0))",
    'if(leak, "A", weight > 80, "B", "C")': "“A” for leak; otherwise “B” for weight above 80 kg; otherwise “C”",
    "cut(weight, [60, 80])": "weight in kg, grouped as <60, 60 to <80, and ≥80",
    'merge(stage, ["I", "II"], "Early")': "stage, grouped as “Early” (“I” or “II”), with any other value unchanged",
    "first(relapse, op + 30)": "relapse or, where that was missing, (30 days after op)",
    "op < 2012-03-04": "op before March 4, 2012",
    "home - op": "the number of days from op to home",
    "round(max(weight, height), 1)": "(the higher of weight in kg and height in cm), rounded to 1 decimal place",
}


def test_each_derivation_is_put_into_words():
    derive = {f"v{index}": expression for index, expression in enumerate(WORDS)}
    derive |= {"any": " or ".join(f"recorded({name})" for name in derive), "unused": "weight + 2"}
    study = studies.SIMULATED | {"derive": derive, "covariates": ["marker"], "describe": {"More": ["any"]}}
    study["columns"] = {"weight": {"unit": "kg"}, "height": {"unit": "cm"}}
    study["outcomes"] = {"cost": {"type": "continuous"}}
    results = studies.run(study, raw()).results
    page = compose(results, load_style()).page
    *derived, last = results.flow.definitions.derived
    assert {d.expression: in_words(page, d) for d in derived} == WORDS
    assert last.name == "any"


def test_names_that_an_expression_lists_stay_out_of_the_record():
    frame = studies.simulated().assign(surgeon=lambda f: np.array(["Aname", "Bname", "Cname"])[f.id % 3])
    changes = {"derive": {"senior": 'surgeon in ["Aname", "Bname"]'}, "covariates": ["age", "senior"]}
    results = studies.on_simulated(frame, **changes).results
    assert "Aname" not in results.model_dump_json()
    table = compose(results, load_style()).exhibits["definitions"]
    assert table.body == [["Senior", "Yes for surgeon recorded as any of 2 specified values"]]


def test_a_longitudinal_study_derives_from_what_is_typed_once_for_each_person():
    frame = repeated.cohort(120)
    frame["entry"] = pd.Timestamp("2015-01-01") + pd.to_timedelta(frame.id, "D")
    frame["visit"] = frame.entry + pd.to_timedelta(30 * frame.month, "D")
    frame["score"] = frame.pain * 4
    given = frame.assign(
        entry=frame.entry.where(frame.month == 0), marker=frame.marker.where(frame.month == 3)
    )
    derive = {"month": "days(entry, visit) / 30", "pain": "score / 4", "high": "marker * age > 360"}
    covariates = {"covariates": ["age", "high"]}
    found = repeated.on_cohort(given.drop(columns=["month", "pain"]), covariates | {"derive": derive})
    plain = repeated.on_cohort(frame.assign(high=(frame.marker * frame.age > 360).astype(int)), covariates)
    assert found.effects == plain.effects
    assert "We calculated pain as [score]{.gap} divided by 4." in studies.text(found)
    assert ["Pain, points", "Score divided by 4"] in compose(found, load_style()).exhibits["definitions"].body


@pytest.mark.usefixtures("blank_figures")
def test_the_colon_example_has_the_trial_s_own_counts(tmp_path):
    built = reporter.build(Path(__file__).parents[2] / "examples/colon/study.yaml", out=tmp_path, to="")
    # From survival::colon, among the 888 with nodes and differ: events, and days of follow-up.
    expected = {"os": (430, 1_487_182), "dfs": (483, 1_252_396)}
    for o in built.results.outcomes:
        found = sum(a.events for a in o.before), sum(a.person_time for a in o.before) * 365.25
        assert found == pytest.approx(expected[o.name])
    supplement = (tmp_path / "supplement.qmd").read_text("utf-8")
    assert "| Age, years | The number of completed years from birth to registration |" in supplement
