"""The rows of the table of sensitivity analyses, from the crude estimate to the most fully adjusted."""

from reporter.findings.changes import OF_DATA, adjusted_for
from reporter.findings.contrasts import Contrast, Repeated, Varied
from reporter.findings.differences import largest
from reporter.findings.statements import Items, say
from reporter.findings.variants import names
from reporter.record.effects import Quantity
from reporter.record.regression import ADJUSTED, Regressions
from reporter.record.results import Results
from reporter.record.robustness import Repeat

_TOLD_BY_LABEL = ("sensitivity.label", "changes.imputed", "changes.complete")


def _adjusted(results: Results) -> list[Quantity]:
    name, facts = results.by_role[0].name, results.analyses.get("regression")
    models = facts.models if isinstance(facts, Regressions) else []
    failed = [q for model in models for q in model.inestimable if (q.outcome, q.analysis) == (name, ADJUSTED)]
    return [*results.estimates(name, ADJUSTED), *failed]


def starts_crude(results: Results) -> bool:
    """Other designs and cohorts are set beside the primary analysis alone."""
    designs = [results.design, *(variant.design for variant in results.sensitivity)]
    regressed = any(design and not design.has_score for design in designs)
    changed = any(change in OF_DATA for variant in results.sensitivity for change in variant.changes)
    return changed or regressed or bool(_adjusted(results))


def rows(results: Results, contrast: Contrast) -> list[Repeated]:
    """Those that only change the adjustment stand in order of its extent, and the others after them.

    A row that is neither the primary analysis nor a variant is named by the key of its words.
    """
    if not starts_crude(results):
        return [contrast.primary, *contrast.variants]

    def extent(variant: Varied) -> int:
        return len(adjusted_for(results, variant.facts))

    steps = sorted((v for v in contrast.variants if v.facts.changes == ["covariates"]), key=extent)
    fewer = [v for v in steps if extent(v) < sum(one.modeled for one in results.variables)]
    twice = [v for v in contrast.variants if v.facts.changes == ["estimator"] and v.facts.regressed_on]
    facts = contrast.primary.facts.model_copy(
        update={
            "analysis": ADJUSTED,
            "events": [a.events for a in results.by_role[0].after if a.events is not None],
        }
    )
    return [
        *_crude(results, contrast),
        *fewer,
        contrast.primary,
        *(Repeated(facts, "ladder.adjusted", q) for q in _adjusted(results) if q.group == contrast.group),
        *twice,
        *steps[len(fewer) :],
        *(v for v in contrast.variants if v not in (*steps, *twice)),
    ]


def _crude(results: Results, contrast: Contrast) -> list[Repeated]:
    outcome, lead = results.by_role[0], contrast.lead
    every: list[Quantity] = [*results.estimates(outcome.name, "crude"), *outcome.inestimable]
    found = [q for q in every if (q.analysis, q.group) == ("crude", contrast.group)]
    found.sort(key=lambda q: ((q.measure, q.time) != (lead.measure, lead.time), q.is_ratio != lead.is_ratio))
    facts = Repeat(
        analysis="crude",
        analyzed=[arm.n for arm in outcome.before],
        events=[arm.events for arm in outcome.before if arm.events is not None],
        largest=largest(v.before for v in results.variables),
    )
    return [Repeated(facts, "ladder.crude", q) for q in found[:1]]


def notes(results: Results) -> Items:
    """What the labels stand for, where the columns do not tell."""
    facts, outcome = results.analyses.get("regression"), results.by_role[0]
    for model in facts.models if isinstance(facts, Regressions) and _adjusted(results) else ():
        if (model.outcome, model.role) == (outcome.name, "adjusted"):
            yield say("ladder.regressed", names=model.covariates)
    used = names(results)
    parts = [
        say("ladder.part", label=v.label, used=used[v.label])
        for v in results.sensitivity
        if set(v.changes) <= set(OF_DATA) and used[v.label].key not in _TOLD_BY_LABEL
    ]
    if parts:
        yield say("ladder.each_used", parts=parts) if parts[1:] else say("ladder.used", **parts[0].slots)
