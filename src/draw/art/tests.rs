use super::*;
use crate::assets::yaml;
use crate::base::Data;
use crate::base::geometry::Xy;
use crate::draw::tests::{game_with, letters};
use crate::level::{self, Settings};

/// A map of one-pixel tiles, seen through a screen of `size` at `view`.
fn shown(art: &str, map: &str, view: Xy<f64>, size: Xy<usize>) -> Result<String, Problem> {
    let pictures = [("ground", "abcd efgh ijkl mnop ...X"), ("hills", "12 34")];
    let files = game_with(&pictures, &[("content/sprites/ground.yaml", "frame_size: 1")]);
    let art = Art::read([&yaml::parse("game.yaml", art.to_owned())?], &Sprite::load_all(&files)?)?;
    let mut settings = Settings::default();
    settings.tile_size = 1;
    let terrain = level::inline(&map.replace(' ', "\n"), &Data::Nil, &settings, &[])?.terrain;
    let mut painter = Painter::new(size, Color::CLEAR, view, view);
    art.paint_parallax(&mut painter, &terrain.bounds(), 0);
    art.paint_tiles(&mut painter, super::Ground { terrain: &terrain, room: None }, 0, false);
    Ok(letters(&painter.finish().to_image()))
}

fn tiles(art: &str, map: &str) -> String {
    let size = Xy::new(map.find(' ').unwrap_or(map.len()), map.split(' ').count());
    shown(&format!("tiles: {{ {art} }}"), map, Xy::default(), size).unwrap_or_else(|problem| problem.to_string())
}

#[test]
fn edges_follow_the_neighbours_and_the_map_goes_on_outside() {
    let (map, wanted) = ("....... .###.#. .###... .###.##", "....... .abc.p. .efg... .efg.ab");
    assert_eq!(tiles("solid: { sprite: ground, edges: box }", map), wanted);
    assert_eq!(tiles("solid: { sprite: ground, edges: box_corners }", "## #."), "Xj g.");
    assert_eq!(tiles("'-': { sprite: ground, edges: row, frames: 5 }", ".---.-."), ".efg.h.");
    assert_eq!(tiles("solid: false, '-': { sprite: ground, edges: row, joins: solid }", ".--#."), ".ab..");
}

#[test]
fn a_glyph_wins_over_its_kind() {
    assert_eq!(tiles("'#': ground, solid: { sprite: ground, frames: 2 }", "#"), "a");
}

#[test]
fn mistakes_are_named() {
    assert!(tiles("soild: ground", "#").ends_with("unknown tile kind \"soild\" (did you mean \"solid\"?)"));
    assert!(tiles("solid: ground.png", "#").ends_with("(did you mean \"ground\"?)"));
    assert!(tiles("solid: { sprite: hills, edges: box }", "#").ends_with("need frames up to 16, and the sprite has 1"));
    let commented = shown("background: #102030", "#", Xy::default(), Xy::new(1, 1)).unwrap_err();
    assert!(commented.to_string().starts_with("game.yaml:1: the colour is missing"));
}

#[test]
fn a_layer_repeats_and_moves_by_its_share_of_the_camera() {
    let map = ["........"; 8].join(" ");
    let seen = |x, y| shown("parallax: [{ sprite: hills, scroll: 0.5 }]", &map, Xy::new(x, y), Xy::new(3, 3)).unwrap();
    assert_eq!(seen(0.0, 5.0), "... 121 343");
    assert_eq!(seen(2.0, 3.0), "... ... 212");
}
