//! Reads Tiled's maps, as XML or JSON.

mod cells;
mod element;
mod json;
mod objects;
mod properties;
mod tilesets;
mod xml;

use super::allowance::Allowance;
use super::editor::{Content, Layer, Map, Purpose, TileType};
use super::overlay;
use super::placement::Keys;
use super::scenery::{Graphic, Paint, Placed, Prop, View, WHITE, bounds};
use crate::assets::Files;
use crate::base::geometry::{Xy, to_px};
use crate::base::{Fields, Problem};
use crate::sim::tiles::Cell;
use element::Element;
use rustc_hash::FxHashMap;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use tilesets::{Numbering, Tileset};

struct Reader<'a> {
    files: &'a Files,
    map: Map,
    infinite: bool,
    backwards: Xy<bool>,
    /// By path.
    tilesets: HashMap<String, Rc<Tileset>>,
    tileset_count: usize,
    templates: HashMap<String, objects::Whole>,
    /// The index in the map of each tile read so far, by its tileset's serial and its id.
    known_tiles: FxHashMap<(usize, u32), usize>,
    keys: Keys,
    allowance: Allowance,
}

/// What a layer takes from the groups that it is in.
#[derive(Clone)]
struct Inherited {
    names: Vec<String>,
    properties: Fields,
    view: View,
    visible: bool,
}

pub fn read(files: &Files, path: &str) -> Result<Map, Problem> {
    let root = Element::read(files, path, "map")?;
    if let Some(other) = root.get("orientation").filter(|&orientation| orientation != "orthogonal") {
        return Err(root.problem(format!("the map is {other}, and Ledge reads only orthogonal maps")));
    }
    let order = root.get("renderorder").unwrap_or("");
    let map = Map {
        path: path.to_owned(),
        cell_size: root.size("tilewidth", "tileheight")?.map(f64::from),
        background: root.color("backgroundcolor")?,
        fields: properties::read(&root)?,
        files: vec![path.to_owned()],
        ..Map::default()
    };
    let (tilesets, tileset_count, templates, known_tiles, keys, allowance) = Default::default();
    let (infinite, backwards) =
        (root.flag("infinite", false), Xy::new(order.starts_with("left"), order.ends_with("up")));
    let mut reader =
        Reader { files, map, infinite, backwards, tilesets, tileset_count, templates, known_tiles, keys, allowance };

    let numbering = Rc::new(reader.numbering(&root)?);
    let view = View { parallax_origin: root.pair("parallaxoriginx", "parallaxoriginy", 0.0)?, ..View::default() };
    reader.layers(
        &root,
        &numbering,
        &Inherited { names: Vec::new(), properties: Fields::new(), view, visible: true },
    )?;
    let mut map = reader.map;
    let (first, end) = match used_cells(&map).filter(|_| infinite) {
        Some(used) => used,
        None => (Cell::default(), root.size("width", "height")?.map(i64::from)),
    };
    (map.first, map.count) = (first, (end - first).map(|n| n as usize));
    Ok(map)
}

/// The first cell of two boxes of cells, and the one past their last.
fn spanning(a: (Cell, Cell), b: (Cell, Cell)) -> (Cell, Cell) {
    (Cell::new(a.0.x.min(b.0.x), a.0.y.min(b.0.y)), Cell::new(a.1.x.max(b.1.x), a.1.y.max(b.1.y)))
}

/// The box of cells that holds every tile and object.
fn used_cells(map: &Map) -> Option<(Cell, Cell)> {
    let cell = |point: Xy<f64>, round: fn(f64) -> f64| {
        Cell::new(round(point.x / map.cell_size.x) as i64, round(point.y / map.cell_size.y) as i64)
    };
    let of_layer = |layer: &Layer| match &layer.content {
        Content::Cells(cells) => cells.filled().map(|(cell, _)| (cell, cell + Cell::new(1, 1))).reduce(spanning),
        _ => {
            let boxes = layer.objects().iter().map(|object| bounds(&object.points()));
            let corner = |corner: crate::base::geometry::Point| corner.map(to_px) + layer.view.offset;
            boxes.map(|area| (cell(corner(area.min), f64::floor), cell(corner(area.max), f64::ceil))).reduce(spanning)
        }
    };
    map.layers.iter().filter(|layer| !layer.has_parallax()).filter_map(of_layer).reduce(spanning)
}

