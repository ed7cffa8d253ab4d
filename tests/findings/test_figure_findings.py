"""What the figures are to show, before any words or ink."""

from dataclasses import replace
from functools import cache

import pytest
from studies import SIMULATED, on_simulated, simulated

from reporter.findings.curves import (
    belong_in_main_text,
    curve_notes,
    curve_panels,
    through_risks,
    withheld_curves,
)
from reporter.findings.displays import in_main_text
from reporter.findings.flow import branches, into_cohort
from reporter.findings.forests import (
    event_compared,
    interval_notes,
    outcomes_by_axis,
    sexes,
    sides,
    subgroup_losses,
    subgroup_notes,
)
from reporter.findings.statements import say
from reporter.manuscript.compose import page_of
from reporter.manuscript.masking import MaskedNumbers
from reporter.record.cohort import Criterion, Exclusion, Flow
from reporter.record.effects import Curve, Risk
from reporter.record.ranges import Range
from reporter.style.journal import load_style

FEW = Range(low=1, high=4)


@cache
def brief():
    return page_of(on_simulated(subgroups=["smoker"]).results, load_style("jama")).study


@pytest.mark.parametrize(
    ("n", "unknown", "least", "reasons"),
    [
        (30, 0, 18, {"beyond": 30}),
        (30, 12, 18, {"beyond": 18, "unknown": 12}),
        (30, 30, 18, {"unknown": 30}),
        (30, FEW, 18, {"beyond": Range(low=26, high=29), "unknown": FEW}),
        (FEW, FEW, 18, {"ineligible_or_unknown": FEW}),
        (FEW, FEW, None, {"unknown": FEW}),
    ],
)
def test_missing_data_are_never_called_ineligibility(n, unknown, least, reasons):
    criterion = Criterion(label=None, variable="BMI", min=least)
    step = Exclusion(reason="ineligible", n=n, unknown=unknown, criterion=criterion)
    losses = into_cohort(Flow(read=100 + n, exclusions=[step], analysed=100))[1].losses
    assert {
        s.key.removeprefix("flow.reason."): s.slots["n"] for _, s in losses if "reason" in s.key
    } == reasons


@pytest.mark.parametrize(
    ("name", "changes", "measure", "left"),
    [
        ("stroke", {}, "risk_ratio", ("favors", 1)),
        ("stroke", {"favorable": True}, "risk_ratio", ("favors", 0)),
        ("stroke", {"label": "Survival to discharge"}, "risk_ratio", ("lower", 1)),
        ("stroke", {"role": "negative_control"}, "risk_ratio", ("lower", 1)),
        ("died", {}, "hazard_ratio", ("favors", 1)),
        ("died", {}, "rmst_difference", ("favors", 0)),
        ("died", {"label": "Time to recovery"}, "hazard_ratio", ("lower", 1)),
        ("cost", {}, "mean_difference", ("lower", 1)),
    ],
)
def test_a_side_favors_a_group_only_if_the_record_tells(name, changes, measure, left):
    outcome, q = next(
        pair for shown in outcomes_by_axis(brief().record) for pair in shown if pair[0].name == name
    )
    side = sides(brief(), [(outcome.model_copy(update=changes), q.model_copy(update={"measure": measure}))])[
        0
    ]
    assert (side.key.removeprefix("forest."), side.slots["arm"]) == left


def test_the_subgroup_table_says_why_fewer_were_analyzed():
    (note,) = subgroup_losses(brief().record)
    assert [reason.key for reason in note.slots["reasons"]] == ["repeats.lost.unmatched"]


def test_the_sensitivity_forest_gives_way_to_every_other_display():
    others = [f"figure-{number}" for number in range(brief().journal.displays)]
    assert in_main_text(brief(), ["sensitivity-forest", *others]) == set(others)


@pytest.mark.parametrize(("count", "note"), [(80, "both"), (81, "too_many")])
def test_crowded_censoring_marks_are_left_out_and_the_note_says_so(count, note):
    (panel,) = curve_panels(brief(), crude=False)
    curves = [curve.model_copy(update={"censored": [1.0] * count}) for curve in panel.curves]
    notes = curve_notes(brief().record, [replace(panel, curves=curves)], crude=False)
    assert f"curves.marks.{note}" in [note.key for note in notes]


