"""Tables of the people, their measurements and the fitted models."""

from collections.abc import Iterator, Sequence

from reporter.findings.longitudinal import notes, terms
from reporter.findings.statements import Items
from reporter.manuscript.balance_tables import (
    centre_cell,
    is_yes_no,
    row_label,
    row_levels,
    share_cell,
    under_headings,
)
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.longitudinal.course import Course
from reporter.manuscript.notes import noted
from reporter.record.balance import VariableBalance
from reporter.record.longitudinal import FittedModel, Mean
from reporter.record.ranges import masked

# Each with the power of time that puts it on the scale of the outcome's variance.
_PARAMETERS = {"cluster": 0, "intercept": 0, "slope": 2, "square": 4, "covariance": 1}
_PARAMETERS |= {"intercept_square": 2, "slope_square": 3, "residual": 0, "range": 0}


def _table(course: Course, name: str, columns: Sequence[Column], rows: Sequence[Row], said: Items) -> Table:
    table = Table(
        id=name,
        words=f"longitudinal.{name}",
        slots={"compared": bool(course.model.compared)},
        columns=columns,
        rows=rows,
        # Where groups are compared, the table of means answers the question.
        supplement=name in ("models", "pattern-mixture")
        or (name == "estimates" and bool(course.model.compared)),
    )
    return noted(course.page, table, said, ("aic", "bic", "df", "se"))


def baseline(course: Course) -> Iterator[Table]:
    page, sizes = course.page, course.facts.completeness.analysed
    columns = [Column(page.say("header.characteristic"))]
    columns += [Column(page.say("header.n", name=course.heading(a), n=sizes[a])) for a in course.arms]
    if rows := under_headings(page, lambda variable: _variable(course, variable)):
        rows = [*_at_baseline(course), *rows]
        yield _table(course, "baseline", columns, rows, notes.baseline(course.model))


def _at_baseline(course: Course) -> Iterator[Row]:
    """The outcome itself, if everyone was measured once at time 0."""
    facts, first = course.facts, course.facts.visits[0]
    whole = [arm.n for arm in first.arms] == facts.completeness.analysed and not course.page.record.min_cell
    if whole and (first.time, facts.schedule) == (0, "exact") and not (facts.log or facts.gee):
        seen = (first.arms[arm] for arm in course.arms)
        cells = [course.page.say("cell.mean", mean=arm.mean, sd=arm.sd, places=course.digits) for arm in seen]
        yield Row([course.say("row.at_baseline"), *cells])


def _variable(course: Course, v: VariableBalance) -> Iterator[Row]:
    page = course.page
    label = row_label(page, v, v.summary or "levels")
    if v.before is None:
        yield Row([label, *[page.say("cell.not_applicable")] * len(course.arms)])
        return
    arms = [v.before.arms[arm] for arm in course.arms]
    if v.kind == "continuous":
        yield Row([label, *(centre_cell(page, v, arm) for arm in arms)])
    elif is_yes_no(page, v):
        yield Row([label, *(share_cell(page, arm, 1) for arm in arms)])
    else:
        yield Row([label])
        for index, level in enumerate(row_levels(page, v)):
            yield Row([level, *(share_cell(page, arm, index) for arm in arms)], indent=True)
    if any(arm.missing for arm in arms):
        yield Row([page.say("row.missing"), *(page.numbers.count(arm.missing) for arm in arms)], indent=True)


def model_tables(course: Course) -> Iterator[Table]:
    facts = course.facts
    yield _observed(course)
    yield _means(course, "means", [[arm.fitted for arm in visit.arms] for visit in facts.visits], "primary")
    yield _estimates(course)
    if len(facts.models) > 1:
        yield _models(course)
    if facts.pattern_mixture and not facts.pattern_mixture.failure:
        yield _means(course, "pattern-mixture", facts.pattern_mixture.means, "pattern_mixture")


def _observed(course: Course) -> Table:
    page, several = course.page, len(course.arms) > 1
    columns, people = [Column(course.say("axis.time"))], notes.counts_people(course.model)
    for arm in course.arms:
        span = course.heading(arm) if several else None
        columns += [
            Column(course.say(key), span)
            for key in (
                f"header.{'people' if people else 'count'}",
                terms.by_values(course.model, "header.observed"),
            )
        ]
    rows = []
    for visit in course.facts.visits:
        cells = [page.numbers.exact(visit.time)]
        for seen in (visit.arms[arm] for arm in course.arms):
            words = "masking.word" if masked(seen.mean) else "cell.mean" if seen.n else "cell.not_applicable"
            words = "longitudinal.log.cell" if words == "cell.mean" and course.facts.log else words
            words = "longitudinal.gee.cell" if words == "cell.mean" and course.model.binary else words
            cells += [
                course.say("row.people", seen=seen) if people else page.numbers.count(seen.n),
                page.say(words, mean=seen.mean, sd=seen.sd, events=seen.events, places=course.digits),
            ]
        rows.append(Row(cells))
    return _table(course, "observed", columns, rows, notes.observed(course.model))


