//! Which file a name means.

use crate::source::{Files, Problem, paths, spelling};

const LEVELS: &str = "content/levels";
const DATA: &str = "content/data";
pub const YAML: [&str; 2] = ["yaml", "yml"];
const LEVEL_EXTENSIONS: [&str; 3] = ["txt", "yaml", "yml"];

/// Each file below `folder` with one of `extensions`: its name, which is its path from there without one, and its path.
pub fn named_files(files: &Files, folder: &str, extensions: &[&str]) -> Vec<(String, String)> {
    let found = files.list(folder, "").into_iter().filter(|path| extensions.contains(&paths::extension(path).as_str()));
    found.map(|path| (paths::without_extension(&path[folder.len() + 1..]).to_owned(), path)).collect()
}

/// The one path among `paths`, if any.
pub fn only(what: &str, paths: &[&String]) -> Result<Option<String>, Problem> {
    match paths {
        [first, second, ..] => {
            Err(Problem::in_file(first, format!("{what} is both this file and {second}: rename or remove one")))
        }
        _ => Ok(paths.first().map(|path| path.to_string())),
    }
}

fn find(what: &str, name: &str, known: &[(String, String)]) -> Result<String, Problem> {
    let found: Vec<&String> = known.iter().filter(|(other, _)| other == name).map(|(_, path)| path).collect();
    only(&format!("the {what} \"{name}\""), &found)?
        .ok_or_else(|| Problem::new(spelling::unknown(what, name, known.iter().map(|(name, _)| name))))
}

/// Every level's name, in order.
pub fn names(files: &Files) -> Vec<String> {
    let mut names: Vec<String> = named_files(files, LEVELS, &LEVEL_EXTENSIONS).into_iter().map(|(n, _)| n).collect();
    names.sort();
    names.dedup();
    names
}

pub fn find_level(files: &Files, name: &str) -> Result<String, Problem> {
    find("level", name, &named_files(files, LEVELS, &LEVEL_EXTENSIONS))
}

pub fn find_data(files: &Files, name: &str) -> Result<String, Problem> {
    find("data file", name, &named_files(files, DATA, &YAML))
}
