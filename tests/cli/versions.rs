//! What `api` in `game.yaml` turns on, and what a game that leaves it low is told.

use crate::support::{game, ledge};

const SCRIPT: &str =
    "entity('box', { size = { 8, 8 } })\nentity('belt', { body = 'static', solid = true, surface_vx = 60 })";
const LEVEL: &str = "map: |\n  b.b\n  >.=\nlegend:\n  b: box\n  '=': belt\n  '>': { tile: solid, surface_vx: 60 }";

#[test]
fn a_name_of_api_2_gets_a_hint_under_api_1_and_fails_no_check() {
    let check = |settings| {
        let files = [("content/game.yaml", settings), ("scripts/a.lua", SCRIPT), ("content/levels/a.yaml", LEVEL)];
        ledge("check", game(&files).path(), &["--strict"])
    };
    check("api: 1")
        .expect(0, &["scripts/a.lua:2: hint: the engine's \"surface_vx\"", "a.yaml:7: hint: a tile's surface_vx"]);
    let raised = check("api: 2");
    assert!(!format!("{}{}", raised.stdout, raised.stderr).contains("hint"));
    raised.expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn raising_api_in_play_starts_the_conveyors_and_lowering_it_stops_them() {
    let scene = "scene('it', function(t)
        t:load('a')
        local on_tile, on_belt = table.unpack(world.all('box'))
        for _, step in ipairs({ { 1, 0 }, { 2, 3 }, { 1, 3 } }) do
          t:ok(t:edit('content/game.yaml', 'api: ' .. step[1]))
          t:step(3)
          t:equal({ on_tile.x, on_belt.x, on_belt.ground.surface_vx }, { 4 + step[2], 36 + step[2], 60 })
        end
    end)";
    let folder = game(&[("scripts/a.lua", SCRIPT), ("content/levels/a.yaml", LEVEL), ("tests/it.lua", scene)]);
    ledge("test", folder.path(), &[]).expect(0, &["1 passed, 0 failed"]);
}
