"""The flow of people. The adjusted sample stays exact, and a small loss makes ranges of the totals above it."""

from collections.abc import Sequence
from dataclasses import dataclass

from reporter.errors import ReporterError
from reporter.masking.counts import Cells
from reporter.record.cohort import Exclusion, Flow
from reporter.record.effects import OutcomeFacts
from reporter.record.ranges import WITHHELD, Count, between, ends, masked
from reporter.record.results import Results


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


def require_enough(cells: Cells, sizes: list[int], where: str) -> None:
    if min(sizes) < cells.limit:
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
        full, most = matching.ratio * after[1], (cells.limit - 1) * max(matching.ratio - 1, 1)
        if cells.small(full - after[0]) or (cells.small(matching.short_sets) and full - after[0] <= most):
            after[0] = full - between(1, most)
    trimmed = design.trimming.excluded if design.trimming else [0] * len(groups)
    return [
        Arm(kept, cells.alone(cut), cells.alone(max(group.before - group.after - cut, 0)))
        for group, kept, cut in zip(groups, after, trimmed, strict=True)
    ]


def shared_flow(cells: Cells, flow: Flow, analysed: Count) -> Flow:
    steps = [_exclusion(cells, step) for step in flow.exclusions]
    read = analysed + sum(step.n for step in steps)
    return flow.model_copy(update={"read": read, "exclusions": steps, "analysed": analysed})


def with_shared_losses(cells: Cells, flow: Flow, results: Results, shown: Sequence[OutcomeFacts]) -> Flow:
    """Those whose follow-up was too short are a part of those without the outcome."""
    seen = {o.name: sum(arm.n for arm in o.before) for o in shown}
    follow_up = []
    for facts in flow.definitions.follow_up:
        short, analysed = facts.short, seen[facts.outcome]
        if short and masked(analysed, flow.analysed):
            short = WITHHELD
        elif short:
            lacking = results.n.analysed - analysed
            short = WITHHELD if cells.small(short, lacking - short) else short
        follow_up.append(facts.model_copy(update={"short": short}))
    return flow.model_copy(
        update={"definitions": flow.definitions.model_copy(update={"follow_up": follow_up})}
    )


def _exclusion(cells: Cells, step: Exclusion) -> Exclusion:
    n = cells.alone(step.n)
    lacking = {name: cells.part(n, step.n, count)[0] for name, count in step.by_variable.items()}
    if masked(*lacking.values()):
        # Together they cover everyone excluded, so the exact ones would bound the others.
        lacking = {name: between(1, ends(n)[1]) if count else 0 for name, count in step.by_variable.items()}
    unknown = cells.part(n, step.n, step.unknown)[0]
    return step.model_copy(update={"n": n, "unknown": unknown, "by_variable": lacking})
