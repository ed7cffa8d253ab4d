"""What the figures are to show, before any words or ink."""

from functools import cache

import pytest
from studies import on_simulated

from reporter.findings.displays import in_main_text
from reporter.findings.flow import into_cohort
from reporter.findings.forests import outcomes_by_axis, sides, subgroup_losses
from reporter.manuscript.compose import page_of
from reporter.record.cohort import Criterion, Exclusion, Flow
from reporter.record.ranges import Range
from reporter.style.journal import load_style

FEW = Range(low=1, high=4)


@cache
def brief():
    return page_of(on_simulated(subgroups=["smoker"]).results, load_style("jama")).study


@pytest.mark.parametrize(
    ("n", "unknown", "least", "reasons"),
    [
        (30, 0, 18, {"ineligible": 30}),
        (30, 12, 18, {"ineligible": 18, "unknown": 12}),
        (30, 30, 18, {"unknown": 30}),
        (30, FEW, 18, {"ineligible": Range(low=26, high=29), "unknown": FEW}),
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
