//! Content: `game.yaml`, levels and data files, checked and turned into plain values.

mod actions;
mod allowance;
mod catalog;
mod editor;
mod ldtk;
mod legend;
mod placement;
pub mod scenery;
mod settings;
#[cfg(test)]
pub mod tests;
mod text_map;
mod tiled;
mod yaml_level;

use crate::assets::{Files, Node, paths, yaml};
use crate::base::geometry::{PX, Point};
use crate::base::{Data, Fields, Problem};
use crate::sim::tiles::{Terrain, Tile};
use legend::Legend;
use scenery::Scenery;
use std::sync::Arc;
use text_map::TextMap;

pub use actions::Action;
pub use catalog::names;
pub use placement::{Align, Placement};
pub use settings::Settings;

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
    legend: Legend,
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

/// Reads the level `name`. `types` are the entity types that exist.
pub fn load(files: &Files, settings: &Settings, name: &str, types: &[String]) -> Result<Level, Problem> {
    let found = catalog::find_level(files, name)?;
    let path = &found.path;
    let mut level = Level { name: name.to_owned(), files: vec![path.clone()], ..Level::void(settings) };
    match paths::extension(path).as_str() {
        "txt" => TextMap::of_file(path, &files.text(path)?).fill(&mut level, types)?,
        "yaml" | "yml" => yaml_level::read(&mut level, files, &found, types)?,
        _ => editor::read(&mut level, files, &found, &editor::Rules::default(), types)?,
    }
    level.files.sort();
    level.files.dedup();
    Ok(level)
}

/// A scene's map. `legend` is a table like a level file's, or nothing.
pub fn inline(map: &str, legend: &Data, settings: &Settings, types: &[String]) -> Result<Level, Problem> {
    let mut level = Level::void(settings);
    // Lua cannot tell a legend whose glyphs are 1, 2, 3 from a list.
    let legend = match legend {
        Data::List(items) => &Data::Map((1..).map(Data::Integer).zip(items.iter().cloned()).collect()),
        other => other,
    };
    level.legend.extend_checked(&Node::from_data(legend), types)?;
    TextMap::inline(map).fill(&mut level, types)?;
    Ok(level)
}

/// The contents of `content/data/NAME.yaml`. An empty file is an empty table.
pub fn data(files: &Files, name: &str) -> Result<Data, Problem> {
    let node = yaml::read(files, &catalog::find_data(files, name)?)?;
    Ok(if node.is_nil() { Data::Map(Vec::new()) } else { node.to_data() })
}

/// Sets each of `more` in `fields`, in place of any of the same name.
fn overlay(fields: &mut Fields, more: &[(String, Data)]) {
    let inherited = fields.len();
    for (name, value) in more {
        match fields[..inherited].iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => old.clone_from(value),
            None => fields.push((name.clone(), value.clone())),
        }
    }
}
