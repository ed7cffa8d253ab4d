"""One manuscript and supplement, rendered once by each engine and examined."""

import json
import re
import zipfile
from functools import cache

import lxml.html
import pypdfium2
import pytest
from lxml import etree

from reporter.errors import RenderError
from reporter.render import Layout, render_documents, render_tables
from reporter.render.programs import run
from reporter.render.quarto import quarto_variables
from reporter.render.word_package import NAMESPACE
from reporter.style.text import attribute, escape

STEMS = ["manuscript", "supplement"]
EXTENSIONS = ["docx", "pdf", "html"]

LABELS = [
    *("a|b", "<20", ">50", "<=20", "$5 to $10", "@x", "[@one]", "{{ 7*7 }}", "=1+1", "{{< env HOME >}}"),
    *(
        "{{< include x >}}",
        "{{{< x >}}}",
        "- a",
        "+ a",
        "= a",
        "/ a",
        "1. a",
        "a) b",
        "(i) c",
        "IV. d",
        "# h",
    ),
    *("*a* _b_ `c`", "x^2^ y~i~ ~~z~~", "<b>t</b>", "&amp; R&D", "\\n \\", "a--b---c...", "\"q\" 'r'", ": d"),
    *("::: e", "![i](j)", "[^1]", "// c /* d */", "https://a.example", "Table: t", "vs. x", "50%25", "a-?b"),
    *("#let x = 1", "{#tbl-x}", "(x)", "; y", "-1", "年齢（歳）", "吸烟者", "Ménière ≥ 5 µg", "{r} 1"),
]
TITLE = "T " + " ".join(LABELS[:12])


def baseline(label, rows):
    body = "".join(f"| &emsp;Level {i} | 12 (3.0) | −0.05 | 7 |\n" for i in range(rows))
    return f"""::: {{#{label}}}
| Characteristic | [Quitters (n = 403)]{{group="Before"}} | [SMD]{{group="Before"}} | [SMD]{{group="After"}} |
|:--|:-:|:-:|:-:|
| **Education** | | | |
{body}
Baseline
:::

::: {{.note}}
Small print.[@two]
:::
"""


def literal_section():
    rows = "".join(f"| {escape(label)} | {escape(label)} |\n" for label in LABELS)
    paragraphs = "".join(f"{escape(label)}\n\n" for label in LABELS)
    header = f'| A | [B]{{group="{attribute(TITLE + chr(34))}"}} |\n|---|---|\n'
    return f"{paragraphs}::: {{#tbl-labels}}\n{header}{rows}\n{escape(TITLE)}\n:::\n\n"


BREAK = "::: {.page-break}\n:::\n\n"
FIGURE = "![Balance, *P* < 1](figures/love){#fig-love width=2in}\n\n"
MANUSCRIPT = f"""---
title: "A study"
---

::: {{.title-page}}
A. Author^1^
:::

{BREAK}# Abstract

Seen (@tbl-baseline, @fig-love, @tbl-own).[@one] [Add the setting.]{{.gap}}
"Own"[^n] $x^2$.<!-- hidden -->

- An item

[^n]: A private footnote.

# References

::: {{#refs}}
:::

{BREAK}{BREAK}::: {{.wide}}
{baseline("tbl-baseline", 3)}:::

{BREAK}{FIGURE}| a | b |
|---|---|
| 1 | 2 |

: Mine {{#tbl-own}}

# Last

::: {{.wide}}
{baseline("tbl-second", 2)}:::

::: {{.wide}}
{baseline("tbl-third", 2)}:::

{BREAK}"""
SUPPLEMENT = f"""---
title: {json.dumps(escape(TITLE))}
subtitle: "Supplement"
crossref: {{tbl-title: "eTable", tbl-prefix: "eTable", fig-title: "eFigure", fig-prefix: "eFigure"}}
---

See @tbl-long and @fig-love.

{FIGURE}{baseline("tbl-long", 80)}
{literal_section()}"""
LAYOUT = Layout(paper="a4", line_numbers=True, double_spacing=True)


@pytest.fixture(scope="module")
def rendered(project):
    @cache
    def by(engine):
        folder = project(LAYOUT, manuscript=MANUSCRIPT, supplement=SUPPLEMENT)
        before = set(folder.rglob("*"))
        result = render_documents(folder, STEMS, EXTENSIONS, engine)
        assert set(folder.rglob("*")) - before == set(result.files)
        assert len(result.files) == 6
        assert not result.missing_glyphs
        return folder

    return by


