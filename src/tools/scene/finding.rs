//! Finding the scenes that a game's files declare.

use super::parallel::in_order;
use super::{Rig, Scene};
use crate::assets::Files;
use crate::base::{Problem, spelling};
use std::collections::{BTreeMap, BTreeSet};

const MOST_NAMES_OFFERED: usize = 10;

pub enum NotFound {
    /// The game does not load, or a file that the scene may be in.
    Broken(Problem),
    /// No scene has the name, or several do.
    BadName(String),
}

/// The scenes in path order, and the errors of the files that could not be run. Fails if the game does not load.
pub fn find_scenes(files: &Files) -> Result<(Vec<Scene>, Vec<Problem>), Problem> {
    Rig::new(files)?;
    let (mut scenes, mut broken) = (Vec::new(), Vec::new());
    let paths = files.list("tests", "lua");
    let declare = |index: usize| Rig::new(files).and_then(|mut rig| rig.declare(&paths[index]).map(|()| rig.scenes));
    in_order(paths.len(), declare, |index, declared| match declared {
        Ok(declared) => scenes.extend(number_namesakes(declared)),
        Err(problem) if problem.file.is_empty() => broken.push(Problem { file: paths[index].clone(), ..problem }),
        Err(problem) => broken.push(problem),
    });
    Ok((scenes, broken))
}

/// The scene called `name`, or else the only one with that in its name.
pub fn find_scene(files: &Files, name: &str) -> Result<Scene, NotFound> {
    let (scenes, broken) = find_scenes(files).map_err(NotFound::Broken)?;
    let partial: Vec<&Scene> = scenes.iter().filter(|scene| scene.name.contains(name)).collect();
    match (partial.iter().find(|scene| scene.name == name), &partial[..]) {
        (Some(scene), _) | (None, [scene]) => Ok((*scene).clone()),
        (None, []) => Err(match broken.into_iter().next() {
            Some(problem) => NotFound::Broken(problem),
            None => NotFound::BadName(spelling::unknown("scene", name, scenes.iter().map(|scene| &scene.name))),
        }),
        (None, several) => {
            let names: String =
                several.iter().take(MOST_NAMES_OFFERED).map(|scene| format!("\n  {}", scene.name)).collect();
            Err(NotFound::BadName(format!("{} scenes have \"{name}\" in their names, such as:{names}", several.len())))
        }
    }
}

/// Gives the second scene called "x" the unique name "x (2)", or the next such that no other scene has.
fn number_namesakes(mut scenes: Vec<Scene>) -> Vec<Scene> {
    let written: BTreeSet<String> = scenes.iter().map(|scene| scene.name.clone()).collect();
    let mut last_numbers = BTreeMap::new();
    for Scene { name, unique_name, .. } in &mut scenes {
        let number = last_numbers.entry(name.clone()).and_modify(|number| *number += 1).or_insert(1);
        if *number > 1 {
            while written.contains(&format!("{name} ({number})")) {
                *number += 1;
            }
            *unique_name = format!("{name} ({number})");
        }
    }
    scenes
}
