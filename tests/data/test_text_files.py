"""However a text file was saved, it gives the clean file's cohort or a message that names the cause."""

import csv
import subprocess
import sys

import pandas as pd
import pytest

from reporter.data import header, limits
from reporter.data.columns import open_sheet
from reporter.errors import DataError, DoubtfulData, StudyError
from reporter.study.variables import DataFile

WIDE = {ord(c): ord(c) + 0xFEE0 for c in "0123456789.-"}
DATES = ["start", "end"]


def text(table, **options):
    return table.to_csv(index=False, lineterminator=options.pop("end", "\n"), **options)


def money(table, style):
    return table.assign(cost=[style(f"{float(cost):,.2f}") for cost in table.cost])


def dated(table, style):
    return table.assign(**{name: pd.to_datetime(table[name]).map(style) for name in DATES})


def from_r(table, delimiter):
    """As write.table: quotes around names and text, and no heading over the row names."""
    table = table.astype({"id": int}).rename(index=str)
    return table.to_csv(sep=delimiter, index_label=False, quoting=csv.QUOTE_NONNUMERIC)


FORMS = {
    "bom": lambda t: text(t).encode("utf-8-sig"),
    "utf-16 with tabs": lambda t: text(t, sep="\t").encode("utf-16"),
    "cp1252": lambda t: text(t).encode("cp1252"),
    "crlf": lambda t: text(t, end="\r\n"),
    "cr": lambda t: text(t, end="\r"),
    "all quoted": lambda t: text(t, quoting=csv.QUOTE_ALL),
    "decimal commas": lambda t: text(t.assign(cost=t.cost.str.replace(".", ",")), sep=";"),
    "thousands commas": lambda t: text(money(t, str)),
    "thousands points": lambda t: text(money(t, lambda s: s.translate({44: 46, 46: 44})), sep=";"),
    "thousands spaces": lambda t: text(money(t, lambda s: s.translate({44: 0x202F, 46: 44})), sep=";"),
    "thousands apostrophes": lambda t: text(money(t, lambda s: s.replace(",", "’"))),
    "minus signs": lambda t: text(t.assign(cost=t.cost.str.replace("-", "−"))),
    "title": lambda t: 'Cohort 2020,,,,,,,,,\n"Exported, by age\nand site"\n\n' + text(t),
    "sep line": lambda t: "sep=;\n" + text(t, sep=";"),
    "empty rows": lambda t: text(t).replace("\n", "\n\n,,,,,,,,,\n  \n,,\n", 5) + ",,,,,,,,,\n\n",
    "empty columns": lambda t: "".join(f",,{line},\n" for line in text(t).splitlines()),
    "delimiter after rows": lambda t: text(t, end=",\n").replace(",\n", "\n", 1),
    "delimiter after header": lambda t: text(t).replace("\n", ",\n", 1),
    "spaces": lambda t: text(t.map(lambda s: f" {s}\u3000").rename(columns=lambda s: f"{s}\xa0 ")),
    "header case": lambda t: text(t.rename(columns=str.upper)),
    "level case": lambda t: text(t.assign(site=t.site.where(t.index % 5 > 0, t.site.str.upper()))),
    "decomposed accents": lambda t: text(t.assign(site=t.site.str.normalize("NFD"))),
    "full-width digits": lambda t: text(t.map(lambda s: s.translate(WIDE) if s[:1] != "S" else s)),
    "whole numbers as 1.0": lambda t: text(t.replace({"0": "0.0", "1": "1.0"})),
    "yes/no": lambda t: text(t.replace({c: {"0": "no", "1": "Yes"} for c in ("smoker", "died")})),
    "Y/N": lambda t: text(t.replace({c: {"0": "N", "1": "Y"} for c in ("smoker", "died")})),
    "TRUE/FALSE": lambda t: text(t.replace({c: {"0": "FALSE", "1": "TRUE"} for c in ("smoker", "died")})),
    "NA from R": lambda t: text(t.replace({c: {"": "NA"} for c in ("age", "smoker", "died")})),
    "unused columns": lambda t: text(pd.concat([t, t.days, t.days.rename("note") + '\n"x", y'], axis=1)),
    "rows reversed": lambda t: text(t[::-1]),
    "day first": lambda t: text(dated(t, lambda d: f"{d:%d.%m.%Y}")),
    "month first": lambda t: text(dated(t, lambda d: f"{d.month}/{d.day}/{d:%y} 12:00 AM")),
    "month names": lambda t: text(dated(t, lambda d: f"{d:%d%b%Y}")),
    "long dates": lambda t: text(dated(t, lambda d: f"{d:%B} {d.day}, {d.year}")),
    "eight digits": lambda t: text(dated(t, lambda d: f"{d:%Y%m%d}")),
    "japanese dates": lambda t: text(dated(t, lambda d: f"{d.year}年{d.month}月{d.day}日")),
    "japanese eras": lambda t: text(dated(t, lambda d: f"H{d.year - 1988}.{d.month}.{d.day}")),
    "minguo": lambda t: text(dated(t, lambda d: f"{d.year - 1911}/{d:%m/%d}")),
    "有/無": lambda t: text(t.replace({"smoker": {"0": "無", "1": "有"}})),
    "是/否": lambda t: text(t.replace({"smoker": {"0": "否", "1": "是"}})),
    "row names": lambda t: t.to_csv(sep="\t", index_label=False),
    "row names, quoted": lambda t: from_r(t, ","),
    "row names and spaces": lambda t: from_r(t, " "),
    "clock in one column": lambda t: text(t.assign(start=t.start + "T14:30:00")),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_cohort(form, texts, read, plain, clean):
    assert plain(read(FORMS[form](texts), {"id": "id"})) == clean


def test_the_clean_cohort_is_what_pandas_reads(frame, clean):
    rows = frame.set_index(frame.id.astype(str)).loc[clean["ids"]]
    assert sorted(rows.id) == list(frame.dropna(subset=["age", "smoker", "site"]).id)
    assert clean["arm"] == list(rows.arm)
    for name in ("age", "smoker", "cost"):
        assert clean["covariates"][name]["values"] == list(rows[name])
    site = clean["covariates"]["site"]
    assert [site["levels"][int(value)] for value in site["values"]] == list(rows.site)
    assert clean["outcomes"]["died"]["time"] == list(rows.days)
    assert clean["outcomes"]["died"]["values"] == [None if pd.isna(died) else died for died in rows.died]


@pytest.mark.parametrize(
    ("encoding", "name", "levels"),
    [
        ("cp932", "性別", ("女性", "男性")),
        ("gb18030", "医院级别", ("三级医院", "社区卫生服务中心")),
        ("utf-8", "age", ("<65 years", "≥65 years")),
        ("utf-8", "saison", ("hiver", "été, été")),
    ],
)
def test_scripts_and_symbols_survive(encoding, name, levels, read):
    raw = text(pd.DataFrame({"arm": [0, 0, 1, 1] * 10, name: levels * 20})).encode(encoding)
    assert read(raw, covariates=[name], outcomes={}).covariates[name].levels == levels


@pytest.mark.parametrize(
    ("encoding", "levels"),
    [
        ("cp932", ("あり(疑い)", "軽症")),
        ("cp932", ("あ", "な")),
        ("gb18030", ("女", "男")),
        ("gb18030", ("<65", "≥65")),
        ("cp950", ("第一期", "第二期")),
        ("cp949", ("남", "여")),
        ("cp1252", ("légère", "sévère")),
        ("cp1250", ("kobieta", "mężczyzna")),
    ],
)
def test_text_is_read_rightly_or_the_right_reading_is_offered(encoding, levels, read):
    raw = text(pd.DataFrame({"arm": [0, 0, 1, 1] * 10, "x": levels * 20})).encode(encoding)
    settings = {}
    try:
        read(raw, covariates=["x"], outcomes={})
    except DoubtfulData as error:
        (right,) = [each for each in error.findings[0].answers if levels[1] in each.meaning][:1]
        settings = {"encoding": right.settings[0].value}
    assert read(raw, settings, covariates=["x"], outcomes={}).covariates["x"].levels == levels


def test_text_that_is_never_printed_needs_no_encoding(read):
    table = pd.DataFrame(
        {"id": ["男1", "男2", "女3", "女4"], "arm": [0, 0, 1, 1], "x": [1.5, 2, 3, 4], "y": "男"}
    )
    raw = text(table).encode("gb18030")
    assert read(raw, {"id": "id"}, covariates=["x"], outcomes={}).flow.read == 4
    with pytest.raises(DoubtfulData, match=r"reads 男 .*\n *data\.encoding: gb18030"):
        read(raw, covariates=["y"], outcomes={})


@pytest.mark.parametrize(
    "above",
    [
        "Site,North,Exported,May 2024\n\n",
        "Site,North,Exported,May 2024\n",
        "Patients,300,,\nSite,North,Ward,3\n",
        "Who,,Baseline,\n",
        "Patient number,Group,Age in years,Sex at birth\n",
        "age\n",
    ],
)
def test_the_header_is_the_same_with_and_without_a_study(above, tmp_path):
    rows = "id,arm,age,sex\nP1,0,NA,F\n" + "".join(
        f"P{n},{n % 2},{40 + n},{'FM'[n % 2]}\n" for n in range(2, 9)
    )
    (tmp_path / "a.csv").write_text(above + rows)
    for names in ([], ["age"], ["arm", "age"]):
        sheet, _ = open_sheet(DataFile(path="a.csv"), tmp_path, None, names)
        assert sheet.headers == ["id", "arm", "age", "sex"]


@pytest.mark.parametrize(
    "rows",
    ["id,age,kg\n,years,kg\n1,50,60\n2,51,61\n", "id,sex\nA,F\nB,M\nC,F\n", "id,2019,2020\n1,2,3\n2,3,4\n"],
)
def test_a_header_in_the_first_row_stays_there(rows):
    assert header.find(list(csv.reader(rows.splitlines())), []) == (0, 0)


def test_the_study_can_name_the_encoding(read):
    raw = text(pd.DataFrame({"arm": [0, 0, 1, 1], "x": ["Łódź", "Kraków"] * 2})).encode("cp1250")
    found = read(raw, {"encoding": "cp1250"}, covariates=["x"], outcomes={})
    assert found.covariates["x"].levels == ("Kraków", "Łódź")
    with pytest.raises(DataError, match="not text in utf-8"):
        read(raw, {"encoding": "utf-8"})
    with pytest.raises(StudyError, match=r"data\.encoding: polish is unknown"):
        read(raw, {"encoding": "polish"})


@pytest.mark.parametrize(("mark", "first"), [(".", 1234), (",", 1.234)])
def test_an_open_decimal_mark_is_asked_for(mark, first, small):
    columns = {"x": ["1,234", "2,500", "980", "12,000"]}
    with pytest.raises(DataError, match=r'row 2 \("1,234"\).*data\.decimal'):
        small(columns)
    assert small(columns, {"decimal": mark}).covariates["x"].values[0] == first


def test_another_column_can_show_the_decimal_mark(small):
    found = small({"y": ["1,234", "2,500", "980", "12,000"]}, covariates=["x", "y"])
    assert list(found.covariates["y"].values) == [1234, 2500, 980, 12000]


def test_three_decimals_are_open_only_where_commas_could_be_decimal(read):
    rows = "arm,x\n0,1.234\n0,2.500\n1,980\n1,12.125\n"
    assert min(read(rows, covariates=["x"], outcomes={}).covariates["x"].values) == 1.234
    with pytest.raises(DataError, match=r"data\.decimal"):
        read(rows.replace(",", ";"), covariates=["x"], outcomes={})


def test_mixed_decimal_marks_are_refused(small):
    with pytest.raises(DataError, match=r'row 4 \("3,5"\)'):
        small({"x": ["1.5", "2.5", "3,5", "4.5"]})


def test_rows_are_numbered_as_in_a_spreadsheet(read):
    rows = 'Title\n\narm,x,note\n0,1,"two\nlines"\n\n \n0,2,\n1,<5,\n1,4,\n'
    with pytest.raises(DataError, match=r'row 8 \("<5"\)'):
        read(rows, covariates=["x"], outcomes={})


def test_a_row_blank_only_in_the_used_columns_is_counted(read):
    found = read("arm,x,note\n0,1,\n0,2,\n,,lost\n,,\n1,3,\n1,4.5,\n", covariates=["x"], outcomes={})
    assert (found.flow.read, found.flow.exclusions[0].n) == (5, 1)
    assert [notice.code for notice in found.notices] == ["rows_without_data"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("arm,x\n0,1\n0,2,5\n1,3\n1,4\n", "row 3 has 3 cells where the others have 2"),
        ("arm,x\n1,0,1\n2,0,2\n3,1,3\n4,1,4\n", "row 2 has 3 cells"),
        ('arm,x,note\n0,1,\n0,2,\n1,3,\n1,4,"a\n1,5,\n', "row 5 has a quotation mark"),
        ('arm,x,note\n0,1,\n0,2,\n1,3,"a\n1,4,"b\n1,5,\n1,6,\n', "row 4 has a quotation mark"),
        ("arm,x\n,years\n0,1\n0,2\n1,3\n1,4\n", r'units.*\("years"\).*row 2'),
        ("arm,x,x\n0,1,1\n", "more than one column named x: columns 2, 3"),
        ("arm,x\n\n", "no rows of data"),
        ("arm,x", "no rows of data"),
        ("", "is empty"),
    ],
)
def test_broken_tables_are_refused(rows, message, read):
    with pytest.raises(DataError, match=message):
        read(rows, covariates=["x"], outcomes={})


