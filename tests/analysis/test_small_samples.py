"""Few people, few events, and none in one group."""

from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint
from studies import SIMULATED, effect, on_simulated, section, simulated, text
from subsets import by_default

from reporter import methods
from reporter.analysis.effects import observe
from reporter.audit import audit_file
from reporter.masking import shareable
from reporter.stats.cox import exact_logrank
from reporter.stats.risks import Risk, TwoRisks

STROKE, COST = ({name: SIMULATED["outcomes"][name]} for name in ("stroke", "cost"))


def counted(events, people):
    risk = events / people
    return Risk(risk, risk * (1 - risk) / people, people)


@pytest.mark.parametrize("table", [(56, 70, 48, 80), (5, 56, 0, 29), (0, 1440, 22, 1440), (10, 10, 0, 20)])
def test_independent_risks_get_newcombe_s_interval(table):
    found = TwoRisks(counted(*table[:2]), counted(*table[2:]), 0, None).difference()
    assert found.ci == approx(confint_proportions_2indep(*table, method="newcomb", compare="diff"))


def test_a_ratio_s_limits_are_where_the_scaled_difference_reaches_zero():
    low, high = TwoRisks(counted(9, 40), counted(3, 55), 0, None).ratio().ci
    a, b = 9 / 40, 3 / 55
    (a_low, a_high), (b_low, b_high) = (proportion_confint(*n, method="wilson") for n in ((9, 40), (3, 55)))
    assert a - low * b == approx(np.hypot(a - a_low, low * (b_high - b)))
    assert high * b - a == approx(np.hypot(a_high - a, high * (b - b_low)))


def test_ratio_difference_and_p_value_always_agree():
    rng = np.random.default_rng(0)
    for _ in range(300):
        a, b = (
            Risk(p, p * (1 - p) / rng.uniform(3, 90), rng.uniform(3, 90)) for p in rng.uniform(0.01, 0.99, 2)
        )
        both = TwoRisks(a, b, rng.uniform(-0.9, 0.9) * np.sqrt(a.variance * b.variance), rng.uniform(2, 99))
        difference, ratio = both.difference(), both.ratio()
        assert (difference.ci[0] < 0 < difference.ci[1]) == (ratio.ci[0] < 1 < ratio.ci[1]) == (both.p > 0.05)
        assert 0 < ratio.ci[0] < ratio.value < ratio.ci[1]


def test_weighting_by_a_known_score_has_the_hc3_variance():
    frame = simulated(80)
    score = {"model": "supplied", "column": "given", "estimated_by": "logistic regression"}
    found = effect(
        on_simulated(frame, design={"method": "weighting"}, score=score, outcomes=COST).results, "cost"
    )
    weights = np.where(frame.drug, 1 / frame.given, 1 / (1 - frame.given))
    fit = sm.WLS(frame.cost, sm.add_constant(frame.drug), weights).fit(cov_type="HC3")
    assert (found.estimate, found.se) == approx((fit.params.drug, fit.bse.drug))
    assert found.ci[1] - found.estimate == approx(stats.t.ppf(0.975, found.df) * found.se)
    assert found.df < frame.drug.sum() * 2


@pytest.mark.parametrize(
    "changes",
    [
        {"design": {"method": "weighting"}},
        {"design": {"method": "weighting", "estimand": "att"}, "score": {"model": "probit"}},
        {
            "design": {"method": "weighting", "estimand": "ato"},
            "score": {"model": "multinomial"},
            "treatment": {"column": "dose", "groups": ["none", "low", "high"], "control": "none"},
        },
    ],
)
def test_with_an_estimated_score_it_is_near_the_jackknife_of_the_whole_analysis(changes):
    from reporter.analysis.design import apply_design
    from reporter.analysis.score import fit_score

    changes = changes | {"covariates": ["age", "marker", "smoker"]}
    run = on_simulated(simulated(150), outcomes=COST, **changes)
    cohort, study = run.designs[0].cohort, run.designs[0].study

    def without(person):
        rest = cohort.take(np.delete(np.arange(len(cohort)), person))
        data = observe(apply_design(rest, study, fit_score(rest, study)), "cost")
        return data.mean(1)[0] - data.mean(0)[0]

    found = effect(run.results, "cost")
    jackknife = np.linalg.norm([without(person) - found.estimate for person in range(len(cohort))])
    plain = on_simulated(
        simulated(150), outcomes=COST, **changes | {"design": changes["design"] | {"small_sample": False}}
    )
    assert abs(found.se - jackknife) < abs(effect(plain.results, "cost").se - jackknife) / 3


