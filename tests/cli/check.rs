//! `ledge check`.

use crate::support::{game, ledge, repository};

/// Checks a game, and wants problems at exactly these places.
#[track_caller]
fn finds(files: &[(&str, &str)], places: &[&str]) {
    let run = ledge("check", game(files).path(), &[]);
    let found = run.stdout.lines().filter(|line| !line.starts_with(' ')).filter_map(|line| line.split_once(": "));
    let without_column = |place: &str| place.split(':').take(2).collect::<Vec<_>>().join(":");
    assert_eq!(found.map(|(place, _)| without_column(place)).collect::<Vec<_>>(), places, "{}", run.stdout);
    run.expect(1, &[]);
}

#[test]
fn the_demo_is_clean() {
    ledge("check", repository(), &["--strict"]).expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn a_problem_comes_with_its_line_and_a_suggestion() {
    let folder = game(&[("content/game.yaml", "\u{feff}title: x\r\ngravty: 3\r\n")]);
    ledge("check", folder.path(), &[]).expect(1, &["content/game.yaml:2", "\"gravity\"?", "2 | gravty: 3\n"]);
}

#[test]
fn every_kind_of_file_is_reported_at_once() {
    let files = [
        ("content/data/foes.yaml", "a: 1\na: 2"),
        ("content/game.yaml", "gravty: 3\nlegend:\n  c: crab\nscreen: wide"),
        ("content/levels/one.txt", "c?\n#!?"),
        (
            "content/levels/two.yaml",
            "map: ab\nlegend:\n  a: carb\n  b: { entity: crab, vx: fast }\n  d: { tile: sold }",
        ),
        ("content/sounds/jump.wav", "no sound"),
        ("content/sprites/a.png", "no picture"),
        ("content/sprites/b.png", "no picture"),
        ("scripts/a.lua", "entity('crab')\nx = = 1"),
        ("scripts/b.lua", "\n\nentiy('bat')"),
        ("tests/it.lua", "scene("),
    ];
    let places = [
        "content/data/foes.yaml:2",
        "content/game.yaml:1",
        "content/game.yaml:4",
        "content/levels/one.txt:1",
        "content/levels/one.txt:2",
        "content/levels/two.yaml:3",
        "content/levels/two.yaml:4",
        "content/levels/two.yaml:5",
        "content/sounds/jump.wav",
        "content/sprites/a.png",
        "content/sprites/b.png",
        "scripts/a.lua:2",
        "scripts/b.lua:3",
        "tests/it.lua:1",
    ];
    finds(&files, &places);
}

#[test]
fn what_only_follows_from_a_problem_is_left_out() {
    let files = [
        ("scripts/lib/foe.lua", "SPEED = 1\nentity('foe', { groups = { 'foes' } }):add_state('idle')\nreturn {"),
        ("scripts/crab.lua", "entity('crab', { extends = 'foe', initial_state = 'idle' })"),
        ("scripts/bat.lua", "local size = require('lib.foe').size"),
        ("scripts/hero.lua", "entity('hero', { hits = { 'foes' } })"),
        ("scripts/wasp.lua", "entity('wasp', { vx = SPEED })"),
        ("content/levels/one.yaml", "map: fc\nlegend: { f: foe, c: crab }"),
    ];
    finds(&files, &["scripts/lib/foe.lua:3"]);
    finds(&[("content/game.yaml", "legend:\n  c: ]"), ("content/levels/a.txt", "c")], &["content/game.yaml:2"]);
    finds(
        &[("content/sprites/a.png", ""), ("scripts/a.lua", "entity('a', { sprite = 'a' })")],
        &["content/sprites/a.png"],
    );
    finds(
        &[
            ("scripts/a.lua", "entiy('crab')"),
            ("content/game.yaml", "legend: { c: crab }"),
            ("content/levels/a.txt", "c"),
        ],
        &["scripts/a.lua:1"],
    );
    finds(&[("content/data/a.yaml", "a: 1\na: 2"), ("scripts/a.lua", "data('a')")], &["content/data/a.yaml:2"]);
}

#[test]
fn warnings_fail_only_a_strict_check_and_nothing_is_played() {
    let script = "local A = entity('a')\nfunction A:on_colide() end\nfunction A:on_spawn() error('played') end";
    let folder = game(&[("scripts/a.lua", script), ("content/levels/a.yaml", "entities: [{ entity: a }]")]);
    ledge("check", folder.path(), &[]).expect(0, &["scripts/a.lua:2: warning: ", "0 errors, 1 warning "]);
    ledge("check", folder.path(), &["--strict"]).expect(1, &[]);
}
