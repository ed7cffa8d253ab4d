"""A test on a date that is blank for those to whom it never happened."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from reporter.data.cells import Cells
from reporter.data.sources import StudyColumns
from reporter.doubts import Answer, Finding, answer
from reporter.study.derive.syntax import as_name, same

MOST_BLANK = 0.1


def blank_dates(
    names: Sequence[str], columns: StudyColumns, cells: Callable[[str], Cells]
) -> Iterator[Finding]:
    """`days(surgery, death) <= 30` is missing for every survivor, and would compare only the dead."""
    for name in names:
        derivation = columns.derivations.get(same(name))
        if derivation is None or derivation.steps[-1].kind not in ("yes_no", "text"):
            continue
        for column, source in columns.dates.items():
            if derivation.name not in source.feeds or source.settings.blank:
                continue
            own, dates = cells(name), cells(column).declaring_missing(source.settings.missing)
            lost = np.take(own.missing, own.codes) & np.take(~dates.known, dates.codes)
            if lost.mean() > MOST_BLANK:
                never = (
                    f"If a blank means that it never happened, start the test with: recorded({as_name(column)}) and. "
                    "For an outcome, use within instead, which allows for those lost to follow-up"
                )
                unknown = answer("If it means not known", *source.key.split(".", 1), "blank", to="missing")
                problem = (
                    f"Column {column} is blank for {lost.sum():,} of {len(lost):,} people, "
                    f"which leaves {name} missing for them."
                )
                rows = tuple(own.rows[lost].tolist())
                yield Finding("blank_date", column, problem, rows, answers=(Answer(never), unknown))
