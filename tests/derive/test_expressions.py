"""What each expression gives, and what it refuses."""

import pandas as pd
import pytest

from reporter.errors import DataError, StudyError
from reporter.study.load import load_study

N = None


@pytest.mark.parametrize(
    ("expression", "columns", "expected"),
    [
        ("w / (h / 100)^2", {"w": [80, N], "h": [200, 170]}, [20, N]),
        ("-a^2 + 2^3^2 - a - 1", {"a": [3, 0]}, [499, 511]),
        ("a ^ -1 × 4 ÷ 2", {"a": [4, 1]}, [0.5, 2]),
        ("a ^ 0", {"a": [4, N]}, [1, N]),
        ("ＡＧＥ ≧ ６５", {"age": [65, 64]}, [1, 0]),
        ("年齢 + `a b` + c.1", {"年齢": [1, 2], "A  b": [10, 20], "c.1": [5, 7]}, [16, 29]),
        ("18 <= a < 65", {"a": [17, 18, 64, 65, N]}, [0, 1, 1, 0, N]),
        ("a or b", {"a": [1, 0, 0, N], "b": [N, N, 0, N]}, [1, N, 0, N]),
        ("a AND not b", {"a": ["Y", "no", "yes", "Y"], "b": [N, N, False, True]}, [N, 0, 1, 0]),
        ("a + b", {"a": ["Y", "N"], "b": [1, 1]}, [2, 1]),
        ('s in ["III", “iv”]', {"s": ["I", "iii", "IV", N]}, [0, 1, 1, N]),
        ("s not in [1, 2]", {"s": [1, 2, 3, N]}, [0, 0, 1, N]),
        ('s in [0, "I"]', {"s": ["0", "I", "II"]}, [1, 1, 0]),
        ('s == "yes"', {"s": ["N", "no"]}, [0, 0]),
        ("a <> b", {"a": ["x", "Y", "z"], "b": ["X", "q", N]}, [0, 1, N]),
        ('starts_with(c, ["I21", "I22"])', {"c": ["I21.4", "i22", "J21", N]}, [1, 1, 0, N]),
        ("cut(a, [50, 65])", {"a": [49.9, 50, 65, N]}, ["<50", "50 to <65", "≥65", N]),
        ('cut(a, 0, ["Low", "High"])', {"a": [-1, 0]}, ["Low", "High"]),
        ('merge(s, ["I", "II"], "Early")', {"s": ["I", "II", "IV", N]}, ["Early", "Early", "IV", N]),
        ('merge(s, [1], "One", "More")', {"s": [1, 2, 3, N]}, ["One", "More", "More", N]),
        (
            'if(a > 1, "High", b, "Mid", "Low")',
            {"a": [2, 0, 0, N], "b": [N, 1, 0, 1]},
            ["High", "Mid", "Low", N],
        ),
        ("if(a > 0, log10(a), missing)", {"a": [100, 0, -1]}, [2, N, N]),
        ("a != 0 and 1 / a > 1", {"a": [0, 0.5, 2]}, [0, 1, 0]),
        ("first(a, b, 0)", {"a": [5, N, N], "b": [7, 8, N]}, [5, 8, 0]),
        ("first(a, b)", {"a": ["red", N], "b": ["blue", "RED"]}, ["red", "red"]),
        ("not recorded(a)", {"a": ["x", N]}, [0, 1]),
        ("max(a, b)", {"a": [1, 5, N], "b": [3, 2, 9]}, [3, 5, N]),
        ("round(a, 2)", {"a": [2.675, -0.125, 1.004]}, [2.68, -0.13, 1]),
        ("floor(a / 0.1)", {"a": [0.3, 0.79]}, [3, 7]),
        ("days(a, b)", {"a": ["2020-02-28", N], "b": ["1 Mar 2020", "2020-01-01"]}, [2, N]),
        (
            "days(a, b)",
            {"a": ["2020-01-01 08:00"] * 2, "b": ["2020-01-02 20:00", "2020-01-01 14:00"]},
            [1.5, 0.25],
        ),
        ("days(a, b)", {"a": ["2020-01-01 08:00"] * 2, "b": ["2020-01-01", "2020-01-03"]}, [0, 2]),
        ("days(a, b)", {"a": ["01/02/2020"] * 2, "b": ["13/02/2020", "01/03/2020"]}, [12, 29]),
        ("b - a", {"a": ["2020-01-05"] * 2, "b": ["2020-01-01", "2020-01-06"]}, [-4, 1]),
        ("b - a", {"a": [20200228, 20200229], "b": [20200301, 20200301]}, [2, 1]),
        (
            "age(a, b)",
            {
                "a": ["1960-03-04", "1960-03-04", "1960-02-29"],
                "b": ["2020-03-03", "2020-03-04", "2021-02-28"],
            },
            [59, 60, 60],
        ),
        ("year(a + 1)", {"a": ["1969-12-30", "1969-12-31", N]}, [1969, 1970, N]),
        ("a >= 2019-01-01", {"a": ["2018-12-31 23:00", "2019-01-01 00:30"]}, [0, 1]),
        ('a == "2019-01-01"', {"a": ["1 Jan 2019", "2019-01-02"]}, [1, 0]),
        (
            "earliest(a, b)",
            {"a": ["2020-03-04", N, N], "b": ["2020-01-31", "2021-01-01", N]},
            ["2020-01-31", "2021-01-01", N],
        ),
        ("first(a, b)", {"a": ["4 Mar 2020", N], "b": [N, "2021-01-01"]}, ["2020-03-04", "2021-01-01"]),
    ],
)
def test_values(expression, columns, expected, derived):
    assert derived(expression, columns) == expected