@pytest.fixture
def folder(rendered, engine):
    return rendered(engine)


def word(path, query, part="word/document.xml"):
    with zipfile.ZipFile(path) as archive:
        return etree.fromstring(archive.read(part)).xpath(query, namespaces={"w": NAMESPACE})


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_both_engines_give_the_same_text(rendered, quarto, pages, extension):
    for stem in STEMS:
        name = f"{stem}.{extension}"
        assert pages(rendered("quarto") / name) == pages(rendered("builtin") / name)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_tables_and_figures_are_numbered(folder, pages, extension):
    text = " ".join(pages(folder / f"manuscript.{extension}"))
    for phrase in (
        "(Table 1, Figure 1, Table 2).1",
        "Table 1. Baseline",
        "Figure 1. Balance",
        "Table 2. Mine",
    ):
        assert phrase in text
    assert "hidden" not in text
    text = " ".join(pages(folder / f"supplement.{extension}"))
    for phrase in ("See eTable 1 and eFigure 1.", "eTable 1. Baseline", "eFigure 1. Balance"):
        assert phrase in text


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_labels_come_out_as_typed(folder, pages, extension):
    text = " ".join(pages(folder / f"supplement.{extension}"))
    # A PDF keeps the places of characters, not the spaces between them.
    squeeze = (lambda t: t.replace(" ", "")) if extension == "pdf" else str
    assert [label for label in LABELS if squeeze(text).count(squeeze(label)) < 3] == []
    assert squeeze(text).startswith(squeeze(TITLE))
    assert squeeze(f"eTable 2. {TITLE}") in squeeze(text)
    assert squeeze(TITLE + '"') in squeeze(text)
    assert "\u2060" not in text


def test_pdf_pages_are_numbered_and_none_is_blank(folder, pages):
    document = pypdfium2.PdfDocument(folder / "manuscript.pdf")
    assert [round(page.get_width()) for page in document] == [595, 595, 842, 595, 842, 842]
    for number, text in enumerate(pages(folder / "manuscript.pdf"), 1):
        assert text.endswith(f" {number}")
        assert re.search("[a-z]", text)


def test_a_long_table_repeats_its_header_in_the_pdf(folder, pages):
    holding = [text for text in pages(folder / "supplement.pdf") if "Level" in text]
    assert len(holding) > 1
    assert all("Characteristic" in text and "Before" in text for text in holding)
    assert re.findall(r"Level (\d+)", " ".join(holding)) == [str(i) for i in range(80)]


def test_word_tables_are_plain_top_level_tables(folder):
    path = folder / "manuscript.docx"
    assert len(word(path, "//w:tbl")) == len(word(path, "/w:document/w:body/w:tbl")) == 4
    assert word(path, "(//w:tbl)[1]/w:tr[w:trPr/w:tblHeader]//w:gridSpan/@w:val") == ["2"]
    assert word(path, "count((//w:tbl)[1]//w:tblHeader)") == 2
    assert word(path, "//w:p[count(w:pPr) > 1] | //w:tc[not(w:p)] | //w:body/w:sectPr[2]") == []
    assert set(word(path, "//w:pStyle/@w:val")) <= set(word(path, "//@w:styleId", "word/styles.xml"))


def test_word_sections_keep_paper_and_page_numbers(folder):
    path = folder / "manuscript.docx"
    assert word(path, "//w:sectPr/w:pgSz/@w:w") == ["11906", "16838", "11906", "16838"]
    footer = word(path, "//*[@Target='footer1.xml']/@Id", "word/_rels/document.xml.rels")
    assert word(path, "//w:footerReference/@*[local-name()='id']") == footer * 4


def test_only_the_manuscript_has_line_numbers_and_double_spacing(folder):
    for stem, numbered, line in (("manuscript", True, "480"), ("supplement", False, "264")):
        path = folder / f"{stem}.docx"
        assert word(path, "boolean(//w:lnNumType)") == numbered
        assert word(path, "//w:style[@w:styleId='BodyText']//@w:line", "word/styles.xml") == [line]


