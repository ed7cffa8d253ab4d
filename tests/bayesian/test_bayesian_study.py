import math
import re
from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
import studies
from bayesian.sampled import COST, DIED, SHORTER, STROKE, WEIGHTING, audited, run, run_briefly
from scipy import special

from reporter.analysis.bayesian.priors import ScorePriors
from reporter.analysis.bayesian.scores import Scores
from reporter.errors import StudyError
from reporter.manuscript.compose import compose
from reporter.manuscript.summary import summary_sections
from reporter.masking import shareable
from reporter.record.ranges import WITHHELD
from reporter.stats.splines import restricted_cubic
from reporter.study.load import load_study
from reporter.style.journal import load_style
from reporter.verbs.stored import load_results

# Two chains of 100 cannot reach an effective sample size of 400 in the tails.
TOO_SHORT = {"chains": 2, "draws": 100, "warmup": 100}
CONFOUNDER = {
    "prevalence": {"mean": 0.2, "sd": 0.001},
    "with_treatment": {"mean": math.log(4), "sd": 0.001},
    "with_outcome": {"mean": 5, "sd": 0.001},
}


@cache
def weighted():
    return run({"methods": ["two_step", "approximate"]}, COST | STROKE, design=WEIGHTING)


@cache
def regressed():
    methods = ["cut", "an", {"method": "two_step", "design": "stratification"}]
    return run({"methods": methods, "confounder": CONFOUNDER}, COST | STROKE).results


def test_two_step_estimates_match_a_loop_over_the_draws_with_statsmodels():
    found = weighted()
    designed, results = found.designs[0], found.results
    (score,) = Scores(found.designs, designed.study.bayesian, ScorePriors()).posteriors
    arm, y = designed.cohort.arm, designed.cohort.outcomes["cost"].values
    x = score.model.x - score.model.x.mean(axis=0)
    estimates, variances = [], []
    for coef in score.used:
        p = 1 / (1 + np.exp(-coef[0] - x @ coef[1:]))
        fit = sm.WLS(y, np.vander(arm, 2), 1 / np.where(arm, p, 1 - p)).fit()
        estimates.append(fit.params[0])
        variances.append(fit.HC3_se[0] ** 2)
    mean, sd = np.mean(estimates), math.sqrt(np.mean(variances) + np.var(estimates))
    approximate = studies.effect(results, "cost", analysis="bayesian_approximate_weighting")
    assert (approximate.estimate, approximate.se) == pytest.approx((mean, sd), rel=1e-3)
    # The prior is weak, so the posterior has the same moments, within 4 Monte Carlo errors.
    posterior = studies.effect(results, "cost", analysis="bayesian_two_step_weighting")
    assert posterior.estimate == pytest.approx(mean, abs=4 * 1.25 * sd / 1200**0.5)
    assert posterior.se == pytest.approx(sd, rel=4 / 2400**0.5)


def test_the_conventional_numbers_stay_and_nothing_bayesian_has_a_p_value(tmp_path):
    results = weighted().results
    plain = studies.on_simulated(studies.simulated(250), outcomes=COST | STROKE, design=WEIGHTING).results
    assert results.effects[: len(plain.effects)] == plain.effects
    assert {effect.p for effect in results.effects[len(plain.effects) :]} == {None}
    design, text = audited(results, tmp_path)
    assert design == "weighting"
    bayesian = text.split("## Bayesian Analyses")[1].split("\n# ")[0]
    assert "*P*" not in bayesian
    assert "significan" not in bayesian
    assert "approximate 95% interval" in bayesian
    results.save(tmp_path / "results.json")
    assert load_results(tmp_path / "results.json") == results


def test_shuffling_rows_and_dropping_an_outcome_or_method_change_no_number():
    alone = run_briefly(
        {}, frame=studies.simulated(250).sample(frac=1, random_state=0), design=WEIGHTING
    ).results
    name = "bayesian_two_step_weighting"
    assert alone.estimates("cost", name) == weighted().results.estimates("cost", name) != []


def test_the_confounder_takes_off_its_known_bias():
    # Odds of 1/4 among controls and so 1 among the treated: the bias is (0.5 - 0.2) * 5.
    without, given = (
        studies.effect(regressed(), "cost", analysis=f"bayesian_{m}_spline") for m in ("cut", "confounded")
    )
    assert without.estimate - given.estimate == pytest.approx(1.5, abs=0.1)