def _means(course: Course, name: str, means: list[list[Mean | None]], analysis: str) -> Table:
    page, compared = course.page, course.model.compared
    span = course.say("header.means")
    columns = [Column(course.say("axis.time"))]
    columns += [Column(course.heading(arm), span) for arm in course.arms] if compared else [Column(span)]
    for arm in compared:
        versus = course.say("header.versus", arm=arm) if len(compared) > 1 else None
        columns += [Column(course.say("header.difference"), versus), Column(page.say("header.p"), versus)]
    # One estimate on every row would read as a test at each visit.
    rows, constant = [], compared and analysis == "primary" and not course.model.diverging
    for visit, by_arm in zip(course.facts.visits, means, strict=True):
        cells = [page.numbers.exact(visit.time), *(course.cell(by_arm[arm]) for arm in course.arms)]
        for arm in compared:
            effect = next((e for e in course.model.differences(arm, analysis) if e.time == visit.time), None)
            # At the baseline of a trial, any difference is known to be chance.
            tested = effect and (visit.time or not course.facts.randomized)
            p = page.numbers.p(effect.p or 0) if effect and tested else ""
            cells += [] if constant else [course.cell(effect), p]
        rows.append(Row(cells))
    effects = list(map(course.model.headline if constant else course.model.change, compared))
    if constant or (analysis == "primary" and any(effects) and not course.model.divergence):
        cells = [cell for e in effects for cell in (course.cell(e), page.numbers.p(e.p or 0) if e else "")]
        label = course.say("row.throughout" if constant else "row.change", time=course.model.main.time)
        own = {
            e.group: e for e in course.facts.own_changes if e.time == course.model.main.time and not constant
        }
        rows.append(
            Row([label, *(course.cell(own[arm]) if arm in own else "" for arm in course.arms), *cells])
        )
    return _table(course, name, columns, rows, notes.means(course.model, analysis))


def _estimates(course: Course) -> Table:
    page, numbers, tested = course.page, course.page.numbers, not course.facts.robust
    titles = [page.say(f"header.{key}") for key in ("term", "estimate", "se")]
    titles += [course.say("gee.header.ratio")] if course.facts.gee else []
    titles += [*[course.say("header.df")] * tested, page.say("header.p")]
    rows = [Row([course.say("row.fixed")], bold=True)]
    for factors, e in course.model.coefficients:
        cells = [course.cell(e), numbers.fixed(e.se or 0, course.coefficient_digits(e))]
        if course.facts.gee:
            cells.append(course.cell(course.model.reported(e)) if factors else "")
        cells += [*[numbers.fixed(e.df or 0)] * tested, numbers.p(e.p or 0)]
        rows.append(Row([course.term_row(factors), *cells], indent=True))
    if covariance := [Row(cells, indent=True) for cells in _covariance(course)]:
        rows += [Row([course.say("row.covariance")], bold=True), *covariance]
    return _table(
        course, "estimates", [Column(title) for title in titles], rows, notes.estimates(course.model)
    )


def _covariance(course: Course) -> Iterator[list[str]]:
    facts, numbers = course.facts, course.page.numbers
    v, powers, times = facts.variances, facts.models[0].structure.powers, [one.time for one in facts.visits]
    correlation = course.model.structure.correlation
    first = times[0] if correlation == "unstructured" else None
    slots: dict[str, object] = {"cluster": terms.cluster(course.model) if v.cluster is not None else None}
    slots |= {"correlation": correlation, "time": first}
    if facts.gee:
        shown = {"correlation": v.rho, "dispersion": None if course.model.binary else v.residual}
        yield from (
            [course.say(f"gee.{key}"), numbers.fixed(x, 2)] for key, x in shown.items() if x is not None
        )
        return
    for key, degree in _PARAMETERS.items():
        if (value := getattr(v, key)) is not None:
            # What is left of a variance on its boundary is the optimizer's tolerance.
            per_time = (facts.span[1] - facts.span[0]) ** degree
            vanishes = key != "range" and abs(value) * per_time < 1e-6 * facts.sd**2
            yield [course.say(f"parameter.{key}", **slots), numbers.significant(0 if vanishes else value, 3)]
    for key in ("rho", "nugget", "icc", "cluster_icc"):
        if (value := getattr(v, key)) is not None:
            yield [course.say(f"parameter.{key}", **slots), numbers.fixed(value, 2)]
    for power, phi in zip(powers, v.phi, strict=True):
        yield [course.say("parameter.phi", power=power), numbers.significant(phi, 3)]
    for time, ratio in list(zip(times, v.sd_ratios, strict=False))[1:]:
        yield [course.say("parameter.sd_ratio", time=time), numbers.fixed(ratio, 2)]
    for j, row in enumerate(v.matrix):
        for k in range(j + 1, len(row)):
            yield [course.say("parameter.pair", times=[times[j], times[k]]), numbers.fixed(row[k], 2)]


def _models(course: Course) -> Table:
    facts, say = course.facts, course.say
    keys = ["model", "parameters"]
    keys += [] if facts.robust else ["loglik", "aic", "bic"]
    columns = [Column(say(f"header.{key}")) for key in keys]
    tested = any(model.test for model in facts.models)
    if tested:
        columns += [Column(say(f"header.{k}"), say("header.test")) for k in ("chi", "p_plain", "p_mixture")]
    if course.results.groups:
        columns.append(Column(say("header.last_difference", time=course.model.compared_at)))
    rows = [
        Row([course.model_row(number), *_model_cells(course, model, tested)])
        for number, model in enumerate(facts.models, 1)
    ]
    return _table(course, "models", columns, rows, notes.models(course.model))


def _model_cells(course: Course, model: FittedModel, tested: bool) -> Iterator[str]:
    numbers, test, none = course.page.numbers, model.test, course.page.say("cell.not_applicable")
    if model.n_parameters is None:
        yield course.cell(None)
        return
    yield numbers.count(model.n_parameters)
    yield from (numbers.fixed(x, 2) for x in (model.loglik, model.aic, model.bic) if x is not None)
    if test:
        yield f"{numbers.fixed(test.statistic, 2)} ({numbers.count(test.df)})"
        yield from (numbers.p(test.p_chi_square), numbers.p(test.p) if test.mixture else none)
    elif tested:
        yield from [none] * 3
    if course.results.groups:
        yield course.cell(course.model.difference_in(model))
