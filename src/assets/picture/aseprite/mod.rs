//! Aseprite's own files. Reading one finds its parts; a frame's pixels are unpacked only when it is composed.

mod blend;
mod compose;
#[cfg(test)]
pub mod sample;

use super::{Format, cut_short, damaged, within_limits};
use crate::base::geometry::Xy;
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_chunk;
use aseprite_loader::binary::chunks::slice::parse_slice_chunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::parse_tileset_chunk;
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::parse_header;
use std::ops::Range;
use std::sync::Arc;

const HEADER_LENGTH: usize = 128;
const FRAME_HEADER_LENGTH: usize = 16;
const CHUNK_HEADER_LENGTH: usize = 6;
/// The most pixels that all of a file's frames may have together.
const MAX_PIXELS: u64 = 1 << 28;
const MAX_NESTING: usize = 32;

// The kinds of chunk.
const OLD_PALETTE: u16 = 0x0004;
const OLD_PALETTE_OF_6_BITS: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

// The flags of a file.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

// The flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub struct Document {
    pub size: Xy<u32>,
    /// Never empty.
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    /// The pivots of the first slice that has any: the frame from which each applies, and its position.
    pub pivots: Vec<(usize, Xy<f64>)>,
    bytes: Arc<[u8]>,
    flags: u32,
    /// Bytes to a pixel: 4, 2 for grey, 1 for indexed colour.
    depth: usize,
    transparent_index: u8,
    layers: Vec<Layer>,
    /// The range of `bytes` that holds each tileset's chunk.
    tilesets: Vec<Range<usize>>,
}

pub struct Frame {
    pub milliseconds: u16,
    /// The range of the file that holds each cel's chunk.
    cels: Vec<Range<usize>>,
    palette: Arc<[[u8; 4]; 256]>,
}

/// A named run of frames, which count from 0.
#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    pub reversed: bool,
    pub bounces: bool,
    /// How many times it plays. 0 means for ever.
    pub repeats: usize,
}

struct Layer {
    group: Option<usize>,
    nesting: usize,
    is_group: bool,
    /// Whether it and the groups that it is in are part of the picture.
    shows: bool,
    is_background: bool,
    mode: BlendMode,
    opacity: u8,
    tileset: Option<u32>,
}

fn parsed<T>(what: &str, result: ParseResult<T>) -> Result<T, String> {
    result.map(|(_, value)| value).map_err(|_| damaged(format!("{what} cannot be read")))
}

/// Cuts `within` into frames or chunks, each of which starts with its length and its kind.
fn blocks(bytes: &[u8], mut within: Range<usize>, shortest: usize) -> Result<Vec<(u16, Range<usize>)>, String> {
    let mut found = Vec::new();
    while !within.is_empty() {
        let &[a, b, c, d, e, f, ..] = &bytes[within.clone()] else { return Err(cut_short()) };
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if !(shortest..=within.len()).contains(&length) {
            return Err(damaged("the length of one of its parts is wrong"));
        }
        found.push((u16::from_le_bytes([e, f]), within.start..within.start + length));
        within.start += length;
    }
    Ok(found)
}

