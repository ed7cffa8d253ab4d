-- Word. Tables are written here because pandoc's cannot keep rows together or rule a spanning header.
local M = {}

local SHORT_TABLE = 25 -- rows; a longer table may run over pages
local NARROW_MARGINS = '<w:tblCellMar><w:left w:w="50" w:type="dxa"/><w:right w:w="50" w:type="dxa"/></w:tblCellMar>'
local INDENTS = { "Table Indent", "Table Subindent" }
local CELL_STYLES = { left = "Table Text", center = "Table Center", right = "Table Right" }
local DIV_STYLES = { ["title-page"] = "Title Page", note = "Note", ["reference-list"] = "Bibliography" }

local function raw(xml, ...)
  return pandoc.RawBlock("openxml", xml:format(...))
end

local function styled(style, blocks)
  return pandoc.Div(blocks, { ["custom-style"] = style })
end

-- A paragraph of no height, to carry a break.
local function marker(before, after)
  return raw('<w:p><w:pPr>%s<w:suppressLineNumbers/><w:spacing w:before="0" w:after="0" w:line="20" '
    .. 'w:lineRule="exact"/>%s</w:pPr></w:p>', before, after)
end

local function rule(side, eighths)
  return ('<w:%s w:val="single" w:sz="%d" w:space="0" w:color="000000"/>'):format(side, eighths)
end

local function add_row(blocks, row, twips, place)
  blocks:insert(raw("<w:tr><w:trPr><w:cantSplit/>%s</w:trPr>", place.header and "<w:tblHeader/>" or ""))
  local column = 1
  for _, cell in ipairs(row) do
    local width = 0
    for _ = 1, cell.span do
      width, column = width + (twips[column] or 0), column + 1
    end
    local rules = (place.top and rule("top", 8) or "") .. (place.bottom and rule("bottom", place.bottom) or "")
    local style = (INDENTS[cell.indented] or CELL_STYLES[cell.align]) .. (place.kept and " Kept" or "")
    local content = place.header and { pandoc.Strong(cell.content) } or { pandoc.Str(""), table.unpack(cell.content) }
    blocks:extend({
      raw('<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/>%s%s%s</w:tcPr>', width,
        cell.span > 1 and ('<w:gridSpan w:val="%d"/>'):format(cell.span) or "",
        rules ~= "" and "<w:tcBorders>" .. rules .. "</w:tcBorders>" or "",
        place.header and '<w:vAlign w:val="bottom"/>' or ""),
      styled(cell.group and "Table Spanner" or style,
        pandoc.Para(place.small and pandoc.Span(content, { ["custom-style"] = "Table Small" }) or content)),
      raw("</w:tc>"),
    })
  end
  blocks:insert(raw("</w:tr>"))
end

local function table_blocks(parts)
  local grid, name = parts.grid, parts.id:gsub("^float%-", ""):gsub('[<&"]', "")
  local twips = grid.shares:map(function(share) return math.floor(share * grid.room * 20) end)
  local columns = twips:map(function(width) return ('<w:gridCol w:w="%d"/>'):format(width) end)
  local blocks = pandoc.Blocks({
    raw('<w:tbl><w:tblPr><w:tblStyle w:val="Table"/><w:tblW w:w="5000" w:type="pct"/>'
      .. '<w:tblLayout w:type="fixed"/>%s%s</w:tblPr><w:tblGrid>%s</w:tblGrid>',
      grid.small and NARROW_MARGINS or "", name ~= "" and '<w:tblCaption w:val="' .. name .. '"/>' or "", table.concat(columns)),
  })
  for i, row in ipairs(grid.head) do
    add_row(blocks, row, twips, {
      header = true, kept = true, top = i == 1, bottom = i == #grid.head and 4, small = grid.small,
    })
  end
  for i, row in ipairs(grid.body) do
    local last, next = i == #grid.body, grid.body[i + 1]
    local kept = #grid.body <= SHORT_TABLE or row.heading or i < 6 or i == #grid.body - 1
      or (next and next[1].indented and not row[1].indented)
    add_row(blocks, row, twips, {
      kept = last and #parts.notes > 0 or not last and kept,
      top = i == 1 and #grid.head == 0,
      bottom = last and 8,
      small = grid.small,
    })
  end
  return blocks .. { raw("</w:tbl>") }
