//! The real window, under Xvfb, with real keys.

pub mod desk;
mod devices;
mod maps;
mod renderers;

use crate::support::{game, write};
use desk::{Display, Playing, wait_until};
use tempfile::TempDir;

const PLAYER_COLOR: u32 = 0x12ab34;
const ERROR_COLOR: u32 = 0xff6b6b;
const CURSOR_COLOR: u32 = 0xffd84a;
const BODY_COLOR: u32 = 0xff9a2e;

/// A player who says where a walk ended, and says `word` and where it is at each jump.
fn player(word: &str) -> String {
    format!(
        "local Player = entity('player', {{ color = '#12ab34' }})
        function Player:on_update()
          self.vx = 60 * input.axis('left', 'right')
          if input.released('right') then print('stopped', self.x + self.vx / 60) end
          if input.pressed('jump') then print({word}, self.x) end
          if input.pressed('attack') then input.capture(function(key) input.bind('jump', key) print('bound') end) end
          if input.pressed('attack') then print('capturing') end
          if input.pressed('pause') then world.quit() end
        end"
    )
}

fn small_game(script: &str) -> TempDir {
    let settings = "title: Desk\nscreen: [160, 96]\nlegend: { p: player }";
    let level = format!("p\n{}", "#".repeat(300));
    game(&[("scripts/player.lua", script), ("content/game.yaml", settings), ("content/levels/a.txt", &level)])
}

/// Waits for the player to show, 16 px square at three times its size.
fn wait_for_player(display: &Display) {
    wait_until("the player shows", || display.count(PLAYER_COLOR) == 48 * 48);
}

#[test]
fn a_key_moves_the_player_and_a_saved_script_takes_effect_where_it_stands() {
    let (display, folder) = (Display::start(), small_game(&player("'old'")));
    let mut playing = Playing::start(&mut display.play(folder.path()));
    wait_for_player(&display);
    display.xdotool("keydown Right sleep 0.2 keyup Right");
    let x = playing.expect("stopped");
    assert!(x.parse::<f64>().unwrap() > 0.0);

    write(folder.path(), "scripts/player.lua", player("'new'") + "\nfunction Player:on_reload() print('reloaded') end");
    playing.expect("reloaded");
    display.xdotool("key space");
    assert_eq!(playing.expect("new"), x);

    display.xdotool("key F2");
    wait_until("the debug boxes show", || display.count(BODY_COLOR) == 60 * 9);
    display.xdotool("key F2 search --name ^Desk$ windowsize 350 300");
    wait_until("the picture is scaled by two", || display.count(PLAYER_COLOR) == 32 * 32);
    display.xdotool("key Escape");
    assert_eq!(playing.exit_status(), Some(0));
}

#[test]
fn what_is_typed_at_the_console_runs_and_presses_no_action() {
    let (display, folder) = (Display::start(), small_game(&player("'jumped'")));
    let mut playing = Playing::start(display.play(folder.path()).args(["--at", "32,0"]));
    wait_for_player(&display);
    display.xdotool("key ctrl+F2 grave");
    wait_until("the console shows", || display.count(CURSOR_COLOR) > 0 && display.count(PLAYER_COLOR) < 48 * 48);
    display.xdotool("sleep 0.3 type self.x=self.x*2");
    display.xdotool("key space Return Escape sleep 0.1 key space");
    assert_eq!(playing.expect("jumped").parse(), Ok(64.0));
}

#[test]
fn each_kind_of_error_shows_in_the_window_until_a_good_save() {
    let (display, folder) = (Display::start(), small_game("entity("));
    let mut playing = Playing::start(&mut display.play(folder.path()));
    let mend = |playing: &mut Playing, error: &str, script: String| {
        playing.expect(error);
        wait_until("the error shows", || display.count(ERROR_COLOR) > 0);
        write(folder.path(), "scripts/player.lua", script);
        wait_until("the error has gone", || display.count(ERROR_COLOR) == 0);
    };
    mend(&mut playing, "error: scripts/player.lua:1:", player("'old'"));

    write(folder.path(), "scripts/player.lua", "\n\nend");
    wait_until("the error shows", || display.count(ERROR_COLOR) > 0);
    playing.expect("error: scripts/player.lua:3:");
    display.xdotool("key space");
    playing.expect("old");
    write(folder.path(), "scripts/player.lua", player("missing"));
    wait_until("the error has gone", || display.count(ERROR_COLOR) == 0);

    display.xdotool("key space");
    mend(&mut playing, "error: scripts/player.lua:5: undefined global", player("'mended'"));
    display.xdotool("key space");
    playing.expect("mended");
}

#[test]
fn a_captured_key_presses_nothing_and_is_remembered() {
    let (display, folder) = (Display::start(), small_game(&player("'jumped'")));
    let mut playing = Playing::start(&mut display.play(folder.path()));
    wait_for_player(&display);
    display.xdotool("key x");
    playing.expect("capturing");
    display.xdotool("key Right");
    playing.expect("bound");
    display.xdotool("key Escape");
    assert_eq!(playing.exit_status(), Some(0));
    assert!(!playing.printed.iter().any(|line| line.starts_with("stopped") || line.starts_with("jumped")));

    wait_until("the window has closed", || display.count(PLAYER_COLOR) == 0);
    let mut playing = Playing::start(&mut display.play(folder.path()));
    wait_for_player(&display);
    display.xdotool("key Right");
    playing.expect("jumped");
}
