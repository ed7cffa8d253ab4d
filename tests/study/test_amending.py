"""A setting by its whole path fits any layout of the study file."""

import pickle

import pytest
import yaml

from reporter.doubts import Answer, Finding, Setting, answer
from reporter.errors import DoubtfulData, StudyError
from reporter.study.amending import amended
from reporter.study.load import load_study

START = "treatment: {column: t}\nrationale: {basis: clinical_knowledge}\n"
NAMES = ["age", "pat.karno", "a: b #c", "年齢", 'say "x"', "x.missing", "1"]


def loaded(tmp_path, text):
    (tmp_path / "study.yaml").write_text(START + text, encoding="utf-8")
    return load_study(tmp_path / "study.yaml").study


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("as_list", [True, False])
def test_a_pasted_line_and_an_applied_setting_give_one_study(tmp_path, name, as_list):
    study = {"data": "d.csv", "covariates": [name, "sex"] if as_list else {name: None, "sex": {}}}
    settings = [
        Setting(("covariates", name, "missing"), ["999", "N/A", ".", "-", "null"]),
        Setting(("covariates", name, "missing"), ["-9", "999"]),
        Setting(("covariates", "sex", "levels"), {"M": "Male", "a, b": "Male", "F": "Female"}),
        Setting(("data", "decimal"), ","),
    ]
    text = yaml.safe_dump(study, sort_keys=False)
    pasted = loaded(tmp_path, text + "\n".join(setting.line for setting in settings))
    assert pasted == load_study(amended(yaml.safe_load(START + text), settings)).study
    assert list(pasted.covariates) == [name, "sex"]
    assert pasted.covariates[name].missing == ["999", "N/A", ".", "-", "null", "-9"]
    assert (pasted.data.path, pasted.data.decimal) == ("d.csv", ",")


def test_a_fault_in_a_pasted_line_gives_that_line(tmp_path):
    with pytest.raises(StudyError, match=r"line 4: covariates\.age\.type"):
        loaded(tmp_path, "covariates: [age]\ncovariates.age.type: nominal\n")
    with pytest.raises(StudyError, match=r"line 4: design\.caliper: is empty"):
        loaded(tmp_path, "covariates: [age]\ndesign.caliper:\n")


def test_the_error_lists_each_finding_once_with_its_rows_and_lines():
    answers = (
        answer("If it means missing", "covariates", "age", "missing", to=["999"]),
        Answer("Correct it"),
    )
    found = Finding("missing_code", "age", "Column age holds 999.", tuple(range(2, 9)), ("999",), answers)
    error = pickle.loads(pickle.dumps(DoubtfulData([found, found])))
    assert error.findings == [found]
    assert str(error).startswith(
        "Column age holds 999. See rows 2, 3, 4, 5, 6 and 2 more.\n"
        "  - If it means missing:\n      covariates.age.missing: [999]\n  - Correct it.\n"
    )
