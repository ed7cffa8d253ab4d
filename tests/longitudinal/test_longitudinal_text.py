"""The written paper: true, complete, and the same from a saved record."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import reference_values
from repeated import COHORT, btheb, cohort, on_cohort, run
from studies import section, text
from typer.testing import CliRunner

import reporter
from reporter.audit.longitudinal import audit_longitudinal
from reporter.cli import app
from reporter.errors import StudyError
from reporter.manuscript.compose import compose
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.summary import summary_sections
from reporter.study.load import load_study
from reporter.style.figures import figure_style
from reporter.style.journal import load_style
from reporter.style.text import escape
from reporter.verbs.stored import load_results

EXAMPLES = Path(__file__).parents[2] / "examples"
MINIMAL = """
data: {}
longitudinal: {{outcome: bdi, subject: subject, time: time, fixed: [bdi_pre, time, treatment],
               random: [intercept], correlation: none, nugget: false, fit: reml}}
""".format(json.dumps(str(reference_values.REFERENCE / "data" / "btheb_long.csv")))
DOSES = {
    "treatment": {
        "column": "dose",
        "control": "none",
        "groups": {"none": "nonusers", "low": "light users", "high": "heavy users"},
    }
}


def irregular():
    frame = cohort(80, lost=0.2)
    return frame.assign(month=frame.month + np.random.default_rng(1).uniform(0, 1, len(frame)))


def without_last_visit():
    frame = reference_values.table("btheb_long")
    return frame[(frame.time < 8) | (frame.treatment == "BtheB")]


CASES = {
    "no treatment": lambda: btheb(top={"treatment": None}),
    "no time": lambda: btheb(top={"treatment": None}, fixed=["drug"], trajectories=0),
    "unstructured": lambda: btheb(time={"type": "categorical", "unit": "months"}, correlation="unstructured"),
    "empty cell": lambda: btheb(without_last_visit(), time={"type": "categorical"}),
    "spline": lambda: btheb(fixed=["treatment*spline(time)", "spline(bdi_pre)"], time={"center": 2}),
    "three groups": lambda: on_cohort(cohort(lost=0.2), DOSES, nested="visits", compare=[{"nested": "none"}]),
    "irregular": lambda: on_cohort(irregular(), correlation="fractional_polynomial", powers=[0.5, 1]),
    "scheduled": lambda: on_cohort(
        irregular(), visits=[0, 3, 6, 12], correlation="ar1", random=["intercept", "time"]
    ),
    "baseline row": lambda: on_cohort(cohort(80), baseline_at=0),
    "pairs": lambda: on_cohort(cohort(lost=0.5), {"design": {}}, compare=[{"correlation": "ar1"}]),
    "reused": lambda: on_cohort(
        cohort(lost=0.2), {"design": {"replace": True}}, compare=[{"correlation": "ar1"}]
    ),
    "weights": lambda: on_cohort(cohort(lost=0.2), {"design": {"method": "weighting"}}, baseline_at=0),
    "strata": lambda: on_cohort(cohort(), {"design": {"method": "stratification"}}),
    "three weighted": lambda: on_cohort(
        cohort(), DOSES | {"design": {"method": "weighting"}, "score": {"model": "multinomial"}}
    ),
}
DESIGNS = {
    "pairs": "matching",
    "reused": "matching",
    "weights": "weighting",
    "three weighted": "weighting",
    "strata": "stratification",
}


@pytest.mark.parametrize("case", CASES)
def test_every_kind_of_study_is_written_whole_and_audits_complete(case, tmp_path):
    results = CASES[case]()
    results.save(tmp_path / "results.json")
    draft = compose(load_results(tmp_path / "results.json"), load_style())
    written = draft.main()
    assert written.replace("\u00a0", " ") == text(results)
    assert set(draft._mentioned) == set(draft.exhibits)
    everything = " ".join([written, *map(draft.exhibit, draft.exhibits.values())])
    assert not re.search(r"\b(nan|inf|None|randomized)\b| [,;]| \.\s|\.\.|\(\)", everything)
    assert list(summary_sections(draft))
    (tmp_path / "paper.qmd").write_text(written, encoding="utf-8")
    audit = audit_longitudinal(tmp_path / "paper.qmd")
    assert (audit.design, audit.missing) == (DESIGNS.get(case, "longitudinal"), [])
    assert not audit.flags and not audit.number_checks
    with figure_style():
        assert all(e.draw().axes for e in draft.ordered if isinstance(e, Figure) and e.words)


def test_a_design_keeps_the_keys_of_any_other_record():
    saved = json.loads(on_cohort(top={"design": {}}).model_dump_json())
    assert (saved["kind"], saved["design"]["method"]) == ("longitudinal", "nearest")
    assert saved["n"]["treated"] == saved["longitudinal"]["clusters"] and saved["balance"]


def test_labels_stay_text():
    odd = "a|b *c* @x {{ 7*7 }}"
    names = {"treatment": COHORT["treatment"] | {"treated_name": odd}, "covariates": {"age": {"label": odd}}}
    outcome, time = ({"column": column, "label": odd, "unit": odd} for column in ("pain", "month"))
    written = text(
        on_cohort(cohort(60), names, outcome=outcome, time=time, compare=[{"label": odd, "fixed": ["age"]}])
    )
    assert escape("*c* @x") in written
    assert not re.search(r"(?<!\\)(@x|\*c\*|\|b)|&amp;|\\\\", written)


def test_each_option_changes_the_methods():
    options = [
        {},
        {"fit": "ml"},
        {"random": ["intercept", "time"]},
        {"correlation": "ar1"},
        {"correlation": "exponential"},
        {"correlation": "exponential", "nugget": True},
        {"time": {"center": 2}},
        {"pattern_mixture": False},
        {"randomized": True},
        {"nested": "drug"},
    ]
    assert len({section(text(btheb(**option)), "Methods") for option in options}) == len(options)


def test_swapping_the_groups_reverses_number_and_wording():
    swapped = {"column": "drug", "treated": 0, "treated_name": "nonusers", "control_name": "users"}
    one, other = (text(on_cohort(cohort(120), top)) for top in ({}, {"treatment": swapped}))
    size = re.search(r"lower among users than among nonusers \(.*?difference, −([\d.]+) points", one)[1]
    assert re.search(rf"higher among nonusers than among users \(.*?difference, {size} points", other)


def test_failures_and_boundaries_are_stated():
    frame = cohort(60).query("month <= 3")
    results = on_cohort(frame, compare=[{"random": ["intercept", "time"]}])
    assert (
        "Model 2 (with a random intercept and slope) gave no estimates, because the data could not determine"
        in text(results)
    )
    frame["pain"] -= frame.groupby("id").pain.transform("mean")
    assert "In the main model, the variance of the random intercept was 0, so" in text(on_cohort(frame))


def test_the_record_does_not_grow_with_the_data_and_can_hold_no_individual():
    small, large = (on_cohort(cohort(people)) for people in (100, 2000))
    assert len(large.model_dump_json()) < 1.1 * len(small.model_dump_json())
    own = cohort(100).pain.map(repr)
    assert not own.isin(re.findall(r"-?[\d.]+", small.model_dump_json())).any()
    assert "Individual trajectories" not in text(small) and "between patients is shown" in text(small)
    asked = on_cohort(cohort(100), trajectories=12)
    assert own.isin(re.findall(r"-?[\d.]+", asked.model_dump_json())).sum() == 2 * 12 * 4
    assert "Individual trajectories are shown in" in text(asked)


def test_a_course_is_the_mean_of_a_set_of_people_of_similar_level():
    frame = cohort(130, lost=0.3).dropna(subset="pain")
    for arm, lines in enumerate(on_cohort(frame).longitudinal.courses):
        own = frame[frame.drug == arm]
        level = (own.pain - own.groupby("month").pain.transform("mean")).groupby(own.id).mean()
        sets = (level.rank() - 1) * min(len(level) // 10, 8) // len(level)
        cells = own.groupby([own.id.map(sets), "month"]).pain.agg(["mean", "size"]).query("size >= 5")
        assert [time for line in lines for time in line.times] == [month for _, month in cells.index]
        assert [y for line in lines for y in line.values] == pytest.approx(list(cells["mean"]), abs=0.05)
    few = cohort(60)
    few = few[(few.drug == 0) | few.id.isin(few.id[few.drug == 1].unique()[:9])]
    assert "courses" not in compose(on_cohort(few), load_style()).exhibits


@pytest.mark.parametrize("codes", [(0, 1), (1, 2)])
def test_an_outcome_with_two_values_is_fitted_as_linear_only_if_asked(codes):
    frame, asked = cohort(100), {"column": "pain", "linear": True}
    with pytest.raises(StudyError, match="is for an outcome with two values"):
        on_cohort(frame, outcome=asked)
    frame["pain"] = np.where(frame.pain > 6, *codes)
    with pytest.raises(StudyError, match=r"outcome: \{column: pain, linear: true\}"):
        on_cohort(frame)
    paper = text(on_cohort(frame, outcome=asked))
    assert all("linear probability model" in section(paper, part) for part in ("Abstract", "Methods"))
    assert ("a mean is the proportion" in paper) == (codes == (0, 1))


def test_the_examples_say_what_their_sources_do():
    def written(name):
        study = load_study(EXAMPLES / name / "study.yaml").study.model_dump(exclude_unset=True)
        draft = compose(run(study | {"data": str(EXAMPLES / name / f"{name}.csv")}, None), load_style())
        return (draft.main() + draft.supplement([])).replace("\u00a0", " ").replace("\\", "")

    trial = written("btheb")
    assert "280 measurements from 97 patients" in trial and "| 1886.62 |" in trial and "| 1889.81 |" in trial
    assert "a random intercept and slope (*P* = .52)" in trial and "| 0.82 (2) | .66 | .52 |" in trial
    mares = written("ovary")
    assert (
        "significantly better than a model with independent residuals" in mares and "| 113.24 (2) |" in mares
    )


@pytest.mark.usefixtures("blank_figures")
def test_the_shortest_study_builds_and_a_missed_item_exits_1(tmp_path):
    (tmp_path / "study.yaml").write_text(MINIMAL)
    (tmp_path / "templates/en/words").mkdir(parents=True)
    (tmp_path / "templates/en/words/own.yaml").write_text(
        "methods: {software: {program: We used a computer.}}"
    )
    done = CliRunner().invoke(app, ["build", str(tmp_path / "study.yaml"), "--to", "html"])
    assert done.exit_code == 1 and "Item M7 is missing" in done.output
    audit, saved = (
        json.loads((tmp_path / f"manuscript/{name}.json").read_text("utf-8")) for name in ("audit", "results")
    )
    assert [key for key, item in audit["items"].items() if item["status"] == "missing"] == ["M7"]
    assert [e["term"] for e in saved["effects"]] == ["intercept", "bdi_pre", "time", "treatment[TAU]"]
    assert "Covariance patterns tried" in (tmp_path / "manuscript/supplement.html").read_text(
        encoding="utf-8"
    )


@pytest.mark.usefixtures("blank_figures")
def test_the_design_alone_needs_no_outcome(tmp_path):
    study, frame = COHORT | {"design": {}}, cohort().drop(columns="pain")
    built = reporter.design(study, data=frame, out=tmp_path / "design", to=())
    assert built.results.balance == on_cohort(cohort(), {"design": {}}).balance


def test_exclusions_and_the_pattern_mixture_are_described_as_they_were():
    fixed = ["bdi_pre", "time", "treatment"]
    results = btheb(fixed=fixed, compare=[{"fixed": ["bdi_pre", "treatment*time"]}], pattern_mixture=True)
    written = text(results)
    assert re.search(r"Of the 100 \w+, 3 \W*control \w+\S* had no measurement of \W*bdi", written)
    assert "missing covariates" not in written
    other = results.longitudinal.models[1].last_difference.estimate
    assert "Unlike the main model, this model let the difference change over time." in written
    assert f"had no dropout patterns gave {other:.1f} (".replace("-", "\u2212") in written
    assert "Unlike the main model" not in text(btheb(pattern_mixture=True))


def test_a_reported_time_is_not_taken_for_the_peak():
    loaded = load_study(EXAMPLES / "ovary" / "study.yaml")
    results = run(EXAMPLES / "ovary" / "study.yaml", pd.read_csv(loaded.folder / loaded.study.data.path))
    mean, sine, cosine = (e.estimate for e in results.effects if e.measure == "coefficient")
    written = text(results)
    assert f"from about {mean - np.hypot(sine, cosine):.1f} to {mean + np.hypot(sine, cosine):.1f}" in written
    assert "highest" not in written
    assert " 1 cycles" not in written
