"""Who is in the cohort, and in what order."""

import numpy as np
import pytest
import reference_values

from reporter.data import read_table, select
from reporter.data.columns import read_columns
from reporter.data.ordering import canonical_order
from reporter.data.table import as_ids
from reporter.errors import DataError, StudyError
from reporter.study.load import load_study
from reporter.study.variables import DataFile

NHEFS = {
    "treatment": {"column": "qsmk"},
    "covariates": {"sex": {}, "race": {}, "exercise": {"type": "categorical"}},
    "rationale": {"basis": "all_measured"},
    "outcomes": {"death": {"type": "binary"}},
}


def study(**settings):
    return load_study(NHEFS | settings).study


@pytest.fixture(scope="module")
def nhefs():
    return reference_values.table("nhefs")


def test_every_exclusion_is_counted_in_order(nhefs, read):
    table = nhefs.assign(qsmk=nhefs.qsmk.mask(nhefs.index % 50 == 0).mask(nhefs.index % 70 == 1, 2))
    table.loc[::9, "sex"] = table.loc[::6, "race"] = table.loc[::2, "wt71"] = np.nan
    found = read(
        table,
        treatment={"column": "qsmk", "treated": 1, "control": 0},
        eligibility=[
            {"column": "age", "min": 30, "below": 65},
            {"column": "wt82_71", "above": -10, "max": 20, "label": "a plausible change"},
            {"column": "education", "none_of": [4]},
            {"column": "seqn", "recorded": True},
        ],
        covariates={"age": {"label": "Age", "unit": "years"}, "sex": {"label": "Sex"}, "race": {}}
        | {"wt71": {"role": "balance_only"}},
        outcomes={},
    )
    left = [table]
    for query in (
        "30 <= age < 65",
        "-10 < wt82_71 <= 20",
        "education != 4",
        "seqn > 0",
        "qsmk >= 0",
        "qsmk < 2",
    ):
        left.append(left[-1].query(query))
    left.append(left[-1].dropna(subset=["sex", "race"]))
    steps = found.flow.exclusions
    assert [step.n for step in steps] == list(-np.diff([len(rows) for rows in left]))
    assert [step.reason for step in steps[4:]] == [
        "missing_treatment",
        "other_treatment",
        "missing_covariates",
    ]
    assert steps[1].unknown == left[1].wt82_71.isna().sum() > 0
    assert steps[-1].by_variable == {"Sex": left[-2].sex.isna().sum(), "race": left[-2].race.isna().sum()}
    assert (steps[0].criterion.variable, steps[0].criterion.unit, steps[0].criterion.min) == (
        "Age",
        "years",
        30,
    )
    assert (found.flow.read, found.flow.analysed) == (1629, len(found))
    assert sorted(found.ids) == list(left[-1].index + 1)
    assert sorted(found.incomplete.ids) == list(left[-2].index.difference(left[-1].index) + 1)


def test_incomplete_people_can_be_kept(nhefs, tmp_path):
    settings = study(covariates=["wt82_71"])
    found = select(read_table(settings, tmp_path, nhefs), settings, keep_incomplete=True)
    assert (len(found), found.incomplete, found.flow.exclusions) == (1629, None, [])
    assert np.isnan(found.covariates["wt82_71"].values).sum() == 63


@pytest.mark.parametrize("data", [{}, {"id": "seqn"}])
def test_shuffling_changes_nothing(data, nhefs, read, plain):
    first, second = (plain(read(t, data, **NHEFS)) for t in (nhefs, nhefs.sample(frac=1, random_state=1)))
    if not data:
        del first["ids"], second["ids"]
    assert first == second
    assert plain(read(nhefs, data, seed=2, **NHEFS))["arm"] != first["arm"]


@pytest.mark.parametrize(
    "addition",
    [
        {"outcomes": NHEFS["outcomes"] | {"wt82_71": {"type": "continuous"}}},
        {"covariates": NHEFS["covariates"] | {"wt82_71": {"role": "balance_only"}}},
    ],
)
def test_a_column_added_at_the_end_changes_nothing(addition, nhefs, read, plain):
    before, after = plain(read(nhefs, **NHEFS)), plain(read(nhefs, **NHEFS | addition))
    after[next(iter(addition))].pop("wt82_71")
    del before["ids"], after["ids"]
    assert after == before


def test_the_design_is_the_same_before_outcomes_exist(nhefs, tmp_path, plain):
    settings = study(data={"id": "seqn"})
    full = plain(select(read_table(settings, tmp_path, nhefs), settings))
    blind = read_table(settings, tmp_path, nhefs.drop(columns="death"), outcomes=False)
    assert plain(select(blind, settings)) == full | {"outcomes": {}}


