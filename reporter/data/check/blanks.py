"""Empty cells that may mean something other than "not known"."""

from collections.abc import Iterator, Sequence

import numpy as np

from reporter.data.arrow import Mask
from reporter.data.check.use import Use, counted
from reporter.data.check.vocabulary import TICKS, meaning_of, means_unknown
from reporter.data.levels import FEW_SPELLINGS, levels_of, truth
from reporter.data.text import fold
from reporter.doubts import Answer, Finding
from reporter.record.base import Notice

MOST_LOST = 0.1


def tick_box(use: Use) -> Iterator[Finding]:
    """One value and blanks. The whole column is judged: a criterion can leave one value of any column."""
    cells = use.cells
    if use.settings.blank or use.is_date or len(cells.missing) > FEW_SPELLINGS:
        return
    blank = cells.unfilled & (use.counts > 0)
    levels = levels_of(cells, cells.known)
    levels = [level for level in levels if not means_unknown(level.value)]
    if not blank.any() or not levels:
        return
    meanings = {meaning_of("yes" if fold(level.name) in TICKS else level.name) for level in levels}
    ticked = meanings == {meaning_of("yes")}
    # Any other word is a tick if blanks are common, as with "diabetes" or nothing.
    worded = (
        len(levels) == 1
        and use.words.any()
        and meanings != {meaning_of("no")}
        and use.counts[blank].sum() > len(cells) / 5
    )
    if not (ticked or worded):
        return
    no = [use.setting("blank", "no")]
    if use.covariate and use.covariate.levels:
        no.append(use.setting("levels", {"0": "No", "1" if use.words.any() else levels[0].value: "Yes"}))
    if len(levels) > 1 and not truth(cells):
        no.append(use.setting("merge", {level.value: "1" for level in levels}))
    tick = cells.value_labels.get(levels[0].codes[0]) or use.texts(use.matching(levels[0].codes))[0]
    yield use.finding(
        "tick_box",
        blank,
        f'holds only "{tick}" and blanks, like a tick box. Does a blank mean no? '
        f"It is blank in {use.counts[blank].sum():,} of {counted(len(cells))}.",
        Answer("If a blank means no", tuple(no)),
        use.answer("If a blank means not known", "blank", "missing"),
    )


def blank_by_event(use: Use, event: Mask, known: Mask, outcome: str) -> Iterator[Finding]:
    """A column that is filled in only for those with the event, or only for those without it.

    Leaving out the blanks would then choose people by their outcome.
    """
    if use.settings.blank or not (blank := use.lacking).any():
        return
    time = use.role != "covariate"
    sides = {"without": known & ~event, "with": known & event}
    if min(side.sum() for side in sides.values()) < 3:
        return
    shares = {word: float(blank[side].mean()) for word, side in sides.items()}
    less, more = sorted(shares, key=lambda word: shares[word])
    pooled, gap = blank[known].mean(), shares[more] - shares[less]
    error = np.sqrt(pooled * (1 - pooled) * sum(1 / side.sum() for side in sides.values()))
    if gap < (0.2 if time else 0.5) or gap < 3.3 * error:
        return
    rows = blank & sides[more]
    way_out = "If it was recorded only after the event, or only without it, remove it from the covariates"
    if time:
        way_out = "Fill in, for everyone, the time of the event or else of the last contact"
    yield Finding(
        "blank_by_event",
        use.name,
        f"Column {use.name} is blank for {rows.sum():,} of the {sides[more].sum():,} people {more} the event of "
        f"{outcome}, but for {(blank & sides[less]).sum():,} of the {sides[less].sum():,} {less} it. Leaving "
        f"them out would make the risk too {'high' if more == 'without' else 'low'}.",
        tuple(use.cells.rows[rows].tolist()),
        (),
        (
            Answer(way_out),
            use.answer("If it is really not known, and you accept that bias", "blank", "missing"),
        ),
    )


def lost_to_blanks(modeled: Sequence[Use], *, can_impute: bool) -> Iterator[Notice]:
    gaps = {use.name: use.lacking for use in modeled if use.has_gaps}
    lost = np.any(list(gaps.values()), axis=0)
    if not gaps or lost.mean() <= MOST_LOST:
        return
    counts = sorted(((int(blank.sum()), name) for name, blank in gaps.items()), key=lambda pair: -pair[0])
    columns = ", ".join(f"{name} ({count:,})" for count, name in counts if count)
    way_out = (
        "To keep them, add the line missing_covariates: impute" if can_impute else "Fill in what can be found"
    )
    yield Notice(
        code="lost_to_missing",
        message=f"{lost.sum():,} of {len(lost):,} eligible people ({lost.mean():.0%}) are left out for a missing "
        f"covariate, which can bias the result: {columns}. {way_out}, or do without a column that is mostly blank.",
    )
