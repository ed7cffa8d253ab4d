"""The Results: who was followed, and the course of the outcome."""

from collections.abc import Iterator

from reporter.findings import balance, cohort, people
from reporter.findings.brief import Brief
from reporter.findings.differences import imbalanced_after_loss
from reporter.findings.estimates import SIGNIFICANT, verdict
from reporter.findings.longitudinal import terms
from reporter.findings.longitudinal.checks import checks
from reporter.findings.longitudinal.model import SUPPORTED, Model
from reporter.findings.longitudinal.terms import said
from reporter.findings.statements import Heading, Items, Paragraph, Statement, pointer
from reporter.record.effects import Effect
from reporter.record.longitudinal import AnyLongitudinal
from reporter.record.ranges import ends, masked

# Any more are left to the tables.
MOST_EARLIER_TIMES, MOST_COEFFICIENTS = 3, 8
# The fitted curve is mentioned if it passes the reported means by this share of the outcome's SD.
BEYOND = 0.02
NOTABLE = 0.05  # of the people, without a first measurement
_DIRECTIONS = {"duration": ("longer", "shorter"), "change": ("more_positive", "more_negative")}


def results(brief: Brief[AnyLongitudinal]) -> Items:
    model = Model(brief.record)
    yield Heading("longitudinal.headings.participants" if model.facts.randomized else "headings.people")
    if model.designed:
        yield from cohort.cohort(brief.about(model.designed))
        yield from balance.balance(brief.about(model.designed))
        yield Heading("longitudinal.headings.follow_up")
    else:
        yield from cohort.exclusions(brief)
    yield from _losses(model)
    yield analyzed(
        model, see=() if model.designed or model.record.flow.analysed != model.record.flow.read else ("flow",)
    )
    if not model.designed:
        yield from people.described(brief)
        yield pointer("longitudinal.follow_up.baseline", "baseline")
    yield from _follow_up(model)
    yield Heading("longitudinal.headings.course")
    yield from _compared(brief, model) if model.compared else _single(model)
    yield pointer("longitudinal.course.parameters", "estimates")
    yield from checks(model)


def analyzed(model: Model, see: tuple[str, ...] = ()) -> Statement:
    counts = model.facts.completeness
    groups = terms.by_group(model, counts.analysed)
    return said("follow_up.analyzed", see=see, n=model.analyzed, groups=groups, total=counts.observations)


def _losses(model: Model) -> Items:
    counts = model.facts.completeness
    if not counts.without_data:
        return
    entered = sum(counts.entered)
    lost = entered - model.analyzed
    with_sets = bool(model.designed and model.designed.outcomes[0].sets_dropped)
    if masked(entered, model.analyzed, counts.without_data):
        yield said(f"lost.{'either' if with_sets else 'unmeasured'}", n=lost, of=entered, groups=[])
    else:
        partners = lost - counts.without_data
        each = [before - after for before, after in zip(counts.entered, counts.analysed, strict=True)]
        groups = [] if partners or model.record.min_cell else terms.by_group(model, each)
        affected = [group for group in groups if group.slots["n"]]
        if len(affected) == 1:
            yield said("lost.one_group", group=affected[0], of=entered)
        else:
            yield said("lost.unmeasured", n=counts.without_data, of=entered, groups=affected)
        if partners:
            yield said("lost.partners", n=partners)
    if model.designed and (names := imbalanced_after_loss(model.designed, model.designed.outcomes[0])):
        yield said("lost.imbalanced", covariates=names)


def _follow_up(model: Model) -> Items:
    counts = model.facts.completeness
    if not model.designed:
        yield Paragraph("longitudinal.follow_up")
    kind = "median" if masked(counts.most) else "same" if counts.fewest == counts.most else "range"
    yield said(f"follow_up.measurements.{kind}", see=["observed"], c=counts)
    if model.facts.schedule == "none" and counts.follow_up and not masked(counts.follow_up):
        yield said("follow_up.length", time=terms.rough(model, ends(counts.follow_up)[0]))
    if model.staggered:
        yield said("follow_up.staggered")
    if model.dropouts:
        yield dropouts(model)
    yield from missing_at_first(model)
    yield from still_measured(model)
    if counts.unusable:
        yield said("lost.measurements", n=counts.unusable)
    yield pointer("longitudinal.follow_up.individuals", "individuals")
    yield pointer("longitudinal.follow_up.variation", "courses")


