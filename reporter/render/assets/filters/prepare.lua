-- Number the tables and figures, and resolve the references to them.
-- It runs before Quarto's own filters and leaves them nothing to restyle, so both engines make the same pages.
local common = dofile("assets/filters/common.lua")
local stringify = pandoc.utils.stringify

local KINDS = { tbl = "Table", fig = "Figure" }

-- Raw markup could fetch files, and would show in one format only. It is printed as typed.
local function literal(raw)
  if raw.format == "html" and raw.text:match("^<!%-%-.*%-%->%s*$") then
    return {}
  end
  return raw.t == "RawBlock" and pandoc.Para(raw.text) or pandoc.Inlines(raw.text)
end

local function without_attributes(element)
  local old = element.attributes
  for key in pairs(old) do
    if key:match("^quarto") or key:match("^__quarto") then
      return nil
    end
  end
  element.attributes = { group = old.group, width = old.width }
  return element
end

local contain = { RawInline = literal, RawBlock = literal }
for _, name in ipairs({ "Span", "Div", "Link", "Image", "Header", "Code", "CodeBlock", "Table", "Figure" }) do
  contain[name] = without_attributes
end

local function kind_of(id)
  local kind = id:match("^(%a+)%-")
  return KINDS[kind] and kind or nil
end

-- In a span, since Quarto makes a figure of its own from an image that stands alone.
local function picture(block)
  return pandoc.Para(pandoc.Span(pandoc.utils.blocks_to_inlines(block.t == "Figure" and block.content or { block })))
end

-- A table's or figure's body, caption and label, in whichever way it was written.
local function float_parts(block)
  local text, id = pandoc.utils.blocks_to_inlines, block.identifier
  if block.t == "Figure" then
    return picture(block), text(block.caption.long), id
  elseif block.t == "Table" then
    local caption = text(block.caption.long)
    -- Quarto's reader leaves a table's label at the end of its caption.
    local label = #caption > 0 and stringify(caption[#caption]):match("^{#(tbl%-[^ }]+)}$")
    if label then
      id, caption = label, pandoc.Inlines({ table.unpack(caption, 1, #caption - 2) })
    end
    block.caption, block.identifier = pandoc.Caption(), ""
    return block, caption, id
  elseif block.t == "Div" and kind_of(block.identifier) and #block.content > 0 then
    local body = block.content:remove(1)
    return body.t == "Table" and body or picture(body), text(block.content), id
  end
end

local function number_floats(doc)
  local counts, names = { tbl = 0, fig = 0 }, {}

  local function name(kind, use)
    local word = (doc.meta.crossref or {})[kind .. "-" .. use]
    word = word and stringify(word) or KINDS[kind]
    -- "Table S" runs into its number: Table S1.
    return (word:match(" S$") and word:sub(1, -3) .. " S" or word .. " ") .. counts[kind]
  end

  local function float(block)
    local body, caption, id = float_parts(block)
    if not body then
      return nil
    end
    local kind = kind_of(id)
    if kind then
      if names[id] then
        common.fail("two tables or figures are labelled " .. id .. ". Rename one.")
      end
      counts[kind] = counts[kind] + 1
      names[id] = name(kind, "prefix")
      caption = pandoc.Inlines(name(kind, "title") .. (#caption > 0 and ". " or "")) .. caption
    end
    local parts = #caption > 0 and { common.div("float-caption", pandoc.Para(caption)), body } or { body }
    -- Quarto would claim an identifier that starts with tbl- or fig-.
    return pandoc.Div(parts, { id = kind and "float-" .. id or "", class = "float" }), false
  end

  doc.blocks = doc.blocks:walk({ traverse = "topdown", Div = float, Table = float, Figure = float })
  return names
end

local function attach_notes(blocks)
  local kept = pandoc.Blocks({})
  for _, block in ipairs(blocks) do
    if common.has_class(block, "note") and common.has_class(kept[#kept], "float") then
      kept[#kept].content:insert(block)
    else
      kept:insert(block)
    end
  end
  return kept
end

local function resolver(names)
  return function(cite)
    local links, others = pandoc.Inlines({}), {}
    for _, citation in ipairs(cite.citations) do
      local id = citation.id
      if not kind_of(id) then
        table.insert(others, citation)
      elseif not names[id] then
        common.fail("@" .. id .. " names no table or figure in this document. Check its spelling.")
      else
        links:extend(pandoc.Inlines(#links > 0 and ", " or {}))
        links:extend(#citation.prefix > 0 and citation.prefix .. { pandoc.Space() } or {})
        links:insert(pandoc.Link(names[id], "#float-" .. id, "", { class = "float-link" }))
        links:extend(citation.suffix)
      end
    end
    if #links == 0 then
      return nil
    end
    -- Pandoc reads "@fig-a [@key]" as one citation.
    return #others > 0 and links .. { pandoc.Cite({}, others) } or links
  end
end

function Pandoc(doc)
  doc.blocks = doc.blocks:walk(contain)
  -- JATS has its own elements for tables, figures and references to them, which Quarto writes.
  if not FORMAT:match("jats") then
    local names = number_floats(doc)
    doc.blocks = doc.blocks:walk({ Blocks = attach_notes, Cite = resolver(names) })
  end
  return doc
end
