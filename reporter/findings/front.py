"""The Key Points and the abstract, within the journal's limits."""

from collections.abc import Iterable, Mapping

from reporter.findings.brief import Brief
from reporter.findings.statements import Heading, Item, Items, Own, Paragraph, Statement, fitted, say
from reporter.record.results import Record

# Kept free for each part that the author has yet to write.
ROOM = {"importance": 30, "abstract_setting": 15}


def key_points(brief: Brief[Record], parts: Mapping[str, Iterable[Item]]) -> Items:
    """`parts` holds the question, the findings and the meaning."""
    if not brief.journal.key_points_words:
        return
    yield Heading("headings.key_points", 1)
    items = [item for name, part in parts.items() for item in _part(f"key_points.{name}", part)]
    yield from fitted(items, brief.journal.key_points_words, brief.length)


def abstract(brief: Brief[Record], parts: Mapping[str, Iterable[Item]], trial: bool = False) -> Items:
    """`parts` holds every part that a style can name. A `trial` has interventions in place of an exposure."""
    items: list[Item] = []
    for heading, names in brief.journal.abstract.items():
        label = say("labels.interventions") if trial and list(names) == ["exposure"] else heading
        for index, name in enumerate(names):
            items += _part(f"abstract.{name}", parts[name], "" if index else label, bool(index))
    unwritten = [item.part for item in items if isinstance(item, Own) and not brief.wrote(item.part)]
    limit = brief.journal.abstract_words
    yield Heading("headings.abstract", 1)
    yield from fitted(items, limit and limit - sum(ROOM.get(part, 0) for part in unwritten), brief.length)


def _part(name: str, items: Iterable[Item], label: str | Statement = "", runs_on: bool = False) -> list[Item]:
    offered = tuple(items)
    return [Paragraph(name, label, runs_on, offered), *offered]


def has_own_heading(brief: Brief[Record], part: str) -> bool:
    return [part] in map(list, brief.journal.abstract.values())