def test_clustered_pairs_have_the_variance_of_the_paired_t_test():
    outcomes = {"cost": COST["cost"] | {"methods": ["paired_t", "weighted"]}}
    paired, clustered = on_simulated(simulated(60), outcomes=outcomes).results.estimates("cost")
    assert clustered.se == approx(paired.se)


def test_four_deaths_against_none_are_not_significant():
    frame = simulated(120)
    designed = on_simulated(frame, outcomes=COST).designs[0]
    controls = designed.cohort.ids[designed.sample.people[designed.sample.arm == 0]].astype(int)
    results = on_simulated(frame.assign(stroke=frame.id.isin(controls[:4]) * 1), outcomes=STROKE).results
    found = effect(results, "stroke")
    assert (found.measure, found.p, found.excludes_null) == ("risk_difference", approx(0.125), False)
    assert "was not significantly associated with stroke" in text(results)
    assert "using the exact McNemar test" in text(results)


DESIGNS = [
    *(
        {"method": method}
        for method, design in methods.DESIGNS.items()
        if design.uses_score and design.shape != "triplets"
    ),
    {"ratio": 2},
    {"replace": True},
    {"distance": "mahalanobis"},
]
USUAL = [*product(DESIGNS, [True]), ({"method": "nearest"}, False), ({"method": "weighting"}, False)]


@pytest.mark.parametrize(
    ("design", "small_sample"), by_default(product(DESIGNS, [True, False]), USUAL), ids=str
)
def test_no_events_in_one_group_still_gives_a_difference_and_tests(design, small_sample, tmp_path):
    frame = simulated().assign(stroke=lambda f: f.stroke * (1 - f.drug), died=lambda f: f.died * (1 - f.drug))
    if methods.DESIGNS[design.get("method", "nearest")].models_outcome:
        design = design | {"bootstrap": 30}
    outcomes = {"died": SIMULATED["outcomes"]["died"]} | STROKE
    results = on_simulated(frame, design=design | {"small_sample": small_sample}, outcomes=outcomes).results
    found = effect(results, "stroke")
    assert found.measure == "risk_difference" and found.p < 0.01
    assert found.ci[0] < -frame.stroke[frame.drug == 0].mean() < found.ci[1] < 0
    assert [test.p < 0.001 for test in results.outcomes[0].tests if test.name == "exact_logrank"] == [True]
    page = text(results)
    abstract = section(page, "Abstract")
    # A g-method's headline is the difference in risk, which has a test of its own.
    tested = "risk difference, −7" if results.g_methods else "exact log-rank *P* \\< .001"
    assert tested in abstract
    found = "a lower risk of death" if results.g_methods else "longer survival"
    assert f"In this observational study, statin use was associated with {found}" in abstract
    (tmp_path / "paper.qmd").write_text(page, encoding="utf-8")
    assert audit_file(tmp_path / "paper.qmd").missing == []


def test_the_exact_logrank_test_is_fisher_s_when_all_events_tie():
    other = np.arange(50) < 30
    event = np.arange(50) < 6
    found = exact_logrank(np.where(event, 1.0, 2.0), event, other, np.ones(50), None)
    assert found == approx(2 * stats.fisher_exact([[6, 24], [0, 20]], alternative="greater").pvalue)


