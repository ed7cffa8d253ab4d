"""Terms that several parts of the Methods use."""

from reporter.findings import sampling
from reporter.findings.estimates import weighed
from reporter.findings.statements import Items, Statement, detail, say
from reporter.findings.terms import target
from reporter.record.design import DesignFacts, TermFact
from reporter.record.results import Results


def variance(design: DesignFacts, everyone: bool = False) -> Statement:
    """Such as "a robust variance clustered on the matched pairs". `everyone` is for a model of the whole cohort."""
    if design.sampling:
        return sampling.variance(design, everyone)
    if everyone or not design.has_score:
        return say("variance.plain")
    return say(f"variance.{design.variance}", pairs=design.shape == "pairs")


def family(design: DesignFacts) -> Statement:
    return say(f"methods.family.{design.family}")


def sets(design: DesignFacts) -> Statement:
    return say("methods.sets", shape=design.shape)


def weighted(results: Results) -> bool:
    """Whether the main text speaks of weights. Where every set is full, they are a detail."""
    design, m = results.design, results.design.matching
    if m and m.ratio and not (m.short_sets or m.replace or m.bias_corrected or design.survey):
        return design.weighted and any(weighed(results, o) for o in results.outcomes)
    return design.weighted


def estimand(design: DesignFacts) -> Items:
    """In plain words, since an exposure may be no treatment. The term of art is a detail."""
    aim, whom = design.estimand.target, target(design)
    if aim == "conditional":
        yield say("methods.estimand.conditional" if design.has_score else "regress.estimand")
        return
    lost = bool(design.estimand.loss) and aim != "ato"
    # Overlap weights aim at such people, and cannot promise to reach them.
    key = (
        ("aimed" if design.estimand.target == "ato" else "whom")
        if not lost
        else "unmatched"
        if design.matching
        else "left_out"
    )
    yield say(
        f"methods.estimand.{key}",
        target=whom,
        treated_only=aim == "att",
        whole=aim == "ate" and not design.survey,
    )
    yield detail("methods.estimand.term", aim="other" if lost else aim, target=whom)


def model_terms(terms: list[TermFact]) -> list[Statement]:
    """The squares are named together."""
    squared = [term.variables[0] for term in terms if term.kind == "square"]
    others = [say("methods.terms.each", terms=[term]) for term in terms if term.kind != "square"]
    return [say("methods.terms.squares", variables=squared)] * bool(squared) + others
