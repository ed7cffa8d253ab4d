"""Three-way matching, and what matches had to agree on beside the score."""

from reporter.findings.statements import Items, Statement, detail, say
from reporter.findings.terms import arms
from reporter.record.design import Matching
from reporter.record.ranges import masked
from reporter.record.results import Results


def limits(m: Matching) -> list[Statement]:
    return [say("matched_on.limit", name=name, width=width) for name, width in m.calipers.items()]


def methods(m: Matching) -> Items:
    if m.exact_others:
        yield say("methods.matching.exact_others", variables=m.exact, others=m.exact_others)
    elif m.exact:
        yield say("methods.matching.exact", variables=m.exact)
    if m.calipers:
        yield say("methods.matching.calipers", limits=limits(m))


def in_abstract(m: Matching) -> Statement:
    return say("matched_on.abstract", covariates=m.exact, others=m.exact_others, limits=limits(m))


def three_way(results: Results, m: Matching) -> Items:
    yield say("methods.matching.three_way.algorithm", caliper=m.caliper and float(f"{m.caliper:.3g}"))
    yield detail("methods.matching.three_way.distance")
    if m.caliper:
        yield detail("methods.matching.three_way.caliper", width=results.design.caliper_width)
    yield from methods(m)
    yield detail("methods.matching.ties")
    if m.bias_corrected:
        yield say("corrected_triplets.method")
        yield detail(
            "corrected_triplets.gap",
            size=abs(results.design.logit_gap or 0),
            averaged=bool(results.imputation),
        )


def triplets(results: Results, key: str) -> Statement:
    """What share of each group was matched."""
    groups = [(arm, results.groups[arm]) for arm in arms(results)]
    whole = all(group.after == group.before for _, group in groups)
    shares = [
        say(
            f"matched_on.share.{'all' if g.after == g.before else 'some'}",
            arm=arm,
            share=g.after / g.before,
        )
        for arm, g in groups
    ]
    if len({g.before for _, g in groups}) == 1:
        shares = [say("matched_on.share.each", share=groups[0][1].after / groups[0][1].before)]
    return say(f"{key}.{'all' if whole else 'some'}.triplets", n=results.groups[0].after, shares=shares)


def combinations(m: Matching) -> Items:
    if m.combinations and not masked(m.combinations, m.combinations_matched):
        key = "all" if m.combinations == m.combinations_matched else "some"
        if m.combinations != 1:
            yield say(
                f"matched_on.combinations.{key}",
                n=m.combinations_matched,
                of=m.combinations,
                by=m.exact_others,
            )
