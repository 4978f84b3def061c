//! Turns a map from an editor into a level. Tiled's and LDtk's readers both make the [`Map`] that this works on.

mod guess;
mod map;
mod objects;
mod outline;
mod rules;
mod scenery;
mod sorts;
mod terrain;
mod values;

use super::catalog::Found;
use super::{Level, ldtk, tiled};
use crate::assets::Files;
use crate::base::Problem;
use std::sync::Arc;

pub use map::*;
pub use rules::Rules;
pub use values::{color, number, parse_json, table};

/// How many names a warning lists before it counts the rest.
const LISTED: usize = 20;

/// Reads the editor's file. A problem with no file is about the choice of `found.part`.
pub fn open(files: &Files, found: &Found) -> Result<Map, Problem> {
    match &found.part {
        _ if ldtk::is_project(files, &found.path) => ldtk::read(files, found),
        Some(_) => Err(Problem::new("\"level\" picks from an LDtk project, and the source is not one")),
        None => tiled::read(files, &found.path),
    }
}

pub fn read(level: &mut Level, files: &Files, found: &Found, rules: &Rules, types: &[String]) -> Result<(), Problem> {
    let mut map = open(files, found)?;
    level.warnings.append(&mut map.warnings);
    level.warnings.extend(rules.check(&map)?);
    let roles = objects::assign(&map, rules, types);
    objects::place(level, &map, &roles, types)?;
    let is_terrain = terrain::build(level, &map, rules, &roles)?;
    level.files.append(&mut map.files);
    level.scenery = Arc::new(scenery::build(level, files, &map, &roles, &is_terrain)?);
    Ok(())
}

/// The names, joined for a message.
fn listing<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(LISTED).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
