"""What only the study's own design needs, and no repeat of it: P values for tables, c statistics, overall tests."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reporter.analysis import group_tests
from reporter.analysis.balance import MOST_GROUPS_APART, Groups, described_variable, summarize_group
from reporter.analysis.design import Designed
from reporter.analysis.effects import observe
from reporter.analysis.histograms import histograms
from reporter.analysis.imputation.averages import average
from reporter.analysis.primary import Run
from reporter.analysis.sampling import whole_cohort
from reporter.record.balance import GroupTest, Summary, VariableBalance
from reporter.record.effects import OutcomeFacts
from reporter.study.variables import Covariate


def completed(run: Run) -> Run:
    results, designs = run.results, run.designs
    arms = range(len(results.groups))
    run = run.updated(variables=as_asked(results.variables, designs))
    run = run.updated(measure=_measure(designs))
    if designs[0].study.score.c_statistic:
        means = [float(np.mean([c_statistic(one, arm) for one in designs])) for arm in arms[1:]]
        run = run.updated(score=results.score.model_copy(update={"c_statistics": means}))
    if len(arms) > 2 and results.design.balances:
        each = [(one.score.probabilities, one.sample.person_weights) for one in designs]
        further = [
            histograms(arm, designs[0].cohort.arm, designs[0].cohort.weights, each)
            for arm in (*arms[2:], 0)
            if len(arms) <= MOST_GROUPS_APART
        ]
        run = run.updated(
            overlap=results.overlap.model_copy(update={"further": further}),
            outcomes=[_with_overall(outcome, designs) for outcome in results.outcomes],
        )
    return run


def _measure(designs: Sequence[Designed]) -> VariableBalance | None:
    """The groups differ in it by definition, so it gets no test."""
    if not (variable := designs[0].cohort.measure):
        return None
    found = average([described_variable(one, variable, Covariate()) for one in designs])
    return _with_everyone(found, designs) if designs[0].study.balance.overall else found


def c_statistic(designed: Designed, arm: int) -> float:
    """The chance that a member of this arm has higher odds of being in it than one of the comparison group."""
    odds, arms = designed.score.log_odds[:, arm - 1], designed.cohort.arm
    weights, order = designed.cohort.weights, np.argsort(odds[arms == 0])
    own, controls = odds[arms == arm], odds[arms == 0][order]
    totals = np.append(0, np.cumsum(weights[arms == 0][order]))
    below = (totals[controls.searchsorted(own, "left")] + totals[controls.searchsorted(own, "right")]) / 2
    return float(np.average(below, weights=weights[arms == arm]) / totals[-1])


def _with_overall(outcome: OutcomeFacts, designs: Sequence[Designed]) -> OutcomeFacts:
    tests = [group_tests.of_outcome(observe(one, outcome.name), outcome.methods[0]) for one in designs]
    update = {"overall": group_tests.pooled(tests)}
    if designs[0].study.balance.p_values:
        # Neither the groups nor the outcomes are imputed, so one data set serves.
        everyone = observe(designs[0], outcome.name, whole_cohort(designs[0].cohort, designs[0].study))
        update["crude_overall"] = group_tests.of_outcome(everyone, outcome.methods[0])
    return outcome.model_copy(update=update)


def as_asked(variables: list[VariableBalance], designs: Sequence[Designed]) -> list[VariableBalance]:
    """With the further columns that the study wants in its tables by group."""
    if designs[0].study.balance.overall:
        variables = [_with_everyone(variable, designs) for variable in variables]
    return with_p_values(variables, designs)


def _with_everyone(v: VariableBalance, designs: Sequence[Designed]) -> VariableBalance:
    update = {
        stage: found.model_copy(update={"overall": average([_everyone(d, v.name, stage) for d in designs])})
        for stage, found in (("before", v.before), ("after", v.after))
        if found
    }
    return v.model_copy(update=update)


def _everyone(designed: Designed, name: str, stage: str) -> Summary:
    cohort = designed.cohort
    variable = cohort.tabulated[name]
    weights = cohort.weights if stage == "before" else designed.sample.person_weights
    together = Groups(np.zeros_like(cohort.arm), weights)
    parts, people = together.split(variable.values), len(together.rows[0])
    return summarize_group(variable, parts[0], people) if parts else Summary(n=0, missing=people)


def with_p_values(variables: list[VariableBalance], designs: Sequence[Designed]) -> list[VariableBalance]:
    """If the study asks for them."""

    def tested(v: VariableBalance) -> VariableBalance:
        update = {
            stage: found.model_copy(
                update={"test": group_tests.pooled([_test(d, v, stage) for d in designs])}
            )
            for stage, found in (("before", v.before), ("after", v.after))
            if found and all(arm.n for arm in found.arms)
        }
        return v.model_copy(update=update)

    return list(map(tested, variables)) if designs[0].study.balance.p_values else variables


def _test(designed: Designed, variable: VariableBalance, stage: str) -> GroupTest:
    cohort, summary = designed.cohort, variable.summary
    values = cohort.tabulated[variable.name].values
    # The score counts as known. Allowing for it would test the model, and not whether these groups differ.
    sample = replace(designed.sample, through_models=())
    if stage == "before":
        sample = whole_cohort(cohort, designed.study)
    sample = sample.keeping(~np.isnan(values[sample.people]))
    y = values[sample.people]
    groups = [y[sample.arm == arm] for arm in range(len(cohort.arm_values))]
    # The familiar tests take people or pairs to be independent. With an empty group, there is no P value.
    if cohort.sampling or not all(map(len, groups)):
        return group_tests.by_design(sample, y, summary)
    if stage == "before":
        return group_tests.of_people(groups, summary, designed.study.seed)
    if designed.study.design.plain_pairs:
        return group_tests.of_pairs(groups[1], groups[0], summary)
    return group_tests.by_design(sample, y, summary)
