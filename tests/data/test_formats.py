"""Every format gives the cohort of the same data in a CSV file."""

import gzip
import zipfile
from types import SimpleNamespace

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

from reporter.data import limits
from reporter.data.columns import read_columns
from reporter.errors import DataError, StudyError
from reporter.study.variables import DataFile

WRITERS = {
    "xlsx": lambda table, path: table.to_excel(path, index=False),
    "dta": lambda table, path: pyreadstat.write_dta(table.assign(start=table.start.dt.date), path),
    "sav": pyreadstat.write_sav,
    "zsav": lambda table, path: pyreadstat.write_sav(table, path, compress=True),
    "xpt": lambda table, path: pyreadstat.write_xport(table.astype({"id": float}), path),
    "parquet": lambda table, path: table.astype({"cost": "float32", "site": "category"}).to_parquet(path),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_written_formats(suffix, frame, tmp_path, read, plain, clean):
    frame = frame.reindex([*range(20), -1, *range(20, 40)])  # a blank row
    WRITERS[suffix](frame, tmp_path / f"cohort.{suffix}")
    assert plain(read(tmp_path / f"cohort.{suffix}", {"id": "id"})) == clean


def test_the_old_excel_format(files, read, plain, clean):
    assert plain(read(files / "cohort.xls", {"id": "id"})) == clean


@pytest.mark.parametrize("name", ["cohort.rds", "cohort.RData"])
def test_r_files_keep_the_order_of_a_factor(name, files, read, plain, clean):
    reversed_sites = {"levels": list(clean["covariates"]["site"]["levels"][::-1])}
    covariates = {"age": {}, "smoker": {}, "cost": {}, "site": reversed_sites}
    declared = read(files / "cohort.csv", {"id": "id"}, covariates=covariates)
    assert plain(read(files / name, {"id": "id"})) == plain(declared)


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (["west", "unused", "east", "north"], ("west", "east", "north")),
        (["3", "1", "2"], ("3", "1", "2")),
        (["1", "10", "2"], ("1", "2", "10")),
        (["20-50", "<=20", ">50"], ("<=20", "20-50", ">50")),  # as pandas sorts them
        (["<=20", ">50", "20-50"], ("<=20", "20-50", ">50")),  # as R does
    ],
)
def test_a_category_keeps_an_order_that_someone_chose(stored, expected, frame, read, tmp_path):
    used = [level for level in stored if level != "unused"]
    frame["site"] = pd.Categorical([used[row % 3] for row in range(len(frame))][::-1], stored)
    frame.to_parquet(tmp_path / "cohort.parquet", row_group_size=7)
    for source in (frame, tmp_path / "cohort.parquet"):
        assert read(source).covariates["site"].levels == expected
    declared = read(frame, covariates={"site": {"levels": list(expected[::-1])}})
    assert declared.covariates["site"].levels == expected[::-1]


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table,
        lambda table: table.convert_dtypes(),
        lambda table: table.convert_dtypes(dtype_backend="pyarrow"),
        lambda table: table.astype(object),
        lambda table: table.set_index("id"),
        lambda table: table.astype({"site": "category", "arm": "category", "smoker": "boolean"}),
        lambda table: table.assign(age=table.age.astype(object).where(table.index != 0, "69")),
        lambda table: table.assign(start=table.start.dt.date, end=table.end.dt.tz_localize("Asia/Tokyo")),
        lambda table: table.assign(visits=[[1, 2]] * 40).reindex(range(41)),
    ],
)
def test_dataframes(change, frame, read, plain, clean):
    assert plain(read(change(frame), {"id": "id"})) == clean


def test_a_dataframe_is_hashed_by_its_contents(frame, tmp_path):
    def source(table):
        return read_columns(DataFile(), tmp_path, table, ["arm"]).source

    assert source(frame) == source(frame.copy())
    assert source(frame).file is None
    assert source(frame).sha256 != source(frame.replace({"cost": {2826.72: 2826.73}})).sha256


