//! Frames of play as a GIF.

use crate::draw::Image;
use rustc_hash::FxHashMap;

/// A GIF counts in hundredths of a second, and viewers slow down anything under two. So it shows every other tick.
const TICKS_PER_FRAME: usize = 2;
/// How hard to look for a palette, from 1 (slowest) to 30, when a frame has over 256 colours.
const QUANTIZER_SPEED: i32 = 10;

#[derive(Default)]
pub struct GifWriter {
    encoder: Option<gif::Encoder<Vec<u8>>>,
    size: (usize, usize),
    /// What a viewer shows after the frames so far.
    shown: Vec<[u8; 4]>,
    frames: usize,
}

impl GifWriter {
    /// Whether a clip shows the game as it is after this many ticks.
    pub fn shows(position: usize) -> bool {
        position.is_multiple_of(TICKS_PER_FRAME)
    }

    /// The first frame settles the clip's size, and later ones are cropped or padded to it.
    pub fn add(&mut self, image: &Image) -> Result<(), gif::EncodingError> {
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            None => {
                self.size = (image.width(), image.height());
                let mut encoder = gif::Encoder::new(Vec::new(), self.size.0 as u16, self.size.1 as u16, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                self.shown = vec![[0; 4]; self.size.0 * self.size.1];
                self.encoder.insert(encoder)
            }
        };
        // Pixels that have not changed are left clear, which compresses to almost nothing.
        let mut changes = vec![[0; 4]; self.shown.len()];
        for (index, shown) in self.shown.iter_mut().enumerate() {
            let (x, y) = (index % self.size.0, index / self.size.0);
            let [r, g, b, _] = if x < image.width() && y < image.height() { image.get(x, y).0 } else { [0; 4] };
            if std::mem::replace(shown, [r, g, b, 255]) != *shown {
                changes[index] = *shown;
            }
        }
        let mut frame = indexed(self.size.0 as u16, self.size.1 as u16, changes);
        let hundredths = |frames: usize| frames * TICKS_PER_FRAME * 100 / 60;
        frame.delay = (hundredths(self.frames + 1) - hundredths(self.frames)) as u16;
        frame.dispose = gif::DisposalMethod::Keep;
        self.frames += 1;
        encoder.write_frame(&frame)
    }

    pub fn finish(self) -> Result<Vec<u8>, gif::EncodingError> {
        self.encoder.map_or(Ok(Vec::new()), gif::Encoder::into_inner)
    }
}

/// Exact where the colours fit one palette, as pixel art's mostly do.
fn indexed(width: u16, height: u16, mut pixels: Vec<[u8; 4]>) -> gif::Frame<'static> {
    let (mut palette, mut indices) = (vec![0; 3], FxHashMap::from_iter([([0; 4], 0)]));
    let index_of = |pixel: &[u8; 4]| {
        if pixel[3] == 0 {
            return Some(0);
        } else if let Some(&index) = indices.get(pixel) {
            return Some(index);
        }
        let index = u8::try_from(indices.len()).ok()?;
        indices.insert(*pixel, index);
        palette.extend(&pixel[..3]);
        Some(index)
    };
    match pixels.iter().map(index_of).collect::<Option<Vec<u8>>>() {
        Some(exact) => gif::Frame::from_palette_pixels(width, height, exact, palette, Some(0)),
        None => gif::Frame::from_rgba_speed(width, height, pixels.as_flattened_mut(), QUANTIZER_SPEED),
    }
}
