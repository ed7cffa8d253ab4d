"""The study's own model beside the others that it lists."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from reporter.analysis.longitudinal.fitting import Fitted, engine_model, fit_rows
from reporter.analysis.longitudinal.fixed import fixed_effects
from reporter.analysis.primary import Progress
from reporter.errors import NotEstimable
from reporter.record.longitudinal import Factor, FittedModel, RatioTest, Structure
from reporter.stats.mixed import MixedFit, likelihood_ratio
from reporter.study.longitudinal import LongitudinalStudy, Specification


@dataclass(frozen=True)
class Compared:
    models: list[FittedModel]
    reml: bool
    same_mean: dict[int, MixedFit]  # the fits with the study's own fixed effects, by position


def compare_models(study: LongitudinalStudy, own: Fitted, progress: Progress) -> Compared:
    """Restricted likelihoods of different fixed effects cannot be compared, so then all are fitted by ML."""
    specs, rows = study.models, own.fixed.rows
    same = [set(map(frozenset, spec.fixed)) == set(map(frozenset, specs[0].fixed)) for spec in specs]
    reml = own.fit.reml and (all(same) or rows.robust)
    labels = [None, *(other.label for other in study.longitudinal.compare)]
    models, fits = [], dict[int, MixedFit]()
    for index, spec in enumerate(specs):
        model = engine_model(study, spec)
        facts: dict[str, Any] = {
            "label": labels[index],
            "structure": Structure(**asdict(model)),
            "added": _beyond(spec, specs[0]),
            "removed": _beyond(specs[0], spec),
        }
        fixed = (
            own.fixed if same[index] else fixed_effects(rows, spec.fixed, own.fixed.time, own.fixed.treatment)
        )
        try:
            progress(f"Fitting model {index + 1} of {len(specs)}")
            fit = own.fit if not index and reml == own.fit.reml else fit_rows(rows, fixed.x, model, reml)
        except NotEstimable as error:
            models.append(FittedModel(**facts, failure=error.reason))
            continue
        fits[index] = fit
        facts |= {"boundary": list(fit.boundary), "n_parameters": fit.n_parameters}
        if study.treatment:
            last = float(rows.schedule.times[-1])
            found = Fitted(fixed, fit, own.outcome, "comparison").differences()
            facts["differences"] = [effect for effect in found if effect.group == 1]
            facts["last_difference"] = next((e for e in facts["differences"] if e.time == last), None)
        if not rows.robust:
            facts |= {"loglik": fit.loglik, "aic": fit.aic, "bic": fit.bic}
            facts["test"] = _test(fits[0], fit) if index and 0 in fits else None
        models.append(FittedModel(**facts))
    return Compared(models, reml, {index: fit for index, fit in fits.items() if same[index]})


def _beyond(one: Specification, other: Specification) -> list[list[Factor]]:
    known = set(map(frozenset, other.fixed))
    return [
        [
            Factor(variable=p.name, shape="sine" if p.shape == "cycle" else p.shape, period=p.period)
            for p in parts
        ]
        for parts in one.fixed
        if frozenset(parts) not in known
    ]


def _test(own: MixedFit, other: MixedFit) -> RatioTest | None:
    """None unless one model is a special case of the other."""
    larger = other.n_parameters > own.n_parameters
    with suppress(NotEstimable):
        test = likelihood_ratio(own, other) if larger else likelihood_ratio(other, own)
        return RatioTest(**asdict(test), larger=larger)
    return None
