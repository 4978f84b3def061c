//! The GPU renderer against the software one, and shaders.

use super::ERROR_COLOR;
use super::desk::{Display, Playing, wait_until};
use crate::support::{LEDGE, Run, files_under, game, pixels_of, repository, write};
use std::path::Path;

/// The colour of the square in the corner of each of the gallery's pictures.
const MARK: u32 = 0x12ab34;
/// As docs/renderers.md has them.
const SEE_THROUGH: u8 = 3;
const LIT_OR_SMOOTH: u8 = 6;

fn widest_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// The most that the two renderers differ by, in a level at a tick.
fn difference_in(display: &Display, game: &Path, level: &str, tick: &str) -> u8 {
    let folder = tempfile::tempdir().unwrap();
    let [gpu, software] = ["gpu", "software"].map(|renderer| {
        let file = folder.path().join("picture.png");
        let mut play = display.command(LEDGE, folder.path());
        play.arg("play").arg(game).args(["--headless", "--level", level, "--ticks", tick, "--renderer", renderer]);
        assert_eq!(Run::of(play.arg("--screenshot").arg(&file)).expect(0, &[]).stderr, "");
        pixels_of(&file)
    });
    widest_difference(&gpu, &software)
}

#[test]
fn the_renderers_agree_on_every_primitive() {
    let (display, gallery) = (Display::start(), repository().join("tests/gallery"));
    for (file, text) in files_under(&gallery.join("content/levels"), "yaml") {
        let tolerance = text.split("tolerance: ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        let difference = difference_in(&display, &gallery, file.trim_end_matches(".yaml"), "1");
        assert!(difference <= tolerance, "{file} differs by {difference}");
    }
}

#[test]
fn the_renderers_agree_on_every_level_of_the_demo() {
    let display = Display::start();
    for (file, text) in files_under(&repository().join("content/levels"), "yaml") {
        let difference = difference_in(&display, repository(), file.trim_end_matches(".yaml"), "60");
        let tolerance = if text.contains("ambient") { LIT_OR_SMOOTH } else { SEE_THROUGH };
        assert!(difference <= tolerance, "{file} differs by {difference}");
    }
}

#[test]
fn the_renderers_agree_in_a_window_whether_it_is_smooth_or_not() {
    let folder = game(&[]);
    let copied = std::process::Command::new("cp")
        .arg("-R")
        .arg(repository().join("tests/gallery/."))
        .arg(folder.path())
        .status();
    assert!(copied.unwrap().success());
    let settings = std::fs::read_to_string(folder.path().join("content/game.yaml")).unwrap();
    // The mark is 4 px square, and the window has room for 3.2 times the screen.
    for (scaling, level, mark, tolerance) in [
        ("pixel", "sprites", 12, 0),
        ("smooth", "zoomed_in", 13, LIT_OR_SMOOTH),
        ("smooth", "lights", 13, LIT_OR_SMOOTH),
    ] {
        write(folder.path(), "content/game.yaml", format!("{settings}screen_scaling: {scaling}"));
        let [(gpu, _with_gpu), (software, mut in_software)] = ["gpu", "software"].map(|renderer| {
            let display = Display::start();
            let playing = Playing::start(display.play(folder.path()).args(["--level", level, "--renderer", renderer]));
            wait_until("the picture shows", || display.count(MARK) == mark * mark);
            (display, playing)
        });
        in_software.expect("warning: drawing in software");
        wait_until(&format!("{level} looks alike"), || {
            widest_difference(&gpu.pixels(), &software.pixels()) <= tolerance
        });
    }
}

#[test]
fn with_no_opengl_software_takes_over_and_says_so_once() {
    let display = Display::start();
    let folder = game(&[("scripts/a.lua", ""), ("content/shaders/a.frag", "nonsense")]);
    let old_driver = ("MESA_GL_VERSION_OVERRIDE", "2.1");
    let run = Run::of(display.play(folder.path()).args(["--ticks", "5"]).envs([old_driver]));
    assert_eq!(run.expect(0, &["no OpenGL 3.3"]).stderr.matches("drawing in software").count(), 1);
    let mut check = display.command(LEDGE, folder.path());
    Run::of(check.arg("check").arg(folder.path()).envs([old_driver])).expect(0, &["shaders are not checked"]);
}

const PAINTED: &str = "on('draw_hud', function()
    draw.group({ shader = 'paint', uniforms = { ink = '#12ab34', inc = 1 }, clip = { 0, 0, 10, 4 } }, function() end)
end)";

/// It paints the left half of its picture, if that is of the right size.
fn paint(color: &str) -> String {
    format!(
        "\u{feff}uniform vec3 ink; // é\r\nvec4 effect(vec2 uv) {{\r\n  \
         return uv.x < 0.5 && picture_size() == vec2(10.0, 4.0) ? vec4({color}, 1.0) : pixel(uv);\r\n}}"
    )
}

#[test]
fn a_saved_shader_takes_effect_and_a_broken_one_names_its_line_and_leaves_the_old() {
    let (display, path) = (Display::start(), "content/shaders/paint.frag");
    let lowered = PAINTED.replace("{ 0, 0,", "{ 0, 120,");
    let folder = game(&[("scripts/a.lua", &lowered), (path, &paint("ink"))]);
    let mut playing = Playing::start(&mut display.play(folder.path()));
    wait_until("the shader paints", || display.count(0x12ab34) == 5 * 4);
    playing.expect("warning: content/shaders/paint.frag: unknown uniform \"inc\"");

    write(folder.path(), path, paint("missing"));
    playing.expect("error: content/shaders/paint.frag:3:");
    wait_until("the error shows, and the old shader", || {
        display.count(ERROR_COLOR) > 0 && display.count(0x12ab34) == 20
    });
    write(folder.path(), path, paint("ink.bgr"));
    wait_until("the new one paints", || display.count(ERROR_COLOR) == 0 && display.count(0x34ab12) == 20);
}

#[test]
fn check_compiles_shaders_as_a_browser_would() {
    let display = Display::start();
    let check = |shader: &str| {
        let folder = game(&[("scripts/a.lua", PAINTED), ("content/shaders/paint.frag", shader)]);
        Run::of(display.command(LEDGE, folder.path()).arg("check").arg(folder.path()))
    };
    check(&paint("ink")).expect(0, &["0 errors, 0 warnings"]);
    check(&paint("ink * 2")).expect(1, &["content/shaders/paint.frag:3: ", "1 error"]);
    check("void main() {}").expect(1, &["paint.frag: a shader needs the function vec4 effect(vec2 uv)"]);
    check("").expect(1, &["a shader needs the function"]);
}
