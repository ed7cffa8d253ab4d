"""Percentages, lengths of time and coded numbers mean what the file shows."""

import datetime
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter
from numpy.testing import assert_allclose
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from reporter.data.columns import read_columns
from reporter.data.dates import day_numbers
from reporter.data.meaning import as_meant
from reporter.data.units import in_unit
from reporter.data.variables import as_numbers, as_variable
from reporter.errors import DataError, DoubtfulData, StudyError
from reporter.study.amending import amended
from reporter.study.load import load_study
from reporter.study.variables import DataFile

ARMS = [0, 0, 1, 1]


@pytest.fixture
def sheet(tmp_path):
    """A workbook with a title and a margin. A cell of x is a value, or a value and its format."""

    def write(cells, epoch=None):
        book = openpyxl.Workbook()
        book.epoch = epoch or book.epoch
        table = book.create_sheet("Data & notes")
        table["B1"], table["B3"], table["C3"] = "Title", "arm", "x"
        for row, cell in enumerate(cells, 4):
            value, style = cell if isinstance(cell, tuple) else (cell, None)
            table.cell(row, 2, row % 2)
            table.cell(row, 3, value)
            if style:
                table.cell(row, 3).number_format = style
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return write


@pytest.fixture
def saved(tmp_path):
    def write(cells):
        pd.DataFrame({"arm": np.arange(len(cells)) % 2, "x": cells}).to_csv(tmp_path / "a.csv", index=False)
        return tmp_path / "a.csv"

    return write


def column(path, name="x"):
    return read_columns(DataFile(path=str(path)), path.parent, None, ["arm", name]).cells[name]


def meant(source, name="x", answer=None, **settings):
    frame = source if isinstance(source, pd.DataFrame) else None
    given = {"treatment": {"column": "arm"}, "rationale": {"basis": "all_measured"}}
    given |= {"data": {"path": str(source)} if frame is None else {}, "covariates": {name: settings}}
    file = load_study(amended(given, answer.settings if answer else []))
    columns = read_columns(file.study.data, file.folder, frame, ["arm", name])
    return as_meant(columns, file.study).cells[name], file.study.covariates[name]


def numbers(source, name="x", answer=None, **settings):
    return list(as_numbers(meant(source, name, answer, **settings)[0]))


def question(source, name="x", **settings):
    with pytest.raises(DoubtfulData) as raised:
        meant(source, name, **settings)
    (finding,) = raised.value.findings
    return finding


def test_percentages_are_the_numbers_shown(sheet, saved):
    cells = [
        (0.55, "0%"),
        (0.07, "0.00%"),
        (0.145, "0.0%;[Red]-0.0%"),
        69,
        "41 %",
        (62, '0"%"'),
        (63, r"0\%"),
        0,
    ]
    expected = [55, 7, 14.5, 69, 41, 62, 63, 0]
    assert numbers(sheet(cells), unit="%") == expected
    assert numbers(saved(["55%", "7.00%", "14.5%", "69", "41 %", "62％", "63%", "0"])) == expected
    assert numbers(saved(["55,5%", "7%"])) == [55.5, 7]


def test_a_plain_number_that_may_be_a_fraction_stops(sheet):
    path = sheet([(0.55, "0%"), 0.6, (0.4, "0%"), 1, 70])
    assert question(path).rows == (5, 7)
    assert_allclose(numbers(path, missing=["0.6", "1"]), [55, np.nan, 40, np.nan, 70])
    with pytest.raises(DataError, match="row 5"):
        as_numbers(column(path))


def test_a_supplied_score_is_a_proportion(sheet):
    given = {
        "data": str(sheet([(0.55, "0%"), (0.4, "0%")])),
        "treatment": {"column": "arm"},
        "score": {"model": "supplied", "column": "x", "estimated_by": "a forest"},
    }
    file = load_study(given | {"covariates": ["age"], "rationale": {"basis": "all_measured"}})
    columns = as_meant(read_columns(file.study.data, file.folder, None, ["x"]), file.study)
    assert list(as_numbers(columns.cells["x"])) == [0.55, 0.4]


def test_percentages_under_another_unit_stop(sheet):
    path = sheet([(0.55, "0%"), (0.4, "0%")])
    assert numbers(path, answer=question(path, unit="fraction").answers[0]) == [55, 40]


