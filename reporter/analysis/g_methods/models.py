"""The models of treatment, of loss and of the outcome, each refitted from a resample's counts."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from reporter import methods
from reporter.analysis.design import Designed
from reporter.analysis.g_methods import fitting
from reporter.analysis.score import fit_score
from reporter.analysis.terms import model_matrix
from reporter.errors import NotEstimable, StudyError
from reporter.methods import OutcomeType
from reporter.record.design import TermFact
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.columns import cross_product, whitening

# For each arm, everyone's expected outcome had they been in it: times x people.
Predictions = list[Floats]


def _whitened(x: Floats) -> Floats:
    """Stored by row, since each resample gathers its rows. The first column is still constant."""
    return np.ascontiguousarray(x @ whitening(x))


def _drawn(rows: Ints, counts: Floats) -> Ints:
    return rows.compress(counts.take(rows) > 0)


class Probability:
    """A logistic model of treatment or of loss. Each refit starts from the fit to the cohort."""

    def __init__(self, z: Floats, y: Bools, among: Bools) -> None:
        self.z, self.y, self.rows = z, y.astype(float), np.flatnonzero(among)
        self.start = np.zeros(z.shape[1])
        with suppress(NotEstimable):
            self.start = self.fit(np.ones(len(z))).coef

    def fit(self, counts: Floats) -> fitting.Fit:
        rows = _drawn(self.rows, counts)
        z, counts = self.z.take(rows, axis=0), counts.take(rows)
        return fitting.maximize(fitting.logistic(z, self.y.take(rows), counts), z, counts, self.start)


def score_is_refitted(model: str) -> bool:
    """A supplied score cannot be, and a learner's folds would share the copies of one person."""
    return model != "supplied" and "folds" not in methods.SCORE_MODELS[model].settings


class Columns:
    """The model matrices that all outcomes share."""

    def __init__(self, designed: Designed) -> None:
        cohort, study = designed.cohort, designed.study
        spec, treatment = study.design.outcome_model, study.treatment.column
        self.score = _whitened(model_matrix(cohort.covariates, study.modeled, study.score.terms).x)
        own = [term for term in spec.terms if treatment not in term.product]
        named = {name for term in spec.terms if treatment in term.product for name in term.product}
        self.by_arm = not named if spec.by_arm is None else spec.by_arm
        matrix = model_matrix(cohort.covariates, study.modeled, own)
        self.terms: list[TermFact] = matrix.terms
        self.unscaled, self.described = matrix.x, matrix.columns
        self.modifiers = modifiers = {
            index: column.variables[0]
            for index, column in enumerate(matrix.columns, 1)
            if column.kind == "linear" and column.variables[0] in named
        }
        self.treatment_products = list(dict.fromkeys(modifiers.values()))
        z = self.score if own == study.score.terms else _whitened(matrix.x)
        # The outcome model's columns as observed, and had everyone been in each arm.
        self.observed, self.under = z, [z, z]
        if not self.by_arm:
            x = matrix.x[:, list(modifiers)]
            treated = np.column_stack([np.ones(len(z)), (x - x.mean(axis=0)) / x.std(axis=0)])
            self.observed = np.column_stack([z, treated * cohort.arm[:, None]])
            self.under = [np.column_stack([z, treated * arm]) for arm in (0, 1)]


class ScoreModel:
    """The study's model of treatment, in the people `among`."""

    def __init__(self, designed: Designed, columns: Columns, among: Bools) -> None:
        self.designed, self.among = designed, among
        model = designed.study.score.model
        self.logistic = (
            Probability(columns.score, designed.cohort.arm == 1, among) if model == "logistic" else None
        )
        self.fixed = None
        if not score_is_refitted(model):
            with suppress(NotEstimable):
                self.fixed = designed.score.logit if among.all() else self._repeated(np.ones(len(among)))

    def logit(self, counts: Floats) -> Floats:
        if self.fixed is not None:
            return self.fixed
        if self.logistic is None:
            return self._repeated(counts)
        fit = self.logistic.fit(counts)
        if fit.perfect:
            raise NotEstimable("not_converged")
        return self.logistic.z @ fit.coef

    def _repeated(self, counts: Floats) -> Floats:
        """Only the logistic model takes counts; the others get each row as often as it was drawn."""
        rows = np.repeat(np.arange(len(counts)), (counts * self.among).astype(np.intp))
        logit = np.zeros(len(counts))
        try:
            logit[rows] = fit_score(self.designed.cohort.take(rows), self.designed.study).logit
        except StudyError as error:
            raise NotEstimable("not_converged") from error
        return logit


class LossModel:
    """Whether the outcome was observed, from the score's columns and the treatment."""

    def __init__(self, columns: Columns, arm: Ints, seen: Bools) -> None:
        self.covariates = columns.score
        self.model = Probability(np.column_stack([columns.score, arm]), seen, np.ones(len(arm), dtype=bool))

    def weights(self, counts: Floats) -> list[Floats]:
        """For each arm, everyone's inverse probability of being observed had they been in it."""
        coef = self.model.fit(counts).coef
        logit = self.covariates @ coef[:-1]
        return [1 + odds(-logit - arm * coef[-1]) for arm in (0, 1)]


