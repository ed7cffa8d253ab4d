"""Table 2: each outcome by group, with its estimates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, groupby, zip_longest

from reporter.findings import table_notes
from reporter.findings.estimates import Finding, measure_key
from reporter.findings.levels import span
from reporter.findings.limitations import deaths_note
from reporter.findings.methods.variables import exposure_note
from reporter.findings.outcome_lines import Line, main_lines
from reporter.findings.statements import Statement, pointer, say
from reporter.manuscript import outcome_cells as cells
from reporter.manuscript.all_estimates import all_estimates
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.language import like
from reporter.manuscript.notes import noted
from reporter.manuscript.study_page import StudyPage
from reporter.record.effects import CUT_POINTS, Effect, Quantity
from reporter.record.ranges import exact

# Of more outcomes of one kind, the table says once what their values are, so that each takes one line.
MOST_LABELED = 4
MOST_GROUPS_UPRIGHT = 4
# Of more outcomes with a line of unweighted counts, only the primary one keeps it, so that the table fits a page.
MOST_COUNTED = 10


def outcome_tables(page: StudyPage) -> Iterator[Table]:
    yield _OutcomeTable(page).table()
    yield all_estimates(page)


class _OutcomeTable:
    """Two groups have their estimates beside them. More have them underneath, each in its group's column."""

    def __init__(self, page: StudyPage) -> None:
        self.page, self.beside = page, len(page.arms) == 2
        every = [main_lines(page.study, outcome) for outcome in page.results.by_role]
        self.uncounted = sum(any(line.part for line in own) for own in every) > MOST_COUNTED
        if self.uncounted:
            every[1:] = [[line for line in own if line.part != "count" or line.findings] for own in every[1:]]
        self.outcomes = [[first, *filterfalse(self._all_masked, rest)] for first, *rest in every]
        self.shortened = self.outcomes != every
        self.lines = [line for each in self.outcomes for line in each]
        self.sizes = [
            sizes.pop() if len(sizes := {each[0].arms[arm].n for each in self.outcomes}) == 1 else group.after
            for arm, group in enumerate(page.results.groups)
        ]
        # The names of the measures in the column of differences, and in that of ratios.
        self.names: dict[bool, set[str]] = {}
        for line in self.lines:
            for q in line.quantities:
                self.names.setdefault(q.is_ratio, set()).add(self._measure(line, q))
        self.names = dict(sorted(self.names.items()))
        effects = [q for line in self.lines for q in line.quantities if isinstance(q, Effect)]
        self.tests = [False] * any(e.p is not None for e in effects)
        self.tests += [True] * any(e.p_adjusted is not None for e in effects)
        self.overall = not self.beside and any(self._overall(each[0]) for each in self.outcomes)
        self.usual = next(filter(None, map(self._usual, ("risk", "mean"))), None)

    def _usual(self, kind: str) -> str | None:
        found = [self._unitless(line) for line in self.lines if line.statistic == kind and not line.part]
        return found[0] if len(set(found)) == 1 and len(found) > MOST_LABELED else None

    def _unitless(self, line: Line) -> str:
        return cells.statistic(
            self.page, replace(line, outcome=line.outcome.model_copy(update={"unit": None}))
        )

    def table(self) -> Table:
        page, results = self.page, self.page.results
        rows = []
        by_role = [(role, list(each)) for role, each in groupby(self.outcomes, lambda o: o[0].outcome.role)]
        for role, outcomes in by_role:
            if len(by_role) > 1:
                rows.append(Row([page.say(f"tables.role.{role}", n=len(outcomes))], bold=True))
            rows += [row for each in outcomes for row in self._of_outcome(each)]
        design = results.design
        table = Table(
            id="outcomes",
            columns=self._columns(),
            rows=rows,
            slots={"design": design.shape if results.g_methods else design.family},
            upright=len(page.arms) <= MOST_GROUPS_UPRIGHT,
        )
        named = len(self.names.get(True, ())) < 2
        usual = [say("tables.notes.usual", statistic=self.usual)] if self.usual else []
        notes = table_notes.outcomes(page.study, self.lines, named, any(map(self._uneven, self.lines)))
        deaths = deaths_note(page.study, results.outcomes)
        rest = pointer(
            f"tables.notes.{'with_counts' if self.uncounted else 'all_estimates'}", "all-estimates"
        )
        crude = [rest] * any(e.analysis == "crude" for e in results.effects)
        ratios = {measure_key(line.outcome, q) for line in self.lines for q in line.quantities if q.is_ratio}
        short_forms = [*(ratios if self.beside and not named else ()), "nr"]
        return noted(
            page,
            table,
            [
                *exposure_note(page.study),
                *usual,
                *notes,
                *self._of_events(),
                *deaths,
                *crude,
                *[say("tables.notes.masked_rows")] * self.shortened,
            ],
            short_forms,
        )

    def _columns(self) -> list[Column]:
        page, say = self.page, self.page.say
        columns = [Column(say("header.outcome"))]
        columns += [Column(page.sized_heading(arm, self.sizes[arm])) for arm in page.arms]
        if not self.beside:
            return columns + [Column(say("header.p_overall"))] * self.overall
        for ratio, names in self.names.items():
            name = min(names) if len(names) == 1 else say("tables.ratio" if ratio else "tables.difference")
            if ratio and len(names) == 1:
                if any(o.rejects("proportional_odds") for o in page.results.outcomes):
                    name = say("levels.with_cuts")
                if event := self._sole_event():
                    name = say("forest.for_event", measure=name, event=event)
            columns.append(Column(page.capitalized(say("tables.measure", name=name, unit=None))))
        return columns + [Column(self._test(adjusted)) for adjusted in self.tests]

    def _sole_event(self) -> str | None:
        """What the ratios are of, if they all stand beside the name of one kind of survival."""
        page = self.page
        first, *others = {
            line.outcome.name: line.outcome for line in self.lines if any(q.is_ratio for q in line.quantities)
        }.values()
        named = first.traits.summary == "curve" and page.study.form(first) == "survival"
        return page.event(first) if named and not others and page.grammar.event_of(first.label) else None

    def _of_events(self) -> Iterator[Statement]:
        """Beside "overall survival", a ratio above 1 could pass for longer survival."""
        page = self.page
        if len(self.names.get(True, ())) == 1 and not self._sole_event():
            for o in page.results.by_role:
                if page.study.form(o) == "survival" and page.grammar.event_of(o.label):
                    yield say("tables.notes.ratio_of", o=o)

    def _test(self, adjusted: bool) -> str:
        return self.page.say("header.p_adjusted" if adjusted else "header.p")

    def _measure(self, line: Line, q: Quantity) -> str:
        return cells.measure_name(self.page, line.outcome, q, line.statistic == "survival_at")

    def _of_outcome(self, own: list[Line]) -> Iterator[Row]:
        """What compares the groups waits for the levels under a heading, and for the counts under a value."""
        page, first = self.page, own[0]
        waiting: list[Line] = []
        # Survival is a heading, since what is counted under it is deaths; so is any time to an event with several lines.
        headed = first.outcome.traits.summary == "curve" and (
            page.study.form(first.outcome) == "survival" or bool(own[2:])
        )
        if headed:
            # A hazard ratio beside the rates or the counts would pass for their ratio.
            compared = self._beside(first) if self.beside else [self._overall(first)] * self.overall
            yield Row([page.heading(page.study.end_point(first.outcome)), *[""] * len(page.arms), *compared])
        for line, later in zip_longest(own, own[1:]):
            yield from self._rows(line, line is first, not headed)
            waits = line.statistic == "levels" or (later and later.part and line.part and not line.level)
            waiting += [line] * bool(waits)
            if not waits:
                yield from self._underneath(line)
                if not (later and later.level):
                    yield from (row for one in waiting for row in self._underneath(one))
                    waiting.clear()
        if self.beside and first.outcome.rejects("proportional_odds") and True in self.names:
            cuts = page.results.estimates(first.outcome.name, CUT_POINTS)
            yield from [Row([page.say("levels.cut_heading")])] * bool(cuts)
            for e in cuts:
                label = page.say("levels.cut_row", which=span(page.grammar, first.outcome, e.term or ""))
                before = [""] * (len(page.arms) + len(self.names) - 1)
                yield Row([page.capitalized(label), *before, cells.estimate(page, e)], indent=True)

    def _rows(self, line: Line, first: bool, names: bool) -> Iterator[Row]:
        """With `names`, the first line gives the outcome's name."""
        page, statistic = self.page, cells.statistic(self.page, line, first and names)
        label = line.level or page.capitalized(statistic)
        values = [cells.value(page, line, line.arms[arm]) for arm in page.arms]
        if named := (first and names) or line.statistic == "levels":
            label = name = page.heading(page.study.end_point(line.outcome))
            if self._unitless(line) == self.usual and line.statistic != "levels":
                statistic = line.outcome.unit or "" if line.statistic == "mean" else ""
            if statistic:
                label = like(name, page.say("tables.row", name=name, statistic=statistic))
        # A competing event is no kind of the outcome.
        indent = not named and line.statistic != "competing"
        if self.beside:
            yield Row([label, *values, *(() if first and not names else self._beside(line))], indent=indent)
        elif line.statistic not in ("shift", "further"):
            overall = [self._overall(line)] * (first and names and self.overall)
            yield Row([label, *values, *overall], indent=indent)
        times = [line.arms[arm].person_time for arm in page.arms]
        if first and line.outcome.traits.summary == "rate" and all(times):
            shown = [page.numbers.count(time or 0) for time in times]
            yield Row([page.say("row.outcome.person_time", o=line.outcome), *shown], indent=True)
        sizes = [arm.n for arm in line.arms]
        if first and line.statistic not in ("risk", "events") and sizes != self.sizes:
            counts = [page.numbers.count(sizes[arm]) for arm in page.arms]
            yield Row([page.say("row.outcome.analyzed"), *counts], indent=True)

    def _overall(self, line: Line) -> str:
        test = line.outcome.overall
        return self.page.numbers.p(exact(test.p)) if test and test.p is not None else ""

    def _all_masked(self, line: Line) -> bool:
        if line.statistic == "levels" and any(arm.counts for arm in line.arms):
            return False  # or its levels would seem to be those of the heading before
        page = self.page
        shown = {cells.value(page, line, arm) for arm in line.arms}
        shown |= {cells.estimate(page, q) for q in line.quantities}
        return shown - {""} == {page.say("masking.word")}

    def _beside(self, line: Line) -> Iterator[str]:
        page = self.page
        for ratio, names in self.names.items():
            q = next((q for q in line.quantities if q.is_ratio == ratio), None)
            cell = cells.estimate(page, q)
            if q and ratio and len(names) > 1:
                name = page.say(f"short_forms.{measure_key(line.outcome, q)}.short")
                if page.study.form(line.outcome) == "survival" and page.study.is_death(line.outcome):
                    name = page.say("forest.for_event", measure=name, event=page.event(line.outcome))
                cell = page.say("tables.cell.named", name=name, value=cell)
            yield cell
        tested = None if line.level else next(iter(line.findings), None)
        yield from (cells.p_value(page, tested, adjusted) for adjusted in self.tests)

    def _underneath(self, line: Line) -> Iterator[Row]:
        if self.beside:
            return
        page, say = self.page, self.page.say
        depth = 2 if line.level or line.time is not None else 1
        by_group = {finding.group: finding for finding in line.findings}
        compared: Sequence[Finding | None] = [by_group.get(arm) for arm in page.compared]
        tests = [
            Row([self._test(adjusted), "", *values], indent=depth)
            for adjusted in (() if line.level else self.tests)
            if any(values := [cells.p_value(page, finding, adjusted) for finding in compared])
        ]
        for measure in dict.fromkeys(q.measure for q in line.quantities):
            found = {q.group: q for q in line.quantities if q.measure == measure}
            one = next(iter(found.values()))
            name, unit = self._measure(line, one), cells.measure_unit(page, line.outcome, one)
            estimates = [cells.estimate(page, found.get(arm)) for arm in page.compared]
            if one.is_ratio and (event := self._sole_event()):
                name = say("forest.for_event", measure=name, event=event)
            label = page.capitalized(say("tables.measure", name=name, unit=unit))
            yield Row([label, say("tables.cell.reference"), *estimates], indent=depth)
            yield from tests
            tests = []
        yield from tests

    def _uneven(self, line: Line) -> bool:
        """Whether a printed difference is not that between the two printed values."""
        differences = (q for q in line.quantities if isinstance(q, Effect) and not q.is_ratio)
        return any(self.page.looks_wrong(line.outcome, effect) for effect in differences)
