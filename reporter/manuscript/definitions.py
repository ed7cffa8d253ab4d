"""Derivations in words, and the table of definitions."""

from collections.abc import Iterator
from datetime import date

from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.page import Page
from reporter.record.definitions import Derivation, Step

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "^": "power"}
_SIGNS |= {"<": "below", "<=": "at_most", ">": "above", ">=": "at_least", "==": "equal", "!=": "unequal"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_CONSTANTS = ("number", "text", "date", "true", "false", "missing")
# The words of these have a clear end, and so need no parentheses inside a calculation or a comparison.
_CLOSED = ("column", *_CONSTANTS)
# And these, as a condition among others.
_CONDITIONS = (*_MIRRORED, "in", "not_in", "not", "recorded", "starts_with")
_FUNCTIONS = ("log", "log10", "log2", "exp", "sqrt", "abs", "days", "months", "years", "age", "year")


def offer_definitions(page: Page) -> None:
    derived = {each.name: each for each in page.record.flow.definitions.derived}
    page.templates.offer(
        {"defs": page.record.flow.definitions, "derived": derived, "in_words": lambda d: in_words(page, d)},
        {
            "date": lambda day: page.say("date", day=date.fromisoformat(day)),
        },
    )


def definitions_table(page: Page) -> Iterator[Table]:
    facts = page.record.flow.definitions
    rows = [
        Row([page.say("definitions.variable", v=each), page.say("definitions.cell", v=each)])
        for each in facts.derived
    ]
    rows += [
        Row([page.say("definitions.outcome", f=each), page.say("definitions.follow_up", f=each)])
        for each in facts.follow_up
        if rows and each.events
    ]
    if rows:
        columns = [
            Column(page.say(f"definitions.header.{key}"), left=True) for key in ("variable", "definition")
        ]
        yield Table(id="definitions", supplement=True, columns=columns, rows=rows)


def in_words(page: Page, derivation: Derivation) -> str:
    steps, phrases = derivation.steps, list[str]()
    for step in steps:
        op, of = step.op, step.of
        if op in _MIRRORED and steps[of[0]].op in _CONSTANTS:
            op, of = _MIRRORED[op], of[::-1]
        parts = [_as_part(page, phrases[i], steps[i], step, place, steps) for place, i in enumerate(of)]
        slots: dict[str, object] = {"s": step, "parts": parts, "of": [steps[i] for i in of]}
        key = "compared" if op in _MIRRORED else _SIGNS.get(op, op)
        if (
            key == "compared"
            and steps[of[0]].op in ("days", "months", "years")
            and steps[of[1]].op == "number"
        ):
            key, slots["ends"] = "span_compared", [phrases[i] for i in steps[of[0]].of]
        phrases.append(page.say(f"derive.{key}", relation=_SIGNS.get(op), **slots))
    return phrases[-1]


def _as_part(page: Page, phrase: str, part: Step, whole: Step, place: int, steps: list[Step]) -> str:
    """A calculation depends on the unit of each measurement in it, and counts a yes as 1."""
    if whole.kind == "number" and whole.op not in ("first", "if"):
        if part.kind == "yes_no":
            return page.say("derive.counted", a=phrase)
        if part.column and part.column.unit:
            return page.say("derive.in_unit", a=phrase, unit=part.column.unit)
    return phrase if _stands_alone(part, whole, place, steps) else page.say("derive.enclosed", a=phrase)


def _stands_alone(part: Step, whole: Step, place: int, steps: list[Step]) -> bool:
    """Whether it can be read in only one way without parentheses."""
    if part.op in _CLOSED:
        return True
    if whole.op in ("and", "or"):
        return part.op in _CONDITIONS and sum(map(len, part.values)) + len(part.numbers) <= 1
    if whole.op == "if":
        return part.op != "if"
    if whole.op in _MIRRORED or whole.op in ("in", "not_in", "cut"):
        return part.op in _FUNCTIONS and all(steps[i].op in _CLOSED for i in part.of)
    if place == 0 and {part.op, whole.op} <= {"+", "-"}:
        return True
    is_last = place == len(whole.of) - 1 and whole.op in ("+", "-", "*", "/")
    return is_last and (part.op in _FUNCTIONS or part.op == "^") and whole.kind == "number"
