"""Spellings, marks for missing, blanks, units in cells, and text that must not be printed."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest


def sizes(cohort, name="x"):
    variable = cohort.covariates[name]
    return {level: int((variable.values == at).sum()) for at, level in enumerate(variable.levels)}


@pytest.mark.parametrize("mark", ["N/A", ".", "-", "#DIV/0!", "NULL", "?", "NA"])
def test_marks_for_missing_do_not_become_levels(mark, people, trial):
    _, (missing, level) = trial(people.assign(x=["I", "II", "III", mark] * 60)).only("missing_word")
    assert (len(missing), set(sizes(missing)), sizes(level)[mark]) == (180, {"I", "II", "III"}, 60)


@pytest.mark.parametrize(
    "levels",
    [
        ["-", "+", "++"],
        ["Yes", "No", "Unknown"],
        ["M", "Married", "Single", "Male"],
        ["Male", "MALE", "female", "Female"],
        ["II", "ii", "III"],
        ["5 mg", "10 mg", "20 mg"],
        ["Type A"] * 19 + ["Type B"],
    ],
)
def test_levels_that_raise_nothing(levels, people, trial):
    assert not trial(people.assign(x=np.resize(levels, 240))).findings()


@pytest.mark.parametrize(
    ("values", "merged"),
    [
        (["Y", "Yes", "N", "No", "unknown"], {"No": 96, "unknown": 48, "Yes": 96}),
        (["M", "Male", "F", "Female"], {"Female": 120, "Male": 120}),
        (["○", "○", "〇", "×"], {"○": 180, "×": 60}),
        (["有", "あり", "無", "なし", "不明"], {"あり": 96, "なし": 96, "不明": 48}),
        (["ex-smoker", "ex smoker", "ex-smoker", "never"], {"ex-smoker": 180, "never": 60}),
        (["Current"] * 29 + ["Curent"] + ["Never"] * 30, {"Current": 120, "Never": 120}),
    ],
)
def test_one_level_in_several_spellings(values, merged, people, trial):
    _, cohorts = trial(people.assign(x=np.resize(values, 240))).only("split_levels")
    assert sizes(cohorts[0]) == merged
    assert set(sizes(cohorts[-1])) == set(values)


def test_unknown_can_be_missing_beside_the_merged_levels(people, trial):
    _, cohorts = trial(people.assign(x=["Y", "Yes", "N", "No", "unknown"] * 48)).only("split_levels")
    assert (sizes(cohorts[1]), cohorts[1].covariates["x"].yes_no) == ({"No": 96, "Yes": 96}, True)


def test_a_criterion_does_not_pass_over_another_spelling(people, trial):
    people["sex"] = ["M", "Male", "Female"] * 80
    study = trial(people, covariates=["age"], eligibility=[{"column": "sex", "one_of": ["M"]}])
    assert list(map(len, study.only("split_levels")[1])) == [160, 80]


@pytest.mark.parametrize("settings", [{}, {"type": "binary", "levels": ["CC", "unknown"]}])
def test_genotypes(settings, people, trial):
    people["x"] = ["CC", "Cc", "cc", "unknown"] * 60
    _, (apart, joined) = trial(people, covariates={"x": settings}).only("joined_levels")
    assert sizes(apart) == dict.fromkeys(["CC", "Cc", "cc", "unknown"], 60)
    assert sorted(sizes(joined).values()) == [60, 180]
    declared = trial(people, covariates={"x": {"levels": ["cc", "Cc", "CC", "unknown"]}}).cohort()
    assert list(sizes(declared).items()) == [(level, 60) for level in ("cc", "Cc", "CC", "unknown")]


def test_diagnosis_codes_are_kept_as_typed_and_doses_are_asked_about(people, trial):
    codes, covariates = ["250.00", "250.1", "250.10", "401.9"], {"x": {"type": "categorical"}}
    assert sizes(trial(people.assign(x=codes * 60), covariates=covariates).cohort()) == dict.fromkeys(
        codes, 60
    )
    _, cohorts = trial(people.assign(x=["0.5", "0.50", "1"] * 80), covariates=covariates).only(
        "joined_levels"
    )
    assert [len(sizes(cohort)) for cohort in cohorts] == [3, 2]


@pytest.mark.parametrize("ticks", [[1], ["1.0"], ["x"], ["○", "〇"], ["Yes", "Y"], ["TRUE"], ["diabetes"]])
@pytest.mark.parametrize("declared", [False, True])
def test_tick_boxes(ticks, declared, people, trial):
    people["x"] = np.where(np.arange(240) % 4, None, np.resize(np.repeat(ticks, 4), 240))
    covariates = {"age": {}, "x": {"levels": ticks[:1]} if declared and len(ticks) == 1 else {}}
    _, (no, unknown) = trial(people, covariates=covariates).only("tick_box")
    assert (sizes(no), no.covariates["x"].yes_no, len(unknown)) == ({"No": 180, "Yes": 60}, True, 60)


def test_a_tick_box_as_an_outcome_a_treatment_or_a_source(people, trial):
    for column in ("died", "arm"):
        study = trial(people.assign(**{column: people[column].replace(0, None)}))
        (finding,) = study.findings()
        cohort = study.cohort(finding.answers[0])
        assert (cohort.outcomes["died"].values.sum(), cohort.arm.sum()) == (
            people.died.sum(),
            people.arm.sum(),
        )
    people = people.assign(leak=["x", None, None, None] * 60, bleed=[0, 0, 0, 1] * 60)
    for either in ("leak or bleed", 'leak == "x" or bleed'):
        study = trial(people, derive={"either": either}, covariates=["either"])
        assert sizes(study.cohort(study.findings()[0].answers[0]), "either") == {"No": 120, "Yes": 120}


@pytest.mark.parametrize(("column", "time"), [("days", "days"), ("end", {"start": "start", "end": "end"})])
def test_follow_up_only_for_those_who_died(column, time, people, trial):
    outcomes = {"died": {"type": "survival", "time": time}}
    spoilt = people.assign(**{column: people[column].where(people.died == 1)})
    finding, _ = trial(spoilt, outcomes=outcomes).only("blank_by_event")
    assert finding.rows == tuple(people.index[people.died == 0] + 2)
    assert not trial(
        people.assign(**{column: people[column].where(people.index % 5 > 0)}), outcomes=outcomes
    ).findings()


def test_a_covariate_only_for_those_who_died(people, trial):
    trial(people.assign(albumin=people.albumin.where(people.died == 1))).only("blank_by_event")


def test_a_tenth_lost_to_missing_covariates_is_warned_of(people, trial):
    people.loc[:19, "age"], people.loc[16:23, "albumin"] = None, None
    assert not trial(people).cohort().notices
    people.loc[24, "albumin"] = None
    (notice,) = trial(people).cohort().notices
    assert all(
        part in notice.message
        for part in ("25 of 240", "age (20), albumin (9)", "missing_covariates: impute")
    )
    assert not trial(people, missing_covariates="impute").cohort().notices


def test_a_unit_in_the_cells(people, trial):
    people["x"] = people.age.astype(str) + " y"
    people.loc[7, "x"] = "unknown"
    study = trial(people)
    found = study.findings()
    assert [(each.kind, len(each.rows)) for each in found] == [
        ("unit_in_cell", 239),
        ("text_among_numbers", 1),
    ]
    cohort = study.cohort(*(each.answers[0] for each in found))
    assert cohort.covariates["x"].values.tolist() == cohort.covariates["age"].values.tolist()


def test_text_among_a_few_numbers(people, trial):
    _, cohorts = trial(people.assign(x=["1", "2", "3", "4", "4a"] * 48)).only("text_among_numbers")
    assert [(len(c), c.covariates["x"].kind) for c in cohorts] == [(192, "continuous"), (240, "categorical")]


@pytest.mark.parametrize("stray", ["ask Jane Roe on ward 4", "Tanaka", "田中太郎"])
@pytest.mark.parametrize("usual", [["Yes", "No"], ["open surgery", "laparoscopy"]])
def test_a_stray_note_does_not_become_a_level(stray, usual, people, trial):
    people["x"] = [*usual * 119, usual[0], stray]
    finding, cohorts = trial(people).only("free_text")
    assert (finding.rows, [stray in sizes(cohort) for cohort in cohorts]) == ((241,), [False, True])


@pytest.mark.parametrize(
    ("name", "values"), [("Surgeon", ["Roe", "Doe", "Doe"]), ("x", ["Dr Roe", "Dr Doe", "Dr Doe"])]
)
def test_names_can_be_adjusted_for_without_being_printed(name, values, people, trial):
    _, (numbered, named) = trial(people.assign(**{name: values * 80}), covariates=[name]).only("free_text")
    assert (sizes(numbered, name), sizes(named, name)) == (
        {"1": 160, "2": 80},
        {values[1]: 160, values[0]: 80},
    )


def test_columns_with_one_label_are_told_apart(people, trial, tmp_path):
    table = pd.DataFrame({"arm": [0, 1] * 4, "hx1": [0, 0, 1, 1] * 2, "hx2": [0] * 4 + [1] * 4})
    pyreadstat.write_sav(table, tmp_path / "d.sav", column_labels={"hx1": "History", "hx2": "history"})
    cohort = trial(people, data="d.sav", covariates=["hx1", "hx2"], outcomes=None).cohort()
    assert [v.label for v in cohort.covariates.values()] == ["History (hx1)", "history (hx2)"]
    _, (cohort,) = trial(people, covariates={"age": {"label": "Sex"}, "sex": {}}).only("same_label")
    assert len({v.label.lower() for v in cohort.covariates.values()}) == 2
