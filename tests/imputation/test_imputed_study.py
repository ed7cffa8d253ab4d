import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
import studies

from reporter.analysis.imputation import datasets
from reporter.analysis.imputation.averages import average
from reporter.analysis.primary import analyse_complete
from reporter.audit import audit_file
from reporter.errors import StudyError
from reporter.manuscript.compose import compose
from reporter.record.design import Group
from reporter.record.effects import ArmOutcome
from reporter.style.journal import load_style
from reporter.verbs.stored import load_results

OUTCOMES = studies.SIMULATED["outcomes"]
OVER_TIME = OUTCOMES | {"died": OUTCOMES["died"] | {"times": [3], "methods": ["cox", "nnt", "rmst"]}}


def gapped(columns=("marker", "smoker", "stage", "cost", "died"), rows=400):
    frame, rng = studies.simulated(rows), np.random.default_rng(0)
    return frame.assign(**{name: frame[name].mask(rng.random(rows) < 0.15) for name in columns})


def imputed(frame=None, **changes):
    settings = {"missing_covariates": "impute", "imputations": 4} | changes
    return studies.on_simulated(gapped() if frame is None else frame, **settings)


@cache
def matched():
    run = imputed(outcomes=OVER_TIME)
    each = [
        analyse_complete(d.cohort, d.study, run.results.provenance, lambda _: None).results
        for d in run.designs
    ]
    return run, each


def test_estimates_follow_rubins_rules_with_ratios_on_the_log_scale():
    run, each = matched()
    for outcome, scale in (("cost", float), ("stroke", math.log), ("died", math.log)):
        pooled, parts = studies.effect(run.results, outcome), [studies.effect(r, outcome) for r in each]
        values = [scale(e.estimate) for e in parts]
        assert scale(pooled.estimate) == pytest.approx(np.mean(values))
        assert pooled.se**2 == pytest.approx(
            np.mean([e.se**2 for e in parts]) + 1.25 * np.var(values, ddof=1)
        )
    assert studies.effect(run.results, "cost").df < min(studies.effect(r, "cost").df for r in each)
    assert run.results.estimates("cost", "crude") == each[0].estimates("cost", "crude")


def test_risks_curves_and_the_number_needed_agree_with_the_pooled_difference():
    run, each = matched()
    died, difference = run.results.outcomes[2], studies.effect(run.results, "died", "risk_difference")
    control, treated = (arm.risks[0] for arm in died.after)
    assert treated.risk - control.risk == pytest.approx(difference.estimate)
    assert died.numbers_needed[0].limits == pytest.approx([1 / limit for limit in difference.ci])
    curve = died.after[0].curve
    assert curve.risks[np.searchsorted(curve.times, 3, side="right") - 1] == pytest.approx(control.risk)
    assert np.ptp(control.ci) > np.mean([np.ptp(r.outcomes[2].after[0].risks[0].ci) for r in each])


def test_balance_is_averaged_and_its_worst_case_kept():
    run, each = matched()
    smds = [r.variables[1].after.smd for r in each]
    assert run.results.variables[1].after.smd == pytest.approx(np.mean(smds))
    assert run.results.imputation.balance[1].largest.size == max(map(abs, smds))
    assert [sum(shares) for shares in run.results.overlap.after] == pytest.approx([1, 1])


def test_only_missing_covariates_are_filled_and_only_with_values_seen():
    frame = gapped().set_index("id")
    for designed in matched()[0].designs:
        rows, marker = frame.loc[designed.cohort.ids.astype(int)], designed.cohort.covariates["marker"].values
        assert (marker == rows.marker)[rows.marker.notna()].all()
        assert set(marker) == set(rows.marker.dropna())
        np.testing.assert_array_equal(designed.cohort.outcomes["cost"].values, rows.cost)


def test_a_loss_in_one_data_set_is_never_rounded_to_all():
    groups = [Group(value="1", name=None, before=50, after=n, effective_size=n) for n in (50, 50, 50, 49)]
    assert average(groups).after == 49
    assert average(groups[:3]).after == 50


def test_the_record_survives_saving(tmp_path):
    matched()[0].results.save(tmp_path / "results.json")
    assert load_results(tmp_path / "results.json") == matched()[0].results


