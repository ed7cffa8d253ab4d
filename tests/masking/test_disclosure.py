"""No small count can be worked out, and nothing that is shown is untrue."""

from collections import defaultdict
from decimal import Decimal
from itertools import product

import numpy as np
import pytest
from masking.awkward import DESIGNS, FOLLOWED, followed, records
from masking.ledger import ledger_of, ledger_of_visits, limits

from reporter.masking import shareable
from reporter.masking.counts import Cells
from reporter.record.base import Fact
from reporter.record.ranges import Range, between
from reporter.verbs.stored import load_results

CASES = [(design, seed, limit) for design in DESIGNS for seed, limit in ((0, 5), (1, 11))]
COUNTS = {"n", "missing", "counts", "events", "competing", "before", "after", "read", "analysed", "at_risk"}
COUNTS |= {"outside", "extreme", "excluded", "eligible", "analyzed", "by_variable", "unknown", "incomplete"}
COUNTS |= {"entered", "dropouts", "without_data", "unusable", "observations", "short_sets", "pairs", "target"}


def leaves(value, path=()):
    if isinstance(value, Range | int | float):
        yield path, value
    elif isinstance(value, Fact | dict | list | tuple):
        for key, item in enumerate(value) if isinstance(value, list | tuple) else dict(value).items():
            yield from leaves(item, (*path, key))


def is_count(path, value):
    return type(value) is int and bool(COUNTS & set(path[-2:] if path[-1] not in ("arm", "other") else ()))


@pytest.mark.parametrize("case", [case for case in CASES if case[0] != "imputed"], ids=str)
def test_an_integer_program_pins_down_no_small_count(case):
    full, shared = records(*case)
    pinned, small = ledger_of(full, shared).pinned(full.min_cell)
    assert small and not pinned


@pytest.mark.parametrize("design", FOLLOWED)
def test_visits_pin_down_no_small_count(design):
    pinned, small = ledger_of_visits(*followed(design, 0)).pinned(5)
    assert small and not pinned


def test_the_program_sees_through_a_mask_on_the_small_count_alone():
    full, shared = records("largest first", 0, 5)
    naive = shared.model_copy(update={"groups": full.groups})
    assert "left out 1" in ledger_of(full, naive).pinned(5)[0]


@pytest.mark.parametrize(("limit", "unknown"), [(3, 0), (3, 1), (5, 0), (5, 1)])
def test_someone_who_knows_the_rule_cannot_work_back_from_a_row(limit, unknown):
    """Of all the rows that are shown alike, some differ in each small count."""
    alike = defaultdict(list)
    for row in product(range(20), repeat=3):
        for lost in range(1, limit) if unknown else [0]:
            whole = sum(row) + lost
            if 2 * limit <= whole < 20:
                total = whole - between(1, limit - 1) if unknown else whole
                alike[total, *Cells(limit).split(total, row)].append((*row, lost))
    for rows in alike.values():
        for values in map(set, zip(*rows, strict=True)):
            assert len(values) > 1 or not 0 < min(values) < limit


def everything():
    yield from (records(*case) for case in CASES)
    yield from (followed(design, 0) for design in FOLLOWED)


def test_every_range_holds_the_truth_and_every_exact_count_is_right_and_not_small():
    ranges = 0
    for full, shared in everything():
        truth = dict(leaves(full))
        for path, shown in leaves(shared):
            if is_count(path, shown):
                assert shown == truth[path] and not 0 < shown < full.min_cell, path
            elif isinstance(shown, Range) and shown.high is not None and "largest" not in path:
                assert shown.low - 1e-9 <= truth[path] <= shown.high + 1e-9, path
                ranges += 1
    assert ranges > 1000


def test_a_plain_number_is_the_true_one_or_that_rounded():
    """Nothing that is withheld may leave a stand-in that looks real."""
    redrawn = {
        "overlap",
        "curve",
        "curves",
        "span",
        "effects",
        "inestimable",
        "risks",
        "e_values",
        "uncovered",
    }
    for full, shared in everything():
        truth = dict(leaves(full))
        for path, shown in leaves(shared):
            if not isinstance(shown, Range | bool) and not redrawn & set(path):
                outer_edge = "strata" in path and (path[-1], shown) in (("low", 0), ("high", 1))
                step = 10.0 ** min(Decimal(str(shown)).normalize().as_tuple().exponent, 0 if shown else -1)
                near = pytest.approx(truth[path], abs=step / 2 + 1e-9, rel=0.34 if "se" in path else 0.01)
                assert outer_edge or shown == near, path


def test_no_unrounded_fraction_has_a_masked_denominator():
    """Such as the mean of whole numbers among a masked number of people."""
    for full, shared in everything():
        truth, shown = dict(leaves(full)), dict(leaves(shared))
        exact = np.array([n for path, n in shown.items() if is_count(path, n) and n])
        sizes = {
            truth[p] for p, n in shown.items() if p[-1] == "n" and isinstance(n, Range) and limits(n)[0] > 20
        }
        for path, value in shown.items():
            if type(value) is float and f"{value:.12g}" != f"{value:.6g}" and path[0] != "overlap":
                fits = [n for n in (*sizes, *exact) if abs(value * n - round(value * n)) < 1e-9]
                assert not fits or set(fits) & set(exact), path


def test_medians_and_rates_are_shown_but_nothing_that_marks_single_people():
    shown = set()
    for full, shared in (records(*case) for case in CASES):
        assert (shared.guessed, shared.study_type) == (full.guessed, full.study_type)
        assert not any(repeat.events for repeat in shared.sensitivity)
        for outcome in shared.outcomes:
            assert not any(arm.curve or arm.risks for arm in outcome.before)
            for arm in (*outcome.before, *outcome.after):
                assert not (arm.curve and (arm.curve.censored or arm.curve.low or arm.curve.high))
                assert not (isinstance(arm.events, Range) and (arm.median or type(arm.rate) is float))
                shown |= {name for name, value in arm if value and not isinstance(value, Range)}
    assert {"median", "rate", "quartiles"} <= shown


def test_no_extreme_of_the_data_is_kept():
    for full, shared in everything():
        for v in shared.variables:
            assert all(gap.limit is None for gap in v.uncovered)
            for arm in v.before.arms if v.kind == "continuous" else ():
                assert isinstance(arm.percentile(1), Range) or limits(arm.n)[0] >= 100 * full.min_cell
        if facts := getattr(shared, "longitudinal", None):
            assert not any(facts.trajectories) and not facts.courses
            assert not facts.residuals.quantiles and not facts.variograms


def test_each_rise_of_a_curve_holds_enough_events():
    full, shared = records("pairs", 0, 5)
    for true, shown in zip(full.outcomes[2].after, shared.outcomes[2].after, strict=True):
        events = np.searchsorted(true.curve.times, [0, *shown.curve.times], side="right")
        assert len(events) > 5 and np.diff(events).min() >= 5


def test_the_copy_loads_and_is_not_masked_twice(tmp_path):
    for _, shared in (records("further", 0, 5), followed("matched", 0), followed("plain", 0)):
        shared.save(tmp_path / "results.json")
        loaded = load_results(tmp_path / "results.json")
        assert loaded == shared == shareable(loaded)
