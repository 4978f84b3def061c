//! Pads, speakers and graphics drivers, which come and go: SDL's virtual gamepads, its file-writing audio driver, and a
//! renderer that is spoiled from outside.

use super::desk::{Display, Playing, wait_until};
use crate::play::play;
use crate::support::{Run, game, repository, write};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Compiles a fixture into a library in `folder`, to preload.
fn shim(name: &str, folder: &Path) -> PathBuf {
    let (source, shim) = (repository().join("tests/cli/fixtures").join(name), folder.join("shim.so"));
    let compile = "cc -shared -fPIC -o \"$1\" \"$0\" $(sdl2-config --cflags --libs) -ldl";
    Run::of(Command::new("sh").args(["-c", compile]).args([&source, &shim])).expect(0, &[]);
    shim
}

/// Gives each set of orders to `virtual_pads.c`, and waits for the game to see what is wanted.
fn check_pads(steps: &[(&str, &str)]) {
    let script = "on('update', function()
      for player = 1, 4 do for _, action in ipairs({ 'left', 'jump' }) do for _, edge in ipairs({ 'pressed', 'released' }) do
        if input.player(player)[edge](action) then print('player', player .. ' ' .. edge .. ' ' .. action) end
      end end end
    end)";
    let folder = game(&[("scripts/a.lua", script)]);
    let mut command = play(folder.path());
    command.env("LD_PRELOAD", shim("virtual_pads.c", folder.path()));
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")]);
    // Keeps out any real pad: the virtual ones have no vendor or product.
    command.env("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
    let mut playing = Playing::start(&mut command);
    for (orders, wanted) in steps {
        playing.tell(orders);
        assert_eq!(playing.expect("player"), *wanted, "after {orders}");
    }
}

#[test]
fn pads_come_and_go_and_each_has_its_player() {
    check_pads(&[
        ("attach 0\nattach 1\nbutton 1 0 1", "2 pressed jump"),
        ("axis 0 0 -32000", "1 pressed left"),
        ("detach 0", "1 released left"),
        ("button 1 0 0", "2 released jump"),
        ("attach 2\naxis 2 0 0\nbutton 2 13 1", "1 pressed left"),
    ]);
}

#[test]
fn the_pad_that_has_waited_longest_takes_a_freed_place() {
    check_pads(&[
        (
            "attach 0\nattach 1\nattach 2\nattach 3\nattach 4\nattach 5\nattach 6\nbutton 6 0 1\nbutton 2 0 1",
            "3 pressed jump",
        ),
        ("detach 4\ndetach 2", "3 released jump"),
        ("button 5 13 1", "3 pressed left"),
        ("detach 0\nbutton 6 13 1", "1 pressed left"),
    ]);
}

#[test]
fn a_nintendo_pads_lowest_button_is_pad_a() {
    check_pads(&[("nintendo 0\nbutton 0 0 1", "1 pressed jump")]);
}

/// Three voices of a steady quarter, at half volume.
fn noisy_game() -> TempDir {
    let script = "on('update', function()
      sound.volume('master', 0.5)
      if world.tick < 4 then sound.play('blip', { loop = true }) end
    end)";
    let folder = game(&[("scripts/a.lua", script)]);
    let blip = std::fs::read(repository().join("tests/engine/content/sounds/blip.wav")).unwrap();
    write(folder.path(), "content/sounds/blip.wav", blip);
    folder
}

fn play_through(audio_driver: &str, folder: &Path) -> Command {
    let mut command = play(folder);
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", audio_driver)]);
    command.env("SDL_DISKAUDIOFILE", folder.join("heard.raw"));
    command
}

fn wait_for_the_mix(folder: &Path) {
    wait_until("the mix is heard", || {
        let heard = std::fs::read(folder.join("heard.raw")).unwrap_or_default();
        heard.chunks_exact(4).any(|sample| (f32::from_ne_bytes(sample.try_into().unwrap()) - 0.375).abs() < 1e-4)
    });
}

#[test]
fn sound_reaches_the_device_and_without_one_the_game_says_so_once() {
    let folder = noisy_game();
    let _playing = Playing::start(&mut play_through("disk", folder.path()));
    wait_for_the_mix(folder.path());
    let silent = Run::of(play_through("none", folder.path()).args(["--ticks", "10"]));
    assert_eq!(silent.expect(0, &[]).stderr.matches("no audio device").count(), 1);
}

#[test]
fn sound_comes_back_after_its_device_is_lost() {
    let folder = noisy_game();
    // The driver takes a write that fails for a device that was unplugged.
    std::os::unix::fs::symlink("/dev/full", folder.path().join("heard.raw")).unwrap();
    let mut playing = Playing::start(&mut play_through("disk", folder.path()));
    playing.expect("warning: the audio device was lost");
    std::fs::remove_file(folder.path().join("heard.raw")).unwrap();
    wait_for_the_mix(folder.path());
}

#[test]
fn the_picture_comes_back_after_the_renderer_is_lost() {
    let square = |color: u32| format!("on('draw_hud', function() draw.rect(0, 0, 9, 9, '#{color:06x}') end)");
    let (display, folder) = (Display::start(), game(&[("scripts/a.lua", &square(0x12ab34))]));
    let mut playing = Playing::start(
        display
            .play(folder.path())
            .args(["--renderer", "software"])
            .env("LD_PRELOAD", shim("lost_renderer.c", folder.path())),
    );
    wait_until("the game shows", || display.count(0x12ab34) > 0);
    for (order, color) in [("fail", 0x56cd78), ("reset", 0x9aef01)] {
        playing.tell(order);
        playing.expect("spoiled");
        write(folder.path(), "scripts/a.lua", square(color));
        wait_until("a new picture shows", || display.count(color) > 0);
    }
}
