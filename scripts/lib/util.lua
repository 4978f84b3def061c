-- Small questions about numbers and timers that many scripts ask.
local util = {}

---@param value number
---@param least number
---@param most number
---@return number
function util.clamp(value, least, most)
  return math.max(least, math.min(value, most))
end

---The `facing` that goes with a speed to the right; for 0, 1.
---@param vx number
---@return integer
function util.facing(vx)
  return vx < 0 and -1 or 1
end

---Whether a timer has been started, and has not yet run out.
---@param timer Timer?
---@return boolean
function util.running(timer)
  return timer ~= nil and timer.active
end

return util
