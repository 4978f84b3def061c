//! `ledge replay`, on the same play in each version of the format.

use crate::support::{Run, ledge, repository, write};
use std::path::Path;
use tempfile::TempDir;

const RECORDING: &str = include_str!("fixtures/meadow-1.rec");
const FORMAT_2: &str = include_str!("fixtures/format-2/meadow.rec");
pub const SCRIPT: &str = "scripts/game.lua";

/// A copy of the game that the recording is of.
pub fn meadow() -> TempDir {
    let (folder, original) = (tempfile::tempdir().unwrap(), repository().join("tests/cli/fixtures/meadow"));
    for path in [SCRIPT, "content/game.yaml", "content/levels/east.txt", "content/levels/west.txt"] {
        write(folder.path(), path, std::fs::read(original.join(path)).unwrap());
    }
    folder
}

pub fn edit(folder: &Path, path: &str, from: &str, to: &str) {
    let text = std::fs::read_to_string(folder.join(path)).unwrap();
    assert!(text.contains(from), "{from}");
    write(folder, path, text.replace(from, to));
}

fn replay(folder: &Path, recording: impl AsRef<[u8]>, args: &[&str]) -> Run {
    write(folder, "run.rec", recording);
    ledge("replay", folder, &[&["--file", folder.join("run.rec").to_str().unwrap()], args].concat())
}

#[test]
fn a_recording_plays_as_recorded_however_it_was_passed_around() {
    let game = meadow();
    let passed_around = |text: &str| [text.to_owned(), format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"))];
    for text in [RECORDING, FORMAT_2].into_iter().flat_map(passed_around) {
        assert_eq!(replay(game.path(), text, &[]).expect(0, &["played as recorded"]).stderr, "");
    }
    edit(game.path(), "content/game.yaml", "title", "input: { dash: [q], jump: [x] }\ntitle");
    replay(game.path(), RECORDING, &[]).expect(0, &["played as recorded"]);
}

#[test]
fn a_change_in_behaviour_is_named_by_its_first_tick() {
    for (from, to, words) in [
        ("jump = 260", "jump = 261", "at tick 85 (level \"west\""),
        ("game.coins + 1", "game.coins + 2", "at tick 17 "),
        ("game.coins + 1", "game.coins + nil", "scripts/game.lua:26"),
        ("self.best =", "self.worst =", "a field, timer or tile has changed since tick 0"),
    ] {
        let game = meadow();
        edit(game.path(), SCRIPT, from, to);
        replay(game.path(), RECORDING, &[]).expect(1, &["run.rec: the replay differs", words]);
    }
}

#[test]
fn a_truncated_recording_plays_as_far_as_it_goes_and_says_so() {
    let cut = &RECORDING[..RECORDING.len() - 120];
    replay(meadow().path(), cut, &[]).expect(0, &["run.rec is truncated", "played as recorded"]);
}

#[test]
fn a_foreign_newer_or_damaged_recording_is_refused_by_name() {
    let game = meadow();
    for (text, words) in [
        (String::new(), "run.rec: it is not a Ledge recording"),
        ("{\"format\":\"ledge save\",\"version\":1}".to_owned(), "run.rec: it is not a Ledge recording"),
        (RECORDING.replace("\"version\":1", "\"version\":3"), "run.rec: the recording is from a newer Ledge"),
        (RECORDING.replace("Meadow", "Moor"), "run.rec is a recording of another game, \"Moor\""),
        (RECORDING.replace("\"west\"", "\"moor\""), "run.rec may be a recording of another game"),
        (RECORDING.replacen("{\"ticks\"", "{\"tocks\"", 1), ": the recording is damaged here"),
    ] {
        replay(game.path(), text, &[]).expect(2, &[words]);
    }
    ledge("replay", game.path(), &["--file", "nowhere.rec"]).expect(2, &["cannot read nowhere.rec"]);
}

#[test]
fn a_scene_from_a_recording_passes_until_the_behaviour_changes() {
    for (from, to) in [("jump = 260", "jump = 250"), ("game.coins + 1", "game.coins + 2"), ("health = 3", "health = 4")]
    {
        let game = meadow();
        let path = game.path().join("tests/two_levels.lua");
        replay(game.path(), RECORDING, &["--to-scene", path.to_str().unwrap()]).expect(0, &["wrote"]);
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.contains("t:hold(\"right\")") && !text.contains("hash") && text.lines().count() < 70, "{text}");
        ledge("test", game.path(), &[]).expect(0, &["two levels", "1 passed, 0 failed"]);
        edit(game.path(), SCRIPT, from, to);
        ledge("test", game.path(), &[]).expect(1, &["0 passed, 1 failed"]);
    }
}

