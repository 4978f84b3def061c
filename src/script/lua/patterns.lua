-- The sandbox's searches. The time limit cannot stop Lua's own, so one that might be long is rehearsed first.
local engine = ...

local strings, rehearse, type = engine.string, engine.rehearse, type
local find, gmatch, gsub, match = string.find, string.gmatch, string.gsub, string.match

-- A few milliseconds of matching.
local QUICK_STEPS = 1 << 22
local MOST_EXPANSIONS = 1 << 27

local function count_of(pattern, text) return select(2, gsub(text, pattern, "")) end

-- The longest text in which a pattern is sure to be quick. Each repetition can multiply the work by its length.
local quick_length = engine.memo(function(pattern)
  if type(pattern) ~= "string" or #pattern > 200 then return -1 end
  local loops = 1 + count_of("[-+*?]", pattern) + count_of("%%[b%d]", pattern)
  return (QUICK_STEPS / (#pattern + 1)) ^ (1 / loops) - 2
end)

local function is_quick(text, pattern) return type(text) == "string" and #text <= quick_length[pattern] end

function strings.find(text, pattern, init, plain)
  if not is_quick(text, pattern) then rehearse(plain and "plain" or "find", text, pattern, init) end
  return find(text, pattern, init, plain)
end

function strings.match(text, pattern, init)
  if not is_quick(text, pattern) then rehearse("match", text, pattern, init) end
  return match(text, pattern, init)
end

function strings.gmatch(text, pattern, init)
  local next_match, kind = gmatch(text, pattern, init), "gmatch"
  if is_quick(text, pattern) then return next_match end
  return function()
    local last = rehearse(kind, text, pattern, init)
    if last then kind, init = "gmatch again", last + 1 end
    return next_match()
  end
end

function strings.gsub(text, pattern, replacement, most)
  local is_long = type(replacement) == "string" and #replacement > 16
  if is_long or not is_quick(text, pattern) then
    local matches = rehearse("gsub", text, pattern, most) or 0
    -- Empty captures take time to expand, and no memory.
    local is_vast = is_long and matches * #replacement > MOST_EXPANSIONS
    if is_vast and matches * count_of("%%", replacement) > MOST_EXPANSIONS then engine.fail("%s", engine.overtime()) end
  end
  return gsub(text, pattern, replacement, most)
end
