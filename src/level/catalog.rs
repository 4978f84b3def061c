//! Which file a name means.

use super::{ldtk, yaml_level};
use crate::assets::{Files, paths};
use crate::base::{Problem, spelling};

const LEVELS: &str = "content/levels";
const DATA: &str = "content/data";
pub const YAML: [&str; 2] = ["yaml", "yml"];
const LEVEL_EXTENSIONS: [&str; 6] = ["txt", "yaml", "yml", "tmx", "tmj", "ldtk"];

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

/// A level's file.
#[derive(Clone, Debug)]
pub struct Found {
    pub path: String,
    /// The file's own name as a level.
    pub name: String,
    /// One of an LDtk project's levels; by default its first.
    pub part: Option<String>,
}

fn level_files(files: &Files) -> Vec<(String, String)> {
    let mut found = named_files(files, LEVELS, &LEVEL_EXTENSIONS);
    // LDtk keeps copies of a project in a folder beside it.
    found.retain(|(_, path)| !(paths::extension(path) == "ldtk" && path.contains("/backups/")));
    found
}

fn source_of(files: &Files, path: &str) -> Option<Found> {
    YAML.contains(&paths::extension(path).as_str()).then(|| yaml_level::source_of(files, path))?
}

/// The levels of the LDtk project that `path` is, or has as its source.
fn parts(files: &Files, path: &str) -> Vec<String> {
    ldtk::level_names(files, &source_of(files, path).map_or_else(|| path.to_owned(), |source| source.path))
}

/// Every level's name, in order. A map that a YAML level wraps is left out, as that level stands for it.
pub fn names(files: &Files) -> Vec<String> {
    let known = level_files(files);
    let sources: Vec<Option<Found>> = known.iter().map(|(_, path)| source_of(files, path)).collect();
    let mut names = Vec::new();
    for ((name, path), source) in known.iter().zip(&sources) {
        if sources.iter().flatten().any(|source| source.path == *path && source.part.is_none()) {
            continue;
        }
        names.push(name.clone());
        if source.as_ref().is_none_or(|source| source.part.is_none()) {
            names.extend(parts(files, path).iter().map(|part| format!("{name}/{part}")));
        }
    }
    names.sort();
    names.dedup();
    names
}

/// A level of an LDtk project is named `PROJECT/LEVEL`, or `LEVEL` alone if no other has that name.
pub fn find_level(files: &Files, name: &str) -> Result<Found, Problem> {
    let known = level_files(files);
    let whole = known.iter().filter(|(other, _)| other == name);
    let mut found: Vec<Found> =
        whole.map(|(_, path)| Found { path: path.clone(), name: name.into(), part: None }).collect();
    if found.is_empty() {
        for (file_name, path) in &known {
            let named = |part: &String| [paths::below(file_name, name), Some(name)].contains(&Some(part));
            let part = parts(files, path).into_iter().find(named);
            // A YAML level that picks one level of a project does not claim the bare names of the others.
            let picked = source_of(files, path).and_then(|source| source.part);
            if part.as_ref().is_some_and(|part| part != name || picked.is_none_or(|picked| picked == name)) {
                found.push(Found { path: path.clone(), name: file_name.clone(), part });
            }
        }
    }
    if found.len() > 1 {
        let wrapped: Vec<Found> = found.iter().filter_map(|found| source_of(files, &found.path)).collect();
        found.retain(|found| {
            YAML.contains(&paths::extension(&found.path).as_str()) || wrapped.iter().all(|map| map.path != found.path)
        });
    }
    only(&format!("the level \"{name}\""), &found.iter().map(|found| &found.path).collect::<Vec<_>>())?;
    found.pop().ok_or_else(|| unknown_level(files, name, &known))
}

fn unknown_level(files: &Files, name: &str, known: &[(String, String)]) -> Problem {
    // A project that cannot be read seems to have no levels, and that is the thing to say.
    let owners = known.iter().filter(|(project, _)| paths::below(project, name).is_some() || !name.contains('/'));
    let sources = owners.map(|(_, path)| source_of(files, path).map_or_else(|| path.clone(), |source| source.path));
    let broken = sources
        .filter(|path| ldtk::is_project(files, path))
        .find_map(|path| ldtk::read_level_names(files, &path).err());
    broken.unwrap_or_else(|| Problem::new(spelling::unknown("level", name, names(files))))
}

pub fn find_data(files: &Files, name: &str) -> Result<String, Problem> {
    let known = named_files(files, DATA, &YAML);
    let found: Vec<&String> = known.iter().filter(|(other, _)| other == name).map(|(_, path)| path).collect();
    only(&format!("the data file \"{name}\""), &found)?
        .ok_or_else(|| Problem::new(spelling::unknown("data file", name, known.iter().map(|(name, _)| name))))
}
