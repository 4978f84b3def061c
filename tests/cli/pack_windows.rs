//! `ledge pack --target windows`, with a runtime made up here. `wine` has the tests that run a real one.

use crate::support::{LEDGE, Run, game, ledge, repository, write};
use editpe::Image;
use editpe::constants::{IMAGE_SUBSYSTEM_WINDOWS_CUI, IMAGE_SUBSYSTEM_WINDOWS_GUI};
use std::path::Path;
use std::process::Command;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The headers of a 64-bit console program, and one section that holds `code`.
fn program(code: &str) -> Vec<u8> {
    let mut bytes = vec![0; 0x600];
    let mut put = |at: usize, value: &[u8]| bytes[at..][..value.len()].copy_from_slice(value);
    put(0, b"MZ");
    put(0x3c, b"\x40\0\0\0PE\0\0\x64\x86\x01\0");
    // The optional header's size, kind, alignments, total sizes, subsystem and number of tables.
    let subsystem = u32::from(IMAGE_SUBSYSTEM_WINDOWS_CUI);
    let header = [(0x54, 240), (0x58, 0x20b), (0x78, 0x1000), (0x7c, 0x200), (0x90, 0x2000), (0x94, 0x400)];
    let section = [(0x150, 0x200), (0x154, 0x1000), (0x158, 0x200), (0x15c, 0x400)];
    for (at, value) in header.into_iter().chain([(0x9c, subsystem), (0xc4, 16)]).chain(section) {
        put(at, &u32::to_le_bytes(value));
    }
    put(0x148, b".text");
    put(0x400, code.as_bytes());
    bytes
}