def test_the_old_format_hides_its_percentages(files):
    cells, path = column(files / "cohort.xls", "age"), ("covariates", "age")
    assert in_unit(cells, "%", path, "xls") is cells
    assert "as .xlsx" in str(in_unit(replace(cells, numbers=cells.numbers / 100), "%", path, "xls"))


@pytest.mark.parametrize(
    "levels",
    [("0%", "50%", "100%"), ("0%", "1-49%", "≥50%"), ("1:10", "1:20", "1:40"), ("8:00", "16:00", "23:30")],
)
def test_levels_that_look_like_measurements_stay_levels(levels, saved):
    assert as_variable(*meant(saved(list(levels) * 2)))[0].levels == levels


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
@pytest.mark.parametrize("style", ["[h]:mm", "h:mm", "h:mm:ss"])
def test_lengths_of_time_in_a_workbook_are_hours(style, epoch, sheet):
    hours = [3.75, 0, 24, 27.5, 1500]
    path = sheet([(value / 24, style) for value in hours], epoch)
    assert_allclose(numbers(path), hours)
    assert_allclose(numbers(path, unit="min"), np.multiply(hours, 60))


def test_lengths_of_time_as_text(saved):
    assert numbers(saved(["3:45", "27:30", "0:00", "-0:30"]), unit="hours") == [3.75, 27.5, 0, -0.5]
    assert numbers(saved(["0:03:45", "1:00:00"]), unit="minutes") == [3.75, 60]
    assert question(saved(["3:45", "2:30"]), unit="minutes").kind == "unit_clash"
    assert question(saved(["3:45", "2:30", "90"])).rows == (4,)


def test_lengths_of_time_in_pandas_and_spss(tmp_path):
    frame = pd.DataFrame({"arm": ARMS, "x": pd.to_timedelta([36, 12, None, 48], unit="h")})
    assert_allclose(numbers(frame), [1.5, 0.5, np.nan, 2])
    assert_allclose(numbers(frame, unit="hours"), [36, 12, np.nan, 48])
    seconds = frame.assign(x=frame.x.dt.total_seconds())
    pyreadstat.write_sav(seconds, tmp_path / "a.sav", variable_format={"x": "TIME8"})
    assert_allclose(numbers(tmp_path / "a.sav", unit="days"), [1.5, 0.5, np.nan, 2])


def test_seconds_from_r_come_in_the_studys_unit(files):
    path, days = files / "timed.rds", [10, 200, 400, 800]
    assert numbers(path, "seconds", unit="days") == days
    keep, convert = question(path, "seconds").answers
    assert numbers(path, "seconds", convert) == days
    assert numbers(path, "seconds", keep) == [86_400 * day for day in days]


def test_a_study_gets_its_follow_up_in_the_stated_unit(read):
    frame = pd.DataFrame({"arm": ARMS, "x": [1.5, 2, 3, 4], "died": [0, 1, 0, 1]})
    frame["stay"] = pd.to_timedelta([7, 14, 21, 70], unit="D")
    outcomes = {"died": {"type": "survival", "time": "stay", "unit": "weeks"}}
    assert sorted(read(frame, covariates=["x"], outcomes=outcomes).outcomes["died"].time) == [1, 2, 3, 10]


def test_days_from_r_that_may_have_been_divided_are_not_divided_again(files):
    assert "as.numeric" in str(question(files / "timed.rds", "divided", unit="years"))


def test_follow_up_takes_the_outcomes_unit_and_a_column_has_only_one(files):
    def follow_up(unit):
        outcomes = {"died": {"type": "survival", "time": "seconds", "unit": "weeks"}}
        given = {"data": str(files / "timed.rds"), "treatment": {"column": "arm"}, "outcomes": outcomes}
        study = load_study(
            given
            | {
                "covariates": ["start"],
                "columns": {"seconds": {"unit": unit}},
                "rationale": {"basis": "all_measured"},
            }
        ).study
        return as_numbers(
            as_meant(read_columns(study.data, files, None, ["seconds"]), study).cells["seconds"]
        )

    assert_allclose(follow_up(None), np.array([10, 200, 400, 800]) / 7)
    with pytest.raises(StudyError, match="Give both one unit"):
        follow_up("days")