impl Document {
    /// The library's own walk through a file stops at parts that a game has no use for, such as a long palette
    /// beside RGB pixels. So it is given one chunk at a time.
    pub fn read(bytes: Arc<[u8]>) -> Result<Document, String> {
        if Format::of(&bytes)? != Format::Aseprite {
            return Err("the picture is not an Aseprite file, as its name says".to_owned());
        }
        let header = parsed("its header", parse_header(&bytes))?;
        if header.file_size as usize > bytes.len() {
            return Err(cut_short());
        }
        let size = within_limits(Xy::new(header.width, header.height).map(u32::from))?;
        if u64::from(size.x * size.y) * u64::from(header.frames) > MAX_PIXELS {
            return Err("the frames are over the limit of 1 GiB together".to_owned());
        }
        let end = if header.file_size == 0 { bytes.len() } else { header.file_size as usize };
        let frames = blocks(&bytes, HEADER_LENGTH..end, FRAME_HEADER_LENGTH)?;
        if frames.is_empty() || frames.len() != usize::from(header.frames) {
            return Err(damaged(format!("it has {} of its {} frames", frames.len(), header.frames)));
        }
        let mut document = Document {
            size,
            frames: Vec::new(),
            tags: Vec::new(),
            pivots: Vec::new(),
            bytes: Arc::clone(&bytes),
            flags: header.flags,
            depth: header.color_depth.pixel_size().ok_or_else(|| damaged("its colour mode is unknown"))?,
            transparent_index: header.transparent_index,
            layers: Vec::new(),
            tilesets: Vec::new(),
        };
        // Old files have one duration, in their header.
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        for (_, frame) in frames {
            let milliseconds = Some(word(frame.start + 8)).filter(|&own| own > 0).unwrap_or(word(18));
            let chunks = blocks(&bytes, frame.start + FRAME_HEADER_LENGTH..frame.end, CHUNK_HEADER_LENGTH)?;
            document.add_frame(milliseconds, &chunks)?;
        }
        // Aseprite can leave a tag hanging over the last frame.
        let last = document.frames.len() - 1;
        document.tags.iter_mut().for_each(|tag| (tag.from, tag.to) = (tag.from.min(last), tag.to.min(last)));
        Ok(document)
    }

