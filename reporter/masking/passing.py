"""The shared record is built from the fields that a rule has passed. Any other is withheld.

The rules read a `draft` of the full record, in which pydantic's `model_fields_set` starts empty and so comes to
name what they have passed. A fact inside a passed field shows only its own passed fields in turn.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from reporter.errors import ReporterError
from reporter.record.base import Fact
from reporter.record.design import TermFact
from reporter.record.longitudinal import Factor
from reporter.record.ranges import WITHHELD, Range

F = TypeVar("F", bound=Fact)
_AS_IS: dict[type, set[str]] = defaultdict(set)


def as_is(kind: type[Fact], names: str) -> None:
    """These fields are shown unchanged wherever a fact of this kind is shown. A count never can be."""
    for name in names.split():
        if _holds_range(kind.model_fields[name].annotation):
            raise TypeError(f"{kind.__name__}.{name} is a Count or a Value, so a rule must pass it.")
        _AS_IS[kind].add(name)


def passed(fact: F, unchanged: str = "", /, **values: Any) -> F:
    """Passes the fields named in `unchanged` as they stand, and the others with the `values` given."""
    return fact.model_copy(update={name: getattr(fact, name) for name in unchanged.split()} | values)


def draft(fact: F) -> F:
    return type(fact).model_construct(set(), **{name: _within(value, draft) for name, value in fact})


def built(fact: F) -> F:
    if isinstance(fact, TermFact | Factor):
        # The outer knots of a spline are extreme percentiles. Terms stand in many places, and must stay equal.
        fact = passed(fact, knots=[WITHHELD] * len(fact.knots))
    shown = fact.model_fields_set.union(*(_AS_IS[kind] for kind in type(fact).__mro__))
    fields = {name: _within(value, built) if name in shown else _withheld(fact, name) for name, value in fact}
    return type(fact).model_construct(**fields)


def _withheld(fact: Fact, name: str) -> Any:
    """A count never falls back on its default, which would read as a true zero."""
    field = type(fact).model_fields[name]
    kinds = get_args(field.annotation)
    if Range in kinds:
        return None if getattr(fact, name) is None else WITHHELD
    if not field.is_required():
        return field.get_default(call_default_factory=True)
    if type(None) in kinds:
        return None
    raise ReporterError(f"min_cell: {type(fact).__name__}.{name} has neither a masking rule nor a default.")


def _within(value: Any, change: Callable[[Fact], Fact]) -> Any:
    if isinstance(value, dict):
        return {key: _within(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return type(value)(_within(item, change) for item in value)
    return change(value) if isinstance(value, Fact) and not isinstance(value, Range) else value


def _holds_range(annotation: Any) -> bool:
    return annotation is Range or any(map(_holds_range, get_args(annotation)))
