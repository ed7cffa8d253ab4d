"""threadpoolctl walks the loaded libraries, which can deadlock while another thread loads one."""

import threading
import time
from pathlib import Path

import studies
from threadpoolctl import ThreadpoolController

from reporter.study.load import load_study
from reporter.verbs import analysing


def test_no_import_runs_beside_threadpoolctl(monkeypatch):
    importing, overlapped, walk = threading.Event(), [], ThreadpoolController.__init__

    def slow_import(_):
        importing.set()
        time.sleep(0.5)
        importing.clear()

    def watched(self):
        overlapped.append(importing.wait(0.02))
        walk(self)

    monkeypatch.setattr(analysing, "import_module", slow_import)
    monkeypatch.setattr(ThreadpoolController, "__init__", watched)
    study = studies.SIMULATED | {"design": {"method": "standardization", "bootstrap": {"replicates": 50}}}
    study["outcomes"] = {"cost": {"type": "continuous"}}
    analysing.analyse("manuscript", load_study(study), studies.simulated(100), Path(), lambda _: None)
    assert len(overlapped) > 1 and not any(overlapped)
