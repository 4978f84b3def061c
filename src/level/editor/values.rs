//! Values as both editors write them, and as scripts get them.

use crate::base::Data;
use crate::base::geometry::{MAX_PX, Point, Xy, to_units};
use crate::level::scenery::Rgba;

/// A number as scripts expect it: an integer if it is whole.
pub fn number(value: f64) -> Data {
    if value.fract() == 0.0 && value.abs() < 1e15 { Data::Integer(value as i64) } else { Data::Number(value) }
}

pub fn table<const N: usize>(fields: [(&str, Data); N]) -> Data {
    Data::Map(fields.into_iter().map(|(name, value)| (Data::Text(name.to_owned()), value)).collect())
}

/// Reads `#rrggbb`, or `#aarrggbb` as Tiled writes it.
pub fn color(text: &str) -> Option<Rgba> {
    let digits = text.trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, 255]),
        8 => Some([r, g, b, a]),
        _ => None,
    }
}

/// A point in pixels as the physics holds it.
pub fn exact(point: Xy<f64>) -> Result<Point, String> {
    let within = point.x.abs() <= MAX_PX && point.y.abs() <= MAX_PX;
    within.then(|| point.map(to_units)).ok_or_else(|| "it reaches past the limit of ±16,000,000 px".to_owned())
}
