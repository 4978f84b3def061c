scene("tables: a scene may ask for a weak table, which keeps everything", function(t)
  local cache = setmetatable({ {} }, { __mode = "v" })
  for _ = 1, 40 do local _ = ("x"):rep(1 << 9):rep(1 << 9) end
  t:ok(cache[1])
end)
