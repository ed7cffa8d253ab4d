import numpy as np
import pytest
import reference_values as reference
from regression_cases import assert_estimate

from reporter.errors import NotEstimable
from reporter.stats.abadie_imbens import abadie_imbens_on_sets


def cohort(study):
    values = reference.values("matched_effects")[study]
    y = reference.table(reference.FILES[study])[values["outcomes"]["continuous"]].to_numpy()
    return (y, reference.treated(study), reference.logit(study)), values["abadie_imbens"]


def on_nearest(y, treated, score, matches):
    """Matches by brute force as R's Matching does: the nearest controls, and all that tie with the last."""
    distance = np.where(treated | np.isnan(y), np.inf, np.abs(score[treated, None] - score))
    member = distance <= np.sort(distance)[:, [matches - 1]] + 1e-11
    member[np.arange(len(member)), np.flatnonzero(treated)] = True
    sets, people = np.random.default_rng(0).permutation(np.nonzero(member), axis=1)
    return abadie_imbens_on_sets(y, treated, score, people, sets)


@pytest.mark.parametrize("study", ["lalonde", "nhefs"])
def test_agrees_with_r(study):
    arrays, expected = cohort(study)
    assert_estimate(on_nearest(*arrays, 1), expected["one_match_local_variance"])
    assert on_nearest(*arrays, 2).value == pytest.approx(
        expected["two_matches_constant_variance"]["estimate"]
    )


def test_matchits_sets_give_the_same_answer_where_no_scores_tie():
    arrays, expected = cohort("nhefs")
    estimate = abadie_imbens_on_sets(*arrays, *reference.members("nhefs", "nearest_replace"))
    assert_estimate(estimate, expected["one_match_local_variance"])


def test_a_control_with_no_outcome_is_no_ones_neighbour():
    rng = np.random.default_rng(1)
    y, treated, score = rng.normal(size=120), rng.random(120) < 0.4, rng.integers(40, size=120) * 1.0
    given = on_nearest(np.append(y, np.nan), np.append(treated, False), np.append(score, 3), 2)
    assert given == on_nearest(y, treated, score, 2)


def test_a_constant_outcome_or_one_control_gives_the_reason():
    score = np.arange(6.0)
    with pytest.raises(NotEstimable, match="no_variation"):
        on_nearest(np.full(6, 0.1), score < 3, score, 3)
    with pytest.raises(NotEstimable, match="too_few"):
        on_nearest(score, score < 5, score, 1)
