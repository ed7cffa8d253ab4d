"""The Key Points and the abstract."""

from functools import partial

from reporter.findings import balance, people
from reporter.findings.abstract import in_conclusions, in_results, meaning, population, sample
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat
from reporter.findings.estimates import SIGNIFICANT, verdict
from reporter.findings.front import abstract, has_own_heading, key_points
from reporter.findings.longitudinal import checks, course, terms
from reporter.findings.longitudinal.model import Model
from reporter.findings.longitudinal.terms import said
from reporter.findings.statements import Items, Own, Statement
from reporter.findings.terms import design_name
from reporter.record.effects import Effect
from reporter.record.longitudinal import AnyLongitudinal

# Any more are counted, or left out.
MOST_COVARIATES, MOST_COEFFICIENTS = 8, 3


def front(brief: Brief[AnyLongitudinal], caveats: list[Caveat]) -> Items:
    model = Model(brief.record)
    kind = "trial" if model.facts.randomized else "association"
    kind = kind if model.compared else "course"
    groups = [said("name", arm=arm) for arm in model.compared]
    aim, whom = "objective" if has_own_heading(brief, "objective") else "aim", population(brief)
    asked = partial(said, f"question.{kind}", groups=groups)
    yield from key_points(
        brief,
        {
            "question": [asked(whom=whom).or_else(3, asked(whom=None))],
            "findings": _key_findings(brief, model),
            "meaning": _meaning(brief, model, caveats),
        },
    )
    yield from abstract(
        brief,
        {
            "importance": [Own("importance")],
            "objective": [said(f"{aim}.{kind}", groups=groups, whom=whom)],
            "design": _design(model),
            "exposure": _exposure(brief, model, groups),
            "outcomes": _outcome(model),
            "results": [*_results(brief, model, caveats), *in_results(caveats)],
            "conclusions": [*_conclusions(brief, model), *in_conclusions(caveats)],
        },
        trial=model.facts.randomized,
    )


def _key_findings(brief: Brief[AnyLongitudinal], model: Model) -> Items:
    matched = model.designed and model.designed.design.matching
    kind, found = terms.study_type(model), model.headlines()
    if not found:
        yield said("abstract.study", study=kind, n=model.analyzed)
    for effect in found:
        lost = bool(model.facts.completeness.without_data)
        sized = said(f"abstract.{'of_matched' if matched else 'of'}", study=kind, n=model.analyzed, lost=lost)
        study = sized if effect is found[0] else None
        yield course.headline(brief, effect, study=study).or_else(
            2, _conclusion(brief, model, [effect], study)
        )
    if not model.compared:
        yield from (one.or_else(2 if index else 0) for index, one in enumerate(course.mean_course(model)))


def _meant(brief: Brief[AnyLongitudinal], model: Model) -> Statement | None:
    clear = [effect for effect in model.headlines() if verdict(effect) in SIGNIFICANT]
    if not clear:
        return None
    if model.compared[1:]:
        return said("meaning.linked")
    return said(
        terms.by_method(model, "meaning.named"),
        direction=course.direction(brief, clear[0]),
        when=course.when(model, clear[0]),
    )


def _meaning(brief: Brief[AnyLongitudinal], model: Model, caveats: list[Caveat]) -> Items:
    verdicts = [verdict(e) for e in model.headlines()]
    if not brief.wrote("meaning") and any(course.faded(model, arm) for arm in model.compared):
        yield said(
            "meaning.at_some_times", steady=bool(model.divergence and not model.divergence.excludes_null)
        )
    elif not brief.wrote("meaning") and verdicts == ["inconclusive"]:
        yield said("meaning.unclear", wide=any(caveat.kind == "longitudinal.imprecise" for caveat in caveats))
    elif brief.wrote("meaning") or (model.compared and not model.facts.randomized):
        yield from meaning(brief, verdicts, caveats, _meant(brief, model))
        return
    elif not verdicts:
        yield Own("meaning")
    else:
        found = any(one in SIGNIFICANT for one in verdicts)
        if found and all(map(model.head_start, model.compared)):
            yield said("meaning.head_start", time=model.main.time)
            return
        if found and not model.compared[1:]:
            (e,) = model.headlines()
            yield said("meaning.resulted", direction=course.direction(brief, e), when=course.when(model, e))
        else:
            yield said(
                f"meaning.{'found' if found else 'open' if 'mixed' in verdicts else 'unclear'}", wide=False
            )
    untold = [caveat for caveat in caveats if caveat.kind != "longitudinal.imprecise"]
    yield from (caveat.or_else(index) for index, caveat in enumerate(in_conclusions(untold)))


def _design(model: Model) -> Items:
    n = model.record.n.analysed if model.designed else sum(model.facts.completeness.entered)
    if model.facts.randomized:
        # Those who lacked a covariate had been randomized all the same.
        n += sum(step.n for step in model.record.flow.exclusions if step.reason == "missing_covariates")
    yield said("abstract.study", study=terms.study_type(model), n=n)
    yield Own("abstract_setting")
    if model.designed:
        covariates = sum(variable.modeled for variable in model.record.variables)
        yield said("abstract.design", design=design_name(model.designed), n=covariates)


