"""How a variable was derived and an outcome followed, as terms for the Methods and the table of definitions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from reporter.findings.brief import Lexicon
from reporter.findings.statements import Items, Statement, detail, say
from reporter.findings.terms import values
from reporter.record.base import Named
from reporter.record.cohort import Criterion
from reporter.record.definitions import Definitions, Derivation, FollowUpFacts, ScaleFacts, Step
from reporter.record.results import Record, Results

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "^": "power"}
_RELATIONS = {"<": "below", "<=": "at_most", ">": "above", ">=": "at_least", "==": "equal", "!=": "unequal"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_CONSTANTS = ("number", "text", "date", "true", "false", "missing")
# The words of these have a clear end, and so need no parentheses inside a calculation or a comparison.
_CLOSED = ("column", *_CONSTANTS)
# And these, as a condition among others.
_CONDITIONS = (*_MIRRORED, "in", "not_in", "not", "recorded", "starts_with")
_SPANS = ("days", "months", "years")
_FUNCTIONS = ("log", "log10", "log2", "exp", "sqrt", "abs", *_SPANS, "age", "year")


def derivation(lexicon: Lexicon, variable: Derivation, criteria: Sequence[Criterion] = ()) -> Statement:
    """What it is: "weight in kg divided by 2"."""
    steps, phrases = variable.steps, list[Statement]()
    for step in steps:
        if step.op in _MIRRORED and steps[step.of[0]].op in _CONSTANTS:
            step = step.model_copy(update={"op": _MIRRORED[step.op], "of": step.of[::-1]})
        of = [steps[i] for i in step.of]
        parts = [_as_part(phrases[i], steps[i], step, place, steps) for place, i in enumerate(step.of)]
        if step.op in _RELATIONS:
            phrases.append(_of_two(step, steps, phrases) or _comparison(lexicon, step, of, parts, phrases))
        elif step.op == "cut":
            phrases.append(_cut(step, of, parts, criteria))
        else:
            phrases.append(_PHRASES.get(step.op, _plain)(step, of, parts))
    return phrases[-1]


def in_text(lexicon: Lexicon, variable: Derivation, criteria: Sequence[Criterion] = ()) -> Statement:
    """The author's words go before ours. The table of definitions then keeps the rule itself."""
    own = variable.defined_as
    return say("derive.own", words=own) if own else derivation(lexicon, variable, criteria)


def only_recodes(variable: Derivation) -> bool:
    """It picks out values of one column, which are codes to a reader."""
    *parts, whole = variable.steps
    picks = whole.op in ("==", "!=", "in", "not_in", "recorded") and not variable.defined_as
    return picks and all(step.op in _CLOSED for step in parts)


def gives_status(record: Results, variable: Derivation) -> bool:
    """It turns codes into the status of a time to an event, which only the table of definitions need show."""
    facts, steps = record.flow.definitions, variable.steps
    timed = {
        n for o in record.outcomes if o.traits.summary == "curve" for n in facts.outcomes.get(o.name, [])
    }
    if variable.defined_as or variable.name in facts.times or variable.name not in timed:
        return False
    whole = steps[-1]
    if whole.op == "if":
        return all(steps[i].op in _CONSTANTS for i in (*whole.of[1::2], *whole.of[-1:]))
    # A measurement has a unit, and its threshold defines the event.
    return len(steps) == 3 and whole.op in _MIRRORED and any(s.column and not s.column.unit for s in steps)


def derived(lexicon: Lexicon, variable: Derivation, is_time: bool = False) -> Statement:
    """The sentence that defines it. An outcome's column of time needs no label."""
    words = in_text(lexicon, variable)
    if (
        is_time
        and not variable.defined_as
        and variable.label == variable.name
        and [s.op for s in variable.steps] == ["column", "column", "-"]
    ):
        end, start = words.slots["parts"]
        return say("methods.derived.time_from", start=start, end=end)
    if is_time and variable.label == variable.name:
        return say("methods.derived.time", words=words)
    return say("methods.derived.variable", v=variable, kind=kind_of(variable), words=words)


def kind_of(variable: Derivation) -> str:
    """A number is "calculated", unless the author has defined it."""
    return "own" if variable.defined_as else variable.steps[-1].kind