def test_a_conditional_odds_ratio_stands_apart_from_the_relative_risks(tmp_path):
    assert audited(regressed(), tmp_path)[0] == "matching"
    assert "the outcome feeds back into the score" in studies.supplement(regressed())
    table = compose(regressed(), load_style()).exhibits["bayesian"]
    assert [row.cells[0] for row in table.rows][-6:] == [
        "Stroke: marginal relative risk",
        "Conventional",
        "Bayesian, feedback cut, spline",
        "Bayesian two-step, stratification",
        "Stroke: adjusted odds ratio",
        "Bayesian, feedback cut, spline",
    ]
    assert table.rows[-1].cells[4] == "NA"


def test_other_journals_get_their_own_spelling_and_intervals():
    text = compose(regressed(), load_style("lancet")).main()
    assert "sceptical prior" in text
    assert re.search(r"95%.CrI.\d·\d–\d·\d", text)


def test_chains_that_did_not_converge_give_no_estimate_anywhere(tmp_path):
    results = run(TOO_SHORT | {"methods": ["two_step", "approximate", "joint"]}).results
    assert not [effect for effect in results.effects if effect.analysis.startswith("bayesian")]
    assert "bayesian_unconverged" in [notice.code for notice in results.warnings]
    text = audited(results, tmp_path)[1]
    for heading in ("Abstract", "Results"):
        assert "did not converge" in studies.section(text, heading)
        assert not re.search("CrI|posterior probability|draws of the score", studies.section(text, heading))


def test_posteriors_are_mixed_over_imputed_data_sets(tmp_path):
    frame = studies.simulated(250)
    frame["marker"] = frame.marker.mask(np.arange(250) % 5 == 0)
    section = {"methods": ["two_step", "cut"]}
    found = run_briefly(section, frame=frame, design=WEIGHTING, missing_covariates="impute", imputations=3)
    results, weighted_fits, regressions = found.results, [], []
    scores = Scores(found.designs, found.designs[0].study.bayesian, ScorePriors()).posteriors
    for designed, score in zip(found.designs, scores, strict=True):
        arm, y = designed.cohort.arm, designed.cohort.outcomes["cost"].values
        knots = np.quantile(designed.score.values, [0.05, 0.35, 0.65, 0.95])
        for coef in np.concatenate(score.coef)[::2]:
            p = special.expit(score.model.logit(coef))
            weighted_fits.append(np.polyfit(arm, y, 1, w=np.where(arm, p, 1 - p) ** -0.5)[0])
            x = np.column_stack([arm, np.vander(p, 2), restricted_cubic(p, knots)])
            regressions.append(np.linalg.lstsq(x, y)[0][0])
    for name, each in (("two_step_weighting", weighted_fits), ("cut_spline", regressions)):
        mixture = studies.effect(results, "cost", analysis=f"bayesian_{name}")
        assert mixture.estimate == pytest.approx(np.mean(each), abs=4 * 1.25 * mixture.se / 1200**0.5)
    assert results.bayesian.mixed == 1200
    assert "mixed the posterior draws" in studies.supplement(results)
    audited(results, tmp_path)


def test_sparse_and_absent_events_are_owned_up_to(tmp_path):
    frame = studies.simulated(250).assign(never=0)
    frame["stroke"] *= 1 - frame.drug
    results = run_briefly(SHORTER, STROKE | {"never": {"type": "binary"}}, frame, design=WEIGHTING).results
    text = audited(results, tmp_path)[1]
    assert "depend heavily on the prior" in text
    assert "because of a lack of events under at least 1 draw of the score" in text


