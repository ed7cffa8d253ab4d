"""Bias and coverage of the difference at the last visit, after each design and with dropout.

    OMP_NUM_THREADS=1 python benchmarks/longitudinal_coverage.py [--replicates 300] [--trials | --spread]

Age confounds both the level and the slope, and people with a high last value tend to drop out (at random,
given what was seen). Treatment lowers the outcome by 0.2 a month for everyone: by 2.4 at 12 months.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from reporter.analysis.longitudinal.run import run_longitudinal
from reporter.data.longitudinal import read_repeated
from reporter.record.results import Provenance
from reporter.study.load import load_study

MONTHS, TRUTH, PEOPLE = np.array([0, 3, 6, 12]), -2.4, 600
DESIGNS = {
    "1:1 matching": {},
    "1:2 matching": {"ratio": 2},
    "with replacement": {"replace": True},
    "weighting": {"method": "weighting"},
}
# The SD of people's slopes, and the correlation between successive residuals.
TRIALS = {"neither": (0, 0), "slopes": (0.2, 0), "serial": (0, 0.7), "both": (0.1, 0.5)}


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    age = rng.normal(size=(PEOPLE, 1))
    treated = rng.random(age.shape) < 1 / (1 + np.exp(1.2 - 0.6 * age))
    slope = 0.05 * age - 0.2 * treated + rng.normal(0, 0.1, age.shape)
    y = age + rng.normal(0, 2, age.shape) + slope * MONTHS + rng.normal(0, 1.5, (PEOPLE, len(MONTHS)))
    leaves = rng.random(y.shape) < 1 / (1 + np.exp(2.2 - 0.3 * y))
    y[:, 1:][leaves.cumsum(axis=1)[:, :-1] > 0] = np.nan
    people = {"id": np.arange(PEOPLE), "age": age[:, 0], "treated": treated[:, 0]}
    return pd.DataFrame(people | {f"y{month}": column for month, column in zip(MONTHS, y.T, strict=True)})


def run(settings: dict, frame: pd.DataFrame):
    data = read_repeated(load_study(settings).study, Path(), frame)
    provenance = Provenance(data=data.subjects.source, study=None, study_sha256="", seed=1, versions={})
    return run_longitudinal(data, provenance, lambda _: None)


def last_difference(frame: pd.DataFrame, design: dict) -> tuple[float, bool]:
    section = {"outcome": "y", "subject": "id", "wide": {f"y{month}": int(month) for month in MONTHS}}
    settings = {
        "treatment": {"column": "treated"},
        "covariates": ["age"],
        "rationale": {"basis": "clinical_knowledge"},
        "design": design,
        "longitudinal": section | {"random": ["intercept", "time"], "pattern_mixture": False},
    }
    effect = run(settings, frame).effects[-1]
    return effect.estimate, effect.ci[0] <= TRUTH <= effect.ci[1]


def trial(rng: np.random.Generator, people: int, slopes: float, serial: float) -> pd.DataFrame:
    """Eight visits. Treatment changes nothing."""
    times = np.arange(8)
    covariance = 1 + slopes**2 * np.outer(times, times) + serial ** np.abs(times[:, None] - times)
    y = rng.multivariate_normal(np.zeros(len(times)), covariance, people)
    return pd.DataFrame(
        {"id": np.arange(people), "treated": np.arange(people) % 2} | {f"y{t}": y[:, t] for t in times}
    )


def covers_no_interaction(frame: pd.DataFrame, settings: dict) -> bool:
    section = {"outcome": "y", "subject": "id", "wide": {f"y{time}": time for time in range(8)}} | settings
    found = run({"treatment": {"column": "treated"}, "longitudinal": section}, frame)
    return not next(effect for effect in found.effects if "*" in (effect.term or "")).excludes_null


def covers_with_spread(rng: np.random.Generator, people: int, ratio: float) -> bool:
    """A third are treated, to no effect, and their outcome is `ratio` times as variable."""
    frame = trial(rng, people, 0, 0).assign(treated=np.arange(people) % 3 == 0)
    frame.loc[frame.treated, "y0":] *= ratio
    section = {"outcome": "y", "subject": "id", "wide": {f"y{time}": time for time in (0, 1, 2, 3)}}
    found = run(
        {"treatment": {"column": "treated"}, "longitudinal": section | {"random": ["intercept"]}}, frame
    )
    return not [e for e in found.effects if e.measure == "mean_difference"][-1].excludes_null


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=300)
    parser.add_argument(
        "--trials", action="store_true", help="the default covariance, in trials of 60 people"
    )
    parser.add_argument("--spread", action="store_true", help="groups of unequal size and SD")
    arguments, rng = parser.parse_args(), np.random.default_rng(1)
    if arguments.spread:
        for people, ratio in product((48, 300), (1 / 3, 1, 1.2, 1.4, 1.6, 3)):
            covered = np.mean([covers_with_spread(rng, people, ratio) for _ in range(arguments.replicates)])
            print(f"{people:4} people, SD ratio {ratio:.2f}   coverage {covered:.3f}", flush=True)
        return
    frames = [simulate(rng) for _ in range(arguments.replicates)]
    for name, design in () if arguments.trials else DESIGNS.items():
        estimates, covered = np.array([last_difference(frame, design) for frame in frames]).T
        error = estimates.std() / np.sqrt(len(frames))
        print(
            f"{name:18} mean {estimates.mean():.3f} +- {error:.3f}   coverage {covered.mean():.3f}",
            flush=True,
        )
    for name, spread in TRIALS.items() if arguments.trials else ():
        trials = [trial(rng, 60, *spread) for _ in frames]
        chosen, intercept = (
            np.mean([covers_no_interaction(frame, settings) for frame in trials])
            for settings in ({}, {"random": ["intercept"]})
        )
        print(f"{name:18} coverage {chosen:.3f}   with a random intercept alone {intercept:.3f}", flush=True)


if __name__ == "__main__":
    main()
