"""The data file, and how its columns are read."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from reporter.study.base import Section, Text, Texts, shorthand


class DataFile(Section):
    path: Text | None = None
    """The data file, relative to the study file. Leave it out when passing a DataFrame."""
    id: Text | None = None
    """The column that identifies each person (recommended)."""
    sheet: Text | None = None
    """The worksheet, or the object in an .RData file."""
    encoding: Text | None = None
    """The encoding of a text file, such as cp932. Detected if left out."""
    missing: Texts = []
    """Codes that mean "missing" in every column, besides an empty cell."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, where the file leaves it open (1,234)."""
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    """The order of day, month and year, where the file leaves it open (03/04/2020)."""

    other_rows: Literal["drop", "keep"] | None = None
    """Rows that look like totals or notes: leave them out, or count them as people."""
    repeated_rows: Literal["drop", "keep"] | None = None
    """Rows that are the same in every column: count each once, or as different people."""

    _short = shorthand("path")

    def located(self, folder: Path) -> Path:
        return folder / Path((self.path or "").replace("\\", "/")).expanduser()


def _values_as_labels(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    if any(isinstance(level, dict | list) for level in value):
        raise ValueError("write the levels as [a, b], or with labels as {1: Male, 2: Female}")
    return {level: level for level in value}


Levels = Annotated[dict[Text, Text], BeforeValidator(_values_as_labels)]


def _no_as_typed(value: Any) -> Any:
    """Other programs read YAML's `no` as false."""
    return "no" if value is False else value


class Column(Section):
    label: Text | None = None
    """Its name in the paper. Defaults to the file's own label, or the column name."""
    in_text: Text | None = None
    """Its name in the middle of a sentence, if lowering the first letter of the label is wrong."""
    unit: Text | None = None
    """The unit of measurement."""
    missing: Texts = []
    """Codes that mean "missing" in this column."""
    real: Texts = []
    """Values that the data check doubts, or `data.missing` lists, but that are real here. `40 to 90` is a range."""
    blank: Annotated[Literal["no", "missing"] | None, BeforeValidator(_no_as_typed)] = None
    """What an empty cell means: `no` (or 0), as in a tick box, or `missing`."""
    merge: dict[Text, Text] = {}
    """Other spellings, each with the value that it stands for: `{M: Male, F: Female}`."""
    spelling: Literal["exact", "loose"] | None = None
    """Whether CC and cc, or 250.1 and 250.10, are different values (`exact`) or the same."""
    cell_unit: Texts = []
    """A unit typed into the cells, such as the kg of "68 kg", to be passed over."""


class Covariate(Column):
    type: Literal["continuous", "binary", "categorical"] | None = None
    """Inferred from the data if left out."""
    levels: Levels = {}
    """The levels in order: a list, or each value with its label. The first is the reference."""
    anonymous: bool = False
    """Print the levels as 1, 2, 3 in order of size, in place of names such as those of surgeons."""
    role: Literal["confounder", "balance_only", "mediator", "post_treatment"] = "confounder"
    """`balance_only` is shown and checked but not modeled. A mediator or later variable is refused."""
    summary: Literal["mean", "median"] | None = None
    """How Table 1 shows it. Defaults to the median if the skewness is beyond ±1 and the quartiles say enough."""
    heading: Text | None = None
    """A heading in Table 1, such as "Tumor", over the covariates that share it."""
