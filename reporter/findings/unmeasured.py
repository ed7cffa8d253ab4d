"""Unmeasured confounding: E-values, Rosenbaum bounds and negative-control outcomes."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.findings.brief import Brief
from reporter.findings.calibration import speaks_for_controls
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.estimates import SIGNIFICANT, Finding, failures, headlines, measure_key
from reporter.findings.repeats import compared, figures, pointing, which_group
from reporter.findings.statements import Heading, Items, Statement, detail, say
from reporter.record.effects import ALPHA, OutcomeFacts
from reporter.record.ranges import masked
from reporter.record.results import Results
from reporter.record.robustness import EValue, RosenbaumBounds

# A larger E-value or Γ is printed as "more than" this.
LARGEST_STRENGTH = 1000
SLIGHT_BIAS = 1.2  # of Γ


def _e_values(record: Results) -> list[EValue]:
    return record.unmeasured.e_values if record.unmeasured else []


def _bounds(record: Results) -> RosenbaumBounds | None:
    return record.unmeasured.rosenbaum if record.unmeasured else None


def _controls(record: Results) -> list[OutcomeFacts]:
    return [outcome for outcome in record.outcomes if outcome.role == "negative_control"]


def _found(record: Results, *verdicts: str) -> list[tuple[OutcomeFacts, Finding]]:
    controls = [] if speaks_for_controls(record) else _controls(record)
    return [(o, f) for o in controls for f in headlines(record, o) if f.verdict in verdicts]


def _outcomes(found: list[tuple[OutcomeFacts, Finding]]) -> list[OutcomeFacts]:
    return list({outcome.name: outcome for outcome, _ in found}.values())


def _test(record: Results, bounds: RosenbaumBounds) -> Statement:
    paired_risks = bounds.test == "sign" and record.by_role[0].traits.summary == "risk"
    return say(f"unmeasured.test.{'mcnemar' if paired_risks else bounds.test}")


def methods(brief: Brief[Results]) -> Items:
    record = brief.record
    outcome, matching = record.by_role[0], record.design.matching
    if _e_values(record):
        # With no association to explain away, the E-value is only for the record.
        converted = [e.effect for e in _e_values(record) if e.conversion not in ("none", "rare")]
        measure = say(f"measure.{measure_key(outcome, converted[0])}") if converted else None
        yield from [say("unmeasured.methods.e_value_used", measure=measure)] * _explained(record)
        yield detail("unmeasured.methods.e_value", o=outcome)
        yield from _conversions(record)
        yield from () if _explained(record) else (replace(one, detail=True) for one in _stated(record))
    if bounds := _bounds(record):
        yield say("unmeasured.methods.rosenbaum")
        yield detail(
            "unmeasured.methods.rosenbaum_test",
            o=outcome,
            test=_test(record, bounds),
            uncorrected=bool(matching and matching.bias_corrected),
        )
    if controls := _controls(record):
        yield say("unmeasured.methods.negative_control", outcomes=controls, n=len(controls))


def _conversions(record: Results) -> Iterator[Statement]:
    outcome, found = record.by_role[0], _e_values(record)
    for kind in dict.fromkeys(e.conversion for e in found if e.conversion != "none"):
        alike = [e for e in found if e.conversion == kind]
        yield detail(
            f"unmeasured.conversion.{kind}",
            o=outcome,
            groups=[say("unmeasured.group", group=e.effect.group) for e in alike if alike != found],
            measure=say(f"measure.{measure_key(outcome, alike[0].effect)}"),
            risk=say("unmeasured.risk", o=outcome),
            sd=alike[0].basis if len(found) == 1 else None,
        )


def results(brief: Brief[Results]) -> Items:
    """Where there are sensitivity analyses, these stand under their heading."""
    if not brief.record.sensitivity:
        yield Heading("unmeasured.heading")
        yield from statements(brief.record)


def _explained(record: Results) -> bool:
    return any(e.effect.excludes_null for e in _e_values(record))


def _stated(record: Results) -> Iterator[Statement]:
    outcome, found = record.by_role[0], _e_values(record)
    found = [e for e in found if e.effect.excludes_null] or found
    if len(found) > 1:
        terms = [say("unmeasured.results.of_group", e=e) for e in found]
        yield say("unmeasured.results.e_values", o=outcome, q=found[0].effect, terms=terms)
    elif found:
        key = "e_value" if _explained(record) else "e_value_null"
        group = which_group(record, found[0].effect.group)
        yield say(f"unmeasured.results.{key}", e=found[0], group=group, o=outcome, q=found[0].effect)


def statements(record: Results) -> Iterator[Statement]:
    if _explained(record):
        yield from _stated(record)
    if bounds := _bounds(record):
        yield _rosenbaum(record, bounds)
    yield from _negative_controls(record)


def _rosenbaum(record: Results, bounds: RosenbaumBounds) -> Statement:
    if not bounds.bounds:
        kind = "no_pairs"
    elif bounds.gamma_two_sided:
        kind = "significant"
    else:
        kind = "opposite" if bounds.bounds[0].p_upper > 0.5 else "inconclusive"
    return say(
        f"unmeasured.results.rosenbaum.{kind}",
        see=["rosenbaum"],
        o=record.by_role[0],
        test=_test(record, bounds),
        gamma=bounds.gamma_two_sided,
        alpha=ALPHA,
    )


def bounds_note(record: Results, bounds: RosenbaumBounds) -> Iterator[Statement]:
    outcome = record.by_role[0]
    yield say("unmeasured.bounds.gamma")
    yield say(
        "unmeasured.bounds.test",
        test=_test(record, bounds),
        pairs=None if masked(bounds.pairs) else bounds.pairs,
        direction=say(f"unmeasured.bounds.{bounds.direction}"),
        quantity=compared(outcome),
    )
    if bounds.gamma_two_sided:
        yield say("unmeasured.bounds.doubled", alpha=ALPHA, gamma=bounds.gamma_two_sided)


def _with_numbers(record: Results, found: list[tuple[OutcomeFacts, Finding]]) -> list[Statement]:
    return [
        say(
            "unmeasured.control",
            o=outcome,
            group=which_group(record, finding.group),
            numbers=figures(record, outcome, *finding.effects),
        )
        for outcome, finding in found
    ]


def _negative_controls(record: Results) -> Iterator[Statement]:
    each = {
        "failed": _found(record, *SIGNIFICANT),
        "borderline": _found(record, "mixed"),
        "passed": _found(record, "inconclusive"),
    }
    doubt = bool(each["failed"] or each["borderline"])
    yield from pointing(
        (
            say(
                f"unmeasured.results.negative_control.{'others' if kind == 'passed' and doubt else kind}",
                estimates=_with_numbers(record, found),
                n=len(_outcomes(found)),
            )
            for kind, found in each.items()
            if found
        ),
        "outcomes",
    )
    for outcome, finding in _found(record, "inestimable"):
        yield from failures(record, outcome, finding)


def abstract(brief: Brief[Results]) -> Iterator[Statement]:
    record = brief.record
    if failed := _outcomes(_found(record, *SIGNIFICANT)):
        total = len(_controls(record))
        of = total if len(failed) < total else None
        yield say("unmeasured.abstract.negative_control", outcomes=failed, n=len(failed), of=of).or_else(2)
    found = [e for e in _e_values(record) if e.effect.excludes_null]
    if found[1:]:
        terms = [say("unmeasured.results.of_group", e=e) for e in found]
        yield say("unmeasured.abstract.e_values", terms=terms).or_else(8)
    for e in () if found[1:] else found:
        yield say(
            "unmeasured.abstract.e_value",
            e=e,
            group=which_group(record, e.effect.group),
        ).or_else(8)


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    record = brief.record
    if failed := _outcomes(_found(record, *SIGNIFICANT)):
        yield Caveat("negative_control", Weight.SERIOUS, {"outcomes": failed, "n": len(failed)}, told=True)
    elif doubtful := _outcomes(_found(record, "mixed")):
        yield Caveat("negative_control_borderline", Weight.MODERATE, {"outcomes": doubtful})
    gamma = (bounds := _bounds(record)) and bounds.gamma_two_sided
    if gamma and gamma < SLIGHT_BIAS and any(e.excludes_null for e in record.headlines(record.by_role[0])):
        yield Caveat("slight_bias", Weight.MODERATE, {"gamma": gamma})
