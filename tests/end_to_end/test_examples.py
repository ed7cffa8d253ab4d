"""Every example builds as it is shipped."""

from pathlib import Path

import pytest

import reporter

STUDIES = sorted((Path(__file__).parents[2] / "examples").glob("*/study.yaml"))


@pytest.mark.parametrize("study", STUDIES, ids=lambda path: path.parent.name)
def test_it_builds_and_passes_its_own_audit(study, tmp_path):
    built = reporter.build(study, out=tmp_path, to="html")
    assert (built.audit.missing, built.audit.flags, built.audit.number_checks) == ([], (), ())
    assert built.results.effects
    assert "<table" in (tmp_path / "manuscript.html").read_text(encoding="utf-8")
