"""Ties, masked subgroups, redefined outcomes, worded scales and the like: what the paper may and may not say."""

import re
from functools import cache

import numpy as np
import pytest
from studies import SIMULATED, effect, on_simulated, section, simulated, supplement, text

from reporter.analysis.run import run_design
from reporter.data.check.study import read_table
from reporter.errors import DoubtfulData, StudyError
from reporter.manuscript.forest import _marker
from reporter.manuscript.language import grammar
from reporter.masking import shareable
from reporter.record.ranges import WITHHELD
from reporter.study.load import load_study
from reporter.style import resources

ENGLISH = grammar(resources.TEMPLATES / "en")
WEIGHTING = {"method": "weighting"}
MEDIANS = {"type": "continuous", "label": "Pain", "methods": ["median_difference"]}
SEVERITY = ["None", "Mild", "Moderate", "Severe"]
RELAPSE = {"type": "survival", "label": "Relapse", "time": "years", "unit": "years", "event": 1}


def frame():
    data, rng = simulated(), np.random.default_rng(3)
    chance, size = rng.random(len(data)), rng.integers(1, 6, len(data))
    grade = np.digitize(rng.logistic(size=len(data)) - data.drug, [-1, 0.5])
    return data.assign(
        pain=size * (chance < np.where(data.drug, 0.1, 0.35)),
        near_half=size * (chance < np.where(data.drug, 0.1, 0.46)),
        cough=np.take(SEVERITY, grade),
        walks=np.take(["Alone", "Aided", "Seated"], grade),
        white=(rng.random(len(data)) < 0.6).astype(int),
        old=(data.age >= data.age.median()).astype(int),
        rare=(chance < 0.3) & (data.smoker == 0)
        | (data.smoker.groupby(data.drug).cumsum() == 2) & (data.smoker == 1),
    )


@cache
def paper():
    outcomes = {
        "cough": {"type": "ordinal", "label": "Cough", "levels": SEVERITY},
        "walks": {"type": "ordinal", "label": "Mobility", "levels": ["Alone", "Aided", "Seated", "Bedbound"]},
        "pain": MEDIANS,
        "near_half": MEDIANS | {"label": "Nausea"},
        "visits": {"type": "count", "label": "Number of visits"},
        "cause": RELAPSE | {"column": "status", "competing": 2, "methods": ["cox", "fine_gray"]},
    }
    results = on_simulated(
        frame().assign(ache=lambda data: data.pain),
        outcomes=outcomes,
        design=WEIGHTING,
        derive={"status": "if(cause == 1, 1, cause == 2, 2, 0)"},
        covariates={"age": {}, "smoker": {}, "white": {"label": "White race"}},
        describe={"Recovery": {"ache": {"label": "Ache", "summary": "median"}}},
    ).results
    return results, text(results), supplement(results)


def test_tied_medians_claim_nothing():
    results, main, _ = paper()
    for outcome in results.outcomes[2:4]:
        assert {q.reason for q in outcome.inestimable} == {"tied_medians"}
    assert "The difference in medians for nausea could not be estimated. So many" in main
    assert not re.search(r"not (differ )?significant[^.]*(pain|nausea)", main)
    assert "Among secondary outcomes" in main and not re.search(r"all (\d )?secondary outcomes", main)
    assert any("type: ordinal" in notice.message for notice in results.warnings)


def test_worded_levels_read_as_a_clinician_would_put_them():
    _, main, _ = paper()
    assert "cough was significantly less severe among" in main and "(mild or moderate, " in main
    assert "a shift in mobility toward “Alone”" in main
    assert (main.count("moderate, or severe"), main.count("“Bedbound”")) == (
        1,
        1,
    )  # where the Methods list the scale


@pytest.mark.parametrize(
    ("label", "levels", "words"),
    [
        ("Result", "Excellent Good Fair Poor", ("better", "worse")),
        ("Pain severity", "Severe Mild None", ("higher", "lower")),
        ("Pain", "Mild None Severe", None),
    ],
)
def test_a_scale_is_known_in_either_order(label, levels, words):
    assert ENGLISH.scale(label, levels.split()) == words


def test_a_secondary_fine_gray_estimate_is_in_the_text_and_its_coding_is_not():
    results, main, more = paper()
    ratio = effect(results, "cause", "subdistribution_hazard_ratio").estimate
    assert re.search(rf"The subdistribution hazard ratio for \S+ was {ratio:.2f}", section(main, "Results"))
    assert "otherwise 2" not in main and "otherwise 2" in more


