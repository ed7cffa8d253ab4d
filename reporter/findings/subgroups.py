"""The subgroup analyses: which get their estimates in the text, and which are summed up."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from reporter.findings import sampling
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.contrasts import Contrast, Repeated, Split, by_outcome, contrasts
from reporter.findings.differences import largest, undecided
from reporter.findings.outcome_names import by_name
from reporter.findings.repeats import (
    MOST_NAMED,
    because,
    exact_intervals,
    measure_at,
    measure_of,
    pointing,
    reason,
    separation,
    which_group,
)
from reporter.findings.statements import Heading, Items, Paragraph, Statement, detail, pointer, say
from reporter.record.effects import ALPHA, Effect
from reporter.record.ranges import masked, middle
from reporter.record.regression import ADJUSTED
from reporter.record.results import Results
from reporter.record.robustness import Level

# With no more estimates than this in all, each is given, whatever its test of interaction.
FEW_ESTIMATES = 4
# Of a variable with more levels than this, the lowest and highest estimates are given.
MOST_LEVELS = 5
# The abstract gives estimates for this many variables by which the association differed.
MOST_IN_ABSTRACT = 2
# The share of a subgroup left unmatched is given if it exceeds the cohort's by this much.
MANY_UNMATCHED = 0.05
VISIBLE = 0.1  # of the overall interval's width


def _analyzed(record: Results) -> list[Level]:
    return [level for split in record.subgroups for level in split.levels if not level.failure]


def _threshold(brief: Brief[Results], name: str) -> tuple[str, bool] | None:
    """Of a variable such as "age 70 or older", unless "age group" could also mean another."""
    split = {one.variable for one in brief.record.subgroups}
    own = [v for v in brief.record.variables if v.name in split and v.yes_no and not v.in_text]
    cuts = {v.name: cut for v in own if (cut := brief.lexicon.threshold(v.label))}
    found = cuts.get(name)
    return found if found and sum(cut[0] == found[0] for cut in cuts.values()) == 1 else None


def variable_name(brief: Brief[Results], name: str) -> Statement:
    """Nobody is grouped by "male sex"."""
    variable = next(v for v in brief.record.variables if v.name == name)
    if cut := _threshold(brief, name):
        return say("subgroups.grouped", measured=cut[0])
    is_sex = variable.yes_no and brief.lexicon.sex(variable.label)
    return say("subgroups.sex" if is_sex else "subgroups.variable", variable=name)


def _label(brief: Brief[Results], name: str, level: str, alone: bool = True) -> Statement:
    """A yes-or-no variable names its own subgroup, and a bare code such as II needs the variable's name.

    Unless it stands `alone`, the sentence has named the variable and, before a no, the yes."""
    variable = next(v for v in brief.record.variables if v.name == name)
    role, yes = brief.lexicon.role(variable.label), [level] == variable.levels[-1:]
    if (cut := _threshold(brief, name)) and not yes:
        aged = brief.lexicon.role(cut[0], brief.record.people) == "age"
        sides = ("older", "younger") if aged else ("above", "below")
        return say("subgroups.level", form=sides[cut[1]], measured=cut[0])
    if variable.yes_no and (sex := brief.lexicon.sex(variable.label)):
        form = "female" if yes == (sex == "female") else "male"
    elif variable.yes_no and not variable.in_text and (quality := brief.lexicon.as_adjective(variable.label)):
        form = "being" if yes else "not_being" if alone else "others"
        return say("subgroups.level", form=form, quality=quality)
    elif variable.yes_no:
        form = "quoted" if role else "yes" if yes else "no" if alone else "rest"
    elif role == "age" and (level == level.upper() or level[0].isdigit()):
        form = "aged"
    elif role == "age" and re.search(r"\d", level):
        form = "age_in_words"
    elif level == level.upper() or re.fullmatch(r"[A-Z]+\d\w*", level):
        form = "acronym" if re.fullmatch("(?![IVX]+[A-C]?$)[A-Z]{3,}", level) else "code"
        form = "graded" if form == "code" and brief.lexicon.is_graded(variable.label) else form
    else:
        if role == "sex" and (sex := brief.lexicon.sex(level)):
            return say("subgroups.level", form=sex, variable=name, level=level)
        plain = role == "sex" or all(map(brief.lexicon.names_itself, variable.levels))
        form = "plain" if plain else "quoted" if alone else "word"
    return say("subgroups.level", form=form, variable=name, level=level)


def _named(labels: list[Statement], key: str = "subgroups.named") -> Statement:
    return say("subgroups.counted" if len(labels) > MOST_NAMED else key, n=len(labels), labels=labels)


def _differs(split: Split) -> bool:
    return split.test is not None and split.test.p < ALPHA


def methods(brief: Brief[Results]) -> Items:
    each = by_outcome(brief.record)
    record, found = each[0], [contrast for one in each for contrast in contrasts(one)]
    leads, levels = [contrast.lead for contrast in found], _analyzed(record)
    yield say(
        "subgroups.methods.analyses",
        outcomes=by_name([one.outcomes[0] for one in each]),
        repeated=say("subgroups.methods.analysis")
        if record.g_methods
        else record.design.balances and say(f"methods.family.{record.design.family}"),
        variables=[variable_name(brief, s.variable) for s in record.subgroups],
    )
    key = "subgroups.methods.exact"
    exact = (exact_intervals(c.lead, [v for split in c.splits for v in split.levels], key) for c in found)
    yield from islice(chain(*exact), 1)
    if any(record.estimates(one.outcomes[0].name, ADJUSTED) for one in each):
        yield detail("subgroups.methods.unadjusted")
    if not record.design.has_score:
        yield detail("subgroups.methods.own_model", imputed=bool(record.imputation))
    elif record.score.model != "supplied":
        yield detail("subgroups.methods.own_score", imputed=bool(record.imputation))
    corrected, matching = sum(bool(level.bias_corrected) for level in levels), record.design.matching
    if record.design.strata_chosen:
        yield detail("subgroups.methods.strata")
    elif corrected:
        yield detail("subgroups.methods.corrected", subgroups=_share(corrected, len(levels)))
    elif matching and matching.bias_corrected and levels and levels[0].bias_corrected is not None:
        yield detail("subgroups.methods.uncorrected")
    yield detail("subgroups.methods.fewest", n=record.subgroups[0].fewest)
    independent = detail(
        "subgroups.methods.interaction",
        ratios=all(lead.is_ratio for lead in leads),
        some_ratios=any(lead.is_ratio for lead in leads),
        from_intervals=any(isinstance(lead, Effect) and lead.se is None for lead in leads),
    )
    yield from (
        sampling.interaction(record, independent.slots["ratios"]) if record.design.sampling else [independent]
    )
    for split in record.subgroups:
        for level in (level for level in split.levels if not level.failure):
            yield from separation(record, level, _named([_label(brief, split.variable, level.level)]))


def _share(n: int, total: int) -> Statement:
    form = "one" if total == 1 else "all" if n == total else "some"
    return say("subgroups.share", form=form, n=n, total=total)


def results(brief: Brief[Results]) -> Items:
    record, *others = by_outcome(brief.record)
    first, found = brief.about(record), contrasts(record)
    named = bool(others or record.subgroups[0].outcome)
    estimates = sum(bool(level.effect) for c in found for s in c.splits if s.test for level in s.levels)
    statements = [s for c in found for s in _interactions(first, c, estimates <= FEW_ESTIMATES, named)]
    yield Heading("subgroups.heading")
    yield from pointing(statements, "subgroups-forest", "subgroups")
    if any(_to_one_side(contrast, split) for contrast in found for split in contrast.splits):
        yield say("subgroups.results.apart")
    yield from _without_estimate(first, found, named)
    yield from _curves(record, "subgroups")
    if missing := [
        say("subgroups.missing", n=s.missing, variable=variable_name(brief, s.variable))
        for s in record.subgroups
        if s.missing
    ]:
        yield say("subgroups.results.missing", parts=missing)
    yield from _unmatched(first)
    yield from _balance(first)
    yield from _other_outcomes(brief, others)


def _to_one_side(contrast: Contrast, split: Split) -> bool:
    """Readers expect the overall estimate to lie among those of its subgroups."""
    overall, own = contrast.primary.effect, [level.effect.estimate for level in split.levels if level.effect]
    if not (overall and split.test):
        return False
    return max(min(own) - overall.estimate, overall.estimate - max(own)) > VISIBLE * (
        overall.ci[1] - overall.ci[0]
    )


def _curves(record: Results, name: str) -> Iterator[Statement]:
    drawn = [n for n, split in enumerate(record.subgroups, 1) if any(level.curves for level in split.levels)]
    if drawn:
        yield pointer("subgroup_curves.pointer", *(f"{name}-curves-{n}" for n in drawn), o=record.outcomes[0])


def _other_outcomes(brief: Brief[Results], others: list[Results]) -> Items:
    """Those with every estimate and no interaction share a sentence."""
    names = {o.name: f"subgroups-outcome-{n}" for n, o in enumerate(brief.record.outcomes, 1)}
    plain, tests = [], []
    yield from [Paragraph("subgroups.others")] * bool(others)
    for record in others:
        own, found, name = brief.about(record), contrasts(record), names[record.outcomes[0].name]
        splits = [split for contrast in found for split in contrast.splits]
        if all(s.test and not _differs(s) and all(level.effect for level in s.levels) for s in splits):
            plain.append(record.outcomes[0])
            tests += [split.test.p for split in splits if split.test]
        else:
            statements = [s for contrast in found for s in _interactions(own, contrast, False, True)]
            yield from pointing(statements, f"{name}-forest", name)
            yield from _without_estimate(own, found, True)
    if plain:
        yield say(
            "subgroups.results.others_alike",
            see=[shown for o in plain for shown in (f"{names[o.name]}-forest", names[o.name])],
            outcomes=plain,
            variables=[variable_name(brief, split.variable) for split in others[0].subgroups],
            p=min(tests),
            n=len(tests),
        )
    for record in others:
        yield from _curves(record, names[record.outcomes[0].name])


def _interactions(brief: Brief[Results], contrast: Contrast, few: bool, named: bool) -> Iterator[Statement]:
    """With `named`, the first sentence says which outcome it is about."""
    record = brief.record
    outcome, group = record.by_role[0], which_group(record, contrast.group)
    # Its hazard ratio is of the event, if that has a name.
    event_named = brief.form(outcome) == "survival" and brief.lexicon.event_of(outcome.label)
    rest, untested, hidden, again = [], [], [], False
    for split in sorted(contrast.splits, key=lambda split: not _differs(split)):
        variable = variable_name(brief, split.facts.variable)
        if split.test_masked:
            hidden.append(variable)
        elif not split.test:
            untested.append(variable)
        elif few or _differs(split):
            levels = [level for level in split.levels if level.effect]
            if ranged := len(levels) > MOST_LEVELS:
                levels.sort(key=lambda level: level.effect.estimate if level.effect else 0)
                levels = [levels[0], levels[-1]]
            yield say(
                "subgroups.results.ranged"
                if ranged
                else f"subgroups.results.{'differed' if _differs(split) else 'few_again' if again else 'few'}",
                group=group,
                o=outcome if named else None,
                variable=variable,
                p=split.test.p,
                outcome=outcome,
                measure=measure_of(record, outcome, contrast.lead),
                plain=(measure_of if event_named else measure_at)(record, outcome, contrast.lead),
                estimates=_by_level(brief, split.facts.variable, levels),
            )
            named, again = False, not _differs(split)
        else:
            rest.append((variable, split.test.p))
    if len(rest) > MOST_NAMED:
        variables, lowest = [variable for variable, _ in rest], min(p for _, p in rest)
        yield say("subgroups.results.many_alike", group=group, o=outcome, variables=variables, p=lowest)
    elif rest:
        tests = [say("subgroups.tested", variable=variable, p=p) for variable, p in rest]
        yield say("subgroups.results.alike", group=group, o=outcome, tests=tests)
    if hidden:
        yield say("subgroups.results.masked", group=group, variables=hidden, o=outcome if named else None)
    if untested:
        lacking = [s for s in contrast.splits if not (s.test or s.test_masked)]
        flat = any(sum(bool(level.effect) for level in s.levels) > 1 for s in lacking)
        yield say(
            "subgroups.results.untested",
            group=group,
            variables=untested,
            flat=flat,
            o=outcome if named else None,
        )


def _estimate(key: str, e: Effect | None, label: Statement) -> Statement:
    """One "with diabetes" needs no word for those who had it."""
    having = label.slots["form"] if label.slots["form"] in ("yes", "no", "rest") else None
    return say(key, e=e, subgroup=label, having=having, variable=label.slots.get("variable"))


def _by_level(brief: Brief[Results], name: str, levels: list[Repeated]) -> list[Statement]:
    yes_no = next(v.yes_no for v in brief.record.variables if v.name == name)
    return [
        _estimate("subgroups.estimate", level.effect, _label(brief, name, level.name, alone=False))
        for level in (levels[::-1] if yes_no else levels)
    ]


def _without_estimate(brief: Brief[Results], found: list[Contrast], named: bool) -> Iterator[Statement]:
    def parts(contrast: Contrast) -> list[Statement]:
        by_reason: dict[str, list[Statement]] = {}
        for split in contrast.splits:
            for level in split.levels:
                if why := reason(level):
                    label = _label(brief, split.facts.variable, level.name)
                    if level.facts.failure:
                        label = say("subgroups.sized", label=label, n=sum(level.facts.eligible))
                    by_reason.setdefault(why, []).append(label)
        return [because(_named(labels, "subgroups.any"), why) for why, labels in by_reason.items()]

    each = {contrast.group: parts(contrast) for contrast in found}
    shared = all(one == each[1] for one in each.values())
    for group in [1] if shared else each:
        if each[group]:
            key = "subgroups.results.no_estimate" if named else "repeat.no_estimate"
            yield say(key, parts=each[group], group=None if shared else group, o=brief.record.by_role[0])


def _unmatched(brief: Brief[Results]) -> Iterator[Statement]:
    """Matching within a subgroup can lose people whom the primary analysis kept."""
    record = brief.record
    if not record.design.matching or record.min_cell or record.by_role[0].lost:
        return
    treated = record.groups[1]
    losses = [
        (
            1 - middle(level.analyzed[1]) / middle(level.eligible[1]),
            _label(brief, split.variable, level.level),
        )
        for split in record.subgroups
        for level in split.levels
        if not level.failure
    ]
    share, worst = max(losses, key=lambda loss: loss[0], default=(0, None))
    overall = 1 - middle(treated.after) / middle(treated.before)
    if share >= MANY_UNMATCHED + overall:
        yield say("subgroups.results.unmatched", share=share, overall=overall, subgroup=worst)


def _balance(brief: Brief[Results]) -> Iterator[Statement]:
    record = brief.record
    levels = _analyzed(record)
    if shaky := [
        _label(brief, s.variable, v.level) for s in record.subgroups for v in s.levels if v.unreliable
    ]:
        yield say("subgroups.results.unreliable", subgroups=_named(shaky))
    worst = largest(level.largest for level in levels)
    if uneven := [
        (s.variable, v) for s in record.subgroups for v in s.levels if v.imbalanced and not v.failure
    ]:
        name, first = uneven[0]
        names = list(dict.fromkeys(one for _, level in uneven for one in level.imbalanced))
        # They are named only if that is true of each subgroup counted.
        alike = all(set(level.imbalanced) == set(names) for _, level in uneven)
        yield say(
            "subgroups.results.imbalanced",
            subgroups=_label(brief, name, first.level)
            if len(uneven) == 1
            else _share(len(uneven), len(levels)),
            variables=[variable_name(brief, one) for one in names] * (alike and len(names) <= MOST_NAMED),
            largest=None if not worst or worst.disjoint or masked(worst.smd) else worst,
        )
    elif worst and not undecided(worst, record.balance_rule.threshold):
        yield say("subgroups.results.balanced", which=_share(len(levels), len(levels)))


def abstract(brief: Brief[Results]) -> Iterator[Statement]:
    """Of the primary outcome alone."""
    record = brief.record
    for contrast in contrasts(record):
        tests = [
            say("subgroups.tested", variable=variable_name(brief, split.facts.variable), p=split.test.p)
            for split in contrast.splits
            if split.test and _differs(split)
        ]
        if tests:
            yield say(
                "subgroups.abstract",
                group=which_group(record, contrast.group),
                o=record.by_role[0] if len(record.outcomes) > 1 else None,
                tests=tests,
                examined=len(contrast.splits) if len(tests) < len(contrast.splits) else None,
            ).or_else(4)
        if len(tests) <= MOST_IN_ABSTRACT:
            yield from (
                _extremes(brief, contrast, split, alone=len(tests) > 1)
                for split in contrast.splits
                if _differs(split) and sum(bool(level.effect) for level in split.levels) > 1
            )


def _extremes(brief: Brief[Results], contrast: Contrast, split: Split, alone: bool) -> Statement:
    """How the association differed. Where words are short, the intervals go first."""
    found = [(level.effect, level.name) for level in split.levels if level.effect]
    found.sort(key=lambda one: one[0].estimate)
    alone = alone or any(v.yes_no for v in brief.record.variables if v.name == split.facts.variable)
    ends = [(e, _label(brief, split.facts.variable, name, alone)) for e, name in (found[0], found[-1])]
    full, short = (
        say(
            "subgroups.extremes",
            measure=measure_at(brief.record, brief.record.by_role[0], contrast.lead),
            ranged=len(found) > 2,
            estimates=[_estimate(key, e, label) for e, label in ends],
        )
        for key in ("subgroups.estimate", "subgroups.bare_estimate")
    )
    return full.or_else(6, short.or_else(4))


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    splits = [split for one in by_outcome(brief.record) for c in contrasts(one) for split in c.splits]
    if any(split.test or split.test_masked for split in splits):
        imbalanced = any(level.imbalanced for level in _analyzed(brief.record))
        yield Caveat(
            "subgroups",
            Weight.MINOR,
            {"imbalanced": imbalanced, "n": len(splits), "differed": any(map(_differs, splits))},
        )
