//! `ledge test`: listing, sharding, watching, seeds, warnings, drawing, JUnit XML and screenshots.

use crate::support::{LEDGE, Run, game, ledge, write};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

const FIVE: (&str, &str) = ("tests/it.lua", "for n = 1, 5 do scene('s' .. n, function(t) t:ok(n ~= 4) end) end");

#[test]
fn shards_share_out_every_scene_once() {
    let folder = game(&[FIVE]);
    let listed = |shard| {
        let run = ledge("test", folder.path(), &["--list", "--shard", shard]);
        run.expect(0, &[]).stdout.replace("tests/it.lua:1: ", "").replace('\n', " ")
    };
    assert_eq!(["1/1", "1/2", "2/2", "6/6"].map(listed), ["s1 s2 s3 s4 s5 ", "s1 s3 s5 ", "s2 s4 ", ""]);
    ledge("test", folder.path(), &["--shard", "1/2"]).expect(0, &["3 passed, 0 failed"]);
    for shard in ["0/2", "3/2", "1/0", "1", "a/b"] {
        ledge("test", folder.path(), &["--shard", shard]).expect(2, &["K from 1 to N"]);
    }
}

#[test]
fn junit_keeps_any_text_and_counts_files_that_do_not_load() {
    let odd = r#"scene('<a> & "é"\n', function(t) print('\0]]>') t:ok(false, '</failure>') end)"#;
    let folder = game(&[FIVE, ("tests/odd.lua", odd), ("tests/broken.lua", "scene(")]);
    let report = folder.path().join("out/report.xml");
    let run = || {
        ledge("test", folder.path(), &["--junit", report.to_str().unwrap()]).expect(1, &[]);
        std::fs::read_to_string(&report).unwrap()
    };
    let xml = run();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let counts = ["tests", "failures", "errors"].map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(counts, ["7", "2", "1"]);
    let case = document.descendants().find(|node| node.attribute("name") == Some("<a> & \"é\"\n")).unwrap();
    assert!(case.first_element_child().unwrap().text().unwrap().starts_with("tests/odd.lua:1: </failure>"));

    write(folder.path(), "scripts/a.lua", "x = = 1");
    assert!(run().contains(r#"tests="1" failures="0" errors="1""#));
}

#[test]
fn a_failure_leaves_a_screenshot_until_it_passes() {
    let scene = |passes: bool| format!("scene('../Up: a/b', function(t) t:level('##') t:ok({passes}) end)");
    let folder = game(&[("tests/it.lua", &scene(false))]);
    let picture = folder.path().join("test-failures").join("it").join("1-up-a-b.png");
    ledge("test", folder.path(), &[]).expect(1, &[&format!("screenshot: {}", picture.display())]);
    assert!(std::fs::read(&picture).unwrap().starts_with(b"\x89PNG"));
    write(folder.path(), "tests/it.lua", scene(true));
    ledge("test", folder.path(), &[]).expect(0, &[]);
    assert!(!picture.exists());
}

#[test]
fn watching_runs_again_at_each_save_and_outlives_a_broken_one() {
    let folder = game(&[("scripts/a.lua", "N = 1"), ("tests/it.lua", "scene('it', function(t) t:equal(N, 2) end)")]);
    let mut command = Command::new(LEDGE);
    command.args(["test", "--watch"]).arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), std::sync::mpsc::channel());
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let says =
        |text| std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok()).any(|line| line.contains(text));
    let mut seen = vec![says("0 passed, 1 failed")];
    for (script, text) in [("N = = 2", "Changed: scripts/a.lua"), ("N = 2", "1 passed, 0 failed")] {
        write(folder.path(), "scripts/a.lua", script);
        seen.push(says(text));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(seen, [true; 3]);
}

