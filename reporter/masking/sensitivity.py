"""Sensitivity analyses, whose sizes may differ from the study's by a few people."""

from reporter.masking.counts import Neighbors, all_or_none
from reporter.masking.design import shared_design
from reporter.masking.g_methods import shared_models
from reporter.masking.main_analysis import MainAnalysis, Shown
from reporter.masking.passing import as_is, passed
from reporter.masking.repeats import shared_repeat, with_effects
from reporter.record.ranges import WITHHELD, exact, masked
from reporter.record.robustness import Sensitivity

as_is(Sensitivity, "label changes criteria identical")


def shown(facts: list[Sensitivity], main: MainAnalysis) -> Shown:
    neighbors = main.neighbors()
    return with_effects([_shared(one, main, neighbors) for one in facts], facts, main)


def _shared(one: Sensitivity, main: MainAnalysis, neighbors: list[Neighbors]) -> Sensitivity:
    same = one.eligible == [group.before for group in main.results.groups]
    eligible = [arm.before for arm in main.arms] if same else all_or_none(neighbors, one.eligible)
    analyzed = all_or_none(neighbors, one.analyzed)
    ratio = one.design and one.design.matching and one.design.matching.ratio
    short = exact(one.analyzed[1]) * ratio - one.analyzed[0] if ratio and analyzed else 0
    if main.cells.small(short) or (not same and (main.masked_covariates or masked(*eligible))):
        # Further criteria can pick out the people of a masked category.
        eligible, analyzed = eligible if same else [WITHHELD] * len(eligible), [WITHHELD] * len(analyzed)
    steps = [passed(step, largest=WITHHELD) for step in one.score.refinement] if one.score else []
    return passed(
        shared_repeat(one, main, eligible, analyzed),
        score=one.score and passed(one.score, refinement=steps),
        design=one.design and shared_design(main.cells, one.design, None, True),
        g_methods=one.g_methods and shared_models(one.g_methods, main, own=False),
    )