def test_imputed_data_sets_keep_the_lopsided_interval():
    frame = simulated(300).assign(stroke=lambda f: f.stroke * (1 - f.drug) * (f.id % 4 == 0))
    design = {"method": "weighting", "estimand": "ato"}
    whole = effect(on_simulated(frame, design=design, outcomes=STROKE).results, "stroke")
    frame.loc[:5, "age"] = np.nan
    study = {"missing_covariates": "impute", "imputations": 3}
    pooled = effect(on_simulated(frame, design=design, outcomes=STROKE, **study).results, "stroke")
    assert pooled.ci == approx(whole.ci, abs=0.004)
    assert (pooled.p < 0.05) == pooled.excludes_null


@pytest.mark.parametrize(
    ("slope", "estimand", "unreliable"),
    [(0.25, "ate", True), (0.25, "att", True), (0.25, "ato", False), (0.05, "ate", False)],
)
def test_the_abstract_says_when_weights_cannot_be_trusted(slope, estimand, unreliable):
    frame = simulated()
    frame["drug"] = (np.random.default_rng(0).logistic(size=len(frame)) < slope * (frame.age - 60)).astype(
        int
    )
    results = on_simulated(frame, design={"method": "weighting", "estimand": estimand}, outcomes=COST).results
    assert ("confidence intervals are unreliable" in section(text(results), "Abstract")) == unreliable


@pytest.mark.parametrize("imputed", [{}, {"missing_covariates": "impute", "imputations": 2}])
@pytest.mark.parametrize("event", [0, 1])
def test_one_person_with_all_the_weight_gives_a_paper_that_says_so(event, imputed):
    frame = simulated()
    lone = frame.index[frame.drug == 0][0]
    frame.loc[lone, ["given", "stroke", "died"]] = 1 - 1e-10, event, event
    frame.loc[30:60, "age"] = np.nan
    score = {"model": "supplied", "column": "given", "estimated_by": "logistic regression"}
    outcomes = SIMULATED["outcomes"] | {"died": SIMULATED["outcomes"]["died"] | {"times": [2]}}
    results = on_simulated(
        frame, design={"method": "weighting"}, score=score, outcomes=outcomes, **imputed
    ).results
    assert not effect(results, "stroke", "risk_difference").excludes_null
    assert "confidence intervals are unreliable" in section(text(results), "Abstract")


@pytest.mark.parametrize(
    "design", [{}, {"method": "weighting"}, {"method": "doubly_robust", "bootstrap": 30}]
)
def test_a_difference_in_risks_stays_within_what_their_own_limits_allow(design):
    frame = simulated(200).assign(died=lambda f: f.died * (1 - f.drug))
    results = on_simulated(
        frame, design=design, outcomes={"died": SIMULATED["outcomes"]["died"] | {"times": [1]}}
    ).results
    control, treated = (arm.risks[0].ci for arm in results.outcomes[0].after)
    low, high = effect(results, "died", "risk_difference").ci
    assert treated[0] - control[1] - 1e-12 <= low < high <= treated[1] - control[0]


def test_a_masked_estimate_is_still_described_by_the_method_that_ran():
    frame = simulated().assign(stroke=lambda f: (f.id % 40 == 0) * 1)
    results = on_simulated(frame, outcomes=COST | STROKE).results
    shared = shareable(results.model_copy(update={"min_cell": 11}))
    assert effect(results, "stroke").interval == "exact" and not shared.estimates("stroke")
    assert "the exact McNemar test" in text(shared) and "Agresti" not in text(shared)


def test_an_interval_that_would_give_away_a_few_censored_people_is_masked():
    frame = simulated(1500)
    frame.loc[frame.query("died == 0 and drug == 1").index[:3], "years"] = 0.5
    outcomes = {"died": SIMULATED["outcomes"]["died"] | {"times": [1.5, 5]}}
    results = on_simulated(frame, outcomes=outcomes).results
    assert 0 < results.outcomes[0].after[1].risks[0].censored <= 3
    shared = shareable(results.model_copy(update={"min_cell": 11}))
    assert [(risk.time, risk.censored) for risk in shared.outcomes[0].after[1].risks] == [(5, None)]
    assert [e.time for e in shared.estimates("died") if e.time] == [5]
