---@meta
-- Text.

---Part of a text, as `{ "key", color = "yellow" }`.
---@class TextSpan
---@field [1]? string|number
---@field text? string|number In place of the first item.
---@field color? Color

---@alias Text string|number|(string|number|TextSpan)[]

---@class TextOptions
---@field color? Color
---@field align? "left"|"center"|"right" What `x` is.
---@field width? number Wraps there.
---@field scale? integer
---@field shadow? Color
---@field outline? Color
---@field blend? Blend
---@field font? string A file under `content/fonts/`, without the extension, or `built_in`.
---@field size? number The font's size in px.
---@field smooth? boolean With false, each pixel is on or off.
---@field reveal? number Draws only that many characters.

---@param text Text
---@param x number
---@param y number The top of the first line.
---@param options? TextOptions
function draw.text(text, x, y, options) end

---@param text Text
---@param options? TextOptions
---@return number w
---@return number h
function draw.text_size(text, options) end
