"""The two .qmd files. It keeps what depends on the order of reading: numbers, abbreviations, gaps."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from markupsafe import Markup

from reporter.errors import RenderError
from reporter.manuscript.exhibits import Figure, Table
from reporter.manuscript.own_text import FILES, INLINE, OwnText, as_part, refuse
from reporter.manuscript.page import Page
from reporter.manuscript.quotes import Quotes, quotes
from reporter.manuscript.templating import PARAGRAPH, markdown
from reporter.manuscript.title_page import title_page
from reporter.style.resources import shipped_references
from reporter.style.text import escape

_VERBATIM = re.compile("\x02(\\d+)\x03")
_MANUSCRIPT = "manuscript.md.j2"
_PAGE_BREAK = "::: {.page-break}\n:::"


class Draft:
    """`own_text` is the author's Markdown for each section that they have written."""

    def __init__(
        self, page: Page, exhibits: Iterable[Table | Figure], own_text: Mapping[str, str] | None = None
    ) -> None:
        self.page, record = page, page.record
        self.own_text = {
            part: OwnText(self._file(part), typed)
            for part, typed in (own_text or record.submission.text).items()
        }
        self.exhibits = {exhibit.id: exhibit for exhibit in exhibits}
        self.gaps: list[str] = []
        self.outline: list[str] = []  # the main text's headings and paragraphs, less the author's own
        self.placed: dict[str, str] = {}  # the mark that stands in the outline for each part of their own
        self._mentioned: dict[str, None] = {}
        self._cited: set[str] = set()
        self._defined: set[str] = set()
        self._blocks: list[str] = []
        self._in_supplement = False
        page.templates.offer(
            {
                "ref": self.ref,
                "has": lambda name: name in self.exhibits,
                "exhibit_names": lambda: list(self.exhibits),
                "cite": self._cite,
                "abbr": self._abbreviation,
                "forget_abbreviations": self._forget_abbreviations,
                "gap": self._own,
                "own": self._own,
                "wrote": lambda part: part in self.own_text,
                "page_break": self._block(_PAGE_BREAK),
                "references": self._block("::: {#refs}\n:::"),
            },
            {},
        )
        if "setting" in self.own_text:
            # Templates then ask for the file, and `_own` puts the study file's sentences before it.
            page.templates.offer({"r": record.model_copy(update={"setting": None})}, {})

    @cached_property
    def quotes(self) -> Quotes:
        return quotes(self.page)

    def main(self, template: str = _MANUSCRIPT) -> str:
        labels = [exhibit.label for exhibit in self.exhibits.values()]
        refuse(fault for text in self.own_text.values() for fault in text.faults(self.quotes.values, labels))
        title = self.page.record.title
        front = {"title": escape(title) if title else self._gap("title")}
        self.outline = self._paragraphs(template)
        text = self._filled(self.outline)
        shown = [exhibit for exhibit in self.ordered if not exhibit.supplement]
        tables = sum(isinstance(exhibit, Table) for exhibit in shown)
        opening = title_page(self.page, text, tables, len(shown) - tables) if template == _MANUSCRIPT else []
        if self.page.style.exhibits == "inline":
            for exhibit in reversed(shown):
                mentions = (
                    i for i, part in enumerate(text) if re.search(rf"@{exhibit.label}(?![\w-])", part)
                )
                text.insert(next(mentions, len(text)) + 1, self.exhibit(exhibit))
        else:
            text += self._pages(shown)
        return _document(front, [*opening, *text])

    def supplement(self, checklists: Iterable[Table]) -> str:
        """Follows `main`, whose audit the first checklist reports."""
        self._in_supplement, self._defined = True, set()
        for checklist in checklists:
            self.exhibits[checklist.id] = checklist
        say, title = self.page.say, self.page.record.title
        prefixes = {"tbl": say("supplement.table"), "fig": say("supplement.figure")}
        front = {
            "title": say("supplement.title"),
            "crossref": {
                f"{kind}-{key}": name for kind, name in prefixes.items() for key in ("title", "prefix")
            },
        }
        if title:
            front["subtitle"] = escape(title)
        shown = [exhibit for exhibit in self.ordered if exhibit.supplement]
        contents = [(Markup(f"@{e.label}"), Markup(self._words(e, "caption"))) for e in shown]
        text = self._filled(self._paragraphs("supplement.md.j2", contents=contents))
        return _document(front, [*text, _PAGE_BREAK, *map(self.exhibit, shown)])

    @property
    def ordered(self) -> list[Table | Figure]:
        """Tables, then figures, each in the order of first mention."""
        exhibits = [self.exhibits[name] for name in {**self._mentioned, **self.exhibits}]
        return sorted(exhibits, key=lambda exhibit: isinstance(exhibit, Figure))

    def ref(self, *names: str) -> Markup:
        """A cross-reference within a document, and the written-out number across the two."""
        if unknown := [name for name in names if name not in self.exhibits]:
            raise RenderError(
                f"There is no table or figure {unknown[0]}. There are {', '.join(self.exhibits)}."
            )
        if not self._in_supplement:
            self._mentioned |= dict.fromkeys(names)
        exhibits = [self.exhibits[name] for name in names]
        here = [f"@{e.label}" for e in exhibits if e.supplement == self._in_supplement]
        there = [self.number(e) for e in exhibits if e.supplement != self._in_supplement]
        if there:
            here.append(
                self.page.say(f"elsewhere.{'main' if self._in_supplement else 'supplement'}", names=there)
            )
        return Markup(("; " if there else ", ").join(here))

    def number(self, exhibit: Table | Figure) -> str:
        alike = [e.id for e in self.ordered if (type(e), e.supplement) == (type(exhibit), exhibit.supplement)]
        kind = f"{'supplement' if exhibit.supplement else 'main'}.{type(exhibit).__name__.lower()}"
        name = self.page.say(kind)
        prefix = name.replace(" ", "\u00a0") if name.endswith(" S") else f"{name}\u00a0"
        return f"{prefix}{alike.index(exhibit.id) + 1}"

    def exhibit(self, exhibit: Table | Figure) -> str:
        text = exhibit.markdown(self._words(exhibit, "caption"))
        if note := self._words(exhibit, "note"):
            text += f"\n\n::: {{.note}}\n{note}\n:::"
        return f":::: {{.wide}}\n{text}\n::::" if isinstance(exhibit, Table) and exhibit.wide else text

    def bibliography(self) -> str:
        """The shipped entries that were cited, by us or by the author."""
        cited = self._cited | {key for text in self.own_text.values() for key, _ in text.found("key")}
        return "\n".join(f"{entry}\n" for key, entry in shipped_references().items() if key in cited)

    def _pages(self, exhibits: list[Table | Figure]) -> list[str]:
        return [part for exhibit in exhibits for part in (_PAGE_BREAK, self.exhibit(exhibit))]

    def _words(self, exhibit: Table | Figure, part: str) -> str:
        key = f"{exhibit.words or exhibit.id}.{part}"
        templates = self.page.templates
        if key not in templates.words:
            return ""
        text = "\n\n".join(templates.prose(key, table=exhibit, **exhibit.slots))
        return self.page.house.opened(text) if part == "caption" else text

    def _paragraphs(self, template: str, **slots: Any) -> list[str]:
        parts = self.page.templates.prose(template, **slots)
        return [self.page.house.opened(part) if part.startswith("#") else part for part in parts]

    def _filled(self, parts: list[str]) -> list[str]:
        return [_VERBATIM.sub(lambda token: self._blocks[int(token[1])], part) for part in parts]

    def _block(self, text: str) -> Markup:
        """Markdown that keeps its own lines."""
        self._blocks.append(text)
        return Markup(f"{PARAGRAPH}\x02{len(self._blocks) - 1}\x03{PARAGRAPH}")

    def _cite(self, *keys: str) -> Markup:
        self._cited.update(keys)
        return Markup(f"[{'; '.join(f'@{key}' for key in keys)}]" if keys else "")

    def _abbreviation(self, key: str, brackets: str = "[]") -> str | Markup:
        """Spelled out on first use. Square brackets suit a first use that is itself in parentheses."""
        short, long = self.page.say(f"abbreviations.{key}.short"), self.page.say(f"abbreviations.{key}.long")
        if key in self._defined:
            return short
        self._defined.add(key)
        return f"{long} {brackets[0]}{short}{brackets[1]}"

    def _forget_abbreviations(self) -> str:
        self._defined.clear()
        return ""

    def _gap(self, key: str, **slots: Any) -> Markup:
        text = self.page.say(f"gaps.{key}", **slots)
        if (listed := f"{text} ({self._file(key)})" if key in FILES else text) not in self.gaps:
            self.gaps.append(listed)
        return Markup(f"[{markdown(f'[{text}]')}]{{.gap}}")

    def _file(self, part: str) -> str:
        return f"{self.page.record.submission.text_folder}/{FILES.get(part, part)}"

    def _own(self, part: str, **slots: Any) -> Markup:
        """The author's text, or else a gap that asks for it."""
        if part not in self.own_text:
            return self._gap(part, **slots)
        text = as_part(self.own_text[part].filled(self.quotes.values, self.ref), part)
        if part == "setting" and self.page.record.setting:
            text = f"{markdown(self.page.record.setting)}\n\n{text}"
        block = self._block(text)
        self.placed[part] = str(block).strip(PARAGRAPH)
        return Markup(self.placed[part]) if part in INLINE else block


def _document(front: Mapping[str, Any], parts: list[str]) -> str:
    lines = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in front.items())
    return f"---\n{lines}---\n\n" + "\n\n".join(parts) + "\n"