def test_row_order_workers_and_display_columns_change_nothing_but_the_seed_does(monkeypatch):
    expected = imputed().results.effects
    assert imputed(gapped().sample(frac=1, random_state=1)).results.effects == expected
    assert imputed(seed=2).results.effects != expected
    covariates = studies.SIMULATED["covariates"] | {"visits": {"role": "balance_only"}}
    shown = imputed(
        gapped(("marker", "smoker", "stage", "cost", "died", "visits")), covariates=covariates
    ).results
    assert shown.effects == expected
    assert shown.variables[-1].before.arms[0].missing
    monkeypatch.setattr(datasets, "PARALLEL_ROWS", 0)
    assert imputed().results.effects == expected


def test_with_nothing_missing_it_is_the_complete_case_analysis():
    frame = gapped(["cost"])
    results, plain = imputed(frame).results, studies.on_simulated(frame).results
    assert results == plain
    assert "imput" not in studies.text(results)


THREE_GROUPS = {
    "treatment": {"column": "dose", "control": "none", "groups": ["none", "low", "high"]},
    "score": {"model": "multinomial"},
    "design": {"method": "weighting"},
}
OTHER_OUTCOMES = {
    "cause": {"type": "survival", "time": "years", "unit": "years", "event": "1", "competing": ["2"]},
    "visits": {"type": "count", "time": "years", "unit": "years"},
}
SUPPLIED = {"model": "supplied", "column": "given", "estimated_by": "logistic regression"}


@pytest.mark.parametrize(
    ("changes", "read_as"),
    [
        ({"outcomes": OVER_TIME}, "matching"),
        (
            {"design": {"ratio": 2, "replace": True, "trim": "common_support"}, "outcomes": OTHER_OUTCOMES},
            "matching",
        ),
        ({"design": {"method": "full"}, "score": {"terms": ["spline(marker)"]}}, "matching"),
        ({"design": {"method": "weighting", "censoring_weights": True, "truncate": 0.01}}, "weighting"),
        ({"design": {"method": "stratification"}, "score": SUPPLIED}, "stratification"),
        ({"design": {"method": "adjustment"}}, "outcome_model"),
        (THREE_GROUPS, "weighting"),
    ],
)
def test_every_design_gives_a_manuscript_that_passes_its_audit(changes, read_as, tmp_path):
    draft = compose(imputed(**changes).results, load_style())
    text = draft.main()
    (tmp_path / "paper.qmd").write_text(text, encoding="utf-8")
    audit = audit_file(tmp_path / "paper.qmd")
    assert (audit.design, audit.complete, audit.number_checks) == (read_as, True, ())
    assert "Rubin’s rules" in studies.section(text, "Methods")
    assert "multiply imputed" in studies.section(text, "Abstract")
    assert "averages over" in studies.section(text, "Results")
    assert "white2011chained" in draft.bibliography()
    assert "Imputed Data Sets" in draft.exhibit(draft.exhibits["imputed-balance"])


def test_the_table_of_missing_values_counts_the_data():
    frame = gapped(["marker"])
    draft = compose(imputed(frame).results, load_style())
    gaps = frame.marker.isna()
    cells = [
        f"{part.sum()} ({100 * part.mean():.1f})" for part in (gaps[frame.drug == 1], gaps[frame.drug == 0])
    ]
    [row] = draft.exhibits["missing-values"].body
    assert row[1:3] == cells
    assert row[4] == f"{frame.marker.mean():.1f}"
    assert f"Missing data on HbA1c were imputed for {gaps.sum()} patients" in draft.main()
    assert "chained equations" not in draft.main() + draft.supplement([])


def test_coefficients_of_splines_with_moving_knots_are_not_pooled():
    assert not imputed(score={"terms": ["spline(marker)"]}).results.score.coefficients
    assert imputed(score={"terms": ["spline(age)"]}).results.score.coefficients


def test_an_estimate_that_fails_in_some_data_sets_is_not_pooled():
    run = matched()[0]
    uses = sum(d.sample.person_weights for d in run.designs)
    cohort, frame = run.designs[0].cohort, gapped()
    sometimes = cohort.ids[(cohort.arm == 0) & (uses == 2)].astype(int)[0]
    frame["stroke"] = ((frame.drug == 1) & (frame.stroke == 1) | (frame.id == sometimes)).astype(int)
    results = imputed(frame, imputations=12).results
    failed = results.imputation.failures["stroke"]
    assert 0 < failed < 12
    assert [e.measure for e in results.estimates("stroke")] == ["risk_difference"]
    assert f"could not be obtained in {failed} of the 12 imputed data sets" in studies.text(results)


