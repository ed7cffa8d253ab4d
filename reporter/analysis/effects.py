"""Compares the groups on each outcome. What is missing for one outcome touches no other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from reporter import methods
from reporter.analysis.arms import summarize, with_follow_up
from reporter.analysis.balance import differences, summarized_by
from reporter.analysis.design import Designed, overlap_weighted
from reporter.analysis.estimators import FUNCTIONS
from reporter.analysis.observed import Observed
from reporter.analysis.periods import early_and_late, split
from reporter.analysis.sample import Sample
from reporter.analysis.sampling import whole_cohort
from reporter.analysis.survival_tests import tests
from reporter.analysis.ticks import finer, ticks_with, until_settled
from reporter.analysis.weighting import weigh_for_loss
from reporter.data.cohort import Cohort
from reporter.data.follow_up import in_paper_unit
from reporter.errors import Incomplete, NotEstimable
from reporter.record.effects import (
    ALPHA,
    CUT_POINTS,
    FEW_AT_RISK,
    UNCORRECTED,
    Effect,
    Inestimable,
    NumberNeeded,
    OutcomeFacts,
    Test,
)
from reporter.record.results import Results
from reporter.stats.curves import follow_up_quartiles
from reporter.stats.inference import Estimate
from reporter.study.model import Study
from reporter.study.outcomes import Outcome

# The estimators of these regressions' measures. The crude comparison has those of the others.
WITHOUT_COVARIATES: dict[str | None, str] = {"logistic": "odds_ratio", "fine_gray": "fine_gray"}
# An outcome is missing with the primary event if at least so many lack it, and this share of them had that event.
FEWEST_MISSING, NEARLY_ALL = 10, 0.9


@dataclass(frozen=True)
class Analysed:
    facts: OutcomeFacts
    effects: list[Effect]


@dataclass(frozen=True)
class Crude:
    """An outcome in the whole cohort, which needs no design."""

    data: Observed
    found: list[Effect | Inestimable]


def paper_unit(spec: Outcome) -> str | None:
    return None if spec.within else spec.time_unit


def observe(designed: Designed, name: str, sample: Sample | None = None) -> Observed:
    """The outcome in the design's sample, or in another, less the rows that lack it."""
    cohort, study = designed.cohort, designed.study
    if sample is None:
        sample, seen = designed.sample, ~np.isnan(cohort.outcomes[name].values)
        if study.design.weighs_for_loss and not seen.all():
            sample = weigh_for_loss(cohort, study, sample, seen, name)
    return replace(
        _in_sample(cohort, study, name, sample),
        score=designed.score.values if study.design.distance == "raw_score" else designed.score.logit,
        covariates={} if designed.facts.has_score else {one: cohort.covariates[one] for one in study.modeled},
        terms=study.design.terms,
    )


def _in_sample(cohort: Cohort, study: Study, name: str, sample: Sample) -> Observed:
    spec, column = study.outcomes[name], cohort.outcomes[name]
    seen = ~np.isnan(column.values)
    follow_up = None if column.time is None else in_paper_unit(column.time, spec)
    times = tuple(sorted(set(spec.times)))
    return Observed(
        type=spec.traits,
        sample=sample if seen.all() else sample.keeping(seen[sample.people]),
        values=column.values,
        follow_up=follow_up,
        times=times,
        horizon=(spec.horizon or times[-1]) if spec.restricted_means else None,
        has_competing=bool(spec.competing) and not spec.within,
        levels=column.levels,
    )


def crude_comparison(cohort: Cohort, study: Study, name: str) -> Crude:
    data = replace(_in_sample(cohort, study, name, whole_cohort(cohort, study)), horizon=None)
    return Crude(data, list(estimate(data, name, ["unadjusted"], len(cohort.arm_values), "crude")))


def estimator_names(designed: Designed, name: str) -> list[str]:
    return designed.study.estimators(name)


def estimate(
    data: Observed, outcome: str, names: Iterable[str], groups: int = 2, analysis: str = "primary"
) -> Iterator[Effect | Inestimable]:
    for method in names:
        traits = methods.estimator(method)
        data.sample.uncertainty.require(traits.variance)
        if traits.leads and method not in FUNCTIONS:
            raise Incomplete(f"The estimator {method}", "a function in reporter/analysis/estimators.py")
        for group in range(1, groups) if traits.leads else ():
            for job in FUNCTIONS[method](data, group):
                which: dict[str, Any] = {
                    "outcome": outcome,
                    "analysis": analysis,
                    "method": method,
                    "group": group,
                }
                which |= {"measure": job.measure, "time": job.time, "term": job.term}
                try:
                    data.require_people(group)
                    result = job.run()
                except NotEstimable as error:
                    yield Inestimable(**which, reason=error.reason)
                except OverflowError:
                    yield Inestimable(**which, reason="not_converged")
                else:
                    e, on_boundary = result if isinstance(result, tuple) else (result, False)
                    effect = as_effect(e, **which, on_boundary=on_boundary)
                    # The levels are tested together, and never one by one.
                    yield effect.model_copy(update={"p": None}) if job.term else effect


