"""The score, its overlap, and the facts of the design."""

import math

from reporter.masking.counts import Cells, Neighbors, all_or_none
from reporter.masking.passing import as_is, passed
from reporter.masking.precision import band, cut
from reporter.masking.sampling import shared_clusters, shared_survey
from reporter.masking.sizes import Arm
from reporter.record import design as facts
from reporter.record.ranges import WITHHELD, Count, at_least, exact, masked, middle
from reporter.record.results import Results

FEWEST_BINS = 5

as_is(facts.Group, "value name")
as_is(facts.ScoreFacts, "model covariates terms dropped settings smooths folds estimated_by")
as_is(facts.TermFact, "kind variables levels")
as_is(facts.Dropped, "term reason")
as_is(facts.Coefficient, "term group estimate se")
as_is(facts.RefinementStep, "added imbalanced")
as_is(facts.Selection, "outcome threshold max_missing")
as_is(facts.Screened, "variable selected")
as_is(facts.DesignFacts, "method family shape estimand variance weighted balances gap_left gap_wide")
as_is(facts.DesignFacts, "unsupported small_sample adjusts_for strata_asked strata_chosen strata_exact")
as_is(facts.DesignFacts, "coefficients")
as_is(facts.Matching, "distance mahalanobis_on bias_corrected moments ratio replace order")
as_is(facts.Matching, "caliper caliper_scale exact exact_others calipers")
as_is(facts.Weighting, "stabilized truncate censoring")
as_is(facts.Candidate, "label method model estimand imbalanced")


def shared_group(group: facts.Group, before: Count, after: Count) -> facts.Group:
    size = WITHHELD if masked(after) else float(math.floor(exact(group.effective_size) + 0.5))
    return passed(group, before=before, after=after, effective_size=size)


def shared_score(score: facts.ScoreFacts, neighbors: Neighbors, covariate_masked: bool) -> facts.ScoreFacts:
    """A difference could give away the count of a masked covariate."""
    steps = []
    for step in score.refinement:
        people = all_or_none([neighbors], [step.people])[0]
        largest = WITHHELD if covariate_masked or masked(people) else step.largest and cut(step.largest)
        steps.append(passed(step, people=people, largest=largest))
    c_statistics = [WITHHELD if covariate_masked else cut(c) for c in score.c_statistics]
    return passed(score, refinement=steps, c_statistics=c_statistics)


def shared_selection(
    selection: facts.Selection, results: Results, masked_covariates: set[str]
) -> facts.Selection:
    continuous = {v.name for v in results.variables if v.kind == "continuous"} - masked_covariates
    candidates = []
    for c in selection.candidates:
        correlation = c.correlation and (cut(c.correlation) if c.variable in continuous else WITHHELD)
        candidates.append(passed(c, missing=c.missing and WITHHELD, correlation=correlation))
    return passed(selection, candidates=candidates)


