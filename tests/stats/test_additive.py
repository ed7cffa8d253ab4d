import numpy as np
import pytest
import reference_values as reference
from numpy.testing import assert_allclose
from regression_cases import model_matrix

from reporter.stats.additive import additive_logit
from reporter.stats.glm import fit_glm
from reporter.stats.newton import Separation

pytestmark = pytest.mark.filterwarnings("error")
TERMS = {
    "nhefs": (["(Intercept)", "sex", "race"], ["age", "smokeintensity", "wt71"]),
    "lalonde": (["(Intercept)", "married", "nodegree"], ["age", "educ", "re74"]),
}


def arrays(study):
    frame = reference.table(reference.FILES[study])
    return *(model_matrix(frame, terms) for terms in TERMS[study]), reference.treated(study)


@pytest.mark.parametrize("study", TERMS)
def test_agrees_with_mgcv(study):
    """bam uses the same criterion; the tolerance is our stopping rule of 0.001 df."""
    expected = reference.values("regression")["additive"][study]["bam"]
    logit, df = additive_logit(*arrays(study))
    assert_allclose(df, expected["edf"], atol=1e-3)
    assert_allclose(logit[::10], expected["logit_every_10th"], atol=1e-3)


def test_smoothed_columns_may_also_be_among_the_linear_ones():
    linear, smooth, treated = arrays("lalonde")
    both = additive_logit(np.column_stack([smooth, linear]), smooth, treated)
    assert_allclose(both.logit, additive_logit(linear, smooth, treated).logit, atol=1e-3)


def test_a_column_with_two_values_stays_straight():
    linear, _, treated = arrays("nhefs")
    logit, df = additive_logit(linear[:, :2], linear[:, 2:], treated)
    assert_allclose(logit, fit_glm(linear, treated).linear_predictor)
    assert df.tolist() == [1]


def test_separation_names_the_callers_column():
    linear, smooth, treated = arrays("nhefs")
    with pytest.raises(Separation) as caught:
        additive_logit(
            np.column_stack([linear, linear[:, 1], treated & (smooth[:, 0] > 70)]), smooth, treated
        )
    assert caught.value.columns == (4,)
