"""The Methods: Austin's four items in the main text, and the machinery as details."""

from reporter.findings import group_tests, imputation, sampling
from reporter.findings.brief import Brief
from reporter.findings.methods import g_methods
from reporter.findings.methods.analysis import analysis
from reporter.findings.methods.designs import balance, making
from reporter.findings.methods.inference import inference, masking, software
from reporter.findings.methods.participants import eligibility, population
from reporter.findings.methods.score import covariates, score
from reporter.findings.methods.shared import variance
from reporter.findings.methods.variables import variables
from reporter.findings.statements import Heading, Items, Paragraph, detail
from reporter.record.results import Results

__all__ = ["covariates", "design", "eligibility", "masking", "methods", "population", "software", "variance"]


def methods(brief: Brief[Results]) -> Items:
    results = brief.record
    yield Heading("methods.headings.population")
    yield from population(brief)
    yield Heading("methods.headings.variables", slots={"outcomes": len(results.outcomes)})
    yield from variables(brief)
    yield Heading(f"methods.headings.{'score' if results.design.has_score else 'covariates'}")
    yield from covariates(brief)
    yield from imputation.methods(brief)
    yield from design(brief)
    yield Heading("methods.headings.analysis")
    yield from g_methods.analysis(results) if results.g_methods else analysis(brief)
    yield from group_tests.overall_methods(results)
    if any(e.analysis == "crude" for e in results.effects):
        yield detail("methods.analysis.crude")
    yield from sampling.methods(results)
    for entry, _ in results.optional:
        if not entry.within_primary:
            yield Paragraph(f"methods.{entry.name}")
            yield from entry.function("findings", "methods")(brief)
    yield Paragraph("methods.inference")
    yield from inference(results)
    yield from software(brief)


def design(brief: Brief[Results]) -> Items:
    """The score, then the design under its own heading, and balance."""
    results = brief.record
    yield Paragraph("methods.score")
    yield from score(results) if results.design.has_score else ()
    yield from group_tests.c_statistic_methods(results)
    yield from g_methods.design(results) if results.g_methods else making(results)
    yield Paragraph("methods.balance")
    yield from balance(results)
    yield from group_tests.in_tables(results)
