"""Who could enter the study."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.findings.brief import Brief
from reporter.findings.definitions import landmark_time
from reporter.findings.statements import Items, Own, Paragraph, Statement, say
from reporter.findings.terms import criterion, is_age, only_bound, only_values, values
from reporter.record.results import Record, Results

WE = say("methods.we.next")


def population(brief: Brief[Record]) -> Items:
    """Without a heading. It holds the author's setting and ethics."""
    record = brief.record
    yield from (Own("setting"), Paragraph("methods.population"))
    first, *rest = _included(brief)
    if (isinstance(record, Results) or (record.study_type and "we" in first.slots)) and not design_is_named(
        brief
    ):
        subject = say("methods.study_type.designed", type=record.study_type)
        first = replace(first, slots={**first.slots, "we": subject})
    elif record.study_type and not design_is_named(brief):
        yield say("methods.study_type.repeated", type=record.study_type)
    yield from (first, *rest)
    yield Own("ethics")


def _included(brief: Brief[Record]) -> Iterator[Statement]:
    record, limits = brief.record, list(eligibility(brief))
    yield from limits
    reasons = _reasons(record)
    if not isinstance(record, Results):
        lacking = [reason for reason in ("missing_treatment", "missing_covariates") if reason in reasons]
        needs = [say(f"methods.population.needs.{need}") for need in ("measurement", *lacking)]
        if record.population and not limits:
            yield say("methods.population.described", we=WE, whom=record.population)
        yield say("methods.population.measured", needs=needs, limited=bool(limits))
    elif "missing_covariates" in reasons:
        yield say("methods.missing.covariates", we=WE, whom=record.population, also=bool(limits))
    elif "missing_treatment" in reasons:
        yield say("methods.missing.exposure", we=WE, whom=record.population, also=bool(limits))
    elif not limits:
        yield say("methods.population.everyone", we=WE, n=record.flow.analysed, whom=record.population)


def eligibility(brief: Brief[Record]) -> Iterator[Statement]:
    flow = brief.record.flow
    if required := [step.criterion for step in flow.exclusions if step.criterion]:
        terms, bound = list(map(criterion, required)), only_bound(required[0])
        if whom := brief.record.population:
            yield say("methods.population.described", we=WE, whom=whom)
            # The population's description may have said it all.
            if not all(one.label and _implied(brief, one.label, whom) for one in required):
                yield say("methods.eligibility.required", we=WE, criteria=terms)
        elif len(required) == 1 and bound and is_age(brief, required[0]):
            aged = say(f"criteria.aged.{bound[0]}", limit=bound[1], c=required[0])
            yield say("methods.eligibility.aged", we=WE, aged=aged)
        elif len(required) == 1 and (allowed := only_values(required[0])):
            yield say("methods.eligibility.whose", we=WE, c=required[0], values=values(allowed))
        else:
            yield say("methods.eligibility.criteria", we=WE, criteria=terms)
        if labels := [step.criterion.variable for step in flow.exclusions if step.criterion and step.unknown]:
            yield say("methods.eligibility.unknown", labels=list(dict.fromkeys(labels)))
    if "other_treatment" in _reasons(brief.record):
        n = len(brief.record.groups) if isinstance(brief.record, Results) else 0
        if (whom := brief.record.population) and not required:
            yield say("methods.population.described", we=WE, whom=whom)
        name = next((step.name for step in flow.exclusions if step.name), None)
        key = "other_named" if name else "other_category" if n > 2 else "other_treatment"
        yield say(f"methods.eligibility.{key}", we=WE, n=n, name=name)
    if landmark := flow.definitions.landmark:
        yield say("methods.eligibility.landmark", we=WE, label=landmark.label, time=landmark_time(landmark))


def _implied(brief: Brief[Record], criterion: str, whom: str) -> bool:
    """ "Male sex" is, of "men aged 40 years", and "being the driver", of "drivers"."""
    noun, sex = whom.split()[0].casefold(), brief.lexicon.sex(criterion)
    same_sex = sex is not None and sex == brief.lexicon.sex(noun)
    being = any(brief.lexicon.is_being(criterion, word) for word in whom.casefold().split()[:2])
    return same_sex or being or criterion.casefold() in whom.casefold()


def _reasons(record: Record) -> set[str]:
    return {step.reason for step in record.flow.exclusions if step.n}


def design_is_named(brief: Brief[Record]) -> bool:
    """In the author's own account of the setting."""
    record = brief.record
    setting = " ".join(f"{record.setting or ''} {record.submission.text.get('setting', '')}".split())
    if record.study_type:
        return record.study_type.casefold() in setting.casefold()
    return brief.lexicon.names_design(setting)
