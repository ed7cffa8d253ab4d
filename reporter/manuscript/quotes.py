"""Every result that the author can quote by name, as the style prints it.

A name says what the number is, never where it stands in a list, so it keeps its meaning when the data change.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from reporter.findings.estimates import of_survival, verdict
from reporter.findings.outcome_lines import late_median
from reporter.manuscript.longitudinal.course import Course
from reporter.manuscript.page import Page
from reporter.manuscript.study_page import StudyPage
from reporter.manuscript.templating import markdown
from reporter.record.effects import Effect, OutcomeFacts
from reporter.record.longitudinal import AnyLongitudinal, AnyResults
from reporter.record.ranges import masked, middle
from reporter.record.results import Results
from reporter.style.numbers import digits_for

Named = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Quotes:
    values: dict[str, str]  # Markdown
    effects: dict[str, Effect]
    conclusions: dict[str, str]

    @property
    def whole(self) -> dict[str, str]:
        """As plain text, less the parts of each estimate."""
        names = {*self.effects, *map(_of_survival, self.effects)}
        parts = {f"{name}.{part}" for name in names for part in ("estimate", "ci", "low", "high")}
        return {name: _plain(text) for name, text in self.values.items() if name not in parts}


def quotes(page: Page) -> Quotes:
    record = page.record
    assert isinstance(record, AnyResults)
    effects = {_name(effect_name(effect, record)): effect for effect in record.effects}
    conclusions = {name: page.say(f"changes.{verdict(effect)}") for name, effect in effects.items()}
    quoted = effects | _on_survival_scale(record, effects)
    found = [pair for name, effect in quoted.items() for pair in _effect(page, name, effect)]
    found += _counts(page, record)
    if isinstance(record, AnyLongitudinal):
        found += _visits(Course(page))
    if isinstance(page, StudyPage):
        found += [pair for outcome in page.results.outcomes for pair in _outcome(page, outcome)]
        for entry, _ in reversed(page.results.optional):
            found += getattr(entry.part("manuscript"), "quotes", lambda _: ())(page)
        found += _balance(page)
        conclusions["estimand"] = page.results.design.estimand
        if page.results.design.balances:
            names = sorted(variable.name for variable in page.results.imbalanced("after"))
            conclusions["imbalanced covariates"] = ", ".join(names) or page.say("changes.none")
    found += _baseline(page, record)
    return Quotes({_name(name): str(markdown(text)) for name, text in found}, effects, conclusions)


def _of_survival(name: str) -> str:
    return name.replace(".risk_difference", ".survival_difference")


def _on_survival_scale(record: AnyResults, effects: dict[str, Effect]) -> dict[str, Effect]:
    """The paper gives a difference in survival, whose sign is the opposite of that in risk."""
    plain = {
        o.name for o in getattr(record, "outcomes", []) if o.traits.summary == "curve" and not o.has_competing
    }
    return {
        _of_survival(name): of_survival(e)
        for name, e in effects.items()
        if e.measure == "risk_difference" and e.outcome in plain
    }


def listing(page: Page, values: dict[str, str], exhibits: dict[str, str]) -> str:
    """The page on which the author looks a name up."""
    rows = {f"@{label}": number for label, number in exhibits.items()}
    rows |= {f"{{{{ {name} }}}}": _plain(text) for name, text in values.items()}
    width = min(max(map(len, rows)), 60)
    lines = [f"{name:<{width}}  {text}" for name, text in rows.items()]
    return "\n".join([page.say("names.opening"), "", *lines, ""])


def _name(words: str) -> str:
    return re.sub(r"[\s{}]+", "_", words)


def _plain(text: str) -> str:
    return re.sub(r"\\(.)|\*", lambda found: found[1] or "", text).replace("\u00a0", " ")


def arm_names(record: AnyResults) -> list[str]:
    if len(record.groups) > 2:
        return [f"group_{group.value}" for group in record.groups]
    return ["control", "treated"] if record.groups else ["all"]


def _at(time: float) -> str:
    return f"at_{time:.10g}"


def effect_name(effect: Effect, record: AnyResults) -> str:
    def kind(e: Effect) -> tuple[object, ...]:
        return e.outcome, e.analysis, e.measure, e.time

    several = any(kind(e) == kind(effect) and e.method != effect.method for e in record.effects)
    for outcome in getattr(record, "outcomes", []):
        if (outcome.name, "primary") == (
            effect.outcome,
            effect.analysis,
        ) and effect.method in outcome.methods:
            # Should the first estimator fail on new data, its name must not pass to the second.
            several = effect.method != outcome.methods[0]
    parts = [
        effect.outcome,
        effect.analysis != "primary" and effect.analysis.replace(":", ".", 1),
        effect.measure,
        effect.term,
        several and effect.method,
        len(record.groups) > 2
        and not (effect.term and isinstance(record, AnyLongitudinal))
        and arm_names(record)[effect.group],
        effect.time is not None and _at(effect.time),
    ]
    return ".".join(part for part in parts if part)


def _effect(page: Page, name: str, effect: Effect) -> Named:
    if isinstance(page.record, AnyLongitudinal):
        printed, unit = Course(page).printed(effect), page.record.longitudinal.outcome.unit
    else:
        assert isinstance(page, StudyPage)
        printed, unit = page.effect(effect), page.outcome(effect.outcome).unit
    if effect.measure == "risk_difference" or (unit == "%" and not effect.is_ratio):
        unit = page.say("names.points")
    if effect.is_ratio or effect.measure == "coefficient":
        unit = None
    interval = page.numbers.interval(printed)
    if isinstance(page.record, Results) and effect.analysis in page.record.drawn:
        approximate = effect.analysis.startswith("bayesian_approximate")
        interval = page.say("names.approximate" if approximate else "names.credible", ci=interval)
    yield name, f"{_with_unit(printed.value, unit)} ({interval})"
    yield f"{name}.estimate", printed.value
    yield f"{name}.ci", interval
    yield f"{name}.low", printed.low
    yield f"{name}.high", printed.high
    for key, p in (("p", effect.p), ("p_adjusted", effect.p_adjusted)):
        if p is not None:
            yield f"{name}.{key}", p_value(page, p)


def p_value(page: Page, p: float) -> str:
    return Markup(page.numbers.p_statement(p))


def _with_unit(number: str, unit: str | None) -> str:
    return number + ("" if not unit else unit if unit == "%" else f" {unit}")


def _counts(page: Page, record: AnyResults) -> Named:
    count = page.numbers.count
    yield "n.read", count(record.n.read)
    yield "n.excluded", count(record.n.read - record.n.analysed)
    yield "n.cohort", count(record.n.analysed)
    for name, group in zip(arm_names(record), record.groups, strict=False):
        yield f"n.{name}.before", count(group.before)
        yield f"n.{name}", count(group.after)
    if isinstance(record, Results) and record.design.matching:
        yield "n.sets", count(record.design.matching.sets)


def _outcome(page: StudyPage, outcome: OutcomeFacts) -> Named:
    numbers, digits = page.numbers, page.digits(outcome)
    samples = {"": outcome.after if page.results.design.balances else [], ".before": outcome.before}
    for when, arms in samples.items():
        for group, arm in zip(arm_names(page.results), arms, strict=False):
            name = f"{outcome.name}.{group}{when}"
            yield f"{name}.n", numbers.count(arm.n)
            if arm.events is not None:
                yield f"{name}.events", numbers.count(arm.events)
            if arm.mean is not None and outcome.traits.summary == "risk":
                yield f"{name}.risk", f"{numbers.percent(arm.mean)}%"
            if arm.mean is not None and outcome.traits.summary == "mean":
                yield f"{name}.mean", _with_unit(numbers.fixed(arm.mean, digits), outcome.unit)
            if arm.sd is not None and outcome.traits.summary == "mean":
                yield f"{name}.sd", numbers.fixed(arm.sd, digits)
            if arm.mean is not None and outcome.traits.summary == "rate":
                yield f"{name}.rate_per_1000", numbers.significant(1000 * arm.mean, 3)
            for level, count, share in zip(outcome.levels, arm.counts, arm.shares, strict=False):
                yield f"{name}.n.{level}", numbers.count(count)
                yield f"{name}.percent.{level}", f"{numbers.percent(share)}%"
            for risk in arm.risks:
                yield f"{name}.risk.{_at(risk.time)}", f"{numbers.percent(risk.risk)}%"
                if not outcome.has_competing:
                    yield f"{name}.survival.{_at(risk.time)}", f"{numbers.percent(1 - risk.risk)}%"
            if arm.median and not late_median(outcome, arm):
                time = page.time(arm.median.time, outcome)
                yield f"{name}.median", time if arm.median.time is None else _with_unit(time, outcome.unit)
            if arm.quartiles:
                median = numbers.fixed(arm.quartiles[1], page.median_digits(outcome))
                yield f"{name}.median", _with_unit(median, outcome.unit)
    if outcome.median_follow_up is not None:
        yield f"{outcome.name}.median_follow_up", page.duration(outcome.median_follow_up, outcome.unit, True)


def _balance(page: StudyPage) -> Named:
    results = page.results
    for when in ("before", "after") if results.design.balances else ("before",):
        found = {v.name: difference for v in results.variables if (difference := getattr(v, when))}
        # A masked difference may be the largest, or over the threshold.
        if found and not masked(*(difference.smd for difference in found.values())):
            yield f"balance.{when}.imbalanced", page.numbers.count(len(results.imbalanced(when)))
            yield (
                f"balance.{when}.largest",
                page.smd_in_text(max(found.values(), key=lambda d: d.size), False),
            )
        yield from (
            (f"{name}.smd.{when}", page.smd_in_text(difference)) for name, difference in found.items()
        )


def _baseline(page: Page, record: AnyResults) -> Named:
    numbers = page.numbers
    for variable in record.variables:
        spread = (
            max((middle(arm.sd or 0) for arm in variable.before.arms), default=0) if variable.before else 0
        )
        for when, comparison in (("before", variable.before), ("after", variable.after)):
            for group, arm in zip(arm_names(record), comparison.arms if comparison else [], strict=False):
                name = f"{variable.name}.{group}.{when}"
                if variable.kind != "continuous":
                    for level, share in zip(variable.levels, arm.shares, strict=False):
                        yield f"{name}.percent.{level}", f"{numbers.percent(share)}%"
                    continue
                centers = {"mean": arm.mean, "median": arm.percentile(50) if arm.quantiles else None}
                for key, value in centers.items():
                    if value is not None:
                        yield (
                            f"{name}.{key}",
                            _with_unit(numbers.fixed(value, digits_for(spread)), variable.unit),
                        )


def _visits(course: Course) -> Named:
    facts, numbers = course.facts, course.page.numbers
    yield "n.measurements", numbers.count(facts.completeness.observations)
    for group, analyzed in zip(arm_names(course.results), facts.completeness.analysed, strict=True):
        yield f"{facts.outcome.name}.{group}.n", numbers.count(analyzed)
    if facts.variances.icc is not None:
        yield f"{facts.outcome.name}.icc", numbers.fixed(facts.variances.icc, 2)
    for visit in facts.visits:
        for group, arm in zip(arm_names(course.results), visit.arms, strict=True):
            name, at = f"{facts.outcome.name}.{group}", _at(visit.time)
            yield f"{name}.n.{at}", numbers.count(arm.n)
            if arm.mean is not None:
                observed = numbers.fixed(arm.mean, course.digits)
                yield f"{name}.observed_mean.{at}", _with_unit(observed, facts.outcome.unit)
            if arm.fitted:
                printed = course.printed(arm.fitted)
                value = _with_unit(printed.value, facts.outcome.unit)
                yield f"{name}.fitted_mean.{at}", f"{value} ({numbers.interval(printed)})"
