-- PDF through Typst. The functions called here are defined in page.typ.
local common = dofile("assets/filters/common.lua")
local M = {}

local MOST_KEPT = 12 -- rows

local function code(text)
  return pandoc.RawInline("typst", text)
end

local function raw(text)
  return pandoc.RawBlock("typst", text)
end

local function between(open, inlines, close)
  return pandoc.Inlines({ code(open) }) .. inlines .. { code(close) }
end

local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0") .. '"'
end

local function add_row(blocks, row, call)
  local inlines = pandoc.Inlines({})
  for _, cell in ipairs(row) do
    local open = ("%s(%d, %s, indented: %d)["):format(cell.group and "spanner" or call, cell.span, cell.align,
      cell.indented or 0)
    inlines:extend(between(open, cell.content, "], "))
  end
  blocks:insert(pandoc.Plain(inlines))
end

-- How many rows stay on one page with row `first`: a heading with what is under it, and the last few of the table.
local function kept_with(body, first)
  local last = first
  while last < #body do
    local under = body[last + 1][1].indented and last - first + 1 < MOST_KEPT
    if not (under or body[last].heading or last == #body - 1) then
      break
    end
    last = last + 1
  end
  return last - first + 1
end

-- A last column of no width holds the cells that tie rows together, and the notes to the last rows.
local function table_blocks(grid, notes)
  local columns = grid.shares:map(function(share) return ("%.4ffr, "):format(share) end)
  local blocks = pandoc.Blocks({ raw("#" .. (grid.small and "small-table" or "table") .. "(columns: (" .. table.concat(columns) .. "0pt), table.header(heavy-rule,") })
  for _, row in ipairs(grid.head) do
    add_row(blocks, row, "head-cell")
    blocks:insert(raw("tie(1),"))
  end
  blocks:insert(raw("light-rule),"))
  local tied = 0
  for i, row in ipairs(grid.body) do
    add_row(blocks, row, "body-cell")
    if i > tied then
      local rows = kept_with(grid.body, i)
      tied = i + rows - 1
      blocks:insert(raw(("tie(%d),"):format(rows + (tied == #grid.body and #notes > 0 and 1 or 0))))
    end
  end
  blocks:insert(raw("heavy-rule,"))
  if #notes > 0 then
    blocks:extend({ raw(("notes-cell(%d)["):format(#grid.shares)), common.div("note", notes), raw("],") })
  end
  return blocks .. { raw(")") }
end

M.inlines = {
  Span = function(span)
    return span.classes:includes("gap") and between("#gap[", span.content, "]") or nil
  end,
  Image = function(image)
    local width = (image.attributes.width or ""):match("^[%d.]+[%a%%]+$") or "px"
    local unit = width:match("[%a%%]+")
    return code(("#picture(%s, %s, %s)"):format(quoted(image.src),
      pandoc.List({ "in", "cm", "mm", "pt", "%" }):includes(unit) and width or "auto",
      quoted(pandoc.utils.stringify(image.caption))))
  end,
}

function M.float(parts)
  local blocks = pandoc.Blocks({ raw("#exhibit[") })
  if parts.caption then
    blocks:insert(pandoc.Plain(between("#exhibit-caption[", parts.caption, "]")))
  end
  blocks:extend(parts.grid and table_blocks(parts.grid, parts.notes) or { pandoc.Plain(between("#align(center)[", parts.picture, "]")) })
  if #parts.notes > 0 and not parts.grid then
    blocks:insert(common.div("note", parts.notes))
  end
  return blocks .. { raw(parts.id ~= "" and "] #label(" .. quoted(parts.id) .. ")" or "]") }
end

local function reference(entry)
  local inlines = pandoc.utils.blocks_to_inlines(entry.content)
  local first = inlines[1]
  if first and first.t == "Span" and first.classes:includes("csl-left-margin") then
    inlines:remove(1)
    return pandoc.Plain(between("#numbered-reference[", first.content, "]") .. between("[", inlines, "]"))
  end
  return pandoc.Plain(between("#reference[", inlines, "]"))
end

local text = {
  -- Pandoc leaves "- ", "+ " and "1. " unescaped at the start of a cell, where Typst reads a list.
  Str = function(str)
    return code((str.text:gsub("[!-/:-@[-`{-~]", "\\%0")))
  end,
}

local divs = {
  Div = function(div)
    local class = div.classes[1]
    if class == "csl-entry" then
      return reference(div)
    elseif class == "note" or class == "title-page" or class == "reference-list" then
      return pandoc.Blocks({ raw("#" .. class .. "[") }) .. div.content .. { raw("]") }
    end
  end,
}

function M.document(sheets, meta, settings)
  local blocks = pandoc.Blocks({})
  for i, sheet in ipairs(sheets) do
    blocks:insert(raw(("#pagebreak(weak: true)\n#set page(flipped: %s)"):format(sheet.wide)))
    for _, key in ipairs(i == 1 and { "title", "subtitle" } or {}) do
      if meta[key] then
        blocks:insert(pandoc.Plain(between("#paper-" .. key .. "[", pandoc.Inlines(meta[key]), "]")))
      end
    end
    blocks:extend(sheet.blocks)
  end
  local language, region = pandoc.utils.stringify(meta.lang or "en-US"):match("^(%a+)%-?(%a*)")
  meta.page = code(("(paper: %q, lang: %q, region: %s, line-numbers: %s, double-spacing: %s, title: %s)"):format(
    settings.a4 and "a4" or "us-letter", language, #region == 2 and quoted(region) or "none",
    settings.line_numbers, settings.double_spacing, quoted(pandoc.utils.stringify(meta.title or ""))))
  return pandoc.Pandoc(blocks:walk(divs):walk(text), meta)
end

return M