def as_effect(found: Estimate, **which: Any) -> Effect:
    return Effect(
        **which,
        estimate=found.value,
        se=found.se,
        ci=found.ci,
        p=found.p,
        df=found.df,
        interval=found.interval,
    )


def headline(designed: Designed, name: str) -> Effect | Inestimable:
    """The outcome's first estimate alone, for analyses that repeat a design."""
    return next(estimate(observe(designed, name), name, estimator_names(designed, name)[:1]))


def analyse_outcome(designed: Designed, name: str, crude: Crude | None = None) -> Analysed:
    names, arms = estimator_names(designed, name), len(designed.cohort.arm_values)
    data = compared = observe(designed, name)
    found = list(estimate(data, name, [*names, *["kaplan_meier"] * bool(data.times)], arms))
    if "proportional_odds" in names:
        found += (q for q in estimate(data, name, ["cut_points"], arms, CUT_POINTS) if isinstance(q, Effect))
    summaries = []
    if designed.sample.tilt is not None:
        plain = designed.study.design.model_copy(update={"bias_correction": False})
        lead = designed.study.model_copy(update={"design": plain}).estimators(name)[:1]
        in_sets = observe(designed, name, designed.sample.untilted())
        found += estimate(in_sets, name, lead, arms, UNCORRECTED)
        summaries = [summarize(in_sets, arm) for arm in range(arms)]
    if designed.facts.adjusts_for and data.type.has_events and data.lacks_events(1):
        # A regression has no finite coefficient then. Overlap weights answer nearly the same question.
        compared = observe(designed, name, overlap_weighted(designed))
        if "risk_difference" in data.type.measures:
            found, names = (
                [*estimate(compared, name, ["overlap_weights"]), *found],
                ["overlap_weights", *names],
            )
    analysed = describe_outcome(designed, name, data, found, names, compared, crude)
    return replace(analysed, facts=analysed.facts.model_copy(update={"plain": summaries}))


def _with_periods(test: Test, data: Observed, name: str, names: list[str], unit: str | None) -> Test:
    if test.name != "proportional_hazards" or test.p is None or test.p >= ALPHA:
        return test
    method = next(one for one in names if test.name in methods.estimator(one).tests)
    time = split(data, unit)
    ratios = [
        found.model_copy(update={"time": time})
        for part in early_and_late(data, test.group, time)
        for found in estimate(part, name, [method], test.group + 1, "periods")
        if isinstance(found, Effect) and (found.group, found.measure) == (test.group, "hazard_ratio")
    ]
    return test.model_copy(update={"periods": ratios}) if len(ratios) == 2 else test


def describe_outcome(
    designed: Designed,
    name: str,
    data: Observed,
    found: list[Effect | Inestimable],
    names: list[str],
    tested: Observed,
    unadjusted: Crude | None = None,
) -> Analysed:
    """Sets the crude comparison, each group's summary and the losses beside the adjusted estimates."""
    cohort, study = designed.cohort, designed.study
    spec, arms = study.outcomes[name], range(len(cohort.arm_values))
    unadjusted = unadjusted or crude_comparison(cohort, study, name)
    crude = (
        unadjusted.data if unadjusted.data.times == data.times else replace(unadjusted.data, times=data.times)
    )
    found = [*found, *unadjusted.found]
    further = estimate(crude, name, _also_crude(names, data), len(arms), "crude")
    found += (q.model_copy(update={"method": "unadjusted"}) for q in further)
    effects = [effect for effect in found if isinstance(effect, Effect)]
    in_sample = designed.sample.person_weights > 0
    missing = np.bincount(cohort.arm[in_sample & np.isnan(data.values)], minlength=len(arms)).tolist()
    weights = data.sample.person_weights
    compared = all(np.any(data.sample.arm == arm) for arm in arms)
    survival: dict[str, Any] = {}
    if spec.traits.censored and compared:
        made = [
            _with_periods(test, tested, name, names, paper_unit(spec)) for test in tests(tested, names, arms)
        ]
        survival = _survival(data, paper_unit(spec), cohort.ticks) | {"tests": made}
    elif compared and (data.levels[2:] or spec.traits.summary == "categories"):
        survival = {"tests": tests(tested, names, arms)}
    before, after = (
        [with_follow_up(summarize(one, arm, survival.get("ticks")), one, arm) for arm in arms]
        for one in (crude, data)
    )
    if study.design.traits.conditional and [one.n for one in before] == [one.n for one in after]:
        after = before  # The same unadjusted groups must not have two intervals.
    facts = OutcomeFacts(
        name=name,
        label=cohort.outcomes[name].label,
        in_text=spec.in_text,
        unit=paper_unit(spec),
        type=spec.type,
        traits=spec.traits.recorded,
        role="primary" if name == study.primary else spec.role or "secondary",
        methods=names,
        uncorrected=[
            m for m in names if study.design.corrects_bias and not methods.ESTIMATORS[m].takes_weights
        ],
        # Without a score the two are of the same people, and their intervals must not differ by their method.
        before=before if designed.facts.has_score else after,
        after=after,
        weighted=bool(study.survey or (weights[weights > 0] != 1).any()),
        missing=missing,
        missing_with_primary=_missing_with_primary(designed, data),
        sets_dropped=designed.sample.set_count - data.sample.set_count,
        balance_after_loss=differences(designed, data.sample)
        if any(missing) and compared and designed.facts.balances
        else {},
        skewed=spec.traits.summary == "mean" and (spec.summary or summarized_by(data.values)) == "median",
        levels=list(data.levels),
        favorable=spec.favorable,
        has_competing=data.has_competing,
        competing_label=spec.competing_label,
        times=list(data.times),
        main_time=(spec.main_time or data.times[-1]) if data.times else None,
        horizon=data.horizon,
        shift_keeps_ties=any(quantity.measure == "location_shift" for quantity in found),
        numbers_needed=numbers_needed(effects, names),
        inestimable=[failure for failure in found if isinstance(failure, Inestimable)],
        **survival,
    )
    return Analysed(facts, effects)


