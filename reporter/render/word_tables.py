"""Each table as a Word file of its own.

They are cut from the finished document, which is quick and keeps their numbers and citations.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import chain, takewhile
from pathlib import Path
from typing import Any

from lxml import etree

from reporter.errors import RenderError
from reporter.render.word_package import DOCUMENT, RELATIONS, W, pack, serialize, unpack

_FOOTNOTES = "word/footnotes.xml"


def render_tables(folder: Path, stems: Sequence[str], names: Mapping[str, str]) -> tuple[Path, ...]:
    """From the Word files of `stems`, write `tables/<name>.docx` for `names` such as {"tbl-baseline": "table1"}."""
    (folder / "tables").mkdir(exist_ok=True)
    written = {}
    for stem in stems:
        parts = unpack(folder / f"{stem}.docx")
        for label, blocks in _tables(parts):
            if label in names:
                written[label] = folder / "tables" / f"{names[label]}.docx"
                written[label].write_bytes(pack(_holding(blocks, parts)))
    if absent := [label for label in names if label not in written]:
        raise RenderError(f"No table is labelled {', '.join(absent)} in {', '.join(stems)}.")
    return tuple(written.values())


def _tables(parts: Mapping[str, bytes]) -> Iterator[tuple[str, list[Any]]]:
    """Each labelled table with its caption, its notes and the settings of its page."""

    def is_note(block: Any) -> bool:
        return block.find(f"{W}pPr/{W}pStyle[@{W}val='Note']") is not None

    for table in etree.fromstring(parts[DOCUMENT]).iterfind(f"{W}body/{W}tbl"):
        if (label := table.find(f"{W}tblPr/{W}tblCaption")) is not None:
            after = list(table.itersiblings())
            notes = list(takewhile(is_note, after)) or after[:1]
            section = next(chain.from_iterable(block.iter(f"{W}sectPr") for block in after))
            yield label.get(f"{W}val"), [table.getprevious(), table, *notes, section]


def _holding(blocks: list[Any], parts: Mapping[str, bytes]) -> dict[str, bytes]:
    """The package with only these blocks, and none of the pictures and footnotes of the rest."""
    document = etree.Element(f"{W}document", nsmap=blocks[0].nsmap)
    etree.SubElement(document, f"{W}body").extend(map(deepcopy, blocks))
    etree.strip_elements(document, f"{W}lnNumType")
    used = set(document.xpath("//@*[local-name()='embed' or local-name()='id']"))
    kept = dict(parts)
    relations, types = etree.fromstring(parts[RELATIONS]), etree.fromstring(parts["[Content_Types].xml"])
    for relation in list(relations):
        if relation.get("Type").endswith("/image") and relation.get("Id") not in used:
            relations.remove(relation)
            name = f"word/{relation.get('Target')}"
            kept.pop(name, None)
            types[:] = [entry for entry in types if entry.get("PartName") != f"/{name}"]
    footnotes = etree.fromstring(parts[_FOOTNOTES])
    footnotes[:] = [note for note in footnotes if note.get(f"{W}type") or note.get(f"{W}id") in used]
    changed = {DOCUMENT: document, RELATIONS: relations, "[Content_Types].xml": types, _FOOTNOTES: footnotes}
    return kept | {name: serialize(root) for name, root in changed.items()}
