---@meta
-- Text.

---@class TextOptions
---@field color? Color
---@field align? "left"|"center"|"right" What `x` is.
---@field width? number Wraps there.
---@field scale? integer
---@field shadow? Color
---@field outline? Color
---@field font? string A file under `content/fonts/`, without the extension.
---@field size? number The font's size in px.

---@param text string|number
---@param x number
---@param y number The top of the first line.
---@param options? TextOptions
function draw.text(text, x, y, options) end

---@param text string|number
---@param options? TextOptions
---@return number w
---@return number h
function draw.text_size(text, options) end
