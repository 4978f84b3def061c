//! Finding a game's scenes, and running them on every core with their results in order.

use super::{Outcome, Rig, Scene};
use crate::assets::Files;
use crate::base::{Problem, spelling};
use crate::tools::STACK_SIZE;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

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
    let declare = |path: &String| Rig::new(files).and_then(|mut rig| rig.declare(path).map(|()| rig.scenes));
    in_order(&files.list("tests", "lua"), declare, |path, declared| match declared {
        Ok(declared) => scenes.extend(declared),
        Err(problem) if problem.file.is_empty() => broken.push(Problem { file: path.clone(), ..problem }),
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

/// Reports each scene's outcome, and how long it took.
pub fn run_scenes(
    files: &Files,
    scenes: &[Scene],
    with_frames: bool,
    mut report: impl FnMut(&Scene, Outcome, Duration),
) {
    let timed = |scene: &Scene| {
        let start = Instant::now();
        (if with_frames { scene.run_with_frames(files) } else { scene.run(files) }, start.elapsed())
    };
    in_order(scenes, timed, |scene, (outcome, time)| report(scene, outcome, time));
}

/// Does `work` for each item in parallel, and reports each result as soon as all before it have been.
fn in_order<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync, mut report: impl FnMut(&T, R)) {
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < items.len());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(items.len()) {
            let (sender, work) = (sender.clone(), &work);
            let worker =
                move || std::iter::from_fn(claim).try_for_each(|index| sender.send((index, work(&items[index]))));
            if thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(sender);
        let (mut finished, mut reported) = (BTreeMap::new(), 0);
        // Whatever no thread could be started for is done here.
        for (index, result) in
            receiver.into_iter().chain(std::iter::from_fn(claim).map(|index| (index, work(&items[index]))))
        {
            finished.insert(index, result);
            while let Some(result) = finished.remove(&reported) {
                report(&items[reported], result);
                reported += 1;
            }
        }
    });
}
