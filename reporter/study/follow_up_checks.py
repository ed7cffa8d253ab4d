"""Faults in how an outcome's events and follow-up are given."""

from collections.abc import Iterator
from itertools import combinations

from reporter.errors import Fault, Keys
from reporter.record.effects import DAYS
from reporter.study.base import choices
from reporter.study.model import Study
from reporter.study.outcomes import Dates, Outcome


def follow_up_faults(study: Study, name: str) -> Iterator[Fault]:
    outcome, path = study.outcomes[name], ("outcomes", name)
    yield from _time(outcome, path)
    if isinstance(outcome.time, Dates):
        yield from _dates(outcome, outcome.time, path)
    if outcome.status(name):
        yield from _values(outcome, path)
    if outcome.competing_label and not outcome.competing:
        yield Fault((*path, "competing_label"), "has no effect without competing. Remove it.")
    if outcome.traits.censored:
        yield from _limits(outcome, path)
        primary = study.outcomes.get(study.primary or name, outcome)
        if primary.landmark and outcome.landmark is None:
            yield Fault(
                path,
                f"the landmark of {study.primary} limits the whole cohort to those who reached it, so time "
                "before it would count as survived by all. Give this outcome the same landmark, or "
                "landmark: 0 if its follow-up starts no earlier than that.",
            )


def _time(outcome: Outcome, path: Keys) -> Iterator[Fault]:
    windowed = "within" in outcome.traits.settings
    timed = outcome.traits.needs_time or (windowed and outcome.within)
    if timed and outcome.time is None:
        needy = "within" if outcome.within else f"a {outcome.type} outcome"
        yield Fault(path, f"{needy} needs time: a column, or {{start:, events:, last_seen:}} for dates.")
    if windowed and not outcome.within:
        for key in sorted({"time", "report_in", "unit", "competing"} & outcome.model_fields_set):
            yield Fault(
                (*path, key),
                f"has no effect on a {outcome.type} outcome without within. Add that, or remove it.",
            )
    if isinstance(outcome.time, Dates) and outcome.unit:
        yield Fault((*path, "unit"), "has no effect with dates, which give days. Use report_in.")
    for key in ("report_in", "within", "landmark", "censor_at") if isinstance(outcome.time, str) else ():
        if getattr(outcome, key) and not (outcome.unit in DAYS if key == "report_in" else outcome.unit):
            yield Fault((*path, key), f"needs the time column's unit. {choices('', DAYS)}")


def _dates(outcome: Outcome, dates: Dates, path: Keys) -> Iterator[Fault]:
    if not (dates.end or dates.events or dates.last_seen):
        yield Fault(
            (*path, "time", "end"), "is required. Or, with no column of status, give events and last_seen."
        )
    elif bool(dates.end) == bool(dates.events) or bool(dates.events) != bool(dates.last_seen):
        yield Fault(
            (*path, "time"),
            "give start, events and last_seen; or, beside a column of status, start and end.",
        )
    if not dates.events:
        return
    if outcome.traits.holds == "count":
        yield Fault(
            (*path, "time", "events"), "cannot be counted. Give start and end, and a column of counts."
        )
    for key in sorted({"column", "event", "censored"} & outcome.model_fields_set):
        yield Fault((*path, key), "has no effect with time.events, whose dates are the events. Remove it.")
    roles = {"start": [dates.start], "events": dates.events, "competing": outcome.competing}
    roles["last_seen"] = dates.last_seen
    for (one, these), (other, those) in combinations(roles.items(), 2):
        # The last contact may be the latest of several dates, an event's among them.
        if other != "last_seen" or (one != "competing" and len(those) == 1):
            for column in sorted(set(map(str.casefold, these)) & set(map(str.casefold, those))):
                yield Fault((*path, "time"), f"{column} cannot be both {one} and {other}.")


def _values(outcome: Outcome, path: Keys) -> Iterator[Fault]:
    meanings = {"event": "the event of interest", "competing": "a competing event"}
    for key in ("competing", "censored"):
        if getattr(outcome, key) and not outcome.event:
            yield Fault((*path, key), "needs event, the value of the event of interest.")
    for earlier, key in combinations(("event", "competing", "censored"), 2):
        for value in sorted(set(getattr(outcome, earlier)) & set(getattr(outcome, key))):
            yield Fault((*path, key), f"{value} is already {meanings[earlier]}.")


def _limits(outcome: Outcome, path: Keys) -> Iterator[Fault]:
    if any(time <= 0 for time in outcome.times):
        yield Fault((*path, "times"), "must be greater than 0.")
    if outcome.main_time is not None and outcome.main_time not in outcome.times:
        yield Fault((*path, "main_time"), f"must be one of times. Add {outcome.main_time:g} there.")
    if outcome.censor_at is None:
        return
    longest = round(outcome.censor_at - (outcome.landmark or 0), 12)
    if longest <= 0:
        yield Fault((*path, "censor_at"), "must be later than the landmark. Both count from the start.")
        return
    why = "counts from the landmark, and censor_at from the start, so it " if outcome.landmark else ""
    for key, times in (("times", outcome.times), ("horizon", [outcome.horizon or 0])):
        if any(time > longest for time in times):
            yield Fault((*path, key), f"{why}can be at most {longest:g}, where follow-up ends.")
