"""The flow of people. The adjusted sample stays exact, and a small loss makes ranges of the totals above it."""

from dataclasses import dataclass

from reporter.errors import ReporterError
from reporter.masking.counts import Cells
from reporter.masking.passing import as_is, passed
from reporter.record.cohort import Criterion, Exclusion, Flow
from reporter.record.definitions import Definitions, Derivation, FollowUpFacts, ScaleFacts, Step
from reporter.record.ranges import WITHHELD, Count, between, ends, exact, masked
from reporter.record.results import Results

as_is(Exclusion, "reason criterion name")
as_is(Criterion, "label variable unit min max above below dates one_of none_of")
as_is(Definitions, "derived exposure column known_at_start outcomes times groups scales")
as_is(ScaleFacts, "items reverse low high scoring needed")
as_is(Derivation, "expression steps defined_as")
as_is(Step, "op kind of column numbers values texts others")
as_is(FollowUpFacts, "outcome label end_point unit start end events last_seen event_values censored_values")
as_is(FollowUpFacts, "competing competing_values competing_label censor_at landmark within")


@dataclass(frozen=True)
class Arm:
    """One group's sizes, as they are shown."""

    after: Count
    trimmed: Count
    unmatched: Count

    @property
    def rest(self) -> Count:
        return self.trimmed + self.unmatched

    @property
    def before(self) -> Count:
        return self.after + self.rest


def require_enough(cells: Cells, sizes: list[Count], where: str) -> None:
    if min(map(exact, sizes)) < cells.limit:
        raise ReporterError(
            f"min_cell: a group has fewer than {cells.limit} people {where}, so nothing about it can be shared. "
            "Lower min_cell, or change the study so that it keeps more people."
        )


def arm_sizes(cells: Cells, results: Results) -> list[Arm]:
    groups, design = results.groups, results.design
    after = [group.after for group in groups]
    require_enough(cells, after, "in the adjusted sample")
    if (matching := design.matching) and matching.ratio:
        # The controls that a full ratio would take, less those matched, count the short sets or the reuses.
        full, most = matching.ratio * exact(after[1]), (cells.limit - 1) * max(matching.ratio - 1, 1)
        short = full - exact(after[0])
        if cells.small(short) or (cells.small(matching.short_sets) and short <= most):
            after[0] = full - between(1, most)
    trimmed = design.trimming.excluded if design.trimming else [0] * len(groups)
    return [
        Arm(kept, cells.alone(cut), cells.alone(max(exact(group.before - group.after - cut), 0)))
        for group, kept, cut in zip(groups, after, trimmed, strict=True)
    ]


def shared_flow(cells: Cells, flow: Flow, analysed: Count, seen: dict[str, Count]) -> Flow:
    """`seen` is the number with each outcome. Like `analysed`, it is as it is shown."""

    def follow_up(facts: FollowUpFacts) -> FollowUpFacts:
        """Those whose follow-up was too short are a part of those without the outcome."""
        n = seen.get(facts.outcome, WITHHELD)
        hide = masked(n, analysed) or cells.small(facts.short, flow.analysed - n - facts.short)
        return passed(facts, short=WITHHELD if facts.short and hide else facts.short)

    steps, defined = [_exclusion(cells, step) for step in flow.exclusions], flow.definitions
    landmark = defined.landmark and follow_up(defined.landmark)
    defined = passed(defined, follow_up=list(map(follow_up, defined.follow_up)), landmark=landmark)
    read = analysed + sum(step.n for step in steps)
    return passed(flow, read=read, exclusions=steps, analysed=analysed, definitions=defined)


def _exclusion(cells: Cells, step: Exclusion) -> Exclusion:
    n = cells.alone(step.n)
    lacking = {name: cells.part(n, step.n, count)[0] for name, count in step.by_variable.items()}
    if masked(*lacking.values()):
        # Together they cover everyone excluded, so the exact ones would bound the others.
        lacking = {name: between(1, ends(n)[1]) if count else 0 for name, count in step.by_variable.items()}
    unknown = cells.part(n, step.n, step.unknown)[0]
    return passed(step, n=n, unknown=unknown, by_variable=lacking)
