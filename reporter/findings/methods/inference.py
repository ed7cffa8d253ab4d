"""The end of the Methods: significance, multiplicity, small counts and software."""

from reporter.findings.brief import Brief
from reporter.findings.statements import Items, detail, say
from reporter.record.effects import ALPHA
from reporter.record.results import Record, Results

_WITHHELD = {"masked_reviewer": "repeats", "masked_bayesian": "bayesian"}


def inference(results: Results) -> Items:
    comparisons, secondary = len(results.groups) - 1, sum(o.role == "secondary" for o in results.outcomes)
    yield say("methods.significance", alpha=ALPHA)
    if results.multiplicity == "holm":
        yield say("methods.multiplicity.holm")
        if comparisons > 1:
            yield say("methods.multiplicity.holm_groups", n=comparisons)
    elif comparisons > 1:
        yield say("methods.multiplicity.groups", groups=comparisons + 1, each=len(results.outcomes) > 1)
        if secondary:
            yield say("methods.multiplicity.exploratory", n=secondary)
    elif secondary:
        yield say("methods.multiplicity.secondary", n=secondary)


def masking(brief: Brief[Record]) -> Items:
    record = brief.record
    if not record.min_cell:
        return
    yield say("methods.masking.counts", limit=record.min_cell, largest=record.min_cell - 1)
    yield detail("methods.masking.derived")
    yield detail("methods.masking.rules")
    codes = [notice.code for notice in record.warnings if notice.code.startswith("masked_")]
    withheld = {_WITHHELD.get(code, "further") for code in codes}
    yield from (say(f"methods.masking.{key}") for key in (*_WITHHELD.values(), "further") if key in withheld)


def software(brief: Brief[Record]) -> Items:
    """With the masking of small counts."""
    provenance = brief.record.provenance
    libraries = dict(provenance.versions)
    yield from masking(brief)
    yield say("methods.software.program", version=libraries.pop("reporter"), python=libraries.pop("Python"))
    each = [say("methods.software.library", name=name, version=v) for name, v in libraries.items()]
    yield detail("methods.software.libraries", libraries=each, seed=str(provenance.seed))
