-- Directions, by name and between entities.
local vector = {}

local DIAGONAL = math.sqrt(0.5)
local DIRECTIONS = {
  up = { 0, -1 },
  down = { 0, 1 },
  left = { -1, 0 },
  right = { 1, 0 },
  up_left = { -DIAGONAL, -DIAGONAL },
  up_right = { DIAGONAL, -DIAGONAL },
  down_left = { -DIAGONAL, DIAGONAL },
  down_right = { DIAGONAL, DIAGONAL },
}

---The unit vector called `name`, such as "up" or "down_left".
---@param name string
---@return number dx, number dy
function vector.named(name)
  local direction = DIRECTIONS[name] or error(("%q is no direction"):format(name), 2)
  return direction[1], direction[2]
end

---The unit vector from one centre to another (up, if they coincide), and the distance in px.
---@param from Entity
---@param to Entity
---@return number dx, number dy, number distance
function vector.between(from, to)
  local dx, dy = to.center_x - from.center_x, to.center_y - from.center_y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance == 0 then return 0, -1, 0 end
  return dx / distance, dy / distance, distance
end

---1 if `to` is on the right of `from`, else -1.
---@param from Entity
---@param to Entity
---@return integer
function vector.side(from, to)
  return to.center_x >= from.center_x and 1 or -1
end

return vector
