-- A grid as a pandoc table, for the formats whose own writer draws it well.
local ALIGNMENTS = { left = "AlignLeft", center = "AlignCenter", right = "AlignRight" }

local function rows_of(rows)
  return rows:map(function(row)
    return pandoc.Row(row:map(function(cell)
      local content, classes = cell.content, pandoc.List({ cell.group and "spanner" })
      if cell.indented and FORMAT:match("html") then
        classes:insert(cell.indented == 2 and "subindented" or "indented")
      elseif cell.indented then
        content = pandoc.Inlines({ pandoc.Str(("\u{2003}"):rep(cell.indented)) }) .. content
      end
      if cell.align ~= "left" and #pandoc.utils.stringify(content) <= 36 then
        classes:insert("number")
      end
      return pandoc.Cell({ pandoc.Plain(content) }, ALIGNMENTS[cell.align], 1, cell.span, pandoc.Attr("", classes))
    end))
  end)
end

return function(grid, with_widths)
  local columns = grid.columns:map(function(align, i)
    return { ALIGNMENTS[align], with_widths and grid.shares[i] or nil }
  end)
  local body = { attr = pandoc.Attr(), body = rows_of(grid.body), head = {}, row_head_columns = 0 }
  return pandoc.Table(pandoc.Caption(), columns, pandoc.TableHead(rows_of(grid.head)), { body }, pandoc.TableFoot())
end
