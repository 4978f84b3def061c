//! `ledge play` with no window.

use crate::support::{LEDGE, Run, game, ledge};
use std::path::Path;
use std::process::Command;

/// `ledge play`, with its saves kept inside the game's folder.
pub fn play(folder: &Path) -> Command {
    let mut command = Command::new(LEDGE);
    command.arg("play").arg(folder).env("LEDGE_DATA_DIR", folder.join("data"));
    command
}

fn headless(folder: &Path, args: &[&str]) -> Run {
    Run::of(play(folder).arg("--headless").args(args))
}

#[test]
fn a_screenshot_is_what_a_scene_sees_at_that_tick() {
    let folder = game(&[
        ("scripts/player.lua", "entity('player', { color = '#ff0000' })"),
        ("content/game.yaml", "screen: [16, 48]\nlegend: { p: player }"),
        ("content/levels/shaft.txt", "p\n.\n#"),
        ("tests/shot.lua", "scene('s', function(t) t:load('shaft') t:step(30) t:screenshot('out/b.png') t:ok(1) end)"),
    ]);
    let shot = folder.path().join("a.png");
    headless(folder.path(), &["--ticks", "30", "--screenshot", shot.to_str().unwrap()]).expect(0, &[]);
    ledge("test", folder.path(), &[]).expect(0, &[]);
    let bytes = std::fs::read(shot).unwrap();
    assert_eq!(bytes, std::fs::read(folder.path().join("out/b.png")).unwrap());

    let mut pixels = [0; 16 * 48 * 4];
    png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let red_rows: Vec<usize> = (0..48).filter(|row| pixels[row * 64..][..4] == [255, 0, 0, 255]).collect();
    assert_eq!(red_rows, Vec::from_iter(16..32));
}

#[test]
fn the_player_starts_where_asked() {
    let script = "entity('player', { gravity = 0, on_update = function(self) print('at', self.x, self.y) end })";
    let files = [("scripts/a.lua", script), ("content/game.yaml", "legend: { p: player }")];
    let folder = game(&[files[0], files[1], ("content/levels/a.txt", "p..\n..."), ("content/levels/b.txt", ".")]);
    headless(folder.path(), &["--at", "-2.5, 7", "--ticks", "1"]).expect(0, &["at\t-2.5\t7"]);
    headless(folder.path(), &["--at", "1,1", "--level", "b"]).expect(0, &["it has no player"]);
    for wrong in ["3", "a,b", "1,2,3", "inf,0"] {
        headless(folder.path(), &["--at", wrong]).expect(2, &["two numbers with a comma"]);
    }
}

#[test]
fn an_error_in_a_tick_or_a_frame_or_a_file_is_status_one() {
    for (path, text, wanted) in [
        ("scripts/a.lua", "on('update', function()\nerror('boom') end)", "scripts/a.lua:2: boom"),
        ("scripts/a.lua", "on('draw_hud', function()\ndraw.rect() end)", "scripts/a.lua:2: draw.rect: x must be"),
        ("content/sprites/a.png", "GIF89a", "content/sprites/a.png: the picture is not a PNG"),
        ("content/sounds/a.ogg", "", "content/sounds/a.ogg: the sound is empty"),
    ] {
        let run = headless(game(&[(path, text)]).path(), &[]);
        assert_eq!(run.expect(1, &[wanted]).stderr.matches("error:").count(), 1);
    }
}

#[test]
fn what_an_endless_loop_drew_is_left_out_of_the_frame() {
    let shot = |body: &str, status| {
        let folder = game(&[("scripts/a.lua", &format!("on('draw_hud', function() {body} end)"))]);
        let path = folder.path().join("a.png");
        headless(folder.path(), &["--ticks", "1", "--screenshot", path.to_str().unwrap()]).expect(status, &[]);
        std::fs::read(path).unwrap()
    };
    assert_eq!(shot("while true do draw.rect(0, 0, 320, 180, '#fff8') end", 1), shot("", 0));
}

#[test]
fn a_game_can_quit_and_be_seeded_and_started_in_any_level() {
    let script = "on('update', function() print(world.level, math.random(1 << 40)) world.quit() end)";
    let folder = game(&[("scripts/a.lua", script), ("content/levels/one.txt", "#"), ("content/levels/two.txt", "#")]);
    let printed = |seed| headless(folder.path(), &["--level", "two", "--seed", seed]).stdout;
    assert!(printed("1").starts_with("two") && printed("1").lines().count() == 1);
    assert!(printed("1") == printed("1") && printed("1") != printed("-2"));
    headless(folder.path(), &["--level", "tow"]).expect(2, &["did you mean \"two\""]);
}

#[test]
fn a_room_can_be_played_alone() {
    let folder = game(&[
        ("scripts/a.lua", "on('level_start', function() print(world.level, world.width) end)"),
        ("content/levels/castle.yaml", "rooms: { hall: { at: [0, 0] }, crypt: { at: [16, 0] } }"),
        ("content/levels/hall.txt", "#"),
        ("content/levels/crypt.txt", "##"),
    ]);
    headless(folder.path(), &[]).expect(0, &["castle\t48"]);
    headless(folder.path(), &["--level", "crypt"]).expect(0, &["crypt\t32"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so() {
    let folder = game(&[]);
    let mut command = play(folder.path());
    command.args(["--ticks", "1"]).env("SDL_VIDEODRIVER", "x11,offscreen").env_remove("DISPLAY");
    Run::of(&mut command).expect(2, &["--headless"]);
}
