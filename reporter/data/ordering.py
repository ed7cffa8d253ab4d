"""The order of levels and of rows, neither of which may depend on the order in the file."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reporter.data.cohort import Ints
from reporter.data.text import fold

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (n // 10) + _UNITS[n % 10]: n for n in range(1, 40)}
_NUMERAL = re.compile(r"(?<![a-z])[ivx]+(?=[abc]?(?![a-z]))")
_NUMBER = re.compile(r"((?:^-)?\d+(?:\.\d+)?)")
_HAN_DIGITS = "〇一二三四五六七八九"
_HAN_NUMERAL = re.compile(r"([二三四五六七八九]?十)?([一二三四五六七八九])|([二三四五六七八九]?十)|[零〇]")
_CURRENCY = re.compile(r"(?:us|nt)?[$€£¥] ?|(?<=\d),(?=\d{3}(?!\d))")
_MULTIPLES = {"k": 1e3, "千": 1e3, "万": 1e4, "萬": 1e4}
_MULTIPLE = re.compile(r"(?:(\d+(?:\.\d+)?)( ?(?:[-–~〜]|to) ?))?(\d+(?:\.\d+)?) ?(k\b|[千万萬])")
_BELOW = re.compile(
    r"^(?:<=?|[≤≦]|under|below|less than|up to|未[満滿满]|[小低少][于於]) ?(?=-?\d)"
    r"|(?<=\d)\D*(?:未満|以下|or (?:less|under|younger))$"
)
_ABOVE = re.compile(r"^(?:>=?|[≥≧]|over|above|more than|[大高多][于於]|超[过過]) ?(?=-?\d)")
_SIGNS = str.maketrans("−–—‐ー", "-----", "() ")
# From the low end to the high. Words joined by | have one rank.
_SCALES = [
    {word: rank for rank, words in enumerate(scale.split(", ")) for word in words.split("|")}
    for scale in (
        "none, very low, low, medium, middle, moderate, intermediate, high, very high",
        "none, mild, moderate, severe, very severe",
        "never, former, past, current",
        "なし|無し|無|无|いいえ|否|nein|non, あり|有り|有|はい|是|ja|oui",
        "なし|無|无|正常, 軽|輕|轻, 中|中等, 重|高, 極重|极重|最重|危重",
        "低, 中|中等, 高",
        "negative|陰性|阴性|陰|阴|-, ±|+-|+/-|弱陽性|弱阳性, positive|陽性|阳性|陽|阳|+|1+, ++|2+, +++|3+, ++++|4+",
    )
]
_DEGREE = re.compile(r"(?<=.)[度症型]$")


def chosen_order(levels: list[str]) -> tuple[str, ...]:
    """A factor's levels, folded, unless they are merely sorted as R and pandas do by default."""
    folded = [fold(level) for level in levels]
    # R's collation passes over case, and puts symbols before digits.
    collated = sorted(folded, key=lambda name: [(c.isalnum(), c) for c in name])
    return () if levels == sorted(levels) or folded == collated else tuple(folded)


def natural_order(names: list[str]) -> list[int]:
    """<=20, 20-50, >50; I, II, X; site 2, site 10; low, medium, high; otherwise the alphabet."""
    folded = [fold(name) for name in names]
    if ranks := _on_a_scale(folded):
        return sorted(range(len(names)), key=lambda index: (ranks[index], folded[index]))
    folded = [_in_digits(name) for name in folded]
    if any(len(numeral) > 1 and numeral in _ROMAN for name in folded for numeral in _NUMERAL.findall(name)):
        folded = [_NUMERAL.sub(lambda found: str(_ROMAN.get(found[0], found[0])), name) for name in folded]
    return sorted(range(len(names)), key=lambda index: (_sort_key(folded[index]), fold(names[index])))


def _on_a_scale(names: list[str]) -> list[int] | None:
    """Words that all levels share are passed over, as in "low risk", "high risk" and "HER2 (+)"."""
    start = _shared(names)
    end = _shared([name[start:][::-1] for name in names])
    # A shared end may be part of the word, as in positive and negative, and so may a shared start.
    for first, last in ((0, 0), (start, 0), (0, end), (start, end)):
        cores = [name[first : len(name) - last] for name in names]
        words = [_DEGREE.sub("", core.strip()) for core in cores]
        for scale in _SCALES:
            ranks = [scale.get(word, scale.get(word.translate(_SIGNS), -1)) for word in words]
            if -1 not in ranks:
                return ranks
    return None


def _shared(names: list[str]) -> int:
    """How many letters all start with."""
    return len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))))


def _in_digits(name: str) -> str:
    """第十二期 as 第12期, and $11-$25k as 11000-25000."""

    def numeral(found: re.Match[str]) -> str:
        tens = found[1] or found[3] or "〇"
        return str(10 * abs(_HAN_DIGITS.find(tens[0])) + _HAN_DIGITS.index(found[2] or "〇"))

    def multiple(found: re.Match[str]) -> str:
        low, dash, high, size = found.groups()
        start = f"{float(low) * (_MULTIPLES[size] if float(low) < float(high) else 1):f}{dash}" if low else ""
        return f"{start}{float(high) * _MULTIPLES[size]:f}"

    return _MULTIPLE.sub(multiple, _CURRENCY.sub("", _HAN_NUMERAL.sub(numeral, name)))


def _sort_key(name: str) -> list[tuple[str, float, int]]:
    side = -1 if _BELOW.search(name) else 1 if _ABOVE.search(name) else 0
    parts = _NUMBER.split(_ABOVE.sub("", _BELOW.sub("", name)).lstrip("[("))
    numbers = [*map(float, parts[1::2]), -np.inf]
    return [(text, number, side) for text, number in zip(parts[::2], numbers, strict=True)]


def canonical_order(columns: Iterable[NDArray[Any]], rows: int) -> Ints:
    """Sorts by each column in turn, missing values last.

    `np.lexsort` sorts every row by every column. Here ranks are packed into one integer, and later
    columns are looked at only for the rows that still tie.
    """
    order, tied = np.arange(rows), np.arange(rows)
    key, size = np.zeros(rows, dtype=np.int64), 1
    for values in columns:
        distinct, rank = np.unique(values[order[tied]], return_inverse=True)
        key, size = key * len(distinct) + rank, size * len(distinct)
        if size > 1000 * len(tied):  # most ties are broken by now, and the key cannot yet overflow
            by_key = np.argsort(key)
            order[tied] = order[tied[by_key]]
            starts = np.r_[True, np.diff(key[by_key]) != 0, True]
            still = ~(starts[:-1] & starts[1:])
            tied, key = tied[still], np.cumsum(starts[:-1][still])
            size = len(tied)
            if not size:
                break
    order[tied] = order[tied[np.argsort(key)]]
    return order


def seeded_order(canonical: Ints, seed: int) -> Ints:
    # The legacy generator is the one whose stream numpy promises never to change.
    return canonical[np.random.RandomState(seed).permutation(len(canonical))]
