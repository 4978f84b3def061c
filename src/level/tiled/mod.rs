//! Reads Tiled's maps, as XML or JSON.

pub mod automapping;
mod cells;
mod element;
mod file;
mod json;
mod objects;
mod project;
mod properties;
mod shapes;
mod tilesets;
pub mod world;
mod xml;

use super::editor::{Content, Layer, Map, TileType};
use super::scenery::{Fill, Graphic, Prop, TileRef, View, WHITE, bounds};
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::{Point, Xy, to_px};
use crate::sim::tiles::Cell;
use cells::spanning;
use element::Element;
use objects::ObjectReader;
use properties::Classes;
use std::rc::Rc;
use std::sync::Arc;
use tilesets::{Numbering, TileReader};

struct LayerReader<'a> {
    tiles: TileReader<'a>,
    objects: ObjectReader,
    /// The map's own tilesets.
    numbering: Rc<Numbering>,
    infinite: bool,
    backwards: Xy<bool>,
}

pub fn read(files: &Files, path: &str) -> Result<Map, Problem> {
    let root = file::read(files, path, "map")?;
    if let Some(other) = root.get("orientation").filter(|&orientation| orientation != "orthogonal") {
        return Err(root.problem(format!("the map is {other}, and Ledge reads only orthogonal maps")));
    }
    let order = root.get("renderorder").unwrap_or("");
    let (project, classes) = project::of_project(files, path)?.unzip();
    let classes = Classes::new(classes.unwrap_or_default())?;
    let map = Map {
        path: path.to_owned(),
        cell_size: root.size("tilewidth", "tileheight")?.map(f64::from),
        background: root.color("backgroundcolor")?,
        fields: classes.properties(root.get("class"), &[&root])?,
        files: [path.to_owned()].into_iter().chain(project).collect(),
        ..Map::default()
    };
    let mut tiles = TileReader::new(files, map, classes);
    let numbering = Rc::new(tiles.numbering(&root)?);
    let infinite = root.flag("infinite", false);
    let backwards = Xy::new(order.starts_with("left"), order.ends_with("up"));
    let mut reader = LayerReader { tiles, objects: ObjectReader::default(), numbering, infinite, backwards };
    let view = View { parallax_origin: root.pair("parallaxoriginx", "parallaxoriginy", 0.0)?, ..View::default() };
    reader.layers(&root, &Layer { view, visible: true, ..Layer::default() })?;
    let mut map = reader.tiles.map;
    let (first, end) = match used_cells(&map).filter(|_| infinite) {
        Some(used) => used,
        None => (Cell::default(), root.size("width", "height")?.map(i64::from)),
    };
    (map.first, map.count) = (first, (end - first).map(|n| n as usize));
    Ok(map)
}

/// The box of cells that holds every tile and object.
fn used_cells(map: &Map) -> Option<(Cell, Cell)> {
    let cell = |point: Xy<f64>, round: fn(f64) -> f64| point.zip(map.cell_size, |px, side| round(px / side) as i64);
    let of_layer = |layer: &Layer| match &layer.content {
        Content::Cells(cells) => cells.filled().map(|(cell, _)| (cell, cell + Cell::new(1, 1))).reduce(spanning),
        _ => {
            let boxes = layer.objects().iter().map(|object| bounds(&object.points()));
            let corner = |corner: Point| corner.map(to_px) + layer.view.offset;
            boxes.map(|area| (cell(corner(area.min), f64::floor), cell(corner(area.max), f64::ceil))).reduce(spanning)
        }
    };
    map.layers.iter().filter(|layer| !layer.has_parallax()).filter_map(of_layer).reduce(spanning)
}

impl LayerReader<'_> {
    fn layers(&mut self, parent: &Element, group: &Layer) -> Result<(), Problem> {
        for element in &parent.children {
            let content = match element.tag.as_str() {
                "layer" => {
                    let mut cells = cells::read(element, &mut self.tiles, &self.numbering, self.infinite)?;
                    cells.backwards = self.backwards;
                    Content::Cells(Arc::new(cells))
                }
                "objectgroup" => {
                    let read = |object| self.objects.read(object, &mut self.tiles, &self.numbering);
                    let objects = element.all("object").map(read);
                    Content::Objects(objects.collect::<Result<_, _>>()?, element.get("draworder") != Some("index"))
                }
                "imagelayer" => self.backdrop(element)?,
                "group" => {
                    self.layers(element, &layer_in(group, element, &self.tiles.classes)?)?;
                    continue;
                }
                _ => continue,
            };
            let layer = Layer { content, ..layer_in(group, element, &self.tiles.classes)? };
            self.objects.copy_limit.spend_on(&layer.properties).map_err(|message| element.problem(message))?;
            if let Some(mode) = element.get("mode").filter(|&mode| mode != "normal" && layer.visible) {
                let message =
                    format!("layer \"{}\" has the blend mode \"{mode}\", and is drawn as normal", layer.name());
                self.tiles.map.warnings.push(element.problem(message));
            }
            self.tiles.map.layers.push(layer);
        }
        Ok(())
    }

    fn backdrop(&mut self, layer: &Element) -> Result<Content, Problem> {
        let image = layer.child("image").filter(|image| image.get("source").is_some() || !image.children.is_empty());
        let Some(image) = image else { return Ok(Content::Nothing) };
        let (picture, size) = self.tiles.picture(image)?;
        let graphic = Graphic::still(Fill::Part(picture, [0, 0, size.x, size.y]), size.map(f64::from));
        // Before layers had offsets, an image layer had a position.
        let has_offset = layer.get("offsetx").or(layer.get("offsety")).is_some();
        let corner = if has_offset { Xy::default() } else { layer.pair("x", "y", 0.0)? };
        let tile = TileRef::new(self.tiles.map.add_tile(TileType { graphic, ..TileType::default() }), 0);
        let prop = Prop { tile, corner, size: size.map(f64::from), opacity: 1.0, ..Prop::default() };
        Ok(Content::Backdrop(prop, Xy::new(layer.flag("repeatx", false), layer.flag("repeaty", false))))
    }
}

/// A layer with no content yet: what its element says, on top of what it takes from `group`.
fn layer_in(group: &Layer, layer: &Element, classes: &Classes) -> Result<Layer, Problem> {
    let mut own = Layer { origin: layer.problem(""), ..group.clone() };
    let name = layer.get("name").unwrap_or("");
    let path = group.names.first().map(|group| format!("{group}/{name}"));
    own.names.splice(..0, [Some(name.to_owned()), layer.get("class").map(str::to_owned), path].into_iter().flatten());
    own.properties = classes.inheriting(own.properties, layer.get("class"), &[layer])?;
    own.visible &= layer.flag("visible", true);

    let view = &mut own.view;
    view.offset = view.offset + layer.pair("offsetx", "offsety", 0.0)?;
    view.parallax = (view.parallax * layer.pair("parallaxx", "parallaxy", 1.0)?).map(|n| n.clamp(-1e3, 1e3));
    let mut tint = layer.color("tintcolor")?.unwrap_or(WHITE).map(|channel| f64::from(channel) / 255.0);
    tint[3] *= layer.number("opacity", 1.0)?.clamp(0.0, 1.0);
    view.tint = std::array::from_fn(|channel| (f64::from(view.tint[channel]) * tint[channel]).round() as u8);
    Ok(own)
}
