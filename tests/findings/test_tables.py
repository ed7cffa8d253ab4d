"""What the tables give of each outcome and covariate."""

import re
from functools import cache

import pytest
from studies import SIMULATED, effect, on_simulated, simulated

from reporter.findings.outcome_lines import lines
from reporter.manuscript.compose import compose, page_of
from reporter.manuscript.guidelines import checklists
from reporter.manuscript.language import Guessed
from reporter.manuscript.page import quartile_digits
from reporter.record.results import Guess
from reporter.style.journal import load_style

COST, STROKE, DIED = SIMULATED["outcomes"].values()
OUTCOMES = {"cost": COST, "stroke": STROKE, "died": DIED | {"times": [1, 3]}}
THREE = {"column": "dose", "groups": {"none": "nonusers", "low": "low", "high": "high"}, "control": "none"}


@cache
def study(method="nearest"):
    design = {"method": method} | ({"bias_correction": False} if method == "nearest" else {})
    return on_simulated(design=design, outcomes=OUTCOMES, multiplicity="holm").results


def table(results, name="outcomes"):
    return compose(results, load_style()).exhibits[name]


def row(found, start):
    return next(cells for cells in found.body if cells[0].startswith(start))


def changed(results, name, **changes):
    outcomes = [o.model_copy(update=changes) if o.name == name else o for o in results.outcomes]
    return results.model_copy(update={"outcomes": outcomes})


def statistics(results, name):
    page = page_of(results, load_style())
    return [
        (line.statistic, [q.measure for q in line.quantities])
        for line in lines(page.study, page.outcome(name))
    ]


def test_an_estimate_stands_beside_the_values_that_it_compares():
    assert statistics(changed(study(), "cost", skewed=False), "cost") == [("mean", ["mean_difference"])]
    skewed = changed(study(), "cost", skewed=True)
    assert statistics(skewed, "cost") == [("mean", ["mean_difference"]), ("median", [])]
    ranked = on_simulated(
        design={"bias_correction": False}, outcomes={"cost": COST | {"methods": ["wilcoxon"]}}
    )
    assert statistics(ranked.results, "cost") == [("median", ["location_shift"])]


def test_survival_is_on_the_scale_of_the_text():
    results = study()
    assert [kind for kind, _ in statistics(results, "died")] == ["rate", "median_time", *["survival_at"] * 2]
    risk, difference = results.outcomes[2].after[1].risks[1], effect(results, "died", time=3)
    cells = row(table(results), "Survival at 3 years")
    assert (
        cells[1]
        == f"{100 - 100 * risk.risk:.1f} ({100 - 100 * risk.ci[1]:.1f} to {100 - 100 * risk.ci[0]:.1f})"
    )
    assert difference.estimate < 0 and cells[3].startswith(f"{-100 * difference.estimate:.1f} (")
    assert statistics(changed(results, "died", label="Relapse"), "died")[-1][0] == "risk_at"
    assert ("competing", []) in statistics(changed(results, "died", has_competing=True), "died")


def test_a_weighted_risk_is_not_shown_as_events_over_a_total():
    plain, weighted = (study(method).outcomes[1].after[0] for method in ("nearest", "weighting"))
    assert row(table(study()), "Stroke")[2] == f"{plain.events}/{plain.n} ({100 * plain.mean:.1f})"
    found = table(study("weighting"))
    at = found.body.index(row(found, "Stroke, weighted %"))
    value, counts = found.body[at : at + 2]
    assert value[2] == f"{100 * weighted.mean:.1f}" and all(value[3:])
    assert (counts[0], counts[2]) == ("Unweighted No./total", f"{weighted.events}/{weighted.n}")
    assert not any(counts[3:])
    in_full = row(table(study("weighting"), "all-estimates"), "No./total")
    assert in_full[5] == f"{weighted.events}/{weighted.n} (weighted, {100 * weighted.mean:.1f})"


def test_of_many_weighted_outcomes_only_the_primary_keeps_its_counts():
    frame = simulated(300)
    outcomes = {f"b{step}": {"type": "binary", "label": f"Event {step}"} for step in range(2, 13)}
    frame = frame.assign(**{name: frame.id % int(name[1:]) == 0 for name in outcomes})
    draft = compose(
        on_simulated(frame, design={"method": "weighting"}, outcomes=outcomes).results, load_style()
    )
    found = draft.exhibits["outcomes"]
    assert [cells[0] for cells in found.body[1:3]] == ["Event 2, weighted %", "Unweighted No./total"]
    assert len(found.rows) == 14 and "counts for every outcome are given in eTable" in draft.exhibit(found)
    assert sum(cells[0] == "No./total (%)" for cells in draft.exhibits["all-estimates"].body) == 11


