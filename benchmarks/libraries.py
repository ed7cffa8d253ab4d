"""Our kernels beside the libraries, on 20,000 people: python benchmarks/libraries.py [REGEX].

Prints the processor seconds of each on one thread, imports apart, and how far their results differ.
"""

import re
import sys
import time
import warnings

import lifelines
import numpy as np
import pandas as pd
import statsmodels.api as sm
from lifelines.utils import restricted_mean_survival_time
from make_cohort import make_cohort
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from statsmodels.discrete.conditional_models import ConditionalLogit
from statsmodels.gam.api import BSplines, GLMGam
from statsmodels.imputation.mice import MICEData
from threadpoolctl import threadpool_limits

from reporter.analysis.g_methods import fitting
from reporter.stats import (
    additive,
    columns,
    cox,
    curves,
    glm,
    imputation,
    learners,
    mixed,
    multinomial,
    paired,
    set_models,
    unmeasured,
)

N = 20_000
rng = np.random.default_rng(1)
cohort = make_cohort(N, 1)
covariates = pd.get_dummies(cohort.loc[:, "x1":"stage"], drop_first=True, dtype=float)
x, exposed = sm.add_constant(covariates.to_numpy(float)), cohort.treated.to_numpy(float)
groups, weights = rng.integers(3, size=N), rng.exponential(size=N)
gaps = covariates.mask((rng.random(covariates.shape) < 0.1) & (np.arange(covariates.shape[1]) < 3))

