//! A Tiled map and the files it links to, saved on disk while the game runs.

use super::ERROR_COLOR;
use super::desk::{Display, Playing, wait_until};
use crate::support::{game, write};

const COLORS: [u32; 3] = [0x12ab34, 0xab3412, 0x3412ab];

fn square(color: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 16, 16);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&color.to_be_bytes()[1..].repeat(256)).unwrap();
    bytes
}

fn tileset(picture: &str) -> String {
    format!(r#"<tileset tilewidth="16" tileheight="16"><image source="../art/{picture}.png"/></tileset>"#)
}

fn template(word: &str) -> String {
    format!(r#"<template><object type="sign" name="{word}" width="1" height="1"/></template>"#)
}

fn map(cells: &str) -> String {
    format!(
        r#"<map width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="set.tsx"/>
        <layer name="solid" width="3" height="1"><data encoding="csv">{cells}</data></layer>
        <objectgroup><object id="1" template="sign.tx" x="0" y="-8"/></objectgroup></map>"#
    )
}

#[test]
fn saving_a_map_or_its_picture_tileset_or_template_shows_at_once() {
    let folder = game(&[
        ("scripts/a.lua", "entity('sign', { body = 'static' }).on_spawn = function(self) print(self.name) end"),
        ("content/game.yaml", "screen: [160, 96]"),
        ("content/levels/a.yaml", "source: ../../maps/a.tmx"),
        ("maps/a.tmx", &map("1,0,0")),
        ("maps/set.tsx", &tileset("one")),
        ("maps/sign.tx", &template("hello")),
    ]);
    let save = |path: &str, bytes: &[u8]| write(folder.path(), path, bytes);
    save("art/one.png", &square(COLORS[0]));
    let display = Display::start();
    let mut playing = Playing::start(&mut display.play(folder.path()));
    // The window shows the screen at three times its size.
    let shows = |tiles: usize, color| wait_until("the tiles show", || display.count(color) == tiles * 48 * 48);
    playing.expect("hello");
    shows(1, COLORS[0]);

    save("maps/a.tmx", map("1,0,1").as_bytes());
    shows(2, COLORS[0]);
    save("art/one.png", &square(COLORS[1]));
    shows(2, COLORS[1]);
    save("maps/sign.tx", template("goodbye").as_bytes());
    playing.expect("goodbye");

    save("maps/set.tsx", tileset("two").as_bytes());
    playing.expect("error: maps/set.tsx:1: art/two.png: no such file");
    save("art/two.png", &square(COLORS[2]));
    shows(2, COLORS[2]);
    assert_eq!(display.count(ERROR_COLOR), 0);
}
