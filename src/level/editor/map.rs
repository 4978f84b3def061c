//! A map as its editor holds it, with templates applied and groups flattened. Lengths are pixels.

use crate::base::geometry::Xy;
use crate::base::{Fields, Problem};
use crate::level::scenery::{Cells, Graphic, Picture, Prop, Rgba, TileRef, View};
use crate::sim::tiles::{Cell, MAX_CELLS};
use std::sync::Arc;

/// The most cells that all of a map's layers may have together. A small compressed file can ask for any number.
const MAX_LAYER_CELLS: usize = 4 * MAX_CELLS;

#[derive(Debug, Default)]
pub struct Map {
    pub path: String,
    pub cell_size: Xy<f64>,
    pub first: Cell,
    pub count: Xy<usize>,
    /// What a [`TileRef`] refers to.
    pub tiles: Vec<TileType>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Each with the file and line that link to it, for errors.
    pub pictures: Vec<(Picture, Problem)>,
    pub background: Option<Rgba>,
    pub fields: Fields,
    pub files: Vec<String>,
    pub warnings: Vec<Problem>,
    pub layer_cells: usize,
    /// Whether its objects' keys are unique beyond this map.
    pub has_lasting_keys: bool,
}

/// A tile of a tileset, or a value of an IntGrid.
#[derive(Debug, Default)]
pub struct TileType {
    /// What messages call it.
    pub label: String,
    pub traits: Traits,
    /// Measured within the graphic, at its natural size.
    pub colliders: Vec<Object>,
    pub graphic: Graphic,
}

/// What the rules of a YAML level can match.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    /// A Tiled class, or LDtk's identifier and tags.
    pub classes: Vec<String>,
    /// A tile's number, and for an IntGrid value its name and its group's.
    pub values: Vec<String>,
    pub properties: Fields,
}

#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// Its own name first, then its class, and those of the groups it is in.
    pub names: Vec<String>,
    pub properties: Fields,
    pub view: View,
    pub visible: bool,
    /// Whether it pictures the IntGrid before it, whose name it has. Only its tiles' own tags and data add terrain.
    pub is_auto_tiles: bool,
    pub content: Content,
    pub origin: Problem,
}

#[derive(Clone, Debug, Default)]
pub enum Content {
    #[default]
    Nothing,
    Cells(Arc<Cells>),
    /// Tiles that may stack, or lie off the grid.
    Props(Vec<Prop>),
    /// The flag says that they are drawn from the top of the map down, and not in the order listed.
    Objects(Vec<Object>, bool),
    /// One picture, and whether it repeats on each axis.
    Backdrop(Prop, Xy<bool>),
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    /// The editor's id.
    pub key: String,
    pub name: String,
    pub traits: Traits,
    pub figure: Figure,
    /// Its box, and its tile if it has one.
    pub prop: Prop,
    pub visible: bool,
    pub origin: Problem,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Figure {
    /// With no size, a point.
    #[default]
    Box,
    Curved,
    Text,
    /// Points are measured from the object's corner.
    Polygon(Vec<Xy<f64>>),
    Polyline(Vec<Xy<f64>>),
}

impl Map {
    pub fn add_tile(&mut self, tile: TileType) -> usize {
        self.tiles.push(tile);
        self.tiles.len() - 1
    }

    pub fn add_picture(&mut self, picture: Picture, origin: Problem) -> usize {
        self.pictures.push((picture, origin));
        self.pictures.len() - 1
    }

    pub fn tile(&self, placed: TileRef) -> Option<&TileType> {
        self.tiles.get(placed.index()?)
    }

    /// Counts a layer's cells against the limits, before any memory is taken for them.
    pub fn reserve(&mut self, count: Xy<i64>) -> Result<usize, String> {
        let cells = (count.x as usize).saturating_mul(count.y as usize);
        self.layer_cells = self.layer_cells.saturating_add(cells);
        if cells > MAX_CELLS {
            Err(format!("it has {} x {} cells, over the limit of 16,000,000 cells", count.x, count.y))
        } else if self.layer_cells > MAX_LAYER_CELLS {
            Err("the layers together are over the limit of 64,000,000 cells".to_owned())
        } else {
            Ok(cells)
        }
    }
}

impl Layer {
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects, _) = &self.content { objects } else { &[] }
    }

    pub fn has_parallax(&self) -> bool {
        self.view.parallax != Xy::new(1.0, 1.0)
    }
}

impl Object {
    /// What messages call it.
    pub fn label(&self) -> String {
        match Some(&self.name).filter(|name| !name.is_empty()).or(self.traits.classes.first()) {
            Some(name) => format!("object {} \"{name}\"", self.key),
            None => format!("object {}", self.key),
        }
    }

    /// Its corners or its points, as turned, in its layer's coordinates.
    pub fn points(&self) -> Vec<Xy<f64>> {
        match &self.figure {
            Figure::Polygon(points) | Figure::Polyline(points) => {
                points.iter().map(|&point| self.prop.turn(self.prop.corner + point)).collect()
            }
            _ => self.prop.turn_box((self.prop.corner, self.prop.size)).into(),
        }
    }

    /// Whether its entity takes its rotation, tint and visibility. Before `api: 2`, only an object with a tile passes
    /// them on.
    pub fn lends_its_look(&self, api: u32) -> bool {
        api >= 2 || self.prop.tile.index().is_some()
    }

    pub fn is_drawn_by_points(&self) -> bool {
        matches!(self.figure, Figure::Polygon(_) | Figure::Polyline(_))
    }

    /// Whether it is turned by other than right angles.
    pub fn is_askew(&self) -> bool {
        libm::sin(self.prop.angle * 2.0).abs() > 1e-9
    }
}
