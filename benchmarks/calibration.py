"""Bias and coverage of each design's default estimators: python calibration.py [COHORTS] [ROWS] [DESIGN...].

Cohorts have six covariates that drive treatment and outcomes in different proportions, about 30% treated,
and an effect that varies with the first covariate, so that the estimands differ. A design's true value comes
from the people whom it targeted, pooled over all cohorts, each simulated under both treatments. Regression
on the score targets no population: its true value is its limit, from one cohort of 2,000,000.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import special

from reporter.analysis.primary import analyse_complete
from reporter.data import read_table, select
from reporter.record.results import Provenance
from reporter.stats.cox import fit_cox
from reporter.study.load import load_study

DESIGNS = {
    "pairs": {},
    "pairs-uncorrected": {"bias_correction": False},
    "1:3": {"ratio": 3},
    "1:3-uncorrected": {"ratio": 3, "bias_correction": False},
    "replacement": {"replace": True},
    "mahalanobis": {"distance": "mahalanobis"},
    "mahalanobis-uncorrected": {"distance": "mahalanobis", "bias_correction": False},
    "mahalanobis-caliper": {"distance": "mahalanobis", "caliper": 0.2},
    "optimal": {"method": "optimal"},
    "full": {"method": "full"},
    "weighting-ate": {"method": "weighting"},
    "weighting-att": {"method": "weighting", "estimand": "att"},
    "weighting-ato": {"method": "weighting", "estimand": "ato"},
    "stratification": {"method": "stratification"},
    "adjustment": {"method": "adjustment"},
    "standardization": {"method": "standardization", "bootstrap": {"replicates": 100}},
    "doubly_robust": {"method": "doubly_robust", "bootstrap": {"replicates": 100}},
}
COVARIATES = ["x1", "x2", "x3", "x4", "b1", "b2"]
TO_TREATMENT = np.array([0.4, -0.3, 0.25, 0.1, 0.4, -0.3])
TO_OUTCOME = np.array([0.4, -0.1, 0.3, -0.3, 0.2, -0.3])
HORIZON = 4


def covariates(rng, rows):
    return np.column_stack([rng.normal(size=(rows, 4)), rng.random((rows, 2)) < 0.4])


def true_score(x):
    return special.expit(x @ TO_TREATMENT - 1)


def outcomes(rng, x, treated):
    risk, effect = x @ TO_OUTCOME, treated * (1 + 0.3 * x[:, 0])
    death, censored = rng.exponential(8 * np.exp(0.3 * effect - 0.6 * risk)), rng.uniform(2, 10, len(x))
    time = np.minimum(death, censored)
    return {
        "cost": effect + 1.5 * risk + rng.normal(0, 2, len(x)),
        "event": (rng.random(len(x)) < special.expit(-1 - 0.4 * effect + 0.8 * risk)).astype(int),
        "time": time,
        "died": (death <= censored).astype(int),
        "visits": rng.poisson(0.4 * time * np.exp(0.2 * effect + 0.4 * risk) * rng.gamma(3, 1 / 3, len(x))),
        "dead_by_horizon": death <= HORIZON,
    }


def analyse(design, seed, rows):
    """The headline estimates, and the covariates and weights of the people targeted."""
    rng = np.random.default_rng([seed, 7])
    x = covariates(rng, rows)
    treated = (rng.random(rows) < true_score(x)).astype(int)
    frame = pd.DataFrame(x, columns=COVARIATES).assign(treated=treated, **outcomes(rng, x, treated))
    method = design.get("method")
    measured = {
        "cost": {"type": "continuous"},
        "event": {"type": "binary"},
        "died": {"type": "survival", "time": "time"}
        | ({} if method == "adjustment" else {"times": [HORIZON]}),
    }
    if "bootstrap" not in design:
        measured["visits"] = {"type": "count", "time": "time"}
    study = load_study(
        {
            "treatment": {"column": "treated"},
            "covariates": COVARIATES,
            "rationale": {"basis": "all_measured"},
            "outcomes": measured,
            "design": design,
            "seed": seed,
        }
    ).study
    table = read_table(study, Path(), frame)
    provenance = Provenance(data=table.source, study=None, study_sha256="", seed=seed, versions={})
    run = analyse_complete(select(table, study), study, provenance, lambda _: None)
    designed = run.designs[0]
    x = np.column_stack([designed.cohort.covariates[name].values for name in COVARIATES])
    kept, score = designed.sample.person_weights > 0, true_score(x)
    tilt = {"ate": 1, "att": designed.cohort.arm, "ato": score * (1 - score)}[study.design.target] * kept
    found = {
        (e.outcome, e.measure): (e.estimate, *e.ci) for e in run.results.effects if e.analysis == "primary"
    }
    return found, x[tilt > 0], tilt[tilt > 0]


def truths(x, weights):
    copies = -(-2_000_000 // len(x))
    x, weights = np.tile(x, (copies, 1)), np.tile(weights, copies).astype(float)
    # The same random numbers under both treatments keep the truth's own error small.
    treated, control = (outcomes(np.random.default_rng(0), x, arm) for arm in (1, 0))

    def means(name):
        return np.array([np.average(arm[name], weights=weights) for arm in (treated, control)])

    both = {name: np.concatenate([treated[name], control[name]]) for name in ("time", "died")}
    arm = np.repeat([1.0, 0.0], len(x))[:, None]
    cox = fit_cox(both["time"], both["died"] == 1, arm, weights=np.tile(weights, 2))
    return {
        ("cost", "mean_difference"): np.subtract(*means("cost")),
        ("event", "risk_difference"): np.subtract(*means("event")),
        ("event", "risk_ratio"): np.divide(*means("event")),
        ("died", "hazard_ratio"): np.exp(cox.coef[0]),
        ("died", "risk_difference"): np.subtract(*means("dead_by_horizon")),
        ("died", "risk_ratio"): np.divide(*means("dead_by_horizon")),
        ("visits", "rate_ratio"): np.divide(*means("visits") / means("time")),
    }


def main(cohorts=1000, rows=1000, names=DESIGNS):
    print(
        "| Design | Outcome | Measure | Truth | Bias | Bias / SD | Coverage, % |\n|---|---|---|--:|--:|--:|--:|"
    )
    for name in names:
        found, people, weights = zip(
            *Parallel(-1)(delayed(analyse)(DESIGNS[name], s, rows) for s in range(cohorts)), strict=True
        )
        if name == "adjustment":
            true = {key: value[0] for key, value in analyse(DESIGNS[name], cohorts, 2_000_000)[0].items()}
        else:
            true = truths(np.concatenate(people), np.concatenate(weights))
        for outcome, measure in found[0]:
            estimate, low, high = np.array(
                [one[outcome, measure] for one in found if (outcome, measure) in one]
            ).T
            truth = true[outcome, measure]
            errors = np.log(estimate / truth) if measure.endswith("ratio") else estimate - truth
            coverage = 100 * np.sum((low <= truth) & (truth <= high)) / cohorts
            print(
                f"| {name} | {outcome} | {measure.replace('_', ' ')} | {truth:.3f} | {errors.mean():.3f} "
                f"| {errors.mean() / errors.std():.2f} | {coverage:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *([sys.argv[3:]] if sys.argv[3:] else []))
