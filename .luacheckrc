std = "lua54"
max_line_length = 120
-- Libraries are other people's, and written for other Luas.
exclude_files = { "target", "**/vendor" }
self = false

local game = {
  read_globals = {
    "camera", "data", "draw", "emit", "entity", "input", "inspect", "mask", "on", "particles", "pause_here", "save",
    "sound", "wait", "wait_until",
  },
  globals = { "camera", "game", "window", "world" },
}

stds.ledge = game
stds.ledge_scene = { read_globals = { "scene" } }

files["**/scripts"] = { std = "lua54+ledge" }
files["scripts"] = { std = "lua54+ledge" }
files["tests"] = { std = "lua54+ledge+ledge_scene" }
files["**/tests"] = { std = "lua54+ledge+ledge_scene" }

-- Kept as they were written: one reads an undefined global on purpose.
files["tests/acceptance"] = { max_line_length = false, read_globals = { "undefined_thing" } }

-- Definitions for editors: they declare the globals, and their functions are empty.
files["editor/lua"] = { allow_defined_top = true, ignore = { "131", "21.", "241" } }
