"""What was imputed, and how the data sets differ."""

from reporter.masking.counts import all_or_none
from reporter.masking.main_analysis import MainAnalysis, Shown
from reporter.masking.passing import as_is, passed
from reporter.record.imputation import BalanceSpread, ImputationFacts, MissingValues
from reporter.record.ranges import WITHHELD, between, ends, exact, masked

as_is(ImputationFacts, "imputations cycles donors outcomes sometimes_dropped failures between_share")
as_is(MissingValues, "variable model")
as_is(BalanceSpread, "variable uncovered")


def shown(facts: ImputationFacts, main: MainAnalysis) -> Shown:
    variables = [_imputed(values, main) for values in facts.variables]
    totals = [sum(values.missing) for values in variables]
    incomplete = main.cells.part(main.flow.analysed, main.results.n.analysed, facts.incomplete)[0]
    if masked(*totals):
        incomplete = between(max(ends(n)[0] for n in totals), ends(sum(totals))[1])
    balance = [
        passed(b, largest=passed(b.largest, smd=WITHHELD))
        if b.variable in main.masked_covariates
        else passed(b, "imbalanced", largest=passed(b.largest, "smd disjoint"))
        for b in facts.balance
    ]
    neighbors = main.neighbors()
    fewest, most = (all_or_none(neighbors, side) for side in zip(*facts.kept, strict=True))
    kept = [(WITHHELD, WITHHELD)] * len(most) if masked(*fewest, *most) else facts.kept
    return Shown(passed(facts, variables=variables, incomplete=incomplete, balance=balance, kept=kept))


def _imputed(values: MissingValues, main: MainAnalysis) -> MissingValues:
    name, results = values.variable, main.results
    missing = [
        main.cells.part(arm.before, group.before, n)[0]
        for arm, group, n in zip(main.arms, results.groups, values.missing, strict=True)
    ]
    lacking = exact(sum(values.missing))
    counts = [round(exact(share) * (exact(results.n.analysed) - lacking)) for share in values.observed]
    counts += [round(exact(share) * lacking) for share in values.imputed]
    if (
        masked(*missing, main.flow.analysed)
        # The mean of observed values tells what they are, though imputation may have made all of them common.
        or main.exposed.covariate(name).few
        or name in main.masked_covariates
        or (main.variables[name].levels and main.cells.small(*counts))
    ):
        hidden = [WITHHELD] * len(values.observed)
        return passed(values, missing=missing, observed=hidden, imputed=hidden)
    return passed(values, "observed imputed", missing=missing)
