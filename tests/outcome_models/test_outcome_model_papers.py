"""What a paper says of regression on the covariates, and what it withholds."""

import re
from functools import cache

import numpy as np
from studies import SIMULATED, on_simulated, simulated, supplement, text

from reporter.analysis.few_values import exposures
from reporter.audit.appraise import audit_passages
from reporter.audit.document import passages
from reporter.audit.readers.markdown import read_markdown
from reporter.findings import regression
from reporter.findings.caveats import Weight
from reporter.manuscript.compose import page_of
from reporter.masking import shareable
from reporter.record.results import Results
from reporter.style.journal import load_style

COST, STROKE, DIED = SIMULATED["outcomes"].values()
REGRESSION = {"method": "regression"}
TABLED = {"regression_table": True}


def caveats(results):
    return {c.kind: c.weight for c in regression.caveats(page_of(results, load_style()).brief)}


def test_a_regression_paper_never_speaks_of_a_score_and_audits_as_having_none():
    frame = simulated(300)
    frame.loc[::9, "marker"] = frame.loc[::11, "cost"] = np.nan
    results = on_simulated(
        frame,
        covariates=SIMULATED["covariates"] | {"visits": {"role": "balance_only", "label": "Visits"}},
        outcomes={"died": DIED | TABLED | {"landmark": 0.1}, "cost": COST},
        design=REGRESSION,
        missing_covariates="impute",
        imputations=2,
        subgroups=["smoker"],
        sensitivity=[{"label": "Older", "eligibility": [{"column": "age", "min": 50}]}],
    ).results
    main = text(results)
    assert not re.findall(
        r"(?i).{0,60}(?:propensity|\bscores?\b|matched|weight).{0,30}", main + supplement(results)
    )
    assert "adjusted hazard ratio" in main and "(conditional estimates)" in main
    assert "The covariates were chosen to adjust the comparison for statin use" in main
    assert audit_passages("paper", passages(read_markdown(main.encode()))).design == "none"
    assert Results.model_validate_json(results.model_dump_json()).analyses == results.analyses


@cache
def adjusted():
    return on_simulated(outcomes={"died": DIED | TABLED | {"adjust": ["age", "stage"]}}).results


def test_further_adjustment_has_its_methods_results_and_table():
    main = text(adjusted())
    assert (
        "we also adjusted for age and stage, using Cox regression. This model used the same variance estimator."
        in main
    )
    assert re.search(r"After further adjustment for age and stage, .*\(adjusted HR for death, 0\.61", main)
    rows = [re.sub(r"\\|&emsp;", "", line) for line in main.splitlines() if line.startswith("|")]
    assert "| I | 1 (reference) |  | 1 (reference) |  |" in rows
    assert any(row.startswith("| Age, per 10 years | 1.23 (") for row in rows)


def test_an_adjusted_estimate_that_undoes_the_result_is_a_caveat():
    def with_adjusted(estimate, ci, p):
        update = {"estimate": estimate, "ci": ci, "p": p}
        effects = [e.model_copy(update=update) if e.analysis == "adjusted" else e for e in adjusted().effects]
        return adjusted().model_copy(update={"effects": effects})

    assert caveats(adjusted()) == {}
    assert caveats(with_adjusted(0.9, (0.7, 1.2), 0.4)) == {"adjustment_differs": Weight.MODERATE}
    assert "significant in the opposite direction" in text(with_adjusted(1.5, (1.2, 1.9), 0.001))


def test_few_events_for_the_terms_weigh_by_how_few():
    def weight(rows):
        results = on_simulated(simulated(rows), design=REGRESSION, outcomes={"stroke": STROKE}).results
        return sum(arm.events for arm in results.outcomes[0].after) // 6, caveats(results).get("overfitted")

    (very_few, serious), (few, minor), (enough, none) = map(weight, (90, 200, 400))
    assert very_few < 5 <= few < 10 <= enough
    assert (serious, minor, none) == (Weight.SERIOUS, Weight.MINOR, None)


def masked(frame, **changes):
    made = on_simulated(frame, **changes)
    return shareable(made.results.model_copy(update={"min_cell": 11}), exposures(made.designs, 11))


def test_a_level_with_few_events_has_no_row_under_min_cell():
    frame = simulated()
    late = frame.index[frame["stage"] == "III"]
    frame.loc[late, "stroke"] = (np.arange(len(late)) < 4).astype(int)
    shown = masked(frame, design=REGRESSION, outcomes={"stroke": STROKE | TABLED})
    assert {e.term for e in shown.effects} == {None, "age", "marker", "smoker=Yes"}
    assert "stage=" not in shown.model_dump_json()
    assert all(
        p.smallest is None or p.smallest.high is None
        for p in shown.analyses["regression"].models[0].predictors
    )
    assert re.search(r"\| Stage \| masked \|", text(shown))


def test_a_masked_record_does_not_say_that_events_were_too_few_for_the_terms():
    frame = simulated()
    frame["stroke"] = frame.groupby("drug").cumcount().lt(4).astype(int)
    shown = masked(frame, design=REGRESSION, outcomes={"stroke": STROKE | TABLED})
    assert not shown.effects
    assert not re.search("few.for.terms", shown.model_dump_json())


def test_an_outcome_with_two_models_is_named_once_and_each_model_has_its_ties():
    frame = simulated(300)
    frame["died"] *= 1 + (frame["id"] % 3 == 0)
    both = {"event": 1, "competing": 2, "label": "Relapse", "methods": ["cox", "fine_gray"], "adjust": "all"}
    results = on_simulated(
        frame.assign(year=1990 + frame["id"] % 9),
        covariates=SIMULATED["covariates"] | {"year": {"label": "Year of diagnosis"}},
        outcomes={"died": DIED | TABLED | both, "cost": COST},
    ).results
    paper = text(results) + supplement(results)
    assert not re.search("relapse,? (and )?relapse", paper)
    assert "cause-specific Cox and Fine-Gray regression for relapse" in paper
    assert "In Cox models, tied event times were handled by the Efron" in paper
    assert "Year of diagnosis, per 1 year" in paper and "HbA1c, per 1 percentage point |" in paper


def test_a_clustered_regression_paper_compares_like_with_like_and_says_nothing_twice():
    frame = simulated(400)
    results = on_simulated(
        frame.assign(hospital=frame["id"] % 12),
        cluster="hospital",
        design=REGRESSION,
        outcomes={"stroke": STROKE | TABLED},
        subgroups=["smoker"],
        sensitivity=[{"label": "Matched", "design": {"exact": ["hospital"]}}],
    ).results
    main, more = text(results), supplement(results)
    assert "The unadjusted odds ratio was" in main and re.search(r"\| Unadjusted \|.*\| Odds ratio \|", more)
    (note,) = (line for line in main.splitlines() if "Each univariable estimate" in line)
    assert note.count("cluster") == 1
    assert "SMD" not in next(line for line in more.splitlines() if line.startswith("| Subgroup"))
    assert audit_passages("paper", passages(read_markdown(main.encode()))).complete
