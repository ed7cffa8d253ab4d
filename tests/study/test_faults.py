"""Faults reach a caller with their keys and lines."""

import pickle

import pytest
import studies
import yaml

import reporter

STUDY = """\
treatment: {column: drug}
covariates:
  - age
  - stage
rationale: {basis: clinical_knowledge}
outcomes:
  cost: {type: continuous}
"""


def refusal(study, tmp_path):
    if isinstance(study, str):
        (tmp_path / "study.yaml").write_text(study)
        study = tmp_path / "study.yaml"
    frame = studies.simulated(100).assign(**{"twin.a": lambda rows: rows.age})
    with pytest.raises(reporter.StudyError) as caught:
        reporter.build(study, data=frame, out=tmp_path / "out", to=[])
    return caught.value


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("design: {caliper: [", [("", 8)]),
        ("desing: {}\nseed: many", [("desing", 8), ("seed", 9)]),
        ("seed: 1\nseed: 2\ndesign.ratio:", [("seed", 9), ("design.ratio", 10)]),
        ("subgroups:\n  - stage\n  - sex", [("subgroups.2", 10)]),
        ("manuscript:\n  text: nowhere", [("manuscript.text", 9)]),
        # These show only against the data.
        ("design:\n  trim: 0.49", [("design.trim", 9)]),
        (
            "design:\n  caliper: 0.000001\nscore: {model: supplied, column: given, estimated_by: a model}",
            [("design", 8)],
        ),
        ("  dose:\n    type: binary", [("outcomes.dose.event", 8)]),
        ("  twin.a:\n    type: binary\n    event: x", [("outcomes.twin.a", 8)]),
        (
            "  died:\n    type: survival\n    time: yeras\ncovariates.id2: {}",
            [("covariates.id2", 11), ("outcomes.died.time", 10)],
        ),
        ("eligibility:\n  - {column: age, min: 1}\n  - {column: stage, one_of: X}", [("eligibility.2", 10)]),
        ("subgroups:\n  - stage\n  - age", [("subgroups.2", 10)]),
        ("score:\n  terms:\n    - age^2\n    - stage^2", [("score.terms.2", 11)]),
        ("derive:\n  old: agee > 65", [("", None), ("derive.old", 9)]),
    ],
)
def test_each_kind_of_fault_has_its_key_and_line(more, expected, tmp_path):
    error = refusal(STUDY + more, tmp_path)
    assert [(fault.key, fault.line) for fault in error.faults] == expected
    assert all(fault.message.split(".")[0] in str(error) for fault in error.faults)
    again = pickle.loads(pickle.dumps(error))
    assert (type(again), str(again), again.faults) == (type(error), str(error), error.faults)


def test_a_dict_has_keys_and_no_lines(tmp_path):
    error = refusal(yaml.safe_load(STUDY) | {"outcomes": {}}, tmp_path)
    assert error.faults == [reporter.Fault(("outcomes",), str(error).removeprefix("outcomes: "))]


def test_a_fault_with_no_setting_is_listed_too(tmp_path):
    error = refusal(tmp_path / "absent.yaml", tmp_path)
    assert error.faults == [reporter.Fault((), str(error))]
