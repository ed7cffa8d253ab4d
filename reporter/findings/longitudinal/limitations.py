"""What threatens the result of a mixed model."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from reporter.findings import limitations
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight, graded
from reporter.findings.claims import WIDE_DIFFERENCE, WIDE_RATIO
from reporter.findings.differences import imbalanced_after_loss
from reporter.findings.estimates import SIGNIFICANT, verdict
from reporter.findings.longitudinal import gee, terms
from reporter.findings.longitudinal.course import faded
from reporter.findings.longitudinal.model import SUPPORTED, Model
from reporter.findings.repeats import linear
from reporter.findings.statements import say
from reporter.record.effects import ALPHA, Effect
from reporter.record.longitudinal import AnyLongitudinal
from reporter.record.ranges import ends

# The shares from which dropout is a moderate and a serious threat. The model still uses dropouts' earlier visits.
DROPOUT = 0.2, 0.4


def caveats(brief: Brief[AnyLongitudinal]) -> Iterator[Caveat]:
    model = Model(brief.record)
    if model.designed:
        yield from limitations.of_design(brief.about(model.designed))
    else:
        yield from _without_design(model)
    if (model.facts.randomized or model.designed) and (
        arms := list(filter(model.head_start, model.compared))
    ):
        groups = [terms.said("name", arm=arm) for arm in arms if model.compared[1:]]
        yield _caveat("head_start", Weight.SERIOUS, groups=groups, time=model.main.time)
    elif model.facts.randomized and len(model.compared) == 1 and _partly_at_baseline(model):
        yield _caveat("unconfirmed", Weight.SERIOUS, time=model.main.time)
    yield from _missing(model)
    if (
        len(found := model.headlines()) == 1
        and _is_wide(model, found[0])
        and not faded(model, found[0].group)
    ):
        yield _caveat("imprecise", Weight.SERIOUS)
    yield from _assumed(model)


def _partly_at_baseline(model: Model) -> bool:
    main, change = model.headline(1), model.unconfirmed(1)
    return bool(main and change and abs(linear(change)[0]) < abs(linear(main)[0]))


def _caveat(kind: str, weight: Weight = Weight.MINOR, told: bool = False, **slots: Any) -> Caveat:
    return Caveat(f"longitudinal.{kind}", weight, slots, told)


def _overturned(main: Effect, other: Effect) -> bool:
    return verdict(main) != verdict(other) and bool({verdict(main), verdict(other)} & {*SIGNIFICANT})


def _is_wide(model: Model, e: Effect) -> bool:
    """Whether an inconclusive difference leaves room for a sizable one."""
    if verdict(e) != "inconclusive":
        return False
    if e.is_ratio:
        return e.ci[0] <= 1 / WIDE_RATIO or e.ci[1] >= WIDE_RATIO
    return max(map(abs, e.ci)) >= WIDE_DIFFERENCE * model.facts.sd


def _without_design(model: Model) -> Iterator[Caveat]:
    record = model.record
    if not model.facts.randomized:
        if model.adjusters:
            few = model.adjusters * (len(model.adjusters) <= limitations.FEW_COVARIATES)
            yield Caveat("unmeasured", Weight.MINOR, {"few": few})
        elif model.compared:
            yield _caveat("unadjusted", Weight.SERIOUS)
        unused = [variable for variable in record.variables if not variable.modeled]
        if model.adjusters and unused and model.warned("not_in_model"):
            yield _caveat("not_in_model", covariates=unused)
    yield from limitations.lost_to_missing(record)


def _missing(model: Model) -> Iterator[Caveat]:
    facts, counts, own = model.facts, model.facts.completeness, partial(terms.by_method, model)
    if counts.without_data:
        share = counts.without_data / sum(counts.entered)
        weight = graded(ends(share)[0], *limitations.MISSING)
        rest = not model.designed and any(limitations.lost_to_missing(model.record))
        if ends(share)[1] >= limitations.LITTLE_MISSING:
            yield _caveat(
                "no_measurement",
                weight,
                n=counts.without_data,
                of=sum(counts.entered),
                share=share,
                rest=rest,
            )
        if model.designed and (names := imbalanced_after_loss(model.designed, model.designed.outcomes[0])):
            yield _caveat("imbalanced", Weight.MODERATE, covariates=names)
    share = model.dropouts / model.analyzed
    weight = graded(ends(share)[0], *DROPOUT)
    if facts.schedule == "none":
        seen = model.measured(model.main)
        share = sum(seen) / model.analyzed if seen and not model.staggered else 1
        yield _caveat(
            own("timing"), share=share if ends(1 - share)[0] >= DROPOUT[0] else None, time=model.main.time
        )
    elif weight > Weight.MINOR:
        yield _caveat(own("dropout"), weight, told=True, share=share, time=model.times[-1])
    elif ends(counts.observations)[0] < ends(model.analyzed)[1] * len(facts.visits):
        yield _caveat(own("missed_visits"))
    for higher in list(model.astray.values())[-1:]:
        yield _caveat(
            terms.by_values(model, "astray"),
            Weight.MODERATE,
            adjusted=bool(model.adjusters),
            groups=[terms.said("name", arm=arm) for arm, same in model.astray.items() if same == higher]
            * bool(model.compared),
            more=say("more.higher" if higher else "more.lower"),
            **terms.observed(model),
        )
    if model.diverging and not model.supported(model.main) and all(arm.n for arm in model.main.arms):
        yield _caveat("thin", Weight.SERIOUS, time=model.main.time, share=SUPPORTED)
    if facts.pattern_mixture and not facts.pattern_mixture.failure:
        # Only where both models answer the same question.
        main = {(e.group, e.time): e for e in model.headlines()} if model.diverging else {}
        pairs = [(main.get((e.group, e.time)), e) for e in model.headlines("pattern_mixture")]
        for other in (other for own, other in pairs if own and _overturned(own, other)):
            yield _caveat("mixture_differs", Weight.MODERATE, e=other)
        yield _caveat("mixture")
    if model.compared and any(not arm.n for visit in facts.visits for arm in visit.arms):
        last = {e.time for e in model.headlines()} if model.diverging else set()
        bears = any(not arm.n for visit in facts.visits if visit.time in last for arm in visit.arms)
        yield _caveat("unobserved", Weight.SERIOUS if bears else Weight.MINOR)


def _assumed(model: Model) -> Iterator[Caveat]:
    facts = model.facts
    if model.compared and model.time_varying:
        yield _caveat("time_varying")
    if facts.log:
        yield _caveat(f"log.{terms.log_kind(model)}")
    if facts.gee:
        yield from gee.caveats(model)
    if facts.two_values:
        yield _caveat("binary")
    if not model.allows_for_correlation and facts.trusts_covariance:
        yield _caveat("independent", Weight.SERIOUS)
    elif model.warned("serial_correlation"):
        yield _caveat("serial", Weight.MODERATE, parallel=not model.structure.degree)
    if model.structure.random.endswith("_alone") and facts.trusts_covariance:
        alone = model.structure.correlation == "none"
        yield _caveat("no_intercept", Weight.MODERATE if alone else Weight.MINOR, time=facts.center)
    if model.warned("few_people"):
        yield _caveat("few", Weight.MODERATE)
    if sds := model.unequal_sds:
        yield _caveat("log_variance" if facts.log else "variance", Weight.MODERATE, low=sds[0], high=sds[1])
    if model.over_time and not facts.categorical_time and model.misfits:
        yield _caveat(
            terms.by_method(model, f"misfit.{'straight' if model.straight else 'curved'}"),
            times=model.misfits,
        )
    elif not facts.categorical_time or not model.over_time:
        yield _caveat(
            terms.by_method(model, "straight" if model.straight else "curved" if model.over_time else "level")
        )
    elif facts.trusts_covariance and model.allows_for_correlation and not model.warned("serial_correlation"):
        yield _caveat("covariance")
    refuted = None
    if model.compared and not model.diverging:
        number = model.with_interaction
        test = model.others[number].test if number else None
        refuted = number if test and test.p < ALPHA else None
        yield _caveat("not_constant", Weight.SERIOUS) if refuted else _caveat("constant")
    for number in (number for number in model.better[:1] if number != refuted):
        other = model.difference_in(model.others[number])
        own = [e for e in model.differences(1) if other and e.time == other.time]
        name = terms.other_model(model, number)
        if own and other and _overturned(own[0], other):
            yield _caveat("better_differs", Weight.MODERATE, model=name, e=other, time=other.time)
        else:
            yield _caveat("better", model=name)
