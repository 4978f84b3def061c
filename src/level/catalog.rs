//! Which file a name means.

use super::editor::Map;
use super::tiled::automapping;
use super::yaml_file::{self, Source};
use super::{ldtk, tiled};
use crate::assets::{Files, Memo, paths};
use crate::base::geometry::Xy;
use crate::base::{Problem, spelling};
use std::collections::{BTreeMap, BTreeSet};

const LEVELS: &str = "content/levels";
const DATA: &str = "content/data";
const YAML: [&str; 2] = ["yaml", "yml"];
const LEVEL_EXTENSIONS: [&str; 6] = ["txt", "yaml", "yml", "tmx", "tmj", "ldtk"];
/// Text files that come with a set of tiles.
const PAPERS: [&str; 4] = ["readme", "license", "licence", "copying"];

/// Each file below `folder` with one of `extensions`: its name, which is its path from there without one, and its path.
fn named_files(files: &Files, folder: &str, extensions: &[&str]) -> Vec<(String, String)> {
    let found = files.list(folder, "").into_iter().filter(|path| extensions.contains(&paths::extension(path).as_str()));
    found.map(|path| (paths::without_extension(&path[folder.len() + 1..]).to_owned(), path)).collect()
}

fn both(what: &str, first: &str, second: &str) -> Problem {
    Problem::in_file(first, format!("{what} is both this file and {second}: rename or remove one"))
}

/// A level's file.
#[derive(Clone, Debug)]
pub struct LevelFile {
    pub path: String,
    /// The file's own name as a level.
    pub name: String,
    /// One of an LDtk project's levels; by default its first.
    pub part: Option<String>,
}

impl LevelFile {
    /// Reads it as an editor's file. A problem with no file is about the choice of `part`.
    pub fn read_map(&self, files: &Files, origin: Xy<f64>) -> Result<Map, Problem> {
        match &self.part {
            part if ldtk::is_project(files, &self.path) => {
                ldtk::read(files, &self.path, &self.name, part.as_deref(), origin)
            }
            Some(_) => Err(Problem::new("\"level\" picks from an LDtk project, and the source is not one")),
            None => tiled::read(files, &self.path),
        }
    }
}

fn level_files(files: &Files) -> Vec<(String, String)> {
    let mut found = named_files(files, LEVELS, &LEVEL_EXTENSIONS);
    // LDtk keeps copies of a project in a folder beside it.
    found.retain(|(_, path)| !(paths::extension(path) == "ldtk" && path.contains("/backups/")));
    found
}

fn is_yaml(path: &str) -> bool {
    YAML.contains(&paths::extension(path).as_str())
}

/// What `find` says of the file at `path`. Every `world.load` asks these things of every level's file, and some take
/// parsing it.
fn recall<T: Clone>(
    memo: &Memo<Option<T>>,
    files: &Files,
    path: &str,
    find: impl FnOnce(&Files) -> Option<T>,
) -> Option<T> {
    memo.derive(files, path, |files| Ok(find(files))).ok().and_then(|found| (*found).clone())
}

/// None unless `path` is a YAML level that can be read and has a source.
fn source_of(files: &Files, path: &str) -> Option<Source> {
    static KNOWN: Memo<Option<(String, Option<String>)>> = Memo::new();
    let found = recall(&KNOWN, files, path, |files| {
        // Most levels have no source, and looking for the word is far quicker than parsing them.
        let may_have_one = is_yaml(path) && files.text(path).ok()?.contains("source");
        let source = may_have_one.then(|| yaml_file::source(&yaml_file::read(files, path).ok()?, path).ok()?)??;
        Some((source.path, source.part))
    });
    found.map(|(path, part)| Source { path, part })
}

/// The map that `path` has as its source, or else is.
fn map_of(files: &Files, path: &str) -> String {
    source_of(files, path).map_or_else(|| path.to_owned(), |source| source.path)
}

