"""A clean cohort to spoil, and ways to check it and to answer the findings."""

import numpy as np
import pandas as pd
import pytest
import yaml

from reporter.data import read_table, select
from reporter.data.check.repeated import read_repeated
from reporter.errors import DoubtfulData
from reporter.study.load import load_study
from reporter.study.model import Study

N = 240


@pytest.fixture
def people():
    rng = np.random.default_rng(3)
    start = pd.Timestamp("2018-01-01") + pd.to_timedelta(rng.integers(0, 700, N), "D")
    days = rng.integers(3, 750, N) * 2
    return pd.DataFrame(
        {
            "id": [f"P{n:03}" for n in range(N)],
            "arm": rng.integers(0, 2, N),
            "age": rng.normal(64, 9, N).round().astype(int),
            "sex": rng.choice(["Female", "Male"], N),
            "albumin": rng.normal(3.8, 0.5, N).round(1),
            "stay": rng.gamma(6, 2, N).round(1),
            "died": rng.integers(0, 2, N),
            "days": days,
            "start": start.strftime("%Y-%m-%d"),
            "end": (start + pd.to_timedelta(days, "D")).strftime("%Y-%m-%d"),
        }
    ).astype(object)


class Trial:
    """A data file and a study file, to which lines can be added as a user would."""

    def __init__(self, folder, frame, settings):
        frame.to_csv(folder / "d.csv", index=False)
        study = {
            "data": {"path": "d.csv", "id": "id"},
            "treatment": {"column": "arm"},
            "covariates": ["age", "sex", "albumin", *(["x"] if "x" in frame else [])],
            "rationale": {"basis": "clinical_knowledge"},
            "outcomes": {"died": {"type": "survival", "time": "days", "unit": "days"}},
        } | settings
        self.text = yaml.safe_dump({k: v for k, v in study.items() if v is not None}, sort_keys=False)
        self.path = folder / "study.yaml"

    def file(self, *answers):
        lines = [setting.line for answer in answers for setting in answer.settings]
        self.path.write_text(self.text + "\n".join(lines), encoding="utf-8")
        return self.path

    def cohort(self, *answers, outcomes=True):
        loaded = load_study(self.file(*answers))
        if isinstance(loaded.study, Study):
            return select(read_table(loaded.study, loaded.folder, outcomes=outcomes), loaded.study)
        return read_repeated(loaded.study, loaded.folder, outcomes=outcomes).cohort()

    def findings(self, *answers, outcomes=True):
        try:
            self.cohort(*answers, outcomes=outcomes)
        except DoubtfulData as error:
            return error.findings
        return []

    def only(self, kind):
        """The one finding, and the cohort that each of its answers gives once pasted."""
        (finding,) = self.findings()
        assert finding.kind == kind
        return finding, [self.cohort(answer) for answer in finding.answers if answer.settings]


@pytest.fixture
def trial(tmp_path):
    return lambda frame, **settings: Trial(tmp_path, frame, settings)
