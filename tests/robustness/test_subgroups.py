"""Subgroups and the test of interaction."""

import re

import numpy as np
import pytest
from scipy import stats
from studies import SIMULATED, effect, on_simulated, section, simulated, supplement, text

from reporter.errors import StudyError
from reporter.manuscript.compose import compose
from reporter.masking import shareable
from reporter.style.figures import figure_style
from reporter.style.journal import load_style

COST, STROKE, DIED = SIMULATED["outcomes"].values()

WEIGHTING = {"method": "weighting"}
THREE_GROUPS = {
    "treatment": {
        "column": "dose",
        "control": "none",
        "groups": {"none": "nonusers", "low": "A", "high": "B"},
    },
    "score": {"model": "multinomial"},
    "design": WEIGHTING,
}


def level_effects(results, group=1):
    return [
        effect(results, results.by_role[0].name, analysis=level.analysis, group=group)
        for level in results.reviewer.subgroups[0].levels
    ]


def with_site(sites):
    frame = simulated()
    covariates = SIMULATED["covariates"] | {"site": {"label": "Site", "role": "balance_only"}}
    return {"frame": frame.assign(site=sites(frame)), "covariates": covariates, "subgroups": "site"}


@pytest.mark.parametrize(
    "changes",
    [{}, {"data": {}}, {"design": {"order": "random"}, "seed": 7}, {"design": WEIGHTING}, THREE_GROUPS],
)
def test_each_estimate_is_that_of_the_level_run_by_itself(changes):
    frame = simulated().round({"age": -1, "marker": 0})  # many ties
    results = on_simulated(frame, subgroups="stage", **changes).results
    for level in results.reviewer.subgroups[0].levels:
        alone = on_simulated(
            frame, eligibility=[{"column": "stage", "one_of": level.level}], **changes
        ).results
        expected = [
            e.model_copy(update={"analysis": level.analysis}) for e in alone.headlines(alone.outcomes[0])
        ]
        assert results.estimates("cost", level.analysis) == expected
        assert level.imbalanced == [variable.name for variable in alone.imbalanced("after")]


def test_shuffling_the_rows_changes_nothing():
    first, second = (
        on_simulated(frame, subgroups="stage").results
        for frame in (simulated(), simulated().sample(frac=1, random_state=0))
    )
    assert (first.reviewer, first.effects) == (second.reviewer, second.effects)


@pytest.mark.parametrize("variable", ["smoker", "stage"])
@pytest.mark.parametrize("outcome", [{"cost": COST}, {"died": DIED}])
def test_the_interaction_is_the_wald_test_of_the_contrasts(variable, outcome):
    results = on_simulated(outcomes=outcome, subgroups=variable).results
    effects, (test,) = level_effects(results), results.reviewer.subgroups[0].interactions
    values = np.array([np.log(e.estimate) if e.is_ratio else e.estimate for e in effects])
    contrasts = np.diff(np.eye(len(effects)), axis=0)
    covariance = contrasts @ np.diag([e.se**2 for e in effects]) @ contrasts.T
    statistic = contrasts @ values @ np.linalg.solve(covariance, contrasts @ values)
    assert (test.statistic, test.df) == (pytest.approx(statistic), len(effects) - 1)
    assert test.p == pytest.approx(stats.chi2.sf(statistic, len(effects) - 1))


def test_a_real_interaction_is_found_and_described():
    frame = simulated().assign(cost=lambda f: f.cost + 5 * f.drug * f.smoker)
    results = on_simulated(frame, subgroups=["smoker", "stage"]).results
    paper, (_, smokers) = text(results), level_effects(results)
    assert "of 2 subgroup variables, the association with cost differed by smoking (*P* \\< .001" in section(
        paper, "Abstract"
    )
    assert re.search(
        rf"was {smokers.estimate:.1f} euros \([^)]*\) [\w ]+ who were smokers", section(paper, "Results")
    )
    assert "did not differ significantly by stage" in paper


def test_a_shift_without_a_standard_error_is_tested_too():
    tests = [
        on_simulated(outcomes={"cost": COST | {"methods": method}}, subgroups="smoker")
        .results.reviewer.subgroups[0]
        .interactions[0]
        for method in ("wilcoxon", "paired_t")
    ]
    assert tests[0].statistic ** 0.5 == pytest.approx(tests[1].statistic ** 0.5, abs=0.5)


def test_small_levels_and_missing_values_are_reported():
    sites = with_site(
        lambda f: np.select([f.id <= 12, f.id <= 20, f.id % 2 == 0], ["a|b", None, "East"], "West")
    )
    results = on_simulated(**sites).results
    (subgroups,), paper = results.reviewer.subgroups, text(results)
    assert [level.failure for level in subgroups.levels] == ["too_small", None, None]
    assert subgroups.interactions[0].df == 1
    assert "for the “a\\|b” site subgroup (12 patients) because of small numbers" in paper
    assert "left out 8 patients with no value for site" in paper
    rows = compose(results, load_style()).exhibits["subgroups"].body
    assert [row[-2] for row in rows if row[0] == "a|b"] == ["Too small"]