#[test]
fn namesakes_have_the_same_distinct_names_in_junit_however_they_are_sharded() {
    let scenes = "for _, name in ipairs({ 'a', 'a', 'a (2)', 'a' }) do scene(name, function(t) t:ok(1) end) end";
    let needs = "require('broken')";
    let folder = game(&[("tests/it.lua", scenes), ("tests/broken.lua", "scene("), ("tests/needs_broken.lua", needs)]);
    let report = folder.path().join("report.xml");
    let names = |shard| {
        ledge("test", folder.path(), &["--shard", shard, "--junit", report.to_str().unwrap()]).expect(1, &[]);
        let xml = std::fs::read_to_string(&report).unwrap();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
        cases.map(|case| case.attribute("name").unwrap()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(names("1/1"), "the file loads, the file loads (2), a, a (3), a (2), a (4)");
    assert!(names("2/2").ends_with("loads (2), a (3), a (4)"));
}

#[test]
fn a_seed_decides_the_random_numbers_of_a_scene_and_its_levels() {
    let scene = "scene('it', function(t) print(math.random(1e9)) t:level('#') print(math.random(1e9))
        t:ok(1) end)";
    let folder = game(&[("tests/it.lua", scene)]);
    let printed = |args: &[&str]| ledge("test", folder.path(), args).expect(0, &[]).stdout.clone();
    let (usual, other) = (printed(&[]), printed(&["--seed", "-5"]));
    assert_eq!((&printed(&["--seed", "0"]), &printed(&["--seed", "-5"])), (&usual, &other));
    assert!(usual.lines().zip(other.lines()).take(2).all(|(a, b)| a != b), "{usual}{other}");
    printed(&["--seed", &i64::MAX.to_string(), "--repeat", "2"]);
    ledge("test", folder.path(), &["--repeat", "0"]).expect(2, &["--repeat"]);
}

#[test]
fn repeating_reports_the_first_seed_that_fails_and_a_command_that_fails_alike() {
    let scenes = r#"scene("-it's $lucky", function(t) local n = math.random(1e9) t:ok(n % 4 > 0, n) end)
        scene('sure', function(t) t:ok(1) end)"#;
    let folder = game(&[("tests/it.lua", scenes)]);
    let fails = |seed: &i32| ledge("test", folder.path(), &["--seed", &seed.to_string()]).status == Some(1);
    let failing: Vec<i32> = (3..15).filter(fails).collect();
    assert!((2..12).contains(&failing.len()));
    let run = ledge("test", folder.path(), &["--seed", "3", "--repeat", "12"]);
    let seed = format!("with seed {} ({} of 12 seeds failed)", failing[0], failing.len());
    run.expect(1, &[&seed, "1 passed, 1 failed"]);
    if cfg!(unix) {
        let command = run.stdout.lines().find_map(|line| line.strip_prefix("  run it again: ledge")).unwrap();
        let again = Run::of(Command::new("sh").args(["-c", &format!("\"$0\"{command}"), LEDGE]));
        again.expect(1, &[run.stdout.lines().nth(1).unwrap(), "0 passed, 1 failed"]);
    }
}

#[test]
fn strict_fails_the_scenes_that_give_a_warning() {
    let scenes = "scene('quiet', function(t) t:ok(1) end)\n\
        scene('loud', function(t) t:level('#') world.overlapping(0, 0, 9, 9, 'nobody') t:step() t:ok(1) end)";
    let folder = game(&[("tests/it.lua", scenes)]);
    ledge("test", folder.path(), &[]).expect(0, &["warning:", "2 passed"]);
    let failure = "FAIL loud\n  tests/it.lua:2: warning: ";
    ledge("test", folder.path(), &["--strict"]).expect(1, &[failure, "1 passed, 1 failed"]);
}

#[test]
fn drawing_covers_a_scene_that_never_steps_and_the_moment_after_the_last_step() {
    let hud = "on('draw_hud', function() if game.over then error('no ink') end end)";
    for body in ["game.over = true", "t:level('#') t:step(2) game.over = true"] {
        let scene = format!("scene('it', function(t) {body} t:ok(1) end)");
        let folder = game(&[("scripts/hud.lua", hud), ("tests/it.lua", &scene)]);
        ledge("test", folder.path(), &[]).expect(0, &[]);
        ledge("test", folder.path(), &["--draw"]).expect(1, &["scripts/hud.lua:1: no ink", "screenshot: "]);
    }
}
