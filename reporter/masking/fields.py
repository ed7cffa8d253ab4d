"""Every number in the record, classified. A record with any other is not shared."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

from reporter.errors import ReporterError
from reporter.record.base import Fact
from reporter.record.ranges import Range

# Counts of people, and what is computed from them or from one person's value: this package has a rule for each.
TREATED = {
    "Counts": "read analysed treated control",
    "Flow": "read analysed",
    "Exclusion": "n unknown by_variable",
    "FollowUpFacts": "short",
    "Group": "before after effective_size",
    "Screened": "correlation missing",
    "TermFact": "knots",
    "Coefficient": "estimate se",
    "RefinementStep": "largest people",
    "Overlap": "edges before after outside extreme tied",
    "DesignFacts": "caliper_width total_distance logit_gap",
    "Trimming": "low high excluded",
    "Matching": "sets short_sets most_uses largest_set",
    "Stratum": "low high n",
    "Weighting": "truncated",
    "WeightSummary": "minimum median mean p99 maximum",
    "Candidate": "largest",
    "BalanceRow": "smd_before smd_after",
    "Difference": "smd",
    "Comparison": "level_smds variance_ratio ks",
    "Summary": "n missing mean sd quantiles counts shares",
    "Uncovered": "limit n of",
    "Effect": "estimate se ci p df p_adjusted",
    "OutcomeFacts": "missing sets_dropped median_follow_up follow_up_quartiles",
    "ArmOutcome": "n mean sd events competing person_time median_follow_up restricted_mean quartiles rate",
    "MedianTime": "time ci",
    "Risk": "risk ci censored",
    "Curve": "times risks end at_risk thins_at low high censored",
    "Test": "p slope",
    "NumberNeeded": "value limits",
    "SeedSpread": "low high",
    "ImputationFacts": "incomplete kept",
    "MissingValues": "missing observed imputed",
    "BalanceSpread": "imbalanced",
    "GMethodFacts": "target",
    "ModeledOutcome": "information largest_censoring_weight",
    "Standardized": "means failed",
    "Repeat": "eligible analyzed events left_out",
    "Subgroups": "missing",
    "Interaction": "statistic p",
    "EValue": "basis risk_ratio estimate interval",
    "RosenbaumBounds": "pairs gamma_one_sided gamma_two_sided",
    "Bound": "p_lower p_upper",
    "DrawnDesign": "all_balanced",
    "DrawnBalance": "imbalanced",
    "LongitudinalFacts": "sd span clusters",
    "Factor": "knots",
    "FittedModel": "bic",
    "Mean": "estimate se ci",
    "ArmVisit": "n mean sd",
    "Line": "times values",
    "Completeness": "entered analysed without_data dropouts observations unusable fewest most",
    "SerialCheck": "expected",
    "Variogram": "lags values models fitted total_variance",
    "Residuals": "normal quantiles fitted spread",
}

# Settings, positions, counts of other things than people, and what random draws or model fits give.
KEPT = {
    "Record": "min_cell",
    "Provenance": "seed",
    "Criterion": "min max above below",
    "Step": "of numbers",
    "FollowUpFacts": "censor_at landmark within",
    "Selection": "threshold max_missing",
    "ScoreFacts": "settings smooths folds",
    "Coefficient": "group",
    "RefinementStep": "imbalanced",
    "DesignFacts": "strata_asked",
    "Matching": "moments ratio caliper",
    "Weighting": "truncate",
    "BalanceRule": "threshold",
    "Uncovered": "arm other",
    "Quantity": "group time",
    "OutcomeFacts": "times main_time horizon ticks",
    "Risk": "time",
    "Test": "group",
    "NumberNeeded": "group time",
    "SeedSpread": "seeds",
    "ImputationFacts": "imputations cycles donors failures between_share",
    "BalanceSpread": "uncovered",
    "GMethodFacts": "coefficients replicates weight_bound",
    "Learning": "folds",
    "Standardized": "time",
    "Subgroups": "fewest",
    "Interaction": "group df",
    "Bound": "gamma",
    "BayesianFacts": "chains warmup draws mixed max_rhat min_ess",
    "NormalPrior": "mean sd",
    "ScorePrior": "column",
    "Agreement": "p",
    "ConfounderPriors": "prevalence prevalence_sd",
    "DrawnDesign": "strata checked",
    "Posterior": "above thin trace",
    "Diagnostics": "rhat ess_bulk ess_tail",
    "LongitudinalFacts": "center baseline_at two_values",
    "Factor": "number period",
    "Structure": "powers",
    "Variances": "residual intercept slope covariance cluster icc cluster_icc rho range phi nugget matrix sd_ratios",
    "RatioTest": "statistic df p p_chi_square",
    "FittedModel": "n_parameters loglik aic",
    "Visit": "time",
    "Completeness": "median",
    "SerialCheck": "observed p",
    "SavedStyle": "settings",
    "Submission": "references",
}


def require_classified(record: Fact) -> None:
    if unknown := unclassified(type(record)):
        raise ReporterError(f"min_cell: this version of reporter cannot mask {', '.join(unknown)}.")


@cache
def unclassified(fact: type[Fact]) -> list[str]:
    known = " ".join(
        table.get(base.__name__, "") for base in fact.__mro__ for table in (TREATED, KEPT)
    ).split()
    found = []
    for name, field in fact.model_fields.items():
        for kind in _kinds(field.annotation):
            if kind in (int, float, Any) and name not in known:
                found.append(f"{fact.__name__}.{name}")
            elif isinstance(kind, type) and issubclass(kind, Fact) and kind is not Range:
                found += unclassified(kind)
    return sorted(set(found))


def _kinds(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _kinds(argument)
