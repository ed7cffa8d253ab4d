"""The boxes of the flow diagram: who remained at each stage, and why the others did not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reporter.findings.statements import Items, Statement, pointer, say
from reporter.findings.terms import arms, criterion, in_order, only_bound, other_treatments
from reporter.record.cohort import Exclusion, Flow
from reporter.record.effects import OutcomeFacts
from reporter.record.ranges import Count, between, ends, masked
from reporter.record.results import Record, Results

# Outcomes whose numbers differ from the primary one's are named, up to this many. The rest are summed up.
MOST_APART = 2
Line = tuple[int, Statement]  # and how far it is indented


@dataclass(frozen=True)
class Step:
    """Those who remain, after the losses on the way from the step above."""

    remain: Sequence[Statement]
    losses: Sequence[Line] = ()


def into_cohort(flow: Flow, others: bool = False) -> list[Step]:
    read = Step([say("flow.read", n=flow.read, others=others), *_by_group(flow.read, flow.read_by_arm)])
    if flow.analysed == flow.read and not masked(flow.read):
        return [read]
    steps = [step for step in flow.exclusions if step.n]
    reasons = [(step, key, n) for step in steps for key, n in _reasons(step)]
    alone = len(reasons) == 1
    losses: list[Line] = [] if alone else [(0, say("flow.excluded", n=sum(step.n for step in steps)))]
    for step, key, n in reasons:
        c, landmark = step.criterion, flow.definitions.landmark
        reason = say(
            f"flow.reason.{key}",
            n=n,
            alone=alone,
            f=landmark,
            c=c,
            required=c and criterion(c),
            values=other_treatments(step),
        )
        if step.name:
            reason = say("flow.reason.named", n=n, alone=alone, name=step.name)
        if key == "ineligible" and c and (bound := only_bound(c)):
            reason = say("flow.reason.beyond", n=n, alone=alone, c=c, side=bound[0], limit=bound[1])
        shown = {name: count for name, count in step.by_variable.items() if count and not masked(count)}
        details = [say("flow.variable", n=count, name=name) for name, count in shown.items()]
        if key == "missing_covariates" and list(shown.values()) == [n] and len(step.by_variable) == 1:
            reason, details = say("flow.reason.lacking", n=n, alone=alone, name=next(iter(shown))), []
        if not masked(step.n) and sum(shown.values()) > step.n:
            details.append(say("flow.overlapping"))
        details = [*_by_group(n, _arms_of(step, key)), *details]
        losses += [(int(not alone), reason), *((2 - alone, detail) for detail in details)]
    return [read, Step([say("flow.analysed", n=flow.analysed)], losses)] if reasons else [read]


def _arms_of(step: Exclusion, key: str) -> list[Count]:
    if key == "unknown":
        return step.unknown_by_arm
    return [n - unknown for n, unknown in zip(step.by_arm, step.unknown_by_arm, strict=True)]


def _by_group(total: Count, by_arm: Sequence[Count]) -> Iterator[Statement]:
    if by_arm:
        parts = [say("flow.of_group", n=by_arm[arm], arm=arm) for arm in in_order(len(by_arm))]
        rest = total - sum(by_arm)
        yield say("flow.by_group", parts=[*parts, *([say("flow.no_group", n=rest)] if rest else [])])


def _reasons(step: Exclusion) -> list[tuple[str, Count]]:
    """Not to know whether someone was eligible is not to know that they were not."""
    if not (step.criterion and step.unknown):
        return [(step.reason, step.n)]
    c, failed = step.criterion, step.n - step.unknown
    limits = (c.min, c.max, c.above, c.below)
    if not failed or not (c.dates or c.one_of or c.none_of or any(limit is not None for limit in limits)):
        return [("unknown", step.n)]
    if not ends(failed)[0]:
        return [("ineligible_or_unknown", step.n)]
    return [("ineligible", failed), ("unknown", step.unknown)]


def branches(results: Results, names: Sequence[str]) -> Iterator[list[Step]]:
    """One for each group."""
    design = results.design
    for arm in arms(results):
        group = results.groups[arm]
        steps = [Step([say("flow.group", n=group.before, name=names[arm])])]
        trimmed = design.trimming.excluded[arm] if design.trimming else 0
        losses = {"trimmed": trimmed, design.family: group.before - trimmed - group.after}
        if design.matching or any(g.after != g.before for g in results.groups):
            if masked(trimmed):
                # One range taken from another would not show whether anyone is left.
                unused = "stratification" if any(not stratum.used for stratum in design.strata) else None
                other = "matching" if design.matching else unused
                losses = {f"trimmed_or.{other}" if other else "trimmed": group.before - group.after}
            lost = [
                (0, say(f"flow.lost.{why}", n=n))
                for why, n in losses.items()
                if n and group.after != group.before
            ]
            kept = (
                "kept"
                if not design.matching
                else "reused"
                if design.matching.replace and not arm
                else "matched"
            )
            steps.append(Step([say(f"flow.{kept}", n=group.after)], lost))
        yield [*steps, _analyzed(results, arm)] if results.outcomes else steps


def _analyzed(results: Results, arm: int) -> Step:
    outcomes = results.by_role
    sizes = {o.name: [each.n for each in o.after] for o in outcomes}
    apart = [o for o in outcomes[1:] if sizes[o.name] != sizes[outcomes[0].name]]
    shown = [outcomes[0], *(apart if len(apart) <= MOST_APART else [])]
    others = [o for o in outcomes if o.name not in {one.name for one in shown}]
    if len(others) == 1:
        shown, others = outcomes, []
    lost = [line for outcome in shown if outcome.lost for line in _not_analyzed(results, outcome, arm)]
    if all(o.after[a].n == g.after for o in outcomes for a, g in enumerate(results.groups)) and not lost:
        return Step([say("flow.all_outcomes" if outcomes[1:] else "flow.all", n=results.groups[arm].after)])
    remain = [say("flow.outcome", n=o.after[arm].n, o=o) for o in shown]
    if others and not _elsewhere(results):
        lows, highs = zip(*(ends(o.after[arm].n) for o in others), strict=True)
        remain.append(say("flow.other_outcomes", n=between(min(lows), max(highs)), outcomes=len(others)))
    return Step(remain, lost)


def _elsewhere(results: Results) -> bool:
    """Whether many outcomes have numbers of their own, which would not follow from the primary one's losses."""
    primary, *others = results.by_role
    apart = [o for o in others if [arm.n for arm in o.after] != [arm.n for arm in primary.after]]
    return bool(primary.lost) and len(apart) > MOST_APART


