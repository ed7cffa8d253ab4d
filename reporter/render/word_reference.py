"""The reference document from which Word files take their styles and page."""

import zipfile
from pathlib import Path
from typing import Any

from lxml import etree

from reporter.errors import RenderError
from reporter.render.word_package import DOCUMENT, NAMESPACE, RELATIONS, STYLES, W, pack, serialize, unpack

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_XMLNS = f'xmlns:w="{NAMESPACE}" xmlns:r="{_OFFICE}/relationships"'
_PAPER_TWIPS = {"letter": (12240, 15840), "a4": (11906, 16838)}

# The schema fixes the order of a section's settings.
_SECTION_ORDER = ("footnotePr", "endnotePr", "type", "pgSz", "pgMar", "paperSrc", "pgBorders", "lnNumType")

_KEEP = "<w:keepNext/><w:keepLines/>"
_UNNUMBERED = "<w:suppressLineNumbers/>"
_BOLD = "<w:b/>"


def reference_document(own: Path | None, paper: str, line_numbers: bool, double_spacing: bool) -> bytes:
    """A blank document, or the user's `own`, with the styles and page settings that it lacks."""
    try:
        parts = unpack(own) if own else _blank()
        document, styles = etree.fromstring(parts[DOCUMENT]), etree.fromstring(parts[STYLES])
    except (OSError, KeyError, zipfile.BadZipFile, etree.XMLSyntaxError) as error:
        raise RenderError(
            f"The reference document {own.name if own else ''} cannot be read ({error}). "
            "Save it from Word as .docx."
        ) from error
    present = {name.get(f"{W}val").lower() for name in styles.iter(f"{W}name")}
    present |= {style.get(f"{W}styleId") for style in styles}
    for style in _elements(_styles(double_spacing)):
        if not {style[0].get(f"{W}val").lower(), style.get(f"{W}styleId")} & present:
            styles.append(style)
    body = document.find(f"{W}body")
    section = body.find(f"{W}sectPr")
    # The user's text is of no use, and may be private.
    body[:] = _elements("<w:p/><w:sectPr/>") if section is None else [*_elements("<w:p/>"), section]
    _complete_section(body[-1], paper, line_numbers)
    return pack(parts | {DOCUMENT: serialize(document), STYLES: serialize(styles)})


def _elements(xml: str) -> list[Any]:
    return list(etree.fromstring(f"<w:list {_XMLNS}>{xml}</w:list>"))


def _complete_section(section: Any, paper: str, line_numbers: bool) -> None:
    width, height = _PAPER_TWIPS[paper]
    settings = (
        f'<w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" '
        'w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>'
    )
    if line_numbers:
        settings += '<w:lnNumType w:countBy="1" w:restart="continuous"/>'
    for setting in _elements(settings):
        if section.find(setting.tag) is None:
            earlier = _SECTION_ORDER[: _SECTION_ORDER.index(etree.QName(setting).localname)]
            tags = {f"{W}{name}" for name in ("headerReference", "footerReference", *earlier)}
            section.insert(sum(child.tag in tags for child in section), setting)


def _spacing(before: int, after: int, line: int = 240) -> str:
    """Space in points; the line in 240ths of single spacing."""
    return f'<w:spacing w:before="{before * 20}" w:after="{after * 20}" w:line="{line}" w:lineRule="auto"/>'


def _size(points: float) -> str:
    return f'<w:sz w:val="{points * 2:.0f}"/><w:szCs w:val="{points * 2:.0f}"/>'


def _style(name: str, paragraph: str = "", run: str = "", base: str = "Normal", following: str = "") -> str:
    links = f'<w:basedOn w:val="{base}"/>' + (f'<w:next w:val="{following}"/>' if following else "")
    return (
        f'<w:style w:type="paragraph" w:styleId="{name.title().replace(" ", "")}"><w:name w:val="{name}"/>'
        f"{links}<w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"
    )


def _character_style(name: str, run: str) -> str:
    return (
        f'<w:style w:type="character" w:styleId="{name.title().replace(" ", "")}">'
        f'<w:name w:val="{name}"/><w:rPr>{run}</w:rPr></w:style>'
    )


