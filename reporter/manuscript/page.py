"""What sentences, tables and figures all work with: the record, its names, and the number formats."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from reporter.findings.brief import Brief, Journal
from reporter.findings.guesses import doubtful
from reporter.findings.statements import Statement
from reporter.findings.terms import exposure_source
from reporter.manuscript.language import Guessed, unmarked
from reporter.manuscript.masking import MaskedNumbers
from reporter.manuscript.own_text import FILES
from reporter.manuscript.templating import Templates, markdown, paragraphs
from reporter.record.base import Named
from reporter.record.effects import Effect
from reporter.record.longitudinal import AnyResults
from reporter.record.ranges import Count, Value, masked
from reporter.style.journal import Style
from reporter.style.numbers import Printed, digits_for, effect_digits


class Page:
    def __init__(self, record: AnyResults, style: Style, overrides: Path | None = None) -> None:
        self.record, self.style = record, style
        # Nobody can mend an entry that only an old record holds.
        stored = record.provenance.versions.get("reporter") == "0.1.0"
        self.templates = Templates(style.language, style.spelling, overrides, lenient=stored)
        self.say, self.grammar = self.templates.say, self.templates.grammar
        say, grammar, limits = self.say, self.grammar, style.limits
        journal = Journal(style.abstract, limits.abstract, limits.key_points, limits.displays)
        self.brief = Brief(record, grammar, journal)
        self.templates.vocabularies = self.brief.vocabularies
        self.guesses = doubtful(self.brief)
        numbers = self.numbers = MaskedNumbers(
            style.numbers, say("to"), record.min_cell or 0, say("masking.word")
        )
        self._proper = frozenset(self.templates.words["proper_nouns"].split())
        self.person = record.person or grammar.singular(record.people)
        symbol = style.numbers.count_symbol.rstrip(".")
        self.templates.offer_marked("P", style.numbers.p_symbol)
        self.templates.offer(
            {
                "r": record,
                "style": style,
                "people": record.people,
                "person": self.person,
                "treatment": self.flagged(self.in_text(record.treatment), "treatment"),
                "all_randomized": self.brief.all_randomized,
                "exposure_source": self._exposure_source(),
                "say": say,
                "counted": self.counted,
                "several": self.several,
                "was": lambda subject: say("was.many" if self.several(subject) else "was.one"),
                "plural": lambda subject, one, many: many if self.several(subject) else one,
                "duration": self.duration,
                "durations": self.durations,
                "step": self.step,
                "sep": Markup(style.numbers.value_separator),
                "limits": numbers.limits,
                "span": numbers.span,
                "ci": numbers.limits_heading(say("confidence_interval")),
                **{place: say(f"count_symbol.{place}.{symbol}") for place in ("No", "no", "Number")},
            },
            {
                "n": numbers.count,
                "n_in_words": self._spoken,
                "num": numbers.fixed,
                "exact": numbers.exact,
                "at_most": lambda value, digits: numbers.fixed(value, quartile_digits([value], digits)),
                "smd_limit": numbers.smd_limit,
                "sig": numbers.significant,
                "pct": numbers.percent,
                "p": lambda p: Markup(numbers.p_statement(p)),
                "p_below": lambda p: Markup(numbers.p_below(p)),
                "weight": numbers.weight,
                "unit": self.unit,
                "versus": self.versus,
                "timeless": self.changing(grammar.timeless),
                "singular": self.changing(grammar.singular),
                "ordinal": lambda number: grammar.ordinal(numbers.exact(number)),
                "interval": numbers.interval,
                "text": self.in_text,
                "level_of": lambda level, v: level if grammar.names_places(v.label) else self.in_text(level),
                "names_itself": lambda level: grammar.names_itself(level.split()[-1]),
                "cap": self.capitalized,
                "series": _listing(grammar.series),
                "either": _listing(lambda items: grammar.series(items, either=True)),
                "listed": _listing(grammar.listed),
            },
        )
        groups = enumerate(record.groups)
        self.names = [g.name or self.flagged(say(f"groups.{arm}"), "groups") for arm, g in groups]
        label = self.in_text(record.treatment) if len(self.names) == 2 else None
        given = [grammar.received(name, label if arm else None) for arm, name in enumerate(self.names)]
        self.templates.offer(
            {
                "long_names": any(map(grammar.ends_in_clause, self.names)),
                # What each group was given, the reference last, if all their names tell.
                "interventions": given[1:] + given[:1] if all(given) else [],
            },
            {},
        )

    def _exposure_source(self) -> str:
        """What can be missing. "A score of 7 or higher" cannot."""
        source = exposure_source(self.record)
        if isinstance(source, Named):
            return self.in_text(source)
        if self.grammar.without_article(source) != source:
            return self.say("the_exposure")
        return self.flagged(self.in_text(source), "treatment")

    def _spoken(self, n: Count) -> str:
        """A small count in a sentence, where "<5" would not do."""
        shown = self.numbers.count(n)
        return self.say("masking.fewer", limit=self.record.min_cell) if shown.startswith("<") else shown

    def said(self, statement: Statement) -> str:
        """As plain text, for a cell or a figure."""
        return self.say(statement.key, **statement.slots)

    def sentence(self, text: str) -> str:
        return self.grammar.elided(self.grammar.sentence(text), [markdown(name) for name in self.names])

    def flagged(self, text: str, what: str, name: str | None = None) -> str:
        """Highlighted, if that is one of our guesses."""
        guessed = any(guess.what == what and name in (None, guess.name) for guess in self.guesses)
        return Guessed(text) if guessed else text

    def in_text(self, named: Named | str) -> str:
        """A label as it reads in the middle of a sentence."""
        if isinstance(named, str):
            return self.grammar.lowered(self.grammar.without_unit(named)[0], self._proper)
        label = self.flagged(named.label, "label", named.name)
        return named.in_text or (label if isinstance(label, Guessed) else self.in_text(label))

    def unit(self, measured: Any) -> str:
        """What follows a number of this variable."""
        unit = measured.unit or self.grammar.without_unit(getattr(measured, "label", None) or "")[1] or ""
        return unit if unit in ("", "%") else f" {unit}"

    def versus(self, numbers: Iterable[str], measured: Any) -> str:
        """Each group's value. A percent sign goes with each number, and any other unit with the last."""
        unit = self.unit(measured)
        return f"{unit * (unit == '%')} {self.say('versus')} ".join(numbers) + unit

    def heading(self, named: Named) -> str:
        """A label as it reads at the start of a row."""
        return self.capitalized(self.flagged(self.grammar.without_article(named.label), "label", named.name))

    def capitalized(self, text: str) -> str:
        return self.changing(self.grammar.capitalized)(text)

    def titled(self, text: str) -> str:
        """A heading or caption, in the style's case."""
        titled = self.style.headings == "title_case"
        return self.changing(self.grammar.title_case)(text) if titled else self.capitalized(text)

    @staticmethod
    def changing(change: Callable[[str], str]) -> Callable[[str], str]:
        """Markdown stays Markdown, and a guess stays a guess."""
        return lambda text: type(text)(change("".join(text).strip()))

    def file(self, part: str) -> str:
        return f"{self.record.submission.text_folder}/{FILES.get(part, part)}"

    def several(self, subject: Count | str | list[Any]) -> bool:
        """Of a count, a label, or a list of labels."""
        if isinstance(subject, list):
            return len(subject) != 1 or (isinstance(subject[0], str) and self.several(subject[0]))
        return self.grammar.is_plural(unmarked(subject)) if isinstance(subject, str) else subject != 1

    def counted(self, n: Count, one: str | None = None, many: str | None = None) -> str:
        """ "1 patient" or "2 patients". With `many` alone, of that plural noun; with `one` alone, of `nouns.<one>`."""
        if one and not many:
            one, many = (self.say(f"nouns.{one}.{number}") for number in ("one", "many"))
        elif not many:
            one, many = self.person, self.record.people
        noun = many if self.several(n) else one or self.grammar.singular(many)
        return self.say("counted", n=n, noun=noun)

    def durations(self, times: list[float], unit: str | None) -> str:
        if len(times) == 1:
            return self.duration(times[0], unit)
        listed = self.grammar.series([self.numbers.exact(time) for time in times])
        return self.say("measured", number=listed, unit=unit or self.say("time_units"))

    def duration(self, time: float, unit: str | None, estimated: bool = False) -> str:
        number = self.numbers.fixed(time, digits_for(time)) if estimated else self.numbers.exact(time)
        unit = unit or self.say("time_units")
        return self.say(
            "measured", number=number, unit=self.grammar.singular(unit) if number == "1" else unit
        )

    def step(self, size: float, unit: str) -> str:
        """A difference in a variable. That between percentages is in points."""
        if not unit:
            return self.numbers.exact(size)
        return self.duration(size, self.say("names.points") if unit == "%" else unit)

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


def quartile_digits(quartiles: Iterable[Value], most: int) -> int:
    """No more decimals than they have: those of counts and days are mostly whole numbers."""
    known = [q for q in quartiles if not masked(q)]
    return next((d for d in range(most) if all(round(q, d) == round(q, 12) for q in known)), most)


def _listing(join: Callable[[list[str]], str]) -> Callable[..., str]:
    @jinja2.pass_eval_context
    def listing(context: Any, items: Iterable[str]) -> str:
        if context.autoescape:
            return Markup(join([" ".join(paragraphs(str(markdown(item)))) for item in items]))
        return join(list(items))

    return listing
