//! `ledge new`, the editor files that it writes, and what all commands share.

use crate::support::{LEDGE, Run, files_under, game, ledge, repository, write};
use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::process::Command;

#[test]
fn a_new_game_passes_plays_and_is_titled_after_its_folder() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("deep/Zoë's #1 [game]");
    ledge("new", &folder, &[]).expect(0, &["ledge play"]);
    ledge("check", &folder, &["--strict"]).expect(0, &["0 errors, 0 warnings"]);
    ledge("test", &folder, &[]).expect(0, &["2 passed, 0 failed"]);
    ledge("play", &folder, &["--headless"]).expect(0, &[]);
    assert!(read_to_string(folder.join("content/game.yaml")).unwrap().contains("title: \"Zoë's #1 [game]\""));
    for (part, extension) in [("lua", "lua"), ("schemas", "json")] {
        let [written, kept] = [folder.join(".ledge"), repository().join("editor")];
        assert_eq!(files_under(&written.join(part), extension), files_under(&kept.join(part), extension));
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), ".gitignore", "mine");
    ledge("new", folder.path(), &[]).expect(0, &["Kept .gitignore"]);
    write(folder.path(), "scripts/player.lua", "mine");
    write(folder.path(), ".luarc.json", "mine");
    std::fs::remove_dir_all(folder.path().join(".ledge")).unwrap();
    ledge("new", folder.path(), &[]).expect(2, &["already exists"]);
    ledge("new", folder.path(), &["--editor-only"]).expect(0, &["Kept .luarc.json"]);
    ledge("new", &folder.path().join(".gitignore"), &[]).expect(2, &["cannot write"]);
    assert!(folder.path().join(".ledge/lua/entity.lua").exists());
    for path in [".gitignore", "scripts/player.lua", ".luarc.json"] {
        assert_eq!(read_to_string(folder.path().join(path)).unwrap(), "mine");
    }
}

#[test]
fn the_tutorial_shows_the_scripts_of_a_new_game() {
    let tutorial = read_to_string(repository().join("docs/tutorial.md")).unwrap();
    for (name, script) in files_under(&repository().join("starter/scripts"), "lua") {
        assert!(tutorial.contains(&format!("-- scripts/{name}\n{script}```")), "{name}");
    }
}

/// The engine lists the keys that it knows when it meets one that is like none of them.
#[test]
fn the_schemas_have_the_keys_that_the_engine_takes() {
    let cases = [
        ("game", "", "content/game.yaml", "qqqq: 1"),
        ("level", "", "content/levels/a.yaml", "qqqq: 1"),
        ("sprite", "", "content/sprites/a.yaml", "qqqq: 1"),
        ("sprite", "/definitions/clip", "content/sprites/a.yaml", "clips: { a: { qqqq: 1 } }"),
        ("common", "/definitions/art", "content/game.yaml", "art: { qqqq: 1 }"),
        ("common", "/definitions/tile_art", "content/game.yaml", "art: { tiles: { solid: { qqqq: 1 } } }"),
        ("common", "/definitions/parallax", "content/game.yaml", "art: { parallax: [{ qqqq: 1 }] }"),
    ];
    for (schema, part, path, text) in cases {
        let folder = game(&[(path, text)]);
        let picture = std::fs::read(repository().join("content/sprites/crab.png")).unwrap();
        write(folder.path(), "content/sprites/a.png", picture);
        let said = ledge("check", folder.path(), &[]).stdout;
        let listed = said.split_once("(use ").and_then(|(_, rest)| rest.lines().next()).expect(&said);
        let taken: BTreeSet<&str> = listed.split('"').skip(1).step_by(2).collect();
        let schema = read_to_string(repository().join(format!("editor/schemas/{schema}.json"))).unwrap();
        let schema: serde_json::Value = serde_json::from_str(&schema).unwrap();
        let described = schema.pointer(&format!("{part}/properties")).unwrap().as_object().unwrap();
        assert_eq!(described.keys().map(String::as_str).collect::<BTreeSet<_>>(), taken, "{text}");
    }
}

#[test]
fn every_command_has_examples_and_a_line_in_the_manual() {
    let help = Run::of(Command::new(LEDGE).arg("--help")).stdout;
    let manual = read_to_string(repository().join("docs/commands.md")).unwrap();
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> =
        lines.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"pack"), "{help}");
    for command in commands {
        let example = format!("\n  ledge {command}");
        Run::of(Command::new(LEDGE).args([command, "--help"])).expect(0, &["Examples:", &example]);
        assert!(manual.contains(&format!("| `ledge {command} ")), "docs/commands.md lacks {command}");
    }
}

#[test]
fn there_is_no_colour_off_a_terminal_unless_it_is_asked_for() {
    let folder = game(&[("scripts/a.lua", "x = = 1")]);
    for forced in ["", "1"] {
        let mut check = Command::new(LEDGE);
        check.arg("check").arg(folder.path()).env_remove("NO_COLOR").env("CLICOLOR_FORCE", forced);
        assert_eq!(Run::of(&mut check).stdout.contains('\x1b'), forced == "1");
    }
}
