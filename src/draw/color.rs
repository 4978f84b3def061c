//! Colours, as games write them and as pixels hold them.

use super::pixel::scale;
use crate::base::{Data, spelling};

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

const NAMED: [(&str, Color); 13] = [
    ("black", Color::BLACK),
    ("white", Color::WHITE),
    ("clear", Color::CLEAR),
    ("gray", Color::rgb(0x8b8f9c)),
    ("red", Color::rgb(0xe5484d)),
    ("orange", Color::rgb(0xff9a2e)),
    ("yellow", Color::rgb(0xffd84a)),
    ("green", Color::rgb(0x4cc35e)),
    ("cyan", Color::rgb(0x4fd6e0)),
    ("blue", Color::rgb(0x3f7bf0)),
    ("purple", Color::rgb(0x9a5be0)),
    ("pink", Color::rgb(0xff86b8)),
    ("brown", Color::rgb(0x8f5b36)),
];

const FORMS: &str = "a colour is \"#rrggbb\", \"#rrggbbaa\", a name, or a list of 3 or 4 numbers from 0 to 1";

impl Color {
    pub const BLACK: Color = Color::rgb(0x000000);
    pub const WHITE: Color = Color::rgb(0xffffff);
    pub const CLEAR: Color = Color([0; 4]);

    /// An opaque colour from `0xrrggbb`.
    pub const fn rgb(value: u32) -> Color {
        Color([(value >> 16) as u8, (value >> 8) as u8, value as u8, 255])
    }

    pub const fn alpha(self) -> u8 {
        self.0[3]
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f64) -> Color {
        let [r, g, b, a] = self.0;
        Color([r, g, b, (f64::from(a) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
    }

    /// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa` or a name.
    pub fn parse(text: &str) -> Result<Color, String> {
        let text = text.trim();
        let Some(hex) = text.strip_prefix('#') else {
            let name = if text.eq_ignore_ascii_case("grey") { "gray" } else { text };
            let found = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
            return found.map(|(_, color)| *color).ok_or_else(|| {
                format!("{}: {FORMS}", spelling::unknown("colour", text, NAMED.map(|(known, _)| known)))
            });
        };
        let digits: Option<Vec<u8>> = hex.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect();
        let channels: Vec<u8> = match digits {
            Some(digits) if matches!(digits.len(), 3 | 4) => digits.iter().map(|digit| digit * 17).collect(),
            Some(digits) if matches!(digits.len(), 6 | 8) => digits.chunks(2).map(|two| two[0] * 16 + two[1]).collect(),
            _ => return Err(format!("\"{text}\" is not a colour: {FORMS}")),
        };
        Ok(Color(std::array::from_fn(|index| channels.get(index).copied().unwrap_or(255))))
    }

    /// Reads 3 or 4 channels from 0 to 1. Arithmetic overshoots a little, so values near that range are clamped.
    pub fn from_channels(channels: &[f64]) -> Result<Color, String> {
        if !matches!(channels.len(), 3 | 4) {
            return Err(format!("{FORMS}; this list has {}", channels.len()));
        }
        if let Some(wild) = channels.iter().find(|value| value.is_nan() || **value >= 2.0) {
            return Err(format!("{FORMS}; this list has {wild}"));
        }
        Ok(Color(std::array::from_fn(|index| channels.get(index).map_or(255, |value| (value * 255.0 + 0.5) as u8))))
    }

    pub fn from_data(data: &Data) -> Result<Color, String> {
        let channel = |item: &Data| item.as_number().ok_or_else(|| FORMS.to_owned());
        match data {
            Data::Text(text) => Color::parse(text),
            Data::List(items) => Color::from_channels(&items.iter().map(channel).collect::<Result<Vec<_>, _>>()?),
            Data::Nil => Err("the colour is missing: in YAML, put one that starts with # in quotes".to_owned()),
            _ => Err(FORMS.to_owned()),
        }
    }

    /// The colour as an image's pixel: `0xaarrggbb`, premultiplied.
    #[inline]
    pub(super) fn pixel(self) -> u32 {
        let [r, g, b, a] = self.0;
        scale(u32::from_be_bytes([255, r, g, b]), u32::from(a))
    }

    pub(super) fn from_pixel(pixel: u32) -> Color {
        let [a, r, g, b] = pixel.to_be_bytes();
        let straight = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
        match a {
            0 => Color::CLEAR,
            255 => Color([r, g, b, a]),
            _ => Color([straight(r), straight(g), straight(b), a]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_written_form_is_read() {
        assert_eq!(Color::parse("#f80"), Ok(Color([255, 136, 0, 255])));
        assert_eq!(Color::parse(" #FF880040"), Ok(Color([255, 136, 0, 64])));
        assert_eq!(Color::parse("Grey"), Color::parse("gray"));
        assert_eq!(Color::from_channels(&[1.01, 0.5, -0.2]), Ok(Color([255, 128, 0, 255])));
    }

    #[test]
    fn a_wrong_colour_says_what_would_do() {
        assert!(Color::parse("gren").unwrap_err().contains("did you mean \"green\""));
        assert!(Color::parse("#12é45").unwrap_err().contains("#rrggbb"));
        assert!(Color::from_channels(&[255.0, 0.0, 0.0]).unwrap_err().contains("from 0 to 1; this list has 255"));
    }
}
