//! `ledge bench`.

use crate::support::{game, ledge};

#[test]
fn it_counts_calls_by_type_and_handler() {
    let script = "local Ant = entity('ant', { gravity = 0 })\nfunction Ant:on_update() end\non('update', print)";
    let folder = game(&[("scripts/ant.lua", script), ("content/levels/hill.yaml", "map: aaa\nlegend: { a: ant }")]);
    let run = ledge("bench", folder.path(), &["--level", "hill", "--ticks", "10"]);
    run.expect(0, &["10 ticks, 3 entities", "median", "move x", "signal:update"]);
    let row = run.stdout.lines().find(|line| line.starts_with("ant:on_update")).unwrap();
    assert_eq!(row.split_whitespace().last(), Some("3.0"));

    let thrice = ledge("bench", folder.path(), &["--ticks", "10", "--runs", "3"]);
    thrice.expect(0, &["10 ticks, 3 entities", "median"]);
    ledge("bench", folder.path(), &["--runs", "0"]).expect(2, &["--runs"]);
    ledge("bench", folder.path(), &["--frames", "--ticks", "2"]).expect(0, &["ms/frame: mean"]);
    ledge("bench", folder.path(), &["--level", "hlil"]).expect(1, &["hill"]);
    ledge("bench", folder.path(), &["--ticks", "0"]).expect(2, &["--ticks"]);
    ledge("bench", folder.path(), &["--time-travel", "--frames"]).expect(2, &["cannot be used with"]);
    ledge("bench", folder.path(), &["--time-travel", "--warm-up", "5"]).expect(2, &["cannot be used with"]);
}