def _missing_with_primary(designed: Designed, data: Observed) -> bool:
    """As a quality of life is missing after death, or a perineal tear after a cesarean delivery."""
    study, lacking = designed.study, np.isnan(data.values)
    if not study.primary or lacking.sum() < FEWEST_MISSING or lacking.all():
        return False
    if study.outcomes[study.primary].traits.summary not in ("risk", "curve"):
        return False
    had = designed.cohort.outcomes[study.primary].values == 1
    return bool(had[lacking].mean() >= NEARLY_ALL and had[~lacking].mean() < 1 / 2)


def _also_crude(names: list[str], data: Observed) -> list[str]:
    """The estimators of measures that the crude comparison lacks, so that each adjusted one has its like."""
    found = [name for name in names if methods.estimator(name).also_crude]
    regressions = [
        methods.estimator(name).regression or data.type.regression
        for name in names
        if methods.estimator(name).conditions_on in ("covariates", "score")
    ]
    return found + [WITHOUT_COVARIATES[kind] for kind in regressions if kind in WITHOUT_COVARIATES]


def _survival(data: Observed, unit: str | None, ticks: list[float] | None) -> dict[str, Any]:
    assert data.follow_up is not None
    people = np.flatnonzero(data.sample.person_weights)
    time = data.follow_up[people]
    low, median, high = follow_up_quartiles(time, data.values[people] > 0)
    if not ticks:
        end = until_settled(data.times, time, time[data.values[people] == 1])
        few = min(FEW_AT_RISK, len(time))
        ticks = finer(ticks_with(data.times, end, unit), float(np.partition(time, -few)[-few]), end)
    return {"ticks": ticks, "median_follow_up": median, "follow_up_quartiles": (low, high)}


def numbers_needed(effects: list[Effect], names: list[str]) -> list[NumberNeeded]:
    def inverse(difference: float) -> float | None:
        return 1 / difference if abs(difference) > 1e-12 else None

    first: dict[tuple[int, float | None], Effect] = {}
    for effect in effects if any(methods.estimator(name).inverts_risks for name in names) else ():
        if effect.measure == "risk_difference" and effect.analysis == "primary":
            first.setdefault((effect.group, effect.time), effect)
    return [
        NumberNeeded(
            group=e.group, time=e.time, value=inverse(e.estimate), limits=(inverse(e.ci[0]), inverse(e.ci[1]))
        )
        for e in first.values()
    ]


def holm(results: Results) -> Results:
    """With Holm's adjusted P value on each secondary outcome's headline estimates, or its overall tests."""
    from statsmodels.stats.multitest import multipletests

    family: list[Effect | Test] = []
    for outcome in (outcome for outcome in results.outcomes if outcome.role == "secondary"):
        family += (effect for effect in results.headlines(outcome) if effect.p is not None)
        family += (test for test in outcome.tests if test.name == "distribution" and test.p is not None)
    values = multipletests([one.p for one in family], method="holm")[1] if family else []
    adjusted = {
        id(e): e.model_copy(update={"p_adjusted": float(p)}) for e, p in zip(family, values, strict=True)
    }
    outcomes = [
        o.model_copy(update={"tests": [adjusted.get(id(t), t) for t in o.tests]}) for o in results.outcomes
    ]
    return results.model_copy(
        update={"effects": [adjusted.get(id(e), e) for e in results.effects], "outcomes": outcomes}
    )
