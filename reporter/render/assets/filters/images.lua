-- Give each image the file that suits the output format, and refuse any that lies outside the folder.
local common = dofile("assets/filters/common.lua")

local IMAGE_TYPES = { html = "svg", typst = "svg", latex = "pdf" }

local function exists(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close()
end

function Image(image)
  local path = image.src:gsub("%%20", " ")
  if path:match("[:%%]") or path:match("^[/\\]") or ("/" .. path):match("[/\\]%.%.[/\\]") then
    common.fail("the image " .. path .. " is outside the folder. Copy it in and give its relative path.")
  end
  local typed = path .. "." .. (IMAGE_TYPES[FORMAT:match("^%a+")] or "png")
  image.src = exists(typed) and typed or path
  if not exists(image.src) then
    common.fail("the image " .. path .. " was not found. Check its name.")
  end
  return image
end
