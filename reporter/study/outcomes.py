"""The outcomes, and their follow-up."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from reporter.methods import ESTIMATORS, OUTCOME_TYPES, Estimator, OutcomeType
from reporter.study.base import Numbers, OneOf, Section, Text, Texts
from reporter.study.variables import Column, Levels

TimeUnit = Literal["hours", "days", "weeks", "months", "years"]
Shown = Literal[
    "group_intervals",
    "marginal_effects",
    "survival_by_level",
    "deviation_contrasts",
    "paired_table",
    "outcome_model",
]
OLDEST = 125  # years


class Dates(Section):
    start: Text
    """The column with the date on which follow-up began."""
    end: Text | None = None
    """Beside a column of status: the column with the date of the event or of the last contact."""
    events: Texts = []
    """In place of `end` and a status: columns with the date of an event, blank if there was none. The first counts."""
    last_seen: Texts = []
    """With `events`: the column with the date of last contact, or several, of which the latest counts."""


def _adjust(value: Any) -> Any:
    if value == [] or str(value).lower() in ("true", "false", "yes", "no"):
        raise ValueError("give a list of covariates, imbalanced or all; or remove it")
    return value


class Outcome(Column):
    type: Annotated[str, OneOf(OUTCOME_TYPES)]
    """The kind of outcome."""
    column: Text | None = None
    """The column, if it differs from the outcome's name."""
    items: Texts = Field(default=[], max_length=50)
    """Continuous: the columns of a [scale's questions](scales.md), whose score is the outcome."""
    range: Numbers = []
    """With `items`: the lowest and the highest answer to an item, such as `[1, 5]`."""
    reverse: Texts = []
    """The items that are scored the other way, and not yet reversed in the data."""
    scoring: Literal["sum", "mean"] = "sum"
    """Whether the score is the sum or the mean of the items."""
    min_items: int | None = Field(default=None, ge=1)
    """How many items must be answered for a score. Defaults to half of them."""
    latent: bool = False
    """Also compare the groups on the factor behind the items, by Hoshino's approach. Needs weighting."""
    levels: Levels = {}
    """Ordinal or categorical: a list, or each value with its label. Ordinal levels go from lowest to highest."""
    event: Texts = []
    """The value or values that count as the event. Needed unless the column is 0/1 or true/false."""
    censored: Texts = []
    """The values that mean that no event was seen. Needed if there are several."""
    event_label: Text | None = None
    """Survival: the event as a noun phrase ("death"), if `label` names the end point ("overall survival")."""
    favorable: bool = False
    """Binary: the event is a good one, such as remission, so the paper speaks of its probability."""
    competing: Texts = []
    """Values that mark a competing event or, with `time.events`, the columns with its date."""
    competing_label: Text | None = None
    """The competing event as a noun phrase."""
    time: Text | Dates | None = None
    """The column of follow-up time (in `unit`), or columns of dates. A binary outcome takes it with `within`."""
    report_in: TimeUnit | None = None
    """The unit of time for the paper, if it differs from the data's."""
    censor_at: float | None = Field(default=None, gt=0)
    """Survival: follow-up ends this long after its start, in the paper's unit."""
    landmark: float | None = Field(default=None, ge=0)
    """Survival: only those still at risk this long after the start are analyzed, and time counts from then."""
    within: float | None = Field(default=None, gt=0)
    """Binary: the event counts up to this time, in the paper's unit. Those lost earlier have no outcome."""
    times: Numbers = Field(default=[], max_length=20)
    """Survival: the times, in the paper's unit, at which to give risks."""
    main_time: float | None = None
    """Survival: the one of `times` that the abstract gives. Defaults to the last."""
    horizon: float | None = Field(default=None, gt=0)
    """Survival: the time up to which `rmst` averages. Defaults to the last of `times`."""
    summary: Literal["mean", "median"] | None = None
    """Continuous: how each group is described. Defaults to the median if the skewness is beyond ±1."""
    methods: Texts = []
    """Estimators to use in place of the default, or beside it if it is listed too."""
    adjust: Annotated[Literal["imbalanced", "all"] | Texts | None, BeforeValidator(_adjust)] = None
    """Also fit a regression in the matched or weighted sample: on these covariates, the `imbalanced` ones, or `all`."""
    regression_table: bool | Literal["cohort"] = False
    """Give the univariable and multivariable table: of the `adjust` model or, without one or with `cohort`, in everyone."""
    models: dict[Text, Literal["all"] | Texts] = {}
    """[Regressions side by side](regression.md#several-models-side-by-side): names, each with covariates or `all`."""
    show: Annotated[
        list[Shown], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
    ] = []
    """[Further tables](further-tables.md) of this outcome, and `deviation_contrasts` for its `regression_table`."""
    interaction: Text | None = None
    """A continuous covariate whose [product with the treatment](further-tables.md) is added in a further regression."""
    role: Literal["primary", "secondary", "negative_control"] | None = None
    """The first outcome is primary unless another says so."""

    @property
    def traits(self) -> OutcomeType:
        kind = OUTCOME_TYPES[self.type]
        return kind.untimed if kind.untimed and self.time is None else kind

    @property
    def asked(self) -> dict[str, Estimator]:
        """The estimators that it names, if they exist."""
        return {name: ESTIMATORS[name] for name in self.methods if name in ESTIMATORS}

    @property
    def restricted_means(self) -> list[str]:
        return [name for name, estimator in self.asked.items() if estimator.restricted_mean]

    @property
    def needed_items(self) -> int:
        return self.min_items or (len(self.items) + 1) // 2

    def status(self, name: str) -> str | None:
        """The column of its values. Dates of events need none, and nor do a scale's items."""
        dated = isinstance(self.time, Dates) and self.time.events
        return None if dated or self.items else self.column or name

    def columns(self, name: str) -> list[str]:
        """The status or the items, if there are any, and then the columns of time."""
        time, status = self.time, self.status(name)
        if not isinstance(time, Dates):
            return list(filter(None, [status, *self.items, time]))
        competing = [] if status else self.competing
        return list(filter(None, [status, time.start, time.end, *time.events, *competing, *time.last_seen]))

    def of_status(self) -> Column:
        """What it says of the column of status. With a time, the unit is that of the time."""
        if self.time is None:
            return self
        label = None if self.within else self.event_label or self.label
        return self.model_copy(update={"unit": None, "label": label})

    def of_items(self) -> Column:
        """What it says of each item. Its name and unit are those of the score."""
        return self.model_copy(update={"label": None, "in_text": None, "unit": None})

    @property
    def time_unit(self) -> str | None:
        """The paper's."""
        return self.report_in or ("days" if isinstance(self.time, Dates) else self.unit)
