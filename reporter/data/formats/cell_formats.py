"""What calamine does not tell of an .xlsx sheet: percent formats, and formulas without a saved value.

The sheet's XML is searched as bytes, since parsing it a second time would double the time to read it.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from reporter.errors import DataError

_BUILT_IN_PERCENT = ("9", "10")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_PLACE = re.compile(rb"""\sr=["']([A-Z]+)(\d+)""")
_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>])[^>]*>")
_FORMULA = re.compile(
    rb"<(?:\w+:)?f(?:\s[^>]*)?(?:/>|(?<!/)>[^<]*</[\w:]+>)\s*(?:<(?:\w+:)?v\b[^>]*>([^<]*))?"
)

Rows = dict[int, list[int]]  # for each column, rows; both count from 1


@dataclass
class CellFormats:
    percent: Rows = field(default_factory=dict)
    unsaved: Rows = field(default_factory=dict)


def cell_formats(raw: bytes, title: str, *, formulas: bool) -> CellFormats:
    """`formulas` is whether the workbook has any."""
    found, zeros, computed = CellFormats(), Rows(), False
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

        def tree(path: str) -> Any:
            parser = etree.XMLParser(resolve_entities=False)
            return etree.fromstring(archive.read(parts[path]) if path in parts else b"<none/>", parser)

        book = tree("xl/workbook.xml")
        styles = _percent_styles(tree("xl/styles.xml"))
        if not (styles or formulas):
            return found
        styled = re.compile(rb""" s=["'](?:%b)["']""" % b"|".join(styles))
        with archive.open(parts[_path(book, tree("xl/_rels/workbook.xml.rels"), title)]) as part:
            for block in _whole_rows(part):
                for match in styled.finditer(block) if styles else ():
                    if cell := _CELL.match(block, block.rfind(b"<", 0, match.start())):
                        _note(found.percent, cell[0])
                for match in _FORMULA.finditer(block) if formulas else ():
                    if cell := _CELL.match(block, block.rfind(b"<", 0, match.start())):
                        if match[1] == b"0":
                            _note(zeros, cell[0])
                        elif match[1] or _gives_text(cell[0], match[1]):
                            computed = True
                        else:
                            _note(found.unsaved, cell[0])
    # Some programs save 0 for every formula, and ask Excel to work them out on opening.
    if not computed and any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iter("{*}calcPr")):
        for column, rows in zeros.items():
            found.unsaved.setdefault(column, []).extend(rows)
    return found


def _gives_text(cell: bytes, value: bytes | None) -> bool:
    """Text, even if empty, is a saved result."""
    return b"inlineStr" in cell or (b"str" in cell and value is not None)


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _percent_styles(styles: Any) -> list[bytes]:
    """A % in quotes is only printed. Any other multiplies the number by 100."""
    scales = dict.fromkeys(_BUILT_IN_PERCENT, True) | {
        each.get("numFmtId"): "%" in _LITERAL.sub("", each.get("formatCode", ""))
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = styles.iterfind("{*}cellXfs/{*}xf")
    return [b"%d" % index for index, style in enumerate(used) if scales.get(style.get("numFmtId"))]


def _path(book: Any, relations: Any, title: str) -> str:
    sheet = next(each for each in book.iter("{*}sheet") if each.get("name") == title)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target: str = next(each.get("Target") for each in relations if each.get("Id") == link)
    return "xl/" + target.lower().removeprefix("/").removeprefix("xl/")


def _whole_rows(part: Any) -> Iterator[bytes]:
    rest = b""
    while block := part.read(1 << 22):
        whole, end, rest = (rest + block).rpartition(b"row>")
        yield whole + end


def _place(cell: bytes) -> tuple[int, int]:
    place = _PLACE.search(cell)
    if place is None:
        raise DataError(
            "The workbook has percentages or formulas in cells that it does not number. "
            "Open it in Excel and save it again."
        )
    return column_number(place[1]), int(place[2])


def _note(rows: Rows, cell: bytes) -> None:
    column, row = _place(cell)
    rows.setdefault(column, []).append(row)