def _plain(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    return say(f"derive.{_SIGNS.get(step.op, step.op)}", s=step, parts=parts)


def _comparison(
    lexicon: Lexicon, step: Step, of: list[Step], parts: list[Statement], phrases: list[Statement]
) -> Statement:
    relation, constant = _RELATIONS[step.op], of[1].op == "number"
    if constant and of[0].op in _SPANS:
        ends = [phrases[i] for i in of[0].of]
        return say(f"derive.span_compared.{relation}", length=_length(of[1], of[0].op), ends=ends)
    if of[0].kind == "date":
        return say(f"derive.date_compared.{relation}", parts=parts)
    if constant and (column := of[0].column):
        n = of[1].numbers[0]
        things = lexicon.counted_thing(label := column.in_text or column.label)
        if things and n.is_integer() and relation != "unequal":
            # A rate can lie between 0 and 1.
            relation, n = (
                ("at_least", 1) if (relation, n) == ("above", 0) and things != label else (relation, n)
            )
            return say(f"derive.number_compared.{relation}", things=say("derive.things", n=int(n), c=column))
        if lexicon.is_graded(label) and not column.unit and relation in ("at_least", "at_most"):
            relation = f"grade_{relation}"
        if relation == "equal" and not column.unit:
            relation = "coded"
    limit = say("derive.measured", a=parts[1], column=of[0].column) if constant and of[0].column else parts[1]
    return say(f"derive.compared.{relation}", a=parts[0], b=limit)


def _of_two(step: Step, steps: list[Step], phrases: list[Statement]) -> Statement | None:
    """A limit on the sum of two measurements in one unit, or on their difference."""
    whole, limit = (steps[i] for i in step.of)
    columns = [steps[i].column for i in whole.of if steps[i].kind == "number"]
    if (
        whole.op not in ("+", "-")
        or (limit.op, len(columns)) != ("number", 2)
        or not (columns[0] and columns[1])
    ):
        return None
    if columns[0].unit != columns[1].unit:
        return None
    parts, relation = [phrases[i] for i in whole.of], _RELATIONS[step.op]
    measured = say("derive.measured", a=phrases[step.of[1]], column=columns[0])
    if whole.op == "-" and relation in ("above", "at_least") and limit.numbers[0] > 0:
        return say(f"derive.exceeding.{relation}", parts=parts, by=measured)
    both = say("derive.sum" if whole.op == "+" else "derive.difference", parts=parts)
    return say(f"derive.compared.{relation}", a=both, b=measured)


def _length(number: Step, unit: str) -> Statement:
    return say("derive.length", time=number.numbers[0], unit=say(f"derive.units.{unit}"))


def _sum(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    if step.kind != "date":
        return _plain(step, of, parts)
    days = int(step.op == "-" or of[1].kind != "date")
    length = _length(of[days], "days") if of[days].op == "number" else say("derive.in_days", a=parts[days])
    return say("derive.after" if step.op == "+" else "derive.before", length=length, date=parts[1 - days])


def _power(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    return say(
        "derive.square" if (of[1].op, of[1].numbers) == ("number", [2]) else "derive.power", parts=parts
    )


def _rounded(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    decimals = int(of[1].numbers[0]) if len(of) > 1 else 0
    if decimals < 0:
        return say("derive.round.nearest", a=parts[0], n=10**-decimals)
    return say("derive.round.decimals" if decimals else "derive.round.whole", a=parts[0], n=decimals)


def _among(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    if step.values:
        return say(f"derive.{step.op}.texts", a=parts[0], values=values(step.values[0]))
    return say(f"derive.{step.op}.numbers", a=parts[0], numbers=step.numbers, column=of[0].column)


def _negation(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    return say("derive.no" if of[0].op == "column" else "derive.not", a=parts[0])


def _recorded(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    if of[0].kind == "date" and of[0].column:
        return say("derive.recorded_date", c=of[0].column)
    return say("derive.recorded", a=parts[0])


def _first(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    return say("derive.first_of_two" if len(parts) == 2 else "derive.first", parts=parts)


def _cases(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    cases = [
        say("derive.else_case" if i else "derive.case", condition=parts[i], value=parts[i + 1])
        for i in range(0, len(parts) - 1, 2)
    ]
    return say("derive.if", cases=cases, otherwise=parts[-1])


def _cut(step: Step, of: list[Step], parts: list[Statement], criteria: Sequence[Criterion]) -> Statement:
    """The outer bands end where eligibility did."""
    points, column = step.numbers, of[0].column
    groups = [
        say("derive.band.lowest", high=points[0]),
        *(say("derive.band.middle", low=low, high=high) for low, high in pairwise(points)),
        say("derive.band.highest", low=points[-1]),
    ]
    for c in (c for c in criteria if column and c.variable == column.label):
        for key, low in (("middle", c.min), ("from_above", c.above)):
            if low is not None and low < points[0]:
                groups[0] = say(f"derive.band.{key}", low=low, high=points[0])
        for key, high in (("middle", c.below), ("through", c.max)):
            if high is not None and high > points[-1]:
                groups[-1] = say(f"derive.band.{key}", low=points[-1], high=high)
    if step.texts:
        bands = zip(step.texts, groups, strict=True)
        named = [say("derive.named_band", name=n, held=g, column=column) for n, g in bands]
        return say("derive.classified", a=parts[0], groups=named)
    whole = say("derive.in_unit", a=parts[0], unit=column.unit) if column and column.unit else parts[0]
    return say("derive.grouped", a=whole, groups=groups)


def _merge(step: Step, of: list[Step], parts: list[Statement]) -> Statement:
    held = [*map(values, step.values), say("derive.any_other")]
    groups = [say("derive.level", name=name, held=h) for name, h in zip(step.texts, held, strict=False)]
    return say("derive.partly_grouped" if step.others else "derive.grouped", a=parts[0], groups=groups)


_PHRASES = {
    **dict.fromkeys("+-", _sum),
    **dict.fromkeys(("in", "not_in", "starts_with"), _among),
    "^": _power,
    "round": _rounded,
    "not": _negation,
    "recorded": _recorded,
    "first": _first,
    "if": _cases,
    "merge": _merge,
}


def _as_part(phrase: Statement, part: Step, whole: Step, place: int, steps: list[Step]) -> Statement:
    """A calculation depends on the unit of each measurement in it, and counts a yes as 1."""
    if whole.kind == "number" and whole.op not in ("first", "if"):
        if part.kind == "yes_no":
            return say("derive.counted", a=phrase)
        if part.column and part.column.unit:
            return say("derive.in_unit", a=phrase, unit=part.column.unit)
    return phrase if _stands_alone(part, whole, place, steps) else say("derive.enclosed", a=phrase)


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


def scored(outcome: Named, scale: ScaleFacts) -> Iterator[Statement]:
    items, reverse = ([say("scale.item", item=one) for one in each] for each in (scale.items, scale.reverse))
    yield say("scale.score", o=outcome, scale=scale, how=say(f"scale.scoring.{scale.scoring}"))
    yield say(f"scale.missing.{'all' if scale.needed == len(items) else scale.scoring}", scale=scale)
    yield detail("scale.columns", o=outcome, items=items, reverse=reverse)


def date(column: Named) -> Statement:
    return say("follow_up.date", c=column)


def _one_of(dates: Sequence[Statement], which: str) -> Statement:
    return dates[0] if len(dates) == 1 else say(f"follow_up.{which}", dates=list(dates))


def span(f: FollowUpFacts) -> Statement:
    """Of an outcome that was timed from dates: "time from surgery to death"."""
    assert f.start
    ends = [*map(date, f.events), *(say("follow_up.competing_date", date=date(c)) for c in f.competing)]
    return say("follow_up.span", start=date(f.start), end=date(f.end) if f.end else _one_of(ends, "earliest"))


def last_seen(f: FollowUpFacts) -> Statement:
    return _one_of(list(map(date, f.last_seen)), "latest")


def landmark_time(f: FollowUpFacts) -> Statement:
    return say("follow_up.after", time=f.landmark, unit=f.unit, start=f.start and date(f.start))


def counted_within(f: FollowUpFacts) -> Statement:
    """Of a yes-or-no outcome: "an event if it occurred no more than 30 days after surgery"."""
    competing = None
    if f.competing_label:
        competing = say("follow_up.label", label=f.competing_label)
    elif f.has_competing:
        competing = (
            say("derive.or", parts=list(map(date, f.competing)))
            if f.competing
            else values(f.competing_values)
        )
    slots: dict[str, Any] = {
        "limit": say("derive.length", time=f.within, unit=f.unit),
        "start": date(f.start) if f.start else say("follow_up.start"),
        "competing": competing,
    }
    if f.events:
        return say("follow_up.within_dates", dates=list(map(date, f.events)), **slots)
    codes = values(f.event_values) if len(f.event_values) > 1 else None
    return say("follow_up.within", codes=codes, **slots)


def all_in_methods(record: Record) -> bool:
    """The Methods define the exposure and the outcomes, which a table would only repeat."""
    facts = record.flow.definitions
    if not isinstance(record, Results):
        return not facts.derived
    if any(variable.defined_as or gives_status(record, variable) for variable in facts.derived):
        return False
    defined = {facts.exposure, *(name for o in record.outcomes for name in facts.outcomes.get(o.name, []))}
    return all(variable.name in defined for variable in facts.derived)


def variable_cell(lexicon: Lexicon, variable: Derivation) -> Statement:
    whole = variable.steps[-1]
    is_condition = whole.kind == "yes_no" and whole.op not in ("first", "if")
    return (
        say("definitions.condition", words=derivation(lexicon, variable))
        if is_condition
        else derivation(lexicon, variable)
    )


def follow_up_cell(f: FollowUpFacts) -> Statement:
    if f.within:
        parts = [counted_within(f), say("definitions.cut_short", competing=f.has_competing)]
    else:
        limits = (("censor_at", f.censor_at), ("landmark", f.landmark))
        parts = [span(f), say("definitions.censored", at=last_seen(f))]
        parts += [say(f"definitions.{key}", time=time, unit=f.unit) for key, time in limits if time]
    return say("definitions.follow_up", parts=parts)


def notes(facts: Definitions) -> Items:
    used = {step.op for variable in facts.derived for step in variable.steps}
    yield say("definitions.notes.missing")
    yield from (say(f"definitions.notes.{op}") for op in ("or", "and") if op in used)
    if used & {"months", "years"}:
        yield say("definitions.notes.year")
