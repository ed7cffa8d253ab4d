"""The two .qmd files, with their tables and figures numbered in the order of reading."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any

from markupsafe import Markup

from reporter.errors import RenderError
from reporter.findings.brief import Brief
from reporter.findings.paper import Paper
from reporter.findings.statements import Heading, Mark
from reporter.manuscript.exhibits import Figure, Table
from reporter.manuscript.own_text import OwnText, as_part, refuse
from reporter.manuscript.page import Page
from reporter.manuscript.prose import MARKS, Prose
from reporter.manuscript.quotes import Quotes, quotes
from reporter.manuscript.templating import markdown
from reporter.manuscript.title_page import title_page
from reporter.style.resources import shipped_references
from reporter.style.text import JOINER, escape

_PAGE_BREAK = MARKS["page_break"]


class Draft:
    def __init__(
        self, page: Page, exhibits: Iterable[Table | Figure], plan: Callable[[Brief[Any]], Paper]
    ) -> None:
        self.page, self._plan = page, plan
        self.own_text = {
            part: OwnText(page.file(part), typed) for part, typed in page.record.submission.text.items()
        }
        self.exhibits = {exhibit.id: exhibit for exhibit in exhibits}
        self.prose = Prose(
            page, lambda names, running: self.ref(*self._parts(names), running=running), self._own
        )
        self._mentioned: dict[str, None] = {}
        self._in_supplement = False
        wrote = self.own_text.__contains__
        page.templates.offer({"ref": self.ref, "has": self.has, "wrote": wrote}, {})

    @cached_property
    def quotes(self) -> Quotes:
        return quotes(self.page)

    @cached_property
    def paper(self) -> Paper:
        labels = [f"{e.label[:4]}{name}" for e in self.exhibits.values() for name in (e.id, *e.panels)]
        refuse(fault for text in self.own_text.values() for fault in text.faults(self.quotes.values, labels))
        return self._plan(replace(self.page.brief, length=self.prose.length))

    @property
    def gaps(self) -> list[str]:
        """What only the author can supply."""
        guesses = [self.page.say(f"guesses.{guess.what}", guess=guess) for guess in self.page.guesses]
        return [*self.prose.gaps, *guesses]

    def main(self, with_title_page: bool = True) -> str:
        title = self.page.record.title
        front = {"title": escape(title) if title else self.prose.gap("title")}
        self.prose.places.clear()
        blocks = self.prose.blocks(self.paper.main)
        text = [block.text for block in blocks]
        shown = [exhibit for exhibit in self.ordered if not exhibit.supplement]
        tables = sum(isinstance(exhibit, Table) for exhibit in shown)
        opening = title_page(self.page, blocks, tables, len(shown) - tables) if with_title_page else []
        if self.page.style.exhibits == "inline":
            for exhibit in reversed(shown):
                mentions = (
                    i for i, part in enumerate(text) if re.search(rf"@{exhibit.label}(?![\w-])", part)
                )
                text.insert(next(mentions, len(text)) + 1, self.exhibit(exhibit))
        else:
            text += [part for exhibit in shown for part in (_PAGE_BREAK, self.exhibit(exhibit))]
        return _document(front, [*opening, *text])

    def supplement(self, checklists: Iterable[Table]) -> str:
        """Follows `main`, whose audit the first checklist reports. They are made once its Methods are written."""
        self._in_supplement = True
        page, details = self.page, self.paper.details
        methods = self.prose.blocks([Heading("supplement.methods", 1), *details] if details else [])
        for checklist in checklists:
            self.exhibits[checklist.id] = checklist
        prefixes = {"tbl": page.say("supplement.table"), "fig": page.say("supplement.figure")}
        front = {
            "title": page.say("supplement.title"),
            "crossref": {
                f"{kind}-{key}": name for kind, name in prefixes.items() for key in ("title", "prefix")
            },
        }
        if page.record.title:
            front["subtitle"] = escape(page.record.title)
        shown = [exhibit for exhibit in self.ordered if exhibit.supplement]
        contents = [
            *[f"**{page.titled(page.templates.marked('supplement.methods'))}**"] * bool(details),
            *(
                page.templates.marked(
                    "supplement.entry", label=Markup(f"@{e.label}"), caption=self._caption(e)
                )
                for e in shown
            ),
        ]
        text = [*(block.text for block in methods), *[_PAGE_BREAK] * bool(methods), *map(self.exhibit, shown)]
        if any("[@" in part for part in text):
            text.append(_PAGE_BREAK)
            text += [
                b.text for b in self.prose.blocks([Heading("headings.references", 1), Mark("references")])
            ]
        return _document(front, [*contents, _PAGE_BREAK, *text])

    @property
    def ordered(self) -> list[Table | Figure]:
        """Tables, then figures, each in the order of first mention."""
        exhibits = [self.exhibits[name] for name in {**self._mentioned, **self.exhibits}]
        return sorted(exhibits, key=lambda exhibit: isinstance(exhibit, Figure))

    def has(self, name: str) -> bool:
        return any(name in (exhibit.id, *exhibit.panels) for exhibit in self.exhibits.values())

    def _parts(self, names: Iterable[str]) -> list[str]:
        """Those that the paper has. The main text cites every part of a figure that is split."""
        found = list(filter(self.has, names))
        rest = [e.id for e in self.exhibits.values() if e.continues in found and e.supplement]
        return found if self._in_supplement else [*found, *rest]

    def ref(self, *names: str, running: bool = False) -> Markup:
        """Cross-references within a document, and written-out numbers across the two; in parentheses, or `running`."""
        if unknown := [name for name in names if not self.has(name)]:
            raise RenderError(
                f"There is no table or figure {unknown[0]}. There are {', '.join(self.exhibits)}."
            )
        letters: dict[str, list[str]] = {}
        for name in names:
            exhibit = next(e for e in self.exhibits.values() if name in (e.id, *e.panels))
            letters.setdefault(exhibit.id, []).append(exhibit.panels.get(name, ""))
            if not self._in_supplement:
                rest = [e.id for e in self.exhibits.values() if e.continues == exhibit.id]
                self._mentioned |= dict.fromkeys([exhibit.id, *rest])
        # Several panels are the whole figure.
        each = [(e, letters[e.id][0] * (len(letters[e.id]) == 1)) for e in self.ordered if e.id in letters]
        here = [
            f"@{e.label}{JOINER * bool(letter)}{letter}"
            for e, letter in each
            if e.supplement == self._in_supplement
        ]
        there, grammar = (
            self._numbers([one for one in each if one[0].supplement != self._in_supplement]),
            self.page.grammar,
        )
        key = f"elsewhere.{'main' if self._in_supplement else 'supplement'}"
        # In a sentence they make one list: "Table 2, eFigure 4, and eFigure 5 in the Supplement".
        first = there[:-1] if running and here else []
        elsewhere = [*first, self.page.say(key, names=there[len(first) :])] if there else []
        return Markup(
            grammar.series([*here, *elsewhere])
            if running
            else grammar.listed([*here, *elsewhere], commas=not there)
        )

    def _numbers(self, each: list[tuple[Table | Figure, str]]) -> list[str]:
        """Three or more in a row are a range."""
        found = []
        for _, run in groupby(
            enumerate(each), lambda one: (type(one[1][0]), self._position(one[1][0]) - one[0])
        ):
            shown = [one for _, one in run]
            if len(shown) < 3:
                found += [self.number(exhibit) + letter for exhibit, letter in shown]
            else:
                first, last = (str(self._position(shown[end][0])) for end in (0, -1))
                found.append(self.page.say(f"several_displays.{_kind(shown[0][0])}", first=first, last=last))
        return found

    def _position(self, exhibit: Table | Figure) -> int:
        alike = [e.id for e in self.ordered if (type(e), e.supplement) == (type(exhibit), exhibit.supplement)]
        return alike.index(exhibit.id) + 1

    def number(self, exhibit: Table | Figure) -> str:
        name = self.page.say(_kind(exhibit))
        prefix = name.replace(" ", "\u00a0") if name.endswith(" S") else f"{name}\u00a0"
        return f"{prefix}{self._position(exhibit)}"

    def exhibit(self, exhibit: Table | Figure) -> str:
        text = exhibit.markdown(self._caption(exhibit))
        if note := self._note(exhibit):
            text += f"\n\n::: {{.note}}\n{note}\n:::"
        return f":::: {{.wide}}\n{text}\n::::" if isinstance(exhibit, Table) and exhibit.wide else text

    def _caption(self, exhibit: Table | Figure) -> Markup:
        key = f"{exhibit.words or exhibit.id}.caption"
        return Markup(self.page.titled(self.page.templates.marked(key, table=exhibit, **exhibit.slots)))

    def _note(self, exhibit: Table | Figure) -> str:
        key, templates = f"{exhibit.words or exhibit.id}.note", self.page.templates
        if templates.has(key):
            return "\n\n".join(templates.prose(key, table=exhibit, **exhibit.slots))
        return "\n\n".join(block.text for block in self.prose.blocks(exhibit.notes))

    def _own(self, part: str) -> str | None:
        """The author's Markdown for this part. The study file's `setting` comes before the file's."""
        setting = self.page.record.setting if part == "setting" else None
        texts = [str(markdown(setting))] if setting else []
        if part in self.own_text:
            texts.append(as_part(self.own_text[part].filled(self.quotes.values, self.ref), part))
        return "\n\n".join(texts) or None

    def bibliography(self) -> str:
        """The shipped entries that were cited, by us or by the author."""
        cited = self.prose.cited | {key for text in self.own_text.values() for key, _ in text.found("key")}
        return "\n".join(f"{entry}\n" for key, entry in shipped_references().items() if key in cited)


def _kind(exhibit: Table | Figure) -> str:
    return f"{'supplement' if exhibit.supplement else 'main'}.{type(exhibit).__name__.lower()}"


def _document(front: Mapping[str, Any], parts: list[str]) -> str:
    lines = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in front.items())
    return f"---\n{lines}---\n\n" + "\n\n".join(parts) + "\n"
