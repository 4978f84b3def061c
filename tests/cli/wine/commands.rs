//! `ledge.exe` in a game maker's hands.

use super::{Wine, ledge_exe};
use crate::support::{Run, game, ledge, repository, write};
use crate::window::desk::{Playing, wait_until};
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use std::fs;

#[test]
#[ignore = ".ci/windows runs it"]
fn every_scene_passes() {
    let wine = Wine::start();
    for game in ["tests/acceptance", "tests/engine", "tests/engine-api2", "."] {
        wine.ledge(repository(), &["test", game]).expect(0, &[" passed, 0 failed"]);
    }
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_recording_of_each_level_made_on_linux_plays_as_recorded() {
    let (wine, games) = (Wine::start(), tempfile::tempdir().unwrap());
    let fixtures = repository().join("tests/cli/fixtures");
    zip::ZipArchive::new(fs::File::open(fixtures.join("cf46a7b/games.zip")).unwrap()).unwrap().extract(&games).unwrap();
    for level in ["title", "cove", "grotto", "works", "cliffs", "keep", "lighthouse", "ending"] {
        let file = format!("{level}.rec");
        fs::copy(fixtures.join("format-2").join(&file), games.path().join(&file)).unwrap();
        wine.ledge(games.path(), &["replay", "demo", "--file", &file]).expect(0, &["played as recorded"]);
    }
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_new_game_is_tested_drawn_as_on_linux_and_packed() {
    let (wine, folder) = (Wine::start(), tempfile::tempdir().unwrap());
    let within = |path: &str| folder.path().join(path);
    wine.ledge(folder.path(), &["new", "Zoë's hop"]).expect(0, &[]);
    wine.ledge(&within("Zoë's hop"), &["test"]).expect(0, &[" passed, 0 failed"]);
    wine.ledge(&within("Zoë's hop"), &["check", "--strict"]).expect(0, &[]);
    // The second replaces the first.
    for _ in 0..2 {
        wine.ledge(folder.path(), &["pack", "Zoë's hop", "--out", "dist\\hop", "--name", "hop"]).expect(0, &[]);
    }
    assert_eq!(editpe::Image::parse_file(within("dist/hop/hop.exe")).unwrap().subsystem(), IMAGE_SUBSYSTEM_WINDOWS_GUI);

    let mut packed = wine.command(within("dist/hop/hop.exe"));
    packed.args(["--headless", "--screenshot", "windows.png"]).current_dir(&folder);
    Run::of(&mut packed).expect(0, &[]);
    ledge("play", &within("Zoë's hop"), &["--headless", "--screenshot", within("linux.png").to_str().unwrap()]);
    assert!(fs::read(within("windows.png")).unwrap() == fs::read(within("linux.png")).unwrap());
}

#[test]
#[ignore = ".ci/windows runs it"]
fn runaway_scripts_are_errors_and_not_crashes() {
    let wine = Wine::start();
    for script in [
        "local function more() world.spawn('nest') end entity('nest').on_spawn = more on('update', more)",
        "local function deeper() return (('a'):gsub('a', deeper)) end deeper()",
        "while true do end",
    ] {
        let folder = game(&[("scripts/a.lua", script)]);
        wine.ledge(folder.path(), &["play", "--headless"]).expect(1, &["error: scripts/a.lua:1"]);
    }
}

#[test]
#[ignore = ".ci/windows runs it"]
fn edits_take_effect_in_the_window() {
    let square = |color: u32| format!("on('draw_hud', function() draw.rect(0, 0, 9, 9, '#{color:06x}') end)");
    let (wine, folder) = (Wine::start(), game(&[("scripts/ui/a.lua", &square(0x12ab34))]));
    let mut playing = Playing::start(wine.command(ledge_exe()).arg("play").current_dir(&folder));
    wait_until("the game shows", || wine.display.count(0x12ab34) > 0);

    write(folder.path(), "scripts/ui/a.lua", square(0x56cd78));
    wait_until("the edit shows", || wine.display.count(0x56cd78) > 0);
    write(folder.path(), "scripts/ui/a.lua", "\r\nend");
    playing.expect("error: scripts/ui/a.lua:2:");
    wait_until("the error shows", || wine.display.count(0xff6b6b) > 0);
    wine.screenshot("error");

    // By a Windows program, which a folder held open would stop.
    let remove = wine.command("cmd").args(["/c", "rmdir", "/s", "/q", "scripts\\ui"]).current_dir(&folder).status();
    assert!(remove.unwrap().success());
    wait_until("the folder has gone", || !folder.path().join("scripts/ui").exists());
    write(folder.path(), "scripts/new/b.lua", square(0x9aef01));
    wait_until("the new script shows", || wine.display.count(0x9aef01) > 0 && wine.display.count(0xff6b6b) == 0);
}
