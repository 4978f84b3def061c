//! What the tests of drawing share: pictures written as letters.

use std::sync::Arc;

use super::{Color, Image, Painter};
use crate::assets::{Change, Files};
use crate::base::geometry::Xy;

/// A colour that [`letters`] shows as `letter`.
pub fn ink(letter: char) -> Color {
    Color([letter as u8, 0, 0, 255])
}

/// A picture from rows of letters with spaces between them; `.` is clear.
pub fn picture(rows: &str) -> Arc<Image> {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    let color = |x: usize, y: usize| if rows[y][x] == b'.' { Color::CLEAR } else { ink(rows[y][x].into()) };
    Arc::new(Image::from_fn(rows[0].len(), rows.len(), color))
}

/// A game of these sprites, each a [`picture`], and these other files.
pub fn game_with(sprites: &[(&str, &str)], texts: &[(&str, &str)]) -> Files {
    let saved = |(name, rows): &(&str, &str)| Change {
        path: format!("content/sprites/{name}.png"),
        bytes: Some(picture(rows).to_png().unwrap().into()),
    };
    Files::from_memory(texts.iter().copied()).changed(&sprites.iter().map(saved).collect::<Vec<_>>()).unwrap()
}

pub fn letters(image: &Image) -> String {
    let letter = |color: Color| if color.alpha() == 0 { '.' } else { char::from(color.0[0]) };
    let row = |y| (0..image.width()).map(|x| letter(image.get(x, y))).collect::<String>();
    (0..image.height()).map(row).collect::<Vec<_>>().join(" ")
}

pub fn painted(width: usize, height: usize, paint: impl FnOnce(&mut Painter)) -> String {
    let mut painter = Painter::overlay(Xy::new(width, height));
    paint(&mut painter);
    letters(&painter.finish().to_image())
}

proptest::proptest! {
    #![proptest_config(crate::proptests::repeatable())]

    #[test]
    fn the_quick_floor_is_the_standard_one(whole in -1_000_000_000_000i64..1_000_000_000_000, eighths in 0..8u8, any in -9.0..9.0f64) {
        for px in [whole as f64 + f64::from(eighths) / 8.0, any, any.round()] {
            proptest::prop_assert_eq!(super::rounding::floor(px), px.floor());
        }
    }
}
