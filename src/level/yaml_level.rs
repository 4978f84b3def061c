//! Levels written in YAML.

use super::catalog::LevelFile;
use super::editor::{self, Rules};
use super::legend::Spawn;
use super::placement::UniqueKeys;
use super::text_map::TextMap;
use super::{Align, Level, warnings, yaml_file};
use crate::assets::{Files, Node};
use crate::base::geometry::Rect;
use crate::base::{Problem, overlay};

const KEYS: [&str; 10] = ["map", "legend", "entities", "fields", "art", "source", "level", "tiles", "objects", "rooms"];
const SOURCE_KEYS: [&str; 3] = ["level", "tiles", "objects"];

/// What comes before the map or the rooms.
pub fn read_head(level: &mut Level, root: &Node, types: &[String]) -> Result<(), Problem> {
    root.expect_keys("a level", &KEYS)?;
    if let Some(legend) = root.get("legend") {
        level.legend.extend_checked(legend, types)?;
    }
    level.warnings.extend(warnings::of_yaml(root));
    if let Some((key, node)) = SOURCE_KEYS.iter().find_map(|key| Some((key, root.get(key)?)))
        && root.get("source").is_none()
    {
        return Err(node.problem(format!("\"{key}\" is for an editor's map, and this level has no \"source\"")));
    }
    Ok(())
}

pub fn read_map(
    level: &mut Level,
    files: &Files,
    found: &LevelFile,
    root: &Node,
    types: &[String],
) -> Result<(), Problem> {
    match (root.get("map"), yaml_file::source(root, &found.path)?) {
        (Some(map), Some(_)) => return Err(map.problem("a level has \"map\" or \"source\", not both")),
        (Some(map), None) => TextMap::of_yaml(map, &map_text(map)?).fill(level, types)?,
        (None, Some(source)) => {
            let source =
                LevelFile { path: source.path, part: found.part.clone().or(source.part), name: found.name.clone() };
            read_source(level, files, root, &source, types)?;
        }
        (None, None) if root.get("entities").is_some() => {}
        (None, None) => {
            return Err(
                root.problem("a level needs \"map: |\" with its rows below, \"source\", \"rooms\" or \"entities\"")
            );
        }
    }
    Ok(())
}

/// What comes after the map or the rooms.
pub fn read_rest(level: &mut Level, root: &Node, types: &[String]) -> Result<(), Problem> {
    if let Some(entities) = root.get("entities") {
        add_entities(level, entities, types)?;
    }
    if let Some(fields) = root.get("fields") {
        overlay(&mut level.fields, &fields.fields("fields", &[])?);
    }
    level.art = root.get("art").cloned();
    Ok(())
}

fn read_source(
    level: &mut Level,
    files: &Files,
    root: &Node,
    source: &LevelFile,
    types: &[String],
) -> Result<(), Problem> {
    let blame = |key, message| root.get(key).unwrap_or(root).problem(message);
    files.bytes(&source.path).map_err(|problem| blame("source", problem.to_string()))?;
    let rules = Rules::read(root, &level.legend, types)?;
    // Only the choice of a level can be wrong with no file to blame.
    let map = source.read_map(files, level.origin);
    let map = map.map_err(|problem| if problem.file.is_empty() { blame("level", problem.message) } else { problem })?;
    editor::build(level, files, map, &rules, types)
}

fn map_text(map: &Node) -> Result<String, Problem> {
    let header = map.source_lines().next().and_then(|(_, line)| line.strip_prefix("map:")).map(str::trim_start);
    let rows = map.items().iter().map(|row| row.text("a map's row")).collect::<Result<Vec<_>, _>>()?;
    // Without `|`, YAML joins the lines into one.
    if rows.len() == 1 && header.is_some_and(|rest| rest.is_empty() || rest.starts_with('>')) {
        return Err(map.problem("write \"map: |\" to keep the rows below it apart"));
    }
    Ok(rows.join("\n"))
}

fn add_entities(level: &mut Level, entities: &Node, types: &[String]) -> Result<(), Problem> {
    let mut keys = UniqueKeys::default();
    for node in entities.items() {
        let spawn = Spawn::read(node, &["x", "y"])?;
        spawn.check(types)?;
        let coordinate = |axis| node.get(axis).map_or(Ok(0.0), |value| value.coordinate(axis));
        let (x, y) = (coordinate("x")?, coordinate("y")?);
        let key = keys.unique(format!("{}@{x},{y}", spawn.entity));
        let placement = spawn.place(key, Rect::from_px(x, y, 0.0, 0.0), Align::TopLeft);
        placement.add_to(&mut level.placements).map_err(|message| node.problem(message))?;
    }
    Ok(())
}
