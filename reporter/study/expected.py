"""What the models expect at a place in a study file: in words, and by example."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from reporter.study.base import OneOf, names_as_keys

BOUNDS = {"gt": "more than", "ge": "at least", "lt": "less than", "le": "at most"}


@dataclass(frozen=True)
class Form:
    """One type that a setting may take, with its constraints."""

    type: Any
    constraints: tuple[Any, ...] = ()

    @property
    def fields(self) -> dict[str, FieldInfo]:
        is_section = self.origin is None and isinstance(self.type, type) and issubclass(self.type, BaseModel)
        return dict(self.type.model_fields) if is_section else {}

    @property
    def origin(self) -> Any:
        return get_origin(self.type)

    @property
    def choices(self) -> list[str]:
        named = [name for c in self.constraints if isinstance(c, OneOf) for name in c.names]
        options = get_args(self.type) if self.origin is Literal else named
        return [str(option).lower() if isinstance(option, bool) else str(option) for option in options]

    @property
    def bounds(self) -> dict[str, float]:
        return {key: getattr(c, key) for c in self.constraints for key in BOUNDS if hasattr(c, key)}


def forms(annotation: Any, constraints: tuple[Any, ...] = ()) -> list[Form]:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        extra = [c for arg in args[1:] for c in (arg.metadata if isinstance(arg, FieldInfo) else [arg])]
        return forms(args[0], (*constraints, *extra))
    if origin in (Union, UnionType):
        return [form for arg in args if arg is not NoneType for form in forms(arg, constraints)]
    return [Form(annotation, constraints)]


def below(options: list[Form], key: str | int) -> list[Form]:
    for form in options:
        if isinstance(key, str) and (field := form.fields.get(key)):
            return forms(field.annotation, tuple(field.metadata))
        if form.origin is dict or (form.origin is list and isinstance(key, int)):
            return forms(get_args(form.type)[-1])
    return []


def in_words(options: list[Form]) -> str:
    return ", or ".join(_in_words(form) for form in options)


def _in_words(form: Form) -> str:
    if form.choices:
        return form.choices[0] if len(form.choices) == 1 else f"one of {', '.join(form.choices)}"
    if form.fields:
        keys = [key for key, field in form.fields.items() if field.is_required()] or list(form.fields)[:1]
        return f"settings such as {{{', '.join(f'{key}: ...' for key in keys)}}}"
    if form.type in (int, float):
        bounds = " and ".join(f"{BOUNDS[key]} {bound}" for key, bound in form.bounds.items())
        return ("a whole number" if form.type is int else "a number") + (f" ({bounds})" if bounds else "")
    if form.type is date:
        return "a date like 2020-03-04"
    if form.origin is list:
        return "a list, in [brackets] or with a dash before each item"
    if any(getattr(constraint, "func", None) is names_as_keys for constraint in form.constraints):
        return "a list of columns, such as [age, sex], or each column with its settings"
    if form.origin is dict:
        return f"names, each followed by a colon and {in_words(below([form], ''))}"
    return "true or false" if form.type is bool else "text"


def examples(options: list[Form]) -> Iterator[Any]:
    """Values that between them cover the ways in which a setting can bear on others."""
    for form in options:
        yield from form.choices
        if form.fields:
            needed = [key for key, field in form.fields.items() if field.is_required()]
            least = {key: next(examples(below([form], key)), None) for key in needed}
            yield least
            for key in form.fields:
                yield from ({**least, key: value} for value in examples(below([form], key)))
        elif form.origin is list:
            yield []
            yield [next(examples(below([form], 0)), None)]
        elif form.type in (int, float):
            yield from ("1", "3", "0.1", *form.bounds.values())
        elif form.type is bool:
            yield from ("false", "true")
        elif form.type is str:
            yield from ("?", "??")
