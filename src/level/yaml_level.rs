//! Levels written in YAML.

use super::legend::{self, Spawn};
use super::text_map::TextMap;
use super::{Align, Art, Level};
use crate::geometry::{MAX_PX, Rect};
use crate::source::{Files, Node, Problem, yaml};
use std::collections::HashMap;

const KEYS: [&str; 5] = ["map", "legend", "entities", "fields", "art"];

pub fn parse(files: &Files, path: &str) -> Result<Node, Problem> {
    yaml::parse(path, with_stated_indent(files.text(path)?))
}

pub fn read(level: &mut Level, files: &Files, path: &str, types: &[String]) -> Result<(), Problem> {
    let root = parse(files, path)?;
    root.expect_keys("a level", &KEYS)?;
    if let Some(legend) = root.get("legend") {
        level.legend.extend_checked(legend, types)?;
    }
    level.warnings.extend(legend::commented_out_hash(&root));
    match root.get("map") {
        Some(map) => TextMap::of_yaml(map, &map_text(map)?).fill(level, types)?,
        None if root.get("entities").is_some() => {}
        None => return Err(root.problem("a level needs \"map: |\" with its rows below, \"source\" or \"entities\"")),
    }
    if let Some(entities) = root.get("entities") {
        add_entities(level, entities, types)?;
    }
    if let Some(fields) = root.get("fields") {
        level.fields = fields.fields("fields", &[])?;
    }
    level.art = Art::within(&root);
    Ok(())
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
    let mut repeats: HashMap<String, usize> = HashMap::new();
    for node in entities.items() {
        let spawn = Spawn::read(node, &["x", "y"])?;
        spawn.check(types)?;
        let (x, y) = (coordinate(node, "x")?, coordinate(node, "y")?);
        let key = format!("{}@{x},{y}", spawn.entity);
        let count = repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        let key = if *count == 1 { key } else { format!("{key}#{count}") };
        level.placements.push(spawn.place(key, Rect::from_px(x, y, 0.0, 0.0), Align::TopLeft));
    }
    Ok(())
}

fn coordinate(entity: &Node, axis: &str) -> Result<f64, Problem> {
    let Some(node) = entity.get(axis) else { return Ok(0.0) };
    let number = node.number(axis)?;
    if number.abs() <= MAX_PX { Ok(number) } else { Err(node.wrong(axis, "within the limit of ±16,000,000 px")) }
}
