"""Tables of covariates by group."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from reporter.findings import group_tests, table_notes
from reporter.findings.cohort import describes_incomplete
from reporter.findings.estimates import weighs
from reporter.findings.methods.variables import exposure_note
from reporter.findings.people import describes_unmatched
from reporter.findings.statements import Item, Statement
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.language import Guessed, like
from reporter.manuscript.notes import noted
from reporter.manuscript.page import Page, quartile_digits
from reporter.manuscript.study_page import StudyPage
from reporter.record.balance import Comparison, Difference, Summary, VariableBalance
from reporter.record.ranges import Count, ends, exact, masked, withheld
from reporter.style.numbers import digits_for


@dataclass(frozen=True)
class Block:
    """Columns for some groups and their standardized difference, under one spanning header."""

    title: str | None
    headings: Sequence[str]
    arms: Sequence[int]
    of: Callable[[VariableBalance], Comparison | None]
    weighted: bool = False
    counted: bool = False  # weighted percentages stand beside the numbers of people
    tested: bool = False
    everyone: str | None = None  # the heading of a first column for all the groups together


SIGNS = {"<=": "≤", ">=": "≥"}  # as a keyboard has them, and as they are printed


def balance_tables(page: StudyPage) -> Iterator[Table]:
    results, say = page.results, page.say
    blocks, survey = before_and_after(page, results.variables), bool(results.design.survey)
    missing = any(has_missing(v, blocks) for v in results.variables)
    notes = [
        *exposure_note(page.study),
        *table_notes.baseline(results, missing),
        *group_tests.table_note(results, results.variables),
    ]
    shown = [*filter(None, [results.measure]), *results.variables]
    yield characteristics(page, "baseline", blocks, notes, supplement=False, variables=shown)
    if any(v.kind != "binary" for v in results.variables):
        yield _diagnostics(page)
    if any(v.before and v.before.pairs for v in results.variables):
        yield _pairwise(page)
    if any(v.uncorrected for v in results.variables):
        headings = [page.sized_heading(a, results.groups[a].after) for a in page.arms]
        in_sets = survey or results.design.shape != "pairs"
        block = Block(None, headings, page.arms, lambda v: v.uncorrected, in_sets, True)
        yield characteristics(page, "uncorrected", [block], table_notes.uncorrected(results))
    treated = results.groups[1]
    if any(v.unmatched for v in results.variables) and describes_unmatched(results):
        sizes = {"matched": treated.after, "unmatched": treated.before - treated.after}
        headings = [say("header.n", name=say(f"header.{key}"), n=n) for key, n in sizes.items()]
        # Who is matched differs between imputed data sets, so averaged counts would not add up.
        block = Block(None, headings, (1, 0), lambda v: v.unmatched, survey or bool(results.imputation))
        yield characteristics(page, "unmatched", [block], table_notes.unmatched(results))
    if any(v.incomplete for v in results.variables) and describes_incomplete(results):
        lost = sum(step.n for step in results.flow.exclusions if step.reason == "missing_covariates")
        sizes = {"complete": results.n.analysed, "incomplete": lost}
        headings = [say("header.n", name=say(f"header.{key}"), n=n) for key, n in sizes.items()]
        block = Block(None, headings, (1, 0), lambda v: v.incomplete, survey)
        recorded = [v for v in results.variables if v.incomplete]
        yield characteristics(
            page, "incomplete", [block], table_notes.incomplete(results), variables=recorded
        )
    if any(d.defined for v in results.variables for d in v.by_stratum):
        yield _within_strata(page)


def before_and_after(page: StudyPage, variables: Sequence[VariableBalance]) -> list[Block]:
    tested = any(c.test for v in variables for c in (v.before, v.after) if c)
    blocks = [replace(block, tested=tested) for block in _stages(page)]
    if not any(v.before and v.before.overall for v in variables):
        return blocks
    name, groups = page.capitalized(page.say("everyone")), page.results.groups
    sizes = sum(group.before for group in groups), sum(group.after for group in groups)
    before, after = (page.say("header.n", name=name, n=n) for n in sizes)
    headings = before, after if page.counts_people else name
    return [replace(block, everyone=heading) for block, heading in zip(blocks, headings, strict=False)]


def _stages(page: StudyPage) -> list[Block]:
    design, groups, say = page.results.design, page.results.groups, page.say
    before = [page.sized_heading(a, groups[a].before) for a in page.arms]
    survey = bool(design.survey)
    if not design.balances:
        return [Block(None, before, page.arms, lambda v: v.before, survey, survey)]
    after = [_heading_after(page, a) for a in page.arms]
    return [
        Block(say("tables.before"), before, page.arms, lambda v: v.before, survey, survey),
        Block(
            say("header.weighted" if weighs(design) and not (design.weighting or survey) else "tables.after"),
            after,
            page.arms,
            lambda v: v.after,
            weighs(design),
            table_notes.counted_after(page.results),
        ),
    ]


def _heading_after(page: StudyPage, arm: int) -> str:
    """Weighted people are worth fewer than their number."""
    design, group, name = page.results.design, page.results.groups[arm], page.group_heading(arm)
    n, ess, count = group.after, group.effective_size, page.numbers.count
    key = "n_effective" if design.weighted and not masked(ess) and count(ess) != count(n) else "n"
    if design.weighting:
        key = "n_effective" if page.counts_people else "effective"
    return like(name, page.say(f"header.{key}", name=name, n=n, ess=ess))


def has_codes(page: Page, variable: VariableBalance) -> bool:
    """Whether its categories are codes whose meaning the study file does not give."""
    return isinstance(page.flagged("", "levels", variable.name), Guessed)


def is_yes_no(page: Page, variable: VariableBalance) -> bool:
    return variable.yes_no and not has_codes(page, variable)


def has_missing(variable: VariableBalance, blocks: Sequence[Block]) -> bool:
    return any(arm.missing for block in blocks if (c := block.of(variable)) for arm in c.arms)


def under_headings(
    page: Page,
    rows: Callable[[VariableBalance], Iterable[Row]],
    variables: Sequence[VariableBalance] | None = None,
) -> list[Row]:
    """In the study's order, each heading where it first appears.

    If a row with no heading follows one, those under headings are indented, so that it cannot seem to be among them.
    """
    grouped: dict[str | int, list[Row]] = {}
    for index, variable in enumerate(page.record.variables if variables is None else variables):
        grouped.setdefault(variable.heading or index, []).extend(rows(variable))
    headed = [isinstance(key, str) for key, under in grouped.items() if under]
    step, found = headed != sorted(headed), []
    for heading, under in grouped.items():
        if isinstance(heading, str) and under:
            found.append(Row([page.capitalized(heading)], bold=True))
        found += [replace(row, indent=row.indent + (step and isinstance(heading, str))) for row in under]
    return found


def row_label(page: Page, variable: VariableBalance, kind: str) -> str:
    name = page.heading(variable)
    return like(name, page.say(f"row.{kind}", name=name, v=variable))


def signed_label(page: Page, variable: VariableBalance, always: bool = False) -> str:
    """Of two categories, a signed difference is that of the second."""
    name = page.heading(variable)
    if variable.kind != "binary" or is_yes_no(page, variable) or (len(page.record.groups) > 2 and not always):
        return name
    level = row_levels(page, variable)[1]
    return like(name, like(level, page.say("term.level", name=name, level=level)))


def row_levels(page: Page, variable: VariableBalance) -> list[str]:
    """The record reads 0 and 1 as no and yes, which they may not mean."""
    if not has_codes(page, variable):
        return [SIGNS[level[:2]] + level[2:] if level[:2] in SIGNS else level for level in variable.levels]
    return list(map(Guessed, map(page.numbers.count, (0, 1)) if variable.yes_no else variable.levels))


def characteristics(
    page: StudyPage,
    name: str,
    blocks: Sequence[Block],
    notes: Iterable[Item],
    supplement: bool = True,
    variables: Sequence[VariableBalance] | None = None,
) -> Table:
    columns = [Column(page.say("header.characteristic"))]
    for block in blocks:
        columns += [Column(block.everyone, block.title)] if block.everyone else []
        columns += [Column(title, block.title) for title in (*block.headings, page.say("header.smd"))]
        columns += [Column(page.say("header.p"), block.title)] * block.tested
    rows = under_headings(page, lambda variable: _rows(page, variable, blocks), variables)
    return noted(page, Table(id=name, supplement=supplement, columns=columns, rows=rows), notes)


def _rows(page: StudyPage, variable: VariableBalance, blocks: Sequence[Block]) -> Iterator[Row]:
    def cells(value: Callable[[Summary, Block], str], smd: bool) -> list[str]:
        row, none = [], page.say("cell.not_applicable")
        for block in blocks:
            comparison = block.of(variable)
            if block.everyone:
                row.append(value(comparison.overall, block) if comparison and comparison.overall else none)
            if comparison and variable is page.results.measure:
                row += [value(comparison.arms[arm], block) for arm in block.arms]
                row += [none] * (1 + block.tested)
            elif comparison:
                row += [value(comparison.arms[arm], block) for arm in block.arms]
                row.append(page.smd(comparison) if smd else "")
                row += [_p_cell(page, comparison) if smd else ""] * block.tested
            else:
                row += [none] * (len(block.arms) + 1 + block.tested)
        return row

    def level(index: int) -> Callable[[Summary, Block], str]:
        return lambda summary, block: share_cell(page, summary, index, block.weighted, block.counted)

    label = row_label(page, variable, variable.summary or "levels")
    if variable.kind == "continuous":
        yield Row([label, *cells(lambda summary, _: centre_cell(page, variable, summary), True)])
    elif is_yes_no(page, variable):
        yield Row([label, *cells(level(1), True)])
    else:
        # A signed difference stands beside the category that it is of.
        signed = variable.kind == "binary" and len(blocks[0].arms) == 2
        yield Row([label, *cells(lambda *_: "", not signed)])
        for index, name in enumerate(row_levels(page, variable)):
            yield Row([name, *cells(level(index), signed and index == 1)], indent=True)
    if has_missing(variable, blocks):
        missing = cells(lambda summary, _: page.numbers.count(summary.missing), False)
        yield Row([page.say("row.missing"), *missing], indent=True)


def _p_cell(page: Page, comparison: Comparison) -> str:
    test = comparison.test
    if test and test.p is not None:
        return page.numbers.p(exact(test.p))
    return page.say("masking.word" if page.record.min_cell and not test else "cell.not_applicable")


def share_cell(
    page: Page, summary: Summary, level: int, weighted: bool = False, counted: bool = False
) -> str:
    if not summary.shares:
        return page.say("cell.not_applicable")
    share = page.numbers.percent(summary.shares[level])
    if weighted and counted and not withheld(summary.counts[level]):
        count = page.numbers.count(summary.counts[level])
        return (
            count
            if withheld(summary.shares[level])
            else page.say("cell.weighted_share", count=count, share=share)
        )
    if withheld(summary.shares[level]):
        return share
    return f"{share}%" if weighted else count_cell(page, summary.counts[level], share)


def count_cell(page: Page, count: Count, share: str) -> str:
    """Of a count that may be a few people or none, a percentage adds nothing.

    Without the percent sign, two ranges would pass for a median with its quartiles.
    """
    alone = masked(count) and ends(count)[0] <= 1
    return page.numbers.count(count) + f" ({share}{'%' * masked(count)})" * (not alone)


def centre_cell(page: Page, variable: VariableBalance, summary: Summary, kind: str | None = None) -> str:
    if summary.mean is None:
        return page.say("cell.not_applicable")
    digits = digits_for(variable.scale)
    by_mean = (kind or variable.summary) == "mean"
    if masked(summary.mean if by_mean else summary.percentile(25)):
        return page.say("masking.word")
    if by_mean:
        return page.say("cell.mean", mean=summary.mean, sd=summary.sd, places=digits)
    shown = [arm for comparison in (variable.before, variable.after) if comparison for arm in comparison.arms]
    quartiles = [arm.percentile(p) for arm in [*shown, summary] if arm.quantiles for p in (25, 50, 75)]
    digits = quartile_digits(quartiles, digits)
    return page.say("cell.median", quartiles=[summary.percentile(p) for p in (25, 50, 75)], places=digits)


def _diagnostics(page: StudyPage) -> Table:
    """What Table 1 leaves out: every mean and SD, each level's difference, and differences in spread."""
    say, blocks = page.say, _stages(page)
    kinds = sorted({v.kind for v in page.results.variables} - {"binary"})
    spread = ["variance_ratio", "ks"] * ("continuous" in kinds)
    measures = [say(f"header.{key}") for key in ("smd", *spread)]
    columns = [Column(say("header.characteristic"))]
    for block in blocks:
        columns += [Column(title, block.title) for title in (*map(page.group_heading, block.arms), *measures)]
    rows = []
    for v in page.results.variables:
        comparisons = [block.of(v) for block in blocks]
        if v.kind == "continuous":
            cells = [cell for c in comparisons for cell in _spread_cells(page, v, c)]
            rows.append(Row([row_label(page, v, "mean"), *cells]))
        elif v.kind == "categorical":
            rows.append(Row([page.heading(v)]))
            for index, level in enumerate(row_levels(page, v)):
                cells = [x for c in comparisons for x in (*_level_cells(page, c, index), *[""] * len(spread))]
                rows.append(Row([level, *cells], indent=True))
    slots = {"kind": "both" if kinds[1:] else kinds[0]}
    table = Table(id="diagnostics", supplement=True, columns=columns, rows=rows, slots=slots)
    return noted(page, table, table_notes.diagnostics(page.results), ["vr"])


