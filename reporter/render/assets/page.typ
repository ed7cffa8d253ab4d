// The pandoc template for PDF. filters/typst.lua calls these functions.
#let settings = $page$
#let single = 0.55em
#let leading = if settings.double-spacing { 1.35em } else { 0.62em }

#set document(title: settings.title, date: none)
#set page(paper: settings.paper, margin: 1in, footer: context align(center, text(9.5pt, counter(page).display())))
#set text(
  font: ("Libertinus Serif", "Noto Sans CJK JP", "New Computer Modern"),
  size: if settings.double-spacing { 12pt } else { 11pt },
  lang: settings.lang,
  region: settings.region,
  // Without these, text that is copied or searched has one character for "ff".
  ligatures: false,
)
#set par(leading: leading, spacing: leading + 0.65em)
#set par.line(
  numbering: if settings.line-numbers { n => text(7.5pt, fill: luma(45%), weight: "regular", style: "normal", str(n)) },
  number-clearance: 0.3in,
)
#set super(typographic: false, size: 0.68em)
#set sub(typographic: false, size: 0.68em)
#show heading: set block(above: leading + 1.1em, below: leading + 0.25em)
#show heading: set text(size: 12pt)
#show heading.where(level: 1): set text(size: 14pt)
#show heading.where(level: 3): set text(weight: "regular", style: "italic")
#set footnote(numbering: "*") // digits would read as citations
#show footnote.entry: set par(leading: single)
#show footnote.entry: set par.line(numbering: none)

#let horizontalrule = line(length: 100%, stroke: 0.4pt)
#let divider() = horizontalrule
#let gap(body) = highlight(fill: rgb("#ffff00"), body)

#let paper-title(body) = block(below: 1.6em, par(leading: 0.6em, text(18pt, weight: "bold", body)))
#let paper-subtitle(body) = block(below: 1.8em, text(14pt, body))
#let title-page(body) = {
  set par(leading: 0.75em, spacing: 1.5em)
  body
}

#let reference-list(body) = {
  set par(leading: calc.min(leading, 0.8em), spacing: calc.min(leading, 0.8em) + 0.4em)
  body
}
#let reference(body) = par(hanging-indent: 2em, body)
#let numbered-reference(number, body) = par(hanging-indent: 2em, box(width: 2em, number) + body)

#let note(body) = block(above: 0.8em, width: 100%, {
  set text(8.5pt)
  set par(leading: single, spacing: single + 0.25em)
  set par.line(numbering: none)
  body
})

// A table or figure with its caption and notes: in one piece if a page can hold it.
#let exhibit(body) = block(above: 2em, below: 2em, layout(room => {
  set par(leading: single)
  set par.line(numbering: none)
  let long = measure(body, width: room.width).height > 0.9 * room.height
  if long {
    // It starts where there is room for more than a few rows.
    block(height: 2.2in, breakable: false, spacing: 0pt)
    v(-2.2in)
  }
  block(width: 100%, breakable: long, spacing: 0pt, body)
}))
#let exhibit-caption(body) = block(sticky: true, below: 0.8em, text(10.5pt, weight: "bold", body))
#let picture(path, width, alt) = box(layout(room => {
  image(path, alt: alt, width: if type(width) == length { calc.min(width, room.width) } else { width })
}))

#set table(stroke: none, inset: (x: 4pt, y: 3.7pt))
#show table: set text(9pt)
#show table: set par(leading: 0.45em)
// A unit such as ng/mL stays on one line.
#show table: it => { show regex("\\b\\p{L}{1,4}/\\p{L}{1,3}\\b"): box; it }
#let small-table(..parts) = {
  show table: set text(8pt)
  table(inset: (x: 3pt, y: 3pt), ..parts)
}
#let heavy-rule = table.hline(stroke: 0.9pt)
#let light-rule = table.hline(stroke: 0.45pt)
#let body-cell(span, side, indented: 0, body) = table.cell(
  colspan: span, align: side, breakable: false, if indented > 0 { pad(left: indented * 1em, body) } else { body },
)
#let tie(rows) = table.cell(rowspan: rows, breakable: false, inset: 0pt)[]
#let notes-cell(span, body) = table.cell(colspan: span, align: left, inset: (x: 0pt, top: 8pt, bottom: 0pt), body)
#let head-cell(span, side, indented: 0, body) = table.cell(colspan: span, align: side + bottom, strong(body))
#let spanner(span, side, indented: 0, body) = table.cell(
  colspan: span, align: side + bottom, inset: (bottom: 0pt, top: 4pt),
  block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: 0.45pt), strong(body)),
)

$body$
