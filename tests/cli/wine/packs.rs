//! A pack made on Linux, in a player's hands.

use super::{Wine, ledge_exe};
use crate::pack_windows::pixels;
use crate::support::{Run, ledge, repository, write};
use crate::window::desk::{Playing, wait_until};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use tempfile::TempDir;

/// The colour of a chosen item in the demo's menus.
const GOLD: u32 = 0xffd257;

/// Says what the demo is doing.
const REPORTER: &str = "
    on('level_start', function(name) print('level', name) end)
    on('update', function()
      local player, menu = world.first('player'), world.first('title_menu')
      if menu and world.tick == 30 then print('saved game', menu.has_save) end
      if player and world.tick == 30 then game.first_x = player.x print('ready') end
      if player and game.first_x and player.x > game.first_x + 20 then game.first_x = nil print('walked') end
    end)";

/// The demo's archive, unpacked, and its program.
fn unpacked_demo() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("isle");
    ledge("pack", repository(), &["--target", "windows", "--out", out.to_str().unwrap()]).expect(0, &[]);
    let downloads = folder.path().join("Zoë's downloads");
    zip::ZipArchive::new(fs::File::open(out.with_extension("zip")).unwrap()).unwrap().extract(&downloads).unwrap();
    (folder, downloads.join("isle/tumble-isle.exe"))
}

/// Starts a program as Explorer does: with a console of its own if it asks for one.
fn double_click(wine: &Wine, program: &Path, args: &[&str]) {
    let mut command = wine.command("start");
    command.arg("/unix").arg(program).args(args).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    assert!(command.status().unwrap().success());
}

/// Waits for a window with this title, and returns its id.
fn window(wine: &Wine, title: &str) -> String {
    let find = || wine.windows().into_iter().find(|(_, own)| own == title);
    wait_until(&format!("there is a window called {title}"), || find().is_some());
    find().unwrap().0
}

/// Waits until a window's icon has every colour of the demo's.
fn wait_for_icon(wine: &Wine, id: &str) {
    let (_, icon) = pixels(&fs::read(repository().join("content/icon.png")).unwrap());
    wait_until("the window has the demo's icon", || {
        let shown = wine.ask("xprop", &["-id", id, "-notype", "32c", " $0+", "_NET_WM_ICON"]);
        let mut colors =
            icon.chunks(4).filter(|it| it[3] == 255).map(|it| u32::from_be_bytes([255, it[0], it[1], it[2]]));
        colors.all(|argb| shown.contains(&argb.to_string()))
    });
}

#[test]
#[ignore = ".ci/windows runs it"]
fn the_demo_is_played_with_keys_and_keeps_its_save() {
    let (wine, (_folder, program)) = (Wine::start(), unpacked_demo());
    let data = fs::read_dir(program.with_file_name("data")).unwrap().next().unwrap().unwrap().path();
    write(&data, "scripts/reporter.lua", REPORTER);
    let start = |has_save: &str| {
        let mut playing = Playing::start(wine.command(&program).current_dir("/"));
        assert_eq!(playing.expect("saved game"), has_save);
        wine.display.xdotool(&format!("windowfocus --sync {}", window(&wine, "Tumble Isle")));
        playing
    };
    // The menus take one press a tick.
    let press = |keys: &[&str]| keys.iter().for_each(|key| wine.display.xdotool(&format!("key {key} sleep 0.5")));

    let mut playing = start("false");
    wine.screenshot("title");
    press(&["Return"]);
    assert_eq!(playing.expect("level"), "cove");
    playing.expect("ready");
    wine.display.xdotool("keydown Right");
    playing.expect("walked");
    wine.display.xdotool("keyup Right");
    wine.screenshot("cove");
    press(&["Escape", "Up", "Return"]);
    assert_eq!(playing.expect("saved game"), "true");
    press(&["Up", "Return"]);
    assert_eq!(playing.exit_status(), Some(0));

    let users = fs::read_dir(wine.prefix.join("drive_c/users")).unwrap();
    let mut saves = users.map(|user| user.unwrap().path().join("AppData/Roaming/ledge/tumble-isle/slot-progress.json"));
    assert!(saves.any(|save| save.exists()));
    let _playing = start("true");
    wine.screenshot("continue");
}

#[test]
#[ignore = ".ci/windows runs it"]
fn the_demo_opens_one_window_with_its_icon_and_no_console() {
    let (wine, (_folder, program)) = (Wine::start(), unpacked_demo());
    double_click(&wine, &program, &[]);
    let id = window(&wine, "Tumble Isle");
    wait_until("the menu shows", || wine.display.count(GOLD) > 0);
    assert_eq!(wine.windows().len(), 1, "{:?}", wine.windows());

    wait_for_icon(&wine, &id);

    // The same count does see the console of a program that has one.
    wine.end_programs();
    double_click(&wine, &ledge_exe(), &["play", &format!("Z:{}", repository().display())]);
    wait_until("a console shows beside the game", || wine.windows().len() == 2);
    // That program has no icon inside it.
    wait_for_icon(&wine, &window(&wine, "Tumble Isle"));
}

#[test]
#[ignore = ".ci/windows runs it"]
fn the_program_needs_only_libraries_that_come_with_windows() {
    let (_folder, program) = unpacked_demo();
    let windows = "advapi32 bcrypt bcryptprimitives combase gdi32 imm32 kernel32 msvcrt ntdll ole32 oleaut32 setupapi \
                   shell32 user32 userenv version winmm ws2_32";
    let headers = Run::of(std::process::Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(program)).stdout;
    let headers = headers.to_lowercase();
    let needed: Vec<_> = headers.lines().filter_map(|line| line.trim().strip_prefix("dll name: ")).collect();
    assert!(needed.contains(&"kernel32.dll"));
    for name in needed.iter().map(|name| name.trim_end_matches(".dll")) {
        assert!(name.starts_with("api-ms-win-core-") || windows.split(' ').any(|own| own == name), "{name}");
    }
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_game_that_cannot_start_tells_the_player() {
    let (wine, (folder, program)) = (Wine::start(), unpacked_demo());
    let alone = folder.path().join("tumble-isle.exe");
    fs::copy(&program, &alone).unwrap();
    for (name, program, driver, cause) in [
        ("no-window", &program, "none", "error: there is no display"),
        ("not-unpacked", &alone, "windows", "error: the game's files are not beside its program"),
    ] {
        let mut playing = Playing::start(wine.command(program).env("SDL_VIDEODRIVER", driver));
        let id = window(&wine, "tumble-isle cannot start");
        wine.display.xdotool(&format!("windowfocus --sync {id} sleep 0.5"));
        wine.screenshot(name);
        wine.display.xdotool("key Return");
        playing.expect(cause);
        assert_eq!(playing.exit_status(), Some(2));
    }
}
