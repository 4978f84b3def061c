//! What is probably a mistake in the YAML of `game.yaml` or a level.

use crate::assets::{Node, yaml_warnings};
use crate::base::Problem;

pub fn of_yaml(root: &Node) -> Vec<Problem> {
    commented_out_hash(root).into_iter().chain(yaml_warnings(root, is_name)).collect()
}

fn is_name(keys: &[&str]) -> bool {
    matches!(
        keys,
        ["title" | "start" | "saves" | "input" | "art" | "map" | "source" | "level", ..]
            | ["legend" | "objects", _]
            | ["tiles", "layer" | "class" | "property" | "value"]
            | ["legend" | "objects" | "entities", .., "entity" | "sprite" | "clip" | "initial_state"]
    )
}

/// A warning for `#: solid` in the `legend` of `root`, which YAML takes for a comment.
fn commented_out_hash(root: &Node) -> Option<Problem> {
    let (key, _) = root.pairs("").ok()?.iter().find(|(key, _)| key.key() == "legend")?;
    let mut lines = key.source_lines().skip(1).take_while(|(_, line)| line.is_empty() || line.starts_with(' '));
    let (number, _) = lines.find(|(_, line)| line.trim_start().starts_with("#:"))?;
    Some(key.problem("this line is a comment: to give # a meaning, write it in quotes, as \"#\"").at_line(number))
}
