"""The cells that the tables of outcomes share."""

from reporter.findings.estimates import Finding, measure
from reporter.findings.outcome_lines import Line, late_median, rate_of, tested
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import ArmOutcome, Effect, OutcomeFacts, Quantity
from reporter.record.ranges import ends, masked, withheld


def statistic(page: StudyPage, line: Line, after_name: bool = False) -> str:
    """What the values of a line are, with their unit. `after_name` says that the outcome's name comes before."""
    outcome = line.outcome
    if line.level is not None:
        return line.level
    if line.statistic == "further":
        return page.say(f"further_row.{line.quantities[0].measure}", o=outcome)
    alive = page.study.form(outcome) == "survival" or page.study.is_death(outcome)
    basis = "" if line.basis == "observed" else page.say(f"tables.basis.{line.basis}")
    raw = "" if line.basis == "observed" else page.say(f"tables.raw.{line.basis}")
    key = f"{line.statistic}_{line.part}" if line.part else line.statistic
    key += "_expected" * (line.basis == "standardized" and key == "mean")
    if key == "median_time" and not alive:
        key = "median_to_event"
    if key == "restricted_mean" and not alive:
        key = "restricted_event_free"
    # Beside "overall survival", a rate must not pass for one of surviving.
    deaths = page.study.is_death(outcome) and page.study.form(outcome) == "survival"
    # Plain "survival" would be read as being alive.
    free = page.study.form(outcome) == "survival" and not deaths
    named = free and page.study.lexicon.event_of(outcome.label)
    event = "death" if deaths else "named" if named else "label" if after_name else "unnamed"
    names = {kind: page.say(f"tables.{kind}.{event}", o=outcome, raw=raw) for kind in ("events", "rate")}
    return page.say(
        f"tables.statistic.{key}", o=outcome, time=line.time, basis=basis, raw=raw, free=free, **names
    )


def value(page: StudyPage, line: Line, arm: ArmOutcome) -> str:
    outcome, say, kind = line.outcome, page.say, line.statistic
    if kind == "levels" and arm.n and not arm.counts:
        return say("masking.word")
    if kind in ("shift", "levels", "further"):
        return ""
    if not arm.n:
        return say("cell.not_applicable")
    if line.level is not None:
        return _level(page, line, arm, outcome.levels.index(line.level))
    if kind in ("risk", "rate", "events", "competing"):
        return _events(page, line, arm)
    if kind == "mean":
        return mean(page, outcome, arm, line.basis != "standardized")
    if kind == "median":
        return median(page, outcome, arm)
    if kind == "median_time":
        return _median_time(page, outcome, arm)
    risk = next((risk for risk in arm.risks if risk.time == line.time), None)
    if kind == "restricted_mean" and arm.restricted_mean is not None:
        return page.numbers.fixed(arm.restricted_mean, page.digits(outcome))
    if kind == "restricted_mean" or risk is None:
        failures = [q for q in outcome.inestimable if q.time == line.time]
        hidden = any(q.reason == "masked" for q in failures) or (page.results.min_cell and not failures)
        return say("masking.word" if hidden else "cell.not_estimable")
    shares = [risk.risk, *(risk.ci or ())]
    if kind == "survival_at":
        shares = [1 - share for share in (shares[0], *shares[:0:-1])]
    share, *limits = map(page.numbers.percent, shares)
    return say("tables.cell.interval", value=share, ends=limits) if limits else share


def _level(page: StudyPage, line: Line, arm: ArmOutcome, index: int) -> str:
    if not arm.counts:
        return page.say("masking.word")
    counts, share = page.numbers.count(arm.counts[index]), page.numbers.percent(arm.shares[index])
    return _counted(page, line, counts, share)


def _counted(page: StudyPage, line: Line, counts: str, value: str) -> str:
    if line.part:
        return counts if line.part == "count" else value
    if line.basis == "observed":
        return page.say("tables.cell.observed", counts=counts, value=value)
    basis = page.say(f"tables.basis.{line.basis}")
    return page.say("tables.cell.adjusted", counts=counts, value=value, basis=basis)


