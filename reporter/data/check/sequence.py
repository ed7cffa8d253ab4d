"""Dates that are each believable, but not in that order."""

import re
from collections.abc import Iterator

import numpy as np

from reporter.data.arrow import Mask
from reporter.data.check.use import CORRECT, Use, counted
from reporter.data.check.vocabulary import spaced
from reporter.data.cohort import Floats
from reporter.data.conditions import BY_ID
from reporter.doubts import Answer, Finding, answer
from reporter.record.effects import DAYS
from reporter.study.derive.syntax import as_name
from reporter.study.outcomes import Outcome

_DEATH = re.compile(r"\b(death|died|dead|deceased|dod)\b|死亡")
LEAVE_OUT = Answer(f"To leave these people out, list their ids {BY_ID}")


def is_death(use: Use) -> bool:
    return bool(_DEATH.search(spaced(use.name, use.settings.label)))


def after_death(event: Use, days: Floats, death: Use, died: Floats) -> Iterator[Finding]:
    """The first date counts, so an event with a slip in its year would silently become a death without it."""
    settled = event.settled[event.cells.codes]
    if not (late := (days > died) & ~settled).any():
        return
    texts = event.texts(event.matching(event.cells.codes[late]))
    yield Finding(
        "after_death",
        event.name,
        f"Column {event.name} is later than {death.name} in {counted(late.sum())}.",
        tuple(event.cells.rows[late].tolist()),
        tuple(texts),
        (
            event.answer("If it was found after death, so that the death counts", "real", texts),
            LEAVE_OUT,
            CORRECT,
        ),
    )


def immortal_time(
    given: Use, days: Floats, treated: Mask, name: str, outcome: Outcome, start: str, landmark: float
) -> Iterator[Finding]:
    """`days` run from the start of follow-up to a date that decides the treatment, and `landmark` is in days.

    Whoever is treated later must have survived until then, which flatters any treatment.
    """
    if not (late := treated & (days > landmark + 1e-9)).any():
        return
    since = f"the landmark of {name}" if landmark else f"follow-up for {name} begins ({start})"
    unit = outcome.time_unit or "days"
    typical = float(np.ceil(np.quantile(days[treated & (days > 0)], 0.75) / DAYS[unit]))
    limit = outcome.landmark or typical
    span = f"{unit}({as_name(start)}, {as_name(given.name)}) <= {limit:g}"
    if unit not in ("days", "months", "years"):
        span = f"days({as_name(start)}, {as_name(given.name)}) <= {limit * DAYS[unit]:g}"
    yield Finding(
        "immortal_time",
        given.name,
        f"The treatment rests on {given.name}, which is after {since} for {late.sum():,} of the {treated.sum():,} "
        "treated. They could not have had the event before then, which makes the treatment look better than it is.",
        tuple(given.cells.rows[late].tolist()),
        answers=(
            Answer(
                f"Give the outcome a landmark, such as landmark: {limit:g}, and define the treatment by what was "
                f"known then: recorded({as_name(given.name)}) and {span}"
            ),
            answer("If each person's group was settled at the start", "treatment", "known_at_start", to=True),
        ),
    )


def landmark_in_days(outcome: Outcome) -> float:
    return outcome.landmark * DAYS[outcome.time_unit or "days"] if outcome.landmark else 0.0