def dropouts(model: Model) -> Statement:
    groups = terms.by_group(model, model.facts.completeness.dropouts)
    share, time = model.dropouts / model.analyzed, model.times[-1]
    if len(affected := [group for group in groups if group.slots["n"]]) == 1:
        return said("follow_up.dropouts_of_one", group=affected[0], time=time)
    return said("follow_up.dropouts", n=model.dropouts, share=share, groups=affected, time=time)


def missing_at_first(model: Model) -> Iterator[Statement]:
    """Or those who lacked the last measurement would all pass for dropouts."""
    seen = model.measured(model.facts.visits[0])
    if model.dropouts and seen and not masked(model.analyzed):
        lacking = model.analyzed - sum(seen)
        if ends(lacking)[0] >= max(ends(model.dropouts)[0] / 2, NOTABLE * ends(model.analyzed)[0]):
            yield said("follow_up.missing_first", n=lacking, share=lacking / model.analyzed)


def still_measured(model: Model) -> Iterator[Statement]:
    """At the main time, unless the count of dropouts has told it."""
    counts = model.measured(model.main)
    if (
        counts
        and not model.staggered
        and (model.facts.schedule == "none" or model.main.time != model.times[-1])
    ):
        sizes = model.facts.completeness.analysed
        yield said(
            "follow_up.all_still"
            if list(counts) == list(sizes) and not masked(*sizes)
            else "follow_up.still",
            groups=[said("share", n=counts[a], share=counts[a] / sizes[a], arm=a) for a in model.arms],
            time=model.main.time,
            near=model.facts.schedule != "exact",
        )


def _main_time(model: Model) -> Iterator[Statement]:
    """Why it is not the last, and what was seen then if the model says otherwise."""
    if model.astray:
        yield said("course.observed", **terms.observed(model))
    if model.main.time != model.times[-1] and (model.diverging or (model.over_time and not model.compared)):
        yield said("course.thin", time=model.main.time, share=SUPPORTED, compared=bool(model.compared))


def slopes(model: Model) -> Iterator[Statement]:
    if model.diverging and (found := model.facts.slopes):
        shared, *others = {verdict(effect) for effect in found}
        each = [said("slopes.of_group", e=found[arm], arm=arm) for arm in model.arms]
        kind = shared if shared in SIGNIFICANT and not others else "unlike"
        kind = "flat" if model.facts.gee and shared == "inconclusive" and not others else kind
        yield terms.on_scale(model, f"slopes.{kind}", values=each, n=len(model.compared))


def direction(brief: Brief[AnyLongitudinal], effect: Effect) -> Statement:
    outcome = brief.record.longitudinal.outcome
    form = "" if brief.record.longitudinal.gee else brief.lexicon.form(outcome.label, outcome.unit)
    up, down = _DIRECTIONS.get(form, ("higher", "lower"))
    return said(f"direction.{up if effect.estimate > effect.null else down}")


def claim(effect: Effect) -> str:
    """differed, inconclusive or mixed."""
    return "differed" if verdict(effect) in SIGNIFICANT else verdict(effect)


def when(model: Model, effect: Effect) -> Statement:
    return said("when.at", time=effect.time) if model.diverging else said("when.throughout")


def headline(
    brief: Brief[AnyLongitudinal], effect: Effect, see: tuple[str, ...] = (), study: Statement | None = None
) -> Statement:
    model = Model(brief.record)
    visit = model.facts.visits[model.times.index(effect.time or 0)]
    first, second = visit.arms[effect.group].fitted, visit.arms[0].fitted
    return said(
        f"difference.{claim(effect)}",
        see=see,
        study=study,
        when=when(model, effect),
        basis=said(f"basis.{'adjusted' if model.adjusters else 'estimated'}"),
        direction=direction(brief, effect),
        arm=effect.group,
        means=said("versus", first=first, second=second) if model.diverging and first and second else None,
        numbers=terms.estimate(effect),
    )


def faded(model: Model, arm: int) -> list[Effect]:
    """Significant differences that the main one is not, so that it alone would mislead."""
    found, main = model.differences(arm), model.headline(arm)
    if not main or verdict(main) in SIGNIFICANT:
        return []
    return [effect for effect in found if verdict(effect) in SIGNIFICANT]


