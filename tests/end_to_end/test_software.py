"""The record names an optional library exactly when the analysis imported it."""

import os
import subprocess
import sys

SCRIPT = """
import sys
from pathlib import Path
from studies import SIMULATED, simulated
from reporter.study.load import load_study
from reporter.verbs.analysing import analyse

frame = simulated(300)
imputed = {"missing_covariates": "impute", "imputations": 5}
for changes, data in [({}, frame), ({"subgroups": "smoker"}, frame), (imputed, frame.assign(age=frame.age[20:]))]:
    before = set(sys.modules)
    run = analyse("manuscript", load_study(SIMULATED | changes), data, Path(), lambda _: None)
    optional = {"statsmodels", "lifelines"}
    print(*optional & set(sys.modules) - before, "/", *optional & set(run.full.provenance.versions))
"""


def test_statsmodels_and_lifelines_are_imported_and_named_only_where_they_compute():
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, env=env)
    assert (run.stdout, run.stderr) == ("/\nstatsmodels / statsmodels\nlifelines / lifelines\n", "")
