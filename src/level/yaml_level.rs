//! Levels written in YAML.

use super::catalog::Found;
use super::editor::{self, Rules};
use super::legend::{self, Spawn};
use super::placement::Keys;
use super::text_map::TextMap;
use super::{Align, Level, overlay};
use crate::assets::{Files, Node, paths, yaml};
use crate::base::Problem;
use crate::base::geometry::Rect;

const KEYS: [&str; 9] = ["map", "legend", "entities", "fields", "art", "source", "level", "tiles", "objects"];
const SOURCE_KEYS: [&str; 3] = ["level", "tiles", "objects"];

fn parse(files: &Files, path: &str) -> Result<Node, Problem> {
    yaml::parse(path, with_stated_indent(files.text(path)?))
}

/// The editor's map that the level at `path` is made from, if it is sound and has one.
pub fn source_of(files: &Files, path: &str) -> Option<Found> {
    // Most levels have no source, and looking for the word is far quicker than parsing them.
    files.text(path).ok().filter(|text| text.contains("source"))?;
    source(&parse(files, path).ok()?, path).ok()?
}

fn source(root: &Node, path: &str) -> Result<Option<Found>, Problem> {
    let Some(node) = root.get("source") else { return Ok(None) };
    let source = paths::beside(path, &node.text("source")?).map_err(|message| node.problem(message))?;
    let part = root.get("level").map(|level| level.text("level")).transpose()?;
    Ok(Some(Found { path: source, part, name: String::new() }))
}

pub fn read(level: &mut Level, files: &Files, found: &Found, types: &[String]) -> Result<(), Problem> {
    let root = parse(files, &found.path)?;
    root.expect_keys("a level", &KEYS)?;
    if let Some(legend) = root.get("legend") {
        level.legend.extend_checked(legend, types)?;
    }
    level.warnings.extend(legend::commented_out_hash(&root));
    let source = source(&root, &found.path)?;
    if let Some((key, node)) = SOURCE_KEYS.iter().find_map(|key| Some((key, root.get(key)?)))
        && source.is_none()
    {
        return Err(node.problem(format!("\"{key}\" is for an editor's map, and this level has no \"source\"")));
    }
    match (root.get("map"), source) {
        (Some(map), Some(_)) => return Err(map.problem("a level has \"map\" or \"source\", not both")),
        (Some(map), None) => TextMap::of_yaml(map, &map_text(map)?).fill(level, types)?,
        (None, Some(source)) => {
            let source =
                Found { path: source.path, part: found.part.clone().or(source.part), name: found.name.clone() };
            read_source(level, files, &root, &source, types)?;
        }
        (None, None) if root.get("entities").is_some() => {}
        (None, None) => {
            return Err(root.problem("a level needs \"map: |\" with its rows below, \"source\" or \"entities\""));
        }
    }
    if let Some(entities) = root.get("entities") {
        add_entities(level, entities, types)?;
    }
    if let Some(fields) = root.get("fields") {
        overlay(&mut level.fields, &fields.fields("fields", &[])?);
    }
    level.art = root.get("art").cloned();
    Ok(())
}

fn read_source(level: &mut Level, files: &Files, root: &Node, source: &Found, types: &[String]) -> Result<(), Problem> {
    let blame = |key, message| root.get(key).unwrap_or(root).problem(message);
    files.bytes(&source.path).map_err(|problem| blame("source", problem.to_string()))?;
    let rules = Rules::read(root, &level.legend, types)?;
    // Only the choice of a level can be wrong with no file to blame.
    editor::read(level, files, source, &rules, types)
        .map_err(|problem| if problem.file.is_empty() { blame("level", problem.message) } else { problem })
}

/// YAML takes a block's indent from its first line. When a map's top row starts with spaces, it would read the rows of
/// `#` below as comments and lose them without a word, so the block's true indent is written into its header.
fn with_stated_indent(mut text: String) -> String {
    let header = text.match_indices("map:").map(|(at, _)| at).find(|&at| at == 0 || text[..at].ends_with('\n'));
    let Some(header) = header else { return text };
    let mut lines = text[header..].lines();
    let Some((before, after)) = lines.next().and_then(|line| line.split_once('|')) else { return text };
    let rows = lines.take_while(|line| line.is_empty() || line.starts_with(' ')).filter(|line| !line.trim().is_empty());
    let indent = rows.map(|row| row.len() - row.trim_start_matches(' ').len()).min();
    let stated = after.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit());
    if let Some(indent @ 1..=9) = indent.filter(|_| before.trim_end() == "map:" && !stated) {
        text.insert_str(header + before.len() + 1, &indent.to_string());
    }
    text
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
    let mut keys = Keys::default();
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
