"""A doubt about the data, with what it could mean and the settings that say so.

Findings quote cells, so they go to the analyst and never into an output folder.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

SHOWN = 5


@dataclass(frozen=True)
class Setting:
    """`value` goes at `path` in the study. A list, or a `merge`, adds to what is there; anything else replaces."""

    path: tuple[str, ...]
    value: Any

    @property
    def line(self) -> str:
        """As pasted at the end of the study file."""
        return f"{as_yaml('.'.join(self.path))}: {as_yaml(self.value)}"


@dataclass(frozen=True)
class Answer:
    """One possible meaning. Without settings, `meaning` says what to change in the data file."""

    meaning: str
    settings: tuple[Setting, ...] = ()


def answer(meaning: str, *path: str, to: Any) -> Answer:
    """A meaning that takes one setting."""
    return Answer(meaning, (Setting(path, to),))


@dataclass(frozen=True)
class Finding:
    kind: str  # a stable name, such as missing_code
    column: str | None  # None if it is about whole rows or the file
    problem: str  # whole sentences, which name the column
    rows: tuple[int, ...] = ()  # all of them, numbered as the user sees them
    values: tuple[str, ...] = ()  # the doubtful cells, as the file has them
    answers: tuple[Answer, ...] = ()
    sure: bool = False  # the first answer is all but certain, so `init` writes it

    def __str__(self) -> str:
        placed = not self.rows or f"row {self.rows[0]} " in self.problem
        lines = [self.problem if placed else f"{self.problem} See {in_rows(self.rows)}."]
        for each in self.answers:
            lines.append(f"  - {each.meaning}{':' if each.settings else '.'}")
            lines += [f"      {setting.line}" for setting in each.settings]
        return "\n".join(lines)


def in_rows(rows: tuple[int, ...]) -> str:
    more = f" and {len(rows) - SHOWN:,} more" if len(rows) > SHOWN else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:SHOWN]))}{more}"


def as_yaml(value: Any) -> str:
    """On one line, with quotes only where the study file needs them."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_yaml(key)}: {as_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_yaml, value))}]"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if re.fullmatch(r"-?\w[\w./+-]*( [\w./+()-]+)*", text) and text.lower() != "null":
        return text
    escaped = (f"\\{c}" if c in '\\"' else c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)
    return f'"{"".join(escaped)}"'
