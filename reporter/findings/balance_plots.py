"""The notes of the figures of balance."""

from collections.abc import Sequence

from reporter.findings.estimates import weighs
from reporter.findings.statements import Items, say
from reporter.record.balance import VariableBalance
from reporter.record.ranges import masked, withheld
from reporter.record.results import Results


def love_notes(results: Results, shown: Sequence[VariableBalance], compared: int) -> Items:
    design = results.design
    drawn = [c for v in shown for c in (v.before, v.after) if c]
    yield say("love.threshold", threshold=results.balance_rule.threshold)
    if len(results.groups) > 2:
        yield say("love.largest")
    if design.matching and weighs(design):
        yield say("love.corrected" if design.matching.bias_corrected else "love.weighted")
    if results.imputation:
        yield say("love.imputed", n=results.imputation.imputations)
    if len(shown) < compared:
        yield say("love.some", shown=len(shown), of=compared)
    if any(c.disjoint for c in drawn):
        yield say("love.disjoint")
    if any(masked(c.smd) and not withheld(c.smd) for c in drawn):
        yield say("love.ranges")
    if any(withheld(c.smd) for c in drawn):
        yield say("love.masked")


def _basis(results: Results, words: str) -> Items:
    """How imputation, weights and masking shaped what is drawn."""
    if results.imputation:
        yield say(f"{words}.imputed", n=results.imputation.imputations)
    if weighs(results.design) and results.design.balances:
        yield say(f"{words}.weighted", design=results.design.family)
    if results.min_cell:
        yield say(f"{words}.masked", n=results.min_cell)


def overlap_notes(results: Results) -> Items:
    if results.overlap.further:
        yield say("pairwise.each_score")
    else:
        yield say("overlap.which" if len(results.groups) > 2 else "overlap.mirrored")
    yield from _basis(results, "overlap")


def percentile_notes(
    results: Results, figure: str, shown: Sequence[VariableBalance], continuous: int
) -> Items:
    """`figure` is qq or box."""
    if figure == "qq":
        yield say("qq.some_points" if results.min_cell else "qq.marks")
    else:
        tails = (arm.percentile(5) for v in shown for c in (v.before, v.after) if c for arm in c.arms)
        yield say("box.marks", whiskers=not all(map(masked, tails)))
        yield from [say("box.order")] * (len(results.groups) > 2)
    yield from _basis(results, "percentiles")
    if len(shown) < continuous:
        yield say("percentiles.some", shown=len(shown), of=continuous)
