"""Whatever a column holds, the check does not crash, and an answer once pasted settles its question."""

import contextlib

import numpy as np
import pytest

from reporter.errors import ReporterError

BASES = [
    [0, 1],
    [1, ""],
    ["x", ""],
    ["Yes", "No"],
    ["I", "II", "III"],
    ["CC", "Cc"],
    range(1, 6),
    range(40, 90),
]
BASES += [
    [f"{n} kg" for n in range(50, 70)],
    ["250.1", "250.10", "401.9"],
    ["Dr Roe", "Dr Doe"],
    ["M", "Male", "F"],
]
STRAYS = [
    "",
    "NA",
    "N/A",
    ".",
    "-",
    "999",
    "-1",
    "9",
    "0",
    "unknown",
    "<5",
    "Y",
    "a: b #c",
    "Jane Roe",
    "1e999",
    "5 lb",
    "007",
]
USES = [
    {},
    {"covariates": {"x": {"type": "categorical"}}},
    {"covariates": {"x": {"type": "continuous"}}},
    {"covariates": ["age"], "outcomes": {"x": {"type": "binary"}}},
    {"covariates": ["age"], "outcomes": {"x": {"type": "count"}}},
    {"covariates": ["age"], "outcomes": {"died": {"type": "survival", "time": "x"}}},
    {"covariates": ["age"], "eligibility": [{"column": "x", "min": 1}]},
    {"eligibility": [{"column": "x", "recorded": True}]},
    {"covariates": ["y"], "derive": {"y": "x > 1"}},
    {"data": {"path": "d.csv", "missing": [9, 0, "."]}},
]


@pytest.mark.parametrize("seed", range(20))
def test_every_answer_settles_its_question(seed, people, trial):
    rng = np.random.default_rng(seed)
    base = [str(value) for value in BASES[rng.integers(len(BASES))]]
    column = rng.choice(base, 240).astype(object)
    for stray in rng.choice(STRAYS, rng.integers(0, 4)):
        column[rng.integers(0, 240, rng.choice([1, 8]))] = str(stray)
    study, found = trial(people.assign(x=column), **USES[seed % len(USES)]), []
    with contextlib.suppress(ReporterError):
        found = study.findings()
    for finding, answer in ((f, a) for f in found for a in f.answers if a.settings):
        try:
            again = study.findings(answer)
        except ReporterError as error:
            # Another fault of the column may be next, but the line itself must be valid.
            assert "study.yaml" not in str(error)
            continue
        assert not [f for f in again if f.kind == finding.kind and set(f.values) & set(finding.values)]
