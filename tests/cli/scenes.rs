//! `ledge test`: the repository's own scenes, and how failures are reported.

use crate::support::{game, ledge, repository};

#[test]
fn the_acceptance_scenes_pass() {
    ledge("test", &repository().join("tests/acceptance"), &[]).expect(0, &[" passed, 0 failed"]);
}

#[test]
fn the_engines_own_scenes_pass() {
    ledge("test", &repository().join("tests/engine"), &[]).expect(0, &[" passed, 0 failed"]);
}

#[test]
fn the_engines_scenes_for_api_2_pass() {
    ledge("test", &repository().join("tests/engine-api2"), &[]).expect(0, &[" passed, 0 failed"]);
}

#[test]
fn the_demos_scenes_pass_without_a_warning() {
    assert_eq!(ledge("test", repository(), &[]).expect(0, &[" passed, 0 failed"]).stderr, "");
}

fn run_scene(body: &str) -> crate::support::Run {
    let script = "local Dud = entity('dud', { groups = { 'dud' }, collides_with = { 'dud' } })\n\
                  function Dud:on_update() if self.bad then return self.missing.field end end";
    let scene = format!("scene('it', function(t)\n{body}\nend)");
    ledge("test", game(&[("scripts/dud.lua", script), ("tests/it.lua", &scene)]).path(), &[])
}

#[test]
fn a_wrong_value_shows_where_what_and_when() {
    let run = run_scene("world.spawn('dud') world.spawn('dud') t:step(3)\nt:equal({ 1, 'a' }, { 2 }, 'the list')");
    let finding = r#"tests/it.lua:3: the list: got { 1, "a" }, wanted { 2 }"#;
    run.expect(1, &[finding, "at tick 3", "tick 1: dud #1 touched dud #2"]);
    assert_eq!(run.stdout.lines().last(), Some("0 passed, 1 failed"));
}

#[test]
fn a_handlers_error_fails_the_step() {
    let run = run_scene("t:ok(world.spawn('dud', { bad = true }))\nt:step()");
    run.expect(
        1,
        &["scripts/dud.lua:2: attempt to index a nil value (field 'missing')", "on_update of dud #1", "it.lua:3"],
    );
}

#[test]
fn a_scene_that_asserts_nothing_fails() {
    run_scene("t:step()").expect(1, &["tests/it.lua:1: the scene asserts nothing"]);
}

#[test]
fn a_game_that_does_not_load_names_the_line() {
    let scene = ("tests/it.lua", "scene('it', function(t) t:load('one') t:ok(true) end)");
    let cases = [
        (("scripts/a.lua", "local a = 1\nlocal b = = 2"), "scripts/a.lua:2: unexpected symbol"),
        (("content/game.yaml", "title: x\ngravty: 3"), "content/game.yaml:2"),
        (("content/levels/one.txt", "##\n#?"), "content/levels/one.txt:2:2"),
        (("content/levels/one.yaml", "map: c\nlegend:\n  c: crab"), "content/levels/one.yaml:3"),
    ];
    for (file, place) in cases {
        ledge("test", game(&[scene, file]).path(), &[]).expect(1, &[place]);
    }
}

#[test]
fn a_folder_with_nothing_but_scenes_is_tested() {
    let folder = game(&[("tests/it.lua", "scene('it', function(t) t:ok(true) end)")]);
    std::fs::remove_dir(folder.path().join("scripts")).unwrap();
    ledge("test", folder.path(), &[]).expect(0, &["1 passed, 0 failed"]);
}

#[test]
fn a_bad_call_exits_with_2() {
    let folder = game(&[("tests/it.lua", "scene('it', function(t) t:ok(true) end)")]);
    ledge("test", folder.path(), &["--filter", "it"]).expect(0, &["1 passed, 0 failed"]);
    ledge("test", folder.path(), &["--filter", "other"]).expect(2, &["no scene has \"other\""]);
    ledge("test", &folder.path().join("tests"), &[]).expect(2, &["is not a game"]);
    ledge("test", folder.path(), &["--bogus"]).expect(2, &["--bogus"]);
}
