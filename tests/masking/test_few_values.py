"""The summaries of a numeric column with few values do not give away how many people have one of them."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
import repeated
import studies

from reporter.errors import ReporterError
from reporter.manuscript.compose import compose
from reporter.manuscript.exhibits import Figure
from reporter.masking import shareable
from reporter.record.balance import PERCENTILES
from reporter.record.ranges import masked, withheld
from reporter.study.load import load_study
from reporter.style.figures import figure_style
from reporter.style.journal import load_style
from reporter.verbs.analysing import analyse

LIMIT = 5
COLUMNS = {
    "rare": {0: 0.93, 1: 0.05, 2: 0.02},
    "three": {0: 0.6, 1: 0.35, 2: 0.05},
    "doses": {0: 0.5, 10: 0.3, 20: 0.16, 80: 0.04},
    "grade": {1: 0.25, 2: 0.35, 3: 0.33, 4: 0.07},
}
DESIGNS = {"pairs": {}, "weights": {"method": "weighting"}, "two controls": {"ratio": 2}}


def analysed(study, frame):
    return analyse("manuscript", load_study(study | {"min_cell": LIMIT}), frame, Path(), lambda _: None)


def study_of(frame, covariates=(), outcomes=(), **changes):
    numeric = {"type": "continuous"}
    study = {
        "covariates": {"age": {}} | dict.fromkeys(covariates, numeric),
        "outcomes": dict.fromkeys(outcomes or ["cost"], numeric),
    }
    return analysed(studies.SIMULATED | study | changes, frame)


@cache
def drawn(design, seed):
    rng, frame = np.random.default_rng(seed), studies.simulated(150, seed)
    for name, shares in COLUMNS.items():
        for column in (name, f"{name}_later"):
            frame[column] = rng.choice(list(shares), len(frame), p=list(shares.values()))
    return study_of(frame, COLUMNS, [f"{name}_later" for name in COLUMNS], design=DESIGNS[design])


@cache
def every_way(people, values):
    """To share these people among so many values."""
    ways = np.indices([people + 1] * (values - 1)).reshape(values - 1, -1).T
    ways = ways[ways.sum(1) <= people]
    return np.c_[ways, people - ways.sum(1)]


def fitting(ways, values, true, other, comparison, arm):
    """The ways that a reader cannot rule out, who knows the other group and sees through all rounding."""
    shown = comparison.arms[arm] if hasattr(comparison, "arms") else comparison[arm]
    counts = np.vstack([true, ways])
    n, below = true.sum(), counts.cumsum(1)
    mean = counts @ values / n
    variance = (counts @ values**2 - n * mean**2) / (n - 1)
    theirs = np.repeat(values, other)
    with np.errstate(all="ignore"):
        told = [(shown.mean, mean), (shown.sd, variance)]
        if hasattr(comparison, "arms"):
            told += [
                (comparison.smd, (mean - theirs.mean()) / np.sqrt(variance + theirs.var(ddof=1))),
                (comparison.variance_ratio, variance),
                (comparison.ks, np.abs(below / n - other.cumsum() / other.sum()).max(1)),
            ]
    for percent, value in zip(PERCENTILES, getattr(shown, "quantiles", ()), strict=False):
        if not masked(value):
            place = percent * n / 100
            low, high = (values[(below <= at).sum(1)] for at in (np.ceil(place) - 1, np.floor(place)))
            told.append((value, (low + high) / 2))
    fits = np.ones(len(counts), bool)
    for value, implied in told:
        if value is not None and not masked(value):
            fits &= np.abs(implied - implied[0]) < 1e-9
    return ways[fits[1:]]


def recoverable(run, record):
    """Tries every set of counts, in the sample and among those left out. Also gives how many counts are small."""
    designed = run.designs()[0]
    cohort, kept = designed.cohort, designed.sample.person_weights > 0
    columns = [(cohort.covariates[v.name], v) for v in record.variables if v.name in COLUMNS]
    columns += [(cohort.outcomes[o.name], o) for o in record.outcomes]
    pinned, small = [], 0
    for column, shown in columns:
        values = np.unique(column.values)
        inside, outside = (
            [(column.values[rows & (cohort.arm == a), None] == values).sum(0) for a in (0, 1)]
            for rows in (kept, ~kept)
        )
        for a in (0, 1):
            whole, others = inside[a] + outside[a], inside[1 - a] + outside[1 - a]
            ways = every_way(inside[a].sum(), len(values))
            wholes = fitting(every_way(whole.sum(), len(values)), values, whole, others, shown.before, a)
            ways = fitting(ways, values, inside[a], inside[1 - a], shown.after, a)
            nearest = [
                w[np.argsort(np.abs(w - true).sum(1))[:150]]
                for w, true in ((ways, inside[a]), (wholes, whole))
            ]
            after, before = np.broadcast_arrays(nearest[0][:, None], nearest[1][None])
            possible = np.concatenate([after, before - after, before], axis=2)[(before >= after).all(2)]
            for true, found in zip(np.r_[inside[a], outside[a], whole], possible.T, strict=True):
                if 0 < true < LIMIT:
                    small += 1
                    pinned += [shown.name] * (set(found) == {true})
    return pinned, small


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("design", DESIGNS)
def test_no_small_count_is_left_as_the_only_one_possible(design, seed):
    run = drawn(design, seed)
    pinned, small = recoverable(run, run.shared)
    assert small > 5 and not pinned


def test_the_search_finds_the_counts_if_only_categories_are_masked():
    run = drawn("pairs", 1)
    assert {"rare", "three", "rare_later"} <= set(recoverable(run, shareable(run.full))[0])


@pytest.mark.parametrize("design", DESIGNS)
def test_estimates_go_with_the_summaries_and_the_paper_is_written(design):
    shared = drawn(design, 1).shared
    for o in shared.outcomes:
        for analysis, arms in (("primary", o.after), ("crude", o.before)):
            assert not (shared.estimates(o.name, analysis) and all(withheld(arm.mean) for arm in arms))
        assert o.seed_spread is None
    assert not shared.score.coefficients
    draft = compose(shared, load_style())
    assert "not shown because a small count could be derived from" in draft.main()
    assert ", none was" not in draft.main() and "could not be estimated" not in draft.main()
    with figure_style():
        assert all(e.draw().axes for e in draft.exhibits.values() if isinstance(e, Figure))


def test_a_score_with_a_rare_value_keeps_its_mean_and_its_estimate():
    frame = studies.simulated(1000)
    frame["pain"] = frame["prior"] = np.random.default_rng(0).binomial(10, 0.35, 1000)
    run = study_of(frame, ["prior"], ["pain"], design={"method": "weighting"})
    true, shown = (r.variables[1].before for r in (run.full, run.shared))
    assert shown.arms[1].mean == round(true.arms[1].mean, 1) and withheld(shown.ks)
    assert [p for p in PERCENTILES if not masked(shown.arms[0].percentile(p))] == [25, 50, 75]
    full, shared = (r.estimates("pain")[0].estimate for r in (run.full, run.shared))
    assert shared == pytest.approx(full, abs=0.05)


def test_a_column_of_common_values_is_left_alone():
    frame = studies.simulated(1000)
    frame["prior"] = frame.id % 3
    run = study_of(frame, ["prior"], design={"method": "weighting"})
    true, shown = (r.variables[1].before for r in (run.full, run.shared))
    assert (shown.smd, shown.ks, shown.arms[1].sd) == (true.smd, true.ks, true.arms[1].sd)


def test_many_values_do_not_hide_the_few_people_who_have_any():
    frame = studies.simulated(400)
    turn = frame.groupby("drug").cumcount()
    frame["dose"] = frame.cost * (turn < np.where(frame.drug, 2, 40))
    frame["stays"] = 4 * (frame.dose > 0)
    outcomes = {
        "outcomes": {"stays": {"type": "count", "time": "years", "unit": "years"}},
        "design": {"method": "weighting"},
    }
    shared = analysed(studies.SIMULATED | {"covariates": ["age", "dose"]} | outcomes, frame).shared
    assert withheld(shared.variables[1].before.arms[1].mean) and not shared.effects


def test_imputed_columns_are_masked_too():
    frame = studies.simulated(200)
    frame["prior"] = np.select([frame.id < 4, frame.id < 70, frame.id < 180], [2, 1, 0], np.nan)
    shared = study_of(frame, ["prior"], missing_covariates="impute", imputations=2).shared
    assert withheld(shared.variables[1].before.arms[0].sd)
    assert withheld(shared.imputation.variables[0].observed[0])


def test_a_visit_is_masked_or_its_own_mean_refused():
    frame = repeated.cohort(120)
    frame["pain"] = (frame.pain > 6) + 0.0
    frame.loc[(frame.month == 6) & (frame.id < 3), "pain"] = 2
    visits = analysed(repeated.COHORT, frame).shared.longitudinal.visits
    assert [withheld(visit.arms[0].mean) for visit in visits[:3]] == [False, False, True]
    section = repeated.COHORT["longitudinal"] | {"time": {"column": "month", "type": "categorical"}}
    with pytest.raises(ReporterError, match="the model's mean for that visit would tell their number"):
        analysed(repeated.COHORT | {"longitudinal": section}, frame)
