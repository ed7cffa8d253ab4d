"""What the paper says of outcomes with levels, counts, medians, odds ratios and Fine-Gray, and what it refuses."""

import re
from functools import cache

import numpy as np
import pytest
from statsmodels.stats.multitest import multipletests
from studies import SIMULATED, effect, on_simulated, section, simulated, text

from reporter.errors import DataError, StudyError
from reporter.findings import levels
from reporter.findings.brief import Brief
from reporter.findings.caveats import Weight
from reporter.manuscript.language import grammar
from reporter.masking import shareable
from reporter.study.load import load_study
from reporter.style import resources

GRADES = ["0", "I", "II", "III"]
OUTCOMES = {
    "grade": {"type": "ordinal", "label": "Complication grade", "levels": GRADES},
    "place": {"type": "categorical", "label": "Discharge destination"},
    "visits": {"type": "count", "label": "Number of visits"},
    "stay": {
        "type": "continuous",
        "label": "Hospital stay",
        "unit": "days",
        "methods": ["median_difference"],
    },
    "stroke": {"type": "binary", "label": "Stroke", "methods": ["agresti_min", "odds_ratio"]},
    "cause": {"type": "survival", "label": "Relapse", "time": "years", "unit": "years"}
    | {"event": 1, "competing": 2, "methods": ["cox", "fine_gray"]},
}
GRADE, PLACE, STAY = (OUTCOMES[name] for name in ("grade", "place", "stay"))
WEIGHTING = {"method": "weighting"}


def frame():
    data, rng = simulated(), np.random.default_rng(2)
    noise = rng.logistic(size=len(data))
    return data.assign(
        grade=np.take(GRADES, np.digitize(noise - data.drug, [-1, 0, 1])),
        spread=np.take(GRADES, np.digitize(noise * (1 + 3 * data.drug), [-1, 0, 1])),
        place=np.take(
            ["Home", "Ward", "Hospice"], np.digitize(rng.random(len(data)) - data.drug / 4, [0.4, 0.65])
        ),
        stay=np.ceil(rng.lognormal(2 - 0.4 * data.drug, 0.5)),
    )


@cache
def everything():
    return on_simulated(frame(), outcomes=OUTCOMES, multiplicity="holm").results


def test_the_paper_gives_each_in_its_own_terms():
    paper = text(everything())
    results = section(paper, "Results")
    assert re.search(
        r"complication grade was significantly lower among users.*common odds ratio, 0\.", results
    )
    assert "The test of proportional odds was not significant" in results
    for words in ("a different distribution of discharge destination (*P*", "shorter median hospital stay"):
        assert words in results
    for words in (
        "Rao-Scott",
        "ratio of means and mean difference",
        "Woodruff",
        "Fine-Gray",
        "version of Gray’s test",
    ):
        assert words in section(paper, "Methods")
    assert re.search(r"Fine-Gray model \|.*SHR, ", paper) and re.search(r"Odds ratio \|.*OR, ", paper)


def test_the_counts_of_the_levels_are_those_of_the_data():
    outcome, data = everything().outcomes[0], frame()
    for arm, before in enumerate(outcome.before):
        assert before.counts == data.grade[data.drug == arm].value_counts()[GRADES].tolist()
    assert all(np.allclose(np.divide(arm.counts, arm.n), arm.shares) for arm in outcome.after)


def test_holm_counts_a_categorical_outcome_once():
    results = everything()
    family = [*results.outcomes[1].tests, *(e for o in results.outcomes[1:] for e in results.headlines(o))]
    assert len(family) == 5
    assert [one.p_adjusted for one in family] == pytest.approx(
        multipletests([one.p for one in family], method="holm")[1]
    )


def test_reversed_levels_invert_the_ratio_and_opposed_cuts_reach_the_conclusions():
    outcomes = {"spread": GRADE, "grade": GRADE, "down": GRADE | {"column": "grade", "levels": GRADES[::-1]}}
    results = on_simulated(frame(), outcomes=outcomes, design=WEIGHTING).results
    assert effect(results, "grade").estimate * effect(results, "down").estimate == pytest.approx(1)
    assert [
        (c.kind, c.weight) for c in levels.caveats(Brief(results, grammar(resources.TEMPLATES / "en")))
    ] == [("opposed_odds", Weight.SERIOUS)]
    assert "non_proportional_odds" in [notice.code for notice in results.warnings]


