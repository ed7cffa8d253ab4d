"""Plain text, and what the other text formats share with it."""

import re

from reporter.audit.document import CAPTION, Block, Unreadable
from reporter.audit.readers.lines import Line, assemble
from reporter.audit.sections import level_by_name
from reporter.decoding import COMMONEST, decode


def text_of(raw: bytes) -> str:
    try:
        return "\n".join(decode(raw, among=COMMONEST).text.splitlines())
    except UnicodeError:
        raise Unreadable("The file is not text in a known encoding. Save it as UTF-8.") from None


def read_plain(raw: bytes) -> list[Block]:
    text = text_of(raw)
    lines = []
    for paragraph in re.split(r"\n\s*\n", text):
        rows = [row.strip() for row in paragraph.split("\n") if row.strip(" \t=-_")]
        lines += [Line(row, opens=index == 0) for index, row in enumerate(rows)]
    return assemble([lines], paged=False)


def paragraph(text: str, previous: list[Block]) -> Block:
    """A paragraph with no markup of its role: a typed heading, a caption, a table's footnote or prose."""
    text = text.strip()
    if level := level_by_name(text):
        return Block("heading", text, level)
    if CAPTION.match(text):
        return Block("caption", text)
    after_table = bool(previous) and previous[-1].kind in ("table", "note")
    is_note = after_table and re.match(r"Abbreviations?\b|Notes?\b|[*†‡]|[a-f] ?[A-Z]|[A-Z]{2,}[,:=]", text)
    return Block("note" if is_note else "text", text)
