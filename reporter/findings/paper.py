"""The order of a paper."""

from dataclasses import dataclass

from reporter.findings import abstract, balance, cohort, limitations, longitudinal, methods, outcomes
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, ranked
from reporter.findings.statements import (
    Heading,
    Item,
    Items,
    Mark,
    Own,
    Paragraph,
    is_detail,
    pointer,
    say,
    split_details,
)
from reporter.record.longitudinal import AnyLongitudinal, AnyResults
from reporter.record.results import Results


@dataclass(frozen=True)
class Paper:
    main: list[Item]
    details: list[Item]  # the supplement's Methods


def manuscript(brief: Brief[AnyResults]) -> Paper:
    record = brief.record
    if isinstance(record, AnyLongitudinal):
        repeated = brief.about(record)
        caveats = ranked(longitudinal.caveats(repeated))
        parts = (
            longitudinal.front(repeated, caveats),
            longitudinal.methods(repeated),
            longitudinal.results(repeated),
        )
    else:
        study = brief.about(record)
        caveats = ranked(limitations.caveats(study))
        parts = abstract.front(study, caveats), methods.methods(study), _results(study)
    front, (own_methods, details), found = parts[0], split_details(parts[1]), list(parts[2])
    results = [item for item in found if not is_detail(item)]
    assumed = [caveat.full for caveat in caveats if caveat.assumed]
    for heading, items in (("assumptions", assumed), ("checks", list(filter(is_detail, found)))):
        details += [Heading(f"headings.{heading}"), *items] * bool(items)
    main = [
        *front,
        Mark("page_break"),
        *(Heading("headings.introduction", 1), Own("introduction")),
        *(Heading("headings.methods", 1), *own_methods, *[say("methods.details")] * bool(details)),
        *(Heading("headings.results", 1), *results),
        *_discussion(caveats),
        *(Heading("headings.declarations", 1), Own("declarations")),
        *(Heading("headings.references", 1), Mark("references")),
    ]
    return Paper(main, details)


def _results(brief: Brief[Results]) -> Items:
    yield Heading("headings.people")
    yield from cohort.cohort(brief)
    yield from balance.balance(brief)
    yield from _optional(brief, before_outcomes=True)
    yield from outcomes.outcomes(brief)
    yield from _optional(brief, before_outcomes=False)


def _optional(brief: Brief[Results], before_outcomes: bool) -> Items:
    for entry, _ in brief.record.optional:
        if entry.before_outcomes == before_outcomes:
            yield from entry.function("findings", "results")(brief)


def _discussion(caveats: list[Caveat]) -> Items:
    yield from (Heading("headings.discussion", 1), Own("discussion"), Heading("headings.limitations"))
    yield from limitations.limitations(caveats)
    yield from (
        Own("limitations", needed=False),
        Heading("headings.conclusions"),
        Own("conclusions", needed=False),
    )


def design_report(brief: Brief[Results]) -> Paper:
    """For a design without outcomes: one document, which keeps the details."""
    refused = [c for c in brief.record.candidates if c.refused and not brief.record.min_cell]
    early = [entry for entry, _ in brief.record.optional if entry.before_outcomes]
    further = [item for entry in early for item in entry.function("findings", "methods")(brief)]
    main = [
        *(Heading("headings.design", 1), *methods.design(brief), *further, *methods.masking(brief)),
        *(Heading("headings.cohort_and_balance", 1), *cohort.cohort(brief), *balance.balance(brief)),
        *_optional(brief, before_outcomes=True),
        pointer("candidates.pointer", "candidates"),
        *(item for c in refused for item in (Paragraph("candidates"), say("candidates.refused", c=c))),
        *(Heading("headings.references", 1), Mark("references")),
    ]
    return Paper(main, [])
