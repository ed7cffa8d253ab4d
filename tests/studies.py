"""Study files and cohorts that many tests share, and short ways to run them."""

import re
from functools import cache

import numpy as np
import pandas as pd
import reference_values

from reporter.analysis.run import run_study
from reporter.data import read_table
from reporter.manuscript.compose import compose
from reporter.record.results import Provenance
from reporter.study.load import load_study
from reporter.style.journal import load_style

RATIONALE = {"basis": "clinical_knowledge"}
CATEGORICAL = {"type": "categorical"}
# The three studies behind tests/reference/values.
REFERENCE = {
    "nhefs": {
        "data": {"id": "seqn"},
        "treatment": {"column": "qsmk"},
        "covariates": {
            **{"sex": {}, "race": {}, "age": {}, "education": CATEGORICAL, "smokeintensity": {}},
            **{"smokeyrs": {}, "exercise": CATEGORICAL, "active": CATEGORICAL, "wt71": {}},
        },
        "rationale": RATIONALE,
        "score": {"terms": ["age^2", "smokeintensity^2", "smokeyrs^2", "wt71^2"]},
        "outcomes": {"wt82_71": {"type": "continuous"}, "death": {"type": "binary"}},
    },
    "lalonde": {
        "data": {"id": "id"},
        "treatment": {"column": "treat"},
        "covariates": ["age", "educ", "race", "married", "nodegree", "re74", "re75"],
        "rationale": RATIONALE,
        "outcomes": {"re78": {"type": "continuous"}, "employed78": {"type": "binary"}},
    },
    "rotterdam": {
        "data": {"id": "pid"},
        "treatment": {"column": "hormon"},
        "covariates": ["age", "meno", "size", "grade", "nodes", "pgr", "er", "chemo"],
        "rationale": RATIONALE,
        "outcomes": {"death": {"type": "survival", "time": "dtime", "unit": "days"}},
    },
}
SIMULATED = {
    "title": "A Simulated Cohort",
    "data": {"id": "id"},
    "people": "patients",
    "treatment": {
        "column": "drug",
        "label": "statin use",
        "treated_name": "users",
        "control_name": "nonusers",
    },
    "covariates": {
        "age": {"label": "Age", "unit": "years"},
        "marker": {"label": "HbA1c", "unit": "%"},
        "smoker": {"label": "Smoking"},
        "stage": {"label": "Stage"},
    },
    "rationale": RATIONALE,
    "outcomes": {
        "cost": {"type": "continuous", "label": "Cost", "unit": "euros"},
        "stroke": {"type": "binary", "label": "Stroke"},
        "died": {"type": "survival", "label": "Death", "time": "years", "unit": "years"},
    },
}


@cache
def _simulated(rows, seed):
    rng = np.random.default_rng(seed)
    age, marker = rng.normal(60, 10, rows), rng.lognormal(1.8, 0.2, rows)
    smoker, stage = rng.random(rows) < 0.3, rng.integers(0, 3, rows)
    risk = 0.04 * (age - 60) + 0.2 * (marker - 6) + 0.4 * smoker + 0.2 * stage
    score = 1 / (1 + np.exp(1.3 - risk))
    drug = rng.random(rows) < score
    death, censored = rng.exponential(6 * np.exp(0.5 * drug - 0.6 * risk)), rng.uniform(2, 10, rows)
    years = np.minimum(death, censored).round(3) + 0.001
    return pd.DataFrame(
        {
            "id": np.arange(rows) + 1,
            "drug": drug.astype(int),
            "dose": np.where(drug, rng.choice(["low", "high"], rows), "none"),
            "age": age.round(1),
            "marker": marker.round(2),
            "smoker": smoker.astype(int),
            "stage": np.array(["I", "II", "III"])[stage],
            "given": score,
            "cost": (20 + 2 * drug + 3 * risk + rng.normal(0, 4, rows)).round(2),
            "stroke": (rng.random(rows) < 1 / (1 + np.exp(1.2 + 0.6 * drug - 0.7 * risk))).astype(int),
            "years": years,
            "died": (death <= censored).astype(int),
            "cause": (death <= censored) * rng.choice([1, 2], rows, p=[0.7, 0.3]),
            "visits": rng.poisson(0.4 * years * np.exp(0.3 * drug + 0.3 * risk)),
        }
    )


def simulated(rows=600, seed=1):
    """Treatment adds 2 to cost, and has conditional log odds -0.6 and log hazard -0.5."""
    return _simulated(rows, seed).copy()


def run(study, frame):
    """The analysis alone, with no files written."""
    loaded = load_study(study)
    table = read_table(loaded.study, loaded.folder, frame)
    versions = {"reporter": "0", "Python": "3", "NumPy": "2"}
    provenance = Provenance(
        data=table.source, study=None, study_sha256="", seed=loaded.study.seed, versions=versions
    )
    return run_study(table, loaded.study, provenance, lambda _: None)


def on_reference(name, **changes):
    return run(REFERENCE[name] | changes, reference_values.table(reference_values.FILES[name]))


def as_in_r(design=None):
    """With the settings of MatchIt and the sandwich package named, where they are not our defaults."""
    design = design or {}
    method = design.get("method", "nearest")
    named = {"small_sample": False}
    if method in ("nearest", "optimal", "full"):
        named["bias_correction"] = False
    return named | {"nearest": {"order": "largest"}, "stratification": {"strata": 5}}.get(method, {}) | design


def on_simulated(frame=None, **changes):
    return run(SIMULATED | changes, simulated() if frame is None else frame)


def text(results):
    """The main text as Markdown, with plain spaces."""
    return compose(results, load_style()).main().replace("\u00a0", " ")


def section(markdown, heading):
    return markdown.split(f"\n# {heading}\n")[1].split("\n# ")[0]


def supplement(results):
    """Without its checklists."""
    draft = compose(results, load_style())
    draft.main()
    return draft.supplement([]).replace("\u00a0", " ")


def methods_in_full(results):
    """The Methods, and their details in the supplement."""
    draft = compose(results, load_style())
    main, details = section(draft.main(), "Methods"), draft.prose.blocks(draft.paper.details)
    return "\n\n".join([main, *(block.text for block in details)]).replace("\u00a0", " ")


def unhighlighted(markdown):
    """Without the marks around guessed labels."""
    return re.sub(r"\[([^][]*)\]\{\.gap\}", r"\1", markdown)


def effect(results, outcome, measure=None, analysis="primary", **fields):
    wanted = fields | ({"measure": measure} if measure else {})
    return next(
        e for e in results.estimates(outcome, analysis) if all(getattr(e, k) == v for k, v in wanted.items())
    )