    fn add_frame(&mut self, milliseconds: u16, chunks: &[(u16, Range<usize>)]) -> Result<(), String> {
        let palette = self.frames.last().map_or_else(|| Arc::new([[0; 4]; 256]), |last| Arc::clone(&last.palette));
        let (mut frame, bytes) = (Frame { milliseconds, cels: Vec::new(), palette }, Arc::clone(&self.bytes));
        let has_new_palette = chunks.iter().any(|(kind, _)| *kind == PALETTE);
        for (kind, chunk) in chunks {
            let place = chunk.start + CHUNK_HEADER_LENGTH..chunk.end;
            let data = &bytes[place.clone()];
            match *kind {
                LAYER => self.add_layer(data)?,
                CEL => frame.cels.push(place),
                TILESET => self.tilesets.push(place),
                TAGS => self.add_tags(data)?,
                SLICE if self.pivots.is_empty() => self.add_pivots(data)?,
                PALETTE if self.depth == 1 => set_colors(Arc::make_mut(&mut frame.palette), data)?,
                OLD_PALETTE | OLD_PALETTE_OF_6_BITS if self.depth == 1 && !has_new_palette => {
                    set_old_colors(Arc::make_mut(&mut frame.palette), data, *kind == OLD_PALETTE_OF_6_BITS)?;
                }
                _ => {}
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn add_layer(&mut self, data: &[u8]) -> Result<(), String> {
        let layer = parsed("a layer", parse_layer_chunk(data))?;
        let (flags, nesting) = (layer.flags.bits(), usize::from(layer.child_level));
        if nesting > MAX_NESTING {
            return Err(format!("the layers are over the limit of {MAX_NESTING} groups deep"));
        }
        let before = std::iter::successors(self.layers.len().checked_sub(1), |&index| self.layers[index].group);
        let group = before.into_iter().find(|&index| self.layers[index].nesting < nesting);
        self.layers.push(Layer {
            group,
            nesting,
            is_group: layer.layer_type == LayerType::Group,
            shows: flags & (VISIBLE | REFERENCE) == VISIBLE && group.is_none_or(|group| self.layers[group].shows),
            is_background: flags & BACKGROUND != 0,
            mode: layer.blend_mode,
            opacity: if self.flags & LAYERS_HAVE_OPACITY == 0 { 255 } else { layer.opacity },
            tileset: layer.tileset_index,
        });
        Ok(())
    }

    fn add_tags(&mut self, data: &[u8]) -> Result<(), String> {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        self.tags.extend(parsed("its tags", parse_tags_chunk(data))?.tags.iter().map(|tag| Tag {
            name: tag.name.to_owned(),
            from: usize::from(*tag.frames.start()),
            to: usize::from(*tag.frames.end()),
            reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
            bounces: matches!(tag.animation_direction, PingPong | PingPongReverse),
            repeats: tag.animation_repeat.into(),
        }));
        Ok(())
    }

    fn add_pivots(&mut self, data: &[u8]) -> Result<(), String> {
        // A slice with no width is hidden from that frame on.
        for key in parsed("a slice", parse_slice_chunk(data))?.slice_keys.iter().filter(|key| key.width > 0) {
            let Some(pivot) = &key.pivot else { continue };
            let place = Xy::new(key.x, key.y).map(f64::from) + Xy::new(pivot.x, pivot.y).map(f64::from);
            self.pivots.push((key.frame_number as usize, place));
        }
        Ok(())
    }

    fn cels(&self, frame: usize) -> Result<Vec<CelChunk<'_>>, String> {
        let places = &self.frames.get(frame).ok_or_else(|| damaged("a cel is linked to no frame"))?.cels;
        places.iter().map(|place| parsed("a cel", parse_cel_chunk(&self.bytes[place.clone()]))).collect()
    }

    /// A linked cel has another frame's pixels, position and opacity, and its own place among the layers.
    fn linked_cels(&self, frame: usize) -> Result<Vec<CelChunk<'_>>, String> {
        let mut cels = self.cels(frame)?;
        for cel in &mut cels {
            if let CelContent::LinkedCel { frame_position } = cel.content {
                let source = self.cels(frame_position.into())?.into_iter().find(|it| it.layer_index == cel.layer_index);
                *cel = CelChunk { z_index: cel.z_index, ..source.ok_or_else(|| damaged("a cel is linked to none"))? };
            }
        }
        Ok(cels)
    }

    /// The size of a tile, how many there are, and their packed pixels.
    fn tileset(&self, id: Option<u32>) -> Result<(Xy<usize>, usize, &[u8]), String> {
        for place in &self.tilesets {
            let tileset = parsed("a tileset", parse_tileset_chunk(&self.bytes[place.clone()]))?;
            if Some(tileset.id) == id {
                let tiles = tileset.tiles.ok_or("a tileset is kept in another file, and cannot be read")?;
                let size = Xy::new(tileset.width, tileset.height).map(usize::from);
                return Ok((size, tileset.number_of_tiles as usize, tiles.data));
            }
        }
        Err(damaged("a tilemap has no tileset"))
    }
}

fn set_colors(palette: &mut [[u8; 4]; 256], data: &[u8]) -> Result<(), String> {
    // The library reads as many colours as the whole palette has, though a later frame lists only those that change,
    // and takes no more than an index can reach. So it is told how many to read.
    let number = |at: usize| data.get(at..at + 4).and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes);
    let (Some(first), Some(last)) = (number(4), number(8).map(|last| last.min(255))) else { return Err(cut_short()) };
    let Some(count) = (last + 1).checked_sub(first).filter(|&count| count > 0) else { return Ok(()) };
    let data = [&[count, first, last].map(u32::to_le_bytes).concat(), &data[12..]].concat();
    let entries = parsed("its palette", parse_palette_chunk(&data))?.entries;
    for (place, entry) in palette[first as usize..].iter_mut().zip(entries) {
        *place = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
    }
    Ok(())
}

fn set_old_colors(palette: &mut [[u8; 4]; 256], data: &[u8], has_6_bits: bool) -> Result<(), String> {
    let widened = |channel: u8| if has_6_bits { channel << 2 | channel >> 4 } else { channel };
    let mut first = 0;
    for packet in parsed("its palette", parse_old_palette_chunk(data))?.packets {
        first += usize::from(packet.entries_to_skip);
        for (place, color) in palette.iter_mut().skip(first).zip(&packet.colors) {
            *place = [color.red, color.green, color.blue, 255].map(widened);
        }
    }
    Ok(())
}