def odds(logit: Floats) -> Floats:
    """Finite, so that a person who was not drawn counts for nothing whatever their weight."""
    return np.exp(np.minimum(logit, 100))


@dataclass(frozen=True)
class Outcome:
    type: OutcomeType
    y: Floats
    follow_up: Floats | None
    times: Floats  # at which risks are wanted; empty without follow-up
    rows: list[Ints]  # by arm: those who have the outcome


@dataclass(frozen=True)
class _Fitted:
    fit: fitting.Fit
    # From linear predictors and times, the expected outcome: times x people.
    mean: Callable[[Floats, Floats], Floats]


class OutcomeModel:
    """Linear, logistic or Cox regression: one model in each arm, or one with a term for the treatment."""

    def __init__(self, columns: Columns, outcome: Outcome, arm: Ints) -> None:
        self.columns, self.outcome, self.arm = columns, outcome, arm
        both = np.concatenate(outcome.rows)
        self.parts = outcome.rows if columns.by_arm else [both]
        self.center, self.scale = 0.0, 1.0
        if outcome.type.regression == "linear" and len(both):
            self.center, self.scale = float(outcome.y[both].mean()), float(outcome.y[both].std()) or 1.0
        self.y = (outcome.y - self.center) / self.scale
        self.starts = [np.zeros(columns.observed.shape[1])] * len(self.parts)
        self.separated = False
        with suppress(NotEstimable):
            fits = [fitted.fit for fitted in self._fit(np.ones(len(arm)), None)]
            self.starts = [fit.coef for fit in fits]
            self.separated = any(fit.separated for fit in fits)

    def predictions(self, counts: Floats, target: Floats, added: Sequence[Floats] = ()) -> Predictions:
        """`added` holds further columns, by arm: their values had everyone been in that arm."""
        observed = np.where(self.arm[:, None] == 1, added[1], added[0]) if added else None
        fitted = self._fit(counts, observed)
        under = self.columns.under
        if added:
            under = [np.column_stack(pair) for pair in zip(under, added, strict=True)]
        found = []
        for z, model in zip(under, (fitted[0], fitted[-1]), strict=True):
            blind = model.fit.undetermined
            if blind.size and np.abs(z[target > 0] @ blind).max(initial=0) > 1e-5:
                raise NotEstimable("not_identified")
            found.append(model.mean(z @ model.fit.coef, self.outcome.times))
        return found

    def implied_weights(self, counts: Floats, target: Floats) -> Floats:
        """What each person's outcome counts for in the standardized difference, were the model linear."""
        control, treated = (target @ z for z in self.columns.under)
        aims = [control, treated] if self.columns.by_arm else [treated - control]
        weights = np.zeros(len(counts))
        for rows, aim in zip(self.parts, aims, strict=True):
            z, drawn = self.columns.observed.take(rows, axis=0), counts.take(rows)
            weights[rows] = drawn * (z @ np.linalg.lstsq(cross_product(z, drawn), aim)[0])
        return np.abs(weights)

    def curve(self, arm: int, counts: Floats, target: Floats, times: Floats) -> list[float]:
        """The standardized risk at each time; one time at once, to spare memory."""
        model = self._fit(counts, None)[-arm]
        eta = self.columns.under[arm] @ model.fit.coef
        return [float(model.mean(eta, time)[0] @ target) for time in times[:, None]]

    def _fit(self, counts: Floats, added: Floats | None) -> list[_Fitted]:
        found = []
        for part, start in zip(self.parts, self.starts, strict=True):
            rows = _drawn(part, counts)
            z = self.columns.observed.take(rows, axis=0)
            if added is not None:
                z, start = np.column_stack([z, added[rows]]), np.append(start, np.zeros(added.shape[1]))
            found.append(self._fit_rows(rows, z, counts.take(rows), start))
        return found

    def _fit_rows(self, rows: Ints, z: Floats, counts: Floats, start: Floats) -> _Fitted:
        y, follow_up = self.y.take(rows), self.outcome.follow_up
        if not len(rows):
            raise NotEstimable("too_few")
        if self.outcome.type.regression == "linear":
            fit = fitting.maximize(fitting.linear(z, y, counts), z, counts, start)
            if len(rows) <= len(start) - fit.undetermined.shape[1]:
                raise NotEstimable("too_few")
            return _Fitted(fit, lambda eta, _: self.center + self.scale * eta[None])
        if not y.any() or (follow_up is None and y.all()):
            certain = fitting.Fit(start, np.zeros((len(start), 0)), separated=False, perfect=False)
            return _Fitted(certain, lambda eta, times: np.full((max(len(times), 1), len(eta)), y[0]))
        cox = None if follow_up is None else fitting.Cox(z, y, counts, follow_up.take(rows))
        fit = fitting.maximize(cox or fitting.logistic(z, y, counts), z, counts, start)
        if fit.perfect:
            raise NotEstimable("overfitted")
        if cox is None:
            return _Fitted(fit, lambda eta, _: 1 / (1 + odds(-eta[None])))
        return _Fitted(fit, partial(_risks, cox.at(fit.coef).baseline()))


def _risks(cumulative_hazard: Callable[[Floats], Floats], eta: Floats, times: Floats) -> Floats:
    risks: Floats = -np.expm1(np.outer(-cumulative_hazard(times), odds(eta)))
    return risks
