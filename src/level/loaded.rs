//! A level once it has been read.

use super::legend::Legend;
use super::scenery::Scenery;
use super::{Placement, Settings};
use crate::assets::Node;
use crate::base::geometry::{PX, Point};
use crate::base::{Fields, Problem};
use crate::sim::tiles::{Terrain, Tile};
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
            legend: settings.legend.clone(),
        }
    }

    /// The tile that a built-in glyph, or one of the legend's, stands for.
    pub fn tile_for(&self, glyph: char) -> Result<Tile, String> {
        let entry = self.legend.entry(glyph)?;
        match (&entry.tile, &entry.spawn) {
            (None, Some(spawn)) => Err(format!("the glyph \"{glyph}\" is the entity \"{}\", not a tile", spawn.entity)),
            _ => entry.tile(glyph, self.terrain.cell_size()).map_err(|problem| problem.message),
        }
    }
}
