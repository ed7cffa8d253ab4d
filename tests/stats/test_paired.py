from itertools import product

import numpy as np
import pytest
import reference_values as reference
from regression_cases import assert_estimate, matched
from scipy import stats

from reporter.errors import NotEstimable
from reporter.stats.paired import (
    agresti_min_difference,
    agresti_min_ratio,
    exact_difference,
    exact_ratio,
    mcnemar_p,
    paired_t,
    wilcoxon,
)

pytestmark = pytest.mark.filterwarnings("error")


def pairs(study, kind):
    values = reference.values("matched_effects")[study]
    m = matched(study, "caliper_pooled").sort_values("set")
    y = m[values["outcomes"][kind]].to_numpy()
    return y[m.z], y[~m.z], values["paired"]["caliper_pooled"]


@pytest.mark.parametrize("study", ["lalonde", "nhefs"])
def test_continuous_outcomes_agree_with_r(study):
    a, b, expected = pairs(study, "continuous")
    assert_estimate(paired_t(a - b), expected["paired_t"])
    assert wilcoxon(a - b).p == pytest.approx(expected["wilcoxon"]["p"], rel=1e-6, abs=0)
    shift = wilcoxon((a - b)[a != b])  # R drops tied pairs from the estimate too
    assert shift.value == pytest.approx(expected["wilcoxon"]["hodges_lehmann"])
    assert shift.ci == pytest.approx(expected["wilcoxon"]["ci"])


@pytest.mark.parametrize("study", ["lalonde", "nhefs"])
def test_binary_outcomes_agree_with_r(study):
    a, b, expected = pairs(study, "binary")
    assert_estimate(agresti_min_difference(a == 1, b == 1), expected["risk_difference"])
    assert_estimate(agresti_min_ratio(a == 1, b == 1), expected["risk_ratio"])
    discordant = expected["pairs"]["treated_only"], expected["pairs"]["control_only"]
    assert mcnemar_p(*discordant, exact=False) == pytest.approx(expected["mcnemar"]["p"])
    assert mcnemar_p(*discordant, exact=True) == pytest.approx(expected["mcnemar_exact_p"])


@pytest.mark.parametrize(("b", "c"), [(0, 1), (6, 0), (4, 4), (100_500, 100_000)])
def test_exact_mcnemar_is_the_binomial_test(b, c):
    assert mcnemar_p(b, c, exact=True) == pytest.approx(stats.binomtest(b, b + c).pvalue)


def sides(both, first, second, neither):
    counts = [both, first, second, neither]
    return np.repeat([True, True, False, False], counts), np.repeat([True, False, True, False], counts)


# mcnemarExactDP of R's exact2x2 1.7.0, whose limits are found to 1e-4.
@pytest.mark.parametrize(
    ("table", "ci", "p"),
    [
        ((0, 0, 4, 32), (-0.260610, 0.025130), 0.125),
        ((7, 9, 1, 33), (0.019117, 0.300927), 0.021484375),
        ((0, 3, 9, 388), (-0.036276, 0.004513), 0.1459960938),
        ((0, 5, 0, 0), (-0.043637, 1), 0.0625),
        ((3, 20, 4, 3), (0.190794, 0.766801), 0.0015438795),
        ((0, 1, 0, 1999), (-0.001491, 0.002813), 1),
    ],
)
def test_the_exact_interval_is_that_of_r(table, ci, p):
    found = exact_difference(*sides(*table))
    assert (found.ci, found.p) == (pytest.approx(ci, abs=1e-4), pytest.approx(p))


@pytest.mark.parametrize("both", [1, 12])
def test_exact_intervals_agree_with_the_exact_test(both):
    for first, second in product(range(13), range(6)):
        for estimator, null in ((exact_difference, 0), (exact_ratio, 1)) if first + second else ():
            found = estimator(*sides(both, first, second, 30))
            assert found.ci[0] <= found.value <= found.ci[1]
            assert (found.ci[0] <= null <= found.ci[1]) == (found.p >= 0.05)


def test_the_exact_ratio_s_limits_are_quantiles_of_the_melded_shares():
    rng = np.random.default_rng(0)
    # 11 of 13 discordant pairs were won, among 19 pairs with any event.
    shares = [
        (rng.beta(13, 7, 400_000), rng.beta(11, 3, 400_000)),
        (rng.beta(14, 6, 400_000), rng.beta(12, 2, 400_000)),
    ]
    low, high = ((1 - discordant * (1 - won)) / (1 - discordant * won) for discordant, won in shares)
    expected = np.quantile(low, 0.025), np.quantile(high, 0.975)
    assert exact_ratio(*sides(6, 11, 2, 50)).ci == pytest.approx(expected, rel=0.01)


def test_tied_pairs_count_in_the_shift():
    d = np.repeat([-1.0, 0, 1, 2], [10, 45, 25, 20])
    assert (wilcoxon(d).value, wilcoxon(d[d != 0]).value) == (0.5, 1)


@pytest.mark.parametrize("seed", range(24))
def test_wilcoxon_equals_brute_force_with_ties_and_outliers(seed):
    rng = np.random.default_rng(seed)
    d = np.round(2 * rng.standard_cauchy(rng.integers(12, 80)) + 1, seed % 3)
    shift = wilcoxon(d)
    assert shift.value == pytest.approx(np.median(np.add.outer(d, d)[np.triu_indices(len(d))]) / 2)

    def p(centre):
        return stats.wilcoxon(d - centre, correction=True, method="asymptotic").pvalue

    assert shift.p == pytest.approx(p(0))
    low, high = shift.ci
    assert max(p(low - 1e-6), p(high + 1e-6)) < 0.05 < min(p(low + 1e-6), p(high - 1e-6))


@pytest.mark.parametrize(
    ("estimator", "columns", "reason"),
    [
        (paired_t, [[1.5]], "too_few"),
        (paired_t, [[0.3 - 0.2, 0.1]], "no_variation"),
        (wilcoxon, [[0] * 9], "no_variation"),
        (wilcoxon, [[1, 2, 3, 4, 5]], "too_few"),
        (agresti_min_difference, [[0, 0], [0, 0]], "no_events"),
        (agresti_min_difference, [[1, 1], [1, 1]], "all_events"),
        (agresti_min_difference, [[1, 1], [0, 0]], "no_variation"),
        (agresti_min_ratio, [[1, 0], [1, 0]], "no_discordant"),
        (agresti_min_ratio, [[1, 0], [0, 0]], "no_events_in_arm"),
        (mcnemar_p, [0, 0, True], "no_discordant"),
    ],
)
def test_pairs_without_an_estimate_give_the_reason(estimator, columns, reason):
    with pytest.raises(NotEstimable) as caught:
        estimator(*map(np.array, columns))
    assert caught.value.reason == reason
