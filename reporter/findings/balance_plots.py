"""The notes of the figures of balance."""

from collections.abc import Sequence

from reporter.findings.statements import Items, say
from reporter.record.balance import VariableBalance
from reporter.record.ranges import masked
from reporter.record.results import Results


def love_notes(results: Results, shown: Sequence[VariableBalance], compared: int) -> Items:
    design = results.design
    drawn = [c for v in shown for c in (v.before, v.after) if c]
    yield say("love.threshold", threshold=results.balance_rule.threshold)
    if len(results.groups) > 2:
        yield say("love.largest")
    if design.matching and design.weighted:
        yield say("love.corrected" if design.matching.bias_corrected else "love.weighted")
    if len(shown) < compared:
        yield say("love.some", shown=len(shown), of=compared)
    if any(c.disjoint for c in drawn):
        yield say("love.disjoint")
    if masked(*(c.smd for c in drawn)):
        yield say("love.masked")


def overlap_notes(results: Results) -> Items:
    if len(results.groups) > 2:
        yield say("overlap.which")
    if results.design.weighted and results.design.balances:
        yield say("overlap.weighted", design=results.design.family)
    if results.min_cell:
        yield say("overlap.masked", n=results.min_cell)


def percentile_notes(results: Results, figure: str, shown: int, continuous: int) -> Items:
    """`figure` is qq or box."""
    yield say("qq.some_points" if figure == "qq" and results.min_cell else f"{figure}.marks")
    if figure == "box":
        yield say("box.order")
    if results.design.weighted and results.design.balances:
        yield say("percentiles.weighted", design=results.design.family)
    if results.min_cell:
        yield say("percentiles.masked", n=results.min_cell)
    if shown < continuous:
        yield say("percentiles.some", shown=shown, of=continuous)
