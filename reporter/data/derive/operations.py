"""The operations on values. A result is missing unless what is known settles it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from reporter.data.comparing import compare, slack
from reporter.data.derive.values import DAY, Value, first_fault, made_from
from reporter.data.text import fold
from reporter.record.effects import DAYS


def _total(left: Any, right: Any) -> Any:
    """What is left when two equal numbers cancel is 0, or it would have a sign."""
    total = left + right
    return np.where(np.abs(total) <= slack(left), 0.0, total)


def _floor(values: Any) -> Any:
    return np.floor(values + slack(values))


def _round(values: Any, decimals: Any = 0) -> Any:
    """Half away from zero."""
    scale = 10.0 ** abs(decimals)
    if decimals < 0:
        return _round(values / scale) * scale
    return np.sign(values) * _floor(np.abs(values) * scale + 0.5) / scale


@dataclass(frozen=True)
class Arithmetic:
    compute: Callable[..., Any]
    problem: str = "gives a number that is too large"  # where the result is not finite


_LOGARITHM = "takes the logarithm of 0 or less"
ARITHMETIC = {
    "+": Arithmetic(_total),
    "-": Arithmetic(lambda left, right: _total(left, -right)),
    "*": Arithmetic(np.multiply),
    "/": Arithmetic(np.divide, "divides by 0"),
    "^": Arithmetic(lambda base, power: base**power, "has a power that does not exist, or is too large"),
    "negative": Arithmetic(np.negative),
    "log()": Arithmetic(np.log, _LOGARITHM),
    "log10()": Arithmetic(np.log10, _LOGARITHM),
    "log2()": Arithmetic(np.log2, _LOGARITHM),
    "exp()": Arithmetic(np.exp),
    "sqrt()": Arithmetic(np.sqrt, "takes the square root of a negative number"),
    "abs()": Arithmetic(np.abs),
    "floor()": Arithmetic(_floor),
    "round()": Arithmetic(_round),
    "min()": Arithmetic(lambda *values: reduce(np.minimum, values)),
    "max()": Arithmetic(lambda *values: reduce(np.maximum, values)),
}


def compared(sign: str, left: Value, right: Value) -> Value:
    """Dates compare by the day, unless both have a time of day."""
    sides = on_one_scale([left, right]) if left.kind == "text" else [left, right]
    numbers = [side.values for side in sides]
    if left.seconds is not None and right.seconds is not None:
        numbers = [left.seconds, right.seconds]
    return made_from(sides, "yes_no", compare(sign, *numbers))


def connected(parts: Sequence[Value], deciding: int) -> Value:
    """`or` is settled by one yes, and `and` by one no, whatever the others are."""
    settled = reduce(np.logical_or, (part.values == deciding for part in parts))
    rest = made_from(parts, "yes_no", 1.0 - deciding)
    fault = None if rest.fault is None else np.where(settled, 0, rest.fault)
    return Value("yes_no", np.where(settled, float(deciding), rest.values), fault=fault)


def recorded(part: Value) -> Value:
    values = (~part.missing).astype(float)
    return Value(
        "yes_no", values if part.fault is None else np.where(part.fault, np.nan, values), fault=part.fault
    )


def conditional(parts: Sequence[Value]) -> Value:
    """Conditions and values in turn, and a last value. An unknown condition ends the search, with no value."""
    cases, options = [], []
    for condition, value in zip(parts[:-1:2], parts[1::2], strict=True):
        cases += [condition.missing, condition.values == 1]
        unknown = np.asarray(np.nan)
        options += [Value(value.kind, unknown, seconds=unknown, fault=condition.fault), value]
    return _chosen(cases, [*options, parts[-1]])


def first(parts: Sequence[Value]) -> Value:
    """A cell that cannot be read is not passed over as if it were empty."""
    return _chosen([~p.missing if p.fault is None else ~p.missing | (p.fault > 0) for p in parts[:-1]], parts)


def extreme(parts: Sequence[Value], pick: Callable[[Any, Any], Any]) -> Value:
    """Of the dates that are recorded."""
    values, fault = reduce(pick, (part.values for part in parts)), first_fault(parts)
    timed = all(part.seconds is not None for part in parts)
    seconds = reduce(pick, (part.seconds for part in parts)) if timed else None
    return Value("date", values if fault is None else np.where(fault, np.nan, values), (), seconds, fault)


def _chosen(cases: Sequence[Any], options: Sequence[Value]) -> Value:
    def select(arrays: list[Any]) -> Any:
        return np.select(list(cases), arrays[:-1], arrays[-1])

    options = on_one_scale(options) if options[0].kind == "text" else options
    timed = options[0].kind == "date" and all(option.seconds is not None for option in options)
    faults = [option.fault for option in options]
    return Value(
        options[0].kind,
        select([option.values for option in options]),
        options[0].levels,
        select([option.seconds for option in options]) if timed else None,
        None if all(f is None for f in faults) else select([0 if f is None else f for f in faults]),
    )


def on_one_scale(texts: Sequence[Value]) -> list[Value]:
    """With the same levels, in the order in which they first appear."""
    names: dict[str, str] = {}
    for level in (level for text in texts for level in text.levels):
        names.setdefault(fold(level), level)
    place, levels = {folded: index for index, folded in enumerate(names)}, tuple(names.values())
    moved = []
    for text in texts:
        places = np.array([*(place[fold(level)] for level in text.levels), np.nan])
        moved.append(
            replace(text, values=places[np.where(text.missing, -1, text.values).astype(int)], levels=levels)
        )
    return moved


def groups(points: Sequence[str]) -> list[str]:
    shown = [point.replace("-", "−") for point in points]
    return [f"<{shown[0]}", *(f"{low} to <{high}" for low, high in pairwise(shown)), f"≥{shown[-1]}"]


def cut(part: Value, points: Sequence[float], names: Sequence[str]) -> Value:
    """A value on a point goes to the group above it."""
    edges = np.array(points)
    return made_from([part], "text", np.searchsorted(edges - slack(edges), part.values, side="right"), names)


def elapsed(start: Value, end: Value, unit: str = "days") -> Value:
    """Times of day count only if both have them."""
    days = end.values - start.values
    if start.seconds is not None and end.seconds is not None:
        days = (end.seconds - start.seconds) / DAY
    return made_from([start, end], "number", days / DAYS[unit])


def age(birth: Value, then: Value) -> Value:
    """In completed years. In a common year, someone born on 29 February turns on 1 March."""
    return made_from([birth, then], "number", (_digits(then) - _digits(birth)) // 10_000)


def year(day: Value) -> Value:
    return made_from([day], "number", _digits(day) // 10_000)


def _digits(dates: Value) -> Any:
    """As in 20200304. The calendar is slow, so it is worked out once for each day in their span."""
    numbers = np.nan_to_num(dates.values).astype(np.int64)
    days = np.arange(numbers.min(), numbers.max() + 1).astype("datetime64[D]")
    months = days.astype("datetime64[M]")
    years, month = np.divmod(months.astype(np.int64), 12)
    digits = (years + 1970) * 10_000 + (month + 1) * 100 + (days - months).astype(np.int64) + 1
    return digits[numbers - numbers.min()]
