"""Codes for missing, values that cannot be, and numbers that are categories or dates."""

import numpy as np
import pytest

CODES = [
    ("age", [999]),
    ("age", [99] * 6),
    ("age", [-1, -1]),
    ("age", [-9, -99]),
    ("age", [998, 999, 888]),
    ("albumin", [99.9]),
    ("albumin", [0, 0]),
    ("days", [9999]),
    ("days", [999] * 9),
]


def held(cohort, column):
    return cohort.outcomes["died"].time if column == "days" else cohort.covariates[column].values


def test_a_clean_file_raises_nothing(people, trial):
    cohort = trial(people).cohort()
    assert (len(cohort), cohort.notices) == (len(people), [])


@pytest.mark.parametrize(("column", "codes"), CODES)
def test_codes_for_missing(column, codes, people, trial):
    people.loc[10 : 9 + len(codes), column] = codes
    finding, (missing, real) = trial(people).only("missing_code")
    assert (finding.column, finding.rows) == (column, tuple(range(12, 12 + len(codes))))
    assert sorted(map(float, finding.values)) == sorted(set(codes))
    assert [np.isin(held(cohort, column), codes).sum() for cohort in (missing, real)] == [0, len(codes)]


@pytest.mark.parametrize(
    ("values", "stops"),
    [
        ([1, 2, 3] * 79 + [9] * 3, True),
        ([0, 1] * 119 + [9] * 2, True),
        (list(range(10)) * 24, False),
        ([-1, 0, 1] * 80, False),
        (list(range(40, 100)) * 4, False),
        ([0] * 180 + [1] * 40 + [2] * 12 + [3, 3, 3, 4, 4, 5, 7, 9], False),
        ([0] * 120 + list(range(300, 420)), False),
    ],
)
def test_a_nine_or_a_zero_is_judged_by_its_company(values, stops, people, trial):
    assert bool(trial(people.assign(x=values)).findings()) == stops


def test_only_eligible_rows_stop_a_build(people, trial):
    people.loc[0, ["age", "sex", "albumin", "days"]] = [999, "N/A", "see notes", 9999]
    people.loc[0, "stay"] = 0.1
    assert len(trial(people).findings()) == 4
    assert trial(people, eligibility=[{"column": "stay", "min": 0.5}]).findings() == []
    people.loc[0, "arm"] = 2
    assert trial(people, treatment={"column": "arm", "treated": 1, "control": 0}).findings() == []


def test_a_design_does_not_look_at_outcomes(people, trial):
    people.loc[0, "days"] = 9999
    assert trial(people).findings(outcomes=False) == []
    assert trial(people.drop(columns=["days", "died"])).findings(outcomes=False) == []


def test_all_findings_come_at_once_in_any_order_of_rows(people, trial):
    people.loc[0, "age"], people.loc[1, "sex"], people.loc[2, "days"] = 999, "M", -3
    study = trial(people.assign(x=[1, None] * 120))
    found = study.findings()
    assert [each.kind for each in found] == ["missing_code", "split_levels", "tick_box", "refused"]
    assert "negative follow-up" in found[-1].problem
    backwards = trial(people.assign(x=[1, None] * 120)[::-1]).findings()
    assert [(f.values, f.answers) for f in backwards] == [(f.values, f.answers) for f in found]


def test_a_code_for_every_column_does_not_delete_a_real_time(people, trial):
    people.loc[0, "age"], people.loc[1, "days"] = 999, 999
    finding, cohorts = trial(people, data={"path": "d.csv", "missing": [999]}).only("code_may_be_real")
    assert (finding.column, finding.rows) == ("days", (3,))
    assert [(len(c), (held(c, "days") == 999).sum()) for c in cohorts] == [(239, 0), (239, 1)]


def test_a_negative_time_is_never_offered_as_real(people, trial):
    people.loc[0, "days"] = -99
    assert len(trial(people).only("missing_code")[1]) == 1


