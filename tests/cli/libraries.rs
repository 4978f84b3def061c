//! `vendor/` in the commands. What a library sees is in tests/engine/tests/vendor.lua.

use crate::support::{game, ledge};

#[test]
fn check_reports_broken_libraries_and_not_what_follows_from_them() {
    let folder = game(&[
        ("scripts/a.lua", "require('loud').start()\non('update', function() require('late') end)"),
        ("scripts/b.lua", "entiy('crab')"),
        ("vendor/loud.lua", "\nerror('no')"),
        ("vendor/late/init.lua", "return = 1"),
        ("vendor/unused.lua", "return 1LL"),
    ]);
    let found = ["vendor/loud.lua:2: no", "vendor/late/init.lua:1: unexpected", "scripts/b.lua:1: undefined"];
    ledge("check", folder.path(), &[]).expect(1, &found).expect(1, &["unused.lua:1: hint: ", "3 errors, 0 warnings"]);
}

#[test]
fn a_game_that_leans_on_a_library_replays() {
    let library = "local set, noise = setmetatable({}, { __mode = 'k' }), math.random(100)
        return function()
          set[{ n = math.random(100) }], set[function() end] = true, false
          local sum = noise
          for item, counts in pairs(set) do sum = counts and (sum * 31 + item.n) % 1000003 or sum + 1 end
          return sum
        end";
    let folder = game(&[
        ("vendor/stir.lua", library),
        ("scripts/a.lua", "local stir = require('stir') on('update', function() game.sum = stir() end)"),
        ("content/levels/yard.txt", "#"),
    ]);
    let file = folder.path().join("run.rec");
    let file = file.to_str().unwrap();
    ledge("play", folder.path(), &["--headless", "--ticks", "120", "--record", file]).expect(0, &[]);
    ledge("replay", folder.path(), &["--file", file]).expect(0, &["120 ticks (2.0 s) played as"]);
}
