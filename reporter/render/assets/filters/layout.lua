-- Pages, tables and figures in the terms of the output format.
local common = dofile("assets/filters/common.lua")
local grid_of = dofile("assets/filters/grid.lua")

local WRITERS = { docx = "word", typst = "typst", html = "html", latex = "latex", jats = "jats" }

-- Stretches of the document that each start on a new page. None is empty, so no page is blank.
local function sheets_of(blocks)
  local sheets, open = pandoc.List(), pandoc.Blocks({})
  local function close(wide)
    if #open > 0 then
      sheets:insert({ blocks = open, wide = wide })
    end
    open = pandoc.Blocks({})
  end
  for _, block in ipairs(blocks) do
    if common.has_class(block, "page-break") then
      close(false)
    elseif common.has_class(block, "title-page") then
      open:insert(block)
      close(false)
    elseif common.has_class(block, "wide") then
      local headings = pandoc.Blocks({})
      while #open > 0 and open[#open].t == "Header" do
        headings:insert(1, open:remove())
      end
      close(false)
      open = headings .. block.content
      close(true)
    elseif not (block.t == "Div" and #block.content == 0) then
      open:insert(block)
    end
  end
  close(false)
  return sheets
end

-- In points, between margins of one inch.
local function text_width(settings, wide)
  local page = settings.a4 and { 595, 842 } or { 612, 792 }
  return page[wide and 2 or 1] - 144
end

function Pandoc(doc)
  local name = WRITERS[FORMAT:match("^%a+")]
  if not name then
    return doc
  end
  local writer = dofile("assets/filters/" .. name .. ".lua")
  local settings = common.settings(doc.meta)
  local sheets = sheets_of(doc.blocks)
  for _, sheet in ipairs(sheets) do
    local room = text_width(settings, sheet.wide)
    sheet.blocks = sheet.blocks:walk(writer.inlines):walk({
      Table = writer.table and function(source) return writer.table(grid_of(source, room)) end,
      Div = function(div)
        if div.classes:includes("float") then
          local parts = common.parts(div)
          parts.id, parts.grid = div.identifier, parts.table and grid_of(parts.table, room)
          return writer.float(parts)
        end
      end,
    })
  end
  return writer.document(sheets, doc.meta, settings)
end