/// The levels of the LDtk project that `path` is, or has as its source. Any other file has none.
fn parts(files: &Files, path: &str) -> Result<Vec<String>, Problem> {
    static KNOWN: Memo<Vec<String>> = Memo::new();
    let map = map_of(files, path);
    let read =
        |files: &Files| if ldtk::is_project(files, &map) { ldtk::level_names(files, &map) } else { Ok(Vec::new()) };
    KNOWN.derive(files, &map, read).map(|names| names.to_vec())
}

/// Those of `known` that are kept beside maps, and are no levels.
fn companions(files: &Files, known: &[(String, String)]) -> BTreeSet<String> {
    static KNOWN: Memo<Option<Vec<String>>> = Memo::new();
    known
        .iter()
        .flat_map(|(_, path)| recall(&KNOWN, files, path, |files| companions_by(files, path)))
        .flatten()
        .collect()
}

/// The files that `path` shows to be no levels.
fn companions_by(files: &Files, path: &str) -> Option<Vec<String>> {
    let map = map_of(files, path);
    match paths::extension(path).as_str() {
        "txt" if PAPERS.contains(&paths::without_extension(paths::file_name(path)).to_lowercase().as_str()) => {
            Some(vec![map])
        }
        "txt" => automapping::rules_listed_in(files, path).map(|listed| [listed, vec![map]].concat()),
        "tmx" | "tmj" if automapping::is_rule_map(files, path) => Some(vec![map]),
        _ => ldtk::is_project(files, &map).then(|| ldtk::enum_files(files, &map)),
    }
}

/// Where a level that is made of rooms has them.
#[derive(Clone)]
enum Rooms {
    Levels(Vec<String>),
    /// A world of Tiled's. Its maps may follow what a folder holds, and so cannot be remembered.
    World(String),
}

/// If `path` is a level that is made of rooms: the names of the levels, or the paths of the maps, that are those.
fn rooms_of(files: &Files, path: &str) -> Option<Vec<String>> {
    static KNOWN: Memo<Option<Rooms>> = Memo::new();
    Some(match recall(&KNOWN, files, path, |files| find_rooms(files, path))? {
        Rooms::Levels(names) => names,
        Rooms::World(path) => tiled::world::read(files, &path).into_iter().flatten().map(|map| map.path).collect(),
    })
}

fn find_rooms(files: &Files, path: &str) -> Option<Rooms> {
    let text = is_yaml(path).then(|| files.text(path).ok())??;
    let root =
        (text.contains("rooms") || text.to_lowercase().contains(".world")).then(|| yaml_file::read(files, path))?;
    let root = root.ok().filter(yaml_file::has_rooms)?;
    Some(match yaml_file::source(&root, path).ok()? {
        None => Rooms::Levels(yaml_file::levels_of_rooms(&root).into_iter().flatten().map(|(name, _)| name).collect()),
        Some(source) if paths::extension(&source.path) == "world" => Rooms::World(source.path),
        Some(_) => Rooms::Levels(Vec::new()),
    })
}

/// Whether a level can be found by that name. A room can, though it is not among the [`names`].
pub fn exists(files: &Files, name: &str) -> bool {
    names(files).iter().any(|other| other.eq_ignore_ascii_case(name)) || Catalog::of(files).find(name).is_ok()
}

/// Every level's name, in order. A map that a YAML level wraps, or has as a room, is left out: that level stands for it.
pub fn names(files: &Files) -> Vec<String> {
    let mut known = level_files(files);
    let not_levels = companions(files, &known);
    known.retain(|(_, path)| !not_levels.contains(path));
    let sources: Vec<Option<Source>> = known.iter().map(|(_, path)| source_of(files, path)).collect();
    let worlds: BTreeMap<&String, Vec<String>> =
        known.iter().filter_map(|(_, path)| Some((path, rooms_of(files, path)?))).collect();
    let (rooms, mut names): (BTreeSet<&String>, _) = (worlds.values().flatten().collect(), Vec::new());
    for ((name, path), source) in known.iter().zip(&sources).filter(|((_, path), _)| !rooms.contains(path)) {
        if sources.iter().flatten().any(|source| source.path == *path && source.part.is_none()) {
            continue;
        }
        names.push(name.clone());
        if source.as_ref().is_none_or(|source| source.part.is_none()) && !worlds.contains_key(path) {
            names.extend(parts(files, path).iter().flatten().map(|part| format!("{name}/{part}")));
        }
    }
    // A level that lists itself as a room must still be found, to be refused.
    let is_world = |name: &String| known.iter().any(|(own, path)| own == name && worlds.contains_key(path));
    names.retain(|name| !rooms.contains(name) || is_world(name));
    names.sort();
    names.dedup();
    names
}

