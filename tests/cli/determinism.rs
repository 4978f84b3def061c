//! The same files, seed and input give the same game in every process.

use crate::support::{game, ledge};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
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

/// Tables of each sort that has a history, and the keys that go into each. `T` and `K` stand for them in a statement.
const TABLES: &[(&str, &str)] = &[
    ("list", "math.random(16)"),
    ("game.list", "math.random(16)"),
    ("mixed", "either(math.random(12), 'k' .. math.random(6))"),
    ("mixed", "either(math.random(12), ('long'):rep(20) .. math.random(6))"),
    ("set", "either(math.random(12), objects[math.random(#objects)])"),
    ("set", "either(newest().bag, data('d' .. math.random(3)))"),
    ("weak", "either(math.random(12), { n = math.random(99) })"),
    ("newest()", "either(math.random(8), 'k' .. math.random(3))"),
    ("newest().bag", "math.random(8)"),
];

const STATEMENTS: &[&str] = &[
    "local t, key = T, K t[key] = not t[key] or nil",
    "local t = T for _ = 1, 6 do local key = K t[key] = not t[key] or nil end note(#t)",
    "rawset(T, K, either(1, nil))",
    "T[#T + 1] = 1",
    "T[#T] = nil",
    "table.remove(T)",
    "note(T[K])",
    "note(select('#', table.unpack(T)))",
    "note((next(T)))",
    "note((next(T, K)))",
    "local t = T for _ = 1, 4 do note((next(t, K))) note(#t) end",
    "local t = T cursors[t] = next(t, cursors[t]) note(cursors[t])",
    "for key in pairs(T) do note(key) end",
    "local t = T for key in next, t do note(key) t[key] = either(t[key], nil) end",
    "objects[math.random(#objects)] = either({ n = world.tick }, function() return world.tick end)",
    "objects[math.random(#objects)] = either(coroutine.create(note), either(math.floor, type))",
];

const TABLES_SCRIPT: &str = r#"
entity("mote", { body = "static", bag = { 1, 2, 3, 4, 5, 6, 7, 8 } })
local list, mixed, set, cursors = { 1, 2, 3, 4, 5, 6, 7, 8 }, {}, {}, {}
local weak, objects, mote = setmetatable({}, { __mode = "kv" }), { {}, {}, {}, {}, print }, nil
game.list, game.sum = { 1, 2, 3, 4, 5, 6, 7, 8 }, 0
local function newest() return mote end
local function either(a, b) if math.random(2) == 1 then return a end return b end
local function note(value)
  for _, byte in ipairs({ tostring(value):byte(1, -1) }) do game.sum = (game.sum * 31 + byte) % 1000000007 end
end
on("level_start", function() mote = world.spawn("mote") end)
on("update", function()
  for _ = 1, 3 do
    STATEMENTS
  end
  for _, t in ipairs({ list, game.list, mixed, set, weak, mote }) do note(#t) end
  if world.tick % 8 == 0 then mote = world.spawn("mote") end
end)
on("draw_hud", function()
  for _, t in ipairs({ list, game.list, mixed, set, weak, mote, mote.bag, data("d3"), data("d2") }) do
    local _ = { #t, t[7], rawget(t, 13), next(t), next(t, 3), tostring(t), table.unpack(t) }
    for _ in pairs(t) do end
  end
end)
"#;

/// What a scene does between ticks, none of which may change play. The long text drives the collector.
const DISTURBANCES: &[&str] = &[
    "",
    "t:pixel(0, 0)",
    "if tick % 7 == 0 then t:pixel(0, 0) t:pixel(0, 0) end",
    "for _ = 1, 3 do local _ = ('x'):rep(1 << 10):rep(1 << 9) end",
    "for _ = 1, tick * 10 do local _ = {} end",
    "t:hash() local _ = #game.list, next(game.list)",
];

#[test]
fn scripts_over_tables_play_alike_however_they_are_drawn_or_collected() {
    let scene = |between: &&str| {
        format!(
            "scene([[with {between} ]], function(t) t:level('#') for tick = 1, 48 do t:step() {between} end \
             print('sum ' .. game.sum .. ' ' .. t:hash()) t:ok(game.sum > 0) end)\n"
        )
    };
    let scenes: String = DISTURBANCES.iter().map(scene).collect();
    let statement = (prop::sample::select(STATEMENTS), prop::sample::select(TABLES))
        .prop_map(|(code, (table, key))| format!("do {} end", code.replace('T', table).replace('K', key)));
    let check = |statements: Vec<String>| {
        let script = TABLES_SCRIPT.replace("STATEMENTS", &statements.join("\n"));
        let mut files = vec![("scripts/a.lua", &*script), ("tests/it.lua", &*scenes)];
        files
            .extend(["content/data/d1.yaml", "content/data/d2.yaml", "content/data/d3.yaml"].map(|path| (path, "[1]")));
        let run = ledge("test", game(&files).path(), &[]);
        let sums: Vec<_> = run.expect(0, &[]).stdout.lines().filter(|line| line.starts_with("sum ")).collect();
        prop_assert_eq!(&sums, &vec![sums[0]; DISTURBANCES.len()]);
        Ok(())
    };
    // PROPTEST_CASES asks for a longer run.
    let cases = std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    TestRunner::new(Config { max_shrink_iters: 40, ..config })
        .run(&prop::collection::vec(statement, 10..30), check)
        .unwrap();
}

#[test]
fn test_with_draw_finds_drawing_that_changes_play() {
    let run = |script: &str, args: &[&str]| {
        let script = format!("local frames = 0 entity('mote', {{ body = 'static' }})\n{script}");
        let scene = "\nscene('it', function(t) t:level('#') t:ok(world.spawn('mote')) t:step(20) end)";
        ledge("test", game(&[("scripts/a.lua", &script), ("tests/it.lua", scene)]).path(), args)
    };
    let counts = "on('draw_hud', function() frames = frames + 1 end) ";
    let leaks = format!("{counts} on('update', function() game.late = frames > 5 end)");
    run(counts, &["--draw"]).expect(0, &["1 passed"]);
    run(&leaks, &[]).expect(0, &["1 passed"]);
    run(&leaks, &["--draw"]).expect(1, &["tests/it.lua:2: drawing has changed the game by tick 6"]);
    run("on('draw_hud', function() world.first('mote').seen = true end)", &["--draw"]).expect(1, &["has changed"]);
    run("on('draw_hud', function() error('no ink') end)", &["--draw"]).expect(1, &["scripts/a.lua:2: no ink"]);
}
