"""Dates in each way of writing them, against Python's own calendar."""

import os
import random
import subprocess
import sys
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from reporter.data.columns import read_columns
from reporter.data.date_text import split_clock
from reporter.data.dates import day_numbers, days_between, is_date, typed_day
from reporter.errors import DataError, DoubtfulData
from reporter.study.variables import DataFile

EPOCH = date(1970, 1, 1)


def era(day):
    starts = [
        (date(2019, 5, 1), "R", "令和", 5),
        (date(1989, 1, 8), "H", "平成", 4),
        (date(1926, 12, 25), "S", "昭和", 3),
    ]
    start, *names = next(each for each in starts if each[0] <= day)
    return day.year - start.year + 1, *names


STYLES = {
    "109/03/04": lambda d: f"{d.year - 1911}/{d:%m/%d}",
    "099.3.4": lambda d: f"{d.year - 1911:03}.{d.month}.{d.day}",
    "1090304": lambda d: int(f"{d.year - 1911}{d:%m%d}"),
    "0990304": lambda d: f"{d.year - 1911:03}{d:%m%d}",
    "民國109年3月4日": lambda d: f"民國{d.year - 1911}年{d.month}月{d.day}日",
    "2020/3/4 下午 03:20:00": lambda d: f"{d.year}/{d.month}/{d.day} 下午 03:20:00",
    "2020年3月4日(水)": lambda d: f"{d.year}年{d.month}月{d.day}日（{'月火水木金土日'[d.weekday()]}）",
    "2020年3月4日星期三": lambda d: (
        f"{d.year}年{d.month}月{d.day}日星期{'一二三四五六日'[d.weekday()]} 15时20分"
    ),
    "2020년 3월 4일": lambda d: f"{d.year}년 {d.month}월 {d.day}일",
    "2020. 3. 4. 오후 3:20": lambda d: f"{d.year}. {d.month}. {d.day}. 오후 3:20",
    "R020304": lambda d: f"{era(d)[1]}{era(d)[0]:02}{d:%m%d}",
    "5020304": lambda d: f"{era(d)[3]}{era(d)[0]:02}{d:%m%d}",
    "令和2年3月4日": lambda d: f"{era(d)[2]}{era(d)[0] if era(d)[0] > 1 else '元'}年{d.month}月{d.day}日",
    "Wednesday, March 4, 2020": lambda d: f"{d:%A, %B} {d.day}, {d.year}",
    "20200304152000": lambda d: f"{d:%Y%m%d}152000",
}


def cells(**columns):
    return read_columns(DataFile(), None, pd.DataFrame(columns), list(columns)).cells


def some_days(seed, count=200):
    draw = random.Random(seed)
    return [date(1930, 1, 1) + timedelta(draw.randrange(34_000)) for _ in range(count)]


@pytest.mark.parametrize("style", STYLES)
def test_each_style_gives_the_day_written(style):
    days = some_days(1)
    found = day_numbers(cells(x=[*map(STYLES[style], days)])["x"], None)
    assert list(found) == [(day - EPOCH).days for day in days]
    assert is_date(style)


@pytest.mark.parametrize(
    ("clock", "hours"),
    [(" 下午 03:30:00", 15.5), (" 上午 12:30", 0.5), ("午後3時30分", 15.5), (" 12:00 p.m.", 12)],
)
def test_morning_and_afternoon(clock, hours):
    assert split_clock(f"2020/3/4{clock}") == ("2020/3/4", hours * 3600)


def test_short_years_beside_minguo_dates_are_minguo():
    found = cells(born=["45/03/04"], seen=["109/03/04"])
    assert days_between(found["born"], found["seen"], "ymd") == (date(2020, 3, 4) - date(1956, 3, 4)).days


@pytest.mark.parametrize(("seen", "year"), [("109/03/04", 1956), (1090304, 1956), ("2020/03/04", 1945)])
def test_births_follow_the_calendar_of_the_other_columns(seen, year):
    born = cells(born=["45/03/24"], seen=[seen])["born"]
    assert day_numbers(born, None) == (date(year, 3, 24) - EPOCH).days