/// The files that may be levels, listed once for many searches.
pub struct Catalog<'a> {
    files: &'a Files,
    known: Vec<(String, String)>,
}

impl Catalog<'_> {
    pub fn of(files: &Files) -> Catalog<'_> {
        Catalog { files, known: level_files(files) }
    }

    /// A level of an LDtk project is named `PROJECT/LEVEL`, or `LEVEL` alone if no other has that name.
    pub fn find(&self, name: &str) -> Result<LevelFile, Problem> {
        find_level(self.files, &self.known, name)
    }
}

fn find_level(files: &Files, known: &[(String, String)], name: &str) -> Result<LevelFile, Problem> {
    let whole = known.iter().filter(|(other, _)| other == name);
    let mut found: Vec<LevelFile> =
        whole.map(|(_, path)| LevelFile { path: path.clone(), name: name.into(), part: None }).collect();
    if found.is_empty() {
        for (file_name, path) in known.iter().filter(|(_, path)| rooms_of(files, path).is_none()) {
            let named = |part: &String| [paths::below(file_name, name), Some(name)].contains(&Some(part));
            let part = parts(files, path).into_iter().flatten().find(named);
            // A YAML level that picks one level of a project does not claim the bare names of the others.
            let picked = source_of(files, path).and_then(|source| source.part);
            if part.as_ref().is_some_and(|part| part != name || picked.is_none_or(|picked| picked == name)) {
                found.push(LevelFile { path: path.clone(), name: file_name.clone(), part });
            }
        }
    }
    if found.len() > 1 {
        let not_levels = companions(files, known);
        found.retain(|found| !not_levels.contains(&found.path));
        let wrapped: Vec<Source> = found.iter().filter_map(|found| source_of(files, &found.path)).collect();
        found.retain(|found| is_yaml(&found.path) || wrapped.iter().all(|map| map.path != found.path));
    }
    if let [first, second, ..] = &found[..] {
        return Err(both(&format!("the level \"{name}\""), &first.path, &second.path));
    }
    found.pop().ok_or_else(|| unknown_level(files, name, known))
}

fn unknown_level(files: &Files, name: &str, known: &[(String, String)]) -> Problem {
    // A project that cannot be read seems to have no levels, and that is the thing to say.
    let mut owners = known.iter().filter(|(project, _)| paths::below(project, name).is_some() || !name.contains('/'));
    let broken = owners.find_map(|(_, path)| parts(files, path).err());
    broken.unwrap_or_else(|| Problem::new(spelling::unknown("level", name, names(files))))
}

/// The path of the one YAML file below `folder` whose name `fits`.
fn find_yaml(files: &Files, folder: &str, what: &str, fits: impl Fn(&str) -> bool) -> Result<Option<String>, Problem> {
    let mut found = named_files(files, folder, &YAML).into_iter().filter(|(name, _)| fits(name)).map(|(_, path)| path);
    match (found.next(), found.next()) {
        (Some(first), Some(second)) => Err(both(what, &first, &second)),
        (only, _) => Ok(only),
    }
}

pub fn find_settings(files: &Files) -> Result<Option<String>, Problem> {
    find_yaml(files, "content", "game.yaml", |name| name.eq_ignore_ascii_case("game"))
}

pub fn find_data(files: &Files, name: &str) -> Result<String, Problem> {
    let known = || named_files(files, DATA, &YAML).into_iter().map(|(name, _)| name);
    find_yaml(files, DATA, &format!("the data file \"{name}\""), |other| other == name)?
        .ok_or_else(|| Problem::new(spelling::unknown("data file", name, known())))
}
