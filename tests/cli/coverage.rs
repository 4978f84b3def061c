//! `ledge test --coverage`.

use crate::support::{LEDGE, Run, game};
use std::collections::BTreeMap;
use std::process::Command;

/// Runs one scene. Returns the run, and the lcov file's count for each line of `scripts/a.lua`.
fn covered(script: &str, body: &str, args: &[&str], time_limit: &str) -> (Run, BTreeMap<usize, u64>) {
    let scene = format!("scene('it', function(t) {body} t:ok(1) end)");
    let folder = game(&[("scripts/a.lua", script), ("scripts/empty.lua", ""), ("tests/it.lua", &scene)]);
    let mut command = Command::new(LEDGE);
    command.current_dir(folder.path()).env("LEDGE_TIME_LIMIT", time_limit);
    let run = Run::of(command.args(["test", "--coverage", "out/lcov.info"]).args(args));
    let lcov = std::fs::read_to_string(folder.path().join("out/lcov.info")).expect(&run.stderr);
    let pairs = lcov.lines().filter_map(|line| line.strip_prefix("DA:")?.split_once(','));
    let counts: BTreeMap<_, u64> = pairs.map(|(line, times)| (line.parse().unwrap(), times.parse().unwrap())).collect();
    let (found, hit) = (counts.len(), counts.values().filter(|&&times| times > 0).count());
    let end = format!("LF:{found}\nLH:{hit}\nend_of_record\nTN:\nSF:scripts/empty.lua\nLF:0\nLH:0\nend_of_record\n");
    assert!(lcov.starts_with("TN:\nSF:scripts/a.lua\n") && lcov.ends_with(&end), "{lcov}");
    (run, counts)
}

/// Each line that ends in `-- N` must have run N times, and no other may be listed.
#[track_caller]
fn check(script: &str, body: &str, args: &[&str]) -> Run {
    let marked = |(number, line): (usize, &str)| Some((number, line.rsplit_once("-- ")?.1.parse().ok()?));
    let (run, counts) = covered(script, body, args, "60");
    run.expect(0, &[]);
    assert_eq!(counts, (1..).zip(script.lines()).filter_map(marked).collect());
    run
}

#[test]
fn every_line_with_code_is_listed_whether_or_not_it_runs() {
    let script = "#!/usr/bin/env lua
        function Sign(n, ...) -- 1
          if n < 0 then -- 3
            return -1.5 -- 0
          else
            return 1 << 40, 'up' -- 3
          end -- the end
        end
        -- Never called.
        function Maker() -- 1
          return function()
            print('within') -- 0
          end
        end
        function Idle() return true end -- 0
        function Busy() return nil end -- 2
    ";
    let run = check(script, "Sign(1) Sign(2) Sign(3) Busy() Busy()", &[]);
    let table = " 62%         5/8 scripts/a.lua      not run: 4, 12-15\n100%         0/0 scripts/empty.lua\n";
    run.expect(0, &[table, " 62%         5/8 lines in all\n1 passed, 0 failed\n"]);
}

#[test]
fn handlers_tasks_and_coroutines_count() {
    let script = "local Bee = entity('bee')
        function Bee:on_spawn()
          self:start_task(function()
            wait(0.05)
            self.woke = true
            wait(60)
            self.late = true
          end)
        end
        function Bee:on_update()
          coroutine.wrap(function()
            coroutine.yield()
            self.resumed = true
          end)()
        end
    ";
    let (run, counts) = covered(script, "world.spawn('bee') t:step(10)", &[], "60");
    run.expect(0, &[]);
    assert_eq!([4, 5, 6, 7, 12, 13].map(|line| counts[&line]), [1, 1, 1, 0, 10, 0]);
}

#[test]
fn long_files_and_long_gaps_keep_their_line_numbers() {
    let script = format!("X = 0 -- 1\r\n{}{}", "\r\n".repeat(300), "X = X + 1 -- 1\r\n".repeat(300));
    check(&script, "", &[]);
}

#[test]
fn runs_add_up_and_drawing_counts_once() {
    let script = "function Hud() -- 3\n local _ = 1 -- 6\n end\n on('draw_hud', Hud) -- 3";
    check(script, "t:step()", &["--draw", "--repeat", "3"]);
}

#[test]
fn an_edited_file_stops_counting() {
    let script = "function F() -- 1\n X = 1 -- 0\n end";
    check(script, r"t:edit('scripts/a.lua', 'function F()\n X = 2\n end') F()", &[]);
}

#[test]
fn the_time_limit_still_holds_and_a_long_call_loses_no_lines() {
    let script = "function Spin()\n while true do end\n end\n function After()\n X = 1\n end";
    for spin in ["Spin", "function() coroutine.wrap(Spin)() end"] {
        let body = format!("on('update', {spin}) t:fails(function() t:step() end, 'time limit') After()");
        let (run, counts) = covered(script, &body, &[], "0.5");
        run.expect(0, &["1 passed"]);
        assert!(counts[&2] > 100 && counts[&5] == 1, "{counts:?}");
    }
    check("X = 0 -- 1\n while X < 1e6 do -- 1000001\n X = X + 1 -- 1000000\n end", "", &[]);
}
