"""What sensitivity and subgroup analyses keep of a repeated analysis."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from reporter.analysis.primary import Run
from reporter.data.cohort import Cohort
from reporter.record.balance import Difference
from reporter.record.base import Notice
from reporter.record.effects import Effect, Inestimable, Quantity
from reporter.record.ranges import exact
from reporter.record.results import Results
from reporter.study.model import Study

Analyse = Callable[[Cohort, Study], Run]


@dataclass
class Additions:
    """What the further analyses add to the record's own lists."""

    effects: list[Effect] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(Notice(code=code, message=message))

    def keep(self, analysis: str, results: Results, quantities: list[Quantity]) -> dict[str, Any]:
        """Files the estimates under `analysis`, and returns the other fields of a Repeat."""
        renamed = [q.model_copy(update={"analysis": analysis}) for q in quantities]
        self.effects += [q for q in renamed if isinstance(q, Effect)]
        # A covariate that is constant here has no SMD, and must not win a tie at zero.
        compared = (v.after for v in results.variables if v.after)
        worst = max(compared, key=lambda c: (c.size, c.smd is not None), default=None)
        outcome = results.by_role[0]
        return {
            "analyzed": analyzed(results),
            "events": [arm.events or 0 for arm in outcome.after] if outcome.traits.has_events else [],
            "inestimable": [q for q in renamed if isinstance(q, Inestimable)],
            "imbalanced": [variable.name for variable in results.imbalanced("after")],
            "largest": worst and Difference(smd=worst.smd, disjoint=worst.disjoint),
            "bias_corrected": results.design.matching and results.design.matching.bias_corrected,
            "unreliable": results.design.unreliable,
        }


def group_sizes(cohort: Cohort) -> list[int]:
    return list(map(int, np.bincount(cohort.arm, minlength=len(cohort.arm_values))))


def analyzed(results: Results) -> list[int]:
    return [exact(arm.n) for arm in results.by_role[0].after]


def quantities(results: Results, group: int) -> list[Quantity]:
    """Of the primary outcome: the headline first, and estimates before failures.

    Those that lack the design's bias correction cannot stand for the analysis.
    """
    outcome = results.by_role[0]
    found: list[Quantity] = [*results.estimates(outcome.name), *outcome.inestimable]
    found = [
        q
        for q in found
        if (q.group, q.analysis) == (group, "primary") and q.method not in outcome.uncorrected
    ]
    return sorted(found, key=lambda q: (q.method != outcome.methods[0], not outcome.at_main_time(q)))


def counterparts(results: Results, primary: Results) -> list[Quantity]:
    """For each group, the measure of the primary analysis if `results` has it, and otherwise its own headline."""
    chosen = []
    for group in range(1, len(primary.groups)):
        lead, found = quantities(primary, group)[0], quantities(results, group)
        chosen.append(next((q for q in found if (q.measure, q.time) == (lead.measure, lead.time)), found[0]))
    return chosen
