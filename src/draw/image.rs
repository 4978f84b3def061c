//! Pictures in memory. A file's pixels are decoded when it is first drawn.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::Color;
use crate::assets::picture::{self, Bitmap, aseprite};
use crate::assets::{Contents, Files, Memo};
use crate::base::Problem;
use crate::base::geometry::Xy;

/// Set once any picture fails to decode. Until then, no frame needs to search the pictures for faults.
static ANY_DAMAGED: AtomicBool = AtomicBool::new(false);

/// A box of whole pixels within an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Clone, Default, derive_more::Debug)]
#[debug("Image({width} x {height})")]
pub struct Image {
    width: usize,
    height: usize,
    pixels: OnceLock<Vec<u32>>,
    source: Option<Arc<Source>>,
}

/// The file that a picture's pixels are still to come from.
struct Source {
    file: Contents,
    /// For one frame of an Aseprite file.
    frame: Option<(Arc<aseprite::Document>, usize)>,
    /// Set once it has been decoded.
    fault: OnceLock<Option<Problem>>,
}

impl PartialEq for Image {
    fn eq(&self, other: &Image) -> bool {
        (self.width, self.pixels()) == (other.width, other.pixels())
    }
}

impl Image {
    fn new(width: usize, height: usize, pixels: Vec<u32>) -> Image {
        Image { width, height, pixels: pixels.into(), source: None }
    }

    fn unread(size: Xy<u32>, file: &Contents, frame: Option<(Arc<aseprite::Document>, usize)>) -> Image {
        let source = Some(Arc::new(Source { file: file.clone(), frame, fault: OnceLock::new() }));
        Image { width: size.x as usize, height: size.y as usize, pixels: OnceLock::new(), source }
    }

    /// Row by row; see [`Color::pixel`]. The first call may decode a file, so ask only for what is to be drawn, and
    /// outside loops over pixels.
    #[inline]
    pub(super) fn pixels(&self) -> &[u32] {
        self.pixels.get_or_init(|| {
            self.decode(Contents::bytes).map_or_else(|| vec![0; self.width * self.height], premultiplied)
        })
    }

    #[inline]
    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        self.pixels();
        self.pixels.get_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    #[cfg(test)]
    pub fn filled(width: usize, height: usize, color: Color) -> Image {
        Image::new(width, height, vec![color.pixel(); width * height])
    }

    pub fn from_fn(width: usize, height: usize, color: impl Fn(usize, usize) -> Color) -> Image {
        let pixels = (0..width * height).map(|index| color(index % width, index / width).pixel()).collect();
        Image::new(width, height, pixels)
    }

    /// A game's picture file, of which only the size is read now. It is read again only when it has changed.
    pub fn load(files: &Files, path: &str) -> Result<Arc<Image>, Problem> {
        static FOUND: Memo<Image> = Memo::new();
        FOUND.derive(files, path, |files| {
            let file = files.contents(path)?;
            Ok(Image::unread(picture::size(&file)?, &file, None))
        })
    }

    /// One frame of the Aseprite file that `document` was read from.
    pub(super) fn of_frame(file: &Contents, document: &Arc<aseprite::Document>, frame: usize) -> Image {
        Image::unread(document.size, file, Some((Arc::clone(document), frame)))
    }

    /// Decodes a picture file of any format now.
    pub fn from_file(bytes: &[u8]) -> Result<Image, String> {
        let bitmap = picture::decode(bytes)?;
        Ok(Image::new(bitmap.size.x as usize, bitmap.size.y as usize, premultiplied(bitmap)))
    }

    /// None if the file is damaged, which is noted for [`Image::known_fault`].
    #[cold]
    fn decode(&self, read: fn(&Contents) -> Result<Arc<[u8]>, Problem>) -> Option<Bitmap> {
        let Source { file, frame, fault } = self.source.as_deref()?;
        let blame = |message: String| Problem::in_file(&file.path, message);
        let decoded = match frame {
            Some((document, frame)) => document.compose(*frame).map_err(blame),
            None => read(file).and_then(|bytes| picture::decode(&bytes).map_err(blame)),
        };
        let decoded = decoded.and_then(|bitmap| match bitmap.size.map(|px| px as usize) {
            size if size == Xy::new(self.width, self.height) => Ok(bitmap),
            _ => Err(blame("the picture is not of the size that its file gave".to_owned())),
        });
        ANY_DAMAGED.fetch_or(decoded.is_err(), Ordering::Relaxed);
        fault.get_or_init(|| decoded.as_ref().err().cloned());
        decoded.ok()
    }

    /// The path of its file, if it was loaded from one.
    pub(super) fn path(&self) -> Option<&str> {
        self.source.as_ref().map(|source| source.file.path.as_str())
    }

