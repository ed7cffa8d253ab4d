"""The Methods."""

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, Legacy, Statement, say
from reporter.record.design import DesignFacts
from reporter.record.results import Record, Results


def methods(brief: Brief[Results]) -> Items:
    yield Legacy("methods.md.j2")
    for entry, _ in brief.record.optional:
        if not entry.within_primary:
            yield from entry.function("findings", "methods")(brief)


def population(brief: Brief[Record]) -> Items:
    """Without a heading. It holds the author's setting and ethics."""
    yield Legacy("methods/population.md.j2")


def covariates(brief: Brief[Results]) -> Items:
    """Without a heading."""
    yield Legacy("methods/covariates.md.j2")


def design(brief: Brief[Results]) -> Items:
    """The score, then the design under its own heading, and balance."""
    yield Legacy("methods/score.md.j2")
    yield Legacy(
        "g_methods/design.md.j2" if brief.record.g_methods else f"methods/{brief.record.design.family}.md.j2"
    )
    yield Legacy("methods/balance.md.j2")


def software(brief: Brief[Record]) -> Items:
    """With the masking of small counts."""
    yield Legacy("methods/software.md.j2")


def variance(design: DesignFacts) -> Statement:
    """ "A robust variance clustered on the matched pairs"."""
    return say(f"variance.{design.variance}", pairs=design.shape == "pairs")