@pytest.mark.parametrize(
    ("expression", "columns"),
    [
        ("b - a >= 0.3", {"a": [0.9], "b": [1.2]}),
        ("b - a - 0.3 >= 0", {"a": [0.9], "b": [1.2]}),
        ("not b / (a / 100)^2 < 25", {"a": [160], "b": [64]}),
        ('cut(b / (a / 100)^2, [25]) == "≥25"', {"a": [160], "b": [64]}),
        ("a + b == 0.3", {"a": [0.1], "b": [0.2]}),
    ],
)
def test_a_value_on_a_threshold_is_on_it_as_on_paper(expression, columns, derived):
    assert derived(expression, columns) == [1]


def test_codes_for_missing_hold_inside_an_expression_wherever_they_are_declared(derived):
    columns = {"a": [999, 1, 1, 1, 1], "b": [2, 99, 2, 2, 2], "c": [3, 3, -1, 3, 995]}
    found = derived(
        "a + b + c",
        columns,
        described={"b": {"missing": [99]}},
        covariates={"a": {"missing": [999]}},
        data={"missing": [-1, 998]},
    )
    assert found == [N, N, N, 6, 998]


def test_labels_name_values_whether_the_file_or_the_study_gives_them(derived, tmp_path):
    frame = pd.DataFrame({"smoker": [1, 2, 2], "sex": [1, 2, 1]})
    labels = {"smoker": {1: "No", 2: "Yes"}, "sex": {1: "Male", 2: "Female"}}
    frame.to_stata(tmp_path / "d.dta", value_labels=labels, write_index=False)
    assert derived('smoker and sex == "female"', None, data="d.dta") == [0, 1, 0]
    assert derived("smoker + (sex == 1)", None, data="d.dta") == [1, 1, 2]
    covariates = {name: {"levels": levels} for name, levels in labels.items()}
    assert derived('smoker and sex == "Male"', frame.to_dict("list"), covariates=covariates) == [0, 0, 1]
    assert derived("smoker + 0", frame.to_dict("list"), covariates=covariates) == [0, 1, 1]


@pytest.mark.parametrize(
    ("expression", "columns", "message"),
    [
        ("1 / a", {"a": [1, 0, 2]}, r"new .*divides by 0, from a: row 2\."),
        ("log(a)", {"a": [1, 0, -2]}, "logarithm of 0 or less.*row 2, row 3"),
        ("sqrt(a)", {"a": [-1, 4]}, "square root"),
        ("a ^ 0.5", {"a": [-1, 4]}, "power that does not exist"),
        ("exp(a)", {"a": [1e5, 4]}, "too large"),
        ("first(1 / a, 0)", {"a": [1, 0]}, "divides by 0"),
        ("recorded(log(a))", {"a": [1, 0]}, "logarithm"),
        (
            "a * 2",
            {"a": ["1", "2", "n.d."]},
            r'Column a has text among its numbers: row 3 \("n.d."\).*columns.a.missing',
        ),
        ("a == 2", {"a": ["1", "2", "3", "?"]}, "text among its numbers"),
        ("first(a, 5)", {"a": ["1", "2", "<5"]}, "text among its numbers"),
        ("a or b", {"a": ["Y", "N", "maybe"], "b": [0, 0, 0]}, "other than yes and no.*row 3"),
        ('a == "red"', {"a": ["red", "blue", "NA"]}, "may be a level or may mean missing"),
        ("days(a, b)", {"a": ["2020-01-02"] * 2, "b": ["2020-01-03", "2020-01-01"]}, "has b before a: row 2"),
        ("age(a, b)", {"a": ["13/01/21", "14/01/80"], "b": ["2020-01-03"] * 2}, "two digits"),
        ("days(a, b)", {"a": ["2020-01-02"], "b": ["9999-12-31"]}, "more than 125 years"),
        ("year(a)", {"a": ["2020-01-31", "2020-02-30"]}, "not dates.*row 2"),
        ("year(a)", {"a": ["01/02/2020"]}, "more than one order"),
        ("a + 1e9", {"a": ["2020-01-02"]}, "too large"),
    ],
)
def test_rows_that_cannot_be_worked_out_are_named(expression, columns, message, derived):
    with pytest.raises(DataError, match=message):
        derived(expression, columns)


