//! Telling the files of Tiled's Automapping from the levels that they are kept beside.

use super::element::Element;
use super::file;
use crate::assets::{Files, paths};

/// The files that `path` lists, if it is a list of rule maps such as `rules.txt`.
pub fn rules_listed_in(files: &Files, path: &str) -> Option<Vec<String>> {
    let text = files.text(path).ok()?;
    let is_link = |line: &&str| ["tmx", "tmj", "json", "txt"].contains(&paths::extension(line).as_str());
    let is_aside = |line: &&str| line.is_empty() || line.starts_with(['#', '[']) || line.starts_with("//");
    let lines = || text.lines().map(str::trim);
    let links: Vec<&str> = lines().filter(|line| !is_aside(line)).collect();
    // The rows of a text map may all start with `#` too.
    let is_blank = lines().all(str::is_empty) && paths::file_name(path) == "rules.txt";
    let is_list = links.iter().all(is_link) && (is_blank || lines().any(|line| is_link(&line)));
    is_list.then(|| links.iter().flat_map(|link| paths::beside(path, link)).collect())
}

/// Whether a map has layers called like `input_Ground` and `output_Ground`.
pub fn is_rule_map(files: &Files, path: &str) -> bool {
    // Looking for the word is far quicker than parsing the map.
    let may_be = files.text(path).is_ok_and(|text| ["\"input", "\"Input"].iter().any(|word| text.contains(word)));
    may_be && file::read(files, path, "map").is_ok_and(|map| has_layer(&map, "input") && has_layer(&map, "output"))
}

fn has_layer(parent: &Element, start: &str) -> bool {
    parent.children.iter().any(|child| match (child.tag.as_str(), child.get("name")) {
        ("group", _) => has_layer(child, start),
        ("layer" | "objectgroup", Some(name)) => name.to_lowercase().starts_with(start) && name.contains('_'),
        _ => false,
    })
}