def test_unknown_columns_are_named_together(files, read):
    with pytest.raises(
        StudyError, match=r"no column agee\. Did you mean age\?\n.*no column bmi\.\n.*id, arm"
    ):
        read(files / "cohort.csv", covariates=["agee", "bmi"])


def test_a_missing_file_gets_the_nearest_name(files, read):
    with pytest.raises(DataError, match=r"no data file .*Did you mean cohort\.csv"):
        read(files / "cohrt.csv")


@pytest.mark.parametrize("limit", ["ROWS", "COLUMNS", "CELLS", "FILE_BYTES", "LEVELS"])
def test_limits(limit, files, read, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(DataError, match=r"limit of 2\b|at most 2\b"):
        read(files / "cohort.csv")


def test_reading_text_imports_neither_pandas_nor_scipy(files):
    script = """
import sys
from reporter.study.load import load_study
assert "numpy" not in sys.modules
from reporter.data import read_table, select
file = load_study({
    "data": {"path": sys.argv[1], "id": "id", "missing": [999]}, "treatment": {"column": "arm"},
    "eligibility": [{"column": "site", "none_of": "Bern"}], "covariates": ["age", "smoker", "site"],
    "rationale": {"basis": "all_measured"},
    "outcomes": {"died": {"type": "survival", "time": {"start": "start", "end": "end"}}},
})
select(read_table(file.study, file.folder), file.study)
print({"pandas", "scipy"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script, files / "cohort.csv"], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("set()\n", "")
