"""How well the model fits, beside the others and under another view of dropout."""

from collections.abc import Iterator
from math import isclose

from reporter.findings.longitudinal import terms
from reporter.findings.longitudinal.model import Model
from reporter.findings.longitudinal.terms import said
from reporter.findings.statements import Heading, Items, Paragraph, Statement, pointer
from reporter.record.effects import ALPHA

# Any more tests are left to the table.
MOST_TESTS = 3

PERFECT = 0.99  # a squared correlation


def checks(model: Model) -> Items:
    facts, variances = model.facts, model.facts.variances
    if facts.gee:
        return
    yield Heading(f"longitudinal.headings.{'sensitivity' if facts.pattern_mixture else 'checks'}")
    yield from _pattern_mixture(model)
    yield Paragraph("longitudinal.checks")
    yield from _comparison(model)
    if facts.boundary:
        yield said("fit.boundary", limits_reached=[_limit(model, part) for part in facts.boundary])
    # Beside a serial correlation, it is only what remains at long lags.
    if variances.icc is not None and model.structure.correlation in ("none", "compound_symmetry"):
        kind = "people" if variances.cluster_icc is None else "pairs" if model.designed else "clusters"
        yield said(f"fit.icc.{kind}", v=variances)
    if (check := facts.serial_check) and check.p is not None:
        found = "none" if check.p >= ALPHA else "positive" if check.observed > check.expected else "negative"
        yield said(f"fit.serial.{found}", p=check.p)
    yield pointer("longitudinal.fit.plots", "variogram", "residuals")
    yield pointer("longitudinal.fit.correlations", "correlations")


def _limit(model: Model, part: str) -> Statement:
    random = model.structure.random
    kind = part if part != "random_effects" else random if random in ("intercept", "slope_alone") else "slope"
    v = model.facts.variances
    if kind == "slope" and random == "slope" and v.intercept and v.slope and v.covariance:
        kind = "perfect" if v.covariance**2 > PERFECT * v.intercept * v.slope else kind
    return said(f"fit.limit.{'pairs' if part == 'cluster' and model.designed else kind}")


def _comparison(model: Model) -> Items:
    others = model.others
    yield from _ranking(model)
    yield from best_difference(model)
    for number, other in others.items():
        if other.failure:
            name = terms.other_model(model, number, numbered=True)
            yield said("comparison.failed", model=name, reason=other.failure)
    if edges := [number for number, other in others.items() if other.boundary]:
        yield said("comparison.boundary", numbers=edges)
    yield pointer("longitudinal.comparison.table", "models")


def best_difference(model: Model) -> Iterator[Statement]:
    """What the best of the better models gives."""
    for number in model.better[:1]:
        if effect := model.difference_in(model.others[number]):
            name = terms.other_model(model, number)
            yield said("comparison.difference", model=name, e=effect, time=effect.time)


def _ranking(model: Model) -> Iterator[Statement]:
    """By test where there is one. The AIC is given if it adds to that."""
    others = model.others
    tests = {number: other.test for number, other in others.items() if other.test}
    differing = [number for number in tests if tests[number].p < ALPHA]
    outcomes = {
        "worse": [number for number in differing if not tests[number].larger],
        "alike": [number for number in tests if number not in differing],
        "better": [number for number in differing if tests[number].larger],
    }
    for key, numbers in outcomes.items():
        if 0 < len(numbers) <= MOST_TESTS or (numbers and key == "better"):
            named = [
                said("comparison.tested", model=terms.other_model(model, n), p=tests[n].p) for n in numbers
            ]
            yield said(f"comparison.{key}", models=named)
    own, rival = model.facts.models[0].aic, model.rival
    untested = any(other.aic is not None and not other.test for other in others.values())
    if own is not None and rival and (untested or (rival in model.better and rival not in differing)):
        key = "best" if sum(other.aic is not None for other in others.values()) > 1 else "only"
        yield said(
            f"comparison.aic.{key}", own=own, aic=others[rival].aic, model=terms.other_model(model, rival)
        )


def _pattern_mixture(model: Model) -> Items:
    mixture, see = model.facts.pattern_mixture, ["pattern-mixture"]
    if not mixture:
        return
    if mixture.failure:
        yield said("mixture.failed", reason=mixture.failure)
        return
    found = model.headlines("pattern_mixture")
    if found[1:] and len({effect.time for effect in found}) == 1:
        values = [said("mixture.of_group", e=effect) for effect in found]
        yield said("mixture.differences", see=see, time=found[0].time, values=values)
    else:
        yield from (said("mixture.difference", see=see * (e is found[-1]), e=e) for e in found)
    if not found:
        last = None if model.compared else mixture.means[model.times.index(model.main.time)][0]
        yield said(f"mixture.{'mean' if last else 'table'}", see=see, e=last, time=model.main.time)
        return
    each = model.differences(found[-1].group, "pattern_mixture")
    if model.diverging or all(isclose(e.estimate, each[0].estimate, abs_tol=1e-9) for e in each):
        return
    yield said("mixture.diverged")
    number = model.with_interaction
    alone = model.difference_in(model.others[number]) if number else None
    if alone and len(model.compared) == 1 and alone.time == found[-1].time:
        yield said("mixture.beside", e=alone)
