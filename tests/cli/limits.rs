//! Each limit, met by the binary under a cap on memory and processor time; and memory that stays flat.

use crate::support::{LEDGE, Run, game, write};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

/// Short enough for a test of many endless loops.
const SHORT_TIME_LIMIT: &str = "0.2";
/// For tests of other limits, which a slow machine must have time to reach.
const LONG_TIME_LIMIT: &str = "300";

/// `ledge test`, killed if it takes 4 GiB of address space or five minutes of processor time.
fn capped(folder: &Path, time_limit: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 4194304 && ulimit -t 300 && exec \"$0\" test \"$1\"", LEDGE]).arg(folder);
    command.env("LEDGE_TIME_LIMIT", time_limit);
    command
}

/// Runs each of `bodies` as the `on_update` of a crowd. The step must fail with `error`, and a good save must mend it.
fn assert_refused(time_limit: &str, error: &str, bodies: &[&str]) {
    let scene = |body: &&str| {
        format!(
            r#"scene([=[{body}]=], function(t)
              local script = 'local hoard, Bomb = {{}}, entity("bomb", {{ body = "static" }})\nfunction Bomb:on_update() %s end'
              t:ok(t:edit("scripts/bomb.lua", script:format([=[{body}]=])))
              for _ = 1, 50 do world.spawn("bomb") end
              local why = t:fails(function() t:step(100) end, "{error}")
              t:ok(why:find("^scripts/bomb.lua:2: ") and why:find(" of bomb #"), why)
              t:ok(t:edit("scripts/bomb.lua", script:format("game.well = game.well or ('x'):rep(1 << 16) self:destroy()")))
              t:step()
              t:equal({{ #game.well, world.count("bomb") }}, {{ 1 << 16, 0 }})
            end)
            "#
        )
    };
    let folder = game(&[("tests/it.lua", &bodies.iter().map(scene).collect::<String>())]);
    assert_passed(folder.path(), time_limit, bodies.len());
}

/// A short limit is met twice: with the watchdog, and without it as on Windows and the web.
fn assert_passed(folder: &Path, time_limit: &str, scenes: usize) {
    let switches: &[&str] = if time_limit == SHORT_TIME_LIMIT { &["", "1"] } else { &[""] };
    for switch in switches {
        let run = Run::of(capped(folder, time_limit).env("LEDGE_NO_WATCHDOG", switch));
        run.expect(0, &[&format!("{scenes} passed, 0 failed")]);
    }
}

fn assert_stopped(bodies: &[&str]) {
    assert_refused(SHORT_TIME_LIMIT, "stopped at the time limit of 0.2 s", bodies);
}

#[test]
fn nothing_swallows_the_time_limit() {
    assert_stopped(&[
        "local function spin() return spin() end spin()",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do load(function() while true do end end) end",
        "self:start_task(function() while true do pcall(function() while true do end end) end end)",
        "local _ <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
        "local function both() pcall(both) pcall(both) end both()",
        "while true do self:after(9) end",
    ]);
}

#[test]
fn the_time_limit_reaches_searches() {
    assert_stopped(&[
        "string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')",
        "string.match(('a'):rep(99), ('a?'):rep(99) .. ('a'):rep(99) .. 'b')",
        "for _ in (' '):rep(1e6):gmatch('%s+x') do end",
        "string.gsub(('('):rep(1e6), '%b()', '')",
        "string.find(('a'):rep(3e6), ('a'):rep(1e6) .. 'b', 1, true)",
        "string.find(('a'):rep(3e6), ('a'):rep(1e6) .. ')')",
        "string.find(1234567890123456789, ('.?'):rep(90) .. 'x')",
        "string.gsub(('a'):rep(1e4), '', ('%0'):rep(1e6))",
        "while true do pcall(string.match, ('a b '):rep(1e3), '(.-) (.-) (.-) (.-);') end",
        "self:start_task(function() string.match(('a b '):rep(1e3), '(.-) (.-) (.-) (.-);') end)",
    ]);
}

#[test]
fn the_time_limit_reaches_luas_other_loops_and_the_engines() {
    let liar = "setmetatable({}, { __len = function() return 1 << 60 end })";
    assert_stopped(&[
        "table.move({}, 1, 1 << 60, 2)",
        &format!("table.insert({liar}, 1, 0)"),
        "local sparse = {} for bit = 61, 0, -1 do sparse[1 << bit] = 1 end while true do table.remove(sparse, 1) end",
        "table.concat(setmetatable({}, { __index = rawlen }), '', 1, 1 << 60)",
        "table.sort(setmetatable({}, { __len = function() return 1 << 60 end }))",
        "local text = ('x'):rep(1 << 12):rep(1 << 13) while true do local _ = text .. text end",
    ]);
}

#[test]
fn a_coroutine_that_ran_out_of_time_is_never_closed() {
    let scene = r#"scene("it", function(t)
      local function spin() while true do end end
      local thread = coroutine.create(function() local _ <close> = setmetatable({}, { __close = spin }) spin() end)
      t:fails(function() world.spawn("any", { on_spawn = function() coroutine.resume(thread) end }) end, "time limit")
      t:ok(select(2, coroutine.close(thread)):find("time limit"))
    end)"#;
    let folder = game(&[("scripts/a.lua", "entity('any')"), ("tests/it.lua", scene)]);
    assert_passed(folder.path(), SHORT_TIME_LIMIT, 1);
}

#[test]
fn timers_listeners_scripts_and_scenes_have_a_time_limit_too() {
    let scenes = r#"
      local function spin() while true do end end
      scene("timers", function(t)
        for _ = 1, 50 do world.spawn("any"):every(0, spin) end
        t:fails(function() t:step() end, "time limit of 0.2 s")
      end)
      scene("listeners that are the engine's own", function(t)
        on("fork", emit) on("fork", emit) on("end", math.abs)
        local names = {}
        for index = 1, 80 do names[index] = "fork" end
        names[81], names[82] = "end", 0
        on("level_start", function() emit(table.unpack(names)) end)
        t:fails(function() t:level(".") end, "time limit of 0.2 s")
      end)
      scene("a script", function(t)
        t:ok(select(2, t:edit("scripts/b.lua", "\nwhile true do end")):find("^scripts/b.lua:2: stopped at the time limit"))
      end)
      scene("a scene", function(t) t:fails(spin, "time limit of 1 s") end)"#;
    let folder = game(&[("scripts/a.lua", "entity('any')"), ("tests/it.lua", scenes)]);
    assert_passed(folder.path(), SHORT_TIME_LIMIT, 4);
}

#[test]
fn the_time_limit_is_2_s_unless_set() {
    let folder = game(&[("scripts/a.lua", "\nrepeat until false")]);
    Run::of(&mut capped(folder.path(), "")).expect(1, &["scripts/a.lua:2: stopped at the time limit of 2 s"]);
}

#[test]
fn the_time_for_which_a_process_is_suspended_does_not_use_up_the_limit() {
    let folder = game(&[("scripts/a.lua", "repeat until false")]);
    let mut children = ["", "1"].map(|switch| {
        capped(folder.path(), "3").env("LEDGE_NO_WATCHDOG", switch).stderr(Stdio::null()).spawn().unwrap()
    });
    let pause = "sleep 0.5 && kill -STOP $0 $1 && sleep 3 && kill -CONT $0 $1 && sleep 0.4";
    Run::of(Command::new("sh").args(["-c", pause]).args(children.iter().map(|it| it.id().to_string()))).expect(0, &[]);
    let ended = children.each_mut().map(|child| child.try_wait().unwrap());
    assert_eq!(children.each_mut().map(|child| child.wait().unwrap().code()), [Some(1); 2]);
    assert_eq!(ended, [None; 2]);
}

#[test]
fn a_game_that_fills_its_memory_recovers() {
    let fill = "for _, size in ipairs({ 1 << 14, 1 << 8, 1 }) do \
                  pcall(function() while true do hoard = { hoard, ('x'):rep(1 << 10):rep(size) } end end) \
                end while true do hoard = { hoard } end";
    assert_refused(LONG_TIME_LIMIT, "memory limit of 1 GiB", &[fill, "string.rep('x', 1 << 40)"]);
    let folder = game(&[("scripts/a.lua", "string.rep('x', 3 << 29)")]);
    Run::of(&mut capped(folder.path(), LONG_TIME_LIMIT)).expect(1, &["scripts/a.lua: ", "memory limit of 1 GiB"]);
}

#[test]
fn a_crowd_that_recurses_recovers() {
    assert_refused(
        LONG_TIME_LIMIT,
        "stack overflow",
        &["self:on_update()", "self.on_death = self.on_update self.health = 1 self:kill()"],
    );
}

#[test]
#[ignore = "makes a million entities; .ci/slow runs it"]
fn a_spawn_bomb_stops_at_the_limit_and_the_game_recovers() {
    assert_refused(LONG_TIME_LIMIT, "limit of 1,000,000 entities", &["world.spawn('bomb') world.spawn('bomb')"]);
}

#[test]
fn a_heap_of_entities_stops_at_the_limit_of_pairs() {
    let scene = r#"scene("it", function(t)
      for _ = 1, 50000 do world.spawn("any", { groups = "heap", collides_with = "heap" }) end
      t:fails(function() t:step() end, "limit of 4,000,000 touching pairs")
      for index, one in ipairs(world.all("any")) do if index > 2 then one:destroy() end end
      pcall(t.step, t)
      t:step()
      t:ok(world.first("any"):touching(world.all("any")[2]))
    end)"#;
    let folder = game(&[("scripts/a.lua", "entity('any', { body = 'static' })"), ("tests/it.lua", scene)]);
    Run::of(&mut capped(folder.path(), LONG_TIME_LIMIT)).expect(0, &["1 passed"]);
}

