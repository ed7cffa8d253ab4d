"""Finding the row of column names, and the study's columns in it."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from reporter.data.text import fold, listed, nearest, tidy
from reporter.errors import DataError, StudyError

ROWS_SEARCHED = 100
_NUMERIC = re.compile(r"[-+−<>]?[\d.,]*\d[-\d.,:/ %eT]*")  # numbers, dates and times


def find(rows: Sequence[Sequence[str]], names: Sequence[str]) -> tuple[int, int]:
    """The header's position, and how many of `names` it holds.

    It is the row that holds most names. Where that does not decide, as before there is a study, the rows
    themselves do: see `_likeliest`.
    """
    wanted = {fold(name) for name in names}
    held = [len(wanted.intersection(map(fold, row))) if wanted else 0 for row in rows]
    most = max(held, default=0)
    tied = [index for index, count in enumerate(held) if count == most]
    return tied[0] if len(tied) == 1 else _likeliest(rows, tied), most


def _likeliest(rows: Sequence[Sequence[str]], among: list[int]) -> int:
    """Of the rows above the data, the last with most words that no row below repeats in the same column.

    Titles and group headings have fewer words, rows of units have gaps, and notes come before the header.
    """
    cells = [[cell.strip() for cell in row] for row in rows]
    words = [{(at, c) for at, c in enumerate(row) if c and not _NUMERIC.fullmatch(c)} for row in cells]
    numbers = [{at for at, c in enumerate(row) if _NUMERIC.fullmatch(c)} for row in cells]
    late = [row for row in numbers[len(rows) // 2 :] if row]
    numeric = {at for at, count in Counter(at for row in late for at in row).items() if 2 * count > len(late)}
    # Data begin at the first row that has numbers in most columns of numbers, below one that has words there.
    named = next((n for n in among if 2 * sum(at in numeric for at, _ in words[n]) > len(numeric)), None)
    if named is None:  # all text, or names that are numbers: the first full row, which may lack one name
        filled = [sum(map(bool, cells[n])) for n in among]
        full = max(max(filled, default=0) - 1, min(max(filled, default=0), 2))
        return next((n for n, count in zip(among, filled, strict=True) if count >= full), 0)
    usual = median(sum(map(bool, row)) for row in cells[named:] if any(row))
    start = next(
        (
            n
            for n in range(named + 1, len(rows))
            if 2 * len(numbers[n] & numeric) > len(numeric) and 2 * sum(map(bool, cells[n])) > usual
        ),
        len(rows),
    )

    def fresh(n: int) -> int:
        below = set().union(*(words[m] for m in range(start, len(rows)) if cells[m] != cells[n]))
        return len({word for _, word in words[n] - below})

    return max((n for n in among if n < start), key=lambda n: (fresh(n), n))


def usual_width(rows: Sequence[Sequence[str]]) -> int:
    widths = Counter(len(row) for row in rows if any(cell.strip() for cell in row))
    return widths.most_common(1)[0][0] if widths else 0


def positions(headers: Sequence[str], names: Sequence[str], where: str, first_column: int) -> dict[str, int]:
    """Spelling counts only between headers that differ in nothing else."""
    folded: dict[str, list[int]] = {}
    for index, header in enumerate(headers):
        folded.setdefault(fold(header), []).append(index)
    if unknown := [name for name in names if fold(name) not in folded]:
        known = [tidy(header) for header in headers if tidy(header)]
        lines = [f"{where} has no column {name}.{nearest(name, known)}" for name in unknown[:20]]
        raise StudyError("\n".join([*lines, f"Its columns are: {listed(known, 40) or 'none'}."]))
    found = {}
    for name in names:
        alike = folded[fold(name)]
        alike = [index for index in alike if tidy(headers[index]) == tidy(name)] or alike
        if len(alike) > 1:
            places = listed([index + first_column for index in alike])
            raise DataError(
                f"{where} has more than one column named {name}: columns {places}. Rename all but one."
            )
        found[name] = alike[0]
    return found
