//! Tilesets, and the tile that a number stands for. Only the tiles that a map uses are read.

use super::element::Element;
use super::properties::Classes;
use super::{file, shapes};
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::level::editor::{Map, TileType, Traits};
use crate::level::scenery::{Fill, Frame, Graphic, Picture, TileRef};
use rustc_hash::FxHashMap;
use std::collections::HashMap;
use std::rc::Rc;

const MAX_TILES: usize = 1_000_000;

/// The tilesets of a map or a template, each with the number of its first tile, in rising order.
pub type Numbering = Vec<(u32, Rc<Tileset>)>;

pub struct Tileset {
    /// A number that no other tileset of the map has.
    serial: usize,
    pub element: Element,
    /// Where each tile that has anything of its own is among the element's children.
    tiles: HashMap<u32, usize>,
    /// None for a collection of images.
    sheet: Option<Sheet>,
}

struct Sheet {
    picture: usize,
    tile_size: Xy<u32>,
    margin: u32,
    spacing: u32,
    columns: u32,
    count: u32,
}

impl Tileset {
    pub fn own(&self, id: u32) -> Option<&Element> {
        self.tiles.get(&id).map(|&index| &self.element.children[index])
    }
}

/// The tileset that holds a tile, and the tile's id there.
pub fn locate(numbering: &Numbering, gid: u32) -> Option<(&Rc<Tileset>, u32)> {
    let number = gid & TileRef::NUMBER;
    let (first, tileset) = &numbering[numbering.partition_point(|(first, _)| *first <= number).checked_sub(1)?];
    Some((tileset, number - first))
}

pub fn no_such_tile(gid: u32) -> String {
    format!("tile {}, which no tileset has", gid & TileRef::NUMBER)
}

/// Adds tiles and their pictures to a map as its layers and objects ask for them.
pub struct TileReader<'a> {
    pub map: Map,
    pub classes: Classes,
    files: &'a Files,
    /// By path.
    tilesets: HashMap<String, Rc<Tileset>>,
    tileset_count: usize,
    /// The index in the map of each tile read so far, by its tileset's serial and its id.
    known_tiles: FxHashMap<(usize, u32), usize>,
}

