"""What a reader must be told under the tables of covariates, of the design and of outcomes."""

from collections.abc import Sequence
from itertools import product

from reporter.findings import estimates, imputation, levels, terms
from reporter.findings.brief import Brief
from reporter.findings.outcome_lines import Line, basis_of, late_median, tested
from reporter.findings.statements import Items, Statement, pointer, say
from reporter.findings.survival import among, drifted
from reporter.record.balance import VariableBalance
from reporter.record.effects import UNCORRECTED, OutcomeFacts
from reporter.record.ranges import ends, masked
from reporter.record.results import Results

MOST_NAMED = 4  # outcomes in one note; of more, it speaks in general
SMALL_STRATUM = 50  # people in its smaller group

MOST_COVARIATES = 10  # named under a table of adjusted estimates


def categories(results: Results, as_shares: bool = False) -> Items:
    if not any(v.kind != "continuous" for v in results.variables):
        return
    if results.design.survey and not as_shares:
        yield say("sampling.notes.categories")
    else:
        yield say("tables.notes.shares" if as_shares else "tables.notes.counts")


def counted_after(results: Results) -> bool:
    """Whether counts stand beside weighted percentages. Where everyone was kept, they would repeat those before."""
    design = results.design
    return bool(design.matching or design.survey) and any(g.after != g.before for g in results.groups)


def weighted(results: Results, counted: bool, corrected: bool) -> Items:
    """`counted` is for weighted percentages that stand beside numbers of people."""
    if results.design.survey:
        yield say("sampling.notes.after", corrected=corrected, matched=bool(results.design.matching))
        return
    yield say("tables.notes.weighted", corrected=corrected)
    if any(v.kind != "continuous" for v in results.variables):
        yield say("tables.notes.weighted_counts" if counted else "tables.notes.weighted_shares")


def baseline(results: Results, missing: bool) -> Items:
    design, variables = results.design, results.variables
    if results.measure:
        yield say("tables.notes.measure", v=results.measure)
    yield from categories(results)
    if estimates.weighs(design) and design.balances:
        yield from weighted(
            results, counted_after(results), bool(design.matching and design.matching.bias_corrected)
        )
    if missing:
        yield say("tables.notes.missing")
    yield from imputation.note(results)
    yield from differences(results)
    if any(v.summary == "median" for v in variables):
        yield pointer("tables.notes.means_elsewhere", "diagnostics")
    if unmodeled := [v for v in variables if not v.modeled]:
        yield say("tables.notes.unmodeled", variables=unmodeled)


def differences(results: Results) -> Items:
    yield say("tables.notes.smd", denominator=results.balance_rule.denominator)
    if len(results.groups) > 2:
        yield say("tables.notes.smd_largest")
    elif any(v.kind != "categorical" for v in results.variables):
        yield say("tables.notes.smd_sign")
    yield from unsigned(results.variables)


def unsigned(variables: Sequence[VariableBalance]) -> Items:
    """A covariate declared categorical may have only two categories."""
    if counts := [len(v.levels) for v in variables if v.kind == "categorical"]:
        yield say("tables.notes.smd_overall", two=min(counts) <= 2)


def pairwise(results: Results) -> Items:
    yield from unsigned(results.variables)
    if estimates.weighs(results.design) and results.design.balances:
        yield say("pairwise.weighted")
    if results.imputation:
        yield say("pairwise.imputed", n=results.imputation.imputations)


def uncorrected(results: Results) -> Items:
    yield from categories(results)
    if results.design.shape != "pairs":
        yield from weighted(results, counted=True, corrected=False)
    yield from imputation.note(results)


def unmatched(results: Results) -> Items:
    yield from categories(results, as_shares=bool(results.imputation or results.design.survey))
    yield say("tables.notes.smd_matched")
    yield from _from_means(results)
    yield from imputation.note(results, counts=False)


def _from_means(results: Results) -> Items:
    if any(v.summary == "median" for v in results.variables):
        yield say("tables.notes.from_means")


def incomplete(results: Results) -> Items:
    yield from categories(results, as_shares=bool(results.design.survey))
    yield say("tables.notes.missing")
    yield say("tables.notes.smd_included")
    yield from _from_means(results)


def diagnostics(results: Results) -> Items:
    if any(v.kind == "continuous" for v in results.variables):
        if len(results.groups) == 2:
            yield say("tables.notes.variance_ratio")
        yield say("tables.notes.ks")
    if len(results.groups) > 2:
        yield say("tables.notes.each_largest")
    if estimates.weighs(results.design) and results.design.balances:
        matching = results.design.matching
        yield say("tables.notes.weighted", corrected=bool(matching and matching.bias_corrected))
    yield from imputation.note(results, medians=False, counts=False)


def within_strata(results: Results, signed: bool, undefined: bool) -> Items:
    """`undefined` says that some cell has no value."""
    gaps = any(not v.before or any(arm.missing for arm in v.before.arms) for v in results.variables)
    if signed:
        yield say("tables.notes.smd_sign" if len(results.groups) == 2 else "tables.notes.smd_largest")
    elif not all(d.defined for v in results.variables for d in v.by_stratum):
        yield say("tables.notes.defined_strata", missing=gaps)
    if undefined:
        yield say("tables.notes.constant", missing=gaps)
    if any(ends(n)[0] < SMALL_STRATUM for s in results.design.strata if s.used for n in s.n):
        yield say("tables.notes.small_strata")