end

M.inlines = {
  Span = function(span)
    if span.classes:includes("gap") then
      return pandoc.Span(span.content, { class = "mark" })
    elseif span.classes:includes("csl-left-margin") then
      return pandoc.Inlines(pandoc.utils.stringify(span):gsub(" +$", "") .. "")
        .. { pandoc.RawInline("openxml", "<w:r><w:tab/></w:r>") }
    elseif span.classes:includes("csl-right-inline") then
      return span.content
    end
  end,
  Link = function(link)
    return link.classes:includes("float-link") and link.content or nil
  end,
}

function M.float(parts)
  local blocks, noted = pandoc.Blocks({}), #parts.notes > 0
  if parts.caption then
    blocks:insert(styled(parts.grid and "Table Caption" or "Image Caption", pandoc.Para(parts.caption)))
  end
  if parts.grid then
    blocks:extend(table_blocks(parts))
  else
    blocks:insert(styled(noted and "Captioned Figure" or "Figure", pandoc.Para(parts.picture)))
  end
  -- Word joins two tables that have no paragraph between them.
  blocks:insert(noted and styled("Note", parts.notes) or marker("", ""))
  return blocks
end

local function landscape(section)
  return (section:gsub("<w:pgSz [^>]*>", function(size)
    local width, height = tonumber(size:match('w:w="(%d+)"')), tonumber(size:match('w:h="(%d+)"'))
    return ('<w:pgSz w:w="%d" w:h="%d" w:orient="landscape"/>'):format(math.max(width, height), math.min(width, height))
  end))
end

-- Pandoc takes the last section's page and all styles from the reference document, and looks for that in
-- the media bag first. So a copy left there can end on a landscape page or be single-spaced.
local function use_reference(edits)
  local path = PANDOC_WRITER_OPTIONS.reference_doc
  local archive = pandoc.zip.Archive((select(2, pandoc.mediabag.fetch(path))))
  local entries = pandoc.List(archive.entries):map(function(entry)
    local edit = edits[entry.path]
    return edit and pandoc.zip.Entry(entry.path, edit(entry:contents()), entry.modtime) or entry
  end)
  pandoc.mediabag.insert(path, "application/octet-stream", pandoc.zip.Archive(entries):bytestring())
end

function M.document(sheets, meta, settings)
  local pages = {}
  use_reference({
    ["word/document.xml"] = function(xml)
      local before, section, after = xml:match("^(.*)(<w:sectPr[ >].*</w:sectPr>)(.-)$")
      pages[false] = settings.line_numbers and section or section:gsub("<w:lnNumType[^>]*>", "")
      pages[true] = landscape(pages[false])
      return before .. pages[#sheets > 0 and sheets[#sheets].wide] .. after
    end,
    ["word/styles.xml"] = function(xml)
      return settings.main and xml or xml:gsub('w:line="480"', 'w:line="264"')
    end,
  })
  local blocks = pandoc.Blocks({})
  for i, sheet in ipairs(sheets) do
    local previous = sheets[i - 1]
    if previous and previous.wide ~= sheet.wide then
      blocks:insert(marker("", pages[previous.wide]))
    elseif previous then
      blocks:insert(marker("<w:keepNext/><w:pageBreakBefore/>", ""))
    end
    blocks:extend(sheet.blocks:walk({
      Div = function(div)
        local style = DIV_STYLES[div.classes[1]]
        return style and styled(style, div.content)
      end,
    }))
  end
  -- Any other metadata would become properties of the file.
  return pandoc.Pandoc(blocks, { title = meta.title, subtitle = meta.subtitle, lang = meta.lang })
end

return M
