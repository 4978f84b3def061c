//! Turns a map from an editor into a level. Tiled's and LDtk's readers both make the [`Map`] that this works on.

mod builder;
mod guess;
mod map;
mod objects;
mod outline;
mod rules;
mod scenery;
mod terrain;
mod values;

use super::Level;
use crate::assets::Files;
use crate::base::Problem;
use std::sync::Arc;

pub use map::{Content, Figure, Layer, Map, Object, TileType, Traits};
pub use rules::Rules;
pub use values::{color, number, table};

pub fn build(level: &mut Level, files: &Files, mut map: Map, rules: &Rules, types: &[String]) -> Result<(), Problem> {
    level.warnings.append(&mut map.warnings);
    level.warnings.extend(rules.check(&map)?);
    let meanings = objects::assign(&map, rules, types);
    objects::place(level, &map, &meanings, types)?;
    let is_terrain = terrain::build(level, &map, rules, &meanings)?;
    level.files.append(&mut map.files);
    level.scenery = Arc::new(scenery::build(level, files, &map, &meanings, &is_terrain)?);
    Ok(())
}
