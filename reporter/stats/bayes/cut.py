"""Regression adjustment for the score with the feedback cut (mccandless2010feedback)."""

from collections.abc import Callable

import numpy as np

from reporter.stats.arrays import Floats
from reporter.stats.bayes.adjustment import Adjustment, EffectPosterior, Form
from reporter.stats.bayes.chains import diagnose
from reporter.stats.bayes.hamiltonian import state_at, transition
from reporter.stats.bayes.laplace import Density, find_modes
from reporter.stats.bayes.outcomes import Binary, Likelihood, Outcome, expit
from reporter.stats.bayes.score import ScorePosterior

TRANSITIONS = 8
STEP, LEAPS = 0.7, 3


def _draw_each(density: Density, start: Floats, rng: np.random.Generator) -> Floats:
    """One draw from each row's own posterior: the end of a short chain that starts at its mode.

    A trajectory is about a quarter of a period, after which a normal posterior has forgotten its start.
    """
    modes = find_modes(density, start, within=1.0)
    state = state_at(density, modes.centre)
    for _ in range(TRANSITIONS):
        state, _ = transition(density, state, modes.root, STEP, LEAPS, rng)
    return state.position


def second_stage(
    score: ScorePosterior,
    adjustment: Adjustment,
    likelihood: Callable[[slice], Likelihood],
    risk: Callable[[slice, Floats], Floats],
) -> EffectPosterior:
    """`likelihood` and `risk` may differ from draw to draw: each is told which run of the draws it serves."""
    outcome, shape = adjustment.outcome, score.coef.shape[:2]
    rng = np.random.default_rng([score.sampling.seed, 1])
    coef = np.concatenate(score.coef) * score.model.units
    typical = adjustment.basis.columns(coef.mean(axis=0, keepdims=True) @ adjustment.z)
    start = find_modes(adjustment.given(typical, outcome.terms), adjustment.start).centre
    position = start.repeat(len(coef), axis=0)
    for run, columns in adjustment.batches(coef):
        position[run] = _draw_each(adjustment.given(columns, likelihood(run)), position[run], rng)
    effect = position[:, 0].reshape(shape) * outcome.unit
    risks = adjustment.risks(position, coef, risk).reshape(*shape, 2) if isinstance(outcome, Binary) else None
    knots = adjustment.basis.knots
    return EffectPosterior(effect, score.coef, risks, knots, score.thin, diagnose(effect), score.convergence)


def sample_cut(score: ScorePosterior, outcome: Outcome, form: Form = "spline") -> EffectPosterior:
    """The outcome model's posterior, mixed over the draws of a score that never saw the outcome.

    One `score` serves any number of outcomes and priors. Every draw of it gets a Hamiltonian chain of
    its own, of which the last of 8 states is kept: a single chain that followed the changing score would
    converge to something else (Plummer 2015). For the regression and `form`, see `sample_joint`.
    """
    adjustment = Adjustment(score.model, outcome, form)
    return second_stage(score, adjustment, lambda _: outcome.terms, lambda _, eta: expit(eta))