def test_a_workbook_as_people_keep_it(frame, tmp_path, read, plain, clean):
    path = tmp_path / "cohort.xlsx"
    typed = frame.astype(object).assign(smoker=frame.smoker.map({0: False, 1: True}))
    typed.loc[0, ["age", "cost", "start"]] = ["６９", "2,826.72", "2020/7/22"]
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame({"variable": list(frame)}).to_excel(book, sheet_name="Codebook")
        typed.to_excel(book, sheet_name="患者", index=False, startrow=4, startcol=2)
        book.sheets["患者"]["C3"] = "Cohort of 2020"
        book.book.create_sheet("Empty")
    assert plain(read(path, {"id": "id"})) == clean
    assert read_columns(DataFile(path=str(path)), tmp_path, None, ["arm", "age"]).source.sheet == "患者"

    book = openpyxl.load_workbook(path)
    book["患者"]["E8"] = "#DIV/0!"
    book.save(path)
    with pytest.raises(DataError, match=r'age .*row 8 \("#DIV/0!"\)'):
        read(path)


def test_merged_cells_count_in_each_row(tmp_path, read):
    book = openpyxl.Workbook()
    for row in [["arm", "Baseline"], [None, "age"], [0, 50], [None, 61], [1, 72], [None, 43.5]]:
        book.active.append(row)
    for cells in ("A1:A2", "A3:A4", "A5:A6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "merged.xlsx")
    found = read(tmp_path / "merged.xlsx", covariates=["age"], outcomes={})
    assert sorted(found.covariates["age"].values[found.arm == 1]) == [43.5, 72]


def test_statas_single_precision_gives_the_numbers_typed(frame, tmp_path, read):
    frame[["arm", "cost"]].astype("float32").to_stata(tmp_path / "a.dta")
    found = read(tmp_path / "a.dta", covariates=["cost"], outcomes={})
    assert sorted(found.covariates["cost"].values) == sorted(frame.cost)


def test_two_sheets_that_fit_are_not_guessed_between(frame, tmp_path, read):
    path = tmp_path / "cohort.xlsx"
    with pd.ExcelWriter(path) as book:
        frame.to_excel(book, sheet_name="Old")
        frame[:30].to_excel(book, sheet_name="New")
    with pytest.raises(DataError, match=r"Old, New.*data\.sheet"):
        read(path)
    assert read(path, {"sheet": "new"}).flow.read == 30
    with pytest.raises(StudyError, match=r"no sheet Neww\. Did you mean New"):
        read(path, {"sheet": "Neww"})


def test_a_setting_without_effect_is_refused(files, read):
    with pytest.raises(StudyError, match=r"data\.sheet has no effect"):
        read(files / "cohort.csv", {"sheet": "one"})


CODED = {"arm": [1, 1, 1, 2, 2, 2], "sex": [1, 2, 2, 2, 1, 1], "age": [50, 61, 72, 43, 54, 999]}
LABELS = {"arm": {1: "Surgery", 2: "Drugs"}, "sex": {1: "Male", 2: "Female"}, "age": {999: "Unknown"}}


@pytest.mark.parametrize("suffix", ["sav", "dta"])
@pytest.mark.parametrize("treated", ["1", "surgery"])
def test_labels_come_from_the_file(suffix, treated, tmp_path, read):
    path = tmp_path / f"coded.{suffix}"
    names = {"arm": "Treatment", "sex": "Sex at birth", "age": "Age"}
    write = getattr(pyreadstat, f"write_{suffix}")
    write(pd.DataFrame(CODED), path, column_labels=names, variable_value_labels=LABELS)
    covariates = {"sex": {}, "age": {"label": "Age at entry", "real": [999]}}
    found = read(path, treatment={"column": "arm", "treated": treated}, covariates=covariates, outcomes={})
    sex, age = found.covariates.values()
    assert (found.treatment_label, found.arm_values) == ("Treatment", ("Drugs", "Surgery"))
    assert sorted(found.ids[found.arm == 1]) == [1, 2, 3]
    assert (sex.label, sex.kind, sex.levels, sex.yes_no) == (
        "Sex at birth",
        "binary",
        ("Male", "Female"),
        False,
    )
    assert (age.label, age.kind) == ("Age at entry", "continuous")
    assert "999 = Unknown" in found.notices[-1].message


def test_user_defined_missing_values(tmp_path, read):
    pyreadstat.write_sav(
        pd.DataFrame(CODED), tmp_path / "a.sav", missing_ranges={"age": [{"lo": 900, "hi": 999}]}
    )
    tagged = pd.DataFrame(CODED | {"age": [50, 61, 72, 43, 54, "a"]})
    pyreadstat.write_dta(tagged, tmp_path / "a.dta", missing_user_values={"age": ["a"]})
    for name in ("a.sav", "a.dta"):
        found = read(
            tmp_path / name, treatment={"column": "arm", "treated": 1}, covariates=["age"], outcomes={}
        )
        assert found.flow.exclusions[0].by_variable == {"age": 1}


def test_labels_that_reverse_zero_and_one_are_not_guessed_at(tmp_path, read):
    path, table = (
        tmp_path / "a.sav",
        pd.DataFrame(CODED | {"arm": [0, 0, 0, 1, 1, 1], "age": [50, 61, 72] * 2}),
    )
    pyreadstat.write_sav(table, path, variable_value_labels={"arm": {0: "Yes", 1: "No"}})
    with pytest.raises(StudyError, match="0 = Yes"):
        read(path, treatment={"column": "arm"}, covariates=["age"], outcomes={})
    found = read(path, treatment={"column": "arm", "treated": "Y"}, covariates=["age"], outcomes={})
    assert sorted(found.ids[found.arm == 1]) == [1, 2, 3]


def test_sas_formats_are_looked_up_in_the_catalog(tmp_path, read, monkeypatch):
    # No free library writes a catalog, so its reader is replaced. It gives names with their dot.
    catalog = SimpleNamespace(value_labels={"SEXF.": {1.0: "Male", 2.0: "Female"}})
    monkeypatch.setattr(pyreadstat, "read_sas7bcat", lambda *_, **__: ({}, catalog))
    (tmp_path / "formats.sas7bcat").touch()
    pyreadstat.write_xport(pd.DataFrame(CODED), tmp_path / "a.xpt", variable_format={"sex": "SEXF6."})
    found = read(
        tmp_path / "a.xpt", treatment={"column": "arm", "treated": 1}, covariates=["sex"], outcomes={}
    )
    assert found.covariates["sex"].levels == ("Male", "Female")


def test_intervals_from_pandas_are_levels(frame, read):
    found = read(frame.assign(age=pd.cut(frame.age, [5, 40, 60, 100])))
    assert found.covariates["age"].levels == ("(5, 40]", "(40, 60]", "(60, 100]")


def test_r_keeps_the_labels_of_haven(files, read):
    found = read(files / "labelled.rds", covariates=["sex"], outcomes={})
    sex = found.covariates["sex"]
    assert (sex.label, sex.levels, sorted(found.incomplete.ids)) == (
        "Sex at birth",
        ("Male", "Female"),
        [3, 6],
    )
    with pytest.raises(DataError, match="visits holds a list"):
        read(files / "labelled.rds", covariates=["visits"], outcomes={})


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "dta", "sav", "sas7bdat", "xpt", "parquet", "rds", "pdf"])
def test_a_file_that_is_not_what_its_name_says(suffix, files, tmp_path, read):
    path = tmp_path / f"cohort.{suffix}"
    path.write_bytes((files / "cohort.csv").read_bytes())
    with pytest.raises(DataError, match=rf"cohort\.{suffix} .*be read"):
        read(path)


def test_a_stray_cell_far_away_is_refused_before_memory_is_set_aside(tmp_path, read):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "arm", "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(DataError, match="stray cells"):
        read(tmp_path / "far.xlsx")


def test_the_unpacked_size_is_limited(tmp_path, read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    (tmp_path / "big.rds").write_bytes(gzip.compress(bytes(200_000)))
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(200_000))
    for name in ("big.rds", "big.xlsx"):
        with pytest.raises(DataError, match=r"unpacked.* limit of 100,000"):
            read(tmp_path / name)


def test_infinities_in_a_dataframe(frame, read):
    with pytest.raises(DataError, match=r"cost has infinite values: row 1 "):
        read(frame.replace({"cost": {2826.72: -np.inf}}))