@pytest.mark.parametrize(
    ("expression", "columns", "message"),
    [
        (
            's == "femal"',
            {"s": ["male", "female"]},
            r"derive.new: column s has no value femal\. Did you mean female",
        ),
        ("s == female", {"s": ["male", "female"]}, "derive.new uses female as a column. Text takes"),
        ("a or b", {"a": [1, 2], "b": [0, 1]}, "Say which mean yes"),
        ("a or b", {"a": [0, 1, 2], "b": [0, 1, 1]}, "Say which mean yes"),
        ('merge(s, [1, 2], "A", [2], "B")', {"s": [1, 2, 3]}, "2 is in two of the lists"),
        (
            "first(a + 1, s)",
            {"a": [1, 5], "s": ["p", "q"]},
            "gives a number, from a, where the rest needs text",
        ),
    ],
)
def test_an_expression_that_does_not_fit_the_data_is_refused(expression, columns, message, derived):
    with pytest.raises(StudyError, match=message):
        derived(expression, columns)


def test_only_rows_still_in_can_be_at_fault(cohort):
    columns = {"a": ["1", "2", "4", "8", "0", "n.d."], "keep": [1, 1, 1, 1, 0, 0]}
    settings = {
        "derive": {"log": "log2(a)", "twice": "2 * log"},
        "covariates": {"twice": {"type": "continuous"}},
    }
    found = cohort(columns, **settings, eligibility=[{"column": "keep", "one_of": 1}])
    assert found.covariates["twice"].values.tolist() == [0, 2, 4, 6]
    with pytest.raises(DataError, match="logarithm of 0 or less, from a: row 5"):
        cohort(
            columns | {"keep": [1, 1, 1, 1, 1, 0]}, **settings, eligibility=[{"column": "keep", "one_of": 1}]
        )


def test_groups_keep_their_order_and_are_never_numbers(cohort):
    derive = {"n": 'cut(a, [1, 2], ["0", "1", "2+"])', "size": 'if(a > 1, "Small", a > 0, "Large", "Medium")'}
    found = cohort({"a": [0, 1, 5, 0, 1, 0]}, derive=derive, covariates=list(derive))
    assert [v.levels for v in found.covariates.values()] == [("0", "1", "2+"), ("Small", "Large", "Medium")]