def test_numbers_go_by_their_own_names():
    _, main, more = paper()
    assert re.search(r"ache \(absolute standardized difference, 0\.\d+\)", main)
    assert "RoM, ratio of means" in main and not re.search("IRR|[Rr]ate ratio", main + more)
    assert re.search(r"\| \d+ \(weighted, \d+\.\d\) \|", more) and not re.search(r"\d \\\[\d", more)
    assert re.search(r"\| White race[^|]*\| \d", main)


@pytest.mark.parametrize(
    ("label", "open_"),
    [
        ("Male sex", False),
        ("Stage III", False),
        ("Race", True),
        ("Infant sex", True),
        ("Side (left or right)", True),
    ],
)
def test_a_label_that_names_no_category_leaves_0_and_1_open(label, open_):
    assert bool(ENGLISH.role(label)) == open_


def test_no_test_of_interaction_beside_a_masked_level():
    outcomes = {"rare": {"type": "binary", "label": "Bleeding"}}
    results = on_simulated(frame(), outcomes=outcomes, subgroups=["smoker"], design=WEIGHTING).results
    shared = shareable(results.model_copy(update={"min_cell": 5}))
    assert [[q.reason for q in level.inestimable] for level in shared.subgroups[0].levels] == [[], ["masked"]]
    assert results.subgroups[0].interactions and not shared.subgroups[0].interactions
    assert "is not shown because it could reveal a masked estimate" in text(shared)
    hidden = shared.score.model_copy(update={"c_statistics": [WITHHELD]})
    assert "is not shown because it could help to reveal" in text(shared.model_copy(update={"score": hidden}))


def test_a_redefined_outcome_is_named_and_subgroups_share_their_ticks():
    own = RELAPSE | {
        "label": "relapse-free survival",
        "event_label": "relapse",
        "censored": [0, 2],
        "times": [1],
    }
    either = {"event": [1, 2], "censored": [0], "label": "event-free survival", "event_label": "any event"}
    results = on_simulated(
        frame().assign(years=lambda data: data.years / (1 + data.old)),
        outcomes={"cause": own},
        design=WEIGHTING,
        covariates={"age": {}, "smoker": {}, "old": {"label": "Age 60 or older", "role": "balance_only"}},
        sensitivity=[{"label": "Any", "outcome": either}],
        subgroups={"by": ["old"], "curves": True},
    ).results
    main = text(results)
    assert re.search(r"sensitivity analysis[^.]*event-free survival", section(main, "Abstract"))
    assert "eighted relapse-free survival at 1 year" in main
    assert "by age group" in main and "in younger patients" in main
    assert [level.curves.ticks for level in results.subgroups[0].levels] == [results.outcomes[0].ticks] * 2


def test_the_levels_follow_their_heading_with_three_groups():
    results = on_simulated(
        frame(),
        outcomes={"cough": {"type": "ordinal", "label": "Cough", "levels": SEVERITY}},
        treatment={"column": "dose", "groups": ["none", "low", "high"], "control": "none"},
        score={"model": "multinomial"},
        design=WEIGHTING,
    ).results
    rows = re.findall(r"^\| &emsp;(None|Severe|Common odds|P value)", text(results), re.M)
    assert rows == ["None", "Severe", "Common odds", "P value", "None", "Severe"]
    assert re.search(r"P value.*\n\| Cough, unweighted No", text(results))


def test_an_interval_of_no_width_keeps_its_marker():
    assert _marker(False, 0) == _marker(False, 100)


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        ({"design": {"caliper": {"age": 5}}}, "write calipers: {age: 5}"),
        ({"design": {"caliper": {"widht": 5}}}, "Did you mean width"),
        ({"outcomes": {"y": MEDIANS | {"methods": ["median"]}}}, "estimator. Did you mean median_difference"),
        ({"outcomes": {"y": RELAPSE | {"methods": ["Fine-Gray"]}}}, "estimator. Did you mean fine_gray"),
    ],
)
def test_a_slip_is_pointed_to_its_setting(settings, hint):
    with pytest.raises(StudyError, match=re.escape(hint)):
        load_study(SIMULATED | settings)


def test_design_refuses_a_continuous_subgroup():
    loaded = load_study(SIMULATED | {"subgroups": ["age"]})
    table = read_table(loaded.study, loaded.folder, simulated(), outcomes=False)
    with pytest.raises(StudyError, match="age is continuous"):
        run_design(table, loaded.study, None, print)


@pytest.mark.parametrize(("typed", "kind"), [("unknown", "missing_word"), ("Hoem", "split_levels")])
def test_a_stray_level_of_an_outcome_is_questioned(typed, kind):
    data = simulated().assign(place=lambda data: np.where(data.id % 2, "Home", "Ward"))
    data.loc[3, "place"] = typed
    with pytest.raises(DoubtfulData) as raised:
        on_simulated(data, outcomes={"place": {"type": "categorical"}})
    assert [finding.kind for finding in raised.value.findings] == [kind]