def reference_level(variable: VariableBalance) -> int:
    """The score model compares each category with the first that is not empty."""
    arms = variable.before.arms if variable.before else []
    filled = (index for index in range(len(variable.levels)) if any(a.counts[index] for a in arms))
    return next(filled, 0)


def score_model(results: Results, references: list[Statement]) -> Items:
    score = results.score
    scale = "probit" if score.model == "probit" else "logit"
    yield say("tables.notes.coefficients", scale=scale)
    if len(results.groups) > 2:
        yield say("tables.notes.coefficients_versus")
    if references:
        yield say("tables.notes.references", references=references)
    splines = [term for term in score.terms if term.knots]
    if splines and results.min_cell:
        yield say("tables.notes.knots_masked")
    else:
        yield from (say("tables.notes.knots", term=term) for term in splines)


def selection(results: Results) -> Items:
    yield say("tables.notes.correlations")
    if results.by_role[0].traits.needs_time:
        yield say("tables.notes.martingale")


def weights(results: Results) -> Items:
    weighting = results.design.weighting
    if weighting and weighting.censoring and any(outcome.lost for outcome in results.outcomes):
        yield say("tables.notes.before_censoring")
    yield say("tables.notes.effective_size")
    if results.min_cell:
        yield say("tables.notes.weights_masked")


def outcomes(brief: Brief[Results], lines: Sequence[Line], named: bool, uneven: bool) -> Items:
    """`named` says that each ratio has its full name in the table, and `uneven` that a rounded sum looks wrong."""
    results = brief.record
    two_groups, design = len(results.groups) == 2, results.design
    found = [(line.outcome, finding) for line in lines for finding in line.findings]
    quantities = [(line.outcome, q) for line in lines for q in line.quantities]
    yield from _basis(results)
    if any(line.basis == "standardized" and line.part == "count" for line in lines) and not any(
        line.outcome.lost for line in lines
    ):
        yield say("tables.notes.whole_cohort")
    yield from _left_out(results, lines)
    if any(
        late_median(line.outcome, arm)
        for line in lines
        if line.statistic == "median_time"
        for arm in line.arms
    ):
        yield say("tables.notes.late_median")
    yield say("tables.notes.compared" if two_groups else "tables.notes.each_compared")
    by_name = {o.name: o for o in results.outcomes}
    landmarks = [f for f in results.flow.definitions.follow_up if f.landmark and not f.within]
    yield from (
        say("tables.notes.landmark", f=f, o=by_name[f.outcome] if results.outcomes[1:] else None)
        for f in landmarks
    )
    modeled = [v for v in results.variables if v.modeled]
    modeled *= len(modeled) <= MOST_COVARIATES
    if design.conditional:
        yield say(f"tables.notes.{'score' if design.has_score else 'covariate'}_adjusted", variables=modeled)
    elif results.g_methods and modeled:
        yield say("tables.notes.covariates", variables=modeled)
    if two_groups and not named:
        kinds: dict[tuple[str, ...], Statement] = {}
        for o, q in quantities:
            key = tuple(kind.key for kind in estimates.qualifiers(results, o, q))
            told = ("qualifier.adjusted",) * design.conditional + ("qualifier.common",)
            if not set(key) <= set(told):
                short = say(
                    f"short_forms.{estimates.measure_key(o, q)}.short" if q.is_ratio else "tables.difference"
                )
                note = say(
                    "tables.notes.kind", short=short, measure=estimates.measure(results, o, q), outcomes=[]
                )
                kinds.setdefault((q.measure, *key), note).slots["outcomes"].append(o)
        yield from kinds.values()
    differences = {q.measure for _, q in quantities if not q.is_ratio}
    if two_groups and "risk_difference" in differences:
        yield say("tables.notes.points")
    if two_groups and any(
        line.statistic == "median" and q.measure == "location_shift"
        for line in lines
        for q in line.quantities
    ):
        yield say("tables.notes.shift")
    if two_groups and "median_difference" in differences:
        yield say("medians.note")
    if varied := [
        o
        for o in results.by_role
        if o.non_proportional and any(q.measure == "hazard_ratio" for its, q in quantities if its is o)
    ]:
        groups = [] if varied[1:] else among(results, drifted(results, varied[0]))
        yield say("tables.notes.not_proportional", outcomes=varied, groups=groups)
    yield from levels.notes(brief)
    if uneven:
        yield say("tables.notes.rounding")
    both = [f for _, f in found if len({e.p for e in f.effects} - {None}) > 1 and tested(f) and not f.overall]
    if two_groups and both and all(f.lead.is_ratio for f in both):
        yield say("tables.notes.ratio_tested")
    if any(finding.verdict == "mixed" for _, finding in found):
        yield say("tables.notes.mixed")
    overall = sum(test.p_adjusted is not None for o in results.outcomes for test in o.tests)
    if family := overall + sum(e.p_adjusted is not None for e in results.effects if e.analysis == "primary"):
        yield say("tables.notes.holm", n=family)
    if any(o.overall and o.overall.p is not None for o in results.outcomes):
        yield say(
            "group_tests.overall.note",
            logrank=all(o.overall.name == "robust_logrank" for o in results.outcomes if o.overall),
            n=len(results.groups),
            holm=results.multiplicity == "holm",
        )
    yield from imputation.estimates_note(results, any(line.statistic == "median" for line in lines))
    failed = [(o, f) for o, f in found if any(q.reason != "masked" for q in f.failures)]
    for outcome, finding in failed if len(failed) <= MOST_NAMED else ():
        yield from estimates.failures(results, outcome, finding)