def mean(page: StudyPage, outcome: OutcomeFacts, arm: ArmOutcome, with_sd: bool = True) -> str:
    if arm.mean is None or masked(arm.mean):
        return page.say("cell.not_estimable" if arm.mean is None else "masking.word")
    if not with_sd:
        return page.numbers.fixed(arm.mean, page.digits(outcome))
    return page.say("cell.mean", mean=arm.mean, sd=arm.sd, places=page.digits(outcome))


def median(page: StudyPage, outcome: OutcomeFacts, arm: ArmOutcome) -> str:
    if not arm.quartiles or any(map(masked, arm.quartiles)):
        return page.say("masking.word" if page.results.min_cell else "cell.not_applicable")
    return page.say("cell.median", quartiles=arm.quartiles, places=page.median_digits(outcome))


def risk_or_rate(page: StudyPage, outcome: OutcomeFacts, arm: ArmOutcome) -> str | None:
    """None where it is withheld or unknown."""
    if outcome.traits.summary == "risk":
        return None if arm.mean is None or withheld(arm.mean) else page.numbers.percent(arm.mean)
    rate = rate_of(outcome, arm)
    return None if rate is None or withheld(rate) else page.numbers.fixed(rate * page.rate_factor(outcome))


def _events(page: StudyPage, line: Line, arm: ArmOutcome) -> str:
    say, kind = page.say, line.statistic
    events = (arm.competing if kind == "competing" else arm.events) or 0
    counts = page.numbers.count(events)
    if kind in ("risk", "events") and not withheld(events) and not withheld(arm.n):
        # A range on either side of the stroke would run into the other number.
        counts = say(
            "tables.cell.of_range" if masked(events, arm.n) else "tables.cell.of", part=events, n=arm.n
        )
    if kind in ("events", "competing"):
        return counts
    shown = risk_or_rate(page, line.outcome, arm)
    if line.basis == "observed" and not line.part:
        few = masked(events) and ends(events)[0] <= 1
        return counts if few or not shown else _counted(page, line, counts, shown)
    shown = shown or say("masking.word" if page.results.min_cell else "cell.not_estimable")
    return counts if shown == counts == say("masking.word") else _counted(page, line, counts, shown)


def follow_up(page: StudyPage, outcome: OutcomeFacts, arm: ArmOutcome) -> str:
    if arm.median_follow_up is None:
        return page.say("masking.word" if page.results.min_cell else "short_forms.nr.short")
    return page.time(arm.median_follow_up, outcome)


def _median_time(page: StudyPage, outcome: OutcomeFacts, arm: ArmOutcome) -> str:
    if arm.median is None:
        return page.say("masking.word" if page.results.min_cell else "cell.not_estimable")
    if late_median(outcome, arm):
        return page.say("tables.cell.late_median")
    times = (arm.median.time, *arm.median.ci)
    unreached = page.say("short_forms.nr.short")
    time, *limits = (unreached if t is None else page.time(t, outcome) for t in times)
    return time if limits[0] == unreached else page.say("tables.cell.interval", value=time, ends=limits)


def estimate(page: StudyPage, quantity: Quantity | None) -> str:
    if quantity is None:
        return ""
    return page.cell(page.effect(quantity)) if isinstance(quantity, Effect) else page.absent(quantity)


def p_value(page: StudyPage, finding: Finding | None, adjusted: bool = False) -> str:
    effect = tested(finding) if finding else None
    p = None if effect is None else effect.p_adjusted if adjusted else effect.p
    return "" if p is None else page.numbers.p(p)


def measure_name(
    page: StudyPage, outcome: OutcomeFacts, q: Quantity, survival: bool = False, adjusted: bool = True
) -> str:
    """With `survival`, a risk difference has been turned into one between the shares free of the event.

    A row that also holds a crude estimate is not called `adjusted`.
    """
    if survival and q.measure == "risk_difference":
        return page.say("tables.survival_difference")
    if q.term and q.measure == "risk_difference":
        return page.say("levels.difference")
    named = measure(page.results, outcome, q)
    kinds = [kind for kind in named.slots["kinds"] if adjusted or kind.key != "qualifier.adjusted"]
    return page.say(named.key, **{**named.slots, "kinds": kinds})


def measure_unit(page: StudyPage, outcome: OutcomeFacts, q: Quantity) -> str | None:
    if q.is_ratio:
        return None
    points = q.measure == "risk_difference" or outcome.unit == "%"
    return page.say("tables.points") if points else outcome.unit