# Pairs that share a random intercept, with follow-up in whole days.
pair, arm = np.arange(N) // 2, np.arange(N) % 2 == 0
eta = rng.normal(size=N // 2)[pair] + 0.3 * arm
y, event = eta + rng.normal(size=N), (eta + rng.logistic(size=N) > 1).astype(float)
death, censor = rng.exponential(1000 * np.exp(-eta)), rng.uniform(1, 2000, N)
days, died, d = np.ceil(np.minimum(death, censor)), death < censor, y[arm] - y[~arm]
z = arm[:, None].astype(float)
z1, frame = sm.add_constant(z), pd.DataFrame({"days": days, "died": died, "arm": z[:, 0], "pair": pair})

# Five visits each, with a random intercept and slope.
subject, visit = np.divmod(np.arange(5 * N), 5)
xs = np.column_stack([np.ones(5 * N), visit, visit * arm[subject]])
measured = (rng.normal(size=(N, 2))[subject] * xs[:, :2]).sum(axis=1) + xs[:, 2] + rng.normal(size=5 * N)
white, ones = x @ columns.whitening(x), np.ones(N)


def ours(found, scale=float):
    return scale(found.value), found.se


def fitted(fit):
    return fit.coef.ravel()[-1], fit.cov[-1, -1] ** 0.5


def theirs(fit, at=-1):
    return np.ravel(fit.params, order="F")[at], np.ravel(fit.bse, order="F")[at]


def robust(fit):
    return fit.coef[0], np.linalg.norm(np.bincount(pair, fit.influence[:, 0]))


def coxph():
    fit = lifelines.CoxPHFitter().fit(frame, "days", "died", cluster_col="pair")
    return fit.params_.iloc[0], fit.standard_errors_.iloc[0]


def gee(outcome, family):
    model = sm.GEE(outcome, z1, pair, family=family, cov_struct=sm.cov_struct.Exchangeable())
    return theirs(model.fit(ddof_scale=0))


def gam():
    smoother = BSplines(x[:, 1:11], df=[10] * 10, degree=[3] * 10)
    GLMGam(exposed, x[:, [0, *range(11, 25)]], smoother, alpha=[1] * 10, family=sm.families.Binomial()).fit()


def chained():
    incomplete = [imputation.Column(values, False) for values in gaps.to_numpy(float).T]
    imputation.ChainedEquations(incomplete).draw(rng)


def repeated():
    fit = mixed.fit_mixed(mixed.Observations(measured, xs, subject, xs[:, 1]), mixed.Model("slope", "none"))
    return ours(fit.contrast(np.eye(3)[2]))


CASES = {
    "logistic": (
        lambda: fitted(glm.fit_glm(x, exposed)),
        lambda: theirs(sm.Logit(exposed, x).fit(disp=0)),
    ),
    "probit": (
        lambda: fitted(glm.fit_glm(x, exposed, "probit")),
        lambda: theirs(sm.GLM(exposed, x, sm.families.Binomial(sm.families.links.Probit())).fit()),
    ),
    "multinomial": (
        lambda: fitted(multinomial.fit_multinomial(x, groups)),
        lambda: theirs(sm.MNLogit(groups, x).fit(disp=0)),
    ),
    "discriminant": (
        lambda: expit(learners.discriminant_logit(x, exposed == 1)),
        lambda: LinearDiscriminantAnalysis().fit(x[:, 1:], exposed).predict_proba(x[:, 1:])[:, 1],
    ),
    "additive": (lambda: additive.additive_logit(x, x[:, 1:11], exposed == 1).logit, gam),
    "cox by pair": (lambda: robust(cox.fit_cox(days, died, z)), coxph),
    "cox by pair, PHReg": (
        lambda: robust(cox.fit_cox(days, died, z)),
        lambda: theirs(sm.PHReg(days, z, died, ties="efron").fit(groups=pair)),
    ),
    "stratified cox": (
        lambda: fitted(cox.fit_cox(days, died, z, strata=pair)),
        lambda: theirs(sm.PHReg(days, z, died, strata=pair, ties="efron").fit()),
    ),
    "stratified log-rank": (
        lambda: cox.stratified_logrank(days, died, arm, pair)[0],
        lambda: sm.duration.survdiff(days, died, arm, strata=pair)[0],
    ),
    "restricted mean": (
        lambda: curves.kaplan_meier(days, died, weights).restricted_mean(1000)[0],
        lambda: restricted_mean_survival_time(
            lifelines.KaplanMeierFitter().fit(days, died, weights=weights), 1000
        ),
    ),
    "conditional logistic": (
        lambda: ours(set_models.conditional_logistic(event, arm, pair), np.log),
        lambda: theirs(ConditionalLogit(event, z, groups=pair).fit(method="newton")),
    ),
    "gee, linear": (
        lambda: ours(set_models.gee(y, arm, pair, "linear")),
        lambda: gee(y, sm.families.Gaussian()),
    ),
    "gee, logistic": (
        lambda: ours(set_models.gee(event, arm, pair, "logistic"), np.log),
        lambda: gee(event, sm.families.Binomial()),
    ),
    "linear mixed": (
        lambda: ours(mixed.set_mixed_model(y, arm, pair)[0]),
        lambda: theirs(sm.MixedLM(y, z1, pair).fit(), 1),
    ),
    "longitudinal": (repeated, lambda: theirs(sm.MixedLM(measured, xs, subject, xs[:, :2]).fit(), 2)),
    "one refit of a g-method": (
        lambda: fitting.maximize(fitting.Cox(white, died, ones, days), white, ones, np.zeros(25)).coef[-1],
        lambda: sm.PHReg(days, white[:, 1:], died).fit().params[-1],
    ),
    "nelson-aalen": (None, lambda: imputation.nelson_aalen(days, died)),
    "wilcoxon": (None, lambda: paired.wilcoxon(d)),
    "interaction": (None, lambda: unmeasured.heterogeneity(d[:30], weights[:30])),
    "chained equations": (chained, lambda: MICEData(gaps).update_all(imputation.CYCLES)),
}


def timed(run):
    """The least of up to three runs, or of one if it is slow."""
    if run is None:  # the library does this work
        return np.nan, None
    seconds = []
    while len(seconds) < 3 and sum(seconds) < 3:
        start = time.process_time()
        found = run()
        seconds.append(time.process_time() - start)
    return min(seconds), found


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        for name in filter(re.compile("".join(sys.argv[1:])).search, CASES):
            (own, a), (other, b) = map(timed, CASES[name])
            apart = "" if a is None or b is None else f"{np.abs(np.subtract(a, b) / np.abs(a)).max():.0e}"
            print(f"| {name} | {own:.3f} | {other:.3f} | {apart} |".replace(" nan ", " "), flush=True)
