"""Works out each expression, and records each step that it took."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
import pyarrow.compute as pc

from reporter.data.arrow import Mask, to_numpy
from reporter.data.cells import Cells
from reporter.data.check.private import tells_who
from reporter.data.conditions import BY_ID, named_values
from reporter.data.dates import typed_day
from reporter.data.derive import operations, reading
from reporter.data.derive.values import Forbearing, Refusal, Value, as_cells, made_from
from reporter.data.levels import absent, truth_of
from reporter.data.text import fold, listed, tidy
from reporter.data.variables import is_numeric
from reporter.errors import StudyError
from reporter.record.base import Named, Notice
from reporter.record.definitions import Step
from reporter.record.effects import DAYS
from reporter.study.derive.kinds import IN_WORDS, SPANS, Kind, Kinds, as_lookup, typed
from reporter.study.derive.syntax import COMPARISONS, LITERALS, Malformed, Node, as_name, same
from reporter.study.outcomes import OLDEST
from reporter.study.variables import Column

OR_LEAVE_OUT = f", or leave these people out {BY_ID}."
_DAYS_OF_CALENDAR = (-719_162, 2_932_896)  # the years 1 to 9999


@dataclass(frozen=True)
class Described:
    """A column, less the values that the study calls missing in it."""

    cells: Cells
    settings: Column
    key: str  # where the study file takes its settings
    is_id: bool = False

    @cached_property
    def of_people(self) -> bool:
        """Its values, such as the names of surgeons, stay out of the record."""
        return self.is_id or tells_who(self.cells, self.settings)

    @property
    def named(self) -> Named:
        own, cells = self.settings, self.cells
        return Named(
            name=cells.name, label=own.label or cells.label, in_text=own.in_text, unit=own.unit or cells.unit
        )


class Workbench:
    """The columns so far, by their `same` names, and how each was read."""

    def __init__(self, columns: dict[str, Described], date_order: str | None) -> None:
        self.columns, self.date_order = columns, date_order
        self.rows = next(iter(columns.values())).cells.rows
        self.refusals: list[Refusal] = []
        self.derived: dict[str, Kind] = {}
        self.read_as: dict[str, Kind] = {}
        self.kinds = Kinds(
            self.derived, cache(lambda name: reading.looks_like(self.columns[same(name)].cells))
        )
        self._read: dict[tuple[str, Kind], Value] = {}

    def read(self, name: str, kind: Kind, place: str) -> Value:
        if (same(name), kind) not in self._read:
            column = self.columns[same(name)]
            cells, settings, key = Forbearing.of(column.cells), column.settings, column.key
            if kind == "number" and self.derived.get(same(name)) != "yes_no":
                value = reading.as_number(cells, settings, key, place)
            elif kind in ("number", "yes_no"):
                value = reading.as_yes_no(cells, settings, key, place)
            elif kind == "date":
                value = reading.as_date(cells, self.date_order, partial(self._other_dates, same(name)))
            else:
                value = reading.as_text(reading.settled(cells, [], settings, key), settings)
            self._read[same(name), kind] = self.with_faults(value, cells)
            self.read_as[same(name)] = kind
        return self._read[same(name), kind]

    def with_faults(self, value: Value, cells: Forbearing) -> Value:
        for rows, refuse in cells.noted:
            self.refusals.append(refuse)
            value = value.failing(rows, len(self.refusals))
        return value

    def _other_dates(self, name: str) -> list[Cells]:
        others = (other for other in self.columns if other != name and other not in self.derived)
        return [self.columns[n].cells for n in others if self.kinds.of(Node("column", text=n)) == "date"]


class Evaluation:
    """Of one expression."""

    def __init__(self, bench: Workbench, name: str) -> None:
        self.bench, self.name, self.place = bench, name, f"derive.{name}"
        self.steps: list[Step] = []
        self.names_people = False
        self._sought: list[tuple[Cells, str, bool]] = []

    def run(self, tree: Node) -> tuple[Cells, Kind, list[Notice]]:
        try:
            kind = self.bench.kinds.of(tree) or "number"
            Kinds(self.bench.derived).check(tree, kind)
        except Malformed as error:
            raise StudyError(f"{self.place}: {error}") from None
        with np.errstate(all="ignore"):
            value, _ = self.value(tree, kind)
        cells = as_cells(value, self.name, self.bench.rows, self.bench.refusals)
        return replace(cells, unit=SPANS.get(tree.op)), kind, list(self._unseen())

    def value(self, node: Node, kind: Kind) -> tuple[Value, int]:
        """With the position of its step."""
        if node.op == "column":
            value, facts = self.bench.read(node.text, kind, self.place), self._column(node)
        elif node.op in LITERALS:
            value, facts = _constant(node, kind)
        elif lookup := as_lookup(node):
            value, facts = self._member(*lookup, negated=node.op == "!=")
        elif node.op in ("merge()", "starts_with()"):
            value, facts = self._merged(node) if node.op == "merge()" else self._starting(node)
        else:
            needs = self.bench.kinds.needs(node, kind)
            pairs = zip(node.args, needs, strict=False)
            parts, of = zip(*(self.value(a, need or self._kind(a)) for a, need in pairs), strict=True)
            value, facts = self._applied(node, list(parts), kind)
            facts["of"] = list(of)
        if value.kind != kind and (value.kind, kind) != ("yes_no", "number"):
            raise StudyError(
                f"{self.place}: a part of it gives {IN_WORDS[value.kind]}{_among((node,))}, where the rest "
                f"needs {IN_WORDS[kind]}. Check what its columns hold."
            )
        return value, self._step(**{"op": node.op, "kind": value.kind} | facts)

    def _kind(self, node: Node) -> Kind:
        return self.bench.kinds.of(node) or "number"

    def _step(self, op: str, **facts: Any) -> int:
        searched = self.steps[facts["of"][0]].column if facts.get("values") else None
        if searched and self.bench.columns[same(searched.name)].of_people:
            facts["values"], self.names_people = [[""] * len(each) for each in facts["values"]], True
        self.steps.append(Step(op=op.removesuffix("()"), **facts))
        return len(self.steps) - 1

    def _column(self, node: Node) -> dict[str, Any]:
        return {"column": self.bench.columns[same(node.text)].named}

    def _applied(self, node: Node, parts: list[Value], kind: Kind) -> tuple[Value, dict[str, Any]]:
        op = node.op
        if op == "cut()":
            points = typed(node.args[1])
            names = list(map(tidy, typed(node.args[2]))) if node.args[2:] else operations.groups(points)
            numbers = list(map(float, points))
            facts = {"numbers": numbers, "texts": names if node.args[2:] else []}
            return operations.cut(parts[0], numbers, names), facts
        if op == "-" and parts[1].kind == "date":
            return operations.elapsed(parts[1], parts[0]), {"op": "signed_days"}
        if op in SPANS:
            return self._span(node, *parts), {}
        if op in operations.ARITHMETIC:
            return self._arithmetic(node, parts, "date" if kind == "date" else "number"), {}
        if op in COMPARISONS:
            return operations.compared(op, *parts), {}
        others: dict[str, Callable[[], Value]] = {
            "and": lambda: operations.connected(parts, 0),
            "or": lambda: operations.connected(parts, 1),
            "not": lambda: made_from(parts, "yes_no", 1 - parts[0].values),
            "recorded()": lambda: operations.recorded(parts[0]),
            "if()": lambda: replace(operations.conditional(parts), kind=kind),
            "first()": lambda: replace(operations.first(parts), kind=kind),
            "earliest()": lambda: operations.extreme(parts, np.fmin),
            "latest()": lambda: operations.extreme(parts, np.fmax),
            "year()": lambda: operations.year(parts[0]),
        }
        return others[op](), {}

    def _arithmetic(self, node: Node, parts: list[Value], kind: Kind) -> Value:
        entry = operations.ARITHMETIC[node.op]
        values = entry.compute(*(part.values for part in parts))
        if kind == "date":
            low, high = _DAYS_OF_CALENDAR
            values = np.where((values < low) | (values > high), np.inf, np.floor(values))
        value, failed = made_from(parts, kind, values), ~np.isfinite(values)
        for part in parts:
            failed = failed & ~part.missing
        way_out = (
            "Correct the data, list the codes for missing under columns.NAME.missing, "
            "or say what such rows get, as in if(x > 0, log(x), missing)."
        )
        return self._unless(
            value,
            failed,
            f"{entry.problem}{_among(node.args[-1:] if node.op == '/' else node.args)}",
            way_out,
        )

    def _span(self, node: Node, start: Value, end: Value) -> Value:
        days = operations.elapsed(start, end)
        first, last = (" or ".join(arg.columns) or arg.text for arg in node.args)
        is_age = node.op == "age()"
        value = operations.age(start, end) if is_age else operations.elapsed(start, end, SPANS[node.op])
        later, earlier = (as_name(arg.text) if arg.op == "column" else "..." for arg in node.args[::-1])
        way_out = f"Correct the dates{OR_LEAVE_OUT} " + (
            "A year of two digits may have been put in the wrong century."
            if is_age
            else f"If either may come first, write {later} - {earlier}, which counts days and may be negative."
        )
        value = self._unless(value, days.values < 0, f"has {last} before {first}", way_out)
        way_out = "Correct the dates, or list those that stand for none under columns.NAME.missing."
        return self._unless(
            value,
            days.values > OLDEST * DAYS["years"],
            f"spans more than {OLDEST} years{_among(node.args)}",
            way_out,
        )

    def _unless(self, value: Value, failed: Any, problem: str, way_out: str) -> Value:
        if not np.any(failed):
            return value
        blank = Forbearing.of(as_cells(Value("number", np.asarray(np.nan)), self.name, self.bench.rows, []))
        blank.refuse_rows(np.broadcast_to(failed, len(blank)), f"(under derive) {problem}", way_out)
        return self.bench.with_faults(value, blank)

    def _searched(self, node: Node, sought: list[str]) -> tuple[Forbearing, Column, int]:
        """The cells in which typed values are looked up."""
        if node.op != "column":
            value, step = self.value(node, self._kind(node))
            return (
                Forbearing.of(as_cells(value, self.name, self.bench.rows, self.bench.refusals)),
                Column(),
                step,
            )
        column = self.bench.columns[same(node.text)]
        self.bench.read_as.setdefault(same(node.text), "text")
        cells = reading.settled(Forbearing.of(column.cells), sought, column.settings, column.key)
        assert isinstance(cells, Forbearing)
        return cells, column.settings, self._step("column", kind="text", **self._column(node))

    def _member(self, tested: Node, values: Node, negated: bool) -> tuple[Value, dict[str, Any]]:
        sought = typed(values)
        facts: dict[str, Any]
        if self._is_measurement(tested) and all(item.op in ("list", "number") for item in values.walk()):
            part, step = self.value(tested, "number")
            numbers = list(map(float, sought))
            hits = [operations.compared("==", part, Value("number", np.asarray(n))) for n in numbers]
            value, facts = operations.connected(hits, 1), {"numbers": numbers}
        else:
            cells, settings, step = self._searched(tested, sought)
            found, names = self._find(cells, sought, settings)
            value, facts = self._marked(cells, np.any(found, axis=0)), {"values": [names]}
        if negated:
            value = made_from([value], "yes_no", 1 - value.values)
        return value, facts | {"op": "not_in" if negated else "in", "of": [step]}

    def _is_measurement(self, node: Node) -> bool:
        """Stray text among its numbers is then refused, where a category would count it as another value."""
        if node.op != "column":
            return self._kind(node) == "number"
        column = self.bench.columns[same(node.text)]
        if (
            column.is_id
            or reading.declared_levels(column.settings)
            or getattr(column.settings, "type", None) == "categorical"
        ):
            return False
        return is_numeric(column.cells) and not column.cells.exact

    def _find(self, cells: Cells, sought: list[str], settings: Column) -> tuple[list[Mask], list[str]]:
        found, names = named_values(cells, sought, reading.declared_levels(settings))
        self._note(cells, sought, found)
        return found, names

    def _note(self, cells: Cells, sought: list[str], found: list[Mask]) -> None:
        self._sought += [(cells, text, bool(hits.any())) for text, hits in zip(sought, found, strict=True)]

    def _marked(self, cells: Forbearing, hits: Mask) -> Value:
        return self.bench.with_faults(
            Value("yes_no", cells.by_row(np.where(cells.missing, np.nan, hits))), cells
        )

    def _starting(self, node: Node) -> tuple[Value, dict[str, Any]]:
        starts = list(map(tidy, typed(node.args[1])))
        cells, _, step = self._searched(node.args[0], [])
        found = [
            to_numpy(pc.starts_with(cells.texts, text, ignore_case=True)) & ~cells.missing for text in starts
        ]
        self._note(cells, starts, found)
        return self._marked(cells, np.any(found, axis=0)), {"of": [step], "values": [starts]}

    def _merged(self, node: Node) -> tuple[Value, dict[str, Any]]:
        lists = [typed(values) for values in node.args[1:-1:2]]
        names = [tidy(name.text) for name in node.args[2::2]]
        rest = [tidy(node.args[-1].text)] if len(node.args) % 2 == 0 else []
        cells, settings, step = self._searched(node.args[0], [text for texts in lists for text in texts])
        place, shown = np.full(len(cells.missing), np.nan), []
        for index, sought in enumerate(lists):
            found, labels = self._find(cells, sought, settings)
            for text, values in zip(sought, found, strict=True):
                if (place[values] < index).any():
                    raise StudyError(f"{self.place}: {text} is in two of the lists. Keep it in one.")
                place[values] = index
            shown.append(labels)
        left = cells.without(~np.isnan(place))
        if rest:
            kept = Value("text", cells.by_row(np.where(left.missing, np.nan, 0.0)), tuple(rest))
        else:
            kept = reading.as_text(left, settings)
        value = operations.first([Value("text", cells.by_row(place), tuple(names)), kept])
        facts = {
            "of": [step],
            "values": shown,
            "texts": names + rest,
            "others": not (rest or left.missing.all()),
        }
        return self.bench.with_faults(value, cells), facts

    def _unseen(self) -> Iterator[Notice]:
        """A value that no cell holds is a slip, unless others that were sought with it are there."""
        seen = {key for cells, text, found in self._sought if found for key in (cells.name, (fold(text),))}
        unseen: dict[str, list[str]] = {}
        for cells, text, _ in self._sought:
            # In a column of yes and no, it is no slip that nobody had it.
            if (fold(text),) in seen or (truth_of([text]) and reading.looks_like(cells) in ("yes_no", None)):
                continue
            if cells.name not in seen:
                raise StudyError(f"{self.place}: {absent(cells, text)}")
            unseen.setdefault(cells.name, []).append(text)
        for name, texts in unseen.items():
            what = "one of the values that it lists" if self.names_people else listed(texts)
            message = f"{self.place}: {name} is never {what}. Check the spelling."
            yield Notice(code="value_not_found", message=message)


def _among(nodes: tuple[Node, ...]) -> str:
    columns = list(dict.fromkeys(column for node in nodes for column in node.columns))
    return f", from {listed(columns)}" if columns else ""


def _constant(node: Node, kind: Kind) -> tuple[Value, dict[str, Any]]:
    if node.op == "text":
        return Value("text", np.asarray(0.0), (tidy(node.text),)), {"texts": [tidy(node.text)]}
    if node.op == "date":
        return Value("date", np.asarray(typed_day(node.text, "ymd"))), {"texts": [node.text]}
    if node.op == "number":
        return Value("number", np.asarray(node.number)), {"numbers": [node.number]}
    number = np.asarray({"true": 1.0, "false": 0.0, "missing": np.nan}[node.op])
    return Value(kind, number, seconds=number if kind == "date" else None), {}