#[test]
fn content_that_is_too_large_is_refused_by_name() {
    let aliases: String =
        (1..30).map(|level| format!("k{level}: &k{level} [{}]\n", format!("*k{}, ", level - 1).repeat(9))).collect();
    let cases = [
        ("content/data/big.yaml", format!("k0: &k0 [x]\n{aliases}"), "alias"),
        ("content/data/big.yaml", format!("{}{}", "[".repeat(5000), "]".repeat(5000)), "nest"),
        ("content/levels/big.txt", "#".repeat(4001) + &"\n#".repeat(4000), "16,000,000 cells"),
        ("scripts/big.lua", " ".repeat((64 << 20) + 1), "64 MiB"),
        ("scripts/big.lua", format!("return {}", "{".repeat(5000)), "limit"),
    ];
    for (path, text, limit) in cases {
        let scene = "scene('it', function(t) t:ok(data('big')) t:load('big') end)";
        let folder = game(&[("tests/it.lua", scene), ("content/data/big.yaml", "")]);
        write(folder.path(), path, text);
        Run::of(&mut capped(folder.path(), LONG_TIME_LIMIT)).expect(1, &[path, limit]);
    }
}

const BUSY_GAME: &str = r#"
  local Spark = entity("spark", { groups = "spark", hits = "spark", initial_state = "lit", trail = { 1, 2 } })
  local Lit, ballast = Spark:add_state("lit"), ("x"):rep(1 << 14)
  function Lit:on_begin() self:after(999, "destroy") self:start_task(function() wait(999) end) end
  function Spark:on_reload() self.trail[1] = #ballast + #data("tuning") end
  on("update", function() return ballast end)"#;