def test_one_level_with_an_estimate_gives_no_test():
    results = on_simulated(**with_site(lambda f: np.where(f.id <= 12, "East", "West"))).results
    assert not results.reviewer.subgroups[0].interactions
    assert "estimate to test whether the association differed by site" in text(results)


def test_a_level_whose_groups_have_nothing_in_common_is_reported():
    apart = with_site(lambda f: np.where(f.smoker == f.drug, "East", "West"))
    results = on_simulated(**apart).results
    assert [level.failure for level in results.reviewer.subgroups[0].levels] == ["design", "design"]
    assert "a failure to fit the models" in text(results)


def with_a_rare_stage():
    """Four smokers have it, all untreated; among the others, both groups do."""
    frame = simulated()
    rare = frame.groupby(["smoker", "drug"]).head(4).query("smoker + drug < 2").index
    frame.loc[rare, "stage"] = "IV"
    return frame


@pytest.mark.parametrize("design", [{}, WEIGHTING, {"method": "standardization", "bootstrap": 20}])
def test_a_rare_level_in_one_group_costs_only_its_own_people(design):
    frame, smokers = with_a_rare_stage(), {"column": "smoker", "one_of": 1}
    study = {"design": design, "outcomes": {"cost": SIMULATED["outcomes"]["cost"]}}
    variant = {"label": "Smokers", "eligibility": [smokers]}
    results = on_simulated(frame, subgroups="smoker", sensitivity=[variant], **study).results
    without = on_simulated(frame.query("smoker == 1 and stage != 'IV'"), **study).results
    for repeat in (results.reviewer.subgroups[0].levels[1], results.reviewer.sensitivity[0]):
        assert (repeat.left_out, repeat.firth) == (4, False)
        assert results.estimates("cost", repeat.analysis)[0].estimate == pytest.approx(
            without.effects[0].estimate
        )
    assert results.score.model == "logistic"
    assert (
        supplement(results).count(
            "we left out 4 patients in a category that the other group lacked (“IV” for stage)."
        )
        == 2
    )
    shared = supplement(shareable(results.model_copy(update={"min_cell": 11})))
    assert "we left out patients in categories that the other group lacked." in shared


def test_a_value_that_separates_one_level_gives_it_alone_firth_s_penalty():
    frame = simulated()
    frame["flag"] = np.where(frame.smoker == 1, frame.drug * (frame.id % 9 == 0), frame.id % 5) * frame.marker
    results = on_simulated(
        frame, covariates=SIMULATED["covariates"] | {"flag": {}}, subgroups="smoker"
    ).results
    assert [(level.firth, level.failure) for level in results.reviewer.subgroups[0].levels] == [
        (False, None),
        (True, None),
    ]
    assert "the score came from logistic regression with Firth’s penalty" in supplement(results)


def test_each_of_several_groups_has_its_own_test():
    results = on_simulated(subgroups="smoker", **THREE_GROUPS).results
    for test in results.reviewer.subgroups[0].interactions:
        a, b = level_effects(results, test.group)
        assert test.p == pytest.approx(2 * stats.norm.sf(abs(a.estimate - b.estimate) / np.hypot(a.se, b.se)))
    assert re.search(
        "For A vs nonusers, the association [^:]* did not differ significantly by", text(results)
    )
    assert re.search(
        "For B vs nonusers, the association [^:]* did not differ significantly by", text(results)
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"subgroups": "age"}, "role: balance_only"),
        (
            {"subgroups": "age", "covariates": {"age": {"type": "continuous"}, "stage": {}}},
            "role: balance_only",
        ),
        ({"subgroups": "stag"}, "Did you mean stage"),
        ({"subgroups": ["stage", "stage"]}, "listed twice"),
        ({"subgroups": "stage", "covariates": ["stage"]}, "only covariate"),
        ({"subgroups": "stage", "eligibility": [{"column": "stage", "one_of": "I"}]}, "Remove it here"),
    ],
)
def test_a_mistaken_subgroup_is_refused(changes, message):
    with pytest.raises(StudyError, match=message):
        on_simulated(**changes)


def test_the_forest_plot_names_each_variable_once_with_its_test():
    results = on_simulated(outcomes={"cost": SIMULATED["outcomes"]["cost"]}, subgroups=["stage"]).results
    draft = compose(results, load_style())
    with figure_style():
        figure = draft.exhibits["subgroups-forest"].draw()
    words = [text.get_text() for text in figure.texts]
    names = ["Overall", "Stage", "I", "II", "III"]
    assert [word for word in words if word in names] == names
    assert words[words.index("Stage") + 1] == draft.page.numbers.p(results.subgroups[0].interactions[0].p)
    markers = [line.get_marker() for line in figure.axes[0].lines]
    assert [marker for marker in markers if marker in "Ds"] == ["D", "s", "s", "s"]


def test_levels_whose_interval_has_no_width_give_no_test_of_interaction():
    frame = simulated().assign(cost=lambda f: f.cost.where(f.id % 12 == 0, 0))
    outcomes = {"cost": {"type": "continuous", "methods": ["wilcoxon"]}}
    results = on_simulated(frame, outcomes=outcomes, subgroups=["smoker"]).results
    assert [e.ci for e in results.effects if e.analysis.startswith("subgroup")] == [(0, 0)] * 2
    assert results.subgroups[0].interactions == []
