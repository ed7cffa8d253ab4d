"""What templates, tables and figures all work with: the record, its names, and the number formats."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from markupsafe import Markup

from reporter.manuscript import english
from reporter.manuscript.house_style import HouseStyle
from reporter.manuscript.masking import MaskedNumbers
from reporter.manuscript.templating import Templates, markdown, paragraphs
from reporter.record.base import Named
from reporter.record.effects import Effect
from reporter.record.ranges import masked, withheld
from reporter.record.results import Record
from reporter.style.journal import Style
from reporter.style.numbers import ALPHA, Printed, digits_for, effect_digits


class Page:
    def __init__(self, record: Record, style: Style, overrides: Path | None = None) -> None:
        self.record, self.style = record, style
        self.house = HouseStyle(style)
        self.templates = Templates(overrides, self.house.respell, self.house.recase)
        self.say = self.templates.say
        self.numbers = MaskedNumbers(style.numbers, record.min_cell or 0, self.say("masking.word"))
        self._proper = frozenset(self.templates.words["proper_nouns"].split())
        self.person = record.person or english.singular(record.people)
        numbers = self.numbers
        self.templates.offer(
            {
                "r": record,
                "style": style,
                "people": record.people,
                "person": self.person,
                "treatment": self.in_text(record.treatment),
                "say": self.say,
                "counted": self.counted,
                "was": lambda subject: "were" if _several(subject) else "was",
                "plural": lambda subject, one, many: many if _several(subject) else one,
                "duration": self.duration,
                "durations": self.durations,
                "verdict": verdict,
                "collect": _collect,
                "masked": masked,
                "withheld": withheld,
                "sep": Markup(style.numbers.value_separator),
                "limits": numbers.limits,
                "span": numbers.span,
            },
            {
                "n": numbers.count,
                "num": numbers.fixed,
                "exact": numbers.exact,
                "sig": numbers.significant,
                "pct": numbers.percent,
                "p": lambda p: Markup(numbers.p_statement(p)),
                "p_below": lambda p: Markup(numbers.p_below(p)),
                "weight": numbers.weight,
                "unit": _unit,
                "singular": english.singular,
                "ordinal": lambda number: english.ordinal(numbers.exact(number)),
                "title_case": english.title_case,
                "interval": numbers.interval,
                "text": self.in_text,
                "cap": _capitalized,
                "series": _series,
            },
        )

    def in_text(self, named: Named | str) -> str:
        """A label as it reads in the middle of a sentence."""
        if isinstance(named, str):
            return english.lowered(named, self._proper)
        return named.in_text or (named.name if named.label == named.name else self.in_text(named.label))

    @staticmethod
    def heading(named: Named) -> str:
        """A label as it reads at the start of a row."""
        return english.capitalized(named.label)

    def counted(self, n: int, one: str | None = None, many: str | None = None) -> str:
        """ "1 patient" or "2 patients", or the same of another noun."""
        nouns = (one, many or f"{one}s") if one else (self.person, self.record.people)
        return f"{self.numbers.count(n)} {nouns[n != 1]}"

    def durations(self, times: list[float], unit: str | None) -> str:
        if len(times) == 1:
            return self.duration(times[0], unit)
        return f"{english.series([self.numbers.exact(t) for t in times])} {unit or self.say('time_units')}"

    def duration(self, time: float, unit: str | None, estimated: bool = False) -> str:
        number = self.numbers.fixed(time, digits_for(time)) if estimated else self.numbers.exact(time)
        unit = unit or self.say("time_units")
        return f"{number} {english.singular(unit) if number == '1' else unit}"

    def printed(self, effect: Effect, digits: int = 2) -> Printed:
        """`digits` serves differences on the outcome's own scale. Risk differences are in percentage points."""
        factor, digits = 1, effect_digits(effect.measure, digits)
        if effect.measure == "risk_difference":
            factor, digits = 100, digits - 2
        low, high = effect.ci
        return self.numbers.estimate(
            factor * effect.estimate, (factor * low, factor * high), digits, effect.null
        )

    def cell(self, printed: Printed) -> str:
        return self.say("cell.estimate", printed=printed)


def verdict(*effects: Effect) -> str:
    """higher, lower or inconclusive; or mixed, where the intervals and the first's test do not all agree."""
    lead = effects[0]
    findings = {effect.excludes_null for effect in effects} | (
        {lead.p < ALPHA} if lead.p is not None else set()
    )
    if len(findings) > 1:
        return "mixed"
    return "inconclusive" if findings == {False} else "higher" if lead.estimate > lead.null else "lower"


def _unit(measured: Any) -> str:
    """What follows a number of this variable."""
    unit = measured.unit or ""
    return unit if unit in ("", "%") else f" {unit}"


def _collect(items: list[str], item: str) -> str:
    """The sandbox lets a template change nothing, its own lists included."""
    items.append(item)
    return ""


def _several(subject: int | str | list[Any]) -> bool:
    """Of a count, a label, or a list of labels."""
    if isinstance(subject, list):
        return len(subject) != 1 or (isinstance(subject[0], str) and _several(subject[0]))
    return english.is_plural(subject) if isinstance(subject, str) else subject != 1


def _keeping_markup(change: Callable[[str], str], text: str) -> str:
    return Markup(change(str(text))) if isinstance(text, Markup) else change(text)


def _capitalized(text: str) -> str:
    return _keeping_markup(lambda plain: english.capitalized(plain.strip()), text)


def _series(items: Iterable[str], conjunction: str = "and") -> str:
    parts = list(items)
    if any(isinstance(part, Markup) for part in parts):
        return Markup(
            english.series([" ".join(paragraphs(str(markdown(part)))) for part in parts], conjunction)
        )
    return english.series(parts, conjunction)
