//! Games, recordings and saves that release cf46a7b made or shipped. The fixtures are never edited or made again.

use crate::support::{LEDGE, Run, ledge, pixels_of, repository, write};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

fn fixture(name: &str) -> PathBuf {
    repository().join("tests/cli/fixtures/cf46a7b").join(name)
}

/// A folder with the release's `demo`, `engine` and `acceptance` games, and the `starter` that its `ledge new` wrote.
fn games() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    zip::ZipArchive::new(std::fs::File::open(fixture("games.zip")).unwrap()).unwrap().extract(&folder).unwrap();
    folder
}

#[test]
fn its_starter_passes_its_scenes_and_checks_clean() {
    let games = games();
    ledge("test", &games.path().join("starter"), &[]).expect(0, &["2 passed, 0 failed"]);
    for game in ["starter", "demo"] {
        ledge("check", &games.path().join(game), &["--strict"]).expect(0, &["0 errors, 0 warnings"]);
    }
}

#[test]
#[ignore = "slow; .ci/slow runs it"]
fn every_one_of_its_scenes_passes_unchanged() {
    let games = games();
    for (game, scenes) in [("acceptance", 58), ("demo", 103), ("engine", 253)] {
        ledge("test", &games.path().join(game), &[]).expect(0, &[&format!("{scenes} passed, 0 failed")]);
    }
}

/// Format 1 plays with the system's own maths, so it holds only on the kind of system that made it.
#[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
#[test]
fn its_recordings_of_every_level_play_as_recorded() {
    let games = games();
    for name in ["starter", "title", "cove", "grotto", "works", "cliffs", "keep", "lighthouse", "ending"] {
        let game = games.path().join(if name == "starter" { name } else { "demo" });
        let file = fixture(&format!("{name}.rec"));
        ledge("replay", &game, &["--file", file.to_str().unwrap()]).expect(0, &["1500 ticks (25.0 s) played as"]);
    }
}

/// The same input as the release's own recordings. Every platform must agree with these.
#[test]
fn recordings_of_its_demo_in_format_2_play_as_recorded() {
    let games = games();
    for level in ["title", "cove", "grotto", "works", "cliffs", "keep", "lighthouse", "ending"] {
        let file = fixture(&format!("../format-2/{level}.rec"));
        let run = ledge("replay", &games.path().join("demo"), &["--file", file.to_str().unwrap()]);
        run.expect(0, &["1500 ticks (25.0 s) played as recorded"]);
    }
}

/// The checksums are of what the rasteriser drew before there was a second renderer.
#[test]
fn its_demo_looks_the_same_to_the_pixel() {
    let games = games();
    let file = games.path().join("picture.png");
    for (level, wanted) in [("title", 0xc6dd12ed), ("grotto", 0x77fd8256), ("keep", 0x7de73c3c), ("ending", 0x02d91b91)]
    {
        let args = ["--headless", "--level", level, "--screenshot", file.to_str().unwrap()];
        ledge("play", &games.path().join("demo"), &args).expect(0, &[]);
        let mut checksum = flate2::Crc::new();
        checksum.update(&pixels_of(&file));
        assert_eq!(checksum.sum(), wanted, "{level}");
    }
}

#[test]
fn its_saves_and_bindings_open_whole() {
    let (games, data) = (games(), tempfile::tempdir().unwrap());
    for name in ["bindings.json", "slot-progress.json", "slot-volumes.json"] {
        let name = format!("tumble-isle/{name}");
        write(data.path(), &name, std::fs::read(fixture("saves").join(&name)).unwrap());
    }
    let report = r#"on("level_start", function()
        local it = game.progress
        print(it.level, it.checkpoint, it.coins, it.taken["54,8"], sound.volume("music"), input.bindings("attack")[1])
    end)"#;
    let demo = games.path().join("demo");
    write(&demo, "scripts/report.lua", report);
    let run = Run::of(Command::new(LEDGE).arg("play").arg(demo).arg("--headless").env("LEDGE_DATA_DIR", data.path()));
    assert_eq!(run.expect(0, &["cove\t68,10\t13\ttrue\t0.8\tv\n"]).stderr, "");
}
