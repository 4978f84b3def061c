//! Writes small Aseprite files for tests.

use flate2::Compression;
use flate2::write::ZlibEncoder;
use std::io::Write;

pub type Chunk = Vec<u8>;

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut stream = ZlibEncoder::new(Vec::new(), Compression::fast());
    stream.write_all(bytes).unwrap();
    stream.finish().unwrap()
}

fn block(kind: i32, parts: &[Vec<u8>]) -> Chunk {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// `bits` is 32, 16 or 8 to a pixel. Each frame is its milliseconds and its chunks.
pub fn file([width, height]: [i32; 2], bits: i32, flags: u32, frames: &[(i32, Vec<Chunk>)]) -> Vec<u8> {
    let frame = |(time, chunks): &(i32, Vec<Chunk>)| {
        block(0xf1fa, &[words(&[chunks.len() as i32, *time, 0, 0, 0]), chunks.concat()])
    };
    let header = [words(&[frames.len() as i32, width, height, bits]), longs(&[flags]), vec![0; 110]].concat();
    block(0xa5e0, &[header, frames.iter().flat_map(frame).collect()])
}

/// `kind` is 0 for pixels, 1 for a group and 2 for tiles.
pub fn layer(flags: i32, kind: i32, nesting: i32, mode: i32, opacity: i32) -> Chunk {
    block(0x2004, &[words(&[flags, kind, nesting, 0, 0, mode, opacity, 0]), text("layer"), longs(&[0])])
}

fn any_cel(layer: i32, [x, y, z]: [i32; 3], kind: i32, rest: Vec<u8>) -> Chunk {
    block(0x2005, &[words(&[layer, x, y]), vec![255], words(&[kind, z]), vec![0; 5], rest])
}

/// `place` is x, y and the z-index.
pub fn cel(layer: i32, place: [i32; 3], size: [i32; 2], samples: &[u8]) -> Chunk {
    any_cel(layer, place, 2, [words(&size), packed(samples)].concat())
}

pub fn linked_cel(layer: i32, frame: i32) -> Chunk {
    any_cel(layer, [0; 3], 1, words(&[frame]))
}

/// One row of tiles. The top three bits flip x, y and the diagonal.
pub fn tilemap(layer: i32, tiles: &[u32]) -> Chunk {
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    any_cel(layer, [0; 3], 3, [words(&[tiles.len() as i32, 1, 32]), masks, vec![0; 10], packed(&longs(tiles))].concat())
}

pub fn tileset(side: i32, count: u32, samples: &[u8]) -> Chunk {
    let pixels = packed(samples);
    let head = [longs(&[0, 6, count]), words(&[side, side, 1]), vec![0; 14], text("tiles")].concat();
    block(0x2023, &[head, longs(&[pixels.len() as u32]), pixels])
}

/// Sets `colors` from the entry `first` on, in a palette of `length`.
pub fn palette(length: u32, first: u32, colors: &[[u8; 4]]) -> Chunk {
    let entries = colors.iter().flat_map(|&[r, g, b, a]| [0, 0, r, g, b, a]).collect();
    block(0x2019, &[longs(&[length, first, first + colors.len() as u32 - 1, 0, 0]), entries])
}

/// Each is its name, and its first frame, last frame, direction and repeats.
pub fn tags(tags: &[(&str, [i32; 4])]) -> Chunk {
    let tag = |&(name, [from, to, direction, repeats]): &(&str, [i32; 4])| {
        [words(&[from, to]), vec![direction as u8], words(&[repeats]), vec![0; 10], text(name)].concat()
    };
    block(0x2018, &[words(&[tags.len() as i32, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()])
}

/// Each key is its frame, and the x and y of its pivot.
pub fn slice(keys: &[[u32; 3]]) -> Chunk {
    let entries = keys.iter().flat_map(|&[frame, x, y]| longs(&[frame, x, 0, 1, 1, 0, y])).collect();
    block(0x2022, &[longs(&[keys.len() as u32, 2, 0]), text("feet"), entries])
}
