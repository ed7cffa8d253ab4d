"""Findings as Markdown. It keeps what depends on the order of reading: citations, abbreviations and gaps."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from reporter.findings.statements import Gap, Heading, Item, Mark, Own, Paragraph, Statement
from reporter.manuscript.language import unmarked
from reporter.manuscript.own_text import FILES, INLINE
from reporter.manuscript.page import Page
from reporter.manuscript.passages import Kind, Names, Passage, name_of, paragraphs_of, printed, section_name
from reporter.manuscript.templating import markdown, paragraphs

MARKS = {"page_break": "::: {.page-break}\n:::", "references": "::: {#refs}\n:::"}


@dataclass(frozen=True)
class Place:
    """Where a statement, or the author's part `own.<name>`, was printed. Checklists point to these anchors."""

    anchor: str
    headings: tuple[str, ...]
    section: str  # the key of the top one


@dataclass(frozen=True)
class Block:
    """A heading or a paragraph, and the key of the top heading above it."""

    text: str
    section: str


class Prose:
    """`refer` names the tables and figures, of those asked for, that the paper has."""

    def __init__(
        self, page: Page, refer: Callable[[Iterable[str], bool], Markup], own: Callable[[str], str | None]
    ) -> None:
        self.page, self._refer, self._own = page, refer, own
        self.gaps: list[str] = []
        self.gap_marks: dict[str, str] = {}  # how each is printed
        self.cited: set[str] = set()
        self.places: list[Place] = []
        self._defined: dict[
            str, str | None
        ] = {}  # each abbreviation in use, with its definition until it recurs
        page.templates.offer(
            {"cite": self._cite, "abbr": self._abbreviation, "gap": self.gap, "own": self._inline}, {}
        )

    def blocks(self, items: Iterable[Item]) -> list[Block]:
        return self.printed(self.passages(items))

    def printed(self, passages: Sequence[Passage]) -> list[Block]:
        """Also notes where each statement stands."""
        headings: tuple[str, ...] = ()
        for passage in passages:
            if passage.kind == "heading" and passage.text:
                headings = (*headings[: passage.level - 1], unmarked(passage.text))
            self.places += [Place(anchor, headings, passage.section) for anchor in passage.anchors]
        joined = self.page.grammar.joined
        return [Block(printed(group, joined), group[0].section) for group in paragraphs_of(passages)]

    def passages(self, items: Iterable[Item], within: str = "") -> list[Passage]:
        """A heading below the top is printed only once something stands under it. `within` starts their names."""
        found, waiting, names = list[Passage](), list[Passage](), Names()
        said: list[tuple[Item, str]] = []
        offered: list[Item] = []
        section = subject = ""
        running = False
        self._defined.clear()

        def add(name: str, kind: Kind, text: str, inline: bool = False, **more: Any) -> None:
            nonlocal running
            found.extend([*waiting, Passage(name, kind, text, section, runs_on=inline and running, **more)])
            waiting.clear()
            running = inline

        def close() -> None:
            whole = tuple(takewhile(lambda item: not isinstance(item, Own), offered))
            del offered[: len(whole) + 1]
            if said or whole:
                text = " ".join(paragraphs(self.page.grammar.joined([text for _, text in said])))
                keys = tuple(item.key for item, _ in said if isinstance(item, Statement))
                add(names(within, subject), "text", text, True, said=tuple(said), offered=whole, anchors=keys)
            said.clear()

        for item in items:
            if isinstance(item, Statement | Gap):
                said += [(item, text) for text in [self.text(item)] if text]
                continue
            close()
            running &= item.runs_on if isinstance(item, Paragraph) else getattr(item, "part", "") in INLINE
            if isinstance(item, Paragraph):
                subject, offered[:] = name_of(item.id), item.offered
                if label := self._label(item).strip():
                    add(names(within, subject, "label"), "label", label, True)
            elif isinstance(item, Heading):
                subject = name_of(item.key)
                if item.level == 1:
                    # Abbreviations are defined in the Key Points, in the abstract, and once in the text.
                    if section in FRONT:
                        found[:] = self._without_lone_abbreviations(found)
                    section, within = item.key, section_name(item.key)
                title = self.page.titled(self.page.templates.marked(item.key, **item.slots))
                waiting[:] = [
                    Passage(names(within, subject, "heading"), "heading", title, section, item.level)
                ]
                if item.level == 1:
                    found.append(waiting.pop())
            elif isinstance(item, Mark):
                waiting.clear()
                add(names(within, name_of(item.kind), "mark"), "mark", MARKS[item.kind])
            elif text := self.text(item):
                anchors = (f"own.{item.part}",) * bool(self._own(item.part))
                if item.part == "setting" and self.page.record.setting:  # the study file's, then the author's
                    setting, _, text = text.partition("\n\n")
                    add(names(within, "setting"), "text", setting, anchors=anchors)
                name = names(within, f"your-{name_of(item.part)}")
                if text:
                    add(name, "own", text, item.part in INLINE, anchors=anchors, part=item.part)
        close()
        return self._without_lone_abbreviations(found)

    def _without_lone_abbreviations(self, passages: list[Passage]) -> list[Passage]:
        """Ends their scope. One that was never used again is only spelled out."""
        for key, definition in self._defined.items():
            if definition:
                old, new = (
                    str(markdown(definition)),
                    str(markdown(self.page.say(f"abbreviations.{key}.long"))),
                )
                passages = [
                    replace(
                        one,
                        text=one.text.replace(old, new),
                        said=tuple((item, text.replace(old, new)) for item, text in one.said),
                    )
                    for one in passages
                ]
        self._defined.clear()
        return passages

    def text(self, item: Statement | Gap | Own) -> str:
        if isinstance(item, Own):
            return self._own(item.part) or (self.gap(item.part) if item.needed else "")
        if isinstance(item, Gap):
            return self.gap(item.key, **item.slots)
        marked, where = self.page.templates.marked, self._refer(item.see, False)
        if item.points_only and not where:
            return ""
        grammar = self.page.grammar
        see = {
            "see": Markup(where and grammar.aside(where)),
            "and_see": Markup(where and grammar.listed(["", where])),
        }
        text = marked(item.key, **item.slots, **see, where=self._refer(item.see, True))
        if where:  # One parenthesis does not follow another.
            text = Markup(str(text).replace(f"){see['see']}", f"{see['and_see']})"))
        if item.connective:
            text = marked(f"connectives.{item.connective}", sentence=Markup(grammar.continued(text)))
        return self.page.sentence(text)

    def length(self, item: Item) -> int:
        """In words, and without counting as a mention of anything."""
        if isinstance(item, Paragraph):
            return self.page.grammar.count_words(self._label(item))
        text = self.quietly(item) if isinstance(item, Statement | Own) else ""
        return self.page.grammar.count_words(unmarked(text))

    def quietly(self, item: Item) -> str:
        """Without counting as a mention of anything."""
        before = self.gaps, self.cited, self._defined
        self.gaps, self.cited, self._defined = map(copy, before)  # type: ignore[assignment]
        try:
            return self.text(item) if isinstance(item, Statement | Gap | Own) else ""
        finally:
            self.gaps, self.cited, self._defined = before

    def gap(self, key: str, **slots: Any) -> Markup:
        text = self.page.say(f"gaps.{key}", **slots)
        if (listed := f"{text} ({self.page.file(key)})" if key in FILES else text) not in self.gaps:
            self.gaps.append(listed)
        self.gap_marks[listed] = mark = Markup(f"[{markdown(f'[{text}]')}]{{.gap}}")
        return mark

    def _inline(self, part: str) -> Markup:
        return Markup(self.text(Own(part)))

    def _label(self, paragraph: Paragraph) -> str:
        key = f"labels.{paragraph.id}"
        label = paragraph.label or (self.page.say(key) if self.page.templates.has(key) else "")
        label = self.page.said(label) if isinstance(label, Statement) else label
        return label and f"{self.page.templates.marked('run_in', label=label)} "

    def _cite(self, *keys: str) -> Markup:
        self.cited.update(keys)
        return Markup(f"[{'; '.join(f'@{key}' for key in keys)}]" if keys else "")

    def _abbreviation(self, key: str, brackets: str = "[]") -> str:
        """Spelled out on first use. Square brackets suit a first use that is itself in parentheses."""
        short, long = self.page.say(f"abbreviations.{key}.short"), self.page.say(f"abbreviations.{key}.long")
        self._defined[key] = None if key in self._defined else f"{long} {brackets[0]}{short}{brackets[1]}"
        return self._defined[key] or short


FRONT = ("headings.key_points", "headings.abstract")
