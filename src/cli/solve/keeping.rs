//! Keeping a witness (input that the solver found) as a scene, and checking that a kept one still works.

use super::level::Level;
use crate::assets::{self, Change, paths};
use crate::base::Problem;
use crate::tools::scene::Scene;
use crate::tools::solver::{Ending, Witness};
use crate::tools::timeline::quoted;
use std::path::{Path, PathBuf};

const TRIAL_FILE: &str = "tests/witness.lua";
const LONGEST_STEM: usize = 40;

pub fn error_of(witness: &Witness) -> Option<&Problem> {
    if let Some(Ending::Error(error)) = &witness.ending { Some(error) } else { None }
}

fn witness_file(level: Level) -> String {
    format!("{}.lua", level.name)
}

/// Runs a file's first scene. Returns the level that it ends in, or its failure.
fn play(level: Level, text: &[u8]) -> Result<Option<String>, Problem> {
    let files = level.files.changed(&[Change { path: TRIAL_FILE.to_owned(), bytes: Some(text.into()) }])?;
    let scene = Scene::first_in(TRIAL_FILE);
    let (game, failure) = scene.watch(&files, |_| true);
    failure.map_or_else(|| Ok(game.and_then(|game| Some(game.content().level.as_ref()?.name.clone()))), Err)
}

/// The level's scene in `folder`, if there is one that passes and ends in another level.
pub fn working_witness(level: Level, folder: &Path) -> Option<PathBuf> {
    let path = folder.join(witness_file(level));
    play(level, &assets::read_named(&path).ok()?).ok()?.filter(|end| end != level.name).map(|_| path)
}

/// A file's name and its text. The scene has been run: it passes, or meets the witness's error.
pub fn scene_of(level: Level, witness: &Witness) -> Result<(String, String), Problem> {
    let (name, actions) = (quoted(level.name), level.start()?.content().settings.actions.clone());
    let (file, title, lines) = match (&witness.ending, error_of(witness)) {
        (Some(Ending::Goal(Some(next))), _) => {
            // The wait lets it outlive a change that only makes the way out a little slower.
            let wait = format!("t:wait_until(function() return world.level ~= {name} end)");
            let ending = [wait, format!("t:equal(world.level, {})", quoted(next))];
            (witness_file(level), "can be finished".to_owned(), [witness.as_lines(&actions, 0), ending.into()].concat())
        }
        (_, error) => {
            let error = error.cloned().unwrap_or_default();
            let script = paths::without_extension(paths::below("scripts", &error.file).unwrap_or(&error.file));
            let file =
                format!("{}-error-{}-{}.lua", level.name, paths::slug(script, LONGEST_STEM), error.line.unwrap_or(0));
            let ending = [format!("t:equal(world.level, {name})"), "t:step() -- This tick failed.".to_owned()];
            let title = format!("plays without the error at {}", super::words::place(&error));
            (file, title, [witness.as_lines(&actions, 1), ending.into()].concat())
        }
    };
    let (title, body) = (quoted(&format!("{} {title}", level.name)), lines.join("\n  "));
    let text = format!("-- Found by `ledge solve`.\nscene({title}, function(t)\n  t:load({name})\n  {body}\nend)\n");
    match (play(level, text.as_bytes()), error_of(witness)) {
        (Ok(_), None) => Ok((file, text)),
        (Err(met), Some(error)) if met.line == error.line || error.line.is_none() => Ok((file, text)),
        _ => Err(Problem::new(format!("what was found in {} does not play the same as a scene", level.name))),
    }
}
