"""The average of one fact over the imputed data sets, field by field."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean, median_low
from typing import Any, TypeVar

from reporter.record.balance import Comparison, Difference, Summary, Uncovered
from reporter.record.base import Fact
from reporter.record.design import Group, Matching, Overlap, Stratum, Trimming, Weighting, WeightSummary
from reporter.record.effects import ArmOutcome, Curve, OutcomeFacts
from reporter.record.g_methods import ModeledOutcome, Standardized
from reporter.record.results import Counts

T = TypeVar("T")
Rule = Callable[[list[Any]], Any]


def _down(counts: list[int]) -> int:
    return sum(counts) // len(counts)


def _up(counts: list[int]) -> int:
    return -(-sum(counts) // len(counts))


def _nearest(counts: list[int | None]) -> int:
    """A group that is empty in some data set has no count there."""
    return int(fmean(count or 0 for count in counts) + 0.5)


def _where_defined(values: list[float | None]) -> float | None:
    return fmean(value for value in values if value is not None)


def _middle(values: list[Any]) -> Any:
    """An average of medians would be a value that nobody has."""
    return None if None in values else median_low(values)


# People kept round down and people lost round up, so "all" and "none" hold of every data set.
RULES: dict[type[Fact], dict[str, Rule]] = {
    Counts: {"treated": _down, "control": _down},
    Group: {"after": _down},
    Matching: {"moments": min, "sets": _down, "short_sets": _up, "most_uses": max, "largest_set": max},
    Stratum: {"used": all},
    Trimming: {"excluded": _up},
    Weighting: {"truncated": _up},
    WeightSummary: {"minimum": min, "maximum": max},
    Overlap: {"poor": lambda flags: 2 * sum(flags) >= len(flags)},
    Summary: {"n": _down, "missing": _up, "quantiles": _middle},
    Uncovered: {"n": _down, "of": _down},
    Difference: {"smd": _where_defined},
    Comparison: {"smd": _where_defined, "level_smds": _where_defined},
    ArmOutcome: {"n": _down, "events": _nearest, "competing": _nearest, "quartiles": _middle},
    Curve: {"at_risk": _down},
    OutcomeFacts: {"missing": _up, "sets_dropped": _up},
    ModeledOutcome: {"largest_censoring_weight": lambda weights: max(filter(None, weights))},
    Standardized: {"failed": _up},
}


def average(values: Sequence[T], **given: Any) -> T:
    """`given` holds the fields of a fact that the caller has pooled itself."""
    result: T = _fact(list(values), given) if given else _average(list(values), None)
    return result


def _fact(facts: list[Any], given: dict[str, Any]) -> Any:
    kind = type(facts[0])
    fields = {
        name: _average([getattr(fact, name) for fact in facts], RULES.get(kind, {}).get(name))
        for name in kind.model_fields
        if name not in given
    } | given
    if fields.get("disjoint"):
        fields["smd"] = None
    # A part that rounds up must not pass its whole, which rounds down.
    if kind is Summary:
        fields["counts"] = [min(count, fields["n"]) for count in fields["counts"]]
    return kind(**fields)


def _average(values: list[Any], rule: Rule | None) -> Any:
    """A flag holds if it holds in any data set. A value that some data set lacks has no average."""
    first = values[0]
    if all(value == first for value in values):
        return first
    if isinstance(first, list | tuple) and None not in values:
        if len({len(value) for value in values}) > 1:
            return max(values, key=len)
        return [_average(list(parts), rule) for parts in zip(*values, strict=True)]
    if rule:
        return rule(values)
    if any(value is None for value in values):
        return None
    if isinstance(first, Fact):
        return _fact(values, {})
    if isinstance(first, dict):
        return {key: _average([v[key] for v in values if key in v], None) for key in first}
    if isinstance(first, bool):
        return any(values)
    if isinstance(first, str):
        return Counter(values).most_common(1)[0][0]
    return _nearest(values) if isinstance(first, int) else fmean(values)


def aligned(lists: Iterable[Iterable[T]], key: Callable[[T], Hashable]) -> list[list[T]]:
    """The items of all the data sets, grouped by what they are, in order of first appearance."""
    groups: dict[Hashable, list[T]] = {}
    for items in lists:
        for item in items:
            groups.setdefault(key(item), []).append(item)
    return list(groups.values())
