"""Imputation, g-methods, and the sensitivity, subgroup and Bayesian analyses."""

from typing import Any, TypeVar

from reporter.masking.counts import Cells, Neighbors, all_or_none
from reporter.masking.covariates import has_masked_counts
from reporter.masking.design import shared_design
from reporter.masking.outcomes import Outcome, not_shown
from reporter.masking.precision import band, cut, to_places
from reporter.masking.sizes import Arm
from reporter.record.balance import Difference, VariableBalance
from reporter.record.bayesian import BayesianFacts
from reporter.record.effects import Effect
from reporter.record.exposure import Exposures
from reporter.record.g_methods import COMPARED, SPARSE, GMethodFacts
from reporter.record.imputation import ImputationFacts, MissingValues
from reporter.record.ranges import WITHHELD, at_least, between, ends, masked
from reporter.record.results import Results
from reporter.record.robustness import EValue, Repeat, Robustness, Sensitivity, Subgroups

R = TypeVar("R", bound=Repeat)


class MainAnalysis:
    """What is shown of the main analysis, `variables` among it. The optional ones must fit with that."""

    def __init__(
        self,
        cells: Cells,
        exposed: Exposures,
        results: Results,
        arms: list[Arm],
        variables: list[VariableBalance],
        outcomes: dict[str, Outcome],
    ) -> None:
        self.cells, self.results, self.arms, self.outcomes = cells, results, arms, outcomes
        self.exposed = exposed
        self.variables = {v.name: v for v in variables}
        self.masked_covariates = {
            v.name
            for v in variables
            if (v.levels and (has_masked_counts(v.before) or has_masked_counts(v.after)))
            or exposed.covariate(v.name).before
        }

    def neighbors(self) -> list[Neighbors]:
        """By arm, the sizes that are shown already."""
        found = []
        for index, (group, arm) in enumerate(zip(self.results.groups, self.arms, strict=True)):
            known = [(group.before, arm.before), (group.after, arm.after)]
            for o in (self.outcomes[o.name] for o in self.results.by_role[:1]):
                known += [
                    (o.true.before[index].n, o.before[index].n),
                    (o.true.after[index].n, o.after[index].n),
                ]
            found.append(Neighbors(self.cells, known))
        return found

    def imputation(self, facts: ImputationFacts) -> ImputationFacts:
        variables = [self._imputed(values) for values in facts.variables]
        totals = [sum(values.missing) for values in variables]
        incomplete = self.cells.part(
            sum(a.before for a in self.arms), self.results.n.analysed, facts.incomplete
        )[0]
        if masked(*totals):
            incomplete = between(max(ends(n)[0] for n in totals), ends(sum(totals))[1])
        hidden = {"largest": Difference(smd=WITHHELD), "imbalanced": WITHHELD}
        balance = [
            b.model_copy(update=hidden if b.variable in self.masked_covariates else {}) for b in facts.balance
        ]
        neighbors = self.neighbors()
        fewest, most = (all_or_none(neighbors, side) for side in zip(*facts.kept, strict=True))
        kept = [(WITHHELD, WITHHELD)] * len(most) if masked(*fewest, *most) else facts.kept
        return facts.model_copy(
            update={"variables": variables, "incomplete": incomplete, "balance": balance, "kept": kept}
        )

    def _imputed(self, values: MissingValues) -> MissingValues:
        variable, groups = self.variables[values.variable], self.results.groups
        missing = [
            self.cells.part(arm.before, group.before, n)[0]
            for arm, group, n in zip(self.arms, groups, values.missing, strict=True)
        ]
        update: dict[str, Any] = {"missing": missing}
        lacking = sum(values.missing)
        counts = [round(share * (self.results.n.analysed - lacking)) for share in values.observed]
        counts += [round(share * lacking) for share in values.imputed]
        inexact = masked(*missing, *(arm.before for arm in self.arms))
        # The mean of observed values tells what they are, though imputation may have made all of them common.
        few = self.exposed.covariate(variable.name).few
        if (
            inexact
            or few
            or variable.name in self.masked_covariates
            or (variable.levels and self.cells.small(*counts))
        ):
            update |= dict.fromkeys(("observed", "imputed"), [WITHHELD] * len(values.observed))
        return values.model_copy(update=update)

    def g_methods(self, facts: GMethodFacts, own: bool = True) -> GMethodFacts:
        enough, modeled = SPARSE * facts.coefficients, []
        for one in facts.outcomes:
            outcome, standardized = self.outcomes[one.name], []
            for s in one.standardized:
                effects = self.results.estimates(one.name) + self.results.estimates(one.name, COMPARED)
                hide = (
                    not own
                    or outcome.sparse
                    or any(e.time == s.time and outcome.withholds(e) for e in effects)
                )
                digits = outcome.digits + 1 if outcome.true.type == "continuous" else 3
                means = s.means and [
                    WITHHELD if hide else to_places(m, digits) if outcome.needs_rounding else m
                    for m in s.means
                ]
                # A category or an event that k people have is absent from about exp(-k) of the replicates.
                failed = (
                    WITHHELD
                    if s.failed and (self.masked_covariates or hide or outcome.needs_rounding)
                    else s.failed
                )
                standardized.append(s.model_copy(update={"means": means, "failed": failed}))
            weight = one.largest_censoring_weight
            update = {
                "standardized": standardized,
                "information": between(0, enough - 1) if one.information < enough else at_least(enough),
                "largest_censoring_weight": weight and band(weight),
            }
            modeled.append(one.model_copy(update=update))
        whole = sum(arm.before for arm in self.arms)
        target = self.cells.part(whole, self.results.n.analysed, facts.target)[0]
        hide = not own or not facts.subset or bool(self.masked_covariates) or masked(whole)
        return facts.model_copy(update={"outcomes": modeled, "target": WITHHELD if hide else target})

    def bayesian(self, facts: BayesianFacts) -> BayesianFacts:
        """Balance over draws of the score goes if a draw's difference could give a masked count."""
        analyses = [
            a.model_copy(
                update={"design": a.design.model_copy(update={"balance": [], "all_balanced": WITHHELD})}
            )
            if a.design and (self.masked_covariates or masked(*(arm.before for arm in self.arms)))
            else a
            for a in facts.analyses
        ]
        return facts.model_copy(update={"analyses": analyses})

    def reviewer(self, facts: Robustness) -> Robustness:
        primary, neighbors = self.outcomes[self.results.by_role[0].name], self.neighbors()
        bounds = facts.rosenbaum
        if bounds and self.cells.small(bounds.pairs):
            bounds = None  # the P values would give that number
        if bounds:
            pairs = primary.true.after[1].n
            shown = WITHHELD if primary.needs_rounding else self.cells.part(pairs, pairs, bounds.pairs)[0]
            rows = [
                b.model_copy(update={"p_lower": cut(b.p_lower), "p_upper": cut(b.p_upper)})
                for b in bounds.bounds
            ]
            update = {
                key: cut(x, 4)
                for key in ("gamma_one_sided", "gamma_two_sided")
                if (x := getattr(bounds, key))
            }
            bounds = bounds.model_copy(update={"pairs": shown, "bounds": rows, **update})
        return Robustness(
            sensitivity=[self._sensitivity(one, neighbors) for one in facts.sensitivity],
            subgroups=[self._subgroups(one) for one in facts.subgroups],
            e_values=[self._e_value(e) for e in facts.e_values if not primary.withholds(e.effect)],
            rosenbaum=bounds,
        )

    def _e_value(self, e: EValue) -> EValue:
        outcome = self.outcomes[e.effect.outcome]
        if not outcome.needs_rounding:
            return e
        update: dict[str, Any] = {
            key: to_places(getattr(e, key), 2, 1) for key in ("risk_ratio", "estimate", "interval")
        }
        basis = to_places(e.basis, outcome.digits) if e.basis and e.conversion == "standardized" else None
        return e.model_copy(update=update | {"effect": outcome.rounded(e.effect), "basis": basis})

    def hides_repeat(self, effect: Effect) -> bool:
        """The record has no events for a repeated analysis, but few of them make a ratio's variance large."""
        outcome = self.outcomes[effect.outcome]
        few = (
            outcome.true.type != "continuous"
            and effect.is_ratio
            and (effect.se or 1) ** 2 >= 1 / self.cells.limit
        )
        return few or outcome.withholds(effect)

    def _repeat(self, repeat: R, eligible: list[int], analyzed: list[int], **more: Any) -> R:
        effects = [e for e in self.results.effects if e.analysis == repeat.analysis]
        largest = repeat.largest
        if largest and largest.smd is not None:
            hide = self.masked_covariates or masked(*analyzed)
            threshold = self.results.balance_rule.threshold
            side = at_least(threshold) if largest.size >= threshold else between(0, threshold)
            largest = Difference(smd=side if hide else cut(largest.smd))
        inestimable = [*repeat.inestimable, *(not_shown(e) for e in effects if self.hides_repeat(e))]
        return repeat.model_copy(
            update={
                "eligible": eligible,
                "analyzed": analyzed,
                "largest": largest,
                "inestimable": inestimable,
                "unshared": [],
                "left_out": repeat.left_out and WITHHELD,
            }
            | more
        )

    def _sensitivity(self, one: Sensitivity, neighbors: list[Neighbors]) -> Sensitivity:
        same = one.eligible == [group.before for group in self.results.groups]
        eligible = [arm.before for arm in self.arms] if same else all_or_none(neighbors, one.eligible)
        analyzed = all_or_none(neighbors, one.analyzed)
        matching = one.design.matching if one.design else None
        short = (
            one.analyzed[1] * matching.ratio - one.analyzed[0]
            if matching and matching.ratio and analyzed
            else 0
        )
        if self.cells.small(short) or (not same and (self.masked_covariates or masked(*eligible))):
            # Further criteria can pick out the people of a masked category.
            eligible, analyzed = eligible if same else [WITHHELD] * len(eligible), [WITHHELD] * len(analyzed)
        return self._repeat(
            one,
            eligible,
            analyzed,
            score=one.score and one.score.model_copy(update={"coefficients": [], "refinement": _steps(one)}),
            design=one.design and shared_design(self.cells, one.design, None, True),
            g_methods=one.g_methods and self.g_methods(one.g_methods, own=False),
        )

    def _subgroups(self, facts: Subgroups) -> Subgroups:
        variable, known = self.variables[facts.variable], self.neighbors()
        assert variable.before is not None
        shown = variable.before.arms
        safe = facts.variable not in self.masked_covariates
        for arm, neighbors in enumerate(known):
            losses = [level.eligible[arm] - level.analyzed[arm] for level in facts.levels if level.analyzed]
            safe &= not self.cells.small(*losses) and neighbors.admits(
                self.results.groups[arm].before - sum(losses)
            )
        levels = [
            self._repeat(
                level,
                [arm.counts[variable.levels.index(level.level)] for arm in shown],
                level.analyzed
                if safe and not self.cells.small(*level.analyzed)
                else [WITHHELD] * len(level.analyzed),
            )
            for level in facts.levels
        ]
        tests = [
            t.model_copy(update={"p": cut(t.p), "statistic": cut(t.statistic, 2)}) for t in facts.interactions
        ]
        missing = sum(arm.missing for arm in shown) if facts.missing and not self.results.imputation else 0
        update = {"levels": levels, "interactions": tests, "missing": missing or (facts.missing and WITHHELD)}
        return facts.model_copy(update=update)


def _steps(one: Sensitivity) -> list[Any]:
    steps = one.score.refinement if one.score else []
    return [step.model_copy(update={"people": WITHHELD, "largest": WITHHELD}) for step in steps]
