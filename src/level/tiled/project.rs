//! The custom classes of a Tiled project. Maps hold only what differs from their defaults.

use super::element::Element;
use super::json;
use crate::assets::{Document, Files, paths};
use crate::base::Problem;
use std::rc::Rc;

const EXTENSION: &str = "tiled-project";

/// The path and the classes of the project that the map at `path` belongs to. Each class has `properties`.
pub fn of_project(files: &Files, path: &str) -> Result<Option<(String, Vec<Element>)>, Problem> {
    let above =
        std::iter::successors(Some(paths::folder(path)), |folder| (!folder.is_empty()).then(|| paths::folder(folder)));
    let mut near: Vec<String> = above.flat_map(|folder| files.list_within(folder, EXTENSION)).collect();
    let nearest = near.first().cloned();
    near.extend(files.list("content", EXTENSION));
    near.extend(files.top_folders().iter().flat_map(|folder| files.list_within(folder, EXTENSION)));
    // The first that lists the map's folder, or else the nearest above it.
    let has_map = |project: &String| {
        let folders = read(files, project).map_or(Vec::new(), |project| project.folders);
        folders.iter().flat_map(|folder| paths::beside(project, folder)).any(|it| paths::below(&it, path).is_some())
    };
    let Some(project) = near.into_iter().find(has_map).or(nearest) else { return Ok(None) };
    read(files, &project).map(|read| Some((project, read.classes)))
}

fn read(files: &Files, path: &str) -> Result<json::Project, Problem> {
    json::project(&Rc::new(Document::new(path, files.text(path)?)))
}
