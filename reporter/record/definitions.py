"""How variables and follow-up were made from the columns of the file."""

from typing import Literal

from reporter.record.base import Fact, Named
from reporter.record.ranges import Count

_RANGES = ("column", "number", "negative", "text", "<", "<=", ">", ">=", "and", "or", "not", "if", "cut")


class Step(Fact):
    """One operation of a derivation, on the earlier steps at the positions `of`."""

    op: str
    kind: Literal["number", "yes_no", "date", "text"]
    of: list[int] = []
    column: Named | None = None
    numbers: list[float] = []  # as typed in the study: a constant, cut points or decimals
    values: list[
        list[str]
    ] = []  # those looked for (by new level, for `merge`); empty texts for people's names
    texts: list[str] = []  # a constant (a date as 2020-03-04), or the names of the new levels
    others: bool = False  # `merge` left some values as they were


class Derivation(Named):
    expression: str | None  # unless it holds people's names
    steps: list[Step]  # the last is the whole
    defined_as: str | None = None  # in the author's words

    @property
    def measure(self) -> Named | None:
        """The one numeric column that it only sorts into ranges."""
        columns = {step.column.name: step for step in self.steps if step.column}
        ranges = all(step.op in _RANGES for step in self.steps)
        found = [step.column for step in columns.values() if step.kind == "number"]
        return found[0] if ranges and len(columns) == len(found) == 1 else None


class FollowUpFacts(Fact):
    """Times are in `unit`, and count from the start."""

    outcome: str
    label: str
    end_point: str | None = None  # its name, where the outcome's label is that of the event
    unit: str | None = None
    start: Named | None = None
    end: Named | None = None
    events: list[Named] = []
    competing: list[Named] = []  # the dates of competing events
    competing_values: list[str] = []
    competing_label: str | None = None
    last_seen: list[Named] = []
    event_values: list[str] = []
    censored_values: list[str] = []
    censor_at: float | None = None
    landmark: float | None = None
    within: float | None = None
    # Those in the cohort who have no outcome because they did not reach `within` or `landmark`.
    short: Count = 0

    @property
    def has_competing(self) -> bool:
        return bool(self.competing or self.competing_values)


class ScaleFacts(Fact):
    """How an outcome was scored from its items."""

    items: list[Named]
    reverse: list[Named]
    low: float
    high: float
    scoring: Literal["sum", "mean"]
    needed: int  # answers, for a score


class Definitions(Fact):
    derived: list[Derivation] = []
    exposure: str | None = None  # its name in `derived`
    column: Named | None = None  # that of the exposure, if it is not derived and has a label of its own
    known_at_start: bool = False  # the study says that each group was settled when follow-up began
    outcomes: dict[str, list[str]] = {}  # the names in `derived` of each outcome's own columns
    times: list[str] = []  # those of them that hold a length of follow-up
    groups: list[list[str]] = []  # by arm, if any group is several values of the treatment
    follow_up: list[FollowUpFacts] = []
    scales: dict[str, ScaleFacts] = {}  # by outcome
    landmark: FollowUpFacts | None = None  # the one that limits the cohort
