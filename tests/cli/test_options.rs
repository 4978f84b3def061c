//! `ledge test`: listing, sharding, watching, JUnit XML and screenshots.

use crate::support::{LEDGE, game, ledge, write};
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
