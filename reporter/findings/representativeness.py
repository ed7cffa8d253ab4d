"""Whether those who were analyzed resemble all those in the data."""

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Paragraph, Statement, say
from reporter.findings.table_notes import unsigned
from reporter.record.representativeness import Representativeness
from reporter.record.results import Results


def facts(record: Results) -> Representativeness:
    found = record.analyses["representativeness"]
    assert isinstance(found, Representativeness)
    return found


def who(record: Results) -> Statement:
    return say("representativeness.who", treated_only=facts(record).treated_only)


def methods(brief: Brief[Results]) -> Items:
    yield say("representativeness.methods", who=who(brief.record))


def results(brief: Brief[Results]) -> Items:
    record, found = brief.record, facts(brief.record)
    threshold = record.balance_rule.threshold
    unlike = [v.name for v in found.variables if v.before and v.before.size >= threshold]
    key = "all" if found.analyzed == found.in_data else "unlike" if unlike else "alike"
    slots = {"who": who(record), "f": found, "names": unlike, "threshold": threshold}
    yield Paragraph("representativeness")
    yield say(f"representativeness.{key}", see=["representativeness"], **slots)


def notes(record: Results) -> Items:
    variables = facts(record).variables
    if any(v.kind != "continuous" for v in variables):
        yield say("tables.notes.counts")
    if any(arm.missing for v in variables if v.before for arm in v.before.arms):
        yield say("tables.notes.missing")
    yield say("representativeness.columns")
    yield from unsigned(variables)
