//! Damaged files of every format must give a level or an error with a file, and never a panic.

use super::*;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const GAME: &str = "tile_size: 8\nscreen: [64, 48]\ninput:\n  dash: [x, pad_b]\n  player_2: { left: j }\n\
    legend: &l\n  P: player\n  1: { tile: slope, left: 0, right: 4 }\n";
const LEVEL: &str = "map: |\n    P é\n  #-/\\~1\nlegend:\n  é: &c { entity: coin, align: top, list: [1, 2.5] }\n\
    entities:\n  - { <<: *c, x: 4, y: 5 }\nfields: { music: 'cave' }\n";
const WRAPPER: &str = "source: a.tmx\ntiles:\n  - { layer: Ground, class: one_way, tile: one_way }\n  \
    - { value: 0, tile: slope, left: 2, right: 16 }\n  - { layer: Things, tile: solid }\nobjects: { Player: coin }\n";

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "3",
    "0.001",
    "-0.5",
    "45",
    "65535",
    "15999999",
    "-15999999",
    "536870917",
    "4294967295",
    "1e308",
    "1e-320",
];
const MARKS: [&str; 16] =
    ["\n", "\t", " ", "\"", "{", "}", "[", "]", ",", ":", "<", "/>", "&", "é", "\u{2028}", "null"];

fn games() -> Vec<Vec<(&'static str, &'static str)>> {
    let wrapped = [vec![("levels/a.yaml", WRAPPER)], tiled_format::yard("tmx")].concat();
    let text = |level| vec![("game.yaml", GAME), level];
    let (tmx, tmj) = (tiled_format::yard("tmx"), tiled_format::yard("tmj"));
    vec![text(("levels/a.txt", ".P.\n#1#\n")), text(("levels/a.yaml", LEVEL)), tmx, tmj, wrapped, ldtk::ISLE.into()]
}

fn damage(text: &str, rng: &mut TestRng) -> String {
    let mut below = |limit: usize| rng.next_u32() as usize % limit;
    let mut place = || text.floor_char_boundary(below(text.len() + 1));
    let (at, other) = (place(), place());
    let (before, after) = text.split_at(at);
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    match below(8) {
        0 => format!("{before}{}", &text[other..]),
        1 => format!("{before}{}{after}", MARKS[below(MARKS.len())]),
        2 => format!("{before}{}", after.chars().skip(1).collect::<String>()),
        3 => text.lines().filter(|_| below(12) > 0).collect::<Vec<_>>().join("\n"),
        // Changing only a number keeps the file well formed, and so reaches furthest.
        _ => {
            let (between, rest) = after.split_at(after.find(is_digit).unwrap_or(after.len()));
            format!("{before}{between}{}{}", NUMBERS[below(NUMBERS.len())], rest.trim_start_matches(is_digit))
        }
    }
}

/// Calls `visit` with each damaged game that still loads. `LEDGE_FUZZ` multiplies the rounds.
pub fn each_survivor(rounds: usize, mut visit: impl FnMut(&Level, &Files)) {
    let rounds = rounds * std::env::var("LEDGE_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for sound in games() {
        load_a(&sound).unwrap();
        for _ in 0..rounds {
            let (path, text) = sound[rng.next_u32() as usize % sound.len().min(3)];
            let text = (0..=rng.next_u32() % 4).fold(text.to_owned(), |text, _| damage(&text, &mut rng));
            let files = game(&[&sound[..], &[(path, &text)]].concat());
            let attempt = std::panic::AssertUnwindSafe(|| {
                match Settings::load(&files).and_then(|settings| load(&files, &settings, "a", &types())) {
                    Ok(level) => visit(&level, &files),
                    Err(problem) => assert!(!problem.file.is_empty(), "{problem}"),
                }
            });
            assert!(std::panic::catch_unwind(attempt).is_ok(), "{path}:\n{text}");
        }
    }
}

#[test]
fn damaged_files_give_an_error_or_a_sound_level() {
    let mut survivors = 0;
    each_survivor(300, |level, _| {
        survivors += 1;
        let keys: std::collections::HashSet<&String> =
            level.placements.iter().map(|placement| &placement.key).collect();
        assert_eq!(keys.len(), level.placements.len());
        let cell = Rect::new(Point::default(), level.terrain.cell_size());
        let mut shapes = level.terrain.tiles().iter().flat_map(|tile| &tile.shapes);
        assert!(shapes.all(|shape| cell.contains(&shape.rect) && shape.rect.size().x > 0));
        let area = Rect::from_px(-100.0, -100.0, 200.0, 200.0);
        level.terrain.each_shape(&area, |shape, _| assert!(shape.rect.contains(&shape.against(&area))));
    });
    assert!(survivors > 300, "only {survivors} damaged games loaded, so little was tried");
}