def _not_analyzed(results: Results, outcome: OutcomeFacts, arm: int) -> list[Line]:
    kept, analyzed, missing = results.groups[arm].after, outcome.after[arm].n, outcome.missing[arm]
    if analyzed == kept and not (missing and masked(kept)):
        return []
    gone, design = kept - analyzed, results.design
    followed = results.flow.definitions.follow_up
    early = any(each.outcome == outcome.name and each.landmark and each.short for each in followed)
    if not masked(gone, missing) and gone == missing:
        return [(0, say("flow.not_at_risk" if early else "flow.no_outcome", n=gone, o=outcome))]
    lines = [(0, say("flow.not_analyzed", n=gone, o=outcome))]
    if (
        not masked(gone)
        and not masked(missing)
        and outcome.sets_dropped
        and gone > missing
        and not results.imputation
    ):
        pair = "pair_early" if early else "pair"
        others = pair if design.shape == "pairs" else "set" if design.matching else "stratum"
        parts = {"own_early" if early else "own": missing, others: gone - missing}
        lines += [(1, say(f"flow.lacking.{whose}", n=n)) for whose, n in parts.items() if n]
    return lines


def flow_notes(record: Record) -> Items:
    if isinstance(record, Results) and record.design.matching and record.design.matching.replace:
        yield say("flow.replacement")
    if isinstance(record, Results) and any(outcome.lost for outcome in record.outcomes):
        design = record.design
        sets = (
            design.shape if design.shape in ("pairs", "triplets") else "sets" if design.matching else "strata"
        )
        dropped = any(outcome.sets_dropped for outcome in record.outcomes)
        kept = record.g_methods and design.weighting and design.weighting.censoring
        yield from [pointer("flow.elsewhere", "outcomes")] * _elsewhere(record)
        yield say(f"flow.fewer.{'predicted' if kept else sets if dropped else 'people'}")
    if not (isinstance(record, Results) and (facts := record.imputation)):
        return
    # Under masking the sizes may seem to vary although everyone was kept.
    if facts.sizes_vary and any(g.after != g.before for g in record.groups):
        yield say("flow.imputed", n=facts.imputations, matched=bool(record.design.matching))
