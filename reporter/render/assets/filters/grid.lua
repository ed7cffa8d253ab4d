-- A table as rows of cells with spanning headers and column widths, ready for any format.
local stringify = pandoc.utils.stringify

local EM_SPACE = "\u{2003}"
local CHARACTER, PADDING = 4.7, 10 -- points, in 9-point type
local SMALL, LABEL = 8 / 9, 150 -- the type shrinks before the first column is left less than this
local ALIGNMENTS = { AlignCenter = "center", AlignRight = "right" }

local function cells_of(row, columns)
  local cells, column = pandoc.List(), 1
  for _, cell in ipairs(row.cells) do
    local content, span = pandoc.utils.blocks_to_inlines(cell.contents), cell.col_span
    -- Every look at an element is a call into pandoc, so the text is asked first.
    local text = #content > 0 and stringify(content) or ""
    local indented = nil -- or by 1 step, or 2
    while indented ~= 2 and text:sub(1, 3) == EM_SPACE and content[1].t == "Str" do
      content[1], text, indented = pandoc.Str(content[1].text:sub(4)), text:sub(4), (indented or 0) + 1
    end
    cells:insert({ content = content, text = text, span = span, indented = indented, align = columns[column] })
    column = column + span
  end
  return cells
end

local function take_group(cell)
  local group
  cell.content = cell.content:walk({
    Span = function(span)
      if span.attributes.group then
        group = span.attributes.group:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
        return span.content
      end
    end,
  })
  return group ~= "" and group or nil
end

local function spanning_row(header)
  local row, any = pandoc.List(), false
  for _, cell in ipairs(header) do
    local group = take_group(cell)
    if group and #row > 0 and row[#row].group == group then
      row[#row].span = row[#row].span + cell.span
    else
      row:insert({ content = pandoc.Inlines(group or {}), text = group or "", span = cell.span, align = "center", group = group })
    end
    any = any or group ~= nil
  end
  return any and row or nil
end

-- "(n = 403)" or "(95% CI)" goes under the column's name in one piece.
local function break_before_size(cell)
  if #cell.content == 1 and cell.content[1].content then
    local inner = { content = cell.content[1].content }
    break_before_size(inner)
    cell.content[1].content, cell.size = inner.content, inner.size
  end
  for i = #cell.content, 3, -1 do
    local inline = cell.content[i]
    if inline.t == "Str" and inline.text:match("^[(%[]") then
      local rest = stringify(pandoc.Inlines({ table.unpack(cell.content, i) }))
      if cell.content[i - 1].t == "Space" and rest:match("^[(%[].*[=%%].+[)%]]") then
        cell.content:insert(i, pandoc.LineBreak())
        cell.size = rest
      end
      return
    end
  end
end

-- No line ends within "(95% CI)", or just before a percent sign.
local function join_level(cell)
  if not (cell.text:find("[(%[]%d+%% ") or cell.text:find(" %%$")) then
    return
  end
  for i = 2, #cell.content do
    local before = cell.content[i - 1]
    local last = i == #cell.content - 1 and cell.content[i + 1].text == "%"
    if cell.content[i].t == "Space" and (last or before.t == "Str" and before.text:match("^[(%[]%d+%%$")) then
      cell.content[i] = pandoc.Str("\u{a0}")
    end
  end
  cell.text = stringify(cell.content)
end

local function length(text)
  local _, broad = text:gsub("[A-Zmw%%]", "")
  local _, narrow = text:gsub("[ .,()ijl]", "")
  local letters = text:find("[^ -~]") and pandoc.layout.real_length(text) or #text
  return (letters + 0.6 * broad - 0.35 * narrow) * CHARACTER + PADDING
end

-- What a cell needs: so that no word breaks; no number; no cell of the body; nothing at all.
local function needs(cell, in_header)
  local text, word = in_header and stringify(cell.content) or cell.text, 0
  for piece in text:gmatch("[^ ]+") do
    word = math.max(word, math.min(length(piece), 90))
  end
  local size = cell.size or ""
  local whole = math.max(length(text:sub(1, #text - #size)), length(size)) + 9 * (cell.indented or 0)
  if in_header then
    local bold = 1.1
    local least = math.max(word * bold, length(size))
    return { word * bold, least, least, math.max(least, length(text:sub(1, #text - #size)) * bold) }
  end
  return { word, math.min(whole, cell.align == "left" and 110 or 130), whole, whole }
end

-- Shares of the page width, and whether the type must be small.
-- The steps of `needs` are met in turn, as far as the room goes.
local function shares(grid, room)
  local steps = { {}, {}, {}, {} }
  for _, step in ipairs(steps) do
    for column = 1, #grid.columns do
      step[column] = 2 * PADDING
    end
  end
  for index, row in ipairs(grid.head .. grid.body) do
    local column = 1
    for _, cell in ipairs(row) do
      if cell.span == 1 then
        local least = 0
        for step, need in ipairs(needs(cell, index <= #grid.head)) do
          least = math.max(least, need)
          steps[step][column] = math.max(steps[step][column], least)
        end
      end
      column = column + cell.span
    end
  end
  local function total(widths)
    local sum = 0
    for _, width in ipairs(widths) do
      sum = sum + width
    end
    return sum
  end
  local small = total(steps[2]) - steps[2][1] + math.min(steps[3][1], LABEL) > room
  room = small and room / SMALL or room
  local widths = pandoc.List(steps[1])
  for step = 2, #steps do
    local wanted, left = total(steps[step]) - total(widths), room - total(widths)
    if wanted > 0 and left > 0 then
      for column, width in ipairs(widths) do
        widths[column] = width + (steps[step][column] - width) * math.min(1, left / wanted)
      end
    end
  end
  local sum = total(widths)
  local spare = math.max(0, room - sum)
  return widths:map(function(width) return (width + spare / #widths) / (sum + spare) end), small
end

return function(source, room)
  local grid = { head = pandoc.List(), body = pandoc.List() }
  grid.columns = pandoc.List(source.colspecs):map(function(spec) return ALIGNMENTS[spec[1]] or "left" end)
  for _, row in ipairs(source.head.rows) do
    local header = cells_of(row, grid.columns)
    grid.head:extend({ spanning_row(header) })
    header:map(break_before_size)
    grid.head:insert(header)
  end
  local rows = pandoc.List()
  for _, body in ipairs(source.bodies) do
    rows:extend(body.body)
  end
  for _, row in ipairs(rows .. source.foot.rows) do
    local cells = cells_of(row, grid.columns)
    if #cells > 1 and not cells:find_if(function(cell) return #cell.content > 0 end, 2) then
      cells[1].span = #grid.columns
      cells = pandoc.List({ cells[1] })
      cells.heading = true
    end
    cells:map(join_level)
    grid.body:insert(cells)
  end
  if not FORMAT:match("html") then -- a browser finds the widths itself
    grid.room, grid.shares, grid.small = room, shares(grid, room)
  end
  return grid
end
