//! Laying a frame's layers on one another.

use super::blend::blend;
use super::{Document, GROUPS_ARE_COMPOSED, Layer};
use crate::assets::picture::{Bitmap, MAX_PIXELS, damaged};
use crate::base::geometry::Xy;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use flate2::bufread::ZlibDecoder;
use std::io::Read;

impl Document {
    /// The frame as Aseprite exports it.
    pub fn compose(&self, frame: usize) -> Result<Bitmap, String> {
        self.compose_group(frame, &self.linked_cels(frame)?, None)
    }

    /// Unless the file says otherwise, groups only tidy the list of layers, and all are laid on the one picture.
    fn compose_group(&self, frame: usize, cels: &[CelChunk], group: Option<usize>) -> Result<Bitmap, String> {
        let by_groups = self.flags & GROUPS_ARE_COMPOSED != 0;
        let mut parts: Vec<(usize, Option<&CelChunk>)> =
            cels.iter().map(|it| (it.layer_index.into(), Some(it))).collect();
        if parts.iter().any(|(layer, _)| *layer >= self.layers.len()) {
            return Err(damaged("a cel is on no layer"));
        }
        parts.extend(
            (0..self.layers.len()).filter(|&layer| by_groups && self.layers[layer].is_group).map(|it| (it, None)),
        );
        parts.retain(|&(layer, _)| self.layers[layer].shows && (!by_groups || self.layers[layer].group == group));
        parts.sort_by_key(|(layer, cel)| {
            let z = cel.map_or(0, |cel| i64::from(cel.z_index));
            (*layer as i64 + z, z)
        });
        let mut canvas = Bitmap { size: self.size, pixels: vec![[0; 4]; (self.size.x * self.size.y) as usize] };
        for (index, cel) in parts {
            let layer = &self.layers[index];
            match cel {
                Some(cel) => self.lay_cel(&mut canvas, frame, layer, cel)?,
                None => {
                    let inner = self.compose_group(frame, cels, Some(index))?;
                    let pixel = |at: Xy<usize>| inner.pixels[at.y * inner.size.x as usize + at.x];
                    lay(&mut canvas, layer, 255, Xy::default(), inner.size.map(|px| px as usize), pixel);
                }
            }
        }
        Ok(canvas)
    }

    fn lay_cel(&self, canvas: &mut Bitmap, frame: usize, layer: &Layer, cel: &CelChunk) -> Result<(), String> {
        let corner = Xy::new(cel.x, cel.y).map(i64::from);
        let color = |samples: &[u8], index: usize| match samples[index * self.depth..][..self.depth] {
            [r, g, b, a] => [r, g, b, a],
            [gray, a] => [gray, gray, gray, a],
            [entry] if entry != self.transparent_index || layer.is_background => {
                self.frames[frame].palette[usize::from(entry)]
            }
            _ => [0; 4],
        };
        match cel.content {
            CelContent::Image(ref image) => {
                let size = Xy::new(image.width, image.height).map(usize::from);
                let samples = unpack(image.data, image.compressed, [size.x, size.y, 1], self.depth)?;
                lay(canvas, layer, cel.opacity, corner, size, |at| color(&samples, at.y * size.x + at.x));
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let (count, (side, known, packed)) =
                    (Xy::new(width, height).map(usize::from), self.tileset(layer.tileset)?);
                let tiles = unpack(data, true, [count.x, count.y, 1], 4)?;
                let samples = unpack(packed, true, [side.x, side.y, known], self.depth)?;
                // The library has these two the wrong way round. Aseprite gives x the higher bit.
                let flips = Xy::new(bitmask_x_flip.max(bitmask_y_flip), bitmask_x_flip.min(bitmask_y_flip));
                let pixel = |at: Xy<usize>| {
                    let tile = u32::from_le_bytes(tiles.as_chunks().0[at.y / side.y * count.x + at.x / side.x]);
                    let along =
                        |at: usize, side: usize, flip| if tile & flip == 0 { at % side } else { side - 1 - at % side };
                    let (x, y) = (along(at.x, side.x, flips.x), along(at.y, side.y, flips.y));
                    let (x, y) = if tile & bitmask_diagonal_flip == 0 { (x, y) } else { (y, x) };
                    let id = (tile & bitmask_tile_id) as usize;
                    if id < known && x < side.x && y < side.y {
                        color(&samples, (id * side.y + y) * side.x + x)
                    } else {
                        [0; 4]
                    }
                };
                lay(canvas, layer, cel.opacity, corner, Xy::new(count.x * side.x, count.y * side.y), pixel);
            }
            _ => return Err(damaged("a cel is of an unknown kind")),
        }
        Ok(())
    }
}

/// As many items as `sides` make when multiplied, each of `depth` bytes.
fn unpack(data: &[u8], is_compressed: bool, sides: [usize; 3], depth: usize) -> Result<Vec<u8>, String> {
    let count = sides.into_iter().fold(1, usize::saturating_mul);
    if count as u64 > MAX_PIXELS {
        return Err("a cel or a tileset is over the limit of 8,192 x 8,192 px".to_owned());
    }
    let (mut bytes, length) = (Vec::new(), count * depth);
    if is_compressed {
        // One more byte is asked for, so that the checksum at the end is reached.
        ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    } else {
        bytes.extend(data.iter().take(length));
    }
    if bytes.len() < length { Err(damaged("a cel has too few pixels")) } else { Ok(bytes) }
}

/// Blends the part of a box that is on the canvas. `pixel` counts from the box's corner.
fn lay(
    canvas: &mut Bitmap,
    layer: &Layer,
    opacity: u8,
    corner: Xy<i64>,
    size: Xy<usize>,
    pixel: impl Fn(Xy<usize>) -> [u8; 4],
) {
    let span = |start: i64, length: usize, room: u32| start.max(0)..(start + length as i64).min(room.into());
    let opacity = f32::from(opacity) * f32::from(layer.opacity) / (255.0 * 255.0);
    for y in span(corner.y, size.y, canvas.size.y) {
        for x in span(corner.x, size.x, canvas.size.x) {
            let back = &mut canvas.pixels[(y * i64::from(canvas.size.x) + x) as usize];
            *back = blend(layer.mode, *back, pixel((Xy::new(x, y) - corner).map(|px| px as usize)), opacity);
        }
    }
}