@pytest.mark.parametrize(
    ("listed", "plain"),
    [
        ("0 I II IIIa IIIb IV V", True),
        ("None 1 2 3", True),
        ("6 5 4 3", False),
        ("Good Fair Poor", False),
        ("Improved Unchanged Worse", False),
    ],
)
def test_only_rising_numbers_are_called_higher(listed, plain):
    assert levels.counts_up(listed.split()) == plain


def test_a_small_level_takes_the_whole_distribution_with_it():
    results = everything()
    fewest = min(n for o in results.outcomes[:2] for arm in o.after for n in arm.counts)
    shared = shareable(results.model_copy(update={"min_cell": fewest + 1}))
    for true, shown in zip(results.outcomes[:2], shared.outcomes, strict=False):
        hidden = min(n for arm in true.after for n in arm.counts) == fewest
        assert all(bool(arm.counts or arm.shares) != hidden for arm in shown.after)
        assert any(e.term for e in shared.effects if e.outcome == true.name) != hidden
        assert not any(arm.counts or arm.shares for arm in shown.before)


def test_imputation_pools_the_estimates_and_the_tests():
    data = frame()
    data.loc[::9, "marker"] = np.nan
    settings = {"missing_covariates": "impute", "imputations": 5, "design": WEIGHTING}
    pooled = on_simulated(data, outcomes={"grade": GRADE, "place": PLACE}, **settings).results
    whole = on_simulated(frame(), outcomes={"grade": GRADE, "place": PLACE}, design=WEIGHTING).results
    assert effect(pooled, "grade").estimate == pytest.approx(effect(whole, "grade").estimate, rel=0.1)
    assert [o.tests[0].p < 0.05 for o in pooled.outcomes] == [o.tests[0].p < 0.05 for o in whole.outcomes]


def test_clusters_widen_the_interval_of_a_shared_shift():
    data = frame()
    data["site"] = data.id % 10 * 2 + data.drug
    data["grade"] = np.where(data.site % 3 == 0, "III", data.grade)
    alone, clustered = (
        on_simulated(data, outcomes={"grade": GRADE}, design=WEIGHTING, **more).results
        for more in ({}, {"cluster": "site"})
    )
    for analysis in ("primary", "crude"):
        assert (
            effect(clustered, "grade", analysis=analysis).se
            > 2 * effect(alone, "grade", analysis=analysis).se
        )


def test_a_value_outside_the_levels_is_refused():
    with pytest.raises(DataError, match="III"):
        on_simulated(frame(), outcomes={"grade": GRADE | {"levels": GRADES[:3]}})


@pytest.mark.parametrize(
    ("outcome", "settings", "reason"),
    [
        ({"type": "ordinal"}, {}, "needs levels"),
        (GRADE, {"design": {"method": "standardization"}}, "cannot analyze ordinal"),
        (GRADE, {"bayesian": {}}, "has no model"),
        (GRADE, {"unmeasured": {"e_value": True}}, "no E-value"),
        (PLACE, {"subgroups": ["smoker"]}, "no single estimate"),
        (PLACE, {"sensitivity": [{"label": "w", "design": WEIGHTING}]}, "no single estimate"),
        (PLACE | {"adjust": "all"}, {}, "no single estimate"),
        (STAY, {"subgroups": ["smoker"]}, "no standard error"),
        ({"type": "count", "report_in": "years"}, {}, "count outcome without time"),
        ({"type": "survival", "time": "years", "methods": ["fine_gray"]}, {}, "needs competing"),
    ],
)
def test_what_cannot_work_is_refused(outcome, settings, reason):
    with pytest.raises(StudyError, match=reason):
        load_study(SIMULATED | {"outcomes": {"y": outcome}} | settings)