def test_survival_heads_its_rows_and_has_the_ratio_beside_it():
    def rows(method):
        found = table(changed(study(method), "died", label="Overall survival"))
        return found.body[found.body.index(row(found, "Overall survival")) :]

    heading, deaths, *_ = rows("nearest")
    assert (
        heading[0] == "Overall survival" and not any(heading[1:4]) and heading[4].startswith("HR for death, ")
    )
    assert deaths[0] == "Deaths, No." and not any(deaths[3:])
    _, deaths, rate, *_ = rows("weighting")
    assert rate[0] == "Weighted death rate per 100 person-years" and not any(rate[3:])
    assert deaths[:3] == [
        "Deaths, unweighted No.",
        *(str(a.events) for a in study("weighting").outcomes[2].after[::-1]),
    ]


def test_a_competing_event_is_not_listed_under_the_outcome():
    last = table(changed(study(), "died", has_competing=True, competing_label="transplantation")).rows[-1]
    assert last.cells[0] == "Competing event (transplantation), No." and not last.indent


def test_medians_that_are_all_zero_give_way_to_means():
    frame = simulated()
    rare = (frame.id % 10 == 0) * frame.age
    results = on_simulated(
        frame.assign(cost=rare, marker=rare.to_numpy()[::-1]),
        outcomes={"cost": COST},
        design={"bias_correction": False},
    ).results
    assert results.outcomes[0].skewed
    assert [cells[0] for cells in table(results).body] == ["Cost, mean (SD), euros"]
    assert row(table(results, "baseline"), "HbA1c")[0].startswith("HbA1c, mean (SD)")


def test_quartiles_have_no_more_decimals_than_the_data():
    assert [quartile_digits(q, 2) for q in ([1.0, 3.0], [0.9, 1.1, 10.0], [0.9, 1.125])] == [0, 1, 2]


@pytest.mark.parametrize(
    ("smd", "cell"),
    [(0.0999, "<0.10"), (-0.0997, ">−0.10"), (0.097, "0.097"), (0.1001, "0.10"), (0.09, "0.09")],
)
def test_an_smd_has_one_more_digit_at_most(smd, cell):
    first, *rest = study().variables
    first = first.model_copy(update={"after": first.after.model_copy(update={"smd": smd})})
    draft = compose(study().model_copy(update={"variables": [first, *rest]}), load_style())
    found = draft.exhibits["baseline"]
    assert found.body[0][-1] == cell
    assert ("would round to the threshold" in draft.exhibit(found)) == (cell[0] in "<>")


def test_the_note_on_imputation_speaks_only_of_what_the_table_holds():
    def notes(column, summary):
        frame = simulated(300)
        frame[column] = frame[column].mask(frame.id % 9 == 0)
        covariates = {"age": {"summary": summary}, "smoker": {}}
        design = {"design": {"method": "weighting"}, "missing_covariates": "impute", "imputations": 2}
        results = on_simulated(frame, covariates=covariates, outcomes={"cost": COST}, **design).results
        draft = compose(results, load_style())
        said = (draft.exhibit(draft.exhibits[name]) for name in ("baseline", "diagnostics"))
        return [("medians and quartiles" in text, "counts are rounded" in text) for text in said]

    assert notes("age", "median") == [(True, False), (False, False)]
    assert notes("smoker", "mean") == [(False, True), (False, False)]


def test_only_secondary_outcomes_have_an_adjusted_p_value():
    found = table(study())
    assert found.columns[-1].title == "Adjusted P value" and not found.wide
    assert [bool(row(found, name)[-1]) for name in ("Cost", "Stroke", "Death")] == [False, True, True]


def test_three_groups_have_their_estimates_underneath():
    design = {"design": {"method": "weighting"}, "score": {"model": "multinomial"}}
    results = on_simulated(treatment=THREE, outcomes={"cost": COST}, **design).results
    found = table(results)
    cells = row(found, "Mean difference")
    assert (cells[1], cells[4]) == ("Reference", "") and found.columns[-1].title == "Overall P\u00a0value"
    p = page_of(results, load_style()).numbers.p(results.outcomes[0].overall.p)
    assert [cells[-1] for cells in found.body] == [p, *[""] * (len(found.rows) - 1)]
    for group in (1, 2):
        assert cells[group + 1].startswith(f"{effect(results, 'cost', group=group).estimate:.1f} (")


def test_with_three_groups_the_counts_come_before_the_estimates():
    design = {"design": {"method": "weighting"}, "score": {"model": "multinomial"}}
    found = table(on_simulated(treatment=THREE, outcomes={"stroke": STROKE}, **design).results)
    labels = [cells[0] for cells in found.body]
    assert labels[:2] == ["Stroke, weighted %", "Unweighted No./total"] and labels.count("P value") == 1
    assert found.body[2][1] == "Reference"


@pytest.mark.parametrize(("means", "digits"), [((-0.04, 0.14), 2), ((0.0, 0.21), 1), ((20.04, 22.16), 1)])
def test_a_small_difference_gets_the_digit_that_makes_its_sum_right(means, digits):
    results = study()
    after = [
        arm.model_copy(update={"mean": m}) for arm, m in zip(results.outcomes[0].after, means, strict=True)
    ]
    difference = effect(results, "cost").model_copy(update={"estimate": means[1] - means[0], "ci": (-1, 3)})
    results = changed(results, "cost", after=after).model_copy(update={"effects": [difference]})
    assert page_of(results, load_style()).digits(results.outcomes[0]) == digits


