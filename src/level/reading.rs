//! Reading a level's file, of whichever kind it is.

use super::catalog::LevelFile;
use super::text_map::TextMap;
use super::{Level, editor, yaml_file, yaml_level};
use crate::assets::{Files, Node, paths};
use crate::base::Problem;

/// Fills `level`. One that is made of rooms is left for the caller to fill, who gets its YAML.
pub fn read(level: &mut Level, files: &Files, found: &LevelFile, types: &[String]) -> Result<Option<Node>, Problem> {
    let path = &found.path;
    level.files.push(path.clone());
    match paths::extension(path).as_str() {
        "txt" => TextMap::of_file(path, &files.text(path)?).fill(level, types)?,
        "yaml" | "yml" => {
            let root = yaml_file::read(files, path)?;
            yaml_level::read_head(level, &root, types)?;
            if yaml_file::has_rooms(&root) {
                return Ok(Some(root));
            }
            yaml_level::read_map(level, files, found, &root, types)?;
            yaml_level::read_rest(level, &root, types)?;
        }
        _ => editor::build(level, files, found.read_map(files, level.origin)?, &editor::Rules::default(), types)?,
    }
    Ok(None)
}
