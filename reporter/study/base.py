"""What every part of a study file shares."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, model_validator
from pydantic_core import PydanticKnownError, core_schema

from reporter.errors import did_you_mean


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )


def _as_typed(value: Any) -> Any:
    """A study given as a dict may hold numbers and booleans where a file holds what was typed."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


def _one_or_many(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def shorthand(key: str, kinds: Any = str) -> Any:
    """Lets one value stand for a section with that setting alone."""
    return model_validator(mode="before")(lambda value: {key: value} if isinstance(value, kinds) else value)


def names_as_keys(value: Any) -> Any:
    """Lets `[age, sex]` and `{age: , sex: }` stand for sections with nothing set."""
    if isinstance(value, list) and all(isinstance(name, str | int) for name in value):
        if repeated := [name for name in value if value.count(name) > 1]:
            raise ValueError(f"{repeated[0]} is listed twice; remove one")
        return {name: {} for name in value}
    if isinstance(value, dict):
        # The last two are how Python and R write an empty value to YAML.
        return {name: {} if section in (None, "null", "~") else section for name, section in value.items()}
    return value


@dataclass(frozen=True, eq=False)
class OneOf:
    """Like `Literal`, for the names in a table of methods."""

    names: Collection[str]

    def _check(self, value: Any) -> Any:
        if value not in list(self.names):
            raise PydanticKnownError("literal_error", {"expected": ", ".join(self.names)})
        return value

    def __get_pydantic_core_schema__(self, *_: Any) -> Any:
        return core_schema.no_info_after_validator_function(self._check, core_schema.any_schema())

    def __get_pydantic_json_schema__(self, *_: Any) -> dict[str, Any]:
        return {"enum": list(self.names), "type": "string"}


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), BeforeValidator(_as_typed)]
Texts = Annotated[list[Text], BeforeValidator(_one_or_many)]
Numbers = Annotated[list[float], BeforeValidator(_one_or_many)]


def choices(typed: str, valid: Iterable[str]) -> str:
    """The nearest valid name, and the list of them."""
    names = list(valid)
    listed = f" The choices are {', '.join(names)}." if 0 < len(names) <= 30 else ""
    return f"{did_you_mean(typed, names)}{listed}".strip()
