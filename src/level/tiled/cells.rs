//! A tile layer's data, in each of its encodings.

use super::element::Element;
use super::tilesets::{Numbering, TileReader, no_such_tile};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::level::scenery::{Cells, TileRef};
use crate::sim::tiles::Cell;
use base64::Engine;
use std::io::Read;

pub fn read(layer: &Element, reader: &mut TileReader, numbering: &Numbering, infinite: bool) -> Result<Cells, Problem> {
    let name = layer.get("name").unwrap_or("");
    let blame = |element: &Element, message: String| element.problem(format!("layer \"{name}\": {message}"));
    let data = layer.child("data").ok_or_else(|| blame(layer, "it has no data".to_owned()))?;
    let extent = |element: &Element| -> Result<(Cell, Cell), Problem> {
        let first = element.pair("x", "y", 0.0)?.map(|n| n as i64);
        Ok((first, first + element.size("width", "height")?.map(i64::from)))
    };
    let mut parts = data.all("chunk").map(|chunk| Ok((chunk, extent(chunk)?))).collect::<Result<Vec<_>, Problem>>()?;
    if parts.is_empty() && !(infinite && data.text.trim().is_empty()) {
        parts.push((data, extent(layer)?));
    }
    let (first, end) = parts.iter().map(|(_, extent)| *extent).reduce(spanning).unwrap_or_default();
    let count = end - first;
    let mut tiles = vec![TileRef::default(); reader.map.reserve(count).map_err(|message| blame(layer, message))?];
    let mut room = tiles.len();
    for (part, (from, to)) in parts {
        let size = (to - from).map(|n| n as usize);
        room = room.checked_sub(size.x * size.y).ok_or_else(|| blame(part, "its chunks overlap".to_owned()))?;
        let gids = decode(data, &part.text, size.x * size.y).map_err(|message| blame(part, message))?;
        let mut last = (0, TileRef::default());
        for (row, y) in gids.chunks(size.x).zip(from.y..) {
            let start = ((y - first.y) * count.x + from.x - first.x) as usize;
            for ((tile, &gid), x) in tiles[start..].iter_mut().zip(row).zip(from.x..) {
                if gid != last.0 {
                    let unknown = || blame(part, format!("cell {x}, {y} holds {}", no_such_tile(gid)));
                    last = (gid, reader.tile(numbering, gid)?.ok_or_else(unknown)?);
                }
                *tile = last.1;
            }
        }
    }
    Ok(Cells { first, count, tiles, cell_size: reader.map.cell_size, backwards: Xy::default() })
}

/// The first cell of two boxes of cells, and the one past their last.
pub fn spanning(a: (Cell, Cell), b: (Cell, Cell)) -> (Cell, Cell) {
    (a.0.zip(b.0, i64::min), a.1.zip(b.1, i64::max))
}

/// Exactly `count` tile numbers from `text`, which is encoded as `data` says.
fn decode(data: &Element, text: &str, count: usize) -> Result<Vec<u32>, String> {
    let gids: Vec<u32> = match data.get("encoding") {
        None | Some("csv") => {
            let words = text.split(|c: char| c == ',' || c.is_ascii_whitespace()).filter(|word| !word.is_empty());
            let gid = |word: &str| word.parse().map_err(|_| format!("\"{word:.20}\" is not a tile's number"));
            words.take(count + 1).map(gid).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = base64::engine::general_purpose::STANDARD.decode(digits);
            let packed = packed.map_err(|error| format!("its data is not base64: {error}"))?;
            let bytes = unpack(data.get("compression"), &packed, (count + 1) * 4)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        Some(other) => return Err(format!("unknown encoding \"{other}\" (use CSV or Base64)")),
    };
    match gids.len() {
        length if length > count => Err(format!("its data holds more than the {count} cells it should")),
        length if length < count => Err(format!("its data is short: {length} of {count} cells")),
        _ => Ok(gids),
    }
}

/// Stops at `limit` bytes, however many more there are.
fn unpack(compression: Option<&str>, packed: &[u8], limit: usize) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::error::Error| format!("its compressed data is damaged: {error}");
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Some("zstd") => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        Some(other) => return Err(format!("unknown compression \"{other}\" (use gzip, zlib or Zstandard)")),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
