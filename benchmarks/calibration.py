"""Bias and coverage of each design's default estimators.

Cohorts have six covariates that drive treatment and outcomes in different proportions, about 30% treated,
and an effect that varies with the first covariate, so that the estimands differ. A design's true value comes
from the people whom it targeted, pooled over all cohorts, each simulated under both treatments. Regression
on the score targets no population: its true value is its limit, from one cohort of 2,000,000.
"""

import argparse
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
TRUTH_ROWS = 2_000_000
COLUMNS = {
    "Mean difference": ("cost", "mean_difference"),
    "Risk ratio": ("event", "risk_ratio"),
    "Risk difference": ("event", "risk_difference"),
    "Hazard ratio": ("died", "hazard_ratio"),
    "Risk difference at a time": ("died", "risk_difference"),
    "Rate ratio": ("visits", "rate_ratio"),
}


def covariates(rng, rows):
    return np.column_stack([rng.normal(size=(rows, 4)), rng.random((rows, 2)) < 0.4])


def true_score(x):
    return special.expit(x @ TO_TREATMENT - 1)


def outcomes(rng, x, treated, strength):
    risk, effect = strength * x @ TO_OUTCOME, treated * (1 + 0.3 * x[:, 0])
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


def analyse(design, seed, rows, strength):
    """The headline estimates, and the covariates and weights of the people targeted."""
    rng = np.random.default_rng([seed, 7])
    x = covariates(rng, rows)
    treated = (rng.random(rows) < true_score(x)).astype(int)
    frame = pd.DataFrame(x, columns=COVARIATES).assign(treated=treated, **outcomes(rng, x, treated, strength))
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


def truths(x, weights, strength):
    x, weights = np.resize(x, (TRUTH_ROWS, x.shape[1])), np.resize(weights, TRUTH_ROWS).astype(float)
    # The same random numbers under both treatments keep the truth's own error small.
    treated, control = (outcomes(np.random.default_rng(0), x, arm, strength) for arm in (1, 0))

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
        ("visits", "rate_ratio"): np.divide(*means("visits") / means("time")),
    }


def calibrate(name, cohorts, rows, strength):
    """Coverage in percent, and bias in standard deviations of the estimate, for each measure."""
    design = DESIGNS[name]
    found, people, weights = zip(
        *Parallel(-1)(delayed(analyse)(design, seed, rows, strength) for seed in range(cohorts)), strict=True
    )
    if name == "adjustment":
        true = {key: value[0] for key, value in analyse(design, cohorts, 2_000_000, strength)[0].items()}
    else:
        true = truths(np.concatenate(people), np.concatenate(weights), strength)
    cells = {}
    for key in found[0].keys() & true.keys():
        estimate, low, high = np.array([one[key] for one in found if key in one]).T
        errors = np.log(estimate / true[key]) if key[1].endswith("ratio") else estimate - true[key]
        coverage = 100 * np.sum((low <= true[key]) & (true[key] <= high)) / cohorts
        cells[key] = f"{coverage:.1f} ({errors.mean() / errors.std():z.2f})".replace("-", "−")
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("designs", nargs="*", default=[name for name in DESIGNS if "uncorrected" not in name])
    parser.add_argument("--cohorts", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument(
        "--strength", type=float, default=1, help="multiplies the covariates' effects on outcomes"
    )
    options = parser.parse_args()
    print(f"| Design | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for name in options.designs:
        cells = calibrate(name, options.cohorts, options.rows, options.strength)
        if odds := cells.pop(("event", "odds_ratio"), None):
            cells["event", "risk_ratio"] = f"{odds}, odds ratio"
        print(f"| {name} | {' | '.join(cells.get(key, '') for key in COLUMNS.values())} |", flush=True)


if __name__ == "__main__":
    main()
