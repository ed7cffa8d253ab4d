"""A column as the levels of a category."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reporter.data import limits
from reporter.data.arrow import Mask
from reporter.data.cells import Cells
from reporter.data.ordering import natural_order
from reporter.data.text import TRUE_FALSE, YES_NO, fold, listed, nearest
from reporter.errors import DataError

# A column with more distinct texts than this cannot be a handful of values, however they are spelt.
FEW_SPELLINGS = 100
_LETTERS = {"t": 1, "f": 0}


@dataclass(frozen=True)
class Level:
    value: str  # as the file has it
    name: str  # its value label, or else the value
    codes: list[int]  # the distinct values that spell it


def levels_of(cells: Cells, among: Mask) -> list[Level]:
    """In a factor's own order, or else in natural order. Spellings such as Male and MALE are one level."""
    codes = np.flatnonzero(among)
    if len(codes) > limits.LEVELS:
        raise DataError(
            f"Column {cells.name} has {len(codes):,} different values, and a category may have at most "
            f"{limits.LEVELS:,}. Group them, or check that this is the right column."
        )
    padded = cells.padded
    numbers: dict[tuple[float, str], list[tuple[int, str]]] = {}
    words: dict[str, list[tuple[int, str]]] = {}
    for code, text in zip(codes.tolist(), cells.shown(codes), strict=True):
        number = float(cells.numbers[code])
        if np.isnan(number):
            words.setdefault(text if cells.exact else fold(text), []).append((code, text))
        else:
            as_written = cells.exact or padded[code] or cells.undecided[code] or abs(number) >= 1e15
            spelling = text if as_written else f"{number:.15g}"
            numbers.setdefault((number, spelling), []).append((code, spelling))
    levels = [_level(cells, spellings) for _, spellings in sorted(numbers.items())]
    levels += [_level(cells, spellings) for spellings in words.values()]
    rank = {name: index for index, name in enumerate(cells.order or ())}
    if rank and all(fold(level.value) in rank for level in levels):
        return sorted(levels, key=lambda level: rank[fold(level.value)])
    if not words:
        return levels
    return [levels[index] for index in natural_order([level.value for level in levels])]


def _level(cells: Cells, spellings: list[tuple[int, str]]) -> Level:
    uses: Counter[str] = Counter()
    for code, text in spellings:
        uses[text] += int(cells.counts[code])
    value = min(uses, key=lambda text: (-uses[text], text.isupper(), text))
    codes = [code for code, _ in spellings]
    return Level(value, cells.value_labels.get(codes[0], value), codes)


def truth_of(names: Sequence[str], *, yes_no: bool = True) -> list[int] | None:
    """Each name as 0 or 1, if all are 0/1, true/false or, where allowed, yes/no."""
    folded = [fold(name) for name in names]
    # F alone is more often female than false.
    words = (YES_NO if yes_no else TRUE_FALSE) | (_LETTERS if "t" in folded else {})
    return [words[name] for name in folded] if set(folded) <= set(words) else None


def truth(cells: Cells, *, yes_no: bool = True, labels: bool = False) -> tuple[Mask, Mask] | None:
    """The values that mean no and yes, if the whole column holds no others."""
    among = cells.known
    if among.sum() >= FEW_SPELLINGS:
        return None
    levels = levels_of(cells, among)
    meanings = truth_of([level.name if labels else level.value for level in levels], yes_no=yes_no)
    if meanings is None:
        return None
    meaning = np.full(len(among), -1)
    for level, value in zip(levels, meanings, strict=True):
        meaning[level.codes] = value
    return meaning == 0, meaning == 1


def find_levels(cells: Cells, typed: list[str]) -> list[Mask]:
    """As `Cells.find`; and in a yes/no column, 1, yes, Y and TRUE name the same values."""
    found = list(cells.find(typed))
    if typed and (answers := truth(cells, labels=True)):
        for index, text in enumerate(typed):
            meaning = truth_of([text])
            # A value label outranks the convention: 1 may be labelled No.
            if meaning and not (cells.value_labels and found[index].any()):
                found[index] = answers[meaning[0]]
    return found


def settle_not_available(cells: Cells, declared: Sequence[str], way_out: str) -> Cells:
    """NA is missing among numbers and in a yes/no column. Among text it could be a level."""
    doubtful = cells.not_available
    if not doubtful.any():
        return cells
    doubtful = doubtful & ~cells.any_of(cells.find(list(declared)))
    if (cells.words & ~cells.not_available).any() and truth(cells) is None:
        cells.refuse(doubtful, "has text that may be a level or may mean missing", way_out)
    return cells.without(doubtful)


def inventory(cells: Cells) -> str:
    """The levels of these rows with their counts, for a message."""
    counts = np.bincount(cells.codes, minlength=len(cells.missing))
    shown: list[str] = []
    for level in levels_of(cells, cells.present):
        name = level.value if level.name == level.value else f"{level.value} = {level.name}"
        count = counts[level.codes].sum()
        alone = count == 1 and len(shown) < 12
        place = f"row {cells.rows[np.isin(cells.codes, level.codes)][0]}" if alone else f"n = {count:,}"
        shown.append(f"{name} ({place})")
    return listed(shown, 12) or "no values"


def absent(cells: Cells, typed: str) -> str:
    names = [level.name for level in levels_of(cells, cells.present)]
    return f"column {cells.name} has no value {typed}.{nearest(typed, names)} It holds {inventory(cells)}."
