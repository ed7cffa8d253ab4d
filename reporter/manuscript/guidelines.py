"""The STROBE and propensity-score checklists: where this paper reports each item."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.record.longitudinal import AnyLongitudinal, LongitudinalResults


def checklists(draft: Draft, items: Iterable[tuple[str, str, str, Sequence[str]]]) -> Iterator[Table]:
    """From each audited item's number, title, status and places. Call it after `draft.main()`."""
    say, record = draft.page.say, draft.page.record
    rows = [
        Row([f"{item}. {title}", say(f"status.{status}"), "; ".join(dict.fromkeys(places))])
        for item, title, status, places in items
    ]
    words = "longitudinal.checklist" if isinstance(record, AnyLongitudinal) else None
    columns = [Column(say(f"header.{key}"), left=True) for key in ("item", "status", "where")]
    yield Table(id="checklist", words=words, supplement=True, columns=columns, rows=rows)
    if not isinstance(record, LongitudinalResults):
        yield from [_Places(draft).table(name) for name in ("strobe", "propensity")]
    elif not record.longitudinal.randomized:
        yield _Places(draft).table("strobe")


class _Places:
    """What the entries of words/guidelines.yaml may ask about the paper."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.say = draft, draft.page.say
        self.sections: dict[tuple[str, str], str] = {}
        for place in draft.prose.places:
            self.sections[(*place.headings, "")[:2]] = place.anchor  # type: ignore[index]

    def table(self, name: str) -> Table:
        words, prefix = self.draft.page.templates.words, f"guidelines.{name}."
        items = [found[1] for key in words if (found := re.fullmatch(rf"{prefix}(.+)\.item", key))]
        rows = []
        for item in items:
            where = self._entry(f"{prefix}{item}.where", [])
            if add := self._entry(f"{prefix}{item}.add", where):
                where.append(self.say("guidelines.supply", what=add[0]))
            elif confirm := self._entry(f"{prefix}{item}.confirm", where):
                where.append(self.say("guidelines.confirm", what=confirm[0]))
            cells = [
                item,
                self.say(f"{prefix}{item}.item"),
                "; ".join(where) or self.say("status.not_applicable"),
            ]
            rows.append(Row(cells))
        columns = [
            Column(self.say(f"guidelines.header.{key}"), left=True) for key in ("number", "item", "where")
        ]
        return Table(id=f"{name}-checklist", words=prefix[:-1], supplement=True, columns=columns, rows=rows)

    def _entry(self, key: str, found: list[str]) -> list[str]:
        if key not in self.draft.page.templates.words:
            return []
        record = self.draft.page.record
        placed = {
            p.anchor[4:]: p.anchor for p in self.draft.prose.places if p.anchor[4:] in self.draft.own_text
        }
        written = {part: self.draft.own_text[part].text for part in placed}
        written |= {"setting": record.setting} if record.setting else {}
        slots: dict[str, Any] = {
            "under": self._under,
            "saying": self._saying,
            "shown": self._shown,
            "wrote": lambda part: written.get(part, ""),
            "place": lambda part: self._named(
                [key for key, text in self.sections.items() if part in placed and placed[part] in text]
            ),
            "found": found,
            # A longitudinal record lacks some of these.
            "facts": {name: getattr(record, name, None) for name in ("design", "reviewer", "longitudinal")},
            "outcomes": getattr(record, "outcomes", []),
        }
        parts = (part.strip() for part in self.say(key, **slots).split(";"))
        return list(dict.fromkeys(part for part in parts if part))

    def _under(self, top: str, heading: str, or_whole: bool = True) -> str:
        """The subsections whose heading matches, or else the whole section."""
        found = [key for key in self.sections if key[0] == top and re.search(heading, key[1], re.I)]
        return self._named(found or [(top, "")] * or_whole)

    def _saying(self, top: str, words: str) -> str:
        """The subsections whose generated text holds these words, if any does."""
        found = [key for key, text in self.sections.items() if key[0] == top and re.search(words, text, re.I)]
        return self._named(found)

    def _named(self, found: list[tuple[str, str]]) -> str:
        names = "".join(f"{' › '.join(filter(None, key))};" for key in found)
        return re.sub(r"\\(.)", r"\1", names)  # the headings are Markdown, and cells are plain text

    def _shown(self, *patterns: str) -> str:
        """Those of these tables and figures that the paper has."""
        exhibits = [e for e in self.draft.ordered if re.fullmatch("|".join(patterns), e.id)]
        return "".join(f"{self.draft.number(e)};" for e in sorted(exhibits, key=lambda e: e.supplement))
