"""A repeated binary or count outcome, from the study file to the paper."""

from pathlib import Path

import numpy as np
import pytest
import reference_values
import statsmodels.api as sm
from repeated import coefficients, cohort, on_cohort, run
from scipy import stats
from studies import text

from reporter.audit.longitudinal import audit_longitudinal
from reporter.data.check import repeated as check
from reporter.errors import DataError, StudyError
from reporter.study.load import load_study

OUTCOMES = {"bacteria": {"type": "binary", "event": "y"}, "epil": {"type": "count"}}
WORDS = {"outcome": "y", "subject": "id", "time": "week"}
PAIN = {"column": "pain", "type": "binary", "label": "Severe pain"}


def trial(name, frame=None, top=None, **section):
    time, covariate = ("week", "hilo") if name == "bacteria" else ("period", "lbase")
    own = {"outcome": {"column": "y"} | OUTCOMES[name], "subject": "id", "time": time}
    study = {"treatment": {"column": "z"}, "covariates": [covariate], "longitudinal": own | section}
    return run(study | (top or {}), reference_values.table(name) if frame is None else frame)


def painful():
    frame = cohort(100, lost=0.2)
    return frame.assign(pain=(frame.pain > 5).astype(float).where(frame.pain.notna()))


def last(results):
    return [effect for effect in results.effects if effect.time is not None][-1]


@pytest.mark.parametrize(("name", "time", "scale"), [("bacteria", 11, 100), ("epil", 4, 1)])
def test_means_and_ratios_agree_with_geepack(name, time, scale):
    results, expected = trial(name), reference_values.values("gee")[name]["exchangeable"]
    beta, facts = expected["coefficients"], results.longitudinal
    assert last(results).estimate == pytest.approx(np.exp(beta["z"] + time * beta["z:t"]), rel=1e-5)
    means = [arm.fitted.estimate / scale for arm in facts.visits[-1].arms]
    assert means == pytest.approx(expected["last_means"], rel=1e-5)
    group = coefficients(results)["z"]
    assert group.se > expected["se"]["z"]
    people = sum(facts.completeness.analysed)
    assert group.p == pytest.approx(2 * stats.t.sf(abs(group.estimate) / group.se, people - 5))


def test_row_order_and_layout_change_nothing():
    frame = reference_values.table("bacteria")
    wide = frame.pivot(index=["id", "z", "hilo"], columns="week", values="y").add_prefix("w").reset_index()
    visits = {f"w{week}": int(week) for week in frame.week.unique()}
    other = trial("bacteria", wide.sample(frac=1, random_state=1), wide=visits)
    assert last(other).ci == pytest.approx(last(trial("bacteria")).ci)


def test_the_variance_under_matching_is_clustered_on_the_pairs(monkeypatch):
    from reporter.analysis.longitudinal import run as analysis

    seen, by_gee = [], analysis.by_gee
    monkeypatch.setattr(analysis, "by_gee", lambda study, fixed: seen.append(fixed) or by_gee(study, fixed))
    results = on_cohort(painful(), {"design": {"small_sample": False}}, outcome=PAIN, correlation="none")
    rows = seen[0].rows
    fit = sm.GEE(rows.y / 100, seen[0].x, rows.sample.sets[rows.unit], family=sm.families.Binomial()).fit()
    assert [e.se for e in coefficients(results).values()] == pytest.approx(fit.bse, rel=1e-5)


def test_the_paper_says_what_is_estimated_and_assumed(tmp_path):
    paper = text(on_cohort(painful(), {"design": {"method": "weighting"}}, outcome=PAIN))
    for words in (
        "population-averaged",
        "missing completely at random",
        "independence working",
        "; odds ratio, ",
    ):
        assert words in paper
    for words in ("mixed model", "likelihood", "pattern-mixture", "mean severe pain", "(in %)"):
        assert words not in paper
    (tmp_path / "paper.qmd").write_text(paper, encoding="utf-8")
    assert audit_longitudinal(tmp_path / "paper.qmd").missing == []


def test_a_covariate_that_changes_calls_for_independence():
    frame = reference_values.table("epil").assign(dose=np.arange(236) % 7)
    assert trial("epil", frame, time_varying=["dose"]).longitudinal.variances.rho is None


@pytest.mark.parametrize(
    ("top", "section", "reason"),
    [
        ({}, {"random": ["intercept"]}, "in place of random effects"),
        ({}, {"nested": "stage"}, "people to be independent"),
        ({}, {"correlation": "ar1"}, "must be compound_symmetry"),
        ({}, {"pattern_mixture": True}, "is a linear one"),
        ({"design": {"method": "weighting"}}, {"correlation": "compound_symmetry"}, "must be none"),
        ({"min_cell": 11}, {}, "small counts"),
    ],
)
def test_what_does_not_suit_is_refused(top, section, reason):
    with pytest.raises(StudyError, match=reason):
        on_cohort(painful(), top, outcome=PAIN, **section)


def test_data_that_cannot_be_fitted_say_why():
    frame = reference_values.table("epil")
    with pytest.raises(StudyError, match="a coefficient is infinite"):
        trial("epil", frame.assign(y=frame.y * frame.z))
    with pytest.raises(DataError, match="must hold counts"):
        trial("epil", frame.assign(y=frame.y / 2))
    with pytest.raises(StudyError, match="holds words"):
        check.read_repeated(
            load_study({"longitudinal": WORDS}).study, Path(), reference_values.table("bacteria")
        )