impl<'a> TileReader<'a> {
    pub fn new(files: &'a Files, map: Map, classes: Classes) -> TileReader<'a> {
        TileReader {
            map,
            classes,
            files,
            tilesets: HashMap::new(),
            tileset_count: 0,
            known_tiles: FxHashMap::default(),
        }
    }

    /// Reads a file that `link` names. If it is not there, the link is to blame.
    pub fn linked_file(&mut self, link: &Element, path: &str, tag: &str) -> Result<Element, Problem> {
        self.files.bytes(path).map_err(|problem| link.problem(format!("the {tag} {problem}")))?;
        self.map.files.push(path.to_owned());
        file::read(self.files, path, tag)
    }

    /// Reads the tilesets that `owner` lists.
    pub fn numbering(&mut self, owner: &Element) -> Result<Numbering, Problem> {
        let mut numbering = Numbering::new();
        for entry in owner.all("tileset") {
            // Automapping's own tileset is built into Tiled.
            let tileset = match entry.link("source")? {
                _ if entry.get("source").is_some_and(|source| source.starts_with(":/")) => continue,
                Some(path) if self.tilesets.contains_key(&path) => Rc::clone(&self.tilesets[&path]),
                Some(path) => {
                    let element = self.linked_file(entry, &path, "tileset")?;
                    let tileset = self.tileset(element)?;
                    Rc::clone(self.tilesets.entry(path).or_insert(tileset))
                }
                None => self.tileset(entry.clone())?,
            };
            numbering.push((entry.whole("firstgid")?.unwrap_or(1), tileset));
        }
        numbering.sort_by_key(|(first, _)| *first);
        Ok(numbering)
    }

    fn tileset(&mut self, element: Element) -> Result<Rc<Tileset>, Problem> {
        let mut tiles = HashMap::new();
        for (index, tile) in element.children.iter().enumerate().filter(|(_, child)| child.tag == "tile") {
            tiles.insert(tile.whole("id")?.unwrap_or(0), index);
        }
        let sheet = element.child("image").map(|image| self.sheet(&element, image)).transpose()?;
        self.tileset_count += 1;
        Ok(Rc::new(Tileset { serial: self.tileset_count, element, tiles, sheet }))
    }

    fn sheet(&mut self, tileset: &Element, image: &Element) -> Result<Sheet, Problem> {
        let (picture, size) = self.picture(image)?;
        let tile_size = tileset.size("tilewidth", "tileheight")?;
        let (margin, spacing) = (tileset.whole("margin")?.unwrap_or(0), tileset.whole("spacing")?.unwrap_or(0));
        let fitting =
            |room: u32, side: u32| room.saturating_add(spacing).saturating_sub(margin) / side.saturating_add(spacing);
        // The map's numbers go by the columns that Tiled last saw, even if the picture has been widened since.
        let columns =
            tileset.whole("columns")?.filter(|&columns| columns > 0).unwrap_or(fitting(size.x, tile_size.x)).max(1);
        let count = columns.saturating_mul(fitting(size.y, tile_size.y)).max(tileset.whole("tilecount")?.unwrap_or(0));
        // With no picture to measure, any tile may exist. The picture is what will be reported.
        let count =
            if self.map.pictures[picture].0.size(self.files).is_none() && count == 0 { u32::MAX } else { count };
        Ok(Sheet { picture, tile_size, margin, spacing, columns, count })
    }

    /// Adds the picture of an `image` element. Returns its index and its size.
    pub fn picture(&mut self, image: &Element) -> Result<(usize, Xy<u32>), Problem> {
        let embedded = || image.problem("a picture stored inside the map cannot be read: keep it in a file of its own");
        let link = image.get("source").ok_or_else(embedded)?;
        let origin = image.problem("");
        let picture = Picture::linked(&origin.file, link, image.color("trans")?);
        let stated = Xy::new(image.whole("width")?, image.whole("height")?).map(|side| side.unwrap_or(1).max(1));
        let size = picture.size(self.files).unwrap_or(stated);
        Ok((self.map.add_picture(picture, origin), size))
    }

    /// None if no tileset has a tile of that number.
    pub fn tile(&mut self, numbering: &Numbering, gid: u32) -> Result<Option<TileRef>, Problem> {
        if gid & TileRef::NUMBER == 0 {
            return Ok(Some(TileRef::default()));
        }
        let Some((tileset, id)) = locate(numbering, gid) else { return Ok(None) };
        if let Some(&index) = self.known_tiles.get(&(tileset.serial, id)) {
            return Ok(Some(TileRef::new(index, gid)));
        }
        let Some(tile) = self.tile_type(tileset, id)? else { return Ok(None) };
        if self.known_tiles.len() == MAX_TILES {
            return Err(tileset.element.problem("the map uses over the limit of 1,000,000 different tiles"));
        }
        let index = self.map.add_tile(tile);
        self.known_tiles.insert((tileset.serial, id), index);
        Ok(Some(TileRef::new(index, gid)))
    }

    fn tile_type(&mut self, tileset: &Tileset, id: u32) -> Result<Option<TileType>, Problem> {
        let Some(fill @ Fill::Part(_, [_, _, width, height])) = self.fill(tileset, id)? else { return Ok(None) };
        let set = &tileset.element;
        let mut graphic = Graphic::still(fill, Xy::new(width, height).map(f64::from));
        graphic.offset = set.child("tileoffset").map_or(Ok(Xy::default()), |offset| offset.pair("x", "y", 0.0))?;
        graphic.keeps_aspect = set.get("fillmode") == Some("preserve-aspect-fit");
        if set.get("tilerendersize") == Some("grid") {
            graphic.size = self.map.cell_size;
        }
        let label = format!("tile {id} of \"{}\"", set.get("name").unwrap_or(""));
        let traits = Traits { values: vec![id.to_string()], ..Traits::default() };
        let mut tile = TileType { label, traits, colliders: Vec::new(), graphic };
        let Some(own) = tileset.own(id) else { return Ok(Some(tile)) };

        tile.traits.classes.extend(own.class().map(str::to_owned));
        tile.traits.properties = self.classes.properties(own.class(), &[own])?;
        for collider in own.all("objectgroup").flat_map(|group| group.all("object")) {
            let collider = shapes::read(collider, &self.classes)?;
            // A point marks a spot on the tile, such as a muzzle.
            if collider.is_drawn_by_points() || collider.prop.size != Xy::default() {
                tile.colliders.push(collider);
            }
        }
        let (mut frames, mut end) = (Vec::new(), 0);
        for frame in own.all("animation").flat_map(|animation| animation.all("frame")) {
            let shown = frame.whole("tileid")?.unwrap_or(0);
            let missing = || frame.problem(format!("{} is animated with tile {shown}, which is not there", tile.label));
            end += u64::from(frame.whole("duration")?.unwrap_or(0));
            frames.push(Frame { fill: self.fill(tileset, shown)?.ok_or_else(missing)?, end });
        }
        if !frames.is_empty() {
            tile.graphic.frames = frames;
        }
        Ok(Some(tile))
    }

    fn fill(&mut self, tileset: &Tileset, id: u32) -> Result<Option<Fill>, Problem> {
        if let Some(sheet) = &tileset.sheet {
            let Xy { x: width, y: height } = sheet.tile_size;
            let start = |index: u32, side: u32| {
                index.saturating_mul(side.saturating_add(sheet.spacing)).saturating_add(sheet.margin)
            };
            let part = [start(id % sheet.columns, width), start(id / sheet.columns, height), width, height];
            return Ok((id < sheet.count).then_some(Fill::Part(sheet.picture, part)));
        }
        let Some((tile, image)) = tileset.own(id).and_then(|tile| Some((tile, tile.child("image")?))) else {
            return Ok(None);
        };
        let (picture, size) = self.picture(image)?;
        let side = |name, whole: u32| Ok::<_, Problem>(tile.whole(name)?.filter(|&side| side > 0).unwrap_or(whole));
        Ok(Some(Fill::Part(picture, [side("x", 0)?, side("y", 0)?, side("width", size.x)?, side("height", size.y)?])))
    }
}
