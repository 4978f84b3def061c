//! `ledge pack`. Starting a pack with the system's SDL2 hidden is in `.ci/install`.

use crate::support::{Run, game, ledge, repository, write};
use crate::window::desk::{Display, Playing, wait_until};
use std::path::Path;
use std::process::Command;

fn pack(game: &Path, out: &Path) -> Run {
    ledge("pack", game, &["--out", out.to_str().unwrap()])
}

#[test]
fn a_pack_plays_from_anywhere_and_packing_again_loses_nothing() {
    let level = ("content/levels/yard.yaml", "source: ../../maps/yard.tmj\ntiles: []");
    let map = r#"{ "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [], "tilesets": [] }"#;
    let folder = game(&[
        ("content/game.yaml", "title: Zoë's Yard!"),
        ("scripts/main.lua", "on('level_start', function(name) print(require('lib') .. name) end)"),
        ("vendor/lib/init.lua", "return 'in the '"),
        ("vendor/lib/LICENSE", "free"),
        ("scripts/old.lua", "print('old')"),
        level,
        ("maps/yard.tmj", map),
        ("maps/unused.tmj", map),
        ("tests/it.lua", ""),
        ("CREDITS.md", "by us"),
    ]);
    let place = tempfile::tempdir().unwrap();
    let out = place.path().join("v1.0: a b");
    pack(folder.path(), &out).expect(0, &["v1.0: a b.zip"]);
    write(&out, "notes.txt", "mine");
    std::fs::remove_file(folder.path().join("scripts/old.lua")).unwrap();
    pack(folder.path(), &out).expect(0, &[]);

    let data = out.join("data").join(folder.path().file_name().unwrap());
    drop(folder);
    let run = Run::of(Command::new(out.join("zoë-s-yard")).arg("--headless").current_dir("/"));
    assert_eq!(run.expect(0, &[]).stdout, "in the yard\n");
    Run::of(Command::new(out.join("zoë-s-yard")).args(["--level", "yard"]))
        .expect(2, &["--level", "Usage: zoë-s-yard"]);
    assert!(data.join("vendor/lib/LICENSE").exists());
    assert!(!data.join("tests").exists() && !data.join("maps/unused.tmj").exists());
    for path in ["notes.txt", "CREDITS.md", "licenses/ledge.txt", "licenses/third-party.txt"] {
        assert!(out.join(path).exists(), "{path}");
    }
}

#[test]
fn a_broken_game_a_bad_name_and_an_occupied_place_are_refused() {
    let folder = game(&[("mine/a.txt", "mine"), ("taken.zip", "mine")]);
    let within = |path: &str| folder.path().join(path);
    pack(folder.path(), &within("mine")).expect(2, &["not an earlier pack"]);
    pack(folder.path(), &within("taken")).expect(2, &["taken.zip exists"]);
    pack(folder.path(), &within("scripts/out")).expect(2, &["among the game's own files"]);
    pack(folder.path(), folder.path()).expect(2, &["not an earlier pack"]);
    pack(folder.path(), &within("taken.zip")).expect(2, &["not an earlier pack"]);
    pack(&within("mine"), &within("out")).expect(2, &["is not a game"]);
    for name in ["", "Lib", "spare", "../go", "a$b"] {
        let out = within("out");
        ledge("pack", folder.path(), &["--out", out.to_str().unwrap(), "--name", name])
            .expect(2, &["cannot be called"]);
    }
    write(folder.path(), "content/levels/a.txt", "?");
    pack(folder.path(), &within("out")).expect(1, &["content/levels/a.txt:1:1", "not packed"]);
    assert!(!within("out").exists());
    for path in ["mine/a.txt", "taken.zip"] {
        assert_eq!(std::fs::read(within(path)).unwrap(), b"mine");
    }
}

#[test]
fn a_manifest_of_the_first_format_is_still_read() {
    let folder = game(&[]);
    let out = folder.path().join("out");
    write(&out, "ledge-pack.json", r#"{ "format": 1, "game": "data/old", "files": ["old", "ledge-pack.json"] }"#);
    write(&out, "old", "");
    pack(folder.path(), &out).expect(0, &[]);
    assert!(!out.join("old").exists());
    assert_eq!(
        std::fs::read(out.join("licenses/ledge.txt")).ok(),
        std::fs::read(repository().join("LICENSE-MIT")).ok()
    );
}

#[test]
fn a_packed_game_ignores_the_developers_keys() {
    let script = "on('level_start', function() print('started') end)
        on('draw_hud', function() draw.rect(0, 0, 9, 9, '#12ab34') end)
        on('update', function() if input.pressed('pause') then print('quit') world.quit() end end)";
    let folder = game(&[("scripts/a.lua", script), ("content/levels/a.txt", "#"), ("content/game.yaml", "title: A")]);
    let (out, display) = (folder.path().join("out"), Display::start());
    pack(folder.path(), &out).expect(0, &[]);
    let mut playing = Playing::start(&mut display.command(out.join("a"), folder.path()));
    wait_until("the game shows", || display.count(0x12ab34) > 0);
    // F5 would start it again, and F3 would pause it so that it never quit.
    display.xdotool("key F5 F3 Escape");
    playing.expect("quit");
    assert_eq!(playing.exit_status(), Some(0));
    assert_eq!(playing.printed.iter().filter(|line| line.contains("started")).count(), 1);
}

#[test]
fn a_players_recordings_of_a_playtest_and_of_a_crash_replay_in_the_games_folder() {
    let (folder, display) = (crate::replay::meadow(), Display::start());
    write(
        folder.path(),
        "scripts/ready.lua",
        "on('update', function() if world.tick == 5 then print('ready') end end)",
    );
    let out = folder.path().join("out");
    let packed = ledge("pack", folder.path(), &["--out", out.to_str().unwrap(), "--playtest"]);
    let build = packed.expect(0, &[]).stdout.split("as build ").nth(1).unwrap()[..8].to_owned();
    let mut playing = Playing::start(&mut display.command(out.join("meadow"), folder.path()));
    playing.expect("ready");
    for (key, name, words) in [("F9", "playtest-1", "played as recorded"), ("Down", "bug-1", "as it did in play")] {
        display.xdotool(&format!("key {key}"));
        let file = folder.path().join(format!("data/Meadow/{name}.rec"));
        playing.expect(&format!("Please send the game's maker {}", file.display()));
        ledge("replay", folder.path(), &["--file", file.to_str().unwrap()]).expect(0, &[words]);
        let log = std::fs::read_to_string(file.with_extension("log")).unwrap();
        assert!(log.contains(&build) && log.contains("ready") && log.contains("lava") == (key == "Down"), "{log}");
    }
}