#[test]
fn a_clip_lasts_as_long_as_the_play_that_it_shows() {
    let game = meadow();
    let path = game.path().join("clip.gif");
    replay(game.path(), RECORDING, &["--gif", path.to_str().unwrap(), "--from", "2", "--ticks", "60"]).expect(0, &[]);
    let mut decoder = gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap();
    let frames: Vec<_> = std::iter::from_fn(|| decoder.read_next_frame().unwrap().cloned()).collect();
    assert_eq!((decoder.width(), decoder.height(), frames.len()), (320, 180, 30));
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 100);
    assert!(frames.iter().all(|frame| frame.buffer.iter().any(|&index| Some(index) != frame.transparent)));
}

#[test]
fn play_with_no_window_is_recorded_too() {
    let game = meadow();
    let path = game.path().join("new folder/run.rec");
    let mut play = std::process::Command::new(crate::support::LEDGE);
    play.arg("play").arg(game.path()).args(["--headless", "--record"]).arg(&path).env("LEDGE_DATA_DIR", game.path());
    Run::of(&mut play).expect(0, &[]);
    ledge("replay", game.path(), &["--file", path.to_str().unwrap()]).expect(0, &["60 ticks"]);
}

#[test]
fn a_large_game_is_checked_a_share_at_a_time() {
    let script = "local Ant = entity('ant', { body = 'static' })
        function Ant:on_update() self.load = { crumbs = 1 } end
        on('level_start', function() for _ = 1, 200 do world.spawn('ant') end end)";
    let game = crate::support::game(&[(SCRIPT, script), ("content/levels/a.txt", ".")]);
    let file = game.path().join("run.rec").display().to_string();
    ledge("play", game.path(), &["--headless", "--ticks", "200", "--record", &file]).expect(0, &[]);
    ledge("replay", game.path(), &["--file", &file]).expect(0, &["played as recorded"]);
    edit(game.path(), SCRIPT, "crumbs = 1", "crumbs = self.id == 62 and 2 or 1");
    ledge("replay", game.path(), &["--file", &file]).expect(1, &["differs from the recording at tick 120 "]);
}

#[test]
fn a_difference_names_the_entity_the_field_and_the_builds() {
    for (from, to, words) in [
        ("jump = 260", "jump = 261", "in player #3 (vy)"),
        ("game.coins + 1", "game.coins + 2", ", game.coins is "),
        ("self.best =", "self.worst =", ".best is nil and was "),
        ("health = 3", "health = 4", ".health is 4 and was 3"),
    ] {
        let game = meadow();
        edit(game.path(), SCRIPT, from, to);
        replay(game.path(), FORMAT_2, &[]).expect(1, &[words, "note: it is of build "]);
        replay(game.path(), FORMAT_2, &["--input-only"]).expect(0, &["of input played"]);
    }
}

#[test]
fn a_scene_of_outcomes_outlives_a_change_that_only_moves_things() {
    let game = meadow();
    let path = game.path().join("tests/outcomes.lua");
    replay(game.path(), FORMAT_2, &["--to-scene", path.to_str().unwrap(), "--outcomes"]).expect(0, &["wrote"]);
    edit(game.path(), SCRIPT, "jump = 260", "jump = 259");
    ledge("test", game.path(), &[]).expect(0, &["1 passed"]);
    edit(game.path(), SCRIPT, "game.coins + 1", "game.coins + 2");
    ledge("test", game.path(), &[]).expect(1, &["1 failed"]);
}

#[test]
fn a_scene_of_a_crash_fails_until_the_bug_is_fixed() {
    for (signal, when) in [("update", "world.tick == 9"), ("draw_hud", "world.tick == 9"), ("level_start", "true")] {
        let script = format!(
            "on('update', function() if world.level == 'a' then game.dice = math.random(99) world.load('b') end end)
            on('{signal}', function() if world.level == 'b' and game.dice and {when} then error('boom') end end)"
        );
        let game =
            crate::support::game(&[(SCRIPT, &script), ("content/levels/a.txt", "."), ("content/levels/b.txt", ".")]);
        let [file, scene] = ["run.rec", "tests/crash.lua"].map(|name| game.path().join(name).display().to_string());
        ledge("play", game.path(), &["--headless", "--record", &file]).expect(1, &["boom"]);
        let replay = |args: &[&str]| ledge("replay", game.path(), &[&["--file", &file], args].concat());
        replay(&["--input-only"]).expect(1, &["boom"]);
        replay(&["--to-scene", &scene]).expect(0, &["played as recorded", "the scene fails until this is fixed"]);
        ledge("test", game.path(), &[]).expect(1, &["scripts/game.lua:2: boom", "0 passed, 1 failed"]);
        edit(game.path(), SCRIPT, "error('boom')", "");
        ledge("test", game.path(), &[]).expect(0, &["1 passed, 0 failed"]);
        replay(&["--input-only"]).expect(0, &[]);
    }
}