def _level_cells(page: StudyPage, comparison: Comparison | None, level: int) -> list[str]:
    if comparison is None:
        return [page.say("cell.not_applicable")] * (len(page.arms) + 1)
    shares = [share_cell(page, comparison.arms[arm], level, weighted=True) for arm in page.arms]
    return [*shares, page.smd(comparison.level_smds[level])]


def _spread_cells(page: StudyPage, variable: VariableBalance, comparison: Comparison | None) -> list[str]:
    none = page.say("cell.not_applicable")
    if comparison is None:
        return [none] * (len(page.arms) + 3)
    means = [centre_cell(page, variable, comparison.arms[arm], "mean") for arm in page.arms]
    spread = [
        none if x is None else page.numbers.fixed(x, 2) for x in (comparison.variance_ratio, comparison.ks)
    ]
    return [*means, page.smd(comparison), *spread]


def _pairwise(page: StudyPage) -> Table:
    results, blocks = page.results, _stages(page)
    pairs = list(combinations(range(len(page.arms)), 2))
    titles = [page.capitalized(page.say("pairwise.header", first=b, second=a)) for a, b in pairs]
    columns = [Column(page.say("header.characteristic"))]
    columns += [Column(title, block.title) for block in blocks for title in titles]

    def row(v: VariableBalance) -> list[Row]:
        cells: list[str] = []
        for c in (block.of(v) for block in blocks):
            absent = page.say("masking.word" if c and results.min_cell else "cell.not_applicable")
            cells += map(page.smd, c.pairs) if c and c.pairs else [absent] * len(pairs)
        return [Row([signed_label(page, v, always=True), *cells])]

    notes = [Statement("pairwise.sign"), *table_notes.pairwise(results)]
    table = Table(id="pairwise", supplement=True, columns=columns, rows=under_headings(page, row))
    return noted(page, table, notes)


