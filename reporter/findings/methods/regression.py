"""The design that adjusts by regression alone, with no propensity score."""

from reporter.findings.statements import Items, say
from reporter.findings.terms import score_terms
from reporter.record.results import Results


def regression(results: Results) -> Items:
    terms = results.score.terms
    yield say("regress.design")
    if continuous := [v for v in results.variables if v.modeled and v.kind == "continuous"]:
        yield say(
            "regress.linear",
            v=None if continuous[1:] else continuous[0],
            terms=score_terms(terms) if terms else None,
        )
    elif terms:
        yield say("methods.score.terms", terms=[score_terms(terms)])