def test_rates_are_per_person_time():
    page = page_of(study(), load_style())
    units = {"years": "per 100 person-years", "catheter-days": "per 100 catheter-days"}
    for unit, expected in (units | {None: "per 100 units of person-time"}).items():
        assert page.say("per_time", o=page.outcome("died").model_copy(update={"unit": unit})) == expected


def test_codes_that_we_cannot_name_are_highlighted():
    covariates = SIMULATED["covariates"] | {"smoker": {"label": "Sex"}}
    results = on_simulated(simulated(300), covariates=covariates).results
    assert Guess(what="levels", name="smoker", key="covariates.smoker.levels") in results.guessed
    labels = [cells[0] for cells in table(results, "baseline").body]
    codes = labels[labels.index("Sex") + 1 :][:2]
    assert codes == ["0", "1"] and all(isinstance(code, Guessed) for code in codes)
    unnamed = table(on_simulated(simulated(300), treatment={"column": "drug"}).results)
    assert re.search(r"\[Treated patients \(n.=.\d+\)\]\{\.gap\}", unnamed.markdown(""))


def test_rows_keep_the_study_s_order_and_show_which_are_under_a_heading():
    results = study()
    variables = [
        v.model_copy(update={"heading": h})
        for v, h in zip(results.variables, ["A", None, "B", "A"], strict=True)
    ]
    found = table(results.model_copy(update={"variables": variables}), "baseline")
    labels = [" " * r.indent + r.cells[0].split(",")[0] for r in found.rows if r.indent < 2]
    assert labels == ["A", " Age", " Stage", "HbA1c", "B", " Smoking"]


def test_outcomes_with_one_unit_of_time_share_a_denominator():
    results = study()
    died = results.outcomes[2]
    rare = [arm.model_copy(update={"rate": 0.003}) for arm in died.after]
    outcomes = [*results.outcomes, died.model_copy(update={"name": "rare", "after": rare})]
    assert page_of(results, load_style()).rate_base(died) == 100
    assert page_of(results.model_copy(update={"outcomes": outcomes}), load_style()).rate_base(died) == 1000


def test_a_signed_difference_stands_beside_its_category():
    results = study()
    named = {"levels": ["Never", "Ever"], "yes_no": False}
    variables = [v.model_copy(update=named) if v.kind == "binary" else v for v in results.variables]
    found = table(results.model_copy(update={"variables": variables}), "baseline")
    assert row(found, "Ever")[1:] == row(table(results, "baseline"), "Smoking")[1:]
    assert not row(found, "Smoking")[3] and not row(found, "Never")[3]


def test_the_detailed_table_has_no_empty_column():
    found = table(on_simulated(simulated(300), covariates=["stage", "smoker"]).results, "diagnostics")
    assert found.slots == {"kind": "categorical"} and all(found.body[-1])


def test_crude_medians_and_risks_are_given():
    found = table(study(), "all-estimates")
    assert all(row(found, "Median survival")[1:3]) and all(row(found, "Survival at 3 years")[1:3])


def test_a_median_from_the_thin_tail_is_not_printed():
    results = study()
    thin = [
        arm.model_copy(update={"curve": arm.curve.model_copy(update={"thins_at": 0.01})})
        for arm in results.outcomes[2].after
    ]
    assert "Not reliably estimated" not in row(table(results), "Median survival")
    one = changed(results, "died", after=[results.outcomes[2].after[0], thin[1]])
    assert row(table(one), "Median survival")[1] == "Not reliably estimated"
    both = changed(results, "died", after=thin)
    assert not table(both).mentions("Median survival")
    assert row(table(both, "all-estimates"), "Median survival")[4:6] == ["Not reliably estimated"] * 2


def test_a_cross_sectional_study_has_no_items_on_follow_up():
    draft = compose(study().model_copy(update={"study_type": "cross-sectional study"}), load_style())
    draft.main()
    found = next(one for one in checklists(draft, []) if one.id == "strobe-checklist")
    assert found.slots == {"design": "cross_sectional"}
    assert not {"6b", "14c"} & {cells[0] for cells in found.body}


@pytest.mark.parametrize(("first", "guessed"), [("afam", True), ("none", False), ("advanced", False)])
def test_lower_case_codes_are_highlighted_but_words_are_not(first, guessed):
    frame = simulated(300)
    frame["kind"] = [(first, "other", "mixed")[index % 3] for index in range(300)]
    results = on_simulated(frame, covariates=SIMULATED["covariates"] | {"kind": {"label": "Kind"}}).results
    assert isinstance(row(table(results, "baseline"), first)[0], Guessed) == guessed