def _within_strata(page: StudyPage) -> Table:
    """A row for each stratum's worst covariates would hide the rest, so many strata get a summary."""
    say = page.say
    numbers = [index for index, stratum in enumerate(page.results.design.strata, 1) if stratum.used]
    summarized = len(numbers) > 10
    titles = [say("header.median"), say("header.largest")] if summarized else list(map(str, numbers))
    group = say("header.over_strata" if summarized else "header.stratum")
    rows = []
    for v in page.results.variables:
        # A covariate that is constant within a stratum is perfectly balanced there, unless it was not recorded.
        whole = v.before and not any(arm.missing for arm in v.before.arms)
        defined = [d if d.defined else Difference(smd=0.0) for d in v.by_stratum if whole or d.defined]
        ranked = sorted(defined or v.by_stratum, key=lambda difference: difference.size)
        shown = [ranked[len(ranked) // 2], ranked[-1]] if summarized else v.by_stratum
        label = page.heading(v) if summarized else signed_label(page, v)
        rows.append(Row([label, *(page.smd(d, signed=not summarized) for d in shown)]))
    columns = [Column(say("header.characteristic")), *(Column(title, group) for title in titles)]
    table = Table(id="strata-balance", supplement=True, columns=columns, rows=rows)
    undefined = table.mentions(say("cell.not_applicable"))
    return noted(page, table, table_notes.within_strata(page.results, not summarized, undefined))
