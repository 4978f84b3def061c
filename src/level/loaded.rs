//! A level once it has been read.

use super::legend::Legend;
use super::scenery::Scenery;
use super::{Placement, Settings};
use crate::assets::Node;
use crate::base::geometry::{PX, Point, Xy};
use crate::base::{Fields, Problem};
use crate::sim::floor_plan::FloorPlan;
use crate::sim::tiles::{Terrain, Tile};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// A level as its files describe it.
#[derive(Clone, Debug)]
pub struct Level {
    /// Empty for a scene's inline map.
    pub name: String,
    pub terrain: Terrain,
    /// In the order they spawn.
    pub placements: Vec<Placement>,
    pub fields: Fields,
    /// As written. Drawing gives it its meaning.
    pub art: Option<Node>,
    /// What an editor's map looks like. A text map has none.
    pub scenery: Arc<Scenery>,
    /// The paths it was read from.
    pub files: Vec<String>,
    pub warnings: Vec<Problem>,
    /// Of what a higher `api` would do with it.
    pub hints: Vec<Problem>,
    /// In step with `floor_plan`.
    pub rooms: Vec<Room>,
    pub floor_plan: Rc<FloorPlan>,
    /// The indices of the placements whose fields link to others.
    pub linking: Vec<usize>,
    /// For a room that is being read: how far it will be moved. The points in its entities' fields allow for that.
    pub(super) origin: Xy<f64>,
    pub(super) legend: Legend,
}

/// What a level keeps of each of its rooms. Their tiles and placements are among its own.
#[derive(Clone, Debug)]
pub struct Room {
    pub name: String,
    /// How far its map has been moved, in px.
    pub origin: Xy<f64>,
    pub placements: Range<usize>,
    pub fields: Fields,
    pub art: Option<Node>,
    pub scenery: Arc<Scenery>,
    pub(super) legend: Legend,
}

impl Level {
    /// What the world has when there is no level.
    pub fn void(settings: &Settings) -> Level {
        let side = i64::from(settings.tile_size) * PX;
        Level {
            name: String::new(),
            terrain: Terrain::void(Point::new(side, side)),
            placements: Vec::new(),
            fields: Fields::new(),
            art: None,
            scenery: Arc::default(),
            files: Vec::new(),
            warnings: settings.warnings.clone(),
            hints: Vec::new(),
            rooms: Vec::new(),
            floor_plan: Rc::default(),
            linking: Vec::new(),
            origin: Xy::default(),
            legend: settings.legend.clone(),
        }
    }

    /// The tile that a built-in glyph, or one of the legend's, stands for at `point`.
    pub fn tile_for(&self, glyph: char, point: Point) -> Result<Tile, String> {
        let entry =
            self.floor_plan.room_at(point).map_or(&self.legend, |room| &self.rooms[room].legend).entry(glyph)?;
        match (&entry.tile, &entry.spawn) {
            (None, Some(spawn)) => Err(format!("the glyph \"{glyph}\" is the entity \"{}\", not a tile", spawn.entity)),
            _ => entry.tile(glyph, self.terrain.cell_size()).map_err(|problem| problem.message),
        }
    }
}