def tests_crude(results: Results) -> bool:
    """A paper with P values in Table 1 has them for its crude comparisons too."""
    return any(v.before and v.before.test for v in results.variables)


def all_estimates(brief: Brief[Results]) -> Items:
    results, design = brief.record, brief.record.design
    yield say("tables.notes.compared" if len(results.groups) == 2 else "tables.notes.each_compared")
    if results.g_methods:
        yield from _basis(results)
    elif design.balances:
        yield say("tables.notes.crude")
    counted = any(o.traits.has_events for o in results.outcomes)
    followed = any(arm.median_follow_up for o in results.outcomes for arm in (*o.before, *o.after))
    if any(basis_of(results, o) == "weighted" for o in results.outcomes):
        yield say("tables.notes.weighted_rows", follow_up=followed)
    elif results.g_methods and counted:
        yield say("tables.notes.observed_counts")
    if any(_lacks_crude_odds(results, o) for o in results.outcomes):
        yield say("tables.notes.odds_not_risks")
    yield from levels.notes(brief)
    yield from _intervals(results)
    if any(late_median(o, arm) for o in results.outcomes for arm in (*o.before, *o.after)):
        yield say("tables.notes.late_median")
    if any(o.plain or o.uncorrected for o in results.outcomes):
        yield say("tables.notes.uncorrected_rows")
    if any(o.crude_overall for o in results.outcomes):
        yield say("group_tests.overall.crude_note", n=len(results.groups))
    yield from imputation.estimates_note(results, any(o.skewed for o in results.outcomes))
    if results.multiplicity == "holm":
        yield say("tables.notes.not_holm")


def _lacks_crude_odds(results: Results, outcome: OutcomeFacts) -> bool:
    crude, adjusted = ({e.measure for e in results.estimates(outcome.name, a)} for a in ("crude", "primary"))
    return "odds_ratio" in adjusted - crude and "risk_ratio" in crude - adjusted


def _intervals(results: Results) -> Items:
    """Which estimates have score or exact intervals, unless all have the same kind."""
    kinds: dict[tuple[str, bool, bool], set[str]] = {}
    for e in results.effects:
        if e.analysis in ("crude", "primary", UNCORRECTED):
            timed = e.time is not None and e.measure != "rmst_difference"
            kinds.setdefault((e.outcome, e.analysis == "crude", timed), set()).add(e.interval)
    if len(set().union(*kinds.values())) < 2:
        return
    alike: dict[tuple[str, bool, bool, bool], list[OutcomeFacts]] = {}
    for o in results.by_role:
        for crude, timed in product((True, False), repeat=2):
            used = kinds.get((o.name, crude, timed), set())
            for kind in sorted(used - {"wald"}):
                alike.setdefault((kind, crude, timed, len(used) > 1), []).append(o)
    for (kind, crude, timed, some), found in alike.items():
        yield say(
            "intervals.of_outcomes",
            kind=say(f"intervals.{kind}"),
            stage=say("intervals.crude" if crude else "intervals.adjusted"),
            timed=timed,
            some=some,
            outcomes=found if len(found) <= MOST_NAMED else None,
            n=len(found),
        )


def _basis(results: Results) -> Items:
    design, facts = results.design, results.g_methods
    if facts:
        censoring = design.weighting and design.weighting.censoring
        yield say("tables.notes.standardized", target=terms.target(design, facts.subset))
        if not censoring and any(outcome.lost for outcome in results.outcomes):
            yield say("tables.notes.recorded_only")
    elif design.matching and design.matching.bias_corrected:
        yield say("tables.notes.corrected")


def _left_out(results: Results, lines: Sequence[Line]) -> Items:
    """Who lacked an outcome, and whether others went with them."""
    everyone = sum(group.after for group in results.groups)
    short = [(everyone - sum(arm.n for arm in line.arms), line.outcome.lost) for line in lines]
    weighting = results.design.weighting
    if weighting and weighting.censoring and any(lost for _, lost in short):
        yield say("tables.notes.weighed_for_loss")
    elif any(gone for gone, _ in short) and any(lost for _, lost in short):
        alone = all(gone == lost and not masked(gone, lost) for gone, lost in short)
        yield say("tables.notes.fewer", shape=None if alone else results.design.shape)