def shared_overlap(cells: Cells, results: Results, arms: list[Arm], covariate_masked: bool) -> facts.Overlap:
    overlap, groups = results.overlap, results.groups
    if not overlap.edges:
        return passed(overlap, "edges before after outside extreme poor tied")
    bins = len(overlap.edges) - 1
    wanted = max(min(exact(group.after) for group in groups) // (3 * cells.limit), FEWEST_BINS)
    starts = range(0, bins, math.ceil(bins / wanted))

    def bars(shares: list[float], n: Count, shown: Count) -> list[float]:
        people = [round(exact(n) * sum(shares[i : i + starts.step]), 6) for i in starts]
        return [cells.limit * round(x / cells.limit) * (x >= cells.limit) / middle(shown) for x in people]

    before = [bars(s, g.before, a.before) for s, g, a in zip(overlap.before, groups, arms, strict=True)]
    after = [
        [bar * bool(whole) for bar, whole in zip(bars(s, g.after, a.after), everyone, strict=True)]
        for s, g, a, everyone in zip(overlap.after, groups, arms, before, strict=False)
    ]
    edges = [*(overlap.edges[i] for i in starts), overlap.edges[-1]]
    if covariate_masked and exact(overlap.tied) > exact(results.n.analysed) / 2:
        # Where few scores differ, a bar is a category.
        edges, before, after = [], [], []
    outside = [
        cells.part(a.before, g.before, n)[0] for a, g, n in zip(arms, groups, overlap.outside, strict=True)
    ]
    extreme = cells.part(sum(arm.before for arm in arms), results.n.analysed, overlap.extreme)[0]
    shown = passed(overlap, "poor", outside=outside, extreme=extreme, tied=overlap.tied and WITHHELD)
    return passed(shown, edges=edges, before=before, after=after)


def shared_design(
    cells: Cells, design: facts.DesignFacts, arms: list[Arm] | None, saturated: bool
) -> facts.DesignFacts:
    """Without `arms`, the design is that of a further analysis, and none of its counts is shown."""
    if trimming := design.trimming:
        trimming = passed(trimming, "rule low high", excluded=[arm.trimmed for arm in arms or []])
        if trimming.rule == "common_support":
            trimming = passed(trimming, low=cut(trimming.low), high=cut(trimming.high))
    # Strata are cut to equal sizes, so one masked count would follow from the rest.
    sizes = [n for stratum in design.strata for n in stratum.n]
    shown = arms and not masked(*(arm.rest for arm in arms)) and not cells.small(*sizes)
    strata = [
        passed(
            s,
            "used",
            low=cut(s.low, 4) if index else 0.0,
            high=cut(s.high, 4) if index + 1 < len(design.strata) else 1.0,
            n=s.n if shown else [WITHHELD] * len(s.n),
        )
        for index, s in enumerate(design.strata)
    ]
    return passed(
        design,
        caliper_width=design.caliper_width and cut(design.caliper_width, 4),
        trimming=trimming,
        matching=design.matching and _matching(cells, design.matching, arms),
        weighting=design.weighting and _weighting(cells, design.weighting, arms, saturated),
        strata=strata,
        clusters=design.clusters and shared_clusters(cells, design.clusters),
        survey=design.survey and shared_survey(design.survey, arms),
    )


def _matching(cells: Cells, matching: facts.Matching, arms: list[Arm] | None) -> facts.Matching:
    if arms is None:
        return matching
    sets, short, uses = matching.sets, matching.short_sets, matching.most_uses
    if matching.ratio is None:
        if cells.small(sets, *(abs(exact(arm.after - sets)) for arm in arms)):
            return passed(matching, "short_sets most_uses")
        return passed(matching, "sets short_sets most_uses", largest_set=cells.alone(matching.largest_set))
    if masked(arms[0].after) or cells.small(short, sets - short):
        short, uses = short and WITHHELD, uses if exact(uses) < 2 else at_least(2)
    return passed(matching, "sets", short_sets=short, most_uses=uses)


def _weighting(
    cells: Cells, weighting: facts.Weighting, arms: list[Arm] | None, saturated: bool
) -> facts.Weighting:
    if arms is None:
        return passed(weighting, by_arm=[])
    by_arm = []
    for w in weighting.by_arm:
        shown = {key: band(getattr(w, key)) for key in ("minimum", "p99", "maximum")}
        shown |= {"median": cut(w.median, 4), "mean": cut(w.mean, 4)}
        # With categories alone in the model, a weight is a ratio of counts.
        by_arm.append(passed(w, **(dict.fromkeys(shown, WITHHELD) if saturated else shown)))
    return passed(weighting, truncated=cells.alone(weighting.truncated), by_arm=by_arm)


def shared_candidate(
    c: facts.Candidate, neighbors: list[Neighbors], covariate_masked: bool
) -> facts.Candidate:
    before = all_or_none(neighbors, [group.before for group in c.groups])
    after = all_or_none(neighbors, [group.after for group in c.groups])
    if masked(*before) or (covariate_masked and before != [n.sizes[0] for n in neighbors]):
        before = after = [WITHHELD] * len(after)
    groups = [shared_group(*one) for one in zip(c.groups, before, after, strict=True)]
    largest = c.largest and (WITHHELD if covariate_masked or masked(*after) else cut(c.largest))
    # The reason may quote counts.
    return passed(c, groups=groups, largest=largest, refused=c.refused and "…")
