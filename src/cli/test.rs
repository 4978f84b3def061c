//! `ledge test`.

use super::{Failure, open_game, say};
use crate::scene::{self, Outcome, Scene};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Run only the scenes whose name has this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    let (mut scenes, broken) = scene::find_scenes(&files)?;
    scenes.retain(|scene| options.filter.as_ref().is_none_or(|filter| scene.name.contains(filter)));
    if scenes.is_empty() && broken.is_empty() {
        return Err(Failure::Call(match &options.filter {
            Some(filter) => format!("no scene has \"{filter}\" in its name"),
            None => format!("there are no scenes under {}", options.dir.join("tests").display()),
        }));
    }
    for problem in &broken {
        say(format_args!("FAIL {problem}"));
    }
    let (mut passed, mut failed, mut warned) = (0, broken.len(), BTreeSet::new());
    scene::run_scenes(&files, &scenes, |scene, outcome| {
        for warning in outcome.warnings.iter().filter(|&warning| warned.insert(warning.clone())) {
            eprintln!("warning: {warning}");
        }
        if outcome.failure.is_some() {
            failed += 1
        } else {
            passed += 1
        }
        report(scene, &outcome);
    });
    say(format_args!("{passed} passed, {failed} failed"));
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn report(scene: &Scene, outcome: &Outcome) {
    outcome.output.lines().for_each(say);
    let Some(failure) = &outcome.failure else { return say(format_args!("ok   {}", scene.name)) };
    say(format_args!("FAIL {}\n  {}", scene.name, failure.problem));
    if failure.problem.traceback.lines().count() > 1 {
        failure.problem.traceback.lines().for_each(|line| say(format_args!("    {line}")));
    }
    say(format_args!("  at tick {}", failure.tick));
    if !failure.events.is_empty() {
        say("  last touches and hits:");
        failure.events.iter().for_each(|event| say(format_args!("    {event}")));
    }
}