@pytest.mark.parametrize("suffix", ["dta", "sav"])
def test_numbers_left_in_value_labels_are_the_values(suffix, tmp_path):
    path, write = tmp_path / f"a.{suffix}", getattr(pyreadstat, f"write_{suffix}")
    typed = [f"{value:.1f}" for value in np.linspace(8, 30, 12)]
    labels = dict(enumerate(sorted([*typed, "NA"]), 1))
    codes = {label: code for code, label in labels.items()}
    frame = pd.DataFrame({"arm": 1, "x": [*map(codes.get, [*typed, "NA"]), None], "few": [1, 2] * 7})
    write(frame, path, variable_value_labels={"x": labels, "few": {1: "0", 2: "1"}})
    assert_allclose(numbers(path), [*map(float, typed), np.nan, np.nan])
    assert numbers(path, "few") == [0, 1] * 7
    write(frame.fillna(99), path, variable_value_labels={"x": labels})
    with pytest.raises(DataError, match="other values without a label"):
        column(path)


@pytest.mark.parametrize(
    ("suffix", "style", "step", "zero"),
    [
        ("xpt", "E8601DN10.", 86_400, "1960-01-01"),
        ("xpt", "DTDATE9.", 86_400, "1960-01-01"),
        ("xpt", "E8601DA10.", 1, "1960-01-01"),
        ("xpt", "NENGO10.", 1, "1960-01-01"),
        ("dta", "%tdDD/NN/CCYY", 1, "1960-01-01"),
        ("dta", "%tcCCYY-NN-DD_HH:MM", 86_400_000, "1960-01-01"),
        ("sav", "SDATE10", 86_400, "1582-10-14"),
    ],
)
def test_dates_in_any_display_format(suffix, style, step, zero, tmp_path):
    dates = np.array(["1935-06-30", "2020-02-29", "NaT"], "datetime64[D]")
    stored = (dates - np.datetime64(zero)) / np.timedelta64(1, "D") * step
    write = getattr(pyreadstat, "write_xport" if suffix == "xpt" else f"write_{suffix}")
    write(pd.DataFrame({"arm": 1, "x": stored}), tmp_path / f"a.{suffix}", variable_format={"x": style})
    assert_allclose(day_numbers(column(tmp_path / f"a.{suffix}"), None), [-12_604, 18_321, np.nan])


def test_formulas_without_a_saved_value_stop(sheet):
    path = sheet([1, "=1+1", 3, "=2+2"])
    with pytest.raises(DataError, match=r"x holds formulas .* rows 5, 7\. Open the workbook"):
        column(path)
    assert len(column(path, "arm")) == 4


@pytest.mark.parametrize(("results", "saved"), [((0, 0), False), ((0, 2.5), True), ((2.5, "NA"), True)])
def test_formulas_saved_as_zero_by_a_program_stop(results, saved, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        table = book.add_worksheet()
        table.write_row(0, 0, ["arm", "x"])
        for row, result in enumerate(results, 1):
            table.write(row, 0, row)
            table.write_formula(row, 1, f"=A{row + 1}*2.5", value=result)
    if saved:
        assert np.nanmax(as_numbers(column(tmp_path / "a.xlsx"))) == 2.5
    else:
        with pytest.raises(DataError, match="never saved"):
            column(tmp_path / "a.xlsx")


def test_ranges_that_became_dates_are_offered_back(sheet, saved):
    dates = [datetime.datetime(2024, 1, 3), datetime.date(2024, 9, 4), datetime.date(1949, 10, 1)]
    for path in (sheet([0, *dates, "50+"] * 2), saved(["0", "3-Jan", "4-Sep", "Oct-49", "50+"] * 2)):
        ranges, real = question(path).answers
        assert as_variable(*meant(path, answer=ranges))[0].levels == ("0", "1-3", "4-9", "10-49", "50+")
        assert len(as_variable(*meant(path, answer=real))[0].levels) == 5
    assert question(sheet(dates[:2] * 2), levels=["2024-01-03", "2024-09-04"]).kind == "ranges_as_dates"
    assert len(as_variable(*meant(saved(["Jan-20", "Feb-20"] * 2)))[0].levels) == 2
