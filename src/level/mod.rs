//! Content: `game.yaml`, levels and data files, checked and turned into plain values.

mod actions;
mod belts;
mod catalog;
mod copy_limit;
mod editor;
pub mod fit;
mod keys;
mod ldtk;
mod legend;
mod loaded;
mod placement;
mod reading;
mod rooms;
pub mod scenery;
mod settings;
#[cfg(test)]
pub mod tests;
mod text_map;
mod tiled;
mod warnings;
mod yaml_file;
mod yaml_level;

use crate::assets::{Files, Node, yaml, yaml_warnings};
use crate::base::{Data, Problem};
use text_map::TextMap;

pub use actions::{Action, pressed_by};
pub use catalog::{exists, names};
pub use loaded::Level;
pub use placement::{Align, Placement, has_link};
pub use settings::Settings;

/// Reads the level `name`. `types` are the entity types that exist.
pub fn load(files: &Files, settings: &Settings, name: &str, types: &[String]) -> Result<Level, Problem> {
    let found = catalog::Catalog::of(files).find(name)?;
    let mut level = Level { name: name.to_owned(), ..Level::void(settings) };
    if let Some(root) = reading::read(&mut level, files, &found, types)? {
        rooms::read(&mut level, files, &found, &root, types)?;
    }
    finish(level, settings)
}

fn finish(mut level: Level, settings: &Settings) -> Result<Level, Problem> {
    belts::check(&mut level, settings)?;
    keys::choose(&mut level.placements, None)?;
    keys::check_and_link(&mut level.placements, !level.rooms.is_empty())?;
    level.linking = (0..level.placements.len()).filter(|&index| level.placements[index].links_to(&|_| true)).collect();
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
    finish(level, settings)
}

/// The contents of `content/data/NAME.yaml`, and the warnings about them. An empty file is an empty table.
pub fn data(files: &Files, name: &str) -> Result<(Data, Vec<Problem>), Problem> {
    data_at(files, &catalog::find_data(files, name)?)
}

/// As [`data`], by the file's path.
pub fn data_at(files: &Files, path: &str) -> Result<(Data, Vec<Problem>), Problem> {
    let node = yaml::read(files, path)?;
    Ok((if node.is_nil() { Data::Map(Vec::new()) } else { node.to_data() }, yaml_warnings(&node, |_| false)))
}