def test_a_value_that_no_cell_holds_and_an_unused_variable_are_pointed_out(cohort):
    derive = {"late": 's in ["III", "IVb"]', "spare": "x * 2"}
    found = cohort({"s": ["I", "III", "I", "III"]}, derive=derive, covariates=["late"])
    assert {n.code: n.message[:30] for n in found.notices} == {
        "value_not_found": "derive.late: s is never IVb. C",
        "derived_unused": "derive.spare is not used. Name",
    }


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("a +", "lacks a value after +"),
        ("(a + 1", "lacks a closing )"),
        ("a + 1)", "Check the brackets"),
        ("wound infection or leak", "`backticks`"),
        ("30day or b", "starts with a digit"),
        ("a * 1,5", "Write numbers like 1234.5"),
        ("a & b", "Write and."),
        ("1 if a else 0", "Write if(condition"),
        ('a == "x', "Close the quotes"),
        ('a == ""', "recorded(column)"),
        ("a == missing", "recorded(column)"),
        ("lg(a)", "no function lg. Did you mean log?"),
        ("__import__('os').system('ls')", "cannot be read at .system"),
        ("eval(a)", "no function eval"),
        ("days(a)", "days(start, end)"),
        ("if(a, 1)", "if(condition, value, other value)"),
        ("cut(a, [65, 50])", "must rise"),
        ('cut(a, [50], ["Young"])', "2 groups"),
        ("a in b", 'stage in ["III", "IV"]'),
        ("a + [1]", "a list where one value belongs"),
        ('a + "1"', "is text where a number belongs"),
        ("a == 1 or 2", "grade == 3 or grade == 4"),
        ('a > "II"', "text has no order"),
        ("a == b == c", "comparisons in a row"),
        ('if(a, 1, "No")', "1 is a number where text belongs"),
        ("log(earliest(a, b))", "is a date where a number belongs"),
        ("a > 2020-02-30", "is not a date"),
        ("a > 01/02/2020", "the year first"),
        ("a * 1e999", "too large"),
        ('"wound infection"', "uses no column"),
        ("new / 12", "uses its own name"),
        ("later + 1", "derived further down"),
        ("(" * 500 + "a" + ")" * 500, "more than 100 steps deep"),
        ("+".join("a" * 200), "more than 100 steps deep"),
        ("max(" + "a," * 2000 + "a)", "more than 2,000 parts"),
        ("0<(" * 30 + "a" + ")<1" * 30, "more than 2,000 parts"),
        ("a" * 10_001, "longer than 10,000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_a_faulty_expression_is_refused_with_its_line(expression, message, tmp_path):
    path = tmp_path / "study.yaml"
    path.write_text(
        "treatment: {column: arm}\ncovariates: [x]\nrationale: {basis: all_measured}\n"
        f"derive:\n  new: >-\n    {expression}\n  later: x + 1\n"
    )
    with pytest.raises(StudyError, match=r"1 fault:\n  line 5: derive\.new: ") as error:
        load_study(path)
    assert message in str(error.value)


DATES = {"type": "survival", "time": {"start": "op", "events": ["death"], "last_seen": "seen"}}


@pytest.mark.parametrize(
    ("derive", "outcome", "covariates"),
    [
        ({"c": "y > 1"}, {"type": "continuous"}, ["c"]),
        ({"b": "Y * 2", "c": "b + age"}, {"type": "continuous"}, ["c"]),
        ({"c": "recorded(death)"}, DATES, ["c"]),
        ({"c": "age(birth, seen)"}, DATES, ["c"]),
        ({"c": "t / 7"}, {"type": "survival", "time": "t"}, ["c"]),
        ({"y": "leak or bleeding"}, {"type": "binary"}, ["leak"]),
        ({"y": "days(op, home) > 14", "c": "year(home)"}, {"type": "binary"}, ["c"]),
        ({"y": "after - before"}, {"type": "continuous"}, ["before", "after"]),
    ],
)
def test_a_covariate_derived_from_an_outcome_is_refused(derive, outcome, covariates, fault):
    assert "known before treatment" in fault(derive=derive, outcomes={"y": outcome}, covariates=covariates)


def test_so_are_a_treatment_from_an_outcome_and_a_covariate_from_the_treatment(fault):
    assert "cannot be the treatment" in fault(derive={"arm": "y > 1"}, outcomes={"y": {"type": "continuous"}})
    assert "derived from the treatment" in fault(derive={"x": "arm * age"})


@pytest.mark.parametrize(
    ("derive", "outcome"),
    [
        ({"y": "after - before", "c": "before > 10"}, {"type": "continuous"}),
        ({"y": "days(op, home)", "c": "year(op)"}, {"type": "continuous"}),
        ({"seen": "latest(op, visit)", "c": "age(birth, op)"}, DATES),
    ],
)
def test_a_covariate_may_share_a_baseline_value_with_an_outcome(derive, outcome):
    study = {"treatment": {"column": "arm"}, "covariates": ["c"], "rationale": {"basis": "all_measured"}}
    assert load_study(study | {"derive": derive, "outcomes": {"y": outcome}}).study.modeled == ["c"]


def test_settings_for_a_misspelt_column_are_refused(fault):
    assert "Did you mean weight" in fault(derive={"x": "weight / 2"}, columns={"wieght": {"missing": 999}})


def test_days_cannot_be_called_months(fault):
    outcomes = {"y": {"type": "survival", "time": "t", "unit": "months"}}
    assert "t is derived in days, not months" in fault(derive={"t": "days(op, seen)"}, outcomes=outcomes)
