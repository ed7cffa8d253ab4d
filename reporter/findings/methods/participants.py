"""Who could enter the study."""

from collections.abc import Iterator

from reporter.findings.brief import Brief
from reporter.findings.definitions import landmark_time
from reporter.findings.statements import Items, Own, Paragraph, Statement, say
from reporter.findings.terms import criterion, design_name
from reporter.record.results import Record, Results


def population(brief: Brief[Record]) -> Items:
    """Without a heading. It holds the author's setting and ethics."""
    record = brief.record
    yield from (Own("setting"), Paragraph("methods.population"))
    if not _design_is_named(brief):
        if isinstance(record, Results):
            yield say("methods.study_type.designed", type=record.study_type, design=design_name(record))
        elif record.study_type:
            yield say("methods.study_type.repeated", type=record.study_type)
    limits = list(eligibility(brief))
    yield from limits
    reasons = _reasons(record)
    if not isinstance(record, Results):
        lacking = [reason for reason in ("missing_treatment", "missing_covariates") if reason in reasons]
        needs = [say(f"methods.population.needs.{need}") for need in ("measurement", *lacking)]
        yield say("methods.population.measured", needs=needs, limited=bool(limits))
    elif "missing_covariates" in reasons:
        yield say("methods.missing.covariates", also=bool(record.flow.definitions.landmark))
    elif "missing_treatment" in reasons:
        yield say("methods.missing.exposure")
    elif not limits:
        yield say("methods.population.everyone")
    yield Own("ethics")


def eligibility(brief: Brief[Record]) -> Iterator[Statement]:
    flow = brief.record.flow
    if required := [criterion(step.criterion) for step in flow.exclusions if step.criterion]:
        yield say("methods.eligibility.criteria", criteria=required)
    if any(step.unknown for step in flow.exclusions):
        yield say("methods.eligibility.unknown")
    if "other_treatment" in _reasons(brief.record):
        yield say("methods.eligibility.other_treatment")
    if landmark := flow.definitions.landmark:
        yield say("methods.eligibility.landmark", label=landmark.label, time=landmark_time(landmark))


def _reasons(record: Record) -> set[str]:
    return {step.reason for step in record.flow.exclusions if step.n}


def _design_is_named(brief: Brief[Record]) -> bool:
    """In the author's own account of the setting."""
    record = brief.record
    setting = " ".join(f"{record.setting or ''} {record.submission.text.get('setting', '')}".split())
    if record.study_type:
        return record.study_type.casefold() in setting.casefold()
    return brief.lexicon.names_design(setting)
