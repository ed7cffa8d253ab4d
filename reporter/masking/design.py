"""The score, its overlap, and the facts of the design."""

import math
from typing import Any

from reporter.masking.counts import Cells, Neighbors, all_or_none
from reporter.masking.precision import band, cut
from reporter.masking.sizes import Arm
from reporter.record.design import (
    Candidate,
    DesignFacts,
    Group,
    Matching,
    Overlap,
    ScoreFacts,
    Selection,
    Stratum,
    Weighting,
)
from reporter.record.ranges import WITHHELD, Count, at_least, masked, middle
from reporter.record.results import Results

FEWEST_BINS = 5


def shared_group(group: Group, before: Count, after: Count) -> Group:
    size = WITHHELD if masked(after) else float(math.floor(group.effective_size + 0.5))
    return group.model_copy(update={"before": before, "after": after, "effective_size": size})


def shared_score(score: ScoreFacts, neighbors: Neighbors, covariate_masked: bool) -> ScoreFacts:
    """A difference could give away the count of a masked covariate."""
    steps = []
    for step in score.refinement:
        people = all_or_none([neighbors], [step.people])[0]
        largest = WITHHELD if covariate_masked or masked(people) else step.largest and cut(step.largest)
        steps.append(step.model_copy(update={"people": people, "largest": largest}))
    return score.model_copy(update={"refinement": steps})


def shared_selection(selection: Selection, results: Results, masked_covariates: set[str]) -> Selection:
    continuous = {v.name for v in results.variables if v.kind == "continuous"} - masked_covariates
    candidates = []
    for c in selection.candidates:
        correlation = c.correlation and (cut(c.correlation) if c.variable in continuous else WITHHELD)
        candidates.append(
            c.model_copy(update={"missing": c.missing and WITHHELD, "correlation": correlation})
        )
    return selection.model_copy(update={"candidates": candidates})


def shared_overlap(cells: Cells, results: Results, arms: list[Arm], covariate_masked: bool) -> Overlap:
    overlap, groups = results.overlap, results.groups
    bins = len(overlap.edges) - 1
    wanted = max(min(group.after for group in groups) // (3 * cells.limit), FEWEST_BINS)
    starts = range(0, bins, math.ceil(bins / wanted))

    def bars(shares: list[float], n: int, shown: Count) -> list[float]:
        people = [round(n * sum(shares[i : i + starts.step]), 6) for i in starts]
        return [cells.limit * round(x / cells.limit) * (x >= cells.limit) / middle(shown) for x in people]

    before = [bars(s, g.before, a.before) for s, g, a in zip(overlap.before, groups, arms, strict=True)]
    after = [
        [bar * bool(whole) for bar, whole in zip(bars(s, g.after, a.after), everyone, strict=True)]
        for s, g, a, everyone in zip(overlap.after, groups, arms, before, strict=False)
    ]
    edges = [*(overlap.edges[i] for i in starts), overlap.edges[-1]]
    if covariate_masked and overlap.tied > results.n.analysed / 2:
        # Where few scores differ, a bar is a category.
        edges, before, after = [], [], []
    outside = [
        cells.part(a.before, g.before, n)[0] for a, g, n in zip(arms, groups, overlap.outside, strict=True)
    ]
    extreme = cells.part(sum(arm.before for arm in arms), results.n.analysed, overlap.extreme)[0]
    tied = overlap.tied and WITHHELD
    return Overlap(
        edges=edges,
        before=before,
        after=after,
        outside=outside,
        extreme=extreme,
        poor=overlap.poor,
        tied=tied,
    )


def shared_design(cells: Cells, design: DesignFacts, arms: list[Arm] | None, saturated: bool) -> DesignFacts:
    """Without `arms`, the design is that of a further analysis, and none of its counts is shown."""
    update: dict[str, Any] = {"total_distance": None, "logit_gap": None}
    update["caliper_width"] = design.caliper_width and cut(design.caliper_width, 4)
    if trimming := design.trimming:
        changes: dict[str, Any] = {"excluded": [arm.trimmed for arm in arms] if arms else []}
        if trimming.rule == "common_support":
            changes |= {"low": cut(trimming.low), "high": cut(trimming.high)}
        update["trimming"] = trimming.model_copy(update=changes)
    if design.matching:
        update["matching"] = _matching(cells, design.matching, arms)
    if design.weighting:
        update["weighting"] = _weighting(cells, design.weighting, arms, saturated)
    # Strata are cut to equal sizes, so one masked count would follow from the rest.
    sizes = [n for stratum in design.strata for n in stratum.n]
    shown = arms and not masked(*(arm.rest for arm in arms)) and not cells.small(*sizes)
    update["strata"] = [
        Stratum(
            low=cut(s.low, 4) if index else 0,
            high=cut(s.high, 4) if index + 1 < len(design.strata) else 1,
            n=s.n if shown else [WITHHELD] * len(s.n),
            used=s.used,
        )
        for index, s in enumerate(design.strata)
    ]
    return design.model_copy(update=update)


def _matching(cells: Cells, matching: Matching, arms: list[Arm] | None) -> Matching:
    if arms is None:
        counts = ("sets", "short_sets", "most_uses", "largest_set")
        return matching.model_copy(update=dict.fromkeys(counts, WITHHELD))
    update = {"largest_set": cells.alone(matching.largest_set) if matching.ratio is None else WITHHELD}
    if matching.ratio is None:
        sets = matching.sets
        if cells.small(sets, *(abs(arm.after - sets) for arm in arms)):
            update |= {"sets": WITHHELD, "largest_set": WITHHELD}
    elif masked(arms[0].after) or cells.small(matching.short_sets, matching.sets - matching.short_sets):
        update["short_sets"] = matching.short_sets and WITHHELD
        update["most_uses"] = matching.most_uses if matching.most_uses < 2 else at_least(2)
    return matching.model_copy(update=update)


def _weighting(cells: Cells, weighting: Weighting, arms: list[Arm] | None, saturated: bool) -> Weighting:
    by_arm = [
        w.model_copy(
            update={key: band(getattr(w, key)) for key in ("minimum", "p99", "maximum")}
            | {key: cut(getattr(w, key), 4) for key in ("median", "mean")}
            # With categories alone in the model, a weight is a ratio of counts.
            | dict.fromkeys(("minimum", "p99", "maximum", "median", "mean") * saturated, WITHHELD)
        )
        for w in weighting.by_arm
    ]
    truncated = cells.alone(weighting.truncated) if arms else WITHHELD
    return weighting.model_copy(update={"truncated": truncated, "by_arm": by_arm if arms else []})


def shared_candidate(c: Candidate, neighbors: list[Neighbors], covariate_masked: bool) -> Candidate:
    before = all_or_none(neighbors, [group.before for group in c.groups])
    after = all_or_none(neighbors, [group.after for group in c.groups])
    if masked(*before) or (covariate_masked and before != [n.sizes[0] for n in neighbors]):
        before = after = [WITHHELD] * len(after)
    groups = [shared_group(*one) for one in zip(c.groups, before, after, strict=True)]
    largest = c.largest and (WITHHELD if covariate_masked or masked(*after) else cut(c.largest))
    # The reason may quote counts.
    return c.model_copy(update={"groups": groups, "largest": largest, "refused": c.refused and "…"})
