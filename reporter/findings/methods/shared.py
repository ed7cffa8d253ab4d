"""Terms that several parts of the Methods use."""

from reporter.findings.statements import Statement, say
from reporter.findings.terms import target
from reporter.record.design import DesignFacts, TermFact


def variance(design: DesignFacts) -> Statement:
    """Such as "a robust variance clustered on the matched pairs"."""
    return say(f"variance.{design.variance}", pairs=design.shape == "pairs")


def family(design: DesignFacts) -> Statement:
    return say(f"methods.family.{design.family}")


def sets(design: DesignFacts) -> Statement:
    return say("methods.sets", shape=design.shape)


def estimand(design: DesignFacts) -> Statement:
    aim, whom = design.estimand.target, target(design)
    if not design.estimand.loss or aim in ("ato", "conditional"):
        return say(f"methods.estimand.{aim}", target=whom)
    lost = "unmatched" if design.matching else "left_out"
    return say(f"methods.estimand.{lost}", target=whom, treated_only=aim == "att")


def model_terms(terms: list[TermFact]) -> list[Statement]:
    """The squares are named together."""
    squared = [term.variables[0] for term in terms if term.kind == "square"]
    others = [say("methods.terms.each", terms=[term]) for term in terms if term.kind != "square"]
    return [say("methods.terms.squares", variables=squared)] * bool(squared) + others