def test_one_slip_does_not_change_the_calendar():
    column = [f"{day:%d/%m/%y}" for day in some_days(4)] + ["112/03/20"]
    with pytest.raises(DataError, match=r'row 201 \("112/03/20"\)'):
        day_numbers(cells(x=column)["x"], None)


def test_two_digit_years_are_not_far_ahead():
    assert [typed_day(f"1jan{year}") for year in ("55", "99", "20")] == [-5479, 10_592, 18_262]


def test_a_typed_date_has_one_reading_or_none():
    assert typed_day("2020-03-04") == typed_day("109/03/04") == typed_day("4/3/2020", "dmy") == 18_325
    assert np.isnan([typed_day(text) for text in ("4/3/2020", "2020-02-30", "18", "", "1091304")]).all()


def test_any_text_is_a_date_or_not_without_an_error():
    draw = random.Random(2)
    pieces = [*"0129/-.: ()年月日時分trh元", "2020", "109", "民國", "下午", "mar", "wed", "²", "٣"]
    found = set()
    for style in draw.choices(list(STYLES), k=5000):
        at = draw.randrange(len(style))
        found.add(is_date(style[:at] + "".join(draw.choices(pieces, k=draw.randrange(3))) + style[at + 1 :]))
    assert found == {True, False}


def test_dates_that_a_spreadsheet_half_converted_stop():
    days = some_days(3)
    opened = [datetime(d.year, d.day, d.month) if d.day <= 12 else f"{d:%d/%m/%Y}" for d in days]
    for column in (opened, opened[:12], [*opened, datetime(2021, 5, 30)]):
        with pytest.raises(DataError, match="probably have the two swapped"):
            day_numbers(cells(x=column)["x"], "dmy")
    typed = [f"{d:%d/%m/%Y}" if row % 9 == 0 else d for row, d in enumerate(days)]
    assert list(day_numbers(cells(x=typed)["x"], None)) == [(day - EPOCH).days for day in days]


def test_half_converted_dates_reach_the_caller_as_findings(frame, read):
    opened = [datetime(d.year, d.day, d.month) if d.day <= 12 else f"{d:%d/%m/%Y}" for d in frame.start]
    with pytest.raises(DoubtfulData) as raised:
        read(frame.assign(start=opened))
    assert [(found.kind, found.column) for found in raised.value.findings] == [("swapped_dates", "start")]


@pytest.mark.parametrize("zone", ["Asia/Kolkata", "America/St_Johns", "Europe/Berlin", "+09:00", "UTC"])
def test_a_moment_falls_on_its_local_date(zone):
    start = pd.to_datetime(["2020-01-01 00:10", "2020-07-01 23:50", None]).tz_localize(zone)
    found = cells(id=[1, 2, 3], start=start, end=start + pd.Timedelta(hours=2406))
    np.testing.assert_array_equal(day_numbers(found["start"], None), [18_262, 18_444, np.nan])
    np.testing.assert_array_equal(days_between(found["start"], found["end"], None), [100.25, 100.25, np.nan])


def test_r_dates_keep_their_day_without_the_systems_time_zones(files, tmp_path):
    script = """
import sys, pathlib
from reporter.data.columns import read_columns
from reporter.data.dates import days_between
from reporter.study.variables import DataFile
cells = read_columns(DataFile(path=sys.argv[1]), pathlib.Path(), None, ["start", "zoned", "local"]).cells
print(*(days_between(cells["start"], cells[end], None).tolist() for end in ("zoned", "local")))
"""
    environment = os.environ | {"TZDIR": str(tmp_path), "PYTHONTZPATH": ""}
    command = [sys.executable, "-c", script, files / "timed.rds"]
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert run.stdout.strip() == "[10.0, 200.0, 400.0, 800.0] [10.0, 200.0, 400.0, 800.0]", run.stderr