@pytest.mark.parametrize(
    ("section", "changes", "message"),
    [
        ({"methods": ["jiont"]}, {}, "Did you mean joint"),
        ({"methods": ["cut", {"method": "cut", "form": "spline"}]}, {}, "repeats an earlier method"),
        ({"methods": [{"method": "cut", "design": "full"}]}, {}, "has no effect on cut"),
        ({"methods": [{"method": "an", "form": "strata"}]}, {}, "has no effect on an"),
        ({"methods": "joint"}, {"outcomes": DIED}, "needs a continuous or binary outcome"),
        ({"methods": "two_step"}, {"design": {"method": "adjustment"}}, "or use cut"),
        ({}, {"design": {"distance": "mahalanobis"}}, "does not match on the score"),
        ({"priors": {"effect": {"cots": {"mean": 0, "sd": 1}}}}, {}, "Did you mean cost"),
        ({"priors": {"effect": {"cost": {"mean": 0}}}}, {}, "give mean and sd"),
        ({"priors": {"effect": {"died": {"low": -1, "high": 1}}}}, {}, "must be above 0"),
        ({"methods": "approximate", "priors": {"effect": {"cost": {"low": 0, "high": 1}}}}, {}, "no effect"),
        ({"confounder": CONFOUNDER}, {"outcomes": DIED}, "continuous or binary primary outcome"),
        ({"confounder": CONFOUNDER | {"prevalence": {"mean": 0.1, "sd": 0.4}}}, {}, "sd below 0.3"),
    ],
)
def test_settings_that_make_no_sense_are_refused(section, changes, message):
    with pytest.raises(StudyError, match=message):
        load_study(studies.SIMULATED | changes | {"bayesian": section})


def test_a_prior_for_no_coefficient_is_refused_with_the_choices():
    with pytest.raises(StudyError, match=r"stage is not a coefficient.*stage=II, stage=III"):
        run({"priors": {"score": {"stage": {"mean": 0, "sd": 1}}}})


def with_score_converged(results, converged):
    record = results.model_dump()
    for posterior in (p for a in record["bayesian"]["analyses"] for p in a["posteriors"]):
        posterior["score"] |= {"converged": converged, "rhat": 1.009 if converged else 1.2, "ess_tail": 401}
    return type(results).model_validate(record)


def test_the_worst_diagnostics_in_the_text_are_those_of_the_table():
    joint = run_briefly({"methods": ["an"], "draws": 1000}).results
    text = studies.text(with_score_converged(joint, True))
    details = studies.supplement(with_score_converged(joint, True))
    assert "(largest R-hat, 1.009; smallest effective sample size, 401)" in details
    assert "caution" not in text
    text = studies.text(with_score_converged(joint, False))
    details = studies.supplement(with_score_converged(joint, False))
    assert "The chains of the effects met these criteria" in details
    assert "read with caution" in studies.section(text, "Abstract")
    assert "An increase is a higher mean among users" in text + details


def test_the_summary_gives_the_bayesian_estimates():
    draft = compose(regressed(), load_style())
    cells = [cell for row in dict(summary_sections(draft))["Bayesian estimates"].rows for cell in row.cells]
    effect = studies.effect(regressed(), "cost", analysis="bayesian_cut_spline")
    assert draft.page.cell(draft.page.effect(effect)) in cells


def test_withheld_balance_over_draws_is_not_a_share_of_zero():
    frame = studies.simulated(250)
    frame["smoker"] = (frame.groupby("drug").cumcount() < 3).astype(int)
    results = run_briefly(SHORTER | {"methods": ["two_step"]}, COST, frame, design=WEIGHTING).results
    assert results.bayesian.analyses[0].design.checked
    shared = shareable(results.model_copy(update={"min_cell": 5}))
    assert shared.bayesian.analyses[0].design.all_balanced == WITHHELD
    assert "Among posterior draws of the score" not in studies.text(shared)


def test_under_min_cell_the_estimates_stay_unless_events_are_few(tmp_path):
    results = weighted().results
    shared = shareable(results.model_copy(update={"min_cell": 3}))
    sentence = re.search(r"In the two-step Bayesian analysis.*?% that", audited(results, tmp_path)[1])[0]
    assert sentence in audited(shared, tmp_path)[1]
    frame = studies.simulated(250)
    frame["stroke"] *= (frame.drug == 0) | (frame.groupby("drug").stroke.cumsum() <= 2)
    few = run({"methods": ["two_step"]}, COST | STROKE, frame, design=WEIGHTING).results
    shared = shareable(few.model_copy(update={"min_cell": 5}))
    assert "bayesian_two_step" in few.model_dump_json()
    assert "bayesian_two_step" not in shared.model_dump_json()
    assert "posterior probability" not in studies.text(shared)
