"""One date as people write it, in the Western, Japanese and Minguo calendars."""

import re
from datetime import date
from math import isnan, nan

from reporter.data.text import fold

ORDERS = ("ymd", "dmy", "mdy")
MINGUO = "minguo"  # the order ymd, with short years counted from 1912
_EPOCH = date(1970, 1, 1).toordinal()
_LAST_YEAR = date.today().year + 2
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
# The year before each era's first, and its names. A lone digit is its code on Japanese insurance claims.
_ERAS = {
    name: year
    for year, names in {
        2018: "令和 令 r 5",
        1988: "平成 平 h 4",
        1925: "昭和 昭 s 3",
        1911: "大正 大 t 中華民國 民國 民国",
        1867: "明治 明 m",
    }.items()
    for name in names.split()
}
_ERA_NAME = "|".join(name for name in _ERAS if not name.isdigit())
_MONTH_AND_DAY = r" ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?) ?[日号號일.]?"
_AFTERNOON = ("pm", "p.m.", "下午", "晚上", "午後", "오후")
_HALF = "|".join(map(re.escape, (*_AFTERNOON, "am", "a.m.", "上午", "凌晨", "早上", "午前", "오전")))
_CLOCK = re.compile(
    rf"(?:[t :,]+|(?<=[日)])|(?=[上下午]))(?:({_HALF}) ?)?(\d\d?)[:時时点點](\d\d?)分?"
    rf"(?::?(\d\d(?:\.\d+)?)秒?)? ?({_HALF})? ?(?:z|utc|([-+])(\d\d):?(\d\d)?)?$"
)
_PACKED_CLOCK = re.compile(r"(\d{8})t?([01]\d|2[0-3])([0-5]\d)([0-5]\d)")
_WEEKDAY = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+"
    r"| ?\((?:[^\d()]{1,3}|[a-z]+day)\)$| ?(?:[月火水木金土日]曜日?|(?:星期|[週周])[一二三四五六日天])$"
)
_YEAR_FIRST = re.compile(rf"(\d{{4}}){_MONTH_AND_DAY}|(\d{{4}})(\d\d)(\d\d)")
_ERA = re.compile(
    rf"({_ERA_NAME})[ .]?(\d{{1,3}}|元){_MONTH_AND_DAY}|({_ERA_NAME}|[345]) ?(\d\d)(\d\d)(\d\d)"
)
_MINGUO = re.compile(rf"(0?\d\d|1[0-4]\d){_MONTH_AND_DAY}|(0?\d\d|1[0-4]\d)(\d\d)(\d\d)")
_THREE_DIGIT_YEAR = re.compile(r"[01]\d\d(?:\d{4})?(?!\d)")
_DAY_MONTH = re.compile(r"(?P<d>\d\d?)(?:st|nd|rd|th)?[-/. ]*(?P<m>[a-z]{3,9})[-/., ]*(?P<y>\d{4}|\d\d)")
_MONTH_DAY = re.compile(r"(?P<m>[a-z]{3,9})[-/. ]*(?P<d>\d\d?)(?:st|nd|rd|th)?[-/, ]+(?P<y>\d{4}|\d\d)")
_NUMERIC = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d?)\.?")


def split_clock(text: str) -> tuple[str, float]:
    """The date, and the seconds since its midnight (in UTC, if a zone is given)."""
    text = fold(text)
    if packed := _PACKED_CLOCK.fullmatch(text):
        text = "{} {}:{}:{}".format(*packed.groups())
    clock = _CLOCK.search(text)
    if not clock:
        return text, 0.0
    before, hour, minute, second, after, sign, zone_hours, zone_minutes = clock.groups()
    half = before or after
    hours = int(hour) % 12 + 12 * (half in _AFTERNOON) if half else int(hour)
    zone = int(f"{sign}1") * (int(zone_hours) * 60 + int(zone_minutes or 0)) if sign else 0
    return text[: clock.start()], (hours * 60 + int(minute) - zone) * 60 + float(second or 0)


def day_number(text: str, order: str) -> float:
    """Days since 1 January 1970, or nan. `text` comes from `split_clock`."""
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = filter(None, found.groups())
    elif found := _ERA.fullmatch(text):
        era, year, month, day = filter(None, found.groups())
        year = str(_ERAS[era] + int(year.replace("元", "1")))
    elif order == MINGUO and (found := _MINGUO.fullmatch(text)):
        year, month, day = filter(None, found.groups())
        year = str(_ERAS["民國"] + int(year))
    elif found := _DAY_MONTH.fullmatch(text) or _MONTH_DAY.fullmatch(text):
        number = next((n for n, name in enumerate(_MONTHS, 1) if name.startswith(found["m"])), 0)
        year, month, day = found["y"], str(number), found["d"]
    elif order != MINGUO and (found := _NUMERIC.fullmatch(text)):
        year, month, day = (found[order.index(part) + 1] for part in "ymd")
    else:
        bare = _WEEKDAY.sub("", text, count=1)
        return day_number(bare, order) if bare != text and len(text) < 60 else nan
    # Data hold no dates far ahead, but many births: 3/4/55 is in 1955.
    century = 0 if len(year) == 4 else 1900 if 2000 + int(year) > _LAST_YEAR else 2000
    try:
        number = date(century + int(year), int(month), int(day)).toordinal() - _EPOCH
    except ValueError:
        return nan
    return number if len(year) > 1 else nan


def shows_minguo(text: str) -> bool:
    """A year of three digits, which no other calendar in use has."""
    return bool(_THREE_DIGIT_YEAR.match(text)) and not isnan(day_number(text, MINGUO))


def year_first(text: str) -> tuple[int, int, int] | None:
    """The parts of a date such as 2020-03-04, which is how a workbook's own dates are held."""
    found = _YEAR_FIRST.fullmatch(text)
    return (int(found[1]), int(found[2]), int(found[3])) if found and found[1] else None


def year_last(text: str) -> tuple[int, int] | None:
    """The first two numbers of a date such as 25/03/2020."""
    found = _NUMERIC.fullmatch(text)
    return (int(found[1]), int(found[2])) if found else None