def _exposure(brief: Brief[AnyLongitudinal], model: Model, groups: list[Statement]) -> Items:
    needed = has_own_heading(brief, "exposure")
    if model.compared:
        compared = said("abstract.exposure", groups=groups, named=needed, says_it=brief.group_names_exposure)
        yield compared.or_else(0 if needed else 6)
    elif model.adjusters:
        counted = said("abstract.counted", n=len(model.adjusters))
        named = said("abstract.covariates", covariates=terms.labels(model.adjusters))
        yield named.or_else(6, counted) if len(model.adjusters) <= MOST_COVARIATES else counted
    elif needed:
        yield said("abstract.no_exposure")


def _outcome(model: Model) -> Items:
    facts, kind = model.facts, terms.model_kind(model)
    if facts.schedule == "exact" and facts.time.unit and len(model.times) == 2:
        yield said("abstract.outcome.twice", times=model.times, kind=kind)
    elif facts.schedule != "none":
        yield said(
            "abstract.outcome.span",
            first=model.times[0],
            last=model.times[-1],
            kind=kind,
            planned=facts.schedule == "nearest",
        )
    elif model.record.min_cell:
        yield said("abstract.outcome.repeated", kind=kind)
    else:
        first, last = (terms.rough(model, time) for time in facts.span)
        yield said(
            f"abstract.outcome.{'span' if first else 'up_to'}",
            first=first,
            last=last,
            kind=kind,
            planned=False,
        )
    if model.compared and 0 < len(model.adjusters) <= MOST_COVARIATES:
        yield said("abstract.adjusted", covariates=terms.labels(model.adjusters)).or_else(6)
    if facts.log:
        yield said(f"log.abstract.{terms.log_kind(model)}")
    if facts.two_values:
        yield said("abstract.outcome.binary", low=facts.two_values[0], high=facts.two_values[1])


def _results(brief: Brief[AnyLongitudinal], model: Model, caveats: list[Caveat]) -> Items:
    if model.designed:
        yield from sample(brief.about(model.designed))
        yield from balance.in_abstract(brief.about(model.designed))
        yield said("abstract.measurements", n=model.analyzed, total=model.facts.completeness.observations)
    else:
        yield course.analyzed(model)
        yield from (
            statement.or_else(2) for statement in people.described(brief) if isinstance(statement, Statement)
        )
    yield from [said("follow_up.staggered").or_else(2)] * model.staggered
    if model.dropouts:
        lost = said(
            "abstract.dropouts", n=model.dropouts, share=model.dropouts / model.analyzed, time=model.times[-1]
        )
        yield lost.or_else(3 if any(caveat.kind.endswith(".dropout") for caveat in caveats) else 7)
        yield from (statement.or_else(3) for statement in course.missing_at_first(model))
    yield from (statement.or_else(2) for statement in course.still_measured(model))
    for effect in model.headlines():
        yield course.headline(brief, effect)
        if not model.compared[1:]:
            yield from (statement.or_else(3) for statement in course.slopes(model))
        yield from (statement.or_else(2) for statement in course.earlier(model, effect.group, 1))
        if model.unconfirmed(effect.group):
            yield from (statement.or_else(1) for statement in course.change(model, effect.group))
    if any(caveat.kind == "longitudinal.not_constant" for caveat in caveats):
        yield from (statement.or_else(1) for statement in checks.best_difference(model))
    if not model.compared:
        yield from course.mean_course(model)
        yield from (one.or_else(5) for one in course.other_coefficients(model, MOST_COEFFICIENTS))


def _conclusion(
    brief: Brief[AnyLongitudinal], model: Model, alike: list[Effect], study: Statement | str | None
) -> Statement:
    return said(
        f"conclusion.{course.claim(alike[0])}",
        study=study,
        when=course.when(model, alike[0]),
        direction=course.direction(brief, alike[0]),
        groups=[said("name", arm=effect.group) for effect in alike],
    )


def _conclusions(brief: Brief[AnyLongitudinal], model: Model) -> Items:
    found, merged = model.headlines(), dict[tuple[str, float | None], list[Effect]]()
    for effect in found:
        merged.setdefault((verdict(effect), effect.time), []).append(effect)
    for index, alike in enumerate(merged.values()):
        yield _conclusion(brief, model, alike, None if index else terms.study_type(model))
    for arm in model.compared:
        if clear := course.faded(model, arm):
            few = len(clear) <= course.MOST_EARLIER_TIMES and len(set(map(verdict, clear))) == 1
            yield said(
                f"conclusion.{'faded' if few else 'faded_often'}",
                arm=arm,
                times=[effect.time for effect in clear],
                n=len(clear),
                direction=course.direction(brief, clear[0]),
            )
    if not found and model.trend and not model.compared:
        key = verdict(model.trend) if verdict(model.trend) in SIGNIFICANT else "level"
        yield said(f"conclusion.{key}", study=terms.study_type(model))
    elif not found:
        yield Own("longitudinal_conclusion")