fn make_runtime(folder: &Path, version: &str, target: &str, code: &str) {
    write(folder, "ledge-runtime.json", format!(r#"{{ "version": "{version}", "target": "{target}" }}"#));
    write(folder, "ledge.exe", program(code));
    write(folder, "licenses/compiler.txt", "theirs");
}

/// Packs into `out/` of the game's folder, on a machine whose runtimes are in its `runtimes/`.
fn pack(game: &Path) -> Command {
    let mut command = Command::new(LEDGE);
    command.args(["pack", "--target", "windows", "--out", "out"]);
    command.current_dir(game).env("LEDGE_RUNTIMES", game.join("runtimes"));
    command
}

fn game_with_runtime(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = game(files);
    make_runtime(&folder.path().join("runtimes").join(VERSION).join("windows"), VERSION, "windows", "installed");
    folder
}

fn holds(image: &Image, code: &str) -> bool {
    image.data().windows(code.len()).any(|bytes| bytes == code.as_bytes())
}

/// The width and pixels of a PNG that has four bytes a pixel.
pub fn pixels(png: &[u8]) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
}

/// Checks that the program's largest icon is this picture of 16 px, enlarged.
fn assert_icon(image: &Image, picture: &str) {
    let (width, large) = pixels(image.resource_directory().unwrap().get_main_icon().unwrap().unwrap());
    let (_, small) = pixels(&std::fs::read(repository().join(picture)).unwrap());
    let enlarged = (0..256 * 256).flat_map(|at| &small[(at / 256 / 16 * 16 + at % 256 / 16) * 4..][..4]);
    assert!(width == 256 && large.iter().eq(enlarged));
}

#[test]
fn the_program_has_the_games_icon_and_title_and_no_console() {
    let folder = game_with_runtime(&[("content/game.yaml", "title: Zoë <&> Co\nicon: art/me.PNG")]);
    write(folder.path(), "art/me.PNG", std::fs::read(repository().join("content/icon.png")).unwrap());
    Run::of(&mut pack(folder.path())).expect(0, &["out.zip", "zoë-co.exe"]);

    let out = folder.path().join("out");
    let image = Image::parse_file(out.join("zoë-co.exe")).unwrap();
    let resources = image.resource_directory().unwrap();
    assert!(holds(&image, "installed") && image.subsystem() == IMAGE_SUBSYSTEM_WINDOWS_GUI);
    assert!(resources.get_manifest().unwrap().unwrap().contains("PerMonitorV2"));
    assert_eq!(resources.get_version_info().unwrap().unwrap().strings[0].strings["FileDescription"], "Zoë <&> Co");
    assert_icon(&image, "content/icon.png");
    let data = std::fs::read_dir(out.join("data")).unwrap().next().unwrap().unwrap().path();
    assert!(data.join("art/me.PNG").exists() && out.join("licenses/compiler.txt").exists());

    write(folder.path(), "content/game.yaml", "title: Plain");
    Run::of(&mut pack(folder.path())).expect(0, &[]);
    assert_icon(&Image::parse_file(out.join("plain.exe")).unwrap(), "src/draw/icon.png");
    assert!(!out.join("zoë-co.exe").exists());
}

#[test]
fn a_named_runtime_comes_before_the_installed_one() {
    let folder = game_with_runtime(&[("content/game.yaml", "title: A")]);
    make_runtime(&folder.path().join("mine"), VERSION, "windows", "chosen");
    for path in ["mine", "mine/ledge.exe"] {
        Run::of(pack(folder.path()).args(["--runtime", path])).expect(0, &[]);
        assert!(holds(&Image::parse_file(folder.path().join("out/a.exe")).unwrap(), "chosen"));
    }
    ledge("pack", folder.path(), &["--out", "out", "--runtime", "mine"]).expect(2, &["--target"]);
}

#[test]
fn a_runtime_that_cannot_be_used_is_refused_with_the_command_that_makes_one() {
    let folder = game(&[("empty/a.txt", ""), ("garbled/ledge-runtime.json", "{")]);
    let within = |path: &str| folder.path().join(path);
    make_runtime(&within("old"), "0.0.1", "windows", "");
    make_runtime(&within("web"), VERSION, "web", "");
    for name in ["bare", "text", "cut"] {
        make_runtime(&within(name), VERSION, "windows", "");
    }
    std::fs::remove_file(within("bare/ledge.exe")).unwrap();
    write(folder.path(), "text/ledge.exe", "not found");
    write(folder.path(), "cut/ledge.exe", &program("")[..0x500]);

    let command = "./dev runtime windows";
    Run::of(&mut pack(folder.path())).expect(2, &["there is no windows runtime", VERSION, command]);
    for (path, cause) in [
        ("nowhere", "does not exist"),
        ("empty", "is not a runtime"),
        ("empty/a.txt", "is not a runtime"),
        ("garbled", "ledge-runtime.json is damaged"),
        ("old", "is a runtime of Ledge 0.0.1"),
        ("web", "is a runtime for web, not for windows"),
        ("bare", "is not whole"),
        ("text", "has a damaged ledge.exe"),
        ("cut", "has a damaged ledge.exe"),
    ] {
        Run::of(pack(folder.path()).args(["--runtime", path])).expect(2, &[path, cause, command]);
    }
    assert!(!within("out").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_windows_cannot_unpack_are_refused() {
    for (paths, cause) in [
        (&["content/what?.txt"][..], "'?' in it): rename content/what?.txt"),
        (&["scripts/Aux.lua"], "aux is a device"),
        (&["scripts/com1/a.lua"], "rename scripts/com1"),
        (&["content/more./a.txt"], "ends in a dot"),
        (&["scripts/Ui/a.lua", "scripts/ui/b.lua"], "cannot tell scripts/Ui from scripts/ui"),
    ] {
        let folder = game_with_runtime(&paths.iter().map(|path| (*path, "")).collect::<Vec<_>>());
        Run::of(&mut pack(folder.path())).expect(1, &[cause]);
        assert!(!folder.path().join("out").exists());
    }
    let folder = game_with_runtime(&[("content/game.yaml", "title: Con"), ("scripts/auxiliary.lua", "")]);
    Run::of(&mut pack(folder.path())).expect(2, &["con.exe", "--name"]);
    Run::of(pack(folder.path()).args(["--name", "go"])).expect(0, &[]);
}

#[test]
fn a_bad_icon_is_named_by_check() {
    for (icon, message) in [
        ("icno.png", "content/game.yaml:1: icon: content/icno.png: no such file (did you mean \"icon.png\"?)"),
        ("icon.ico", "content/game.yaml:1: icon must be the path of a PNG file"),
        ("../../icon.png", "outside the game's folder"),
        ("icon.png", "content/icon.png: the picture is not a PNG"),
        ("content\\icon.png", "content/icon.png: the picture is not a PNG"),
    ] {
        let folder = game(&[("content/game.yaml", &format!("icon: {icon}")), ("content/icon.png", "GIF89a")]);
        ledge("check", folder.path(), &[]).expect(1, &[message]);
    }
}