def _styles(double_spacing: bool) -> str:
    line = 480 if double_spacing else 264
    headings = [_BOLD + _size(14), _BOLD, *["<w:i/>"] * 4]
    return "".join(
        [
            '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
            "<w:qFormat/><w:pPr><w:widowControl/></w:pPr></w:style>",
            _style("Body Text", _spacing(0, 8, line)),
            _style("First Paragraph", base="BodyText", following="BodyText"),
            _style("Compact", _spacing(0, 2, line)),
            _style("Block Text", '<w:ind w:left="480" w:right="480"/>', base="BodyText"),
            _style("Definition Term", _KEEP, _BOLD, base="BodyText"),
            _style("Definition", '<w:ind w:left="480"/>', base="BodyText"),
            _style("Title", _KEEP + _spacing(0, 18), _BOLD + _size(18), following="BodyText"),
            _style("Subtitle", _KEEP + _spacing(0, 18), _size(14), following="BodyText"),
            _style("Title Page", _spacing(0, 12, 276)),
            *(
                _style(
                    f"heading {level + 1}",
                    f'{_KEEP}{_spacing(12 if level else 18, 8)}<w:outlineLvl w:val="{level}"/>',
                    run,
                    following="BodyText",
                )
                for level, run in enumerate(headings)
            ),
            _style("Bibliography", _spacing(0, 6, 276) + '<w:ind w:left="480" w:hanging="480"/>'),
            _style("footnote text", _UNNUMBERED + _spacing(0, 3), _size(10)),
            _style("footer", _UNNUMBERED + '<w:jc w:val="center"/>', _size(10)),
            _style("caption", _KEEP + _UNNUMBERED + _spacing(18, 6), _BOLD + _size(10.5)),
            _style("Table Caption", base="Caption"),
            _style("Image Caption", base="Caption"),
            _style("Figure", _UNNUMBERED + _spacing(0, 4) + '<w:jc w:val="center"/>'),
            _style("Captioned Figure", _KEEP, base="Figure"),
            _style("Note", f"<w:keepLines/>{_UNNUMBERED}{_spacing(5, 14)}<w:contextualSpacing/>", _size(8.5)),
            _character_style("footnote reference", '<w:vertAlign w:val="superscript"/>'),
            _character_style("Hyperlink", ""),
            _character_style("line number", '<w:color w:val="737373"/>' + _size(8)),
            _character_style(
                "Verbatim Char", '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>' + _size(10)
            ),
            _table_styles(),
        ]
    )


def _table_styles() -> str:
    """Each kind of cell has a twin, "Kept", that holds its row on the page with the next."""
    cells = {
        "Center": '<w:jc w:val="center"/>',
        "Right": '<w:jc w:val="right"/>',
        "Indent": '<w:ind w:left="180"/>',
        "Subindent": '<w:ind w:left="360"/>',
    }
    underline = '<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="2" w:color="000000"/></w:pBdr>'
    return "".join(
        [
            '<w:style w:type="table" w:styleId="Table"><w:name w:val="Table"/><w:tblPr><w:tblCellMar>'
            '<w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/>'
            "</w:tblCellMar></w:tblPr></w:style>",
            _style("Table Text", _UNNUMBERED + _spacing(2, 1), _size(9)),
            *(_style(f"Table {kind}", paragraph, base="TableText") for kind, paragraph in cells.items()),
            *(_style(f"Table {kind} Kept", _KEEP, base=f"Table{kind}") for kind in ["Text", *cells]),
            _style("Table Spanner", underline, base="TableCenterKept"),
            _character_style("Table Small", _size(8)),
        ]
    )


def _relations(*targets: tuple[str, str]) -> str:
    relations = "".join(
        f'<Relationship Id="rId{i}" Type="{_OFFICE}/relationships/{kind}" Target="{target}"/>'
        for i, (kind, target) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{relations}</Relationships>'


def _blank() -> dict[str, bytes]:
    font = " ".join(f'w:{script}="Times New Roman"' for script in ("ascii", "hAnsi", "cs"))
    word = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    named = [("footer", "footer1.xml"), ("styles", "styles.xml"), ("settings", "settings.xml")]
    types = "".join(
        f'<Override PartName="/word/{name}" ContentType="{word}.{kind}+xml"/>'
        for kind, name in [("document.main", "document.xml"), *named]
    )
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _relations(("officeDocument", DOCUMENT)),
        RELATIONS: _relations(*named),
        DOCUMENT: f"<w:document {_XMLNS}><w:body><w:sectPr>"
        '<w:footerReference w:type="default" r:id="rId1"/>'
        # Footnotes are marked with symbols, since digits would read as citations.
        '<w:footnotePr><w:numFmt w:val="chicago"/></w:footnotePr></w:sectPr></w:body></w:document>',
        STYLES: f"<w:styles {_XMLNS}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts {font}/>{_size(12)}"
        '<w:lang w:val="en-US"/></w:rPr></w:rPrDefault></w:docDefaults></w:styles>',
        "word/footer1.xml": f'<w:ftr {_XMLNS}><w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>'
        '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>',
        "word/settings.xml": f'<w:settings {_XMLNS}><w:compat><w:compatSetting w:name="compatibilityMode" '
        'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>',
    }
    return {name: xml.encode() for name, xml in parts.items()}