    /// Reads all of its file, unless that has been done, without keeping the pixels.
    pub(super) fn check(&self) -> Result<(), Problem> {
        if self.source.as_ref().is_some_and(|source| source.fault.get().is_none()) {
            self.decode(Contents::peek);
        }
        self.known_fault().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// What was found wrong with its file when it was decoded. Such a picture is clear all over.
    pub(super) fn known_fault(&self) -> Option<&Problem> {
        self.source.as_ref()?.fault.get()?.as_ref()
    }

    pub(super) fn any_has_a_fault() -> bool {
        ANY_DAMAGED.load(Ordering::Relaxed)
    }

    pub fn to_png(&self) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.to_rgba())?;
            writer.finish()
        });
        written.map(|()| bytes).map_err(|error| format!("cannot make a PNG: {error}"))
    }

    /// Four bytes a pixel, row by row, not premultiplied.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels().iter().flat_map(|&pixel| Color::from_pixel(pixel).0).collect()
    }

    /// Writes rows `pitch` bytes apart, each pixel a native `0xaarrggbb` that is not premultiplied.
    #[cfg(feature = "window")]
    pub fn write_argb(&self, bytes: &mut [u8], pitch: usize) {
        for (y, onto) in bytes.chunks_mut(pitch).take(self.height).enumerate() {
            for (onto, &pixel) in onto.chunks_exact_mut(4).zip(self.row(y)) {
                let straight = || u32::from_be_bytes(Color::from_pixel(pixel).0).rotate_right(8);
                onto.copy_from_slice(&if pixel >> 24 == 255 { pixel } else { straight() }.to_ne_bytes());
            }
        }
    }

    /// Fills `bytes` with four a pixel, row by row, as the picture looks on black.
    pub fn write_opaque_rgba(&self, bytes: &mut Vec<u8>) {
        bytes.resize(4 * self.pixels().len(), 0);
        for (onto, pixel) in bytes.chunks_exact_mut(4).zip(self.pixels()) {
            onto.copy_from_slice(&(pixel << 8 | 0xff).to_be_bytes());
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn whole(&self) -> Region {
        Region { x: 0, y: 0, w: self.width as u16, h: self.height as u16 }
    }

    /// The box as a region, if it has an area and lies within the picture.
    pub fn region(&self, x: i64, y: i64, w: i64, h: i64) -> Option<Region> {
        let fits = |start: i64, length: i64, room: usize| {
            start >= 0 && length > 0 && start.saturating_add(length) <= room as i64
        };
        let region = Region { x: x as u16, y: y as u16, w: w as u16, h: h as u16 };
        (fits(x, w, self.width) && fits(y, h, self.height)).then_some(region)
    }

    /// Panics outside the picture.
    pub fn get(&self, x: usize, y: usize) -> Color {
        Color::from_pixel(self.row(y)[x])
    }

    /// Makes this a picture of one colour, keeping its memory.
    pub(super) fn reset(&mut self, width: usize, height: usize, color: Color) {
        let mut pixels = self.pixels.take().unwrap_or_default();
        pixels.clear();
        pixels.resize(width * height, color.pixel());
        *self = Image::new(width, height, pixels);
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[u32] {
        &self.pixels()[y * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u32] {
        let width = self.width;
        &mut self.pixels_mut()[y * width..][..width]
    }
}

fn premultiplied(bitmap: Bitmap) -> Vec<u32> {
    bitmap.pixels.into_iter().map(|rgba| Color(rgba).pixel()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Image {
        Image::from_fn(5, 3, |x, y| Color([x as u8 * 50, y as u8 * 100, 7, if x == y { 0 } else { 255 }]))
    }

    #[test]
    fn a_picture_survives_png() {
        assert_eq!(Image::from_file(&sample().to_png().unwrap()), Ok(sample()));
    }

    #[test]
    fn a_packed_palette_keeps_its_transparency() {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::One);
        encoder.set_palette(&[1, 2, 3, 255, 0, 0][..]);
        encoder.set_trns(&[0][..]);
        encoder.write_header().unwrap().write_image_data(&[0b0100_0000]).unwrap();
        assert_eq!(Image::from_file(&bytes).unwrap().to_rgba(), [0, 0, 0, 0, 255, 0, 0, 255]);
    }

    #[test]
    fn a_half_written_file_is_refused() {
        let bytes = sample().to_png().unwrap();
        // The last 20 bytes are checksums and the end marker, without which every pixel is still there.
        for length in 0..bytes.len() - 24 {
            assert!(Image::from_file(&bytes[..length]).is_err(), "cut at {length}");
        }
    }
}
