//! The same files, seed and input give the same game in every process.

use crate::support::{game, ledge};
use std::path::Path;

/// Feeds everything that differs between two runs of plain Lua into the state of play.
const SCRIPT: &str = r##"
local Mote = entity("mote", { size = { 6, 6 }, groups = "mote", collides_with = "mote", met = {} })
game.log = ""

local function note(value)
  game.log = (game.log .. tostring(value)):sub(-400)
  game.sum = ((game.sum or 0) * 31 + #game.log + game.log:byte(-1)) % 1000003
end

function Mote:on_spawn() self:every(math.random(), "think") end
function Mote:on_wall(impact) self.vx = -impact.vx end
function Mote:on_enter(other) self.met[other] = world.tick end
function Mote:think()
  self.vx, self.vy = math.random(-90, 90), -math.random() * 200
  for other, tick in pairs(self.met) do note(other) note(tick) end
  note(next(self.met))
end

on("update", function()
  local mixed, ranked = {}, {}
  for _ = 1, 40 do
    local key = math.random(30)
    mixed[key], mixed["k" .. math.random(30)] = math.random(3) > 1 or nil, math.random(3) > 1 or nil
    note(#mixed)
  end
  for key in pairs(mixed) do note(key) end
  for key in next, mixed do note(key) end
  for index = 1, world.tick % 30 == 0 and 300 or 0 do ranked[index] = { rank = index // 100, index = index } end
  table.sort(ranked, function(a, b) return a.rank > b.rank end)
  for _, item in ipairs(ranked) do note(item.index) end
  note(("%s %s %s"):format({}, note, coroutine.create(note)))
  if world.tick == 120 then print("sum " .. game.sum) end
end)
"##;

const LEVEL: &str = "legend: { m: mote }\nmap: |\n  #m.m.m#\n  #.m.m.#\n  #######\n";

const SCENE: &str = "scene('it', function(t) t:load('pit') t:step(120) print('hash ' .. t:hash()) t:ok(game.sum) end)";

fn line(folder: &Path, command: &str, args: &[&str], start: &str) -> String {
    let run = ledge(command, folder, args);
    assert_eq!(run.expect(0, &[start]).stderr, "");
    run.stdout.lines().find(|line| line.starts_with(start)).unwrap().to_owned()
}

fn pit() -> tempfile::TempDir {
    game(&[("scripts/mote.lua", SCRIPT), ("content/levels/pit.yaml", LEVEL), ("tests/it.lua", SCENE)])
}

#[test]
fn separate_processes_reach_the_same_hash() {
    let hashes: Vec<_> = (0..4).map(|_| line(pit().path(), "test", &[], "hash ")).collect();
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
}

#[test]
fn play_agrees_with_a_scene_and_follows_the_seed() {
    let folder = pit();
    let play = |seed| line(folder.path(), "play", &["--headless", "--ticks", "120", "--seed", seed], "sum ");
    // A change here breaks every recording that players have kept.
    assert_eq!(line(folder.path(), "test", &[], "sum "), "sum 51471");
    assert_eq!(play("0"), "sum 51471");
    assert_ne!(play("1"), play("0"));
}
