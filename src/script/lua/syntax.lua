-- Compiling the game's files. Lua shows a character that it cannot read as one byte, `<\226>`, so this names it.
local engine = ...

local format, match, sub = string.format, string.match, string.sub

-- What word processors, web pages and input methods put in place of Lua's own signs: its name, what to type, which.
local LOOKALIKES = {
  { "a curly quote", 'a straight quote, "', "“”„‟«»″〝〞「」" },
  { "a curly quote", "a straight quote, '", "‘’‚‛‹›′´ʼ" },
  { "a dash", "- for a minus, or -- for a comment", "‐‑‒–—―−﹣ー" },
  { "an ellipsis", "...", "…" },
  { "a full stop of another script", ".", "。｡۔।" },
  { "a comma of another script", ",", "、､،" },
  { "a semicolon of another script", ";", "\u{37E}؛" },
  { "a multiplication sign", "*", "×·∙⋅∗" },
  { "a division sign", "/", "÷∕⁄" },
  { "a mathematical sign", "<=", "≤" },
  { "a mathematical sign", ">=", "≥" },
  { "a mathematical sign", "~=", "≠" },
  { "a Greek letter", "math.pi", "π" },
  { "a tilde of another script", "~", "˜∼〜" },
  { "a bracket of another script", "[", "【〔" },
  { "a bracket of another script", "]", "】〕" },
  { "a non-breaking space", "an ordinary space", "\u{A0}\u{2007}\u{202F}" },
  { "a full-width space", "an ordinary space", "\u{3000}" },
  { "a line separator", "an ordinary line end", "\u{85}\u{2028}\u{2029}" },
}

local FULL_WIDTH_OFFSET = 0xFEE0

local function is_invisible(code)
  return code < 0x20 or code >= 0x7F and code <= 0x9F or code == 0xAD or code >= 0x200B and code <= 0x200F
    or code >= 0x202A and code <= 0x202E or code >= 0x2060 and code <= 0x206F or code >= 0xFE00 and code <= 0xFE0F
    or code == 0xFEFF
end

--- What a character is, and what to do about it.
---@param code integer
---@return string what
---@return string advice
local function identify(code)
  for _, kind in ipairs(LOOKALIKES) do
    if string.find(kind[3], utf8.char(code), 1, true) then return kind[1], "type " .. kind[2] end
  end
  if code >= 0xFF01 and code <= 0xFF5E then
    return "a full-width form", "type " .. string.char(code - FULL_WIDTH_OFFSET)
  elseif code >= 0x2000 and code <= 0x200A or code == 0x205F or code == 0x1680 then
    return "a typesetter's space", "type an ordinary space"
  elseif is_invisible(code) then
    return "an invisible character", "delete it"
  end
  return "a character", "use it only in a string or a comment; a name is made of A to Z, a to z, digits and _"
end

---@param code integer
---@return string
local function explain(code)
  local what, advice = identify(code)
  local shown = is_invisible(code) and "" or match(what, "space$") and "" or utf8.char(code) .. ", "
  return format("Lua cannot read %s (%sU+%04X): %s", what, shown, code, advice)
end

--- Where compiling stopped: the length of the shortest start of `source` that fails in the same way.
local function place_of_error(source, name, message)
  local low, high = 1, #source
  while low < high do
    local middle = (low + high) // 2
    if select(2, load(sub(source, 1, middle), name, "t")) == message then high = middle else low = middle + 1 end
  end
  return low
end

--- Raises an error at the file's line if it does not compile.
---@param path string
---@param environment table?
---@return function
function engine.compile(path, environment)
  local name, compiled = "@" .. path, engine.compiled(path)
  if compiled then return load(compiled, name, "b", environment) or error("not enough memory", 0) end
  -- Some editors start a script with a "#!" line, which only Lua's own file loader skips.
  local source = string.gsub(engine.source_of(path), "^#!", "--", 1)
  local chunk, message = load(source, name, "t", environment)
  if chunk then
    engine.keep_compiled(path, string.dump(chunk))
    return chunk
  end
  local failure = engine.describe(message)
  failure.file, failure.line = path, failure.file == path and failure.line or nil
  -- Nesting past the limit comes back described already.
  if type(message) == "string" and match(message, " near '<\\%d+>'$") then
    local at = place_of_error(source, name, message)
    failure.message = explain(utf8.codepoint(source, at))
    failure.column = utf8.len(match(sub(source, 1, at - 1), "^.*\n(.*)") or sub(source, 1, at - 1)) + 1
  elseif match(failure.message, "^unfinished string near ") then
    local text = failure.message
    local quote = match(text, "^unfinished string near '(.)")
    local curly = quote == '"' and (match(text, "”") or match(text, "“")) or quote == "'" and match(text, "’")
    if curly then failure.message = format("%s: a curly quote (%s) ends no string: type %s", text, curly, quote) end
  end
  error(failure, 0)
end