def test_an_outcome_that_nobody_has_is_no_predictor():
    frame = gapped().assign(cost=lambda f: f.cost.where(f.id <= 3))
    assert "in the propensity score, stroke, and death." in studies.supplement(imputed(frame).results)


@pytest.mark.parametrize(
    ("frame", "changes", "message"),
    [
        (gapped(), {"score": {"refine": True}}, "score.refine would give each imputed data set"),
        (gapped(["given"]), {"score": SUPPLIED}, "supplied score given is missing"),
        (
            gapped(),
            {"outcomes": {"cost": {"type": "continuous", "methods": ["wilcoxon"]}}},
            "no standard error",
        ),
        (gapped().assign(age=lambda f: f.age.where(f.id <= 4)), {}, "age is recorded in 4 of 400"),
        (gapped().assign(age=lambda f: f.age + 100 * f.drug), {}, "imputed data set 1 of 4"),
    ],
)
def test_what_cannot_be_pooled_is_refused(frame, changes, message):
    with pytest.raises(StudyError, match=message):
        imputed(frame, **changes)


def test_a_stratum_that_lacks_a_group_in_some_data_sets_is_said_to_be_left_out():
    run = imputed(gapped(), design={"method": "stratification", "strata": 60})
    used = np.array([[stratum.used for stratum in designed.facts.strata] for designed in run.designs])
    assert (used.any(axis=0) != used.all(axis=0)).any()
    assert run.results.design.estimand == "ate_restricted"
    assert (
        f"excluded {(~used.all(axis=0)).sum()} strata that did not contain patients from both groups"
        in studies.text(run.results)
    )


def test_a_group_that_is_empty_in_one_data_set_keeps_its_events():
    pooled = average([ArmOutcome(n=0), ArmOutcome(n=4, events=2)])
    assert (pooled.n, pooled.events) == (2, 1)


def test_g_methods_are_pooled_with_their_standardized_means():
    design = {"method": "doubly_robust", "bootstrap": {"replicates": 50}}
    results = imputed(design=design, outcomes={"cost": OUTCOMES["cost"]}, imputations=2).results
    pooled = {e.method: e.estimate for e in results.effects if e.analysis != "crude"}
    differences = {s.method: s.means[1] - s.means[0] for s in results.g_methods.outcomes[0].standardized}
    assert len(pooled) >= 3
    assert differences == pytest.approx(pooled)


def test_imbalance_that_the_average_hides_is_reported():
    run, each = matched()
    results, text = run.results, studies.text(run.results)
    counts = Counter(v.name for r in each for v in r.imbalanced("after"))
    hidden = set(counts) - {v.name for v in results.imbalanced("after")}
    (warning,) = (w.message for w in results.warnings if w.code == "imbalance_in_some_imputations")
    assert hidden
    assert all(f"{name} ({counts[name]} of 4)" in warning for name in hidden)
    worst = max((v for r in each for v in r.variables), key=lambda v: v.after.size)
    assert f"in any single data set was {worst.after.size:.2f}, for " in text
    text = studies.supplement(results)  # slight, so the rest is a detail
    assert " showed imbalance at least once" in text
    most = max(counts[name] for name in hidden)
    if sum(counts[name] == most for name in hidden) < min(3, len(hidden)):
        assert f"({most} of 4)" in text
    assert "Although balanced on average" in text


@pytest.mark.parametrize(
    "changes",
    [
        {"score": {"refine": True}},
        {"sensitivity": [{"label": "Refined", "score": {"refine": True}}]},
        {"outcomes": {"cost": {"type": "continuous", "methods": ["paired_t", "wilcoxon"]}}},
    ],
)
def test_a_refusal_comes_before_any_imputation(changes, monkeypatch):
    monkeypatch.setattr("reporter.analysis.imputation.impute", lambda *_: pytest.fail("It imputed."))
    with pytest.raises(StudyError, match="complete_cases"):
        imputed(**changes)