/// The most memory, in KiB, that a scene takes to run `body` so many times.
fn peak_memory(body: &str, times: usize) -> usize {
    // It prints more than a pipe holds, and so is still there to be measured.
    let scene = format!(
        "scene('it', function(t) t:load('one') for round = 1, {times} do {body} t:step() end \
         t:ok(world.count('spark') > 0) print(('.'):rep(1 << 18)) end)"
    );
    let folder = game(&[
        ("scripts/spark.lua", BUSY_GAME),
        ("content/data/tuning.yaml", "[1, 2]"),
        ("content/levels/one.yaml", "legend: { s: spark }\nmap: |\n  s.s.s\n  #####"),
        ("tests/it.lua", &scene),
    ]);
    let mut child = capped(folder.path(), LONG_TIME_LIMIT).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout).trim_start_matches('.'));
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse().unwrap()
}

fn assert_flat(body: &str, times: usize) {
    let [few, many] = [times / 10, times].map(|times| peak_memory(body, times));
    println!("{few} KiB after {} rounds, {many} KiB after {times}", times / 10);
    assert!(many < few + 2048);
}

#[test]
fn memory_is_flat_over_1000_reloads() {
    assert_flat("t:edit('scripts/more.lua', 'error()') t:ok(t:edit('scripts/more.lua', 'game.n = ' .. round))", 1000);
}

#[test]
fn memory_is_flat_over_1000_level_starts() {
    assert_flat("t:load('one')", 1000);
}

#[test]
#[ignore = "slow; .ci/slow runs it"]
fn memory_is_flat_over_200_000_spawns_and_destroys() {
    assert_flat("for n = 1, 100 do world.spawn('spark', { x = round * 16, y = n * 16 }):destroy() end", 2000);
}