def test_gaps_are_yellow(folder):
    marked = word(folder / "manuscript.docx", "//w:r[w:rPr/w:highlight/@w:val='yellow']/w:t/text()")
    assert "".join(marked) == "Add the setting."
    assert "<mark>Add the setting.</mark>" in (folder / "manuscript.html").read_text(encoding="utf-8")
    picture = pypdfium2.PdfDocument(folder / "manuscript.pdf")[1].render().to_pil().convert("RGB")
    assert (255, 255, 0) in {color for _, color in picture.getcolors(100_000)}


def test_html_is_self_contained(folder):
    page = lxml.html.fromstring((folder / "manuscript.html").read_bytes())
    assert {source[:18] for source in page.xpath("//@src")} == {"data:image/svg+xml"}
    assert page.xpath("//link | //script") == []
    assert page.xpath("//math")


def test_no_file_holds_a_local_path(folder):
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        content = path.read_bytes()
        if path.suffix == ".docx":
            with zipfile.ZipFile(path) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        assert not re.search(rb"pytest-|site-packages|/tmp/", content), path


def test_bytes_are_the_same_in_another_folder(folder, project, engine):
    for path in render_documents(
        project(LAYOUT, manuscript=MANUSCRIPT), ["manuscript"], EXTENSIONS, engine
    ).files:
        assert path.read_bytes() == (folder / path.name).read_bytes(), path.name


def test_plain_quarto_builds_the_folder(quarto, rendered, project, pages):
    folder = project(LAYOUT, manuscript=MANUSCRIPT)
    variables = {name: value for name, value in quarto_variables(quarto).items() if "TYPST_" not in name}
    run([str(quarto), "render"], folder, "project", variables)
    for extension in EXTENSIONS:
        name = f"manuscript.{extension}"
        assert pages(folder / name) == pages(rendered("builtin") / name)


def test_latex_source(project, engine):
    (path,) = render_documents(
        project(LAYOUT, manuscript=MANUSCRIPT), ["manuscript"], ["latex"], engine
    ).files
    source = path.read_text(encoding="utf-8")
    for piece in (
        r"\caption{Table 1. Baseline}",
        "{figures/love.pdf}",
        r"\hl{Add the setting.}",
        "pdflscape",
    ):
        assert piece in source
    assert sorted(re.findall(r"\\begin\{(\w+)", source)) == sorted(re.findall(r"\\end\{(\w+)", source))


def test_jats_is_well_formed_and_linked(project, quarto):
    (path,) = render_documents(project(manuscript=MANUSCRIPT), ["manuscript"], ["jats"], "quarto").files
    article = etree.fromstring(path.read_bytes())
    assert {"tbl-baseline", "fig-love", "ref-one"} <= set(article.xpath("//xref/@rid"))
    assert set(article.xpath("//xref/@rid")) <= set(article.xpath("//@id"))
    assert article.xpath("//th[@colspan=2]/text()")[0] == "Before"


def test_each_table_becomes_a_word_file_with_its_own_number(project, pages):
    folder = project(LAYOUT, manuscript=MANUSCRIPT, supplement=SUPPLEMENT)
    render_documents(folder, STEMS, ["docx"])
    second, long = render_tables(folder, STEMS, {"tbl-second": "table3", "tbl-long": "etable1"})
    assert second == folder / "tables" / "table3.docx"
    assert re.fullmatch(r"Table 3\. Baseline Before .* Level 1 .* Small print\.2", pages(second)[0])
    assert pages(long)[0].startswith("eTable 1. Baseline")
    assert [word(path, "//w:pgSz/@w:w") for path in (second, long)] == [["16838"], ["11906"]]
    with zipfile.ZipFile(second) as archive:
        assert not any("media" in name or b"private" in archive.read(name) for name in archive.namelist())
    with pytest.raises(RenderError, match="tbl-none"):
        render_tables(folder, ["manuscript"], {"tbl-none": "x"})


def test_no_interval_s_name_or_percent_sign_is_left_alone_on_a_line(project):
    rows = "| Outcome | Difference \\[95% CI\\] |\n|---|---|\n| Stroke, weighted % | 1 |\n"
    folder = project(LAYOUT, manuscript=f"---\ntitle: A\n---\n\n::: {{#tbl-a}}\n{rows}\nOutcomes\n:::\n")
    render_documents(folder, ["manuscript"], ["html"], "builtin")
    page = (folder / "manuscript.html").read_text("utf-8")
    assert re.search(r"Difference\s*<br ?/?>\s*\[95%", page) and "weighted\u00a0%" in page