def test_no_other_curves_stand_in_for_those_of_a_masked_primary_outcome():
    (panel,) = curve_panels(brief(), crude=False)
    arms = [arm.model_copy(update={"curve": None}) for arm in panel.outcome.after]
    primary = panel.outcome.model_copy(update={"name": "other", "role": "primary", "after": arms})
    secondary = panel.outcome.model_copy(update={"role": "secondary"})
    results = type(brief().record).model_construct(
        **dict(brief().record) | {"min_cell": 5, "outcomes": [primary, secondary]}
    )
    assert belong_in_main_text(brief().record, [panel], crude=False)
    assert not belong_in_main_text(results, [panel], crude=False)
    assert [note.slots["outcomes"] for note in withheld_curves(results, results.outcomes)] == [[primary]]


@cache
def weighted():
    frame, cost = simulated(), SIMULATED["outcomes"]["cost"]
    frame = frame.assign(
        alike=2 * frame.cost, half=frame.cost / 2, large=(50 * frame.cost).where(frame.id > 20)
    )
    outcomes = {name: cost | {"label": name} for name in ("cost", "alike", "half", "large")}
    design = {"method": "weighting", "estimand": "ate"}
    return on_simulated(frame, design=design, outcomes=outcomes, subgroups=["smoker"]).results


def test_differences_of_unlike_size_get_an_axis_each():
    axes = [[outcome.name for outcome, _ in shown] for shown in outcomes_by_axis(weighted())]
    assert axes[0][:2] == ["cost", "alike"] and axes[-1] == ["large"]


def test_the_flow_diagram_names_the_one_outcome_that_lost_people():
    primary, apart, rest = next(branches(weighted(), ["nonusers", "users"]))[-1].remain
    assert (apart.slots["o"].name, rest.slots["n"]) == ("large", primary.slots["n"])


def test_only_subgroups_that_do_not_add_up_are_said_not_to():
    rematched = on_simulated(subgroups=["stage"]).results
    assert [next(subgroup_notes(r)).slots["uneven"] for r in (weighted(), rematched)] == [False, True]


@pytest.mark.parametrize(
    ("label", "levels"), [("Male sex", ["female", "male"]), ("Female", ["male", "female"]), ("Smoker", [])]
)
def test_the_subgroups_of_a_yes_or_no_sex_are_named(label, levels):
    variable = next(v for v in brief().record.variables if v.yes_no)
    assert sexes(brief(), variable.model_copy(update={"label": label})) == levels


def test_a_masked_curve_goes_on_through_the_stated_risks_and_never_turns_back():
    curve = Curve(times=[1, 2], risks=[0.2, 0.4], end=5, at_risk=[])
    stated = [Risk(time=time, risk=risk, ci=None) for time, risk in ((1, 0.203), (2.5, 0.398), (3, 0.476))]
    drawn = through_risks(curve, stated)
    assert (drawn.times, drawn.risks) == ([1, 2, 2.5, 3], [0.2, 0.4, 0.4, 0.476])


def test_a_hazard_is_named_by_its_event_and_a_restricted_mean_is_not():
    results = brief().record
    q = next(e for e in results.effects if e.measure == "hazard_ratio")
    outcome = next(o for o in results.outcomes if o.name == q.outcome)
    assert event_compared(brief(), outcome, q).key == "forest.event"
    unnamed = outcome.model_copy(update={"label": "progression-free survival"})
    assert event_compared(brief(), unnamed, q).key == "forest.unnamed_event"
    assert not event_compared(brief(), outcome, q.model_copy(update={"measure": "rmst_difference"}))


def test_rows_with_another_kind_of_interval_are_named():
    wald, exact = (brief().record.effects[0].model_copy(update={"interval": k}) for k in ("wald", "exact"))
    assert not list(interval_notes([(say("a"), exact), (say("b"), exact), (say("c"), None)]))
    assert list(interval_notes([(say("a"), wald), (say("b"), exact)]))[-1].slots["rows"] == [say("b")]


def test_only_what_was_printed_for_a_range_counts_as_masked():
    numbers = MaskedNumbers(load_style("jama").numbers, "to", 5, "masked")
    kinds = {"small": numbers.count(FEW), "ranges": numbers.count(Range(low=26, high=29)), "word": "masked"}
    for kind, text in kinds.items():
        assert numbers.masks_in(["12", f"{text} of 80"]) == {kind}
    assert not numbers.masks_in(["126 to 290", "1.18 (0.96 to 1.45)", "<.001"])