def earlier(model: Model, arm: int, most: int) -> Iterator[Statement]:
    """How the difference came about: its rate, all its values before the main one, or else one of them."""
    found, main = model.differences(arm), model.headline(arm)
    found = found[: found.index(main)] if main else []
    shown = found if len(found) <= most else (faded(model, arm) or found)[:1]
    values = [said("at_time", e=e, time=e.time) for e in (found[:1] if model.divergence else shown)]
    # In a trial, a straight line's value at baseline would pass for a difference that was seen then.
    if model.divergence and values and not (model.facts.randomized and model.times[0] == 0):
        rate = model.divergence
        grew = rate.excludes_null and (rate.estimate > rate.null) == (found[0].estimate > found[0].null)
        yield said(
            "interaction.start_and_rate", start=values[0], e=rate, grew=grew, steady=not rate.excludes_null
        )
    elif model.divergence:
        rate = model.divergence
        yield said("interaction.rate" if rate.excludes_null else "interaction.steady", e=rate)
    elif model.diverging and values:
        yield said("difference.earlier", values=values)


def change(model: Model, arm: int) -> Iterator[Statement]:
    """Unless a rate has told it."""
    if not model.divergence and (found := model.change(arm)):
        yield said("difference.change", e=found, arm=arm if model.compared[1:] else None)


def _compared(brief: Brief[AnyLongitudinal], model: Model) -> Items:
    see: tuple[str, ...] = ("means", "trajectories")
    for arm in model.compared:
        found, main = model.differences(arm), model.headline(arm)
        if not main:
            yield said("difference.none", arm=arm, see=see)
            continue
        yield headline(brief, main, see)
        see = ()
        if not model.compared[1:]:
            yield from slopes(model)
        yield from earlier(model, arm, 1 if model.compared[1:] else MOST_EARLIER_TIMES)
        yield from change(model, arm)
        if lacking := [time for time in model.times if time not in {e.time for e in found}]:
            yield said("difference.lacking", times=[said("time", time=time) for time in lacking])
    if model.compared[1:]:
        yield from slopes(model)
    yield from _main_time(model)
    if not model.diverging:
        yield said("difference.constant", n=len(model.compared))
    if model.modified:
        yield said("interaction.averaged")
    if model.trend:
        yield terms.on_scale(model, "course.common", e=model.trend, n=len(model.compared))


def _single(model: Model) -> Items:
    yield from mean_course(model, ("means", "trajectories"))
    yield from _main_time(model)
    yield from other_coefficients(model, MOST_COEFFICIENTS)


def mean_course(model: Model, see: tuple[str, ...] = ()) -> Iterator[Statement]:
    """Where no groups are compared."""
    facts = model.facts
    visits = [visit for visit in facts.visits if visit.time <= model.main.time]
    means = [(visit.time, mean) for visit in visits if (mean := visit.arms[0].fitted)]
    points = [said("at_time", e=mean, time=time) for time, mean in means]
    if not means:
        return
    if not model.over_time:
        yield said("course.level", see=see, e=means[0][1])
    elif model.trend:
        yield said("course.ends", see=see, first=points[0], last=points[-1])
        yield terms.on_scale(model, "course.rate", e=model.trend)
    else:
        values = [mean.estimate for _, mean in means]
        low, high = min(values), max(values)
        first, last = sorted((values.index(low), values.index(high)))
        until = None if visits == facts.visits else said("time", time=model.main.time)
        yield said("course.range", see=see, first=points[first], last=points[last], until=until)
        curve = facts.curves[0].values if facts.curves and not facts.categorical_time else []
        beyond = (model.apart(max([high, *curve]), high), model.apart(min([low, *curve]), low))
        if max(beyond) > BEYOND * facts.sd:
            yield said("course.curve", low=min(curve), high=max(curve))


def other_coefficients(model: Model, most: int) -> Iterator[Statement]:
    """Those of covariates, if they are few. A curve's own coefficients mean little apart."""
    found = [
        said("course.coefficient", e=shown, term=terms.coefficient(model, factors))
        for factors, effect in model.coefficients
        if model.roles(factors) - {"time"} and (shown := model.reported(effect))
    ]
    if 0 < len(found) <= most:
        yield terms.on_scale(model, "course.coefficients", values=found)
