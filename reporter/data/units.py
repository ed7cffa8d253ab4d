"""A column whose unit the file declares, in the unit that the study states."""

from dataclasses import replace

import numpy as np

from reporter.data.arrow import Mask
from reporter.data.cells import Cells
from reporter.data.measures import PERCENT
from reporter.data.numbers import as_typed
from reporter.data.text import fold
from reporter.doubts import Answer, Finding, answer
from reporter.record.effects import DAYS
from reporter.study.outcomes import OLDEST

_DAY = 86_400
_SECONDS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds 秒",
        60: "min mins minute minutes 分 分钟 分鐘",
        DAYS["hours"] * _DAY: "h hr hrs hour hours 時間 小时 小時",
        _DAY: "d day days 日 天",
        DAYS["weeks"] * _DAY: "wk wks week weeks 週 周",
        DAYS["months"] * _DAY: "mo mos month months 月",
        DAYS["years"] * _DAY: "y yr yrs year years 年 歳 岁 歲",
    }.items()
    for name in names.split()
}
LONGEST_LIFE = OLDEST * DAYS["years"] * _DAY


def in_unit(cells: Cells, stated: str | None, path: tuple[str, ...], file_format: str) -> Cells | Finding:
    """`path` leads to the column's `unit` in the study."""
    if mixed := _mixed(cells):
        return mixed
    if cells.unit is None or cells.unit == PERCENT:
        return _as_percent(cells, fold(stated or ""), path, file_format)
    own, wanted = _seconds_in(cells.unit), _seconds_in(stated)
    # Seconds are never what a reader expects, so they are not taken for granted.
    if own is None or own == wanted or (wanted is None and own >= (_DAY if stated else 3600)):
        return cells
    problem = f"Column {cells.name} holds {cells.unit}, and the study says {stated or 'no unit'}."
    keep = answer(f"To report them in {cells.unit}", *path, "unit", to=cells.unit)
    if wanted is None:
        days = answer("To have them converted to days", *path, "unit", to="days")
        return Finding("unit_clash", cells.name, problem, answers=(keep, days))
    known = cells.present & ~cells.words
    if wanted <= 60 and (short := [text for text in cells.shown(known)[:100] if text.count(":") == 1]):
        problem = f"Column {cells.name} holds times such as {min(short)}, and the study says {stated}."
        hours = answer("If they are hours and minutes", *path, "unit", to="hours")
        minutes = Answer("If they are minutes and seconds, write them like 0:03:45")
        return Finding("unit_clash", cells.name, problem, answers=(hours, minutes))
    # R still calls (end - start) / 365.25 days. Only numbers too large for the study's unit rule that out.
    typical = np.median(np.abs(cells.numbers[cells.codes[known[cells.codes]]])) if known.any() else np.inf
    if file_format in ("rds", "rdata") and typical * wanted < LONGEST_LIFE:
        divided = Answer(f"If they were already turned into {stated}, save the column in R with as.numeric()")
        return Finding("unit_clash", cells.name, problem, answers=(keep, divided))
    return replace(cells, numbers=(cells.numbers * own / wanted).round(10), unit=stated, value_labels={})


def _seconds_in(unit: str | None) -> float | None:
    return _SECONDS.get(fold(unit or "").rstrip("."))


def as_proportion(cells: Cells) -> Cells:
    if cells.unit != PERCENT:
        return cells
    return replace(cells, numbers=cells.numbers / 100, unit=None, value_labels={})


def _as_percent(cells: Cells, stated: str, path: tuple[str, ...], file_format: str) -> Cells | Finding:
    percent = PERCENT in stated or "percent" in stated.replace(" ", "")
    if cells.unit and stated and not percent:
        problem = f"Column {cells.name} holds percentages, read as 55 for 55%, and the study says {stated}."
        answers = (answer("To report them as percentages", *path, "unit", to=PERCENT),)
        return Finding("unit_clash", cells.name, problem, answers=answers)
    if percent and not cells.unit and file_format == "xls":
        small = cells.present & (cells.numbers != 0) & (np.abs(cells.numbers) < 1)
        problem = (
            f"In an .xls file 55% cannot be told from 0.55, and column {cells.name} has numbers below 1."
        )
        return _about(cells, small, problem, "Save the workbook as .xlsx") or cells
    return cells


def _mixed(cells: Cells) -> Finding | None:
    """The plain numbers that `measures.without_doubtful` left unread."""
    if cells.unit is None:
        return None
    plain = cells.present & cells.words
    plain[plain] = ~np.isnan(as_typed([text.replace(",", ".") for text in cells.shown(plain)]))
    kind, doubt = (
        ("percentages", "0.5 may mean 50% or 0.5%")
        if cells.unit == PERCENT
        else ("times", "2 may mean minutes, hours or days")
    )
    problem = f"Column {cells.name} has plain numbers among its {kind}, where {doubt}."
    return _about(cells, plain, problem, "Write them like the rest, or list the codes for missing")


def _about(cells: Cells, values: Mask, problem: str, remedy: str) -> Finding | None:
    if not values.any():
        return None
    rows, texts = cells.rows_with(values), tuple(cells.shown(values))
    return Finding("mixed_units", cells.name, problem, rows, texts, (Answer(remedy),))