def test_one_table_serves_every_variant(nhefs, tmp_path):
    score = {"model": "supplied", "column": "ps", "estimated_by": "a registry"}
    settings = study(
        candidates=[{"label": "old", "eligibility": [{"column": "age", "min": 60}], "score": score}]
    )
    table = read_table(settings, tmp_path, nhefs.assign(ps=(nhefs.age / 100).mask(nhefs.age == 70)))
    varied = select(table, settings.varied(settings.candidates[0]))
    assert sorted(varied.score) == sorted(nhefs.query("age >= 60 and age != 70").age / 100)
    assert varied.flow.exclusions[-1].by_variable == {"ps": (nhefs.age == 70).sum()}
    assert len(select(table, settings)) == 1629
    assert "wt71" not in table.columns.cells


def test_canonical_order_is_lexicographic():
    rng = np.random.default_rng(1)
    distinct = np.where(rng.random((60, 90)) < 0.1, np.nan, rng.integers(0, 9, (60, 90)))
    columns = np.vstack([distinct[:, rng.integers(0, 90, 400)], rng.permutation(400)])
    assert list(canonical_order(columns, 400)) == list(np.lexsort(columns[::-1]))


def test_criteria_use_the_covariates_levels_and_missing_codes(small):
    found = small(
        {"stage": [1, 1, 2, 2, 3, 9, "x"]},
        covariates={"stage": {"label": "Stage", "levels": {1: "I", 2: "II"}, "missing": 9}},
        eligibility=[{"column": "STAGE", "one_of": [1, "II", 4]}],
    )
    step = found.flow.exclusions[0]
    assert (step.n, step.unknown, step.criterion.variable, step.criterion.one_of) == (
        3,
        1,
        "Stage",
        ["I", "II", "4"],
    )
    assert [notice.code for notice in found.notices] == ["value_not_found"]


def test_text_that_passes_as_recorded_gets_a_notice(small):
    found = small({"y": [1, 2, 3, "pending", ""]}, eligibility=[{"column": "y", "recorded": True}])
    assert (len(found), [notice.code for notice in found.notices]) == (4, ["text_counted_as_recorded"])


def test_bounds_read_yes_and_no_as_one_and_zero(small):
    assert len(small({"y": ["yes", "Y", "TRUE", "1", "no"]}, eligibility=[{"column": "y", "min": 1}])) == 4


def test_restricting_a_code_does_not_make_it_yes_or_no(small):
    found = small({"sex": [1, 1, 1, 1, 2]}, covariates=["sex"], eligibility=[{"column": "sex", "one_of": 1}])
    assert found.covariates["sex"].levels == ("1",)


@pytest.mark.parametrize(
    ("columns", "settings", "message"),
    [
        ({"id": [1, 2, 3, " 2"]}, {}, r'repeats ids: row 3 \("2"\), row 5'),
        ({"id": [1, "", 3, "NA"]}, {}, "lacks ids: row 3, row 5"),
        ({"x": [1.5, 2, "", 4]}, {}, r'arm is "0" for 1 .*1 missing covariates \(x 1\)'),
        ({"y": [1] * 4}, {"eligibility": [{"column": "y", "min": 2}]}, "none of the 4 people"),
        ({"y": ["male"] * 4}, {"eligibility": [{"column": "y", "one_of": "mael"}]}, "Did you mean male"),
        ({"y": [1, 2, 3, "<5"]}, {"eligibility": [{"column": "y", "min": 2}]}, "text among its numbers"),
        ({"y": [1, 2, 3, 4]}, {"covariates": ["y", "Y"]}, "same column as y"),
        (
            {"ps": [0.5, 1, 0.2, 0.1]},
            {"score": {"model": "supplied", "column": "ps", "estimated_by": "a registry"}},
            "scores out of range: row 3",
        ),
    ],
)
def test_refusals(columns, settings, message, small):
    with pytest.raises((DataError, StudyError), match=message):
        small(columns, **settings)


def test_long_data_can_repeat_ids(tmp_path):
    (tmp_path / "long.csv").write_text("id\n10\nb\n9\nA\n10\n9007199254740993\n9007199254740992\n")
    ids, ranks = as_ids(read_columns(DataFile(path="long.csv"), tmp_path, None, ["id"]).cells["id"])
    assert (list(ids[:3]), list(ranks)) == (["10", "b", "9"], [1, 5, 0, 4, 1, 3, 2])
