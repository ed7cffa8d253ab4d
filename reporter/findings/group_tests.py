"""P values in the tables by group, the overall test of several groups, and the c statistic."""

from collections.abc import Iterable

from reporter.findings.methods.shared import family, variance
from reporter.findings.statements import Items, Statement, detail, say
from reporter.record.balance import GroupTest, VariableBalance
from reporter.record.describe import DescribedTables
from reporter.record.effects import ALPHA, OutcomeFacts
from reporter.record.ranges import exact, masked
from reporter.record.results import Results

# In the order in which a sentence lists them.
ORDER = ("welch", "rank_sum", "chi_square", "fisher", "paired_t", "signed_rank", "mcnemar", "stuart_maxwell")
ROBUST = ("robust_means", "robust_ranks", "robust_shares", "robust_rates")
# A form of a test goes by the name of the test.
FORMS = {"fisher_simulated": "fisher", "exact_mcnemar": "mcnemar"}


def _used(tests: Iterable[GroupTest | None]) -> set[str]:
    return {test.name for test in tests if test and test.p is not None}


def _stage(variables: Iterable[VariableBalance], when: str) -> set[str]:
    return _used(c.test for v in variables if (c := getattr(v, when)))


def _named(results: Results, used: set[str]) -> Statement:
    if kinds := [say(f"group_tests.of.{name}") for name in ROBUST if name in used]:
        return say("group_tests.robust", kinds=kinds)
    names = {FORMS.get(name, name) for name in used}
    each = [say(f"group_tests.name.{name}", two=len(results.groups) == 2) for name in ORDER if name in names]
    return say("group_tests.familiar", tests=each)


def table_note(results: Results, variables: list[VariableBalance]) -> Items:
    before, after = (_stage(variables, when) for when in ("before", "after"))
    if before:
        key = "before" if results.design.balances else "only"
        yield say(f"group_tests.note.{key}", tests=_named(results, before))
    if after:
        yield say("group_tests.note.after", tests=_named(results, after))
    if (
        after
        and results.design.matching
        and any(a.missing for v in variables if v.after for a in v.after.arms)
    ):
        yield say("group_tests.note.incomplete", pairs=results.design.shape == "pairs")


def in_tables(results: Results) -> Items:
    """For the Methods, after the sentence on how balance was judged."""
    design, described = results.design, results.analyses.get("describe")
    variables = [*results.variables, *(described.variables if isinstance(described, DescribedTables) else [])]
    before, after = (_stage(variables, when) for when in ("before", "after"))
    if not (used := before | after):
        return
    yield say("group_tests.methods.descriptive")
    if before:
        key = "before" if design.balances else "only"
        yield detail(f"group_tests.methods.{key}", tests=_named(results, before))
    if after:
        yield detail("group_tests.methods.after", tests=_named(results, after))
    if after & {*ROBUST} and not design.sampling:
        known = design.model_copy(update={"variance": "robust"}) if design.variance == "stacked" else design
        yield detail("group_tests.methods.variance", variance=variance(known))
    if used & {"rank_sum", "signed_rank", "robust_ranks"}:
        yield detail("group_tests.methods.ranks")
    yield from (detail(f"group_tests.methods.{name}") for name in (*FORMS, "robust_shares") if name in used)
    if results.imputation:
        yield detail("group_tests.methods.pooled")


def overall_methods(results: Results) -> Items:
    if not (used := _used(outcome.overall for outcome in results.outcomes)):
        return
    tests = [_named(results, used)] if used & {*ROBUST} else []
    if len(results.outcomes) == 1:
        tests = [say("group_tests.one_robust", **test.slots) for test in tests]
    if "robust_logrank" in used:
        competing = any(o.has_competing and o.traits.summary == "curve" for o in results.outcomes)
        tests.append(say("group_tests.logrank", competing=competing))
    if "robust_gray" in used:
        tests.append(say("fine_gray.overall"))
    yield say(
        "group_tests.overall.methods", n=len(results.groups), tests=tests, design=family(results.design)
    )
    yield detail("group_tests.overall.variance", variance=variance(results.design))
    if "robust_shares" in used:
        yield detail("group_tests.overall.sparse")
    if results.imputation:
        yield detail("group_tests.overall.pooled")


def overall(results: Results, outcome: OutcomeFacts) -> Items:
    if outcome.overall and outcome.overall.p is not None:
        p = exact(outcome.overall.p)
        yield say(f"group_tests.overall.{'differed' if p < ALPHA else 'unclear'}", p=p, n=len(results.groups))


def c_statistic_methods(results: Results) -> Items:
    if results.score.c_statistics:
        yield say("group_tests.c.methods")


def c_statistic(results: Results) -> Items:
    values, averaged = results.score.c_statistics, bool(results.imputation)
    if masked(*values):
        yield say("group_tests.c.masked")
    elif len(values) == 1:
        yield say("group_tests.c.one", c=values[0], averaged=averaged)
    elif values:
        each = [say("group_tests.c.of_group", c=c, arm=arm) for arm, c in enumerate(values, 1)]
        yield say("group_tests.c.several", each=each, averaged=averaged)