@pytest.mark.parametrize(("name", "usual", "slip"), [("Age", 60.0, 450), ("height_cm", 168.0, 1.72)])
def test_values_that_nobody_can_have(name, usual, slip, people, trial):
    people = people.drop(columns="age").assign(**{name: usual + np.arange(240) % 17 / 2})
    people.loc[5, name] = slip
    finding, cohorts = trial(people, covariates=[name]).only("impossible_value")
    assert (finding.rows, list(map(len, cohorts))) == ((7,), [239, 240])


def test_the_sources_of_a_derived_variable_are_checked(people, trial):
    people.loc[3, "age"] = 999
    study = trial(people, derive={"elderly": "age >= 65"}, covariates=["elderly"])
    finding, cohorts = study.only("missing_code")
    assert (finding.answers[0].settings[0].line, list(map(len, cohorts))) == (
        "columns.age.missing: [999]",
        [239, 240],
    )
    assert not trial(people, derive={"a": "if(age == 999, missing, age)"}, covariates=["a"]).findings()


def test_treatment_that_follows_levels_shows_them_to_be_categories(people, trial):
    rng = np.random.default_rng(1)
    people = people.assign(x=np.arange(240) % 8 + 1)
    people["arm"] = (rng.random(240) < np.where(people.x % 2, 0.85, 0.15)).astype(int)
    _, cohorts = trial(people).only("numbered_categories")
    assert [c.covariates["x"].kind for c in cohorts] == ["categorical", "continuous"]
    for shape in (people.x / 9, (people.x - 4.5) ** 2 / 14, np.where(people.x > 4, 0.8, 0.2)):
        assert not trial(people.assign(arm=(rng.random(240) < shape).astype(int))).findings()


def test_a_name_shows_numbers_to_be_categories(people, trial):
    trial(people.assign(HospitalID=np.arange(240) % 12), covariates=["HospitalID"]).only(
        "numbered_categories"
    )
    assert not trial(
        people.assign(hospital=[0] * 200 + [1, 2, 3, 4] * 10), covariates=["hospital"]
    ).findings()


@pytest.mark.parametrize("name", ["CNSR", "censored", "os_cens", "Alive"])
def test_a_status_that_may_be_reversed(name, people, trial):
    outcomes = {"os": {"type": "survival", "column": name, "time": "days"}}
    _, cohorts = trial(people.rename(columns={"died": name}), outcomes=outcomes).only("reversed_status")
    assert [c.outcomes["os"].values.sum() for c in cohorts] == [(people.died == n).sum() for n in (0, 1)]


@pytest.mark.parametrize(("rows", "origin"), [(240, 43_000), (240, 21_000), (240, 20_180_000), (2, 43_000)])
def test_dates_as_follow_up(rows, origin, people, trial):
    people.loc[: rows - 1, "days"] += origin
    finding, cohorts = trial(people).only("date_as_time")
    assert len(finding.rows) == rows
    assert held(cohorts[-1], "days").max() == people.days.max()


DATED = {"died": {"type": "survival", "time": {"start": "start", "end": "end"}}}


@pytest.mark.parametrize(
    ("column", "text"),
    [
        ("end", "9999-12-31"),
        ("end", "2099-12-31 00:00"),
        ("start", "1900-01-01"),
        ("start", "1970-01-01"),
        ("end", "0000-00-00"),
    ],
)
def test_placeholder_dates(column, text, people, trial):
    people.loc[4, column] = text
    finding, (missing, *_) = trial(people, outcomes=DATED).only("placeholder_date")
    assert (finding.rows, finding.values) == ((6,), (text,))
    assert np.nansum(held(missing, "days")) == people.days.drop(4).sum()


def test_a_placeholder_among_dates_of_death_means_alive(people, trial):
    people["death"] = people.end.where(people.died == 1, "9999-12-31")
    outcomes = {
        "os": {"type": "survival", "time": {"start": "start", "events": ["death"], "last_seen": "end"}}
    }
    _, (cohort,) = trial(people, outcomes=outcomes).only("placeholder_date")
    assert (cohort.outcomes["os"].values.sum(), cohort.outcomes["os"].time.sum()) == (
        people.died.sum(),
        people.days.sum(),
    )


def test_new_years_day_among_its_neighbors_is_a_date(people, trial):
    people.loc[:9, "start"] = "2018-01-01"
    assert not trial(people, outcomes=DATED).findings()
