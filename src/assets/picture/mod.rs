//! Picture files, told apart by their contents and decoded to plain RGBA.

pub mod aseprite;
mod jpeg;
mod png;
#[cfg(test)]
mod tests;
mod webp;

use super::{Contents, paths};
use crate::base::Problem;
use crate::base::geometry::Xy;

/// Of two pictures with one name, the earlier of these is used: an export comes before its source.
pub const EXTENSIONS: [&str; 6] = ["png", "aseprite", "ase", "webp", "jpg", "jpeg"];
pub const FORMATS: &str = "PNG, JPEG, WebP or Aseprite";

/// The longest side a picture may have, in pixels.
const MAX_SIDE: u32 = 32_767;
/// The most pixels a picture may have, as in one of 8,192 by 8,192.
const MAX_PIXELS: u64 = 1 << 26;

/// The first bytes of formats that Ledge does not read, so that an error can name the format.
const OTHER_FORMATS: [(&[u8], &str); 7] = [
    (b"GIF8", "a GIF"),
    (b"BM", "a BMP"),
    (b"8BPS", "a Photoshop file"),
    (b"II*\0", "a TIFF"),
    (b"MM\0*", "a TIFF"),
    (b"gimp xcf", "a GIMP file"),
    (b"version https://git-lfs", "a Git LFS pointer"),
];

pub struct Bitmap {
    pub size: Xy<u32>,
    /// Row by row, not premultiplied.
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Jpeg,
    WebP,
    Aseprite,
}

impl Format {
    fn of(bytes: &[u8]) -> Result<Format, String> {
        match bytes {
            [] => Err("the picture is empty".to_owned()),
            [0x89, b'P', b'N', b'G', ..] => Ok(Format::Png),
            [0xff, 0xd8, 0xff, ..] => Ok(Format::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Ok(Format::WebP),
            [_, _, _, _, 0xe0, 0xa5, ..] => Ok(Format::Aseprite),
            _ => Err(match OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
                Some((_, other)) => format!("the picture is not a {FORMATS} file, but {other}"),
                None => format!("the picture is not a {FORMATS} file"),
            }),
        }
    }
}

pub fn has_extension(path: &str) -> bool {
    EXTENSIONS.contains(&paths::extension(path).as_str())
}

pub fn is_aseprite(path: &str) -> bool {
    ["aseprite", "ase"].contains(&paths::extension(path).as_str())
}

/// The picture's width and height. Only one that looks odd, as a half-written one does, is decoded to find out.
pub fn size(file: &Contents) -> Result<Xy<u32>, Problem> {
    file.size(|| measure(file))
}

fn measure(file: &Contents) -> Result<Xy<u32>, Problem> {
    let (ends, blame) = (file.ends()?, |message| Problem::in_file(&file.path, message));
    let stated = match Format::of(&ends).map_err(blame)? {
        Format::Png => png::size_if_whole(&ends),
        Format::WebP => webp::size_if_whole(&file.peek()?),
        Format::Jpeg => jpeg::size_if_whole(&file.peek()?),
        Format::Aseprite => Some(aseprite::Document::read(file.bytes()?).map_err(blame)?.size),
    };
    stated.map_or_else(|| Ok(decode(&file.peek()?).map_err(blame)?.size), |size| within_limits(size).map_err(blame))
}

/// An animation gives its first frame.
pub fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    match Format::of(bytes)? {
        Format::Png => png::decode(bytes),
        Format::Jpeg => jpeg::decode(bytes),
        Format::WebP => webp::decode(bytes),
        Format::Aseprite => aseprite::Document::read(bytes.into())?.compose(0),
    }
}

fn within_limits(size: Xy<u32>) -> Result<Xy<u32>, String> {
    let Xy { x, y } = size;
    if x.max(y) > MAX_SIDE || u64::from(x) * u64::from(y) > MAX_PIXELS {
        Err(format!("the picture is {x} x {y}, over the limit of 32,767 px a side or 8,192 x 8,192 in all"))
    } else if x.min(y) == 0 {
        Err(damaged(format!("its size is {x} x {y}")))
    } else {
        Ok(size)
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the picture is damaged: {}", cause.to_string().trim())
}

fn cut_short() -> String {
    damaged("the file ends early: was it saved whole?")
}

impl Bitmap {
    /// From grey or RGB samples, with or without alpha.
    fn from_samples(size: Xy<u32>, samples: &[u8], channels: usize) -> Bitmap {
        let pixel = |samples: &[u8]| match *samples {
            [r, g, b, a] => [r, g, b, a],
            [r, g, b] => [r, g, b, 255],
            [gray, a] => [gray, gray, gray, a],
            _ => [samples[0], samples[0], samples[0], 255],
        };
        Bitmap { size, pixels: samples.chunks_exact(channels).map(pixel).collect() }
    }
}
