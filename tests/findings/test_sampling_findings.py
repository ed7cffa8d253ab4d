"""What a paper says of clusters and surveys, and what masking leaves of them."""

import numpy as np
import pytest
import studies

from reporter.findings import sampling
from reporter.masking import shareable
from reporter.record.ranges import withheld

SURVEY = {"survey": {"weight": "w", "strata": "stratum", "psu": "hospital"}}


def results(frame=None, **changes):
    d = studies.simulated(400) if frame is None else frame
    d = d.assign(hospital=d.id % 12, stratum=d.id % 3, w=1000.0 * (1 + d.id % 5) * (1 + d.drug))
    return studies.on_simulated(d, **changes).results


def test_a_clustered_paper_names_no_formula_for_independent_pairs():
    found = results(cluster="hospital")
    text = studies.unhighlighted(studies.methods_in_full(found))
    assert "clustered on hospital and also on the matched pairs" in text
    assert "McNemar" not in text and "paired *t*" not in text
    assert [c.kind for c in sampling.caveats(found)] == []


def test_hospitals_that_treat_all_or_none_are_a_limitation():
    d = studies.simulated(400)
    found = results(d.assign(drug=d.id % 2), cluster="hospital", design={"method": "weighting"})
    assert [c.kind for c in sampling.caveats(found)] == ["few_clusters", "separate_clusters"]


def test_a_survey_paper_weights_what_it_describes():
    d = studies.simulated(400)
    weights = (1 + d.id % 5) * (1 + d.drug)
    text = studies.text(results(**SURVEY, design={"method": "weighting"}))
    assert f"weighted mean (SD) age was {np.average(d.age, weights=weights):.1f}" in text
    smokers = d.smoker[d.drug == 1]
    assert f"{smokers.sum()} [{100 * np.average(smokers, weights=weights[d.drug == 1]):.1f}]" in text.replace(
        "\\", ""
    )
    assert "12 primary sampling units in 3 strata" in text and "counts are unweighted" in text


def test_weights_that_could_count_people_are_withheld():
    d = studies.simulated(400)
    d["smoker"] = (d.id % 40 == 0).astype(int)
    found = results(d, **SURVEY, design={"method": "weighting"})
    shared = shareable(found.model_copy(update={"min_cell": 11}))
    smoking = next(v for v in shared.variables if v.name == "smoker").before
    assert withheld(shared.design.survey.total) and withheld(smoking.smd)
    assert all(withheld(arm.shares[1]) for arm in smoking.arms)
    assert "summed to" not in studies.text(shared)


@pytest.mark.parametrize(
    ("hospital", "said"),
    [
        (lambda d: d.id % 6, "There were only 6 clusters"),
        (lambda d: d.id % np.where(d.drug, 7, 14), "One group came from only 7 clusters"),
        (
            lambda d: np.where(d.id % 10, d.id // 10 % 5, 5 + d.id // 10 % 20),
            "The 25 clusters were so unequal",
        ),
    ],
)
def test_few_clusters_are_counted_in_the_abstract_and_in_a_warning(hospital, said):
    frame, outcomes = studies.simulated(400).assign(hospital=hospital), {"cost": {"type": "continuous"}}
    found = studies.on_simulated(
        frame, cluster="hospital", design={"method": "weighting"}, outcomes=outcomes
    ).results
    assert said in studies.section(studies.text(found), "Abstract")
    assert "few_clusters" in [notice.code for notice in found.warnings]
    assert "clusters" in studies.section(
        studies.text(shareable(found.model_copy(update={"min_cell": 11}))), "Abstract"
    )
