//! Reads a level of an LDtk project.

mod fields;
mod layers;
mod layout;
mod schema;

use super::editor::{self, Map};
use crate::assets::{Document, Files, json, paths};
use crate::base::geometry::Xy;
use crate::base::{Problem, overlay, spelling};
use fields::Context;
use schema::{Project, parse_part};
use std::collections::HashMap;

/// LDtk can be told to save as `.json`, which Tiled does too.
pub fn is_project(files: &Files, path: &str) -> bool {
    match paths::extension(path).as_str() {
        "ldtk" => true,
        "json" => files.text(path).is_ok_and(|text| text.contains("\"jsonVersion\"") && text.contains("\"defs\"")),
        _ => false,
    }
}

/// The names of the project's levels, or why it cannot be read.
pub fn level_names(files: &Files, path: &str) -> Result<Vec<String>, Problem> {
    let text = files.text(path)?;
    Ok(levels(&parse_project(path, &text)?).into_iter().map(|(name, _)| name).collect())
}

/// The files that the project takes enums from.
pub fn enum_files(files: &Files, path: &str) -> Vec<String> {
    let text = files.text(path).unwrap_or_default();
    let enums = parse_project(path, &text).map_or(Vec::new(), |project| project.defs.external_enums);
    enums.iter().filter_map(|it| paths::beside(path, it.external_rel_path.as_ref()?).ok()).collect()
}

fn parse_project<'a>(path: &str, text: &'a str) -> Result<Project<'a>, Problem> {
    let project: Project = json::parse(path, text)?;
    if project.json_version.starts_with("0.") {
        let message = format!("the project is from LDtk {}: save it with 1.0 or later", project.json_version);
        return Err(Problem::in_file(path, message));
    }
    Ok(project)
}

/// In a project of several worlds, a level is named `WORLD/LEVEL`.
fn levels<'a, 'text>(project: &'a Project<'text>) -> Vec<(String, &'a schema::Level<'text>)> {
    let mut levels: Vec<_> = project.levels.iter().map(|level| (level.identifier.clone(), level)).collect();
    for world in &project.worlds {
        let prefix = if project.worlds.len() > 1 { format!("{}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.iter().map(|level| (format!("{prefix}{}", level.identifier), level)));
    }
    levels
}

/// A project that has been parsed, but for its levels' layers.
struct Opened<'a> {
    files: &'a Files,
    document: &'a Document,
    project: &'a Project<'a>,
    levels: Vec<(String, &'a schema::Level<'a>)>,
    /// What each level is loaded as, by its iid.
    level_names: HashMap<&'a str, String>,
}

/// `project_name` is the project's own name as a level.
fn open<R>(
    files: &Files,
    path: &str,
    project_name: &str,
    work: impl FnOnce(&Opened) -> Result<R, Problem>,
) -> Result<R, Problem> {
    let document = Document::new(path, files.text(path)?);
    let project = parse_project(path, &document.text)?;
    let levels = levels(&project);
    let level_names = levels.iter().map(|(name, it)| (it.iid.as_str(), format!("{project_name}/{name}"))).collect();
    work(&Opened { files, document: &document, project: &project, levels, level_names })
}

/// Reads the level `part`, or else the first. The points in its fields are moved by `origin`.
pub fn read(
    files: &Files,
    path: &str,
    project_name: &str,
    part: Option<&str>,
    origin: Xy<f64>,
) -> Result<Map, Problem> {
    open(files, path, project_name, |opened| {
        let levels = &opened.levels;
        let (_, listed) = match part {
            Some(part) => levels
                .iter()
                .find(|(name, _)| name == part)
                .ok_or_else(|| Problem::new(spelling::unknown("level", part, levels.iter().map(|(name, _)| name))))?,
            None => levels.first().ok_or_else(|| Problem::in_file(path, "the project has no levels"))?,
        };
        read_level(opened, listed, origin)
    })
}

/// A level, with its place in its world in px.
pub struct WorldLevel {
    pub name: String,
    pub corner: Xy<f64>,
    pub size: Xy<f64>,
    pub listing: Problem,
    pub map: Map,
}

/// Reads each level whose name `is_wanted`, in the project's order.
pub fn read_world(
    files: &Files,
    path: &str,
    project_name: &str,
    is_wanted: &dyn Fn(&str) -> bool,
    take: &mut dyn FnMut(WorldLevel) -> Result<(), Problem>,
) -> Result<(), Problem> {
    open(files, path, project_name, |opened| {
        for (name, listed) in opened.levels.iter().filter(|(name, _)| is_wanted(name)) {
            let corner = layout::corner(opened.project, listed).map(|px| px as f64);
            let offset = listed.place.and_then(|place| opened.document.offset_of(place.get()));
            let listing = offset.map_or(Problem::in_file(path, ""), |offset| opened.document.problem(offset, ""));
            let (size, map) =
                (Xy::new(listed.px_wid, listed.px_hei).map(f64::from), read_level(opened, listed, corner)?);
            take(WorldLevel { name: name.clone(), corner, size, listing, map })?;
        }
        Ok(())
    })
}

fn read_level<'a>(opened: &Opened<'a>, listed: &'a schema::Level<'a>, origin: Xy<f64>) -> Result<Map, Problem> {
    let (Opened { files, document, project, level_names, .. }, path) = (opened, opened.document.file.as_str());
    let mut map = Map { path: path.to_owned(), files: vec![path.to_owned()], has_lasting_keys: true, ..Map::default() };

    let (own_file, own_level);
    let (document, level) = match &listed.external_rel_path {
        Some(link) if listed.layer_instances.is_none() => {
            let blame = |message| Problem::in_file(path, format!("level \"{}\": {message}", listed.identifier));
            let own_path = paths::beside(path, link).map_err(blame)?;
            files.bytes(&own_path).map_err(|problem| blame(problem.to_string()))?;
            own_file = Document::new(&own_path, files.text(&own_path)?);
            own_level = json::parse(&own_path, &own_file.text)?;
            map.files.push(own_path);
            (&own_file, &own_level)
        }
        _ => (*document, listed),
    };
    let raw_layers = level.layer_instances.iter().flatten().rev();
    let layers = raw_layers.map(|raw| parse_part::<schema::Layer>(document, raw)).collect::<Result<Vec<_>, _>>()?;

    // Layers can differ in their grids. The terrain takes that of the one most likely to be the ground.
    let preference = |layer: &schema::Layer| (layer.kind != "IntGrid", layer.kind == "Entities", layer.grid_size);
    let grid_size = layers.iter().map(|(layer, _)| preference(layer)).min().map_or(16, |best| best.2.get());
    map.cell_size = Xy::new(grid_size, grid_size).map(f64::from);
    map.count = Xy::new(level.px_wid, level.px_hei).map(|px| px.div_ceil(grid_size.into()) as usize);
    map.background = level.background.as_deref().and_then(editor::color);

    let (grid_size, offset) = (map.cell_size.x, origin);
    let context = Context { project_path: path, level_iid: &level.iid, level_names, grid_size, offset };
    map.fields = layout::fields(project, listed, level_names);
    overlay(&mut map.fields, &context.read(&level.field_instances));
    let mut reader = layers::Reader::new(map, &project.defs, level, document, context);
    reader.background(files);
    let tiled = || layers.iter().map(|(layer, _)| layer).filter(|layer| layer.has_tiles());
    let is_blank = tiled().next().is_some() && !tiled().any(|layer| reader.can_draw(layer));
    for (layer, origin) in &layers {
        reader.layer(layer, origin, is_blank)?;
    }
    Ok(reader.map)
}
