"""Which tables and figures the main text has room for."""

from collections.abc import Collection
from fnmatch import fnmatch

from reporter.findings.brief import Brief
from reporter.record.results import Record

# The most wanted first. Any other that asks for the main text comes after these.
WANTED = (
    "baseline",
    "outcomes",
    "survival-*",
    "crude-curves",
    "shift-*",
    "means",
    "trajectories",
    "flow",
    "regression-*",
    "models-*",
    "subgroups-forest",
    "love",
)
ESSENTIAL = 4
# These come after all others.
LEAST_WANTED = ("sensitivity-forest",)


def in_main_text(brief: Brief[Record], candidates: Collection[str]) -> set[str]:
    """`candidates` are those that belong there if there is room. The author's choices come first, and always hold."""

    def rank(name: str) -> int:
        other = len(WANTED) + (name in LEAST_WANTED)
        return next((index for index, wanted in enumerate(WANTED) if fnmatch(name, wanted)), other)

    chosen, limit = brief.record.submission, brief.journal.displays
    rest = sorted((name for name in candidates if name not in (*chosen.main, *chosen.supplement)), key=rank)
    if len(getattr(brief.record, "sensitivity", ())) == 1:  # The text gives both of its estimates.
        rest = [name for name in rest if name != "sensitivity-forest"]
    room = None if limit is None else max(limit - len(chosen.main), 0)
    # The author's additions push out the lesser ones, and never the primary result.
    essential = [name for name in rest[:limit] if rank(name) < ESSENTIAL]
    return {*chosen.main, *rest[:room], *essential}
