//! Time travel and recording in the real window, with real keys.

use crate::replay::{SCRIPT, edit, meadow};
use crate::support::{LEDGE, ledge, write};
use crate::window::desk::{Display, Playing, wait_until};
use std::path::Path;
use tempfile::TempDir;

const OLD_TRAIL: u32 = 0xff7a6b;
const NEW_TRAIL: u32 = 0x6bffa8;
const BAR_CURSOR: u32 = 0xffd84a;
const ERROR: u32 = 0xff6b6b;

/// Says what a test waits for.
const NARRATOR: &str = r#"
on("level_start", function(name) print("in " .. name) end)
on("update", function()
  if world.tick == 5 then print("ready") end
  local player = world.first("player")
  if player.grounded and player.flew then print("landed") end
  player.flew = player.vy ~= 0
end)"#;

fn recording(display: &Display) -> (TempDir, Playing) {
    let game = meadow();
    write(game.path(), "scripts/narrator.lua", NARRATOR);
    // Tests started in the background inherit an ignored SIGINT, which the game would rightly go on ignoring.
    let mut command = display.command("env", game.path());
    command.args(["--default-signal=INT", LEDGE, "play"]).arg(game.path());
    let mut playing = Playing::start(command.arg("--record").arg(game.path().join("run.rec")));
    playing.expect("ready");
    (game, playing)
}

fn jump(display: &Display, playing: &mut Playing) {
    display.xdotool("keydown Right keydown z");
    playing.expect("landed");
    display.xdotool("keyup Right keyup z");
}

fn replay(game: &Path, args: &[&str]) -> crate::support::Run {
    ledge("replay", game, &[&["--file", game.join("run.rec").to_str().unwrap()], args].concat())
}

#[test]
fn real_keys_are_recorded_across_levels_replayed_and_kept_as_a_scene_however_play_ends() {
    let display = Display::start();
    for (signal, ending) in [("INT", ""), ("TERM", ""), ("KILL", "truncated")] {
        let (game, mut playing) = recording(&display);
        jump(&display, &mut playing);
        display.xdotool("key x");
        playing.expect("in east");
        playing.expect("ready");
        jump(&display, &mut playing);
        playing.signal(signal);
        playing.exit_status();

        let scene = game.path().join("tests/run.lua");
        let run = replay(game.path(), &["--to-scene", scene.to_str().unwrap()]);
        run.expect(0, &["in east", "played as recorded", ending]);
        assert_eq!(run.stderr.is_empty(), ending.is_empty(), "{}", run.stderr);
        ledge("test", game.path(), &[]).expect(0, &["1 passed"]);
        edit(game.path(), SCRIPT, "jump = 260", "jump = 240");
        ledge("test", game.path(), &[]).expect(1, &["1 failed"]);
        replay(game.path(), &[]).expect(1, &["differs from the recording at tick"]);
    }
}

#[test]
fn a_save_in_the_past_draws_trails_and_one_key_keeps_the_new_future() {
    let display = Display::start();
    let (game, mut playing) = recording(&display);
    jump(&display, &mut playing);
    display.xdotool("key ctrl+F6");
    wait_until("the bar shows", || display.count(BAR_CURSOR) > 0);
    edit(game.path(), SCRIPT, "jump = 260", "jump = 200");
    wait_until("both trails show", || display.count(OLD_TRAIL) > 100 && display.count(NEW_TRAIL) > 100);
    display.xdotool("key F8");
    playing.expect("landed");
    display.xdotool("key F9");
    assert_eq!(playing.expect("Wrote"), "tests/recorded/west_1.lua");
    playing.signal("TERM");
    assert_eq!(playing.exit_status(), Some(0));

    ledge("test", game.path(), &[]).expect(0, &["1 passed"]);
    replay(game.path(), &[]).expect(0, &["played as recorded"]);
    let mut watch = display.command(LEDGE, game.path());
    watch.arg("replay").arg(game.path()).arg("--watch").arg("--file").arg(game.path().join("run.rec"));
    Playing::start(&mut watch).expect("landed");

    edit(game.path(), SCRIPT, "jump = 200", "jump = 260");
    let mut playing = Playing::start(display.play(game.path()).args(["--scene", "as played"]));
    playing.expect("error: tests/recorded/west_1.lua:");
    wait_until("the failure shows", || display.count(ERROR) > 0);
    playing.signal("TERM");
    assert_eq!(playing.exit_status(), Some(1));
}

#[test]
fn slow_motion_and_the_wheel_answer_to_the_real_devices() {
    let display = Display::start();
    let (game, mut playing) = recording(&display);
    display.xdotool("key F4");
    wait_until("slow motion shows the bar", || display.count(BAR_CURSOR) > 0);
    display.xdotool("key F4 F4");
    wait_until("full speed hides it", || display.count(BAR_CURSOR) == 0);
    // From the level's start: two notches on, and one back.
    display.xdotool("key ctrl+F6 mousemove 320 200 click 5 click 5 click 4 key F9");
    let scene = std::fs::read_to_string(game.path().join(playing.expect("Wrote"))).unwrap();
    assert!(scene.contains("t:step(3)"), "{scene}");
}
