//! A YAML level's file, as far as it is needed to name the level.

use crate::assets::{Files, Node, paths, yaml};
use crate::base::Problem;

/// The editor's map that a YAML level is made from.
pub struct Source {
    pub path: String,
    /// The one level that it picks from an LDtk project.
    pub part: Option<String>,
}

pub fn read(files: &Files, path: &str) -> Result<Node, Problem> {
    yaml::parse(path, with_stated_indent(files.text(path)?))
}

pub fn source(root: &Node, path: &str) -> Result<Option<Source>, Problem> {
    let Some(node) = root.get("source") else { return Ok(None) };
    let path = paths::beside(path, &node.text("source")?).map_err(|message| node.problem(message))?;
    Ok(Some(Source { path, part: root.get("level").map(|level| level.text("level")).transpose()? }))
}

pub fn has_rooms(root: &Node) -> bool {
    let source = root.get("source").and_then(|source| source.text("").ok());
    root.get("rooms").is_some() || source.is_some_and(|path| paths::extension(&path) == "world")
}

/// The levels that are rooms by name, each with the node that names it.
pub fn levels_of_rooms(root: &Node) -> Result<Vec<(String, &Node)>, Problem> {
    let level = |(name, room): &'_ (Node, Node)| room.get("level").unwrap_or(name).text("level");
    let rooms = root.pairs_of("rooms")?;
    rooms.iter().map(|room| Ok((level(room)?, room.1.get("level").unwrap_or(&room.0)))).collect()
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
