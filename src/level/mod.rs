//! Content: `game.yaml`, levels and data files, checked and turned into plain values.

mod actions;
mod belts;
mod catalog;
mod copy_limit;
mod editor;
pub mod fit;
mod ldtk;
mod legend;
mod loaded;
mod placement;
pub mod scenery;
mod settings;
#[cfg(test)]
pub mod tests;
mod text_map;
mod tiled;
mod warnings;
mod yaml_file;
mod yaml_level;

use crate::assets::{Files, Node, paths, yaml, yaml_warnings};
use crate::base::{Data, Problem};
use text_map::TextMap;

pub use actions::{Action, pressed_by};
pub use catalog::names;
pub use loaded::Level;
pub use placement::{Align, Placement};
pub use settings::Settings;

/// Reads the level `name`. `types` are the entity types that exist.
pub fn load(files: &Files, settings: &Settings, name: &str, types: &[String]) -> Result<Level, Problem> {
    let found = catalog::find_level(files, name)?;
    let path = &found.path;
    let mut level = Level { name: name.to_owned(), files: vec![path.clone()], ..Level::void(settings) };
    match paths::extension(path).as_str() {
        "txt" => TextMap::of_file(path, &files.text(path)?).fill(&mut level, types)?,
        "yaml" | "yml" => yaml_level::read(&mut level, files, &found, types)?,
        _ => editor::build(&mut level, files, found.read_map(files)?, &editor::Rules::default(), types)?,
    }
    belts::check(&mut level, settings)?;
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
    belts::check(&mut level, settings)?;
    Ok(level)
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