impl Reader<'_> {
    /// Reads a file that `link` names. If it is not there, the link is to blame.
    fn linked_file(&mut self, link: &Element, path: &str, tag: &str) -> Result<Element, Problem> {
        self.files.bytes(path).map_err(|problem| link.problem(format!("the {tag} {problem}")))?;
        self.map.files.push(path.to_owned());
        Element::read(self.files, path, tag)
    }

    fn layers(&mut self, parent: &Element, numbering: &Rc<Numbering>, group: &Inherited) -> Result<(), Problem> {
        for element in &parent.children {
            let content = match element.tag.as_str() {
                "layer" => {
                    let mut cells = self.cells(element, numbering)?;
                    cells.backwards = self.backwards;
                    Content::Cells(Arc::new(cells))
                }
                "objectgroup" => {
                    let objects = element.all("object").map(|object| self.object(object, numbering));
                    Content::Objects(objects.collect::<Result<_, _>>()?, element.get("draworder") != Some("index"))
                }
                "imagelayer" => self.backdrop(element)?,
                "group" => {
                    self.layers(element, numbering, &group.with(element)?)?;
                    continue;
                }
                _ => continue,
            };
            let Inherited { names, properties, view, visible } = group.with(element)?;
            self.allowance.spend_on(&properties).map_err(|message| element.problem(message))?;
            if let Some(mode) = element.get("mode").filter(|&mode| mode != "normal" && visible) {
                let message = format!("layer \"{}\" has the blend mode \"{mode}\", and is drawn as normal", names[0]);
                self.map.warnings.push(element.problem(message));
            }
            let origin = element.problem("");
            self.map.layers.push(Layer { names, properties, view, visible, purpose: Purpose::Any, content, origin });
        }
        Ok(())
    }

    fn backdrop(&mut self, layer: &Element) -> Result<Content, Problem> {
        let Some(image) =
            layer.child("image").filter(|image| image.get("source").is_some() || !image.children.is_empty())
        else {
            return Ok(Content::Props(Vec::new()));
        };
        let (picture, size) = self.picture(image)?;
        let graphic = Graphic::still(Paint::Part(picture, [0, 0, size.x, size.y]), size.map(f64::from));
        // Before layers had offsets, an image layer had a position.
        let has_offset = layer.get("offsetx").or(layer.get("offsety")).is_some();
        let corner = if has_offset { Xy::default() } else { layer.pair("x", "y", 0.0)? };
        let tile = Placed::new(self.map.add_tile(TileType { graphic, ..TileType::default() }), 0);
        let prop = Prop { tile, corner, size: size.map(f64::from), opacity: 1.0, ..Prop::default() };
        Ok(Content::Backdrop(prop, Xy::new(layer.flag("repeatx", false), layer.flag("repeaty", false))))
    }
}

impl Inherited {
    fn with(&self, layer: &Element) -> Result<Inherited, Problem> {
        let mut own = self.clone();
        let name = layer.get("name").unwrap_or("");
        let path = self.names.first().map(|group| format!("{group}/{name}"));
        own.names
            .splice(..0, [Some(name.to_owned()), layer.get("class").map(str::to_owned), path].into_iter().flatten());
        overlay(&mut own.properties, &properties::read(layer)?);
        own.visible &= layer.flag("visible", true);

        let view = &mut own.view;
        view.offset = view.offset + layer.pair("offsetx", "offsety", 0.0)?;
        let parallax = layer.pair("parallaxx", "parallaxy", 1.0)?;
        view.parallax = Xy::new(view.parallax.x * parallax.x, view.parallax.y * parallax.y).map(|n| n.clamp(-1e3, 1e3));
        let mut tint = layer.color("tintcolor")?.unwrap_or(WHITE).map(|channel| f64::from(channel) / 255.0);
        tint[3] *= layer.number("opacity", 1.0)?.clamp(0.0, 1.0);
        view.tint = std::array::from_fn(|channel| (f64::from(view.tint[channel]) * tint[channel]).round() as u8);
        Ok(own)
    }
}
